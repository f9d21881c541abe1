//! What people write today in plain macroquad: for each colour a mask, then 8 taps or a full-screen jump flood.

use std::collections::BTreeMap;

use limn2d::macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use limn2d::macroquad::prelude::*;

use crate::workloads::{Art, BACKGROUND, SIZE, Workload};

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Model, Projection;
varying vec2 uv, pixel;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    pixel = (gl_Position.xy + 1.0) * vec2(960, 540); // gl_FragCoord is only mediump.
}";

/// A flood texel holds the position of its nearest body pixel, 16 bits an axis; all ones is none.
const PRELUDE: &str = "#version 100
precision highp float;
uniform highp sampler2D Texture;
uniform float Reach;
uniform vec4 Ink;
varying vec2 uv, pixel;
vec4 at(vec2 offset) { return texture2D(Texture, (pixel + offset) / vec2(1920, 1080)); }
float away(vec4 seed) { return distance(seed.xz * 65280.0 + seed.yw * 255.0, floor(pixel)); }
";

const COVERAGE: &str = "void main() { gl_FragColor = texture2D(Texture, uv); }";

const TAPS: &str = "float tap(float x, float y) { return at(vec2(x, y) * Reach).a; }
void main() {
    float straight = max(max(tap(1.0, 0.0), tap(-1.0, 0.0)), max(tap(0.0, 1.0), tap(0.0, -1.0)));
    float slanted = max(max(tap(0.707, 0.707), tap(-0.707, 0.707)), max(tap(0.707, -0.707), tap(-0.707, -0.707)));
    gl_FragColor = vec4(Ink.rgb, max(straight, slanted) - tap(0.0, 0.0));
}";

const SEED: &str = "void main() {
    vec2 p = floor(pixel);
    gl_FragColor = at(vec2(0)).a < 0.5 ? vec4(1) : vec4(floor(p / 256.0), mod(p, 256.0)).xzyw / 255.0;
}";

const JUMP: &str = "vec4 best = vec4(1);
float least = 1e4;
void try(float x, float y) {
    vec4 seed = at(vec2(x, y) * Reach);
    float d = away(seed);
    if (d < least) { least = d; best = seed; }
}
void row(float y) { try(-1.0, y); try(0.0, y); try(1.0, y); }
void main() { row(-1.0); row(0.0); row(1.0); gl_FragColor = best; }";

const RING: &str = "void main() {
    float d = away(at(vec2(0)));
    gl_FragColor = vec4(Ink.rgb, d < 0.5 ? 0.0 : clamp(Reach + 1.0 - d, 0.0, 1.0));
}";

fn material(body: &str, color_blend: Option<BlendState>) -> Material {
    let params = MaterialParams {
        pipeline_params: PipelineParams { color_blend, ..Default::default() },
        uniforms: vec![UniformDesc::new("Reach", UniformType::Float1), UniformDesc::new("Ink", UniformType::Float4)],
        ..Default::default()
    };
    load_material(ShaderSource::Glsl { vertex: VERTEX, fragment: &format!("{PRELUDE}{body}") }, params).unwrap()
}

fn over(source: BlendFactor) -> Option<BlendState> {
    Some(BlendState::new(Equation::Add, source, BlendFactor::OneMinusValue(BlendValue::SourceAlpha)))
}

fn target() -> RenderTarget {
    // A sample count of 0 spares macroquad's resolve pass.
    let target = render_target_ex(SIZE.x as u32, SIZE.y as u32, RenderTargetParams { sample_count: 0, depth: false });
    target.texture.set_filter(FilterMode::Nearest);
    target
}

fn draw_into(target: Option<&RenderTarget>) {
    let Some(target) = target else { return set_default_camera() };
    let zoom = vec2(2.0, -2.0) / SIZE.as_vec2();
    set_camera(&Camera2D {
        target: SIZE.as_vec2() / 2.0,
        zoom,
        render_target: Some(target.clone()),
        ..Default::default()
    });
}

fn pass(material: &Material, from: &RenderTarget, to: Option<&RenderTarget>, reach: f32, ink: Color) {
    draw_into(to);
    material.set_uniform("Reach", reach);
    material.set_uniform("Ink", ink.to_vec());
    gl_use_material(material);
    draw_texture(&from.texture, 0.0, 0.0, WHITE);
    gl_use_default_material();
}

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Taps,
    Flood,
}

pub struct Baseline {
    materials: [Material; 5],
    mask: RenderTarget,
    floods: [RenderTarget; 2],
}

/// A texture, its top left corner before it is turned, its size and its angle.
type Sprite = (Texture2D, Vec2, Vec2, f32);

/// A workload's sprites: all of them, and those of each outline colour.
pub struct Sprites {
    all: Vec<Sprite>,
    by_ink: BTreeMap<u32, Vec<Sprite>>,
    width: f32,
}

impl Sprites {
    pub fn new(workload: &Workload) -> Self {
        let filter = if workload.art == Art::Pixel { FilterMode::Nearest } else { FilterMode::Linear };
        let upload = |(_, art): &(String, limn2d::Image)| {
            Texture2D::from_rgba8(art.width() as u16, art.height() as u16, art.rgba())
        };
        let textures: Vec<_> = workload.images.iter().map(upload).collect();
        if textures.len() > 1 {
            build_textures_atlas();
        }
        textures.iter().for_each(|texture| texture.set_filter(filter));
        let mut sprites = Self { all: Vec::new(), by_ink: BTreeMap::new(), width: workload.width as f32 };
        for sprite in &workload.sprites {
            let texture = &textures[sprite.image];
            let size = texture.size() * sprite.scale;
            let placed = (texture.clone(), sprite.centre - size / 2.0, size, sprite.rotation.to_radians());
            sprite.outline.inspect(|&ink| sprites.by_ink.entry(ink).or_default().push(placed.clone()));
            sprites.all.push(placed);
        }
        sprites
    }
}

impl Baseline {
    pub fn new() -> Self {
        let blended = over(BlendFactor::Value(BlendValue::SourceAlpha));
        let passes = [(COVERAGE, over(BlendFactor::One)), (TAPS, blended), (SEED, None), (JUMP, None), (RING, blended)];
        Self {
            materials: passes.map(|(body, blend)| material(body, blend)),
            mask: target(),
            floods: [target(), target()],
        }
    }

    pub fn draw(&self, sprites: &Sprites, method: Method, shift: f32) {
        let Self { materials: [coverage, taps, seed, jump, ring], mask, floods } = self;
        let draw_all = |list: &[Sprite]| {
            for &(ref art, at, size, rotation) in list {
                let params = DrawTextureParams { dest_size: Some(size), rotation, ..Default::default() };
                draw_texture_ex(art, at.x + shift, at.y, WHITE, params);
            }
        };
        clear_background(Color::from_hex(BACKGROUND));
        draw_all(&sprites.all);
        for (&ink, group) in &sprites.by_ink {
            draw_into(Some(mask));
            clear_background(BLANK);
            gl_use_material(coverage);
            draw_all(group);
            if method == Method::Taps {
                pass(taps, mask, None, sprites.width, Color::from_hex(ink));
                continue;
            }
            pass(seed, mask, Some(&floods[0]), 0.0, BLANK);
            let jumps = sprites.width.log2().ceil() as usize + 1;
            for i in 0..jumps {
                pass(jump, &floods[i % 2], Some(&floods[(i + 1) % 2]), (1 << (jumps - 1 - i)) as f32, BLANK);
            }
            pass(ring, &floods[jumps % 2], None, sprites.width, Color::from_hex(ink));
        }
    }
}
