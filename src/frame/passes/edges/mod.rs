//! Bodies as loose edges in pixels, which can be cut down to what a clip leaves. Shadows and rings both use them.

mod edge;
mod intersection;
mod seams;

use macroquad::math::{Affine2, Vec2};

pub(super) use self::edge::{Edge, bounds_of};
use self::intersection::BandedEdges;
pub(super) use self::intersection::contains;
use self::seams::Seams;
use crate::frame::distance::{Contour, Contours, Shape, Tracing, least_alpha};
use crate::frame::draw_list::{BodyShape, body_shape};
use crate::frame::scope::{Compositing, ScopeKind, Scopes};
use crate::frame::tessellate::{Patch, Source, Window, tessellate};
use crate::frame::traverse::Placed;
use crate::geometry::{Area, Bounds, edges, from_unit_square, stretch};

/// How art is turned into edges.
pub(super) struct Tracer<'a> {
    /// Only the edges in it matter.
    pub window: Window<'a>,
    /// Contours are traced for this part of their scale on the screen.
    pub detail: f32,
    /// The least alpha that counts as body.
    pub threshold: f32,
    pub contours: &'a mut Contours,
}

#[derive(Default)]
pub(super) struct Edges {
    pub all: Vec<Edge>,
    seams: Seams,
    /// The region of the last node to be clipped, which its siblings share.
    region: Option<VisibleRegion>,
}

/// What some clips leave of the window.
struct VisibleRegion {
    /// Their scope and scissor.
    of: (Option<u32>, Area),
    edges: BandedEdges,
    is_translucent: bool,
}

/// What some clips do to a body.
#[derive(Clone, Copy, Default)]
pub(super) struct Clipped {
    /// Whether they take any of it.
    pub is_cut: bool,
    /// Whether they may leave some of it translucent.
    pub is_translucent: bool,
}

impl Edges {
    pub fn clear(&mut self) {
        self.all.clear();
        self.region = None;
    }

    /// Adds those of all that a node draws. A camera's target has none, unless it is for a mask. Gives whether any
    /// of that art lets the background through.
    pub fn add_art(&mut self, tracer: &mut Tracer, placed: &Placed, is_mask: bool) -> bool {
        let (start, window) = (self.all.len(), tracer.window);
        let (mut bodies, mut is_translucent) = (0, false);
        for drawable in placed.node.drawables() {
            tessellate(&window, placed, drawable, |patch| match patch.source {
                Source::Target(_) if is_mask => {
                    self.add_polygon(&Bounds::UNIT.corners(), &from_unit_square(&patch.corners))
                }
                _ => {
                    if let Some(contour) = self.add_patch(tracer, patch) {
                        bodies += 1;
                        is_translucent |= contour.is_translucent;
                    }
                }
            });
        }
        if bodies > 1 {
            self.seams.remove(&mut self.all, start, &placed.transform);
        }
        is_translucent
    }

    /// Gives the contour that it added, if the patch has a body.
    fn add_patch<'a>(&mut self, tracer: &'a mut Tracer, patch: &Patch) -> Option<&'a Contour> {
        let (BodyShape::Traced(shape), transform) = body_shape(patch) else { return None };
        // The first patch of a rectangle or a figure stands for all of it.
        let is_whole = !matches!(shape, Shape::Art(_));
        if !(transform.is_finite() && (is_whole || tracer.window.pixels.meets(&patch.corners))) {
            return None;
        }
        let scale = stretch(&transform).max_element();
        let blocky = Tracing::shows_texels(patch.filter, scale);
        let contour =
            tracer.contours.get(&shape, Tracing::new(least_alpha(tracer.threshold), blocky, scale * tracer.detail));
        self.add_contour(contour, &transform);
        Some(contour)
    }

    pub fn add_contour(&mut self, contour: &Contour, transform: &Affine2) {
        let edges = || contour.loops().flat_map(sides);
        let is_reversed = !contour.is_oriented && edges().map(|edge| edge.from.perp_dot(edge.to)).sum::<f32>() < 0.0;
        let oriented = edges().map(|edge| if is_reversed { Edge { from: edge.to, to: edge.from } } else { edge });
        self.all.extend(oriented.map(|edge| edge.transformed(transform)));
    }

    /// Its corners go clockwise.
    pub fn add_polygon(&mut self, corners: &[Vec2], transform: &Affine2) {
        self.all.extend(sides(corners).map(|side| side.transformed(transform)));
    }

    /// Cuts the edges from `start` on down to what the clips above their node leave.
    pub fn clip(&mut self, start: usize, tracer: &mut Tracer, clips: Compositing, scopes: &Scopes) -> Clipped {
        let bounds = bounds_of(&self.all[start..]);
        if clips.unclipped.encloses(bounds) {
            return Clipped::default();
        }
        let known = self.region.take().filter(|region| region.of == (clips.scope, clips.scissor));
        let region = known.unwrap_or_else(|| self.visible_region(tracer, clips, scopes));
        let is_crossed = region.edges.near(bounds).next().is_some();
        let is_cut = is_crossed || !region.edges.contains(bounds.min);
        if is_cut {
            let art = self.all.split_off(start);
            self.all.extend(if is_crossed { region.edges.intersection(&art) } else { Vec::new() });
        }
        Clipped { is_cut, is_translucent: self.region.insert(region).is_translucent }
    }

    fn visible_region(&mut self, tracer: &mut Tracer, clips: Compositing, scopes: &Scopes) -> VisibleRegion {
        let (start, area) = (self.all.len(), tracer.window.pixels.grown(2.0).intersection(clips.scissor.bounds()));
        let mut edges = Vec::from_iter(sides(&area.corners()).filter(|_| area.area() > 0.0));
        let mut is_translucent = false;
        for (_, scope) in scopes.lineage(clips.scope) {
            if let ScopeKind::Clip { clipper, .. } = &scope.kind {
                is_translucent |= self.add_art(tracer, &Placed::mask(tracer.window.view.scene, clipper), true);
                edges = BandedEdges::new(&self.all.split_off(start)).intersection(&edges);
            }
        }
        let of = (clips.scope, clips.scissor);
        VisibleRegion { of, edges: BandedEdges::new(&edges), is_translucent }
    }
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = Edge> {
    edges(corners).map(|(from, to)| Edge { from, to })
}
