//! The edges of everything that casts a shadow, in pixels.

use std::ops::Range;

use macroquad::math::Vec2;

use super::clip::{contains, intersection};
use super::edge::Edge;
use super::seams::Seams;
use crate::frame::distance::{Contour, Contours, Shape, Tracing, least_alpha};
use crate::frame::draw_list::{BodyShape, body_shape};
use crate::frame::scope::{Compositing, ScopeKind, Scopes};
use crate::frame::tessellate::{Patch, Window, tessellate};
use crate::frame::traverse::{Placed, Traversal};
use crate::frame::view::View;
use crate::geometry::{Area, Bounds, direction, edges, stretch};
use crate::scene::{Filter, Layers, NodeId};

/// Contours are traced for this part of their scale on the screen, which keeps them true to about half a pixel.
const DETAIL: f32 = 1.0 / 8.0;
const EDGES_PER_GROUP: usize = 16;
const SIDES_OF_A_FOOT: u16 = 12;

/// Some neighbouring edges of one node, which can be passed over together.
struct EdgeGroup {
    node: NodeId,
    /// Whether it is the whole of a foot.
    is_foot: bool,
    bounds: Bounds,
    edges: Range<usize>,
}

#[derive(Default)]
pub(super) struct Casters {
    edges: Vec<Edge>,
    groups: Vec<EdgeGroup>,
    traversal: Traversal,
    seams: Seams,
}

impl Casters {
    /// Finds the casters on `layers` that reach into `area`.
    pub fn collect(&mut self, view: &View, layers: Layers, area: Bounds, contours: &mut Contours) {
        self.edges.clear();
        self.groups.clear();
        if layers == Layers::NONE || area.area() == 0.0 {
            return;
        }
        let mut traversal = std::mem::take(&mut self.traversal);
        let mut nodes = traversal.nodes(view, |_| area);
        while let Some(placed) = nodes.next() {
            let (group, start) = (nodes.group(&placed), self.edges.len());
            if !(group.layers.intersects(layers) && placed.opacity > 0.0) {
                continue;
            }
            let (window, is_foot) = (Window { view, pixels: area }, group.foot.is_some());
            match group.foot {
                Some(owner) if owner == placed.id => self.add_foot(view, &placed),
                Some(_) => {}
                None => self.add_art(&window, &placed, contours),
            }
            if group.compositing.scissor != Area::HUGE {
                self.clip(start, &window, group.compositing, nodes.scopes(), contours);
            }
            let most = if is_foot { self.edges.len().max(1) } else { EDGES_PER_GROUP };
            for first in (start..self.edges.len()).step_by(most) {
                let edges = first..self.edges.len().min(first + most);
                self.groups.push(EdgeGroup {
                    node: placed.id,
                    is_foot,
                    bounds: bounds_of(&self.edges[edges.clone()]),
                    edges,
                });
            }
        }
        self.traversal = traversal;
    }

    /// The edges that reach into `area`, less those of the `ignored` nodes.
    pub fn near(&self, area: Bounds, ignored: &[NodeId]) -> impl Iterator<Item = Edge> {
        let groups =
            self.groups.iter().filter(move |group| group.bounds.overlaps(area) && !ignored.contains(&group.node));
        let edges = groups.flat_map(|group| &self.edges[group.edges.clone()]).copied();
        edges.filter(move |edge| edge.bounds().overlaps(area))
    }

    /// The nodes whose feet hold a point. A light there would be shut in, though a foot is only a node's place on the ground.
    pub fn feet_round(&self, point: Vec2) -> impl Iterator<Item = NodeId> {
        let feet = self.groups.iter().filter(move |group| group.is_foot && group.bounds.contains(point));
        feet.filter(move |foot| contains(&self.edges[foot.edges.clone()], point)).map(|foot| foot.node)
    }

    /// Cuts the edges from `start` on down to what the clips above their node leave.
    fn clip(&mut self, start: usize, window: &Window, clips: Compositing, scopes: &Scopes, contours: &mut Contours) {
        let bounds = bounds_of(&self.edges[start..]);
        if clips.unclipped.encloses(bounds) {
            return;
        }
        let (art, left) = (self.edges.split_off(start), bounds.grown(1.0).intersection(clips.scissor.bounds()));
        if left.area() == 0.0 {
            return;
        }
        let corners = left.corners();
        let mut art = intersection(&art, &Vec::from_iter(sides(&corners)));
        for (_, scope) in scopes.lineage(clips.scope) {
            if let ScopeKind::Clip { node, transform, .. } = scope.kind {
                self.add_art(window, &Placed::mask(window.view.scene, node, transform), contours);
                art = intersection(&art, &self.edges.split_off(start));
            }
        }
        self.edges.extend(art);
    }

    fn add_foot(&mut self, view: &View, placed: &Placed) {
        let half_size = view.scene.tree.notes[placed.id].lighting().foot.unwrap_or_default().abs() / 2.0;
        let corner = |nth: u16| half_size * direction(f32::from(nth) * 360.0 / f32::from(SIDES_OF_A_FOOT));
        if half_size.min_element() > 0.0 {
            let corners = Vec::from_iter((0..SIDES_OF_A_FOOT).map(corner));
            self.edges.extend(sides(&corners).map(|side| side.transformed(&placed.transform)));
        }
    }

    fn add_art(&mut self, window: &Window, placed: &Placed, contours: &mut Contours) {
        let (start, mut bodies) = (self.edges.len(), 0);
        for drawable in placed.node.drawables() {
            tessellate(window, placed, drawable, |patch| bodies += u32::from(self.add_patch(window, patch, contours)));
        }
        if bodies > 1 {
            self.seams.remove(&mut self.edges, start, &placed.transform);
        }
    }

    /// Gives whether the patch had a body to add.
    fn add_patch(&mut self, window: &Window, patch: &Patch, contours: &mut Contours) -> bool {
        let (BodyShape::Traced(shape), transform) = body_shape(patch) else { return false };
        // The first patch of a rectangle or a figure stands for all of it.
        let is_whole = !matches!(shape, Shape::Art(_));
        if !(transform.is_finite() && (is_whole || Bounds::around(&patch.corners).overlaps(window.pixels))) {
            return false;
        }
        let scale = stretch(&transform).max_element();
        let blocky = patch.filter != Filter::Linear && scale > 1.5;
        let contour = contours.get(&shape, Tracing::new(least_alpha(0.5), blocky, scale * DETAIL));
        let is_reversed =
            !contour.is_oriented && edges_of(contour).map(|edge| edge.from.perp_dot(edge.to)).sum::<f32>() < 0.0;
        let oriented =
            edges_of(contour).map(|edge| if is_reversed { Edge { from: edge.to, to: edge.from } } else { edge });
        self.edges.extend(oriented.map(|edge| edge.transformed(&transform)));
        true
    }
}

fn edges_of(contour: &Contour) -> impl Iterator<Item = Edge> {
    contour.loops().flat_map(sides)
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = Edge> {
    edges(corners).map(|(from, to)| Edge { from, to })
}

fn bounds_of(edges: &[Edge]) -> Bounds {
    edges.iter().fold(Bounds::EMPTY, |all, edge| all.union(edge.bounds()))
}
