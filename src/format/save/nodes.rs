//! Describes nodes. Instances of prefabs are written out in full, since the game may have changed anything in them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Saver, drawables, listed, ui, unless, unsavable};
use crate::error::Result;
use crate::format::body;
use crate::format::schema::{NodeDesc, NodeOutlineDesc, PoseDesc, TrailDesc, TweenDesc};
use crate::format::syntax::Word;
use crate::limits;
use crate::scene::{Node, NodeId, NodeOutline, Notes, Pose, Template, Trail, Tween};

impl<'a> Saver<'a> {
    /// The children of `parent`, which lies `level` deep.
    pub(super) fn children(&mut self, parent: NodeId, level: usize) -> Result<Vec<NodeDesc>> {
        let (scene, mut names, mut siblings) = (self.scene, FxHashSet::default(), Vec::new());
        for id in scene.tree.children(parent) {
            if level == limits::NESTING {
                return Err(unsavable(format_args!("nodes nest past the limit of {} levels", limits::NESTING)));
            }
            let slot = &scene.tree.slots[id];
            let mut desc = self.node(&slot.node, &scene.tree.notes[id], &mut names)?;
            desc.name = desc.name.or_else(|| self.lent_names.get(&id).cloned());
            desc.age = unless(0.0, slot.born).map(|born| scene.time() - born);
            desc.children = listed(self.children(id, level + 1)?);
            siblings.push(desc);
        }
        Ok(siblings)
    }

    pub(super) fn prefabs(&mut self) -> Result<Vec<(Word, NodeDesc)>> {
        let (scene, mut prefabs) = (self.scene, Vec::new());
        for (name, template) in &scene.prefabs.named {
            prefabs.push((name.as_str().into(), self.template(template, &mut FxHashSet::default())?));
        }
        for &name in self.shared_names.iter().filter(|name| !scene.prefabs.named.contains_key(&prefab_named(name))) {
            prefabs.push((
                prefab_named(name).as_str().into(),
                NodeDesc { name: Some(name.into()), ..NodeDesc::default() },
            ));
        }
        Ok(prefabs)
    }

    fn template(&mut self, template: &'a Template, siblings: &mut FxHashSet<&'a str>) -> Result<NodeDesc> {
        let (scene, mut names) = (self.scene, FxHashSet::default());
        let children =
            scene.prefabs.members([template.map, template.children]).map(|child| self.template(child, &mut names));
        let children = listed(children.collect::<Result<_>>()?);
        Ok(NodeDesc { age: template.age, children, ..self.node(&template.node, &template.notes, siblings)? })
    }

    /// One node without its children. `siblings` has the names of those before it.
    #[inline(never)] // Keeps its large frame out of the recursion.
    pub(super) fn node(
        &mut self,
        node: &'a Node,
        notes: &'a Notes,
        siblings: &mut FxHashSet<&'a str>,
    ) -> Result<NodeDesc> {
        // No `..`: a new field must be saved here, or be listed as one that `NodeDesc::of` copies.
        let Node {
            position: _,
            scale: _,
            rotation: _,
            opacity: _,
            z: _,
            visible: _,
            y_sort: _,
            hotspot: _,
            clip: _,
            flatten: _,
            pin: _,
            parallax: _,
            layers,
            outline,
            body,
            trail,
            tiles,
            shape,
            sprite,
            particles,
            text,
        } = node;
        let outline = notes.highlight().map_or(outline, |highlight| &highlight.covered);
        let mut desc = NodeDesc {
            layers: layers.map(|mask| self.layers(mask)),
            outline: outline.as_ref().map(|outline| Rc::new(NodeOutlineDesc::of(outline, &NodeOutline::default()))),
            tags: listed(notes.tags().iter().map(|tag| tag.as_str().into()).collect()),
            data: notes.data().map(|(text, _)| Word::from(&**text)),
            sprite: sprite.as_ref().map(|sprite| self.sprite(sprite)).transpose()?.map(Rc::new),
            text: text.as_ref().map(|text| self.text(text)).transpose()?.map(Rc::new),
            shape: shape.as_deref().and_then(drawables::shape).map(Rc::new),
            particles: particles.as_ref().map(|particles| self.particles(particles)).transpose()?.map(Rc::new),
            tiles: tiles.as_deref().map(|tiles| self.tiles(tiles)).transpose()?.map(Rc::new),
            trail: trail.as_ref().map(|trail| Rc::new(TrailDesc::of(trail, &Trail::default()))),
            body: body.as_deref().map(body::describe).map(Rc::new),
            tweens: listed(notes.tweens().iter().map(tween).collect()),
            ..NodeDesc::of(node, &Node::default())
        };
        if let Some(parts) = notes.ui() {
            ui::describe(parts, &mut desc);
        }
        self.add_node_lighting(notes.lighting(), &mut desc)?;
        match notes.name.as_deref() {
            // Siblings in a file can share a name only by taking it from a prefab.
            Some(name) if !siblings.insert(name) => {
                self.shared_names.insert(name);
                desc.prefab = Some(prefab_named(name).as_str().into());
            }
            name => desc.name = name.map(Word::from),
        }
        Ok(desc)
    }
}

/// What the file calls the prefab that only gives a node this name.
fn prefab_named(name: &str) -> String {
    format!("<named {}>", name.escape_debug())
}

fn tween(tween: &Tween) -> TweenDesc {
    let pose = |pose: Pose| Rc::new(PoseDesc::of(&pose, &Pose::default()));
    let from = unless(Pose::default(), tween.from).map(pose);
    TweenDesc { from, to: Some(pose(tween.to)), ..TweenDesc::of(tween, &Tween::over(1.0)) }
}
