//! Takes the sounds that a scene asks for; mixes them with kira, and gives the samples to a device or to a test.

#[cfg_attr(target_arch = "wasm32", path = "output_web.rs")]
#[cfg_attr(not(any(target_arch = "wasm32", feature = "speakers")), path = "output_none.rs")]
mod output;
mod voice;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Easing, Tween};

use self::output::Output;
use self::voice::Voice;
use crate::error::Result;
use crate::scene::{Cue, Scene};

/// More effects than this are dropped. The mixer has as much room again, so that music is never crowded out.
const MOST_EFFECTS: usize = 128;

/// Plays a scene's [`sounds`](Scene::sounds).
///
/// ```
/// # let mut scene = limn2d::Scene::default();
/// let mut audio = limn2d::Audio::offline(48_000); // In a game, `Audio::open()`.
/// audio.set_volume("music", 0.5);
/// audio.update(&mut scene);
/// assert_eq!(audio.mix(2), [[0.0, 0.0], [0.0, 0.0]]);
/// ```
pub struct Audio {
    /// A factor on the amplitude of everything.
    pub master_volume: f32,
    volumes: BTreeMap<String, f32>,
    manager: AudioManager<Handover>,
    output: Option<Output>,
    voices: Vec<Voice>,
    random: fastrand::Rng,
}

/// A kira backend that only hands over the renderer, for an [`Output`] or [`Audio::mix`] to drive.
struct Handover(Option<Renderer>);

impl Backend for Handover {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Audio {
    /// Plays on the default device. If there is none it logs why, once, and the game runs in silence.
    pub fn open() -> Self {
        let mut audio = Self::offline(48_000);
        let output = Output::open(|sample_rate| {
            audio = Self::offline(sample_rate);
            audio.manager.backend_mut().0.take().expect("kira starts its backend at once")
        });
        match output {
            Ok(output) => audio.output = Some(output),
            Err(cause) => {
                macroquad::logging::warn!("there is no sound: {}", cause);
            }
        }
        audio
    }

    /// Plays on no device, so that a test can read the samples from [`Self::mix`].
    pub fn offline(sample_rate: u32) -> Self {
        let settings = AudioManagerSettings {
            backend_settings: sample_rate.max(1),
            main_track_builder: MainTrackBuilder::new().sound_capacity(2 * MOST_EFFECTS),
            ..Default::default()
        };
        let Ok(manager) = AudioManager::new(settings);
        let random = fastrand::Rng::with_seed(0);
        Self { master_volume: 1.0, volumes: BTreeMap::new(), manager, output: None, voices: Vec::new(), random }
    }

    /// The next `count` samples of an [offline](Self::offline) mix, left and right.
    pub fn mix(&mut self, count: usize) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; count];
        if let Some(renderer) = &mut self.manager.backend_mut().0 {
            render(renderer, samples.as_flattened_mut(), 2);
        }
        samples
    }

    /// Starts the sounds that the scene has been asked to play, and follows the nodes that they come from.
    /// Call it once a frame.
    pub fn update(&mut self, scene: &mut Scene) {
        let cues = scene.take_cues();
        // A browser is silent until the first click. What is asked for meanwhile must not all sound then.
        let is_live = self.output.as_ref().is_none_or(Output::is_live);
        self.voices.retain(Voice::is_playing);
        let room = MOST_EFFECTS.saturating_sub(self.voices.iter().filter(|voice| !voice.is_music).count());
        for cue in cues.into_iter().take(room) {
            if is_live || scene.sound(&cue.sound).is_ok_and(|sound| sound.repeat) {
                self.start(scene, cue, None);
            }
        }
        if let Some(music) = self.voices.iter().find(|voice| voice.is_music && voice.is_outdated(scene)) {
            let name = music.cue.sound.clone();
            self.cross_fade(scene, &name, 0.2);
        }
        self.voices.retain_mut(|voice| voice.follow(scene, &self.volumes, self.master_volume));
    }

    /// Loops one of the scene's sounds, fading from the music before over `fade_seconds`.
    /// Music that is already playing carries on, and so does music whose scene is replaced.
    #[track_caller]
    pub fn play_music(&mut self, scene: &Scene, sound: &str, fade_seconds: f32) -> Result<()> {
        let clip = &scene.sound(sound)?.clip;
        if !self.voices.iter().any(|voice| voice.is_music && voice.sound.clip == *clip) {
            self.cross_fade(scene, sound, fade_seconds);
        }
        Ok(())
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade_seconds: f32) {
        for mut music in self.voices.extract_if(.., |voice| voice.is_music) {
            music.handle.stop(fade(fade_seconds, Easing::InPowi(FADE_POWER)));
        }
    }

    /// Sets a factor on the amplitude of a group, such as `"effects"` or `"music"`.
    pub fn set_volume(&mut self, group: &str, volume: f32) {
        self.volumes.insert(group.to_owned(), volume);
    }

    /// What [`Self::set_volume`] set, or 1.
    pub fn volume(&self, group: &str) -> f32 {
        self.volumes.get(group).copied().unwrap_or(1.0)
    }

    fn cross_fade(&mut self, scene: &Scene, sound: &str, seconds: f32) {
        self.stop_music(seconds);
        let cue = Cue { sound: sound.to_owned(), source: None };
        self.start(scene, cue, Some(fade(seconds, Easing::OutPowi(FADE_POWER))));
    }

    /// Only music fades in.
    fn start(&mut self, scene: &Scene, cue: Cue, fade_in: Option<Tween>) {
        let Ok(sound) = scene.sound(&cue.sound) else { return };
        let is_music = fade_in.is_some();
        let pitch = sound.pitch.0 + (sound.pitch.1 - sound.pitch.0) * self.random.f32();
        let pitch = if pitch.is_finite() { pitch.clamp(1.0 / 64.0, 64.0) } else { 1.0 };
        let level = voice::level(scene, &cue, sound, is_music, &self.volumes, self.master_volume);
        let mut samples = sound.clip.samples.volume(level.0).panning(level.1).playback_rate(f64::from(pitch));
        if is_music || sound.repeat && cue.source.is_some() {
            samples = samples.loop_region(..).fade_in_tween(fade_in);
        }
        if let Ok(handle) = self.manager.play(samples) {
            self.voices.push(Voice { cue, sound: sound.clone(), is_music, level, handle });
        }
    }
}

/// kira fades in decibels. Eased by this power, each half of a cross-fade is at about -4 dB in the middle, so the sum
/// stays as loud.
const FADE_POWER: i32 = 4;

fn fade(seconds: f32, easing: Easing) -> Tween {
    Tween { duration: Duration::try_from_secs_f32(seconds).unwrap_or_default(), easing, ..Tween::default() }
}

/// Fills `samples`, which are interleaved.
fn render(renderer: &mut Renderer, samples: &mut [f32], channels: u16) {
    renderer.on_start_processing();
    renderer.process(samples, channels);
}
