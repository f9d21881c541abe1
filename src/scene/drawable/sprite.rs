//! Sprites: which picture a node shows, and how.

use macroquad::color::{Color, WHITE};
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};

use super::Playback;
use crate::assets::{Frame, Image, Region, Sheet};
use crate::geometry::Bounds;
use crate::scene::{Material, Scene, Stroke};

/// A picture drawn at a node, one texel to a world unit.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// What it shows.
    pub art: Art,
    /// The part of an [`Art::Image`] to show. If it reaches outside the image, nothing is drawn.
    pub region: Option<Region>,
    /// The point that lies on the node, as a fraction of the size. `None` is the atlas's pivot, else the centre.
    pub anchor: Option<Vec2>,
    /// Multiplies the art's colours.
    pub tint: Color,
    /// Mirrors the art within its rectangle.
    pub flip_x: bool,
    /// Turns the art upside down within its rectangle.
    pub flip_y: bool,
    /// How it mixes with what lies beneath.
    pub blend: Blend,
    /// `None` takes the scene's.
    pub filter: Option<Filter>,
    /// Stretches or repeats the art to another size.
    pub layout: Option<Box<Layout>>,
    /// A line along its edge. Not drawn on an [`Art::Target`].
    pub stroke: Option<Box<Stroke>>,
    /// A shader that draws it.
    pub material: Option<Material>,
    /// A normal map for lights: an image that is laid out as its own is, or a sheet with the same frames.
    pub normals: Option<Box<Art>>,
}

impl Sprite {
    /// Shows an [`Image`], the first frame of a [`Sheet`], or any other [`Art`].
    pub fn new(art: impl Into<Art>) -> Self {
        Self {
            art: art.into(),
            region: None,
            anchor: None,
            tint: WHITE,
            flip_x: false,
            flip_y: false,
            blend: Blend::Normal,
            filter: None,
            layout: None,
            stroke: None,
            material: None,
            normals: None,
        }
    }

    /// Gives it a stroke, or with `None` takes it away.
    pub fn set_stroke(&mut self, stroke: impl Into<Option<Stroke>>) {
        self.stroke = stroke.into().map(Box::new);
    }

    /// Gives it a layout, or with `None` takes it away.
    pub fn set_layout(&mut self, layout: impl Into<Option<Layout>>) {
        self.layout = layout.into().map(Box::new);
    }

    /// The rectangle that it fills in its node's space, if its art has this size and pivot.
    #[inline(always)]
    pub(crate) fn rectangle(&self, art_size: Vec2, pivot: Option<Vec2>) -> Bounds {
        let anchor = self.anchor.or(pivot).unwrap_or(Vec2::splat(0.5));
        match self.layout.as_deref() {
            None => Bounds::anchored(art_size, anchor),
            Some(Layout::Sliced { size, .. }) => Bounds::anchored(*size, anchor),
            Some(Layout::Tiled(size)) => {
                let (endless, finite) = (size.cmpeq(Vec2::INFINITY), Bounds::anchored(*size, anchor));
                Bounds::new(
                    Vec2::select(endless, Bounds::HUGE.min, finite.min),
                    Vec2::select(endless, Bounds::HUGE.max, finite.max),
                )
            }
        }
    }

    /// The part of `image` that it shows. `None` if its `region` reaches outside the image.
    #[inline(always)]
    pub(crate) fn region_of(&self, image: &Image) -> Option<Region> {
        self.region.map_or(Some(image.whole()), |region| region.fits(image).then_some(region))
    }

    /// The part of its normal map that goes with this part of its art.
    pub(crate) fn normals_of(&self, image: &Image, region: Region) -> Option<(&Image, Region)> {
        match (self.normals.as_deref()?, &self.art) {
            (Art::Image(map), _) => region.fits(map).then_some((map, region)),
            (Art::Sheet(maps), Art::Sheet(own)) => {
                let mut pairs = own.sheet.frames().iter().zip(maps.sheet.frames());
                let (_, map) =
                    pairs.find(|(frame, _)| frame.region == region && frame.image.identity() == image.identity())?;
                (map.region.size() == region.size()).then_some((&map.image, map.region))
            }
            _ => None,
        }
    }

