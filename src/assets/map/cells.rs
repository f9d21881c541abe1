//! The tiles of one layer. Empty cells take neither memory nor time.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Grid, Pattern, Place, Tile, Tileset};
use crate::geometry::Bounds;
use crate::sorting;

/// Tiles with their columns, from the left.
type Row = Vec<(i32, Tile)>;

#[derive(Clone)]
pub(crate) struct Cells {
    /// With their numbers, from the top. Clones share the list, and each row, until it is changed.
    rows: Arc<Vec<(i32, Arc<Row>)>>,
    /// The bounds of the feet of all the cells that have held a tile. A cell's foot is its bottom left.
    feet: Bounds,
    /// How far any tile that it has held extends from its cell's foot.
    reach: Bounds,
}

impl Default for Cells {
    fn default() -> Self {
        Self { rows: Arc::default(), feet: Bounds::EMPTY, reach: Bounds::EMPTY }
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Cells({} rows)", self.rows.len())
    }
}

impl Cells {
    /// Where a place is given twice, the later tile wins. `tileset` must have all the tiles.
    pub fn new(tileset: &Tileset, tiles: impl Iterator<Item = (Place, Tile)>) -> Self {
        let (mut cells, mut rows) = (Self::default(), FxHashMap::<i32, Row>::default());
        tiles.for_each(|(place, tile)| {
            rows.entry(place.row).or_default().push((place.column, tile));
            cells.reach = cells.reach.union(tileset.reach(tile));
        });
        for (row, mut tiles) in rows {
            if !tiles.is_sorted_by(|a, b| a.0 < b.0) {
                tiles.reverse();
                sorting::sort_by_key(&mut tiles, |(column, _)| *column);
                tiles.dedup_by_key(|(column, _)| *column);
            }
            tiles.shrink_to_fit();
            for (column, _) in [tiles[0], tiles[tiles.len() - 1]] {
                cells.include(tileset.grid(), Place { row, column });
            }
            Arc::make_mut(&mut cells.rows).push((row, Arc::new(tiles)));
        }
        sorting::sort_by_key(Arc::make_mut(&mut cells.rows).as_mut_slice(), |(row, _)| *row);
        cells
    }

    fn include(&mut self, grid: &Grid, place: Place) {
        let foot = grid.foot(place);
        self.feet = self.feet.union(Bounds::new(foot, foot));
    }

    pub fn get(&self, place: Place) -> Option<Tile> {
        let row = self.row(place.row);
        Some(row[search(row, place.column).ok()?].1)
    }

    fn row(&self, row: i32) -> &[(i32, Tile)] {
        search(&self.rows, row).map_or(&[], |index| &self.rows[index].1)
    }

    /// `tileset` must have the tile.
    pub fn set(&mut self, tileset: &Tileset, place: Place, tile: Option<Tile>) {
        let rows = Arc::make_mut(&mut self.rows);
        let index = search(rows, place.row).unwrap_or_else(|index| {
            rows.insert(index, (place.row, Arc::default()));
            index
        });
        let row = Arc::make_mut(&mut rows[index].1);
        match (search(row, place.column), tile) {
            (Ok(index), Some(tile)) => row[index].1 = tile,
            (Err(index), Some(tile)) => row.insert(index, (place.column, tile)),
            (Ok(index), None) => drop(row.remove(index)),
            (Err(_), None) => {}
        }
        if let Some(tile) = tile {
            self.include(tileset.grid(), place);
            self.reach = self.reach.union(tileset.reach(tile));
        }
    }

    /// The bounds of every tile that it has held.
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.feet.min + self.reach.min, self.feet.max + self.reach.max)
    }

    pub fn feet(&self) -> Bounds {
        self.feet
    }

    /// The rows that have held a tile, with their numbers, from the top.
    #[cfg(feature = "bodies")]
    pub fn rows(&self) -> &[(i32, Arc<Row>)] {
        &self.rows
    }

    pub fn reach(&self) -> Bounds {
        self.reach
    }

    pub fn iter(&self) -> impl Iterator<Item = (Place, Tile)> {
        self.rows
            .iter()
            .flat_map(|&(row, ref tiles)| tiles.iter().map(move |&(column, tile)| (Place { row, column }, tile)))
    }

    /// What has been set since it was cloned from `original`.
    pub fn changes_from<'a>(&'a self, original: &'a Self) -> impl Iterator<Item = (Place, Option<Tile>)> {
        self.rows.iter().flat_map(move |&(row, ref tiles)| {
            let before = original.row(row);
            let (tiles, before) =
                if std::ptr::eq(&tiles[..], before) { Default::default() } else { (&tiles[..], before) };
            let set =
                tiles.iter().filter(move |entry| search(before, entry.0).map(|index| &before[index]) != Ok(entry));
            let emptied = before.iter().filter(move |(column, _)| search(tiles, *column).is_err());
            let changes =
                set.map(|&(column, tile)| (column, Some(tile))).chain(emptied.map(|&(column, _)| (column, None)));
            changes.map(move |(column, tile)| (Place { row, column }, tile))
        })
    }

    /// Visits, in drawing order, the tiles that would touch `area` if each extended as far as `reach` from its foot.
    #[inline]
    pub fn each_near(&self, grid: &Grid, area: Bounds, reach: Bounds, mut each: impl FnMut(Place, Tile)) {
        let feet = Bounds::new(area.min - reach.max, area.max - reach.min);
        let (leftwards, upwards) = match grid.pattern {
            Pattern::Orthogonal { leftwards, upwards } => (leftwards, upwards),
            _ => (false, false),
        };
        for &(row, ref tiles) in in_order(within(&self.rows, grid.rows(feet)), upwards) {
            for &(column, tile) in in_order(within(tiles, grid.columns(row, feet)), leftwards) {
                each(Place { row, column }, tile);
            }
        }
    }
}

fn search<T>(numbered: &[(i32, T)], number: i32) -> Result<usize, usize> {
    numbered.binary_search_by_key(&number, |(own, _)| *own)
}

fn within<T>(numbered: &[(i32, T)], numbers: RangeInclusive<i32>) -> &[(i32, T)] {
    let numbered = &numbered[numbered.partition_point(|(own, _)| own < numbers.start())..];
    &numbered[..numbered.partition_point(|(own, _)| own <= numbers.end())]
}

#[inline]
pub(crate) fn in_order<T>(items: &[T], backwards: bool) -> impl Iterator<Item = &T> {
    let mut items = items.iter();
    std::iter::from_fn(move || if backwards { items.next_back() } else { items.next() })
}
