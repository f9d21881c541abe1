//! A camera's `Shader` effect.

use super::context::Context;
use crate::frame::draw_list::MaterialArt;
use crate::frame::plan::{Blending, DrawState};
use crate::frame::program::BuiltIn;
use crate::frame::quad::Quad;
use crate::frame::textures::TextureId;
use crate::geometry::Area;
use crate::scene::Material;

/// Draws the picture so far, which is in `canvas`, through a material.
pub(in crate::frame) fn plan(context: &mut Context, material: &Material, canvas: TextureId) {
    draw(context, material, canvas, context.view.area);
}

/// Draws a texture of the area's size over it, through a material.
pub(super) fn draw(context: &mut Context, material: &Material, canvas: TextureId, area: Area) {
    let view = context.view;
    let state = DrawState::new(BuiltIn::Flat, Blending::Over, area, &[canvas]);
    let mut state = context.with_material(state, material, &MaterialArt::whole(area.size().as_vec2()));
    state.samplers =
        state.samplers.map(|texture| if Some(texture) == view.own_target() { TextureId::Blank } else { texture });
    context.plan.draw(&state, Some(view.scene.filter), [Quad::copy(Area::of(area.size()), area).polygon()]);
}
