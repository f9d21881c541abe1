//! Shapes a plain line: one that runs from left to right, all in one font. Scores, timers and damage numbers are such
//! lines, and may change in every frame.
//!
//! They need none of parley's analysis, and its shaper alone gives the same glyphs in a fraction of the time.

use std::sync::Arc;

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use macroquad::math::{Vec2, vec2};
use read_fonts::model::NormalizedCoord;
use rustc_hash::FxHashMap;

use super::Face;

pub(super) struct PlainShaper {
    face: Arc<Face>,
    /// The font at each weight that has been used.
    instances: FxHashMap<u16, Instance>,
    /// [`plain_script`] of each character that has been met.
    scripts: FxHashMap<char, Option<Script>>,
    /// The last line's stretches of one script: where each starts, and its script.
    runs: Vec<(usize, Script)>,
    buffer: Buffer,
    glyphs: Vec<PlainGlyph>,
}

struct Instance {
    font: harfrust::Font,
    plans: FxHashMap<Script, ShapePlan>,
}

pub(super) struct PlainLine<'a> {
    pub glyphs: &'a [PlainGlyph],
    /// Its place among a variable font's axes.
    pub coords: &'a [NormalizedCoord],
    /// In ems.
    pub length: f32,
}

pub(super) struct PlainGlyph {
    pub id: u32,
    /// Where its text starts in the line.
    pub byte: usize,
    /// In ems.
    pub position: Vec2,
}

impl PlainShaper {
    pub fn new(face: &Arc<Face>) -> Self {
        Self {
            face: face.clone(),
            instances: FxHashMap::default(),
            scripts: FxHashMap::default(),
            runs: Vec::new(),
            buffer: Buffer::new(),
            glyphs: Vec::new(),
        }
    }

    /// `None` if the line is not plain.
    pub fn shape(&mut self, line: &str, weight: f32) -> Option<PlainLine<'_>> {
        self.find_runs(line)?;
        let Instance { font, plans } = self.instances.entry(weight as u16).or_insert_with(|| {
            // These are the axes that parley sets.
            let font = self.face.font.instance_builder().variations([("wght", weight), ("wdth", 100.0)]).build();
            Instance { font, plans: FxHashMap::default() }
        });
        let (em, mut pen) = (f32::from(font.units_per_em()), 0.0);
        self.glyphs.clear();
        for (index, &(start, script)) in self.runs.iter().enumerate() {
            let end = self.runs.get(index + 1).map_or(line.len(), |next| next.0);
            let plan = plans.entry(script);
            let plan = plan.or_insert_with(|| ShapePlan::new(font, Direction::LeftToRight, Some(script), None, &[]));
            self.buffer.clear();
            self.buffer.push_str(&line[start..end]);
            self.buffer.set_direction(Direction::LeftToRight);
            self.buffer.set_script(Some(script));
            harfrust::shape(&ShaperFont::new(font), &mut self.buffer, ShapeOptions::new().plan(Some(plan))).ok()?;
            for (info, place) in self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()) {
                let position = vec2(pen + place.x_offset as f32, -(place.y_offset as f32)) / em;
                self.glyphs.push(PlainGlyph { id: info.glyph_id, byte: start + info.cluster as usize, position });
                pen += place.x_advance as f32;
            }
        }
        Some(PlainLine { glyphs: &self.glyphs, coords: font.normalized_coords(), length: pen / em })
    }

    /// Fills `runs` as parley would: a character of no script joins the run before it, or else the first.
    fn find_runs(&mut self, line: &str) -> Option<()> {
        self.runs.clear();
        for (byte, character) in line.char_indices() {
            let script = (*self.scripts.entry(character).or_insert_with(|| plain_script(&self.face, character)))?;
            if script != Script::COMMON && self.runs.last().is_none_or(|last| last.1 != script) {
                self.runs.push((if self.runs.is_empty() { 0 } else { byte }, script));
            }
        }
        if self.runs.is_empty() {
            self.runs.push((0, Script::LATIN));
        }
        Some(())
    }
}

/// The script of a character that may stand in a plain line. It is `COMMON` for one that all scripts share.
fn plain_script(face: &Face, character: char) -> Option<Script> {
    if !face.has(character) {
        return None;
    }
    match harfrust::unicode::script(character.into()) {
        // Others of these may break the line, turn its direction or ask for an emoji font.
        Script::COMMON | Script::INHERITED | Script::UNKNOWN => matches!(
            character,
            // Latin signs and accents, punctuation, currencies, and the signs of Chinese and Japanese.
            ' '..='~' | '\u{a0}'..='\u{36f}' | '\u{2010}'..='\u{2027}' | '\u{20a0}'..='\u{20bf}'
                | '\u{3000}'..='\u{30ff}' | '\u{ff01}'..='\u{ff9f}'
        )
        .then_some(Script::COMMON),
        script => {
            let mut buffer = Buffer::new();
            buffer.set_script(Some(script));
            buffer.guess_segment_properties();
            (buffer.direction() == Direction::LeftToRight).then_some(script)
        }
    }
}
