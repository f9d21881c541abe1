//! Rendering with no window.

use super::renderer::Renderer;
use crate::assets::Image;
use crate::error::Result;
use crate::gpu::{self, Egl, Stats};
use crate::scene::Scene;

/// Draws scenes offscreen through EGL, with the renderer that a window uses. For tools and tests.
///
/// It stays on the thread that made it. Any number of threads can each have their own.
pub struct Headless {
    egl: Egl,
    renderer: Renderer,
}

impl Headless {
    /// Fails where there is no EGL, as on Windows and macOS.
    pub fn new() -> Result<Self> {
        let mut egl = Egl::new()?;
        Ok(Self { renderer: Renderer::new(egl.gl()), egl })
    }

    /// One frame. Fails if it or its targets are past a limit, or a material does not compile.
    pub fn render(&mut self, scene: &Scene, width: u32, height: u32) -> Result<Image> {
        self.renderer.render(self.egl.gl(), scene, width, height)
    }

    /// Like [`Self::render`], but does not wait for the picture or read it back.
    pub fn draw(&mut self, scene: &Scene, width: u32, height: u32) -> Result<Stats> {
        self.renderer.draw_offscreen(self.egl.gl(), scene, width, height)
    }

    /// Waits until the GPU has finished drawing.
    pub fn finish(&mut self) {
        gpu::finish(self.egl.gl());
    }

    /// Compiles each of the scene's materials. An error gives the file and line.
    pub fn check(&mut self, scene: &Scene) -> Result<()> {
        self.renderer.check(self.egl.gl(), scene)
    }

    /// The driver's name for the device.
    pub fn renderer(&mut self) -> String {
        gpu::renderer_name(self.egl.gl())
    }
}
