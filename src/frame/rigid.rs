//! Finds the art that lies squarely on the pixel grid. Its body is the same wherever it goes, and so is its ring.

use macroquad::math::Vec2;
use rustc_hash::FxHashMap;

use super::patch::{Patch, Source};
use super::piece::FieldPiece;
use crate::assets::{Image, Region};
use crate::geometry::{Bounds, from_unit_square, is_upright, snap, stretch};
use crate::scene::{Corners, Filter};

const MOST_ZOOM: f32 = 16.0;

/// An image, a frame or a tile, shown whole.
pub(crate) struct Rigid {
    image: Image,
    region: Region,
    /// Whole pixels to a texel.
    zoom: f32,
}

impl Rigid {
    pub fn field_size(&self, depth: i32) -> Vec2 {
        self.region.size() * self.zoom + 2.0 * depth as f32
    }

    pub fn whole(&self) -> Bounds {
        Bounds::new(Vec2::ZERO, self.region.size())
    }

    /// Its distance field, with a texel for each pixel within `depth` of it.
    pub fn field(&self, depth: i32, corners: Corners) -> FieldPiece<'_> {
        let Self { ref image, region, zoom } = *self;
        FieldPiece { image, region, density: Vec2::splat(zoom), depth, margin: depth, corners, filter: Filter::Nearest }
    }
}

/// Those of one draw list, once each.
#[derive(Default)]
pub(crate) struct Rigids {
    pub all: Vec<Rigid>,
    known: FxHashMap<(usize, Region, u32), u32>,
}

impl Rigids {
    pub fn clear(&mut self) {
        self.all.clear();
        self.known.clear();
    }

    /// The index of the patch's art, if it is rigid. `smooth` is whether it is sampled between texels.
    pub fn add(&mut self, patch: &Patch, smooth: bool) -> Option<u32> {
        let Source::Image { image, region, .. } = patch.source else { return None };
        let placement = from_unit_square(&patch.corners);
        let zoom = stretch(&placement) / region.size();
        // A region can scroll and a bar can stretch, which would take another field for each frame.
        let is_whole = patch.sprite.is_none_or(|sprite| sprite.layout.is_none() && sprite.region.is_none());
        let is_even = zoom == Vec2::splat(zoom.x.round().min(MOST_ZOOM));
        let is_on_grid = is_upright(&placement) && snap(patch.corners[0]) == patch.corners[0];
        (is_whole && is_even && is_on_grid && !smooth).then(|| {
            *self.known.entry((image.identity(), region, zoom.x as u32)).or_insert_with(|| {
                self.all.push(Rigid { image: image.clone(), region, zoom: zoom.x });
                self.all.len() as u32 - 1
            })
        })
    }
}
