//! The first stage. Takes a view; gives its nodes in tree order, with their transforms and what they inherit.

use fixedbitset::FixedBitSet;
use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2};

use super::scope::{Compositing, Scopes};
use super::view::{View, keeps_the_grid};
use crate::geometry::{Bounds, is_whole, snap};
use crate::scene::{Layers, Node, NodeId, NodeOutline, Scene, Slot, Tree};

/// A node as one view sees it.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub id: NodeId,
    pub node: &'a Node,
    /// From its own space to pixels.
    pub transform: Affine2,
    /// From its origin, which pixel art rounds, to where that would be exactly.
    pub rounding: Vec2,
    pub opacity: f32,
    pub z: f32,
    pub age: f64,
    /// Into [`Traversal::groups`].
    pub group: u32,
}

impl Placed<'_> {
    /// Its transform, nudged so that hard-edged art that fills `rectangle` lies on whole pixels. Art that cannot, or
    /// that does so already, stays exactly where it is, and so still meets its neighbours.
    #[inline]
    pub fn aligned(&self, rectangle: Bounds) -> Affine2 {
        let mut transform = self.transform;
        if keeps_the_grid(&transform) {
            let corner = transform.transform_point2(rectangle.min);
            let exact = corner + self.rounding;
            let nudge = snap(Vec2::select(is_whole(exact), exact, corner)) - corner;
            transform.translation += Vec2::select(is_whole(transform.matrix2 * rectangle.size()), nudge, self.rounding);
        }
        transform
    }
}

/// The inherited state that few nodes change. A node that changes any of it starts a group, which its subtree shares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    /// The layers that decide which cameras draw it.
    pub layers: Layers,
    /// Whether an `outline` field applies to it.
    pub has_outline: bool,
    pub ring: NodeOutline,
    /// The group of the nearest node that sets `layers` or `outline`. `Separate` rings go by this.
    pub ring_owner: u32,
    /// A colour to lay over its art.
    pub flash: Option<Color>,
    /// Whether it keeps its own colours under lighting.
    pub is_unlit: bool,
    /// The node whose foot it stands on, if it is upright.
    pub foot: Option<NodeId>,
    pub compositing: Compositing,
    /// Whether `offset` is a fixed point of the view.
    is_pinned: bool,
    parallax: Vec2,
    /// Where the world's origin lands, given that parallax.
    offset: Vec2,
}

/// What a node hands down to its children.
#[derive(Clone, Copy)]
struct Inherited {
    /// To pixels, less the group's offset.
    transform: Affine2,
    opacity: f32,
    z: f32,
    group: u32,
}

/// The children of one node that are yet to be visited.
#[derive(Clone, Copy)]
enum Siblings {
    /// This one and those linked after it.
    Linked(NodeId),
    /// Those in [`Traversal::sorted`] from this index on.
    Sorted(usize),
}

/// The memory of a traversal, kept from frame to frame.
#[derive(Default)]
pub(crate) struct Traversal {
    /// Those met so far. The first is for top-level nodes.
    pub groups: Vec<Group>,
    pub scopes: Scopes,
    /// The unfinished ancestors. It is on the heap, as a game can nest nodes to any depth.
    stack: Vec<(Inherited, Siblings)>,
    /// Children that were y-sorted or found in the spatial index, with their sort keys. The last is visited next.
    sorted: Vec<(u64, NodeId)>,
    found: FixedBitSet,
}

/// The visible nodes of a view. Some of those that draw nothing near its window are left out.
pub(crate) struct Nodes<'a, 'm, W> {
    view: &'m View<'a>,
    memory: &'m mut Traversal,
    /// Gives the pixels in which a group's nodes matter.
    window: W,
    parent: Inherited,
    siblings: Siblings,
}

