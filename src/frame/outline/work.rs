//! Finds the cells in which each pass has anything to do for one group.

use macroquad::math::{IVec2, ivec2};

use super::batch::Context;
use crate::frame::cells::{CELL, Cells, cells_of};
use crate::frame::quad::Quad;
use crate::geometry::Area;

#[derive(Default)]
pub(super) struct Work {
    /// Where the group may have a body.
    ink: Cells,
    /// Where it has nothing but body.
    solid: Cells,
    /// Where its ring or fill may show.
    pub ring: Cells,
    /// Where a search along a row may find a body above or below.
    pub columns: Cells,
    /// So far inside the body that no search looks there.
    pub deep: Cells,
}

impl Work {
    /// For `runs`, whose ring reaches `reach` and shows within `shown`. Only `slot` holds bodies that matter.
    pub fn find(&mut self, context: &Context, runs: &[u32], reach: i32, shown: Area, slot: Area) {
        let Context { job, measures, .. } = context;
        let in_cells = |pixels: i32| (pixels + CELL - 1) / CELL;
        let (slot, spacing) = (cells_of(slot), measures.spacing);
        self.ink.reset(slot);
        self.solid.reset(slot);
        for run in runs.iter().map(|&index| job.run(index)) {
            if let Some(stamp) = job.list.stamps.get(run.extra.stamp) {
                self.ink.add(&stamp.ink);
                self.solid.add(&stamp.solid);
            } else {
                let within_slot = |quad: &Quad| quad.bounds().intersection(slot.scaled(IVec2::splat(CELL)).bounds());
                job.list.quads[run.quads.clone()]
                    .iter()
                    .for_each(|quad| self.ink.fill(cells_of(within_slot(quad).pixels())));
            }
        }
        // A fill shows all over the body. A wide ring's body can lie deep inside a narrow one's, and still reach out.
        let fills = job.outline.fill.is_some();
        self.deep.copy(&self.solid, if fills || measures.needs.mixed_widths { Area::default() } else { slot });
        self.deep.shrink(in_cells(spacing + 2));

        self.columns.copy(&self.ink, slot);
        self.columns.spread(IVec2::splat(in_cells(reach)));
        self.ring.copy(&self.columns, cells_of(shown));
        if !fills {
            self.ring.remove(&self.solid);
        }
        self.ink.spread(ivec2(0, in_cells(reach + spacing - 1)));
        let searched = cells_of(shown.grown(spacing));
        self.columns
            .copy(&self.ink, Area { min: ivec2(slot.min.x, searched.min.y), max: ivec2(slot.max.x, searched.max.y) });
        self.columns.remove(&self.deep);
    }
}
