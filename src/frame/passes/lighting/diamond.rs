//! Distances and directions that go by a diamond and not by a circle, so that they need no root or arc tangent.

use macroquad::math::{Vec2, vec2};

#[inline(always)]
pub(super) fn taxicab(away: Vec2) -> f32 {
    away.x.abs() + away.y.abs()
}

/// How far round a direction is, clockwise from the right, from 0 to 1.
#[inline(always)]
pub(super) fn turn_of(away: Vec2) -> f32 {
    let across = 0.25 * away.x / (taxicab(away) + f32::MIN_POSITIVE);
    if away.y < 0.0 { 0.75 + across } else { 0.25 - across }
}

/// The direction that is this far round, with a taxicab length of 1.
pub(super) fn direction_of(turn: f32) -> Vec2 {
    let x = (4.0 * turn - 2.0).abs() - 1.0;
    vec2(x, (1.0 - x.abs()).copysign(0.5 - turn))
}
