//! Takes a game's own typed values; keeps them as RON, in files or in the browser's storage.

#[cfg_attr(target_arch = "wasm32", path = "storage_web.rs")]
mod storage;

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::storage::Writer;
use crate::assets::Files;
use crate::error::{Error, Result};
use crate::format::read_value;

/// Saved games, settings and high scores, each under a key.
///
/// ```no_run
/// let store = limn2d::Store::open("my-game")?;
/// let best: u32 = store.load("best")?.unwrap_or(0);
/// store.save("best", &best.max(120))?;
/// # Ok::<(), limn2d::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The store of the game with this name, in the user's data folder or in the browser's `localStorage`.
    pub fn open(game: &str) -> Result<Self> {
        Ok(Self::at(storage::home()?.join(checked(game)?)))
    }

    /// A store in any folder, which is made at the first save. In a browser, the path is only the start of each key.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The value that was saved under `key`, if any. One that is damaged, or is no `T`, is an error and is left as it is.
    pub fn load<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let path = self.path(key)?;
        storage::read(&path)?.map(|bytes| parse(&path, &bytes)).transpose()
    }

    /// Replaces the value under `key`, whole or not at all.
    ///
    /// If what was there does not load as a `T`, it is first copied to `KEY.damaged-1.ron`, and a warning is logged.
    pub fn save<T: Serialize + DeserializeOwned>(&self, key: &str, value: &T) -> Result<()> {
        let path = self.path(key)?;
        let text = ron::ser::to_string_pretty(value, Default::default());
        let text = text.map_err(|cause| Error::Argument(cause.to_string()))?;
        read_value::<T>(&path, &text)
            .map_err(|cause| Error::Argument(format!("this would not load again: {cause}")))?;
        let writer = Writer::lock(&self.folder)?;
        if let Some(old) = storage::read(&path)?.filter(|old| parse::<T>(&path, old).is_err()) {
            let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.ron")));
            let kept = names.find(|name| !matches!(storage::read(name), Ok(Some(_)))).expect("the numbers have no end");
            writer.write(&kept, &old)?;
            macroquad::logging::warn!("{} was damaged, and is kept as {}", path.display(), kept.display());
        }
        writer.write(&path, text.as_bytes())
    }

    /// Deletes the value under `key`, if there is one.
    pub fn remove(&self, key: &str) -> Result<()> {
        let path = self.path(key)?;
        Writer::lock(&self.folder)?.remove(&path)
    }

    fn path(&self, key: &str) -> Result<PathBuf> {
        Ok(self.folder.join(format!("{}.ron", checked(key)?)))
    }
}

fn parse<T: DeserializeOwned>(path: &Path, bytes: &[u8]) -> Result<T> {
    let mut files = Files::default();
    files.insert(path, bytes.to_vec());
    read_value(path, &files.read_text(path)?)
}

/// `name`, if it names one file on every system.
fn checked(name: &str) -> Result<&str> {
    let is_plain = |c: char| !c.is_control() && !r#"/\:*?"<>|."#.contains(c);
    if name.trim().is_empty() || !name.chars().all(is_plain) {
        let rule = r#"it must not be empty, or hold any of / \ : * ? " < > | ."#;
        return Err(Error::Argument(format!("{name:?} cannot name a store or a key: {rule}")));
    }
    Ok(name)
}
