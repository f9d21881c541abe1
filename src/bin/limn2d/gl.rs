//! An OpenGL context for the commands that draw without showing anything.

use limn2d::{Headless, Image, Scene, Stage};

use crate::arguments::Size;
use crate::{Result, window};

pub enum Gl {
    Headless(Box<Headless>),
    Window(Box<Stage>),
}

/// Runs `work` with a context from EGL. Windows and macOS have no EGL, so there a small window lends its context,
/// and the process ends with `work`. Where there is neither, `work` is given the reason.
pub fn with_context(work: impl FnOnce(Result<Gl>) -> Result + 'static) -> Result {
    let no_egl = match Headless::new() {
        Ok(headless) => return work(Ok(Gl::Headless(headless.into()))),
        Err(cause) => cause,
    };
    // Either the window or the failure to open one gets to run it.
    let work = std::rc::Rc::new(std::cell::Cell::new(Some(work)));
    let run = move |gl| work.take().map_or(Ok(()), |work| work(gl));
    let run_in_window = run.clone();
    let program = async move { run_in_window(Ok(Gl::Window(Stage::new(Scene::default()).into()))) };
    window::open("limn2d", Size { width: 320, height: 64 }, program).or_else(|no_window| {
        // Only Linux is expected to have EGL, so its lack is no news elsewhere.
        let cause =
            if cfg!(target_os = "linux") { format!("{no_egl}; and {no_window}") } else { no_window.to_string() };
        run(Err(cause.into()))
    })
}

impl Gl {
    /// Compiles the scene's materials.
    pub fn check(&mut self, scene: &Scene) -> limn2d::Result<()> {
        match self {
            Self::Headless(headless) => headless.check(scene),
            Self::Window(stage) => stage.check(scene),
        }
    }

    pub fn render(&mut self, scene: &mut Scene, Size { width, height }: Size) -> limn2d::Result<Image> {
        match self {
            Self::Headless(headless) => headless.render(scene, width, height),
            Self::Window(stage) => {
                std::mem::swap(scene, &mut stage.scene);
                let picture = stage.render(width, height);
                std::mem::swap(scene, &mut stage.scene);
                picture
            }
        }
    }
}
