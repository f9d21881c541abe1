//! What the language server needs of the format: the schema as data, and a load that can be repeated cheaply.

use std::path::Path;

use super::resolve::Loader;
use super::schema::{NodeDesc, SceneDesc};
use super::syntax::Syntax;
pub use super::syntax::kind::{Kind, Record};
pub use super::syntax::trivia::skip_trivia;
use crate::assets::{Assets, Caches, Files};
use crate::error::{Diagnostic, Result};
use crate::scene::Scene;

pub fn scene_kind() -> Kind {
    SceneDesc::kind()
}

pub fn node_kind() -> Kind {
    NodeDesc::kind()
}

/// As much of the scene as loads, with its warnings or else its errors. Assets come from `caches`, and are left there.
pub fn check(path: &Path, files: &mut Files, caches: &mut Caches) -> (Scene, Result<Vec<Diagnostic>>) {
    match Loader::run(path, Assets::resume(files, std::mem::take(caches))) {
        Ok(mut loader) => {
            let outcome = loader.report.finish().map(|()| loader.warnings());
            *caches = loader.assets.caches;
            (loader.scene, outcome)
        }
        Err(error) => (Scene::default(), Err(error)),
    }
}
