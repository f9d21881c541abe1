//! Traces the contour of a picture's body, by following the cracks between its texels and those outside it.

use macroquad::math::{IVec2, Vec2, ivec2};

use super::contour::Contour;
use crate::geometry::{Area, Bounds};

/// The alpha of some texels, with a clear one all round them.
pub(super) struct AlphaMap {
    area: Area,
    alphas: Vec<u8>,
    stride: usize,
    /// The least alpha that counts as body.
    least: u8,
}

impl AlphaMap {
    /// `fill_row` is given each row of `area`, by its y.
    pub fn new(area: Area, least: u8, mut fill_row: impl FnMut(i32, &mut [u8])) -> Self {
        let stride = area.size().x as usize + 2;
        let mut alphas = vec![0; stride * (area.size().y as usize + 2)];
        for (y, row) in (area.min.y..area.max.y).zip(alphas.chunks_mut(stride).skip(1)) {
            fill_row(y, &mut row[1..stride - 1]);
        }
        Self { area, alphas, stride, least }
    }

    fn index(&self, texel: IVec2) -> usize {
        let IVec2 { x, y } = texel - self.area.min + 1;
        y as usize * self.stride + x as usize
    }

    fn is_body(&self, texel: IVec2) -> bool {
        self.alphas[self.index(texel)] >= self.least
    }

    fn holds(&self, texel: IVec2) -> bool {
        texel.cmpge(self.area.min).all() && texel.cmplt(self.area.max).all()
    }

    /// The contour, cut to `bounds`. If it is `blocky` it goes round whole texels; if not, it follows their alpha.
    pub fn contour(&self, bounds: Bounds, blocky: bool, tolerance: f32) -> Contour {
        let mut contour = Contour::default();
        (contour.is_oriented, contour.is_translucent) = (true, self.is_translucent());
        // For each texel, whether a loop has passed its left side.
        let (mut passed, mut corners) = (vec![false; self.alphas.len()], Vec::new());
        for (y, row) in (self.area.min.y..self.area.max.y).zip(self.alphas.chunks(self.stride).skip(1)) {
            for (x, pair) in (self.area.min.x..).zip(row.windows(2)) {
                if pair[0] < self.least && pair[1] >= self.least && !passed[self.index(ivec2(x, y))] {
                    corners.clear();
                    self.follow(ivec2(x, y), &mut passed, |texel, out| {
                        self.add_corners(texel, out, blocky, &mut corners)
                    });
                    corners.iter_mut().for_each(|corner| *corner = corner.min(bounds.max).max(bounds.min));
                    contour.add_loop(&corners, tolerance);
                }
            }
        }
        contour
    }

    /// Goes clockwise round the loop at the left side of `start`. Gives each crack as a body texel and the way out.
    fn follow(&self, start: IVec2, passed: &mut [bool], mut each: impl FnMut(IVec2, IVec2)) {
        let (mut texel, mut out) = (start, IVec2::NEG_X);
        loop {
            passed[self.index(texel)] |= out == IVec2::NEG_X;
            each(texel, out);
            let ahead = out.perp();
            // Texels that touch at a corner are joined, so that a slanted hairline is one body.
            (texel, out) = if self.is_body(texel + ahead + out) {
                (texel + ahead + out, -ahead)
            } else if self.is_body(texel + ahead) {
                (texel + ahead, out)
            } else {
                (texel, ahead)
            };
            if (texel, out) == (start, IVec2::NEG_X) {
                return;
            }
        }
    }

    /// Adds the points that stand for one crack.
    fn add_corners(&self, texel: IVec2, out: IVec2, blocky: bool, corners: &mut Vec<Vec2>) {
        let (centre, ahead) = (texel.as_vec2() + 0.5, out.perp());
        let half_ahead = ahead.as_vec2() / 2.0;
        if blocky {
            return corners.push(centre + out.as_vec2() / 2.0 - half_ahead);
        }
        // Art is cut off square at its border. Elsewhere the edge is where alpha passes the threshold, kept a little
        // away from both centres so that no rounding can move a texel to the other side.
        let [inside, outside] = [texel, texel + out].map(|texel| f32::from(self.alphas[self.index(texel)]));
        let crossing = ((inside - f32::from(self.least) + 0.5) / (inside - outside)).clamp(0.1, 0.9);
        let point = centre + out.as_vec2() * if self.holds(texel + out) { crossing } else { 0.5 };
        corners.extend((!self.holds(texel - ahead)).then_some(point - half_ahead));
        corners.push(point);
        corners.extend((!self.holds(texel + ahead)).then_some(point + half_ahead));
    }

    /// Whether the body has a translucent part: three texels a side that are all visibly short of opaque. Anything
    /// smaller is a soft edge, or a crack between two.
    fn is_translucent(&self) -> bool {
        const OPAQUE: u8 = 250;
        let is_translucent = |alpha: &u8| (self.least..OPAQUE).contains(alpha);
        let starts_a_part =
            |index: usize| (0..3).all(|row| self.alphas[index + row * self.stride..][..3].iter().all(is_translucent));
        (0..self.alphas.len().saturating_sub(2 * self.stride + 2))
            .any(|index| is_translucent(&self.alphas[index]) && starts_a_part(index))
    }
}
