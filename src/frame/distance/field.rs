//! Bakes a contour into a signed distance field, which is negative inside the body.

use std::sync::Arc;

use macroquad::math::{Affine2, Vec2, vec2};

use super::contour::Contour;
use super::segment::Segment;
use crate::assets::Pixels;
use crate::geometry::{Area, Bounds, shearing};
use crate::scene::Corners;

/// A field is baked to the first of these depths that is enough, so that an animated width seldom needs another.
const DEPTHS: [i32; 12] = [12, 20, 36, 48, 68, 132, 196, 260, 388, 516, 772, 1032];

/// What to bake.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub contour: &'a Arc<Contour>,
    /// Field texels to a unit of the contour.
    pub density: Vec2,
    /// The contour is first sheared: each point moves right by so much of its y.
    pub shear: f32,
    /// What it must cover besides its margin, in the space of the sheared contour.
    pub bounds: Bounds,
    /// How many texels it measures into the body, and out of it. Greater distances are clamped.
    pub inside: i32,
    pub outside: i32,
    pub corners: Corners,
}

impl Field<'_> {
    /// The depth of a side along which nothing is drawn but the art's soft edge.
    pub const SHALLOW: i32 = 6;
    /// A shear is a whole number of these, and fits 16 bits.
    pub const SHEAR_STEP: f32 = 1.0 / 4096.0;

    /// The depth of a field in which a line reaches this many texels.
    pub fn depth_for(reach: f32) -> i32 {
        DEPTHS.into_iter().find(|&depth| depth as f32 >= reach + 2.0).unwrap_or(DEPTHS[DEPTHS.len() - 1])
    }

    /// Its texels. The contour's origin is the corner of texel (0, 0).
    pub fn area(&self) -> Area {
        self.bounds.scaled(self.density).pixels().grown(self.outside)
    }

    /// The distance that a texel stands for is the sum of its channels times `x`, plus `y`.
    ///
    /// The channels fill up one after another. That gives 1,020 steps, and a sampler can still blend between texels.
    pub fn decoding(&self) -> Vec2 {
        vec2((self.inside + self.outside) as f32 / 4.0, -self.inside as f32)
    }

    pub fn bake(&self) -> Pixels {
        let area = self.area();
        // Texels' centres are at whole numbers from here on.
        let to_texels =
            Affine2::from_scale_angle_translation(self.density, 0.0, -area.min.as_vec2() - 0.5) * shearing(self.shear);
        let squares = match self.corners {
            // Each arm is compiled for its own metric.
            Corners::Round => {
                self.squared_distances(&to_texels, |segment, at| segment.distance_squared(at, Corners::Round))
            }
            corners => self.squared_distances(&to_texels, |segment, at| segment.distance_squared(at, corners)),
        };
        let (windings, decoding) = (self.windings(&to_texels), self.decoding());
        let (steps_per_texel, inside) = (255.0 / decoding.x, self.inside as f32);
        let texel = |(square, winding): (&f32, i16)| {
            let distance = if winding == 0 { square.sqrt() } else { -square.sqrt() };
            let steps = ((distance + inside) * steps_per_texel + 0.5) as i32;
            [0, 255, 510, 765].map(|filled| (steps - filled).clamp(0, 255) as u8)
        };
        Pixels { size: area.size(), texels: squares.iter().zip(windings).map(texel).collect() }
    }

    fn squared_distances(&self, to_texels: &Affine2, measure: impl Fn(&Segment, Vec2) -> f32) -> Vec<f32> {
        let (size, depth) = (self.area().size(), self.inside.max(self.outside) as f32);
        let mut squares = vec![depth * depth; size.element_product() as usize];
        for segment in Segment::all(self.contour, to_texels) {
            let mut zone = segment.zone(depth, self.corners);
            // One side is often shallow, and a segment is the nearest only to texels on their own side of it.
            if self.contour.is_oriented && self.corners == Corners::Round {
                (zone.min.y, zone.max.y) = (-self.outside as f32, self.inside as f32);
            }
            let zone = Bounds::around(&zone.transformed(&segment.frame()));
            let Area { min, max } = zone.grown(0.5).pixels().intersection(Area::of(size));
            for y in (min.y..max.y).filter(|_| min.x < max.x) {
                let row = &mut squares[(y * size.x + min.x) as usize..(y * size.x + max.x) as usize];
                for (x, least) in (min.x..max.x).zip(row) {
                    let square = measure(&segment, vec2(x as f32, y as f32));
                    *least = if square < *least { square } else { *least };
                }
            }
        }
        squares
    }

    /// How many times the contour winds round each texel.
    fn windings(&self, to_texels: &Affine2) -> Vec<i16> {
        let size = self.area().size();
        let mut windings = vec![0_i16; size.element_product() as usize];
        for corners in self.contour.loops() {
            let corners = corners.iter().map(|&corner| to_texels.transform_point2(corner));
            for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
                let rows = from.y.min(to.y).ceil().max(0.0) as i32..(from.y.max(to.y).ceil() as i32).min(size.y);
                for y in rows {
                    let x = from.lerp(to, (y as f32 - from.y) / (to.y - from.y)).x.ceil() as i32;
                    let change = &mut windings[(y * size.x + x.clamp(0, size.x - 1)) as usize];
                    *change = change.wrapping_add(if to.y > from.y { 1 } else { -1 });
                }
            }
        }
        let mut sum = 0_i16;
        for winding in &mut windings {
            // Every row is crossed as often upwards as downwards, so the sum is back at zero when the next starts.
            sum = sum.wrapping_add(*winding);
            *winding = sum;
        }
        windings
    }
}
