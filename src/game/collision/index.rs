//! Where a scene's bodies and solid tiles lie in the world. Bodies are in the same kind of grid as the art.

use std::collections::{BTreeMap, BTreeSet};

use macroquad::math::{Affine2, IVec2, Vec2};
use slotmap::Key;

use super::convex::{self, Convex, Overlap, Parts};
use super::paths::Lattices;
use super::sweep::{Contact, Sweep, skin};
use super::tiles::SolidLayer;
use crate::geometry::{Bounds, greater, lesser};
use crate::scene::{Body, BodyShape, LooseGrid, NodeId, Scene};

/// The length of the first stretch of a long motion that is searched for bodies. Each is a quarter longer than the last.
const FIRST_STRETCH: f32 = 256.0;

#[derive(Clone, Default)]
pub(super) struct Index {
    /// Until this is set, and once `stale` has overflowed, every node is stale.
    tracks_changes: bool,
    stale: Vec<NodeId>,
    /// By the slot of each node, which is also its number in `grid`.
    bodies: Vec<Option<Box<Collider>>>,
    grid: LooseGrid,
    pub layers: BTreeMap<NodeId, SolidLayer>,
    pub sensors: BTreeSet<NodeId>,
    /// Each sensor with each body that was in it at the last [`Scene::sense`].
    pub sensed: BTreeSet<(NodeId, NodeId)>,
    /// Round every still body that there has been.
    pub still_bounds: Option<Bounds>,
    pub lattices: Lattices,
}

/// A node's body, placed in the world.
#[derive(Clone)]
pub(super) struct Collider {
    node: NodeId,
    shape: BodyShape,
    parts: Parts,
    transform: Affine2,
    pub bounds: Bounds,
    kind: Kind,
    one_way: bool,
    /// The nodes that it has swept through since the last [`Scene::sense`].
    pub swept: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Tile,
    Still,
    Moving,
    Sensor,
}

/// A tile or a body, as a query meets it.
pub(super) struct Solid<'a> {
    pub node: NodeId,
    pub cell: Option<IVec2>,
    pub kind: Kind,
    pub one_way: bool,
    pub parts: &'a [Convex],
    /// From `parts` to the world.
    pub transform: Affine2,
}

/// A box on its way in a straight line.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub start: Bounds,
    /// How far it goes for each unit of `length`.
    pub direction: Vec2,
    pub length: f32,
}

impl Course {
    /// Round the box on the way from one distance to another.
    #[inline]
    pub fn between(&self, from: f32, to: f32) -> Bounds {
        let (first, last) = (self.direction * from, self.direction * to);
        Bounds::new(self.start.min + lesser(first, last), self.start.max + greater(first, last))
    }
}

/// Tells how far a moving box has gone when its sides cross a line: `(line - side) * pace`, on either axis.
#[derive(Clone, Copy)]
pub(super) struct Crossings {
    /// The corner that leads, and the one that trails.
    pub front: Vec2,
    pub back: Vec2,
    /// The distance gone for each unit along an axis. It is huge, but finite, on an axis along which nothing moves.
    pub pace: Vec2,
}

impl Crossings {
    #[inline]
    pub fn new(start: Bounds, direction: Vec2) -> Self {
        let pace = greater(lesser(direction.recip(), Vec2::MAX), Vec2::MIN);
        let backwards = pace.cmplt(Vec2::ZERO);
        let front = Vec2::select(backwards, start.min, start.max);
        Self { front, back: Vec2::select(backwards, start.max, start.min), pace }
    }

    /// Whether the box touches another before it has gone farther than `length`.
    #[inline]
    fn touches(&self, other: Bounds, length: f32) -> bool {
        let backwards = self.pace.cmplt(Vec2::ZERO);
        let enters = (Vec2::select(backwards, other.max, other.min) - self.front) * self.pace;
        let leaves = (Vec2::select(backwards, other.min, other.max) - self.back) * self.pace;
        enters.max_element().max(0.0) <= leaves.min_element().min(length)
    }
}

