//! Sets of small squares of pixels, one bit each. They say where there is work to do.

use std::ops::Range;

use macroquad::math::{IVec2, ivec2};

use crate::geometry::Area;

/// A cell's side in pixels.
pub(crate) const CELL: i32 = 8;
const WORD: i32 = u64::BITS as i32;

/// The cells that an area of pixels touches.
#[inline]
pub(crate) fn cells_of(pixels: Area) -> Area {
    Area { min: pixels.min >> CELL.ilog2(), max: (pixels.max + CELL - 1) >> CELL.ilog2() }
}

/// A borrowed set. Its words run down the first 64 columns of its area, then down the next 64.
#[derive(Clone, Copy, Default)]
pub(crate) struct CellSlice<'a> {
    /// No cell outside this is in the set.
    pub area: Area,
    pub words: &'a [u64],
}

impl<'a> CellSlice<'a> {
    pub fn words_for(area: Area) -> usize {
        if area.is_empty() { 0 } else { (area.size().x as usize).div_ceil(WORD as usize) * area.size().y as usize }
    }

    /// For each word of a set with this area: its first cell, and how many it holds.
    pub fn rows_of_words(area: Area) -> impl Iterator<Item = (IVec2, i32)> {
        let strips = (area.min.x..area.max.x).step_by(WORD as usize);
        strips.flat_map(move |x| (area.min.y..area.max.y).map(move |y| (ivec2(x, y), (area.max.x - x).min(WORD))))
    }

    /// For each of the rows from `top` to `bottom`, which lie in its area: the 64 cells from column `left` on.
    #[inline]
    fn rows(self, left: i32, top: i32, bottom: i32) -> impl Iterator<Item = u64> + 'a {
        let (height, offset) = (self.area.size().y as usize, left - self.area.min.x);
        let strip = |index: i32| {
            let start = usize::try_from(index).ok()? * height + (top - self.area.min.y) as usize;
            self.words.get(start..start + (bottom - top) as usize)
        };
        let (low, high, shift) = (strip(offset >> 6), strip((offset >> 6) + 1), (offset & 63) as u32);
        (0..(bottom - top) as usize).map(move |y| {
            low.map_or(0, |words| words[y] >> shift) | high.map_or(0, |words| words[y].unbounded_shl(64 - shift))
        })
    }
}

/// The bits from `first` up to `end`.
#[inline]
pub(super) fn bits_between(first: i32, end: i32) -> u64 {
    let from = |bit: i32| u64::MAX.unbounded_shl(bit.max(0) as u32);
    from(first) & !from(end)
}

/// For each strip of 64 columns that `area` touches in a set that covers `whole`: its words in those rows, their bits
/// that lie inside `area`, and the cell of their first bit.
#[inline]
fn strips(whole: Area, area: Area) -> impl Iterator<Item = (Range<usize>, u64, IVec2)> {
    let Area { min, max } = area.intersection(whole).moved(-whole.min);
    let end = if max.cmpgt(min).all() { (max.x + WORD - 1) / WORD } else { 0 };
    (min.x / WORD..end).map(move |strip| {
        let (top, left) = (strip * whole.size().y, strip * WORD);
        let words = (top + min.y) as usize..(top + max.y) as usize;
        (words, bits_between(min.x - left, max.x - left), whole.min + ivec2(left, min.y))
    })
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CellSet {
    area: Area,
    words: Vec<u64>,
    spare: Vec<u64>,
}

impl CellSet {
    /// Becomes empty, with room for `area`.
    pub fn reset(&mut self, area: Area) {
        self.area = if area.is_empty() { Area::default() } else { area };
        self.words.clear();
        self.words.resize(CellSlice::words_for(area), 0);
    }

    /// Becomes those cells of `other` that lie in `area`.
    pub fn copy(&mut self, other: CellSlice, area: Area) {
        self.reset(area);
        self.add(other);
    }

    pub fn slice(&self) -> CellSlice<'_> {
        CellSlice { area: self.area, words: &self.words }
    }

    /// Calls `change` with each of the [`strips`] of `area`.
    #[inline]
    fn edit(&mut self, area: Area, mut change: impl FnMut(&mut [u64], u64, IVec2)) {
        strips(self.area, area).for_each(|(words, bits, first)| change(&mut self.words[words], bits, first));
    }

    #[inline]
    fn combine(&mut self, other: CellSlice, with: impl Fn(u64, u64) -> u64) {
        self.edit(other.area, |words, bits, first| {
            let others = other.rows(first.x, first.y, first.y + words.len() as i32);
            words.iter_mut().zip(others).for_each(|(own, others)| *own = with(*own, others & bits));
        });
    }

    pub fn add(&mut self, other: CellSlice) {
        self.combine(other, |own, others| own | others);
    }

    pub fn remove(&mut self, other: CellSlice) {
        self.combine(other, |own, others| own & !others);
    }

    /// Keeps only the cells that `other` holds too.
    pub fn keep(&mut self, other: CellSlice) {
        self.area.without(other.area).for_each(|outside| self.erase(outside));
        self.combine(other, |own, others| own & others);
    }

    #[inline]
    pub fn fill(&mut self, area: Area) {
        self.edit(area, |words, bits, _| words.iter_mut().for_each(|word| *word |= bits));
    }

    fn erase(&mut self, area: Area) {
        self.edit(area, |words, bits, _| words.iter_mut().for_each(|word| *word &= !bits));
    }

    /// Whether it holds every cell of `area` that it has room for.
    #[inline]
    pub fn covers(&self, area: Area) -> bool {
        strips(self.area, area).all(|(words, bits, _)| self.words[words].iter().all(|word| word & bits == bits))
    }

    /// Whether it holds any cell of `area`.
    #[inline]
    pub fn touches(&self, area: Area) -> bool {
        strips(self.area, area).any(|(words, bits, _)| self.words[words].iter().any(|word| word & bits != 0))
    }

    /// Adds every cell within `by` of one that it holds, on each axis.
    pub fn spread(&mut self, by: IVec2) {
        let mut spare = std::mem::take(&mut self.spare);
        for step in steps(by.x).map(|step| ivec2(step, 0)).chain(steps(by.y).map(|step| ivec2(0, step))) {
            spare.clone_from(&self.words);
            self.add(CellSlice { area: self.area.moved(step), words: &spare });
            self.add(CellSlice { area: self.area.moved(-step), words: &spare });
        }
        self.spare = spare;
    }

    /// Gives rectangles of pixels that hold each cell once. To keep them few, each may also hold `slack` other cells.
    pub fn rectangles(&mut self, slack: u32, mut each: impl FnMut(Area)) {
        let height = self.area.size().y.max(1) as usize;
        for (strip, rows) in self.words.chunks(height).enumerate() {
            let first = self.area.min + ivec2(strip as i32 * WORD, 0);
            let taken = &mut self.spare;
            taken.clear();
            taken.resize(height, 0);
            for top in 0..height {
                while rows[top] & !taken[top] != 0 {
                    let (bits, count) = grow(&rows[top..], &taken[top..], slack);
                    taken[top..top + count].iter_mut().for_each(|row| *row |= bits);
                    let (left, right) = (bits.trailing_zeros() as i32, WORD - bits.leading_zeros() as i32);
                    let cells = Area { min: ivec2(left, top as i32), max: ivec2(right, (top + count) as i32) };
                    each(cells.moved(first).scaled(IVec2::splat(CELL)));
                }
            }
        }
    }
}

