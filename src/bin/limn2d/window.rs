//! Opens macroquad's window, which can be done once in a process.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use limn2d::macroquad::Window;
use limn2d::macroquad::miniquad::conf::{Conf, LinuxBackend};

use crate::arguments::Size;
use crate::{Result, conclude};

/// Runs `program` in a window. When that ends so does the process, since on macOS the window's loop never returns.
///
/// Fails, without running it, if no window can be opened.
pub fn open(title: &str, size: Size, program: impl Future<Output = Result> + 'static) -> Result<(), &'static str> {
    let (window_width, window_height) = (size.width as i32, size.height as i32);
    let mut conf =
        Conf { window_title: title.to_owned(), window_width, window_height, high_dpi: true, ..Conf::default() };
    if std::env::var_os("DISPLAY").is_none() && std::env::var_os("WAYLAND_DISPLAY").is_some() {
        conf.platform.linux_backend = LinuxBackend::WaylandOnly;
    }

    // miniquad has no other way to say that there is no display than to panic.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let unused_hook = Rc::new(Cell::new(Some(usual_hook)));
    let restore_hook = move || unused_hook.take().map(panic::set_hook).is_some();
    let on_opening = restore_hook.clone();
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        Window::from_config(conf, async move {
            on_opening();
            std::process::exit(conclude(program.await).into());
        });
    }));
    let never_opened = restore_hook();
    match outcome {
        Ok(()) => Ok(()),
        Err(_) if never_opened => Err("there is no display to open a window on"),
        Err(later) => panic::resume_unwind(later),
    }
}
