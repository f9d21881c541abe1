//! Makes the quads of many siblings on all cores, ahead of their turn. A sibling whose subtree has more than plain
//! sprites leaves a gap, which the builder fills.

use std::ops::Range;

use super::art::find_packed_image;
use super::list::{BatchKey, DrawList};
use super::resources::Resources;
use super::state::{GroupState, NodeState};
use crate::frame::quad::Quad;
use crate::frame::tessellate::lone_patch;
use crate::frame::traverse::{Group, Nodes, Placed};
use crate::frame::view::View;
use crate::frame::workers::Workers;
use crate::geometry::Bounds;
use crate::scene::NodeId;

/// Fewer take no longer on one core, which then need not wake the others or fetch the nodes back from their caches.
const FEWEST_SIBLINGS: usize = 12_000;
const SIBLINGS_PER_JOB: usize = 1024;

#[derive(Default)]
pub(crate) struct QuadsAhead {
    /// The last of the siblings that the jobs are for. It tells them from any others.
    last_sibling: Option<NodeId>,
    /// For each chunk of the [listed siblings](Nodes::listed_siblings), which run from last to first.
    jobs: Vec<Job>,
    /// How many siblings were left at the latest gap, including the gap.
    siblings_left: usize,
    #[cfg(test)]
    pub siblings_added: usize,
}

/// What a worker makes of some siblings. Each list is in drawing order.
#[derive(Default)]
struct Job {
    stretches: Vec<Stretch>,
    runs: Vec<Run>,
    quads: Vec<Quad>,
    is_tinted: bool,
}

/// The siblings between two gaps.
struct Stretch {
    /// Into the listed siblings.
    siblings: Range<usize>,
    runs: Range<usize>,
}

/// Quads that can share a batch. They end where the next run starts.
struct Run {
    key: BatchKey,
    start: usize,
}

impl QuadsAhead {
    pub(super) fn restart(&mut self) {
        (self.last_sibling, self.siblings_left) = (None, 0);
    }

    /// Whether the workers have made these siblings, or should.
    #[inline(always)]
    pub(super) fn takes(&self, siblings: &[NodeId], workers: &Workers) -> bool {
        // Siblings that lie in a gap among others must not take over their jobs.
        let is_free = self.siblings_left <= 1;
        siblings.first().is_some_and(|&last| {
            self.last_sibling == Some(last) || siblings.len() >= FEWEST_SIBLINGS && is_free && workers.are_many()
        })
    }

    /// Adds the quads of the next siblings, which it [takes](Self::takes), up to the first gap. Moves past them.
    #[inline(never)]
    pub(super) fn add_next(
        &mut self,
        list: &mut DrawList,
        view: &View,
        nodes: &mut Nodes<impl Fn(&Group) -> Bounds + Sync>,
        resources: &Resources,
    ) {
        let siblings = nodes.listed_siblings();
        if self.last_sibling.replace(siblings[0]) != Some(siblings[0]) {
            self.jobs.resize_with(siblings.len().div_ceil(SIBLINGS_PER_JOB), Job::default);
            resources.workers.for_each(&mut self.jobs, |nth, job| {
                let start = nth * SIBLINGS_PER_JOB;
                job.make(start..siblings.len().min(start + SIBLINGS_PER_JOB), view, nodes, resources);
            });
        }
        let mut left = siblings.len();
        while let Some(job) = left.checked_sub(1).map(|next| &self.jobs[next / SIBLINGS_PER_JOB])
            && let Ok(found) = job.stretches.binary_search_by(|stretch| left.cmp(&stretch.siblings.end))
        {
            let stretch = &job.stretches[found];
            for run in stretch.runs.clone() {
                let end = job.runs.get(run + 1).map_or(job.quads.len(), |next| next.start);
                list.push_plain(&job.quads[job.runs[run].start..end], job.runs[run].key);
            }
            list.is_tinted |= job.is_tinted;
            left = stretch.siblings.start;
        }
        #[cfg(test)]
        {
            self.siblings_added += siblings.len() - left;
        }
        self.siblings_left = left;
        nodes.keep_siblings(left);
    }
}

impl Job {
    fn make(
        &mut self,
        siblings: Range<usize>,
        view: &View,
        nodes: &Nodes<impl Fn(&Group) -> Bounds>,
        resources: &Resources,
    ) {
        // They are worked on here, as neighbouring jobs share cache lines.
        let Self { mut stretches, mut runs, mut quads, .. } = std::mem::take(self);
        stretches.clear();
        runs.clear();
        quads.clear();
        let (index, group) = nodes.parent_group();
        let group = GroupState::new(view, index, group);
        let mut open = None;
        for sibling in siblings.rev() {
            let (runs_before, quads_before) = (runs.len(), quads.len());
            let made = nodes.visit_out_of_turn(
                nodes.listed_siblings()[sibling],
                #[inline(always)]
                |placed: &Placed| {
                    let Some(patch) = lone_patch(view, placed) else {
                        return placed.node.drawables().next().is_none().then_some(());
                    };
                    group.is_plain(&patch, resources.device).then_some(())?;
                    if group.wants(placed) && group.window.meets(&patch.corners) {
                        let (art, filter) = find_packed_image(&resources.atlas, &patch)?;
                        let (quad, key) = group.quad(&patch, NodeState::of(placed), art, filter, true);
                        if std::mem::replace(&mut open, key.packed()) != open {
                            runs.push(Run { key, start: quads.len() });
                        }
                        quads.push(quad);
                    }
                    Some(())
                },
            );
            match (made, stretches.last_mut()) {
                (None, _) => {
                    runs.truncate(runs_before);
                    quads.truncate(quads_before);
                    open = None;
                }
                (_, Some(last)) if last.siblings.start == sibling + 1 => {
                    (last.siblings.start, last.runs.end) = (sibling, runs.len());
                }
                _ => stretches.push(Stretch { siblings: sibling..sibling + 1, runs: runs_before..runs.len() }),
            }
        }
        let is_tinted = quads.iter().any(Quad::is_tinted);
        *self = Self { stretches, runs, quads, is_tinted };
    }
}
