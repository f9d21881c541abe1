//! A bit for each cell of a layer that may hold a solid tile, which spares most searches of the layer's rows.
//!
//! A set bit is only a hint. It stays when its tile goes, and a very large layer wraps round so that cells share bits.

use macroquad::math::{IVec2, Vec2};

use crate::assets::Place;

/// In cells. The bits then take at most 2 MB.
const LONGEST_SIDE: f32 = 4096.0;

#[derive(Clone, Default)]
pub(super) struct Occupancy {
    /// Words in a row, and rows. Both are powers of two.
    size: IVec2,
    words: Vec<u64>,
}

impl Occupancy {
    /// Makes room for this many columns and rows. Returns whether that has cleared it.
    pub fn fit(&mut self, cells: Vec2) -> bool {
        let [columns, rows] = cells.to_array().map(|side| side.clamp(1.0, LONGEST_SIDE) as u32);
        let size = IVec2::from([columns.div_ceil(64), rows].map(|side| side.next_power_of_two() as i32));
        let is_new = size != self.size;
        if is_new {
            *self = Self { size, words: vec![0; size.element_product() as usize] };
        }
        is_new
    }

    pub fn insert(&mut self, Place { row, column }: Place) {
        let index = self.index(row, column);
        self.words[index] |= 1 << (column & 63);
    }

    /// Whether any of `count` cells of a row, from `first` on, may hold one.
    #[inline]
    pub fn may_hold(&self, row: i32, first: i32, count: i32) -> bool {
        let word = |column| u128::from(self.words[self.index(row, column)]);
        let next_64 = ((word(first) | word(first + 64) << 64) >> (first & 63)) as u64;
        (next_64.trailing_zeros() as i32) < count
    }

    #[inline]
    fn index(&self, row: i32, column: i32) -> usize {
        ((row & (self.size.y - 1)) * self.size.x + (column >> 6 & (self.size.x - 1))) as usize
    }
}
