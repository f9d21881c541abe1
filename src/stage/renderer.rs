//! Joins the planner to the GPU. A window and a headless context each hold one.

use macroquad::math::{IVec2, ivec2};

use crate::assets::Image;
use crate::error::{Error, Result};
use crate::frame::{Output, Planner, TextureId};
use crate::gpu::{self, Gl, Gpu, Stats};
use crate::scene::Scene;

pub(crate) struct Renderer {
    pub planner: Planner,
    pub gpu: Gpu,
    largest_texture: i32,
}

impl Renderer {
    pub fn new(gl: Gl) -> Self {
        let device = gpu::device(gl);
        Self { planner: Planner::new(device), gpu: Gpu::default(), largest_texture: device.largest_texture }
    }

    /// Gives what was drawn, and why anything was left out.
    pub fn draw_on_window(&mut self, gl: Gl, scene: &Scene, size: IVec2) -> (Stats, Result<()>) {
        self.draw(gl, scene, Output { size, is_window: true })
    }

    pub fn draw_offscreen(&mut self, gl: Gl, scene: &Scene, width: u32, height: u32) -> Result<Stats> {
        Image::check_size(width, height).map_err(Error::Argument)?;
        let (size, largest) = (ivec2(width as i32, height as i32), self.largest_texture);
        if size.max_element() > largest {
            return Err(Error::Gl(format!("{width}x{height} is past this GPU's limit of {largest} pixels a side")));
        }
        let (stats, outcome) = self.draw(gl, scene, Output { size, is_window: false });
        outcome.map(|()| stats)
    }

    fn draw(&mut self, gl: Gl, scene: &Scene, output: Output) -> (Stats, Result<()>) {
        match self.planner.plan(scene, output) {
            Ok(plan) => self.gpu.run(gl, plan, output.size),
            Err(error) => (Stats::default(), Err(error)),
        }
    }

    pub fn render(&mut self, gl: Gl, scene: &Scene, width: u32, height: u32) -> Result<Image> {
        self.draw_offscreen(gl, scene, width, height)?;
        Ok(self.gpu.read(gl, TextureId::Output).expect("the plan drew on an offscreen output of a checked size"))
    }

    /// Compiles every material that the scene has.
    pub fn check(&mut self, gl: Gl, scene: &Scene) -> Result<()> {
        scene.materials_in_use().try_for_each(|material| self.gpu.check(gl, material))
    }

    pub fn release(&mut self, gl: Gl) {
        self.gpu.release(gl);
    }
}
