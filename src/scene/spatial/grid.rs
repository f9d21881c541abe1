//! A loose grid with a level for each size of thing. It finds the numbered squares near a box without looking at the rest.

use macroquad::math::{IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;

use crate::geometry::{Bounds, greater, rounded};

/// A bucket's side is this many times the reach of the largest square in it.
const REACHES_A_SIDE: f32 = 8.0;

/// A grid's level, and a cell of it. The squares of level `n` reach at most `4^n` from their centres.
type Bucket = (u32, IVec2);

#[derive(Clone, Copy, Debug)]
struct Square {
    number: u32,
    centre: Vec2,
    reach: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LooseGrid {
    buckets: FxHashMap<Bucket, Vec<Square>>,
    /// For each number, its square's bucket and its index there.
    places: Vec<Option<(Bucket, u32)>>,
    /// A bit for each level that has been used.
    levels: u64,
}

/// 4 to the power of `level`, without the call that `powi` makes.
fn most_reach(level: u32) -> f32 {
    f32::from_bits((127 + 2 * level) << 23)
}

#[inline]
fn cell_of(point: Vec2, level: u32) -> IVec2 {
    rounded(point / (most_reach(level) * REACHES_A_SIDE))
}

impl LooseGrid {
    /// Adds the square with this number, or moves it. It must be finite.
    pub fn put(&mut self, number: usize, centre: Vec2, reach: f32) {
        let level = ((reach.log2() / 2.0).ceil() as u32).min(u64::BITS - 1);
        let (bucket, square) = ((level, cell_of(centre, level)), Square { number: number as u32, centre, reach });
        self.places.resize(self.places.len().max(number + 1), None);
        let place = self.places[number];
        let squares = self.buckets.entry(bucket).or_default();
        match place {
            Some((old, index)) if old == bucket => squares[index as usize] = square,
            _ => {
                self.places[number] = Some((bucket, squares.len() as u32));
                squares.push(square);
                self.levels |= 1 << level;
                if let Some((old, index)) = place {
                    self.remove(old, index);
                }
            }
        }
    }

    /// Moves a square that is there, and keeps its size. `centre` must be finite.
    pub fn move_to(&mut self, number: usize, centre: Vec2) {
        let (bucket @ (level, cell), index) = self.places[number].expect("the square has been put");
        let squares = self.buckets.get_mut(&bucket).expect("a square's bucket is kept until it is empty");
        let square = &mut squares[index as usize];
        square.centre = centre;
        if cell_of(centre, level) != cell {
            let reach = square.reach;
            self.put(number, centre, reach);
        }
    }

    /// Takes out the square with this number, if there is one.
    #[cfg(feature = "bodies")]
    pub fn take(&mut self, number: usize) {
        if let Some((bucket, index)) = self.places.get_mut(number).and_then(Option::take) {
            self.remove(bucket, index);
        }
    }

    fn remove(&mut self, bucket: Bucket, index: u32) {
        let squares = self.buckets.get_mut(&bucket).expect("a square's bucket is kept until it is empty");
        squares.swap_remove(index as usize);
        if let Some(moved) = squares.get(index as usize) {
            self.places[moved.number as usize] = Some((bucket, index));
        } else if squares.is_empty() {
            self.buckets.remove(&bucket);
        }
    }

    /// Gives the number of each square that touches `area`, in no order and perhaps more than once.
    pub fn near(&self, area: Bounds, mut each: impl FnMut(usize)) {
        let mut levels = self.levels;
        while levels != 0 {
            let level = levels.trailing_zeros();
            levels ^= 1 << level;
            let centres = area.grown(most_reach(level));
            let (min, max) = (cell_of(centres.min, level), cell_of(centres.max, level));
            if !centres.size().is_finite() || (max - min + 1).as_i64vec2().element_product() > self.buckets.len() as i64
            {
                return self.buckets.values().for_each(|squares| look_in(squares, area, &mut each));
            }
            for y in min.y..max.y + 1 {
                for x in min.x..max.x + 1 {
                    if let Some(squares) = self.buckets.get(&(level, ivec2(x, y))) {
                        look_in(squares, area, &mut each);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn look_in(squares: &[Square], area: Bounds, each: &mut impl FnMut(usize)) {
    for &Square { number, centre, reach } in squares {
        if !greater(area.min - centre, centre - area.max).cmpgt(Vec2::splat(reach)).any() {
            each(number as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use macroquad::math::vec2;

    use super::*;

    #[test]
    fn squares_of_any_size_are_found_where_they_last_moved_to() {
        let (random, mut buckets) = (&mut fastrand::Rng::with_seed(1), LooseGrid::default());
        let point = |random: &mut fastrand::Rng| vec2(random.i32(-900..900) as f32, random.i32(-900..900) as f32);
        let mut squares = std::collections::BTreeMap::new();
        for _ in 0..2000 {
            let (number, centre, reach) = (random.usize(..500), point(random), (1 << random.u32(..10)) as f32 / 2.0);
            buckets.put(number, centre, reach);
            squares.insert(number, Bounds::new(centre - reach, centre + reach));

            let area = Bounds::sized(point(random) + 0.25, Vec2::splat((1 << random.u32(..12)) as f32));
            let mut found = BTreeSet::new();
            buckets.near(area, |number| found.extend([number]));
            let expected = squares.iter().filter(|(_, square)| square.overlaps(area)).map(|(number, _)| *number);
            assert_eq!(found, expected.collect());
        }
    }
}
