//! Where a desktop keeps saved values: in files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::assets::{Files, replace_file};
use crate::error::{Error, Result};

pub fn home() -> Result<PathBuf> {
    dirs::data_dir().ok_or_else(|| Error::Argument("this user has no data folder".to_owned()))
}

pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    exists(path)?.then(|| Ok(Files::default().read(path)?.into_owned())).transpose()
}

/// The right to write in a folder. Two copies of a game take turns, since they would share a draft.
pub struct Writer {
    _lock: File,
}

impl Writer {
    pub fn lock(folder: &Path) -> Result<Self> {
        let lock = || {
            fs::create_dir_all(folder)?;
            let file = File::create(folder.join(".lock"))?;
            file.lock().map(|()| Self { _lock: file })
        };
        lock().map_err(|cause| Error::file(folder, cause))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        replace_file(path, bytes).map_err(|cause| Error::file(path, cause))
    }

    pub fn remove(&self, path: &Path) -> Result<()> {
        if exists(path)? { fs::remove_file(path).map_err(|cause| Error::file(path, cause)) } else { Ok(()) }
    }
}

fn exists(path: &Path) -> Result<bool> {
    path.try_exists().map_err(|cause| Error::file(path, cause))
}
