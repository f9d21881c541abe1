//! Dilates rigid art as it is drawn into the mask, from distance fields that are baked once. Such a ring needs no search.

use macroquad::color::Color;
use macroquad::math::{IVec2, Vec2};

use super::Job;
use super::batch::Context;
use super::groups::Group;
use super::measures::{Lengths, Measures, threshold};
use super::styles::{Style, Styles, WIDTH_STEPS};
use super::work::Work;
use crate::frame::atlas::{Atlas, Spot};
use crate::frame::cells::{CELL, Cells, cells_of};
use crate::frame::plan::{Blending, BuiltIn, Pen, Plan, Surface, TextureId};
use crate::frame::quad::Quad;
use crate::geometry::Area;

/// Fields are baked to the first of these depths that is enough, so that an animated width finds them ready.
const DEPTHS: [i32; 4] = [12, 36, 72, 132];
/// Baking more texels than this, for all the art in view, could hold up a frame.
const MOST_TEXELS: f32 = (1 << 18) as f32;
/// Art that is made afresh all the time would never repay its fields. Baking may run this many texels ahead of an
/// allowance for each frame.
const MOST_DEBT: f32 = (1 << 20) as f32;
const ALLOWANCE: f32 = 1024.0;
/// How far from a pixel the ring pass looks at the mask, to close a seam.
pub(super) const SEAM: i32 = 2;
/// Past this many fields over each pixel, a search is quicker.
const MOST_OVERDRAW: f32 = 8.0;
/// What the mask holds where no ring is drawn. A seam that looks there must take it for body.
const UNSHADED: Color = Color::new(1.0 / 255.0, 0.0, 0.0, 0.0);

/// Whether a group's ring is no more than the union of its bodies' own, and is quicker found that way.
pub(super) fn suit(job: &Job, styles: &Styles, lengths: &Lengths, runs: &[u32], shown: Area) -> bool {
    // Widths may differ, unless they decide whose gap or faintness shows.
    let telling_width = if lengths.has_gap() { u16::MAX } else { WIDTH_STEPS as u16 / 2 };
    let look = |style: Style| Style { width_steps: style.width_steps.min(telling_width), ..style };
    let first = look(styles.of_run(runs[0]));
    let mut pixels_left = MOST_OVERDRAW * shown.bounds().area();
    runs.iter().all(|&index| {
        let (run, style) = (job.run(index), styles.of_run(index));
        let grown = job.list.quads[run.quads.start].bounds().grown(lengths.reach(style.width()) as f32);
        pixels_left -= grown.intersection(shown.bounds()).area() * run.quads.len() as f32;
        run.extra.rigid.is_some() && look(style) == first && pixels_left >= 0.0
    })
}

#[derive(Default)]
pub(super) struct Fields {
    /// So near solid art that the ring fills them.
    filled: Cells,
    /// Where the ring's edge has yet to be found.
    open: Cells,
    wanted: Cells,
    /// Where the field of each of the list's rigids lies, once the batch has needed it.
    spots: Vec<Option<Spot>>,
    /// On the sheet, like `quads`.
    wipes: Vec<Quad>,
    quads: Vec<Quad>,
    /// The page that each stretch of `quads` shows, and where the stretch ends.
    pages: Vec<(TextureId, usize)>,
    debt: f32,
    /// The serial of the last field that was baked.
    newest: u64,
}

impl Fields {
    /// How deep the effect's fields must be for rings of this reach. `None` if it cannot use any.
    pub fn depth(&self, job: &Job, reach: i32) -> Option<i32> {
        let depth = DEPTHS.into_iter().find(|&depth| depth > reach)?;
        let mut sizes = job.list.rigids.all.iter().map(|rigid| rigid.field_size(depth));
        let are_cheap = self.debt < MOST_DEBT && sizes.clone().map(Vec2::element_product).sum::<f32>() <= MOST_TEXELS;
        let are_possible =
            job.device.blends_max && sizes.all(|size| size.max_element() <= job.device.largest_texture as f32);
        // A field's body is where alpha is at least a half. A glow needs a search to round off its creases.
        let is_plain = threshold(job.outline.threshold) == threshold(0.5) && job.outline.softness <= 0.0;
        (are_cheap && are_possible && is_plain).then_some(depth)
    }

    pub fn end_frame(&mut self) {
        self.debt = (self.debt - ALLOWANCE).max(0.0);
    }

