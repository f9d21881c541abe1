//! What the atlas can hold, and how the pixels of each kind are made.

use std::sync::{Arc, Weak};

use macroquad::math::{IVec2, Vec2};

use crate::assets::{Figure, Image, Pixels, Region, WeakImage};
use crate::frame::distance::{Contour, Field};
use crate::geometry::{Area, bits};

/// Tells entries apart. It is plain words, as one is hashed for every quad of every frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// The address of the image, figure or contour. The entry's [`Owner`] keeps it from being reused.
    owner: usize,
    /// All else that the pixels depend on.
    settings: [u64; 2],
}

/// What an entry was made from.
pub(crate) enum Owner {
    Image(WeakImage),
    Figure { _held: Figure },
    Contour(Weak<Contour>),
}

impl Owner {
    pub fn is_dropped(&self) -> bool {
        match self {
            Self::Image(image) => image.is_dropped(),
            Self::Figure { .. } => false,
            Self::Contour(contour) => contour.strong_count() == 0,
        }
    }

    /// For how many frames an entry is kept once it is out of use. A zoom leaves a trail of some kinds behind it.
    pub fn frames_kept(&self) -> u64 {
        match self {
            Self::Image(_) => 3600,
            Self::Figure { .. } => 30,
            Self::Contour(_) => 600,
        }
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

pub(crate) trait AtlasSource: Copy {
    fn key(&self) -> Key;
    fn owner(&self) -> Owner;
    fn bake(&self) -> Baked;

    /// Whether it must have a texture to itself.
    fn stands_alone(&self) -> bool {
        false
    }
}

/// Part of an image.
#[derive(Clone, Copy)]
pub(crate) struct ImagePart<'a> {
    pub image: &'a Image,
    pub region: Region,
    /// 0 along an axis that is averaged.
    pub repeats: IVec2,
    /// How often each axis is halved.
    pub mip_levels: IVec2,
    pub alone: bool,
}

impl<'a> ImagePart<'a> {
    /// A part that may share a texture with others.
    #[inline(always)]
    pub fn packed(image: &'a Image, region: Region, repeats: IVec2, mip_levels: IVec2) -> Self {
        Self { image, region, repeats, mip_levels, alone: false }
    }

    /// A texture of the whole image and nothing else, as materials sample it.
    pub fn alone(image: &'a Image, mip_levels: IVec2) -> Self {
        Self { image, region: image.whole(), repeats: IVec2::ONE, mip_levels, alone: true }
    }
}

/// Halving any image this often leaves one texel.
const LAST_MIP_LEVEL: i32 = 14;

/// How often to halve art, given the squares of its texels to a pixel. That leaves between 0.85 and 1.7 of them.
#[inline(always)]
pub(crate) fn mip_levels(squared_texels_per_pixel: Vec2) -> IVec2 {
    let level = |square: f32| ((((square / (0.85 * 0.85)).to_bits() >> 23) as i32 - 127) >> 1).clamp(0, LAST_MIP_LEVEL);
    IVec2::new(level(squared_texels_per_pixel.x), level(squared_texels_per_pixel.y))
}

impl AtlasSource for ImagePart<'_> {
    #[inline(always)]
    fn key(&self) -> Key {
        let Self { image, region: Region { x, y, w, h }, repeats, mip_levels, alone } = *self;
        let variant =
            [repeats.x, repeats.y, mip_levels.x | i32::from(alone) << 8, mip_levels.y].map(|part| part as u16);
        Key { owner: image.identity(), settings: bytemuck::cast([[x, y, w, h], variant]) }
    }

    fn owner(&self) -> Owner {
        Owner::Image(self.image.downgrade())
    }

