//! Crowds are mostly the same few sprites in many places. One that looks like an earlier one takes its quad, moved.

use macroquad::math::Vec2;

use super::list::Look;
use super::quad::Quad;
use super::walk::{Leaf, Placed};
use crate::geometry::{Bounds, snap};
use crate::scene::{Art, Filter, Layers, Node, Sprite};

const SLOTS: usize = 64;

/// The bits of all that a plain sprite's quad depends on, but for where it is.
#[derive(Clone, Copy)]
struct Likeness([u64; 12]);

impl Likeness {
    /// `None` unless the node draws one plain sprite and nothing else.
    #[inline(always)]
    fn of(node: &Node, age: impl FnOnce() -> f64, kin: u32) -> Option<Self> {
        let Node { outline: None, tiles: None, shape: None, particles: None, text: None, .. } = node else {
            return None;
        };
        let sprite @ Sprite { layout: None, stroke: None, material: None, .. } = node.sprite.as_ref()? else {
            return None;
        };
        let picture = match &sprite.art {
            Art::Image(image) => image.identity(),
            Art::Sheet(playback) => std::ptr::from_ref(playback.frame_at(age())).addr(),
            Art::Target(_) => return None,
        };
        let pair = bytemuck::cast::<[f32; 2], u64>;
        let Sprite { region, anchor, tint, flip_x, flip_y, blend, filter, .. } = sprite;
        let choices = [*flip_x as u8, *flip_y as u8, *blend as u8, filter.map_or(2, |filter| filter as u8)];
        Some(Self([
            picture as u64,
            region.map_or(u64::MAX, |region| bytemuck::cast([region.x, region.y, region.w, region.h])),
            u64::from(kin) << 32 | u64::from(node.z.to_bits()),
            pair(node.scale.to_array()),
            pair([node.rotation, node.opacity]),
            pair(node.parallax.to_array()),
            node.layers.map_or(0, Layers::bits),
            node.layers.is_some().into(),
            anchor.map_or(u64::MAX, |anchor| pair(anchor.to_array())),
            pair([tint.r, tint.g]),
            pair([tint.b, tint.a]),
            u32::from_ne_bytes(choices).into(),
        ]))
    }

    /// A branch for each word would be most of a crowd's cost.
    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }

    /// The slots where its model may be, best first.
    #[inline(always)]
    fn slots(&self) -> [usize; 3] {
        let hash =
            (self.0[0] ^ self.0[1].rotate_left(8) ^ self.0[2].rotate_left(32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        [58, 52, 46].map(|shift| (hash >> shift) as usize % SLOTS)
    }
}

/// A quad that was made the long way.
#[derive(Clone, Copy)]
pub(super) struct Model {
    likeness: Likeness,
    /// Whether it serves nodes that lie on a pixel's corner, or those that do not.
    on_a_pixel: bool,
    /// With its node at the origin.
    pub quad: Quad,
    /// The origins at which some of it is in view.
    pub shows_within: Bounds,
    /// From a node's origin as its parent places it to its origin in the view.
    pub offset: Vec2,
    pub look: Look,
    /// How many runs the list had when this last added to it.
    pub runs: usize,
}

/// The latest models of one draw list.
pub(super) struct Models([Option<Model>; SLOTS]);

impl Models {
    pub fn new() -> Self {
        Self([None; SLOTS])
    }

    /// A model that differs from the leaf only in where it is.
    #[inline(always)]
    pub fn find(&mut self, leaf: &Leaf) -> Option<&mut Model> {
        let likeness = Likeness::of(&leaf.slot.node, || leaf.time - leaf.slot.born, leaf.kin)?;
        let is_like = |&slot: &usize| self.0[slot].as_ref().is_some_and(|model| model.likeness.equals(&likeness));
        let model = self.0[likeness.slots().into_iter().find(is_like)?].as_mut()?;
        let origin = leaf.origin + model.offset;
        ((snap(origin) == origin) == model.on_a_pixel).then_some(model)
    }

    /// Keeps a node's quad as a model, if it can serve as one.
    pub fn keep(&mut self, placed: &Placed, quad: &Quad, look: Look, window: Bounds) {
        let Some(likeness) = placed.kin.and_then(|kin| Likeness::of(placed.node, || placed.age, kin)) else { return };
        let origin = placed.transform.translation;
        let on_a_pixel = snap(origin) == origin;
        // Between pixels, art that is nudged onto them or only happens to meet them would lie otherwise elsewhere.
        let can_move = on_a_pixel || look.filter == Some(Filter::Linear);
        // Each node with its own layers is a group of its own.
        let shares_ring = placed.node.layers.is_none() || look.ring.0 == 0;
        if can_move && shares_ring {
            let (quad, offset, slots) = (quad.moved(-origin), placed.offset, likeness.slots());
            let shows_within = Bounds::new(window.min - quad.bounds().max, window.max - quad.bounds().min);
            let is_free = |&slot: &usize| self.0[slot].as_ref().is_none_or(|model| model.likeness.equals(&likeness));
            let slot = slots.into_iter().find(is_free).unwrap_or(slots[0]);
            self.0[slot] = Some(Model { likeness, on_a_pixel, quad, shows_within, offset, look, runs: usize::MAX });
        }
    }
}
