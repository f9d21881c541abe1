//! Reads a scene's file again when it, or anything that it uses, has been saved.

use std::path::Path;
use std::time::Instant;

use crate::assets::{Files, SceneFile};
use crate::error::{Error, Result};
use crate::scene::Scene;

/// As a constant, it also keeps the merge out of a web build.
const WATCHES: bool = !cfg!(target_arch = "wasm32");

impl Scene {
    /// Loads the scene again if any file that it read has been saved since, and [merges](Self::merge) it in.
    /// Returns whether it did. It is cheap enough for every frame, and does nothing in a browser.
    ///
    /// If the files do not load, or `check` refuses the new scene, this one stays as it is and
    /// [`Self::reload_error`] says why. [`Stage::reload_if_changed`](crate::Stage::reload_if_changed) checks shaders.
    pub fn reload_if_changed(&mut self, check: impl FnOnce(&Self) -> Result<()>) -> bool {
        let Some(file) = self.file.as_mut().filter(|_| WATCHES) else { return false };
        if !file.files.watch.should_reload(Instant::now()) {
            return false;
        }
        // Only what this load asks for can fix it, or change it.
        file.files.forget_requests();
        match Self::read(&file.path, &mut file.files).and_then(|fresh| check(&fresh).map(|()| fresh)) {
            Ok(fresh) => self.merge(fresh),
            Err(error) => file.error = Some(error),
        }
        self.reload_error().is_none()
    }

    /// Why the files as last saved could not be loaded, until they are fixed.
    pub fn reload_error(&self) -> Option<&Error> {
        self.file.as_ref().filter(|_| WATCHES)?.error.as_ref()
    }

    /// Records the file that the scene came from, and all that it read, so that they can be watched.
    pub(super) fn with_file(self, path: &Path, files: &Files) -> Self {
        let file = || Box::new(SceneFile { path: path.to_owned(), files: files.clone(), error: None });
        Self { file: WATCHES.then(file), ..self }
    }
}
