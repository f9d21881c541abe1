//! Shapes and text as patches. Their figures are rasterised at the size they are seen, which keeps them crisp.

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use super::{Cutter, Patch, Sink, Source, nine_slices};
use crate::assets::Figure;
use crate::frame::quad::faded;
use crate::frame::walk::Placed;
use crate::geometry::{Bounds, coarsened, snap, stretch};
use crate::scene::{Blend, Filter, Form, Shape, Text};

/// A figure is enlarged from a raster of this many texels a side, rather than rasterised any larger.
const LARGEST_RASTER: f32 = 2040.0;

/// Scales this close share a raster.
fn raster_scale(figure: &Figure, scale: Vec2) -> Vec2 {
    coarsened(scale.min(LARGEST_RASTER / figure.bounds.size()), 7)
}

fn patch<'a>(
    source: Source<'a>,
    part: Bounds,
    place: Bounds,
    transform: &Affine2,
    color: Color,
    blend: Blend,
) -> Patch<'a> {
    Patch { source, part, corners: place.transformed(transform), color, blend, filter: Filter::Linear, sprite: None }
}

impl Cutter<'_> {
    pub(super) fn shape(&self, placed: &Placed, shape: &Shape, sink: &mut impl Sink) {
        let mut emit = |patch: Patch| sink.take(placed, &patch);
        match &shape.form {
            Form::Rect { size, radius } => {
                let centre = Affine2::from_translation(Bounds::anchored(*size, shape.anchor).at(Vec2::splat(0.5)));
                self.rectangle(&(placed.transform * centre), size.abs() / 2.0, *radius, shape, emit);
            }
            // One segment is a capsule, which needs no raster of its own however long it is.
            Form::Line { points, width, .. } if points.len() == 2 => {
                let (along, radius) = ((points[1] - points[0]).normalize_or(Vec2::X), width / 2.0);
                let own = Affine2::from_cols(along, along.perp(), points[0].midpoint(points[1]));
                let half = vec2(points[0].distance(points[1]) / 2.0 + radius, radius);
                self.rectangle(&(placed.transform * own), half, radius, shape, emit);
            }
            Form::Polygon { figure, .. } | Form::Line { figure, .. } => {
                if let Some(patch) = self.figure(figure, &placed.transform, Vec2::splat(4.0), shape.color, shape.blend)
                {
                    emit(patch);
                }
            }
        }
    }

    pub(super) fn text(&self, placed: &Placed, text: &Text, sink: &mut impl Sink) {
        let typeset = text.typeset(&self.scene.font);
        let ems = placed.transform * Affine2::from_scale(Vec2::splat(text.size));
        let block = Bounds::anchored(typeset.size, text.anchor);
        // Glyphs can overhang their block.
        if !self.shows(block.grown(2.0), &ems) {
            return;
        }
        for (figure, place) in &typeset.glyphs {
            let transform = ems * Affine2::from_translation(block.min + *place);
            // Baselines fall on whole pixels.
            if let Some(patch) = self.figure(figure, &transform, vec2(4.0, 1.0), text.color, Blend::Normal) {
                sink.take(placed, &patch);
            }
        }
    }

    /// An upright figure is shown texel for pixel, from one of `phases` rasters that are each a part of a pixel along.
    fn figure<'f>(
        &self,
        figure: &'f Figure,
        transform: &Affine2,
        phases: Vec2,
        color: Color,
        blend: Blend,
    ) -> Option<Patch<'f>> {
        const LARGEST_PHASED: f32 = 256.0;
        if !(figure.bounds.area() > 0.0 && self.shows(figure.bounds, transform)) {
            return None;
        }
        let exact = stretch(transform);
        let scale = raster_scale(figure, exact);
        let furthest = figure.bounds.min.abs().max(figure.bounds.max.abs());
        let fits = transform.matrix2.x_axis == Vec2::X * exact.x
            && transform.matrix2.y_axis == Vec2::Y * exact.y
            && ((exact - scale) * furthest).abs().max_element() < 0.25
            && (figure.bounds.size() * scale).max_element() < LARGEST_PHASED;
        let origin = snap(transform.translation * phases) / phases;
        let (shift, from_texels) = match fits {
            true => (origin - origin.floor(), Affine2::from_translation(origin.floor())),
            false => (Vec2::ZERO, *transform * Affine2::from_scale(scale.recip())),
        };
        let part = figure.extent(scale, shift).bounds();
        Some(patch(Source::Figure { figure, scale, shift }, part, part, &from_texels, color, blend))
    }

    /// A rectangle round the origin: the four quarters of a square or a disc, with their cuts stretched between them.
    fn rectangle(&self, transform: &Affine2, half: Vec2, radius: f32, shape: &Shape, mut emit: impl FnMut(Patch)) {
        let pixels = stretch(transform);
        if !(half.min_element() > 0.0 && self.shows(Bounds::new(-half, half), transform)) {
            return;
        }
        // Less than a pixel across is drawn a pixel across, and fainter.
        let color = faded(shape.color, (half * pixels * 2.0).min(Vec2::ONE).element_product());
        let (half, radius) = ((half * pixels).max(Vec2::splat(0.5)), radius.min(half.min_element()) * pixels);
        let round = radius.min_element() >= 1.0;
        // Whole radii keep straight sides as sharp as the pixel grid allows.
        let radius = if round { Vec2::select(radius.cmplt(half), snap(radius).min(half), radius) } else { Vec2::ONE };
        let scale = raster_scale(&self.scene.corner_figures[usize::from(round)], radius);
        let (texels_out, texels_in) = (scale + 1.0, (radius - half).max(Vec2::ZERO));
        let (outer, inner) = (half + radius / scale, (half - radius).max(Vec2::ZERO));
        let from_pixels = *transform * Affine2::from_scale(pixels.recip());
        nine_slices([-texels_out, -texels_in, texels_in, texels_out], [-outer, -inner, inner, outer], |part, place| {
            // The sides come from the square, since even a disc's widest cut is a little short of its radius.
            let figure = &self.scene.corner_figures[usize::from(round && part.area() > 0.0)];
            let source = Source::Figure { figure, scale, shift: Vec2::ZERO };
            emit(patch(source, part, place, &from_pixels, color, shape.blend));
        });
    }

    /// A disc of radius 1 for particles that are scaled up to `largest`: its source, its texels and its extent.
    pub(super) fn disc(&self, transform: &Affine2, largest: f32) -> (Source<'_>, Bounds, Bounds) {
        let figure = &self.scene.corner_figures[1];
        let scale = raster_scale(figure, (stretch(transform) * largest).max(Vec2::ONE).ceil());
        let part = figure.extent(scale, Vec2::ZERO).bounds();
        (Source::Figure { figure, scale, shift: Vec2::ZERO }, part, part.scaled(scale.recip()))
    }
}
