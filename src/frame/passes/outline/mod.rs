//! A camera's `Outline` effect. `docs/outlines.md` tells how it works.
//!
//! [`members`] picks the batches that matter, and splits the outlined ones into groups that each have one ring. Each
//! group gets a [`slot`] in the offscreen textures of a [`sheet`], where its bodies are [dilated](dilate) and
//! its [`art`] is drawn.

mod art;
mod dilate;
mod members;
mod sheet;
mod slot;

use self::members::Members;
use self::sheet::Sheet;
use super::context::Context;
use crate::scene::Outline;

#[derive(Default)]
pub(crate) struct OutlinePass {
    members: Members,
    sheet: Sheet,
}

impl OutlinePass {
    pub fn plan(&mut self, context: &mut Context, outline: &Outline) {
        let Some(style) = self.members.collect(context, outline) else { return };
        for group in 0..self.members.group_count() {
            self.sheet.add(context, &style, &self.members, group);
        }
        self.sheet.flush(context, &style, &self.members);
    }
}
