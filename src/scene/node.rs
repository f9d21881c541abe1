//! A node: a transform, and the things drawn at it.

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, vec2};

use super::{Body, Layers, NodeOutline, Particles, Shape, Shared, Sprite, Text, TileLayer, Trail};
use crate::geometry::direction;

/// One node of a [`Scene`](crate::Scene). Its fields are those of the scene file.
///
/// It draws its trail, tiles, shape, sprite, particles and text in that order, and then its children.
/// One whose transform is zero or not finite draws nothing. [`Node::set`] fills any of the boxed fields.
#[derive(Clone, Debug)]
#[repr(C)] // What games change most comes first, to share a cache line with the check of its id.
pub struct Node {
    /// In its parent's space.
    pub position: Vec2,
    /// Negative mirrors.
    pub scale: Vec2,
    /// Degrees clockwise.
    pub rotation: f32,
    /// From 0 to 1, times its parent's.
    pub opacity: f32,
    /// Added to its parent's. Higher is drawn later.
    pub z: f32,
    /// Whether it and its subtree are drawn and picked.
    pub visible: bool,
    /// Draws the children in order of their y, each with its subtree as one.
    pub y_sort: bool,
    /// Makes it pickable all over its art's rectangle, even at zero opacity.
    pub hotspot: bool,
    /// Its descendants show only where its own art has alpha, before any opacity or colour.
    pub clip: bool,
    /// Its subtree is one picture: it fades as one, and `z` inside it orders only its own parts.
    pub flatten: bool,
    /// Its `position` counts from this fraction of the camera's view, in design pixels, whatever the camera and its
    /// ancestors do.
    pub pin: Option<Vec2>,
    /// How much of a camera's movement it feels, times its parent's and its layer's.
    pub parallax: Vec2,
    /// `None` takes the parent's.
    pub layers: Option<Layers>,
    /// A ring style for it and its subtree. Also puts them on [`Layers::OUTLINE`].
    pub outline: Option<Box<NodeOutline>>,
    /// A solid shape, apart from its art.
    pub body: Option<Box<Body>>,
    /// A ribbon along where it has been.
    pub trail: Option<Box<Trail>>,
    /// A layer of a tile map.
    pub tiles: Option<Box<TileLayer>>,
    /// A filled shape or a line.
    pub shape: Option<Box<Shape>>,
    /// A particle emitter.
    pub particles: Option<Box<Particles>>,
    /// Text.
    pub text: Option<Box<Text>>,
    /// A picture.
    pub sprite: Option<Shared<Sprite>>,
}

impl Default for Node {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            opacity: 1.0,
            z: 0.0,
            visible: true,
            y_sort: false,
            hotspot: false,
            clip: false,
            flatten: false,
            pin: None,
            parallax: Vec2::ONE,
            layers: None,
            outline: None,
            body: None,
            trail: None,
            tiles: None,
            shape: None,
            particles: None,
            text: None,
            sprite: None,
        }
    }
}

impl Node {
    /// A node that draws a [`Sprite`], [`Text`], [`Shape`] or [`Particles`].
    pub fn new(drawable: impl Into<Self>) -> Self {
        drawable.into()
    }

    /// The same node at another position.
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { position: vec2(x, y), ..self }
    }

    /// Outlines it and its subtree. `outline = None` takes the ring away.
    pub fn set_outline(&mut self, color: Color, width: f32) {
        **self.outline.get_or_insert_default() = NodeOutline { color: Some(color), width: Some(width) };
    }

    /// Replaces its words and spans, keeping their style. A node without text gets some in the default style.
    pub fn set_text(&mut self, string: impl Into<String>) {
        let text = self.text.get_or_insert_default();
        text.string = string.into();
        text.spans.clear();
    }

    /// From its own space to its parent's.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        let along = if self.rotation == 0.0 { Vec2::X } else { direction(self.rotation) };
        Affine2::from_cols(along * self.scale.x, along.perp() * self.scale.y, self.position)
    }

    /// From its own space to wherever `parent` takes its parent's.
    #[inline]
    pub(crate) fn transform_under(&self, parent: &Affine2) -> Affine2 {
        *parent * self.transform()
    }

    /// Its layers, given its parent's.
    #[inline]
    pub(crate) fn mask(&self, inherited: Layers) -> Layers {
        self.layers.unwrap_or(inherited) | if self.outline.is_some() { Layers::OUTLINE } else { Layers::NONE }
    }
}

impl From<Sprite> for Node {
    fn from(sprite: Sprite) -> Self {
        Self { sprite: Some(sprite.into()), ..Self::default() }
    }
}

impl From<Text> for Node {
    fn from(text: Text) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }
}

impl From<Shape> for Node {
    fn from(shape: Shape) -> Self {
        Self { shape: Some(shape.into()), ..Self::default() }
    }
}

impl From<Particles> for Node {
    fn from(particles: Particles) -> Self {
        Self { particles: Some(particles.into()), ..Self::default() }
    }
}

impl From<Trail> for Node {
    fn from(trail: Trail) -> Self {
        Self { trail: Some(trail.into()), ..Self::default() }
    }
}
