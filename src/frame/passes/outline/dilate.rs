//! The geometry that draws each body dilated, for `shaders/outline/ring.frag`.
//!
//! Most small bodies are one quad, over a baked distance field. Any other is a quad for each segment of its
//! contour. Both measure the distance to the same contour, so they give the same ring.

use std::ops::Range;
use std::sync::Arc;

use macroquad::math::{Affine2, Vec2};

use super::members::{Member, Members, Ring, Style};
use super::slot::{Cutter, Extent, Slot, cells_spanning};
use crate::frame::atlas::AtlasRegion;
use crate::frame::coverage::{CELL, CellSet, cells_of};
use crate::frame::distance::{Contour, Field, Segment, Shape};
use crate::frame::draw_list::{Body, BodyShape};
use crate::frame::passes::context::Context;
use crate::frame::passes::edges::Edge;
use crate::frame::program::DistanceFrom;
use crate::frame::quad::{Parameters, Polygon, Quad, WidePolygon};
use crate::frame::textures::{Scratch, TextureId};
use crate::geometry::{Area, Bounds, is_upright, shearing, stretch};
use crate::scene::Corners;

/// A body whose field would have more texels than this is drawn by its segments, which need no baking.
const LARGEST_FIELD: i32 = 1 << 17;
/// The texels that one frame may bake. Bodies past that are drawn by their segments until a later frame.
const BAKING_BUDGET: i32 = 1 << 18;
/// How far off a ring's edge may be because its field was baked for another distortion.
const TOLERANCE_PX: f32 = 0.05;

/// How far a ring goes into its own body, to lie under the soft edge.
const INNER_DEPTH_PX: f32 = 3.0;

#[derive(Default)]
pub(super) struct Dilation {
    /// Stretches of the plan's wide polygons, each with its program and texture.
    pub runs: Vec<(DistanceFrom, TextureId, Range<usize>)>,
    /// Room in which to sort those polygons.
    unsorted: Vec<WidePolygon>,
    /// On the sheet: areas that rings are sure to fill, so that no body need be drawn there.
    pub filled: Vec<Area>,
    /// The needed cells of the slot at hand that are not filled.
    open: CellSet,
    filled_cells: CellSet,
    cutter: Cutter,
    /// In this frame.
    texels_baked: i32,
}

impl Dilation {
    pub fn end_frame(&mut self) {
        self.texels_baked = 0;
    }

    /// Replaces the geometry with that for the rings of these slots.
    pub fn build(&mut self, context: &mut Context, style: &Style, members: &Members, slots: &[Slot]) {
        self.runs.clear();
        self.filled.clear();
        let (list, start) = (context.list, context.plan.wide_polygons.len());
        for slot in slots {
            let bodies = members.of_group(slot.group).filter_map(|member| {
                let body = &list.bodies[list.batches[member.batch].body? as usize];
                Some((member, member.ring.as_ref().filter(|ring| ring.ramp.strength > 0.0)?, body))
            });
            self.open.copy(slot.needed.slice(), cells_of(slot.area));
            // A GPU draws the rings sooner than the CPU can find where it need not.
            if context.resources.device.software {
                self.find_filled_cells(style, slot, bodies.clone().map(|(_, ring, body)| (ring, body)));
            }
            for (member, ring, body) in bodies {
                self.add(context, &Dilating { style, slot, member, ring, body }, &members.cut_edges.all);
            }
        }
        self.sort_runs(&mut context.plan.wide_polygons, start);
    }

    /// Rings merge in any order, so each texture need take only one draw. `start` is where their polygons begin.
    fn sort_runs(&mut self, polygons: &mut Vec<WidePolygon>, start: usize) {
        if self.runs.is_sorted_by_key(|(_, texture, _)| *texture) {
            return;
        }
        self.runs.sort_unstable_by_key(|(_, texture, range)| (*texture, range.start));
        self.unsorted.clear();
        self.unsorted.extend(polygons.drain(start..));
        for (_, _, range) in &mut self.runs {
            polygons.extend_from_slice(&self.unsorted[range.start - start..range.end - start]);
            *range = polygons.len() - range.len()..polygons.len();
        }
    }

