//! Compiles shaders when they are first needed, and packs their uniforms.

use std::path::Path;
use std::sync::{Arc, Weak};

use macroquad::math::{Vec2, Vec4};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams, ShaderError, ShaderId,
    ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep,
};
use rustc_hash::FxHashMap;

use super::{Gl, driver, materials, sources};
use crate::assets::{Shader, UniformKind};
use crate::error::{Error, Result};
use crate::frame::{Blending, BuiltIn, Command, Draw, Program, Stream, TABLE_ROWS};
use crate::limits;

/// Those of a wide vertex. A plain one has the first three.
const VERTEX_ATTRIBUTES: [VertexAttribute; 7] = [
    VertexAttribute::new("position", VertexFormat::Float2),
    VertexAttribute::new("texcoord", VertexFormat::Float2),
    VertexAttribute::new("tint", VertexFormat::Byte4),
    VertexAttribute::new("in0", VertexFormat::Float4),
    VertexAttribute::new("in1", VertexFormat::Float4),
    VertexAttribute::new("in2", VertexFormat::Float4),
    VertexAttribute::new("in3", VertexFormat::Float4),
];

const INSTANCE_ATTRIBUTES: [VertexAttribute; 5] = [
    VertexAttribute::new("corner", VertexFormat::Float2),
    VertexAttribute::with_buffer("top", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("bottom", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("texels", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("tint", VertexFormat::Byte4, 1),
];

/// The program that is applied before a clear.
const PLAIN: (Program, Stream) = (Program::BuiltIn(BuiltIn::Flat), Stream::Polygons);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    BuiltIn(BuiltIn),
    /// The address of a user's shader, which its entry keeps from reuse, and whether it blends by alpha.
    Material(usize, bool),
}

impl Key {
    fn of(program: &Program) -> Self {
        match program {
            Program::BuiltIn(built_in) => Self::BuiltIn(*built_in),
            Program::Material { material, blends_by_alpha } => {
                Self::Material(Arc::as_ptr(&material.0.shader).addr(), *blends_by_alpha)
            }
        }
    }
}

/// Where a uniform's value comes from.
enum Value {
    ToClip,
    ToUv,
    Time,
    /// 1 over the size of the texture in this sampler, unless the draw names a value.
    Texel(usize),
    /// A material's value with this index or, in a built-in shader, the one that the draw names.
    Own(usize),
    /// The one that the draw names.
    Named,
    /// An array of all the draw's values, in order.
    Table,
}

/// The values that one draw has for uniforms.
pub(super) struct Supplied<'a> {
    pub to_clip: Vec4,
    pub to_uv: Vec4,
    pub texels: [Vec2; 1 + limits::MATERIAL_TEXTURES],
    pub time: f32,
    pub named: &'a [(&'static str, Vec4)],
    pub material: &'a [[f32; 4]],
}

pub(super) struct Compiled {
    id: ShaderId,
    uniforms: Vec<(String, UniformKind, Value)>,
    stream: Stream,
    /// For each way that it has been blended.
    pipelines: Vec<(Blending, Pipeline)>,
}

#[derive(Default)]
pub(super) struct Programs(FxHashMap<(Key, Stream), (Weak<Shader>, Result<Compiled>)>);

