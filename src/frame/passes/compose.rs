//! Draws batches with their clips, flattened pictures and drop shadows, on the picture or offscreen.

use std::ops::Range;

use macroquad::color::{BLACK, Color, WHITE};
use macroquad::math::IVec2;

use super::context::Context;
use crate::frame::draw_list::{Batch, DrawList};
use crate::frame::plan::{Blending, DrawState, Surface};
use crate::frame::program::BuiltIn;
use crate::frame::quad::{Quad, bytes, premultiplied};
use crate::frame::scope::{Scope, ScopeKind};
use crate::frame::textures::{Scratch, TextureId};
use crate::geometry::{Area, Bounds};
use crate::scene::{Blend, Layers};

/// Where some of the view's pixels are being drawn.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub surface: Surface,
    /// In the view's pixels.
    pub area: Area,
    /// From those to the surface's.
    pub shift: IVec2,
}

impl Canvas {
    /// Begins on a scratch texture, with `area` at its top left and blank.
    pub fn blank(context: &mut Context, texture: Scratch, area: Area) -> Self {
        Self::filled(context, texture, area, -area.min, Color::default())
    }

    pub fn filled(context: &mut Context, texture: Scratch, area: Area, shift: IVec2, color: Color) -> Self {
        context.scratch.begin(texture, area.max + shift, context.plan);
        context.plan.clear(area.moved(shift), color);
        Self { surface: Surface::Texture(TextureId::Scratch(texture)), area, shift }
    }

    /// Its pixels on its surface.
    pub fn pixels(&self) -> Area {
        self.area.moved(self.shift)
    }

    fn texture(&self) -> TextureId {
        match self.surface {
            Surface::Texture(texture) => texture,
            Surface::Output => unreachable!("only offscreen canvases are read"),
        }
    }

    /// Blends it onto the same pixels of the view in another canvas, and leaves that begun.
    pub fn show_on(&self, context: &mut Context, other: &Self, blending: Blending, tint: Color) {
        let quad =
            Quad { color: bytes(premultiplied(tint)), ..Quad::copy(self.pixels(), self.area.moved(other.shift)) };
        let state = DrawState::new(BuiltIn::Sprite { tinted: true }, blending, other.pixels(), &[self.texture()]);
        context.plan.begin(other.surface);
        context.plan.draw(&state, None, [quad.polygon()]);
    }
}

/// Draws any shadow that goes under the first of some batches, which lie in this many scopes.
pub(super) type DrawShadow<'a> = &'a mut dyn FnMut(&mut Context, &Canvas, Range<usize>, u32);

/// What to draw of the batches, which are always those that the camera draws.
pub(super) enum Selection<'a> {
    /// All of them, with their shadows.
    Picture {
        draw_shadow: DrawShadow<'a>,
        /// Draws batches that go straight on the picture.
        draw: &'a mut dyn FnMut(&mut Context, Range<usize>),
    },
    /// Only those on these layers.
    Only(Layers),
    /// Those on these layers, and the others in black.
    Glowing(Layers),
    /// Only those that multiply. On white, that gives the factor by which they darken what lies beneath.
    Factor,
    /// The function draws or erases each batch, on a canvas and inside a scissor.
    Chosen(&'a mut dyn FnMut(&mut Context, &Batch, &Canvas, Area)),
}

/// Draws `batches`, which all lie in the same scopes down to `depth`, on a canvas that has been begun.
pub(super) fn compose(
    context: &mut Context,
    canvas: &Canvas,
    batches: Range<usize>,
    depth: u32,
    selection: &mut Selection,
) {
    let list = context.list;
    let scope_of = |batch: &Batch| list.scopes().at_depth(list.group(batch).compositing.scope, depth);
    let belong_together = |a: &Batch, b: &Batch| match scope_of(a) {
        Some(scope) => scope_of(b) == Some(scope),
        None => a.key.group == b.key.group,
    };
    let mut next = batches.start;
    for run in list.batches[batches.clone()].chunk_by(belong_together) {
        let indices = next..next + run.len();
        next = indices.end;
        if let Selection::Picture { draw_shadow, .. } = selection {
            draw_shadow(context, canvas, indices.start..batches.end, depth);
        }
        match (scope_of(&run[0]), &mut *selection) {
            (Some(scope), _) => compose_scope(context, canvas, indices, scope, selection),
            (None, Selection::Picture { draw, .. }) if depth == 0 => draw(context, indices),
            (None, _) => run.iter().for_each(|batch| draw_batch(context, canvas, batch, selection)),
        }
    }
}

