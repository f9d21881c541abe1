//! What collision reads of a tile layer, and what it tells of a box that moves against one.

use macroquad::math::Vec2;

/// How far a box got. From [`Scene::move_box`](crate::Scene::move_box).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moved {
    /// The part of the motion that was free.
    pub by: Vec2,
    /// Whether a tile stopped it to the left or right.
    pub hit_x: bool,
    /// Whether a tile stopped it above or below.
    pub hit_y: bool,
}

#[cfg(feature = "bodies")]
impl super::TileLayer {
    pub(crate) fn cells(&self) -> &crate::assets::Cells {
        &self.cells
    }
}
