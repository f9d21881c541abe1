//! Keeps each light's shadow map for the next frame, as most lights and what stands round them are still.

use rustc_hash::FxHashMap;

use super::casters::Casters;
use super::lights::PlacedLight;
use super::shadow_map::ShadowMap;
use crate::frame::workers::Workers;
use crate::scene::{NodeId, Tree};

/// Checking fewer maps takes less time than waking a worker does.
const CHECKS_PER_JOB: usize = 32;

/// A camera's index, and a light's node.
type Key = (u32, NodeId);

/// What every light of a view is traced against.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub casters: &'a Casters,
    pub tree: &'a Tree,
    pub most_directions: i32,
}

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
        Surroundings { casters, tree, most_directions }: Surroundings,
        workers: &Workers,
    ) -> &mut [ShadowMap] {
        let start = self.keys.len();
        self.keys.extend(lights.iter().map(|light| (camera, light.node)));
        self.maps.extend(self.keys[start..].iter().map(|key| self.last_frame.remove(key).unwrap_or_default()));
        let mut all = Vec::from_iter(self.maps[start..].iter_mut().zip(lights).map(|(map, light)| (map, light, false)));
        workers.for_each(&mut all, CHECKS_PER_JOB, |_, (map, light, is_outdated)| {
            *is_outdated = map.is_outdated(light, casters, tree);
        });
        all.retain(|&(.., is_outdated)| is_outdated);
        workers.for_each(&mut all, 1, |_, (map, light, _)| map.trace(light, most_directions));
        &mut self.maps[start..]
    }

    /// Drops the maps that this plan had no use for, or all of them if its uploads will not be carried out.
    pub fn end_plan(&mut self, will_run: bool) {
        self.last_frame.clear();
        self.last_frame.extend(self.keys.drain(..).zip(self.maps.drain(..)).filter(|_| will_run));
    }
}
