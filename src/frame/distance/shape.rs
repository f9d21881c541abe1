//! The things that have a body, and a cache of their contours.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use macroquad::math::Vec2;
use rustc_hash::FxHashMap;

use super::contour::Contour;
use super::trace::AlphaMap;
use crate::assets::{Figure, Image, Region, WeakImage};
use crate::frame::tessellate::Slices;
use crate::geometry::{Bounds, bits};
use crate::scene::Filter;

/// A body in its own space. It is the same however it is placed on the screen.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Art(ArtShape),
    Figure(Figure),
    /// Centred on the origin.
    Rectangle {
        half_size: Vec2,
        radius: f32,
    },
}

/// The body of a picture, by its alpha. Its space is in texels.
#[derive(Clone, Debug)]
pub(crate) struct ArtShape {
    pub image: Image,
    pub region: Region,
    /// What is kept of the region, which repeats without end from the origin.
    pub bounds: Bounds,
    /// Stretches the region to those bounds instead.
    pub slices: Option<Slices>,
}

/// How a contour is traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tracing {
    /// The least alpha that counts as body.
    pub least_alpha: u8,
    /// Whether art is made of square texels, and is not blended between them.
    pub blocky: bool,
    /// The contour is true to a small part of a pixel, up to a scale of 2 to this power.
    pub detail: i32,
}

impl Tracing {
    pub fn new(least_alpha: u8, blocky: bool, pixels_per_unit: f32) -> Self {
        let exponent = (pixels_per_unit * 1.5).to_bits() >> (f32::MANTISSA_DIGITS - 1);
        Self { least_alpha, blocky, detail: exponent as i32 - 127 }
    }

    /// Whether art at this scale looks like square texels.
    pub fn shows_texels(filter: Filter, pixels_per_texel: f32) -> bool {
        filter != Filter::Linear && pixels_per_texel > 1.5
    }

    fn tolerance(self) -> f32 {
        0.06 * 0.5_f32.powi(self.detail)
    }
}

/// The least 8-bit alpha that reaches a threshold. Clear texels never do.
pub(crate) fn least_alpha(threshold: f32) -> u8 {
    ((threshold * 255.0 - 1e-3).ceil() as u8).max(1)
}

/// Tells shapes apart. An image or a figure is known by its address, which its entry's [`KeepAlive`] keeps from reuse.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Art { image: usize, region: Region, bounds: [u64; 2], slices: Option<[u64; 4]> },
    Figure(usize),
    Rectangle { half_size: u64, radius: u32 },
}

#[expect(dead_code, reason = "they are only held")]
enum KeepAlive {
    Image(WeakImage),
    Figure(Figure),
    Nobody,
}

#[derive(Default)]
pub(crate) struct Contours {
    /// With whether each has been used since the last sweep.
    known: FxHashMap<(Key, Tracing), (Arc<Contour>, KeepAlive, bool)>,
    frames: u32,
    points_since_sweep: usize,
}

impl Contours {
    pub fn get(&mut self, shape: &Shape, tracing: Tracing) -> &Arc<Contour> {
        let (contour, _, used) = self.known.entry((shape.key(), tracing)).or_insert_with(|| {
            let contour = shape.trace(tracing);
            self.points_since_sweep += contour.points.len();
            (Arc::new(contour), shape.keep_alive(), true)
        });
        *used = true;
        contour
    }

    /// Now and then, drops the contours that have gone out of use. It does so early if new ones pile up.
    pub fn end_frame(&mut self) {
        const FRAMES_BETWEEN_SWEEPS: u32 = 600;
        const POINTS_BETWEEN_SWEEPS: usize = 1 << 20;
        self.frames += 1;
        if self.frames > FRAMES_BETWEEN_SWEEPS || self.points_since_sweep > POINTS_BETWEEN_SWEEPS {
            self.known.retain(|_, (_, _, used)| std::mem::take(used));
            (self.frames, self.points_since_sweep) = (0, 0);
        } else if self.points_since_sweep > 0 {
            self.known
                .retain(|_, (_, keep_alive, _)| !matches!(keep_alive, KeepAlive::Image(image) if image.is_dropped()));
        }
    }
}

impl Shape {
    fn key(&self) -> Key {
        match self {
            Self::Art(ArtShape { image, region, bounds, slices }) => Key::Art {
                image: image.identity(),
                region: *region,
                bounds: [bounds.min, bounds.max].map(bits),
                slices: slices.map(|Slices { from, to }| [from[1], from[2], to[1], to[2]].map(bits)),
            },
            Self::Figure(figure) => Key::Figure(figure.identity()),
            Self::Rectangle { half_size, radius } => {
                Key::Rectangle { half_size: bits(*half_size), radius: radius.to_bits() }
            }
        }
    }

    fn keep_alive(&self) -> KeepAlive {
        match self {
            Self::Art(art) => KeepAlive::Image(art.image.downgrade()),
            Self::Figure(figure) => KeepAlive::Figure(figure.clone()),
            Self::Rectangle { .. } => KeepAlive::Nobody,
        }
    }

    fn trace(&self, tracing: Tracing) -> Contour {
        let (mut contour, tolerance) = (Contour::default(), tracing.tolerance());
        match self {
            Self::Art(art) => return art.alphas(tracing.least_alpha).contour(art.bounds, tracing.blocky, tolerance),
            Self::Figure(figure) => {
                figure.flatten(tolerance / 2.0, |corners| contour.add_loop(corners, tolerance / 2.0))
            }
            &Self::Rectangle { half_size, radius } => {
                let steps = (0.56 * (radius / tolerance).sqrt()).ceil().clamp(1.0, 256.0);
                let corner = |(centre, first): (Vec2, Vec2)| {
                    let turned = move |step: u32| first.rotate(Vec2::from_angle(FRAC_PI_2 * step as f32 / steps));
                    (0..=steps as u32).map(move |step| centre * (half_size - radius) + turned(step) * radius)
                };
                let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|side| (side + side.perp(), side));
                contour.add_loop(&Vec::from_iter(sides.into_iter().flat_map(corner)), tolerance / 100.0);
                contour.is_oriented = true;
            }
        }
        contour
    }
}

impl ArtShape {
    fn alphas(&self, least_alpha: u8) -> AlphaMap {
        let area = self.bounds.pixels();
        let columns: Vec<_> = (area.min.x..area.max.x).map(|x| self.in_image(x, 0)).collect();
        AlphaMap::new(area, least_alpha, |y, alphas| {
            let row = self.image.row(self.in_image(y, 1) as u32);
            alphas.iter_mut().zip(&columns).for_each(|(alpha, &x)| *alpha = row[x][3]);
        })
    }

    /// The image's column or row that one of the shape's shows.
    fn in_image(&self, index: i32, axis: usize) -> usize {
        let (start, length) = (self.region.corner(), self.region.extent());
        let in_region = match self.slices {
            None => index.rem_euclid(length[axis]),
            Some(Slices { from, to }) => {
                let centre = index as f32 + 0.5;
                let slice = to[1..3].iter().filter(|line| line[axis] <= centre).count();
                let fraction = (centre - to[slice][axis]) / (to[slice + 1] - to[slice])[axis];
                (from[slice].lerp(from[slice + 1], fraction)[axis] as i32).clamp(0, length[axis] - 1)
            }
        };
        (start[axis] + in_region) as usize
    }
}
