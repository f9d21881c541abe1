//! Where each emitter and each node with a trail has lately been. What they draw is a function of that and of their age.

use std::collections::VecDeque;

use macroquad::math::{Affine2, Vec2};

use super::{Node, NodeId, Scene, Space, Tree};

/// A node that is given a trail or particles after it is spawned is found by looking at this many slots in each update.
const SLOTS_PER_UPDATE: usize = 4096;
/// At most this many moments are kept for one node, by keeping them apart.
const MOST_MOMENTS: f64 = 1024.0;

/// A node's state at one age. It is taken to have moved evenly since the moment before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub age: f64,
    pub to_world: Affine2,
    /// Since the moment before.
    pub emitting: bool,
}

/// The oldest moment first. Before that, the node is taken to have been as it was then.
#[derive(Clone, Debug, Default)]
pub(crate) struct History(VecDeque<Moment>);

impl History {
    /// `None` if nothing has been recorded yet.
    pub fn at(&self, age: f64) -> Option<Moment> {
        let next = self.0.partition_point(|moment| moment.age < age);
        let (Some(before), Some(after)) = (next.checked_sub(1).map(|index| &self.0[index]), self.0.get(next)) else {
            return self.0.get(next).or(self.0.back()).copied();
        };
        let fraction = ((age - before.age) / (after.age - before.age)) as f32;
        let (from, to) = (before.to_world, after.to_world);
        let matrix = from.matrix2 + (to.matrix2 - from.matrix2) * fraction;
        let to_world = Affine2::from_mat2_translation(matrix, from.translation.lerp(to.translation, fraction));
        Some(Moment { age, to_world, ..*after })
    }

    /// Where the node has been in the world since an age, the latest first, and its age there.
    pub fn path_since(&self, age: f64) -> impl Iterator<Item = (Vec2, f64)> {
        let later = self.0.iter().rev().take_while(move |moment| moment.age > age).copied();
        later.chain(self.at(age)).map(|moment| (moment.to_world.translation, moment.age))
    }

    fn record(&mut self, now: Moment, seconds_to_keep: f64) {
        // The node's clock has been set back.
        if self.0.back().is_some_and(|last| last.age > now.age) {
            self.0.clear();
        }
        let mut latest = self.0.iter().rev();
        if let (Some(last), Some(before)) = (latest.next(), latest.next()) {
            let is_at_rest = last.to_world == now.to_world && before.to_world == now.to_world;
            let is_crowded = now.age - before.age < seconds_to_keep / MOST_MOMENTS;
            if last.age == now.age || last.emitting == now.emitting && (is_at_rest || is_crowded) {
                self.0.pop_back();
            }
        }
        self.0.push_back(now);
        while self.0.get(1).is_some_and(|second| second.age < now.age - seconds_to_keep) {
            self.0.pop_front();
        }
    }
}

impl Node {
    /// How far back what it draws can depend on its past. `None` if it does not.
    fn memory_seconds(&self) -> Option<f32> {
        let particles = self.particles.as_ref().map(|particles| particles.longest_life());
        particles.into_iter().chain(self.trail.as_ref().map(|trail| trail.seconds)).reduce(f32::max)
    }
}

impl Tree {
    /// Starts to record a node, if it needs that.
    pub(super) fn start_history(&mut self, id: NodeId) {
        if self.slots[id].node.memory_seconds().is_some() {
            self.histories.entry(id).or_default();
        }
    }
}

impl Scene {
    /// Starts the history of each node that has none yet, at the present moment.
    pub(super) fn begin_histories(&mut self) {
        let tree = &mut self.tree;
        for id in tree.slots.some_ids(&mut tree.next_to_review, SLOTS_PER_UPDATE) {
            if tree.slots[id].node.memory_seconds().is_some() {
                tree.histories.entry(id).or_default();
            }
        }
        self.record(|history| history.0.is_empty());
    }

    /// Adds the present moment to each history.
    pub(super) fn extend_histories(&mut self) {
        self.record(|_| true);
    }

    fn record(&mut self, wanted: impl Fn(&History) -> bool) {
        let mut histories = std::mem::take(&mut self.tree.histories);
        histories.retain(|&id, history| {
            if !wanted(history) {
                return true;
            }
            let Some(slot) = self.tree.slots.get(id) else { return false };
            let Some(seconds) = slot.node.memory_seconds() else { return false };
            let particles = slot.node.particles.as_deref();
            let needs_place = slot.node.trail.is_some() || particles.is_some_and(|own| own.space == Space::World);
            let to_world = needs_place.then(|| self.world_transform(id)).flatten().unwrap_or_default();
            let emitting = particles.is_none_or(|particles| particles.emitting);
            history.record(Moment { age: self.tree.time - slot.born, to_world, emitting }, seconds.max(0.0).into());
            true
        });
        self.tree.histories = histories;
    }

    /// Forgets where a node has been, so that its trail does not follow it across a jump.
    pub fn clear_trail(&mut self, id: NodeId) {
        if let Some(history) = self.tree.histories.get_mut(&id) {
            history.0.clear();
        }
    }
}
