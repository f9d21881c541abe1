//! Figures: glyphs, polygons and lines. Each is rasterised at the size that it is seen, which keeps it crisp.

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2};

use super::patch::{PartOf, Patch, Source};
use super::window::Window;
use crate::assets::Figure;
use crate::geometry::{coarsened, snap, stretch};
use crate::scene::{Blend, Filter};

/// A figure is enlarged from a raster of this many texels a side, rather than rasterised any larger.
const LARGEST_RASTER: f32 = 2040.0;

/// The scale at which to rasterise a figure that is seen at `scale`. Scales that are very close share a raster.
#[inline]
pub(super) fn raster_scale(figure: &Figure, scale: Vec2) -> Vec2 {
    coarsened(scale.min(LARGEST_RASTER / figure.bounds.size()), 7)
}

/// The figure's patch, unless it is outside the window.
///
/// A small upright figure is shown texel for pixel. It then has a raster for each of `phases` sub-pixel positions.
#[inline]
pub(super) fn patch<'a>(
    window: &Window,
    figure: &'a Figure,
    transform: &Affine2,
    phases: Vec2,
    color: Color,
    blend: Blend,
) -> Option<Patch<'a>> {
    const LARGEST_PHASED: f32 = 256.0;
    if !(figure.bounds.area() > 0.0 && window.shows(figure.bounds, transform)) {
        return None;
    }
    let exact = stretch(transform);
    let scale = raster_scale(figure, exact);
    let furthest = figure.bounds.min.abs().max(figure.bounds.max.abs());
    let is_texel_for_pixel = transform.matrix2.x_axis == Vec2::X * exact.x
        && transform.matrix2.y_axis == Vec2::Y * exact.y
        && ((exact - scale) * furthest).abs().max_element() < 0.25
        && (figure.bounds.size() * scale).max_element() < LARGEST_PHASED;
    let (shift, texels_to_pixels) = if is_texel_for_pixel {
        let origin = snap(transform.translation * phases) / phases;
        let pixel = origin.floor();
        (origin - pixel, Affine2::from_translation(pixel))
    } else {
        (Vec2::ZERO, *transform * Affine2::from_scale(scale.recip()))
    };
    let part = figure.extent(scale, shift).bounds();
    Some(Patch {
        source: Source::Figure { figure, scale, shift },
        part,
        corners: part.transformed(&texels_to_pixels),
        color,
        blend,
        filter: Filter::Linear,
        part_of: PartOf::Nothing,
    })
}
