//! Subtrees that are drawn offscreen first: those that are flattened, and those that are clipped by some art's alpha.

use std::ops::Range;

use macroquad::color::WHITE;
use macroquad::math::{Affine2, IVec2, Vec2};

use crate::error::{Error, Result};
use crate::geometry::{Area, Bounds, is_upright, snap, stretch};
use crate::limits;
use crate::scene::{Drawable, Form, Node, NodeId, Scene, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub parent: Option<u32>,
    /// How many scopes it lies in.
    pub depth: u32,
    pub kind: ScopeKind,
}

#[derive(Clone, Debug)]
pub(crate) enum ScopeKind {
    /// One picture, at its node's opacity and `z`.
    Flatten { opacity: f32, z: f32 },
    /// The descendants of a node. The draw list fills in `mask`, its range of the quads of that node's art.
    Clip { clipper: Clipper, mask: Range<usize> },
}

/// A node that clips its descendants.
#[derive(Clone, Debug)]
pub(crate) struct Clipper {
    pub id: NodeId,
    /// To pixels.
    pub transform: Affine2,
    /// For a panel with no art: a rectangle of its size, to take its place.
    stand_in: Option<Box<Node>>,
}

impl Clipper {
    pub fn new(scene: &Scene, id: NodeId, transform: Affine2) -> Self {
        let is_bare = scene.panel(id).is_some() && scene[id].drawables().next().is_none();
        let stand_in = is_bare.then(|| scene.own_bounds(id)).flatten().map(|rect| {
            let anchor = -rect.point() / rect.size().max(Vec2::splat(f32::MIN_POSITIVE));
            Box::new(Node::new(Shape { anchor, ..Shape::rect(rect.size(), WHITE) }))
        });
        Self { id, transform, stand_in }
    }

    /// The node whose art is the mask.
    pub fn node<'a>(&'a self, scene: &'a Scene) -> &'a Node {
        self.stand_in.as_deref().unwrap_or(&scene[self.id])
    }
}

/// What the clips and scopes above a node do to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compositing {
    /// The innermost, among [`Scopes`].
    pub scope: Option<u32>,
    /// Nothing shows outside these pixels. For plain rectangles, that is all the clipping needed.
    pub scissor: Area,
    /// Nothing is clipped inside these.
    pub unclipped: Bounds,
    /// The product of the opacities of the flattened pictures that it is in.
    pub opacity: f32,
}

impl Compositing {
    pub const NONE: Self = Self { scope: None, scissor: Area::HUGE, unclipped: Bounds::HUGE, opacity: 1.0 };

    /// Whether the art is drawn just as it is, straight on the picture.
    pub fn is_none(&self) -> bool {
        self.scope.is_none() && self.scissor == Area::HUGE
    }
}

/// Those of one traversal, each after its parent.
#[derive(Default)]
pub(crate) struct Scopes(pub Vec<Scope>);

impl Scopes {
    fn add(&mut self, parent: Option<u32>, kind: ScopeKind) -> Option<u32> {
        let depth = parent.map_or(0, |parent| self.0[parent as usize].depth + 1);
        // The first level past the limit is kept, for `check_depth` to find.
        if depth > limits::COMPOSITING_DEPTH {
            return None;
        }
        self.0.push(Scope { parent, depth, kind });
        Some(self.0.len() as u32 - 1)
    }

    /// Fails if they nest past their limit, since each level takes a texture.
    pub fn check_depth(&self) -> Result<()> {
        let most = limits::COMPOSITING_DEPTH;
        if self.0.iter().any(|scope| scope.depth >= most) {
            return Err(Error::Argument(format!("`clip` and `flatten` are nested past the limit of {most} levels")));
        }
        Ok(())
    }

    /// For a flattened node and its subtree. `None` if it lies too deep.
    pub fn flatten(&mut self, outer: Compositing, opacity: f32, z: f32) -> Option<Compositing> {
        let scope = self.add(outer.scope, ScopeKind::Flatten { opacity, z })?;
        Some(Compositing { scope: Some(scope), opacity: outer.opacity * opacity, ..outer })
    }

