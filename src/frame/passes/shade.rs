//! A picture's shade: what its `Multiply` art does to whatever will show through it.
//!
//! One alpha cannot hold a factor for each channel. So the shade is a second picture, which is multiplied onto the
//! background just before the picture is laid over it.

use macroquad::color::WHITE;
use macroquad::math::IVec2;

use super::compose::{Canvas, Selection, compose, multiplies};
use super::context::Context;
use super::shader;
use crate::frame::plan::{Blending, DrawState, Surface};
use crate::frame::program::BuiltIn;
use crate::frame::quad::Quad;
use crate::frame::textures::{TargetCopy, TextureId};
use crate::geometry::Area;
use crate::scene::Effect;

/// Draws the camera's shade, and puts it through the camera's shaders. `None` if it multiplies nothing.
pub(in crate::frame) fn plan(context: &mut Context) -> Option<TextureId> {
    let (view, batches) = (context.view, 0..context.list.batches.len());
    if !multiplies(context, batches.clone()) {
        return None;
    }
    let whole = Area::of(view.area.size());
    let shaders = Vec::from_iter(
        view.camera
            .effects
            .iter()
            .filter_map(|effect| if let Effect::Shader(material) = effect { Some(material) } else { None }),
    );
    // Each step reads one canvas and draws on the other. A target's last step is kept for whatever shows it.
    let canvas = |steps_left: usize| match view.own_target() {
        Some(_) if steps_left == 0 => TargetCopy::texture(view.index, true, IVec2::ZERO),
        _ => TextureId::ShadeCanvas(2 * view.index + steps_left as u32 % 2),
    };

    let factor = canvas(shaders.len() + 1);
    let surface = context.plan.begin_blank(factor, whole.size());
    context.plan.clear(whole, WHITE);
    compose(context, &Canvas { surface, area: view.area, shift: -view.area.min }, batches, 0, &mut Selection::Factor);
    context.plan.begin_blank(canvas(shaders.len()), whole.size());
    let state = DrawState::new(BuiltIn::Shade, Blending::Replace, whole, &[factor]);
    context.plan.draw(&state, None, [Quad::copy(whole, whole).polygon()]);

    for (steps_left, material) in (0..shaders.len()).rev().zip(shaders) {
        context.plan.begin_blank(canvas(steps_left), whole.size());
        shader::draw(context, material, canvas(steps_left + 1), whole);
    }
    context.plan.begin(context.surface);
    if view.own_target().is_some() {
        context.resources.shaded_targets.insert(view.index);
    }
    Some(canvas(0))
}

/// Blends a shade onto an area of a surface.
pub(in crate::frame) fn lay(context: &mut Context, shade: TextureId, blending: Blending, on: Surface, area: Area) {
    let state = DrawState::new(BuiltIn::Sprite { tinted: false }, blending, area, &[shade]);
    context.plan.begin(on);
    context.plan.draw(&state, None, [Quad::copy(Area::of(area.size()), area).polygon()]);
    context.plan.begin(context.surface);
}
