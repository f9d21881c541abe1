//! Bodies as loose edges in pixels, which can be cut down to what a clip leaves. Shadows and rings both use them.

mod edge;
mod intersection;
mod seams;

use macroquad::math::{Affine2, Vec2};

pub(super) use self::edge::Edge;
pub(super) use self::intersection::contains;
use self::intersection::intersection;
use self::seams::Seams;
use crate::frame::distance::{Contour, Contours, Shape, Tracing, least_alpha};
use crate::frame::draw_list::{BodyShape, body_shape};
use crate::frame::scope::{Compositing, ScopeKind, Scopes};
use crate::frame::tessellate::{Patch, Source, Window, tessellate};
use crate::frame::traverse::Placed;
use crate::geometry::{Area, Bounds, edges, from_unit_square, stretch};
use crate::scene::Filter;

/// How art is turned into edges.
pub(super) struct Tracer<'a> {
    /// Only the edges in it matter.
    pub window: Window<'a>,
    /// Contours are traced for this part of their scale on the screen.
    pub detail: f32,
    pub contours: &'a mut Contours,
}

#[derive(Default)]
pub(super) struct Edges {
    pub all: Vec<Edge>,
    seams: Seams,
    /// The edges round what some clips leave, with the scope and scissor of those clips. Siblings share them.
    clip: Option<((Option<u32>, Area), Vec<Edge>)>,
}

impl Edges {
    pub fn clear(&mut self) {
        self.all.clear();
        self.clip = None;
    }

    /// Adds those of all that a node draws. A camera's target has none, unless it is for a mask.
    pub fn add_art(&mut self, tracer: &mut Tracer, placed: &Placed, is_mask: bool) {
        let (start, mut bodies, window) = (self.all.len(), 0, tracer.window);
        for drawable in placed.node.drawables() {
            tessellate(&window, placed, drawable, |patch| match patch.source {
                Source::Target(_) if is_mask => {
                    self.add_polygon(&Bounds::UNIT.corners(), &from_unit_square(&patch.corners))
                }
                _ => bodies += u32::from(self.add_patch(tracer, patch)),
            });
        }
        if bodies > 1 {
            self.seams.remove(&mut self.all, start, &placed.transform);
        }
    }

    /// Gives whether the patch had a body to add.
    fn add_patch(&mut self, tracer: &mut Tracer, patch: &Patch) -> bool {
        let (BodyShape::Traced(shape), transform) = body_shape(patch) else { return false };
        // The first patch of a rectangle or a figure stands for all of it.
        let is_whole = !matches!(shape, Shape::Art(_));
        if !(transform.is_finite() && (is_whole || tracer.window.pixels.meets(&patch.corners))) {
            return false;
        }
        let scale = stretch(&transform).max_element();
        let blocky = patch.filter != Filter::Linear && scale > 1.5;
        let tracing = Tracing::new(least_alpha(0.5), blocky, scale * tracer.detail);
        self.add_contour(tracer.contours.get(&shape, tracing), &transform);
        true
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

    /// Cuts the edges from `start` on down to what the clips above their node leave. Gives whether that took anything.
    pub fn clip(&mut self, start: usize, tracer: &mut Tracer, clips: Compositing, scopes: &Scopes) -> bool {
        let bounds = bounds_of(&self.all[start..]);
        if clips.unclipped.encloses(bounds) {
            return false;
        }
        let key = (clips.scope, clips.scissor);
        let known = self.clip.take().filter(|(known, _)| *known == key);
        let clip = known.map_or_else(|| self.left_by(tracer, clips, scopes), |(_, clip)| clip);
        let is_crossed = clip.iter().any(|edge| edge.bounds().grown(1.0).overlaps(bounds));
        let is_cut = is_crossed || !contains(&clip, bounds.min);
        if is_cut {
            let art = self.all.split_off(start);
            self.all.extend(if is_crossed { intersection(&art, &clip) } else { Vec::new() });
        }
        self.clip = Some((key, clip));
        is_cut
    }

    /// The edges round what some clips leave of the window.
    fn left_by(&mut self, tracer: &mut Tracer, clips: Compositing, scopes: &Scopes) -> Vec<Edge> {
        let (start, area) = (self.all.len(), tracer.window.pixels.grown(2.0).intersection(clips.scissor.bounds()));
        let mut left = Vec::from_iter(sides(&area.corners()).filter(|_| area.area() > 0.0));
        for (_, scope) in scopes.lineage(clips.scope) {
            if let ScopeKind::Clip { node, transform, .. } = scope.kind {
                self.add_art(tracer, &Placed::mask(tracer.window.view.scene, node, transform), true);
                left = intersection(&left, &self.all.split_off(start));
            }
        }
        left
    }
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = Edge> {
    edges(corners).map(|(from, to)| Edge { from, to })
}

pub(super) fn bounds_of(edges: &[Edge]) -> Bounds {
    edges.iter().fold(Bounds::EMPTY, |all, edge| all.union(edge.bounds()))
}
