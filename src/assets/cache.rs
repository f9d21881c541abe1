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
    files: Vec<(FileVersion, PathBuf)>,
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
            if is_checked || entry.files.iter().all(|(version, path)| FileVersion::of(path) == *version) {
                entry.load = load;
                // An asset that is being read must learn that it depends on these too.
                if !is_checked || self.files.is_recording() {
                    self.files.foresee(entry.files.iter().map(|(_, path)| path.clone()));
                }
                return entry.asset.clone();
            }
        }
        self.files.start_recording();
        let asset = read(self);
        let files = self.files.stop_recording().into_iter().map(|path| (FileVersion::of(&path), path)).collect();
        cache(&mut self.caches).insert(key.to_owned(), Entry { asset: asset.clone(), files, load });
        asset
    }
}

#[cfg(all(feature = "lsp", not(target_arch = "wasm32")))]
impl<'a> Assets<'a> {
    /// Starts another load with what earlier ones decoded, less what none has used for a while.
    pub fn resume(files: &'a mut super::Files, mut caches: Caches) -> Self {
        /// A load that stops at a typing mistake uses nothing, so this must outlast a spell of typing.
        const LOADS_KEPT: u64 = 1000;
        fn evict<K, T>(cache: &mut Cache<K, T>, load: u64) {
            cache.retain(|_, entry| load - entry.load < LOADS_KEPT);
        }
        caches.load += 1;
        evict(&mut caches.images, caches.load);
        evict(&mut caches.sheets, caches.load);
        evict(&mut caches.fonts, caches.load);
        evict(&mut caches.clips, caches.load);
        evict(&mut caches.maps, caches.load);
        evict(&mut caches.kinds, caches.load);
        #[cfg(feature = "ldtk")]
        evict(&mut caches.projects, caches.load);
        Self { caches, ..Self::new(files) }
    }
}
