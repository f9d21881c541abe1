//! Reads back one of the textures that a frame draws on its way.

use macroquad::math::IVec2;

use crate::assets::Image;
use crate::frame::{BuiltIn, Command, Output, Program, Surface, TextureId};
use crate::geometry::Bounds;
use crate::gpu::{Gl, Stats};
use crate::scene::Scene;
use crate::stage::renderer::{Renderer, check_offscreen_pixels};

pub(super) struct Peek {
    pub image: Image,
    /// For the mask: the rectangles of it in which the ring was shaded.
    pub tiles: Vec<Bounds>,
}

impl Peek {
    /// Draws a frame offscreen. `None` if that leaves `texture` alone.
    pub fn new(gl: Gl, renderer: &mut Renderer, scene: &Scene, size: IVec2, texture: TextureId) -> Option<Self> {
        check_offscreen_pixels(scene, size).ok()?;
        let mut tiles = None;
        renderer.planner.plan(scene, Output { size, is_window: false }, &mut |plan| {
            // A material that fails is left out here as it is in the window, which reports it.
            renderer.gpu.run(gl, plan, size, &mut Stats::default()).ok();
            for command in plan.schedule.iter().flat_map(|stretch| &plan.commands[stretch.clone()]) {
                match (command, &mut tiles) {
                    (Command::Begin(surface), _) if *surface == Surface::Texture(texture) => tiles = Some(Vec::new()),
                    (Command::Draw(draw), Some(tiles))
                        if texture == TextureId::Mask
                            && matches!(draw.pen.program, Program::BuiltIn(BuiltIn::Ring(_))) =>
                    {
                        tiles.extend(plan.quads[draw.quads.clone()].iter().map(|quad| Bounds::around(&quad.uv())));
                    }
                    _ => {}
                }
            }
        });
        Some(Self { tiles: tiles?, image: renderer.gpu.read(gl, texture)? })
    }
}
