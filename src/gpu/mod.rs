//! Takes a [`Plan`]; carries it out on GL. Decides nothing about what is drawn.

mod buffers;
mod driver;
#[cfg(all(feature = "headless", not(target_arch = "wasm32")))]
mod egl;
mod materials;
mod programs;
mod sources;
mod textures;

use macroquad::math::{IVec2, Vec2, Vec4, ivec2, vec2};
use macroquad::miniquad::{PassAction, RenderPass, RenderingBackend};

use self::buffers::Buffers;
pub(crate) use self::driver::{device, finish, renderer_name};
#[cfg(all(feature = "headless", not(target_arch = "wasm32")))]
pub(crate) use self::egl::Egl;
use self::programs::Programs;
use self::textures::Textures;
use crate::assets::{Image, unpremultiply};
use crate::error::Result;
use crate::frame::{Blending, Command, Draw, Plan, Program, Stream, Surface, TextureId};
use crate::geometry::Area;
use crate::scene::{Filter, Material};

pub(crate) type Gl<'a> = &'a mut dyn RenderingBackend;

/// What one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// GL draw calls.
    pub draw_calls: usize,
    /// Changes of the surface being drawn on.
    pub passes: usize,
    /// Quads drawn.
    pub quads: usize,
    /// Texels sent to the GPU.
    pub uploaded_texels: usize,
    /// Textures, buffers and programs that the renderer holds.
    pub gl_objects: usize,
    /// The memory of its textures.
    pub texture_bytes: usize,
}

/// Everything that limn2d holds in one GL context.
#[derive(Default)]
pub(crate) struct Gpu {
    textures: Textures,
    buffers: Buffers,
    programs: Programs,
    uniforms: Vec<u32>,
}

/// A surface that has been begun.
#[derive(Clone, Copy)]
struct Pass {
    size: IVec2,
    /// GL puts a window's first row at the bottom. An offscreen output does the same, to break ties the same way.
    upside_down: bool,
}

impl Gpu {
    /// Runs the plan on the window if the plan has no [`TextureId::Output`]. Draws whose material does not compile are
    /// left out, and give the error.
    pub fn run(&mut self, gl: Gl, plan: &Plan, output: IVec2) -> (Stats, Result<()>) {
        let mut stats = Stats::default();
        self.buffers.start_frame(gl);
        self.textures.update(gl, plan);
        let compiled = self.programs.update(gl, plan.scheduled());

        let (mut current, mut pass) = (None, Pass { size: output, upside_down: true });
        for command in plan.scheduled() {
            match command {
                Command::Begin(surface) if current == Some(*surface) => {}
                Command::Begin(surface) => {
                    if current.replace(*surface).is_some() {
                        gl.end_render_pass();
                        driver::flush(gl);
                    }
                    pass = self.begin(gl, *surface, output);
                    stats.passes += 1;
                }
                Command::Clear(area, color) => {
                    pass.clip(gl, *area);
                    gl.clear(Some((color.r, color.g, color.b, color.a)), None, None);
                }
                Command::Draw(draw) => {
                    stats.draw_calls += self.draw(gl, plan, draw, pass);
                    stats.quads += draw.range.len();
                }
            }
        }
        pass.clip(gl, Area::EVERYWHERE);
        gl.end_render_pass();
        driver::flush(gl);
        stats.uploaded_texels = plan.uploads.iter().map(|upload| upload.pixels.texels.len()).sum::<usize>();
        stats.gl_objects = plan.textures.len() + self.buffers.count() + self.programs.count();
        stats.texture_bytes = plan.textures.values().map(|size| 4 * size.element_product() as usize).sum();
        (stats, compiled)
    }

    fn begin(&mut self, gl: Gl, surface: Surface, output: IVec2) -> Pass {
        let texture = match surface {
            Surface::Output => self.textures.get(TextureId::Output),
            Surface::Texture(id) => self.textures.get(id),
        };
        let target: Option<RenderPass> = texture.and_then(|texture| texture.pass);
        let size = texture.map_or(output, |texture| texture.size);
        gl.begin_pass(target, PassAction::Nothing);
        // miniquad sets these from its own size for the window, which on Windows can be a pixel short.
        gl.apply_viewport(0, 0, size.x, size.y);
        gl.apply_scissor_rect(0, 0, size.x, size.y);
        // Until a pipeline is applied, miniquad does not clip, and clears through the last one's colour mask.
        self.programs.plain(gl).inspect(|plain| gl.apply_pipeline(plain));
        Pass { size, upside_down: surface == Surface::Output }
    }

