//! The textures that cameras draw into: the order in which they are drawn, and their smaller copies.

use std::ops::Range;

use macroquad::math::{IVec2, ivec2};

use super::plan::{Blending, Command, DrawState, Plan, TextureId};
use super::program::BuiltIn;
use super::quad::Quad;
use crate::error::{Error, Result};
use crate::geometry::Area;
use crate::limits;
use crate::scene::Filter;

/// A camera's target or its shade, halved a number of times along each axis. It is one word, so that textures
/// compare quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TargetCopy(u32);

impl TargetCopy {
    pub fn texture(camera: u32, is_shade: bool, mip_levels: IVec2) -> TextureId {
        if !is_shade && mip_levels == IVec2::ZERO {
            return TextureId::Target(camera);
        }
        TextureId::TargetCopy(Self(camera << 9 | u32::from(is_shade) << 8 | (mip_levels.x << 4 | mip_levels.y) as u32))
    }

    /// The size of a copy of a target of this size.
    pub fn size(whole: IVec2, mip_levels: IVec2) -> IVec2 {
        ((whole - 1) >> mip_levels) + 1
    }

    pub fn camera(self) -> u32 {
        self.0 >> 9
    }

    fn mip_levels(self) -> IVec2 {
        ivec2(self.0 as i32 >> 4, self.0 as i32) & 15
    }

    /// Draws it by halving the next larger copy. `whole` is the target's size.
    pub(super) fn plan(self, whole: IVec2, plan: &mut Plan) {
        let (step, is_shade) = (self.mip_levels().min(IVec2::ONE), self.0 >> 8 & 1 == 1);
        let larger = Self::texture(self.camera(), is_shade, self.mip_levels() - step);
        let area = Area::of(Self::size(whole, self.mip_levels()));
        plan.begin_blank(TextureId::TargetCopy(self), area.size());
        let state = DrawState::new(BuiltIn::Sprite { tinted: false }, Blending::Replace, area, &[larger]);
        plan.draw(&state, Some(Filter::Linear), [Quad::copy(area.scaled(step + 1), area).polygon()]);
    }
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
