//! A tile layer seen from afar: blocks of it painted small, so that a frame needs no quad for each tile.

use std::sync::{Mutex, MutexGuard, PoisonError};

use macroquad::math::{IVec2, Vec2, Vec4, ivec2};
use rustc_hash::FxHashMap;

use super::TileLayer;
use crate::assets::{Image, Pixels, Region, unpremultiply};
use crate::geometry::{Bounds, QuadCorners, from_unit_square, stretch};

/// A block's side, in texels.
const SIDE: i32 = 256;
/// More blocks than fill a 4K screen.
const MOST_KEPT: usize = 512;

/// One square of an overview.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Block {
    /// A texel is 2 to this power of the layer's units.
    level: IVec2,
    index: IVec2,
}

impl Block {
    fn size(level: IVec2) -> Vec2 {
        Vec2::from(level.as_vec2().to_array().map(f32::exp2)) * SIDE as f32
    }

    fn bounds(self) -> Bounds {
        Bounds::sized(self.index.as_vec2(), Vec2::ONE).scaled(Self::size(self.level))
    }
}

/// The blocks that have been painted. An empty one has no image.
#[derive(Debug, Default)]
pub(super) struct Overview(Mutex<FxHashMap<Block, Option<Image>>>);

impl Overview {
    fn blocks(&self) -> MutexGuard<'_, FxHashMap<Block, Option<Image>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Drops the blocks that show any of `area`.
    pub fn forget(&mut self, area: Bounds) {
        self.blocks().retain(|block, _| !block.bounds().overlaps(area));
    }
}

impl Clone for Overview {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.blocks().clone()))
    }
}

impl TileLayer {
    /// Gives pictures that together show `area` with about a texel to a pixel, and where each lies in the node's space.
    /// Animated tiles show their first frame.
    pub(crate) fn overview_of(&self, area: Bounds, units_per_pixel: Vec2, mut each: impl FnMut(&Image, Bounds)) {
        // That leaves between 0.85 and 1.7 texels to a pixel, as for any shrunken art.
        let level = octaves(units_per_pixel / 0.85).clamp(IVec2::splat(-16), IVec2::splat(32));
        let indices = area.intersection(self.bounds()).scaled(Block::size(level).recip()).pixels();
        let mut blocks = self.overview.blocks();
        if blocks.len() > MOST_KEPT {
            blocks.retain(|block, _| block.level == level && block.bounds().overlaps(area));
        }
        for index in indices.points() {
            let block = Block { level, index };
            if let Some(image) = blocks.entry(block).or_insert_with(|| self.paint(block)) {
                each(image, block.bounds());
            }
        }
    }

    fn paint(&self, block: Block) -> Option<Image> {
        let bounds = block.bounds();
        let density = SIDE as f32 / bounds.size();
        let mut canvas = Canvas(Vec::new());
        let mut shrunken = FxHashMap::default();
        self.tiles_in(bounds, 0.0, |image, region, corners| {
            let corners = corners.map(|corner| (corner - bounds.min) * density);
            let art = shrunken.entry((image.identity(), region)).or_insert_with(|| shrink(image, region, &corners));
            canvas.draw(art, &corners);
        });
        let texels = canvas.0.iter().flat_map(|texel| unpremultiply(texel.round().to_array().map(|part| part as u8)));
        // A canvas that nothing was drawn on has no texels.
        Image::from_rgba(SIDE as u32, SIDE as u32, texels.collect()).ok()
    }
}

/// The logarithm to base 2 of each part, rounded down.
fn octaves(ratio: Vec2) -> IVec2 {
    IVec2::from(ratio.to_array().map(|part| part.log2().floor() as i32))
}

/// A tile's art, halved for as long as its texels stay smaller than those of the block.
fn shrink(image: &Image, region: Region, corners: &QuadCorners) -> Pixels {
    let halvings = octaves(region.size() / stretch(&from_unit_square(corners)));
    Pixels::cut(image, region).shrunk(halvings.clamp(IVec2::ZERO, IVec2::splat(14)))
}

/// A block's premultiplied texels, from 0 to 255.
struct Canvas(Vec<Vec4>);

impl Canvas {
    #[inline]
    fn draw(&mut self, art: &Pixels, corners: &QuadCorners) {
        self.0.resize((SIDE * SIDE) as usize, Vec4::ZERO);
        let size = art.size.as_vec2();
        let (across, down) = ((corners[1] - corners[0]) / size.x, (corners[3] - corners[0]) / size.y);
        // Each of the art's texels is spread over the box round it, which is larger if it is turned.
        let extent = across.abs() + down.abs();
        let weight = across.perp_dot(down).abs() / extent.element_product();
        for (y, row) in art.texels.chunks(art.size.x as usize).enumerate() {
            for (x, texel) in row.iter().enumerate().filter(|(_, texel)| texel[3] > 0) {
                let middle = corners[0] + across * (x as f32 + 0.5) + down * (y as f32 + 0.5);
                self.fill(Bounds::sized(middle - extent / 2.0, extent), Vec4::from(texel.map(f32::from)) * weight);
            }
        }
    }

    #[inline]
    fn fill(&mut self, bounds: Bounds, color: Vec4) {
        let (first, last) = (bounds.min.as_ivec2().max(IVec2::ZERO), bounds.max.as_ivec2().min(IVec2::splat(SIDE - 1)));
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let added = color * Bounds::sized(ivec2(x, y).as_vec2(), Vec2::ONE).intersection(bounds).area();
                // Tiles side by side fill a texel up. Only once it is full do later ones cover earlier ones.
                let (texel, room) = (&mut self.0[(y * SIDE + x) as usize], (255.0 - added.w).max(0.0));
                *texel = if texel.w > room { *texel * (room / texel.w) } else { *texel } + added;
            }
        }
    }
}
