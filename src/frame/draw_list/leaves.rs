//! Makes the quads of many sibling sprites on all cores, a little ahead of their turn.

use super::art::find_packed_image;
use super::list::BatchKey;
use super::resources::Resources;
use super::state::{GroupState, NodeState};
use crate::frame::quad::Quad;
use crate::frame::tessellate::lone_patch;
use crate::frame::traverse::{Group, Nodes};
use crate::frame::view::View;
use crate::geometry::Bounds;
use crate::scene::NodeId;

/// Fewer take less time on one core than the workers take to wake.
pub(super) const FEWEST_SIBLINGS: usize = 4096;
/// How many are made at once. It bounds their memory.
const MOST_SIBLINGS: usize = 32_768;
const SIBLINGS_PER_JOB: usize = 256;

/// What a node comes to.
#[derive(Clone, Copy)]
pub(super) enum Leaf {
    Drawn(Quad, BatchKey),
    Unseen,
    /// It is more than a plain sprite, or its art is yet to be packed. So it must wait for its turn.
    Other,
}

#[derive(Default)]
pub(crate) struct Leaves {
    /// For some of a traversal's [listed siblings](Nodes::listed_siblings), in the same order.
    made: Vec<(NodeId, Leaf)>,
    /// Where those start in that list. `None` if they are of an earlier traversal.
    start: Option<usize>,
}

impl Leaves {
    pub(super) fn restart(&mut self) {
        self.start = None;
    }

    /// Gives what the next node and some of its later siblings come to, in order.
    pub(super) fn next_ones<W: Fn(&Group) -> Bounds + Sync>(
        &mut self,
        view: &View,
        nodes: &Nodes<W>,
        resources: &Resources,
    ) -> impl Iterator<Item = &Leaf> + use<'_, W> {
        let siblings = nodes.listed_siblings();
        let is_next = |&(id, _): &(NodeId, Leaf)| siblings.last().is_some_and(|&(_, next)| next == id);
        let left = self.start.and_then(|start| siblings.len().checked_sub(start));
        let left = left.filter(|&left| self.made.get(left.wrapping_sub(1)).is_some_and(is_next));
        let left = left.unwrap_or_else(|| self.make(view, nodes, resources));
        self.made[..left].iter().rev().map(|(_, leaf)| leaf)
    }

    /// Gives how many it made.
    fn make(&mut self, view: &View, nodes: &Nodes<impl Fn(&Group) -> Bounds + Sync>, resources: &Resources) -> usize {
        let start = *self.start.insert(nodes.listed_siblings().len().saturating_sub(MOST_SIBLINGS));
        let (siblings, (index, group)) = (&nodes.listed_siblings()[start..], nodes.parent_group());
        let group = GroupState::new(view, index, group);
        let leaf = |id: NodeId| {
            let placed = nodes.place_leaf(id)?;
            let patch = lone_patch(view, &placed).filter(|patch| group.is_plain(patch, resources.device))?;
            if !(group.wants(&placed) && group.window.meets(&patch.corners)) {
                return Some(Leaf::Unseen);
            }
            let (art, filter) = find_packed_image(&resources.atlas, &patch)?;
            let (quad, key) = group.quad(&patch, NodeState::of(&placed), art, filter, true);
            Some(Leaf::Drawn(quad, key))
        };
        self.made.resize(siblings.len(), (NodeId::default(), Leaf::Other));
        let make = |made: &mut (NodeId, Leaf), &(_, id): &(u64, NodeId)| *made = (id, leaf(id).unwrap_or(Leaf::Other));
        resources.workers.zip(&mut self.made, siblings, SIBLINGS_PER_JOB, make);
        siblings.len()
    }
}
