//! Sizes the offscreen textures that are used within a frame, so that they are seldom made again.

use macroquad::math::IVec2;
use rustc_hash::FxHashMap;

use super::plan::{Plan, TextureId};

/// A texture shrinks to the most that was asked of it in this many frames.
const FRAMES_REMEMBERED: u32 = 120;
const STEP: i32 = 96;

#[derive(Default)]
pub(crate) struct Scratch {
    /// For each texture, the most that was asked of it in the last span of frames, and in this one.
    peaks: FxHashMap<TextureId, [IVec2; 2]>,
    frames: u32,
}

impl Scratch {
    /// Makes sure that `texture` is at least this large in this frame.
    pub fn reserve(&mut self, texture: TextureId, size: IVec2) {
        let [_, current] = self.peaks.entry(texture).or_default();
        *current = current.max((size + STEP - 1) / STEP * STEP);
    }

    pub fn finish(&mut self, largest_texture: i32, plan: &mut Plan) {
        let size = |[last, current]: [IVec2; 2]| last.max(current).clamp(IVec2::ONE, IVec2::splat(largest_texture));
        plan.textures.extend(self.peaks.iter().map(|(&texture, &peaks)| (texture, size(peaks))));
        self.frames = (self.frames + 1) % FRAMES_REMEMBERED;
        if self.frames == 0 {
            self.peaks.retain(|_, peaks| {
                *peaks = [peaks[1], IVec2::ZERO];
                peaks[0] != IVec2::ZERO
            });
        }
    }
}
