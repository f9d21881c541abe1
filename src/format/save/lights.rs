//! Describes lights, normal maps, and the effect that shows them.

use std::rc::Rc;

use super::{Saver, unless, unsavable};
use crate::error::Result;
use crate::format::schema::{LightDesc, LightingDesc, NodeDesc, SunDesc};
use crate::format::syntax::Word;
use crate::scene::{Art, Layers, Light, Lighting, NodeLighting, Sun};

impl<'a> Saver<'a> {
    pub(super) fn lighting(&mut self, lighting: &Lighting, base: &Lighting) -> LightingDesc {
        LightingDesc {
            shadows: unless(Layers::NONE, lighting.shadows).map(|mask| self.layers(mask)),
            sun: lighting.sun.map(|sun| Rc::new(SunDesc::of(&sun, &Sun::default()))),
            ..LightingDesc::of(lighting, base)
        }
    }

    pub(super) fn normals(&mut self, normals: &'a Art) -> Result<Word> {
        match normals {
            Art::Image(image) => self.image(image),
            Art::Sheet(maps) => {
                self.file(maps.sheet.path().ok_or_else(|| unsavable("a sheet of `normals` came from no file"))?)
            }
            Art::Target(_) => Err(unsavable("a sprite's `normals` cannot be a target")),
        }
    }

    pub(super) fn add_node_lighting(&mut self, lighting: &'a NodeLighting, desc: &mut NodeDesc) -> Result<()> {
        desc.unlit = unless(false, lighting.unlit);
        desc.foot = lighting.foot;
        if let Some(light) = &lighting.light {
            let image = light.image.as_ref().map(|image| self.image(image)).transpose()?;
            desc.light = Some(Rc::new(LightDesc { image, ..LightDesc::of(light, &Light::default()) }));
        }
        Ok(())
    }
}