/// `bits`, which lie side by side, with the unbroken stretches of `row` that go on from their two ends.
#[inline]
fn widened(bits: u64, row: u64) -> u64 {
    let (first, last, all) = (bits.trailing_zeros(), bits.ilog2(), row | bits);
    let (before, after) = ((all << (63 - first)).leading_ones(), (all >> last).trailing_ones());
    bits_between((first + 1 - before) as i32, (last + after) as i32)
}

/// Grows a rectangle down and out from the first cell that is not taken. Gives its columns as bits, and its height.
fn grow(rows: &[u64], taken: &[u64], mut slack: u32) -> (u64, usize) {
    let free = rows[0] & !taken[0];
    let (mut bits, mut height, mut blocked) = (widened(1 << free.trailing_zeros(), free), 1, taken[0]);
    while let Some(row) = rows.get(height).filter(|row| *row & bits != 0 && taken[height] & bits == 0) {
        blocked |= taken[height];
        let wider = widened(bits, row & !blocked);
        let above = if wider == bits { &[] } else { &rows[..height] };
        let waste =
            (bits & !row).count_ones() + above.iter().map(|row| (wider & !bits & !row).count_ones()).sum::<u32>();
        if waste > slack {
            break;
        }
        (bits, height, slack) = (wider, height + 1, slack - waste);
    }
    (bits, height)
}

/// Shifts that add up to `total`, each no longer than what the ones before it have filled.
fn steps(total: i32) -> impl Iterator<Item = i32> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let step = (done + 1).min(total - done);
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
    fn spread_cells_come_out_once_each_and_with_no_more_than_the_slack() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let corner = ivec2(random.i32(-70..70), random.i32(-5..5));
            let area = Area::sized(corner, ivec2(random.i32(1..200), random.i32(1..12)));
            let seeds: Vec<_> = members(area).filter(|_| random.u8(..) == 0).map(IVec2::from).collect();
            let by = ivec2(random.i32(0..90), random.i32(0..4));
            let mut cells = CellSet::default();
            cells.reset(area);
            seeds.iter().for_each(|&seed| cells.fill(Area::sized(seed, IVec2::ONE)));
            cells.spread(by);

            let near = |cell: &[i32; 2]| seeds.iter().any(|seed| (*seed - IVec2::from(*cell)).abs().cmple(by).all());
            let expected: BTreeSet<_> = members(area).filter(near).collect();

            let (mut exact, mut loose) = (Vec::new(), Vec::new());
            cells.rectangles(0, |pixels| exact.push(cells_of(pixels)));
            cells.rectangles(20, |pixels| loose.push(cells_of(pixels)));
            for (rectangles, slack) in [(exact, 0), (loose, 20)] {
                let mut found = BTreeSet::new();
                for rectangle in rectangles {
                    assert!(members(rectangle).all(|cell| found.insert(cell)));
                    assert!(members(rectangle).filter(|cell| !expected.contains(cell)).count() <= slack);
                }
                assert!(found.is_superset(&expected));
            }
        }
    }
}