impl Traversal {
    pub fn nodes<'a, 'm, W: Fn(&Group) -> Bounds>(&'m mut self, view: &'m View<'a>, window: W) -> Nodes<'a, 'm, W> {
        self.stack.clear();
        self.sorted.clear();
        self.groups.clear();
        self.scopes.0.clear();
        self.groups.push(Group {
            layers: Layers::DEFAULT,
            has_outline: false,
            ring: NodeOutline::default(),
            ring_owner: 0,
            flash: None,
            is_unlit: false,
            foot: None,
            compositing: Compositing::NONE,
            is_pinned: false,
            parallax: Vec2::ONE,
            offset: view.offset(view.parallax(Layers::DEFAULT)),
        });
        let parent = Inherited { transform: Affine2::from_mat2(view.linear), opacity: 1.0, z: 0.0, group: 0 };
        let siblings = self.children(view, view.scene.tree.root, &parent, &window);
        Nodes { view, memory: self, window, parent, siblings }
    }

    /// Starts a node's group. Gives what its parent hands down, with that group and the node's own pin and opacity.
    #[inline(never)]
    fn start_group(&mut self, view: &View, id: NodeId, node: &Node, mut parent: Inherited) -> Inherited {
        let (above, index) = (self.groups[parent.group as usize], self.groups.len() as u32);
        let own_ring = node.outline.as_deref().copied().unwrap_or_default();
        let layers = node.layers.unwrap_or(above.layers);
        let parallax = above.parallax * node.parallax;
        let lighting = view.scene.tree.inherited_lighting(id);
        let mut offset = if above.is_pinned { above.offset } else { view.offset(parallax * view.parallax(layers)) };
        if let Some(pin) = node.pin {
            offset = view.pinned_origin(pin);
            parent.transform = Affine2::from_scale(Vec2::splat(view.framing.scale));
        }
        parent.opacity *= node.opacity.clamp(0.0, 1.0);
        let mut compositing = above.compositing;
        if node.flatten
            && parent.opacity > 0.0
            && let Some(inside) = self.scopes.flatten(compositing, parent.opacity, parent.z + node.z)
        {
            compositing = inside;
            parent.opacity = 1.0;
        }
        self.groups.push(Group {
            layers,
            has_outline: node.outline.is_some() || above.has_outline && node.layers.is_none(),
            ring: NodeOutline {
                color: own_ring.color.or(above.ring.color),
                width: own_ring.width.or(above.ring.width),
            },
            ring_owner: if node.layers.is_some() || node.outline.is_some() { index } else { above.ring_owner },
            flash: view.scene.flash_of(id).or(above.flash),
            is_unlit: lighting.unlit || above.is_unlit,
            foot: lighting.foot.map(|_| id).or(above.foot),
            compositing,
            is_pinned: above.is_pinned || node.pin.is_some(),
            parallax,
            offset,
        });
        Inherited { group: index, ..parent }
    }

    /// Gives the index of the group for the children of a node that clips them.
    #[inline(never)]
    fn start_clip(&mut self, view: &View, id: NodeId, mut transform: Affine2, own: u32) -> u32 {
        let own = self.groups[own as usize];
        transform.translation = view.origin(&transform) + own.offset;
        self.groups.push(Group { compositing: self.scopes.clip(own.compositing, view.scene, id, transform), ..own });
        self.groups.len() as u32 - 1
    }

