//! Outlined art that comes last in the picture is held back, and drawn once its rings are down. It then lies over them
//! with no second drawing.

use std::ops::Range;

use super::members::is_laid_over_rings;
use crate::frame::distance::Ramp;
use crate::frame::draw_list::{Batch, captures, ring_width};
use crate::frame::passes::context::Context;
use crate::scene::Effect;

/// The batches that the main pass has yet to draw.
pub(crate) struct HeldArt<'a> {
    pub batches: Range<usize>,
    pub draw: &'a dyn Fn(&mut Context, Range<usize>),
}

impl HeldArt<'_> {
    /// The first batch that is not in the picture, if there is one.
    pub fn first(&self) -> usize {
        if self.batches.is_empty() { usize::MAX } else { self.batches.start }
    }

    /// Draws those that come before the batch `end`.
    pub fn release(&mut self, context: &mut Context, end: usize) {
        let released = self.batches.start..end.min(self.batches.end);
        if !released.is_empty() {
            self.batches.start = released.end;
            (self.draw)(context, released);
        }
    }
}

/// The first of the batches that can be held back for the camera's first effect.
pub(crate) fn first_to_hold(context: &Context) -> usize {
    let (view, list) = (context.view, context.list);
    let outline = match view.camera.effects.first() {
        // A fill goes over the art.
        Some(Effect::Outline(outline)) if outline.fill.is_none() && context.is_drawn_straight() => outline,
        _ => return list.batches.len(),
    };
    let can_be_held = |batch: &Batch| {
        let group = list.group(batch);
        // The composite fades art and its ring as one, which drawing one over the other would not.
        let is_opaque = list.quads[batch.quads.start].color[3] == 255;
        let ramp = Ramp::new(ring_width(view, outline, group), 0.0, outline.corners);
        let has_full_ring = group.ring.color.unwrap_or(outline.color).a >= 1.0 && ramp.strength >= 1.0;
        // An outer stroke lies under a ring.
        let overhangs = list.stroke(batch).is_some_and(|stroke| stroke.overhang > 0.0);
        captures(view.camera, outline, group)
            && is_laid_over_rings(context, batch)
            && is_opaque
            && has_full_ring
            && !overhangs
    };
    let must_be_drawn = |batch: &Batch| context.is_drawn(batch) && !can_be_held(batch);
    list.batches.iter().rposition(must_be_drawn).map_or(0, |last| last + 1)
}
