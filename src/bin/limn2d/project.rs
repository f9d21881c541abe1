//! A Cargo project that carries its own copy of this very limn2d, so it needs neither a registry's nor a checkout.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use path_clean::PathClean;

use crate::{Failure, Result};

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");
static SHADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

/// The features that a scene may need.
pub const CONTENT_FEATURES: &[&str] = &["text", "panels", "jpeg", "aseprite", "atlas-json", "tiled", "ldtk"];

/// Files that are yet to be written, by their paths within a folder.
#[derive(Default, Hash)]
pub struct Folder(BTreeMap<PathBuf, Cow<'static, [u8]>>);

impl Folder {
    /// All of a project but its code. `package` must be a valid name.
    pub fn project(package: &str, features: &[&str]) -> Self {
        let manifest = include_str!("starter/manifest.toml").replace("{package}", package);
        let mut folder = Self::default();
        folder.add("Cargo.toml", manifest.replace("{features}", &format!("{features:?}")).into_bytes());
        // Cargo keeps the versions that limn2d was tested with, and drops what the project does not use.
        folder.add("Cargo.lock", include_bytes!("../../../Cargo.lock"));
        folder.add("limn2d/Cargo.toml", library_manifest().into_bytes());
        folder.add("limn2d/LICENSE-APACHE", include_bytes!("../../../LICENSE-APACHE"));
        folder.add("limn2d/LICENSE-MIT", include_bytes!("../../../LICENSE-MIT"));
        folder.add_all(Path::new("limn2d/src"), &SOURCE);
        folder.add_all(Path::new("limn2d/shaders"), &SHADERS);
        folder
    }

    pub fn append(&mut self, path: impl Into<PathBuf>, contents: &[u8]) {
        self.0.entry(path.into()).or_default().to_mut().extend(contents);
    }

    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Cow<'static, [u8]>>) {
        self.0.insert(path.into(), contents.into());
    }

    fn add_all(&mut self, place: &Path, embedded: &Dir<'static>) {
        embedded.files().for_each(|file| self.add(place.join(file.path()), file.contents()));
        embedded.dirs().filter(|inner| inner.path() != "bin").for_each(|inner| self.add_all(place, inner));
    }

    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.0.contains_key(path.as_ref())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// Each file's path, and its size in bytes.
    pub fn sizes(&self) -> impl Iterator<Item = (&Path, u64)> {
        self.0.iter().map(|(path, contents)| (path.as_path(), contents.len() as u64))
    }

    /// Leaves alone a file that is already right, so that Cargo does not build it again.
    pub fn write(&self, place: &Path) -> Result {
        for (path, contents) in &self.0 {
            let path = place.join(path);
            if fs::read(&path).is_ok_and(|old| old == **contents) {
                continue;
            }
            let written = fs::create_dir_all(path.parent().unwrap_or(place)).and_then(|()| fs::write(&path, contents));
            written.map_err(|cause| failure("write", &path, cause))?;
        }
        Ok(())
    }
}

/// limn2d's manifest, less the targets and profiles that only its repository has.
fn library_manifest() -> String {
    let mut manifest: toml::Table = include_str!("../../../Cargo.toml").parse().expect("Cargo has read this manifest");
    manifest.retain(|key, _| ["package", "lib", "features", "dependencies", "target"].contains(&key));
    manifest.to_string()
}

/// Whether `place` is nothing yet, or a folder that a file manager shows as empty.
pub fn is_vacant(place: &Path) -> Result<bool> {
    const LEFT_BY_FILE_MANAGERS: [&str; 5] = [".DS_Store", ".localized", "Thumbs.db", "desktop.ini", ".directory"];
    let is_clutter =
        |entry: fs::DirEntry| LEFT_BY_FILE_MANAGERS.iter().any(|name| entry.file_name().eq_ignore_ascii_case(name));
    match fs::read_dir(place) {
        Ok(mut entries) => Ok(entries.all(|entry| entry.is_ok_and(is_clutter))),
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(true),
        Err(cause) => Err(failure("write", place, cause)),
    }
}

/// With `..` cancelled by the text alone, as a browser does it.
pub fn absolute(path: &Path) -> Result<PathBuf> {
    Ok(std::path::absolute(path)?.clean())
}

pub fn failure(verb: &str, path: &Path, cause: impl std::fmt::Display) -> Failure {
    format!("cannot {verb} {}: {cause}", path.display()).into()
}
