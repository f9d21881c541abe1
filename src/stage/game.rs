//! What every game asks of macroquad: a window, a direction from two keys, and the wheel in notches.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use macroquad::Window;
use macroquad::input::{KeyCode, is_key_down, mouse_wheel};
use macroquad::miniquad::conf::{Conf, LinuxBackend};

use crate::error::{Error, Result};

/// Runs `game` in a resizable, high-DPI window of `size`. If it fails, or there is no display, prints why and
/// exits with status 1.
///
/// `#[macroquad::main]` works too, and takes any other window settings.
pub fn run<E: Display>(title: &str, size: (i32, i32), game: impl Future<Output = Result<(), E>> + 'static) {
    open_window(title, size, async { game.await.unwrap_or_else(fail) }).unwrap_or_else(fail);
}

fn fail(error: impl Display) {
    macroquad::logging::error!("{}", error);
    // A page has no status to give.
    #[cfg(not(target_arch = "wasm32"))]
    std::process::exit(1);
}

/// Like [`run`], for a program that has something else to do when there is no display. It works once in a process.
pub fn open_window(title: &str, size: (i32, i32), program: impl Future<Output = ()> + 'static) -> Result<()> {
    let (window_width, window_height) = size;
    let mut conf =
        Conf { window_title: title.to_owned(), window_width, window_height, high_dpi: true, ..Conf::default() };
    if std::env::var_os("DISPLAY").is_none() && std::env::var_os("WAYLAND_DISPLAY").is_some() {
        conf.platform.linux_backend = LinuxBackend::WaylandOnly;
    }
    // A panic that cannot be caught, as in a browser, must not be silenced.
    if cfg!(panic = "abort") {
        Window::from_config(conf, program);
        return Ok(());
    }

    // miniquad has no other way to say that there is no display than to panic.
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
        Err(_) if never_opened => Err(Error::Gl("there is no display to open a window on".to_owned())),
        Err(later) => panic::resume_unwind(later),
    }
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
