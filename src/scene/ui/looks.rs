//! Poses a node for the state of its widget.

use super::Widget;
use crate::scene::{Ease, Node, NodeId, Pose, Scene, Tree, Tween};

/// How a node follows the state of a [`Widget`]: its own, or else its nearest ancestor's.
///
/// Each pose that applies is laid over those before it, in the order of these fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Looks {
    /// At rest. What this leaves out is taken from the node when it is first posed.
    pub normal: Pose,
    /// At the value 0.
    pub off: Pose,
    /// At the value 1. A value in between goes that far from `off`.
    pub on: Pose,
    /// While the pointer or the focus is on the widget.
    pub hover: Pose,
    /// While it is held down.
    pub press: Pose,
    /// While it is not enabled.
    pub disabled: Pose,
    /// How long a change takes.
    pub seconds: f32,
}

impl Default for Looks {
    fn default() -> Self {
        let none = Pose::default();
        Self { normal: none, off: none, on: none, hover: none, press: none, disabled: none, seconds: 0.1 }
    }
}

impl Looks {
    /// The pose for a state. It sets every field that any look does, so that leaving a state undoes it.
    fn pose(&mut self, node: &Node, widget: &Widget) -> Pose {
        let steps = [
            (self.off, 1.0),
            (self.on, if widget.value > 0.0 { widget.value.min(1.0) } else { 0.0 }),
            (self.hover, f32::from(widget.enabled && widget.hovered)),
            (self.press, f32::from(widget.enabled && widget.held)),
            (self.disabled, f32::from(!widget.enabled)),
        ];
        for (pose, _) in steps {
            self.normal.move_towards(pose, &mut node.clone(), 0.0);
        }
        let mut posed = node.clone();
        for (pose, share) in [(self.normal, 1.0)].into_iter().chain(steps) {
            Pose::default().move_towards(pose, &mut posed, share);
        }
        let mut result = Pose::default();
        result.move_towards(self.normal, &mut posed, 0.0);
        result
    }
}

impl Tree {
    /// The node's own widget, or else its nearest ancestor's, with the node that has it.
    fn nearest_widget(&self, id: NodeId) -> Option<(NodeId, Widget)> {
        self.lineage(id).find_map(|above| Some((above, self.ui_parts(above)?.widget?)))
    }

    /// Call when the widget at or above `id` may have gained a follower.
    pub(in crate::scene) fn forget_followers(&mut self, id: NodeId) {
        if let Some((owner, _)) = self.nearest_widget(id) {
            self.ui.followers.remove(owner);
        }
    }
}

impl Scene {
    /// Brings up to date the looks of `id` and, if it is a widget, those of the nodes that follow it.
    pub(super) fn follow_widget(&mut self, id: NodeId) {
        self.update_looks(id);
        if self.widget(id).is_none() {
            if self.looks(id).is_some() {
                self.tree.forget_followers(id);
            }
            return;
        }
        // A widget takes the pointer between its letters too.
        if !self[id].hotspot {
            self[id].hotspot = true;
        }
        // They are remembered, so that scrolling a long list does not search its rows.
        let followers = self.tree.ui.followers.remove(id).unwrap_or_else(|| self.find_followers(id));
        followers.iter().for_each(|&follower| self.update_looks(follower));
        self.tree.ui.followers.insert(id, followers);
    }

    /// The nodes below a widget whose looks follow it.
    fn find_followers(&self, widget: NodeId) -> Vec<NodeId> {
        let follows = |id| self.tree.nearest_widget(id).is_some_and(|(owner, _)| owner == widget);
        self.tree.subtree(widget).skip(1).filter(|&id| self.looks(id).is_some() && follows(id)).collect()
    }

    fn update_looks(&mut self, id: NodeId) {
        let Some(mut looks) = self.looks(id).copied() else { return };
        let Some((_, mut widget)) = self.tree.nearest_widget(id) else { return };
        // So that scrolling a list starts no tweens on its rows.
        if looks.on == looks.off {
            widget.value = 0.0;
        }
        let before = self.tree.ui_parts_mut(id).shown.replace(widget);
        if before == Some(widget) {
            return;
        }
        let to = looks.pose(&self[id], &widget);
        self.tree.ui_parts_mut(id).looks = Some(looks);
        if before.is_some() && looks.seconds > 0.0 {
            self.tween(id, Tween { to, ..Tween::over(looks.seconds).ease(Ease::QuadOut) }).expect("the node is there");
        } else {
            Pose::default().move_towards(to, &mut self[id], 1.0);
        }
    }
}
