//! Lights, normal maps, and the effect that shows them.

use super::Loader;
use crate::assets::Assets;
use crate::format::schema::{LightDesc, LightingDesc, NodeDesc};
use crate::format::syntax::Word;
use crate::scene::{Art, Light, Lighting, NodeLighting, Playback, Sun};

impl Loader<'_> {
    pub(super) fn lighting(&mut self, desc: &LightingDesc, base: Lighting) -> Lighting {
        let shadows = self.layers(&desc.shadows).unwrap_or(base.shadows);
        let sun = desc.sun.as_ref().map(|sun| sun.apply(Sun::default())).or(base.sun);
        desc.apply(Lighting { shadows, sun, ..base })
    }

    pub(super) fn node_lighting(&mut self, desc: &NodeDesc) -> NodeLighting {
        let light = desc.light.as_ref().map(|light| Box::new(self.light(light)));
        NodeLighting { light, unlit: desc.unlit.unwrap_or_default(), foot: desc.foot }
    }

    /// The normal map in `file`, for a sprite that shows `art`.
    pub(super) fn normals(&mut self, file: &Word, art: &Art) -> Option<Art> {
        let normals = match art {
            Art::Sheet(playback) if playback.sheet.path().is_some() => {
                Art::Sheet(Box::new(Playback::new(self.asset(file, Assets::sheet)?)))
            }
            _ => Art::Image(self.asset(file, Assets::image)?),
        };
        let sizes = |art: &Art| match art {
            Art::Image(image) => vec![image.whole().size()],
            Art::Sheet(grid) if grid.sheet.path().is_none() => vec![grid.sheet.frames()[0].image.whole().size()],
            Art::Sheet(atlas) => atlas.sheet.frames().iter().map(|frame| frame.region.size()).collect(),
            Art::Target(_) => Vec::new(),
        };
        if sizes(&normals) == sizes(art) {
            return Some(normals);
        }
        self.report.refuse(
            file.pos(),
            "`normals` must have the same size as the sprite's image, or the same frames as its atlas",
        )
    }

    fn light(&mut self, desc: &LightDesc) -> Light {
        let image = desc.image.as_ref().and_then(|image| self.asset(image, Assets::image));
        desc.apply(Light { image, ..Light::default() })
    }
}
