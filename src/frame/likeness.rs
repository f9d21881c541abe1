//! Crowds are mostly the same few sprites in many places. One that looks like an earlier one takes its quad, moved.

use macroquad::color::Color;
use macroquad::math::Vec2;

use super::list::{DrawList, Extra, Look, Run};
use super::quad::Quad;
use super::swarm::{LEADERS, Seat};
use super::walk::{Leaf, Placed};
use crate::geometry::{Bounds, snap};
use crate::scene::{Art, Camera, Filter, Layers, Node, NodeOutline, Overlap, Sprite};

const SLOTS: usize = 64;
const HINTS: usize = 1024;

/// The bits of all that a plain sprite's quad depends on, but for where it is.
#[derive(Clone, Copy, PartialEq)]
struct Likeness {
    node: [u64; 5],
    picture: usize,
    sprite: [u64; 5],
    outline: Option<NodeOutline>,
}

/// A node's part of its [`Likeness`], and its sprite. `None` unless it draws a sprite and nothing else.
#[inline(always)]
fn lone_sprite(node: &Node, kin: u32) -> Option<([u64; 5], &Sprite)> {
    let Node { tiles: None, shape: None, particles: None, text: None, sprite: Some(sprite), .. } = node else {
        return None;
    };
    let pair = bytemuck::cast::<[f32; 2], u64>;
    let bits = [
        u64::from(kin) << 32 | u64::from(node.layers.is_some()),
        pair(node.scale.to_array()),
        pair([node.rotation, node.opacity]),
        pair(node.parallax.to_array()),
        node.layers.map_or(0, Layers::bits),
    ];
    Some((bits, sprite))
}

