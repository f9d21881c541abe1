//! Joins the planner to the GPU. A window and a headless context each hold one.

use macroquad::math::{IVec2, ivec2};

use crate::assets::Image;
use crate::error::{Error, Result};
use crate::frame::{Output, Planner, TextureId};
use crate::geometry::Bounds;
use crate::gpu::{self, Gl, Gpu, Stats};
use crate::limits;
use crate::scene::{Camera, Fit, Scene};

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

    pub fn draw_on_window(&mut self, gl: Gl, scene: &Scene, size: IVec2) -> Result<Stats> {
        self.draw(gl, scene, Output { size, is_window: true })
    }

    pub fn draw_offscreen(&mut self, gl: Gl, scene: &Scene, width: u32, height: u32) -> Result<Stats> {
        Image::check_size(width, height).map_err(Error::Argument)?;
        let (size, largest) = (ivec2(width as i32, height as i32), self.largest_texture);
        if size.max_element() > largest {
            return Err(Error::Gl(format!("{width}x{height} is past this GPU's limit of {largest} pixels a side")));
        }
        self.draw(gl, scene, Output { size, is_window: false })
    }

    fn draw(&mut self, gl: Gl, scene: &Scene, output: Output) -> Result<Stats> {
        check_offscreen_pixels(scene, output.size)?;
        let (mut stats, mut fault) = (Stats::default(), None);
        self.planner.plan(scene, output, &mut |plan| {
            let outcome = self.gpu.run(gl, plan, output.size, &mut stats);
            fault = fault.take().or(outcome.err());
        });
        fault.map_or(Ok(stats), Err)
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

/// A camera takes a texture of its viewport's size for its target, and up to two more for its shader effects.
pub(super) fn check_offscreen_pixels(scene: &Scene, output: IVec2) -> Result<()> {
    let textures = |camera: &Camera| usize::from(camera.target.is_some()) + camera.materials().take(2).count();
    let share = |camera: &Camera| Bounds::from(camera.viewport).intersection(Bounds::UNIT).area();
    let visible = scene.cameras.iter().filter(|camera| camera.visible);
    let pictures: f32 = visible.map(|camera| textures(camera) as f32 * share(camera)).sum();
    let picture = if scene.fit == Fit::Integer { scene.size } else { output.as_vec2() };
    if pictures * picture.element_product() > limits::OFFSCREEN_PIXELS as f32 {
        let most = limits::OFFSCREEN_PIXELS >> 20;
        let cause = format!("the cameras' targets and shader effects are past the limit of {most} megapixels");
        return Err(Error::Argument(cause));
    }
    Ok(())
}

#[cfg(all(test, feature = "headless", feature = "text"))]
mod tests {
    use super::*;
    use crate::frame::Device;
    use crate::gpu::Egl;
    use crate::{Align, Filter, Layout, Node, Sprite, Stroke};
    use macroquad::color::Color;
    use macroquad::math::Vec2;

    /// Large ones that overlap, in each alignment: whole, sliced, and just out of view.
    fn stroked_discs() -> Scene {
        let alpha = |i: i32| 255 * u8::from((ivec2(i % 128, i / 128) - 64).length_squared() < 3600);
        let disc =
            Image::from_rgba(128, 128, (0..128 * 128).flat_map(|i| [0, 90, i as u8, alpha(i)]).collect()).unwrap();
        let mut scene = Scene::default();
        for (row, align) in [Align::Inner, Align::Center, Align::Outer].into_iter().enumerate() {
            let stroke = Some(Stroke { align, ..Stroke::new(macroquad::color::GOLD, 20.0) }.into());
            let (whole, y) = (Sprite { stroke, ..Sprite::new(disc.clone()) }, 150.0 + 90.0 * row as f32);
            let layout = Some(Layout::Sliced { size: Vec2::splat(300.0), borders: [20.0; 4] }.into());
            scene.spawn(Node { scale: Vec2::splat(5.0), ..Node::new(whole.clone()) }.at(-330.0, y));
            scene.spawn(Node::new(Sprite { layout, ..whole.clone() }).at(300.0 + y, y));
            scene.spawn(Node::new(whole).at(200.0, y));
        }
        scene
    }

    #[test]
    fn frames_planned_for_a_gpu_and_for_software_show_the_same() {
        let mut egl = Egl::new().unwrap();
        let files = ["scenes/forest.ron", "scenes/gallery.ron", "scenes/classic_outer.ron"];
        let scenes = files.map(|path| (path, Scene::read(path, &mut crate::Files::default()).unwrap()));
        for (path, scene) in scenes.into_iter().chain([("strokes", stroked_discs())]) {
            let [hardware, software] = [(false, 100), (true, 0)].map(|(software, cells_per_quad)| {
                let planner =
                    Planner::new(Device { software, swarms: !software, cells_per_quad, ..gpu::device(egl.gl()) });
                let mut renderer = Renderer { planner, ..Renderer::new(egl.gl()) };
                renderer.draw_offscreen(egl.gl(), &scene, 500, 400).unwrap();
                renderer.render(egl.gl(), &scene, scene.size.x as u32, scene.size.y as u32).unwrap()
            });
            // Cutting a turned quad rounds its corners differently.
            let differing = hardware.rgba().iter().zip(software.rgba()).filter(|(a, b)| a.abs_diff(**b) > 4).count();
            assert!(differing < 100, "{path}: {differing}");
        }
    }

    #[test]
    fn no_part_of_a_windows_frame_goes_to_an_earlier_screenshot() {
        let (mut egl, scene) = (Egl::new().unwrap(), Scene::default());
        let mut renderer = Renderer::new(egl.gl());
        renderer.render(egl.gl(), &scene, 8, 8).unwrap();
        // An early part, with nothing that needs a real window.
        let mut part = crate::frame::Plan::default();
        part.reset();
        part.textures.insert(TextureId::Design, IVec2::ONE);
        part.begin_blank(TextureId::Design);
        part.schedule.push(0..part.commands.len());
        renderer.gpu.run(egl.gl(), &part, IVec2::ONE, &mut Stats::default()).unwrap();
        assert!(renderer.gpu.read(egl.gl(), TextureId::Output).is_none());
    }

    #[test]
    fn a_crowd_handed_to_a_gpu_in_parts_is_drawn_in_order_whatever_comes_last() {
        let (mut egl, random) = (Egl::new().unwrap(), &mut fastrand::Rng::with_seed(1));
        let white = Image::from_rgba(1, 1, vec![255; 4]).unwrap();
        let dot = |red: u8| {
            let (image, tint) =
                (Image::from_rgba(1, 1, vec![red, 0, 0, 255]).unwrap(), Color::from_rgba(red, 0, 0, 255));
            let sprite =
                if red.is_multiple_of(8) { Sprite { tint, ..Sprite::new(white.clone()) } } else { Sprite::new(image) };
            Node::new(Sprite { anchor: Some(Vec2::ZERO), ..sprite })
        };
        let (dots, mut scene) = (Vec::from_iter((1..=40).map(dot)), Scene::new(Vec2::splat(200.0)));
        let mut expected = vec![0; 200 * 200];
        (scene.filter, scene.cameras[0].clear) = (Filter::Nearest, Some(macroquad::color::BLACK));
        // First few enough kinds for one swarm, and then too many.
        for kinds in [8; 40_000].into_iter().chain([40; 15_000]) {
            let (x, y, kind) = (random.usize(..200), random.usize(..200), random.usize(..kinds));
            scene.spawn(dots[kind].clone().at(x as f32, y as f32));
            expected[y * 200 + x] = 1 + kind as u8;
        }
        let floor = scene.spawn(Node { scale: scene.size, z: -1.0, ..dot(99) });
        for swarms in [false, true] {
            let planner = Planner::new(Device { software: false, swarms, ..gpu::device(egl.gl()) });
            let mut renderer = Renderer { planner, ..Renderer::new(egl.gl()) };
            for has_floor in [false, true, true, false, false] {
                scene[floor].visible = has_floor;
                let picture = renderer.render(egl.gl(), &scene, 200, 200).unwrap();
                let over_the_floor = expected.iter().map(|&red| if has_floor && red == 0 { 99 } else { red });
                assert!(picture.rgba().iter().step_by(4).copied().eq(over_the_floor));
            }
        }
    }
}
