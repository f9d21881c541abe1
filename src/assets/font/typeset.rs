//! What layout takes and gives. Lengths are in ems of the text's own size, with y down.

use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Font, GlyphArt};

/// How the lines of a [`Text`](crate::Text) line up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum TextAlign {
    /// On the left or, in a paragraph that runs from right to left, on the right.
    #[default]
    Start,
    /// At their left ends.
    Left,
    /// At their middles.
    Center,
    /// At their right ends.
    Right,
}

/// A stretch of text in one style.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub string: &'a str,
    pub size: f32,
    pub weight: f32,
}

/// How runs are broken into lines.
#[derive(Clone, Copy, Default)]
pub(crate) struct Block {
    pub wrap: Option<f32>,
    pub line_height: f32,
    pub align: TextAlign,
}

/// Glyphs in their places.
#[derive(Default)]
pub(crate) struct Typeset {
    /// Those that have ink.
    pub glyphs: Vec<Glyph>,
    pub size: Vec2,
    /// How many characters there are as a reader counts them: a letter with its accents is one, and so is a flag.
    pub characters: u32,
    /// For its owner to tell when it is stale: the font, and a hash of all else that it depends on.
    pub made_from: Option<(Font, u64)>,
}

pub(crate) struct Glyph {
    pub art: GlyphArt,
    /// Its origin on the baseline, from the block's top left.
    pub position: Vec2,
    pub size: f32,
    /// The index of the run that it comes from.
    pub run: u32,
    /// The index of the first character that it stands for.
    pub character: u32,
    /// Whether it is from a pixel font, and so must lie on whole pixels.
    pub is_pixel_art: bool,
}
