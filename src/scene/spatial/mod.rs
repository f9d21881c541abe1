//! The spatial index: where the children of a node with many of them lie, so that those far from an area can be skipped.
//!
//! A game changes nodes through plain references, so a node counts as stale from when it is borrowed mutably until an
//! update measures it again. A query always returns the stale nodes.

mod grid;

use fixedbitset::FixedBitSet;
use macroquad::math::Vec2;
use slotmap::Key;

pub(crate) use self::grid::LooseGrid;
use super::tree::Links;
use super::{Node, NodeId, Tree};
use crate::assets::Font;
use crate::geometry::Bounds;

/// A node with this many children gets an index.
const FEWEST_CHILDREN: u32 = 256;
/// Each update measures one part in this many again, so a node that stops changing is soon indexed.
const UPDATES_PER_SWEEP: usize = 128;
/// A child whose subtree has more nodes than this is never measured.
const LARGEST_SUBTREE: usize = 32;

/// The index of one node's children.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpatialIndex {
    /// In tree order. Null once a child has left.
    children: Vec<NodeId>,
    /// The places in `children` of those that may be anywhere.
    stale: FixedBitSet,
    stale_count: usize,
    /// Where the others' subtrees lie, in the parent's space.
    grid: LooseGrid,
    /// The children from here on have never been measured.
    first_new: usize,
    next_in_sweep: usize,
    /// Whether a measured node has layers of its own, and so perhaps another parallax.
    pub mixes_layers: bool,
}

impl SpatialIndex {
    /// Whether asking it is quicker than looking at every child.
    pub fn is_useful(&self) -> bool {
        self.stale_count < self.children.len() / 2
    }

    /// The children that may draw in a box of their parent's space, in tree order. `found` is scratch space.
    pub fn near(&self, area: Bounds, found: &mut FixedBitSet) -> impl Iterator<Item = NodeId> {
        found.clone_from(&self.stale);
        self.grid.near(area, |place| found.insert(place));
        found.ones().map(|place| self.children[place]).filter(|id| !id.is_null())
    }

    /// All the children, in tree order.
    pub fn all(&self) -> impl Iterator<Item = NodeId> {
        self.children.iter().copied().filter(|id| !id.is_null())
    }

    /// Gives the new child's place.
    fn push(&mut self, id: NodeId) -> u32 {
        let place = self.children.len();
        self.children.push(id);
        self.stale.grow(place + 1);
        self.set_stale(place, true);
        place as u32
    }

    fn set_stale(&mut self, place: usize, stale: bool) {
        self.stale_count = self.stale_count + usize::from(stale) - usize::from(self.stale[place]);
        self.stale.set(place, stale);
    }
}

impl Tree {
    /// Call after `id` has become the last child of `parent`.
    pub(super) fn add_to_index(&mut self, id: NodeId, parent: NodeId) {
        self.mark_stale(parent);
        self.links[parent].child_count += 1;
        if let Some(index) = self.indices.get_mut(&parent) {
            self.links[id].place = index.push(id);
        } else if self.links[parent].child_count >= FEWEST_CHILDREN {
            self.build_index(parent);
        }
    }

    /// Call before `id` leaves `parent`.
    pub(super) fn remove_from_index(&mut self, id: NodeId, parent: NodeId) {
        self.mark_stale(id);
        self.mark_stale(parent);
        self.links[parent].child_count -= 1;
        if let Some(index) = self.indices.get_mut(&parent) {
            index.children[self.links[id].place as usize] = NodeId::null();
            // An index that is mostly gaps is dropped. The next update builds another if it is still needed.
            if index.children.len() > 2 * self.links[parent].child_count as usize {
                self.indices.remove(&parent);
                self.indices_to_rebuild.push(parent);
            }
        }
    }

    fn build_index(&mut self, parent: NodeId) {
        let mut index = SpatialIndex::default();
        for id in self.children(parent).collect::<Vec<_>>() {
            self.links[id].place = index.push(id);
        }
        self.indices.insert(parent, index);
    }

    /// The node may be about to change, which would outdate its own bounds and its ancestors', and any layout of it.
    #[inline(never)]
    pub(super) fn mark_stale(&mut self, id: NodeId) {
        if self.slots.get_mut(id).is_some_and(|slot| std::mem::take(&mut slot.is_laid_out)) {
            self.ui.borrowed.push(id);
        }
        self.mark_bounds_stale(id);
    }

    /// Moves a node for its panel. Nothing else about it changes, so it keeps its entry in its parent's index.
    pub(super) fn set_position(&mut self, id: NodeId, position: Vec2) {
        let Links { parent, place, .. } = self.links[id];
        let place = place as usize;
        match self.indices.get_mut(&parent).filter(|index| !index.stale[place] && position.is_finite()) {
            // A parent with an index is too large to be measured, so no bounds above it are outdated.
            Some(index) => index.grid.move_to(place, position),
            None => self.mark_bounds_stale(id),
        }
        self.mark_collision_stale(id);
        self.slots[id].node.position = position;
    }

