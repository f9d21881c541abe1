//! A tile map as plain data: what an importer makes, and what a scene's nodes are made from.

mod cells;
mod grid;
mod properties;
mod tile;
mod tileset;

use macroquad::color::{Color, WHITE};
use macroquad::math::{BVec2, Vec2};

pub(crate) use self::cells::Cells;
pub(crate) use self::grid::{Grid, Pattern, Place};
pub(crate) use self::properties::solidity;
pub use self::properties::{Properties, Property};
pub use self::tile::{Flips, Tile};
pub use self::tileset::Tileset;
pub(crate) use self::tileset::{Subset, TileKind};
use crate::error::Diagnostic;

pub(crate) struct Map {
    pub tileset: Tileset,
    /// The whole map, with its layers as children. A tileset file has none.
    pub root: Option<Part>,
    /// Every tile layer, in file order.
    pub layers: Vec<Cells>,
    pub warnings: Vec<Diagnostic>,
}

/// A layer or an object.
pub(crate) struct Part {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub is_object: bool,
    pub position: Vec2,
    pub rotation: f32,
    pub opacity: f32,
    pub visible: bool,
    pub y_sort: bool,
    pub parallax: Vec2,
    /// Already multiplied by its groups'.
    pub tint: Color,
    pub look: Look,
    pub children: Vec<Part>,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            properties: Properties::new(),
            is_object: false,
            position: Vec2::ZERO,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            y_sort: false,
            parallax: Vec2::ONE,
            tint: WHITE,
            look: Look::Nothing,
            children: Vec::new(),
        }
    }
}

/// What a [`Part`] draws. Frames and animations are those of the tileset's sheet.
pub(crate) enum Look {
    Nothing,
    /// One of [`Map::layers`].
    Tiles(usize),
    Picture {
        frame: usize,
        animation: Option<usize>,
        anchor: Vec2,
        scale: Vec2,
        flip: BVec2,
    },
    Backdrop {
        frame: usize,
        repeat: BVec2,
    },
    Text {
        string: String,
        size: f32,
        wrap: Option<f32>,
        anchor: Vec2,
    },
    /// A shape that only the editor shows.
    Zone {
        points: Vec<Vec2>,
        closed: bool,
    },
}
