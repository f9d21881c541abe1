//! A camera's `Grade` effect.

use macroquad::math::Vec4;

use super::context::{Context, Picture};
use crate::frame::plan::DrawState;
use crate::frame::program::BuiltIn;
use crate::frame::quad::Quad;
use crate::geometry::Area;
use crate::scene::Grade;

/// Draws the picture so far, in other colours.
pub(in crate::frame) fn plan(context: &mut Context, grade: &Grade, picture: Picture) {
    let area = context.view.area;
    let uniforms = context.plan.add_uniforms([
        ("Levels", Vec4::new(grade.saturation, grade.contrast, grade.brightness, grade.vignette)),
        ("Tint", grade.tint.to_vec()),
        ("VignetteColor", grade.vignette_color.to_vec()),
    ]);
    let state = DrawState { uniforms, ..DrawState::new(BuiltIn::Grade, picture.blending, area, &[picture.texture]) };
    context.plan.draw(&state, None, [Quad::copy(Area::of(area.size()), area).polygon()]);
}
