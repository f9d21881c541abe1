//! Tile layers: a patch for each tile in the window or, from afar, for each block of tiles.

use macroquad::math::Vec2;

use super::patch::{PartOf, Patch, Source};
use super::window::Window;
use crate::assets::{Image, Region};
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, QuadCorners, units_per_pixel};
use crate::scene::{Blend, Filter, TileLayer};

/// Tiles that are shrunk to fewer pixels than this are drawn in blocks.
const FEWEST_PIXELS: f32 = 16.0;

#[inline(never)]
pub(super) fn tessellate(window: &Window, placed: Placed, tiles: &TileLayer, mut emit: impl FnMut(&Patch)) {
    let (transform, area) = (placed.transform, window.in_space(&placed.transform));
    let mut emit = |image: &Image, region: Region, corners: QuadCorners, filter| {
        emit(&Patch {
            source: Source::image(image, region),
            part: Bounds::new(Vec2::ZERO, region.size()),
            corners: corners.map(|corner| transform.transform_point2(corner)),
            color: tiles.tint,
            blend: Blend::Normal,
            filter,
            part_of: PartOf::TileLayer,
        });
    };
    let pixels_per_square_unit = transform.matrix2.determinant().abs();
    if pixels_per_square_unit < (FEWEST_PIXELS / tiles.cell_size().element_product()).min(0.25) {
        tiles.overview_of(area, units_per_pixel(&transform), |image, place| {
            emit(image, image.whole(), place.corners(), Filter::Linear)
        });
    } else {
        let filter = window.view.scene.filter;
        tiles.tiles_in(area, placed.age, |image, region, corners| emit(image, region, corners, filter));
    }
}
