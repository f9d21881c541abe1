//! Expands `tilemap: (file: ..)` into child nodes.

use super::resolve::Loader;
use super::schema::TilemapDesc;
use crate::scene::Family;

impl Loader<'_> {
    /// The map's layers. This runs for each node that has the map, a prefab's instances included.
    ///
    /// `asset` reads a file and reports its errors, `declares` and `prefab` give an object's prefab, and
    /// `scene.prefabs.family` turns a list of `Template`s into children.
    pub(super) fn tilemap(&mut self, desc: &TilemapDesc) -> Option<Family> {
        let Some(file) = &desc.file else { return self.lacks(desc.head, "a tile map needs a `file`") };
        self.report.refuse(file.spot(), "tile maps are not read")
    }
}