    /// Wide rings round many bodies lie on top of each other many times over, so what they must fill is filled once.
    fn find_filled_cells<'a>(
        &mut self,
        style: &Style,
        slot: &Slot,
        bodies: impl Iterator<Item = (&'a Ring, &'a Body)>,
    ) {
        const POINTS_PER_BODY: usize = 12;
        if style.many_colors || style.is_covered || style.gap > 0.0 || style.reach < 2.0 * CELL as f32 {
            return;
        }
        self.filled_cells.reset(cells_of(slot.area));
        for (ring, body) in bodies.filter(|(ring, body)| body.opacity >= 1.0 && ring.cut.is_none()) {
            let points = ring.contour.as_ref().map_or(&[][..], |contour| &contour.points);
            let half_side = ring.ramp.solid / style.outline.corners.distance(1.0, 1.0);
            for &point in points.iter().step_by(points.len() / POINTS_PER_BODY + 1) {
                let centre = body.transform.transform_point2(point);
                let square = Bounds::new(centre, centre).grown(half_side - CELL as f32);
                self.filled_cells.fill(cells_of(square.pixels()));
            }
        }
        self.filled_cells.keep(slot.needed.slice());
        self.open.remove(self.filled_cells.slice());
        self.filled_cells.rectangles(0, |area| self.filled.push(area.moved(slot.shift)));
    }

    fn add(&mut self, context: &mut Context, dilating: &Dilating, cut_edges: &[Edge]) {
        let Dilating { style, slot, member, ring, body } = *dilating;
        let Some(contour) = &ring.contour else {
            let area = member.bounds.grown(ring.ramp.end + 1.0).pixels().intersection(slot.area);
            let quad = Quad { color: dilating.color(), ..Quad::copy(area.moved(slot.shift), area) };
            let source = (DistanceFrom::Search(style.outline.corners), TextureId::Scratch(Scratch::Columns));
            return self.add_quad(context, dilating, source, quad, Extent::Anywhere, [0.0; 4]);
        };
        let reached = Bounds::around(&contour.bounds.transformed(&body.transform)).grown(ring.ramp.end);
        if contour.points.is_empty() || !self.open.touches(cells_of(reached.pixels())) {
            return;
        }
        if let Some(cut) = ring.cut.clone() {
            let segments = cut_edges[cut].iter().map(|edge| Segment::between(edge.from, edge.to));
            return self.add_segments(context, dilating, segments, contour.is_oriented.then_some(1.0));
        }
        let Some((field, baked)) = self.field(context, dilating, contour) else {
            let inwards = contour.is_oriented.then_some(body.transform.matrix2.determinant().signum());
            return self.add_segments(context, dilating, Segment::all(contour, &body.transform), inwards);
        };
        let transform = body.transform * shearing(-field.shear);
        let scale = stretch(&transform);
        let margin = (ring.ramp.end + 0.5) / scale;
        let covered = Bounds::new(field.bounds.min - margin, field.bounds.max + margin);
        let quad = Quad { corners: covered.transformed(&transform), uv: baked.uv(covered), color: dilating.color() };
        // A rectangle's body spans more quads than the first.
        let is_one_quad = !matches!(body.shape, BodyShape::Traced(Shape::Rectangle { .. }));
        let footprint = context.list.batches[member.batch].footprint.filter(|_| is_one_quad);
        let extent = footprint.map_or(Extent::Anywhere, |footprint| {
            Extent::Near(context.list.footprints.non_empty(footprint), cells_spanning(ring.ramp.end))
        });
        let decoding = field.decoding() * scale.x / field.density.x;
        // A field does not measure as deep as an enlarged soft edge goes, so the ring then lies under all the body.
        let is_enlarged_art = matches!(body.shape, BodyShape::Traced(Shape::Art(_))) && scale.max_element() >= 2.0;
        let inner_depth = if is_enlarged_art { 1e6 } else { INNER_DEPTH_PX + 0.5 };
        let source = (DistanceFrom::Field, baked.texture);
        self.add_quad(context, dilating, source, quad, extent, [decoding.x, decoding.y, inner_depth, 0.0]);
    }

    /// The body's field, unless it is better drawn by its segments.
    fn field<'a>(
        &mut self,
        context: &mut Context,
        dilating: &Dilating,
        contour: &'a Arc<Contour>,
    ) -> Option<(Field<'a>, AtlasRegion)> {
        let (transform, reach) = (&dilating.body.transform, dilating.ring.ramp.end);
        let (corners, scale) = (dilating.style.outline.corners, stretch(transform).x);
        let is_whole = (scale - scale.round()).abs() < 1e-3 * scale;
        // Hard corners go by the screen's axes, and their steps must fall on pixels.
        if !(corners == Corners::Round || is_whole && is_upright(transform)) {
            return None;
        }
        let (aspect, shear) = match is_even(transform, reach) {
            true => (Vec2::ONE, 0.0),
            false if corners == Corners::Round && is_worth_distorting(contour, reach) => distortion(transform, reach)?,
            false => return None,
        };
        // Between 0.6 and 1.25 pixels to a texel.
        let density = if is_whole { scale.round() } else { (scale.log2() - 0.3).ceil().exp2() };
        let field = Field {
            contour,
            density: density * aspect,
            shear,
            bounds: Bounds::around(&contour.bounds.transformed(&shearing(shear))),
            inside: Field::SHALLOW,
            outside: Field::depth_for(reach * density / scale),
            corners,
        };
        let texels = field.area().size().as_vec2().element_product();
        if !(texels <= LARGEST_FIELD as f32
            && field.area().size().max_element() <= context.resources.device.largest_texture)
        {
            return None;
        }
        let atlas = &mut context.resources.atlas;
        let baked = atlas.find(&field).copied().or_else(|| {
            self.texels_baked = self.texels_baked.saturating_add(texels as i32);
            (self.texels_baked <= BAKING_BUDGET).then(|| atlas.region(field))
        })?;
        Some((field, baked))
    }

    fn add_quad(
        &mut self,
        context: &mut Context,
        dilating: &Dilating,
        source: (DistanceFrom, TextureId),
        quad: Quad,
        extent: Extent,
        distance_parameters: [f32; 4],
    ) {
        let (polygons, slack) = (&mut context.plan.wide_polygons, context.resources.device.cells_per_quad());
        let (start, quads) = (polygons.len(), [quad]);
        let pieces = self.cutter.cut(&quads, extent, &self.open, dilating.slot, slack);
        polygons.extend(dilating.with_parameters(pieces, distance_parameters));
        match self.runs.last_mut() {
            Some((distance, texture, range)) if (*distance, *texture) == source => range.end = polygons.len(),
            _ => self.runs.push((source.0, source.1, start..polygons.len())),
        }
    }

    /// `inwards` is 1 if the body lies on their clockwise side, -1 if on the other, and `None` if that is not known.
    fn add_segments(
        &mut self,
        context: &mut Context,
        dilating: &Dilating,
        segments: impl Iterator<Item = Segment>,
        inwards: Option<f32>,
    ) {
        let Dilating { style, slot, ring, body, .. } = *dilating;
        let (corners, reach) = (style.outline.corners, ring.ramp.end);
        let window = slot.area.bounds().grown(reach);
        // The ring must lie under all of an enlarged soft edge, however thin it is.
        let is_soft = matches!(body.shape, BodyShape::Traced(Shape::Art(_))) && corners == Corners::Round;
        let to_texels = body.transform.matrix2.inverse();
        let (is_oriented, inwards) = (inwards.is_some(), inwards.unwrap_or(1.0));
        for segment in segments {
            let segment = segment.shortened_to(window);
            let soft_edge = if is_soft { 1.0 / (to_texels * segment.direction.perp()).length() } else { 0.0 };
            let extra_depth = (soft_edge - ring.ramp.solid).max(0.0);
            let mut zone = segment.zone(reach, corners);
            if is_oriented {
                zone.max.y = (zone.max.y + extra_depth).min(soft_edge + INNER_DEPTH_PX);
            }
            let frame = segment.frame() * Affine2::from_scale(Vec2::new(1.0, inwards));
            let quad = Quad { corners: zone.transformed(&frame), uv: zone, color: dilating.color() };
            let distance_parameters =
                [segment.half_length, extra_depth, segment.direction.x, segment.direction.y * inwards];
            let source = (DistanceFrom::Segment(corners), TextureId::Blank);
            self.add_quad(context, dilating, source, quad, Extent::Anywhere, distance_parameters);
        }
    }
}

