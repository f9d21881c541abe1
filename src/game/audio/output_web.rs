//! A browser's sound. There is no thread, so between frames the page's `devices.js` asks for samples a little way ahead.

use kira::backend::Renderer;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Gives the sample rate, or 0 if the browser has no sound.
    safe fn limn2d_open_sound() -> u32;
    safe fn limn2d_sound_is_live() -> bool;
    /// The page passes this address to [`limn2d_mix_sound`] until it is told to stop.
    fn limn2d_start_sound(mixer: *mut ());
    safe fn limn2d_stop_sound(mixer: *mut ());
}

struct Mixer {
    renderer: Renderer,
    samples: Vec<[f32; 2]>,
}

/// Owns a [`Mixer`] that is on loan to the page.
pub(super) struct Output(*mut Mixer);

impl Output {
    /// `renderer` is told the sample rate.
    pub fn open(renderer: impl FnOnce(u32) -> Renderer) -> Result<Self, &'static str> {
        let sample_rate = limn2d_open_sound();
        if sample_rate == 0 {
            return Err("this browser has no Web Audio");
        }
        let mixer = Box::into_raw(Box::new(Mixer { renderer: renderer(sample_rate), samples: Vec::new() }));
        // SAFETY: the mixer lives until `drop` has stopped the page.
        unsafe { limn2d_start_sound(mixer.cast()) };
        Ok(Self(mixer))
    }

    pub fn is_live(&self) -> bool {
        limn2d_sound_is_live()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        limn2d_stop_sound(self.0.cast());
        // SAFETY: it came from a `Box`, and the page has just forgotten it.
        drop(unsafe { Box::from_raw(self.0) });
    }
}

/// Gives the next `count` samples, which the page copies at once.
#[unsafe(no_mangle)]
unsafe extern "C" fn limn2d_mix_sound(mixer: *mut Mixer, count: usize) -> *const [f32; 2] {
    // SAFETY: the page passes a live mixer, and nothing else borrows it.
    let Mixer { renderer, samples } = unsafe { &mut *mixer };
    samples.resize(count, [0.0; 2]);
    super::render(renderer, samples.as_flattened_mut(), 2);
    samples.as_ptr()
}
