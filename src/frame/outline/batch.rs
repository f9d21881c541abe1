//! Packs groups side by side on a sheet, so that one set of passes finds all their rings.

use macroquad::math::{IVec2, Vec4, ivec2};

use super::fields::{Fields, SEAM};
use super::groups::{Group, Way};
use super::measures::{Measures, threshold};
use super::styles::Styles;
use super::work::Work;
use super::{Job, ranks};
use crate::frame::atlas::Atlas;
use crate::frame::cells::{Cells, cells_of};
use crate::frame::plan::{Blending, BuiltIn, Needs, Pen, Plan, Surface, TextureId};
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
    pub fields: Fields,
    trimmer: Trimmer,
    /// Where the next group goes on the sheet.
    cursor: IVec2,
    /// How much of the sheet is in use.
    used: IVec2,
    /// The cells of the view that `rings` cover.
    ringed: Cells,
    columns: Vec<Quad>,
    lattice: Vec<Quad>,
    rings: Vec<Quad>,
}

impl Batch {
    /// Takes a group in as many parts as the largest texture needs.
    pub fn add(&mut self, context: &Context, group: &Group, atlas: &mut Atlas, scratch: &mut Scratch, plan: &mut Plan) {
        let side = context.job.device.largest_texture - 2 * (context.measures.margin() + context.measures.spacing);
        let Area { min, max } = group.shown;
        for (x, y) in (min.y..max.y)
            .step_by(side as usize)
            .flat_map(|y| (min.x..max.x).step_by(side as usize).map(move |x| (x, y)))
        {
            let shown = Area::sized(ivec2(x, y), IVec2::splat(side)).intersection(group.shown);
            self.add_part(context, &Group { shown, ..*group }, atlas, scratch, plan);
        }
    }

