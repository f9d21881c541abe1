//! Text: words, their styles, and the layout that is kept for them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use macroquad::color::{Color, WHITE};
use macroquad::math::Vec2;
use rustc_hash::FxHasher;

use crate::assets::{Block, Font, Glyph, Run, TextAlign, Typeset};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::scene::{NodeId, Pose, Scene, Tween};

/// Words drawn at a node, crisp at any zoom.
#[derive(Clone, Debug)]
pub struct Text {
    /// The words. `\n` starts a line, and nothing in them is markup.
    pub string: String,
    /// More words, after `string`, each in a style of its own.
    pub spans: Vec<Span>,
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
    /// The share of its characters that show, from 0 to 1. The rest keep their room, so nothing moves as it grows.
    pub reveal: f32,
    /// Opaque. It is public only so that `..` can fill it in.
    #[doc(hidden)]
    pub typeset: Memo,
}

/// Words within a [`Text`]. What is `None` is as in the rest of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    /// The words.
    pub string: String,
    /// Their colour.
    pub color: Option<Color>,
    /// Their em size, in world units.
    pub size: Option<f32>,
    /// Their weight, in a variable font.
    pub weight: Option<f32>,
}

impl Span {
    /// Words in the style of the rest.
    pub fn new(string: impl Into<String>) -> Self {
        Self { string: string.into(), ..Self::default() }
    }

    /// The same words in another colour.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }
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
            spans: Vec::new(),
            font: None,
            size,
            weight: 400.0,
            color,
            align: TextAlign::Start,
            wrap: None,
            line_height: 1.25,
            anchor: Vec2::splat(0.5),
            reveal: 1.0,
            typeset: Memo::default(),
        }
    }

    /// Its block, with room for glyphs that overhang it.
    pub(crate) fn ink_bounds(&self, typeset: &Typeset) -> Bounds {
        let largest = self.runs().map(|run| run.size).fold(1.0, f32::max);
        Bounds::anchored(typeset.size, self.anchor).grown(2.0 * largest).scaled(Vec2::splat(self.size))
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

    /// The glyphs of its `typeset` that are revealed, each with its colour.
    pub(crate) fn shown<'a>(&'a self, typeset: &'a Typeset) -> impl Iterator<Item = (&'a Glyph, Color)> {
        // The allowance lets a share such as 0.7 of 10 reach its whole number.
        let revealed = (f64::from(self.reveal) * f64::from(typeset.characters) * (1.0 + 1e-7)) as u32;
        typeset.glyphs.iter().filter(move |glyph| glyph.character < revealed).map(|glyph| {
            let span = glyph.run.checked_sub(1).map(|index| &self.spans[index as usize]);
            (glyph, span.and_then(|span| span.color).unwrap_or(self.color))
        })
    }

    /// `string`, and then each span.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        let spans = self.spans.iter().map(|span| Run {
            string: &span.string,
            size: span.size.map_or(1.0, |size| size / self.size),
            weight: span.weight.unwrap_or(self.weight),
        });
        [Run { string: &self.string, size: 1.0, weight: self.weight }].into_iter().chain(spans)
    }
}

impl Scene {
    /// Hides the node's text and reveals it again, a character at a time. It stops the node's other tweens.
    ///
    /// [`Self::is_tweening`] tells whether it is still typing. At a rate of 0 or less, the next update shows it all.
    #[track_caller]
    pub fn type_text(&mut self, id: NodeId, characters_per_second: f32) -> Result<()> {
        let text = self.tree.slot(id)?.node.text.as_ref();
        let characters = text.map_or(0, |text| text.typeset(&self.font).characters);
        self.stop_tweens(id);
        self[id].text.iter_mut().for_each(|text| text.reveal = 0.0);
        let to = Pose { reveal: Some(1.0), ..Pose::default() };
        let seconds = if characters_per_second > 0.0 { characters as f32 / characters_per_second } else { 0.0 };
        self.tween(id, Tween { to, ..Tween::over(seconds) })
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
