//! Draws the art that lies over rings. Later nodes go atop it, so that art which they hide in the picture stays hidden.

use std::ops::Range;

use super::members::{Member, Members, is_laid_over_rings};
use super::slot::{Cutter, Slot};
use crate::frame::coverage::{CellSet, cells_of};
use crate::frame::passes::context::Context;
use crate::frame::plan::Blending;
use crate::frame::quad::Polygon;
use crate::geometry::Bounds;

#[derive(Default)]
pub(super) struct OutlinedArt {
    cutter: Cutter,
    /// The needed cells in which there is outlined art so far. Nothing else need be drawn outside them.
    painted: CellSet,
    /// Members that go atop the art, with their part of `pieces`. The two kinds cannot share a draw, so these wait
    /// until outlined art would be drawn over them.
    waiting: Vec<(u32, Range<usize>)>,
    pieces: Vec<Polygon>,
    waiting_cells: CellSet,
}

impl OutlinedArt {
    pub fn draw(&mut self, context: &mut Context, members: &Members, slot: &Slot) {
        let list = context.list;
        self.painted.reset(cells_of(slot.area));
        self.waiting_cells.reset(cells_of(slot.area));
        let mut is_trimmed = true;
        for (&index, member) in slot.members.iter().zip(slot.members_drawn(members)) {
            if member.owner.is_none() {
                // This goes over the whole slot, so it is not done for each piece of outlined art.
                if !is_trimmed {
                    self.painted.keep(slot.needed.slice());
                    is_trimmed = true;
                }
                self.keep_waiting(context, index, member, slot);
            } else if is_laid_over_rings(context, &list.batches[member.batch]) {
                if self.waiting_cells.touches(cells_of(member.bounds.pixels())) {
                    self.draw_waiting(context, members, slot);
                }
                member.mark(list, &mut self.painted);
                is_trimmed = false;
                let pieces = self.cutter.cut_member(context, member, &slot.needed, slot);
                paint(context, member, slot, pieces);
            }
        }
        self.draw_waiting(context, members, slot);
    }

    fn keep_waiting(&mut self, context: &Context, index: u32, member: &Member, slot: &Slot) {
        let start = self.pieces.len();
        self.pieces.extend(self.cutter.cut_member(context, member, &self.painted, slot));
        for piece in &self.pieces[start..] {
            let bounds = Bounds::around(&piece.0.map(|vertex| vertex.position));
            self.waiting_cells.fill(cells_of(bounds.pixels().moved(-slot.shift)));
        }
        self.waiting.push((index, start..self.pieces.len()));
    }

    fn draw_waiting(&mut self, context: &mut Context, members: &Members, slot: &Slot) {
        for (index, range) in self.waiting.drain(..) {
            paint(context, &members.all[index as usize], slot, self.pieces[range].iter().copied());
        }
        self.pieces.clear();
        self.waiting_cells.reset(cells_of(slot.area));
    }
}

fn paint(context: &mut Context, member: &Member, slot: &Slot, pieces: impl Iterator<Item = Polygon>) {
    let batch = &context.list.batches[member.batch];
    let Some(mut state) = context.state_of(batch, slot.scissor(context, batch)) else { return };
    state.blending = match state.blending {
        Blending::Over if member.owner.is_none() => Blending::Atop,
        Blending::Add => Blending::AddAtop,
        unchanged => unchanged,
    };
    // An outer stroke is no part of the art, and lies under a ring.
    match context.list.stroke(batch).map(|stroke| stroke.without_outer_line()) {
        Some(stroke) => {
            context.plan.draw_wide(&state, batch.key.filter, pieces.map(|piece| stroke.with_parameters(piece)))
        }
        None => context.paint(batch, &state, pieces),
    }
}
