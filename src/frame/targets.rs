//! The textures that cameras draw into: the order in which they are drawn, and their smaller copies.

use std::ops::Range;

use macroquad::math::IVec2;

use super::plan::{Blending, Command, DrawState, Plan};
use super::program::BuiltIn;
use super::quad::Quad;
use super::textures::{TargetCopy, TextureId};
use crate::error::{Error, Result};
use crate::geometry::Area;
use crate::limits;
use crate::scene::Filter;

/// Draws a copy by halving the next larger one. `whole` is its target's size.
pub(super) fn plan_copy(copy: TargetCopy, whole: IVec2, plan: &mut Plan) {
    let step = copy.mip_levels().min(IVec2::ONE);
    let larger = TargetCopy::texture(copy.camera(), copy.is_shade(), copy.mip_levels() - step);
    let area = Area::of(TargetCopy::size(whole, copy.mip_levels()));
    plan.begin_blank(TextureId::TargetCopy(copy), area.size());
    let state = DrawState::new(BuiltIn::Sprite { tinted: false }, Blending::Replace, area, &[larger]);
    plan.draw(&state, Some(Filter::Linear), [Quad::copy(area.scaled(step + 1), area).polygon()]);
}

/// The first target or smaller copy that these commands show, and that is not yet `planned`.
pub(super) fn next_shown(plan: &Plan, commands: Range<usize>, planned: &[TextureId]) -> Option<TextureId> {
    let draws = plan.commands[commands].iter().filter_map(|command| match command {
        Command::Draw(draw) => Some(draw),
        Command::Begin(_) | Command::Clear(..) => None,
    });
    let needed = draws.flat_map(|draw| draw.state.samplers).filter_map(|texture| match texture {
        // A shade is drawn along with its target.
        TextureId::TargetCopy(copy) if copy.mip_levels() == IVec2::ZERO => Some(TextureId::Target(copy.camera())),
        TextureId::Target(_) | TextureId::TargetCopy(_) => Some(texture),
        _ => None,
    });
    needed.into_iter().find(|texture| !planned.contains(texture))
}

/// Fails if the plan's targets and canvases are past their limit.
pub(super) fn check_size(plan: &Plan) -> Result<()> {
    let offscreen = plan.textures.iter().filter(|(id, _)| {
        matches!(id, TextureId::Target(_) | TextureId::TargetCopy(_) | TextureId::Canvas(_) | TextureId::ShadeCanvas(_))
    });
    if offscreen.map(|(_, size)| size.as_u64vec2().element_product()).sum::<u64>() <= limits::OFFSCREEN_PIXELS {
        return Ok(());
    }
    let most = limits::OFFSCREEN_PIXELS >> 20;
    Err(Error::Argument(format!("the cameras' targets and shader effects are past the limit of {most} megapixels")))
}
