//! Poses a node for the state of its widget.

use super::{Widget, WidgetKind};
use crate::scene::{Ease, Node, NodeId, Pose, Scene, Tween};

/// How a node follows the state of a [`Widget`]: its own, or else its nearest ancestor's. Only a list's own children follow
/// the list.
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

impl Scene {
    /// Brings up to date the looks of `id` and, if it is a widget, those of the nodes that follow it.
    pub(super) fn follow_widget(&mut self, id: NodeId) {
        let followers: Vec<_> = match self.widget(id).map(|widget| widget.kind) {
            // A list's rows may be many, so only its children are searched for a scroll bar.
            Some(WidgetKind::List) => [id].into_iter().chain(self.tree.children(id)).collect(),
            Some(_) => self.tree.subtree(id).collect(),
            None => vec![id],
        };
        // A widget takes the pointer between its letters too.
        if self.widget(id).is_some() && !self[id].hotspot {
            self[id].hotspot = true;
        }
        for follower in followers {
            self.update_looks(follower);
        }
    }

    fn update_looks(&mut self, id: NodeId) {
        let Some(mut looks) = self.looks(id).copied() else { return };
        let Some(&widget) = self.tree.lineage(id).find_map(|above| self.widget(above)) else { return };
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
