//! Cameras: what each sees, from where, and where it draws.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Bloom, Blur, DropShadow, EffectTween, Follow, Grade, Layers, Lighting, Material, Outline};
use crate::geometry::Bounds;

/// One view of the scene.
#[derive(Clone, Debug)]
pub struct Camera {
    /// For [`Scene::camera`](crate::Scene::camera).
    pub name: String,
    /// Whether it draws and picks at all.
    pub visible: bool,
    /// What it sees.
    pub layers: Layers,
    /// The world point at its viewport's centre.
    pub position: Vec2,
    /// Design pixels to a world unit.
    pub zoom: f32,
    /// Degrees clockwise, so the world seems to turn the other way.
    pub rotation: f32,
    /// Its part of the picture, in fractions. This crops the view and never rescales it.
    pub viewport: Rect,
    /// Painted over the viewport first. `None` is black for the first camera on the window, and nothing for the rest.
    pub clear: Option<Color>,
    /// Applied in order.
    pub effects: Vec<Effect>,
    /// Draws to a texture of this name, for sprites and materials to show, instead of the window.
    pub target: Option<String>,
    /// How much of its movement from the scene's centre each layer feels. A node takes the first entry that it matches.
    pub parallax: Vec<(Layers, Vec2)>,
    /// A node to keep in view.
    pub follow: Option<Follow>,
    /// The part of the world that the view stays inside.
    pub bounds: Option<Rect>,
    /// Opaque. It is public only so that `..` can fill it in.
    #[doc(hidden)]
    pub shake: Shake,
    /// Opaque, likewise.
    #[doc(hidden)]
    pub tweens: Vec<EffectTween>,
}

/// Something that a camera does to its picture.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Draws rings round nodes.
    Outline(Outline),
    /// Multiplies the picture by the light that reaches it.
    Lighting(Lighting),
    /// Runs the picture through a material.
    Shader(Material),
    /// Blurs the picture.
    Blur(Blur),
    /// Draws shadows under nodes, as the nodes are drawn.
    DropShadow(DropShadow),
    /// Makes nodes glow.
    Bloom(Bloom),
    /// Changes the picture's colours.
    Grade(Grade),
}

impl Camera {
    /// Sees every layer and fills the window, with no effects.
    pub fn new(name: &str, position: Vec2) -> Self {
        Self {
            name: name.to_owned(),
            visible: true,
            layers: Layers::ALL,
            position,
            zoom: 1.0,
            rotation: 0.0,
            viewport: Rect::new(0.0, 0.0, 1.0, 1.0),
            clear: None,
            effects: Vec::new(),
            target: None,
            parallax: Vec::new(),
            follow: None,
            bounds: None,
            shake: Shake::default(),
            tweens: Vec::new(),
        }
    }

    /// Shakes the view by up to `strength` design pixels, dying away over `seconds`. `position` stays as it is.
    pub fn shake(&mut self, strength: f32, seconds: f32) {
        self.shake = Shake { strength, seconds, elapsed: 0.0 };
    }

    /// The part of `viewport` that lies in the picture.
    pub(crate) fn viewport_fractions(&self) -> Bounds {
        Bounds::from(self.viewport).intersection(Bounds::UNIT)
    }

    /// Its outline effects, in order.
    pub fn outlines(&self) -> impl Iterator<Item = &Outline> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Outline(outline) => Some(outline),
            _ => None,
        })
    }

    /// Its outline effects, to change.
    pub fn outlines_mut(&mut self) -> impl Iterator<Item = &mut Outline> {
        self.effects.iter_mut().filter_map(|effect| match effect {
            Effect::Outline(outline) => Some(outline),
            _ => None,
        })
    }

    /// The materials of its shader effects, in order.
    pub fn materials(&self) -> impl Iterator<Item = &Material> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Shader(material) => Some(material),
            _ => None,
        })
    }

    /// The materials of its shader effects, to change.
    pub fn materials_mut(&mut self) -> impl Iterator<Item = &mut Material> {
        self.effects.iter_mut().filter_map(|effect| match effect {
            Effect::Shader(material) => Some(material),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shake {
    strength: f32,
    seconds: f32,
    pub(crate) elapsed: f32,
}

impl Shake {
    /// In design pixels.
    pub(crate) fn offset(self) -> Vec2 {
        let left = (1.0 - self.elapsed / self.seconds).max(0.0);
        // Unrelated frequencies, so that the path does not visibly repeat.
        let swing = vec2((self.elapsed * 83.0).sin(), (self.elapsed * 67.0).cos());
        Some(swing * self.strength * left * left).filter(|offset| offset.is_finite()).unwrap_or_default()
    }
}
