//! Takes RON text; gives a [`Scene`], or errors with file, line and column.
//!
//! [`syntax`] reads the text into the descriptions of [`schema`], which mirror the file. [`resolve`] turns their
//! names, paths and prefabs into a scene. [`save`] goes the other way.

mod actions;
mod body;
mod data;
mod reload;
mod report;
mod resolve;
mod save;
mod schema;
mod source;
mod syntax;
mod tilemap;
#[cfg(all(feature = "lsp", not(target_arch = "wasm32")))]
pub(crate) mod tooling;
mod warnings;

use std::path::Path;

#[cfg(feature = "store")]
pub(crate) use self::data::read_value;
use self::resolve::Loader;
use crate::assets::Files;
use crate::error::{Diagnostic, Result};
use crate::scene::Scene;

impl Scene {
    /// Reads a scene file and all that it refers to, from the disk or, in a browser, from the page's server.
    ///
    /// A relative path is looked for beside the program, then in the working folder, then in the Cargo project.
    ///
    /// Mistakes in any of the files come back together, as [`Error::Invalid`](crate::Error::Invalid).
    pub async fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::load(path.as_ref(), |files, path| Self::read(path, files)).await
    }

    /// Like [`Self::load`], but at once. `files` may hold embedded files, and records which were asked for.
    pub fn read(path: impl AsRef<Path>, files: &mut Files) -> Result<Self> {
        let path = path.as_ref();
        let scene = on_a_deep_stack(|| Loader::load(path, files).map(|loader| loader.scene))?;
        Ok(scene.with_file(path, files))
    }

    /// Reads a scene from text. Paths in it are relative to the working folder.
    ///
    /// ```
    /// let scene = limn2d::Scene::from_ron(r#"(nodes: [(name: "sun", shape: (circle: 40, color: "gold"))])"#)?;
    /// assert!(scene.find("sun").is_ok());
    /// # Ok::<(), limn2d::Error>(())
    /// ```
    pub fn from_ron(text: &str) -> Result<Self> {
        const NAME: &str = "<scene>";
        let mut files = Files::default();
        files.insert(NAME, text.as_bytes().to_vec());
        Self::read(NAME, &mut files)
    }

    /// Like [`Self::read`], with warnings about what loads but is unlikely to do what its author meant.
    pub fn read_with_warnings(path: impl AsRef<Path>, files: &mut Files) -> Result<(Self, Vec<Diagnostic>)> {
        let path = path.as_ref();
        let load = || Loader::load(path, files).map(|loader| (loader.warnings(), loader.scene));
        let (warnings, scene) = on_a_deep_stack(load)?;
        Ok((scene.with_file(path, files), warnings))
    }
}

/// The deepest scene takes 1.5 MB of stack, and 8 MB unoptimised. A main thread on Windows has 1 MB.
pub(crate) const DEEP_STACK_BYTES: usize = 32 << 20;

fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if cfg!(target_arch = "wasm32") || !cfg!(any(debug_assertions, windows)) {
        return work();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(DEEP_STACK_BYTES).spawn_scoped(scope, work);
        thread.expect("the system can start a thread").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