#[inline(always)]
fn scrambled(bits: u64) -> u64 {
    bits.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl Likeness {
    /// `None` unless the node draws one plain sprite and nothing else.
    #[inline(always)]
    fn of(node: &Node, age: f64, kin: u32) -> Option<Self> {
        let (bits, sprite) = lone_sprite(node, kin).filter(|(_, sprite)| sprite.is_plain())?;
        let picture = match &sprite.art {
            Art::Image(image) => image.identity(),
            Art::Sheet(playback) => std::ptr::from_ref(playback.frame_at(age)).addr(),
            Art::Target(_) => return None,
        };
        Some(Self { node: bits, picture, sprite: sprite.settings(), outline: node.outline.as_deref().copied() })
    }

    /// The slots where its model may be, best first.
    #[inline(always)]
    fn slots(&self) -> [usize; 3] {
        let NodeOutline { color, width } = self.outline.unwrap_or_default();
        let Color { r, g, b, .. } = color.unwrap_or_default();
        let ring: [u64; 2] = bytemuck::cast([r, g, b, width.unwrap_or_default()]);
        let mixed = |hash: u64, words: &[u64]| words.iter().fold(hash, |hash, word| hash.rotate_left(7) ^ word);
        let hash = scrambled(mixed(mixed(mixed(self.picture as u64, &self.node), &self.sprite), &ring));
        [58, 52, 46].map(|shift| (hash >> shift) as usize % SLOTS)
    }
}

/// A quad that was made the long way.
#[derive(Clone, Copy)]
pub(super) struct Model {
    likeness: Likeness,
    /// The address of the last sprite that it served, if that is enough to know another by.
    served: usize,
    /// Whether it serves nodes that lie on a pixel's corner, or those that do not.
    on_a_pixel: bool,
    /// With its node at the origin.
    quad: Quad,
    /// The origins at which some of it is in view.
    pub shows_within: Bounds,
    /// From a node's origin as its parent places it to its origin in the view.
    pub offset: Vec2,
    pub look: Look,
    rigid: Option<u32>,
    /// How many runs the list had when this last added to it.
    runs: usize,
    /// In the swarm of the last of those runs.
    seat: Option<Seat>,
}

impl Model {
    /// Lists its quad at another place. Returns whether that fills a chunk of quads, or a part of the swarms.
    #[inline(always)]
    pub fn add_copy(&mut self, origin: Vec2, z: f32, may_swarm: bool, list: &mut DrawList) -> bool {
        let is_current = self.runs == list.runs.len() && self.look.z == z;
        match (self.seat, list.runs.last_mut()) {
            (Some(_), _) if is_current => {}
            (None, Some(run)) if is_current && !(may_swarm && run.quads.len() >= LEADERS) => {
                run.quads.end += 1;
                list.quads.push(self.quad.moved(origin));
            }
            _ => {
                self.look.z = z;
                self.seat = if may_swarm { list.seat(&self.quad, self.look) } else { None };
                if self.seat.is_none() {
                    list.push(self.quad.moved(origin), self.look, Extra { rigid: self.rigid, ..Extra::default() });
                }
                self.runs = list.runs.len();
            }
        }
        let Some(seat) = self.seat else { return list.has_filled_a_chunk() };
        list.swarms.add(seat, origin);
        list.swarms.have_filled_a_part()
    }
}

/// The latest models of one draw list.
pub(super) struct Models {
    slots: [Option<Model>; SLOTS],
    /// Under a hash of a sprite's address, the slot that last served it. A crowd mostly shares its sprites.
    hints: [u8; HINTS],
    /// Whether any outline tells groups apart.
    separates: bool,
}

impl Models {
    pub fn new(camera: &Camera) -> Self {
        let separates = camera.outlines().any(|outline| outline.overlap == Overlap::Separate);
        Self { slots: [None; SLOTS], hints: [0; HINTS], separates }
    }

    /// A model that differs from the leaf only in where it is.
    #[inline(always)]
    pub fn find(&mut self, leaf: &Leaf) -> Option<&mut Model> {
        let (node, sprite) = lone_sprite(&leaf.slot.node, leaf.kin)?;
        let address = std::ptr::from_ref(sprite).addr();
        let hint = (scrambled(address as u64) >> 54) as usize % HINTS;
        let mut slot = usize::from(self.hints[hint]) % SLOTS;
        let same_node = |model: &Model| model.likeness.node.iter().zip(node).all(|(own, other)| *own == other);
        let has_own_ring = leaf.slot.node.outline.is_some();
        if has_own_ring || !self.slots[slot].as_ref().is_some_and(|model| model.served == address && same_node(model)) {
            slot = self.search(&leaf.slot.node, leaf.time - leaf.slot.born, leaf.kin)?;
            let address_tells_all = matches!(sprite.art, Art::Image(_)) && !has_own_ring;
            self.slots[slot].as_mut()?.served = if address_tells_all { address } else { 0 };
            self.hints[hint] = slot as u8;
        }
        let model = self.slots[slot].as_mut()?;
        let origin = leaf.origin + model.offset;
        (leaf.is_snapped || (snap(origin) == origin) == model.on_a_pixel).then_some(model)
    }

    #[inline(never)]
    fn search(&self, node: &Node, age: f64, kin: u32) -> Option<usize> {
        let likeness = Likeness::of(node, age, kin)?;
        likeness
            .slots()
            .into_iter()
            .find(|&slot| self.slots[slot].as_ref().is_some_and(|model| model.likeness == likeness))
    }

    /// Has each model's next quad go through the list, which may start another run.
    #[cold]
    pub fn end_runs(&mut self) {
        self.slots.iter_mut().flatten().for_each(|model| model.runs = usize::MAX);
    }

    /// Keeps a node's quad as a model, if it can serve as one.
    pub fn keep(&mut self, placed: &Placed, quad: &Quad, run: &Run, window: Bounds) {
        let (look, rigid) = (run.look, run.extra.rigid);
        let Some(likeness) = placed.kin.and_then(|kin| Likeness::of(placed.node, placed.age, kin)) else { return };
        let origin = placed.transform.translation;
        let on_a_pixel = snap(origin) == origin;
        // Between pixels, art that is nudged onto them or only happens to meet them would lie otherwise elsewhere.
        let can_move = on_a_pixel || look.filter == Some(Filter::Linear);
        // A node with its own layers or outline is a group of its own, which only its style and `Separate` can show.
        let is_a_group = placed.node.layers.is_some() || placed.node.outline.is_some();
        let shares_ring = !(is_a_group && self.separates && look.ring.0 != 0);
        if can_move && shares_ring {
            let (quad, offset, slots) = (quad.moved(-origin), placed.offset, likeness.slots());
            let shows_within = Bounds::new(window.min - quad.bounds().max, window.max - quad.bounds().min);
            let is_free = |&slot: &usize| self.slots[slot].as_ref().is_none_or(|model| model.likeness == likeness);
            let slot = slots.into_iter().find(is_free).unwrap_or(slots[0]);
            self.slots[slot] = Some(Model {
                likeness,
                served: 0,
                on_a_pixel,
                quad,
                shows_within,
                offset,
                look,
                rigid,
                runs: usize::MAX,
                seat: None,
            });
        }
    }
}
