//! Takes paths and bytes; gives decoded images, sheets, fonts and shaders behind cheap handles. Needs no GL.

mod clip;
mod field;
mod figure;
mod files;
mod font;
mod image;
mod import;
#[cfg_attr(not(feature = "tiled"), allow(dead_code, unused_imports, reason = "only the importer makes maps"))]
mod map;
mod resample;
mod shader;
mod sheet;
mod watch;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use self::clip::Clip;
pub(crate) use self::field::distance_field;
pub(crate) use self::figure::Figure;
pub use self::files::Files;
pub(crate) use self::files::{beside, tidy};
pub use self::font::Font;
pub(crate) use self::font::Glyph;
pub(crate) use self::image::WeakImage;
pub use self::image::{Image, Region};
pub(crate) use self::map::{Cells, Look, Map, Part, Place, solidity};
pub use self::map::{Flips, Properties, Property, Tile, Tileset};
pub(crate) use self::resample::{Pixels, unpremultiply};
pub(crate) use self::shader::{Shader, UniformKind};
pub use self::sheet::{Animation, Frame, Sheet, Slice};
pub(crate) use self::watch::SceneFile;
use crate::error::Result;

/// Decodes each file once, however many nodes name it.
pub(crate) struct Assets<'a> {
    pub files: &'a mut Files,
    images: Cache<Image>,
    sheets: Cache<Sheet>,
    fonts: Cache<Font>,
    clips: Cache<Clip>,
    maps: Cache<Rc<Map>>,
}

type Cache<T> = FxHashMap<PathBuf, Result<T>>;

impl<'a> Assets<'a> {
    pub fn new(files: &'a mut Files) -> Self {
        Self {
            files,
            images: Cache::default(),
            sheets: Cache::default(),
            fonts: Cache::default(),
            clips: Cache::default(),
            maps: Cache::default(),
        }
    }

    pub fn image(&mut self, path: &Path) -> Result<Image> {
        self.cached(|assets| &mut assets.images, path, |assets| Image::read(assets.files, path))
    }

    pub fn sheet(&mut self, path: &Path) -> Result<Sheet> {
        self.cached(|assets| &mut assets.sheets, path, |assets| import::sheet(assets, path))
    }

    pub fn font(&mut self, path: &Path) -> Result<Font> {
        self.cached(|assets| &mut assets.fonts, path, |assets| Font::read(assets.files, path))
    }

    pub fn clip(&mut self, path: &Path) -> Result<Clip> {
        self.cached(|assets| &mut assets.clips, path, |assets| Clip::read(assets.files, path))
    }

    pub fn map(&mut self, path: &Path) -> Result<Rc<Map>> {
        self.cached(|assets| &mut assets.maps, path, |assets| import::map(assets, path).map(Rc::new))
    }

    fn cached<T: Clone>(
        &mut self,
        cache: fn(&mut Self) -> &mut Cache<T>,
        path: &Path,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = cache(self).get(path) {
            return known.clone();
        }
        let asset = read(self);
        cache(self).insert(path.to_owned(), asset.clone());
        asset
    }
}
