//! The second stage. Takes a placed node; gives the patches of everything that it draws, in drawing order.

mod figure;
mod particles;
mod patch;
mod shape;
mod sprite;
mod text;
mod tiles;
mod trail;
mod window;

pub(crate) use self::patch::{LayoutPlace, PartOf, Patch, Slices, Source};
pub(crate) use self::sprite::lone_patch;
pub(crate) use self::window::Window;
use super::traverse::Placed;
use crate::scene::Drawable;

/// Gives each patch of one of the node's drawables to `emit`.
#[inline(always)]
pub(crate) fn tessellate(window: &Window, placed: &Placed, drawable: Drawable, emit: impl FnMut(&Patch)) {
    match drawable {
        Drawable::Trail(trail) => trail::tessellate(window, *placed, trail, emit),
        Drawable::Tiles(tiles) => tiles::tessellate(window, *placed, tiles, emit),
        Drawable::Shape(shape) => shape::tessellate(window, *placed, shape, emit),
        Drawable::Sprite(sprite) => sprite::tessellate(window, placed, sprite, emit),
        Drawable::Particles(particles) => particles::tessellate(window, *placed, particles, emit),
        Drawable::Text(text) => text::tessellate(window, *placed, text, emit),
    }
}
