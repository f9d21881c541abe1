//! What a ray or a shape would meet. Nothing here moves a node.

use macroquad::math::{Affine2, Rect, Vec2};

use super::Hit;
use super::convex::{self, Convex};
use super::index::{Kind, Solid};
use crate::error::{Error, Result, Traced};
use crate::geometry::Bounds;
use crate::scene::{BodyShape, Moved, NodeId, Scene};

impl Scene {
    /// The first solid tile or body between two points of the world. Sensors do not count, and nor does a body that
    /// holds `from`, so a ray can start in the middle of whoever looks or shoots.
    pub fn raycast(&self, from: Vec2, to: Vec2) -> Option<Hit> {
        self.raycast_where(from, to, |_| true)
    }

    /// Like [`Self::raycast`], among the bodies and tile layers whose nodes pass `filter`.
    pub fn raycast_where(&self, from: Vec2, to: Vec2, filter: impl Fn(NodeId) -> bool) -> Option<Hit> {
        self.cast(&[Convex::disc(from, 0.0)], to - from, filter)
    }

    /// Like [`Self::raycast_where`], for a shape whose centre goes from one point to the other.
    pub fn shapecast(&self, shape: &BodyShape, from: Vec2, to: Vec2, filter: impl Fn(NodeId) -> bool) -> Option<Hit> {
        self.cast(&convex::transformed(&convex::parts(shape), &Affine2::from_translation(from)), to - from, filter)
    }

    fn cast(&self, parts: &[Convex], motion: Vec2, filter: impl Fn(NodeId) -> bool) -> Option<Hit> {
        let counts = |solid: &Solid| solid.kind != Kind::Sensor && filter(solid.node);
        Some(self.solids().sweep(parts, motion, counts)?.hit)
    }

    /// Slides a box in the world by `motion`, first along x and then along y, until it meets solid tiles.
    ///
    /// Every tile layer at or below `map` counts, hidden or not, and no body does. A solid tile blocks with its
    /// collision shapes, else with its whole cell. No speed takes a box through a tile, and a box that starts inside one
    /// can leave it.
    ///
    /// Fails if there is no tile layer at or below `map`.
    #[track_caller]
    pub fn move_box(&self, map: NodeId, rect: Rect, motion: Vec2) -> Result<Moved> {
        self.tree.slot(map)?;
        if self.tree.subtree(map).all(|id| self[id].tiles.is_none()) {
            return Err(Error::Argument("there is no tile layer at or below the node given to `move_box`".to_owned()))
                .traced();
        }
        let mut moving = Bounds::from(rect);
        if ![rect.point(), rect.size(), motion, moving.max + motion].iter().all(|vector| vector.is_finite()) {
            return Err(Error::Argument("the box and its motion must be finite".to_owned())).traced();
        }
        let (solids, mut by) = (self.solids(), motion);
        let counts = |solid: &Solid| solid.kind == Kind::Tile && self.is_within(solid.node, map);
        for (axis, along) in Vec2::AXES.into_iter().enumerate() {
            if let Some(contact) = solids.sweep(&[Convex::rect(moving)], along * motion[axis], counts) {
                by[axis] = contact.hit.distance.copysign(motion[axis]);
            }
            moving = moving.moved(along * by[axis]);
        }
        Ok(Moved { by, hit_x: by.x != motion.x, hit_y: by.y != motion.y })
    }
}
