//! What every game asks of macroquad: a window, a direction from two keys, and the wheel in notches.

use std::fmt::Display;

use macroquad::Window;
use macroquad::input::{KeyCode, is_key_down, mouse_wheel};
use macroquad::window::Conf;

/// Runs `game` in a resizable, high-DPI window of `size`. If it fails, prints why and exits with status 1.
///
/// `#[macroquad::main]` works too, and takes any other window settings.
pub fn run<E: Display>(title: &str, size: (i32, i32), game: impl Future<Output = Result<(), E>> + 'static) {
    let (window_width, window_height) = size;
    let conf = Conf { window_title: title.to_owned(), window_width, window_height, high_dpi: true, ..Conf::default() };
    Window::from_config(conf, async {
        if let Err(error) = game.await {
            macroquad::logging::error!("{}", error);
            // A page has no status to give.
            #[cfg(not(target_arch = "wasm32"))]
            std::process::exit(1);
        }
    });
}

/// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
pub fn key_axis(negative: KeyCode, positive: KeyCode) -> f32 {
    f32::from(is_key_down(positive)) - f32::from(is_key_down(negative))
}

/// How far the wheel has turned in this frame, away from the user. macroquad's own units differ by system.
pub fn wheel_notches() -> f32 {
    const NOTCH: f32 = if cfg!(windows) {
        120.0
    } else if cfg!(target_arch = "wasm32") {
        100.0
    } else if cfg!(target_os = "macos") {
        10.0
    } else {
        1.0
    };
    mouse_wheel().1 / NOTCH
}
