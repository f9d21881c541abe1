//! Lights, how nodes take them, and the camera effect that shows them.

use macroquad::color::{BLACK, Color, WHITE};
use macroquad::math::Vec2;

use super::reload::keep;
use super::{Camera, Effect, Layers, NodeId, Scene, Tree};
use crate::assets::Image;
use crate::error::Result;

/// A camera effect that multiplies the picture by the light that reaches each pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// The light that is everywhere.
    pub ambient: Color,
    /// The layers whose nodes cast shadows, whether or not the camera draws them.
    pub shadows: Layers,
    /// Light from far away.
    pub sun: Option<Sun>,
    /// Rounds the light to this many steps between none and full. 0 leaves it smooth.
    pub bands: u32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: BLACK, shadows: Layers::NONE, sun: None, bands: 0 }
    }
}

/// Light that is equally bright everywhere, and whose shadows all fall one way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// What it adds where there is no shadow.
    pub color: Color,
    /// The way that shadows fall, in degrees clockwise from the right.
    pub angle: f32,
    /// How far shadows reach, in world units.
    pub length: f32,
    /// How much of a shadow is gone at its far end, from 0 to 1.
    pub fade: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self { color: WHITE, angle: 45.0, length: 64.0, fade: 0.0 }
    }
}

/// A light at a node's origin. It turns, scales and fades with the node. See [`Scene::set_light`].
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// Its alpha dims it.
    pub color: Color,
    /// Multiplies the colour.
    pub intensity: f32,
    /// Where it has faded to nothing.
    pub radius: f32,
    /// The radius of the disc that shines. A larger one has softer shadows, and 0 has hard ones.
    pub size: f32,
    /// How far it is above the picture. Only sprites with a normal map feel this.
    pub height: f32,
    /// The width of its beam in degrees, about the node's x axis.
    pub cone: f32,
    /// The part of the beam's width over which its sides fade, from 0 to 1.
    pub feather: f32,
    /// The most of its intensity that it loses as it flickers, from 0 to 1.
    pub flicker: f32,
    /// Whether casters stop it.
    pub shadows: bool,
    /// Takes the place of the fade with distance. It is stretched over a square that is two radii wide.
    pub image: Option<Image>,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            color: WHITE,
            intensity: 1.0,
            radius: 200.0,
            size: 0.0,
            height: 50.0,
            cone: 360.0,
            feather: 0.25,
            flicker: 0.0,
            shadows: true,
            image: None,
        }
    }
}

impl Light {
    /// A light that shines all round, with hard shadows.
    pub fn new(color: Color, radius: f32) -> Self {
        Self { color, radius, ..Self::default() }
    }

    /// How far from its node it can shine, in that node's space.
    pub(crate) fn reach(&self) -> f32 {
        self.radius * if self.image.is_some() { std::f32::consts::SQRT_2 } else { 1.0 }
    }

    /// Its intensity at a time. Lights with different seeds flicker out of step.
    pub(crate) fn intensity_at(&self, seconds: f64, seed: u32) -> f32 {
        if self.flicker == 0.0 {
            return self.intensity;
        }
        // Unrelated frequencies, so that the pattern does not visibly repeat.
        let waves = [7.3, 12.9, 23.1].map(|speed| ((seconds + f64::from(seed) * 1.7) * speed).sin() as f32);
        self.intensity * (1.0 - self.flicker.clamp(0.0, 1.0) * (0.5 + waves.iter().sum::<f32>() / 6.0))
    }
}

/// A node's part in lighting. Few nodes have one, so it is kept with their notes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct NodeLighting {
    pub light: Option<Box<Light>>,
    pub unlit: bool,
    pub foot: Option<Vec2>,
}

impl NodeLighting {
    pub const NONE: &Self = &Self { light: None, unlit: false, foot: None };

    /// Whether the node's subtree is lit in a way of its own.
    pub fn is_inherited(&self) -> bool {
        self.unlit || self.foot.is_some()
    }

    /// How far from the node its light and its foot reach, in its own space.
    pub(super) fn reach(&self) -> f32 {
        let foot = self.foot.map_or(0.0, |size| size.abs().max_element() / 2.0);
        self.light.as_ref().map_or(foot, |light| light.reach().max(foot))
    }

    /// Takes each setting from `live`, unless the author has changed it since `before`.
    pub(super) fn merge(&mut self, before: &Self, live: Self) {
        keep(&mut self.light, &before.light, live.light);
        keep(&mut self.unlit, &before.unlit, live.unlit);
        keep(&mut self.foot, &before.foot, live.foot);
    }
}

impl Tree {
    /// The node's lighting if its subtree inherits any of that. It reads no notes for a node that has none.
    pub fn inherited_lighting(&self, id: NodeId) -> &NodeLighting {
        if self.slots[id].has_inherited_extras { self.notes[id].lighting() } else { NodeLighting::NONE }
    }
}

impl Camera {
    /// Its first lighting effect.
    pub fn lighting(&self) -> Option<&Lighting> {
        self.effects
            .iter()
            .find_map(|effect| if let Effect::Lighting(lighting) = effect { Some(lighting) } else { None })
    }

    /// Its first lighting effect, to change.
    pub fn lighting_mut(&mut self) -> Option<&mut Lighting> {
        let mut effects = self.effects.iter_mut();
        effects.find_map(|effect| if let Effect::Lighting(lighting) = effect { Some(lighting) } else { None })
    }
}

impl Scene {
    /// The node's light, if it has one.
    pub fn light(&self, id: NodeId) -> Option<&Light> {
        self.tree.notes.get(id)?.lighting().light.as_deref()
    }

    /// The node's light, to change.
    pub fn light_mut(&mut self, id: NodeId) -> Option<&mut Light> {
        self.light(id)?;
        self.tree.mark_stale(id);
        self.tree.notes[id].extras_mut().lighting.light.as_deref_mut()
    }

    /// Gives a node a light or, with `None`, takes it away.
    #[track_caller]
    pub fn set_light(&mut self, id: NodeId, light: impl Into<Option<Light>>) -> Result<()> {
        self.change_lighting(id, |lighting| lighting.light = light.into().map(Box::new))
    }

    /// Sets whether a node and its subtree keep their own colours under a [`Lighting`].
    #[track_caller]
    pub fn set_unlit(&mut self, id: NodeId, unlit: bool) -> Result<()> {
        self.change_lighting(id, |lighting| lighting.unlit = unlit)
    }

    /// Stands a node and its subtree upright on an oval of this size. They are lit as that oval is, and only it casts.
    #[track_caller]
    pub fn set_foot(&mut self, id: NodeId, size: impl Into<Option<Vec2>>) -> Result<()> {
        self.change_lighting(id, |lighting| lighting.foot = size.into())
    }

    #[track_caller]
    fn change_lighting(&mut self, id: NodeId, change: impl FnOnce(&mut NodeLighting)) -> Result<()> {
        self.tree.slot(id)?;
        self.tree.mark_stale(id);
        let mut notes = self.tree.take_notes(id);
        change(&mut notes.extras_mut().lighting);
        self.tree.put_notes(id, notes);
        Ok(())
    }
}
