//! Sets of small squares of pixels, one bit each. They say where there is work to do.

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
pub(crate) struct Grid<'a> {
    /// No cell outside this is in the set.
    pub area: Area,
    pub words: &'a [u64],
}

impl<'a> Grid<'a> {
    pub fn words_for(area: Area) -> usize {
        if area.is_empty() { 0 } else { (area.size().x as usize).div_ceil(WORD as usize) * area.size().y as usize }
    }

    /// The word and the bit of a cell, which is counted from the corner of `area`.
    pub fn place_of(area: Area, cell: IVec2) -> (usize, i32) {
        ((cell.x / WORD * area.size().y + cell.y) as usize, cell.x % WORD)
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

    /// Whether it holds any of the `bits`, counted from column `left`, in these rows.
    fn touches(self, left: i32, top: i32, bottom: i32, bits: u64) -> bool {
        let (top, bottom) = (top.max(self.area.min.y), bottom.min(self.area.max.y));
        top < bottom && self.rows(left, top, bottom).any(|row| row & bits != 0)
    }
}

/// The bits from `first` up to `end`.
#[inline]
fn bits_between(first: i32, end: i32) -> u64 {
    let from = |bit: i32| u64::MAX.unbounded_shl(bit.max(0) as u32);
    from(first) & !from(end)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    area: Area,
    words: Vec<u64>,
    spare: Vec<u64>,
}

impl Cells {
    /// Becomes empty, with room for `area`.
    pub fn reset(&mut self, area: Area) {
        self.area = if area.is_empty() { Area::default() } else { area };
        self.words.clear();
        self.words.resize(Grid::words_for(area), 0);
    }

    /// Becomes those cells of `other` that lie in `area`.
    pub fn copy(&mut self, other: Grid, area: Area) {
        self.reset(area);
        self.add(other);
    }

    pub fn grid(&self) -> Grid<'_> {
        Grid { area: self.area, words: &self.words }
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Calls `change` for each strip that `area` touches: with its words in those rows, their bits that lie inside
    /// `area`, and the cell of their first bit.
    #[inline]
    fn edit(&mut self, area: Area, mut change: impl FnMut(&mut [u64], u64, IVec2)) {
        let (area, height) = (area.intersection(self.area).moved(-self.area.min), self.area.size().y);
        if area.is_empty() {
            return;
        }
        for strip in area.min.x / WORD..=(area.max.x - 1) / WORD {
            let words = &mut self.words[(strip * height + area.min.y) as usize..][..area.size().y as usize];
            let left = strip * WORD;
            change(words, bits_between(area.min.x - left, area.max.x - left), self.area.min + ivec2(left, area.min.y));
        }
    }

    #[inline]
    fn combine(&mut self, other: Grid, with: impl Fn(u64, u64) -> u64) {
        self.edit(other.area, |words, bits, first| {
            let others = other.rows(first.x, first.y, first.y + words.len() as i32);
            words.iter_mut().zip(others).for_each(|(own, others)| *own = with(*own, others & bits));
        });
    }

    pub fn add(&mut self, other: Grid) {
        self.combine(other, |own, others| own | others);
    }

    pub fn remove(&mut self, other: Grid) {
        self.combine(other, |own, others| own & !others);
    }

    /// Keeps only the cells that `other`, which has the same area, holds too.
    pub fn keep(&mut self, other: &Self) {
        debug_assert_eq!(self.area, other.area);
        self.combine(other.grid(), |own, others| own & others);
    }

    #[inline]
    pub fn fill(&mut self, area: Area) {
        self.edit(area, |words, bits, _| words.iter_mut().for_each(|word| *word |= bits));
    }

    pub fn erase(&mut self, area: Area) {
        self.edit(area, |words, bits, _| words.iter_mut().for_each(|word| *word &= !bits));
    }

    pub fn invert(&mut self) {
        self.edit(self.area, |words, bits, _| words.iter_mut().for_each(|word| *word ^= bits));
    }

    /// Whether it holds every cell of `area` that it has room for.
    #[inline]
    pub fn covers(&mut self, area: Area) -> bool {
        let mut covers = true;
        self.edit(area, |words, bits, _| covers &= words.iter().all(|word| word & bits == bits));
        covers
    }

