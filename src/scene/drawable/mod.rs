//! The things that a node can draw. Each kind gives its bounds and its colour here, and `frame` turns it into quads.

mod particles;
mod playback;
mod shape;
mod sprite;
mod text;
mod tiles;
mod trail;

use macroquad::color::Color;

pub use self::particles::{Particles, Space};
pub use self::playback::{Playback, Player};
pub(crate) use self::shape::Form;
pub use self::shape::Shape;
pub use self::sprite::{Art, Blend, Filter, Layout, Sprite};
pub use self::text::{Span, Text};
pub use self::tiles::*;
pub use self::trail::Trail;
use super::{Node, Scene, Shared};
use crate::assets::Font;
pub use crate::assets::TextAlign;
use crate::geometry::Bounds;

/// One of the things that a node draws. The matches that bound, colour and draw it are exhaustive, so a new kind cannot be forgotten.
#[derive(Clone, Copy)]
pub(crate) enum Drawable<'a> {
    Trail(&'a Trail),
    Tiles(&'a TileLayer),
    Shape(&'a Shape),
    Sprite(&'a Sprite),
    Particles(&'a Particles),
    Text(&'a Text),
}

/// A [`Drawable`] to change.
pub(crate) enum DrawableMut<'a> {
    Trail(&'a mut Trail),
    Tiles(&'a mut TileLayer),
    Shape(&'a mut Shape),
    /// Still shared: it is copied only if it is really written to.
    Sprite(&'a mut Shared<Sprite>),
    Particles(&'a mut Particles),
    Text(&'a mut Text),
}

impl Node {
    /// What it draws, in drawing order.
    pub(crate) fn drawables(&self) -> impl DoubleEndedIterator<Item = Drawable<'_>> {
        self.drawable_fields().into_iter().flatten()
    }

    /// Its sprite, if it draws nothing else.
    #[inline(always)]
    pub(crate) fn lone_sprite(&self) -> Option<&Sprite> {
        match self.drawable_fields() {
            [None, None, None, Some(Drawable::Sprite(sprite)), None, None] => Some(sprite),
            _ => None,
        }
    }

    #[inline(always)]
    fn drawable_fields(&self) -> [Option<Drawable<'_>>; 6] {
        // No `..`: a new field must be listed here, as a drawable or not.
        let Self {
            position: _,
            scale: _,
            rotation: _,
            opacity: _,
            z: _,
            visible: _,
            y_sort: _,
            hotspot: _,
            clip: _,
            flatten: _,
            pin: _,
            parallax: _,
            layers: _,
            outline: _,
            body: _,
            trail,
            tiles,
            shape,
            sprite,
            particles,
            text,
        } = self;
        [
            trail.as_deref().map(Drawable::Trail),
            tiles.as_deref().map(Drawable::Tiles),
            shape.as_deref().map(Drawable::Shape),
            sprite.as_deref().map(Drawable::Sprite),
            particles.as_deref().map(Drawable::Particles),
            text.as_deref().map(Drawable::Text),
        ]
    }

    /// What [`Self::drawables`] gives, to change.
    pub(crate) fn drawables_mut(&mut self) -> impl Iterator<Item = DrawableMut<'_>> {
        let Self {
            position: _,
            scale: _,
            rotation: _,
            opacity: _,
            z: _,
            visible: _,
            y_sort: _,
            hotspot: _,
            clip: _,
            flatten: _,
            pin: _,
            parallax: _,
            layers: _,
            outline: _,
            body: _,
            trail,
            tiles,
            shape,
            sprite,
            particles,
            text,
        } = self;
        (trail.as_deref_mut().map(DrawableMut::Trail).into_iter())
            .chain(tiles.as_deref_mut().map(DrawableMut::Tiles))
            .chain(shape.as_deref_mut().map(DrawableMut::Shape))
            .chain(sprite.as_mut().map(DrawableMut::Sprite))
            .chain(particles.as_deref_mut().map(DrawableMut::Particles))
            .chain(text.as_deref_mut().map(DrawableMut::Text))
    }

    /// Whether it has anything of its own to draw.
    pub fn draws(&self) -> bool {
        self.drawables().next().is_some()
    }

    /// The tint of its sprite, else the colour of its text, shape, particles, tiles or trail.
    pub fn tint(&self) -> Option<Color> {
        self.tinted_drawable().map(|(_, drawable)| drawable.color())
    }

    /// Sets what [`Self::tint`] gives.
    pub fn set_tint(&mut self, tint: Color) {
        let Some((index, _)) = self.tinted_drawable() else { return };
        match self.drawables_mut().nth(index).expect("both lists have the same order") {
            DrawableMut::Trail(trail) => trail.color = tint,
            DrawableMut::Tiles(tiles) => tiles.tint = tint,
            DrawableMut::Shape(shape) => shape.color = tint,
            DrawableMut::Sprite(sprite) => sprite.tint = tint,
            DrawableMut::Particles(particles) => particles.tint = tint,
            DrawableMut::Text(text) => text.color = tint,
        }
    }

    /// The drawable whose colour is the node's tint, with its index among them all.
    fn tinted_drawable(&self) -> Option<(usize, Drawable<'_>)> {
        self.drawables().enumerate().min_by_key(|(_, drawable)| match drawable {
            Drawable::Sprite(_) => 0,
            Drawable::Text(_) => 1,
            Drawable::Shape(_) => 2,
            Drawable::Particles(_) => 3,
            Drawable::Tiles(_) => 4,
            Drawable::Trail(_) => 5,
        })
    }

    /// The box round its own art at this age, in its own space.
    pub(crate) fn bounds(&self, scene: &Scene, age: f64) -> Bounds {
        self.drawables().map(|drawable| drawable.bounds(scene, age)).fold(Bounds::EMPTY, Bounds::union)
    }
}

impl Drawable<'_> {
    /// The name of its field.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Trail(_) => "trail",
            Self::Tiles(_) => "tiles",
            Self::Shape(_) => "shape",
            Self::Sprite(_) => "sprite",
            Self::Particles(_) => "particles",
            Self::Text(_) => "text",
        }
    }

    fn color(self) -> Color {
        match self {
            Self::Trail(trail) => trail.color,
            Self::Tiles(tiles) => tiles.tint,
            Self::Shape(shape) => shape.color,
            Self::Sprite(sprite) => sprite.tint,
            Self::Particles(particles) => particles.tint,
            Self::Text(text) => text.color,
        }
    }

    /// The box round its art when its node is `age` seconds old, in that node's space. Particles and trails have none.
    fn bounds(self, scene: &Scene, age: f64) -> Bounds {
        match self {
            Self::Tiles(tiles) => tiles.bounds(),
            Self::Shape(shape) => shape.bounds(),
            Self::Sprite(sprite) => sprite.bounds(scene, age),
            Self::Particles(_) | Self::Trail(_) => Bounds::EMPTY,
            Self::Text(text) => Bounds::anchored(text.typeset(&scene.font).size * text.size, text.anchor),
        }
    }

    /// A box that holds all that it draws at any age, for the spatial index. `None` if that depends on more than the
    /// drawable itself and the scene's `font`, such as on a camera.
    pub fn lasting_bounds(self, font: &Font) -> Option<Bounds> {
        match self {
            Self::Tiles(tiles) => Some(tiles.bounds()),
            Self::Shape(shape) => Some(shape.bounds()),
            Self::Sprite(sprite) => sprite.lasting_bounds(),
            Self::Trail(_) => None,
            Self::Particles(particles) => particles.lasting_bounds(),
            Self::Text(text) => Some(text.ink_bounds(&text.typeset(font))),
        }
    }
}
