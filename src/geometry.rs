//! Boxes and quadrilaterals. Everywhere in limn2d, x points right and y points down.

use macroquad::math::{Affine2, BVec2, IVec2, Rect, Vec2, Vec4, ivec2, vec2};
use wide::f32x4;

/// Adding this to a number rounds it, and leaves the result in the lowest bits. `round` would be a function call on
/// most processors.
const NO_FRACTION: f32 = 12_582_912.0;

/// A quadrilateral's corners: those that were top left, top right, bottom right and bottom left before any transform.
pub(crate) type QuadCorners = [Vec2; 4];

/// An upright box. Unlike a [`Rect`], it keeps both ends exactly, so that neighbours share their edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub const UNIT: Self = Self::new(Vec2::ZERO, Vec2::ONE);
    /// Contains nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self::new(Vec2::INFINITY, Vec2::NEG_INFINITY);
    /// Larger than any world, yet small enough to transform.
    pub const HUGE: Self = Self::new(Vec2::splat(-1e12), Vec2::splat(1e12));

    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    pub fn sized(min: Vec2, size: Vec2) -> Self {
        Self::new(min, min + size)
    }

    #[inline]
    pub fn around(&[a, b, c, d]: &QuadCorners) -> Self {
        Self::new(lesser(lesser(a, b), lesser(c, d)), greater(greater(a, b), greater(c, d)))
    }

    /// A box of this size whose `anchor`, a fraction of the size, lies on the origin.
    #[inline]
    pub fn anchored(size: Vec2, anchor: Vec2) -> Self {
        Self::sized(-size * anchor, size)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn area(self) -> f32 {
        self.size().max(Vec2::ZERO).element_product()
    }

    pub fn grown(self, by: f32) -> Self {
        Self::new(self.min - by, self.max + by)
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self::new(self.min + by, self.max + by)
    }

    pub fn scaled(self, by: Vec2) -> Self {
        Self::new(self.min * by, self.max * by)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// Grown to hold a point.
    #[cfg(feature = "bodies")]
    #[inline]
    pub fn including(self, point: Vec2) -> Self {
        Self::new(lesser(point, self.min), greater(point, self.max))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// Whether the two share any area. False if either holds a NaN.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        Vec4::from((self.min, other.min)).cmplt(Vec4::from((other.max, self.max))).all()
    }

    /// Whether it shares any area with the box round a quadrilateral.
    #[inline(always)]
    pub fn meets(self, &[a, b, c, d]: &QuadCorners) -> bool {
        let pair = |first: Vec2, second: Vec2| f32x4::from_array([first.x, first.y, second.x, second.y]);
        let (top, bottom, min, max) = (pair(a, b), pair(c, d), pair(self.min, self.min), pair(self.max, self.max));
        // Each mask has two bits for each axis.
        let is_set_on_both_axes = |mask: f32x4| (mask.to_bitmask() | mask.to_bitmask() >> 2) & 3 == 3;
        is_set_on_both_axes(top.fast_min(bottom).simd_lt(max)) && is_set_on_both_axes(top.fast_max(bottom).simd_gt(min))
    }

    pub fn contains(self, point: Vec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// The point `fraction` of the way from `min` to `max` on each axis.
    #[inline]
    pub fn at(self, fraction: Vec2) -> Vec2 {
        self.min + self.size() * fraction
    }

    /// The box that lies in this one as `fractions` lies in the unit square.
    #[inline]
    pub fn part(self, fractions: Self) -> Self {
        Self::new(self.at(fractions.min), self.at(fractions.max))
    }

    /// The inverse of [`Self::part`].
    pub fn fractions_of(self, part: Self) -> Self {
        Self::new((part.min - self.min) / self.size(), (part.max - self.min) / self.size())
    }

    #[inline]
    pub fn corners(self) -> QuadCorners {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    #[inline]
    pub fn transformed(self, transform: &Affine2) -> QuadCorners {
        let (left, right) = (transform.matrix2.x_axis * self.min.x, transform.matrix2.x_axis * self.max.x);
        let (top, bottom) = (transform.matrix2.y_axis * self.min.y, transform.matrix2.y_axis * self.max.y);
        let shift = transform.translation;
        [left + top + shift, right + top + shift, right + bottom + shift, left + bottom + shift]
    }

    /// The whole pixels that the box touches, within a reach that leaves room for arithmetic on them.
    #[inline]
    pub fn pixels(self) -> Area {
        Area { min: floor(self.min), max: -floor(-self.max) }
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self::around(&Self::sized(rect.point(), rect.size()).corners())
    }
}

impl From<Bounds> for Rect {
    fn from(bounds: Bounds) -> Self {
        Self::new(bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y)
    }
}

/// A box of whole pixels or cells; `max` lies just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub const EVERYWHERE: Self = Self { min: IVec2::ZERO, max: IVec2::splat(1 << 20) };
    /// Reaches as far outside any surface too.
    pub const HUGE: Self = Self { min: IVec2::splat(-(1 << 20)), max: IVec2::splat(1 << 20) };

    pub fn sized(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn of(size: IVec2) -> Self {
        Self::sized(IVec2::ZERO, size)
    }

    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub fn is_empty(self) -> bool {
        self.max.cmple(self.min).any()
    }

    #[cfg(feature = "bodies")]
    pub fn contains(self, point: IVec2) -> bool {
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    pub fn moved(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn scaled(self, by: IVec2) -> Self {
        Self { min: self.min * by, max: self.max * by }
    }

    /// The cells of size `cell` that the area touches.
    pub fn cells(self, cell: IVec2) -> Self {
        Self { min: self.min.div_euclid(cell), max: (self.max + cell - 1).div_euclid(cell) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// What is left round a hole, as up to four areas.
    pub fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let (Self { min, max }, hole) = (self, hole.intersection(self));
        let (above, below) = (Self { min, max: ivec2(max.x, hole.min.y) }, Self { min: ivec2(min.x, hole.max.y), max });
        let left = Self { min: ivec2(min.x, hole.min.y), max: ivec2(hole.min.x, hole.max.y) };
        let right = Self { min: ivec2(hole.max.x, hole.min.y), max: ivec2(max.x, hole.max.y) };
        [above, below, left, right].into_iter().filter(|part| !part.is_empty())
    }

    /// Each of its pixels or cells, row by row.
    pub fn points(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| ivec2(x, y)))
    }

    pub fn bounds(self) -> Bounds {
        Bounds::new(self.min.as_vec2(), self.max.as_vec2())
    }
}

/// Each side of a polygon, from one point to the next.
#[inline]
pub(crate) fn edges<Point: Copy + Default>(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let mut before = points.last().copied().unwrap_or_default();
    points.iter().map(move |&point| (std::mem::replace(&mut before, point), point))
}

/// How many times closed loops of edges wind round a point. The sign says which way.
pub(crate) fn winding_number(edges: impl Iterator<Item = (Vec2, Vec2)>, point: Vec2) -> i32 {
    let crossing = |(from, to): (Vec2, Vec2)| {
        let downwards = i32::from(from.y <= point.y) - i32::from(to.y <= point.y);
        let side = (to.as_dvec2() - from.as_dvec2()).perp_dot(point.as_dvec2() - from.as_dvec2());
        if side * f64::from(downwards) > 0.0 { downwards } else { 0 }
    };
    edges.map(crossing).sum()
}

/// `a.min(b)` in one instruction, where that takes five to pass over a NaN. Given one, this gives `b`.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Likewise for `a.max(b)`.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The [`min`] of each part.
#[inline]
pub(crate) fn lesser(a: Vec2, b: Vec2) -> Vec2 {
    vec2(min(a.x, b.x), min(a.y, b.y))
}

/// The [`max`] of each part.
#[inline]
pub(crate) fn greater(a: Vec2, b: Vec2) -> Vec2 {
    vec2(max(a.x, b.x), max(a.y, b.y))
}

/// Rounds down, within a reach that leaves room for arithmetic. `floor` would be a function call on most processors.
#[inline]
fn floor(point: Vec2) -> IVec2 {
    const REACH: IVec2 = IVec2::splat(1 << 29);
    let whole = point.as_ivec2().clamp(-REACH, REACH);
    whole - IVec2::from(whole.as_vec2().cmpgt(point))
}

/// The transform that takes the unit square to a parallelogram.
pub(crate) fn from_unit_square(corners: &QuadCorners) -> Affine2 {
    Affine2::from_cols(corners[1] - corners[0], corners[3] - corners[0], corners[0])
}

/// The transform that moves each point right by this much of its y.
pub(crate) fn shearing(shear: f32) -> Affine2 {
    Affine2::from_cols(Vec2::X, vec2(shear, 1.0), Vec2::ZERO)
}

/// Whether two parallelograms share any area.
pub(crate) fn quads_overlap(a: &QuadCorners, b: &QuadCorners) -> bool {
    let separates = |edge: Vec2| {
        let span = |quad: &QuadCorners| Bounds::around(&quad.map(|corner| Vec2::splat(edge.perp_dot(corner))));
        !span(a).overlaps(span(b))
    };
    ![a[1] - a[0], a[3] - a[0], b[1] - b[0], b[3] - b[0]].into_iter().any(separates)
}

/// How much a transform stretches each of its input axes.
#[inline]
pub(crate) fn stretch(transform: &Affine2) -> Vec2 {
    vec2(transform.matrix2.x_axis.length(), transform.matrix2.y_axis.length())
}

/// The nearest whole point. Halves always go the same way, so that moving by a whole step never changes the rounding.
#[inline]
pub(crate) fn snap(point: Vec2) -> Vec2 {
    point + 1.0 / 512.0 + NO_FRACTION - NO_FRACTION
}

/// Whether each part is a whole number of pixels, as far as anyone could see.
#[inline]
pub(crate) fn is_whole(pixels: Vec2) -> BVec2 {
    (snap(pixels) - pixels).abs().cmplt(Vec2::splat(1.0 / 64.0))
}

/// How far each input axis of a transform can change in a step of one output unit.
pub(crate) fn units_per_pixel(transform: &Affine2) -> Vec2 {
    stretch(&Affine2::from_mat2(transform.matrix2.inverse().transpose()))
}

/// The unit vector `degrees` clockwise from the right. Exact at right angles, so that turned art stays on the grid.
///
/// Every turned node needs one in every frame, and the standard sine and cosine would be a third of its time.
#[inline]
pub(crate) fn direction(degrees: f32) -> Vec2 {
    // Past this, subtracting whole steps is no longer exact.
    const LARGEST_EXACT: f32 = 1e4;
    const STEP: f32 = 360.0 / DIRECTIONS.len() as f32;
    let degrees = if degrees.abs() < LARGEST_EXACT { degrees } else { degrees % 360.0 };
    let steps = degrees * STEP.recip() + NO_FRACTION;
    let nearest = DIRECTIONS[steps.to_bits() as usize % DIRECTIONS.len()];
    // So small an angle is its own sine, to the last bit.
    let rest = (degrees - (steps - NO_FRACTION) * STEP).to_radians();
    nearest * (1.0 - 0.5 * rest * rest) + nearest.perp() * rest
}

/// Unit vectors in even steps round the circle.
const DIRECTIONS: &[Vec2; 512] = &{
    const QUARTER: usize = 128;
    // The sine and cosine of one step.
    const SIN: f64 = 0.012_271_538_285_719_925;
    const COS: f64 = 0.999_924_701_839_144_5;
    let (mut all, mut nth, mut cos, mut sin) = ([Vec2::ZERO; 4 * QUARTER], 0, 1.0, 0.0);
    while nth < QUARTER {
        let (x, y) = (cos as f32, sin as f32);
        (all[nth], all[nth + QUARTER]) = (vec2(x, y), vec2(-y, x));
        (all[nth + 2 * QUARTER], all[nth + 3 * QUARTER]) = (vec2(-x, -y), vec2(y, -x));
        (nth, cos, sin) = (nth + 1, cos * COS - sin * SIN, sin * COS + cos * SIN);
    }
    all
};

/// Whether a transform keeps boxes upright, as it does at right angles.
#[inline]
pub(crate) fn is_upright(transform: &Affine2) -> bool {
    let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
    x.y == 0.0 && y.x == 0.0 || x.x == 0.0 && y.y == 0.0
}

/// A pair as one word, to hash and compare.
#[inline]
pub(crate) fn bits(pair: Vec2) -> u64 {
    bytemuck::cast(pair.to_array())
}

/// Each part, rounded to this many binary digits after its first.
pub(crate) fn coarsened(pair: Vec2, digits: u32) -> Vec2 {
    let dropped = f32::MANTISSA_DIGITS - 1 - digits;
    Vec2::from(
        pair.to_array()
            .map(|part| f32::from_bits(part.to_bits().wrapping_add(1 << (dropped - 1)) >> dropped << dropped)),
    )
}

/// The nearest whole numbers, within about four million. It takes a quarter of the time of a cast.
#[inline]
pub(crate) fn rounded(pair: Vec2) -> IVec2 {
    const REACH: Vec2 = Vec2::splat(4e6);
    let sum = greater(lesser(pair, REACH), -REACH) + NO_FRACTION;
    ivec2(sum.x.to_bits() as i32, sum.y.to_bits() as i32) - NO_FRACTION.to_bits() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_agrees_with_the_sine_and_cosine_and_is_exact_at_right_angles() {
        let random = &mut fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let degrees = (random.f32() - 0.5) * 10.0_f32.powi(random.i32(0..10));
            let (sin, cos) = (f64::from(degrees) % 360.0).to_radians().sin_cos();
            assert!(direction(degrees).distance(vec2(cos as f32, sin as f32)) < 3e-7, "{degrees}");
        }
        assert_eq!([90.0, -180.0, 990.0, 0.0].map(direction), [Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X]);
    }
}
