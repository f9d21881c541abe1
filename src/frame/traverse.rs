//! The first stage. Takes a view; gives its nodes in tree order, with their transforms and what they inherit.

use fixedbitset::FixedBitSet;
use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2};
use slotmap::Key;

use super::scope::{Clipper, Compositing, Scopes};
use super::view::{View, keeps_the_grid};
use crate::geometry::{Bounds, bits, is_whole, snap};
use crate::scene::{Layers, Node, NodeId, NodeOutline, Scene, Slot, SpatialIndex};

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
    /// The group of the nearest node that clips it and has art that shows.
    pub visible_clip: Option<u32>,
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

impl Inherited {
    /// The same with a child's own values added.
    #[inline(always)]
    fn handed_to(&self, node: &Node) -> Self {
        Self {
            transform: node.transform_under(&self.transform),
            opacity: self.opacity * node.opacity.clamp(0.0, 1.0),
            z: self.z + node.z,
            group: self.group,
        }
    }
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
    /// Children that were y-sorted or found in the spatial index. The last is visited next.
    sorted: Vec<NodeId>,
    /// Scratch space for y-sorting: children with their keys.
    by_y: Vec<(u64, NodeId)>,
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
            visible_clip: None,
            is_pinned: false,
            parallax: Vec2::ONE,
            offset: view.offset(view.parallax(Layers::DEFAULT)),
        });
        let parent = Inherited { transform: Affine2::from_mat2(view.linear), opacity: 1.0, z: 0.0, group: 0 };
        let siblings = self.children(view, view.scene.tree.root, &parent, &window);
        Nodes { view, memory: self, window, parent, siblings }
    }

    /// Starts a node's group. Gives the node's transform, opacity and `z`, with that group.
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
        let mut own = Inherited { group: index, ..parent.handed_to(node) };
        let mut compositing = above.compositing;
        if node.flatten
            && own.opacity > 0.0
            && let Some(inside) = self.scopes.flatten(compositing, own.opacity, own.z)
        {
            compositing = inside;
            own.opacity = 1.0;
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
            visible_clip: above.visible_clip,
            is_pinned: above.is_pinned || node.pin.is_some(),
            parallax,
            offset,
        });
        own
    }

    /// Gives the index of the group for the children of a node that clips them.
    #[inline(never)]
    fn start_clip(&mut self, view: &View, id: NodeId, mut transform: Affine2, index: u32) -> u32 {
        let own = self.groups[index as usize];
        transform.translation = view.origin(&transform) + own.offset;
        let compositing = self.scopes.clip(own.compositing, view.scene, Clipper::new(view.scene, id, transform));
        let visible_clip = view.scene[id].tint().filter(|tint| tint.a > 0.0).map(|_| index).or(own.visible_clip);
        self.groups.push(Group { compositing, visible_clip, ..own });
        self.groups.len() as u32 - 1
    }

    fn children(&mut self, view: &View, id: NodeId, own: &Inherited, window: impl Fn(&Group) -> Bounds) -> Siblings {
        let tree = &view.scene.tree;
        let y_sort = tree.slots[id].node.y_sort;
        let index = tree.indices.get(&id);
        if index.is_none() && !y_sort {
            return Siblings::Linked(tree.links[id].first_child);
        }

        let start = self.sorted.len();
        let can_cull = |index: &SpatialIndex| {
            let has_one_parallax = !index.mixes_layers || view.camera.parallax.is_empty();
            index.is_useful() && has_one_parallax && is_usable(&own.transform)
        };
        match index {
            Some(index) if can_cull(index) => {
                // Rounding and soft edges move art by less than this.
                const SLACK_PX: f32 = 4.0;
                let group = &self.groups[own.group as usize];
                let window = window(group).grown(SLACK_PX).moved(-group.offset);
                let area = Bounds::around(&window.transformed(&own.transform.inverse()));
                self.sorted.extend(index.near(area, &mut self.found));
            }
            Some(index) => self.sorted.extend(index.all()),
            None => self.sorted.extend(tree.children(id)),
        }
        if y_sort {
            let key =
                |(place, id): (u64, NodeId)| (u64::from(sort_key(tree.slots[id].node.position.y)) << 32 | place, id);
            self.by_y.extend((0..).zip(self.sorted.drain(start..)).map(key));
            self.by_y.sort_unstable_by_key(|(key, _)| *key);
            self.sorted.extend(self.by_y.drain(..).map(|(_, id)| id));
        }
        self.sorted[start..].reverse();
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

    /// The group that the next node's parent hands down, with its index.
    pub fn parent_group(&self) -> (u32, &Group) {
        (self.parent.group, &self.memory.groups[self.parent.group as usize])
    }

    /// The next node and its later siblings, from last to first. It is empty if they are only linked, as few are.
    #[inline(always)]
    pub fn listed_siblings(&self) -> &[NodeId] {
        match self.siblings {
            Siblings::Linked(_) => &[],
            Siblings::Sorted(start) => &self.memory.sorted[start..],
        }
    }

    /// Passes over all but this many of those.
    pub fn keep_siblings(&mut self, count: usize) {
        self.memory.sorted.truncate(self.memory.sorted.len() - self.listed_siblings().len() + count);
    }

    /// Places one of those and its descendants, in order, without moving on. Stops with `None` if `visit` gives that,
    /// or at a node that needs the traversal's own memory.
    #[inline(always)]
    pub fn visit_out_of_turn(&self, id: NodeId, mut visit: impl FnMut(&Placed<'a>) -> Option<()>) -> Option<()> {
        self.visit_subtree(id, &self.parent, 0, &mut visit)
    }

    #[inline(always)]
    fn visit_subtree(
        &self,
        id: NodeId,
        parent: &Inherited,
        depth: u32,
        visit: &mut impl FnMut(&Placed<'a>) -> Option<()>,
    ) -> Option<()> {
        let slot = &self.view.scene.tree.slots[id];
        if !slot.node.visible {
            return Some(());
        }
        let own = self.is_ordinary(id, slot).then(|| parent.handed_to(&slot.node))?;
        if let Some(placed) = self.place(id, slot, own) {
            visit(&placed)?;
        }
        if slot.has_children { self.visit_children(id, own, depth + 1, visit) } else { Some(()) }
    }

    #[inline(never)]
    fn visit_children(
        &self,
        id: NodeId,
        own: Inherited,
        depth: u32,
        visit: &mut impl FnMut(&Placed<'a>) -> Option<()>,
    ) -> Option<()> {
        // A game can nest nodes deeper than a worker's stack would go.
        const MOST_DEPTH: u32 = 16;
        let (tree, node) = (&self.view.scene.tree, &self.view.scene.tree.slots[id].node);
        if node.clip || node.y_sort || tree.indices.contains_key(&id) || depth > MOST_DEPTH {
            return None;
        }
        tree.children(id).try_for_each(|child| self.visit_subtree(child, &own, depth, visit))
    }

    /// Whether it adds only its transform, opacity and `z` to what its parent hands down.
    #[inline(always)]
    fn is_ordinary(&self, id: NodeId, slot: &Slot) -> bool {
        !(starts_group(slot) | (Some(id) == self.view.steadied))
    }

    /// `None` if its transform leaves nothing to draw.
    #[inline(always)]
    fn place(&self, id: NodeId, slot: &'a Slot, own: Inherited) -> Option<Placed<'a>> {
        let Inherited { mut transform, opacity, z, group } = own;
        if !is_usable(&transform) {
            return None;
        }
        let origin = self.view.origin(&transform);
        let (rounding, age) = (transform.translation - origin, self.view.scene.tree.time - slot.born);
        transform.translation = origin + self.memory.groups[group as usize].offset;
        Some(Placed { id, node: &slot.node, transform, rounding, opacity, z, age, group })
    }

    /// Like [`Inherited::handed_to`], for any node. Its children, if it has any, are visited next.
    #[inline(never)]
    fn enter(&mut self, id: NodeId, slot: &Slot) -> Inherited {
        let (view, node) = (self.view, &slot.node);
        let mut own = if starts_group(slot) {
            self.memory.start_group(view, id, node, self.parent)
        } else {
            self.parent.handed_to(node)
        };
        if Some(id) == view.steadied {
            own.transform.translation = snap(own.transform.translation);
        }
        if slot.has_children {
            self.memory.stack.push((self.parent, self.siblings));
            let group = if node.clip { self.memory.start_clip(view, id, own.transform, own.group) } else { own.group };
            self.parent = Inherited { group, ..own };
            self.siblings = self.memory.children(view, id, &{ self.parent }, &self.window);
        }
        own
    }

    /// Goes up to the nearest siblings that are yet to be visited. Gives whether there are any.
    #[inline(always)]
    pub fn climb(&mut self) -> bool {
        let are_done = |siblings, sorted: &[NodeId]| match siblings {
            Siblings::Linked(next) => next.is_null(),
            Siblings::Sorted(start) => sorted.len() == start,
        };
        while are_done(self.siblings, &self.memory.sorted) {
            let Some(above) = self.memory.stack.pop() else { return false };
            (self.parent, self.siblings) = above;
        }
        true
    }

    /// Visits the next of the siblings that it has [climbed](Self::climb) to. `None` if that is hidden, or its transform
    /// leaves nothing to draw.
    #[inline(always)]
    pub fn step(&mut self) -> Option<Placed<'a>> {
        let slots = &self.view.scene.tree.slots;
        let id = match &mut self.siblings {
            Siblings::Linked(next) => std::mem::replace(next, slots[*next].next),
            Siblings::Sorted(_) => self.memory.sorted.pop()?,
        };
        let slot = Some(&slots[id]).filter(|slot| slot.node.visible)?;
        let is_leaf = self.is_ordinary(id, slot) & !slot.has_children;
        let own = if is_leaf { self.parent.handed_to(&slot.node) } else { self.enter(id, slot) };
        self.place(id, slot, own)
    }
}

impl<'a, W: Fn(&Group) -> Bounds> Iterator for Nodes<'a, '_, W> {
    type Item = Placed<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Placed<'a>> {
        while self.climb() {
            if let Some(placed) = self.step() {
                return Some(placed);
            }
        }
        None
    }
}

impl<'a> Placed<'a> {
    /// The node that clips a scope, as its mask is drawn.
    pub fn mask(scene: &'a Scene, clipper: &'a Clipper) -> Self {
        let (id, transform) = (clipper.id, clipper.transform);
        let age = scene.age(id).unwrap_or_default();
        Self { id, node: clipper.node(scene), transform, rounding: Vec2::ZERO, opacity: 1.0, z: 0.0, age, group: 0 }
    }
}

#[inline(always)]
fn starts_group(Slot { node, has_inherited_extras, .. }: &Slot) -> bool {
    node.layers.is_some()
        | node.outline.is_some()
        | (bits(node.parallax) != bits(Vec2::ONE))
        | has_inherited_extras
        | node.flatten
        | node.pin.is_some()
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
