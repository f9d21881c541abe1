//! Tile layers: what games read and change, and what the renderer draws.

mod collide;
mod overview;

use macroquad::color::{Color, WHITE};
use macroquad::math::{IVec2, Rect, Vec2};

pub use self::collide::Moved;
use self::overview::Overview;
use crate::assets::{Cells, Image, Map, Place, Property, Region, Tile, Tileset};
use crate::error::{Error, Result, Traced};
use crate::geometry::{Bounds, QuadCorners};
use crate::limits;
use crate::scene::{Node, NodeId, Scene};

/// One layer of a tile map. Cells are counted as in Tiled, and positions are in the node's space.
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// Multiplies the tiles' colours.
    pub tint: Color,
    /// Makes all its tiles stop [`Scene::move_box`], and not only those that are [solid](Tileset::is_solid).
    pub solid: bool,
    tileset: Tileset,
    cells: Cells,
    /// Which of its map's tile layers it began as, and what that holds.
    original: Option<(usize, Cells)>,
    overview: Overview,
}

impl TileLayer {
    /// An empty layer on the tileset's grid.
    pub fn new(tileset: &Tileset) -> Self {
        Self {
            tint: WHITE,
            solid: false,
            tileset: tileset.clone(),
            cells: Cells::default(),
            original: None,
            overview: Overview::default(),
        }
    }

    /// One of the map's tile layers.
    pub(crate) fn of(map: &Map, index: usize) -> Self {
        let (tileset, cells) = (&map.layers[index].tileset, &map.layers[index].cells);
        Self { cells: cells.clone(), original: Some((index, cells.clone())), ..Self::new(tileset) }
    }

    /// What was given to [`Self::of`].
    pub(crate) fn index(&self) -> Option<usize> {
        self.original.as_ref().map(|(index, _)| *index)
    }

    /// The cells that differ from how it began.
    pub(crate) fn changes(&self) -> Vec<(IVec2, Option<Tile>)> {
        let original = self.original.as_ref().map(|(_, cells)| cells.clone()).unwrap_or_default();
        self.cells.changes_from(&original).map(|(place, tile)| (self.tileset.grid().cell(place), tile)).collect()
    }

    /// The tiles that it can hold, with their classes and properties.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// Sets a property of a tile, wherever it lies in this layer.
    #[track_caller]
    pub fn set_property(&mut self, tile: Tile, name: &str, value: Property) -> Result<()> {
        self.tileset.properties_mut(tile)?.insert(name.to_owned(), value);
        Ok(())
    }

    /// A property of the tile in `cell`.
    pub fn property(&self, cell: IVec2, name: &str) -> Option<&Property> {
        self.tileset.properties(self.get(cell)?).get(name)
    }

    /// The tile in `cell`, unless that is empty.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.cells.get(self.place(cell)?)
    }

    /// Puts a tile in `cell` or, given `None`, empties it. The layer grows as needed, and nothing is rebuilt.
    /// Fails if the tileset lacks the tile, or the cell is past [`limits::MAP_REACH`].
    #[track_caller]
    pub fn set(&mut self, cell: IVec2, tile: impl Into<Option<Tile>>) -> Result<()> {
        let too_far = || Error::Argument(format!("cell {cell} is past the limit of {}", limits::MAP_REACH));
        let (place, tile) = (self.place(cell).ok_or_else(too_far).traced()?, tile.into());
        if let Some(tile) = tile.filter(|&tile| !self.tileset.has(tile)) {
            return Err(Tileset::lacks(tile)).traced();
        }
        self.cells.set(&self.tileset, place, tile);
        self.overview.forget(self.cells.reach().moved(self.tileset.grid().foot(place)));
        Ok(())
    }

    fn place(&self, cell: IVec2) -> Option<Place> {
        let within = cell.to_array().iter().all(|n| (-limits::MAP_REACH..=limits::MAP_REACH).contains(n));
        within.then(|| self.tileset.grid().place(cell))
    }

    /// Each cell that is not empty, with its tile.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.cells.iter().map(|(place, tile)| (self.tileset.grid().cell(place), tile))
    }

    /// The size of the box round one cell.
    pub fn cell_size(&self) -> Vec2 {
        self.tileset.grid().size
    }

    /// The cell whose square, diamond or hexagon holds `point`.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let grid = self.tileset.grid();
        grid.cell(grid.place_at(point))
    }

    /// The middle of `cell`.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        let (grid, far) = (self.tileset.grid(), IVec2::splat(1 << 28));
        grid.center(grid.place(cell.clamp(-far, far)))
    }

    /// A box round every tile that it has held, if any.
    pub fn rect(&self) -> Option<Rect> {
        Some(self.bounds()).filter(|bounds| bounds.area() > 0.0).map(Rect::from)
    }

    /// A box round every tile, in the node's space.
    pub(crate) fn bounds(&self) -> Bounds {
        self.cells.bounds()
    }

    /// Gives each tile that may touch `area`, in drawing order, with where its corners lie in the node's space.
    pub(crate) fn tiles_in<'a>(&'a self, area: Bounds, age: f64, mut each: impl FnMut(&'a Image, Region, QuadCorners)) {
        let (tileset, grid) = (&self.tileset, self.tileset.grid());
        self.cells.each_near(grid, area, self.cells.reach(), |place, tile| {
            if let Some(kind) = tileset.kind(tile) {
                let frame = tileset.picture(kind, age);
                each(&frame.image, frame.region, tileset.corners(kind, tile, grid.foot(place)));
            }
        });
    }
}

impl From<TileLayer> for Node {
    fn from(tiles: TileLayer) -> Self {
        Self { tiles: Some(tiles.into()), ..Self::default() }
    }
}

impl Scene {
    /// The tiles of a node that is a tile layer.
    #[track_caller]
    pub fn tiles(&self, layer: NodeId) -> Result<&TileLayer> {
        self.get(layer).ok_or(Error::StaleNode).traced()?.tiles.as_deref().ok_or_else(not_a_layer).traced()
    }

    /// The tiles of a node that is a tile layer, to change.
    #[track_caller]
    pub fn tiles_mut(&mut self, layer: NodeId) -> Result<&mut TileLayer> {
        self.get_mut(layer).ok_or(Error::StaleNode).traced()?.tiles.as_deref_mut().ok_or_else(not_a_layer).traced()
    }

    /// The cell of `layer` that holds a point of the world.
    #[track_caller]
    pub fn cell_at(&self, layer: NodeId, point: Vec2) -> Result<IVec2> {
        let to_world = self.world_transform(layer).ok_or(Error::StaleNode).traced()?;
        Ok(self.tiles(layer)?.cell_at(to_world.inverse().transform_point2(point)))
    }

    /// Where the middle of a cell of `layer` lies in the world.
    #[track_caller]
    pub fn cell_center(&self, layer: NodeId, cell: IVec2) -> Result<Vec2> {
        let to_world = self.world_transform(layer).ok_or(Error::StaleNode).traced()?;
        Ok(to_world.transform_point2(self.tiles(layer)?.cell_center(cell)))
    }
}

fn not_a_layer() -> Error {
    Error::Argument("the node is not a tile layer; a map's layers are its children, named as in Tiled".to_owned())
}