    fn bake(&self) -> Baked {
        let mut pixels = Pixels::cut(self.image, self.region);
        let repeats = self.repeats.max(IVec2::ONE);
        if repeats != IVec2::ONE {
            pixels = Pixels::from_fn(pixels.size * repeats, |at| pixels.clamped(at % pixels.size));
        }
        let mip_levels = IVec2::select(self.repeats.cmpeq(IVec2::ZERO), IVec2::splat(LAST_MIP_LEVEL), self.mip_levels);
        let full_size = pixels.size;
        let pixels = pixels.shrunk(mip_levels);
        // Halving rounds a size up. A material's `uv` must still end at 1.
        let scale = if self.alone {
            pixels.size.as_vec2() / full_size.as_vec2()
        } else {
            (IVec2::ONE << mip_levels).as_vec2().recip()
        };
        Baked { pixels, origin: Vec2::ZERO, scale }
    }

    fn stands_alone(&self) -> bool {
        self.alone
    }
}

/// A whole image as its file has it, for a material. Premultiplying would lose its colours where alpha is low.
#[derive(Clone, Copy)]
pub(crate) struct StraightImage<'a> {
    pub image: &'a Image,
    pub mip_levels: IVec2,
}

impl AtlasSource for StraightImage<'_> {
    fn key(&self) -> Key {
        // No part of an image has these settings.
        Key { owner: self.image.identity(), settings: [u64::MAX, bytemuck::cast(self.mip_levels.to_array())] }
    }

    fn owner(&self) -> Owner {
        Owner::Image(self.image.downgrade())
    }

    fn bake(&self) -> Baked {
        let size = self.image.whole().extent();
        let pixels = Pixels { size, texels: self.image.rgba().as_chunks().0.to_vec() }.shrunk_straight(self.mip_levels);
        Baked { scale: pixels.size.as_vec2() / size.as_vec2(), pixels, origin: Vec2::ZERO }
    }

    fn stands_alone(&self) -> bool {
        true
    }
}

/// A figure at one size. Of a tiled one, it is the tile that starts at zero.
#[derive(Clone, Copy)]
pub(crate) struct Raster<'a> {
    pub figure: &'a Figure,
    pub scale: Vec2,
    pub shift: Vec2,
}

impl AtlasSource for Raster<'_> {
    #[inline(always)]
    fn key(&self) -> Key {
        Key { owner: self.figure.identity(), settings: [self.scale, self.shift].map(bits) }
    }

    fn owner(&self) -> Owner {
        Owner::Figure { _held: self.figure.clone() }
    }

    fn bake(&self) -> Baked {
        let Self { figure, scale, shift } = *self;
        if !figure.is_tiled(scale) {
            let origin = -figure.extent(scale, shift).min.as_vec2();
            return Baked { pixels: figure.rasterise(scale, shift), origin, scale: Vec2::ONE };
        }
        // A border of the neighbours' texels hides the seams.
        let pixels = figure.rasterise_part(scale, shift, Area::of(IVec2::splat(Figure::TILE)).grown(1));
        let first = pixels.texels[0];
        if pixels.texels.iter().any(|texel| *texel != first) {
            return Baked { pixels, origin: Vec2::ONE, scale: Vec2::ONE };
        }
        // Most tiles lie all inside or all outside.
        let scale = Vec2::splat((Figure::TILE as f32).recip());
        Baked { pixels: Pixels::from_fn(IVec2::ONE, |_| first), origin: Vec2::ZERO, scale }
    }
}

impl AtlasSource for Field<'_> {
    fn key(&self) -> Key {
        // A contour is baked over its own bounds or over those of its shape, and the size tells the two apart.
        let (size, shear) = (self.area().size().element_sum(), (self.shear / Field::SHEAR_STEP) as i32);
        let shape = [self.inside | (self.corners as i32) << 12, self.outside, size, shear].map(|part| part as u16);
        Key { owner: Arc::as_ptr(self.contour).addr(), settings: [bits(self.density), bytemuck::cast(shape)] }
    }

    fn owner(&self) -> Owner {
        Owner::Contour(Arc::downgrade(self.contour))
    }

    fn bake(&self) -> Baked {
        Baked { pixels: Field::bake(self), origin: -self.area().min.as_vec2(), scale: self.density }
    }
}
