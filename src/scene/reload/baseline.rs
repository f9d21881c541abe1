//! What a file said when it was loaded, so that a merge can tell the game's changes from the author's.

use macroquad::math::Vec2;
use slotmap::SecondaryMap;

use crate::scene::{Camera, Follow, Node, NodeId, Scene};

#[derive(Clone, Debug, Default)]
pub(crate) struct Baseline {
    /// Lacks the nodes that the file's own tweens move.
    pub(super) placements: SecondaryMap<NodeId, Placement>,
    /// Without their effects.
    pub(super) cameras: Vec<Camera>,
    /// How many layers there were.
    pub(super) layers: usize,
    pub(super) time: f64,
}

impl Baseline {
    pub fn of(scene: &Scene) -> Self {
        let still = scene
            .nodes()
            .map(|id| (id, &scene.tree.slots[id]))
            .filter(|&(id, _)| scene.tree.notes[id].tweens().is_empty());
        Self {
            placements: still.map(|(id, slot)| (id, Placement::of(&slot.node))).collect(),
            cameras: scene.cameras.iter().map(|camera| Camera { effects: Vec::new(), ..camera.clone() }).collect(),
            layers: scene.layer_names.len(),
            time: scene.time(),
        }
    }
}

/// The fields of a node that games change all the time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    position: Vec2,
    scale: Vec2,
    rotation: f32,
    opacity: f32,
    visible: bool,
}

impl Placement {
    pub fn of(&Node { position, scale, rotation, opacity, visible, .. }: &Node) -> Self {
        Self { position, scale, rotation, opacity, visible }
    }

    pub fn merge_into(self, fresh: &mut Node, before: &Self) {
        keep(&mut fresh.position, before.position, self.position);
        keep(&mut fresh.scale, before.scale, self.scale);
        keep(&mut fresh.rotation, before.rotation, self.rotation);
        keep(&mut fresh.opacity, before.opacity, self.opacity);
        keep(&mut fresh.visible, before.visible, self.visible);
    }
}

pub(super) fn merge_camera(fresh: &mut Camera, before: &Camera, live: &Camera) {
    // The position of a camera that follows a node is not the author's word.
    if fresh.follow.is_some() && before.follow.is_some() {
        fresh.position = live.position;
    }
    let settings = |camera: &Camera| {
        camera.follow.map(|Follow { node, smoothing, dead_zone, offset, .. }| (node, smoothing, dead_zone, offset))
    };
    if settings(fresh) == settings(before) {
        fresh.follow = live.follow;
    }
    keep(&mut fresh.position, before.position, live.position);
    keep(&mut fresh.zoom, before.zoom, live.zoom);
    keep(&mut fresh.rotation, before.rotation, live.rotation);
    keep(&mut fresh.viewport, before.viewport, live.viewport);
    keep(&mut fresh.bounds, before.bounds, live.bounds);
    keep(&mut fresh.visible, before.visible, live.visible);
}

/// Keeps the running value of a field that the author has not changed.
fn keep<T: PartialEq>(fresh: &mut T, before: T, live: T) {
    if *fresh == before {
        *fresh = live;
    }
}
