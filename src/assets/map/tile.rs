//! What one cell holds.

use std::fmt;

/// One of a [`Tileset`](crate::Tileset)'s tiles, and the way it is turned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(u32);

/// How a [`Tile`] is turned, as Tiled stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    /// Mirrored left to right.
    pub x: bool,
    /// Upside down.
    pub y: bool,
    /// Swaps x and y, before the other two. On a hexagonal grid it turns the tile 60° clockwise, after them.
    pub diagonal: bool,
    /// On a hexagonal grid, turns the tile a further 120°.
    pub third: bool,
}

/// The flips take the four bits above these, as in a TMX file.
const ID_BITS: u32 = 28;
const ID_MASK: u32 = (1 << ID_BITS) - 1;

impl Tile {
    /// The upright tile with this id. In a map's first tileset that is the ID that Tiled shows; later tilesets count
    /// on, and [`Tileset::tile`](crate::Tileset::tile) does that sum.
    pub const fn new(id: u32) -> Self {
        Self(if id < ID_MASK { id + 1 } else { ID_MASK })
    }

    /// From the number that a TMX file stores, flips included. `None` is an empty cell.
    pub fn from_gid(gid: u32) -> Option<Self> {
        (gid & ID_MASK != 0).then_some(Self(gid))
    }

    /// The number that a TMX file stores.
    pub fn gid(self) -> u32 {
        self.0
    }

    /// What [`Self::new`] takes.
    pub fn id(self) -> u32 {
        (self.0 & ID_MASK) - 1
    }

    /// How it is turned.
    pub fn flips(self) -> Flips {
        let [third, diagonal, y, x] = [0, 1, 2, 3].map(|bit| self.0 >> (ID_BITS + bit) & 1 == 1);
        Flips { x, y, diagonal, third }
    }

    /// The same tile, turned this way instead.
    pub fn with_flips(self, flips: Flips) -> Self {
        let bits =
            [flips.x, flips.y, flips.diagonal, flips.third].into_iter().fold(0, |bits, on| bits << 1 | u32::from(on));
        Self(self.0 & ID_MASK | bits << ID_BITS)
    }

    pub(crate) fn is_upright(self) -> bool {
        self.0 <= ID_MASK
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut tuple = f.debug_tuple("Tile");
        tuple.field(&self.id());
        if !self.is_upright() {
            tuple.field(&self.flips());
        }
        tuple.finish()
    }
}
