//! A camera's `DropShadow` effects. Each shadow is drawn during the main pass, just before the nodes that cast it.

use std::ops::Range;

use macroquad::math::Vec2;

use super::blur::Blurred;
use super::compose::{Canvas, Selection, bounds, compose};
use super::context::Context;
use crate::frame::plan::{Blending, DrawState};
use crate::frame::program::BuiltIn;
use crate::frame::quad::{Quad, bytes, premultiplied};
use crate::frame::scope::{Compositing, ScopeKind};
use crate::frame::textures::Scratch;
use crate::frame::view::blur_reach;
use crate::geometry::Bounds;
use crate::scene::{DropShadow, Effect, Filter};

#[derive(Default)]
pub(super) struct Shadows {
    /// For each of the camera's effects, the first batch whose shadow has yet to be drawn.
    done: Vec<usize>,
}

impl Shadows {
    pub fn restart(&mut self, effects: &[Effect]) {
        self.done.clear();
        self.done.resize(effects.len(), 0);
    }

    /// Draws any shadow of the first of `batches`, and with it those of as many later ones as can share its passes.
    pub fn draw_under(&mut self, context: &mut Context, canvas: &Canvas, batches: Range<usize>, depth: u32) {
        let (view, list) = (context.view, context.list);
        let Compositing { scope, scissor, .. } = list.group(&list.batches[batches.start]).compositing;
        // The shadow of clipped art is drawn inside the clip, so that it is clipped too.
        let is_still_to_be_clipped = || {
            let mut scopes = list.scopes().lineage(scope);
            scopes.any(|(_, scope)| scope.depth >= depth && matches!(scope.kind, ScopeKind::Clip { .. }))
        };
        let clipped = Canvas { area: canvas.area.intersection(scissor), ..*canvas };
        for (effect, done) in view.camera.effects.iter().zip(&mut self.done) {
            let Effect::DropShadow(shadow) = effect else { continue };
            let casts = |index: usize| shadow.layers.intersects(list.group(&list.batches[index]).layers);
            if batches.start < *done || !casts(batches.start) || is_still_to_be_clipped() {
                continue;
            }
            let (offset, sigma) = (shadow.offset * view.framing.scale, view.sigma(shadow.blur));
            let (mut casters, mut between) = (Bounds::EMPTY, Bounds::EMPTY);
            for index in batches.clone() {
                let own = bounds(list, [&list.batches[index]]);
                if !casts(index) {
                    between = between.union(own);
                    continue;
                }
                // A shadow that falls on something drawn since this one's first node must come after that.
                if own.moved(offset).grown(blur_reach(sigma)).overlaps(between) {
                    break;
                }
                // The shadow of art under another clip must be clipped, unless that clip's own art casts one round it.
                let clips = list.visible_clips(&list.batches[index]);
                let mut casting = clips.take_while(|group| shadow.layers.intersects(group.layers));
                if !casting.any(|group| group.compositing.scissor == scissor) {
                    break;
                }
                casters = casters.union(own);
                *done = index + 1;
            }
            let source = Source { batches: batches.start..*done, depth, bounds: casters };
            draw(context, &clipped, source, shadow, offset, sigma);
        }
    }
}

/// The batches that cast one shadow.
struct Source {
    batches: Range<usize>,
    depth: u32,
    bounds: Bounds,
}

fn draw(context: &mut Context, canvas: &Canvas, source: Source, shadow: &DropShadow, offset: Vec2, sigma: f32) {
    let seen = canvas.area.bounds().moved(-offset);
    let area = source.bounds.intersection(seen.grown(blur_reach(sigma)));
    if canvas.area.is_empty() || !(area.size().min_element() > 0.0 && offset.is_finite()) {
        return;
    }
    let area = context.blur_area(area, seen, sigma);
    let casters = Canvas::blank(context, Scratch::BlurSource, area);
    compose(context, &casters, source.batches, source.depth, &mut Selection::Only(shadow.layers));
    let blurred = Blurred::of(context, Scratch::BlurSource.into(), area.size(), sigma);
    let corners = area.bounds().moved(offset + canvas.shift.as_vec2()).corners();
    let quad = Quad { corners, uv: blurred.uv, color: bytes(premultiplied(shadow.color)) };
    let state = DrawState::new(BuiltIn::Silhouette, Blending::Over, canvas.pixels(), &[blurred.texture]);
    context.plan.begin(canvas.surface);
    context.plan.draw(&state, Some(Filter::Linear), [quad.polygon()]);
}
