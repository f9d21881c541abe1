//! Tags, and the index that finds the nodes with one.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{NodeId, Notes, Scene, Tree};
use crate::error::Result;
use crate::sorting;

#[derive(Clone, Debug, Default)]
pub(crate) struct TagIndex {
    nodes: FxHashMap<String, BTreeSet<NodeId>>,
    /// The node whose tags were last handed out to be changed. It is left out until the next one is.
    being_edited: Option<NodeId>,
}

impl TagIndex {
    pub fn insert(&mut self, id: NodeId, tags: &[String]) {
        for tag in tags {
            self.nodes.entry(tag.clone()).or_default().insert(id);
        }
    }

    pub fn remove(&mut self, id: NodeId, tags: &[String]) {
        self.being_edited.take_if(|edited| *edited == id);
        for tag in tags {
            if self.nodes.get_mut(tag).is_some_and(|nodes| nodes.remove(&id) && nodes.is_empty()) {
                self.nodes.remove(tag);
            }
        }
    }
}

impl Scene {
    /// The node's tags.
    pub fn tags(&self, id: NodeId) -> &[String] {
        self.tree.notes.get(id).map_or(&[], Notes::tags)
    }

    /// The node's tags, to change.
    #[track_caller]
    pub fn tags_mut(&mut self, id: NodeId) -> Result<&mut Vec<String>> {
        self.tree.slot(id)?;
        let Tree { tag_index, notes, .. } = &mut self.tree;
        if let Some(earlier) = tag_index.being_edited {
            tag_index.insert(earlier, notes[earlier].tags());
        }
        tag_index.remove(id, notes[id].tags());
        tag_index.being_edited = Some(id);
        Ok(&mut notes[id].extras_mut().tags)
    }

    /// Whether the node has this tag.
    pub fn has_tag(&self, id: NodeId, tag: &str) -> bool {
        self.tags(id).iter().any(|own| own == tag)
    }

    /// Every node with this tag, in tree order. The time that it takes goes by their number, not by the scene's size.
    pub fn tagged(&self, tag: &str) -> Vec<NodeId> {
        let TagIndex { nodes, being_edited } = &self.tree.tag_index;
        let indexed = nodes.get(tag).into_iter().flatten().copied();
        let mut found: Vec<_> = indexed.chain(being_edited.filter(|&id| self.has_tag(id, tag))).collect();
        sorting::sort_by(&mut found, |&a, &b| self.tree.compare_order(a, b));
        found
    }
}
