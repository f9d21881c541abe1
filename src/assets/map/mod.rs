//! A tile map as plain data: what an importer makes, and what a scene's nodes are made from.

mod cells;
mod grid;
mod properties;
mod tile;
mod tileset;

use std::path::Path;

use macroquad::color::{Color, WHITE};
use macroquad::math::{BVec2, Vec2};

pub(crate) use self::cells::{Cells, in_order};
pub(crate) use self::grid::{Grid, Pattern, Place};
pub use self::properties::{Properties, Property};
pub(crate) use self::properties::{flag, properties_size, solidity};
pub use self::tile::{Flips, Tile};
pub use self::tileset::Tileset;
pub(crate) use self::tileset::{Subset, TileKind};
use super::{Image, Region};
use crate::error::{Diagnostic, Location};
use crate::sorting;

pub(crate) struct Map {
    pub tileset: Tileset,
    /// The whole map, with its layers as children. A tileset file has none.
    pub root: Option<MapNode>,
    /// Every tile layer, in file order.
    pub layers: Vec<Layer>,
    pub warnings: Vec<Diagnostic>,
}

pub(crate) struct Layer {
    pub tileset: Tileset,
    pub cells: Cells,
}

impl Map {
    /// Turns each node's `offset` in `text`, the content of `file`, into a line and column, in one pass.
    pub fn locate_nodes(&mut self, file: &Path, text: &str) {
        let (mut pending, mut nodes) = (Vec::from_iter(&mut self.root), Vec::new());
        while let Some(MapNode { offset, location, children, .. }) = pending.pop() {
            nodes.push((*offset, location));
            pending.extend(children);
        }
        sorting::sort_by_key(&mut nodes, |(offset, _)| *offset);
        let (mut passed, mut line, mut column) = (0, 1, 1);
        for (offset, location) in nodes {
            let between = &text[std::mem::replace(&mut passed, offset)..offset];
            line += between.matches('\n').count();
            column = match between.rsplit_once('\n') {
                Some((_, last_line)) => 1 + last_line.chars().count(),
                None => column + between.chars().count(),
            };
            *location = Some(Location { file: file.to_owned(), line, column });
        }
    }
}

/// A whole map, a layer or an object.
pub(crate) struct MapNode {
    pub name: String,
    pub class: String,
    /// Whether its class is also its name, unless a prefab gives it one. LDtk's entities have no names of their own.
    pub is_named_by_class: bool,
    pub tags: Vec<String>,
    pub properties: Properties,
    pub is_object: bool,
    /// The id that the editor gave an object, which stays the same through edits.
    pub id: Option<String>,
    /// Where it starts in its file, in bytes.
    pub offset: usize,
    /// From [`Map::locate_nodes`].
    pub location: Option<Location>,
    /// For the whole map, its place in its world.
    pub position: Vec2,
    pub scale: f32,
    pub rotation: f32,
    pub opacity: f32,
    pub visible: bool,
    pub y_sort: bool,
    pub parallax: Vec2,
    /// Parallax leaves it at its position while the view is centred on this point of the map.
    pub parallax_origin: Vec2,
    /// Already multiplied by its groups'.
    pub tint: Color,
    pub content: Content,
    pub children: Vec<MapNode>,
}

impl MapNode {
    /// Its name, or the class that stands in for one.
    pub fn label(&self) -> &str {
        if self.is_named_by_class { &self.class } else { &self.name }
    }

    /// It and then all below it.
    pub fn subtree(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(&node.children)))
    }
}

impl Default for MapNode {
    fn default() -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            is_named_by_class: false,
            tags: Vec::new(),
            properties: Properties::new(),
            is_object: false,
            id: None,
            offset: 0,
            location: None,
            position: Vec2::ZERO,
            scale: 1.0,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            y_sort: false,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            tint: WHITE,
            content: Content::Nothing,
            children: Vec::new(),
        }
    }
}

/// What a [`MapNode`] draws. Frames and animations are those of the tileset's sheet.
pub(crate) enum Content {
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
    /// Part of an image that is not in the sheet.
    Image {
        image: Image,
        region: Region,
        anchor: Vec2,
        scale: Vec2,
        fill: Fill,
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

/// How an image covers its area.
#[derive(Clone, Copy)]
pub(crate) enum Fill {
    Once,
    Tiled(Vec2),
    /// The borders are left, top, right and bottom.
    Sliced {
        size: Vec2,
        borders: [f32; 4],
    },
}
