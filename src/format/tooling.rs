//! What the language server needs of the format: the schema as data, and a load that can be repeated cheaply.

use std::path::Path;

use super::resolve::Loader;
use super::schema::{NodeDesc, SceneDesc};
use super::syntax::Syntax;
pub use super::syntax::kind::{Kind, Record};
pub use super::syntax::trivia::skip_trivia;
use crate::assets::{Assets, Caches, Files};
use crate::error::{Diagnostic, Error, Location, Result};
use crate::scene::Scene;

pub fn scene_kind() -> Kind {
    SceneDesc::kind()
}

pub fn node_kind() -> Kind {
    NodeDesc::kind()
}

/// As much of the scene as loads, with its errors and warnings. Assets come from `caches`, and are left there.
///
/// `compile_shaders` is called only if all else is right.
pub fn check(
    path: &Path,
    files: &mut Files,
    caches: &mut Caches,
    compile_shaders: impl FnOnce(&Scene) -> Result<()>,
) -> (Scene, Vec<Diagnostic>) {
    let mut loader = match Loader::run(path, Assets::resume(files, std::mem::take(caches))) {
        Ok(loader) => loader,
        Err(error) => return (Scene::default(), located(error, path)),
    };
    let found = match loader.report.finish() {
        Ok(()) => {
            let mut found = compile_shaders(&loader.scene).err().map_or(Vec::new(), |error| located(error, path));
            found.iter_mut().for_each(|error| error.through = loader.chain_to(&error.location.file));
            found.extend(loader.warnings());
            found
        }
        Err(error) => located(error, path),
    };
    *caches = loader.assets.caches;
    (loader.scene, found)
}

/// An error that has no place of its own is put at the start of the scene.
fn located(error: Error, scene: &Path) -> Vec<Diagnostic> {
    match error {
        Error::Invalid(all) => all,
        other => vec![Diagnostic::new(Location { file: scene.to_owned(), line: 1, column: 1 }, "", &other.to_string())],
    }
}
