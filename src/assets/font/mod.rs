//! Fonts: takes font files and strings; gives glyphs in their places, each with an outline or a colour picture.

#![cfg_attr(not(feature = "text"), allow(dead_code, reason = "only layout reads glyphs"))]

mod color;
mod face;
#[cfg(feature = "text")]
mod layout;
#[cfg(feature = "text")]
mod plain;
mod typeset;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use self::face::Face;
pub(crate) use self::face::GlyphArt;
pub use self::typeset::TextAlign;
pub(crate) use self::typeset::{Block, Glyph, Run, Typeset};
use super::Files;
use crate::error::{Error, Result};

/// A TrueType or OpenType font, with any fallbacks for the characters that it lacks. Clones share it.
///
/// The built-in font is always the last fallback.
#[derive(Clone)]
pub struct Font(Arc<Stack>);

struct Stack {
    /// In the order in which they are tried, without the built-in one.
    faces: Vec<Arc<Face>>,
    /// Made on first use.
    #[cfg(feature = "text")]
    layouter: std::sync::Mutex<Option<layout::Layouter>>,
}

impl Font {
    /// Reads a TTF or OTF file.
    pub async fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::load(path.as_ref(), Self::read).await
    }

    /// Takes the bytes of a TTF or OTF file.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        let face = Face::new(bytes.into(), None).map_err(|cause| Error::Argument(cause.to_owned()))?;
        Ok(Self::of(vec![face.into()]))
    }

    /// This font, with `fallback` for the characters that it lacks.
    pub fn with_fallback(&self, fallback: &Self) -> Self {
        Self::chain([self, fallback])
    }

    /// The file that it came from, if any. Fallbacks are not counted.
    pub fn path(&self) -> Option<&Path> {
        self.paths().next().flatten()
    }

    pub(crate) fn built_in() -> Self {
        Self::of(Vec::new())
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.0.faces.is_empty()
    }

    pub(crate) fn read(files: &mut Files, path: &Path) -> Result<Self> {
        let face = Face::new(files.read(path)?, Some(path.to_owned())).map_err(|cause| Error::file(path, cause))?;
        Ok(Self::of(vec![face.into()]))
    }

    /// The first of `fonts`, with the others as its fallbacks.
    pub(crate) fn chain<'a>(fonts: impl IntoIterator<Item = &'a Self>) -> Self {
        Self::of(fonts.into_iter().flat_map(|font| font.0.faces.iter().cloned()).collect())
    }

    fn of(faces: Vec<Arc<Face>>) -> Self {
        Self(Arc::new(Stack {
            faces,
            #[cfg(feature = "text")]
            layouter: Default::default(),
        }))
    }

    /// Its file and those of its fallbacks. `None` stands for one that came from bytes.
    pub(crate) fn paths(&self) -> impl Iterator<Item = Option<&Path>> {
        self.0.faces.iter().map(|face| face.path.as_deref())
    }
}

#[cfg(not(feature = "text"))]
impl Font {
    pub(crate) fn lay_out<'a>(&self, runs: impl Iterator<Item = Run<'a>>, _: Block, _: &mut Typeset) {
        let words: String = runs.map(|run| run.string).collect();
        macroquad::logging::error!("limn2d needs its `text` feature to draw {:?}", words);
    }

    pub(crate) fn missing_glyphs(&self, _: &str) -> Option<String> {
        None
    }
}

/// Fonts are equal if they come from the same loads.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.0.faces.iter().map(Arc::as_ptr).eq(other.0.faces.iter().map(Arc::as_ptr))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({:?})", self.paths().collect::<Vec<_>>())
    }
}
