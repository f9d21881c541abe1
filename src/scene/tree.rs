//! The graph: slots linked to their parents and siblings, so that each change takes constant time.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::sync::Arc;

use slotmap::{Key, SlotMap};

use super::roster::Roster;
use super::{Node, Notes};
use crate::error::{Error, Result};

slotmap::new_key_type! {
    /// A handle to a node of one [`Scene`](crate::Scene). After a despawn it never comes to mean another node.
    pub struct NodeId;
}

/// A node with its place in the tree. Absent links are null ids.
#[derive(Clone, Debug, Default)]
#[repr(C)] // What every frame reads comes first, to share cache lines.
pub(crate) struct Slot {
    pub first_child: NodeId,
    pub next: NodeId,
    /// Whether a roster may rely on the node staying as it is.
    pub(super) is_measured: bool,
    /// In its parent's roster.
    pub(super) place: u32,
    pub node: Node,
    /// The tree's time when the node's age was zero.
    pub born: f64,
    pub parent: NodeId,
    previous: NodeId,
    last_child: NodeId,
    pub(super) child_count: u32,
    /// Boxed, since a large crowd is drawn only as fast as its slots come from memory.
    pub notes: Box<Notes>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub slots: SlotMap<NodeId, Slot>,
    /// The hidden parent of the top-level nodes.
    pub root: NodeId,
    pub time: f64,
    /// The id is always there. `None` sorts first, so it marks where a name's entries start.
    pub named: BTreeSet<(Arc<str>, Option<NodeId>)>,
    /// Every node with a tween, and perhaps some that have lost theirs.
    pub tweened: BTreeSet<NodeId>,
    /// Nodes to remove, each with its time.
    pub doomed: Vec<(f64, NodeId)>,
    /// For the nodes that have many children.
    pub rosters: BTreeMap<NodeId, Roster>,
    /// Those whose rosters are to be made again.
    pub(super) outgrown: Vec<NodeId>,
}

impl Default for Tree {
    fn default() -> Self {
        let mut slots = SlotMap::with_key();
        let root = slots.insert(Slot::default());
        let (named, tweened, doomed, rosters, outgrown) = Default::default();
        Self { slots, root, time: 0.0, named, tweened, doomed, rosters, outgrown }
    }
}

impl Slot {
    fn new(node: Node, notes: Notes, born: f64) -> Self {
        let (first_child, next, parent, previous, last_child) = Default::default();
        let notes = Box::new(notes);
        Self {
            first_child,
            next,
            is_measured: false,
            place: 0,
            node,
            born,
            parent,
            previous,
            last_child,
            child_count: 0,
            notes,
        }
    }
}

fn linked(id: NodeId) -> Option<NodeId> {
    (!id.is_null()).then_some(id)
}

impl Tree {
    pub fn slot(&self, id: NodeId) -> Result<&Slot> {
        self.slots.get(id).ok_or(Error::StaleNode)
    }

    #[inline]
    pub fn slot_mut(&mut self, id: NodeId) -> Option<&mut Slot> {
        if self.slots.get(id)?.is_measured {
            self.forget(id);
        }
        self.slots.get_mut(id)
    }

    pub fn parent_or_root(&self, parent: Option<NodeId>) -> Result<NodeId> {
        parent.map_or(Ok(self.root), |parent| self.slot(parent).map(|_| parent))
    }

    pub fn insert(&mut self, parent: NodeId, node: Node) -> NodeId {
        self.insert_noted(parent, node, Notes::default(), 0.0)
    }

    pub fn insert_noted(&mut self, parent: NodeId, node: Node, notes: Notes, age: f64) -> NodeId {
        let (name, tweens) = (notes.name.clone(), !notes.tweens().is_empty());
        let id = self.slots.insert(Slot::new(node, notes, self.time - age));
        self.named.extend(name.map(|name| (name, Some(id))));
        self.tweened.extend(tweens.then_some(id));
        self.link(id, parent);
        id
    }

    pub fn remove(&mut self, top: NodeId) -> bool {
        if top == self.root || !self.slots.contains_key(top) {
            return false;
        }
        self.unlink(top);
        for id in self.subtree(top).collect::<Vec<_>>() {
            self.rename(id, None);
            self.slots.remove(id);
        }
        true
    }

    pub fn remove_doomed(&mut self) {
        let due: Vec<_> = self.doomed.extract_if(.., |(time, _)| *time <= self.time).collect();
        for (_, id) in due {
            self.remove(id);
        }
    }

    pub fn rename(&mut self, id: NodeId, name: Option<Arc<str>>) {
        if let Some(old) = std::mem::replace(&mut self.slots[id].notes.name, name.clone()) {
            self.named.remove(&(old, Some(id)));
        }
        self.named.extend(name.map(|name| (name, Some(id))));
    }

    /// Every node with this name.
    pub fn called(&self, name: &str) -> impl Iterator<Item = NodeId> {
        let from_here = self.named.range((Arc::from(name), None)..);
        from_here.map_while(move |(known, id)| id.filter(|_| **known == *name))
    }

    pub fn move_under(&mut self, id: NodeId, parent: NodeId) {
        self.unlink(id);
        self.link(id, parent);
    }

    fn link(&mut self, id: NodeId, parent: NodeId) {
        let previous = std::mem::replace(&mut self.slots[parent].last_child, id);
        match linked(previous) {
            Some(previous) => self.slots[previous].next = id,
            None => self.slots[parent].first_child = id,
        }
        let slot = &mut self.slots[id];
        (slot.parent, slot.previous, slot.next) = (parent, previous, NodeId::null());
        self.enrol(id, parent);
    }

    fn unlink(&mut self, id: NodeId) {
        let Slot { parent, previous, next, .. } = self.slots[id];
        self.strike_off(id, parent);
        match linked(previous) {
            Some(previous) => self.slots[previous].next = next,
            None => self.slots[parent].first_child = next,
        }
        match linked(next) {
            Some(next) => self.slots[next].previous = previous,
            None => self.slots[parent].last_child = previous,
        }
    }

    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.slots.get(parent).and_then(|slot| linked(slot.first_child));
        successors(first, |&id| linked(self.slots[id].next))
    }

    /// The node and then its ancestors, without the hidden root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let all = successors(self.slots.contains_key(id).then_some(id), |&id| linked(self.slots[id].parent));
        all.take_while(|&id| id != self.root)
    }

    /// The node and all below it, each before its children.
    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.slots.contains_key(top).then_some(top), move |&id| {
            let on_the_way_up =
                || self.lineage(id).take_while(|&id| id != top).find_map(|id| linked(self.slots[id].next));
            linked(self.slots[id].first_child).or_else(on_the_way_up)
        })
    }
}
