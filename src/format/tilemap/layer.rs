//! Reads and describes `tiles: (..)`: one tile layer, as a layer of a map with the cells that differ from it.

use std::collections::BTreeMap;
use std::rc::Rc;

use macroquad::math::{IVec2, ivec2};

use crate::assets::{Property, Tile, Tileset, solidity};
use crate::error::{Error, Result};
use crate::format::resolve::{Loader, each};
use crate::format::schema::TilesDesc;
use crate::format::syntax::Word;
use crate::scene::TileLayer;
use crate::sorting;

impl Loader<'_> {
    pub(in crate::format) fn tiles(&mut self, desc: &TilesDesc) -> Option<TileLayer> {
        let Some(file) = &desc.file else { return self.lacks(desc.head, "`tiles` needs a `file`") };
        let map = self.map(file, desc.level.as_ref())?.1;
        let layer = match desc.layer {
            None => TileLayer::new(&map.tileset),
            Some(index) if (index.value as usize) < map.layers.len() => TileLayer::of(&map, index.value as usize),
            Some(index) => {
                let message = format_args!("{file} has {} tile layers, counted from 0", map.layers.len());
                return self.report.refuse(index.pos, message);
            }
        };
        self.edit_tiles(desc, layer)
    }

    /// `layer`, with all that `desc` gives apart from which layer to start from.
    pub(super) fn edit_tiles(&mut self, desc: &TilesDesc, mut layer: TileLayer) -> Option<TileLayer> {
        if let Some(classes) = &desc.passable {
            let tileset = layer.tileset().clone();
            let by_class = tiles_by_class(&tileset);
            for class in classes.iter() {
                let tiles = by_class.get(class.text());
                let tiles = tiles.ok_or_else(|| Error::unknown("tile class", class.text(), by_class.keys()));
                for &tile in self.report.check(class.pos(), tiles)? {
                    self.report.check(class.pos(), layer.set_property(tile, "solid", Property::Bool(false)))?;
                }
            }
        }
        for run in each(&desc.cells) {
            self.report.check(run.pos(), paint(&mut layer, run.text()))?;
        }
        Some(desc.apply(layer))
    }
}

fn tiles_by_class(tileset: &Tileset) -> BTreeMap<&str, Vec<Tile>> {
    let mut by_class = BTreeMap::<_, Vec<_>>::new();
    for tile in tileset.tiles().filter(|&tile| !tileset.class(tile).is_empty()) {
        by_class.entry(tileset.class(tile)).or_default().push(tile);
    }
    by_class
}

/// `run` is a cell, and the gids of the cells from there rightwards. It is text, so that a whole layer is few entries.
fn paint(layer: &mut TileLayer, run: &str) -> Result<()> {
    let malformed = || Error::Argument("a run of cells is written \"x,y: gid,gid,..\", in whole numbers".to_owned());
    let (start, gids) = run.split_once(':').ok_or_else(malformed)?;
    let start = start.split_once(',').and_then(|(x, y)| Some(ivec2(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    let start = start.ok_or_else(malformed)?;
    gids.split(',').zip(0..).try_for_each(|(gid, step)| {
        layer.set(start + IVec2::X * step, Tile::from_gid(gid.trim().parse().map_err(|_| malformed())?))
    })
}

/// `file` is how the saved scene names the layer's map or tileset.
pub(in crate::format) fn describe(layer: &TileLayer, file: Word) -> TilesDesc {
    let mut changes = layer.changes();
    sorting::sort_by_key(&mut changes, |(cell, _)| (cell.y, cell.x));
    let runs = changes.chunk_by(|(a, _), (b, _)| *a + IVec2::X == *b).map(|run| {
        let gids: Vec<_> = run.iter().map(|(_, tile)| tile.map_or(0, Tile::gid).to_string()).collect();
        Word::from(&*format!("{},{}: {}", run[0].0.x, run[0].0.y, gids.join(",")))
    });
    let tileset = layer.tileset();
    let is_passable = |&tile: &Tile| solidity(tileset.properties(tile)) == Some(false);
    let passable = tiles_by_class(tileset).into_iter().filter(|(_, tiles)| tiles.iter().all(is_passable));
    let passable: Vec<_> = passable.map(|(class, _)| Word::from(class)).collect();
    TilesDesc {
        file: Some(file),
        level: tileset.level().map(Word::from),
        passable: (!passable.is_empty()).then(|| Rc::new(passable)),
        layer: layer.index().map(|index| (index as u32).into()),
        cells: (!changes.is_empty()).then(|| Rc::new(runs.collect())),
        ..TilesDesc::of(layer, &TileLayer::new(layer.tileset()))
    }
}
