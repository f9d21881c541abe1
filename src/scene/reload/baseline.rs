//! What a file said when it was loaded, so that a merge can tell the game's changes from the author's.

use std::sync::Arc;

use super::keep;
use super::record::Record;
use crate::scene::{Camera, Follow, NodeId, Scene, Tree};

#[derive(Clone, Debug, Default)]
pub(crate) struct Baseline {
    /// Every node that the file placed, even if it has been despawned since. Empty for a scene that was built in code.
    pub(super) records: Arc<Vec<Record>>,
    /// The id of each.
    pub(super) ids: Arc<Vec<NodeId>>,
    /// Without their effects.
    pub(super) cameras: Vec<Camera>,
    /// How many layers there were.
    pub(super) layers: usize,
    /// The names of its actions, and of its sounds.
    pub(super) actions: Vec<String>,
    pub(super) sounds: Vec<String>,
    pub(super) time: f64,
}

impl Baseline {
    pub fn of(scene: &Scene) -> Self {
        let mut baseline = Self {
            cameras: scene.cameras.iter().map(|camera| Camera { effects: Vec::new(), ..camera.clone() }).collect(),
            layers: scene.layer_names.len(),
            actions: scene.actions.keys().cloned().collect(),
            sounds: scene.sounds.keys().cloned().collect(),
            time: scene.time(),
            ..Self::default()
        };
        baseline.record_nodes(&scene.tree);
        baseline
    }

    pub(super) fn record_nodes(&mut self, tree: &Tree) {
        let mut ids = Vec::with_capacity(tree.slots.len());
        let mut records: Vec<Record> = Vec::with_capacity(tree.slots.len());
        for id in tree.subtree(tree.root) {
            // In tree order, a node's parent is the node before it or one of that one's ancestors.
            let mut parent = ids.len().saturating_sub(1);
            while parent != 0 && ids[parent] != tree.links[id].parent {
                parent = records[parent].parent as usize;
            }
            records.push(Record::of(&tree.slots[id].node, &tree.notes[id], parent));
            ids.push(id);
        }
        self.records = records.into();
        self.ids = ids.into();
    }
}

pub(super) fn merge_camera(fresh: &mut Camera, before: &Camera, live: &Camera) {
    // A following camera's position comes from its node, not from the file.
    if fresh.follow.is_some() && before.follow.is_some() {
        fresh.position = live.position;
    }
    let settings = |camera: &Camera| camera.follow.map(|follow| Follow { state: Default::default(), ..follow });
    if settings(fresh) == settings(before) {
        fresh.follow = live.follow;
    }
    keep(&mut fresh.position, &before.position, live.position);
    keep(&mut fresh.zoom, &before.zoom, live.zoom);
    keep(&mut fresh.rotation, &before.rotation, live.rotation);
    keep(&mut fresh.viewport, &before.viewport, live.viewport);
    keep(&mut fresh.bounds, &before.bounds, live.bounds);
    keep(&mut fresh.visible, &before.visible, live.visible);
}
