//! A multi-camera 2D scene renderer and small-game framework on macroquad, with exact, fast outlines.

mod assets;
mod error;
mod format;
mod geometry;
pub mod limits;
mod scene;

pub use macroquad;

pub use self::assets::{Animation, Files, Font, Frame, Image, Region, Sheet, Slice};
pub use self::assets::{Flips, Properties, Property, Tile, Tileset};
pub use self::error::{Diagnostic, Error, Location, Result, Severity};
pub use self::scene::*;
