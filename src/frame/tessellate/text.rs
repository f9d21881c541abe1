//! Text: a patch for each glyph.

use macroquad::color::WHITE;
use macroquad::math::{Affine2, Vec2, vec2};

use super::figure;
use super::patch::{PartOf, Patch, Source};
use super::window::Window;
use crate::assets::GlyphArt;
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, is_upright, snap};
use crate::scene::{Blend, Filter, Text};

/// Glyphs lie on quarters of a pixel along their line, and baselines on whole pixels.
const PHASES: Vec2 = vec2(4.0, 1.0);

#[inline(never)]
pub(super) fn tessellate(window: &Window, placed: Placed, text: &Text, mut emit: impl FnMut(&Patch)) {
    let typeset = text.typeset(&window.view.scene.font);
    if !window.shows(text.ink_bounds(&typeset), &placed.transform) {
        return;
    }
    let ems = placed.transform * Affine2::from_scale(Vec2::splat(text.size));
    let corner = Bounds::anchored(typeset.size, text.anchor).min;
    // In pixel art each line starts on a whole pixel, which keeps a pixel font crisp however it is aligned.
    let snaps = window.view.snaps && is_upright(&ems);
    let (mut baseline, mut nudge) = (None, Vec2::ZERO);
    for (glyph, color) in text.shown(&typeset) {
        let origin = ems.transform_point2(corner + glyph.position);
        if snaps && baseline.replace(glyph.position.y) != Some(glyph.position.y) {
            nudge = snap(origin) - origin;
        }
        let transform = Affine2::from_mat2_translation(ems.matrix2 * glyph.size, origin + nudge);
        match &glyph.art {
            GlyphArt::Outline(figure) => {
                let phases = if glyph.is_pixel_art { Vec2::ONE } else { PHASES };
                figure::tessellate(window, figure, &transform, phases, color, Blend::Normal, &mut emit);
            }
            GlyphArt::Picture(picture) => emit(&Patch {
                source: Source::image(&picture.image, picture.image.whole()),
                part: Bounds::sized(Vec2::ZERO, picture.image.whole().size()),
                corners: picture.bounds.transformed(&transform),
                color: WHITE.with_alpha(color.a),
                blend: Blend::Normal,
                filter: Filter::Linear,
                part_of: PartOf::Nothing,
            }),
        }
    }
}
