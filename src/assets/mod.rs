//! Takes paths and bytes; gives decoded images, sheets, fonts and shaders behind cheap handles. Needs no GL.

mod cache;
mod clip;
mod figure;
mod files;
mod font;
mod image;
mod import;
#[cfg_attr(
    not(all(feature = "ldtk", feature = "tiled")),
    allow(dead_code, unused_imports, reason = "importers make maps")
)]
mod map;
mod replace;
mod resample;
mod shader;
mod sheet;
mod watch;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) use self::cache::Caches;
pub use self::clip::Clip;
pub(crate) use self::figure::Figure;
pub use self::files::Files;
pub(crate) use self::files::{beside, tidy};
pub(crate) use self::font::{Block, Glyph, GlyphArt, Run, Typeset};
pub use self::font::{Font, TextAlign};
pub(crate) use self::image::WeakImage;
pub use self::image::{Image, Region};
#[cfg(feature = "bodies")]
pub(crate) use self::map::in_order;
pub(crate) use self::map::{Cells, Content, Fill, Map, MapNode, Place, flag, solidity};
pub use self::map::{Flips, Properties, Property, Tile, Tileset};
pub(crate) use self::replace::replace_file;
pub(crate) use self::resample::{Pixels, unpremultiply};
pub(crate) use self::shader::{Shader, UniformKind};
#[cfg(any(feature = "aseprite", feature = "atlas-json"))]
use self::sheet::TagLimits;
pub use self::sheet::{Animation, Frame, Sheet, Slice};
pub(crate) use self::watch::SceneFile;
use crate::error::Result;

/// Decodes each file once, however many nodes name it.
pub(crate) struct Assets<'a> {
    pub files: &'a mut Files,
    pub caches: Caches,
    font_lists: BTreeMap<Vec<PathBuf>, Font>,
}

impl<'a> Assets<'a> {
    pub fn new(files: &'a mut Files) -> Self {
        Self { files, caches: Caches::default(), font_lists: BTreeMap::new() }
    }

    pub fn image(&mut self, path: &Path) -> Result<Image> {
        self.cached(|caches| &mut caches.images, path, |assets| Image::read(assets.files, path))
    }

    pub fn sheet(&mut self, path: &Path) -> Result<Sheet> {
        self.cached(|caches| &mut caches.sheets, path, |assets| import::sheet(assets, path))
    }

    pub fn font(&mut self, path: &Path) -> Result<Font> {
        self.cached(|caches| &mut caches.fonts, path, |assets| Font::read(assets.files, path))
    }

    /// The first of these fonts, which were read from files, with the others as its fallbacks.
    pub fn font_list(&mut self, fonts: &[Font]) -> Font {
        let paths = fonts.iter().filter_map(Font::path).map(Path::to_owned).collect();
        self.font_lists.entry(paths).or_insert_with(|| Font::chain(fonts)).clone()
    }

    pub fn clip(&mut self, path: &Path) -> Result<Clip> {
        self.cached(|caches| &mut caches.clips, path, |assets| Clip::read(assets.files, path))
    }

    /// `level` chooses among those of an LDtk project.
    pub fn map(&mut self, path: &Path, level: Option<&str>) -> Result<Rc<Map>> {
        let key = (path.to_owned(), level.map(str::to_owned));
        self.cached(|caches| &mut caches.maps, &key, |assets| import::map(assets, path, level).map(Rc::new))
    }

    #[cfg(feature = "ldtk")]
    pub fn ldtk_project(&mut self, path: &Path) -> Result<Rc<import::LdtkProject>> {
        self.cached(
            |caches| &mut caches.projects,
            path,
            |assets| import::LdtkProject::read(assets.files, path).map(Rc::new),
        )
    }
}
