//! Walks the tree in drawing order, handing down what nodes inherit.

use macroquad::math::{Affine2, Vec2};
use slotmap::Key;

use super::view::View;
use crate::geometry::snap;
use crate::scene::{Layers, Node, NodeId, NodeOutline, Slot, Tree};

/// A node as one view sees it.
pub(crate) struct Placed<'a> {
    pub id: NodeId,
    pub node: &'a Node,
    /// From its own space to pixels.
    pub transform: Affine2,
    pub opacity: f32,
    pub z: f32,
    pub layers: Layers,
    /// Into [`Walker::groups`].
    pub group: u32,
    pub ring_width: Option<f32>,
    pub age: f64,
}

#[derive(Clone, Copy)]
struct Inherited {
    /// To pixels, but for the view's offset, which depends on parallax.
    transform: Affine2,
    parallax: Vec2,
    opacity: f32,
    z: f32,
    layers: Layers,
    group: u32,
}

/// The children of one node that are yet to be visited.
#[derive(Clone, Copy)]
enum Siblings {
    From(NodeId),
    /// Those in [`Walker::sorted`] above this height.
    Sorted(usize),
}

#[derive(Default)]
pub(crate) struct Walker {
    /// The ring style of each node met that sets `layers` or `outline`, after one for the nodes below no such node.
    pub groups: Vec<NodeOutline>,
    /// Kept on the heap, as a game can nest nodes to any depth.
    stack: Vec<(Inherited, Siblings)>,
    /// Children of `y_sort` nodes under their sort keys, the next to visit on top.
    sorted: Vec<(u64, NodeId)>,
}

impl Walker {
    /// Visits each visible node that is on one of the `wanted` layers.
    #[inline]
    pub fn walk<'a>(&mut self, view: &View<'a>, wanted: Layers, mut visit: impl FnMut(&Placed<'a>)) {
        let tree = &view.scene.tree;
        let transform = Affine2::from_mat2(view.linear);
        let top = Inherited { transform, parallax: Vec2::ONE, opacity: 1.0, z: 0.0, layers: Layers::DEFAULT, group: 0 };
        let mut known_offset = (Vec2::ONE, view.offset(Vec2::ONE));
        self.groups.clear();
        self.groups.push(NodeOutline::default());
        self.stack.push((top, Siblings::From(tree.slots[tree.root].first_child)));
        while let Some((parent, mut siblings)) = self.stack.pop() {
            while let Some((id, slot)) = self.next(tree, &mut siblings) {
                let node = &slot.node;
                if !node.visible {
                    continue;
                }
                let own = self.inherit(&parent, node);
                if own.layers.intersects(wanted) && is_usable(&own.transform) {
                    let parallax = own.parallax * view.parallax(own.layers);
                    if known_offset.0 != parallax {
                        known_offset = (parallax, view.offset(parallax));
                    }
                    let Inherited { mut transform, opacity, z, layers, group, .. } = own;
                    let origin = if view.snaps { snap(transform.translation) } else { transform.translation };
                    transform.translation = origin + known_offset.1;
                    let (ring_width, age) = (self.groups[group as usize].width, tree.time - slot.born);
                    visit(&Placed { id, node, transform, opacity, z, layers, group, ring_width, age });
                }
                if !slot.first_child.is_null() {
                    let children =
                        if node.y_sort { self.sort_children(tree, id) } else { Siblings::From(slot.first_child) };
                    self.stack.extend([(parent, siblings), (own, children)]);
                    break;
                }
            }
        }
    }

    #[inline]
    fn next<'a>(&mut self, tree: &'a Tree, siblings: &mut Siblings) -> Option<(NodeId, &'a Slot)> {
        match siblings {
            Siblings::From(next) => tree.slots.get(*next).map(|slot| (std::mem::replace(next, slot.next), slot)),
            Siblings::Sorted(floor) if self.sorted.len() > *floor => {
                self.sorted.pop().map(|(_, id)| (id, &tree.slots[id]))
            }
            Siblings::Sorted(_) => None,
        }
    }

    #[inline]
    fn inherit(&mut self, parent: &Inherited, node: &Node) -> Inherited {
        let mut group = parent.group;
        if node.layers.is_some() || node.outline.is_some() {
            let (above, own) = (self.groups[group as usize], node.outline.as_deref().copied().unwrap_or_default());
            group = self.groups.len() as u32;
            self.groups.push(NodeOutline { color: own.color.or(above.color), width: own.width.or(above.width) });
        }
        Inherited {
            transform: parent.transform * node.transform(),
            parallax: parent.parallax * node.parallax,
            opacity: parent.opacity * node.opacity.clamp(0.0, 1.0),
            z: parent.z + node.z,
            layers: node.mask(parent.layers),
            group,
        }
    }

    fn sort_children(&mut self, tree: &Tree, parent: NodeId) -> Siblings {
        let floor = self.sorted.len();
        let keyed = |(index, id)| (u64::from(sort_key(tree.slots[id].node.position.y)) << 32 | index as u64, id);
        self.sorted.extend(tree.children(parent).enumerate().map(keyed));
        self.sorted[floor..].sort_unstable_by_key(|(key, _)| !key);
        Siblings::Sorted(floor)
    }
}

/// Whether a transform is finite and leaves things some area.
#[inline]
fn is_usable(transform: &Affine2) -> bool {
    let area = transform.matrix2.determinant();
    area != 0.0 && (area + transform.translation.element_sum()).is_finite()
}

/// An integer that sorts as the number does.
pub(crate) fn sort_key(number: f32) -> u32 {
    // Adding zero turns -0 into 0.
    let bits = (number + 0.0).to_bits();
    if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }
}
