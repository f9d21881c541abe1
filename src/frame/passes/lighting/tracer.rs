//! Shares the tracing of shadow maps out among the processor's cores. A browser gives it only one.

#[cfg(not(target_arch = "wasm32"))]
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::lights::PlacedLight;
use super::shadow_map::{ShadowMap, Surroundings};

/// How many lights to trace at once. It bounds the memory of their maps.
pub(super) const LIGHTS_PER_ROUND: usize = 128;

#[derive(Default)]
pub(super) struct Tracer {
    maps: Vec<ShadowMap>,
    /// It starts when it is first needed. In rayon's global pool, a frame would wait for the game's own jobs.
    #[cfg(not(target_arch = "wasm32"))]
    pool: std::cell::OnceCell<Option<ThreadPool>>,
}

impl Tracer {
    /// Gives a map for each light.
    pub fn trace(&mut self, lights: &[PlacedLight], surroundings: Surroundings) -> &[ShadowMap] {
        self.maps.resize_with(self.maps.len().max(lights.len()), ShadowMap::default);
        let maps = &mut self.maps[..lights.len()];
        let trace = |(map, light): (&mut ShadowMap, &PlacedLight)| map.trace(light, surroundings);
        #[cfg(not(target_arch = "wasm32"))]
        if lights.iter().filter(|light| light.casts_shadows).count() > 1
            && let Some(pool) = self.pool.get_or_init(|| ThreadPoolBuilder::new().build().ok())
        {
            pool.install(|| maps.par_iter_mut().zip(lights).for_each(trace));
            return maps;
        }
        maps.iter_mut().zip(lights).for_each(trace);
        maps
    }
}
