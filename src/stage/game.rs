//! Opens macroquad's window, and runs a game in it.

use std::cell::Cell;
use std::fmt::Display;
use std::future::poll_fn;
use std::panic::{self, AssertUnwindSafe};
use std::pin::pin;
use std::rc::Rc;

use macroquad::Window;
use macroquad::input::{KeyCode, is_key_down};
use macroquad::math::ivec2;
use macroquad::miniquad::conf::{Conf, LinuxBackend, WaylandDecorations};
use macroquad::miniquad::window::{dpi_scale, set_ime_enabled, set_window_size};

use super::failure::Failure;
use super::wheel::WheelCounter;
use super::window::size_px;
use crate::error::{Error, Result};

/// Runs `game` in a resizable window of `size`, which grows with the screen's scale.
///
/// If the game fails or panics, the message goes to standard error and fills the window, with the line of the game's
/// code that it came from. Closing the window then exits with status 1, or 101 after a panic. If no window can be
/// opened, this prints why and exits with status 1.
///
/// `#[macroquad::main]` works too, and takes any other window settings.
pub fn run<E: Display>(title: &str, size: (i32, i32), game: impl Future<Output = Result<(), E>> + 'static) {
    let program = async {
        if let Some(failure) = Failure::of(game).await {
            failure.show().await;
        }
    };
    if let Err(error) = open_window(title, size, program) {
        macroquad::logging::error!("{}", error);
        std::process::exit(1);
    }
}

/// Like [`run`], for a program that has something else to do when there is no display. It works once in a process.
pub fn open_window(title: &str, size: (i32, i32), program: impl Future<Output = ()> + 'static) -> Result<()> {
    let (window_width, window_height) = size;
    let mut conf =
        Conf { window_title: title.to_owned(), window_width, window_height, high_dpi: true, ..Conf::default() };
    // miniquad's default is 1, which EGL takes as a minimum. Multisampling is slow, and blurs the edges of quads.
    conf.sample_count = 0;
    let [has_x11, has_wayland] = ["DISPLAY", "WAYLAND_DISPLAY"].map(|name| std::env::var_os(name).is_some());
    if has_wayland && !has_x11 {
        conf.platform.linux_backend = LinuxBackend::WaylandOnly;
        // miniquad panics with libdecor where that has no plugin, and with its own border once the window is full screen.
        conf.platform.wayland_decorations = WaylandDecorations::ServerOnly;
    }
    if cfg!(target_os = "linux") && !has_x11 && !has_wayland {
        return Err(Error::Gl("there is no display to open a window on".to_owned()));
    }
    let program = in_prepared_window(size, program);
    // A panic that cannot be caught, as in a browser, must not be silenced.
    if cfg!(panic = "abort") {
        Window::from_config(conf, program);
        return Ok(());
    }

    // miniquad has no other way to say that it cannot open a window than to panic.
    let unused_hook = Rc::new(Cell::new(Some(panic::take_hook())));
    panic::set_hook(Box::new(|_| {}));
    let restore_hook = move || unused_hook.take().map(panic::set_hook).is_some();
    let on_opening = restore_hook.clone();
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        Window::from_config(conf, async move {
            on_opening();
            program.await;
        });
    }));
    let never_opened = restore_hook();
    match outcome {
        Ok(()) => Ok(()),
        Err(panic) if never_opened => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(why_no_window(text.unwrap_or("miniquad failed")))
        }
        Err(later) => panic::resume_unwind(later),
    }
}

/// Explains the message that miniquad panicked with.
fn why_no_window(message: &str) -> Error {
    Error::Gl(if message.contains("XOpenDisplay") {
        "there is no display to open a window on: the X server in DISPLAY does not answer".to_owned()
    } else if message.contains("backend failed") {
        format!("cannot open a window: {message}")
    } else {
        format!("cannot open a window; the graphics driver may be missing, or lack OpenGL ({message})")
    })
}

/// Runs `program` once the window behaves the same way on every system.
async fn in_prepared_window((width, height): (i32, i32), program: impl Future<Output = ()>) {
    // Windows and X11 take the size as physical pixels, where the others have already scaled it.
    let is_unscaled = !cfg!(target_arch = "wasm32") && size_px() == ivec2(width, height);
    if is_unscaled && dpi_scale() > 1.0 {
        let [width_px, height_px] = [width, height].map(|points| (points as f32 * dpi_scale()).round() as u32);
        set_window_size(width_px, height_px);
    }
    // Otherwise Windows opens the input method over keys such as WASD.
    set_ime_enabled(false);

    let (wheel, mut program) = (WheelCounter::new(), pin!(program));
    // macroquad polls once a frame.
    poll_fn(|context| {
        wheel.update();
        program.as_mut().poll(context)
    })
    .await;
}

/// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
pub fn key_axis(negative: KeyCode, positive: KeyCode) -> f32 {
    f32::from(is_key_down(positive)) - f32::from(is_key_down(negative))
}
