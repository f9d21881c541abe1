//! The graph: slots linked to their parents and siblings, so that each change takes constant time.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::iter::successors;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use slotmap::{Key, SecondaryMap};

use super::flash::Flash;
use super::pause::Pause;
use super::slots::{Slot, Slots};
use super::spatial::SpatialIndex;
use super::tags::TagIndex;
use super::ui::UiState;
use super::{Art, History, Node, NodeId, Notes, Shared, Sprite};
use crate::assets::Font;
use crate::error::{Error, Result, Traced};

/// The rest of a node's place in the tree. Absent links are null ids.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Links {
    pub parent: NodeId,
    pub first_child: NodeId,
    previous: NodeId,
    last_child: NodeId,
    /// Greater than that of each earlier sibling.
    order: u64,
    pub(super) child_count: u32,
    /// In its parent's spatial index.
    pub(super) place: u32,
}

/// How many different sprites are remembered, for new nodes to share.
const RECENT_SPRITES: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub slots: Slots,
    pub links: SecondaryMap<NodeId, Links>,
    pub notes: SecondaryMap<NodeId, Notes>,
    /// The hidden parent of the top-level nodes.
    pub root: NodeId,
    pub time: f64,
    pub(super) pause: Option<Pause>,
    /// How many pauses have begun.
    pub pauses: u32,
    pub(super) ui: UiState,
    /// The scene's font when text was last measured for the spatial indices.
    pub(super) indexed_font: Option<Font>,
    /// The id is always there. `None` sorts first, so it marks where a name's entries start.
    pub named: BTreeSet<(Arc<str>, Option<NodeId>)>,
    pub tag_index: TagIndex,
    /// Every node with a tween, and perhaps some that have lost theirs.
    pub tweened: BTreeSet<NodeId>,
    /// For each emitter and each node with a trail.
    pub histories: BTreeMap<NodeId, History>,
    /// The slot from which the search for more such nodes goes on.
    pub(super) next_to_review: usize,
    /// Nodes to remove, each with its time.
    pub pending_despawns: Vec<(f64, NodeId)>,
    pub flashes: BTreeMap<NodeId, Flash>,
    /// For the nodes that have many children.
    pub indices: BTreeMap<NodeId, SpatialIndex>,
    /// The nodes whose indices were dropped, and may be needed again.
    pub(super) indices_to_rebuild: Vec<NodeId>,
    /// Where bodies and solid tiles lie, in the world.
    #[cfg(feature = "bodies")]
    pub collision: crate::game::Collision,
    /// Under a hash of each still image, the last node that was added with it. New nodes may share its sprite.
    last_to_show: Vec<NodeId>,
}

impl Default for Tree {
    fn default() -> Self {
        let mut slots = Slots::default();
        let root = slots.insert(Node::default(), 0.0);
        let (links, notes) = ([(root, Links::default())], [(root, Notes::default())]);
        let (links, notes) = (links.into_iter().collect(), notes.into_iter().collect());
        let (named, tweened, pending_despawns, indices, indices_to_rebuild) = Default::default();
        let last_to_show = vec![NodeId::null(); RECENT_SPRITES];
        Self {
            slots,
            links,
            notes,
            root,
            time: 0.0,
            pause: None,
            pauses: 0,
            ui: UiState::default(),
            indexed_font: None,
            named,
            tag_index: TagIndex::default(),
            tweened,
            pending_despawns,
            flashes: BTreeMap::new(),
            indices,
            indices_to_rebuild,
            #[cfg(feature = "bodies")]
            collision: Default::default(),
            histories: BTreeMap::new(),
            next_to_review: 0,
            last_to_show,
        }
    }
}

fn linked(id: NodeId) -> Option<NodeId> {
    (!id.is_null()).then_some(id)
}

impl Tree {
    #[track_caller]
    pub fn slot(&self, id: NodeId) -> Result<&Slot> {
        self.slots.get(id).ok_or(Error::StaleNode).traced()
    }