/// One body, in one slot.
#[derive(Clone, Copy)]
struct Dilating<'a> {
    style: &'a Style<'a>,
    slot: &'a Slot,
    member: &'a Member,
    ring: &'a Ring,
    body: &'a Body,
}

impl Dilating<'_> {
    /// The ring's colour, with its node's opacity for alpha.
    fn color(&self) -> [u8; 4] {
        let [r, g, b, _] = self.ring.color;
        [r, g, b, (self.body.opacity * 255.0 + 0.5) as u8]
    }

    fn with_parameters(
        &self,
        pieces: impl Iterator<Item = Polygon>,
        distance_parameters: [f32; 4],
    ) -> impl Iterator<Item = WidePolygon> {
        let Ring { ramp, color, .. } = self.ring;
        // A group of one colour gets that colour's alpha from the composite.
        let alpha = if self.style.many_colors { f32::from(color[3]) / 255.0 } else { 1.0 };
        let of_ring = [ramp.end, ramp.slope(), ramp.strength * self.body.opacity * alpha, self.member.rank.into()];
        let parameters: Parameters = [of_ring, distance_parameters, [0.0; 4], [0.0; 4]];
        pieces.map(move |piece| piece.with(|_| parameters))
    }
}

/// A field serves only one distortion. That does not repay the baking for a contour of few segments, or for a ring so
/// wide that an animation would need thousands of fields.
fn is_worth_distorting(contour: &Contour, reach: f32) -> bool {
    contour.points.len() >= 24 && reach <= 24.0
}

