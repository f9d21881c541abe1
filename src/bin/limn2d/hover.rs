//! Outlines the node under the pointer.

use limn2d::macroquad::prelude::{Color, mouse_position};
use limn2d::{Outline, Stage};

const COLOR: Color = Color::new(0.45, 0.9, 1.0, 1.0);

/// Runs `draw` while that node is outlined.
pub fn with_outline<T>(stage: &mut Stage, draw: impl FnOnce(&mut Stage) -> T) -> T {
    // macroquad gives the origin until the pointer first moves in the window.
    let pointer = Some(mouse_position()).filter(|&pointer| pointer != (0.0, 0.0));
    let hovered = pointer.and_then(|pointer| stage.pick(pointer));
    stage.with_highlight(hovered, Outline { color: COLOR, ..Outline::default() }, draw)
}
