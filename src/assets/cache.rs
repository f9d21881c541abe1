//! Keeps decoded assets for the length of a load or, while their files do not change, from one load to the next.

use std::borrow::Borrow;
use std::hash::Hash;
use std::path::PathBuf;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::watch::FileVersion;
use super::{Assets, Clip, Font, Image, Map, Sheet, import};
use crate::error::Result;

#[derive(Default)]
pub(crate) struct Caches {
    pub(super) images: Cache<PathBuf, Image>,
    pub(super) sheets: Cache<PathBuf, Sheet>,
    pub(super) fonts: Cache<PathBuf, Font>,
    pub(super) clips: Cache<PathBuf, Clip>,
    /// By file and level.
    pub(super) maps: Cache<(PathBuf, Option<String>), Rc<Map>>,
    pub(super) kinds: Cache<PathBuf, import::Kind>,
    #[cfg(feature = "ldtk")]
    pub(super) projects: Cache<PathBuf, Rc<import::LdtkProject>>,
    /// The number of the current load.
    load: u64,
}

type Cache<K, T> = FxHashMap<K, Entry<T>>;

pub(super) struct Entry<T> {
    asset: Result<T>,
    /// The files that it was made from, as they were then.
    files: Vec<(PathBuf, FileVersion)>,
    /// The last load that used it.
    load: u64,
}

impl Assets<'_> {
    pub(super) fn cached<K, T: Clone>(
        &mut self,
        cache: fn(&mut Caches) -> &mut Cache<K::Owned, T>,
        key: &K,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T>
    where
        K: ToOwned<Owned: Borrow<K> + Eq + Hash> + Eq + Hash + ?Sized,
    {
        let load = self.caches.load;
        if let Some(entry) = cache(&mut self.caches).get_mut(key) {
            let is_checked = entry.load == load;
            if is_checked || entry.files.iter().all(|(path, version)| FileVersion::of(path) == *version) {
                entry.load = load;
                // An asset that is being read must learn that it depends on these too.
                if !is_checked || self.files.is_recording() {
                    self.files.foresee(entry.files.iter().map(|(path, _)| path.clone()));
                }
                return entry.asset.clone();
            }
        }
        self.files.start_recording();
        let asset = read(self);
        let files = self.files.stop_recording().into_iter().map(|path| (FileVersion::of(&path), path));
        let files = files.map(|(version, path)| (path, version)).collect();
        cache(&mut self.caches).insert(key.to_owned(), Entry { asset: asset.clone(), files, load });
        asset
    }
}
