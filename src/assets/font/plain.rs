//! Shapes a line of printable ASCII in one font. Scores and timers are such lines and may change in every frame.
//!
//! They need none of parley's analysis, and its shaper alone gives the same glyphs in a fraction of the time.

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use macroquad::math::{Vec2, vec2};
use skrifa::MetadataProvider;
use skrifa::raw::TableProvider;

use super::Face;

pub(super) struct PlainShaper {
    font: harfrust::Font,
    plan: ShapePlan,
    buffer: Buffer,
    units_per_em: f32,
}

impl PlainShaper {
    /// `None` for a variable font, whose glyphs depend on the text's weight.
    pub fn new(face: &Face) -> Option<Self> {
        if !face.font().axes().is_empty() {
            return None;
        }
        let bytes: std::sync::Arc<dyn AsRef<[u8]> + Send + Sync> = face.bytes.clone();
        let font = harfrust::Font::new(bytes, 0)?.instance_builder().build();
        let plan = ShapePlan::new(&font, Direction::LeftToRight, Some(Script::LATIN), None, &[]);
        Some(Self { font, plan, buffer: Buffer::new(), units_per_em: face.font().head().ok()?.units_per_em().into() })
    }

    /// Shapes a line and gives its length in ems, if it is plain and the font has all its glyphs.
    pub fn shape(&mut self, line: &str) -> Option<f32> {
        if !line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return None;
        }
        self.buffer.clear();
        self.buffer.push_str(line);
        self.buffer.set_direction(Direction::LeftToRight);
        self.buffer.set_script(Some(Script::LATIN));
        let options = ShapeOptions::new().plan(Some(&self.plan));
        harfrust::shape(&ShaperFont::new(&self.font), &mut self.buffer, options).ok()?;
        let length = self.buffer.glyph_positions().iter().map(|place| place.x_advance as f32).sum::<f32>();
        self.buffer.glyph_infos().iter().all(|info| info.glyph_id != 0).then_some(length / self.units_per_em)
    }

    /// The last line's glyphs: each one's id, its first byte in the line, and its position in ems.
    pub fn glyphs(&self) -> impl Iterator<Item = (u32, usize, Vec2)> {
        let mut pen = 0.0;
        self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()).map(move |(info, place)| {
            let position = vec2(pen + place.x_offset as f32, -(place.y_offset as f32)) / self.units_per_em;
            pen += place.x_advance as f32;
            (info.glyph_id, info.cluster as usize, position)
        })
    }
}