fn compose_scope(context: &mut Context, canvas: &Canvas, batches: Range<usize>, scope: u32, selection: &mut Selection) {
    let list = context.list;
    let scope = &list.scopes().0[scope as usize];
    let is_picture = matches!(selection, Selection::Picture { .. });
    let shadow_reach = if is_picture { context.view.effect_reach(Layers::ALL) } else { 0.0 };
    let area = bounds(list, &list.batches[batches.clone()]).grown(shadow_reach).pixels().intersection(canvas.area);
    if area.is_empty() {
        return;
    }
    let has_shade = multiplies(context, batches.clone());
    if matches!(selection, Selection::Factor) {
        if has_shade {
            darken(context, canvas, batches, scope, area, None);
        }
        return;
    }
    let can_erase = matches!(selection, Selection::Chosen(_));
    if can_erase {
        erase(context, canvas, batches.clone(), scope, area);
    }
    let layer = Canvas::blank(context, Scratch::Layer(scope.depth), area);
    compose(context, &layer, batches.clone(), scope.depth + 1, selection);
    let is_darkened = is_picture && has_shade;
    if is_darkened {
        darken(context, canvas, batches, scope, area, Some(&layer));
    }
    let opacity = cut(context, &layer, scope);
    if is_darkened {
        // `darken` has blacked out what the layer covers, so the layer is not blended over it again:
        // its colour is added, and its alpha goes in by itself.
        layer.show_on(context, canvas, Blending::Add, WHITE.with_alpha(opacity));
        layer.show_on(context, canvas, Blending::Under, BLACK.with_alpha(opacity));
    } else {
        let blending = if can_erase { Blending::Sum } else { Blending::Over };
        layer.show_on(context, canvas, blending, WHITE.with_alpha(opacity));
    }
}

/// Erases all that a scope covers from the canvas, which erasing inside the scope's layer cannot reach.
fn erase(context: &mut Context, canvas: &Canvas, batches: Range<usize>, scope: &Scope, area: Area) {
    let whole = Canvas::blank(context, Scratch::Layer(scope.depth), area);
    compose(context, &whole, batches, scope.depth + 1, &mut Selection::Only(Layers::ALL));
    let opacity = cut(context, &whole, scope);
    whole.show_on(context, canvas, Blending::Erase, WHITE.with_alpha(opacity));
}

/// Whether the camera draws any of these batches with [`Blend::Multiply`].
pub(super) fn multiplies(context: &Context, batches: Range<usize>) -> bool {
    context.list.batches[batches].iter().any(|batch| batch.key.blend == Blend::Multiply && context.is_drawn(batch))
}

/// Multiplies the canvas by what gets through a scope's `Multiply` art and, if it is given, through its `layer`.
fn darken(
    context: &mut Context,
    canvas: &Canvas,
    batches: Range<usize>,
    scope: &Scope,
    area: Area,
    layer: Option<&Canvas>,
) {
    // The textures of deeper levels are free until the scopes there are drawn, and again afterwards.
    let factor = Canvas::filled(context, Scratch::Layer(scope.depth + 1), area, -area.min, WHITE);
    compose(context, &factor, batches, scope.depth + 1, &mut Selection::Factor);
    if let Some(layer) = layer {
        layer.show_on(context, &factor, Blending::Erase, WHITE);
    }
    let shade = Canvas::blank(context, Scratch::Layer(scope.depth + 2), area);
    let state = DrawState::new(BuiltIn::Shade, Blending::Replace, shade.pixels(), &[factor.texture()]);
    context.plan.draw(&state, None, [Quad::copy(factor.pixels(), shade.pixels()).polygon()]);
    let opacity = cut(context, &shade, scope);
    shade.show_on(context, canvas, Blending::Multiply, WHITE.with_alpha(opacity));
}

