//! Shapes: a figure, or the nine slices of a rectangle.

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use super::figure::{self, raster_scale};
use super::patch::{PartOf, Patch, RoundedRectangle, Slices, Source};
use super::window::Window;
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, snap, stretch};
use crate::scene::{Filter, Form, Shape};

#[inline(never)]
pub(super) fn tessellate(window: &Window, placed: Placed, shape: &Shape, mut emit: impl FnMut(&Patch)) {
    match &shape.form {
        Form::Rect { size, radius } => {
            let transform = placed.transform * Affine2::from_translation(shape.bounds().at(Vec2::splat(0.5)));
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
            let phases = Vec2::splat(4.0);
            if let Some(patch) = figure::patch(window, figure, &placed.transform, phases, shape.color, shape.blend) {
                emit(&patch);
            }
        }
    }
}

/// The corners are the quarters of a square or a disc. The cuts between the quarters are stretched to fill the rest.
fn rectangle(window: &Window, whole: &RoundedRectangle, shape: &Shape, mut emit: impl FnMut(&Patch)) {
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
    let scale = raster_scale(&figures[usize::from(is_round)], radius);
    let lines = |outer: Vec2, inner: Vec2| [-outer, -inner, inner, outer];
    let slices = Slices {
        from: lines(scale + 1.0, (radius - half).max(Vec2::ZERO)),
        to: lines(half + radius / scale, (half - radius).max(Vec2::ZERO)),
    };
    let unscaled = transform * Affine2::from_scale(pixels_per_unit.recip());
    for (index, (part, place)) in slices.cells().enumerate() {
        // The sides come from the square, since even a disc's widest cut is a little short of its radius.
        let figure = &figures[usize::from(is_round && part.area() > 0.0)];
        emit(&Patch {
            source: Source::Figure { figure, scale, shift: Vec2::ZERO },
            part,
            corners: place.transformed(&unscaled),
            color,
            blend: shape.blend,
            filter: Filter::Linear,
            part_of: PartOf::Rectangle((index == 0).then_some(whole)),
        });
    }
}
