//! One camera's draw list: its quads, culled and in order, in runs that share how they are painted.

use std::mem::take;
use std::ops::Range;

use macroquad::math::Vec2;

use super::atlas::Atlas;
use super::lister::Lister;
use super::plan::{CHUNK, Plan, TextureId};
use super::quad::Quad;
use super::rigid::Rigids;
use super::stamps::{Stamp, Stamps};
use super::stroke::StrokePlan;
use super::swarm::{LEADERS, Seat, Swarms};
use super::view::View;
use super::walk::{Walker, sort_key};
use super::{Device, Submit};
use crate::scene::{Blend, Filter, Layers, Material};

/// What neighbouring quads must share to be in one [`Run`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    pub texture: TextureId,
    /// `None` if either will do.
    pub filter: Option<Filter>,
    pub blend: Blend,
    pub z: f32,
    pub layers: Layers,
    /// The node's group and opacity, if an outline captures it.
    pub ring: (u32, f32),
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub look: Look,
    pub quads: Range<usize>,
    pub extra: Extra,
    /// Whether any of its quads is not plain white.
    pub tinted: bool,
}

/// What few runs have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extra {
    /// Into [`DrawList::specials`].
    pub special: Option<u32>,
    /// A run with a stamp has one quad.
    pub stamp: Option<Stamp>,
    /// Into [`DrawList::rigids`], for art that an outline captures.
    pub rigid: Option<u32>,
    /// Into [`DrawList::swarms`]. It comes after the run's quads.
    pub swarm: Option<u32>,
}

/// Another shader than the plain one.
#[derive(Debug)]
pub(crate) enum Special {
    Stroke(StrokePlan),
    /// With the size of its image in texels.
    Material(Material, Vec2),
}

#[derive(Default)]
pub(crate) struct DrawList {
    pub walker: Walker,
    /// Those of every list so far in this frame.
    pub quads: Vec<Quad>,
    /// In drawing order.
    pub runs: Vec<Run>,
    /// How many of them were painted while the list was still growing, and so before any sorting.
    pub painted: usize,
    /// Whether the runs came in drawing order.
    pub in_order: bool,
    pub specials: Vec<Special>,
    pub stamps: Stamps,
    pub rigids: Rigids,
    pub swarms: Swarms,
    keys: Vec<u64>,
    unsorted: Vec<Run>,
}

/// Told each time the list has grown by enough to be worth drawing.
pub(crate) type OnChunk<'a> = &'a mut dyn FnMut(&mut DrawList, &mut Atlas);

impl DrawList {
    pub fn start_frame(&mut self) {
        self.quads.clear();
        self.swarms.members.clear();
        self.stamps.tidy();
    }

    /// Submits a plan, which holds the listed quads and members meanwhile.
    pub fn lend(&mut self, plan: &mut Plan, submit: Submit) {
        (plan.listed, plan.members) = (take(&mut self.quads), take(&mut self.swarms.members));
        submit(plan);
        (self.quads, self.swarms.members) = (take(&mut plan.listed), take(&mut plan.members));
    }

    /// Lists what `view` draws or captures.
    pub fn fill(&mut self, view: &View, own_target: TextureId, device: Device, atlas: &mut Atlas, on_chunk: OnChunk) {
        (self.painted, self.in_order) = (0, true);
        self.runs.clear();
        self.specials.clear();
        self.rigids.clear();
        self.swarms.start_list();
        let mut walker = take(&mut self.walker);
        Lister::new(self, view, own_target, device, atlas, on_chunk).walk(&mut walker);
        self.walker = walker;
        if !self.in_order {
            self.sort();
        }
    }

    /// Sorts keys and not the runs, which are twelve times the size.
    fn sort(&mut self) {
        self.keys.clear();
        self.keys.extend(self.runs.iter().zip(0..).map(|(run, index)| u64::from(sort_key(run.look.z)) << 32 | index));
        self.keys.sort_unstable();
        std::mem::swap(&mut self.runs, &mut self.unsorted);
        self.runs.clear();
        self.runs.extend(self.keys.iter().map(|&key| self.unsorted[key as u32 as usize].clone()));
    }

    #[inline]
    pub fn push(&mut self, quad: Quad, look: Look, extra: Extra) {
        let tinted = quad.is_tinted();
        self.in_order &= self.runs.last().is_none_or(|run| run.look.z <= look.z);
        match self.runs[self.painted..].last_mut() {
            Some(run) if extra.stamp.is_none() && run.extra == extra && run.look == look => {
                run.quads.end += 1;
                run.tinted |= tinted;
            }
            _ => self.runs.push(Run { look, quads: self.quads.len()..self.quads.len() + 1, extra, tinted }),
        }
        self.quads.push(quad);
    }

    /// Gives a model a seat in the swarm of the last run, if that is long enough to have one.
    pub fn seat(&mut self, model: &Quad, look: Look) -> Option<Seat> {
        let is_plain = |run: &Run| Extra { swarm: None, ..run.extra } == Extra::default();
        let run = self.runs[self.painted..]
            .last_mut()
            .filter(|run| run.quads.len() >= LEADERS && run.look == look && is_plain(run))?;
        run.extra.swarm.get_or_insert_with(|| self.swarms.begin());
        run.tinted |= model.is_tinted();
        self.swarms.seat(model)
    }

    #[inline]
    pub fn has_filled_a_chunk(&self) -> bool {
        self.quads.len().is_multiple_of(CHUNK)
    }

    pub fn special(&self, run: &Run) -> Option<&Special> {
        run.extra.special.map(|index| &self.specials[index as usize])
    }
}
