//! Takes one panel and the sizes of its items; gives their places, by taffy's flexbox or grid.

use macroquad::math::{Vec2, vec2};
use taffy::prelude::*;

use super::layout::Item;
use super::{Direction, ItemAlign, Justify, Panel};
use crate::geometry::Bounds;

/// The panel's size, and each item's box from the panel's top left. Without a `size`, it takes what it needs.
pub(super) fn flow(panel: &Panel, size: Option<Vec2>, items: &[Item]) -> (Vec2, Vec<Bounds>) {
    const OWN: &str = "these nodes are this tree's";
    let mut tree = TaffyTree::<()>::with_capacity(items.len() + 1);
    let leaves: Vec<_> = items.iter().map(|item| tree.new_leaf(item_style(panel, item)).expect(OWN)).collect();
    let root = tree.new_with_children(panel_style(panel, size), &leaves).expect(OWN);
    tree.compute_layout(root, Size::MAX_CONTENT).expect(OWN);
    let place = |node| {
        let Layout { location, size, .. } = tree.layout(node).expect(OWN);
        Bounds::sized(vec2(location.x, location.y), vec2(size.width, size.height))
    };
    (place(root).size(), leaves.into_iter().map(place).collect())
}

/// A length from a game may be anything.
fn usable(length: f32) -> f32 {
    if length > 0.0 { length.min(1e9) } else { 0.0 }
}

fn dimension(size: Option<f32>) -> Dimension {
    size.map_or(auto(), |size| length(usable(size)))
}

fn panel_style(panel: &Panel, size: Option<Vec2>) -> Style {
    let [left, top, right, bottom] = panel.padding.map(|side| length(usable(side)));
    let (width, height) = size.map_or((panel.width, panel.height), |size| (Some(size.x), Some(size.y)));
    // The safe forms keep the start of items that overflow in reach of scrolling.
    let align = match panel.align {
        ItemAlign::Start => AlignItems::START,
        ItemAlign::Center => AlignItems::SAFE_CENTER,
        ItemAlign::End => AlignItems::SAFE_END,
        ItemAlign::Stretch => AlignItems::STRETCH,
    };
    let justify = match panel.justify {
        Justify::Start => JustifyContent::START,
        Justify::Center => JustifyContent::SAFE_CENTER,
        Justify::End => JustifyContent::SAFE_END,
        Justify::SpaceBetween => JustifyContent::SPACE_BETWEEN,
    };
    let style = Style {
        size: Size { width: dimension(width), height: dimension(height) },
        padding: Rect { left, top, right, bottom },
        gap: Size { width: length(usable(panel.gap.x)), height: length(usable(panel.gap.y)) },
        align_items: align,
        ..Style::default()
    };
    match (panel.columns, panel.direction) {
        (Some(columns), _) => Style {
            display: Display::Grid,
            grid_template_columns: vec![repeat(columns.max(1), vec![fr(1.0)])],
            justify_items: align,
            align_content: justify,
            ..style
        },
        (None, Direction::Column) => Style { flex_direction: FlexDirection::Column, justify_content: justify, ..style },
        (None, Direction::Row) => Style { flex_direction: FlexDirection::Row, justify_content: justify, ..style },
    }
}

fn item_style(parent: &Panel, item: &Item) -> Style {
    let (width, height) = (usable(item.size.x).ceil(), usable(item.size.y).ceil());
    let mut style = Style {
        size: Size::from_lengths(width, height),
        min_size: Size { width: length(width), height: length(height) },
        flex_shrink: 0.0,
        ..Style::default()
    };
    let stretches = parent.align == ItemAlign::Stretch;
    if let Some(panel) = item.panel {
        style.flex_grow = usable(panel.grow);
        let is_across = |direction| stretches && (parent.columns.is_some() || parent.direction != direction);
        if panel.width.is_none() && is_across(Direction::Row) {
            style.size.width = auto();
        }
        if panel.height.is_none() && is_across(Direction::Column) {
            style.size.height = auto();
        }
    } else if stretches {
        style.align_self = Some(AlignItems::SAFE_CENTER);
        style.justify_self = style.align_self;
    }
    style
}
