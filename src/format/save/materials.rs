//! Describes materials. One that the game has changed on a sprite or camera is saved beside the original.

use std::sync::Arc;

use macroquad::math::{Vec2, Vec3, Vec4};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Saver, listed, unsavable};
use crate::error::Result;
use crate::format::schema::{InputDesc, MaterialDesc};
use crate::format::syntax::Word;
use crate::scene::{Input, Material, Scene, Uniform};

#[derive(Default)]
pub(super) struct MaterialNames<'a> {
    all: Vec<(Word, &'a Material)>,
    by_address: FxHashMap<usize, Word>,
    taken: FxHashSet<String>,
}

impl<'a> MaterialNames<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let mut names = Self::default();
        scene.materials.values().for_each(|material| drop(names.name(material)));
        names
    }

    /// What the file calls exactly this material.
    pub fn name(&mut self, material: &'a Material) -> Word {
        let name = self.by_address.entry(Arc::as_ptr(&material.0).addr()).or_insert_with(|| {
            let mut name = material.name().to_owned();
            while !self.taken.insert(name.clone()) {
                name = format!("{name} {}", self.all.len());
            }
            self.all.push((name.as_str().into(), material));
            name.as_str().into()
        });
        name.clone()
    }
}

impl<'a> Saver<'a> {
    pub(super) fn materials(&mut self) -> Result<Vec<(Word, MaterialDesc)>> {
        let all = std::mem::take(&mut self.materials.all);
        all.into_iter().map(|(name, material)| Ok((name, self.material(material)?))).collect()
    }

    fn material(&mut self, material: &'a Material) -> Result<MaterialDesc> {
        let shader = &material.0.shader;
        if !shader.from_file {
            return Err(unsavable(format_args!("the material {:?} came from no file", material.name())));
        }
        let mut textures = Vec::new();
        for (sampler, input) in shader.textures.iter().zip(&material.0.inputs) {
            let input = match input {
                Some(Input::Image(image)) => InputDesc::Image(self.image(image)?),
                Some(Input::Target(name)) => InputDesc::Target(self.target(name)?),
                None => continue,
            };
            textures.push((sampler.as_str().into(), input));
        }
        Ok(MaterialDesc {
            fragment: Some(self.file(&shader.path)?),
            uniforms: listed(uniforms(material, &vec![[0.0; 4]; shader.uniforms.len()])),
            textures: listed(textures),
            ..MaterialDesc::default()
        })
    }

    /// A sprite's `material` and `uniforms`.
    pub(super) fn sprite_material(&mut self, material: &'a Material) -> (Word, Vec<(Word, Uniform)>) {
        match self.scene.materials.get(material.name()).filter(|declared| differ_only_in_uniforms(declared, material)) {
            Some(declared) => (self.materials.name(declared), uniforms(material, &declared.0.values)),
            None => (self.materials.name(material), Vec::new()),
        }
    }
}

fn differ_only_in_uniforms(a: &Material, b: &Material) -> bool {
    Arc::ptr_eq(&a.0.shader, &b.0.shader) && a.0.inputs == b.0.inputs
}

/// Those that differ from `defaults`.
fn uniforms(material: &Material, defaults: &[[f32; 4]]) -> Vec<(Word, Uniform)> {
    let all = material.0.shader.uniforms.iter().zip(&material.0.values).zip(defaults);
    let changed = all.filter(|((_, value), default)| value != default).map(|(((name, kind), value), _)| {
        let value = match kind.parts() {
            1 => value[0].into(),
            2 => Vec2::from_slice(value).into(),
            3 => Vec3::from_slice(value).into(),
            _ => Vec4::from_slice(value).into(),
        };
        (name.as_str().into(), value)
    });
    changed.collect()
}
