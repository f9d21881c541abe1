//! Takes a running scene and a fresh load of its file; gives the running scene as the file now describes it.

mod art;
mod baseline;
mod drawables;
mod instances;
mod matching;
mod record;

use std::collections::BTreeMap;
use std::sync::Arc;

use slotmap::SecondaryMap;

use self::art::FreshArt;
pub(crate) use self::baseline::Baseline;
use self::matching::match_nodes;
use self::record::Placement;
pub(super) use self::record::unique_hash;
use super::{Camera, Effect, Layers, Node, NodeId, Scene, Tree};

/// From the ids of the fresh scene to those of the running one.
type Ids = SecondaryMap<NodeId, NodeId>;

impl Scene {
    /// Becomes `fresh`, a new load of the same file, but keeps what a running game relies on:
    ///
    /// - the id of each node that is still in the file, named or not;
    /// - the nodes, cameras, layers, actions and sounds that the game added, its highlights, and the clock. Spawned
    ///   prefabs take the edits to them;
    /// - where the game has moved, faded or hidden a node, and where it has pointed a camera, unless the file has
    ///   changed that same field.
    ///
    /// ```
    /// # use limn2d::Scene;
    /// let mut scene = Scene::from_ron(r#"(nodes: [(name: "sun", z: 1)])"#)?;
    /// let sun = scene.find("sun")?;
    /// scene[sun].position.x = 30.0;
    /// scene.merge(Scene::from_ron(r#"(nodes: [(name: "moon"), (name: "sun", z: 2)])"#)?);
    /// assert_eq!((scene[sun].position.x, scene[sun].z), (30.0, 2.0));
    /// # Ok::<(), limn2d::Error>(())
    /// ```
    pub fn merge(&mut self, fresh: Self) {
        let mut old = std::mem::replace(self, fresh);
        for name in old.layer_names.iter().skip(old.baseline.layers) {
            // Past the limit, the file's layers come first.
            self.add_layer(name).ok();
        }
        keep_added(&mut self.actions, &old.baseline.actions, std::mem::take(&mut old.actions));
        keep_added(&mut self.sounds, &old.baseline.sounds, std::mem::take(&mut old.sounds));
        let highlighted = old.end_highlights();
        let spawned: Vec<_> = old.nodes().filter(|&id| !old.tree.notes[id].loaded).collect();
        self.share_layers_and_art_with(&mut old, &spawned);

        // All of `fresh` now counts as its file's, including what was changed or added in code after the load.
        self.baseline.record_nodes(&self.tree);
        let fresh_tree = std::mem::replace(&mut self.tree, std::mem::take(&mut old.tree));
        let ids = self.merge_nodes(fresh_tree, &old.baseline);
        for &id in &spawned {
            // This puts them after the file's nodes.
            self.tree.move_under(id, self.tree.links[id].parent);
        }
        instances::update_all(&mut self.tree, &spawned, &old.prefabs, &self.prefabs);
        highlighted.into_iter().for_each(|id| self.move_outline(&mut None, Some(id)));
        self.merge_cameras(old, &ids);
        self.tree.run_tweens();
        self.lay_out();
    }

    /// Gives nodes their own outlines back, so that those are what is merged. Lists a node once for each highlight.
    fn end_highlights(&mut self) -> Vec<NodeId> {
        let count = |id| self.tree.notes[id].highlight().map_or(0, |highlight| highlight.count);
        let highlighted: Vec<_> = self.nodes().flat_map(|id| std::iter::repeat_n(id, count(id))).collect();
        highlighted.iter().for_each(|&id| self.move_outline(&mut Some(id), None));
        highlighted
    }

    /// Gives this scene's layer numbers, art and starting time to what the game added to `old`, and to the prefabs
    /// of `old`, so that they can be compared with this scene's.
    fn share_layers_and_art_with(&self, old: &mut Self, spawned: &[NodeId]) {
        let moves: Vec<_> = old.layers().filter_map(|(name, from)| Some((from, self.layer(name).ok()?))).collect();
        let renumber = |layers: &mut Layers| {
            let kept = moves.iter().filter(|(from, _)| layers.intersects(*from));
            if *layers != Layers::ALL {
                *layers = kept.fold(Layers::NONE, |all, (_, to)| all | *to);
            }
        };
        for camera in &mut old.cameras {
            renumber(&mut camera.layers);
            camera.parallax.iter_mut().for_each(|(layers, _)| renumber(layers));
            camera.effects.iter_mut().filter_map(Effect::layers_mut).for_each(renumber);
        }
        let art = FreshArt::of(self);
        let update = |node: &mut Node| {
            node.layers.iter_mut().for_each(renumber);
            art.renew(node);
        };
        old.prefabs.nodes_mut().for_each(update);
        let later = self.baseline.time - old.baseline.time;
        old.tree.time += later;
        for &id in spawned {
            let slot = &mut old.tree.slots[id];
            slot.born += later;
            update(&mut slot.node);
        }
    }

