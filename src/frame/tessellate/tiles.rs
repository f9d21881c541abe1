//! Tile layers: a patch for each tile in the window.

use macroquad::math::Vec2;

use super::patch::{PartOf, Patch, Source};
use super::window::Window;
use crate::frame::traverse::Placed;
use crate::geometry::Bounds;
use crate::scene::{Blend, TileLayer};

#[inline(never)]
pub(super) fn tessellate(window: &Window, placed: Placed, tiles: &TileLayer, mut emit: impl FnMut(&Patch)) {
    tiles.tiles_in(window.in_space(&placed.transform), placed.age, |image, region, corners| {
        emit(&Patch {
            source: Source::image(image, region),
            part: Bounds::new(Vec2::ZERO, region.size()),
            corners: corners.map(|corner| placed.transform.transform_point2(corner)),
            color: tiles.tint,
            blend: Blend::Normal,
            filter: window.view.scene.filter,
            part_of: PartOf::TileLayer,
        });
    });
}