    #[inline]
    pub fn slot_mut(&mut self, id: NodeId) -> Option<&mut Slot> {
        let slot = self.slots.get(id)?;
        if slot.is_indexed | slot.is_laid_out {
            self.mark_stale(id);
        }
        self.mark_collision_stale(id);
        self.slots.get_mut(id)
    }

    /// The node may be about to change, or is being added, moved in the tree or removed.
    #[inline]
    #[cfg_attr(not(feature = "bodies"), expect(unused_variables))]
    pub(super) fn mark_collision_stale(&mut self, id: NodeId) {
        #[cfg(feature = "bodies")]
        self.collision.mark_stale(id, self.links.capacity());
    }

    #[track_caller]
    pub fn parent_or_root(&self, parent: Option<NodeId>) -> Result<NodeId> {
        let id = parent.unwrap_or(self.root);
        self.slot(id).map(|_| id)
    }

    pub fn insert(&mut self, parent: NodeId, node: Node) -> NodeId {
        self.insert_noted(parent, node, Notes::default(), 0.0)
    }

    pub fn reserve(&mut self, more: usize) {
        let capacity = self.slots.reserve(more);
        self.links.set_capacity(capacity);
        self.notes.set_capacity(capacity);
    }

    pub fn insert_noted(&mut self, parent: NodeId, node: Node, notes: Notes, age: f64) -> NodeId {
        let id = self.slots.insert(node, self.time - age);
        self.put_notes(id, notes);
        self.links.insert(id, Links::default());
        self.start_history(id);
        self.link(id, parent);
        if let Some(equal) = self.equal_sprite(id) {
            self.slots[id].node.sprite = Some(equal);
        }
        id
    }

    /// Gives a node its notes, and enters it in the indices of names, tags and tweens. It must have none yet.
    pub fn put_notes(&mut self, id: NodeId, notes: Notes) {
        self.named.extend(notes.name.clone().map(|name| (name, Some(id))));
        self.tag_index.insert(id, notes.tags());
        if !notes.tweens().is_empty() {
            self.tweened.insert(id);
        }
        if notes.ui().is_some() {
            self.ui.edited.insert(id);
        }
        self.slots[id].has_inherited_extras = notes.lighting().is_inherited() || self.flashes.contains_key(&id);
        self.notes.insert(id, notes);
    }

    /// Undoes [`Self::put_notes`].
    pub fn take_notes(&mut self, id: NodeId) -> Notes {
        let notes = self.notes.remove(id).expect("every node has notes");
        if let Some(name) = notes.name.clone() {
            self.named.remove(&(name, Some(id)));
        }
        self.tag_index.remove(id, notes.tags());
        notes
    }

    /// An earlier node's sprite that equals that of this new one.
    fn equal_sprite(&mut self, id: NodeId) -> Option<Shared<Sprite>> {
        let own = self.slots[id].node.sprite.as_ref()?;
        let Art::Image(image) = &own.art else { return None };
        let hash = FxBuildHasher.hash_one((image.identity(), own.region)) as usize;
        let last = std::mem::replace(&mut self.last_to_show[hash % RECENT_SPRITES], id);
        self.slots.get(last)?.node.sprite.as_ref().filter(|other| other.can_share_with(own)).cloned()
    }

    pub fn remove(&mut self, top: NodeId) -> bool {
        if top == self.root || !self.slots.contains_key(top) {
            return false;
        }
        self.unlink(top);
        for id in self.subtree(top).collect::<Vec<_>>() {
            self.take_notes(id);
            self.mark_collision_stale(id);
            self.slots.remove(id);
            self.links.remove(id);
        }
        true
    }

    pub fn remove_due(&mut self) {
        let due: Vec<_> = self.pending_despawns.extract_if(.., |(time, _)| *time <= self.time).collect();
        for (_, id) in due {
            self.remove(id);
        }
    }

