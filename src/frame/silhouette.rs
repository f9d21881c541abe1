//! Which cells of the screen a quad leaves clear, and which it hides.

use macroquad::math::{IVec2, Vec2, ivec2};

use super::cells::{CELL, Cells, cells_of};
use super::quad::Quad;
use crate::assets::Pixels;
use crate::geometry::Bounds;
use crate::scene::Filter;

/// Texels a side in one block of a [`Silhouette`].
const BLOCK: i32 = 2;
/// Sums over more texels a side than this could overflow.
const WIDEST_QUERY: f32 = 250.0;

/// A summed-area table of a piece's blocks: the low half counts those with any ink, the high half those not opaque.
pub(crate) struct Silhouette {
    sums: Vec<u32>,
    blocks: IVec2,
    /// The piece's place in its page.
    corner: Vec2,
}

impl Silhouette {
    pub fn new(pixels: &Pixels, corner: IVec2) -> Self {
        let blocks = (pixels.size + BLOCK - 1) / BLOCK;
        let stride = blocks.x as usize + 1;
        let mut sums = vec![0_u32; stride * (blocks.y as usize + 1)];
        for y in 0..blocks.y {
            let mut in_row = 0_u32;
            for x in 0..blocks.x {
                let alphas =
                    [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|k| pixels.clamped(ivec2(x, y) * BLOCK + k)[3]);
                in_row += u32::from(alphas != [0; 4]) | u32::from(alphas != [255; 4]) << 16;
                let above = y as usize * stride + x as usize + 1;
                sums[above + stride] = sums[above].wrapping_add(in_row);
            }
        }
        Self { sums, blocks, corner: corner.as_vec2() }
    }

    /// Whether the texels that `uv` touches have any ink, and whether they are all opaque.
    #[inline]
    fn look(&self, uv: Bounds) -> (bool, bool) {
        let block = |uv: Vec2| ((uv - self.corner) / BLOCK as f32).as_ivec2().clamp(IVec2::ZERO, self.blocks - 1);
        let (min, max) = (block(uv.min), block(uv.max) + 1);
        let sum = |x: i32, y: i32| self.sums[(y * (self.blocks.x + 1) + x) as usize];
        let counts = sum(max.x, max.y)
            .wrapping_sub(sum(min.x, max.y))
            .wrapping_sub(sum(max.x, min.y))
            .wrapping_add(sum(min.x, min.y));
        (counts & 0xFFFF != 0, counts >> 16 == 0)
    }
}

#[derive(Default)]
pub(crate) struct Stamp {
    /// Where the quad may draw something.
    pub ink: Cells,
    /// Where its art is opaque at every pixel.
    pub solid: Cells,
}

/// The stamps of one draw list. Their memory is used again for the next.
#[derive(Default)]
pub(crate) struct Stamps {
    all: Vec<Stamp>,
    count: usize,
}

impl Stamps {
    /// Cutting up a small quad costs more than drawing it whole.
    #[inline]
    pub fn is_worth_it(bounds: Bounds) -> bool {
        bounds.size().min_element() >= 3.0 * CELL as f32 && bounds.area() >= 3000.0
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    pub fn get(&self, index: Option<u32>) -> Option<&Stamp> {
        index.map(|index| &self.all[index as usize])
    }

    /// Stamps the part of `quad` that lies in `window`.
    pub fn add(&mut self, quad: &Quad, silhouette: &Silhouette, filter: Option<Filter>, window: Bounds) -> Option<u32> {
        let (to_uv, art) = (quad.to_uv(), Bounds::around(&quad.uv()));
        // From a cell's middle to its furthest pixel centres, with a little to spare for rounding.
        let half = (to_uv.matrix2.x_axis.abs() + to_uv.matrix2.y_axis.abs()) * (CELL as f32 / 2.0 - 0.4) + 0.02;
        (half.max_element() < WIDEST_QUERY / 2.0).then_some(())?;
        let blur = if filter == Some(Filter::Linear) { 0.5 } else { 0.0 };
        if self.count == self.all.len() {
            self.all.push(Stamp::default());
        }
        let Stamp { ink, solid } = &mut self.all[self.count];
        let area = cells_of(quad.bounds().intersection(window).pixels());
        ink.reset(area);
        solid.reset(area);
        for cell in (area.min.y..area.max.y).flat_map(|y| (area.min.x..area.max.x).map(move |x| ivec2(x, y))) {
            let middle = to_uv.transform_point2((cell.as_vec2() + 0.5) * CELL as f32);
            let sampled = Bounds::new(middle - half, middle + half);
            let (inked, opaque) = silhouette.look(sampled.grown(blur));
            if inked && sampled.overlaps(art) {
                ink.insert(cell);
                if opaque && art.encloses(sampled) {
                    solid.insert(cell);
                }
            }
        }
        self.count += 1;
        Some(self.count as u32 - 1)
    }
}
