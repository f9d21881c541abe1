//! The tiles that a map's layers and objects choose from.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use macroquad::math::{Vec2, vec2};

use super::{Grid, Properties, Tile, solidity};
use crate::assets::{Assets, Files, Frame, Sheet};
use crate::error::{Error, Result, Traced};
use crate::geometry::{Bounds, QuadCorners};

/// All the tilesets of one map as one, with the grid that they are laid on. Clones share it until one is changed.
#[derive(Clone)]
pub struct Tileset(Arc<Contents>);

#[derive(Clone)]
struct Contents {
    sheet: Sheet,
    grid: Grid,
    /// By id. Image collections leave gaps.
    kinds: Vec<Option<Arc<TileKind>>>,
    subsets: Vec<Subset>,
    /// The farthest that any collision shape lies outside its tile.
    overhang: f32,
    /// The level that it belongs to, if its file is an LDtk project.
    level: Option<String>,
}

/// One of the tilesets that a map names, and the ids that it was given.
#[derive(Clone)]
pub(crate) struct Subset {
    pub name: String,
    pub ids: Range<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct TileKind {
    pub frame: usize,
    pub animation: Option<usize>,
    /// Where the upright tile lies, relative to the bottom left of its cell, which is called its foot.
    pub rect: Bounds,
    pub class: String,
    pub properties: Properties,
    /// Clockwise polygons, in fractions of `rect`.
    pub shapes: Vec<Vec<Vec2>>,
    /// Roughly, the size of its class and properties.
    pub bytes: usize,
}

impl Tileset {
    /// Reads a Tiled tileset, or all the tilesets of a Tiled map.
    pub async fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::load(path.as_ref(), |files, path| Ok(Assets::new(files).map(path, None)?.tileset.clone())).await
    }

    pub(crate) fn new(sheet: Sheet, grid: Grid, kinds: Vec<Option<Arc<TileKind>>>, subsets: Vec<Subset>) -> Self {
        let overhangs = kinds.iter().flatten().flat_map(|kind| {
            kind.shapes.iter().flatten().map(|point| (((*point - 0.5).abs() - 0.5) * kind.rect.size()).max_element())
        });
        let overhang = overhangs.fold(0.0, f32::max);
        Self(Arc::new(Contents { sheet, grid, kinds, subsets, overhang, level: None }))
    }

    pub(crate) fn in_level(mut self, level: Option<&str>) -> Self {
        Arc::make_mut(&mut self.0).level = level.map(str::to_owned);
        self
    }

    pub(crate) fn level(&self) -> Option<&str> {
        self.0.level.as_deref()
    }

    /// The same tiles on another grid with cells of the same size.
    pub(crate) fn on_grid(mut self, grid: Grid) -> Self {
        Arc::make_mut(&mut self.0).grid = grid;
        self
    }

    /// The tile that Tiled shows with this ID in the tileset of this name.
    #[track_caller]
    pub fn tile(&self, tileset: &str, id: u32) -> Result<Tile> {
        let names = self.0.subsets.iter().map(|subset| &subset.name);
        let subset = self.0.subsets.iter().find(|subset| subset.name == tileset);
        let ids = &subset.ok_or_else(|| Error::unknown("tileset", tileset, names)).traced()?.ids;
        let tile = ids.clone().nth(id as usize).map(Tile::new).filter(|&tile| self.has(tile));
        tile.ok_or_else(|| Error::Argument(format!("tileset {tileset:?} has no tile {id}"))).traced()
    }

    /// The first tile of this class.
    #[track_caller]
    pub fn find(&self, class: &str) -> Result<Tile> {
        let classes = self.tiles().map(|tile| self.class(tile)).filter(|class| !class.is_empty());
        self.tiles()
            .find(|&tile| self.class(tile) == class)
            .ok_or_else(|| Error::unknown("tile class", class, classes))
            .traced()
    }

