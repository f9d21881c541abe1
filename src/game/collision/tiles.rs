//! Finds the solid tiles of one layer along a course. The layer's own rows are the index.

use std::sync::Arc;

use macroquad::math::{Affine2, IVec2, Vec2, vec2};

use super::convex::{self, Parts};
use super::index::{Course, Crossings, Kind, Solid};
use super::occupancy::Occupancy;
use super::paths::Lattices;
use crate::assets::{Place, Tile, flag, in_order};
use crate::geometry::{Bounds, from_unit_square, rounded};
use crate::scene::{NodeId, TileLayer};

#[derive(Clone)]
pub(super) struct SolidLayer {
    /// As it was at the last update. It shares its rows with the scene's, until the game changes one.
    tiles: TileLayer,
    to_world: Affine2,
    /// From the world to columns and rows.
    to_places: Affine2,
    /// By tile id. Empty if no tile is solid.
    kinds: Arc<[Option<SolidKind>]>,
    occupancy: Occupancy,
    /// A whole cell, from its centre.
    cell: Parts,
    /// Round any tile's solid part, from its cell's foot.
    reach: Bounds,
    /// The same in columns and rows, with room for rounding errors.
    reach_in_places: Bounds,
}

struct SolidKind {
    /// In fractions of the tile's picture. With none, the whole cell is solid.
    parts: Parts,
    one_way: bool,
}

impl SolidLayer {
    /// Takes what it can from the same node's `old` layer, and has `lattices` forget where that differs.
    pub fn new(tiles: &TileLayer, to_world: Affine2, mut old: Option<Self>, lattices: &mut Lattices) -> Self {
        let (tileset, grid) = (tiles.tileset(), tiles.tileset().grid());
        if let Some(outdated) = old.take_if(|old| !old.tiles.tileset().is(tileset) || old.tiles.solid != tiles.solid) {
            lattices.forget(outdated.bounds());
        }
        let kinds = old.as_ref().map_or_else(|| solid_kinds(tiles), |old| Arc::clone(&old.kinds));
        let occupancy = old.as_mut().map(|old| std::mem::take(&mut old.occupancy)).unwrap_or_default();
        let mut reach = Bounds::new(grid.size * Vec2::NEG_Y, grid.size * Vec2::X);
        if kinds.iter().flatten().any(|kind| !kind.parts.is_empty()) {
            reach = reach.union(tiles.cells().reach().grown(tileset.overhang()));
        }
        // A diamond's foot is rounded to a whole unit.
        reach = reach.grown(if grid.is_orthogonal() { 0.0 } else { 0.5 });
        let to_places = grid.feet_to_places() * to_world.inverse();
        let reach_in_places = reach.scaled(grid.feet_to_places().transform_vector2(Vec2::ONE)).grown(1.0 / 256.0);
        let first = Place { row: 0, column: 0 };
        let cell = convex::polygon(&grid.outline(first).map(|point| point - grid.center(first)));
        let mut layer =
            Self { tiles: tiles.clone(), to_world, to_places, kinds, occupancy, cell, reach, reach_in_places };
        if !layer.kinds.is_empty() {
            layer.note_changes(old.as_ref(), lattices);
        }
        layer
    }

    /// Brings the occupancy and the lattices up to date with all that differs from `old`.
    fn note_changes(&mut self, old: Option<&Self>, lattices: &mut Lattices) {
        let (now, grid) = (self.tiles.cells(), self.tiles.tileset().grid());
        let is_solid = |tile: Tile| self.kinds.get(tile.id() as usize).is_some_and(Option::is_some);
        if self.occupancy.fit(grid.feet_to_places().transform_vector2(now.feet().size()) + 1.0) {
            now.iter().filter(|&(_, tile)| is_solid(tile)).for_each(|(place, _)| self.occupancy.insert(place));
        }
        if let Some(old) = old {
            for (place, tile) in now.changes_from(old.tiles.cells()).chain(old.tiles.cells().changes_from(now)) {
                if tile.is_some_and(is_solid) {
                    self.occupancy.insert(place);
                }
                lattices.forget(self.in_world(self.reach.union(old.reach).moved(grid.foot(place))));
            }
        }
        if old.is_none_or(|old| old.to_world != self.to_world) {
            old.into_iter().chain([&*self]).for_each(|layer| lattices.forget(layer.bounds()));
        }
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
        // The course of the box that holds the places of the tiles in reach.
        let start = course.start.transformed(&self.to_places).into_iter().fold(Bounds::EMPTY, Bounds::including);
        let reach = self.reach_in_places;
        let start = Bounds::new(start.min - reach.max, start.max - reach.min);
        let direction = self.to_places.transform_vector2(course.direction);
        let Crossings { front, back, pace } = Crossings::new(start, direction);

        for &(row, ref tiles) in onwards(self.tiles.cells().rows(), next_places(back).y, pace.y) {
            let enters = (row as f32 - front.y) * pace.y;
            if enters > course.length {
                break;
            }
            let leaves = ((row as f32 - back.y) * pace.y).min(course.length);
            let indent = grid.indent(row);
            let ends = next_places(vec2(back.x, front.x) + vec2(enters.max(0.0), leaves) * direction.x - indent);
            if !self.occupancy.may_hold(row, ends.min_element(), (ends.y - ends.x).abs()) {
                continue;
            }
            for &(column, tile) in onwards(tiles, ends.x, pace.x) {
                if (column as f32 + indent - front.x) * pace.x > leaves.min(course.length) {
                    break;
                }
                if let Some(solid) = self.solid(node, Place { row, column }, tile) {
                    visit(&solid, &mut course.length);
                }
            }
        }
    }

    #[inline(always)]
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

/// The whole numbers next above a pair.
#[inline]
fn next_places(pair: Vec2) -> IVec2 {
    rounded(pair + 0.5)
}

/// The rows, or the tiles of a row, from a number on or, if `pace` is negative, back from the one before it.
#[inline]
fn onwards<T>(numbered: &[(i32, T)], from: i32, pace: f32) -> impl Iterator<Item = &(i32, T)> {
    let (before, after) = numbered.split_at(numbered.partition_point(|(number, _)| *number < from));
    in_order(if pace < 0.0 { before } else { after }, pace < 0.0)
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
