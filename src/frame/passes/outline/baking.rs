//! Decides when a ring's field is baked. Until then its body is drawn by its segments, which give the same ring.

use rustc_hash::FxHashMap;

use crate::frame::atlas::{Atlas, AtlasKey, AtlasRegion, AtlasSource};
use crate::frame::distance::Field;

/// The texels that one frame may bake.
const BUDGET: i32 = 1 << 18;
/// Baking a field takes about as long as drawing its segments this many times. A distorted field waits until it has
/// been wanted that often, as an animation passes through most of them only once.
const REQUESTS_TO_REPAY_BAKING: u8 = 8;
const MOST_REQUESTS_KEPT: usize = 4096;

#[derive(Default)]
pub(super) struct Baking {
    /// In this frame.
    texels_baked: i32,
    /// How often each distorted field has been wanted, and not found.
    requests: FxHashMap<AtlasKey, u8>,
}

impl Baking {
    pub fn find_or_bake(&mut self, atlas: &mut Atlas, field: Field, is_distorted: bool) -> Option<AtlasRegion> {
        if let Some(baked) = atlas.find(&field) {
            return Some(*baked);
        }
        if is_distorted {
            let requests = self.requests.entry(field.key()).or_default();
            *requests = requests.saturating_add(1);
            if *requests < REQUESTS_TO_REPAY_BAKING {
                return None;
            }
        }
        self.texels_baked = self.texels_baked.saturating_add(field.area().size().element_product());
        (self.texels_baked <= BUDGET).then(|| atlas.region(field))
    }

    pub fn end_frame(&mut self) {
        self.texels_baked = 0;
        if self.requests.len() > MOST_REQUESTS_KEPT {
            self.requests.clear();
        }
    }
}