    pub fn rename(&mut self, id: NodeId, name: Option<Arc<str>>) {
        if let Some(old) = std::mem::replace(&mut self.notes[id].name, name.clone()) {
            self.named.remove(&(old, Some(id)));
        }
        self.named.extend(name.map(|name| (name, Some(id))));
    }

    /// Every node with this name.
    pub fn called(&self, name: &str) -> impl Iterator<Item = NodeId> {
        let from_here = self.named.range((Arc::from(name), None)..);
        from_here.map_while(move |(known, id)| id.filter(|_| **known == *name))
    }

    /// Changes the time of birth of each node in a subtree.
    pub fn move_births(&mut self, top: NodeId, by: f64) {
        let mut next = self.slots.contains_key(top).then_some(top);
        while let Some(id) = next {
            self.slots[id].born += by;
            next = self.next_in_subtree(top, id);
        }
    }

    pub fn move_under(&mut self, id: NodeId, parent: NodeId) {
        self.unlink(id);
        self.link(id, parent);
        self.forget_followers(parent);
    }

    fn link(&mut self, id: NodeId, parent: NodeId) {
        self.mark_collision_stale(id);
        self.links[id].parent = parent;
        self.links[id].order = self.links.get(self.links[parent].last_child).map_or(0, |last| last.order + 1);
        self.join(parent, self.links[parent].last_child, id);
        self.join(parent, id, NodeId::null());
        self.add_to_index(id, parent);
        self.mark_panel_stale(parent);
        self.mark_panel_stale(id);
    }

    fn unlink(&mut self, id: NodeId) {
        let Links { parent, previous, .. } = self.links[id];
        self.remove_from_index(id, parent);
        self.mark_panel_stale(parent);
        self.join(parent, previous, self.slots[id].next);
    }

    /// Makes two children of `parent` neighbours. A null id stands for an end of the list.
    fn join(&mut self, parent: NodeId, before: NodeId, after: NodeId) {
        match linked(before) {
            Some(before) => self.slots[before].next = after,
            None => (self.links[parent].first_child, self.slots[parent].has_children) = (after, !after.is_null()),
        }
        match linked(after) {
            Some(after) => self.links[after].previous = before,
            None => self.links[parent].last_child = before,
        }
    }

    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.links.get(parent).and_then(|links| linked(links.first_child));
        successors(first, |&id| linked(self.slots[id].next))
    }

    /// Which of two nodes comes first in tree order.
    pub fn compare_order(&self, mut a: NodeId, mut b: NodeId) -> Ordering {
        let parent = |id| self.links[id].parent;
        let mut by_depth = Ordering::Equal;
        if parent(a) != parent(b) {
            let [depth_a, depth_b] = [a, b].map(|id| self.lineage(id).count());
            by_depth = depth_a.cmp(&depth_b);
            (depth_b..depth_a).for_each(|_| a = parent(a));
            (depth_a..depth_b).for_each(|_| b = parent(b));
            while parent(a) != parent(b) {
                (a, b) = (parent(a), parent(b));
            }
        }
        // They are now siblings, or the same node if one was the other's ancestor.
        self.links[a].order.cmp(&self.links[b].order).then(by_depth)
    }

    /// The node and then its ancestors, without the hidden root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let all = successors(self.slots.contains_key(id).then_some(id), |&id| linked(self.links[id].parent));
        all.take_while(|&id| id != self.root)
    }

    /// Whether `id` is `ancestor` or lies somewhere below it.
    pub fn is_within(&self, id: NodeId, ancestor: NodeId) -> bool {
        self.lineage(id).any(|above| above == ancestor)
    }

    /// The node and all below it, each before its children.
    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.slots.contains_key(top).then_some(top), move |&id| self.next_in_subtree(top, id))
    }

    fn next_in_subtree(&self, top: NodeId, id: NodeId) -> Option<NodeId> {
        let on_the_way_up = || self.lineage(id).take_while(|&id| id != top).find_map(|id| linked(self.slots[id].next));
        linked(self.links[id].first_child).or_else(on_the_way_up)
    }
}
