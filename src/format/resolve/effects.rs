//! A camera's effects, and tweens of them.

use super::Loader;
use crate::format::schema::{EffectDesc, EffectTweenDesc};
use crate::scene::{Bloom, Camera, DropShadow, Effect, EffectTween, Layers, Outline, Tween, base_of};

impl Loader<'_> {
    /// What `desc` leaves out comes from `base` if that is of its kind, and is otherwise the default.
    pub(super) fn effect(&mut self, desc: &EffectDesc, base: Option<&Effect>) -> Option<Effect> {
        Some(match desc {
            EffectDesc::Shader(name) => Effect::Shader(self.material(name)?),
            EffectDesc::Outline(desc) => {
                let outline = desc.apply(base_of!(Outline, base));
                let named = self.layers(&desc.layers);
                let unseen = outline.unseen || named == Some(Layers::OUTLINE);
                Effect::Outline(Outline { layers: named.unwrap_or(outline.layers), unseen, ..outline })
            }
            EffectDesc::Lighting(desc) => Effect::Lighting(self.lighting(desc, base_of!(Lighting, base))),
            EffectDesc::Blur(desc) => Effect::Blur(desc.apply(base_of!(Blur, base))),
            EffectDesc::DropShadow(desc) => {
                let shadow = desc.apply(base_of!(DropShadow, base));
                Effect::DropShadow(DropShadow { layers: self.layers(&desc.layers).unwrap_or(shadow.layers), ..shadow })
            }
            EffectDesc::Bloom(desc) => {
                let bloom = desc.apply(base_of!(Bloom, base));
                Effect::Bloom(Bloom { layers: self.layers(&desc.layers).unwrap_or(bloom.layers), ..bloom })
            }
            EffectDesc::Grade(desc) => Effect::Grade(desc.apply(base_of!(Grade, base))),
        })
    }

    pub(super) fn add_effect_tween(&mut self, desc: &EffectTweenDesc, camera: &mut Camera) -> Option<()> {
        let Some(to) = &desc.to else { return self.lacks(desc.head, "a tween needs `to`") };
        let base = camera.first_effect_like(&self.effect(to, None)?).cloned();
        let tween = EffectTween {
            from: desc.from.as_ref().and_then(|from| self.effect(from, base.as_ref())),
            to: self.effect(to, base.as_ref())?,
            timing: desc.apply(Tween::over(1.0)),
        };
        if tween.from.as_ref().is_some_and(|from| !from.is_like(&tween.to)) {
            return self.report.refuse(desc.head.pos, "`from` and `to` must be the same kind of effect");
        }
        self.report.check(desc.head.pos, camera.add_tween(tween))
    }
}