impl Programs {
    /// Compiles what `commands` need, and deletes the programs of materials that are gone. Gives the first error.
    pub fn update<'a>(&mut self, gl: Gl, commands: impl Iterator<Item = &'a Command>) -> Result<()> {
        let abandoned = |(key, _): &(Key, Stream), (shader, _): &mut (Weak<Shader>, _)| {
            matches!(key, Key::Material(..)) && shader.strong_count() == 0
        };
        self.0.extract_if(abandoned).for_each(|(_, (_, compiled))| delete(gl, compiled));
        let mut outcome = self.compile(gl, &PLAIN.0, PLAIN.1);
        for command in commands {
            if let Command::Draw(draw) = command {
                outcome = outcome.and(self.compile(gl, &draw.state.program, draw.stream));
            }
        }
        outcome
    }

    pub fn compile(&mut self, gl: Gl, program: &Program, stream: Stream) -> Result<()> {
        let (_, compiled) = self.0.entry((Key::of(program), stream)).or_insert_with(|| match program {
            Program::BuiltIn(built_in) => {
                let shader = Shader::new(Path::new(""), sources::fragment(*built_in))
                    .expect("our shaders declare only usable uniforms");
                let refused = |error| Error::Gl(format!("this GL cannot compile the {built_in:?} shader: {error}"));
                let compiled = link(gl, &shader, &shader.code(), stream, Some(*built_in)).map_err(refused);
                (Weak::new(), compiled)
            }
            Program::Material { material, blends_by_alpha } => {
                let (shader, wrapped) =
                    (&material.0.shader, materials::Wrapped::new(&material.0.shader, *blends_by_alpha));
                (
                    Arc::downgrade(shader),
                    link(gl, shader, &wrapped.code, stream, None).map_err(|error| wrapped.explain(shader, error)),
                )
            }
        });
        compiled.as_ref().map(drop).map_err(Error::clone)
    }

    /// `None` if the draw's program did not compile.
    pub fn get(&mut self, gl: Gl, draw: &Draw) -> Option<(Pipeline, &Compiled)> {
        let compiled = self.0.get_mut(&(Key::of(&draw.state.program), draw.stream))?.1.as_mut().ok()?;
        Some((compiled.pipeline(gl, draw.state.blending), compiled))
    }

    pub fn plain(&mut self, gl: Gl) -> Option<Pipeline> {
        Some(self.0.get_mut(&(Key::of(&PLAIN.0), PLAIN.1))?.1.as_mut().ok()?.pipeline(gl, Blending::Replace))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn release(&mut self, gl: Gl) {
        self.0.drain().for_each(|(_, (_, compiled))| delete(gl, compiled));
    }
}

fn delete(gl: Gl, compiled: Result<Compiled>) {
    if let Ok(Compiled { id, pipelines, .. }) = compiled {
        pipelines.into_iter().for_each(|(_, pipeline)| gl.delete_pipeline(pipeline));
        gl.delete_shader(id);
    }
}

fn link(
    gl: Gl,
    shader: &Shader,
    fragment: &str,
    stream: Stream,
    built_in: Option<BuiltIn>,
) -> Result<Compiled, ShaderError> {
    let (is_light, built_in) = (matches!(built_in, Some(BuiltIn::Light { .. })), built_in.is_some());
    let vertex = &sources::vertex(stream, is_light);
    let supplied = [
        ("limn_ToClip", 4, Value::ToClip),
        ("limn_ToUv", 4, Value::ToUv),
        ("Time", 1, Value::Time),
        ("TexelSize", 2, Value::Texel(0)),
    ];
    let mut uniforms =
        Vec::from(supplied.map(|(name, parts, value)| (name.to_owned(), UniformKind::Float(parts), value)));
    if !built_in {
        let of_the_art = ["FrameRect", "limn_Clamp", "limn_TextureSize", "limn_Straight0", "limn_Straight1"];
        uniforms.extend(of_the_art.map(|name| (name.to_owned(), UniformKind::Float(4), Value::Named)));
    }
    uniforms.extend(is_light.then(|| ("Table".to_owned(), UniformKind::Float(4), Value::Table)));
    for (index, (name, kind)) in shader.uniforms.iter().enumerate() {
        let sampler = shader.textures.iter().position(|texture| name.strip_suffix("Texel") == Some(texture));
        uniforms.push((
            name.clone(),
            *kind,
            sampler.filter(|_| built_in).map_or(Value::Own(index), |sampler| Value::Texel(sampler + 1)),
        ));
    }
    let describe = |(name, kind, value): &(String, UniformKind, Value)| {
        use UniformType::{Float1, Float2, Float3, Float4, Int1, Int2, Int3, Int4};
        let types = if matches!(kind, UniformKind::Float(_)) {
            [Float1, Float2, Float3, Float4]
        } else {
            [Int1, Int2, Int3, Int4]
        };
        UniformDesc::new(name, types[kind.parts() - 1]).array(if matches!(value, Value::Table) {
            TABLE_ROWS
        } else {
            1
        })
    };
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms: uniforms.iter().map(describe).collect() },
        images: std::iter::once("Texture".to_owned()).chain(shader.textures.iter().cloned()).collect(),
    };
    if !built_in {
        driver::try_shaders(gl, vertex, fragment).map_err(ShaderError::LinkError)?;
    }
    let id = gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta)?;
    Ok(Compiled { id, uniforms, stream, pipelines: Vec::new() })
}

