//! One sound as it plays: how loud it is, and on which side.

use std::collections::BTreeMap;

use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{Decibels, Panning, Tween};
use macroquad::math::Vec2;

use crate::scene::{Cue, NodeId, Scene, Sound};

/// The panning at the edge of the screen. A sound in one ear alone is unpleasant on headphones.
const WIDEST_PANNING: f32 = 0.8;

pub(super) struct Voice {
    pub cue: Cue,
    /// As it was when the voice started.
    pub sound: Sound,
    pub is_music: bool,
    pub level: (Decibels, Panning),
    pub handle: StaticSoundHandle,
}

impl Voice {
    /// Whether its file has been saved again, with other contents.
    pub fn is_outdated(&self, scene: &Scene) -> bool {
        let clip = &self.sound.clip;
        scene.sounds.get(&self.cue.sound).is_some_and(|now| now.clip.path() == clip.path() && now.clip != *clip)
    }

    pub fn is_playing(&self) -> bool {
        self.handle.state() != PlaybackState::Stopped
    }

    /// Brings its level up to date. Returns false if it has ended with its node.
    pub fn follow(&mut self, scene: &Scene, volumes: &BTreeMap<String, f32>, master: f32) -> bool {
        // Another scene may use the same name for another sound.
        let current = scene.sounds.get(&self.cue.sound).filter(|now| now.clip.path() == self.sound.clip.path());
        if let Some((node, place)) = &mut self.cue.source {
            match current.and(scene.world_position(*node)) {
                Some(now) => *place = now,
                None if self.sound.repeat => {
                    self.handle.stop(Tween::default());
                    return false;
                }
                None => {}
            }
        }
        let level = level(scene, &self.cue, current.unwrap_or(&self.sound), self.is_music, volumes, master);
        if std::mem::replace(&mut self.level, level) != level {
            self.handle.set_volume(level.0, Tween::default());
            self.handle.set_panning(level.1, Tween::default());
        }
        true
    }
}

pub(super) fn level(
    scene: &Scene,
    cue: &Cue,
    sound: &Sound,
    is_music: bool,
    volumes: &BTreeMap<String, f32>,
    master: f32,
) -> (Decibels, Panning) {
    let group = sound.group.as_deref().unwrap_or(if is_music { "music" } else { "effects" });
    let (side, distance) = cue.source.and_then(|(node, place)| locate(scene, node, place)).unwrap_or_default();
    let nearness = sound.range.map_or(1.0, |range| (1.0 - distance / range).max(0.0));
    let amplitude = master * volumes.get(group).unwrap_or(&1.0) * sound.volume * nearness;
    let decibels = Some(20.0 * amplitude.log10()).filter(|decibels| decibels.is_finite());
    (decibels.map_or(Decibels::SILENCE, Decibels), Panning(side * WIDEST_PANNING))
}

/// Where a world point shows, from -1 at the left of the screen to 1 at the right, and how far it is from the middle of
/// the view. Of the cameras that draw the node, the nearest listens.
fn locate(scene: &Scene, node: NodeId, place: Vec2) -> Option<(f32, f32)> {
    let screen = scene.on_screen(scene.size);
    let sees = |layers| scene.get(node).is_none() || scene.seen_layers_of(node).intersects(layers);
    let cameras = scene.cameras.iter().filter(|camera| camera.target.is_none() && sees(camera.layers));
    let heard = cameras.filter_map(|camera| {
        let (view, point) = (screen.viewport(&camera.name).ok()?, screen.world_to_screen(&camera.name, place).ok()?);
        let middle = screen.screen_to_world(&camera.name, view.center()).ok()?;
        let side = point.x.clamp(view.left(), view.right()) / scene.size.x * 2.0 - 1.0;
        side.is_finite().then(|| (side, middle.distance(place)))
    });
    heard.min_by(|a, b| a.1.total_cmp(&b.1))
}
