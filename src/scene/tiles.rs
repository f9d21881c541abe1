//! Tile layers.

use macroquad::color::Color;

use crate::assets::{Image, Region};
use crate::geometry::{Bounds, Corners};

/// One layer of a tile map.
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// Multiplies the tiles' colours.
    pub tint: Color,
}

impl TileLayer {
    /// A box round every tile, in the node's space.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::EMPTY
    }

    /// Gives each tile that may touch `area`, in drawing order, with where its corners lie in the node's space.
    pub(crate) fn tiles_in<'a>(&'a self, _area: Bounds, _age: f64, _each: impl FnMut(&'a Image, Region, Corners)) {}
}
