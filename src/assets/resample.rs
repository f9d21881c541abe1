//! Pixels on their way to the GPU: premultiplied, shrunk and padded.

use macroquad::math::{IVec2, ivec2};

use super::{Image, Region};

/// A block of RGBA texels, top row first. Colours in it have premultiplied alpha.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pixels {
    pub size: IVec2,
    pub texels: Vec<[u8; 4]>,
}

impl Pixels {
    pub fn from_fn(size: IVec2, mut texel: impl FnMut(IVec2) -> [u8; 4]) -> Self {
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            texels.extend((0..size.x).map(|x| texel(ivec2(x, y))));
        }
        Self { size, texels }
    }

    /// A region of an image, premultiplied so that filtering makes no fringes.
    pub fn cut(image: &Image, region: Region) -> Self {
        let mut texels = Vec::with_capacity(region.extent().element_product() as usize);
        for y in 0..region.h {
            let row = &image.row(u32::from(region.y + y))[region.x.into()..][..region.w.into()];
            texels.extend(row.iter().map(|&[r, g, b, a]| {
                let times_alpha = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
                [times_alpha(r), times_alpha(g), times_alpha(b), a]
            }));
        }
        Self { size: region.extent(), texels }
    }

    /// The texel at `position`, or the nearest one if that is outside.
    #[inline]
    pub fn clamped(&self, position: IVec2) -> [u8; 4] {
        let IVec2 { x, y } = position.clamp(IVec2::ZERO, self.size - 1);
        self.texels[(y * self.size.x + x) as usize]
    }

    /// Halves each axis as many times as `halvings` says, by averaging.
    pub fn shrunk(self, halvings: IVec2) -> Self {
        let mean = |four: [[u8; 4]; 4]| {
            std::array::from_fn(|channel| ((four.iter().map(|t| u16::from(t[channel])).sum::<u16>() + 2) / 4) as u8)
        };
        self.shrunk_by(halvings, mean)
    }

    /// The same for straight alpha. A colour counts by its alpha, and among clear texels all count alike.
    pub fn shrunk_straight(self, halvings: IVec2) -> Self {
        let mean = |four: [[u8; 4]; 4]| {
            let by_alpha = four.map(|texel| 1024 * u32::from(texel[3]) + 1);
            std::array::from_fn(|channel| {
                let weights = if channel == 3 { [1; 4] } else { by_alpha };
                let sum: u32 = four.iter().zip(weights).map(|(texel, weight)| u32::from(texel[channel]) * weight).sum();
                let total: u32 = weights.iter().sum();
                ((sum + total / 2) / total) as u8
            })
        };
        self.shrunk_by(halvings, mean)
    }

    fn shrunk_by(self, halvings: IVec2, mean: impl Fn([[u8; 4]; 4]) -> [u8; 4]) -> Self {
        if halvings == IVec2::ZERO {
            return self;
        }
        let step = halvings.min(IVec2::ONE);
        let halved = Self::from_fn((self.size + step) >> step, |at| {
            mean([IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|k| self.clamped((at << step) + k * step)))
        });
        halved.shrunk_by(halvings - step, mean)
    }

    /// Repeats the outer texels once more all round, so that filtering never reaches a neighbour in the atlas.
    pub fn extruded(&self) -> Self {
        let mut texels = Vec::with_capacity((self.size + 2).element_product() as usize);
        for y in -1..=self.size.y {
            let row = &self.texels[(y.clamp(0, self.size.y - 1) * self.size.x) as usize..][..self.size.x as usize];
            texels.extend(row.first().into_iter().chain(row).chain(row.last()));
        }
        Self { size: self.size + 2, texels }
    }
}

/// A premultiplied texel with straight alpha. Added light can outshine its alpha, which is then raised to hold it.
pub(crate) fn unpremultiply(texel @ [r, g, b, a]: [u8; 4]) -> [u8; 4] {
    let alpha = a.max(r).max(g).max(b);
    if a == 255 || alpha == 0 {
        return texel;
    }
    let straight = |channel: u8| ((u16::from(channel) * 255 + u16::from(alpha) / 2) / u16::from(alpha)) as u8;
    [straight(r), straight(g), straight(b), alpha]
}
