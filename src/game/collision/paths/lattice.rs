//! Remembers, for points spaced evenly over the world, which neighbours a disc can reach in a straight line.

use macroquad::math::{IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bitboard::{Bitboard, SIDE, shifted};
use crate::geometry::{Area, Bounds};

/// The eight directions, clockwise.
pub(super) const STEPS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1)];
const MOST_LATTICES: usize = 16;

/// A set of points for each of the [`STEPS`].
pub(super) type ByDirection = [Bitboard; 8];

pub(super) fn opposite(direction: usize) -> usize {
    (direction + 4) % 8
}

/// The points of a lattice, and the disc that goes between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spacing {
    pub origin: Vec2,
    pub step: Vec2,
    pub radius: f32,
}

impl Spacing {
    pub fn position(&self, point: IVec2) -> Vec2 {
        self.origin + point.as_vec2() * self.step
    }

    /// The points in a box, and the first beyond each of its sides.
    pub fn points_round(&self, area: Bounds) -> Area {
        let steps = Bounds::new((area.min - self.origin) / self.step, (area.max - self.origin) / self.step).pixels();
        Area { min: steps.min, max: steps.max + 1 }
    }

    /// The chunks from which a step can bring the disc into a box.
    pub fn chunks_near(&self, area: Bounds) -> Area {
        self.points_round(area.grown(self.radius)).grown(1).cells(IVec2::splat(SIDE))
    }

    /// Round the points of a chunk.
    pub fn bounds_of(&self, chunk: IVec2) -> Bounds {
        Bounds::new(self.position(chunk * SIDE), self.position(chunk * SIDE + SIDE - 1))
    }
}

/// The chunk that holds a point.
pub(super) fn chunk_of(point: IVec2) -> IVec2 {
    point >> SIDE.ilog2()
}

/// A square of points, which are measured and forgotten together.
#[derive(Clone)]
pub(super) struct Chunk {
    /// The points from which each step is free.
    pub exits: ByDirection,
    /// The results of [`Self::connected_to`] so far.
    regions: SmallVec<[Bitboard; 2]>,
}

impl Chunk {
    /// The points that the disc can reach from one, and come back from, without leaving the chunk.
    pub fn connected_to(&mut self, point: Bitboard) -> Bitboard {
        if let Some(&known) = self.regions.iter().find(|&region| region & point != 0) {
            return known;
        }
        let (mut region, mut before) = (point, 0);
        while region != before {
            before = region;
            for (direction, &step) in STEPS.iter().enumerate() {
                region |= shifted(region & self.exits[direction], step) & self.exits[opposite(direction)];
            }
        }
        self.regions.push(region);
        region
    }
}

#[derive(Clone)]
pub(super) struct Lattice {
    pub spacing: Spacing,
    chunks: FxHashMap<IVec2, Chunk>,
}

impl Lattice {
    /// `measure` gives its exits, if they are not known.
    #[inline]
    pub fn chunk(&mut self, chunk: IVec2, measure: impl FnOnce() -> ByDirection) -> &mut Chunk {
        self.chunks.entry(chunk).or_insert_with(|| Chunk { exits: measure(), regions: SmallVec::new() })
    }

    /// Something solid has changed in this part of the world.
    pub fn forget(&mut self, area: Bounds) {
        let stale = self.spacing.chunks_near(area);
        if stale.bounds().area() < self.chunks.len() as f32 {
            stale.points().for_each(|chunk| drop(self.chunks.remove(&chunk)));
        } else {
            self.chunks.retain(|&chunk, _| !stale.contains(chunk));
        }
    }
}

/// The lattices that paths have used, the latest last.
#[derive(Clone, Default)]
pub(crate) struct Lattices(Vec<Lattice>);

impl Lattices {
    /// Takes out the lattice with this spacing, or makes one.
    pub(super) fn take(&mut self, spacing: Spacing) -> Lattice {
        let known = self.0.iter().position(|lattice| lattice.spacing == spacing);
        known.map_or_else(|| Lattice { spacing, chunks: FxHashMap::default() }, |index| self.0.remove(index))
    }

    pub(super) fn put_back(&mut self, lattice: Lattice) {
        if self.0.len() >= MOST_LATTICES {
            self.0.remove(0);
        }
        self.0.push(lattice);
    }

    /// Has each lattice [forget](Lattice::forget) a part of the world, which may be empty.
    pub fn forget(&mut self, area: Bounds) {
        if area.min.cmple(area.max).all() {
            self.0.iter_mut().for_each(|lattice| lattice.forget(area));
        }
    }
}
