//! Materials: a user's shader with values for its uniforms and textures.

use std::path::Path;
use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{Vec2, Vec3, Vec4};

use super::{Camera, Scene};
use crate::assets::{Image, Shader, UniformKind};
use crate::error::{Error, Result, Traced};

/// A fragment shader with its settings, for a sprite or an [`Effect::Shader`](crate::Effect::Shader).
///
/// Clones are cheap, and batch together until one of them is changed.
#[derive(Clone, Debug)]
pub struct Material(pub(crate) Arc<Settings>);

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub name: Arc<str>,
    pub shader: Arc<Shader>,
    /// One for each of the shader's uniforms.
    pub values: Vec<[f32; 4]>,
    /// One for each of the shader's textures. An unset one is transparent.
    pub inputs: Vec<Option<Input>>,
}

/// A value for a uniform. Numbers, vectors, colours and `bool`s all convert to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Uniform {
    /// For a `float`, an `int` or a `bool`.
    Number(f32),
    /// For a `vec2`.
    Vec2(Vec2),
    /// For a `vec3`.
    Vec3(Vec3),
    /// For a `vec4`.
    Vec4(Vec4),
    /// For a `vec4`, or a `vec3`, which leaves out the alpha.
    Color(Color),
}

/// A picture for one of a material's samplers.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A still image.
    Image(Image),
    /// The picture of the camera whose `target` has this name.
    Target(String),
}

impl Material {
    /// From the text of a GLSL 100 fragment shader. `name` stands for the file in messages. Uniforms start at zero.
    ///
    /// This checks the uniforms' types; the shader is compiled when it is first drawn.
    pub fn new(name: &str, fragment: &str) -> Result<Self> {
        Ok(Self::with_shader(name, Shader::new(Path::new(name), fragment.to_owned())?))
    }

    pub(crate) fn with_shader(name: &str, shader: Shader) -> Self {
        let (values, inputs) = (vec![[0.0; 4]; shader.uniforms.len()], vec![None; shader.textures.len()]);
        Self(Arc::new(Settings { name: name.into(), shader: Arc::new(shader), values, inputs }))
    }

    /// Its name in the scene's `materials`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Sets a uniform. Fails if the shader has none of that name, or the value is of another type.
    #[track_caller]
    pub fn set(&mut self, name: &str, value: impl Into<Uniform>) -> Result<()> {
        let uniforms = &self.0.shader.uniforms;
        let unknown = || Error::unknown("uniform", name, uniforms.iter().map(|(name, _)| name));
        let index = uniforms.iter().position(|(known, _)| known == name).ok_or_else(unknown).traced()?;
        let kind = uniforms[index].1;
        let (parts, given) = match value.into() {
            Uniform::Number(x) => (1, Vec4::X * x),
            Uniform::Vec2(xy) => (2, xy.extend(0.0).extend(0.0)),
            Uniform::Vec3(xyz) => (3, xyz.extend(0.0)),
            Uniform::Vec4(all) => (4, all),
            Uniform::Color(color) => (kind.parts().max(3), color.to_vec()),
        };
        let refuse = |needs| Err(Error::Argument(format!("uniform {name} is a {}, and takes {needs}", kind.glsl())));
        if parts != kind.parts() {
            return refuse(
                ["one number", "two numbers", "three numbers or a colour", "four numbers or a colour"]
                    [kind.parts() - 1],
            );
        }
        if !given.is_finite() {
            return refuse("only finite numbers");
        }
        if matches!(kind, UniformKind::Int(_)) && given != given.round() {
            return refuse("only whole numbers");
        }
        Arc::make_mut(&mut self.0).values[index] = given.to_array();
        Ok(())
    }

    /// Sets a sampler. Fails if the shader has none of that name.
    #[track_caller]
    pub fn set_texture(&mut self, name: &str, input: Input) -> Result<()> {
        let textures = &self.0.shader.textures;
        let index = textures.iter().position(|known| known == name);
        let index = index.ok_or_else(|| Error::unknown("texture", name, textures)).traced()?;
        Arc::make_mut(&mut self.0).inputs[index] = Some(input);
        Ok(())
    }

    /// The targets that it samples.
    pub(crate) fn targets(&self) -> impl Iterator<Item = &str> {
        self.0.inputs.iter().filter_map(|input| match input {
            Some(Input::Target(name)) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Whether one is an unchanged clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Materials are equal if they draw alike: the same load of a shader, with the same settings.
impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (&self.0, &other.0);
        self.is(other)
            || Arc::ptr_eq(&own.shader, &others.shader) && own.values == others.values && own.inputs == others.inputs
    }
}

macro_rules! uniform_from {
    ($($source:ty => $convert:expr),*) => {
        $(impl From<$source> for Uniform {
            fn from(value: $source) -> Self {
                $convert(value)
            }
        })*
    };
}

uniform_from! {
    f32 => Uniform::Number,
    i32 => |whole| Uniform::Number(whole as f32),
    bool => |on| Uniform::Number(f32::from(on)),
    Vec2 => Uniform::Vec2,
    Vec3 => Uniform::Vec3,
    Vec4 => Uniform::Vec4,
    Color => Uniform::Color
}

impl Scene {
    /// The scene's `materials`, by name.
    pub fn materials(&self) -> impl Iterator<Item = &Material> {
        self.materials.values()
    }

    /// One of the scene's `materials`, to put on a sprite or a camera.
    #[track_caller]
    pub fn material(&self, name: &str) -> Result<Material> {
        self.materials
            .get(name)
            .cloned()
            .ok_or_else(|| Error::unknown("material", name, self.materials.keys()))
            .traced()
    }

    /// Sets a uniform on every sprite and camera that uses one of the scene's `materials`. Looks at each node.
    ///
    /// For one node alone, use [`Material::set`] on its sprite's `material`.
    #[track_caller]
    pub fn set_uniform(&mut self, material: &str, uniform: &str, value: impl Into<Uniform>) -> Result<()> {
        let (old, value) = (self.material(material)?, value.into());
        let mut new = old.clone();
        new.set(uniform, value)?;
        for used in self.materials_in_use_mut() {
            if used.is(&old) {
                used.clone_from(&new);
            } else if Arc::ptr_eq(&used.0.shader, &old.0.shader) {
                used.set(uniform, value)?;
            }
        }
        Ok(())
    }

    /// Every material in the scene: declared, on a camera, or on a sprite of a node or a prefab.
    pub(crate) fn materials_in_use(&self) -> impl Iterator<Item = &Material> {
        let nodes = self.tree.slots.values().map(|slot| &slot.node).chain(self.prefabs.nodes());
        let on_sprites = nodes.filter_map(|node| node.sprite.as_ref()?.material.as_ref());
        self.materials.values().chain(self.cameras.iter().flat_map(Camera::materials)).chain(on_sprites)
    }

    fn materials_in_use_mut(&mut self) -> impl Iterator<Item = &mut Material> {
        let nodes = self.tree.slots.values_mut().map(|slot| &mut slot.node).chain(self.prefabs.nodes_mut());
        // Sprites without a material stay shared.
        let on_sprites =
            nodes.filter_map(|node| node.sprite.as_mut().filter(|sprite| sprite.material.is_some())?.material.as_mut());
        self.materials.values_mut().chain(self.cameras.iter_mut().flat_map(Camera::materials_mut)).chain(on_sprites)
    }
}
