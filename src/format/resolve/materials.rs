//! Materials: shader files, and the values given to their uniforms and samplers.

use super::{Loader, each};
use crate::assets::{Assets, Shader};
use crate::format::schema::{InputDesc, MaterialDesc};
use crate::format::syntax::Word;
use crate::scene::{Input, Material, Uniform};

impl Loader<'_> {
    pub(super) fn add_materials(&mut self, materials: &[(Word, MaterialDesc)]) {
        for (name, desc) in materials {
            self.material_names.insert(name.shared());
            let material = self.new_material(name, desc);
            self.scene.materials.extend(material.map(|material| (name.text().to_owned(), material)));
        }
    }

    fn new_material(&mut self, name: &Word, desc: &MaterialDesc) -> Option<Material> {
        let Some(file) = &desc.fragment else { return self.lacks(desc.head, "a material needs a `fragment` file") };
        let shader = self.asset(file, |assets, path| Shader::read(assets.files, path))?;
        let mut material = self.with_uniforms(Material::with_shader(name.text(), shader), each(&desc.uniforms));
        for (sampler, input) in each(&desc.textures) {
            let input = match input {
                InputDesc::Image(file) => self.asset(file, Assets::image).map(Input::Image),
                InputDesc::Target(name) => self.target(name).map(|name| Input::Target(name.to_owned())),
            };
            input.and_then(|input| self.report.check(sampler.pos(), material.set_texture(sampler.text(), input)));
        }
        Some(material)
    }

    pub(super) fn with_uniforms(&mut self, mut material: Material, uniforms: &[(Word, Uniform)]) -> Material {
        for (name, value) in uniforms {
            if !self.report.is_full() {
                self.report.check(name.pos(), material.set(name.text(), *value));
            }
        }
        material
    }

    /// One of the scene's `materials`. Naming one that failed to load is no second mistake.
    pub(super) fn material(&mut self, name: &Word) -> Option<Material> {
        match self.material_names.contains(name.text()) {
            true => self.scene.materials.get(name.text()).cloned(),
            false => self.report.check(name.pos(), self.scene.material(name.text())),
        }
    }
}
