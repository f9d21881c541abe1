//! A panel's settings.

use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};

use crate::geometry::{Bounds, snap};

/// Makes a node a box that lays out its own text and then its visible children, in a column, a row or a grid.
///
/// It sets their positions, and fits its own rectangle or sized sprite to the box. A child takes the room of its own
/// panel or art, before any scale or rotation. Places and sizes are whole units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    /// The way that items follow each other.
    pub direction: Direction,
    /// Makes it a grid of this many equal columns, filled row by row. Each is at least as wide as the widest item.
    pub columns: Option<u16>,
    /// Between items, across and down.
    pub gap: Vec2,
    /// Left, top, right and bottom.
    pub padding: [f32; 4],
    /// Where items lie across the `direction`, or in their cells.
    pub align: ItemAlign,
    /// What becomes of spare room along the `direction`.
    pub justify: Justify,
    /// `None` fits the items.
    pub width: Option<f32>,
    /// `None` fits the items.
    pub height: Option<f32>,
    /// Its share of the spare room in its parent's panel.
    pub grow: f32,
    /// Whether its parent's panel leaves it where it is, and keeps no room for it.
    pub free: bool,
    /// The point of the box that lies on the node, as a fraction of its size.
    pub anchor: Vec2,
    /// How far the items are moved left and up. Layout keeps it within their overflow.
    pub scroll: Vec2,
}

/// The way that the items of a [`Panel`] follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Direction {
    /// Downwards.
    Column,
    /// To the right.
    Row,
}

/// Where the items of a [`Panel`] lie across its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum ItemAlign {
    /// At the left or top.
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// Panels fill the room, and other items are centred.
    Stretch,
}

/// What a [`Panel`] does with spare room along its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Justify {
    /// Leaves it after the items.
    Start,
    /// Leaves half on each side.
    Center,
    /// Leaves it before the items.
    End,
    /// Shares it out between them.
    SpaceBetween,
}

impl Default for Panel {
    fn default() -> Self {
        Self {
            direction: Direction::Column,
            columns: None,
            gap: Vec2::ZERO,
            padding: [0.0; 4],
            align: ItemAlign::Center,
            justify: Justify::Start,
            width: None,
            height: None,
            grow: 0.0,
            free: false,
            anchor: Vec2::splat(0.5),
            scroll: Vec2::ZERO,
        }
    }
}

impl Panel {
    /// Its box in its node's space, at this size.
    pub(super) fn bounds(&self, size: Vec2) -> Bounds {
        Bounds::sized(snap(-self.anchor * size), size)
    }
}
