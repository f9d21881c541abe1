//! Remembers where the children of a crowded node lie, so that a frame need not look at those far out of view.

use macroquad::math::Vec2;
use slotmap::Key;

use super::{Art, Form, Layout, Node, NodeId, Sprite, Tree};
use crate::geometry::Bounds;

/// A node with this many children gets a roster.
const CROWD: u32 = 256;
/// Each update measures this share of a roster again, so a node that stops changing is soon known.
const UPDATES_A_ROUND: usize = 128;
/// A child whose subtree has more nodes than this is never measured.
const LARGEST_SUBTREE: usize = 32;

/// A square, in the parent's space, that holds a child's subtree.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Null once the child has left.
    id: NodeId,
    centre: Vec2,
    /// Infinite if it is not known.
    reach: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// In tree order.
    entries: Vec<Entry>,
    measured: usize,
    /// The entries from here on have never been measured.
    newest: usize,
    next_in_round: usize,
    /// Whether a measured node has layers of its own, and so perhaps another parallax.
    pub mixes_layers: bool,
}

impl Roster {
    /// Whether asking it is quicker than looking at every child.
    pub fn is_useful(&self) -> bool {
        self.measured > self.entries.len() / 2
    }

    /// The children that may draw in a box of their parent's space, in tree order.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = NodeId> {
        let (middle, half) = (area.at(Vec2::splat(0.5)), area.size() / 2.0);
        let is_far = move |entry: &&Entry| ((entry.centre - middle).abs() - half).cmpgt(Vec2::splat(entry.reach)).any();
        self.entries.iter().filter(move |entry| !is_far(entry) && !entry.id.is_null()).map(|entry| entry.id)
    }

    fn set(&mut self, place: usize, centre: Vec2, reach: f32) {
        let entry = &mut self.entries[place];
        self.measured = self.measured + usize::from(reach.is_finite()) - usize::from(entry.reach.is_finite());
        (entry.centre, entry.reach) = (centre, reach);
    }
}

impl Tree {
    /// After `id` has become the last child of `parent`.
    pub(super) fn enrol(&mut self, id: NodeId, parent: NodeId) {
        self.forget(parent);
        self.slots[parent].child_count += 1;
        if let Some(roster) = self.rosters.get_mut(&parent) {
            self.slots[id].place = roster.entries.len() as u32;
            roster.entries.push(Entry { id, centre: Vec2::ZERO, reach: f32::INFINITY });
        } else if self.slots[parent].child_count >= CROWD {
            self.list_children(parent);
        }
    }

    /// Before `id` leaves `parent`.
    pub(super) fn strike_off(&mut self, id: NodeId, parent: NodeId) {
        self.forget(id);
        self.forget(parent);
        self.slots[parent].child_count -= 1;
        if let Some(roster) = self.rosters.get_mut(&parent) {
            roster.entries[self.slots[id].place as usize].id = NodeId::null();
            // Once it is mostly gaps it is dropped, and made afresh if it is still needed.
            if roster.entries.len() > 2 * self.slots[parent].child_count as usize {
                self.rosters.remove(&parent);
                self.outgrown.push(parent);
            }
        }
    }

    fn list_children(&mut self, parent: NodeId) {
        let entries: Vec<_> =
            self.children(parent).map(|id| Entry { id, centre: Vec2::ZERO, reach: f32::INFINITY }).collect();
        entries.iter().zip(0..).for_each(|(entry, place)| self.slots[entry.id].place = place);
        self.rosters.insert(parent, Roster { entries, ..Roster::default() });
    }

    /// The node may be about to change, so no measure that takes it in can be trusted.
    #[cold]
    pub(super) fn forget(&mut self, mut id: NodeId) {
        while let Some(slot) = self.slots.get_mut(id).filter(|slot| slot.is_measured) {
            slot.is_measured = false;
            id = slot.parent;
            if let Some(roster) = self.rosters.get_mut(&id) {
                roster.set(slot.place as usize, Vec2::ZERO, f32::INFINITY);
            }
        }
    }

    /// Measures each new child of a crowd, and a share of the rest.
    pub(super) fn update_rosters(&mut self) {
        while let Some(parent) = self.outgrown.pop() {
            if self.slots.get(parent).is_some_and(|slot| slot.child_count >= CROWD) {
                self.list_children(parent);
            }
        }
        let mut rosters = std::mem::take(&mut self.rosters);
        rosters.retain(|&parent, _| self.slots.contains_key(parent));
        for roster in rosters.values_mut() {
            let (start, count) = (roster.next_in_round, roster.entries.len());
            let end = (start + count.div_ceil(UPDATES_A_ROUND)).min(count);
            roster.next_in_round = end % count;
            for place in (start..end).chain(std::mem::replace(&mut roster.newest, count)..count) {
                let Entry { id, reach, .. } = roster.entries[place];
                if !id.is_null() && reach.is_infinite() && self.subtree(id).nth(LARGEST_SUBTREE).is_none() {
                    let reach = self.measure(id, &mut roster.mixes_layers);
                    roster.set(place, self.slots[id].node.position, reach);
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
            (own_reach(&slot.node), slot.first_child, slot.node.scale.abs().max_element());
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
    let sprite = node.sprite.as_ref().map_or(0.0, |Sprite { art, region, anchor, layout, stroke, .. }| {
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
