//! The mouse wheel, in notches on every system.

use macroquad::experimental::collections::storage;
use macroquad::input::{mouse_wheel, utils};
use macroquad::miniquad::EventHandler;

/// How far the wheel has turned in this frame, away from the user. macroquad's own units differ by system.
pub fn wheel_notches() -> f32 {
    storage::try_get::<Turned>().map_or_else(|| notches(mouse_wheel().1), |turned| turned.0)
}

/// Adds up each frame's wheel events, of which macroquad keeps only the last.
pub(super) struct WheelCounter {
    subscriber: usize,
}

impl WheelCounter {
    pub fn new() -> Self {
        Self { subscriber: utils::register_input_subscriber() }
    }

    /// To be called at the start of each frame.
    pub fn update(&self) {
        let mut turned = Turned(0.0);
        utils::repeat_all_miniquad_input(&mut turned, self.subscriber);
        storage::store(turned);
    }
}

/// The notches of one frame.
struct Turned(f32);

impl EventHandler for Turned {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        self.0 += notches(y);
    }
}

fn notches(delta: f32) -> f32 {
    const POINTS_PER_NOTCH: f32 = 100.0;
    let per_notch = if cfg!(windows) {
        120.0
    } else if cfg!(target_arch = "wasm32") {
        POINTS_PER_NOTCH
    } else if cfg!(target_os = "macos") {
        // miniquad does not say which device it was. A trackpad gives whole points, and a wheel ten times a number
        // of lines that the system has accelerated by some fraction.
        if delta.fract() == 0.0 { POINTS_PER_NOTCH } else { 10.0 }
    } else {
        1.0
    };
    delta / per_notch
}
