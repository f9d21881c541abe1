//! Reads a scene's file again when it, or anything that it uses, has been saved.

use std::path::Path;
use std::time::Instant;

use crate::assets::{Files, Home};
use crate::error::{Error, Result};
use crate::scene::Scene;

/// As a constant, it also keeps the merge and the error notice out of a web build.
const WATCHES: bool = !cfg!(target_arch = "wasm32");

impl Scene {
    /// Loads the scene again if any file that it read has been saved since, and [merges](Self::merge) it in.
    /// Returns whether it did. It is cheap enough for every frame, and does nothing in a browser.
    ///
    /// If the files do not load, or `check` refuses the new scene, this one stays as it is and
    /// [`Self::reload_error`] says why. [`Stage::reload_if_changed`](crate::Stage::reload_if_changed) checks shaders.
    pub fn reload_if_changed(&mut self, check: impl FnOnce(&Self) -> Result<()>) -> bool {
        let Some(home) = self.home.as_mut().filter(|_| WATCHES) else { return false };
        if !home.files.watch.is_due(Instant::now()) {
            return false;
        }
        // Only what this load asks for can mend it, or change it.
        home.files.forget_requests();
        match Self::read(&home.path, &mut home.files).and_then(|fresh| check(&fresh).map(|()| fresh)) {
            Ok(fresh) => self.merge(fresh),
            Err(error) => home.error = Some(error),
        }
        self.reload_error().is_none()
    }

    /// Why the files as last saved could not be loaded, until they are mended.
    pub fn reload_error(&self) -> Option<&Error> {
        self.home.as_ref().filter(|_| WATCHES)?.error.as_ref()
    }

    /// Notes where the scene came from.
    pub(super) fn at_home(self, path: &Path, files: &Files) -> Self {
        let home = || Box::new(Home { path: path.to_owned(), files: files.clone(), error: None });
        Self { home: WATCHES.then(home), ..self }
    }
}