    fn children(&mut self, view: &View, id: NodeId, own: &Inherited, window: impl Fn(&Group) -> Bounds) -> Siblings {
        let tree = &view.scene.tree;
        let y_sort = tree.slots[id].node.y_sort;
        let index = tree.indices.get(&id).filter(|index| {
            let has_one_parallax = !index.mixes_layers || view.camera.parallax.is_empty();
            index.is_useful() && has_one_parallax && is_usable(&own.transform)
        });
        if index.is_none() && !y_sort {
            return Siblings::Linked(tree.links[id].first_child);
        }

        let start = self.sorted.len();
        let with_key = |(place, id): (usize, NodeId)| {
            let y = if y_sort { sort_key(tree.slots[id].node.position.y) } else { 0 };
            (u64::from(y) << 32 | place as u64, id)
        };
        if let Some(index) = index {
            // Rounding and soft edges move art by less than this.
            const SLACK_PX: f32 = 4.0;
            let group = &self.groups[own.group as usize];
            let window = window(group).grown(SLACK_PX).moved(-group.offset);
            let area = Bounds::around(&window.transformed(&own.transform.inverse()));
            self.sorted.extend(index.near(area, &mut self.found).enumerate().map(with_key));
        } else {
            self.sorted.extend(tree.children(id).enumerate().map(with_key));
        }
        self.sorted[start..].sort_unstable_by_key(|(key, _)| !key);
        Siblings::Sorted(start)
    }
}

impl<'a, W: Fn(&Group) -> Bounds> Nodes<'a, '_, W> {
    #[inline(always)]
    pub fn group(&self, placed: &Placed) -> &Group {
        &self.memory.groups[placed.group as usize]
    }

    /// Those met so far.
    pub fn scopes(&self) -> &Scopes {
        &self.memory.scopes
    }

    #[inline(always)]
    fn next_sibling(&mut self, tree: &'a Tree) -> Option<(NodeId, &'a Slot)> {
        match &mut self.siblings {
            Siblings::Linked(next) => tree.slots.get(*next).map(|slot| (std::mem::replace(next, slot.next), slot)),
            Siblings::Sorted(start) if self.memory.sorted.len() == *start => None,
            Siblings::Sorted(_) => self.memory.sorted.pop().map(|(_, id)| (id, &tree.slots[id])),
        }
    }
}

impl<'a, W: Fn(&Group) -> Bounds> Iterator for Nodes<'a, '_, W> {
    type Item = Placed<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Placed<'a>> {
        let tree = &self.view.scene.tree;
        loop {
            let Some((id, slot)) = self.next_sibling(tree) else {
                (self.parent, self.siblings) = self.memory.stack.pop()?;
                continue;
            };
            let (node, parent) = (&slot.node, self.parent);
            if !node.visible {
                continue;
            }
            let starts_group = node.layers.is_some()
                || node.outline.is_some()
                || node.parallax != Vec2::ONE
                || slot.has_inherited_extras
                || node.flatten
                || node.pin.is_some();
            let Inherited { transform: outer, opacity, group, .. } = if starts_group {
                self.memory.start_group(self.view, id, node, parent)
            } else {
                Inherited { opacity: parent.opacity * node.opacity.clamp(0.0, 1.0), ..parent }
            };
            let mut transform = node.transform_under(&outer);
            if Some(id) == self.view.steadied {
                transform.translation = snap(transform.translation);
            }
            let z = parent.z + node.z;
            if slot.has_children {
                self.memory.stack.push((parent, self.siblings));
                let group = if node.clip { self.memory.start_clip(self.view, id, transform, group) } else { group };
                self.parent = Inherited { transform, opacity, z, group };
                self.siblings = self.memory.children(self.view, id, &{ self.parent }, &self.window);
            }
            if is_usable(&transform) {
                let origin = self.view.origin(&transform);
                let rounding = transform.translation - origin;
                transform.translation = origin + self.memory.groups[group as usize].offset;
                return Some(Placed { id, node, transform, rounding, opacity, z, age: tree.time - slot.born, group });
            }
        }
    }
}

impl<'a> Placed<'a> {
    /// The node that clips a scope, as its mask is drawn.
    pub fn mask(scene: &'a Scene, id: NodeId, transform: Affine2) -> Self {
        let age = scene.age(id).unwrap_or_default();
        Self { id, node: &scene[id], transform, rounding: Vec2::ZERO, opacity: 1.0, z: 0.0, age, group: 0 }
    }
}

/// Whether a transform is finite and leaves things some area.
#[inline(always)]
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
