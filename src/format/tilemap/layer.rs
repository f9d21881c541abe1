//! Reads and describes `tiles: (..)`: one tile layer, as a layer of a map with the cells that differ from it.

use std::rc::Rc;

use macroquad::math::{IVec2, ivec2};

use crate::assets::{Assets, Tile};
use crate::error::{Error, Result};
use crate::format::resolve::Loader;
use crate::format::schema::TilesDesc;
use crate::format::syntax::Word;
use crate::scene::TileLayer;

impl Loader<'_> {
    pub(in crate::format) fn tiles(&mut self, desc: &TilesDesc) -> Option<TileLayer> {
        let Some(file) = &desc.file else { return self.lacks(desc.head, "`tiles` needs a `file`") };
        let map = self.asset(file, Assets::map)?;
        let mut layer = match desc.layer {
            None => TileLayer::new(&map.tileset),
            Some(index) if (index.value as usize) < map.layers.len() => TileLayer::of(&map, index.value as usize),
            Some(index) => {
                let message = format_args!("{file} has {} tile layers, counted from 0", map.layers.len());
                return self.report.refuse(index.pos, message);
            }
        };
        for run in desc.cells.iter().flat_map(|runs| runs.iter()) {
            self.report.check(run.pos(), paint(&mut layer, run.text()))?;
        }
        Some(desc.apply(layer))
    }
}

/// `run` is a cell, and the gids of the cells from there rightwards. It is text, so that a whole layer is few entries.
fn paint(layer: &mut TileLayer, run: &str) -> Result<()> {
    let misshapen = || Error::Argument("a run of cells is written \"x,y: gid,gid,..\", in whole numbers".to_owned());
    let (start, gids) = run.split_once(':').ok_or_else(misshapen)?;
    let start = start.split_once(',').and_then(|(x, y)| Some(ivec2(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    let start = start.ok_or_else(misshapen)?;
    gids.split(',').zip(0..).try_for_each(|(gid, step)| {
        layer.set(start + IVec2::X * step, Tile::from_gid(gid.trim().parse().map_err(|_| misshapen())?))
    })
}

/// `file` is how the saved scene names the layer's map or tileset.
pub(in crate::format) fn describe(layer: &TileLayer, file: Word) -> TilesDesc {
    let mut changes = layer.changes();
    changes.sort_by_key(|(cell, _)| (cell.y, cell.x));
    let runs = changes.chunk_by(|(a, _), (b, _)| *a + IVec2::X == *b).map(|run| {
        let gids: Vec<_> = run.iter().map(|(_, tile)| tile.map_or(0, Tile::gid).to_string()).collect();
        Word::from(&*format!("{},{}: {}", run[0].0.x, run[0].0.y, gids.join(",")))
    });
    TilesDesc {
        file: Some(file),
        layer: layer.index().map(|index| (index as u32).into()),
        cells: (!changes.is_empty()).then(|| Rc::new(runs.collect())),
        ..TilesDesc::of(layer, &TileLayer::new(layer.tileset()))
    }
}
