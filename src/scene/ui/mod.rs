//! The parts of a screen that a scene file describes: panels that place their children, widgets, and their looks.
//!
//! An update revisits only the nodes that have changed. What the player does to widgets is up to `game::ui`.

#[cfg(feature = "panels")]
mod flow;
mod layout;
mod looks;
mod panel;
mod widget;

use std::collections::BTreeSet;

use macroquad::math::Rect;
use slotmap::SecondaryMap;

use self::layout::{Footprint, PanelSize};
pub use self::looks::Looks;
pub use self::panel::{Direction, ItemAlign, Justify, Panel};
pub use self::widget::{Widget, WidgetKind};
use super::{NodeId, Scene, Tree};
use crate::error::Result;
use crate::geometry::Bounds;

/// What a node has of a screen. Few nodes have any, so it is kept with their notes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct UiParts {
    pub panel: Option<Panel>,
    pub widget: Option<Widget>,
    pub looks: Option<Looks>,
    /// `widget` as its file gave it, so that a reload can tell the player's changes from the author's.
    pub loaded_widget: Option<Widget>,
    /// The state of the widget when `looks` last followed it.
    shown: Option<Widget>,
}

impl UiParts {
    pub fn new(panel: Option<Panel>, widget: Option<Widget>, looks: Option<Looks>) -> Self {
        Self { panel, widget, looks, loaded_widget: widget, shown: None }
    }

    /// Takes from the running node's parts what the player or the game has changed, and the author has not.
    pub fn carry_over(&mut self, running: &Self) {
        // The merged node may keep some of a look that it had, so it is posed again.
        self.shown = None;
        if self.loaded_widget == running.loaded_widget {
            self.widget = running.widget;
        }
        if let (Some(panel), Some(running)) = (&mut self.panel, &running.panel) {
            panel.scroll = running.scroll;
        }
    }
}

/// What has changed since the last update, and what that update measured.
#[derive(Clone, Debug, Default)]
pub(crate) struct UiState {
    /// Nodes whose parts may have changed.
    pub edited: BTreeSet<NodeId>,
    /// Panels and their children that have been borrowed mutably.
    pub borrowed: Vec<NodeId>,
    /// Panels that must be measured again.
    stale: BTreeSet<NodeId>,
    footprints: SecondaryMap<NodeId, Footprint>,
    sizes: SecondaryMap<NodeId, PanelSize>,
    /// For each widget, the nodes whose looks follow it. Without an entry, they must be searched for.
    followers: SecondaryMap<NodeId, Vec<NodeId>>,
}

impl Tree {
    fn ui_parts(&self, id: NodeId) -> Option<&UiParts> {
        self.notes.get(id)?.ui()
    }

    /// For changes that are the result of an update, and so must not ask for another.
    fn ui_parts_mut(&mut self, id: NodeId) -> &mut UiParts {
        self.notes[id].extras_mut().ui.get_or_insert_default()
    }

    /// Has the next update lay out the children of `id`, if it is a panel.
    pub(super) fn mark_panel_stale(&mut self, id: NodeId) {
        if self.ui_parts(id).is_some_and(|parts| parts.panel.is_some()) {
            self.ui.stale.insert(id);
        }
    }
}

impl Scene {
    /// How the node lays out its children, if it does.
    pub fn panel(&self, id: NodeId) -> Option<&Panel> {
        self.tree.ui_parts(id)?.panel.as_ref()
    }

    /// The node's panel, to change. A node without one gets the default.
    #[track_caller]
    pub fn panel_mut(&mut self, id: NodeId) -> Result<&mut Panel> {
        Ok(self.edit_ui(id)?.panel.get_or_insert_default())
    }

    /// The button, toggle, slider, bar or list that the node is, if any.
    pub fn widget(&self, id: NodeId) -> Option<&Widget> {
        self.tree.ui_parts(id)?.widget.as_ref()
    }

    /// The node's widget, to change: `scene.widget_mut(health)?.value = 0.5`. A node without one becomes a button.
    #[track_caller]
    pub fn widget_mut(&mut self, id: NodeId) -> Result<&mut Widget> {
        Ok(self.edit_ui(id)?.widget.get_or_insert_default())
    }

    /// How the node follows the state of its widget, if it does.
    pub fn looks(&self, id: NodeId) -> Option<&Looks> {
        self.tree.ui_parts(id)?.looks.as_ref()
    }

    /// The node's looks, to change. A node without any gets ones that change nothing.
    #[track_caller]
    pub fn looks_mut(&mut self, id: NodeId) -> Result<&mut Looks> {
        let parts = self.edit_ui(id)?;
        parts.shown = None;
        Ok(parts.looks.get_or_insert_default())
    }

    /// In the node's own space: its panel as it was last laid out, or else the box round its own art.
    pub fn own_bounds(&self, id: NodeId) -> Option<Rect> {
        let bounds = match self.panel(id).zip(self.tree.ui.sizes.get(id)) {
            Some((panel, size)) => panel.bounds(size.actual),
            None => self.art_bounds(id)?,
        };
        Some(bounds.into())
    }

    /// Lays out the panels that have changed, and starts each widget's looks on their way to its state.
    /// [`Self::update`] does this; call it sooner to read the new positions.
    pub fn lay_out(&mut self) {
        while !(self.tree.ui.edited.is_empty() && self.tree.ui.borrowed.is_empty() && self.tree.ui.stale.is_empty()) {
            for id in self.tree.ui.edited.clone() {
                self.mark_resized(id);
            }
            // Panels come first, since laying out a list gives it the value that its looks follow.
            self.update_panels();
            for id in std::mem::take(&mut self.tree.ui.edited) {
                self.follow_widget(id);
            }
        }
    }

    #[track_caller]
    fn edit_ui(&mut self, id: NodeId) -> Result<&mut UiParts> {
        self.tree.slot(id)?;
        self.tree.ui.edited.insert(id);
        Ok(self.tree.ui_parts_mut(id))
    }

    /// `None` if it draws nothing.
    fn art_bounds(&self, id: NodeId) -> Option<Bounds> {
        Some(self.get(id)?.bounds(self, self.age(id)?)).filter(|bounds| bounds.size().min_element() >= 0.0)
    }
}
