//! Takes one panel and the sizes of its items; gives their places, by taffy's flexbox or grid.
//!
//! taffy reads them through its traits. A `TaffyTree` would copy each item into a node with a full style and a cache,
//! which is slow for a long list, and would add code for the rest of CSS to a web build.

mod style;

use std::iter::Map;
use std::ops::Range;

use macroquad::math::{Vec2, vec2};
use taffy::{
    Layout, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree, NodeId, RunMode,
    Size, TraversePartialTree,
};

use self::style::{ItemStyle, PanelStyle, usable};
use super::Panel;
use super::layout::Item;
use crate::geometry::Bounds;

/// The panel's id. An item's is its index.
const PANEL: NodeId = NodeId::new(u64::MAX);

/// The size that a panel takes unless its parent makes it larger.
pub(super) fn natural_size(panel: &Panel, items: &[Item]) -> Vec2 {
    let size = match panel.width.zip(panel.height) {
        Some((width, height)) => {
            let [left, top, right, bottom] = panel.padding.map(usable);
            vec2(usable(width), usable(height)).max(vec2(left + right, top + bottom))
        }
        None => Flow::new(panel, items).run(RunMode::ComputeSize),
    };
    size.round()
}

/// Each item's box, from the top left of a panel of this `size`.
pub(super) fn place(panel: &Panel, size: Vec2, items: &[Item]) -> Vec<Bounds> {
    let sized = Panel { width: Some(size.x), height: Some(size.y), ..*panel };
    let mut flow = Flow::new(&sized, items);
    flow.boxes.resize(items.len(), Bounds::new(Vec2::ZERO, Vec2::ZERO));
    flow.run(RunMode::PerformLayout);
    flow.boxes
}

/// A panel and its items, as a tree of two levels.
struct Flow<'a> {
    style: PanelStyle<'a>,
    items: &'a [Item],
    /// Where taffy has put each item, in whole units.
    boxes: Vec<Bounds>,
}

impl<'a> Flow<'a> {
    fn new(panel: &'a Panel, items: &'a [Item]) -> Self {
        let widest_item = items.iter().map(|item| item.size.x).fold(0.0, f32::max);
        Self { style: PanelStyle { panel, widest_item }, items, boxes: Vec::new() }
    }

    /// Returns the panel's size.
    fn run(&mut self, run_mode: RunMode) -> Vec2 {
        // Apart from its mode, `HIDDEN` is the input with no parent and unlimited room.
        let input = LayoutInput { run_mode, ..LayoutInput::HIDDEN };
        let LayoutOutput { size, .. } = match self.style.panel.columns {
            Some(_) => taffy::compute_grid_layout(self, PANEL, input),
            None => taffy::compute_flexbox_layout(self, PANEL, input),
        };
        vec2(size.width, size.height)
    }

    fn item_style(&self, id: NodeId) -> ItemStyle<'a> {
        ItemStyle { parent: self.style.panel, item: &self.items[usize::from(id)] }
    }
}

impl TraversePartialTree for Flow<'_> {
    type ChildIter<'a>
        = Map<Range<usize>, fn(usize) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        (0..self.child_count(parent)).map(NodeId::from)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        if parent == PANEL { self.items.len() } else { 0 }
    }

    fn get_child_id(&self, _: NodeId, index: usize) -> NodeId {
        index.into()
    }
}

impl LayoutPartialTree for Flow<'_> {
    type CustomIdent = String;
    type CoreContainerStyle<'a>
        = PanelStyle<'a>
    where
        Self: 'a;

    fn get_core_container_style(&self, _: NodeId) -> PanelStyle<'_> {
        self.style
    }

    fn set_unrounded_layout(&mut self, id: NodeId, Layout { location, size, .. }: &Layout) {
        // There are no boxes to fill while the panel is only measured.
        if let Some(place) = self.boxes.get_mut(usize::from(id)) {
            let corner = vec2(location.x, location.y);
            *place = Bounds::new(corner.round(), (corner + vec2(size.width, size.height)).round());
        }
    }

    /// An item takes the size that taffy gives it, or else its own.
    fn compute_child_layout(&mut self, id: NodeId, input: LayoutInput) -> LayoutOutput {
        let own: Size<f32> = self.item_style(id).own_size();
        LayoutOutput::from_outer_size(input.known_dimensions.unwrap_or(own))
    }
}

impl LayoutFlexboxContainer for Flow<'_> {
    type FlexboxContainerStyle<'a>
        = PanelStyle<'a>
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = ItemStyle<'a>
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, _: NodeId) -> PanelStyle<'_> {
        self.style
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> ItemStyle<'_> {
        self.item_style(id)
    }
}

impl LayoutGridContainer for Flow<'_> {
    type GridContainerStyle<'a>
        = PanelStyle<'a>
    where
        Self: 'a;
    type GridItemStyle<'a>
        = ItemStyle<'a>
    where
        Self: 'a;

    fn get_grid_container_style(&self, _: NodeId) -> PanelStyle<'_> {
        self.style
    }

    fn get_grid_child_style(&self, id: NodeId) -> ItemStyle<'_> {
        self.item_style(id)
    }
}
