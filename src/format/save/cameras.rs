//! Describes cameras and their effects.

use std::rc::Rc;

use macroquad::math::{Rect, Vec2};
use rustc_hash::FxHashSet;

use super::{Saver, listed, unless, unsavable};
use crate::error::Result;
use crate::format::schema::{
    BloomDesc, BlurDesc, CameraDesc, DropShadowDesc, EffectDesc, EffectTweenDesc, FollowDesc, GradeDesc, OutlineDesc,
};
use crate::format::syntax::Word;
use crate::geometry::Bounds;
use crate::scene::{Camera, Effect, EffectTween, Follow, Layers, NodeId, Tween, base_of};

impl<'a> Saver<'a> {
    pub(super) fn cameras(&mut self) -> Result<Vec<CameraDesc>> {
        if self.scene.cameras.is_empty() {
            // A file with no cameras would get the default one.
            return Ok(vec![CameraDesc { visible: Some(false), ..CameraDesc::default() }]);
        }
        // Only the first camera of a name can be found by it.
        let (scene, mut names) = (self.scene, FxHashSet::from_iter([""]));
        let describe = |camera: &'a Camera| {
            let name = names.insert(&camera.name).then(|| camera.name.as_str().into());
            Ok(CameraDesc { name, ..self.camera(camera)? })
        };
        scene.cameras.iter().map(describe).collect()
    }

    fn camera(&mut self, camera: &'a Camera) -> Result<CameraDesc> {
        let follow = camera.follow.filter(|follow| self.scene.get(follow.node).is_some());
        Ok(CameraDesc {
            layers: unless(Layers::ALL, camera.layers).map(|mask| self.layers(mask)),
            target: camera.target.as_deref().map(|name| self.target(name)).transpose()?,
            parallax: listed(self.parallax(camera)),
            follow: follow.map(|follow| self.follow(&follow)).transpose()?,
            bounds: camera.bounds.map(upright).map(Into::into),
            effects: listed(camera.effects.iter().map(|effect| self.effect(effect, None)).collect()).map(Into::into),
            tweens: listed(camera.tweens.iter().filter_map(|tween| self.tween(tween, camera)).collect()),
            ..CameraDesc::of(camera, &Camera::new("", self.scene.size / 2.0))
        })
    }

    fn parallax(&self, camera: &Camera) -> Vec<(Word, Vec2)> {
        let (mut entries, mut listed) = (Vec::new(), Layers::NONE);
        for &(mask, factor) in &camera.parallax {
            entries.extend(Rc::unwrap_or_clone(self.layers(mask - listed)).into_iter().map(|name| (name, factor)));
            listed |= mask;
        }
        entries
    }

    /// `None` if the camera has lost the effect.
    fn tween(&mut self, tween: &'a EffectTween, camera: &'a Camera) -> Option<EffectTweenDesc> {
        let base = Some(camera.effects.iter().find(|effect| effect.is_like(&tween.to))?);
        Some(EffectTweenDesc {
            from: tween.from.as_ref().map(|from| self.effect(from, base)),
            to: Some(self.effect(&tween.to, base)),
            ..EffectTweenDesc::of(&tween.timing, &Tween::over(1.0))
        })
    }

    /// Gives the fields that differ from `base`, or without one from the defaults.
    fn effect(&mut self, effect: &'a Effect, base: Option<&Effect>) -> EffectDesc {
        match effect {
            Effect::Shader(material) => EffectDesc::Shader(self.materials.name(material)),
            Effect::Lighting(lighting) => EffectDesc::Lighting(self.lighting(lighting, &base_of!(Lighting, base))),
            Effect::Outline(outline) => EffectDesc::Outline(OutlineDesc {
                layers: outline.rings_unseen_nodes().then(|| self.layers(outline.layers)),
                ..OutlineDesc::of(outline, &base_of!(Outline, base))
            }),
            Effect::Blur(blur) => EffectDesc::Blur(BlurDesc::of(blur, &base_of!(Blur, base))),
            Effect::DropShadow(shadow) => EffectDesc::DropShadow(DropShadowDesc {
                layers: unless(Layers::ALL, shadow.layers).map(|mask| self.layers(mask)),
                ..DropShadowDesc::of(shadow, &base_of!(DropShadow, base))
            }),
            Effect::Bloom(bloom) => EffectDesc::Bloom(BloomDesc {
                layers: unless(Layers::ALL, bloom.layers).map(|mask| self.layers(mask)),
                ..BloomDesc::of(bloom, &base_of!(Bloom, base))
            }),
            Effect::Grade(grade) => EffectDesc::Grade(GradeDesc::of(grade, &base_of!(Grade, base))),
        }
    }

    fn follow(&mut self, follow: &Follow) -> Result<FollowDesc> {
        let node = Some(self.path_to(follow.node)?);
        Ok(FollowDesc { node, jump: Some(false), ..FollowDesc::of(follow, &Follow::new(follow.node)) })
    }

    /// A name or path that finds the node.
    fn path_to(&mut self, id: NodeId) -> Result<Word> {
        let scene = self.scene;
        let Some(name) = scene.name(id) else {
            let fresh = (self.lent_names.len() + 1..).map(|number| format!("followed {number}"));
            let taken = |name: &String| self.lent_names.values().any(|lent| lent.text() == name);
            let fresh = fresh.filter(|name| !taken(name)).find(|name| scene.tree.called(name).next().is_none());
            return Ok(self.lent_names.entry(id).or_insert(fresh.unwrap_or_default().as_str().into()).clone());
        };
        let mut path = String::new();
        for name in scene.tree.lineage(id).filter_map(|id| scene.name(id)) {
            path = if path.is_empty() { name.to_owned() } else { format!("{name}/{path}") };
            if scene.find(&path) == Ok(id) {
                return Ok(path.as_str().into());
            }
        }
        Err(unsavable(format_args!("a camera follows one of several nodes named {name:?}; give it a name of its own")))
    }
}

/// The same area, with no side below zero.
fn upright(rect: Rect) -> Rect {
    if rect.size().min_element() < 0.0 { Bounds::from(rect).into() } else { rect }
}
