//! Draws the batches of a draw list, for any pass that needs their art.

use macroquad::math::{IVec2, Vec2};

use super::context::Context;
use crate::frame::atlas::ImagePart;
use crate::frame::draw_list::{Batch, Shading};
use crate::frame::plan::{Blending, DrawState, TextureId};
use crate::frame::program::{BuiltIn, Program};
use crate::frame::quad::Polygon;
use crate::geometry::Area;
use crate::scene::{Blend, Input, Material};

impl From<Blend> for Blending {
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Normal => Self::Over,
            Blend::Add => Self::Add,
            Blend::Multiply => Self::Multiply,
        }
    }
}

impl Context<'_> {
    /// How a batch is drawn. `None` if it is left out, as its material reads the target that is being drawn.
    pub(super) fn state_of(&mut self, batch: &Batch, clip: Area) -> Option<DrawState> {
        let list = self.list;
        let state = |program, field| DrawState::new(program, batch.key.blend.into(), clip, &[batch.key.texture, field]);
        match batch.shading {
            Shading::Plain => Some(state(BuiltIn::Sprite { tinted: list.is_tinted }, TextureId::Blank)),
            Shading::Silhouette => Some(state(BuiltIn::Silhouette, TextureId::Blank)),
            Shading::Stroke(index) => {
                let stroke = &list.strokes[index as usize];
                Some(state(BuiltIn::Stroke { with_art: stroke.with_art }, stroke.field))
            }
            Shading::Material(index) => {
                let (material, texels) = &list.materials[index as usize];
                let state = self.with_material(state(BuiltIn::Flat, TextureId::Blank), material, *texels);
                Some(state).filter(|state| self.view.own_target().is_none_or(|own| !state.samplers.contains(&own)))
            }
        }
    }

    /// Draws pieces of a batch's quads.
    pub(super) fn paint(&mut self, batch: &Batch, state: &DrawState, pieces: impl Iterator<Item = Polygon>) {
        match self.list.stroke(batch) {
            Some(stroke) => {
                self.plan.draw_wide(state, batch.key.filter, pieces.map(|piece| stroke.with_parameters(piece)))
            }
            None => self.plan.draw(state, batch.key.filter, pieces),
        }
    }

    /// `state`, changed to draw with a material. `texels` is the size that the shader is told, or zero for the
    /// texture's own.
    pub(super) fn with_material(&mut self, mut state: DrawState, material: &Material, texels: Vec2) -> DrawState {
        for (sampler, input) in state.samplers[1..].iter_mut().zip(&material.0.inputs) {
            *sampler = match input {
                Some(Input::Image(image)) => self.resources.atlas.region(ImagePart::alone(image, IVec2::ZERO)).texture,
                Some(Input::Target(name)) => {
                    self.view.scene.target_index(name).map_or(TextureId::Blank, |index| TextureId::Target(index as u32))
                }
                None => TextureId::Blank,
            };
        }
        if texels != Vec2::ZERO {
            state.uniforms = self.plan.add_uniforms([("TexelSize", texels.recip().extend(0.0).extend(0.0))]);
        }
        DrawState { program: Program::Material(material.clone()), ..state }
    }
}
