//! A multi-camera 2D scene renderer and small-game framework on macroquad, with exact, fast outlines.

mod assets;
mod error;
mod format;
mod frame;
mod geometry;
mod gpu;
pub mod limits;
mod scene;
mod stage;

#[doc(hidden)]
pub use include_dir;
pub use macroquad;

pub use self::assets::{Animation, Files, Font, Frame, Image, Region, Sheet, Slice};
pub use self::assets::{Flips, Properties, Property, Tile, Tileset};
pub use self::error::{Diagnostic, Error, Location, Result, Severity};
pub use self::frame::Screen;
pub use self::gpu::Stats;
pub use self::scene::*;
pub use self::stage::*;

/// Compiles the Rust in these pages along with the other doc tests.
#[cfg(all(doctest, feature = "inspector"))]
#[doc = include_str!("../docs/authoring.md")]
#[doc = include_str!("../docs/materials.md")]
struct AuthorsPages;
