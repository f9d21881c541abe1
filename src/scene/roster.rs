//! Remembers where the children of a crowded node lie, so that a frame need not look at those far out of view.

use fixedbitset::FixedBitSet;
use macroquad::math::Vec2;
use slotmap::Key;

use super::buckets::Buckets;
use super::tree::Links;
use super::{Art, Form, Layout, Node, NodeId, Sprite, Tree};
use crate::geometry::Bounds;

/// A node with this many children gets a roster.
const CROWD: u32 = 256;
/// Each update measures this share of a roster again, so a node that stops changing is soon known.
const UPDATES_A_ROUND: usize = 128;
/// A child whose subtree has more nodes than this is never measured.
const LARGEST_SUBTREE: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// In tree order. Null once a child has left.
    children: Vec<NodeId>,
    /// The places of those that may be anywhere.
    unknown: FixedBitSet,
    unknown_count: usize,
    /// Where the others' subtrees lie, in the parent's space.
    buckets: Buckets,
    /// The children from here on have never been measured.
    newest: usize,
    next_in_round: usize,
    /// Whether a measured node has layers of its own, and so perhaps another parallax.
    pub mixes_layers: bool,
}

impl Roster {
    /// Whether asking it is quicker than looking at every child.
    pub fn is_useful(&self) -> bool {
        self.unknown_count < self.children.len() / 2
    }

    /// The children that may draw in a box of their parent's space, in tree order. `sieve` is room to work in.
    pub fn near(&self, area: Bounds, sieve: &mut FixedBitSet) -> impl Iterator<Item = NodeId> {
        sieve.clone_from(&self.unknown);
        self.buckets.near(area, |place| sieve.insert(place));
        sieve.ones().map(|place| self.children[place]).filter(|id| !id.is_null())
    }

    /// Gives the new child's place.
    fn push(&mut self, id: NodeId) -> u32 {
        let place = self.children.len();
        self.children.push(id);
        self.unknown.grow(place + 1);
        self.set_unknown(place, true);
        place as u32
    }

    fn set_unknown(&mut self, place: usize, unknown: bool) {
        self.unknown_count = self.unknown_count + usize::from(unknown) - usize::from(self.unknown[place]);
        self.unknown.set(place, unknown);
    }
}

impl Tree {
    /// After `id` has become the last child of `parent`.
    pub(super) fn enrol(&mut self, id: NodeId, parent: NodeId) {
        self.forget(parent);
        self.links[parent].child_count += 1;
        if let Some(roster) = self.rosters.get_mut(&parent) {
            self.links[id].place = roster.push(id);
        } else if self.links[parent].child_count >= CROWD {
            self.list_children(parent);
        }
    }

    /// Before `id` leaves `parent`.
    pub(super) fn strike_off(&mut self, id: NodeId, parent: NodeId) {
        self.forget(id);
        self.forget(parent);
        self.links[parent].child_count -= 1;
        if let Some(roster) = self.rosters.get_mut(&parent) {
            roster.children[self.links[id].place as usize] = NodeId::null();
            // Once it is mostly gaps it is dropped, and made afresh if it is still needed.
            if roster.children.len() > 2 * self.links[parent].child_count as usize {
                self.rosters.remove(&parent);
                self.outgrown.push(parent);
            }
        }
    }

    fn list_children(&mut self, parent: NodeId) {
        let mut roster = Roster::default();
        for id in self.children(parent).collect::<Vec<_>>() {
            self.links[id].place = roster.push(id);
        }
        self.rosters.insert(parent, roster);
    }

    /// The node may be about to change, so no measure that takes it in can be trusted.
    #[inline(never)]
    pub(super) fn forget(&mut self, mut id: NodeId) {
        while let Some(slot) = self.slots.get_mut(id).filter(|slot| slot.is_measured) {
            slot.is_measured = false;
            let Links { parent, place, .. } = self.links[id];
            if let Some(roster) = self.rosters.get_mut(&parent) {
                roster.set_unknown(place as usize, true);
            }
            id = parent;
        }
    }

    /// Measures each new child of a crowd, and a share of the rest.
    pub(super) fn update_rosters(&mut self) {
        while let Some(parent) = self.outgrown.pop() {
            if self.links.get(parent).is_some_and(|links| links.child_count >= CROWD) {
                self.list_children(parent);
            }
        }
        let mut rosters = std::mem::take(&mut self.rosters);
        rosters.retain(|&parent, _| self.slots.contains_key(parent));
        for roster in rosters.values_mut() {
            let (start, count) = (roster.next_in_round, roster.children.len());
            let end = (start + count.div_ceil(UPDATES_A_ROUND)).min(count);
            roster.next_in_round = end % count;
            for place in (start..end).chain(std::mem::replace(&mut roster.newest, count)..count) {
                let id = roster.children[place];
                if roster.unknown[place] && !id.is_null() && self.subtree(id).nth(LARGEST_SUBTREE).is_none() {
                    let (reach, centre) = (self.measure(id, &mut roster.mixes_layers), self.slots[id].node.position);
                    if reach.is_finite() && centre.is_finite() {
                        roster.buckets.put(place, centre, reach);
                        roster.set_unknown(place, false);
                    }
                }
            }
        }
        self.rosters = rosters;
    }

    /// How far from the node its subtree can draw, in its parent's units.
    fn measure(&mut self, id: NodeId, mixes_layers: &mut bool) -> f32 {
        let slot = &mut self.slots[id];
        slot.is_measured = true;
        *mixes_layers |= slot.node.layers.is_some();
        let (mut reach, mut child, scale) =
            (own_reach(&slot.node), self.links[id].first_child, slot.node.scale.abs().max_element());
        while let Some((away, next)) = self.slots.get(child).map(|slot| (slot.node.position.length(), slot.next)) {
            reach = reach.max(away + self.measure(child, mixes_layers));
            child = next;
        }
        Some(reach * scale).filter(|reach| reach.is_finite()).unwrap_or(f32::INFINITY)
    }
}

/// Infinite for whatever depends on the camera, the time or the font.
fn own_reach(node: &Node) -> f32 {
    let Node { outline: None, tiles: None, particles: None, text: None, parallax: Vec2::ONE, .. } = node else {
        return f32::INFINITY;
    };
    let round = |size: Vec2, anchor: Vec2| (size * anchor.abs().max((1.0 - anchor).abs())).length();
    let shape = node.shape.as_ref().map_or(0.0, |shape| match &shape.form {
        Form::Rect { size, .. } => round(*size, shape.anchor),
        Form::Polygon { figure, .. } | Form::Line { figure, .. } => {
            figure.bounds.min.abs().max(figure.bounds.max.abs()).length()
        }
    });
    let sprite = node.sprite.as_deref().map_or(0.0, |Sprite { art, region, anchor, layout, stroke, .. }| {
        let placed = |size: Vec2, pivot: Option<Vec2>| {
            let size = layout.as_deref().map_or(size, |(Layout::Sliced { size, .. } | Layout::Tiled(size))| *size);
            round(size, anchor.or(pivot).unwrap_or(Vec2::splat(0.5)))
        };
        match art {
            _ if stroke.is_some() => f32::INFINITY,
            Art::Image(image) => placed(region.unwrap_or(image.whole()).size(), None),
            Art::Sheet(playback) => playback
                .frames()
                .map(|frame| placed(frame.region.size() / frame.scale, frame.pivot))
                .fold(0.0, f32::max),
            Art::Target(_) => f32::INFINITY,
        }
    });
    shape.max(sprite)
}
