//! Walks the tree in drawing order, handing down what nodes inherit.

use fixedbitset::FixedBitSet;
use macroquad::math::{Affine2, Vec2};

use super::view::View;
use crate::geometry::Bounds;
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
    /// The part of `transform` that is the view's, for this node's parallax.
    pub offset: Vec2,
    /// The same for nodes whose parents hand down the same, but for position and `z`.
    pub kin: Option<u32>,
}

/// A visible node with no children, before the work of placing it.
pub(crate) struct Leaf<'a> {
    pub slot: &'a Slot,
    pub kin: u32,
    /// In pixels, but for the view's offset.
    pub origin: Vec2,
    /// Whether that was rounded to a whole pixel, as the offset is.
    pub is_snapped: bool,
    pub z: f32,
    pub time: f64,
}

pub(crate) trait Visitor<'a> {
    /// The pixels outside which a node can be passed over, given the ring width that it inherits.
    fn window(&self, ring_width: Option<f32>) -> Bounds;

    /// Deals with a leaf at once if it can. If not, the leaf is visited.
    fn shortcut(&mut self, _leaf: &Leaf) -> bool {
        false
    }

    fn visit(&mut self, placed: &Placed<'a>);
}

#[derive(Clone, Copy, PartialEq)]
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
    stack: Vec<(Inherited, Option<u32>, Siblings)>,
    /// The first few different things that parents have handed down, without their positions.
    kins: Vec<Inherited>,
    /// Children that were sorted or sifted, under their sort keys. The next to visit is on top.
    sorted: Vec<(u64, NodeId)>,
    sieve: FixedBitSet,
}

impl Walker {
    /// Visits each visible node that is on one of the `wanted` layers.
    pub fn walk<'a>(&mut self, view: &View<'a>, wanted: Layers, visitor: &mut impl Visitor<'a>) {
        let tree = &view.scene.tree;
        let transform = Affine2::from_mat2(view.linear);
        let top = Inherited { transform, parallax: Vec2::ONE, opacity: 1.0, z: 0.0, layers: Layers::DEFAULT, group: 0 };
        let mut known_offset = (Vec2::ONE, view.offset(Vec2::ONE));
        self.groups.clear();
        self.groups.push(NodeOutline::default());
        self.kins.clear();
        self.enter(view, tree.root, top, visitor);
        while let Some((parent, kin, mut siblings)) = self.stack.pop() {
            while let Some((id, slot)) = self.next_to_place(view, &parent, kin, &mut siblings, visitor) {
                let (node, own) = (&slot.node, self.inherit(&parent, &slot.node));
                if own.layers.intersects(wanted) && is_usable(&own.transform) {
                    let parallax = own.parallax * view.parallax(own.layers);
                    if known_offset.0 != parallax {
                        known_offset = (parallax, view.offset(parallax));
                    }
                    let (Inherited { mut transform, opacity, z, layers, group, .. }, offset) = (own, known_offset.1);
                    transform.translation = view.settled(transform.translation) + offset;
                    let (ring_width, age) = (self.groups[group as usize].width, tree.time - slot.born);
                    visitor.visit(&Placed {
                        id,
                        node,
                        transform,
                        opacity,
                        z,
                        layers,
                        group,
                        ring_width,
                        age,
                        offset,
                        kin,
                    });
                }
                if slot.has_children {
                    self.stack.push((parent, kin, siblings));
                    self.enter(view, id, own, visitor);
                    break;
                }
            }
        }
    }

    /// The next visible sibling that the visitor has no shortcut for. A crowd spends its time here, so it is kept apart.
    #[inline(never)]
    fn next_to_place<'a>(
        &mut self,
        view: &View<'a>,
        parent: &Inherited,
        kin: Option<u32>,
        siblings: &mut Siblings,
        visitor: &mut impl Visitor<'a>,
    ) -> Option<(NodeId, &'a Slot)> {
        let tree = &view.scene.tree;
        loop {
            let (id, slot) = self.next(tree, siblings)?;
            let leaf = |kin| Leaf {
                slot,
                kin,
                origin: view.settled(parent.transform.transform_point2(slot.node.position)),
                is_snapped: view.snaps,
                z: parent.z + slot.node.z,
                time: tree.time,
            };
            if slot.node.visible && !kin.is_some_and(|kin| !slot.has_children && visitor.shortcut(&leaf(kin))) {
                return Some((id, slot));
            }
        }
    }

    /// Makes a node's children the next to be visited.
    fn enter<'a>(&mut self, view: &View<'a>, id: NodeId, own: Inherited, visitor: &impl Visitor<'a>) {
        let (tree, floor) = (&view.scene.tree, self.sorted.len());
        let slot = &tree.slots[id];
        let keyed = |(index, id): (usize, NodeId)| {
            let y = if slot.node.y_sort { sort_key(tree.slots[id].node.position.y) } else { 0 };
            (u64::from(y) << 32 | index as u64, id)
        };
        let roster = tree.indices.get(&id).filter(|roster| roster.is_useful() && is_usable(&own.transform));
        let siblings = match roster.filter(|roster| !roster.mixes_layers || view.camera.parallax.is_empty()) {
            None if !slot.node.y_sort => Siblings::From(tree.links[id].first_child),
            roster => {
                if let Some(roster) = roster {
                    // Rounding and soft edges move art by less than this.
                    let window = visitor.window(self.groups[own.group as usize].width).grown(4.0);
                    let window = window.moved(-view.offset(own.parallax * view.parallax(own.layers)));
                    let area = Bounds::around(&window.transformed(&own.transform.inverse()));
                    self.sorted.extend(roster.near(area, &mut self.sieve).enumerate().map(keyed));
                } else {
                    self.sorted.extend(tree.children(id).enumerate().map(keyed));
                }
                self.sorted[floor..].sort_unstable_by_key(|(key, _)| !key);
                Siblings::Sorted(floor)
            }
        };
        let kin = self.kin(own);
        self.stack.push((own, kin, siblings));
    }

    fn kin(&mut self, mut own: Inherited) -> Option<u32> {
        const MOST_KINS: usize = 8;
        (own.transform.translation, own.z) = (Vec2::ZERO, 0.0);
        let known = self.kins.iter().position(|kin| *kin == own);
        if known.is_none() && self.kins.len() < MOST_KINS {
            self.kins.push(own);
            return Some(self.kins.len() as u32 - 1);
        }
        known.map(|index| index as u32)
    }

    #[inline]
    fn next<'a>(&mut self, tree: &'a Tree, siblings: &mut Siblings) -> Option<(NodeId, &'a Slot)> {
        match siblings {
            Siblings::From(next) => tree.slots.get(*next).map(|slot| (std::mem::replace(next, slot.next), slot)),
            Siblings::Sorted(floor) if self.sorted.len() > *floor => {
                if self.sorted.len().is_multiple_of(FETCHED_AT_ONCE) {
                    fetch(tree, &self.sorted[self.sorted.len() - FETCHED_AT_ONCE..]);
                }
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
}

const FETCHED_AT_ONCE: usize = 64;

/// Brings nodes into the cache. They may lie all over memory, and a loop this short waits for many of them at once.
#[inline(never)]
fn fetch(tree: &Tree, nodes: &[(u64, NodeId)]) {
    for node in nodes.iter().map(|&(_, id)| &tree.slots[id].node) {
        std::hint::black_box((node.visible, node.shape.is_some()));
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
