//! Cameras, their effects, and the check for cycles among their targets.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Loader, each};
use crate::format::schema::{CameraDesc, FollowDesc};
use crate::format::syntax::Word;
use crate::limits;
use crate::scene::{Art, Camera, Follow, Layers, Material};

impl Loader<'_> {
    pub(super) fn add_cameras(&mut self, cameras: &[CameraDesc]) {
        if let Some(extra) = cameras.get(limits::CAMERAS) {
            self.report.refuse::<()>(extra.head.pos, format_args!("the limit is {} cameras", limits::CAMERAS));
            self.expansion.gave_up = true;
        } else if !cameras.is_empty() {
            self.refuse_repeats("camera", cameras.iter().filter_map(|camera| camera.name.as_ref()));
            self.refuse_repeats("target", cameras.iter().filter_map(|camera| camera.target.as_ref()));
            self.scene.cameras = cameras.iter().zip(1..).map(|(desc, number)| self.camera(desc, number)).collect();
        }
    }

    fn camera(&mut self, desc: &CameraDesc, number: usize) -> Camera {
        let name = desc.name.as_ref().map_or(format!("camera {number}"), |name| name.text().to_owned());
        let mut camera = desc.apply(Camera::new(&name, self.scene.size / 2.0));
        camera.layers = self.layers(&desc.layers).unwrap_or(camera.layers);
        camera.target = desc.target.as_ref().map(|name| name.text().to_owned());
        camera.parallax =
            each(&desc.parallax).iter().filter_map(|(name, factor)| Some((self.layer(name)?, *factor))).collect();
        camera.bounds = desc.bounds.and_then(|bounds| match bounds.value.size().min_element() {
            0.0.. => Some(bounds.value),
            side => self.report.refuse(bounds.pos, format_args!("`bounds` cannot have a side of {side}")),
        });
        if let Some(effects) = &desc.effects {
            if effects.value.len() > limits::CAMERAS {
                self.report
                    .refuse::<()>(effects.pos, format_args!("the limit is {} effects on a camera", limits::CAMERAS));
            }
            camera.effects =
                effects.value.iter().take(limits::CAMERAS).filter_map(|effect| self.effect(effect, None)).collect();
        }
        for tween in each(&desc.tweens) {
            self.add_effect_tween(tween, &mut camera);
        }
        camera
    }

    /// Poses the tweens for the scene's first moment, and then puts each camera on the node that it follows.
    pub(super) fn start_clock(&mut self, cameras: &[CameraDesc]) {
        self.scene.update(0.0);
        for (index, desc) in cameras.iter().enumerate() {
            self.scene.cameras[index].follow = desc.follow.as_ref().and_then(|follow| self.follow(follow));
        }
        self.scene.move_cameras(0.0);
    }

    fn follow(&mut self, desc: &FollowDesc) -> Option<Follow> {
        let Some(name) = &desc.node else { return self.lacks(desc.head, "`follow` needs a `node`") };
        let found = self.scene.find(name.text());
        if found.is_err() && self.expansion.has_gaps {
            return None;
        }
        let node = self.report.check(name.pos(), found)?;
        let follow = desc.apply(Follow::new(node));
        Some(if desc.jump == Some(false) { follow.under_way(self.scene.world_position(node)?) } else { follow })
    }

    /// Refuses targets of which each must be drawn before the next, and the last before the first.
    pub(super) fn refuse_target_cycles(&mut self, cameras: &[CameraDesc]) {
        if self.targets.is_empty() {
            return;
        }
        let needs = self.targets_needed();
        let mut cleared = FxHashSet::default();
        let found = cameras.iter().filter_map(|camera| camera.target.as_ref()).find_map(|target| {
            let mut path = Vec::new();
            leads_to_cycle(target.text(), &needs, &mut path, &mut cleared).then_some(path)
        });
        let Some(path) = found else { return };
        let closing = path[path.len() - 1];
        let cycle: Vec<_> = path.iter().skip_while(|name| **name != closing).map(|name| format!("{name:?}")).collect();
        let pos = self.targets.iter().find(|target| target.text() == closing).map(Word::pos).unwrap_or_default();
        self.report.refuse::<()>(pos, format_args!("targets form a cycle: {}", cycle.join(" shows ")));
    }

    /// For each target, those that its camera shows. A camera skips a sprite that shows its own target.
    fn targets_needed(&self) -> FxHashMap<String, Vec<String>> {
        let mut shown_on = FxHashMap::<Vec<&str>, Layers>::default();
        for id in self.scene.nodes() {
            let Some(sprite) = &self.scene[id].sprite else { continue };
            let own = if let Art::Target(name) = &sprite.art { Some(&**name) } else { None };
            let shown: Vec<_> = own.into_iter().chain(sprite.material.iter().flat_map(Material::targets)).collect();
            if !shown.is_empty() {
                *shown_on.entry(shown).or_default() |= self.scene.seen_layers_of(id);
            }
        }
        let needs = |camera: &Camera| {
            let own = camera.target.as_deref()?;
            let sees = camera.outlines().fold(camera.layers, |all, outline| all | outline.layers);
            let drawn = shown_on.iter().filter(|(shown, layers)| layers.intersects(sees) && !shown.contains(&own));
            let on_sprites = drawn.flat_map(|(shown, _)| shown.iter().copied());
            let mut all: Vec<_> = on_sprites.chain(camera.materials().flat_map(Material::targets)).collect();
            all.sort_unstable();
            all.dedup();
            Some((own.to_owned(), all.into_iter().map(str::to_owned).collect()))
        };
        self.scene.cameras.iter().filter_map(needs).collect()
    }
}

/// Whether a cycle can be reached from `target`. If so, `path` is left running from `target` to the first name that comes twice.
fn leads_to_cycle<'a>(
    target: &'a str,
    needs: &'a FxHashMap<String, Vec<String>>,
    path: &mut Vec<&'a str>,
    cleared: &mut FxHashSet<&'a str>,
) -> bool {
    let met_before = path.contains(&target);
    path.push(target);
    let mut next = needs.get(target).into_iter().flatten();
    if met_before || !cleared.contains(target) && next.any(|next| leads_to_cycle(next, needs, path, cleared)) {
        return true;
    }
    cleared.insert(target);
    path.pop();
    false
}