    /// Adds every cell within `by` of one that it holds, on each axis.
    pub fn spread(&mut self, by: IVec2) {
        let mut spare = std::mem::take(&mut self.spare);
        for step in steps(by.x).map(|step| ivec2(step, 0)).chain(steps(by.y).map(|step| ivec2(0, step))) {
            spare.clone_from(&self.words);
            self.add(Grid { area: self.area.moved(step), words: &spare });
            self.add(Grid { area: self.area.moved(-step), words: &spare });
        }
        self.spare = spare;
    }

    /// Keeps only the cells that have no missing one within `by`.
    pub fn shrink(&mut self, by: i32) {
        self.invert();
        self.spread(IVec2::splat(by));
        self.invert();
    }

    /// Gives rectangles of pixels that hold each cell once. To keep them few, each may also hold `slack` cells that are
    /// not in the set, but none of `avoid`.
    pub fn rectangles(&self, slack: u32, avoid: Grid, mut each: impl FnMut(Area)) {
        for (strip, words) in self.words.chunks(self.area.size().y.max(1) as usize).enumerate() {
            let first = self.area.min + ivec2(strip as i32 * WORD, 0);
            split(words, u64::MAX, first, slack, avoid, &mut each);
        }
    }
}

/// Halves the box round some `bits` of `rows` until it fits them well enough.
fn split(rows: &[u64], bits: u64, first: IVec2, slack: u32, avoid: Grid, each: &mut impl FnMut(Area)) {
    let Some(top) = rows.iter().position(|row| row & bits != 0) else { return };
    let bottom = rows.iter().rposition(|row| row & bits != 0).unwrap_or(top) + 1;
    let (rows, first) = (&rows[top..bottom], first + ivec2(0, top as i32));
    let used = rows.iter().fold(0, |used, row| used | row) & bits;
    let (left, right, height) = (used.trailing_zeros() as i32, WORD - used.leading_zeros() as i32, rows.len() as i32);
    let (bits, mut waste) = (bits_between(left, right), 0);
    let is_tight = rows.iter().all(|row| {
        waste += (!row & bits).count_ones();
        waste <= slack
    });
    if is_tight && (waste == 0 || !avoid.touches(first.x, first.y, first.y + height, bits)) {
        each(Area { min: first + ivec2(left, 0), max: first + ivec2(right, height) }.scaled(IVec2::splat(CELL)));
    } else if height >= right - left {
        let (upper, lower) = rows.split_at(rows.len() / 2);
        split(upper, bits, first, slack, avoid, each);
        split(lower, bits, first + ivec2(0, height / 2), slack, avoid, each);
    } else {
        let half = bits_between(left, left.midpoint(right));
        split(rows, half, first, slack, avoid, each);
        split(rows, bits & !half, first, slack, avoid, each);
    }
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
    fn spread_cells_come_out_once_each_and_slack_keeps_off_what_it_must_avoid() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let corner = ivec2(random.i32(-70..70), random.i32(-5..5));
            let area = Area::sized(corner, ivec2(random.i32(1..200), random.i32(1..12)));
            let seeds: Vec<_> = members(area).filter(|_| random.u8(..) == 0).map(IVec2::from).collect();
            let by = ivec2(random.i32(0..90), random.i32(0..4));
            let (mut cells, mut others) = (Cells::default(), Cells::default());
            cells.reset(area);
            seeds.iter().for_each(|&seed| cells.fill(Area::sized(seed, IVec2::ONE)));
            cells.spread(by);
            others.copy(cells.grid(), area.grown(3));
            others.invert();

            let mut found = BTreeSet::new();
            cells.rectangles(20, others.grid(), |pixels| {
                members(cells_of(pixels)).for_each(|cell| assert!(found.insert(cell)))
            });
            let near = |cell: &[i32; 2]| seeds.iter().any(|seed| (*seed - IVec2::from(*cell)).abs().cmple(by).all());
            assert_eq!(found, members(area).filter(near).collect());
        }
    }
}
