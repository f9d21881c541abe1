//! The output folder. It keeps a list of what was put there, so that a later run removes those files and no others.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::content::with_slashes;
use crate::Result;
use crate::project::{Folder, absolute, failure, is_vacant};

pub const LOADER_NAME: &str = "limn2d.js";
/// A JSON array of paths.
const LIST_NAME: &str = ".limn2d-files.json";

/// Whether `limn2d web` wrote this folder.
pub fn is_site(folder: &Path) -> bool {
    [LIST_NAME, LOADER_NAME].iter().any(|name| folder.join(name).is_file())
}

pub struct Site {
    pub folder: PathBuf,
}

impl Site {
    /// Fails unless `output` is new, empty or from an earlier run.
    pub fn at(output: &Path) -> Result<Self> {
        let folder = absolute(output)?;
        if !is_vacant(&folder)? && !is_site(&folder) {
            return Err(failure("write", output, "it has files that `limn2d web` did not write"));
        }
        Ok(Self { folder })
    }

    /// Writes `files`. Gives the paths of the files from the last run that it has removed.
    pub fn replace_with(&self, files: &Folder) -> Result<Vec<PathBuf>> {
        if let Some(path) = files.paths().chain([Path::new(LIST_NAME)]).find(|path| self.is_linked(path)) {
            return Err(failure("write", &self.folder.join(path), "a link leads from there to somewhere else"));
        }
        let mut removed = self.listed()?;
        removed.retain(|path| !files.has(path) && !self.is_linked(path) && self.folder.join(path).is_file());
        // Removing comes first, since on Windows and macOS a name in another letter case is the same file.
        for path in &removed {
            fs::remove_file(self.folder.join(path)).map_err(|cause| failure("remove", path, cause))?;
            for folder in path.ancestors().skip(1).filter(|folder| folder.file_name().is_some()) {
                // This fails for a folder that is not empty, which is to stay.
                fs::remove_dir(self.folder.join(folder)).ok();
            }
        }
        // The list comes next, so that it also covers a run that is interrupted.
        let mut list = Folder::default();
        list.add(LIST_NAME, serde_json::to_vec_pretty(&files.paths().map(with_slashes).collect::<Vec<_>>())?);
        list.write(&self.folder)?;
        files.write(&self.folder)?;
        Ok(removed)
    }

    /// The files that the last run wrote.
    fn listed(&self) -> Result<Vec<PathBuf>> {
        let list = self.folder.join(LIST_NAME);
        if !list.exists() {
            return Ok(Vec::new());
        }
        let mut paths: Vec<PathBuf> = serde_json::from_slice(&fs::read(&list)?)
            .map_err(|cause| failure("read", &list, format_args!("{cause}; delete it to go on")))?;
        paths.retain(|path| path.components().all(|part| matches!(part, Component::Normal(_))));
        Ok(paths)
    }

    fn is_linked(&self, path: &Path) -> bool {
        path.ancestors().any(|part| part.file_name().is_some() && self.folder.join(part).is_symlink())
    }
}
