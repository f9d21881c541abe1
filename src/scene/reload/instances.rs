//! Applies edits of a prefab to the copies that a game has spawned from it.
//!
//! A game usually sets a copy up as it spawns it, so all that it has changed stays, unless the edit changes that too.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::drawables::merge_drawable;
use super::keep;
use super::matching::match_nodes;
use super::record::{Placement, Record};
use crate::scene::prefab::Instance;
use crate::scene::{Node, NodeId, Notes, Prefabs, Template, Tree};

/// Updates each of the `spawned` nodes that is the top of a copy of one of the `old` prefabs.
pub(super) fn update_all(tree: &mut Tree, spawned: &[NodeId], old: &Prefabs, new: &Prefabs) {
    let mut edits = BTreeMap::new();
    for &top in spawned {
        let Some(instance) = tree.notes.get_mut(top).and_then(Notes::take_instance) else { continue };
        // A copy whose prefab is gone becomes ordinary nodes.
        let (Some(before), Some(after)) = (old.named.get(&instance.prefab), new.named.get(&instance.prefab)) else {
            continue;
        };
        let edit = edits.entry(instance.prefab.clone()).or_insert_with(|| {
            let (old, new) = (Flattened::new(old, before), Flattened::new(new, after));
            Edit { matches: match_nodes(&old.records, &new.records), old, new }
        });
        let nodes = edit.apply(tree, &instance.nodes);
        tree.notes[top].extras_mut().instance = Some(Instance { nodes, ..instance });
    }
}

/// A prefab's nodes in tree order.
#[derive(Default)]
struct Flattened<'a> {
    templates: Vec<&'a Template>,
    records: Vec<Record>,
}

impl<'a> Flattened<'a> {
    fn new(prefabs: &'a Prefabs, top: &'a Template) -> Self {
        let mut flattened = Self::default();
        flattened.add(prefabs, top, 0);
        flattened
    }

    fn add(&mut self, prefabs: &'a Prefabs, template: &'a Template, parent: usize) {
        let index = self.records.len();
        self.templates.push(template);
        self.records.push(Record::of(&template.node, &template.notes, parent));
        prefabs.members([template.map, template.children]).for_each(|child| self.add(prefabs, child, index));
    }
}

/// Two versions of a prefab.
struct Edit<'a> {
    old: Flattened<'a>,
    new: Flattened<'a>,
    matches: Vec<Option<usize>>,
}

impl Edit<'_> {
    /// Takes the ids of a copy's nodes in the old prefab's order, and gives them in the new one's.
    fn apply(&self, tree: &mut Tree, old_ids: &[NodeId]) -> Vec<NodeId> {
        let top = old_ids[0];
        let position = tree.slots[top].node.position;
        merge(tree, top, self.old.templates[0], self.new.templates[0]);
        tree.slots[top].node.position = position;

        let mut ids = vec![top];
        for (index, &template) in self.new.templates.iter().enumerate().skip(1) {
            let parent = ids[self.new.records[index].parent as usize];
            let Some(old) = self.matches[index].filter(|&old| tree.slots.contains_key(old_ids[old])) else {
                let age = template.age.unwrap_or(0.0) + tree.time - tree.slots[top].born;
                ids.push(tree.insert_noted(parent, template.node.clone(), template.notes.clone(), age));
                continue;
            };
            let id = old_ids[old];
            merge(tree, id, self.old.templates[old], template);
            let game_moved_it = tree.links[id].parent != old_ids[self.old.records[old].parent as usize];
            if !game_moved_it && !tree.is_within(parent, id) {
                tree.move_under(id, parent);
            }
            ids.push(id);
        }

        let members: FxHashSet<_> = ids.iter().copied().collect();
        old_ids.iter().filter(|id| !members.contains(id)).for_each(|&id| tree.remove_alone(id));
        // What the game has added stays after the prefab's own children.
        for &parent in &ids {
            let added: Vec<_> = tree.children(parent).filter(|child| !members.contains(child)).collect();
            added.into_iter().for_each(|child| tree.move_under(child, parent));
        }
        ids
    }
}

fn merge(tree: &mut Tree, id: NodeId, before: &Template, after: &Template) {
    let live = &mut tree.slot_mut(id).expect("the node was checked to exist").node;
    *live = merge_node(after.node.clone(), &before.node, std::mem::take(live));
    let notes = merge_notes(after.notes.clone(), &before.notes, tree.take_notes(id));
    tree.put_notes(id, notes);
}

fn merge_notes(mut fresh: Notes, before: &Notes, mut live: Notes) -> Notes {
    keep(&mut fresh.name, &before.name, live.name.take());
    fresh.spawned_by = live.spawned_by;
    let has_same_data = fresh.data().map(|(text, _)| text) == before.data().map(|(text, _)| text);
    let (extras, live) = (fresh.extras_mut(), std::mem::take(live.extras_mut()));
    keep(&mut extras.tags, &before.tags().to_vec(), live.tags);
    keep(&mut extras.tweens, &before.tweens().to_vec(), live.tweens);
    extras.lighting.merge(before.lighting(), live.lighting);
    if has_same_data {
        extras.data = live.data;
    }
    if extras.ui.as_deref() == before.ui() {
        extras.ui = live.ui;
    } else if let Some((parts, live)) = extras.ui.as_mut().zip(live.ui) {
        parts.carry_over(&live);
    }
    fresh
}

fn merge_node(mut fresh: Node, before: &Node, live: Node) -> Node {
    Placement::of(&live).merge_into(&mut fresh, &Placement::of(before));
    // No `..`: a new field must be merged here.
    let Node {
        position: _,
        scale: _,
        rotation: _,
        opacity: _,
        visible: _,
        z,
        y_sort,
        hotspot,
        clip,
        flatten,
        pin,
        parallax,
        layers,
        outline,
        body,
        trail,
        tiles,
        shape,
        sprite,
        particles,
        text,
    } = live;
    keep(&mut fresh.z, &before.z, z);
    keep(&mut fresh.y_sort, &before.y_sort, y_sort);
    keep(&mut fresh.hotspot, &before.hotspot, hotspot);
    keep(&mut fresh.clip, &before.clip, clip);
    keep(&mut fresh.flatten, &before.flatten, flatten);
    keep(&mut fresh.pin, &before.pin, pin);
    keep(&mut fresh.parallax, &before.parallax, parallax);
    keep(&mut fresh.layers, &before.layers, layers);
    keep(&mut fresh.outline, &before.outline, outline);
    keep(&mut fresh.trail, &before.trail, trail);
    keep(&mut fresh.body, &before.body, body);
    merge_drawable(&mut fresh.tiles, &before.tiles, tiles);
    merge_drawable(&mut fresh.shape, &before.shape, shape);
    merge_drawable(&mut fresh.sprite, &before.sprite, sprite);
    merge_drawable(&mut fresh.particles, &before.particles, particles);
    merge_drawable(&mut fresh.text, &before.text, text);
    fresh
}