impl Collider {
    pub fn parts_in_world(&self) -> Parts {
        convex::transformed(&self.parts, &self.transform)
    }

    fn solid(&self) -> Solid<'_> {
        let Self { node, kind, one_way, transform, .. } = *self;
        Solid { node, cell: None, kind, one_way, parts: &self.parts, transform }
    }
}

fn slot(id: NodeId) -> usize {
    id.data().as_ffi() as u32 as usize
}

impl Index {
    #[inline]
    pub fn mark_stale(&mut self, id: NodeId, nodes: usize) {
        if self.tracks_changes && self.stale.last() != Some(&id) {
            self.stale.push(id);
            self.tracks_changes = self.stale.len() <= nodes;
        }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.tracks_changes && self.stale.is_empty()
    }

    pub fn update(&mut self, scene: &Scene) {
        let mut stale = std::mem::take(&mut self.stale);
        if !std::mem::replace(&mut self.tracks_changes, true) {
            let known = self.bodies.iter().flatten().map(|body| body.node).chain(self.layers.keys().copied());
            stale = known.filter(|&id| scene.get(id).is_none()).chain([scene.tree.root]).collect();
        }
        stale.sort_unstable();
        stale.dedup();
        for &top in stale.iter().filter(|&&id| scene.get(id).is_none()) {
            self.remove_body(top);
            self.remove_layer(top);
        }
        for id in stale.iter().flat_map(|&top| scene.tree.subtree(top)) {
            let node = &scene[id];
            let transform = || scene.world_transform(id).filter(|transform| transform.inverse().is_finite());
            match node.body.as_ref().and_then(|body| Some((body, transform()?))) {
                Some((body, transform)) => self.put_body(id, body, transform * Affine2::from_translation(body.offset)),
                None => self.remove_body(id),
            }
            match node.tiles.as_ref().and_then(|tiles| Some((tiles, transform()?))) {
                Some((tiles, transform)) => {
                    let layer = SolidLayer::new(tiles, transform, self.layers.remove(&id), &mut self.lattices);
                    self.layers.insert(id, layer);
                }
                None => self.remove_layer(id),
            }
        }
        stale.clear();
        self.stale = stale;
    }

    fn put_body(&mut self, node: NodeId, body: &Body, transform: Affine2) {
        let kind = match body {
            Body { sensor: true, .. } => Kind::Sensor,
            Body { moves: true, .. } => Kind::Moving,
            _ => Kind::Still,
        };
        let mut swept = Vec::new();
        if let Some(old) = self.body_mut(node).filter(|old| old.shape != body.shape || old.kind != kind) {
            swept = std::mem::take(&mut old.swept);
            self.remove_body(node);
        }
        if self.bodies.len() <= slot(node) {
            self.bodies.resize_with(slot(node) + 1, || None);
        }
        let collider = self.bodies[slot(node)].get_or_insert_with(|| {
            self.sensors.extend((kind == Kind::Sensor).then_some(node));
            let (shape, parts) = (body.shape.clone(), convex::parts(&body.shape));
            let (transform, bounds) = (Affine2::ZERO, Bounds::EMPTY);
            Box::new(Collider { node, shape, parts, transform, bounds, kind, one_way: false, swept })
        });
        if (collider.transform, collider.one_way) == (transform, body.one_way) {
            return;
        }
        collider.transform = transform;
        collider.one_way = body.one_way;
        let parts = collider.parts_in_world();
        let bounds = convex::bounds(&parts);
        let is_finite = parts.iter().all(|part| part.radius.is_finite() && part.points.iter().all(|at| at.is_finite()));
        if !is_finite || !bounds.size().is_finite() {
            return self.remove_body(node);
        }
        let before = std::mem::replace(&mut collider.bounds, bounds);
        self.grid.put(slot(node), bounds.at(Vec2::splat(0.5)), bounds.size().max_element() / 2.0);
        if kind == Kind::Still {
            self.still_bounds = Some(self.still_bounds.map_or(bounds, |all| all.union(bounds)));
            self.lattices.forget(before);
            self.lattices.forget(bounds);
        }
    }

