//! The names by which a plan knows its textures.

use macroquad::math::{IVec2, ivec2};

/// Textures hold premultiplied alpha, top row first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum TextureId {
    /// One transparent texel.
    #[default]
    Blank,
    /// The output, when that is not a window.
    Output,
    /// A page of the atlas.
    Page(u32),
    /// The `target` of the camera with this index.
    Target(u32),
    /// A target's shade, or a smaller copy of either.
    TargetCopy(TargetCopy),
    /// A camera's picture on its way into an effect that reads it. Each camera has up to three.
    Canvas(u32),
    /// The same for its shade; see `passes::shade`.
    ShadeCanvas(u32),
    /// An `Integer` scene's picture before it is enlarged.
    Design,
    /// A page of the lights' shadow maps.
    ShadowMaps(u32),
    /// Working space for a pass, which keeps nothing in it.
    Scratch(Scratch),
}

/// The passes that use these describe them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u32)]
pub(crate) enum Scratch {
    Rings,
    RingDepths,
    OutlinedArt,
    Bodies,
    Cover,
    FaintCover,
    Columns,
    Light,
    Normals,
    Unlit,
    Upright,
    /// A clipped or flattened subtree that lies in this many others.
    Layer(u32),
    Mask,
    BlurSource,
    /// Two that take turns.
    Blur(u32),
}

impl From<Scratch> for TextureId {
    fn from(scratch: Scratch) -> Self {
        Self::Scratch(scratch)
    }
}

/// A camera's target or its shade, halved a number of times along each axis. It is one word, so that textures
/// compare quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TargetCopy(u32);

impl TargetCopy {
    pub fn texture(camera: u32, is_shade: bool, mip_levels: IVec2) -> TextureId {
        if !is_shade && mip_levels == IVec2::ZERO {
            return TextureId::Target(camera);
        }
        TextureId::TargetCopy(Self(camera << 9 | u32::from(is_shade) << 8 | (mip_levels.x << 4 | mip_levels.y) as u32))
    }

    /// The size of a copy of a target of this size.
    pub fn size(whole: IVec2, mip_levels: IVec2) -> IVec2 {
        ((whole - 1) >> mip_levels) + 1
    }

    pub fn camera(self) -> u32 {
        self.0 >> 9
    }

    pub fn is_shade(self) -> bool {
        self.0 >> 8 & 1 == 1
    }

    pub fn mip_levels(self) -> IVec2 {
        ivec2(self.0 as i32 >> 4, self.0 as i32) & 15
    }
}
