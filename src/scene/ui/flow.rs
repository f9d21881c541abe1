//! Takes one panel and the sizes of its items; gives their places.
//!
//! The rules are those of CSS's flexbox and grid, for items that never shrink or wrap. That takes only a few sums for
//! each item, which a long list can afford whenever one of its rows changes.

use macroquad::math::{Vec2, Vec2Swizzles, vec2};

use super::layout::Item;
use super::{Direction, ItemAlign, Justify, Panel};
use crate::geometry::Bounds;

/// The size that a panel takes unless its parent makes it larger.
pub(super) fn natural_size(panel: &Panel, items: &[Item]) -> Vec2 {
    let grid = Grid::new(panel, items);
    let fitted = grid.oriented(grid.content_size()) + grid.padding;
    let size = vec2(panel.width.map_or(fitted.x, usable), panel.height.map_or(fitted.y, usable));
    size.max(grid.padding).round()
}

/// Each item's box, from the top left of a panel of this `size`.
pub(super) fn place(panel: &Panel, size: Vec2, items: &[Item]) -> Vec<Bounds> {
    let grid = Grid::new(panel, items);
    let room = grid.oriented(size - grid.padding).max(Vec2::ZERO);
    let content = grid.content_size();
    // An item that is too wide widens every column of a grid. Otherwise it overflows alone.
    let width = if panel.columns.is_some() { room.x.max(content.x) } else { room.x };
    let column_width = (width - gaps(grid.columns, grid.gap.x)) / grid.columns as f32;

    let grow = |item: &Item| if panel.columns.is_some() { 0.0 } else { usable(item.grow) };
    let total_grow: f32 = items.iter().map(grow).sum();
    let spare = (room.y - content.y).max(0.0);
    let growth_per_share = spare / total_grow.max(1.0);
    let left_over = spare * (1.0 - total_grow).max(0.0);
    let (mut top, extra_gap) = match panel.justify {
        Justify::Start => (0.0, 0.0),
        Justify::Center => (left_over / 2.0, 0.0),
        Justify::End => (left_over, 0.0),
        Justify::SpaceBetween => (0.0, left_over / (grid.rows().len().max(2) - 1) as f32),
    };

    let origin = vec2(usable(panel.padding[0]), usable(panel.padding[1]));
    let grown_size = |item: &Item| grid.size_of(item) + Vec2::Y * grow(item) * growth_per_share;
    let mut boxes = Vec::with_capacity(items.len());
    for row in grid.rows() {
        let height = row.iter().map(|item| grown_size(item).y).fold(0.0, f32::max);
        for (column, item) in row.iter().enumerate() {
            let corner = grid.oriented(vec2(column as f32 * (column_width + grid.gap.x), top));
            let cell = Bounds::sized(origin + corner, grid.oriented(vec2(column_width, height)));
            let exact = align(panel.align, item, grid.oriented(grown_size(item)), cell);
            boxes.push(Bounds::new(exact.min.round(), exact.max.round()));
        }
        top += height + grid.gap.y + extra_gap;
    }
    boxes
}

/// An item's box in its cell. One that overflows starts where the cell does, so that scrolling can reach all of it.
fn align(align: ItemAlign, item: &Item, size: Vec2, cell: Bounds) -> Bounds {
    let spare = (cell.size() - size).max(Vec2::ZERO);
    match (align, item.stretches) {
        (ItemAlign::Start, _) => Bounds::sized(cell.min, size),
        (ItemAlign::Center, _) | (ItemAlign::Stretch, None) => Bounds::sized(cell.min + spare / 2.0, size),
        (ItemAlign::End, _) => Bounds::sized(cell.min + spare, size),
        (ItemAlign::Stretch, Some(axes)) => Bounds::sized(cell.min, Vec2::select(axes, size + spare, size)),
    }
}

/// Any panel, seen as a grid. A column is a grid of one column, and a row is the same with its axes swapped.
struct Grid<'a> {
    items: &'a [Item],
    columns: usize,
    swaps_axes: bool,
    /// In the grid's axes.
    gap: Vec2,
    /// Both sides together, in the panel's axes.
    padding: Vec2,
}

impl<'a> Grid<'a> {
    fn new(panel: &Panel, items: &'a [Item]) -> Self {
        let swaps_axes = panel.columns.is_none() && panel.direction == Direction::Row;
        let gap = vec2(usable(panel.gap.x), usable(panel.gap.y));
        let [left, top, right, bottom] = panel.padding.map(usable);
        Self {
            items,
            columns: panel.columns.unwrap_or(1).max(1).into(),
            swaps_axes,
            gap: if swaps_axes { gap.yx() } else { gap },
            padding: vec2(left + right, top + bottom),
        }
    }

    /// From the panel's axes to the grid's, or back.
    fn oriented(&self, pair: Vec2) -> Vec2 {
        if self.swaps_axes { pair.yx() } else { pair }
    }

    fn rows(&self) -> std::slice::Chunks<'a, Item> {
        self.items.chunks(self.columns)
    }

    fn size_of(&self, item: &Item) -> Vec2 {
        self.oriented(vec2(usable(item.size.x), usable(item.size.y)))
    }

    /// The least room that the items and their gaps need.
    fn content_size(&self) -> Vec2 {
        let (mut widest, mut height) = (0.0_f32, 0.0);
        for row in self.rows() {
            let largest = row.iter().map(|item| self.size_of(item)).fold(Vec2::ZERO, Vec2::max);
            widest = widest.max(largest.x);
            height += largest.y;
        }
        let width = widest * self.columns as f32;
        vec2(width + gaps(self.columns, self.gap.x), height + gaps(self.rows().len(), self.gap.y))
    }
}

/// The total of the gaps between `count` things.
fn gaps(count: usize, gap: f32) -> f32 {
    count.saturating_sub(1) as f32 * gap
}

/// A length from a game may be anything.
fn usable(length: f32) -> f32 {
    if length > 0.0 { length.min(1e9) } else { 0.0 }
}
