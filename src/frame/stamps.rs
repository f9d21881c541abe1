//! Which cells of the screen a quad leaves clear, and which it hides. Quads that lie alike on the grid share a stamp.

use macroquad::math::{IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;

use super::atlas::Atlas;
use super::cells::{CELL, Grid, cells_of};
use super::quad::Quad;
use super::silhouette::{Silhouette, WIDEST_QUERY};
use crate::geometry::{Area, Bounds, snap};

/// Past either of these, all stamps are forgotten. Art that turns or grows makes new ones every frame.
const MOST_STAMPS: usize = 7000;
const MOST_WORDS: usize = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stamp {
    area: Area,
    first_word: u32,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    piece: u64,
    /// The bits of the quad's two sides, and of the ends of its uv.
    shape: [[u32; 2]; 4],
    /// Its first corner's nearest pixel, from the first cell.
    phase: IVec2,
    cells: IVec2,
    /// Whether it lies between pixels, and whether it is sampled between texels.
    loose: [bool; 2],
}

#[derive(Default)]
pub(crate) struct Stamps {
    known: FxHashMap<Key, u32>,
    /// Each stamp's ink, and then its solid cells.
    words: Vec<u64>,
}

impl Stamps {
    /// Cutting up a small quad costs more than drawing it whole.
    #[inline]
    pub fn is_worth_it(bounds: Bounds) -> bool {
        bounds.size().min_element() >= 3.0 * CELL as f32 && bounds.area() >= 3000.0
    }

    /// Call when no [`Stamp`] is in use.
    pub fn tidy(&mut self) {
        if self.known.len() > MOST_STAMPS / 2 || self.words.len() > MOST_WORDS / 2 {
            self.known.clear();
            self.words.clear();
        }
    }

    /// Where the quad may draw something.
    pub fn ink(&self, stamp: Stamp) -> Grid<'_> {
        Grid { area: stamp.area, words: &self.words[stamp.first_word as usize..][..Grid::words_for(stamp.area)] }
    }

    /// Where its art is opaque at every pixel.
    pub fn solid(&self, stamp: Stamp) -> Grid<'_> {
        self.ink(Stamp { first_word: stamp.first_word + Grid::words_for(stamp.area) as u32, ..stamp })
    }

    /// Stamps what lies in `window` of a quad that shows the atlas's latest piece.
    pub fn add(&mut self, quad: &Quad, smooth: bool, window: Bounds, atlas: &mut Atlas) -> Option<Stamp> {
        let ([first, across, _, down], uv, bounds) = (quad.corners(), quad.uv(), quad.bounds());
        // A quad that is partly out of view shares the stamp of those that are not, unless that would be a waste.
        let area =
            cells_of(if bounds.size().max_element() < 512.0 { bounds } else { bounds.intersection(window) }.pixels());
        let key = Key {
            piece: atlas.latest_serial()?,
            shape: [across - first, down - first, uv[0], uv[2]].map(|pair| pair.to_array().map(f32::to_bits)),
            phase: snap(first).as_ivec2().wrapping_sub(area.min * CELL),
            cells: area.size(),
            loose: [snap(first) != first, smooth],
        };
        if let Some(&first_word) = self.known.get(&key) {
            return Some(Stamp { area, first_word });
        }
        if self.words.is_empty() {
            self.known.reserve(MOST_STAMPS);
            self.words.reserve(MOST_WORDS);
        }
        let first_word = self.words.len() as u32;
        self.make(&quad.moved(snap(first) - first), area, key.loose, atlas.latest_silhouette()?)?;
        self.known.insert(key, first_word);
        Some(Stamp { area, first_word })
    }

    fn make(&mut self, quad: &Quad, area: Area, [between, smooth]: [bool; 2], silhouette: &Silhouette) -> Option<()> {
        let (to_uv, art) = (quad.to_uv(), Bounds::around(&quad.uv()));
        // From a cell's middle to its furthest pixel centres, with a little to spare for rounding.
        let half_px = CELL as f32 / 2.0 - 0.4 + if between { 0.5 } else { 0.0 };
        let half = (to_uv.matrix2.x_axis.abs() + to_uv.matrix2.y_axis.abs()) * half_px + 0.02;
        half.cmplt(Vec2::splat(WIDEST_QUERY / 2.0)).all().then_some(())?;
        let (start, count) = (self.words.len(), Grid::words_for(area));
        self.words.resize(start + 2 * count, 0);
        let (ink, solid) = self.words[start..].split_at_mut(count);
        for cell in (0..area.size().y).flat_map(|y| (0..area.size().x).map(move |x| ivec2(x, y))) {
            let middle = to_uv.transform_point2(((area.min + cell).as_vec2() + 0.5) * CELL as f32);
            let sampled = Bounds::new(middle - half, middle + half);
            if sampled.overlaps(art) {
                let (inked, opaque) = silhouette.look(sampled.grown(if smooth { 0.5 } else { 0.0 }));
                let (word, bit) = Grid::place_of(area, cell);
                ink[word] |= u64::from(inked) << bit;
                solid[word] |= u64::from(opaque && art.encloses(sampled)) << bit;
            }
        }
        Some(())
    }
}
