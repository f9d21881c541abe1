//! Where a piece of art is clear, and where it is opaque.

use macroquad::math::{I64Vec2, IVec2, Vec2};

use crate::assets::Pixels;

/// The most blocks in a silhouette. Larger art has several texels to a block.
const MOST_BLOCKS: i32 = 1 << 15;

/// For each block of texels, the signed Chebyshev distance to a block of another kind: positive if the block is clear,
/// negative if it is opaque, and zero if it is neither. So one lookup tells about a whole square.
pub(crate) struct Silhouette {
    distances: Vec<i8>,
    size: IVec2,
    /// From a texel position in the atlas page to one in blocks: a scale, and then a shift.
    pub scale: Vec2,
    pub shift: Vec2,
}

impl Silhouette {
    /// `scale` and `shift` take a position in the atlas page to one in `pixels`.
    pub fn new(pixels: &Pixels, scale: Vec2, shift: Vec2) -> Self {
        let side = ((pixels.size.element_product() - 1) / MOST_BLOCKS).isqrt() + 1;
        let size = (pixels.size + side - 1) / side;
        let width = size.x as usize;

        // The least and the greatest alpha of each block.
        let mut ranges = vec![(255_u8, 0_u8); size.element_product() as usize];
        for (y, row) in pixels.texels.chunks(pixels.size.x as usize).enumerate() {
            for (range, texels) in ranges[y / side as usize * width..].iter_mut().zip(row.chunks(side as usize)) {
                *range = texels.iter().fold(*range, |(least, most), texel| (least.min(texel[3]), most.max(texel[3])));
            }
        }
        let far = |(least, most)| i8::MAX * (i8::from(most == 0) - i8::from(least == 255));
        let mut distances: Vec<i8> = ranges.into_iter().map(far).collect();
        // The second sweep goes the other way, and reversing twice puts the blocks back in order.
        for _ in 0..2 {
            sweep(&mut distances, width);
            distances.reverse();
        }
        Self { distances, size, scale: scale / side as f32, shift: shift / side as f32 }
    }

    /// The distances at points a `step` apart, in blocks. A point outside takes that of the nearest block.
    #[inline(always)]
    pub fn along(&self, start: Vec2, step: Vec2) -> impl Iterator<Item = i32> {
        const FRACTION_BITS: i64 = 20;
        let [mut at, step] = [start, step].map(|point| (point * (1 << FRACTION_BITS) as f32).as_i64vec2());
        let last = (self.size - 1).as_i64vec2();
        std::iter::repeat_with(move || {
            let block = (at >> FRACTION_BITS).max(I64Vec2::ZERO).min(last);
            at = at.wrapping_add(step);
            self.distances[(block.y * (last.x + 1) + block.x) as usize].into()
        })
    }
}

/// Lowers each block's distance to one more than that of its neighbours above and to the left.
fn sweep(distances: &mut [i8], width: usize) {
    for index in 0..distances.len() {
        let (x, sign) = (index % width, distances[index].signum());
        // A neighbour of another kind counts as zero. One that is missing is replaced by the block itself.
        let towards = |is_there: bool, back: usize| (distances[index - if is_there { back } else { 0 }] * sign).max(0);
        let (left, above, right) = (x > 0, index >= width, x + 1 < width);
        let nearest = towards(left, 1)
            .min(towards(above && left, width + 1))
            .min(towards(above, width))
            .min(towards(above && right, width - 1));
        distances[index] = sign * distances[index].abs().min(nearest.saturating_add(1));
    }
}
