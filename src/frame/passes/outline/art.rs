//! Draws the art that lies over rings. Later nodes go atop it, so that art which they hide in the picture stays hidden.

use std::ops::Range;

use macroquad::color::{Color, WHITE};

use super::members::{Member, Members, is_laid_over_rings};
use super::slot::{Cutter, Slot};
use crate::frame::coverage::{CellSet, cells_of};
use crate::frame::passes::compose::{Canvas, multiply_by_masks};
use crate::frame::passes::context::Context;
use crate::frame::plan::{Blending, Surface};
use crate::frame::quad::Polygon;
use crate::frame::scope::Compositing;
use crate::frame::textures::Scratch;
use crate::geometry::Bounds;

#[derive(Default)]
pub(super) struct OutlinedArt {
    cutter: Cutter,
    /// The needed cells in which there is outlined art so far. Nothing else need be drawn outside them.
    painted: CellSet,
    /// Members in the order to draw them, each with its part of `pieces`.
    ready: Vec<(u32, Range<usize>)>,
    /// Those that go atop the art. The two kinds cannot share a draw, so these wait until outlined art would be drawn
    /// over them.
    waiting: Vec<(u32, Range<usize>)>,
    pieces: Vec<Polygon>,
    waiting_cells: CellSet,
}

impl OutlinedArt {
    pub fn draw(&mut self, context: &mut Context, members: &Members, slot: &Slot) {
        self.put_in_order(context, members, slot);
        let (list, member) = (context.list, |index: u32| &members.all[index as usize]);
        let kind = |&(index, _): &(u32, _)| {
            let batch = &list.batches[member(index).batch];
            (member(index).owner.is_some(), list.group(batch).compositing.scope, batch.key.blend)
        };
        for run in self.ready.chunk_by(|a, b| kind(a) == kind(b)) {
            let run = run.iter().map(|(index, range)| (member(*index), &self.pieces[range.clone()]));
            paint_run(context, slot, run.filter(|(_, pieces)| !pieces.is_empty()));
        }
    }

    /// Fills `ready` and `pieces`.
    fn put_in_order(&mut self, context: &Context, members: &Members, slot: &Slot) {
        self.ready.clear();
        self.pieces.clear();
        self.painted.reset(cells_of(slot.area));
        self.waiting_cells.reset(cells_of(slot.area));
        let mut is_trimmed = true;
        for (&index, member) in slot.members.iter().zip(slot.members_drawn(members)) {
            let start = self.pieces.len();
            if member.owner.is_none() {
                // This goes over the whole slot, so it is not done for each piece of outlined art.
                if !std::mem::replace(&mut is_trimmed, true) {
                    self.painted.keep(slot.needed.slice());
                }
                self.pieces.extend(self.cutter.cut_member(context, member, &self.painted, slot));
                for piece in &self.pieces[start..] {
                    let bounds = Bounds::around(&piece.0.map(|vertex| vertex.position));
                    self.waiting_cells.fill(cells_of(bounds.pixels().moved(-slot.shift)));
                }
                self.waiting.push((index, start..self.pieces.len()));
            } else if is_laid_over_rings(context, &context.list.batches[member.batch]) {
                if self.waiting_cells.touches(cells_of(member.bounds.pixels())) {
                    self.ready.append(&mut self.waiting);
                    self.waiting_cells.reset(cells_of(slot.area));
                }
                member.mark(context.list, &mut self.painted);
                is_trimmed = false;
                self.pieces.extend(self.cutter.cut_member(context, member, &slot.needed, slot));
                self.ready.push((index, start..self.pieces.len()));
            }
        }
        self.ready.append(&mut self.waiting);
    }
}

/// Draws members that have one scope and one blend, and are all outlined or all not.
fn paint_run<'a>(context: &mut Context, slot: &Slot, run: impl Iterator<Item = (&'a Member, &'a [Polygon])> + Clone) {
    let Some((first, _)) = run.clone().next() else { return };
    let list = context.list;
    let clips_of = |member: &Member| list.group(&list.batches[member.batch]).compositing;
    let Compositing { scope, opacity, .. } = clips_of(first);
    let on_the_sheet = |blending| match blending {
        Blending::Over if first.owner.is_none() => Blending::Atop,
        Blending::Add => Blending::AddAtop,
        unchanged => unchanged,
    };
    let is_whole = |(member, _): (&Member, _)| clips_of(member).unclipped.encloses(member.bounds);
    if scope.is_none() || opacity >= 1.0 && run.clone().all(is_whole) {
        return run.for_each(|(member, pieces)| paint(context, slot, member, pieces, on_the_sheet));
    }
    // Any shader's art can be masked and faded once it is on a layer.
    let bounds = run.clone().map(|(member, _)| member.bounds).fold(Bounds::EMPTY, Bounds::union);
    let area = bounds.pixels().intersection(slot.area);
    if !area.is_empty() {
        let layer = Canvas::filled(context, Scratch::Layer(0), area, slot.shift, Color::default());
        run.for_each(|(member, pieces)| paint(context, slot, member, pieces, |_| Blending::Over));
        multiply_by_masks(context, &layer, scope);
        let sheet = Canvas { surface: Surface::Texture(Scratch::OutlinedArt.into()), ..layer };
        let blending = on_the_sheet(list.batches[first.batch].key.blend.into());
        layer.show_on(context, &sheet, blending, WHITE.with_alpha(opacity));
    }
}

/// `blend` gives the blending to use in place of the member's own.
fn paint(
    context: &mut Context,
    slot: &Slot,
    member: &Member,
    pieces: &[Polygon],
    blend: impl Fn(Blending) -> Blending,
) {
    let (batch, pieces) = (&context.list.batches[member.batch], pieces.iter().copied());
    let Some(mut state) = context.state_of(batch, slot.scissor(context, batch)) else { return };
    state.blending = blend(state.blending);
    // An outer stroke is no part of the art, and lies under a ring.
    match context.list.stroke(batch).map(|stroke| stroke.without_outer_line()) {
        Some(stroke) => {
            context.plan.draw_wide(&state, batch.key.filter, pieces.map(|piece| stroke.with_parameters(piece)))
        }
        None => context.paint(batch, &state, pieces),
    }
}
