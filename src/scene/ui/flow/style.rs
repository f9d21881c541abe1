//! Takes a panel or an item; gives taffy its CSS properties. Those that are not here keep their defaults.

use std::iter::{Empty, RepeatN, empty, repeat_n};

use taffy::style_helpers::{auto, fr, length, minmax};
use taffy::{
    AlignContent, AlignItems, CoreStyle, Dimension, FlexDirection, FlexboxContainerStyle, FlexboxItemStyle,
    GenericGridTemplateComponent, GridContainerStyle, GridItemStyle, GridTemplateArea, GridTemplateRepetition,
    LengthPercentage, LengthPercentageAuto, Rect, Size, Style, TrackSizingFunction,
};

use crate::scene::ui::layout::Item;
use crate::scene::ui::{Direction, ItemAlign, Justify, Panel};

/// A length from a game may be anything.
pub(super) fn usable(length: f32) -> f32 {
    if length > 0.0 { length.min(1e9) } else { 0.0 }
}

#[derive(Clone, Copy)]
pub(super) struct PanelStyle<'a> {
    pub panel: &'a Panel,
    /// The least width of every column of a grid, which keeps them equal when room is short.
    pub widest_item: f32,
}

// The safe forms keep the start of items that overflow in reach of scrolling.
impl PanelStyle<'_> {
    fn align(&self) -> AlignItems {
        match self.panel.align {
            ItemAlign::Start => AlignItems::START,
            ItemAlign::Center => AlignItems::SAFE_CENTER,
            ItemAlign::End => AlignItems::SAFE_END,
            ItemAlign::Stretch => AlignItems::STRETCH,
        }
    }

    fn justify(&self) -> AlignContent {
        match self.panel.justify {
            Justify::Start => AlignContent::START,
            Justify::Center => AlignContent::SAFE_CENTER,
            Justify::End => AlignContent::SAFE_END,
            Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
        }
    }
}

impl CoreStyle for PanelStyle<'_> {
    type CustomIdent = String;

    fn size(&self) -> Size<Dimension> {
        let size = Size { width: self.panel.width, height: self.panel.height };
        size.map(|side| side.map_or(auto(), |side| length(usable(side))))
    }

    fn padding(&self) -> Rect<LengthPercentage> {
        let [left, top, right, bottom] = self.panel.padding.map(|side| length(usable(side)));
        Rect { left, top, right, bottom }
    }
}

impl FlexboxContainerStyle for PanelStyle<'_> {
    fn flex_direction(&self) -> FlexDirection {
        match self.panel.direction {
            Direction::Column => FlexDirection::Column,
            Direction::Row => FlexDirection::Row,
        }
    }

    fn gap(&self) -> Size<LengthPercentage> {
        Size { width: length(usable(self.panel.gap.x)), height: length(usable(self.panel.gap.y)) }
    }

    fn align_items(&self) -> AlignItems {
        self.align()
    }

    fn justify_content(&self) -> AlignContent {
        self.justify()
    }
}

impl GridContainerStyle for PanelStyle<'_> {
    type Repetition<'a>
        = &'a GridTemplateRepetition<String>
    where
        Self: 'a;
    type TemplateTrackList<'a>
        = RepeatN<GenericGridTemplateComponent<String, Self::Repetition<'a>>>
    where
        Self: 'a;
    type AutoTrackList<'a>
        = Empty<TrackSizingFunction>
    where
        Self: 'a;
    type TemplateLineNames<'a>
        = <Style as GridContainerStyle>::TemplateLineNames<'a>
    where
        Self: 'a;
    type GridTemplateAreas<'a>
        = Empty<GridTemplateArea<String>>
    where
        Self: 'a;

    fn grid_template_columns(&self) -> Option<Self::TemplateTrackList<'_>> {
        let column = minmax(length(usable(self.widest_item)), fr(1.0));
        Some(repeat_n(GenericGridTemplateComponent::Single(column), self.panel.columns?.max(1).into()))
    }

    fn gap(&self) -> Size<LengthPercentage> {
        FlexboxContainerStyle::gap(self)
    }

    fn align_items(&self) -> AlignItems {
        self.align()
    }

    fn justify_items(&self) -> AlignItems {
        self.align()
    }

    fn align_content(&self) -> AlignContent {
        self.justify()
    }

    fn grid_template_rows(&self) -> Option<Self::TemplateTrackList<'_>> {
        None
    }

    fn grid_auto_rows(&self) -> Self::AutoTrackList<'_> {
        empty()
    }

    fn grid_auto_columns(&self) -> Self::AutoTrackList<'_> {
        empty()
    }

    fn grid_template_areas(&self) -> Option<Self::GridTemplateAreas<'_>> {
        None
    }

    fn grid_template_column_names(&self) -> Option<Self::TemplateLineNames<'_>> {
        None
    }

    fn grid_template_row_names(&self) -> Option<Self::TemplateLineNames<'_>> {
        None
    }
}

pub(super) struct ItemStyle<'a> {
    pub parent: &'a Panel,
    pub item: &'a Item,
}

impl ItemStyle<'_> {
    /// The least room that the item needs.
    pub fn own_size(&self) -> Size<f32> {
        Size { width: usable(self.item.size.x), height: usable(self.item.size.y) }
    }

    /// Art cannot stretch, so it is centred instead.
    fn align(&self) -> Option<AlignItems> {
        let is_centred = self.parent.align == ItemAlign::Stretch && self.item.stretches.is_none();
        is_centred.then_some(AlignItems::SAFE_CENTER)
    }
}

impl CoreStyle for ItemStyle<'_> {
    type CustomIdent = String;

    /// CSS stretches only a side that is `auto`.
    fn size(&self) -> Size<Dimension> {
        let stretches = self.item.stretches.filter(|_| self.parent.align == ItemAlign::Stretch).unwrap_or_default();
        let is_stretched = |direction| self.parent.columns.is_some() || self.parent.direction != direction;
        let Size { width, height } = self.own_size();
        Size {
            width: if stretches.x && is_stretched(Direction::Row) { auto() } else { length(width) },
            height: if stretches.y && is_stretched(Direction::Column) { auto() } else { length(height) },
        }
    }

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        self.own_size().map(length)
    }
}

impl FlexboxItemStyle for ItemStyle<'_> {
    fn flex_grow(&self) -> f32 {
        usable(self.item.grow)
    }

    fn flex_shrink(&self) -> f32 {
        0.0
    }

    fn align_self(&self) -> Option<AlignItems> {
        self.align()
    }
}

impl GridItemStyle for ItemStyle<'_> {
    fn align_self(&self) -> Option<AlignItems> {
        self.align()
    }

    fn justify_self(&self) -> Option<AlignItems> {
        self.align()
    }
}
