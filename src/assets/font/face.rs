//! One font file, and the art of its glyphs.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, PathBuilder};

use crate::assets::Figure;

pub(super) struct Face {
    pub bytes: Arc<Cow<'static, [u8]>>,
    pub path: Option<PathBuf>,
}

impl Face {
    pub fn new(mut bytes: Cow<'static, [u8]>, path: Option<PathBuf>) -> Result<Self, &'static str> {
        let font = FontRef::from_index(&bytes, 0).map_err(|_| "this is not a TTF or OTF font")?;
        let has = |table: &[u8; 4]| font.table_data(skrifa::Tag::new(table)).is_some();
        let has_glyphs = has(b"glyf") && has(b"loca") || [b"CFF ", b"CFF2"].into_iter().any(has);
        if !(has_glyphs && has(b"cmap") && has(b"hmtx") && font.head().is_ok_and(|head| head.units_per_em() > 0)) {
            return Err("the font is cut short, or has no glyph outlines");
        }
        // Of a collection, only the first font is used. Layout would choose among all that its header counts.
        if bytes.starts_with(b"ttcf") {
            bytes.to_mut()[8..12].copy_from_slice(&1_u32.to_be_bytes());
        }
        Ok(Self { bytes: Arc::new(bytes), path })
    }

    pub fn font(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, 0).expect("it was read when the face was made")
    }

    /// Ems from the middle of a line down to its baseline.
    pub fn baseline(&self) -> f32 {
        let metrics = self.font().metrics(Size::unscaled(), LocationRef::default());
        (metrics.ascent + metrics.descent) / 2.0 / f32::from(metrics.units_per_em)
    }

    /// The art of a glyph at a `location` among a variable font's axes. `None` where there is no ink.
    pub fn art(&self, id: GlyphId, location: LocationRef) -> Option<Figure> {
        let font = self.font();
        let em = f32::from(font.head().ok()?.units_per_em());
        let to_ems = zeno::Transform::scale(em.recip(), -em.recip());
        let path: Vec<_> = outline(&font, id, location)?.iter().map(|command| command.transform(&to_ems)).collect();
        Some(Figure::new(&path))
    }
}

/// A glyph's path in font units, with y up. `None` if it is empty or damaged.
pub(super) fn outline(font: &FontRef, id: GlyphId, location: LocationRef) -> Option<Vec<Command>> {
    let mut pen = Pen(Vec::new());
    font.outline_glyphs().get(id)?.draw((Size::unscaled(), location), &mut pen).ok()?;
    (!pen.0.is_empty()).then_some(pen.0)
}

struct Pen(Vec<Command>);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to([x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to([x, y]);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to([cx, cy], [x, y]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to([cx0, cy0], [cx1, cy1], [x, y]);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
