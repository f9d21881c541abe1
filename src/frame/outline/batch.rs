//! Packs groups side by side on a sheet, so that one set of passes finds all their rings.

use macroquad::math::{IVec2, Vec4, ivec2};

use super::measures::Measures;
use super::styles::Styles;
use super::work::Work;
use super::{Job, shading};
use crate::frame::cells::{Cells, cells_of};
use crate::frame::plan::{Blending, BuiltIn, Pen, Plan, Surface, TextureId};
use crate::frame::quad::Quad;
use crate::frame::scratch::Scratch;
use crate::frame::trim::{Cut, Trimmer};
use crate::geometry::Area;

/// A sheet is flushed rather than grown past this, unless one group alone needs more.
const SHEET_SIDE: i32 = 2016;

pub(super) struct Context<'a> {
    pub job: &'a Job<'a>,
    pub measures: &'a Measures,
    pub styles: &'a Styles,
}

#[derive(Default)]
pub(super) struct Batch {
    work: Work,
    points: Cells,
    /// Where the next group goes on the sheet.
    cursor: IVec2,
    /// How much of the sheet is in use.
    used: IVec2,
    columns: Vec<Quad>,
    lattice: Vec<Quad>,
    rings: Vec<Quad>,
}

impl Batch {
    /// Draws a group's mask on the sheet, and notes the work that its ring needs.
    pub fn add(
        &mut self,
        context: &Context,
        runs: &[u32],
        trimmer: &mut Trimmer,
        scratch: &mut Scratch,
        plan: &mut Plan,
    ) {
        let Context { job, measures, styles } = context;
        let spacing = IVec2::splat(measures.spacing);
        let reach = runs.iter().map(|&run| measures.lengths.reach(styles.of_run(run).width())).max().unwrap_or(0);
        let shown = job.bounds_of(runs).grown(reach as f32).intersection(job.view.area.bounds()).pixels();
        if shown.is_empty() {
            return;
        }
        // No search leaves its slot. Slots start on the lattice, so a still ring does not shift when another moves.
        let slot = shown.grown(measures.search() + measures.spacing + 2).cells(spacing).scaled(spacing);
        self.work.find(context, runs, reach, shown, slot);
        if self.work.ring.is_empty() {
            return;
        }
        let shift = self.place(slot.size(), context, scratch, plan) - slot.min;

        trimmer.hidden.copy(&self.work.deep, cells_of(slot));
        trimmer.trim(job.list, runs, |_| Cut::Hiding);
        let uniforms = plan.add_uniforms([super::measures::threshold(job.outline.threshold)]);
        for (&index, (run, quads)) in runs.iter().zip(trimmer.trimmed(job.list, runs)) {
            let pen = Pen::new(BuiltIn::Mask, Blending::Over, Area::EVERYWHERE, run.look.texture);
            let pen = Pen { uniforms: uniforms.clone(), ..pen };
            // With one style there is no id to keep, and coverage can simply add up.
            let [high, low] = styles.id_of_run(index);
            let color = if measures.needs.many_styles { [high, low, 255, 255] } else { [255, 0, 255, 0] };
            for quad in quads {
                quad.clip(slot.bounds(), |part| {
                    plan.draw(&pen, run.look.filter, [part.colored(color).moved(shift.as_vec2())])
                });
            }
        }
        self.note_work(spacing, shown, slot, shift);
    }

    fn note_work(&mut self, spacing: IVec2, shown: Area, slot: Area, shift: IVec2) {
        // The lattice points that lie in an area of the view, counted on the sheet.
        let points_in = |area: Area, spacing: IVec2| {
            let Area { min, max } = area.intersection(slot).moved(shift);
            Area { min: (min + spacing - 1) / spacing, max: (max + spacing - 1) / spacing }
        };
        let keep = |quads: &mut Vec<Quad>, area: Area, shift: IVec2| {
            quads.extend((!area.is_empty()).then(|| shading(area, shift.as_vec2())))
        };
        let rows = ivec2(1, spacing.y);
        self.work.columns.drain(|area| keep(&mut self.columns, points_in(area, rows), IVec2::ZERO));
        if spacing != IVec2::ONE {
            self.points.copy(&self.work.ring, cells_of(slot));
            self.points.spread(cells_of(Area::of(spacing)).size());
            self.points.drain(|area| {
                keep(&mut self.lattice, points_in(area.intersection(shown.grown(spacing.x)), spacing), IVec2::ZERO)
            });
        }
        self.work.ring.drain(|area| keep(&mut self.rings, area.intersection(shown), shift));
    }

    /// Finds room on the sheet, row by row.
    fn place(&mut self, size: IVec2, context: &Context, scratch: &mut Scratch, plan: &mut Plan) -> IVec2 {
        let side = SHEET_SIDE.min(context.job.device.largest_texture);
        if self.cursor.x + size.x > side {
            self.cursor = ivec2(0, self.used.y);
        }
        if self.cursor.y + size.y > side.max(self.used.y) {
            self.flush(context, scratch, plan);
        }
        if self.used == IVec2::ZERO {
            plan.begin_blank(TextureId::Mask);
        }
        let corner = self.cursor;
        self.cursor.x += size.x;
        self.used = self.used.max(corner + size);
        corner
    }

    /// Finds and draws the rings of the groups on the sheet, and leaves the camera's surface begun.
    pub fn flush(&mut self, context: &Context, scratch: &mut Scratch, plan: &mut Plan) {
        use TextureId::{Blank, Bodies, Columns, Cover, Lattice, Mask, Rivals, Styles};
        let Context { job, measures, .. } = context;
        let (needs, used) = (measures.needs, std::mem::take(&mut self.used));
        let searching = crate::frame::Needs { cover: false, bodies: false, many_styles: needs.mixed_widths, ..needs };
        self.cursor = IVec2::ZERO;
        let pass = |surface: Surface, program, by_power: bool, quads: &[Quad], plan: &mut Plan| {
            let start = plan.add_uniforms(measures.uniforms(job)).start;
            let uniforms = start..plan.add_uniforms([("ByPower", Vec4::splat(f32::from(by_power)))]).end;
            let samplers = [Blank, Mask, Columns, Rivals, Lattice, Styles, Cover, Bodies];
            let samplers = samplers.map(|texture| if Surface::Texture(texture) == surface { Blank } else { texture });
            let (blending, clip) = if surface == job.surface {
                (Blending::Over, job.view.area)
            } else {
                (Blending::Replace, Area::EVERYWHERE)
            };
            plan.draw(
                &Pen { samplers, uniforms, ..Pen::new(program, blending, clip, Blank) },
                None,
                quads.iter().copied(),
            );
        };
        if used != IVec2::ZERO {
            scratch.reserve(Mask, used);
            let columns = (Columns, BuiltIn::Columns(searching), &self.columns, ivec2(1, measures.spacing));
            let rivals = needs.mixed_widths.then_some((Rivals, columns.1, columns.2, columns.3));
            let lattice = needs.lattice.then_some((
                Lattice,
                BuiltIn::Lattice(searching),
                &self.lattice,
                IVec2::splat(measures.spacing),
            ));
            for (texture, program, quads, spacing) in [Some(columns), rivals, lattice].into_iter().flatten() {
                scratch.reserve(texture, used / spacing + 1);
                plan.begin_blank(texture);
                pass(Surface::Texture(texture), program, texture == Rivals, quads, plan);
            }
        }
        plan.begin(job.surface);
        pass(job.surface, BuiltIn::Ring(needs), false, &self.rings, plan);
        for quads in [&mut self.columns, &mut self.lattice, &mut self.rings] {
            quads.clear();
        }
    }
}
