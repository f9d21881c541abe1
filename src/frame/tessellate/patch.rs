//! A patch: a rectangle of some art, and where its four corners land in pixels. Drawing and picking both start from patches.

use macroquad::color::Color;
use macroquad::math::{Affine2, IVec2, Vec2};

use crate::assets::{Figure, Image, Region};
use crate::geometry::{Bounds, QuadCorners, from_unit_square};
use crate::scene::{Blend, Filter, Sprite};

/// Where a patch's texels come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A region of an image, laid side by side `repeats` times. Along an axis where that is 0, it is averaged.
    Image { image: &'a Image, region: Region, repeats: IVec2 },
    /// A figure, scaled and then shifted into texels. Of a tiled one, only the tile that starts at zero is kept.
    Figure { figure: &'a Figure, scale: Vec2, shift: Vec2 },
    /// The picture of the camera with this index.
    Target(u32),
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub fn image(image: &'a Image, region: Region) -> Self {
        Self::Image { image, region, repeats: IVec2::ONE }
    }

    /// Whether the art is at least half opaque at this texel position.
    pub fn is_body_at(&self, texel: Vec2) -> bool {
        match *self {
            Self::Image { image, region, .. } => {
                let at = (region.corner() + texel.as_ivec2().rem_euclid(region.extent())).as_uvec2();
                image.pixel(at.x, at.y)[3] >= 128
            }
            Self::Figure { figure, scale, shift } => figure.contains((texel - shift) / scale),
            Self::Target(_) => true,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Patch<'a> {
    pub source: Source<'a>,
    /// The texels of `source` that it shows.
    pub part: Bounds,
    /// Where the corners of `part` land, in pixels.
    pub corners: QuadCorners,
    /// Straight, and before the node's opacity.
    pub color: Color,
    pub blend: Blend,
    pub filter: Filter,
    pub part_of: PartOf<'a>,
}

/// The larger thing that a patch belongs to.
#[derive(Clone, Copy)]
pub(crate) enum PartOf<'a> {
    /// It is a whole glyph, figure or particle.
    Nothing,
    TileLayer,
    /// A sprite, with the patch's place in it if it is sliced or tiled.
    Sprite(&'a Sprite, Option<&'a LayoutPlace>),
    /// A rectangle of several patches. One of them describes the whole.
    Rectangle(Option<&'a RoundedRectangle>),
    /// A tiled figure. One of its patches has the transform from the figure to pixels.
    Figure(Option<&'a Affine2>),
}

/// Where a patch lies in a sliced or tiled sprite. Lengths are in texels, and are huge along an endless axis.
#[derive(Clone, Copy)]
pub(crate) struct LayoutPlace {
    /// The size of the whole sprite.
    pub whole: Vec2,
    /// From the sprite's top left to the patch's.
    pub before: Vec2,
    /// From the patch's bottom right to the sprite's.
    pub after: Vec2,
    /// How the art is cut and stretched. `None` if it is tiled.
    pub slices: Option<Slices>,
}

/// The four lines of a nine-slice grid on each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slices {
    /// In the art.
    pub from: [Vec2; 4],
    /// Where they are drawn.
    pub to: [Vec2; 4],
}

impl Slices {
    /// Each cell that is drawn with some area, as its part of the art and its place.
    pub fn cells(self) -> impl Iterator<Item = (Bounds, Bounds)> + Clone {
        let cell = |lines: [Vec2; 4], (row, column): (usize, usize)| {
            Bounds::new(Vec2::new(lines[column].x, lines[row].y), Vec2::new(lines[column + 1].x, lines[row + 1].y))
        };
        let all = (0..9).map(|index| (index / 3, index % 3));
        all.map(move |at| (cell(self.from, at), cell(self.to, at))).filter(|(_, place)| place.area() > 0.0)
    }
}

/// A rectangle centred on the origin of its own space.
#[derive(Clone, Copy)]
pub(crate) struct RoundedRectangle {
    pub half_size: Vec2,
    pub radius: f32,
    /// To pixels.
    pub transform: Affine2,
}

impl<'a> Patch<'a> {
    #[inline(always)]
    pub fn sprite(&self) -> Option<&'a Sprite> {
        if let PartOf::Sprite(sprite, _) = self.part_of { Some(sprite) } else { None }
    }

    /// From the texels of its source to pixels. It is not finite if `part` has no area.
    pub fn texels_to_pixels(&self) -> Affine2 {
        from_unit_square(&self.corners) * from_unit_square(&self.part.corners()).inverse()
    }
}
