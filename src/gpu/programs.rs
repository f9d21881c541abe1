//! Compiles shaders when they are first needed, and packs their uniforms.

use std::path::Path;
use std::sync::Arc;

use macroquad::math::{Vec2, Vec4};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Equation, Pipeline, PipelineParams, ShaderError, ShaderId,
    ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute, VertexFormat, VertexStep,
};
use rustc_hash::FxHashMap;

use super::{Gl, driver, materials, sources};
use crate::assets::{Shader, UniformKind};
use crate::error::{Error, Result};
use crate::frame::{Blending, BuiltIn, Command, MODEL_VECTORS, Pen, Program};
use crate::limits;

const ATTRIBUTES: [VertexAttribute; 7] = [
    VertexAttribute::new("position", VertexFormat::Float2),
    VertexAttribute::new("texcoord", VertexFormat::Float2),
    VertexAttribute::new("tint", VertexFormat::Byte4),
    // The stroke shader's own.
    VertexAttribute::new("box", VertexFormat::Float4),
    VertexAttribute::new("spot", VertexFormat::Float4),
    VertexAttribute::new("widths", VertexFormat::Float3),
    VertexAttribute::new("line", VertexFormat::Byte4),
];

const SWARM_ATTRIBUTES: [VertexAttribute; 2] = [
    VertexAttribute::new("corner", VertexFormat::Float4),
    VertexAttribute::with_buffer("member", VertexFormat::Float3, 1),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    BuiltIn(BuiltIn),
    /// The address of a user's shader, which its entry keeps alive.
    Material(usize),
}

impl Key {
    fn of(program: &Program) -> Self {
        match program {
            Program::BuiltIn(built_in) => Self::BuiltIn(*built_in),
            Program::Material(material) => Self::Material(Arc::as_ptr(&material.0.shader).addr()),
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
    /// Whether an array of models follows the uniforms.
    swarm: bool,
    /// One for each [`Blending`].
    pipelines: [Pipeline; 5],
}

#[derive(Default)]
pub(super) struct Programs(FxHashMap<Key, (Arc<Shader>, Result<Compiled>)>);

impl Programs {
    /// Compiles what `commands` need, and deletes the programs of materials that are gone. Gives the first error.
    pub fn update<'a>(&mut self, gl: Gl, commands: impl Iterator<Item = &'a Command>) -> Result<()> {
        let abandoned = |key: &Key, (shader, _): &mut (Arc<Shader>, _)| {
            matches!(key, Key::Material(_)) && Arc::strong_count(shader) == 1
        };
        self.0.extract_if(abandoned).for_each(|(_, (_, compiled))| delete(gl, compiled));
        let mut outcome = self.compile(gl, &Program::BuiltIn(BuiltIn::Sprite));
        for command in commands {
            if let Command::Draw(draw) = command {
                outcome = outcome.and(self.compile(gl, &draw.pen.program));
            }
        }
        outcome
    }

    pub fn compile(&mut self, gl: Gl, program: &Program) -> Result<()> {
        let (_, compiled) = self.0.entry(Key::of(program)).or_insert_with(|| match program {
            Program::BuiltIn(built_in) => {
                let shader = Shader::new(Path::new(""), sources::fragment(*built_in))
                    .expect("our shaders declare only usable uniforms");
                let refused = |error| Error::Gl(format!("this GL cannot compile the {built_in:?} shader: {error}"));
                let compiled = link(gl, &shader, &shader.code(), Some(*built_in)).map_err(refused);
                (Arc::new(shader), compiled)
            }
            Program::Material(material) => {
                let (shader, wrapped) = (&material.0.shader, materials::Wrapped::new(&material.0.shader));
                (
                    Arc::clone(shader),
                    link(gl, shader, &wrapped.code, None).map_err(|error| wrapped.explain(shader, error)),
                )
            }
        });
        compiled.as_ref().map(drop).map_err(Error::clone)
    }

    /// `None` if the pen's program did not compile.
    pub fn get(&self, pen: &Pen) -> Option<(&Compiled, Pipeline)> {
        let compiled = self.0.get(&Key::of(&pen.program))?.1.as_ref().ok()?;
        Some((compiled, compiled.pipelines[pen.blending as usize]))
    }

    pub fn plain(&self) -> Option<Pipeline> {
        Some(self.0.get(&Key::BuiltIn(BuiltIn::Sprite))?.1.as_ref().ok()?.pipelines[Blending::Over as usize])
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
        pipelines.into_iter().for_each(|pipeline| gl.delete_pipeline(pipeline));
        gl.delete_shader(id);
    }
}

fn link(gl: Gl, shader: &Shader, fragment: &str, built_in: Option<BuiltIn>) -> Result<Compiled, ShaderError> {
    let stroked = matches!(built_in, Some(BuiltIn::Stroke { .. }));
    let (swarm, built_in) = (matches!(built_in, Some(BuiltIn::Swarm { .. })), built_in.is_some());
    let vertex = &sources::vertex(stroked, swarm);
    let layouts = [BufferLayout::default(), BufferLayout { step_func: VertexStep::PerInstance, ..Default::default() }];
    let (layouts, attributes) = match (swarm, stroked) {
        (true, _) => (&layouts[..], &SWARM_ATTRIBUTES[..]),
        (_, true) => (&layouts[..1], &ATTRIBUTES[..]),
        _ => (&layouts[..1], &ATTRIBUTES[..3]),
    };

    let supplied = [
        ("limn_ToClip", 4, Value::ToClip),
        ("limn_ToUv", 4, Value::ToUv),
        ("Time", 1, Value::Time),
        ("TexelSize", 2, Value::Texel(0)),
    ];
    let mut uniforms =
        Vec::from(supplied.map(|(name, parts, value)| (name.to_owned(), UniformKind::Float(parts), value)));
    for (index, (name, kind)) in shader.uniforms.iter().enumerate() {
        let sampler = shader.textures.iter().position(|texture| name.strip_suffix("Texel") == Some(texture));
        uniforms.push((
            name.clone(),
            *kind,
            sampler.filter(|_| built_in).map_or(Value::Own(index), |sampler| Value::Texel(sampler + 1)),
        ));
    }
    let describe = |(name, kind, _): &(String, UniformKind, Value)| {
        use UniformType::{Float1, Float2, Float3, Float4, Int1, Int2, Int3, Int4};
        let types = if matches!(kind, UniformKind::Float(_)) {
            [Float1, Float2, Float3, Float4]
        } else {
            [Int1, Int2, Int3, Int4]
        };
        UniformDesc::new(name, types[kind.parts() - 1])
    };
    let models = swarm.then(|| UniformDesc::new("Models", UniformType::Float4).array(MODEL_VECTORS));
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms: uniforms.iter().map(describe).chain(models).collect() },
        images: std::iter::once("Texture".to_owned()).chain(shader.textures.iter().cloned()).collect(),
    };
    if !built_in {
        driver::try_shaders(gl, vertex, fragment).map_err(ShaderError::LinkError)?;
    }
    let id = gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta)?;
    let pipelines = [Blending::Replace, Blending::Over, Blending::Add, Blending::Multiply, Blending::Max]
        .map(|blending| gl.new_pipeline(layouts, attributes, id, parameters(blending)));
    Ok(Compiled { id, uniforms, swarm, pipelines })
}

