//! A multi-camera 2D scene renderer and small-game framework on macroquad, with exact, fast outlines.
//!
//! A [`Scene`] is plain data: [`Node`]s under [`NodeId`]s, and the [`Camera`]s that look at them. Load one from a RON
//! file, or build it in code. A [`Stage`] draws it in macroquad's window, from a loop that stays yours.
//!
//! ```no_run
//! use limn2d::macroquad::prelude::*;
//!
//! fn main() {
//!     limn2d::run("Forest", (960, 540), play());
//! }
//!
//! async fn play() -> limn2d::Result<()> {
//!     let mut stage = limn2d::Stage::load("scenes/forest.ron").await?;
//!     let fox = stage.scene.find("fox")?;
//!     stage.scene[fox].set_outline(GOLD, 4.0);
//!     loop {
//!         stage.scene[fox].position = stage.screen_to_world("main", mouse_position())?;
//!         stage.update(get_frame_time());
//!         stage.draw();
//!         next_frame().await;
//!     }
//! }
//! ```
//!
//! | for | see |
//! |---|---|
//! | What a node draws | [`Sprite`], [`Text`], [`Shape`], [`Particles`], [`TileLayer`] |
//! | Outlines and shaders | [`Outline`], [`Stroke`], [`Material`] |
//! | Lights and shadows | [`Lighting`], [`Light`], [`Sun`] |
//! | Motion | [`Tween`], [`Player`], [`Follow`] |
//! | Picking and collisions | [`Screen`], [`Body`], [`Scene::move_and_slide`], [`Scene::raycast`], [`Scene::path`] |
//! | Input, sound and saves | [`Controls`], [`Audio`], [`FixedStep`], [`Store`] |
//! | Menus and HUDs | [`Panel`], [`Widget`], [`Looks`], [`Ui`], [`Transition`] |
//! | Files | [`Image`], [`Sheet`], [`Font`], [`Tileset`], [`Files`] |
//!
//! x points right and y down, and angles are degrees clockwise. Vectors, rectangles and colours are macroquad's.
//! A scene needs no window, so a game's rules can be tested without one.
//!
//! The package's `docs` folder has a tutorial, a cheatsheet and the reference for scene files.

mod assets;
mod error;
mod format;
mod frame;
mod game;
mod geometry;
mod gpu;
pub mod limits;
#[cfg(all(feature = "lsp", not(target_arch = "wasm32")))]
mod lsp;
mod scene;
mod sorting;
mod stage;

#[doc(hidden)]
pub use include_dir;
pub use macroquad;

pub use self::assets::{Animation, Clip, Files, Font, Frame, Image, Region, Sheet, Slice};
pub use self::assets::{Flips, Properties, Property, Tile, Tileset};
pub use self::error::{Diagnostic, Error, Location, Result, Severity};
pub use self::frame::Screen;
pub use self::game::*;
pub use self::gpu::Stats;
#[cfg(all(feature = "lsp", not(target_arch = "wasm32")))]
pub use self::lsp::serve_language;
pub use self::scene::*;
pub use self::stage::*;

// Compiles the Rust in these pages along with the other doc tests.
#[cfg(all(doctest, feature = "inspector"))]
mod pages {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/authoring.md")]
    mod authoring {}
    #[doc = include_str!("../docs/cheatsheet.md")]
    mod cheatsheet {}
    #[doc = include_str!("../docs/collision.md")]
    mod collision {}
    #[doc = include_str!("../docs/games.md")]
    mod games {}
    #[doc = include_str!("../docs/importing.md")]
    mod importing {}
    #[doc = include_str!("../docs/input.md")]
    mod input {}
    #[doc = include_str!("../docs/lighting.md")]
    mod lighting {}
    #[doc = include_str!("../docs/materials.md")]
    mod materials {}
    #[doc = include_str!("../docs/screens.md")]
    mod screens {}
    #[doc = include_str!("../docs/shipping.md")]
    mod shipping {}
    #[doc = include_str!("../docs/recipes.md")]
    mod recipes {}
    #[doc = include_str!("../docs/saving.md")]
    mod saving {}
    #[doc = include_str!("../docs/sound.md")]
    mod sound {}
    #[doc = include_str!("../docs/tutorial.md")]
    mod tutorial {}
}
