//! A camera's `Shader` effect.

use macroquad::math::Vec2;

use super::context::Context;
use crate::frame::plan::{Blending, DrawState, TextureId};
use crate::frame::program::BuiltIn;
use crate::frame::quad::Quad;
use crate::geometry::Area;
use crate::scene::Material;

/// Draws the picture so far, which is in `canvas`, through a material.
pub(in crate::frame) fn plan(context: &mut Context, material: &Material, canvas: TextureId) {
    let view = context.view;
    let state = DrawState::new(BuiltIn::Flat, Blending::Over, view.area, &[canvas]);
    let mut state = context.with_material(state, material, Vec2::ZERO);
    state.samplers =
        state.samplers.map(|texture| if Some(texture) == view.own_target() { TextureId::Blank } else { texture });
    context.plan.draw(&state, Some(view.scene.filter), [Quad::copy(Area::of(view.area.size()), view.area).polygon()]);
}
