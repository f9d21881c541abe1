//! What every pass is given.

use crate::frame::draw_list::{Batch, DrawList, Resources};
use crate::frame::plan::{Blending, Plan, Surface};
use crate::frame::scratch::ScratchSizes;
use crate::frame::textures::TextureId;
use crate::frame::view::View;
use crate::scene::Effect;

pub(crate) struct Context<'a> {
    pub view: &'a View<'a>,
    /// What the view draws or outlines.
    pub list: &'a DrawList,
    /// Where the camera's picture is. It has been begun, and a pass must leave it so.
    pub surface: Surface,
    pub resources: &'a mut Resources,
    pub scratch: &'a mut ScratchSizes,
    pub plan: &'a mut Plan,
}

impl Context<'_> {
    /// Whether a batch is in the camera's picture, and is not only outlined.
    pub fn is_drawn(&self, batch: &Batch) -> bool {
        self.view.draws(self.list.group(batch).layers)
    }

    /// Whether the batches go straight on the picture, with no clip, flattening or drop shadow among them.
    pub fn is_drawn_straight(&self) -> bool {
        let has_shadows = self.view.camera.effects.iter().any(|effect| matches!(effect, Effect::DropShadow(_)));
        !(has_shadows || self.list.is_composited())
    }
}

/// A camera's picture so far, for an effect that reads it.
#[derive(Clone, Copy)]
pub(crate) struct Picture {
    pub texture: TextureId,
    /// How to draw it on the surface. An opaque picture need not be blended, which is faster.
    pub blending: Blending,
}