    /// Returns the number of GL draws that it took.
    fn draw(&mut self, gl: Gl, plan: &Plan, draw: &Draw, pass: Pass) -> usize {
        let Draw { state, filter, .. } = draw;
        let Some((pipeline, program)) = self.programs.get(gl, draw) else { return 0 };
        let filter = filter.unwrap_or(Filter::Nearest);
        let textures = state.samplers.map(|id| {
            // A pass looks up its own working textures texel by texel, whatever it does with the art.
            let is_looked_up = matches!(id, TextureId::Scratch(_) | TextureId::Canvas(_) | TextureId::ShadowMaps(_))
                && id != state.samplers[0];
            self.textures.sampled(gl, id, if is_looked_up { Filter::Nearest } else { filter })
        });
        let texel = |sampler: usize| textures[sampler].1.as_vec2().recip();
        // A sample that falls exactly between two texels must always take the same one.
        let nudge = if filter != Filter::Linear { texel(0) / 256.0 } else { Vec2::ZERO };
        let supplied = programs::Supplied {
            to_clip: pass.to_clip(),
            to_uv: Vec4::from((texel(0), nudge)),
            texels: std::array::from_fn(texel),
            time: plan.time,
            named: &plan.uniforms[state.uniforms.clone()],
            material: if let Program::Material { material, .. } = &state.program { &material.0.values } else { &[] },
        };
        program.pack_uniforms(&supplied, &mut self.uniforms);

        gl.apply_pipeline(&pipeline);
        if state.blending == Blending::Max {
            driver::blend_by_max(gl);
        }
        pass.clip(gl, state.clip);
        gl.apply_uniforms_from_bytes(self.uniforms.as_ptr().cast(), size_of_val(&self.uniforms[..]));
        self.buffers.draw(gl, plan, draw, &textures.map(|(texture, _)| texture))
    }

    /// Compiles a material ahead of its first use.
    pub fn check(&mut self, gl: Gl, material: &Material) -> Result<()> {
        self.programs.compile(
            gl,
            &Program::Material { material: material.clone(), blends_by_alpha: false },
            Stream::Polygons,
        )
    }

    /// What the last plan drew on a texture, with straight alpha.
    pub fn read(&mut self, gl: Gl, id: TextureId) -> Option<Image> {
        let texture = self.textures.get(id).filter(|texture| texture.pass.is_some())?;
        let (width, height) = (texture.size.x as usize, texture.size.y as usize);
        // miniquad trusts this length.
        let mut texels = vec![[0; 4]; width * height];
        gl.texture_read_pixels(texture.handle, texels.as_flattened_mut());
        if id == TextureId::Output {
            let (top, bottom) = texels.split_at_mut(height / 2 * width);
            top.chunks_mut(width).zip(bottom.rchunks_mut(width)).for_each(|(a, b)| a.swap_with_slice(b));
        }
        texels.iter_mut().for_each(|texel| *texel = unpremultiply(*texel));
        Image::from_rgba(width as u32, height as u32, texels.into_flattened()).ok()
    }

    /// Deletes everything.
    pub fn release(&mut self, gl: Gl) {
        self.textures.update(gl, &Plan::default());
        self.buffers.release(gl);
        self.programs.release(gl);
    }
}

impl Pass {
    fn to_clip(self) -> Vec4 {
        let down = if self.upside_down { -1.0 } else { 1.0 };
        Vec4::from((vec2(2.0, 2.0 * down) / self.size.as_vec2(), vec2(-1.0, -down)))
    }

    fn clip(self, gl: Gl, area: Area) {
        let area = area.intersection(Area::of(self.size));
        let corner = if self.upside_down { ivec2(area.min.x, self.size.y - area.max.y) } else { area.min };
        gl.apply_scissor_rect(corner.x, corner.y, area.size().x.max(0), area.size().y.max(0));
    }
}
