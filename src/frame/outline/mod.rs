//! Plans the passes of an outline effect. `docs/outlines.md` tells how they find the ring.

mod batch;
mod measures;
mod styles;
mod work;

use macroquad::math::Vec2;

use self::batch::Batch;
pub(super) use self::measures::Captured;
use self::styles::Styles;
use super::Device;
use super::cells::cells_of;
use super::list::{DrawList, Run};
use super::plan::{Blending, BuiltIn, Pen, Plan, Surface, TextureId};
use super::quad::Quad;
use super::scratch::Scratch;
use super::trim::{Cut, Trimmer};
use super::view::View;
use crate::geometry::{Area, Bounds};
use crate::scene::{Blend, Outline, Overlap, Show};

/// One effect on one camera.
pub(super) struct Job<'a> {
    pub view: &'a View<'a>,
    pub outline: &'a Outline,
    pub list: &'a DrawList,
    /// What the ring is drawn on.
    pub surface: Surface,
    pub device: Device,
}

impl Job<'_> {
    fn run(&self, index: u32) -> &Run {
        &self.list.runs[index as usize]
    }

    fn bounds_of(&self, runs: &[u32]) -> Bounds {
        let quads = runs.iter().flat_map(|&index| &self.list.quads[self.run(index).quads.clone()]);
        quads.map(Quad::bounds).fold(Bounds::EMPTY, Bounds::union)
    }
}

#[derive(Default)]
pub(super) struct Outliner {
    styles: Styles,
    /// The runs that the effect captures.
    bodies: Vec<u32>,
    /// The runs that may cover their rings.
    cover: Vec<u32>,
    /// Where each group lies in `bodies`, under the index of its last run.
    groups: Vec<(u32, usize, usize)>,
    batch: Batch,
    trimmer: Trimmer,
}

impl Outliner {
    pub fn plan(&mut self, job: &Job, scratch: &mut Scratch, plan: &mut Plan) {
        let Some(mut measures) = self.styles.assign(job, &mut self.bodies, &mut self.cover) else { return };
        let ringed =
            job.bounds_of(&self.bodies).grown(measures.reach as f32).intersection(job.view.area.bounds()).pixels();
        let overlaps = |&index: &u32| job.bounds_of(&[index]).overlaps(ringed.bounds());
        self.cover.retain(overlaps);
        if ringed.is_empty() || job.outline.show == Show::Hidden && self.cover.is_empty() {
            return;
        }
        self.group(job);
        measures.needs.cover = !self.cover.is_empty();
        measures.needs.bodies = self.groups.len() > 1;
        if measures.needs.cover {
            self.draw_ranks(job, TextureId::Cover, ringed, scratch, plan);
        }
        if measures.needs.bodies {
            self.draw_ranks(job, TextureId::Bodies, ringed, scratch, plan);
        }
        let context = batch::Context { job, measures: &measures, styles: &self.styles };
        for &(_, start, end) in &self.groups {
            self.batch.add(&context, &self.bodies[start..end], &mut self.trimmer, scratch, plan);
        }
        self.batch.flush(&context, scratch, plan);
    }

    /// Splits the bodies into those that share a ring, rearmost first.
    fn group(&mut self, job: &Job) {
        let group =
            |index: &u32| if job.outline.overlap == Overlap::Separate { job.run(*index).look.ring.0 } else { 0 };
        // Where bodies overlap, the widest ring is the one that shows, so its body goes on top in the mask.
        self.bodies.sort_unstable_by_key(|index| (group(index), self.styles.of_run(*index).width_steps, *index));
        self.groups.clear();
        let mut start = 0;
        for members in self.bodies.chunk_by(|a, b| group(a) == group(b)) {
            self.groups.push((members[members.len() - 1], start, start + members.len()));
            start += members.len();
        }
        self.groups.sort_unstable();
    }

    /// Draws, for each pixel of `area`, the rank of the last of the cover or of the bodies to be drawn there.
    fn draw_ranks(&mut self, job: &Job, texture: TextureId, area: Area, scratch: &mut Scratch, plan: &mut Plan) {
        let is_cover = texture == TextureId::Cover;
        let order = if is_cover { &mut self.cover } else { &mut self.styles.in_order };
        let threshold = if is_cover { 0.5 } else { job.outline.threshold };
        let strength = |quad: &Quad| if is_cover { quad.alpha() } else { 255 };
        self.trimmer.hidden.reset(cells_of(area));
        let cut =
            |run: &Run| if strength(&job.list.quads[run.quads.start]) >= 128 { Cut::Hiding } else { Cut::Trimmed };
        self.trimmer.trim(job.list, order, cut);

        scratch.reserve(texture, job.view.area.max);
        plan.begin_blank(texture);
        let uniforms = plan.add_uniforms([measures::threshold(threshold)]);
        for (&index, (run, quads)) in order.iter().zip(self.trimmer.trimmed(job.list, order)) {
            let pen =
                Pen { uniforms: uniforms.clone(), ..Pen::new(BuiltIn::Mask, Blending::Over, area, run.look.texture) };
            let [high, low] = self.styles.ranks[index as usize].to_be_bytes();
            let shown = quads.iter().filter(|quad| quad.bounds().overlaps(area.bounds()));
            plan.draw(&pen, run.look.filter, shown.map(|quad| quad.colored([high, low, strength(quad), 255])));
        }
    }

    pub fn finish(&mut self, scratch: &mut Scratch, plan: &mut Plan) {
        self.styles.finish(scratch, plan);
    }
}

/// Whether a run that the camera draws can hide a ring. Light and shade do not.
fn can_cover(run: &Run, view: &View) -> bool {
    run.look.layers.intersects(view.camera.layers) && run.look.blend == Blend::Normal
}

/// A quad that shades `area`, where `uv` is the pixel's position plus `shift`.
fn shading(area: Area, shift: Vec2) -> Quad {
    Quad::new(&area.bounds().corners(), area.bounds().moved(shift), [0; 4])
}