    /// Draws a group's mask on the sheet, and notes the work that its ring needs.
    fn add_part(
        &mut self,
        context: &Context,
        group: &Group,
        atlas: &mut Atlas,
        scratch: &mut Scratch,
        plan: &mut Plan,
    ) {
        let spacing = IVec2::splat(context.measures.spacing);
        // No search leaves its slot. Slots start on the lattice, so a still ring does not shift when another moves.
        let slot = group.shown.grown(context.measures.margin()).cells(spacing).scaled(spacing);
        self.work.find_ring(context.job, group, slot);
        if self.work.ring.is_empty() {
            return;
        }
        let slot = if context.measures.needs.fields { group.shown.grown(SEAM) } else { slot };
        let shift = self.place(slot.size(), context, scratch, plan) - slot.min;
        if let Way::Fields { depth } = group.way {
            let first = self.rings.len();
            self.note_ring(context, group, shift);
            self.fields.wipe(context.measures, &self.work, &self.rings[first..], group.shown, shift);
            self.fields.add(context, group, &self.work, depth, shift, atlas);
        } else {
            self.work.find_searches(context.measures, group, slot);
            self.draw_mask(context, group.runs, slot, shift, plan);
            self.note_searches(context, group.shown, slot, shift);
            self.note_ring(context, group, shift);
        }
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
            self.ringed.reset(cells_of(context.job.view.area));
            if !context.measures.needs.fields {
                plan.begin_blank(TextureId::Mask);
            }
        }
        let corner = self.cursor;
        self.cursor.x += size.x;
        self.used = self.used.max(corner + size);
        corner
    }

    fn draw_mask(&mut self, context: &Context, runs: &[u32], slot: Area, shift: IVec2, plan: &mut Plan) {
        let Context { job, measures, styles } = context;
        self.trimmer.show_only(self.work.read.grid(), slot);
        self.trimmer.trim(job.list, runs, job.device.cells_per_quad, |_| Cut::Hiding);
        let uniforms = plan.add_uniforms([threshold(job.outline.threshold)]);
        let program = if measures.needs.many_styles { BuiltIn::Mask } else { BuiltIn::PlainMask };
        let mut pen = Pen { uniforms, ..Pen::new(program, Blending::Over, Area::EVERYWHERE, TextureId::Blank) };
        for (&index, (run, quads)) in runs.iter().zip(self.trimmer.trimmed(job.list, runs)) {
            pen.samplers[0] = run.look.texture;

            let [high, low] = styles.id_of_run(index);
            let color = [high, low, 255, 255];
            plan.draw_with(&pen, run.look.filter, |drawn| {
                quads.iter().for_each(|quad| {
                    quad.clip(slot.bounds(), |part| drawn.push(part.colored(color).moved(shift.as_vec2())))
                });
            });
        }
    }

    fn note_searches(&mut self, context: &Context, shown: Area, slot: Area, shift: IVec2) {
        let (spacing, quad_cost) = (context.measures.spacing, context.job.device.cells_per_quad);
        // The lattice points that lie in an area of the view, counted on the sheet.
        let points_in = |area: Area, spacing: IVec2| {
            let Area { min, max } = area.intersection(slot).moved(shift);
            shading(Area { min: (min + spacing - 1) / spacing, max: (max + spacing - 1) / spacing }, IVec2::ZERO)
        };
        // The dearer a pass's cells are, the fewer spare ones it pays to draw in place of another quad.
        let Work { columns, lattice, .. } = &mut self.work;
        columns.rectangles(quad_cost / 2, |area| self.columns.extend(points_in(area, ivec2(1, spacing))));
        if context.measures.needs.lattice {
            let wanted = |area: Area| points_in(area.intersection(shown.grown(spacing)), IVec2::splat(spacing));
            lattice.rectangles(quad_cost * 2, |area| self.lattice.extend(wanted(area)));
        }
    }

    fn note_ring(&mut self, context: &Context, group: &Group, shift: IVec2) {
        let [high, low] = context.styles.id_of_run(group.runs[0]);
        self.ringed.add(self.work.ring.grid());
        self.work.ring.rectangles(0, |area| {
            self.rings
                .extend(shading(area.intersection(group.shown), shift).map(|quad| quad.colored([high, low, 0, 0])));
        });
    }

    /// Finds and draws the rings of the groups on the sheet, and leaves the camera's surface begun.
    pub fn flush(&mut self, context: &Context, scratch: &mut Scratch, plan: &mut Plan) {
        use TextureId::{Bodies, Columns, Cover, Lattice, Mask, Rivals};
        let Context { job, measures, .. } = context;
        let (needs, used) = (measures.needs, std::mem::take(&mut self.used));
        if used == IVec2::ZERO {
            return;
        }
        scratch.reserve(Mask, used);
        if needs.fields {
            let program = BuiltIn::Field(Needs { many_details: needs.many_details, ..Needs::default() });
            self.fields.draw(pen(context, program, Surface::Texture(Mask), plan), plan);
        }
        let searching = Needs { corners: needs.corners, mixed_widths: needs.mixed_widths, ..Needs::default() };
        let (rows, points) = (ivec2(1, measures.spacing), IVec2::splat(measures.spacing));
        let searches = [
            (!needs.fields, Columns, BuiltIn::Columns(searching), &self.columns, rows),
            (needs.mixed_widths, Rivals, BuiltIn::Columns(searching), &self.columns, rows),
            (needs.lattice, Lattice, BuiltIn::Lattice(searching), &self.lattice, points),
        ];
        for (_, texture, program, quads, spacing) in searches.into_iter().filter(|(needed, ..)| *needed) {
            scratch.reserve(texture, used / spacing + 1);
            plan.begin_blank(texture);
            let pen = pen(context, program, Surface::Texture(texture), plan);
            plan.draw(&pen, None, quads.iter().copied());
        }
        for (_, texture) in [(needs.cover, Cover), (needs.bodies, Bodies)].into_iter().filter(|(needed, _)| *needed) {
            scratch.reserve(texture, job.view.area.max);
            ranks::draw(context, texture, &mut self.ringed, &mut self.trimmer, plan);
        }
        plan.begin(job.surface);
        let pen = Pen {
            blending: Blending::Over,
            clip: job.view.area,
            ..pen(context, BuiltIn::Ring(needs), job.surface, plan)
        };
        plan.draw(&pen, None, self.rings.drain(..));
        self.columns.clear();
        self.lattice.clear();
        self.cursor = IVec2::ZERO;
    }
}

/// A quad whose `uv` is each pixel's position plus `shift`.
fn shading(area: Area, shift: IVec2) -> Option<Quad> {
    (!area.is_empty()).then(|| Quad::new(&area.bounds().corners(), area.moved(shift).bounds(), [0; 4]))
}

/// For a pass that starts from `shaders/outline/common.glsl`, and draws on `surface`.
fn pen(context: &Context, program: BuiltIn, surface: Surface, plan: &mut Plan) -> Pen {
    use TextureId::{Blank, Bodies, Columns, Cover, Lattice, Mask, Rivals, Styles};
    let by_power = ("ByPower", Vec4::splat(f32::from(surface == Surface::Texture(Rivals))));
    let uniforms = plan.add_uniforms(context.measures.uniforms(context.job)).start..plan.add_uniforms([by_power]).end;
    let samplers = [Blank, Mask, Columns, Rivals, Lattice, Styles, Cover, Bodies];
    let samplers = samplers.map(|texture| if Surface::Texture(texture) == surface { Blank } else { texture });
    Pen { samplers, uniforms, ..Pen::new(program, Blending::Replace, Area::EVERYWHERE, Blank) }
}
