//! Finds the solid tiles of one layer along a course. The layer's own rows are the index.

use std::sync::Arc;

use macroquad::math::{Affine2, Vec2};

use super::convex::{self, Parts};
use super::index::{Course, Kind, Solid};
use super::lattice::Lattices;
use crate::assets::{Place, Tile, flag, in_order};
use crate::geometry::{Bounds, from_unit_square};
use crate::scene::{NodeId, TileLayer};

#[derive(Clone)]
pub(super) struct SolidLayer {
    /// As it was at the last update. It shares its rows with the scene's, until the game changes one.
    tiles: TileLayer,
    to_world: Affine2,
    from_world: Affine2,
    /// By tile id. Empty if no tile is solid.
    kinds: Arc<[Option<SolidKind>]>,
    /// A whole cell, from its centre.
    cell: Parts,
    /// Round any tile's solid part, from its cell's foot.
    reach: Bounds,
}

struct SolidKind {
    /// In fractions of the tile's picture. With none, the whole cell is solid.
    parts: Parts,
    one_way: bool,
}

impl SolidLayer {
    /// Takes what it can from the same node's `old` layer, and has `lattices` forget where that differs.
    pub fn new(tiles: &TileLayer, to_world: Affine2, old: Option<Self>, lattices: &mut Lattices) -> Self {
        let (tileset, grid) = (tiles.tileset(), tiles.tileset().grid());
        let same_kinds = old.as_ref().filter(|old| old.tiles.tileset().is(tileset) && old.tiles.solid == tiles.solid);
        let kinds = same_kinds.map_or_else(|| solid_kinds(tiles), |old| Arc::clone(&old.kinds));
        // A diamond's foot is rounded to a whole unit.
        let rounding = if grid.is_orthogonal() { 0.0 } else { 0.5 };
        let mut reach = Bounds::new(grid.size * Vec2::NEG_Y, grid.size * Vec2::X).grown(rounding);
        if kinds.iter().flatten().any(|kind| !kind.parts.is_empty()) {
            reach = reach.union(tiles.cells().reach().grown(tileset.overhang()));
        }
        let first = Place { row: 0, column: 0 };
        let cell = convex::polygon(&grid.outline(first).map(|point| point - grid.center(first)));
        let layer = Self { tiles: tiles.clone(), to_world, from_world: to_world.inverse(), kinds, cell, reach };

        if let Some(old) = same_kinds.filter(|old| old.to_world == to_world) {
            let (now, before) = (tiles.cells(), old.tiles.cells());
            for (place, _) in now.changes_from(before).chain(before.changes_from(now)) {
                lattices.forget(layer.in_world(reach.union(old.reach).moved(grid.foot(place))));
            }
        } else {
            old.iter().chain([&layer]).for_each(|layer| lattices.forget(layer.bounds()));
        }
        layer
    }

    fn in_world(&self, area: Bounds) -> Bounds {
        Bounds::around(&area.transformed(&self.to_world))
    }

    /// Round its solid tiles, in the world.
    pub fn bounds(&self) -> Bounds {
        let feet = self.tiles.cells().feet();
        if self.kinds.is_empty() || !feet.min.is_finite() {
            return Bounds::EMPTY;
        }
        self.in_world(Bounds::new(feet.min + self.reach.min, feet.max + self.reach.max))
    }

    /// The middle of one cell in the world, and the size of the box round it.
    pub fn spacing(&self) -> (Vec2, Vec2) {
        let grid = self.tiles.tileset().grid();
        let centre = self.to_world.transform_point2(grid.center(Place { row: 0, column: 0 }));
        (centre, Bounds::around(&Bounds::new(Vec2::ZERO, grid.size).transformed(&self.to_world)).size())
    }

    /// Goes through rows and columns in the order that the course meets them, so that it can stop at the first hit.
    pub fn along(&self, node: NodeId, course: &mut Course, visit: &mut impl FnMut(&Solid, &mut f32)) {
        if self.kinds.is_empty() {
            return;
        }
        let grid = self.tiles.tileset().grid();
        // The course of the box that holds the feet of the tiles in reach, in the layer's space.
        let start = Bounds::around(&course.start.transformed(&self.from_world));
        let feet = Course {
            start: Bounds::new(start.min - self.reach.max, start.max - self.reach.min),
            direction: self.from_world.transform_vector2(course.direction),
            length: course.length,
        };
        let rows = self.tiles.cells().rows(grid.rows(feet.between(0.0, feet.length)));
        for (row, tiles) in in_order(rows, feet.direction.y < 0.0) {
            let y = grid.foot(Place { row, column: 0 }).y;
            let (from, to) = feet.level_with(1, y, y);
            if from > to {
                continue;
            }
            if from > course.length {
                break;
            }
            let columns = grid.columns(row, feet.between(from.max(0.0), to.min(course.length)));
            let tiles = &tiles[tiles.partition_point(|(column, _)| column < columns.start())..];
            let count = tiles.iter().take_while(|(column, _)| column <= columns.end()).count();
            for &(column, tile) in in_order(tiles[..count].iter(), feet.direction.x < 0.0) {
                let place = Place { row, column };
                let Some(solid) = self.solid(node, place, tile) else { continue };
                let x = grid.foot(place).x;
                if feet.direction.x != 0.0 && feet.level_with(0, x, x).0 > course.length {
                    break;
                }
                visit(&solid, &mut course.length);
            }
        }
    }

    #[inline]
    fn solid(&self, node: NodeId, place: Place, tile: Tile) -> Option<Solid<'_>> {
        let SolidKind { parts, one_way } = self.kinds.get(tile.id() as usize)?.as_ref()?;
        let (tileset, grid) = (self.tiles.tileset(), self.tiles.tileset().grid());
        let (parts, to_layer) = if parts.is_empty() {
            (&self.cell, Affine2::from_translation(grid.center(place)))
        } else {
            (parts, from_unit_square(&tileset.corners(tileset.kind(tile)?, tile, grid.foot(place))))
        };
        let (cell, transform) = (Some(grid.cell(place)), self.to_world * to_layer);
        Some(Solid { node, cell, kind: Kind::Tile, one_way: *one_way, parts, transform })
    }
}

fn solid_kinds(tiles: &TileLayer) -> Arc<[Option<SolidKind>]> {
    let (tileset, mut kinds) = (tiles.tileset(), Vec::new());
    for tile in tileset.tiles() {
        let one_way = flag(tileset.properties(tile), "one_way") == Some(true);
        if let Some(kind) = tileset.kind(tile).filter(|_| tiles.solid || one_way || tileset.is_solid(tile)) {
            let parts = kind.shapes.iter().flat_map(|shape| convex::polygon(shape)).collect();
            kinds.resize_with(tile.id() as usize, || None);
            kinds.push(Some(SolidKind { parts, one_way }));
        }
    }
    kinds.into()
}
