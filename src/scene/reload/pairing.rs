//! Decides which node of a running scene each node of a fresh load stands for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::scene::{Drawable, Node, NodeId, Notes, Tree};

/// What two nodes must share to be the same one. Several that do are paired in order.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    /// A name that each scene has once, wherever in the tree.
    Unique(Arc<str>),
    /// A name that repeats, under the same named ancestor.
    Within(Option<NodeId>, Arc<str>),
    /// No name, but the same parent, the same kinds of things to draw and the same tags.
    Unnamed(NodeId, Vec<&'static str>, Vec<String>),
}

/// The running scene's nodes that no fresh one has claimed yet.
pub(super) struct Candidates {
    /// How often each name occurs in the running scene, and in the fresh one.
    uses: FxHashMap<Arc<str>, [usize; 2]>,
    /// Each list is in reverse order.
    waiting: FxHashMap<Likeness, Vec<NodeId>>,
}

impl Candidates {
    pub fn new(running: &Tree, loaded: &[NodeId], fresh: &Tree) -> Self {
        let mut this = Self { uses: FxHashMap::default(), waiting: FxHashMap::default() };
        for name in loaded.iter().filter_map(|&id| running.notes[id].name.clone()) {
            this.uses.entry(name).or_default()[0] += 1;
        }
        for (name, _) in &fresh.named {
            this.uses.entry(name.clone()).or_default()[1] += 1;
        }
        for &id in loaded.iter().rev() {
            let likeness =
                this.likeness(running, running.links[id].parent, &running.slots[id].node, &running.notes[id]);
            this.waiting.entry(likeness).or_default().push(id);
        }
        this
    }

    /// The id for a fresh node that goes under `parent` in the running tree.
    pub fn claim(&mut self, running: &Tree, parent: NodeId, node: &Node, notes: &Notes) -> Option<NodeId> {
        let likeness = self.likeness(running, parent, node, notes);
        self.waiting.get_mut(&likeness)?.pop()
    }

    fn likeness(&self, running: &Tree, parent: NodeId, node: &Node, notes: &Notes) -> Likeness {
        let draws = node.drawables().map(Drawable::kind).collect();
        let is_named = |&id: &NodeId| running.notes[id].name.is_some();
        match notes.name.clone() {
            Some(name) if self.uses[&name] == [1, 1] => Likeness::Unique(name),
            Some(name) => Likeness::Within(running.lineage(parent).find(is_named), name),
            None => Likeness::Unnamed(parent, draws, notes.tags().to_vec()),
        }
    }
}
