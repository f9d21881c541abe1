//! Sets of the points in an 8 by 8 square, as the bits of one word, so that a step is taken from all of them at once.

use macroquad::math::IVec2;

pub const SIDE: i32 = 8;

/// A bit for each point, row by row from the top left.
pub type Bitboard = u64;

/// The bit of a point, in a plane that is tiled with squares from the origin.
#[inline]
pub fn bit(point: IVec2) -> Bitboard {
    1 << (point.y.rem_euclid(SIDE) * SIDE + point.x.rem_euclid(SIDE))
}

/// Moves every point by less than a side. Those that leave the square are lost.
#[inline]
pub fn shifted(points: Bitboard, by: IVec2) -> Bitboard {
    const LEFT_COLUMN: Bitboard = 0x0101_0101_0101_0101;
    let columns_that_stay = if by.x < 0 { u8::MAX << -by.x } else { u8::MAX >> by.x };
    let staying = points & (LEFT_COLUMN * Bitboard::from(columns_that_stay));
    let bits = by.y * SIDE + by.x;
    if bits < 0 { staying >> -bits } else { staying << bits }
}
