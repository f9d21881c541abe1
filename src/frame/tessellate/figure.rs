//! Figures: glyphs, polygons and lines. Each is rasterised at the size that it is seen, which keeps it crisp.

use macroquad::color::Color;
use macroquad::math::{Affine2, IVec2, Vec2};

use super::patch::{PartOf, Patch, Source};
use super::window::Window;
use crate::assets::Figure;
use crate::geometry::{Area, Bounds, coarsened, snap, stretch};
use crate::scene::{Blend, Filter};

/// The scale at which to rasterise a figure that `transform` shows at `scale`. Scales that are very close share a raster.
#[inline]
pub(super) fn raster_scale(figure: &Figure, scale: Vec2, transform: &Affine2) -> Vec2 {
    if !figure.is_tiled(scale) {
        return coarsened(scale, 7);
    }
    // A shear that all but flattens a figure would bring any number of tiles into the window.
    let sine_of_corner = transform.matrix2.determinant().abs() / stretch(transform).element_product();
    coarsened(scale * (4.0 * sine_of_corner).min(1.0), 7)
}

/// Gives the patches of what the window shows of a figure.
///
/// A small upright figure is shown texel for pixel. It then has a raster for each of `phases` sub-pixel positions.
#[inline]
pub(super) fn tessellate(
    window: &Window,
    figure: &Figure,
    transform: &Affine2,
    phases: Vec2,
    color: Color,
    blend: Blend,
    mut emit: impl FnMut(&Patch),
) {
    const LARGEST_PHASED: f32 = 256.0;
    if !(figure.bounds.area() > 0.0 && window.shows(figure.bounds, transform)) {
        return;
    }
    let exact = stretch(transform);
    let scale = raster_scale(figure, exact, transform);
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
    let whole = Patch {
        source: Source::Figure { figure, scale, shift },
        part,
        corners: part.transformed(&texels_to_pixels),
        color,
        blend,
        filter: Filter::Linear,
        part_of: PartOf::Nothing,
    };
    if figure.is_tiled(scale) {
        let tiles = tiles(window, Patch { part_of: PartOf::Figure(None), ..whole }, part, texels_to_pixels);
        emit_as_one(window, tiles.into_iter(), PartOf::Figure(Some(transform)), emit);
    } else {
        emit(&whole);
    }
}

/// Cuts a patch of a [tiled](Figure::is_tiled) figure into those of its tiles that the window shows.
///
/// The patch lies over `place`, which `transform` takes to pixels. Along an axis where it has no texels, it is not cut.
pub(super) fn tiles<'a>(window: &Window, whole: Patch<'a>, place: Bounds, transform: Affine2) -> Vec<Patch<'a>> {
    let Patch { source: Source::Figure { figure, scale, .. }, part, .. } = whole else { return vec![whole] };
    let (is_cut, ratio) = (part.size().cmpgt(Vec2::ZERO), place.size() / part.size());
    let origin = place.min - part.min * ratio;
    let seen = window.in_space(&transform).moved(-origin).scaled(ratio.recip()).intersection(part);
    let seen =
        Bounds::new(Vec2::select(is_cut, seen.min, part.min), Vec2::select(is_cut, seen.max, part.min.floor() + 0.5));

    let side = IVec2::splat(Figure::TILE);
    let tile = |index: IVec2| {
        let square = Area::sized(index * side, side).bounds();
        let piece = square.intersection(part);
        // The patch's own edges are kept exactly, as its neighbours share them.
        let place = Bounds::new(
            Vec2::select(piece.min.cmpeq(part.min), place.min, origin + piece.min * ratio),
            Vec2::select(piece.max.cmpeq(part.max), place.max, origin + piece.max * ratio),
        );
        let source = Source::Figure { figure, scale, shift: -square.min };
        let patch = Patch { source, part: piece.moved(-square.min), corners: place.transformed(&transform), ..whole };
        (place.area() > 0.0 && window.shows(place, &transform)).then_some(patch)
    };
    seen.pixels().cells(side).points().filter_map(tile).collect()
}

/// Gives the patches of one body. The one nearest to the view, which is the last to be culled, is part of `whole`.
pub(super) fn emit_as_one<'a>(
    window: &Window,
    patches: impl Iterator<Item = Patch<'a>> + Clone,
    whole: PartOf<'a>,
    mut emit: impl FnMut(&Patch),
) {
    // A clip may leave only some of the view, or only what lies just outside it.
    let view = Some(window.view.area.bounds().intersection(window.pixels)).filter(|view| view.area() > 0.0);
    let view = view.unwrap_or(window.pixels);
    let gaps = patches.clone().map(|patch| -Bounds::around(&patch.corners).intersection(view).size().min_element());
    let nearest = (gaps.clone().position(|gap| gap < 0.0))
        .or_else(|| gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index));
    for (index, patch) in patches.enumerate() {
        emit(&if Some(index) == nearest { Patch { part_of: whole, ..patch } } else { patch });
    }
}
