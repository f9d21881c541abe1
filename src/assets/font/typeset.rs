//! What layout takes and gives. Lengths are in ems of the text's own size, with y down.

use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};

use super::Font;
use crate::assets::Figure;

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
    pub glyphs: Vec<(Figure, Vec2)>,
    pub size: Vec2,
    /// For its owner to tell when it is stale: the font, and a hash of all else that it depends on.
    pub made_from: Option<(Font, u64)>,
}
