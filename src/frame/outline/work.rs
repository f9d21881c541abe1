//! Finds the cells in which each pass has anything to do for one group.

use macroquad::math::{IVec2, ivec2};

use super::Job;
use super::groups::Group;
use super::measures::Measures;
use crate::frame::cells::{CELL, Cells, cells_of};
use crate::geometry::Area;

#[derive(Default)]
pub(super) struct Work {
    /// Where the group may have a body.
    ink: Cells,
    /// Where it has nothing but body, and so no ring.
    pub solid: Cells,
    /// Where its ring or fill may show.
    pub ring: Cells,
    /// Where the lattice points round those cells lie.
    pub lattice: Cells,
    /// Where a search along a row may look, and find a body above or below.
    pub columns: Cells,
    /// Where a search may look at the mask.
    pub read: Cells,
    /// So far inside the body that none does.
    deep: Cells,
}

fn in_cells(pixels: i32) -> i32 {
    (pixels + CELL - 1) / CELL
}

impl Work {
    /// Finds `solid` and `ring`. Only `slot` holds bodies that matter.
    pub fn find_ring(&mut self, job: &Job, group: &Group, slot: Area) {
        let cells = cells_of(slot);
        self.ink.reset(cells);
        self.solid.reset(cells);
        for run in group.runs.iter().map(|&index| job.run(index)) {
            if let Some(stamp) = run.extra.stamp {
                self.ink.add(job.list.stamps.ink(stamp));
                self.solid.add(job.list.stamps.solid(stamp));
            } else {
                for quad in &job.list.quads[run.quads.clone()] {
                    self.ink.fill(cells_of(quad.bounds().intersection(slot.bounds()).pixels()));
                }
            }
        }
        // A fill shows all over the body.
        if job.outline.fill.is_some() {
            self.solid.reset(cells);
        }
        self.columns.copy(self.ink.grid(), cells);
        self.columns.spread(IVec2::splat(in_cells(group.reach)));
        self.ring.copy(self.columns.grid(), cells_of(group.shown));
        self.ring.remove(self.solid.grid());
        self.ring.remove(group.hidden);
    }

    /// Goes on to find where the searches for that ring must look.
    pub fn find_searches(&mut self, measures: &Measures, group: &Group, slot: Area) {
        let (cells, spacing, search) = (cells_of(slot), measures.spacing, in_cells(group.reach + measures.spacing));
        // A search stops at the first body that it meets, unless a wider ring's body may lie behind that.
        self.deep.copy(self.solid.grid(), if measures.needs.mixed_widths { Area::default() } else { cells });
        self.deep.shrink(in_cells(spacing + 2));

        self.lattice.copy(self.ring.grid(), cells);
        self.lattice.spread(IVec2::splat(in_cells(spacing - 1)));

        self.read.copy(self.lattice.grid(), cells);
        self.read.spread(ivec2(search, 0));
        self.columns.copy(self.ink.grid(), cells);
        self.columns.spread(ivec2(0, search));
        self.columns.keep(&self.read);
        self.columns.remove(self.deep.grid());
        self.read.spread(ivec2(0, search));
        self.read.remove(self.deep.grid());
    }
}
