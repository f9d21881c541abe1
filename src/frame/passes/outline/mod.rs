//! A camera's `Outline` effect. `docs/outlines.md` tells how it works.
//!
//! [`members`] picks the batches that matter, and splits the outlined ones into groups that each have one ring. Each
//! group gets a [`slot`] in the offscreen textures of a [`sheet`], where its bodies are [dilated](dilate) and
//! its [`art`] is drawn, unless that is [`held`] back. The [`composite`] then lays the rings on the picture.

mod art;
mod composite;
mod dilate;
mod held;
mod members;
mod sheet;
mod slot;

pub(crate) use self::held::{HeldArt, first_to_hold};
use self::members::{Members, Style};
use self::sheet::Sheet;
use super::context::Context;
use crate::frame::textures::TextureId;
use crate::scene::Outline;

#[derive(Default)]
pub(crate) struct OutlinePass {
    members: Members,
    sheet: Sheet,
}

impl OutlinePass {
    /// Leaves none of the art held. If an effect has changed the picture, `original` has it as it was drawn.
    pub fn plan(&mut self, context: &mut Context, outline: &Outline, held: &mut HeldArt, original: Option<TextureId>) {
        if let Some(style) = self.members.collect(context, outline, held.first()) {
            let style = Style { original, ..style };
            for group in 0..self.members.group_count() {
                self.sheet.add(context, &style, &self.members, group, held);
            }
            self.sheet.flush(context, &style, &self.members, held);
        }
        held.release(context, usize::MAX);
    }

    pub fn end_frame(&mut self) {
        self.sheet.dilation.end_frame();
    }
}