/// How to stretch and shear a field, so that the rest of a transform is [even](is_even). `None` if there is no way.
fn distortion(transform: &Affine2, reach: f32) -> Option<(Vec2, f32)> {
    /// Art that turns under a greater stretch would go through too many fields.
    const MOST_SKEWING_STRETCH: f32 = 1.25;
    let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
    let (shear, height) = (x.dot(y) / x.length_squared(), x.perp_dot(y).abs() / x.length_squared());
    // With the coarsest steps that keep the ring true, an animation comes back to the same fields.
    let step = (2.0 * TOLERANCE_PX / reach).log2().floor().exp2();
    let stepped = |number: f32, step: f32| (number / step).round() * step;
    let aspect = Vec2::new(1.0, stepped(height.log2(), step).exp2());
    let shear = stepped(shear, (step / 2.0).max(Field::SHEAR_STEP));
    let rest = *transform * shearing(-shear) * Affine2::from_scale(aspect.recip());
    let [difference, sum] = scales_difference_and_sum(transform);
    let is_mild = sum + difference <= MOST_SKEWING_STRETCH * (sum - difference);
    ((shear == 0.0 || is_mild) && is_even(&rest, reach)).then_some((aspect, shear))
}

/// Whether a transform scales every direction alike, as far as a ring of this reach would show.
fn is_even(transform: &Affine2, reach: f32) -> bool {
    let [difference, _] = scales_difference_and_sum(transform);
    difference * reach < TOLERANCE_PX * transform.matrix2.x_axis.length()
}

/// The difference and the sum of the most and the least that a transform scales any direction.
fn scales_difference_and_sum(transform: &Affine2) -> [f32; 2] {
    let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
    let (one, other) = (x.perp().distance(y), x.perp().distance(-y));
    [one.min(other), one.max(other)]
}
