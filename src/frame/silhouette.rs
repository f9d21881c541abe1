//! Where a piece of art is clear, and where it is opaque.

use macroquad::math::{IVec2, Vec2, ivec2};

use crate::assets::Pixels;
use crate::geometry::Bounds;

/// Texels a side in one block of a [`Silhouette`].
const BLOCK: i32 = 2;
/// Sums over more texels a side than this could overflow.
pub(crate) const WIDEST_QUERY: f32 = 250.0;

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
    pub fn look(&self, uv: Bounds) -> (bool, bool) {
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
