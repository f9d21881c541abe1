//! Opens macroquad's window, which can be done once in a process.

use crate::arguments::Size;
use crate::{Result, report_outcome};

/// Runs `program` in a window. When that ends so does the process, since on macOS the window's loop never returns.
///
/// Fails, without running it, if no window can be opened.
pub fn open(title: &str, size: Size, program: impl Future<Output = Result> + 'static) -> limn2d::Result<()> {
    let whole = async { std::process::exit(report_outcome(program.await).into()) };
    limn2d::open_window(title, (size.width as i32, size.height as i32), whole)
}
