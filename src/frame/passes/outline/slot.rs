//! One group's part of a sheet, and the cells of it in which there is work to do.

use macroquad::math::IVec2;

use super::members::{Member, Members, Style};
use crate::frame::coverage::{CELL, CellSet, CellSlice, Footprints, cells_of};
use crate::frame::draw_list::Batch;
use crate::frame::passes::context::Context;
use crate::frame::quad::{Polygon, Quad};
use crate::geometry::Area;

/// Positions are in the view's pixels and cells, until `shift` is added.
#[derive(Default)]
pub(super) struct Slot {
    /// Whole cells, with a margin round the part of the ring that it is for.
    pub area: Area,
    /// From the view to the sheet.
    pub shift: IVec2,
    pub group: usize,
    /// The group's members and those drawn after them, as far as they are near.
    pub members: Vec<u32>,
    /// Where the ring is laid on the picture.
    pub shown: Vec<Area>,
    /// Those cells and their margin, which the offscreen passes must draw.
    pub needed: CellSet,
}

impl Slot {
    /// How far from a pixel of a ring the composite and the search for targets' bodies may look.
    pub fn margin(style: &Style) -> i32 {
        let to_targets = if style.has_targets { style.reach + 1.0 } else { 0.0 };
        let to_bodies = if style.needs_bodies { 2.0 } else { 0.0 };
        (style.softness / 5.0).max(to_targets).max(to_bodies).ceil() as i32
    }

    /// Becomes the slot for the `part` of the view that a group's ring may touch. `ring` is scratch space.
    pub fn set(
        &mut self,
        context: &Context,
        style: &Style,
        members: &Members,
        group: usize,
        part: Area,
        ring: &mut CellSet,
    ) {
        let (list, margin) = (context.list, Self::margin(style));
        self.area = cells_of(part.grown(margin)).scaled(IVec2::splat(CELL));
        self.group = group;
        members.find_from(group, self.area.bounds(), &mut self.members);

        // First the cells within reach of the group's art.
        let reach =
            members.of_group(group).filter_map(|member| Some(member.ring.as_ref()?.ramp.end)).fold(0.0, f32::max);
        let reach = cells_spanning(reach);
        self.needed.reset(cells_of(part).grown(reach));
        for member in members.of_group(group) {
            member.mark(list, &mut self.needed);
        }
        self.needed.spread(IVec2::splat(reach));
        ring.copy(self.needed.slice(), cells_of(part));

        // No ring shows under opaque outlined art, but the group's own fill does.
        let owner = members.of_group(group).next().and_then(|member| member.owner);
        for member in self.members(members).filter(|member| member.owner.is_some()) {
            let (batch, is_filled) =
                (&list.batches[member.batch], style.outline.fill.is_some() && member.owner == owner);
            if let Some(footprint) = batch.footprint.filter(|_| list.occludes(batch) && !is_filled) {
                ring.remove(list.footprints.opaque(footprint));
            }
        }

        self.shown.clear();
        ring.rectangles(context.resources.device.cells_per_quad() / 4, |area| self.shown.push(area.intersection(part)));
        self.needed.reset(cells_of(self.area));
        self.shown.iter().for_each(|&area| self.needed.fill(cells_of(area.grown(margin))));
    }

    /// What the plain clips above a batch leave of the sheet.
    pub fn scissor(&self, context: &Context, batch: &Batch) -> Area {
        let scissor = context.list.group(batch).compositing.scissor;
        if scissor == Area::HUGE { Area::EVERYWHERE } else { scissor.moved(self.shift) }
    }

    /// Those of its members that are in the picture before its ring is.
    pub fn members_drawn<'a>(&'a self, members: &'a Members) -> impl Iterator<Item = &'a Member> {
        let first_held = members.first_held_for(self.group);
        self.members(members).take_while(move |member| member.batch < first_held)
    }

    pub fn members<'a>(&'a self, members: &'a Members) -> impl Iterator<Item = &'a Member> {
        self.members.iter().map(|&index| &members.all[index as usize])
    }
}

/// How many cells away a pixel can be from another that is this far off. Art that is faint or very thin may end a
/// little short of its body, which the rounding allows for.
pub(super) fn cells_spanning(pixels: f32) -> i32 {
    ((pixels + 0.5) / CELL as f32).ceil() as i32
}

/// Cuts quads down to some cells of a slot, and moves the pieces onto the sheet.
#[derive(Default)]
pub(super) struct Cutter {
    wanted: CellSet,
    pieces: Vec<Polygon>,
}

/// What is known of where a quad draws.
#[derive(Clone, Copy)]
pub(super) enum Extent<'a> {
    /// Within so many cells of these.
    Near(CellSlice<'a>, i32),
    Anywhere,
    /// Anywhere, and cutting it could open pinholes beside its neighbours.
    Uncuttable,
}

impl Cutter {
    pub fn cut_member<'a>(
        &'a mut self,
        context: &Context,
        member: &Member,
        cells: &CellSet,
        slot: &Slot,
    ) -> impl Iterator<Item = Polygon> + use<'a> {
        let (list, batch) = (context.list, &context.list.batches[member.batch]);
        let extent = match batch.footprint {
            Some(footprint) => Extent::Near(list.footprints.non_empty(footprint), 0),
            None if member.owner.is_some() => Extent::Uncuttable,
            None => Extent::Anywhere,
        };
        self.cut(list.quads_of(batch), extent, cells, slot, context.resources.device.cells_per_quad())
    }

    pub fn cut<'a>(
        &'a mut self,
        quads: &[Quad],
        extent: Extent,
        cells: &CellSet,
        slot: &Slot,
        slack: u32,
    ) -> impl Iterator<Item = Polygon> + use<'a> {
        let Self { wanted, pieces } = self;
        pieces.clear();
        for quad in quads {
            let bounds = quad.bounds().intersection(slot.area.bounds());
            let touched = cells_of(bounds.pixels());
            let mut keep = |area: Area| quad.clip(area.bounds(), |piece| pieces.push(piece));
            match extent {
                _ if !cells.touches(touched) => continue,
                Extent::Near(art, reach) => {
                    wanted.copy(art, touched.grown(reach));
                    wanted.spread(IVec2::splat(reach));
                    wanted.keep(cells.slice());
                }
                Extent::Anywhere if Footprints::is_worth_having(bounds) && !cells.covers(touched) => {
                    wanted.copy(cells.slice(), touched)
                }
                Extent::Anywhere | Extent::Uncuttable => {
                    keep(slot.area);
                    continue;
                }
            }
            wanted.rectangles(slack, keep);
        }
        let shift = slot.shift.as_vec2();
        pieces.iter().map(move |piece| piece.moved(shift))
    }
}
