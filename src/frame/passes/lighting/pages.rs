//! Packs shadow maps into textures, side by side on shelves.

use std::sync::Arc;

use macroquad::math::{IVec2, Vec4, ivec2};

use super::shadow_map::ShadowMap;
use crate::assets::Pixels;
use crate::frame::plan::{Plan, TextureId, Upload};

/// Narrow, as a whole shelf is uploaded even for one map.
const WIDTH: i32 = 64;
/// What a texel holds for a caster at the light's full reach. It has 23 bits, for those that are nearer.
const AT_FULL_REACH: f32 = 4096.0;
/// Adding this to a smaller number leaves that in the lowest bits.
const TO_LOWEST_BITS: f32 = 8_388_608.0;
const MOST: f32 = 2.0 * TO_LOWEST_BITS - 1.0;

pub(super) struct Pages {
    /// The most rows that a page can have.
    pub height: i32,
    /// The number of the page that is being filled.
    page: u32,
    /// Where the next map may go.
    corner: IVec2,
    /// All rows down to the bottom of the last shelf.
    texels: Vec<[u8; 4]>,
}

impl Pages {
    /// Starts after the pages that other cameras have added to the plan.
    pub fn new(height: i32, plan: &Plan) -> Self {
        let page = plan.textures.keys().filter(|id| matches!(id, TextureId::ShadowMaps(_))).count() as u32;
        Self { height, page, corner: IVec2::ZERO, texels: Vec::new() }
    }

    /// Gives the map's texture, and the parameters with which the shader finds it there.
    pub fn add(&mut self, map: &ShadowMap, reach: f32, plan: &mut Plan) -> (TextureId, Vec4) {
        if self.corner.x + map.size.x > WIDTH {
            self.corner = ivec2(0, self.rows());
        }
        if self.corner.y + map.size.y > self.height {
            self.flush(plan);
        }
        let (corner, scale) = (self.corner, AT_FULL_REACH * reach);
        self.corner.x += map.size.x;
        self.texels.resize((self.rows().max(corner.y + map.size.y) * WIDTH) as usize, [0; 4]);
        for (texels, cells) in self.texels.chunks_mut(WIDTH as usize).skip(corner.y as usize).zip(map.rows()) {
            for (texel, cell) in texels[corner.x as usize..].iter_mut().zip(cells) {
                let value = cell * scale + TO_LOWEST_BITS;
                *texel = if value < MOST { value } else { MOST }.to_le_bytes();
            }
        }
        (TextureId::ShadowMaps(self.page), corner.as_vec2().extend(map.size.y as f32).extend(scale.recip()))
    }

    /// Adds the page to the plan, and starts another.
    pub fn flush(&mut self, plan: &mut Plan) {
        if self.texels.is_empty() {
            return;
        }
        let (texture, size) = (TextureId::ShadowMaps(self.page), ivec2(WIDTH, self.rows()));
        // A texture that keeps its size need not be made again.
        plan.textures.insert(texture, size.with_y((size.y as u32).next_power_of_two() as i32));
        let pixels = Arc::new(Pixels { size, texels: std::mem::take(&mut self.texels) });
        plan.uploads.push(Upload { texture, corner: IVec2::ZERO, pixels });
        self.page += 1;
        self.corner = IVec2::ZERO;
    }

    fn rows(&self) -> i32 {
        self.texels.len() as i32 / WIDTH
    }
}
