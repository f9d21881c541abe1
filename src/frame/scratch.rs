//! The sizes of the textures that passes work in.

use macroquad::math::IVec2;
use rustc_hash::FxHashMap;

use super::plan::{Plan, Surface};
use super::textures::{Scratch, TextureId};

/// Sizes the scratch textures, so that they are seldom made again.
#[derive(Default)]
pub(crate) struct ScratchSizes {
    /// For each texture, the most that was asked of it in the last span of frames, and in this one.
    peaks: FxHashMap<Scratch, [IVec2; 2]>,
    frames: u32,
}

impl ScratchSizes {
    /// A texture shrinks to the most that was asked of it in this many frames.
    const FRAMES_REMEMBERED: u32 = 120;
    const STEP: i32 = 96;

    /// Begins a pass on a scratch texture of at least this size. What it holds is undefined.
    pub fn begin(&mut self, texture: Scratch, size: IVec2, plan: &mut Plan) {
        let [_, current] = self.peaks.entry(texture).or_default();
        *current = current.max((size + Self::STEP - 1) / Self::STEP * Self::STEP);
        plan.begin(Surface::Texture(TextureId::Scratch(texture)));
    }

    /// Ends a frame, and adds the textures to its plan.
    pub(super) fn finish(&mut self, largest_texture: i32, plan: &mut Plan) {
        let size = |[last, current]: [IVec2; 2]| last.max(current).clamp(IVec2::ONE, IVec2::splat(largest_texture));
        plan.textures.extend(self.peaks.iter().map(|(&texture, &peaks)| (TextureId::Scratch(texture), size(peaks))));
        self.frames = (self.frames + 1) % Self::FRAMES_REMEMBERED;
        if self.frames == 0 {
            self.peaks.retain(|_, peaks| {
                *peaks = [peaks[1], IVec2::ZERO];
                peaks[0] != IVec2::ZERO
            });
        }
    }
}