    /// Every tile, in order of id.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        (0..self.0.kinds.len() as u32).map(Tile::new).filter(|&tile| self.has(tile))
    }

    /// Whether any tile has this one's id.
    #[inline]
    pub fn has(&self, tile: Tile) -> bool {
        self.kind(tile).is_some()
    }

    /// The tile's class, or `""`.
    pub fn class(&self, tile: Tile) -> &str {
        self.kind(tile).map_or("", |kind| &kind.class)
    }

    /// The tile's custom properties.
    pub fn properties(&self, tile: Tile) -> &Properties {
        const NONE: &Properties = &Properties::new();
        self.kind(tile).map_or(NONE, |kind| &kind.properties)
    }

    /// The tile's custom properties, to change. Other layers of the map keep theirs.
    #[track_caller]
    pub fn properties_mut(&mut self, tile: Tile) -> Result<&mut Properties> {
        let kind = Arc::make_mut(&mut self.0).kinds.get_mut(tile.id() as usize).and_then(Option::as_mut);
        Ok(&mut Arc::make_mut(kind.ok_or_else(|| Self::lacks(tile)).traced()?).properties)
    }

    /// What the tile's `solid` property says, else whether it has collision shapes.
    pub fn is_solid(&self, tile: Tile) -> bool {
        let stated = solidity(self.properties(tile));
        stated.unwrap_or_else(|| self.kind(tile).is_some_and(|kind| !kind.shapes.is_empty()))
    }

    /// The tiles' pictures, for sprites. Each frame and animation is named by its tile's id.
    pub fn sheet(&self) -> &Sheet {
        &self.0.sheet
    }

    pub(crate) fn lacks(tile: Tile) -> Error {
        Error::Argument(format!("no tileset has a tile with the id {}", tile.id()))
    }

    /// Whether the two are clones, and neither has been changed.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.0.grid
    }

    pub(crate) fn overhang(&self) -> f32 {
        self.0.overhang
    }

    #[inline]
    pub(crate) fn kind(&self, tile: Tile) -> Option<&TileKind> {
        self.0.kinds.get(tile.id() as usize)?.as_deref()
    }

    #[inline]
    pub(crate) fn picture(&self, kind: &TileKind, age: f64) -> &Frame {
        let sheet = self.sheet();
        &sheet.frames()[kind.animation.map_or(kind.frame, |index| sheet.animations()[index].frame_at(age, true))]
    }

    /// The tile's bounds, relative to its cell's foot.
    #[inline]
    pub(crate) fn reach(&self, tile: Tile) -> Bounds {
        match self.kind(tile) {
            Some(kind) if tile.is_upright() => kind.rect,
            Some(kind) => Bounds::around(&self.corners(kind, tile, Vec2::ZERO)),
            None => Bounds::EMPTY,
        }
    }

    /// Where the corners of the tile's picture go. Flips only exchange them, so neighbours still share them exactly.
    #[inline]
    pub(crate) fn corners(&self, kind: &TileKind, tile: Tile, foot: Vec2) -> QuadCorners {
        let mut rect = kind.rect.moved(foot);
        if tile.is_upright() {
            return rect.corners();
        }
        let (flips, size, hexagonal) = (tile.flips(), kind.rect.size(), self.grid().is_hexagonal());
        let mut order = [0, 1, 2, 3];
        if flips.diagonal && !hexagonal {
            rect = Bounds::new(vec2(rect.min.x, rect.max.y - size.x), vec2(rect.min.x + size.y, rect.max.y));
            order = [0, 3, 2, 1];
        }
        let mirror = usize::from(flips.x) ^ (3 * usize::from(flips.y));
        let corners = order.map(|index| rect.corners()[index ^ mirror]);
        let sixths = u8::from(flips.diagonal) + 2 * u8::from(flips.third);
        let center = rect.at(Vec2::splat(0.5));
        let turn = match sixths {
            1 | 2 if hexagonal => Vec2::from_angle(f32::from(sixths) * std::f32::consts::FRAC_PI_3),
            3 if hexagonal => Vec2::NEG_X,
            _ => return corners,
        };
        corners.map(|corner| center + turn.rotate(corner - center))
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tileset({:?})", self.sheet().path())
    }
}
