//! Flashes: a colour that is laid over a node's art, and fades.

use macroquad::color::Color;

use super::{NodeId, Scene, Tree};
use crate::error::Result;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flash {
    color: Color,
    /// The scene's time when it has faded away.
    pub(super) end: f64,
    seconds: f64,
}

impl Scene {
    /// Lays a colour over the art of a node and its subtree, as when it is hit. The colour fades away over `seconds`.
    ///
    /// It is drawn at the node's own depth by every camera, and needs no layer or effect. It is not saved.
    #[track_caller]
    pub fn flash(&mut self, id: NodeId, color: Color, seconds: f32) -> Result<()> {
        self.tree.slot(id)?;
        let seconds = f64::from(seconds);
        self.tree.slots[id].has_inherited_extras = true;
        self.tree.flashes.insert(id, Flash { color, end: self.time() + seconds, seconds });
        Ok(())
    }

    /// The colour that a node's own flash has now.
    pub(crate) fn flash_of(&self, id: NodeId) -> Option<Color> {
        let Flash { color, end, seconds } = *self.tree.flashes.get(&id)?;
        let left = ((end - self.time()) / seconds).min(1.0) as f32;
        (self.time() < end).then_some(Color { a: color.a * left, ..color })
    }
}

impl Tree {
    pub(super) fn end_flashes(&mut self) {
        self.flashes.retain(|&id, flash| {
            let Some(slot) = self.slots.get_mut(id) else { return false };
            let goes_on = self.time < flash.end;
            slot.has_inherited_extras = goes_on || self.notes[id].lighting().is_inherited();
            goes_on
        });
    }
}
