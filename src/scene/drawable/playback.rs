//! Frame animation. The frame shown is a function of the node's age, so playing costs nothing between draws.

use super::{Art, Sprite};
use crate::assets::{Animation, Frame, Sheet};
use crate::error::{Error, Result, Traced};
use crate::scene::{NodeId, Scene};

/// A sheet, and which of its frames or animations a sprite shows.
#[derive(Clone, Debug)]
pub struct Playback {
    pub(crate) sheet: Sheet,
    /// Shown while there is no animation.
    pub(crate) frame: usize,
    pub(crate) animation: Option<usize>,
    pub(crate) once: bool,
    pub(crate) speed: f64,
    /// Seconds into the animation when the node's age was zero.
    pub(crate) start: f64,
}

impl Playback {
    pub(crate) fn new(sheet: Sheet) -> Self {
        Self { sheet, frame: 0, animation: None, once: false, speed: 1.0, start: 0.0 }
    }

    /// The sheet that it plays.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub(crate) fn playing(&self) -> Option<&Animation> {
        self.animation.map(|index| &self.sheet.animations()[index])
    }

    fn position(&self, age: f64) -> f64 {
        self.start + self.speed * age
    }

    fn index_at(&self, age: f64) -> usize {
        self.animation.map_or(self.frame, |animation| self.sheet.frame_at(animation, self.position(age), self.once))
    }

    /// Every frame that it can show until it is changed.
    pub(crate) fn frames(&self) -> impl Iterator<Item = &Frame> {
        let steps = self.playing().into_iter().flat_map(|animation| animation.steps.iter().map(|(frame, _)| *frame));
        steps.chain([self.frame]).filter_map(|index| self.sheet.still(index))
    }

    pub(crate) fn frame_at(&self, age: f64) -> &Frame {
        self.sheet.still(self.index_at(age)).expect("frame indices are checked when they are set")
    }
}

/// Controls one sprite's animation. From [`Scene::animate`].
#[derive(Debug)]
pub struct Player<'a> {
    playback: &'a mut Playback,
    age: f64,
}

impl Player<'_> {
    /// Loops an animation. If it is looping already it carries on, so this can be called every frame.
    #[track_caller]
    pub fn play(&mut self, name: &str) -> Result<()> {
        if self.animation() == Some(name) && !self.playback.once {
            return Ok(());
        }
        self.start(name, false)
    }

    /// Plays an animation from its start, and stays on its last frame.
    #[track_caller]
    pub fn once(&mut self, name: &str) -> Result<()> {
        self.start(name, true)
    }

    #[track_caller]
    fn start(&mut self, name: &str, once: bool) -> Result<()> {
        self.playback.animation = Some(self.playback.sheet.find_animation(name).traced()?);
        self.playback.once = once;
        self.playback.start = -self.playback.speed * self.age;
        Ok(())
    }

    /// Stops, and shows the frame with this index. [`Sheet::find_frame`] turns a name into one.
    #[track_caller]
    pub fn show(&mut self, frame: usize) -> Result<()> {
        let sheet = &self.playback.sheet;
        let past_the_end =
            || Error::Argument(format!("there is no frame {frame}; the last is {}", sheet.frames().len() - 1));
        sheet.still(frame).ok_or_else(past_the_end).traced()?;
        (self.playback.frame, self.playback.animation) = (frame, None);
        Ok(())
    }

    /// Changes the pace from here on: 1 is as authored, 0 pauses. A speed that is not finite is ignored.
    pub fn set_speed(&mut self, speed: f32) {
        if speed.is_finite() {
            self.playback.start += (self.playback.speed - f64::from(speed)) * self.age;
            self.playback.speed = speed.into();
        }
    }

    /// Whether an animation started with [`Self::once`], or a tag with a repeat count, has reached its end.
    pub fn finished(&self) -> bool {
        let Playback { sheet, animation, once, .. } = &*self.playback;
        let end = animation.and_then(|animation| sheet.end_of(animation, *once));
        end.is_some_and(|end| self.playback.position(self.age) >= end)
    }

    /// The name of the animation that is playing.
    pub fn animation(&self) -> Option<&str> {
        self.playback.playing().map(|animation| animation.name.as_str())
    }

    /// The index of the frame that is showing.
    pub fn frame(&self) -> usize {
        self.playback.index_at(self.age)
    }
}

impl Scene {
    /// The animation controls of a node whose sprite has an atlas or a grid.
    #[track_caller]
    pub fn animate(&mut self, id: NodeId) -> Result<Player<'_>> {
        let age = self.age(id).ok_or(Error::StaleNode).traced()?;
        match self[id].sprite.as_deref_mut() {
            Some(Sprite { art: Art::Sheet(playback), .. }) => Ok(Player { playback, age }),
            _ => Err(Error::Argument("the node has no sprite with an atlas or a grid".to_owned())).traced(),
        }
    }

    /// Seconds since the node was spawned. Its animation, particles and tweens run on this clock.
    pub fn age(&self, id: NodeId) -> Option<f64> {
        self.tree.slots.get(id).map(|slot| self.time() - slot.born)
    }

    /// Sets the node's clock; 0 fires a burst of particles again. Fails if `seconds` is not finite.
    #[track_caller]
    pub fn set_age(&mut self, id: NodeId, seconds: f64) -> Result<()> {
        if !seconds.is_finite() {
            return Err(Error::Argument("a node's age must be finite".to_owned())).traced();
        }
        let born = self.time() - seconds;
        self.tree.slot_mut(id).ok_or(Error::StaleNode).traced()?.born = born;
        Ok(())
    }
}
