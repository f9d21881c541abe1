//! Takes a running scene and a fresh load of its file; gives the running scene as the file now describes it.

mod art;
mod baseline;
mod pairing;

use slotmap::SecondaryMap;

use self::art::FreshArt;
pub(crate) use self::baseline::Baseline;
use self::baseline::Placement;
use self::pairing::Candidates;
use super::{Camera, Layers, NodeId, Scene, Tree};

/// From the ids of the fresh scene to those of the running one.
type Ids = SecondaryMap<NodeId, NodeId>;

impl Scene {
    /// Becomes `fresh`, a new load of the same file, but keeps what a running game relies on:
    ///
    /// - the ids of named nodes, and of unnamed ones as far as their order and tags tell them apart;
    /// - the nodes, cameras and layers that the game added, and the clock;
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
        let (loaded, spawned): (Vec<_>, Vec<_>) = old.nodes().partition(|&id| old.tree.notes[id].loaded);
        for name in old.layer_names.iter().skip(old.baseline.layers) {
            // Past the limit, the file's layers come first.
            self.add_layer(name).ok();
        }
        self.bring_up_to_date(&mut old, &spawned);

        let fresh_tree = std::mem::replace(&mut self.tree, std::mem::take(&mut old.tree));
        let ids = self.graft(fresh_tree, &loaded, &old.baseline);
        self.rehome(&spawned, &loaded, &ids);
        self.merge_cameras(old, &ids);
        self.tree.run_tweens();
    }

    /// Gives what the game added to `old` this scene's layer numbers, art and starting time.
    fn bring_up_to_date(&self, old: &mut Self, spawned: &[NodeId]) {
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
            camera.outlines_mut().for_each(|outline| renumber(&mut outline.layers));
        }
        let (art, later) = (FreshArt::of(self), self.baseline.time - old.baseline.time);
        old.tree.time += later;
        for &id in spawned {
            let slot = &mut old.tree.slots[id];
            slot.born += later;
            slot.node.layers.iter_mut().for_each(renumber);
            art.renew(&mut slot.node);
        }
    }

    /// Moves each node of `fresh` into the slot of the one of `loaded` that it stands for, or into a new one.
    fn graft(&mut self, mut fresh: Tree, loaded: &[NodeId], before: &Baseline) -> Ids {
        let mut candidates = Candidates::new(&self.tree, loaded, &fresh);
        let placements = std::mem::take(&mut self.baseline.placements);
        let mut ids = Ids::from_iter([(fresh.root, self.tree.root)]);
        for from in fresh.subtree(fresh.root).skip(1).collect::<Vec<_>>() {
            let slot = &mut fresh.slots[from];
            let (mut node, mut notes) = (std::mem::take(&mut slot.node), std::mem::take(&mut fresh.notes[from]));
            let (parent, born) = (ids[fresh.links[from].parent], slot.born);
            let id = candidates.claim(&self.tree, parent, &node, &notes);
            let id = id.unwrap_or_else(|| self.tree.insert(parent, Default::default()));
            self.tree.move_under(id, parent);

            let old_notes = self.tree.take_notes(id);
            let slot = &mut self.tree.slots[id];
            if let Some(before) = before.placements.get(id).filter(|_| placements.contains_key(from)) {
                Placement::of(&slot.node).merge_into(&mut node, before);
                if !old_notes.tweens().is_empty() {
                    notes.rare_mut().tweens = old_notes.tweens().to_vec();
                }
            }
            (slot.node, slot.born) = (node, born);
            self.tree.put_notes(id, notes);
            self.baseline.placements.extend(placements.get(from).map(|&placement| (id, placement)));
            ids.insert(from, id);
        }
        ids
    }

    /// Removes the nodes that have left the file. What the game spawned in them moves up, and after the file's nodes.
    fn rehome(&mut self, spawned: &[NodeId], loaded: &[NodeId], ids: &Ids) {
        let staying: SecondaryMap<NodeId, ()> = ids.values().chain(spawned).map(|&id| (id, ())).collect();
        for &id in spawned {
            let parent = self.tree.lineage(id).skip(1).find(|&above| staying.contains_key(above));
            self.tree.move_under(id, parent.unwrap_or(self.tree.root));
        }
        for &id in loaded.iter().filter(|&&id| !staying.contains_key(id)) {
            self.tree.remove(id);
        }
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
