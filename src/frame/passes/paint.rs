//! Draws the batches of a draw list, for any pass that needs their art.

use macroquad::math::{IVec2, Vec2, Vec4};

use super::context::Context;
use crate::frame::atlas::{ImagePart, StraightImage};
use crate::frame::draw_list::{Batch, MaterialArt, SHARP_STEP, Shading, reads_straight};
use crate::frame::plan::{Blending, DrawState};
use crate::frame::program::{BuiltIn, Program};
use crate::frame::quad::Polygon;
use crate::frame::stroke::StrokedPatch;
use crate::frame::textures::TextureId;
use crate::geometry::{Area, Bounds};
use crate::scene::{Blend, Filter, Input, Material};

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
            Shading::Sharp(steps) => {
                let scale = Vec2::from(steps.map(f32::from)) * SHARP_STEP;
                let uniforms = self.plan.add_uniforms([("PixelsPerTexel", Vec4::from((scale, Vec2::ZERO)))]);
                Some(DrawState { uniforms, ..state(BuiltIn::Sharp, TextureId::Blank) })
            }
            Shading::Silhouette => Some(state(BuiltIn::Silhouette, TextureId::Blank)),
            Shading::Stroke(index) => {
                let StrokedPatch { with_art, field, .. } = list.strokes[index as usize];
                Some(state(BuiltIn::Stroke { with_art, tinted: list.is_tinted, outer: list.has_outer_strokes }, field))
            }
            Shading::Material(index) => {
                let (material, art) = &list.materials[index as usize];
                let state = self.with_material(state(BuiltIn::Flat, TextureId::Blank), material, art);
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
            None if matches!(batch.shading, Shading::Sharp(_)) => self.plan.draw(state, Some(Filter::Linear), pieces),
            None => self.plan.draw(state, batch.key.filter, pieces),
        }
    }

    /// `state`, changed to draw with a material.
    pub(super) fn with_material(&mut self, mut state: DrawState, material: &Material, art: &MaterialArt) -> DrawState {
        let reads_straight = reads_straight(material);
        let mut straight = [0.0; 8];
        straight[0] = f32::from(art.is_straight);
        for ((sampler, straight), input) in state.samplers.iter_mut().zip(&mut straight).skip(1).zip(&material.0.inputs)
        {
            *sampler = match input {
                Some(Input::Image(image)) if reads_straight => {
                    *straight = 1.0;
                    self.resources.atlas.region(StraightImage { image, mip_levels: IVec2::ZERO }).texture
                }
                Some(Input::Image(image)) => self.resources.atlas.region(ImagePart::alone(image, IVec2::ZERO)).texture,
                Some(Input::Target(name)) => {
                    self.view.scene.target_index(name).map_or(TextureId::Blank, |index| TextureId::Target(index as u32))
                }
                None => TextureId::Blank,
            };
        }
        let corners = |Bounds { min, max }| Vec4::from((min, max));
        state.uniforms = self.plan.add_uniforms([
            ("TexelSize", Vec4::from((art.texels.recip(), Vec2::ZERO))),
            ("FrameRect", corners(art.frame)),
            ("limn_Clamp", corners(if reads_straight { art.readable } else { Bounds::UNIT })),
            ("limn_TextureSize", Vec4::from((art.texture_size, Vec2::ZERO))),
            ("limn_Straight0", Vec4::from_slice(&straight[..4])),
            ("limn_Straight1", Vec4::from_slice(&straight[4..])),
        ]);
        let blends_by_alpha = art.is_straight && art.is_smooth;
        DrawState { program: Program::Material { material: material.clone(), blends_by_alpha }, ..state }
    }
}
