//! Takes a scene's bodies and solid tiles; gives what a moving shape meets, and ways round.
//!
//! Every shape is cut into [`convex`] parts. [`index`] and [`tiles`] find the parts near a motion, and [`sweep`] finds
//! the first that it meets. [`casts`], [`slide`], [`sensors`] and [`paths`] are all made of sweeps and overlaps.

mod casts;
mod convex;
mod index;
mod occupancy;
mod paths;
mod sensors;
mod slide;
mod sweep;
mod tiles;

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use macroquad::math::{IVec2, Vec2};

use self::index::Index;
pub use self::sensors::Crossing;
pub use self::slide::Slide;
use crate::scene::{NodeId, Scene};

/// Where a ray or a moving shape meets something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The node of the body, or of the tile layer.
    pub node: NodeId,
    /// For a tile, its cell.
    pub cell: Option<IVec2>,
    /// Where they touch, in the world.
    pub point: Vec2,
    /// The unit vector that points straight out of the solid there.
    pub normal: Vec2,
    /// How far the ray or shape went.
    pub distance: f32,
}

/// What a scene remembers about collisions. It is built by the first query, and each later one brings it up to date,
/// which is why it is behind a lock.
#[derive(Default)]
pub(crate) struct Collision(RwLock<Index>);

impl Collision {
    /// The node may be about to change, or has been added, moved in the tree or removed.
    #[inline]
    pub fn mark_stale(&mut self, id: NodeId, nodes: usize) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).mark_stale(id, nodes);
    }

    fn read(&self) -> RwLockReadGuard<'_, Index> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Index> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Collision {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.read().clone()))
    }
}

impl std::fmt::Debug for Collision {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Collision")
    }
}

impl Scene {
    /// The index, up to date. It is only read, so that a query's filter can make queries of its own.
    fn solids(&self) -> RwLockReadGuard<'_, Index> {
        let index = self.tree.collision.read();
        if index.is_up_to_date() {
            return index;
        }
        drop(index);
        self.tree.collision.write().update(self);
        self.tree.collision.read()
    }

    /// Whether two nodes collide: neither is part of the other, and neither ignores one of the other's tags.
    fn interact(&self, a: NodeId, b: NodeId) -> bool {
        let ignores = |own: NodeId, other| {
            self[own].body.as_ref().is_some_and(|body| body.ignores.iter().any(|tag| self.has_tag(other, tag)))
        };
        a != b && !ignores(a, b) && !ignores(b, a) && !self.is_within(a, b) && !self.is_within(b, a)
    }
}
