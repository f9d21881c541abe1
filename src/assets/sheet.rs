//! Frames and animations, from a grid or from an artist's atlas.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use macroquad::math::Vec2;

use super::{Assets, Files, Image, Region};
use crate::error::{Error, Result, Traced};

/// A list of frames, and the animations that run through them. Clones share it.
#[derive(Clone, Debug)]
pub struct Sheet(Arc<Contents>);

#[derive(Clone, Debug)]
struct Contents {
    frames: Vec<Frame>,
    animations: Vec<Animation>,
    slices: Vec<Slice>,
    path: Option<PathBuf>,
    tag_limits: TagLimits,
}

/// What an atlas says of its tags beyond their frames.
#[derive(Clone, Debug, Default)]
pub(crate) struct TagLimits {
    /// For each animation that has a repeat count, by its index: the seconds after which it stops.
    pub ends: BTreeMap<usize, f64>,
    /// Tags whose frames cannot be found, each with the reason.
    pub unplayable: BTreeMap<String, String>,
}

/// One picture of a [`Sheet`], upright and untrimmed.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Empty in a grid.
    pub name: String,
    /// The image that holds it.
    pub image: Image,
    /// Its part of `image`.
    pub region: Region,
    /// The default anchor, as a fraction of its size.
    pub pivot: Option<Vec2>,
    /// Texels to a world unit: 2 for a double-size export.
    pub scale: f32,
}

/// A named run of frames.
#[derive(Clone, Debug)]
pub struct Animation {
    /// What `animation:` and [`Player::play`](crate::Player::play) call it.
    pub name: String,
    /// Each step's frame index, and its length in seconds.
    pub steps: Vec<(usize, f64)>,
}

/// A named part of a frame, which a sprite can show as it would a frame.
#[derive(Clone, Debug)]
pub struct Slice {
    /// The part, under the slice's name.
    pub frame: Frame,
    /// Nine-slice borders in texels: left, top, right, bottom.
    pub borders: Option<[f32; 4]>,
}

impl Frame {
    /// All of `image`, with no name.
    pub(crate) fn whole(image: Image) -> Self {
        Self { name: String::new(), region: image.whole(), image, pivot: None, scale: 1.0 }
    }
}