    /// Moves each node of `fresh` into the slot of the running node that it matches, or into a new one. Removes the
    /// nodes that have left the file.
    fn merge_nodes(&mut self, mut fresh: Tree, before: &Baseline) -> Ids {
        let Self { tree, baseline, .. } = self;
        let mut ids = vec![tree.root];
        let matches = match_nodes(&before.records, &baseline.records);
        for ((record, &fresh_id), matched) in baseline.records.iter().zip(&*baseline.ids).zip(matches).skip(1) {
            let parent = ids[record.parent as usize];
            let mut node = std::mem::take(&mut fresh.slots[fresh_id].node);
            let mut notes = std::mem::take(&mut fresh.notes[fresh_id]);
            notes.loaded = true;
            let born = fresh.slots[fresh_id].born;
            let survivor = matched.filter(|&old| tree.slots.contains_key(before.ids[old]));
            let id = survivor.map_or_else(|| tree.insert(parent, Node::default()), |old| before.ids[old]);
            tree.move_under(id, parent);

            let live_notes = tree.take_notes(id);
            let old_record = survivor.map(|old| &before.records[old]);
            // A node that the file's own tweens move starts again from the file's values.
            if let Some(old_record) = old_record.filter(|old| !old.has_tweens && !record.has_tweens) {
                Placement::of(&tree.slots[id].node).merge_into(&mut node, &old_record.placement);
                if !live_notes.tweens().is_empty() {
                    notes.extras_mut().tweens = live_notes.tweens().to_vec();
                }
            }
            if let Some(live) = live_notes.ui() {
                notes.extras_mut().ui.iter_mut().for_each(|parts| parts.carry_over(live));
            }
            tree.put_notes(id, notes);
            tree.slots[id].node = node;
            tree.slots[id].born = born;
            ids.push(id);
        }

        let kept: SecondaryMap<NodeId, ()> = ids.iter().map(|&id| (id, ())).collect();
        before.ids.iter().filter(|&&id| !kept.contains_key(id)).for_each(|&id| tree.remove_alone(id));
        let fresh_ids = std::mem::replace(&mut baseline.ids, Arc::new(ids));
        fresh_ids.iter().copied().zip(baseline.ids.iter().copied()).collect()
    }

    fn merge_cameras(&mut self, old: Self, ids: &Ids) {
        for camera in self.cameras.iter_mut().chain(&mut self.baseline.cameras) {
            if let Some(follow) = &mut camera.follow {
                follow.node = ids.get(follow.node).copied().unwrap_or_default();
            }
        }
        let named = |cameras: &[Camera], name: &str| cameras.iter().position(|camera| camera.name == name);
        for live in old.cameras {
            match (named(&old.baseline.cameras, &live.name), named(&self.cameras, &live.name)) {
                (Some(before), Some(after)) => {
                    baseline::merge_camera(&mut self.cameras[after], &old.baseline.cameras[before], &live);
                }
                (None, None) => self.cameras.push(live),
                _ => {}
            }
        }
    }
}

impl Tree {
    /// Removes a node, if it is still there. Its children move up to its parent.
    fn remove_alone(&mut self, id: NodeId) {
        for child in self.children(id).collect::<Vec<_>>() {
            self.move_under(child, self.links[id].parent);
        }
        self.remove(id);
    }
}

/// Keeps the entries of `live` that the game added: those whose names are in neither version of the file.
fn keep_added<T>(fresh: &mut BTreeMap<String, T>, before: &[String], live: BTreeMap<String, T>) {
    for (name, value) in live.into_iter().filter(|(name, _)| !before.contains(name)) {
        fresh.entry(name).or_insert(value);
    }
}

/// Keeps the running value of a field that the author has not changed.
pub(super) fn keep<T: PartialEq>(fresh: &mut T, before: &T, live: T) {
    if fresh == before {
        *fresh = live;
    }
}
