//! Keeps panels laid out.
//!
//! An item's size never depends on the room that it is given, so each panel is worked out alone. Changed panels are
//! measured from the innermost outwards, and then arranged from the outermost inwards. Each stops where sizes stay.
//!
//! Each node's size is kept until the node changes, so a change to one row of a list only moves the others.

use std::collections::BTreeSet;

use macroquad::math::{BVec2, Vec2, vec2};

#[cfg(feature = "panels")]
use super::flow;
use super::{Panel, WidgetKind};
use crate::geometry::Bounds;
use crate::scene::{Form, Layout, Node, NodeId, Scene};
use crate::sorting::CollectTree;

/// Something for a panel to place.
#[cfg_attr(not(feature = "panels"), expect(dead_code, reason = "only `flow` reads it"))]
pub(super) struct Item {
    /// The least room that it needs, in whole units.
    pub size: Vec2,
    /// Its share of the spare room.
    pub grow: f32,
    /// For a panel: the axes on which it has no fixed size.
    pub stretches: Option<BVec2>,
}

impl Item {
    fn art(size: Vec2) -> Self {
        Self { size: size.ceil(), grow: 0.0, stretches: None }
    }

    fn panel(&PanelSize { natural, settings, .. }: &PanelSize) -> Self {
        let stretches = BVec2::new(settings.width.is_none(), settings.height.is_none());
        Self { size: natural, grow: settings.grow, stretches: Some(stretches) }
    }
}

#[cfg(not(feature = "panels"))]
mod flow {
    use super::{Bounds, Item, Panel, Vec2};

    pub fn natural_size(_: &Panel, _: &[Item]) -> Vec2 {
        Vec2::ZERO
    }

    pub fn place(_: &Panel, _: Vec2, _: &[Item]) -> Vec<Bounds> {
        macroquad::logging::error!("limn2d needs its `panels` feature to lay out a panel");
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PanelSize {
    /// What it needs.
    natural: Vec2,
    /// What its parent's panel gave it.
    pub actual: Vec2,
    /// Its settings when it was measured.
    settings: Panel,
}

/// What layout read from a node or wrote to it. If this is unchanged, so is the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Footprint {
    /// Whether its parent's panel, if there is one, places it: it is visible, and neither pinned nor free.
    is_placed: bool,
    is_panel: bool,
    position: Vec2,
    art: Option<Bounds>,
    text_size: Option<Vec2>,
}

impl Scene {
    /// Marks the panels that a change to the settings of `id` would affect.
    pub(super) fn mark_resized(&mut self, id: NodeId) {
        if self.panel(id) != self.tree.ui.sizes.get(id).map(|size| &size.settings) {
            self.tree.ui.borrowed.push(id);
            self.tree.mark_panel_stale(id);
            self.mark_parent_stale(id);
        }
    }

    fn mark_parent_stale(&mut self, id: NodeId) {
        if let Some(parent) = self.parent(id) {
            self.tree.mark_panel_stale(parent);
        }
    }

    pub(super) fn update_panels(&mut self) {
        while let Some(id) = self.tree.ui.borrowed.pop() {
            self.mark_if_changed(id);
        }
        let stale = std::mem::take(&mut self.tree.ui.stale).into_iter().filter(|&id| self.panel(id).is_some());
        let mut to_measure: BTreeSet<_> = stale.map(|id| (self.tree.lineage(id).count(), id)).collect_tree();
        let mut to_arrange = BTreeSet::new();
        while let Some((depth, id)) = to_measure.pop_last() {
            to_arrange.insert((depth, id));
            if self.measure(id) {
                to_measure.extend(self.placer(id).map(|parent| (depth - 1, parent)));
            }
        }
        while let Some((depth, id)) = to_arrange.pop_first() {
            self.arrange(id, |resized| _ = to_arrange.insert((depth + 1, resized)));
        }
        // Layout's own writes ask for nothing more.
        self.tree.ui.borrowed.clear();
    }

    fn mark_if_changed(&mut self, id: NodeId) {
        if self.get(id).is_none() {
            return;
        }
        let before = self.tree.ui.footprints.get(id).copied();
        let now = self.watch(id);
        if before != Some(now) && (now.is_placed || before.is_some_and(|before| before.is_placed)) {
            self.mark_parent_stale(id);
        }
        // Moving a panel changes nothing inside it.
        if before.map(|before| Footprint { position: now.position, ..before }) != Some(now) {
            self.tree.mark_panel_stale(id);
        }
    }

    /// Records the node's footprint, and has the tree report when it is next borrowed.
    fn watch(&mut self, id: NodeId) -> Footprint {
        let Node { visible, position, pin, .. } = self[id];
        let panel = self.panel(id);
        let footprint = Footprint {
            is_placed: visible && pin.is_none() && !panel.is_some_and(|panel| panel.free),
            is_panel: panel.is_some(),
            position,
            art: self.art_bounds(id),
            text_size: self.text_size(id),
        };
        self.tree.ui.footprints.insert(id, footprint);
        self.tree.slots[id].is_laid_out = true;
        footprint
    }

    /// The node's footprint, which is measured only if it may have changed.
    fn footprint(&mut self, id: NodeId) -> Footprint {
        if self.tree.slots[id].is_laid_out { self.tree.ui.footprints[id] } else { self.watch(id) }
    }

