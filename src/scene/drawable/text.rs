//! Text, and how it breaks into lines.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, vec2};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::assets::{Figure, Font, Glyph};

/// Words drawn at a node, crisp at any zoom.
#[derive(Clone, Debug)]
pub struct Text {
    /// The words. `\n` starts a line.
    pub string: String,
    /// `None` takes the scene's.
    pub font: Option<Font>,
    /// The em size, in world units.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// How lines of different lengths line up.
    pub align: TextAlign,
    /// The width of the block, at which lines break. `None` fits the longest line.
    pub wrap: Option<f32>,
    /// From one line to the next, in ems.
    pub line_height: f32,
    /// The point of the block that lies on the node, as a fraction of its size.
    pub anchor: Vec2,
    typeset: Memo,
}

/// How the lines of a [`Text`] line up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum TextAlign {
    /// At their starts.
    #[default]
    Left,
    /// At their middles.
    Center,
    /// At their ends.
    Right,
}

impl Default for Text {
    fn default() -> Self {
        Self::new("", 24.0, WHITE)
    }
}

/// Glyphs in their places, in ems from the block's top left.
#[derive(Default)]
pub(crate) struct Typeset {
    pub glyphs: Vec<(Figure, Vec2)>,
    pub size: Vec2,
    /// The font, and a hash of all else that the places depend on.
    made_from: Option<(Font, u64)>,
}

impl Text {
    /// Unwrapped words in the scene's font, centred on the node.
    pub fn new(string: impl Into<String>, size: f32, color: Color) -> Self {
        Self {
            string: string.into(),
            font: None,
            size,
            color,
            align: TextAlign::Left,
            wrap: None,
            line_height: 1.25,
            anchor: Vec2::splat(0.5),
            typeset: Memo::default(),
        }
    }

    /// The glyphs' places, worked out again only after a change.
    pub(crate) fn typeset(&self, scene_font: &Font) -> MutexGuard<'_, Typeset> {
        let font = self.font.as_ref().unwrap_or(scene_font);
        let wrap = self.wrap.map(|wrap| wrap / self.size);
        let hash =
            FxBuildHasher.hash_one((&self.string, self.align, wrap.map(f32::to_bits), self.line_height.to_bits()));
        let mut typeset = self.typeset.0.lock().unwrap_or_else(PoisonError::into_inner);
        if typeset.made_from.as_ref().is_none_or(|(old_font, old_hash)| old_font != font || *old_hash != hash) {
            *typeset = Typeset { made_from: Some((font.clone(), hash)), ..self.set_in(font, wrap) };
        }
        typeset
    }

    fn set_in(&self, font: &Font, wrap: Option<f32>) -> Typeset {
        let shape = |paragraph: &str| font.shape(&paragraph.replace('\t', "    "));
        let paragraphs: Vec<_> = self.string.lines().map(shape).collect();
        let lines: Vec<_> =
            paragraphs.iter().flat_map(|glyphs| break_lines(glyphs, wrap.unwrap_or(f32::MAX))).collect();
        let width = wrap.unwrap_or_else(|| lines.iter().map(|line| length(line)).fold(0.0, f32::max));
        let share_before = match self.align {
            TextAlign::Left => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right => 1.0,
        };
        let (mut glyphs, baseline) = (Vec::new(), font.baseline());
        for (row, line) in lines.iter().enumerate() {
            let mut pen = vec2((width - length(line)) * share_before, (row as f32 + 0.5) * self.line_height + baseline);
            for glyph in *line {
                glyphs.extend(glyph.figure.clone().map(|figure| (figure, pen + Vec2::from(glyph.offset))));
                pen.x += glyph.advance;
            }
        }
        Typeset { glyphs, size: vec2(width, lines.len() as f32 * self.line_height), made_from: None }
    }
}

fn length(line: &[Glyph]) -> f32 {
    line.iter().map(|glyph| glyph.advance).sum()
}

/// Breaks at spaces and after hyphens, or inside a word that is too long for a line of its own.
fn break_lines(mut rest: &[Glyph], width: f32) -> Vec<&[Glyph]> {
    let is_space = |glyph: &&Glyph| glyph.character == ' ';
    let mut lines = Vec::new();
    loop {
        let mut used = 0.0;
        let overflow = rest.iter().position(|glyph| {
            used += glyph.advance;
            used > width + 1e-3 && !is_space(&glyph)
        });
        let Some(overflow) = overflow.map(|at| at.max(1)).filter(|&at| at < rest.len()) else {
            lines.push(rest);
            return lines;
        };
        let last_chance = rest[..overflow].iter().rposition(|glyph| matches!(glyph.character, ' ' | '-'));
        let (line, after) = rest.split_at(last_chance.map_or(overflow, |at| at + 1));
        lines.push(&line[..line.len() - line.iter().rev().take_while(is_space).count()]);
        rest = after;
    }
}

/// The last [`Typeset`]. A clone starts without one.
#[derive(Default)]
struct Memo(Mutex<Typeset>);

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}
