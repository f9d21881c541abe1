//! One camera's quads in drawing order, as plain data.

use std::ops::Range;

use macroquad::math::Vec2;

use super::body::Body;
use crate::frame::coverage::{Footprint, Footprints};
use crate::frame::quad::Quad;
use crate::frame::scope::Scopes;
use crate::frame::stroke::StrokedPatch;
use crate::frame::textures::TextureId;
use crate::frame::traverse::{Group, Traversal, sort_key};
use crate::geometry::Bounds;
use crate::scene::{Blend, Filter, Material};

/// What neighbouring quads must share to be in one [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BatchKey {
    pub texture: TextureId,
    /// `None` if either will do.
    pub filter: Option<Filter>,
    pub blend: Blend,
    pub z: f32,
    /// See [`DrawList::group`].
    pub group: u32,
}

impl BatchKey {
    /// The key as plain words, which compare several times faster. `None` unless its art is in the atlas.
    #[inline(always)]
    pub(super) fn packed(self) -> Option<[u64; 2]> {
        let Self { texture: TextureId::Page(page), filter, blend, z, group } = self else { return None };
        let sampling = filter.map_or(0xff, |filter| filter as u32) << 8 | blend as u32;
        Some([[page, sampling], [z.to_bits(), group]].map(|[low, high]| u64::from(high) << 32 | u64::from(low)))
    }
}

/// Neighbouring quads that are drawn alike. One that has any of the optional parts has a single quad.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub key: BatchKey,
    pub quads: Range<usize>,
    pub shading: Shading,
    pub footprint: Option<Footprint>,
    /// Into [`DrawList::bodies`], if an outline captures it or it has a normal map.
    pub body: Option<u32>,
}

/// A part of a pixel. Scales are rounded to it, so that sharp sprites of nearly one size can share a draw.
pub(crate) const SHARP_STEP: f32 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shading {
    Plain,
    /// [`Filter::Sharp`], at this many [`SHARP_STEP`]s to a texel.
    Sharp([u16; 2]),
    /// The quad's colour in the shape of its art, as for a flash.
    Silhouette,
    /// Into [`DrawList::strokes`].
    Stroke(u32),
    /// Into [`DrawList::materials`].
    Material(u32),
}

/// What a material must know of its `Texture`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MaterialArt {
    /// Its size before any shrinking.
    pub texels: Vec2,
    /// Its size after that.
    pub texture_size: Vec2,
    /// The part that is being drawn, in `uv`.
    pub frame: Bounds,
    /// Where a sample takes in nothing from outside that.
    pub readable: Bounds,
    pub is_straight: bool,
    pub is_smooth: bool,
}

impl MaterialArt {
    pub fn whole(texels: Vec2) -> Self {
        let (frame, readable) = (Bounds::UNIT, Bounds::UNIT);
        Self { texels, texture_size: texels, frame, readable, is_straight: false, is_smooth: false }
    }

    /// The texels `part` of a picture whose texture is `scale` times its size.
    pub fn part(texels: Vec2, part: Bounds, scale: Vec2) -> Self {
        let held = part.scaled(scale);
        let middle = held.at(Vec2::splat(0.5));
        let centres = Bounds::new((held.min - 1e-2).ceil() + 0.5, (held.max + 1e-2).floor() - 0.5);
        let readable = centres.union(Bounds::new(middle, middle)).scaled((texels * scale).recip());
        Self {
            texture_size: (texels * scale).round(),
            frame: part.scaled(texels.recip()),
            readable,
            ..Self::whole(texels)
        }
    }
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// Those of every list so far in this frame. They become the plan's instances.
    pub quads: Vec<Quad>,
    /// In drawing order: by `z`, and then in tree order.
    pub batches: Vec<Batch>,
    /// Whether any quad is not plain white.
    pub is_tinted: bool,
    /// Whether any stroke reaches outside its art.
    pub has_outer_strokes: bool,
    pub footprints: Footprints,
    pub strokes: Vec<StrokedPatch>,
    pub materials: Vec<(Material, MaterialArt)>,
    pub bodies: Vec<Body>,
    /// The art of the nodes that clip by their alpha.
    pub masks: Vec<(Quad, BatchKey)>,
    pub(super) traversal: Traversal,
    /// The last batch's key, [packed](BatchKey::packed), if more quads can join it.
    open: Option<[u64; 2]>,
    sort_keys: Vec<u64>,
    unsorted: Vec<Batch>,
}

impl DrawList {
    pub fn group(&self, batch: &Batch) -> &Group {
        &self.traversal.groups[batch.key.group as usize]
    }

