//! Which cells of the screen each large quad draws in, and which it hides. Passes use this to shade fewer pixels.
//! Only a software renderer has these footprints. For a GPU, an outline goes by the box round each quad.

mod cells;
mod footprint;
mod silhouette;

pub(crate) use self::cells::{CELL, CellSet, CellSlice, cells_of};
pub(crate) use self::footprint::{Footprint, Footprints};
pub(crate) use self::silhouette::Silhouette;
