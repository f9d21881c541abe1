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

/// Fewer take no longer on one core, which then need not wake the others or fetch the nodes back from their caches.
const FEWEST_SIBLINGS: usize = 12_000;
/// About how many are made at once. It bounds their memory.
const MOST_SIBLINGS: usize = 32_768;
const SIBLINGS_PER_JOB: usize = 256;

/// What a worker makes of a node.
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

    /// Gives the leaves of the next node and of some of its later siblings, in order.
    pub(super) fn upcoming<W: Fn(&Group) -> Bounds + Sync>(
        &mut self,
        view: &View,
        nodes: &Nodes<W>,
        resources: &Resources,
    ) -> impl ExactSizeIterator<Item = &Leaf> + use<'_, W> {
        let siblings = nodes.listed_siblings();
        // How many of `made` have yet to be taken, if the next node is among them.
        let untaken = self.start.and_then(|start| siblings.len().checked_sub(start)).filter(|&count| {
            let next_made = self.made.get(..count).and_then(<[_]>::last);
            next_made.zip(siblings.last()).is_some_and(|((made, _), (_, next))| made == next)
        });
        let count = untaken.unwrap_or_else(|| self.make(view, nodes, resources));
        self.made[..count].iter().rev().map(|(_, leaf)| leaf)
    }

    /// Gives how many it made, which is none unless that pays.
    fn make(&mut self, view: &View, nodes: &Nodes<impl Fn(&Group) -> Bounds + Sync>, resources: &Resources) -> usize {
        let count = nodes.listed_siblings().len();
        if count < FEWEST_SIBLINGS || !resources.workers.are_many() {
            return 0;
        }
        let start = *self.start.insert(if count < MOST_SIBLINGS + FEWEST_SIBLINGS { 0 } else { count - MOST_SIBLINGS });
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