    /// The panel that places a node.
    fn placer(&mut self, id: NodeId) -> Option<NodeId> {
        let is_placed = self.footprint(id).is_placed;
        self.parent(id).filter(|&parent| is_placed && self.panel(parent).is_some())
    }

    fn text_size(&self, id: NodeId) -> Option<Vec2> {
        self[id].text.as_ref().map(|text| text.typeset(&self.font).size * text.size)
    }

    /// The children that a panel places, and its items: its own text, and then those children.
    fn items(&mut self, id: NodeId) -> (Vec<NodeId>, Vec<Item>) {
        let mut children: Vec<_> = self.tree.children(id).collect();
        let mut items = Vec::with_capacity(children.len() + 1);
        items.extend(self.text_size(id).map(Item::art));
        children.retain(|&child| {
            let Footprint { is_placed, is_panel, art, .. } = self.footprint(child);
            if is_placed {
                let panel = self.tree.ui.sizes.get(child).filter(|_| is_panel);
                items.push(panel.map_or_else(|| Item::art(art.map_or(Vec2::ZERO, Bounds::size)), Item::panel));
            }
            is_placed
        });
        (children, items)
    }

    /// Works out the room that a panel needs. Returns whether that has changed.
    fn measure(&mut self, id: NodeId) -> bool {
        let settings = self.panel(id).copied().unwrap_or_default();
        let natural = flow::natural_size(&settings, &self.items(id).1);
        let before = self.tree.ui.sizes.get(id).copied();
        let is_same = before.is_some_and(|before| before.natural == natural);
        let actual = before.filter(|_| is_same && self.placer(id).is_some()).map_or(natural, |before| before.actual);
        self.tree.ui.sizes.insert(id, PanelSize { natural, actual, settings });
        !is_same
    }

    /// Places a panel's items, and tells `resized` of each inner panel that is given a new size.
    fn arrange(&mut self, id: NodeId, mut resized: impl FnMut(NodeId)) {
        let (panel, size) = (self.panel(id).copied().unwrap_or_default(), self.tree.ui.sizes[id].actual);
        let (children, items) = self.items(id);
        let cells = flow::place(&panel, size, &items);
        let far_corner = cells.iter().fold(Vec2::ZERO, |far, cell| far.max(cell.max));
        let overflow = (far_corner + vec2(panel.padding[2], panel.padding[3]) - size).max(Vec2::ZERO);
        let origin = panel.bounds(size).min - self.limit_scroll(id, overflow).round();
        let mut cells = cells.into_iter().map(|cell| cell.moved(origin));

        fit_backdrop(&mut self[id], panel.bounds(size));
        if let Some(text_size) = self.text_size(id)
            && let Some((text, cell)) = self[id].text.as_mut().zip(cells.next())
        {
            text.anchor = anchor_of(Bounds::sized(cell.min, text_size));
        }
        self.watch(id);

        for (child, cell) in children.into_iter().zip(cells) {
            let footprint = &mut self.tree.ui.footprints[child];
            let own = match self.tree.ui.sizes.get_mut(child).filter(|_| footprint.is_panel) {
                Some(size) => {
                    if std::mem::replace(&mut size.actual, cell.size()) != cell.size() {
                        resized(child);
                    }
                    Some(size.settings.bounds(cell.size()))
                }
                None => footprint.art,
            };
            let position = cell.min - own.map_or(Vec2::ZERO, |own| own.min);
            if std::mem::replace(&mut footprint.position, position) != position {
                self.tree.set_position(child, position);
            }
        }
    }

    /// Keeps a panel's scroll within the `overflow` of its items, and gives it.
    fn limit_scroll(&mut self, id: NodeId, overflow: Vec2) -> Vec2 {
        let parts = self.tree.ui_parts_mut(id);
        let panel = parts.panel.get_or_insert_default();
        panel.scroll = Vec2::select(panel.scroll.cmpgt(Vec2::ZERO), panel.scroll.min(overflow), Vec2::ZERO);
        let panel = *panel;
        let share = panel.scroll.element_sum() / overflow.element_sum().max(1.0);
        if let Some(list) = parts.widget.as_mut().filter(|list| list.kind == WidgetKind::List && list.value != share) {
            list.value = share;
            self.tree.ui.edited.insert(id);
        }
        self.tree.ui.sizes[id].settings = panel;
        panel.scroll
    }
}

/// The anchor that puts a box of this size here.
fn anchor_of(bounds: Bounds) -> Vec2 {
    Vec2::select(bounds.size().cmpgt(Vec2::ZERO), -bounds.min / bounds.size(), Vec2::ZERO)
}

/// Makes a node's rectangle, and its sprite if that has a size, cover `bounds`.
fn fit_backdrop(node: &mut Node, bounds: Bounds) {
    if let Some(shape) = &mut node.shape
        && let Form::Rect { size, .. } = &mut shape.form
    {
        *size = bounds.size();
        shape.anchor = anchor_of(bounds);
    }
    if let Some(sprite) = node.sprite.as_mut().filter(|sprite| sprite.layout.is_some()) {
        sprite.anchor = Some(anchor_of(bounds));
        if let Some(Layout::Sliced { size, .. } | Layout::Tiled(size)) = sprite.layout.as_deref_mut() {
            *size = bounds.size();
        }
    }
}
