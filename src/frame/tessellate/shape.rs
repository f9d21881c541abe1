//! Shapes: a figure, or the nine slices of a rectangle.

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use super::figure::{self, emit_as_one, raster_scale};
use super::patch::{PartOf, Patch, RoundedRectangle, Slices, Source};
use super::window::Window;
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, is_upright, is_whole, snap, stretch};
use crate::scene::{Filter, Form, Shape};

#[inline(never)]
pub(super) fn tessellate(window: &Window, placed: Placed, shape: &Shape, emit: impl FnMut(&Patch)) {
    let snaps = window.view.snaps && is_upright(&placed.transform);
    match &shape.form {
        Form::Rect { size, radius } => {
            let transform = if snaps { placed.aligned(shape.bounds()) } else { placed.transform };
            let transform = transform * Affine2::from_translation(shape.bounds().at(Vec2::splat(0.5)));
            let half_size = size.abs() / 2.0;
            let radius = radius.min(half_size.min_element());
            rectangle(window, &RoundedRectangle { half_size, radius, transform }, shape, emit);
        }
        // One segment is a capsule, which needs no raster of its own however long it is.
        Form::Line { points, width, .. } if points.len() == 2 => {
            let (along, radius) = ((points[1] - points[0]).normalize_or(Vec2::X), width / 2.0);
            let transform = placed.transform * Affine2::from_cols(along, along.perp(), points[0].midpoint(points[1]));
            let half_size = vec2(points[0].distance(points[1]) / 2.0 + radius, radius);
            rectangle(window, &RoundedRectangle { half_size, radius, transform }, shape, emit);
        }
        Form::Polygon { figure, .. } | Form::Line { figure, .. } => {
            let mut transform = placed.transform;
            if snaps {
                let seen = Bounds::around(&figure.bounds.transformed(&transform));
                transform.translation += Vec2::select(is_whole(seen.size()), snap(seen.min) - seen.min, Vec2::ZERO);
            }
            figure::tessellate(window, figure, &transform, Vec2::splat(4.0), shape.color, shape.blend, emit);
        }
    }
}

/// An upright rectangle with its sides moved to the nearest whole pixels. One that is thinner lies within a pixel.
fn on_whole_pixels(RoundedRectangle { half_size, radius, transform }: RoundedRectangle) -> RoundedRectangle {
    let exact = Bounds::around(&Bounds::new(-half_size, half_size).transformed(&transform));
    let is_thin = exact.size().cmplt(Vec2::ONE);
    let min = snap(Vec2::select(is_thin, transform.translation - 0.5, exact.min));
    let size = Vec2::select(is_thin, exact.size(), snap(exact.max) - min);
    let rounded = (transform.matrix2.inverse() * size / 2.0).abs();
    let is_capsule = radius >= half_size.min_element();
    RoundedRectangle {
        half_size: rounded,
        radius: if is_capsule { rounded.min_element() } else { radius.min(rounded.min_element()) },
        transform: Affine2 { translation: min + size.max(Vec2::ONE) / 2.0, ..transform },
    }
}

/// The corners are the quarters of a square or a disc. The cuts between the quarters are stretched to fill the rest.
fn rectangle(window: &Window, whole: &RoundedRectangle, shape: &Shape, emit: impl FnMut(&Patch)) {
    let snaps = window.view.snaps && is_upright(&whole.transform);
    let whole = &if snaps { on_whole_pixels(*whole) } else { *whole };
    let RoundedRectangle { half_size, radius, transform } = *whole;
    if !(half_size.min_element() > 0.0 && window.shows(Bounds::new(-half_size, half_size), &transform)) {
        return;
    }
    let pixels_per_unit = stretch(&transform);
    // Less than a pixel across is drawn a pixel across, and fainter.
    let thinness = (half_size * pixels_per_unit * 2.0).min(Vec2::ONE).element_product();
    let color = Color { a: shape.color.a * thinness, ..shape.color };
    let half = (half_size * pixels_per_unit).max(Vec2::splat(0.5));
    let radius = radius * pixels_per_unit;
    let is_round = radius.min_element() >= 1.0;
    // Whole radii keep straight sides as sharp as the pixel grid allows.
    let radius = if is_round { Vec2::select(radius.cmplt(half), snap(radius).min(half), radius) } else { Vec2::ONE };

    let figures = &window.view.scene.corner_figures;
    let scale = raster_scale(&figures[usize::from(is_round)], radius, &transform);
    let lines = |outer: Vec2, inner: Vec2| [-outer, -inner, inner, outer];
    let slices = if snaps && !is_round {
        // It has no soft edge, so the middle slice is all of it.
        Slices { from: [Vec2::ZERO; 4], to: lines(half, half) }
    } else {
        Slices {
            from: lines(scale + 1.0, (radius - half).max(Vec2::ZERO)),
            to: lines(half + radius / scale, (half - radius).max(Vec2::ZERO)),
        }
    };
    let unscaled = transform * Affine2::from_scale(pixels_per_unit.recip());
    let patch = |(part, place): (Bounds, Bounds)| {
        // The sides come from the square, since even a disc's widest cut is a little short of its radius.
        let figure = &figures[usize::from(is_round && part.area() > 0.0)];
        Patch {
            source: Source::Figure { figure, scale, shift: Vec2::ZERO },
            part,
            corners: place.transformed(&unscaled),
            color,
            blend: shape.blend,
            filter: Filter::Linear,
            part_of: PartOf::Rectangle(None),
        }
    };
    let whole = PartOf::Rectangle(Some(whole));
    if figures[0].is_tiled(scale) {
        let tiles = slices.cells().flat_map(|cell| figure::tiles(window, patch(cell), cell.1, unscaled));
        emit_as_one(window, Vec::from_iter(tiles).into_iter(), whole, emit);
    } else {
        emit_as_one(window, slices.cells().map(patch), whole, emit);
    }
}
