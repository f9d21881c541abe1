//! Sets of small squares of pixels, one bit each. They say where there is work to do.

use std::ops::Range;

use macroquad::math::{IVec2, ivec2};

use crate::geometry::Area;

/// A cell's side in pixels.
pub(crate) const CELL: i32 = 8;
const WORD: i32 = u64::BITS as i32;

/// The cells that an area of pixels touches.
pub(crate) fn cells_of(pixels: Area) -> Area {
    pixels.cells(IVec2::splat(CELL))
}

/// Words start at the same columns in every set, so two sets combine without shifting.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    /// No cell outside this is ever in the set.
    area: Area,
    columns: Range<i32>,
    words: Vec<u64>,
    spare: Vec<u64>,
}

/// The words that hold some columns of an area.
fn words_of(area: Area) -> Range<i32> {
    if area.is_empty() { 0..0 } else { area.min.x.div_euclid(WORD)..(area.max.x - 1).div_euclid(WORD) + 1 }
}

/// The bits of one word that lie between an area's sides.
#[inline]
fn bits_of(area: Area, word: i32) -> u64 {
    let from = |x: i32| u64::MAX.unbounded_shl((x - word * WORD).max(0) as u32);
    from(area.min.x) & !from(area.max.x)
}

impl Cells {
    /// Becomes empty, with room for `area`.
    pub fn reset(&mut self, area: Area) {
        self.area = if area.is_empty() { Area::default() } else { area };
        self.columns = words_of(area);
        self.words.clear();
        self.words.resize(self.columns.len() * self.area.size().y as usize, 0);
    }

    /// Becomes those cells of `other` that lie in `area`.
    pub fn copy(&mut self, other: &Self, area: Area) {
        self.reset(area);
        self.add(other);
    }

    pub fn area(&self) -> Area {
        self.area
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    #[inline]
    fn index(&self, word: i32, y: i32) -> usize {
        (y - self.area.min.y) as usize * self.columns.len() + (word - self.columns.start) as usize
    }

    #[inline]
    pub fn insert(&mut self, cell: IVec2) {
        let index = self.index(cell.x.div_euclid(WORD), cell.y);
        self.words[index] |= 1 << cell.x.rem_euclid(WORD);
    }

    /// Calls `change` with each word that `area` touches, the bits of it inside `area`, and its place.
    #[inline]
    fn edit(&mut self, area: Area, mut change: impl FnMut(&mut u64, u64, i32, i32)) {
        let area = area.intersection(self.area);
        for word in words_of(area) {
            let bits = bits_of(area, word);
            for y in area.min.y..area.max.y {
                let index = self.index(word, y);
                change(&mut self.words[index], bits, word, y);
            }
        }
    }

    pub fn fill(&mut self, area: Area) {
        self.edit(area, |own, bits, _, _| *own |= bits);
    }

    pub fn invert(&mut self) {
        self.edit(self.area, |own, bits, _, _| *own ^= bits);
    }

    pub fn add(&mut self, other: &Self) {
        self.edit(other.area, |own, bits, word, y| *own |= other.words[other.index(word, y)] & bits);
    }

    pub fn remove(&mut self, other: &Self) {
        self.edit(other.area, |own, bits, word, y| *own &= !(other.words[other.index(word, y)] & bits));
    }

    /// Whether it holds every cell of `area` that it has room for.
    #[inline]
    pub fn covers(&self, area: Area) -> bool {
        let area = area.intersection(self.area);
        words_of(area).all(|word| {
            let bits = bits_of(area, word);
            (area.min.y..area.max.y).all(|y| self.words[self.index(word, y)] & bits == bits)
        })
    }

    /// Adds every cell within `by` of one that it holds, on each axis.
    pub fn spread(&mut self, by: IVec2) {
        let (width, area) = (self.columns.len(), self.area);
        for step in steps(by.x) {
            self.spare.clone_from(&self.words);
            for (row, old) in self.words.chunks_mut(width.max(1)).zip(self.spare.chunks(width.max(1))) {
                let at = |i: usize| old.get(i).copied().unwrap_or(0);
                for (i, word) in row.iter_mut().enumerate() {
                    *word |= at(i) << step
                        | at(i.wrapping_sub(1)) >> (WORD - step)
                        | at(i) >> step
                        | at(i + 1) << (WORD - step);
                }
            }
            self.edit(area, |own, bits, _, _| *own &= bits);
        }
        for step in steps(by.y) {
            self.spare.clone_from(&self.words);
            let (rows, at) = (step as usize * width, |i: usize| self.spare.get(i).copied().unwrap_or(0));
            for (i, word) in self.words.iter_mut().enumerate() {
                *word |= at(i + rows) | at(i.wrapping_sub(rows));
            }
        }
    }

    /// Keeps only the cells that have no missing one within `by`.
    pub fn shrink(&mut self, by: i32) {
        self.invert();
        self.spread(IVec2::splat(by));
        self.invert();
    }

    /// Empties the set into rectangles, given in pixels.
    pub fn drain(&mut self, mut each: impl FnMut(Area)) {
        for y in self.area.min.y..self.area.max.y {
            for word in self.columns.clone() {
                while let bits @ 1.. = self.words[self.index(word, y)] {
                    let left = word * WORD + bits.trailing_zeros() as i32;
                    let mut right = left + (bits >> bits.trailing_zeros()).trailing_ones() as i32;
                    let mut next = word + 1;
                    while right == next * WORD && next < self.columns.end {
                        right += self.words[self.index(next, y)].trailing_ones() as i32;
                        next += 1;
                    }
                    let row = |y| Area { min: ivec2(left, y), max: ivec2(right, y + 1) };
                    let bottom = (y + 1..self.area.max.y).find(|&y| !self.covers(row(y))).unwrap_or(self.area.max.y);
                    let found = Area { min: ivec2(left, y), max: ivec2(right, bottom) };
                    self.edit(found, |own, bits, _, _| *own &= !bits);
                    each(found.scaled(IVec2::splat(CELL)));
                }
            }
        }
    }
}

/// Shifts that add up to `total`, each no longer than what the ones before it have filled.
fn steps(total: i32) -> impl Iterator<Item = i32> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let step = (done + 1).min(total - done).min(WORD - 1);
        done += step;
        (step > 0).then_some(step)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn members(area: Area) -> impl Iterator<Item = [i32; 2]> {
        (area.min.y..area.max.y).flat_map(move |y| (area.min.x..area.max.x).map(move |x| [x, y]))
    }

    #[test]
    fn spreading_then_draining_gives_each_nearby_cell_once() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let area = Area::sized(
                ivec2(random.i32(-70..70), random.i32(-5..5)),
                ivec2(random.i32(1..200), random.i32(1..12)),
            );
            let seeds: Vec<_> = members(area).filter(|_| random.u8(..) == 0).map(IVec2::from).collect();
            let by = ivec2(random.i32(0..90), random.i32(0..4));
            let mut cells = Cells::default();
            cells.reset(area);
            seeds.iter().for_each(|&seed| cells.insert(seed));
            cells.spread(by);

            let mut drained = BTreeSet::new();
            cells.drain(|pixels| members(cells_of(pixels)).for_each(|cell| assert!(drained.insert(cell))));
            let near = |cell: &[i32; 2]| seeds.iter().any(|seed| (*seed - IVec2::from(*cell)).abs().cmple(by).all());
            assert_eq!(drained, members(area).filter(near).collect());
        }
    }
}
