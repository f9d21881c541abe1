//! One font file, and the art of its glyphs.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use macroquad::math::{Vec2, vec2};
use skrifa::bitmap::{BitmapData, Origin};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, PathBuilder, PathData};

use super::color;
use crate::assets::{Figure, Image};
use crate::geometry::Bounds;

pub(super) struct Face {
    pub bytes: Arc<Cow<'static, [u8]>>,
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
        let font = FontRef::from_index(&bytes, 0).map_err(|_| "this is not a TTF or OTF font")?;
        let has = |table: &[u8; 4]| font.table_data(skrifa::Tag::new(table)).is_some();
        let has_glyphs = has(b"glyf") && has(b"loca") || [b"CFF ", b"CFF2", b"CBDT", b"sbix"].into_iter().any(has);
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

    /// Whether it is a pixel font, judged by its first few glyphs: they have only level and upright edges.
    pub fn is_pixel_art(&self) -> bool {
        const SAMPLE: u32 = 128;
        let font = self.font();
        let paths = (1..SAMPLE).filter_map(|id| outline(&font, GlyphId::new(id), LocationRef::default()));
        paths.map(|path| is_rectilinear(&path)).reduce(|all, this| all && this).unwrap_or(false)
    }

    /// The art of a glyph at a `location` among a variable font's axes. `None` where there is no ink.
    pub fn art(&self, id: GlyphId, location: LocationRef) -> Option<GlyphArt> {
        let font = self.font();
        let em = f32::from(font.head().ok()?.units_per_em());
        if let Some(picture) = color::paint(&font, id, location, em).or_else(|| bitmap(&font, id, em)) {
            return Some(GlyphArt::Picture(picture.into()));
        }
        let to_ems = zeno::Transform::scale(em.recip(), -em.recip());
        let path: Vec<_> = outline(&font, id, location)?.iter().map(|command| command.transform(&to_ems)).collect();
        Some(GlyphArt::Outline(Figure::new(&path)))
    }
}

/// A glyph's path in font units, with y up. `None` if it is empty or damaged.
pub(super) fn outline(font: &FontRef, id: GlyphId, location: LocationRef) -> Option<Vec<Command>> {
    let mut pen = Pen(Vec::new());
    font.outline_glyphs().get(id)?.draw((Size::unscaled(), location), &mut pen).ok()?;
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
fn bitmap(font: &FontRef, id: GlyphId, em: f32) -> Option<Picture> {
    let glyph = font.bitmap_strikes().glyph_for_size(Size::unscaled(), id)?;
    let BitmapData::Png(png) = glyph.data else { return None };
    let image = Image::from_bytes(png).ok()?;
    let texels_per_em = vec2(glyph.ppem_x, glyph.ppem_y).max(Vec2::ONE);
    let size = image.whole().size() / texels_per_em;
    let mut corner = vec2(glyph.inner_bearing_x, -glyph.inner_bearing_y) / texels_per_em;
    corner += vec2(glyph.bearing_x, -glyph.bearing_y) / em;
    if glyph.placement_origin == Origin::BottomLeft {
        corner.y -= size.y;
    }
    Some(Picture { image, bounds: Bounds::sized(corner, size) })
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