    fn remove_body(&mut self, node: NodeId) {
        let Some(old) = self.bodies.get_mut(slot(node)).and_then(|old| old.take_if(|old| old.node == node)) else {
            return;
        };
        self.grid.take(slot(node));
        self.sensors.remove(&node);
        if old.kind == Kind::Still {
            self.lattices.forget(old.bounds);
        }
    }

    fn remove_layer(&mut self, node: NodeId) {
        if let Some(old) = self.layers.remove(&node) {
            self.lattices.forget(old.bounds());
        }
    }

    pub fn body(&self, node: NodeId) -> Option<&Collider> {
        self.bodies.get(slot(node))?.as_deref().filter(|body| body.node == node)
    }

    pub fn body_mut(&mut self, node: NodeId) -> Option<&mut Collider> {
        self.bodies.get_mut(slot(node))?.as_deref_mut().filter(|body| body.node == node)
    }

    /// Empties each body's [`Collider::swept`], as pairs of the body and what it swept through.
    pub fn take_swept(&mut self) -> Vec<(NodeId, NodeId)> {
        let mut pairs = Vec::new();
        for body in self.bodies.iter_mut().flatten() {
            pairs.extend(body.swept.drain(..).map(|other| (body.node, other)));
        }
        pairs
    }

    /// Shows `visit` each solid that a course may touch, some more than once. It may shorten the course.
    pub fn along(&self, mut course: Course, mut visit: impl FnMut(&Solid, &mut f32)) {
        for (&node, layer) in &self.layers {
            layer.along(node, &mut course, &mut visit);
        }
        let crossings = Crossings::new(course.start, course.direction);
        let (mut from, mut stretch) = (0.0, FIRST_STRETCH);
        while from <= course.length && !self.bodies.is_empty() {
            self.grid.near(course.between(from, course.length.min(from + stretch)), |slot| {
                if let Some(body) =
                    self.bodies[slot].as_ref().filter(|body| crossings.touches(body.bounds, course.length))
                {
                    visit(&body.solid(), &mut course.length);
                }
            });
            from += stretch;
            stretch *= 1.25;
        }
    }

    /// Shows `visit` each solid that may touch a box.
    pub fn near(&self, area: Bounds, mut visit: impl FnMut(&Solid)) {
        self.along(Course { start: area, direction: Vec2::ZERO, length: 0.0 }, |solid, _| visit(solid));
    }

    /// The first of the solids that `counts` which a shape meets on its way.
    pub fn sweep(&self, parts: &[Convex], motion: Vec2, counts: impl Fn(&Solid) -> bool) -> Option<Contact> {
        let (sweep, mut first) = (Sweep::new(parts, motion)?, None);
        self.along(sweep.course, |solid, reach| {
            if let Some(contact) = counts(solid).then(|| sweep.meet(solid, *reach)).flatten() {
                *reach = contact.hit.distance;
                first = Some(contact);
            }
        });
        first
    }

    /// Tells `found` of each overlap, deeper than a skin, between a shape and a solid that `counts`.
    pub fn overlaps(&self, parts: &[Convex], counts: impl Fn(&Solid) -> bool, mut found: impl FnMut(&Solid, Overlap)) {
        let bounds = convex::bounds(parts);
        let skin = skin(bounds);
        self.near(bounds.grown(-skin.min(bounds.size().min_element() / 2.0)), |solid| {
            for theirs in solid.parts.iter().filter(|_| counts(solid)) {
                let theirs = theirs.transformed(&solid.transform);
                parts.iter().filter_map(|own| own.overlap(&theirs, skin)).for_each(|overlap| found(solid, overlap));
            }
        });
    }

    /// The deepest of those [overlaps](Self::overlaps).
    pub fn deepest_overlap(&self, parts: &[Convex], counts: impl Fn(&Solid) -> bool) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        self.overlaps(parts, counts, |_, overlap| {
            deepest = deepest.filter(|deepest| deepest.depth >= overlap.depth).or(Some(overlap));
        });
        deepest
    }
}
