//! What a patch takes from its group and its node on the way to being a quad.

use macroquad::color::Color;

use super::capture::{captures, outlined_window, plain_window};
use super::list::BatchKey;
use crate::frame::atlas::AtlasRegion;
use crate::frame::coverage::Footprints;
use crate::frame::plan::Device;
use crate::frame::quad::{Quad, bytes, faded, premultiplied};
use crate::frame::tessellate::{Patch, Source};
use crate::frame::traverse::{Group, Placed};
use crate::frame::view::View;
use crate::geometry::Bounds;
use crate::scene::{Blend, Filter};

/// What the builder makes of a [`Group`].
#[derive(Clone, Copy)]
pub(super) struct GroupState {
    pub index: u32,
    /// Whether the camera draws or outlines it.
    is_wanted: bool,
    pub is_captured: bool,
    /// That of the flattened pictures that it is in, which its ring fades with too.
    pub outer_opacity: f32,
    pub flash: Option<Color>,
    /// Patches outside these pixels are culled.
    pub window: Bounds,
}

impl GroupState {
    pub const NONE: Self = Self {
        index: u32::MAX,
        is_wanted: false,
        is_captured: false,
        outer_opacity: 1.0,
        flash: None,
        window: Bounds::EMPTY,
    };

    #[inline(never)]
    pub fn new(view: &View, index: u32, group: &Group) -> Self {
        let is_captured = view.camera.outlines().any(|outline| captures(view.camera, outline, group));
        let window = if is_captured { outlined_window(view, group) } else { plain_window(view, group) };
        Self {
            index,
            is_wanted: is_captured || view.draws(group.layers),
            is_captured,
            outer_opacity: group.compositing.opacity,
            flash: group.flash,
            window,
        }
    }

    /// Whether the list takes one of its nodes.
    #[inline(always)]
    pub fn wants(&self, placed: &Placed) -> bool {
        self.is_wanted && placed.opacity > 0.0
    }

    /// Whether a patch needs no stroke, material, flash, body, footprint, shade or sharp filter.
    #[inline(always)]
    pub fn is_plain(&self, patch: &Patch, device: Device) -> bool {
        !(self.is_captured
            || self.flash.is_some()
            || patch.filter == Filter::Sharp
            || matches!(patch.source, Source::Target(_))
            || patch
                .sprite()
                .is_some_and(|sprite| sprite.stroke.is_some() | sprite.material.is_some() | sprite.normals.is_some())
            || device.software && Footprints::is_worth_having(Bounds::around(&patch.corners)))
    }

    #[inline(always)]
    pub fn quad(
        &self,
        patch: &Patch,
        node: NodeState,
        art: AtlasRegion,
        filter: Option<Filter>,
        is_plain: bool,
    ) -> (Quad, BatchKey) {
        let (mut color, mut blend) = (bytes(premultiplied(faded(patch.color, node.opacity))), patch.blend);
        // A premultiplied colour with no alpha adds, so added light batches with everything else.
        if blend == Blend::Add && is_plain {
            (color[3], blend) = (0, Blend::Normal);
        }
        let key = BatchKey { texture: art.texture, filter, blend, z: node.z, group: self.index };
        (Quad { corners: patch.corners, uv: art.uv(patch.part), color }, key)
    }
}

#[derive(Clone, Copy)]
pub(super) struct NodeState {
    pub opacity: f32,
    pub z: f32,
}

impl NodeState {
    #[inline(always)]
    pub fn of(placed: &Placed) -> Self {
        Self { opacity: placed.opacity, z: placed.z }
    }
}