impl Sheet {
    /// Reads an Aseprite file, or the JSON that Aseprite or TexturePacker exports.
    pub async fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::load(path.as_ref(), |files, path| Assets::new(files).sheet(path)).await
    }

    /// Cuts `image` into cells of `width` by `height`, counted from 0 along the rows.
    /// Fails if no cell fits, or an animation is empty or names a cell past the last.
    pub fn grid(image: &Image, width: u16, height: u16, animations: Vec<Animation>) -> Result<Self> {
        const MOST_CELLS: usize = 1 << 20;
        let whole = image.whole();
        let count = |side: u16, cell| side.checked_div(cell).unwrap_or(0);
        let (columns, rows) = (count(whole.w, width), count(whole.h, height));
        if !(1..=MOST_CELLS).contains(&(usize::from(columns) * usize::from(rows))) {
            let sizes = format!("{width}x{height} cells in a {}x{} image", whole.w, whole.h);
            return Err(Error::Argument(format!("there must be 1 to {MOST_CELLS} cells, which {sizes} do not give")));
        }
        let cells =
            (0..rows).flat_map(|y| (0..columns).map(move |x| Region::new(x * width, y * height, width, height)));
        let frame = |region| Frame { region, ..Frame::whole(image.clone()) };
        Self::new(cells.map(frame).collect(), animations, Vec::new(), None).map_err(Error::Argument)
    }

    pub(crate) fn new(
        frames: Vec<Frame>,
        animations: Vec<Animation>,
        slices: Vec<Slice>,
        path: Option<PathBuf>,
    ) -> Result<Self, String> {
        let last = frames.len().checked_sub(1).ok_or("there are no frames")?;
        for Animation { name, steps } in &animations {
            if let Some((frame, _)) = steps.iter().find(|(frame, _)| *frame > last) {
                return Err(format!("animation {name:?} uses frame {frame}, but the last is {last}"));
            }
            if steps.is_empty() {
                return Err(format!("animation {name:?} has no frames"));
            }
        }
        Ok(Self(Arc::new(Contents { frames, animations, slices, path, tag_limits: TagLimits::default() })))
    }

    #[cfg(any(feature = "aseprite", feature = "atlas-json"))]
    pub(crate) fn with(mut self, tag_limits: TagLimits) -> Self {
        Arc::make_mut(&mut self.0).tag_limits = tag_limits;
        self
    }

    /// The seconds after which an animation stops, unless it loops for ever. With `once` it runs through one time.
    pub(crate) fn end_of(&self, animation: usize, once: bool) -> Option<f64> {
        let end = self.0.tag_limits.ends.get(&animation).copied();
        if once { Some(self.animations()[animation].seconds().min(end.unwrap_or(f64::INFINITY))) } else { end }
    }

    /// The frame that an animation shows `seconds` after its start. Once it has stopped, its last frame stays.
    pub(crate) fn frame_at(&self, animation: usize, seconds: f64, once: bool) -> usize {
        const JUST_BEFORE: f64 = 1e-5;
        let end = self.0.tag_limits.ends.get(&animation);
        self.animations()[animation].frame_at(end.map_or(seconds, |end| seconds.min(end - JUST_BEFORE)), !once)
    }

    /// In file order. Never empty.
    pub fn frames(&self) -> &[Frame] {
        &self.0.frames
    }

    /// In file order.
    pub fn animations(&self) -> &[Animation] {
        &self.0.animations
    }

    /// In file order.
    pub fn slices(&self) -> &[Slice] {
        &self.0.slices
    }

    /// The atlas file that it came from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The frames and then the slices: all that an index can choose.
    pub(crate) fn still(&self, index: usize) -> Option<&Frame> {
        self.frames().get(index).or_else(|| Some(&self.slices().get(index - self.frames().len())?.frame))
    }

    /// The index of the frame with this name. Slices count on from the last frame.
    #[track_caller]
    pub fn find_frame(&self, name: &str) -> Result<usize> {
        let names = (0..).map_while(|index| self.still(index)).map(|frame| &frame.name);
        let unknown = || Error::unknown("frame", name, names.clone().filter(|name| !name.is_empty()));
        names.clone().position(|known| known == name).ok_or_else(unknown).traced()
    }

    pub(crate) fn find_animation(&self, name: &str) -> Result<usize> {
        let names = self.animations().iter().map(|animation| &animation.name);
        names.clone().position(|known| known == name).ok_or_else(|| match self.0.tag_limits.unplayable.get(name) {
            Some(reason) => Error::Argument(format!("the tag {name:?} cannot be played: {reason}")),
            None => Error::unknown("animation", name, names),
        })
    }
}

impl Animation {
    /// Shows `frames` in turn, `fps` of them a second.
    pub fn new(name: &str, frames: impl IntoIterator<Item = usize>, fps: f32) -> Self {
        Self { name: name.to_owned(), steps: frames.into_iter().map(|frame| (frame, 1.0 / f64::from(fps))).collect() }
    }

    /// How long one run takes.
    pub fn seconds(&self) -> f64 {
        self.steps.iter().map(|(_, seconds)| seconds).sum()
    }

    /// The frame shown `seconds` after the start. Unless it loops, the last frame stays.
    pub(crate) fn frame_at(&self, seconds: f64, looping: bool) -> usize {
        // A time that is meant to fall on a step's start must not round to just before it.
        let seconds = seconds + 1e-6;
        let mut left = if looping { seconds.rem_euclid(self.seconds()) } else { seconds };
        let current = self.steps.iter().find(|(_, length)| {
            left -= length;
            left < 0.0
        });
        current.or(self.steps.last()).map_or(0, |(frame, _)| *frame)
    }
}
