//! Packs shadow maps into textures, side by side on shelves.

use std::sync::Arc;

use macroquad::math::{IVec2, Vec4, ivec2};

use super::shadow_map::ShadowMap;
use crate::assets::Pixels;
use crate::frame::plan::{Plan, TextureId, Upload};

const ROWS_PER_PAGE: i32 = 256;
/// What a texel holds for a caster at the light's full reach. It has 23 bits, for those that are nearer.
const AT_FULL_REACH: f32 = 4096.0;
/// Adding this to a smaller number leaves that in the lowest bits.
const TO_LOWEST_BITS: f32 = 8_388_608.0;

pub(super) struct Pages {
    pub width: i32,
    /// The number of the page that is being filled.
    page: u32,
    /// Where the next map may go.
    corner: IVec2,
    /// All rows down to the bottom of the last shelf.
    texels: Vec<[u8; 4]>,
}

impl Pages {
    /// Starts after the pages that other cameras have added to the plan.
    pub fn new(width: i32, plan: &Plan) -> Self {
        let page = plan.textures.keys().filter(|id| matches!(id, TextureId::ShadowMaps(_))).count() as u32;
        Self { width, page, corner: IVec2::ZERO, texels: Vec::new() }
    }

    /// Gives the map's texture, and the parameters with which the shader finds it there.
    pub fn add(&mut self, map: &ShadowMap, reach: f32, plan: &mut Plan) -> (TextureId, Vec4) {
        if self.corner.x + map.size.x > self.width {
            self.corner = ivec2(0, self.rows());
        }
        if self.corner.y + map.size.y > ROWS_PER_PAGE {
            self.flush(plan);
        }
        let (corner, scale) = (self.corner, AT_FULL_REACH * reach);
        self.corner.x += map.size.x;
        self.texels.resize((self.rows().max(corner.y + map.size.y) * self.width) as usize, [0; 4]);
        for (texels, cells) in self.texels.chunks_mut(self.width as usize).skip(corner.y as usize).zip(map.rows()) {
            for (texel, cell) in texels[corner.x as usize..].iter_mut().zip(cells) {
                *texel = ((cell * scale).min(TO_LOWEST_BITS - 1.0) + TO_LOWEST_BITS).to_le_bytes();
            }
        }
        (TextureId::ShadowMaps(self.page), corner.as_vec2().extend(map.size.x as f32).extend(scale.recip()))
    }

    /// Adds the page to the plan, and starts another.
    pub fn flush(&mut self, plan: &mut Plan) {
        if self.texels.is_empty() {
            return;
        }
        let (texture, size) = (TextureId::ShadowMaps(self.page), ivec2(self.width, self.rows()));
        // A texture that keeps its size need not be made again.
        plan.textures.insert(texture, size.with_y((size.y as u32).next_power_of_two() as i32));
        let pixels = Arc::new(Pixels { size, texels: std::mem::take(&mut self.texels) });
        plan.uploads.push(Upload { texture, corner: IVec2::ZERO, pixels });
        self.page += 1;
        self.corner = IVec2::ZERO;
    }

    fn rows(&self) -> i32 {
        self.texels.len() as i32 / self.width
    }
}
