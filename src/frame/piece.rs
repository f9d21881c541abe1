//! The kinds of piece that the atlas holds, and how each is made.

use macroquad::math::{IVec2, Vec2};

use crate::assets::{Figure, Image, Pixels, Region, WeakImage, distance_field};
use crate::scene::{Corners, Filter};

/// Tells pieces apart. Images and figures are known by their addresses, which a piece's [`Owner`] keeps taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Art { image: usize, region: Region, repeats: IVec2, halvings: IVec2, alone: bool },
    Raster { figure: usize, scale: [u32; 2], shift: [u32; 2] },
    Field { image: usize, region: Region, density: [u32; 2], depth: i32, margin: i32, corners: Corners, filter: Filter },
}

impl Key {
    pub fn stands_alone(&self) -> bool {
        matches!(self, Self::Art { alone: true, .. })
    }

    /// For how many frames the piece is kept once it is out of use. A zoom leaves a trail of some kinds behind it.
    pub fn frames_kept(&self) -> u64 {
        match self {
            Self::Raster { .. } => 30,
            Self::Field { density, .. } if *density != bits(Vec2::ONE) => 240,
            _ => 3600,
        }
    }
}

pub(crate) enum Owner {
    Image(WeakImage),
    Figure { _held: Figure },
}

impl Owner {
    pub fn is_alive(&self) -> bool {
        !matches!(self, Self::Image(image) if image.is_dropped())
    }
}

pub(crate) struct Baked {
    pub pixels: Pixels,
    /// Where the source's (0, 0) lies in `pixels`.
    pub origin: Vec2,
    /// Texels of `pixels` to one of the source's.
    pub scale: Vec2,
}

impl Baked {
    pub fn halved(self) -> Self {
        Self { pixels: self.pixels.shrunk(IVec2::ONE), origin: self.origin / 2.0, scale: self.scale / 2.0 }
    }
}

pub(crate) trait Recipe {
    fn key(&self) -> Key;
    fn owner(&self) -> Owner;
    fn bake(&self) -> Baked;
}

/// Part of an image.
pub(crate) struct ArtPiece<'a> {
    pub image: &'a Image,
    pub region: Region,
    pub repeats: IVec2,
    pub halvings: IVec2,
    /// Whether it needs a texture to itself.
    pub alone: bool,
}

/// How often to halve art that is seen at this many texels to a pixel, leaving between 0.85 and 1.7 of them.
#[inline]
pub(crate) fn halvings(texels_per_pixel: Vec2) -> IVec2 {
    let exponent = |ratio: f32| ((ratio / 0.85).to_bits() >> 23) as i32 - 127;
    IVec2::new(exponent(texels_per_pixel.x), exponent(texels_per_pixel.y)).clamp(IVec2::ZERO, IVec2::splat(14))
}

impl Recipe for ArtPiece<'_> {
    #[inline]
    fn key(&self) -> Key {
        let Self { image, region, repeats, halvings, alone } = *self;
        Key::Art { image: image.identity(), region, repeats, halvings, alone }
    }

    fn owner(&self) -> Owner {
        Owner::Image(self.image.downgrade())
    }

    fn bake(&self) -> Baked {
        let mut pixels = Pixels::cut(self.image, self.region);
        if self.repeats != IVec2::ONE {
            pixels = Pixels::from_fn(pixels.size * self.repeats, |at| pixels.clamped(at % pixels.size));
        }
        let (size, pixels) = (pixels.size, pixels.shrunk(self.halvings));
        // Halving rounds a size up. A material's `uv` must still end at 1.
        let scale = if self.alone {
            pixels.size.as_vec2() / size.as_vec2()
        } else {
            (IVec2::ONE << self.halvings).as_vec2().recip()
        };
        Baked { pixels, origin: Vec2::ZERO, scale }
    }
}

/// A figure at one size.
pub(crate) struct RasterPiece<'a> {
    pub figure: &'a Figure,
    pub scale: Vec2,
    pub shift: Vec2,
}

fn bits(pair: Vec2) -> [u32; 2] {
    pair.to_array().map(f32::to_bits)
}

impl Recipe for RasterPiece<'_> {
    fn key(&self) -> Key {
        Key::Raster { figure: self.figure.identity(), scale: bits(self.scale), shift: bits(self.shift) }
    }

    fn owner(&self) -> Owner {
        Owner::Figure { _held: self.figure.clone() }
    }

    fn bake(&self) -> Baked {
        let origin = -self.figure.extent(self.scale, self.shift).min.as_vec2();
        Baked { pixels: self.figure.rasterise(self.scale, self.shift), origin, scale: Vec2::ONE }
    }
}

/// The distance field of part of an image.
pub(crate) struct FieldPiece<'a> {
    pub image: &'a Image,
    pub region: Region,
    /// Field texels to one of the image's.
    pub density: Vec2,
    pub depth: i32,
    pub margin: i32,
    pub corners: Corners,
    pub filter: Filter,
}

impl Recipe for FieldPiece<'_> {
    fn key(&self) -> Key {
        let Self { image, region, density, depth, margin, corners, filter } = *self;
        Key::Field { image: image.identity(), region, density: bits(density), depth, margin, corners, filter }
    }

    fn owner(&self) -> Owner {
        Owner::Image(self.image.downgrade())
    }

    fn bake(&self) -> Baked {
        let size = (self.region.size() * self.density).round().max(Vec2::ONE);
        let scale = size / self.region.size();
        let halvings = if self.filter == Filter::Linear { halvings(scale.recip()) } else { IVec2::ZERO };
        let art =
            ArtPiece { image: self.image, region: self.region, repeats: IVec2::ONE, halvings, alone: false }.bake();
        let alpha = |at: IVec2| {
            let position = (at.as_vec2() + 0.5) / scale * art.scale;
            match self.filter {
                Filter::Linear => art.pixels.alpha_between(position),
                Filter::Nearest => art.pixels.clamped(position.as_ivec2())[3],
            }
        };
        let pixels = distance_field(alpha, size.as_ivec2(), self.margin, self.depth, self.corners);
        Baked { pixels, origin: Vec2::splat(self.margin as f32), scale }
    }
}
