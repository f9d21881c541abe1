//! The world as one disc finds it: where it fits, and where it can go straight.

use std::slice;

use macroquad::math::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::super::convex::Convex;
use super::super::index::{Index, Kind, Solid};
use super::super::sweep::{DEEPEST_CONTACT, Sweep, skin};
use super::bitboard::{Bitboard, SIDE, bit, shifted};
use super::lattice::{ByDirection, STEPS, Spacing};
use crate::geometry::{Area, Bounds, bits};
use crate::scene::NodeId;

/// A point must still be kept out of the crack between two tiles.
pub(super) const LEAST_CLEARANCE: f32 = 0.01;
/// The most pushes that take the disc clear of the walls near it.
const MOST_PUSHES: usize = 8;

pub(super) struct Space<'a> {
    pub index: &'a Index,
    pub radius: f32,
    /// The still bodies at the start, which are taken to be whoever wants the path.
    pub walkers: &'a [NodeId],
}

/// The steps that a convex part blocks in a square of points. Tiles of one kind lie alike among the points, so this is
/// measured once for them all. The key is the part, whether it is one-way, and its transform from the square's corner.
pub(super) type BlockedSteps = FxHashMap<(*const Convex, bool, [u64; 3]), ByDirection>;

impl Space<'_> {
    fn is_in_the_way(&self, solid: &Solid) -> bool {
        matches!(solid.kind, Kind::Tile | Kind::Still) && !self.walkers.contains(&solid.node)
    }

    /// The push that takes the disc out of the solid that it is deepest in.
    pub fn push_at(&self, centre: Vec2) -> Option<Vec2> {
        let counts = |solid: &Solid| !solid.one_way && self.is_in_the_way(solid);
        let deepest = self.index.deepest_overlap(&[Convex::disc(centre, self.radius)], counts)?;
        Some(deepest.normal * deepest.depth)
    }

    /// `None` if the point itself is in a solid, or there is no room nearby.
    pub fn nearest_fit(&self, mut centre: Vec2) -> Option<Vec2> {
        for _ in 0..MOST_PUSHES {
            let Some(push) = self.push_at(centre) else { return Some(centre) };
            if push.length() > self.radius + LEAST_CLEARANCE {
                return None;
            }
            centre += push;
        }
        None
    }

    /// Whether a disc that fits at `from` can go straight to `to`.
    pub fn is_free(&self, from: Vec2, to: Vec2) -> bool {
        let counts = |solid: &Solid| self.is_in_the_way(solid);
        self.index.sweep(&[Convex::disc(from, self.radius)], almost_to(from, to), counts).is_none()
    }

    /// The points of a chunk from which each step is free.
    pub fn exits(&self, spacing: &Spacing, chunk: IVec2, known: &mut BlockedSteps) -> ByDirection {
        let square = Area::sized(chunk * SIDE, IVec2::splat(SIDE));
        let reach = Bounds::new(spacing.position(square.min - 1), spacing.position(square.max)).grown(self.radius);
        let mut exits = [Bitboard::MAX; 8];
        self.index.near(reach, |solid| {
            for part in solid.parts.iter().filter(|_| self.is_in_the_way(solid)) {
                let near = spacing.points_round(part.transformed(&solid.transform).bounds().grown(self.radius));
                if near.intersection(square).is_empty() {
                    continue;
                }
                let corner = if near.size().max_element() <= SIDE { near.min } else { square.min };
                let (matrix, offset) =
                    (solid.transform.matrix2, solid.transform.translation - spacing.position(corner));
                let key = (&raw const *part, solid.one_way, [matrix.x_axis, matrix.y_axis, offset].map(bits));
                let blocked = known.entry(key).or_insert_with(|| {
                    let points = near.intersection(Area::sized(corner, IVec2::splat(SIDE)));
                    self.blocked_by(&Solid { parts: slice::from_ref(part), ..*solid }, spacing, points, corner)
                });
                for (exits, &blocked) in exits.iter_mut().zip(&*blocked) {
                    *exits &= !shifted(blocked, corner - square.min);
                }
            }
        });
        exits
    }

    /// Those of `points` from which a solid of one part blocks each step, counted from `corner`.
    fn blocked_by(&self, solid: &Solid, spacing: &Spacing, points: Area, corner: IVec2) -> ByDirection {
        let (part, mut blocked) = (solid.parts[0].transformed(&solid.transform), [0; 8]);
        for point in points.points() {
            let from = spacing.position(point);
            let disc = [Convex::disc(from, self.radius)];
            let is_inside =
                !solid.one_way && disc[0].overlap(&part, DEEPEST_CONTACT * skin(disc[0].bounds())).is_some();
            for (blocked, step) in blocked.iter_mut().zip(STEPS) {
                let sweep = || Sweep::new(&disc, almost_to(from, spacing.position(point + step)));
                if is_inside || sweep().is_some_and(|sweep| sweep.meet(solid, sweep.course.length).is_some()) {
                    *blocked |= bit(point - corner);
                }
            }
        }
        blocked
    }

    /// From each corner, goes straight to a late point that is in sight, found by doubling and then halving the stride.
    pub fn smoothed(&self, points: &[Vec2]) -> Vec<Vec2> {
        let (mut corners, mut corner) = (vec![points[0]], 0);
        while corner + 1 < points.len() {
            let in_sight = |index| points.get(index).is_some_and(|&point| self.is_free(points[corner], point));
            let (mut next, mut stride) = (corner + 1, 1);
            while in_sight(next + stride) {
                next += stride;
                stride *= 2;
            }
            while stride > 1 {
                stride /= 2;
                next += if in_sight(next + stride) { stride } else { 0 };
            }
            corner = next;
            corners.push(points[corner]);
        }
        corners.dedup();
        corners
    }
}

/// The motion between two points, less a skin, so that the disc may end touching a wall.
fn almost_to(from: Vec2, to: Vec2) -> Vec2 {
    to - from - (to - from).normalize_or_zero() * skin(Bounds::new(to, to))
}