    /// Readies the mask under a group's `rings`: blank, or already dilated where that is certain.
    pub fn wipe(&mut self, measures: &Measures, work: &Work, rings: &[Quad], shown: Area, shift: IVec2) {
        let (ring, solid) = (work.ring.grid(), work.solid.grid());
        self.open.copy(ring, ring.area);
        self.filled.copy(solid, solid.area);
        self.filled.spread(IVec2::splat(measures.solid_reach() / CELL));
        for quad in rings {
            let area = quad.bounds().pixels();
            let (cells, on_sheet) = (cells_of(area), with_seam(area, shown).moved(shift));
            let is_filled = self.filled.covers(cells);
            if is_filled {
                self.open.erase(cells);
            }
            self.wipes.push(Quad::copy(on_sheet, on_sheet).colored([0, 255 * u8::from(is_filled), 0, 0]));
        }
    }

    /// After [`Self::wipe`], takes the parts of the group's fields that are still needed, and moves them by `shift`.
    pub fn add(&mut self, context: &Context, group: &Group, work: &Work, depth: i32, shift: IVec2, atlas: &mut Atlas) {
        let Context { job, measures, styles } = context;
        self.spots.resize(job.list.rigids.all.len(), None);
        for &index in group.runs {
            let (run, style) = (job.run(index), styles.of_run(index));
            let nth = run.extra.rigid.expect("the group was found to suit") as usize;
            let rigid = &job.list.rigids.all[nth];
            let field = *self.spots[nth].get_or_insert_with(|| atlas.spot(&rigid.field(depth, job.outline.corners)));
            if field.serial > self.newest {
                (self.newest, self.debt) = (field.serial, self.debt + rigid.field_size(depth).element_product());
            }
            let reach = measures.lengths.reach(style.width()) as f32;
            let (uv, [high, low]) = (field.uv(rigid.whole()).grown(reach), style.width_steps.to_be_bytes());
            for body in &job.list.quads[run.quads.clone()] {
                let quad = Quad::new(&grown(body, reach), uv, [high, low, 0, 0]);
                let mut keep = |area: Area| {
                    quad.clip(with_seam(area, group.shown).bounds(), |part| {
                        self.quads.push(part.moved(shift.as_vec2()))
                    });
                };
                if let Some(stamp) = run.extra.stamp {
                    self.wanted.copy(job.list.stamps.ink(stamp), cells_of(quad.bounds().pixels()));
                    self.wanted.remove(work.solid.grid());
                    self.wanted.remove(group.hidden);
                    self.wanted.add(self.open.grid());
                    self.wanted.rectangles(job.device.cells_per_quad, keep);
                } else {
                    keep(group.shown);
                }
            }
            self.pages.pop_if(|(page, _)| *page == field.texture);
            self.pages.push((field.texture, self.quads.len()));
        }
    }

    /// Draws the mask.
    pub fn draw(&mut self, mut pen: Pen, plan: &mut Plan) {
        plan.begin(Surface::Texture(TextureId::Mask));
        plan.clear(Area::EVERYWHERE, UNSHADED);
        plan.draw(
            &Pen::new(BuiltIn::Flat, Blending::Replace, Area::EVERYWHERE, TextureId::Blank),
            None,
            self.wipes.drain(..),
        );
        pen.blending = Blending::Max;
        let mut start = 0;
        for (page, end) in self.pages.drain(..) {
            pen.samplers[0] = page;
            plan.draw(&pen, None, self.quads[std::mem::replace(&mut start, end)..end].iter().copied());
        }
        self.quads.clear();
        self.spots.clear();
    }
}

/// The part of `area` in `shown`. Where that meets the edge, the seam looks a little beyond it.
fn with_seam(area: Area, shown: Area) -> Area {
    let (Area { min, max }, outer) = (area.intersection(shown), shown.grown(SEAM));
    Area {
        min: IVec2::select(min.cmpeq(shown.min), outer.min, min),
        max: IVec2::select(max.cmpeq(shown.max), outer.max, max),
    }
}

/// The corners of an upright quad, each moved outwards along both axes.
fn grown(quad: &Quad, by: f32) -> [Vec2; 4] {
    let middle = quad.bounds().at(Vec2::splat(0.5));
    quad.corners().map(|corner| corner + (corner - middle).signum() * by)
}
