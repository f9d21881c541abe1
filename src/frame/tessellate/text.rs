//! Text: a patch for each glyph.

use macroquad::math::{Affine2, Vec2, vec2};

use super::figure;
use super::patch::Patch;
use super::window::Window;
use crate::frame::traverse::Placed;
use crate::geometry::Bounds;
use crate::scene::{Blend, Text};

/// Glyphs lie on quarters of a pixel along their line, and baselines on whole pixels.
const PHASES: Vec2 = vec2(4.0, 1.0);

#[inline(never)]
pub(super) fn tessellate(window: &Window, placed: Placed, text: &Text, mut emit: impl FnMut(&Patch)) {
    let typeset = text.typeset(&window.view.scene.font);
    let ems = placed.transform * Affine2::from_scale(Vec2::splat(text.size));
    let block = Bounds::anchored(typeset.size, text.anchor);
    // Glyphs can overhang their block.
    if !window.shows(block.grown(2.0), &ems) {
        return;
    }
    for (figure, place) in &typeset.glyphs {
        let transform = Affine2 { translation: ems.transform_point2(block.min + *place), ..ems };
        if let Some(patch) = figure::patch(window, figure, &transform, PHASES, text.color, Blend::Normal) {
            emit(&patch);
        }
    }
}
