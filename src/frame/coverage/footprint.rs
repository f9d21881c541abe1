//! The cells that a quad draws in, and those in which it is opaque, under any transform.

use std::ops::Range;

use macroquad::math::{Affine2, BVec2, Vec2};

use super::cells::{CELL, CellSlice, bits_between, cells_of};
use super::silhouette::Silhouette;
use crate::frame::quad::Quad;
use crate::geometry::{Area, Bounds, from_unit_square};

/// A handle into [`Footprints`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footprint {
    cells: Area,
    first_word: u32,
}

/// The footprints of one draw list.
#[derive(Default)]
pub(crate) struct Footprints {
    /// For each footprint, its non-empty cells and then its opaque ones.
    words: Vec<u64>,
}

impl Footprints {
    /// Cutting up a small quad costs more than drawing it whole.
    #[inline(always)]
    pub fn is_worth_having(bounds: Bounds) -> bool {
        let size = bounds.size();
        size.x * size.y >= 3000.0 && size.min_element() >= 3.0 * CELL as f32
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Where the quad may draw something.
    pub fn non_empty(&self, footprint: Footprint) -> CellSlice<'_> {
        let Footprint { cells, first_word } = footprint;
        CellSlice { area: cells, words: &self.words[first_word as usize..][..CellSlice::words_for(cells)] }
    }

    /// Where its art is opaque at every pixel.
    pub fn opaque(&self, footprint: Footprint) -> CellSlice<'_> {
        let first_word = footprint.first_word + CellSlice::words_for(footprint.cells) as u32;
        self.non_empty(Footprint { first_word, ..footprint })
    }

    /// Adds the footprint of what lies in `window` of a quad. `smooth` is whether it is sampled between texels.
    pub fn add(&mut self, quad: &Quad, silhouette: &Silhouette, smooth: bool, window: Bounds) -> Option<Footprint> {
        let cells = cells_of(quad.bounds().intersection(window).pixels());
        let art = quad.uv.scaled(silhouette.scale).moved(silhouette.shift);
        let to_blocks = from_unit_square(&art.corners()) * from_unit_square(&quad.corners).inverse();
        if !to_blocks.is_finite() {
            return None;
        }
        // From a cell's middle to its furthest pixel centres, with a little to spare for rounding.
        let half =
            (to_blocks.matrix2.x_axis.abs() + to_blocks.matrix2.y_axis.abs()) * (CELL as f32 / 2.0 - 0.45) + 0.02;
        let filtered = half + silhouette.scale * if smooth { 0.5 } else { 0.0 };
        let radius = filtered.max_element().ceil().min(1e3) as i32;
        // Where the middle of a cell must lie for the cell to touch the quad, and to be wholly inside it.
        let (touching, inside) =
            (Bounds::new(art.min - half, art.max + half), Bounds::new(art.min + half, art.max - half));

        let (first_word, count) = (self.words.len(), CellSlice::words_for(cells));
        self.words.resize(first_word + 2 * count, 0);
        let (non_empty, opaque) = self.words[first_word..].split_at_mut(count);
        let of_cell = to_blocks * Affine2::from_scale(Vec2::splat(CELL as f32));
        let step = of_cell.matrix2.x_axis;
        for (index, (first, length)) in CellSlice::rows_of_words(cells).enumerate() {
            let start = of_cell.transform_point2(first.as_vec2() + 0.5);
            let touched = steps_within(touching, start, step, length);
            let (mut non_empty_bits, mut opaque_bits) = (0, 0);
            for (bit, distance) in touched.clone().zip(silhouette.along(start + step * touched.start as f32, step)) {
                non_empty_bits |= u64::from(distance <= radius) << bit;
                opaque_bits |= u64::from(-distance > radius) << bit;
            }
            let enclosed = steps_within(inside, start, step, length);
            (non_empty[index], opaque[index]) =
                (non_empty_bits, opaque_bits & bits_between(enclosed.start, enclosed.end));
        }
        Some(Footprint { cells, first_word: first_word as u32 })
    }
}

/// Which of `count` points, from `start` on and a `step` apart, lie in a box.
#[inline]
fn steps_within(bounds: Bounds, start: Vec2, step: Vec2, count: i32) -> Range<i32> {
    // Dividing by a step of zero gives infinities, which rightly take in all the points or none.
    let (to_min, to_max) = ((bounds.min - start) / step, (bounds.max - start) / step);
    let is_forwards = BVec2::new(step.x.is_sign_positive(), step.y.is_sign_positive());
    let first = Vec2::select(is_forwards, to_min, to_max).max_element();
    let last = Vec2::select(is_forwards, to_max, to_min).min_element();
    let whole_above = |value: f32| ((value + 1.0) as i32).clamp(0, count);
    whole_above(first)..whole_above(last)
}
