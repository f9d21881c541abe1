//! Hands a fresh load's images, atlases, fonts and shaders to the nodes that a game spawned from the last one.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::assets::{Font, Image, Sheet};
use crate::scene::{Art, Drawable, DrawableMut, Material, Node, Playback, Scene, Sprite};

/// A scene's assets, by the files that they came from.
pub(super) struct FreshArt<'a> {
    scene: &'a Scene,
    images: FxHashMap<&'a Path, &'a Image>,
    atlases: FxHashMap<&'a Path, &'a Sheet>,
    /// By a font's file and those of its fallbacks.
    fonts: FxHashMap<Vec<&'a Path>, &'a Font>,
}

impl<'a> FreshArt<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let (images, atlases, fonts) = Default::default();
        let mut art = Self { scene, images, atlases, fonts };
        let nodes = scene.tree.slots.values().map(|slot| &slot.node).chain(scene.prefabs.nodes());
        nodes.flat_map(Node::drawables).for_each(|drawable| art.add(drawable));
        art
    }

    fn add(&mut self, drawable: Drawable<'a>) {
        match drawable {
            Drawable::Sprite(sprite) => {
                self.add_art(&sprite.art);
                sprite.normals.iter().for_each(|map| self.add_art(map));
            }
            Drawable::Particles(particles) => particles.image.iter().for_each(|image| self.add_image(image)),
            Drawable::Text(text) => self
                .fonts
                .extend(text.font.iter().filter_map(|font| Some((font.paths().collect::<Option<_>>()?, font)))),
            Drawable::Shape(_) | Drawable::Tiles(_) | Drawable::Trail(_) => {}
        }
    }

    fn add_art(&mut self, art: &'a Art) {
        match art {
            Art::Image(image) => self.add_image(image),
            Art::Sheet(playback) => {
                self.atlases.extend(playback.sheet.path().zip(Some(&playback.sheet)));
                self.add_image(&playback.sheet.frames()[0].image);
            }
            Art::Target(_) => {}
        }
    }

    fn add_image(&mut self, image: &'a Image) {
        self.images.extend(image.path().zip(Some(image)));
    }

    /// What has no counterpart in the fresh scene, or no longer fits it, stays as it is.
    pub fn renew(&self, node: &mut Node) {
        for drawable in node.drawables_mut() {
            match drawable {
                DrawableMut::Sprite(sprite) => self.renew_sprite(sprite),
                DrawableMut::Particles(particles) => {
                    particles.image.iter_mut().for_each(|image| self.renew_image(image))
                }
                DrawableMut::Text(text) => text.font.iter_mut().for_each(|font| self.renew_font(font)),
                DrawableMut::Shape(_) | DrawableMut::Tiles(_) | DrawableMut::Trail(_) => {}
            }
        }
    }

    fn renew_sprite(&self, sprite: &mut Sprite) {
        self.renew_art(&mut sprite.art);
        sprite.normals.iter_mut().for_each(|map| self.renew_art(map));
        sprite.material.iter_mut().for_each(|material| self.renew_material(material));
    }

    fn renew_art(&self, art: &mut Art) {
        match art {
            Art::Image(image) => self.renew_image(image),
            Art::Sheet(playback) => **playback = self.playback(playback).unwrap_or_else(|| (**playback).clone()),
            Art::Target(_) => {}
        }
    }

    fn renew_font(&self, font: &mut Font) {
        let paths: Option<Vec<_>> = font.paths().collect();
        if let Some(fresh) = paths.and_then(|paths| self.fonts.get(&paths).map(|&fresh| fresh.clone())) {
            *font = fresh;
        }
    }

    fn renew_image(&self, image: &mut Image) {
        if let Some(&fresh) = image.path().and_then(|path| self.images.get(path)) {
            image.clone_from(fresh);
        }
    }

    fn playback(&self, old: &Playback) -> Option<Playback> {
        let first = &old.sheet.frames()[0];
        let sheet = match old.sheet.path() {
            Some(atlas) => (*self.atlases.get(atlas)?).clone(),
            None => {
                let image = self.images.get(first.image.path()?)?;
                Sheet::grid(image, first.region.w, first.region.h, old.sheet.animations().to_vec()).ok()?
            }
        };
        sheet.still(old.frame)?;
        let animation = old.playing().map(|animation| sheet.find_animation(&animation.name)).transpose().ok()?;
        Some(Playback { sheet, animation, ..*old })
    }

    /// Takes the new shader and textures, and keeps the values of the uniforms that it still has.
    fn renew_material(&self, material: &mut Material) {
        let Some(fresh) = self.scene.materials.get(material.name()).filter(|_| material.0.shader.from_file) else {
            return;
        };
        let old = std::mem::replace(material, fresh.clone());
        for (uniform, value) in old.0.shader.uniforms.iter().zip(&old.0.values) {
            let index = fresh.0.shader.uniforms.iter().position(|known| known == uniform);
            if let Some(index) = index.filter(|&index| fresh.0.values[index] != *value) {
                Arc::make_mut(&mut material.0).values[index] = *value;
            }
        }
    }
}