fn parameters(blending: Blending) -> PipelineParams {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    let sum = |source, destination| BlendState::new(Equation::Add, source, destination);
    let (uncovered, unchanged) = (OneMinusValue(BlendValue::SourceAlpha), sum(Zero, One));
    let (color, alpha) = match blending {
        Blending::Replace => return PipelineParams::default(),
        Blending::Over => (sum(One, uncovered), sum(One, uncovered)),
        Blending::Under => {
            let under = sum(OneMinusValue(BlendValue::DestinationAlpha), One);
            (under, under)
        }
        Blending::Atop => (sum(Value(BlendValue::DestinationAlpha), uncovered), unchanged),
        Blending::Add => (sum(One, One), unchanged),
        Blending::Sum => (sum(One, One), sum(One, One)),
        Blending::AddAtop => (sum(Value(BlendValue::DestinationAlpha), One), unchanged),
        Blending::Multiply => (sum(Value(BlendValue::DestinationColor), uncovered), unchanged),
        Blending::Erase => (sum(Zero, uncovered), sum(Zero, uncovered)),
        Blending::Mask => (sum(Zero, Value(BlendValue::SourceAlpha)), sum(Zero, Value(BlendValue::SourceAlpha))),
        Blending::Subtract => {
            let difference = BlendState::new(Equation::ReverseSubtract, One, One);
            (difference, difference)
        }
        // miniquad lacks this equation, so `driver` sets it. No other pipeline has these factors, so the next resets it.
        // A browser that was not asked for `EXT_blend_minmax` is left with them, which is nearly as good.
        Blending::Max => (sum(One, OneMinusValue(BlendValue::SourceColor)), sum(One, uncovered)),
    };
    PipelineParams { color_blend: Some(color), alpha_blend: Some(alpha), ..PipelineParams::default() }
}

impl Compiled {
    fn pipeline(&mut self, gl: Gl, blending: Blending) -> Pipeline {
        if let Some(&(_, known)) = self.pipelines.iter().find(|(own, _)| *own == blending) {
            return known;
        }
        let layouts =
            [BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() }];
        let (layouts, attributes) = match self.stream {
            Stream::Instances => (&layouts[..], &INSTANCE_ATTRIBUTES[..]),
            Stream::Polygons => (&layouts[..1], &VERTEX_ATTRIBUTES[..3]),
            Stream::WidePolygons => (&layouts[..1], &VERTEX_ATTRIBUTES[..]),
        };
        let pipeline = gl.new_pipeline(layouts, attributes, self.id, parameters(blending));
        self.pipelines.push((blending, pipeline));
        pipeline
    }

    /// Lays the values out as miniquad reads them: packed, in the order declared.
    pub fn pack_uniforms(&self, supplied: &Supplied, words: &mut Vec<u32>) {
        words.clear();
        for (name, kind, value) in &self.uniforms {
            let named = || supplied.named.iter().find(|(given, _)| given == name).map(|(_, value)| *value);
            let value = match *value {
                Value::ToClip => supplied.to_clip,
                Value::ToUv => supplied.to_uv,
                Value::Time => Vec4::splat(supplied.time),
                Value::Texel(sampler) => named().unwrap_or(Vec4::from((supplied.texels[sampler], Vec2::ZERO))),
                Value::Named => named().unwrap_or_default(),
                Value::Table => {
                    let end = words.len() + 4 * TABLE_ROWS;
                    words.extend(supplied.named.iter().flat_map(|(_, row)| row.to_array().map(f32::to_bits)));
                    words.resize(end, 0);
                    continue;
                }
                Value::Own(index) => {
                    supplied.material.get(index).map(|&value| value.into()).or_else(named).unwrap_or_default()
                }
            };
            let word = |part: f32| {
                if matches!(kind, UniformKind::Int(_)) { (part as i32).cast_unsigned() } else { part.to_bits() }
            };
            words.extend(value.to_array().map(word).iter().take(kind.parts()));
        }
    }
}
