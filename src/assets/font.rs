//! Fonts: turns a line of text into kerned glyph outlines.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use swash::scale::ScaleContext;
use swash::shape::ShapeContext;
use swash::text::{Codepoint, Script};
use swash::zeno::Transform;
use swash::{CacheKey, FontRef, GlyphId};

use super::{Figure, Files};
use crate::error::{Error, Result};

#[cfg(feature = "text")]
const BUILT_IN: &[u8] = notosans::REGULAR_TTF;
#[cfg(not(feature = "text"))]
const BUILT_IN: &[u8] = &[];

/// A TrueType or OpenType font. Clones share it.
#[derive(Clone)]
pub struct Font(Arc<Face>);

struct Face {
    bytes: Cow<'static, [u8]>,
    offset: u32,
    key: CacheKey,
    path: Option<PathBuf>,
    caches: Mutex<Caches>,
}

#[derive(Default)]
struct Caches {
    shaper: ShapeContext,
    scaler: ScaleContext,
    outlines: FxHashMap<GlyphId, Option<Figure>>,
}

/// One glyph of a shaped line. Lengths are in ems, with y down from the baseline.
pub(crate) struct Glyph {
    /// `None` where there is no ink.
    pub figure: Option<Figure>,
    pub offset: [f32; 2],
    pub advance: f32,
    /// The first character that it stands for.
    pub character: char,
}

impl Font {
    /// Reads a TTF or OTF file.
    pub async fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::load(path.as_ref(), Self::read).await
    }

    /// Takes the bytes of a TTF or OTF file.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        Self::new(bytes.into(), None).map_err(|cause| Error::Argument(cause.to_owned()))
    }

    pub(crate) fn built_in() -> Self {
        Self(Arc::new(Face {
            bytes: BUILT_IN.into(),
            offset: 0,
            key: CacheKey::new(),
            path: None,
            caches: Mutex::default(),
        }))
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.path().is_none() && *self.0.bytes == *BUILT_IN
    }

    pub(crate) fn read(files: &mut Files, path: &Path) -> Result<Self> {
        Self::new(files.read(path)?, Some(path.to_owned())).map_err(|cause| Error::file(path, cause))
    }

    fn new(bytes: Cow<'static, [u8]>, path: Option<PathBuf>) -> Result<Self, &'static str> {
        let font = FontRef::from_index(&bytes, 0).ok_or("this is not a TTF or OTF font")?;
        let has = |table: &[u8; 4]| font.table(swash::tag_from_bytes(table)).is_some();
        let has_outlines = has(b"glyf") && has(b"loca") || has(b"CFF ") || has(b"CFF2");
        if !(has_outlines && has(b"cmap") && has(b"hmtx")) || font.metrics(&[]).units_per_em == 0 {
            return Err("the font is cut short, or has no glyph outlines");
        }
        let FontRef { offset, key, .. } = font;
        Ok(Self(Arc::new(Face { bytes, offset, key, path, caches: Mutex::default() })))
    }

    /// The file that it came from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    fn font(&self) -> FontRef<'_> {
        FontRef { data: &self.0.bytes, offset: self.0.offset, key: self.0.key }
    }

    /// Ems from the middle of a line down to its baseline.
    pub(crate) fn baseline(&self) -> f32 {
        let metrics = self.font().metrics(&[]).scale(1.0);
        (metrics.ascent - metrics.descent) / 2.0
    }

    /// The glyphs of one line, left to right.
    pub(crate) fn shape(&self, line: &str) -> Vec<Glyph> {
        if !cfg!(feature = "text") {
            macroquad::logging::error!("limn2d needs its `text` feature to draw {:?}", line);
            return Vec::new();
        }
        let mut glyphs = Vec::with_capacity(line.len());
        let font = self.font();
        let em = 1.0 / f32::from(font.metrics(&[]).units_per_em);
        let mut caches = self.0.caches.lock().unwrap_or_else(PoisonError::into_inner);
        let Caches { shaper, scaler, outlines } = &mut *caches;
        let script = line.chars().find(|c| c.is_alphabetic()).map_or(Script::Latin, Codepoint::script);
        let mut shaper = shaper.builder(font).script(script).build();
        shaper.add_str(line);
        shaper.shape_with(|cluster| {
            let character = line.get(cluster.source.start as usize..).and_then(|rest| rest.chars().next());
            for glyph in cluster.glyphs {
                let figure = outlines.entry(glyph.id).or_insert_with(|| {
                    let mut outline = scaler.builder(font).build().scale_outline(glyph.id)?;
                    outline.transform(&Transform::scale(em, -em));
                    (!outline.points().is_empty()).then(|| Figure::new(outline.path()))
                });
                glyphs.push(Glyph {
                    figure: figure.clone(),
                    offset: [glyph.x * em, -glyph.y * em],
                    advance: glyph.advance * em,
                    character: character.unwrap_or_default(),
                });
            }
        });
        glyphs
    }
}

/// Fonts are equal if they come from the same load.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({:?})", self.path())
    }
}