    /// For the descendants of a node that clips them.
    pub fn clip(&mut self, outer: Compositing, scene: &Scene, clipper: Clipper) -> Compositing {
        let (node, transform) = (clipper.node(scene), clipper.transform);
        let in_pixels = |bounds: Bounds| Bounds::around(&bounds.transformed(&transform));
        let rectangle = lone_rectangle(node).filter(|_| is_upright(&transform));
        let (scope, scissor, unclipped) = match rectangle.map(|(bounds, radius)| (in_pixels(bounds), radius)) {
            Some((bounds, 0.0)) => {
                let whole_pixels = Bounds::new(snap(bounds.min), snap(bounds.max));
                (None, whole_pixels.pixels(), whole_pixels)
            }
            rounded => {
                let extent = |drawable: Drawable| drawable.lasting_bounds(&scene.font).unwrap_or(Bounds::HUGE);
                let art = node.drawables().map(extent).reduce(Bounds::union);
                // A round corner reaches less than this far in from the sides, for each unit of its radius.
                let inset = 0.3 * stretch(&transform).max_element();
                (
                    self.add(outer.scope, ScopeKind::Clip { clipper, mask: 0..0 }),
                    art.map_or(Area::of(IVec2::ZERO), |art| in_pixels(art).pixels().grown(1)),
                    rounded.map_or(Bounds::EMPTY, |(bounds, radius)| bounds.grown(-radius * inset)),
                )
            }
        };
        Compositing {
            scope: scope.or(outer.scope),
            scissor: outer.scissor.intersection(scissor),
            unclipped: outer.unclipped.intersection(unclipped),
            opacity: outer.opacity,
        }
    }

    /// A scope and those that it lies in, from the inside out.
    pub fn lineage(&self, scope: Option<u32>) -> impl Iterator<Item = (u32, &Scope)> {
        let indices = std::iter::successors(scope, |&index| self.0[index as usize].parent);
        indices.map(|index| (index, &self.0[index as usize]))
    }

    /// The one in a scope's lineage that has this depth.
    pub fn at_depth(&self, scope: Option<u32>, depth: u32) -> Option<u32> {
        self.lineage(scope).find(|(_, scope)| scope.depth == depth).map(|(index, _)| index)
    }

    /// Takes items in tree order. Sorts those of each flattened subtree by `z`, and then gives them all its own `z`.
    pub fn sort_flattened<T>(
        &self,
        items: &mut [T],
        depth: u32,
        scope_of: &impl Fn(&T) -> Option<u32>,
        z_of: &impl Fn(&T) -> f32,
        set_z: &impl Fn(&mut T, f32),
    ) {
        let scope = |item: &T| self.at_depth(scope_of(item), depth);
        for inside in items.chunk_by_mut(|a, b| scope(a) == scope(b)) {
            let Some(index) = scope(&inside[0]) else { continue };
            self.sort_flattened(inside, depth + 1, scope_of, z_of, set_z);
            if let ScopeKind::Flatten { z, .. } = self.0[index as usize].kind {
                // Adding zero turns -0 into 0.
                inside.sort_by(|a, b| (z_of(a) + 0.0).total_cmp(&(z_of(b) + 0.0)));
                inside.iter_mut().for_each(|item| set_z(item, z));
            }
        }
    }
}

/// The bounds and corner radius of a node's rectangle, if that is all its art.
fn lone_rectangle(node: &Node) -> Option<(Bounds, f32)> {
    let mut drawables = node.drawables();
    match (drawables.next()?, drawables.next()) {
        (Drawable::Shape(shape @ Shape { form: Form::Rect { radius, .. }, .. }), None) => {
            Some((shape.bounds(), *radius))
        }
        _ => None,
    }
}