    pub(super) fn bounds(&self, scene: &Scene, age: f64) -> Bounds {
        match &self.art {
            Art::Image(image) => self.image_bounds(image),
            Art::Sheet(playback) => self.frame_bounds(playback.frame_at(age)),
            Art::Target(name) => scene.target_index(name).map_or(Bounds::EMPTY, |camera| {
                self.rectangle(scene.cameras[camera].viewport_fractions().size() * scene.size, None)
            }),
        }
    }

    pub(super) fn lasting_bounds(&self) -> Option<Bounds> {
        match &self.art {
            // A stroke's width may be in screen pixels.
            _ if self.stroke.is_some() => None,
            Art::Image(image) => Some(self.image_bounds(image)),
            Art::Sheet(playback) => playback.frames().map(|frame| self.frame_bounds(frame)).reduce(Bounds::union),
            Art::Target(_) => None,
        }
    }

    fn image_bounds(&self, image: &Image) -> Bounds {
        self.region_of(image).map_or(Bounds::EMPTY, |region| self.rectangle(region.size(), None))
    }

    fn frame_bounds(&self, frame: &Frame) -> Bounds {
        self.rectangle(frame.region.size() / frame.scale, frame.pivot)
    }

    /// Whether it has no layout, stroke, material or normal map, and so is drawn as one plain quad.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.layout.is_none() && self.stroke.is_none() && self.material.is_none() && self.normals.is_none()
    }

    /// The bits of every field that a plain sprite has besides its art.
    #[inline(always)]
    pub(crate) fn settings(&self) -> [u64; 5] {
        let Self {
            region,
            anchor,
            tint,
            flip_x,
            flip_y,
            blend,
            filter,
            art: _,
            layout: _,
            stroke: _,
            material: _,
            normals: _,
        } = *self;
        let pair = bytemuck::cast::<[f32; 2], u64>;
        let filter = filter.map_or(u8::MAX, |filter| filter as u8);
        let choices =
            [flip_x.into(), flip_y.into(), blend as u8, filter, region.is_some().into(), anchor.is_some().into(), 0, 0];
        [
            region.map_or(0, |region| bytemuck::cast([region.x, region.y, region.w, region.h])),
            anchor.map_or(0, |anchor| pair(anchor.to_array())),
            pair([tint.r, tint.g]),
            pair([tint.b, tint.a]),
            u64::from_ne_bytes(choices),
        ]
    }

    /// Whether both are plain, and show the same still image in the same way.
    pub(crate) fn can_share_with(&self, other: &Self) -> bool {
        let same_image =
            matches!((&self.art, &other.art), (Art::Image(a), Art::Image(b)) if a.identity() == b.identity());
        same_image && self.is_plain() && other.is_plain() && self.settings() == other.settings()
    }
}

/// Where a sprite's picture comes from.
#[derive(Clone, Debug)]
pub enum Art {
    /// A still image.
    Image(Image),
    /// A frame or an animation of a sheet. [`Scene::animate`](crate::Scene::animate) controls it.
    Sheet(Box<Playback>),
    /// The picture of the camera whose `target` has this name.
    Target(Box<str>),
}

impl From<Image> for Art {
    fn from(image: Image) -> Self {
        Self::Image(image)
    }
}

impl From<Sheet> for Art {
    fn from(sheet: Sheet) -> Self {
        Self::Sheet(Box::new(Playback::new(sheet)))
    }
}

/// How art fills a size other than its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// Stretched, except for its borders: a nine-slice panel.
    Sliced {
        /// The size to fill, in world units.
        size: Vec2,
        /// Left, top, right and bottom, in texels.
        borders: [f32; 4],
    },
    /// Repeated over this size. Along an axis that is infinite it repeats across any view, as a backdrop.
    Tiled(Vec2),
}

/// How a drawable mixes with what lies beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Blend {
    /// Covers it.
    #[default]
    Normal,
    /// Brightens it, as light does.
    Add,
    /// Darkens it, as a shadow does.
    Multiply,
}

/// How art is sampled between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Filter {
    /// Smoothly, and from a smaller copy when it is shrunk.
    #[default]
    Linear,
    /// In hard squares at whole pixels, for pixel art.
    Nearest,
    /// As `Nearest`, but a pixel that two texels share is a blend of them, so that texels look even at any zoom.
    Sharp,
}
