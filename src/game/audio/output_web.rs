//! A browser's sound, through the page's `devices.js`. There is no thread, so each frame mixes a little way ahead.

use kira::backend::Renderer;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Gives the sample rate, or 0 if the browser has no sound.
    safe fn limn2d_open_sound() -> u32;
    safe fn limn2d_sound_is_live() -> bool;
    /// How many samples the page wants now.
    safe fn limn2d_sound_wanted() -> usize;
    fn limn2d_queue_sound(samples: *const [f32; 2], count: usize);
}

pub(super) struct Output {
    renderer: Renderer,
    samples: Vec<[f32; 2]>,
}

impl Output {
    /// `renderer` is told the sample rate.
    pub fn open(renderer: impl FnOnce(u32) -> Renderer) -> Result<Self, &'static str> {
        match limn2d_open_sound() {
            0 => Err("this browser has no Web Audio"),
            sample_rate => Ok(Self { renderer: renderer(sample_rate), samples: Vec::new() }),
        }
    }

    pub fn is_live(&self) -> bool {
        limn2d_sound_is_live()
    }

    pub fn refill(&mut self) {
        self.samples.resize(limn2d_sound_wanted(), [0.0; 2]);
        if !self.samples.is_empty() {
            super::render(&mut self.renderer, self.samples.as_flattened_mut(), 2);
            // SAFETY: the page only copies this slice.
            unsafe { limn2d_queue_sound(self.samples.as_ptr(), self.samples.len()) };
        }
    }
}
