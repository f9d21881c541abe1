//! Remembers, for points spaced evenly over the world, which neighbours a disc can reach in a straight line.

use macroquad::math::{IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;

use crate::geometry::Bounds;

pub(super) const NEIGHBOURS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];
/// Points are remembered, and forgotten, in squares with a side of 2 to this power.
const CHUNK_BITS: i32 = 4;
const MOST_LATTICES: usize = 16;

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

    /// The point above and to the left of a position.
    pub fn point_before(&self, position: Vec2) -> IVec2 {
        const FAR: Vec2 = Vec2::splat((1 << 28) as f32);
        ((position - self.origin) / self.step).floor().clamp(-FAR, FAR).as_ivec2()
    }
}

#[derive(Clone)]
pub(super) struct Lattice {
    pub spacing: Spacing,
    /// For each point that has been asked about, a bit for each of the [`NEIGHBOURS`] that it reaches.
    chunks: FxHashMap<IVec2, Box<[Option<u8>; 1 << (2 * CHUNK_BITS)]>>,
}

impl Lattice {
    pub fn exits(&mut self, point: IVec2, measure: impl FnOnce() -> u8) -> u8 {
        let chunk = self.chunks.entry(point >> CHUNK_BITS).or_insert_with(|| Box::new([None; _]));
        let within = point & ((1 << CHUNK_BITS) - 1);
        *chunk[(within.y << CHUNK_BITS | within.x) as usize].get_or_insert_with(measure)
    }
}

/// The lattices that paths have used, the latest last.
#[derive(Clone, Default)]
pub(super) struct Lattices(Vec<Lattice>);

impl Lattices {
    /// Takes out the lattice with this spacing, or makes one.
    pub fn take(&mut self, spacing: Spacing) -> Lattice {
        let known = self.0.iter().position(|lattice| lattice.spacing == spacing);
        known.map_or_else(|| Lattice { spacing, chunks: FxHashMap::default() }, |index| self.0.remove(index))
    }

    pub fn put_back(&mut self, lattice: Lattice) {
        if self.0.len() >= MOST_LATTICES {
            self.0.remove(0);
        }
        self.0.push(lattice);
    }

    /// Something solid has changed in this part of the world.
    pub fn forget(&mut self, area: Bounds) {
        for Lattice { spacing, chunks } in self.0.iter_mut().filter(|_| area.min.cmple(area.max).all()) {
            let area = area.grown(spacing.radius);
            let first = (spacing.point_before(area.min) - 1) >> CHUNK_BITS;
            let last = (spacing.point_before(area.max) + 2) >> CHUNK_BITS;
            if (last - first + 1).as_i64vec2().element_product() < chunks.len() as i64 {
                for chunk in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))) {
                    chunks.remove(&chunk);
                }
            } else {
                chunks.retain(|chunk, _| chunk.cmplt(first).any() || chunk.cmpgt(last).any());
            }
        }
    }
}
