//! Prefabs: nodes that are ready to be copied into the tree. Copies of a subtree share it until they are spawned.

use std::collections::BTreeMap;

use super::{Drawable, Form, Node, NodeId, Notes, Shape, Tree};
use crate::error::{Error, Result, Traced};

/// A node and what lies below it, outside any tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Template {
    pub node: Node,
    pub notes: Notes,
    /// The age that a copy starts with. `None` is the scene's time while it loads, and 0 when the game spawns one.
    pub age: Option<f64>,
    /// The layers of its tile map, which come before its other children.
    pub map: Siblings,
    pub children: Siblings,
}

/// A handle to a list of siblings in [`Prefabs`]. The default is an empty list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Siblings {
    index: Option<usize>,
    extent: Extent,
}

/// What copying something into the tree will cost, known before anything is copied.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub nodes: usize,
    pub levels: usize,
    /// An estimate for the parts of unlimited length: text, points, tags, tweens and particles.
    pub bytes: usize,
}

impl Extent {
    /// The extent of both together, as siblings.
    pub fn beside(self, other: Self) -> Self {
        Self {
            nodes: self.nodes.saturating_add(other.nodes),
            levels: self.levels.max(other.levels),
            bytes: self.bytes.saturating_add(other.bytes),
        }
    }
}

impl Template {
    pub fn extent(&self) -> Extent {
        let below = self.map.extent.beside(self.children.extent);
        below.beside(Extent { nodes: 1, levels: below.levels + 1, bytes: self.own_bytes() })
    }

    /// Its share of [`Extent::bytes`], without what lies below it.
    pub fn own_bytes(&self) -> usize {
        // About what one character, point or particle takes by the time it is drawn.
        const ITEM_BYTES: usize = 32;
        let items = |drawable| match drawable {
            Drawable::Shape(Shape { form: Form::Polygon { points, .. } | Form::Line { points, .. }, .. }) => {
                points.len()
            }
            Drawable::Text(text) => text.runs().map(|run| run.string.len() + 1).sum::<usize>() - 1,
            Drawable::Particles(particles) => particles.most_alive() as usize,
            Drawable::Trail(_) => 0,
            Drawable::Shape(_) | Drawable::Sprite(_) | Drawable::Tiles(_) => 0,
        };
        let tags: usize = self.notes.tags().iter().map(|tag| ITEM_BYTES + tag.len()).sum();
        let drawn = self.node.drawables().map(items).sum::<usize>().saturating_mul(ITEM_BYTES);
        drawn.saturating_add(tags + size_of_val(self.notes.tweens()))
    }
}

/// A copy of a prefab that the game spawned. A reload applies edits of the prefab to it.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub prefab: String,
    /// The id that each of the prefab's nodes was given, in the prefab's tree order.
    pub nodes: Vec<NodeId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Prefabs {
    /// Those that the game can spawn.
    pub named: BTreeMap<String, Template>,
    lists: Vec<Vec<Template>>,
}

impl Prefabs {
    /// Stores `siblings` once, so that any number of templates can share them as children.
    pub fn store(&mut self, siblings: Vec<Template>) -> Siblings {
        let extent = siblings.iter().map(Template::extent).fold(Extent::default(), Extent::beside);
        self.lists.push(siblings);
        Siblings { index: Some(self.lists.len() - 1), extent }
    }

    /// The members of each of `lists` in turn.
    pub fn members(&self, lists: [Siblings; 2]) -> impl Iterator<Item = &Template> {
        lists.into_iter().filter_map(|list| list.index).flat_map(|index| &self.lists[index])
    }

    /// Every node of every prefab, once.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.named.values().chain(self.lists.iter().flatten()).map(|template| &template.node)
    }

    /// The same, to change.
    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        self.named.values_mut().chain(self.lists.iter_mut().flatten()).map(|template| &mut template.node)
    }

    /// Spawns the prefab with this name as the last child of `parent`, and records it as an [`Instance`].
    #[track_caller]
    pub fn spawn(&self, name: &str, tree: &mut Tree, parent: NodeId) -> Result<NodeId> {
        let template =
            self.named.get(name).ok_or_else(|| Error::unknown("prefab", name, self.named.keys())).traced()?;
        let id = self.instantiate(template.clone(), tree, parent, false);
        let instance = Instance { prefab: name.to_owned(), nodes: tree.subtree(id).collect() };
        tree.notes[id].extras_mut().instance = Some(instance);
        Ok(id)
    }

    /// Copies `template`, with all below it, to be the last child of `parent`. `loading` is false when the game asks.
    pub fn instantiate(&self, template: Template, tree: &mut Tree, parent: NodeId, loading: bool) -> NodeId {
        let Template { node, mut notes, age, map, children } = template;
        notes.loaded = loading;
        let id = tree.insert_noted(parent, node, notes, age.unwrap_or(if loading { tree.time } else { 0.0 }));
        for child in self.members([map, children]) {
            self.instantiate(child.clone(), tree, id, loading);
        }
        id
    }
}
