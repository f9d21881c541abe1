//! Keeps each light's shadow map for the next frame, as most lights and what stands round them are still.

use rustc_hash::FxHashMap;

use super::lights::PlacedLight;
use super::shadow_map::{ShadowMap, Surroundings};
use crate::frame::workers::Workers;
use crate::scene::NodeId;

/// Checking this many maps takes about as long as waking the workers does.
const MOST_TO_CHECK_ALONE: usize = 64;

/// A camera's index, and a light's node.
type Key = (u32, NodeId);

#[derive(Default)]
pub(super) struct ShadowMaps {
    last_frame: FxHashMap<Key, ShadowMap>,
    /// Those of this frame.
    keys: Vec<Key>,
    maps: Vec<ShadowMap>,
}

impl ShadowMaps {
    /// Gives an up-to-date map for each of a camera's lights.
    pub fn of(
        &mut self,
        camera: u32,
        lights: &[PlacedLight],
        surroundings: Surroundings,
        workers: &Workers,
    ) -> &mut [ShadowMap] {
        let start = self.keys.len();
        self.keys.extend(lights.iter().map(|light| (camera, light.node)));
        self.maps.extend(self.keys[start..].iter().map(|key| self.last_frame.remove(key).unwrap_or_default()));
        let maps = &mut self.maps[start..];
        // Most often none is outdated, and then a few need not wake the workers.
        let mut pairs = maps.iter_mut().zip(lights);
        if lights.len() > MOST_TO_CHECK_ALONE || pairs.any(|(map, light)| map.look_again(light, surroundings)) {
            workers.for_each(maps, |nth, map| map.update(&lights[nth], surroundings));
        }
        maps
    }

    /// Drops the maps that this plan had no use for, or all of them if its uploads will not be carried out.
    pub fn end_plan(&mut self, will_run: bool) {
        self.last_frame.clear();
        self.last_frame.extend(self.keys.drain(..).zip(self.maps.drain(..)).filter(|_| will_run));
    }
}
