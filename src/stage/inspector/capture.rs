//! Reads back one of the textures that a frame draws on its way.

use macroquad::math::IVec2;

use crate::assets::Image;
use crate::frame::{BuiltIn, Command, Output, Program, Surface, TextureId};
use crate::geometry::Bounds;
use crate::gpu::Gl;
use crate::scene::Scene;
use crate::stage::renderer::Renderer;

pub(super) struct Capture {
    pub image: Image,
    /// For an outline's texture: the rectangles of it that were laid on the picture.
    pub tiles: Vec<Bounds>,
}

impl Capture {
    /// Draws a frame offscreen. `None` if that leaves `texture` alone.
    pub fn new(gl: Gl, renderer: &mut Renderer, scene: &Scene, size: IVec2, texture: TextureId) -> Option<Self> {
        let plan = renderer.planner.plan(scene, Output { size, is_window: false }).ok()?;
        // A material that fails is left out here as it is in the window, which reports it.
        let _ = renderer.gpu.run(gl, plan, size);
        let mut tiles = None;
        for command in plan.scheduled() {
            match (command, &mut tiles) {
                (Command::Begin(surface), _) if *surface == Surface::Texture(texture) => tiles = Some(Vec::new()),
                (Command::Draw(draw), Some(tiles))
                    if draw.state.samplers.contains(&texture)
                        && matches!(draw.state.program, Program::BuiltIn(BuiltIn::Composite { .. })) =>
                {
                    let polygons = &plan.polygons[draw.range.clone()];
                    tiles.extend(polygons.iter().map(|polygon| Bounds::around(&polygon.0.map(|vertex| vertex.uv))));
                }
                _ => {}
            }
        }
        Some(Self { tiles: tiles?, image: renderer.gpu.read(gl, texture)? })
    }
}
