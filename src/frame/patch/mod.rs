//! Cuts whatever a node draws into patches: parallelograms of art. Drawing and picking both start from these.

mod figures;
mod sprite;

use macroquad::color::Color;
use macroquad::math::{Affine2, IVec2, Vec2};

use super::view::Framing;
use super::walk::Placed;
use crate::assets::{Figure, Image, Region};
use crate::geometry::{Bounds, Corners};
use crate::scene::{Blend, Filter, Form, Node, Particles, Scene, Sprite, TileLayer};

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A region of an image, laid side by side `repeats` times.
    Image { image: &'a Image, region: Region, repeats: IVec2 },
    /// A figure, scaled and then shifted into texels.
    Figure { figure: &'a Figure, scale: Vec2, shift: Vec2 },
    /// The picture of the camera with this index.
    Target(u32),
}

impl<'a> Source<'a> {
    fn image(image: &'a Image, region: Region) -> Self {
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

pub(crate) struct Patch<'a> {
    pub source: Source<'a>,
    /// The texels of `source` that it shows.
    pub part: Bounds,
    /// Where the corners of `part` land, in pixels.
    pub corners: Corners,
    /// Straight, and before the node's opacity.
    pub color: Color,
    pub blend: Blend,
    pub filter: Filter,
    /// The sprite that it is part of, for its stroke and material.
    pub sprite: Option<&'a Sprite>,
}

/// Takes patches.
pub(crate) trait Sink {
    fn take(&mut self, placed: &Placed, patch: &Patch);
}

/// Cuts the nodes of one view.
#[derive(Clone, Copy)]
pub(crate) struct Cutter<'a> {
    pub scene: &'a Scene,
    pub framing: Framing,
    /// Patches that lie outside these pixels may be left out.
    pub window: Bounds,
    pub with_particles: bool,
}

impl Cutter<'_> {
    /// Gives the node's patches in drawing order.
    #[inline]
    pub fn cut(&self, placed: &Placed, sink: &mut impl Sink) {
        let node = placed.node;
        if let Some(tiles) = &node.tiles {
            self.tiles(placed, tiles, sink);
        }
        if let Some(shape) = &node.shape {
            self.shape(placed, shape, sink);
        }
        if let Some(sprite) = &node.sprite {
            self.sprite(placed, sprite, sink);
        }
        if let Some(particles) = node.particles.as_ref().filter(|_| self.with_particles) {
            self.particles(placed, particles, sink);
        }
        if let Some(text) = &node.text {
            self.text(placed, text, sink);
        }
    }

    /// The rectangle of the node's art in its own space. Particles have none.
    pub fn extent(&self, node: &Node, age: f64) -> Bounds {
        let tiles = node.tiles.as_ref().map(|tiles| tiles.bounds());
        let shape = node.shape.as_ref().map(|shape| match &shape.form {
            Form::Rect { size, .. } => Bounds::anchored(*size, shape.anchor),
            Form::Polygon { figure, .. } | Form::Line { figure, .. } => figure.bounds,
        });
        let sprite = node.sprite.as_ref().and_then(|sprite| Some(self.picture(sprite, age)?.extent));
        let text = node
            .text
            .as_ref()
            .map(|text| Bounds::anchored(text.typeset(&self.scene.font).size * text.size, text.anchor));
        [tiles, shape, sprite, text].into_iter().flatten().fold(Bounds::EMPTY, Bounds::union)
    }

    /// The window in a node's own space.
    fn window_in(&self, transform: &Affine2) -> Bounds {
        Bounds::around(&self.window.transformed(&transform.inverse()))
    }

    fn shows(&self, extent: Bounds, transform: &Affine2) -> bool {
        Bounds::around(&extent.transformed(transform)).overlaps(self.window)
    }

    fn tiles(&self, placed: &Placed, tiles: &TileLayer, sink: &mut impl Sink) {
        let (color, filter) = (tiles.tint, self.scene.filter);
        tiles.tiles_in(self.window_in(&placed.transform), placed.age, |image, region, corners| {
            let corners = corners.map(|corner| placed.transform.transform_point2(corner));
            let (source, part) = (Source::image(image, region), Bounds::new(Vec2::ZERO, region.size()));
            sink.take(placed, &Patch { source, part, corners, color, blend: Blend::Normal, filter, sprite: None });
        });
    }

    fn particles(&self, placed: &Placed, particles: &Particles, sink: &mut impl Sink) {
        let (travel, largest) = particles.extremes();
        let size = particles.image.as_ref().map_or(Vec2::splat(2.0), |image| image.whole().size());
        if !self.shows(Bounds::new(-travel, travel).grown(size.length() * largest), &placed.transform) {
            return;
        }
        let (source, part, extent, filter) = match &particles.image {
            Some(image) => {
                let centred = Bounds::anchored(size, Vec2::splat(0.5));
                (Source::image(image, image.whole()), Bounds::new(Vec2::ZERO, size), centred, self.scene.filter)
            }
            None => {
                let (source, part, extent) = self.disc(&placed.transform, largest);
                (source, part, extent, Filter::Linear)
            }
        };
        for particle in particles.alive(placed.age) {
            let own = Affine2::from_cols(particle.along, particle.along.perp(), particle.position);
            let corners = extent.transformed(&(placed.transform * own));
            let (color, blend) = (particle.color, particles.blend);
            sink.take(placed, &Patch { source, part, corners, color, blend, filter, sprite: None });
        }
    }
}

/// Gives the nine parts of a grid whose lines run through four points in texels, and through four in a node's space.
fn nine_slices(texels: [Vec2; 4], places: [Vec2; 4], mut each: impl FnMut(Bounds, Bounds)) {
    for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
        let cell = |lines: [Vec2; 4]| {
            Bounds::new(Vec2::new(lines[column].x, lines[row].y), Vec2::new(lines[column + 1].x, lines[row + 1].y))
        };
        if cell(places).area() > 0.0 {
            each(cell(texels), cell(places));
        }
    }
}