    /// A batch's group, and then those of the nodes that clip it and have art that shows, from the inside out.
    pub fn visible_clips(&self, batch: &Batch) -> impl Iterator<Item = &Group> {
        let groups = &self.traversal.groups;
        std::iter::successors(Some(self.group(batch)), |group| Some(&groups[group.visible_clip? as usize]))
    }

    pub fn scopes(&self) -> &Scopes {
        &self.traversal.scopes
    }

    /// Whether anything is clipped or flattened.
    pub fn is_composited(&self) -> bool {
        self.traversal.groups.iter().any(|group| !group.compositing.is_none())
    }

    pub fn quads_of(&self, batch: &Batch) -> &[Quad] {
        &self.quads[batch.quads.clone()]
    }

    pub fn stroke(&self, batch: &Batch) -> Option<&StrokedPatch> {
        if let Shading::Stroke(index) = batch.shading { Some(&self.strokes[index as usize]) } else { None }
    }

    /// The quads that draw a batch. A stroke's is larger than its art's.
    pub fn drawn_quads(&self, batch: &Batch) -> &[Quad] {
        self.stroke(batch).map_or(self.quads_of(batch), |stroke| std::slice::from_ref(&stroke.quad))
    }

    /// The box round those quads, before any clipping.
    pub fn drawn_bounds(&self, batch: &Batch) -> Bounds {
        self.drawn_quads(batch).iter().map(Quad::bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    /// Whether nothing beneath shows in the opaque cells of the batch's footprint.
    pub fn occludes(&self, batch: &Batch) -> bool {
        let draws_its_art = batch.shading == Shading::Plain || self.stroke(batch).is_some_and(|stroke| stroke.with_art);
        draws_its_art
            && self.group(batch).compositing.is_none()
            && batch.key.blend == Blend::Normal
            && self.quads[batch.quads.start].color[3] == 255
    }

    /// Readies it for another view. The quads of earlier ones stay.
    pub(super) fn restart(&mut self) {
        self.batches.clear();
        self.open = None;
        self.is_tinted = false;
        self.has_outer_strokes = false;
        self.footprints.clear();
        self.strokes.clear();
        self.materials.clear();
        self.bodies.clear();
        self.masks.clear();
    }

    /// Adds a quad to the last batch if it can, and otherwise starts another.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        quad: Quad,
        key: BatchKey,
        shading: Shading,
        footprint: Option<Footprint>,
        body: Option<u32>,
    ) {
        self.open_batch(key, shading, footprint, body);
        self.is_tinted |= quad.is_tinted();
        self.quads.push(quad);
    }

    /// Likewise for several plain quads. The caller sets [`Self::is_tinted`].
    pub(super) fn push_plain(&mut self, quads: &[Quad], key: BatchKey) {
        self.open_batch(key, Shading::Plain, None, None);
        self.quads.extend_from_slice(quads);
    }

    #[inline(always)]
    fn open_batch(&mut self, key: BatchKey, shading: Shading, footprint: Option<Footprint>, body: Option<u32>) {
        let can_share = shading == Shading::Plain && footprint.is_none() && body.is_none();
        let packed = key.packed().filter(|_| can_share);
        if packed.is_none() || self.open != packed {
            self.end_batch();
            self.batches.push(Batch { key, quads: self.quads.len()..self.quads.len(), shading, footprint, body });
            self.open = packed;
        }
    }

    /// Gives the last batch all the quads that have been added since it started.
    #[inline(always)]
    pub(super) fn end_batch(&mut self) {
        if let Some(last) = self.batches.last_mut() {
            last.quads.end = self.quads.len();
        }
    }

    /// Puts the batches in order of `z`, and their quads too, so that neighbours can share a draw.
    pub(super) fn sort(&mut self) {
        let Traversal { groups, scopes, .. } = &self.traversal;
        if !scopes.0.is_empty() {
            let scope_of = |batch: &Batch| groups[batch.key.group as usize].compositing.scope;
            scopes.sort_flattened(&mut self.batches, 0, &scope_of, &|batch| batch.key.z, &|batch, z| batch.key.z = z);
        }
        if self.batches.is_sorted_by_key(|batch| sort_key(batch.key.z)) {
            return;
        }
        // Sorting keys moves far fewer bytes than sorting batches.
        self.sort_keys.clear();
        self.sort_keys
            .extend(self.batches.iter().zip(0..).map(|(batch, i)| u64::from(sort_key(batch.key.z)) << 32 | i));
        self.sort_keys.sort_unstable();
        std::mem::swap(&mut self.batches, &mut self.unsorted);
        self.batches.clear();
        for &key in &self.sort_keys {
            let (batch, start) = (&self.unsorted[key as u32 as usize], self.quads.len());
            self.quads.extend_from_within(batch.quads.clone());
            self.batches.push(Batch { quads: start..self.quads.len(), ..*batch });
        }
    }
}
