//! Text: a patch for each glyph.

use macroquad::math::{Affine2, Vec2, vec2};

use super::figure;
use super::patch::Patch;
use super::window::Window;
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, is_upright, snap};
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
    // In pixel art each line starts on a whole pixel, which keeps a pixel font crisp however it is aligned.
    let snaps = window.view.snaps && is_upright(&ems);
    let (mut baseline, mut nudge) = (None, Vec2::ZERO);
    for (figure, place) in &typeset.glyphs {
        let origin = ems.transform_point2(block.min + *place);
        if snaps && baseline.replace(place.y) != Some(place.y) {
            nudge = snap(origin) - origin;
        }
        let transform = Affine2 { translation: origin + nudge, ..ems };
        figure::tessellate(window, figure, &transform, PHASES, text.color, Blend::Normal, &mut emit);
    }
}
