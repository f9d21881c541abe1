//! Text: words, their styles, and the layout that is kept for them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use macroquad::color::{Color, WHITE};
use macroquad::math::Vec2;
use rustc_hash::FxHasher;

use crate::assets::{Block, Font, Run, TextAlign, Typeset};

/// Words drawn at a node, crisp at any zoom.
#[derive(Clone, Debug)]
pub struct Text {
    /// The words. `\n` starts a line, and nothing in them is markup.
    pub string: String,
    /// `None` takes the scene's.
    pub font: Option<Font>,
    /// The em size, in world units.
    pub size: f32,
    /// For a variable font: from 1 to 1000, where 400 is regular and 700 bold.
    pub weight: f32,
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
    /// Opaque. It is public only so that `..` can fill it in.
    #[doc(hidden)]
    pub typeset: Memo,
}

impl Default for Text {
    fn default() -> Self {
        Self::new("", 24.0, WHITE)
    }
}

impl Text {
    /// Unwrapped words in the scene's font, centred on the node.
    pub fn new(string: impl Into<String>, size: f32, color: Color) -> Self {
        Self {
            string: string.into(),
            font: None,
            size,
            weight: 400.0,
            color,
            align: TextAlign::Start,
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
        let mut hasher = FxHasher::default();
        (self.align, wrap.map(f32::to_bits), self.line_height.to_bits()).hash(&mut hasher);
        self.runs().for_each(|run| (run.string, run.size.to_bits(), run.weight.to_bits()).hash(&mut hasher));
        let hash = hasher.finish();

        let mut typeset = self.typeset.0.lock().unwrap_or_else(PoisonError::into_inner);
        if typeset.made_from.as_ref().is_none_or(|(old_font, old_hash)| old_font != font || *old_hash != hash) {
            font.lay_out(self.runs(), Block { wrap, line_height: self.line_height, align: self.align }, &mut typeset);
            typeset.made_from = Some((font.clone(), hash));
        }
        typeset
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        [Run { string: &self.string, size: 1.0, weight: self.weight }].into_iter()
    }
}

/// The last [`Typeset`]. A clone starts without one.
#[derive(Default)]
pub struct Memo(Mutex<Typeset>);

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
