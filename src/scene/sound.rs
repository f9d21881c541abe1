//! Sounds as plain data. A scene only notes what is to be played, so a game's rules run with no sound device.

use macroquad::math::Vec2;

use super::{NodeId, Scene};
use crate::assets::Clip;
use crate::error::{Error, Result, Traced};

/// More sounds than this between two frames could not be told apart, and a scene that nobody listens to keeps them.
const MOST_CUES: usize = 64;

/// A [`Clip`], and how to play it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// What it plays.
    pub clip: Clip,
    /// A factor on the clip's amplitude.
    pub volume: f32,
    /// The least and the most of a factor on its speed. Each play draws its own.
    pub pitch: (f32, f32),
    /// The group whose volume applies. `None` is `"effects"`, or `"music"` when it is played as music.
    pub group: Option<String>,
    /// Played at a node, it goes on until the node is despawned.
    pub repeat: bool,
    /// Played at a node, it fades to nothing at this distance from the middle of the view.
    pub range: Option<f32>,
}

impl Sound {
    /// The clip as it was recorded.
    pub fn new(clip: Clip) -> Self {
        Self { clip, volume: 1.0, pitch: (1.0, 1.0), group: None, repeat: false, range: None }
    }
}

/// A sound that the game has asked for. From [`Scene::take_cues`].
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    /// One of [`Scene::sounds`].
    pub sound: String,
    /// The node that it comes from, and where that was in the world.
    pub source: Option<(NodeId, Vec2)>,
}

impl Scene {
    /// One of [`Self::sounds`], by name.
    #[track_caller]
    pub fn sound(&self, name: &str) -> Result<&Sound> {
        self.sounds.get(name).ok_or_else(|| Error::unknown("sound", name, self.sounds.keys())).traced()
    }

    /// Plays a sound once, at the next `Audio::update`.
    #[track_caller]
    pub fn play(&mut self, sound: &str) -> Result<()> {
        self.cue(sound, None)
    }

    /// Plays a sound from wherever a node is on the screen. It is heard to its end even if the node is despawned.
    #[track_caller]
    pub fn play_at(&mut self, sound: &str, node: NodeId) -> Result<()> {
        self.cue(sound, Some((node, self.world_position(node).ok_or(Error::StaleNode).traced()?)))
    }

    #[track_caller]
    fn cue(&mut self, sound: &str, source: Option<(NodeId, Vec2)>) -> Result<()> {
        self.sound(sound)?;
        if self.cues.len() == MOST_CUES {
            self.cues.remove(0);
        }
        self.cues.push(Cue { sound: sound.to_owned(), source });
        Ok(())
    }

    /// The sounds asked for since the last call. `Audio::update` takes them; without it, a test can.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }
}
