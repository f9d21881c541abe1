//! Crowds are mostly the same few sprites in many places. One that looks like an earlier one takes its quad, moved.

use macroquad::math::Vec2;

use super::list::Look;
use super::quad::Quad;
use super::walk::{Leaf, Placed};
use crate::geometry::{Bounds, snap};
use crate::scene::{Art, Filter, Node, Sprite};

const SLOTS: usize = 64;
const TRIES: usize = 4;

/// A quad that was made the long way.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    node: &'a Node,
    sprite: &'a Sprite,
    picture: usize,
    kin: u32,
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
pub(super) struct Models<'a>([Option<Model<'a>>; SLOTS]);

/// The node's sprite and the address of what that shows, if it draws one plain sprite and nothing else.
#[inline]
fn plain(node: &Node, age: impl FnOnce() -> f64) -> Option<(&Sprite, usize)> {
    let Node { outline: None, tiles: None, shape: None, particles: None, text: None, .. } = node else { return None };
    let sprite @ Sprite { layout: None, stroke: None, material: None, .. } = node.sprite.as_ref()? else { return None };
    match &sprite.art {
        Art::Image(image) => Some((sprite, image.identity())),
        Art::Sheet(playback) => Some((sprite, std::ptr::from_ref(playback.frame_at(age())).addr())),
        Art::Target(_) => None,
    }
}

impl<'a> Models<'a> {
    pub fn new() -> Self {
        Self([None; SLOTS])
    }

    /// The slot for this art: the first of a few that has it or is free, or else the last of them.
    #[inline]
    fn slot(&mut self, sprite: &Sprite, picture: usize, kin: u32) -> &mut Option<Model<'a>> {
        let corner = sprite.region.map_or(0, |region| u64::from(region.x) << 16 | u64::from(region.y));
        let hash = (picture as u64 ^ corner << 8).wrapping_add(kin.into()).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut index = (hash >> (64 - SLOTS.ilog2())) as usize;
        for _ in 1..TRIES {
            if self.0[index]
                .as_ref()
                .is_none_or(|model| (model.picture, model.kin, model.sprite.region) == (picture, kin, sprite.region))
            {
                break;
            }
            index = (index + 1) % SLOTS;
        }
        &mut self.0[index]
    }

    /// A model that differs from the leaf only in where it is.
    #[inline]
    pub fn find(&mut self, leaf: &Leaf) -> Option<&mut Model<'a>> {
        let (sprite, picture) = plain(&leaf.slot.node, || leaf.time - leaf.slot.born)?;
        let model = self.slot(sprite, picture, leaf.kin).as_mut()?;
        let (a, b, origin) = (&leaf.slot.node, model.node, leaf.origin + model.offset);
        let nodes_match = a.scale == b.scale
            && a.rotation == b.rotation
            && a.opacity == b.opacity
            && a.z == b.z
            && a.parallax == b.parallax
            && a.layers == b.layers;
        let (a, b) = (sprite, model.sprite);
        let sprites_match = a.region == b.region
            && a.anchor == b.anchor
            && a.tint == b.tint
            && (a.flip_x, a.flip_y, a.blend, a.filter) == (b.flip_x, b.flip_y, b.blend, b.filter);
        let fits = (picture, leaf.kin) == (model.picture, model.kin) && (snap(origin) == origin) == model.on_a_pixel;
        (fits && nodes_match && sprites_match).then_some(model)
    }

    /// Keeps a node's quad as a model, if it can serve as one.
    pub fn keep(&mut self, placed: &Placed<'a>, quad: &Quad, look: Look, window: Bounds) {
        let Some((sprite, picture)) = plain(placed.node, || placed.age) else { return };
        let origin = placed.transform.translation;
        let on_a_pixel = snap(origin) == origin;
        // Between pixels, art that is nudged onto them or only happens to meet them would lie otherwise elsewhere.
        let can_move = on_a_pixel || look.filter == Some(Filter::Linear);
        // Each node with its own layers is a group of its own.
        let shares_ring = placed.node.layers.is_none() || look.ring.0 == 0;
        if let Some(kin) = placed.kin.filter(|_| can_move && shares_ring) {
            let quad = quad.moved(-origin);
            let shows_within = Bounds::new(window.min - quad.bounds().max, window.max - quad.bounds().min);
            let (node, offset) = (placed.node, placed.offset);
            *self.slot(sprite, picture, kin) = Some(Model {
                node,
                sprite,
                picture,
                kin,
                on_a_pixel,
                quad,
                shows_within,
                offset,
                look,
                runs: usize::MAX,
            });
        }
    }
}
