//! The facade that a game calls from its own macroquad loop.

mod failure;
mod game;
#[cfg(all(feature = "headless", not(target_arch = "wasm32")))]
mod headless;
mod highlight;
#[cfg(all(feature = "inspector", not(target_arch = "wasm32")))]
mod inspector;
mod notice;
mod renderer;
mod transition;
mod wheel;
mod window;

use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::Path;

use macroquad::math::Vec2;
use macroquad::miniquad::window::dpi_scale;

pub use self::game::{key_axis, open_window, run};
#[cfg(all(feature = "headless", not(target_arch = "wasm32")))]
pub use self::headless::Headless;
#[cfg(all(feature = "inspector", not(target_arch = "wasm32")))]
pub use self::inspector::Inspector;
use self::renderer::Renderer;
use self::transition::Curtain;
pub use self::transition::Transition;
pub use self::wheel::wheel_notches;
pub use self::window::WorldCamera;
pub(crate) use self::window::window_size;
use self::window::{with_gl, with_gl_later};
use crate::assets::Image;
use crate::error::{Error, Result, Traced};
use crate::frame::Screen;
use crate::gpu::{self, Stats};
use crate::scene::{NodeId, Scene};

/// A scene in macroquad's window. Make it, and drop it, inside the window's `main`.
pub struct Stage {
    /// What it shows. Assign another scene to switch; what the old one held on the GPU is freed.
    pub scene: Scene,
    /// It outlives the stage by up to a frame, to be freed while the window has a context.
    renderer: ManuallyDrop<Renderer>,
    /// Why the last frame left something out.
    fault: Option<Error>,
    /// The transition under way, after any that it interrupted.
    curtains: Vec<Curtain>,
}

impl Stage {
    /// Loads a scene file with all that it refers to, and compiles its shaders.
    pub async fn load(path: impl AsRef<Path>) -> Result<Self> {
        let mut stage = Self::new(Scene::load(path).await?);
        with_gl(|gl| stage.renderer.check(gl, &stage.scene))?;
        Ok(stage)
    }

    /// Shows a scene that is already loaded, or built in code.
    pub fn new(scene: Scene) -> Self {
        Self { scene, renderer: ManuallyDrop::new(with_gl(Renderer::new)), fault: None, curtains: Vec::new() }
    }

    /// [`Scene::update`].
    pub fn update(&mut self, seconds: f32) {
        self.scene.update(seconds);
    }

    /// Takes in whatever has been saved to the scene's file, or to any file that it uses. Call it once a frame.
    /// Returns whether the scene changed; [`Scene::merge`] tells what survives. It does nothing in a browser.
    ///
    /// After a broken save the scene carries on as it was. The error goes to standard error, and [`Self::draw`] shows
    /// it until it is fixed.
    pub fn reload_if_changed(&mut self) -> bool {
        let before = self.scene.reload_error().cloned();
        let reloaded = self.scene.reload_if_changed(|fresh| with_gl(|gl| self.renderer.check(gl, fresh)));
        if before.as_ref() != self.scene.reload_error() {
            let message = self.scene.reload_error().map_or("the scene loads again".to_owned(), Error::to_string);
            // A closed terminal is no reason to stop a game.
            writeln!(std::io::stderr(), "{message}\n").ok();
        }
        reloaded
    }

    /// Draws the scene on the window, over what macroquad has drawn so far.
    ///
    /// A material that does not compile is left out, logged once, and given by [`Self::fault`]. So is a frame that is
    /// past one of the [`limits`](crate::limits), and the window shows the error in its place.
    pub fn draw(&mut self) -> Stats {
        let stats = self.draw_scene();
        self.curtains.retain_mut(Curtain::draw);
        self.draw_reload_error();
        stats
    }

    fn draw_reload_error(&self) {
        self.scene.reload_error().inspect(|error| notice::draw(&error.to_string()));
    }

    fn draw_scene(&mut self) -> Stats {
        let (stats, outcome) = with_gl(|gl| self.renderer.draw_on_window(gl, &self.scene, window::size_px()));
        let fault = outcome.as_ref().err();
        if fault != self.fault.as_ref() {
            if let Some(fault) = fault {
                macroquad::logging::error!("{}", fault);
            }
            self.fault = fault.cloned();
        }
        if let Some(fault) = fault.filter(|_| stats.passes == 0) {
            notice::draw(&fault.to_string());
        }
        stats
    }

    /// Why the last [`Self::draw`] left something out, if it did.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Compiles a scene's materials now, rather than when they are first drawn. An error gives the file and line.
    pub fn check(&mut self, scene: &Scene) -> Result<()> {
        with_gl(|gl| self.renderer.check(gl, scene))
    }

    /// One frame of any size, drawn offscreen: a screenshot.
    pub fn render(&mut self, width: u32, height: u32) -> Result<Image> {
        with_gl(|gl| self.renderer.render(gl, &self.scene, width, height))
    }

    /// Waits until the GPU has finished drawing.
    pub fn finish(&mut self) {
        with_gl(gpu::finish);
    }

    /// The driver's name for the device.
    pub fn renderer(&self) -> String {
        with_gl(gpu::renderer_name)
    }

    /// The scene as it lies in the window, for picking and for converting positions.
    pub fn screen(&self) -> Screen<'_> {
        Screen::new(&self.scene, window::size_px(), dpi_scale())
    }

    /// [`Screen::pick`]: the node under a point such as `mouse_position()`.
    pub fn pick(&self, point: impl Into<Vec2>) -> Option<NodeId> {
        self.screen().pick(point)
    }

    /// [`Screen::screen_to_world`].
    #[track_caller]
    pub fn screen_to_world(&self, camera: &str, point: impl Into<Vec2>) -> Result<Vec2> {
        self.screen().screen_to_world(camera, point).traced()
    }

    /// [`Screen::world_to_screen`].
    #[track_caller]
    pub fn world_to_screen(&self, camera: &str, point: Vec2) -> Result<Vec2> {
        self.screen().world_to_screen(camera, point).traced()
    }

    /// For macroquad's `set_camera`, so that its drawing lands in the world as this camera of the scene sees it.
    #[track_caller]
    pub fn camera(&self, name: &str) -> Result<WorldCamera> {
        Ok(WorldCamera::new(self.screen().world_transform(name).traced()?, self.screen().viewport(name)?))
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let mut renderer = unsafe { ManuallyDrop::take(&mut self.renderer) };
        with_gl_later(move |gl| renderer.release(gl));
    }
}
