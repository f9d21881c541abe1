//! Prefabs: nodes that are ready to be copied into the tree. Copies of a subtree share it until they are spawned.

use std::collections::BTreeMap;

use super::{Drawable, Form, Node, NodeId, Notes, Shape, Tree};

/// A node and what lies below it, outside any tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Template {
    pub node: Node,
    pub notes: Notes,
    /// `None` takes that of the moment.
    pub age: Option<f64>,
    /// The layers of its tile map, which come before its other children.
    pub map: Family,
    pub children: Family,
}

/// A handle to a list of siblings in [`Prefabs`]. The default is an empty list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Family {
    index: Option<usize>,
    extent: Extent,
}

/// What copying something into the tree will cost, known before anything is copied.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub nodes: usize,
    pub levels: usize,
    /// Roughly, of the parts whose length is up to the author.
    pub bytes: usize,
}

impl Extent {
    /// The extent of the two side by side.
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
        const PIECE: usize = 32;
        let pieces = |drawable| match drawable {
            Drawable::Shape(Shape { form: Form::Polygon { points, .. } | Form::Line { points, .. }, .. }) => {
                points.len()
            }
            Drawable::Text(text) => text.string.len(),
            Drawable::Particles(particles) => particles.count as usize,
            Drawable::Shape(_) | Drawable::Sprite(_) | Drawable::Tiles(_) => 0,
        };
        let tags: usize = self.notes.tags().iter().map(|tag| PIECE + tag.len()).sum();
        let pieces = self.node.drawables().map(pieces).sum::<usize>().saturating_mul(PIECE);
        pieces.saturating_add(tags + size_of_val(self.notes.tweens()))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Prefabs {
    /// Those that the game can spawn.
    pub named: BTreeMap<String, Template>,
    families: Vec<Vec<Template>>,
}

impl Prefabs {
    /// Keeps `siblings`, for any number of templates to have as their children.
    pub fn family(&mut self, siblings: Vec<Template>) -> Family {
        let extent = siblings.iter().map(Template::extent).fold(Extent::default(), Extent::beside);
        self.families.push(siblings);
        Family { index: Some(self.families.len() - 1), extent }
    }

    /// The members of each of `families` in turn.
    pub fn members(&self, families: [Family; 2]) -> impl Iterator<Item = &Template> {
        families.into_iter().filter_map(|family| family.index).flat_map(|index| &self.families[index])
    }

    /// Every node of every prefab, once.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.named.values().chain(self.families.iter().flatten()).map(|template| &template.node)
    }

    /// The same, to change.
    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        self.named.values_mut().chain(self.families.iter_mut().flatten()).map(|template| &mut template.node)
    }

    /// Makes `template`, with all below it, the last child of `parent`. `loading` is false when the game asks.
    pub fn plant(&self, template: Template, tree: &mut Tree, parent: NodeId, loading: bool) -> NodeId {
        let Template { node, mut notes, age, map, children } = template;
        notes.loaded = loading;
        let id = tree.insert_noted(parent, node, notes, age.unwrap_or(if loading { tree.time } else { 0.0 }));
        for child in self.members([map, children]) {
            self.plant(child.clone(), tree, id, loading);
        }
        id
    }
}