    #[inline]
    fn mark_bounds_stale(&mut self, mut id: NodeId) {
        while let Some(slot) = self.slots.get_mut(id).filter(|slot| slot.is_indexed) {
            slot.is_indexed = false;
            let Links { parent, place, .. } = self.links[id];
            if let Some(index) = self.indices.get_mut(&parent) {
                index.set_stale(place as usize, true);
            }
            id = parent;
        }
    }

    /// Measures the new children in each index, and a share of the stale ones.
    pub(super) fn update_indices(&mut self, font: &Font) {
        if self.indexed_font.as_ref() != Some(font) && self.indexed_font.replace(font.clone()).is_some() {
            for id in self.subtree(self.root).filter(|&id| self.slots[id].node.text.is_some()).collect::<Vec<_>>() {
                self.mark_stale(id);
            }
        }
        while let Some(parent) = self.indices_to_rebuild.pop() {
            if self.links.get(parent).is_some_and(|links| links.child_count >= FEWEST_CHILDREN) {
                self.build_index(parent);
            }
        }
        let mut indices = std::mem::take(&mut self.indices);
        indices.retain(|&parent, _| self.slots.contains_key(parent));
        for index in indices.values_mut() {
            let (start, count) = (index.next_in_sweep, index.children.len());
            let end = (start + count.div_ceil(UPDATES_PER_SWEEP)).min(count);
            index.next_in_sweep = end % count;
            for place in (start..end).chain(std::mem::replace(&mut index.first_new, count)..count) {
                let id = index.children[place];
                if index.stale[place] && !id.is_null() && self.subtree(id).nth(LARGEST_SUBTREE).is_none() {
                    let radius = self.measure(id, font, &mut index.mixes_layers);
                    let centre = self.slots[id].node.position;
                    if radius.is_finite() && centre.is_finite() {
                        index.grid.put(place, centre, radius);
                        index.set_stale(place, false);
                    }
                }
            }
        }
        self.indices = indices;
    }

    /// How far from the node its subtree can draw, in its parent's units.
    fn measure(&mut self, id: NodeId, font: &Font, mixes_layers: &mut bool) -> f32 {
        let slot = &mut self.slots[id];
        slot.is_indexed = true;
        *mixes_layers |= slot.node.layers.is_some();
        let scale = slot.node.scale.abs().max_element();
        let mut radius = own_radius(&slot.node, font).max(self.notes[id].lighting().reach());
        let mut child = self.links[id].first_child;
        while let Some((away, next)) = self.slots.get(child).map(|slot| (slot.node.position.length(), slot.next)) {
            radius = radius.max(away + self.measure(child, font, mixes_layers));
            child = next;
        }
        Some(radius * scale).filter(|radius| radius.is_finite()).unwrap_or(f32::INFINITY)
    }
}

/// How far from its origin a node can draw. Infinite if that depends on the camera, as a ring, parallax and a pin do.
fn own_radius(node: &Node, font: &Font) -> f32 {
    if node.outline.is_some() || node.parallax != Vec2::ONE || node.pin.is_some() {
        return f32::INFINITY;
    }
    let radius = |bounds: Bounds| bounds.min.abs().max(bounds.max.abs()).length();
    node.drawables().map(|drawable| drawable.lasting_bounds(font).map_or(f32::INFINITY, radius)).fold(0.0, f32::max)
}

#[cfg(all(test, feature = "panels"))]
mod tests {
    use macroquad::color::WHITE;
    use macroquad::math::vec2;

    use super::*;
    use crate::scene::{Scene, Shape};

    #[test]
    fn rows_that_a_panel_moves_stay_indexed_at_their_new_places() {
        let mut scene = Scene::from_ron(r#"(nodes: [(name: "list", panel: (anchor: (0, 0)))])"#).unwrap();
        let list = scene.find("list").unwrap();
        let mut add_row = |_| scene.spawn_in(list, Shape::rect(vec2(2.0, 20.0), WHITE)).unwrap();
        let rows: Vec<_> = (0..1000).map(&mut add_row).collect();
        for (removed, &row) in rows[..20].iter().enumerate() {
            scene.update(0.0);
            let middle_of_row_500 = Bounds::sized(vec2(1.0, 10_010.0), Vec2::ONE);
            let index = &scene.tree.indices[&list];
            let found: Vec<_> = index.near(middle_of_row_500, &mut FixedBitSet::new()).collect();
            assert_eq!(found, [rows[500 + removed]]);
            scene.despawn(row);
        }
    }
}