fn parameters(blending: Blending) -> PipelineParams {
    use BlendFactor::{One, OneMinusValue, Value, Zero};
    let sum = |source, destination| Some(BlendState::new(Equation::Add, source, destination));
    let uncovered = OneMinusValue(BlendValue::SourceAlpha);
    let (color_blend, alpha_blend) = match blending {
        Blending::Replace => (None, None),
        Blending::Over => (sum(One, uncovered), sum(One, uncovered)),
        Blending::Add => (sum(One, One), sum(Zero, One)),
        Blending::Multiply => (sum(Value(BlendValue::DestinationColor), uncovered), sum(Zero, One)),
        // miniquad lacks this equation, so `driver` sets it. No other pipeline has these factors, so the next resets it.
        Blending::Max => (sum(Zero, Zero), sum(Zero, Zero)),
    };
    PipelineParams { color_blend, alpha_blend, ..PipelineParams::default() }
}

impl Compiled {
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
                Value::Own(index) => {
                    supplied.material.get(index).map(|&value| value.into()).or_else(named).unwrap_or_default()
                }
            };
            let word = |part: f32| {
                if matches!(kind, UniformKind::Int(_)) { (part as i32).cast_unsigned() } else { part.to_bits() }
            };
            words.extend(value.to_array().map(word).iter().take(kind.parts()));
        }
        if self.swarm {
            let vectors = supplied.named.iter().map(|(_, vector)| *vector).chain(std::iter::repeat(Vec4::ZERO));
            words.extend(vectors.take(MODEL_VECTORS).flat_map(|vector| vector.to_array().map(f32::to_bits)));
        }
    }
}