/// Applies a scope's mask to one of its layers, if it has one. Gives the opacity at which to show the layer.
fn cut(context: &mut Context, layer: &Canvas, scope: &Scope) -> f32 {
    match &scope.kind {
        ScopeKind::Flatten { opacity, .. } => *opacity,
        ScopeKind::Clip { mask, .. } => {
            multiply_by_mask(context, layer, mask.clone());
            1.0
        }
    }
}

/// Keeps what is on a canvas only as far as the clips among a scope and its ancestors leave it.
pub(super) fn multiply_by_masks(context: &mut Context, canvas: &Canvas, scope: Option<u32>) {
    let list = context.list;
    for (_, scope) in list.scopes().lineage(scope) {
        cut(context, canvas, scope);
    }
}

/// Keeps what is on a canvas only as far as these of the draw list's mask quads have alpha. Leaves it begun.
fn multiply_by_mask(context: &mut Context, canvas: &Canvas, quads: Range<usize>) {
    let (list, mask) = (context.list, Canvas::blank(context, Scratch::Mask, canvas.area));
    let sprite = BuiltIn::Sprite { tinted: false };
    for (quad, key) in &list.masks[quads] {
        let state = DrawState::new(sprite, Blending::Over, mask.pixels(), &[key.texture]);
        context.plan.draw(&state, key.filter, [quad.polygon().moved(mask.shift.as_vec2())]);
    }
    let state = DrawState::new(sprite, Blending::Mask, canvas.pixels(), &[TextureId::Scratch(Scratch::Mask)]);
    context.plan.begin(canvas.surface);
    context.plan.draw(&state, None, [Quad::copy(mask.pixels(), canvas.pixels()).polygon()]);
}

fn draw_batch(context: &mut Context, canvas: &Canvas, batch: &Batch, selection: &mut Selection) {
    let (list, shift) = (context.list, canvas.shift.as_vec2());
    let group = list.group(batch);
    let scissor = canvas.area.intersection(group.compositing.scissor).moved(canvas.shift);
    if !context.is_drawn(batch) {
        return;
    }
    match selection {
        Selection::Chosen(draw) => draw(context, batch, canvas, scissor),
        Selection::Only(layers) if !layers.intersects(group.layers) => {}
        Selection::Factor if batch.key.blend != Blend::Multiply => {}
        Selection::Glowing(layers) if !layers.intersects(group.layers) => {
            let state = DrawState::new(BuiltIn::Silhouette, Blending::Over, scissor, &[batch.key.texture]);
            let covering = list.quads_of(batch).iter().filter(|_| batch.key.blend == Blend::Normal);
            let black = covering.map(|quad| quad.polygon().moved(shift).colored([0, 0, 0, quad.color[3]]));
            context.plan.draw(&state, batch.key.filter, black);
        }
        _ => {
            if let Some(state) = context.state_of(batch, scissor) {
                context.paint(batch, &state, list.drawn_quads(batch).iter().map(|quad| quad.polygon().moved(shift)));
            }
        }
    }
}

/// The box round what shows of some batches.
pub(super) fn bounds<'a>(list: &DrawList, batches: impl IntoIterator<Item = &'a Batch>) -> Bounds {
    let of_batch = |batch| {
        Some(list.drawn_bounds(batch).intersection(list.group(batch).compositing.scissor.bounds()))
            .filter(|shown| shown.size().min_element() > 0.0)
    };
    batches.into_iter().filter_map(of_batch).fold(Bounds::EMPTY, Bounds::union)
}
