//! A small summary of each node as its file described it, whatever the game has done with the node since.

use std::ffi::OsStr;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::num::NonZeroU64;
use std::path::Path;

use macroquad::math::Vec2;
use rustc_hash::FxHasher;

use super::keep;
use crate::geometry::bits;
use crate::scene::{Art, Node, Notes};

/// One node in a list that is in tree order and starts with its root.
#[derive(Clone, Debug)]
pub(super) struct Record {
    /// An index into the list. The root has its own.
    pub parent: u32,
    /// A hash of its name.
    pub name: Option<NonZeroU64>,
    pub editor_id: Option<NonZeroU64>,
    /// A hash of its tags, and of which kinds of drawables it has.
    pub kind: u32,
    /// A hash of what else usually tells siblings apart, such as their images and their data.
    pub content: u32,
    pub placement: Placement,
    pub has_tweens: bool,
}

impl Record {
    pub fn of(node: &Node, notes: &Notes, parent: usize) -> Self {
        let mut kind = FxHasher::default();
        node.drawables().for_each(|drawable| drawable.kind().hash(&mut kind));
        notes.tags().hash(&mut kind);

        let mut content = FxHasher::default();
        if let Some(sprite) = &node.sprite {
            (art_key(&sprite.art), sprite.region).hash(&mut content);
            if let Art::Sheet(playback) = &sprite.art {
                (playback.frame, playback.animation).hash(&mut content);
            }
        }
        node.shape.as_ref().map(|shape| shape.bounds().corners().map(bits)).hash(&mut content);
        node.text.as_ref().map(|text| &text.string).hash(&mut content);
        node.tint().map(|tint| tint.to_vec().to_array().map(f32::to_bits)).hash(&mut content);
        (node.z.to_bits(), notes.data().map(|(text, _)| text)).hash(&mut content);

        Self {
            parent: parent as u32,
            name: notes.name.as_ref().map(unique_hash),
            editor_id: notes.editor_id(),
            kind: kind.finish() as u32,
            content: content.finish() as u32,
            placement: Placement::of(node),
            has_tweens: !notes.tweens().is_empty(),
        }
    }
}

/// A hash that is strong enough to stand for the value.
pub(crate) fn unique_hash(value: impl Hash) -> NonZeroU64 {
    NonZeroU64::MIN | BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// The file or the target that art comes from. Unlike an image, this stays the same from one load to the next.
pub(super) fn art_key(art: &Art) -> Option<&OsStr> {
    match art {
        Art::Image(image) => image.path().map(Path::as_os_str),
        Art::Sheet(playback) => playback.sheet.path().or(playback.sheet.frames()[0].image.path()).map(Path::as_os_str),
        Art::Target(name) => Some(OsStr::new(&**name)),
    }
}

/// The fields of a node that games change all the time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub position: Vec2,
    scale: Vec2,
    rotation: f32,
    opacity: f32,
    visible: bool,
}

impl Placement {
    pub fn of(&Node { position, scale, rotation, opacity, visible, .. }: &Node) -> Self {
        Self { position, scale, rotation, opacity, visible }
    }

    pub fn key(&self) -> ([u32; 6], bool) {
        let Self { position, scale, rotation, opacity, visible } = *self;
        ([position.x, position.y, scale.x, scale.y, rotation, opacity].map(f32::to_bits), visible)
    }

    /// Gives `fresh` these values, in the fields where it still has those of `before`.
    pub fn merge_into(self, fresh: &mut Node, before: &Self) {
        keep(&mut fresh.position, &before.position, self.position);
        keep(&mut fresh.scale, &before.scale, self.scale);
        keep(&mut fresh.rotation, &before.rotation, self.rotation);
        keep(&mut fresh.opacity, &before.opacity, self.opacity);
        keep(&mut fresh.visible, &before.visible, self.visible);
    }
}
