//! The edges of everything that casts a shadow, in pixels.

use std::ops::Range;

use macroquad::math::Vec2;

use crate::frame::distance::Contours;
use crate::frame::passes::edges::{Edge, Edges, Tracer, bounds_of, contains};
use crate::frame::tessellate::Window;
use crate::frame::traverse::{Placed, Traversal};
use crate::frame::view::View;
use crate::geometry::{Bounds, direction};
use crate::scene::{Layers, LooseGrid, NodeId};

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
    edges: Edges,
    groups: Vec<EdgeGroup>,
    /// Has a square round each group.
    grid: LooseGrid,
    traversal: Traversal,
}

impl Casters {
    /// Finds the casters on `layers` that reach into `area`.
    pub fn collect(&mut self, view: &View, layers: Layers, area: Bounds, contours: &mut Contours) {
        self.edges.clear();
        self.groups.clear();
        self.grid = LooseGrid::default();
        if layers == Layers::NONE || area.area() == 0.0 {
            return;
        }
        let mut traversal = std::mem::take(&mut self.traversal);
        let mut nodes = traversal.nodes(view, |_| area);
        let tracer = &mut Tracer { window: Window { view, pixels: area }, detail: DETAIL, threshold: 0.5, contours };
        while let Some(placed) = nodes.next() {
            let (group, start) = (nodes.group(&placed), self.edges.all.len());
            if !(group.layers.intersects(layers) && placed.opacity > 0.0) {
                continue;
            }
            let is_foot = group.foot.is_some();
            match group.foot {
                Some(owner) if owner == placed.id => self.add_foot(view, &placed),
                Some(_) => {}
                None => _ = self.edges.add_art(tracer, &placed, false),
            }
            if !group.compositing.is_none() {
                self.edges.clip(start, tracer, group.compositing, nodes.scopes());
            }
            let most = if is_foot { self.edges.all.len().max(1) } else { EDGES_PER_GROUP };
            for first in (start..self.edges.all.len()).step_by(most) {
                let edges = first..self.edges.all.len().min(first + most);
                let bounds = bounds_of(&self.edges.all[edges.clone()]);
                if bounds.size().is_finite() {
                    self.grid.put(self.groups.len(), bounds.at(Vec2::splat(0.5)), bounds.size().max_element() / 2.0);
                    self.groups.push(EdgeGroup { node: placed.id, is_foot, bounds, edges });
                }
            }
        }
        self.traversal = traversal;
    }

    /// Adds the edges that reach into `area` to `near`, in the order of the tree, less those of the `ignored` nodes.
    pub fn near(&self, area: Bounds, ignored: &[NodeId], near: &mut Vec<Edge>) {
        let groups = self.groups_near(area);
        for group in groups.filter(|group| group.bounds.overlaps(area) && !ignored.contains(&group.node)) {
            let edges = &self.edges.all[group.edges.clone()];
            if area.encloses(group.bounds) {
                near.extend_from_slice(edges);
            } else {
                near.extend(edges.iter().filter(|edge| edge.bounds().overlaps(area)));
            }
        }
    }

    /// The nodes whose feet hold a point. A light there would be shut in, though a foot is only a node's place on the ground.
    pub fn feet_round(&self, point: Vec2) -> impl Iterator<Item = NodeId> {
        let feet = self.groups_near(Bounds::new(point, point)).filter(|group| group.is_foot);
        feet.filter(move |foot| contains(&self.edges.all[foot.edges.clone()], point)).map(|foot| foot.node)
    }

    /// Those that touch an area, and some others, in order.
    fn groups_near(&self, area: Bounds) -> impl Iterator<Item = &EdgeGroup> {
        let mut found = Vec::with_capacity(64);
        self.grid.near(area, |index| found.push(index as u64));
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| &self.groups[index as usize])
    }

    fn add_foot(&mut self, view: &View, placed: &Placed) {
        let half_size = view.scene.tree.notes[placed.id].lighting().foot.unwrap_or_default().abs() / 2.0;
        let corner = |nth: u16| half_size * direction(f32::from(nth) * 360.0 / f32::from(SIDES_OF_A_FOOT));
        if half_size.min_element() > 0.0 {
            self.edges.add_polygon(&Vec::from_iter((0..SIDES_OF_A_FOOT).map(corner)), &placed.transform);
        }
    }
}
