//! One font file, and the art of its glyphs.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use macroquad::math::{Vec2, vec2};
use read_fonts::model::glyph::bitmap::{Origin, Pixels};
use read_fonts::model::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use read_fonts::model::{Font, NormalizedCoord};
use read_fonts::types::{GlyphId, Tag};
use read_fonts::{FontRef, TableProvider};
use zeno::{Command, PathBuilder, PathData};

use super::color;
use crate::assets::{Figure, Image};
use crate::geometry::Bounds;

pub(super) struct Face {
    pub bytes: Arc<Cow<'static, [u8]>>,
    pub font: Font,
    pub path: Option<PathBuf>,
}

/// What a glyph looks like, in ems from its origin.
#[derive(Clone)]
pub(crate) enum GlyphArt {
    /// Filled with the text's colour.
    Outline(Figure),
    /// A colour glyph, such as an emoji.
    Picture(Arc<Picture>),
}

pub(crate) struct Picture {
    pub image: Image,
    pub bounds: Bounds,
}

impl Face {
    pub fn new(mut bytes: Cow<'static, [u8]>, path: Option<PathBuf>) -> Result<Self, &'static str> {
        const NOT_A_FONT: &str = "this is not a TTF or OTF font";
        let font = FontRef::from_index(&bytes, 0).map_err(|_| NOT_A_FONT)?;
        let has = |table: &[u8; 4]| font.table_data(Tag::new(table)).is_some();
        let has_glyphs = has(b"glyf") && has(b"loca") || [b"CFF ", b"CFF2", b"CBDT", b"sbix"].into_iter().any(has);
        if !(has_glyphs && has(b"cmap") && has(b"hmtx") && font.head().is_ok_and(|head| head.units_per_em() > 0)) {
            return Err("the font is cut short, or has no glyph outlines");
        }
        // Of a collection, only the first font is used. Layout would choose among all that its header counts.
        if bytes.starts_with(b"ttcf") {
            bytes.to_mut()[8..12].copy_from_slice(&1_u32.to_be_bytes());
        }
        let bytes = Arc::new(bytes);
        let font = Font::new(bytes.clone() as Arc<dyn AsRef<[u8]> + Send + Sync>, 0).ok_or(NOT_A_FONT)?;
        Ok(Self { bytes, font, path })
    }

    pub fn has(&self, character: char) -> bool {
        self.font.charmap().map_unicode(character).is_some()
    }

    /// Ems from the middle of a line down to its baseline.
    pub fn baseline(&self) -> f32 {
        let middle = self.font.metrics().h_line().map_or(0.0, |line| (line.ascender + line.descender).to_f32() / 2.0);
        middle / f32::from(self.font.units_per_em())
    }

    /// Whether it is a pixel font, judged by its first few glyphs: they have only level and upright edges.
    pub fn is_pixel_art(&self) -> bool {
        const SAMPLE: u32 = 128;
        let paths = (1..SAMPLE).filter_map(|id| outline(&self.font, GlyphId::new(id)));
        paths.map(|path| is_rectilinear(&path)).reduce(|all, this| all && this).unwrap_or(false)
    }

    /// The art of a glyph. `coords` place it among a variable font's axes. `None` where there is no ink.
    pub fn art(&self, id: GlyphId, coords: &[NormalizedCoord]) -> Option<GlyphArt> {
        let font = self.font.instance_builder().normalized_coords(coords.iter().copied()).build();
        let em = f32::from(font.units_per_em());
        if let Some(picture) = color::paint(&font, id, em).or_else(|| bitmap(&font, id, em)) {
            return Some(GlyphArt::Picture(picture.into()));
        }
        let to_ems = zeno::Transform::scale(em.recip(), -em.recip());
        let path: Vec<_> = outline(&font, id)?.iter().map(|command| command.transform(&to_ems)).collect();
        Some(GlyphArt::Outline(Figure::new(&path)))
    }
}

/// A glyph's path in font units, with y up. `None` if it is empty or damaged.
pub(super) fn outline(font: &Font, id: GlyphId) -> Option<Vec<Command>> {
    let mut pen = Pen(Vec::new());
    font.outline_glyphs().get(id)?.draw(&DrawOptions::new(), DrawMemory::Scratch, &mut pen).ok()?;
    (!pen.0.is_empty()).then_some(pen.0)
}

fn is_rectilinear(path: &[Command]) -> bool {
    let mut last = zeno::Point::ZERO;
    path.commands().all(|command| match command {
        Command::MoveTo(point) => {
            last = point;
            true
        }
        Command::LineTo(point) => {
            let from = std::mem::replace(&mut last, point);
            from.x == point.x || from.y == point.y
        }
        Command::Close => true,
        Command::QuadTo(..) | Command::CurveTo(..) => false,
    })
}

/// The largest picture that a CBDT or sbix table has for a glyph.
fn bitmap(font: &Font, id: GlyphId, em: f32) -> Option<Picture> {
    let glyph = font.bitmap_strikes().select_bitmap(id, None)?;
    let Pixels::Png(png) = glyph.pixels() else { return None };
    let image = Image::from_bytes(png).ok()?;
    let texels_per_em = vec2(glyph.ppem_x().into(), glyph.ppem_y().into()).max(Vec2::ONE);
    let size = image.whole().size() / texels_per_em;
    let mut corner = vec2(glyph.inner_x_bearing() as f32, -(glyph.inner_y_bearing() as f32)) / texels_per_em;
    corner += vec2(glyph.x_bearing() as f32, -(glyph.y_bearing() as f32)) / em;
    if glyph.origin() == Origin::BottomLeft {
        corner.y -= size.y;
    }
    Some(Picture { image, bounds: Bounds::sized(corner, size) })
}

struct Pen(Vec<Command>);

impl PathSink for Pen {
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
