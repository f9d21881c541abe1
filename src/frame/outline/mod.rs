//! Plans the passes of an outline effect. `docs/outlines.md` tells how they find the ring.

mod batch;
mod fields;
mod groups;
mod measures;
mod ranks;
mod styles;
mod work;

use self::batch::{Batch, Context};
use self::groups::{Groups, Way};
pub(super) use self::measures::Captured;
use self::measures::Measures;
use self::styles::Styles;
use super::Device;
use super::atlas::Atlas;
use super::list::{DrawList, Run};
use super::plan::{Plan, Surface};
use super::scratch::Scratch;
use super::view::View;
use crate::scene::{Outline, Show};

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
}

#[derive(Default)]
pub(super) struct Outliner {
    styles: Styles,
    groups: Groups,
    batch: Batch,
}

impl Outliner {
    pub fn plan(&mut self, job: &Job, atlas: &mut Atlas, scratch: &mut Scratch, plan: &mut Plan) {
        let Some(overall) = self.styles.assign(job) else { return };
        if job.outline.show == Show::Hidden && self.styles.cover.is_empty() {
            return;
        }
        let field_depth = self.batch.fields.depth(job, overall.reach);
        self.groups.find(job, &self.styles, &overall, field_depth);
        let searches = [Way::ThinSearch, Way::WideSearch, Way::MixedSearch];
        for way in field_depth.map(|depth| Way::Fields { depth }).into_iter().chain(searches) {
            let groups = self.groups.iter().filter(|group| group.way == way);
            let styles = groups.clone().flat_map(|group| group.runs).map(|&index| self.styles.of_run(index));
            let fields = !searches.contains(&way);
            let Some(mut measures) = Measures::new(job, overall.lengths, fields, styles) else { continue };
            measures.needs.cover = !self.styles.cover.is_empty();
            measures.needs.mixed_widths = !fields && groups.clone().any(|group| group.mixes_widths);
            measures.needs.bodies = self.groups.overlap;
            let context = Context { job, measures: &measures, styles: &self.styles };
            groups.for_each(|group| self.batch.add(&context, &group, atlas, scratch, plan));
            self.batch.flush(&context, scratch, plan);
        }
    }

    pub fn finish(&mut self, scratch: &mut Scratch, plan: &mut Plan) {
        self.styles.finish(scratch, plan);
        self.batch.fields.end_frame();
    }
}
