//! Draws the art that lies over rings. Later nodes go atop it, so that art which they hide in the picture stays hidden.

use std::ops::Range;

use macroquad::color::{Color, WHITE};

use super::members::{Member, Members, is_laid_over_rings};
use super::slot::{Cutter, Slot};
use crate::frame::coverage::{CellSet, cells_of};
use crate::frame::draw_list::Batch;
use crate::frame::passes::compose::{Canvas, multiply_by_masks};
use crate::frame::passes::context::Context;
use crate::frame::plan::{Blending, DrawState, Scratch, Surface};
use crate::frame::quad::Polygon;
use crate::frame::scope::Compositing;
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
    let Some(state) = context.state_of(batch, slot.scissor(context, batch)) else { return };
    let blending = match state.blending {
        Blending::Over if member.owner.is_none() => Blending::Atop,
        Blending::Add => Blending::AddAtop,
        unchanged => unchanged,
    };
    let Compositing { scope, unclipped, opacity, .. } = context.list.group(batch).compositing;
    if scope.is_none() || opacity >= 1.0 && unclipped.encloses(member.bounds) {
        return paint_with(context, batch, &DrawState { blending, ..state }, pieces);
    }
    // Any shader's art can be masked and faded once it is on a layer.
    let (mut pieces, area) = (pieces.peekable(), member.bounds.pixels().intersection(slot.area));
    if pieces.peek().is_some() && !area.is_empty() {
        let layer = Canvas::filled(context, Scratch::Layer(0), area, slot.shift, Color::default());
        paint_with(context, batch, &DrawState { blending: Blending::Over, ..state }, pieces);
        multiply_by_masks(context, &layer, scope);
        let sheet = Canvas { surface: Surface::Texture(Scratch::OutlinedArt.into()), ..layer };
        layer.show_on(context, &sheet, blending, WHITE.with_alpha(opacity));
    }
}

fn paint_with(context: &mut Context, batch: &Batch, state: &DrawState, pieces: impl Iterator<Item = Polygon>) {
    // An outer stroke is no part of the art, and lies under a ring.
    match context.list.stroke(batch).map(|stroke| stroke.without_outer_line()) {
        Some(stroke) => {
            context.plan.draw_wide(state, batch.key.filter, pieces.map(|piece| stroke.with_parameters(piece)))
        }
        None => context.paint(batch, state, pieces),
    }
}
