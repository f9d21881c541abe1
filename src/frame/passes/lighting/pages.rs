//! Packs shadow maps into textures, side by side on shelves.

use std::sync::Arc;

use macroquad::math::{IVec2, ivec2};

use crate::assets::Pixels;
use crate::frame::plan::{Plan, TextureId, Upload};
use crate::geometry::Area;

/// A few shelves, so that a page stays in cache as it is filled.
const HEIGHT: i32 = 32;

#[derive(Default)]
pub(super) struct Pages {
    /// They are kept from frame to frame, as asking the system for their memory takes longer than filling them.
    pixels: Vec<Arc<Pixels>>,
    width: i32,
    /// The number of the page that is being filled.
    page: usize,
    /// Where the next map may go.
    corner: IVec2,
    /// How many rows are in use.
    rows: i32,
}

impl Pages {
    /// Starts after the pages that other cameras have added to the plan.
    pub fn start(&mut self, width: i32, plan: &Plan) {
        self.page = plan.textures.keys().filter(|id| matches!(id, TextureId::ShadowMaps(_))).count();
        self.width = width;
    }

    /// Gives the map's texture, and its place there.
    pub fn add(&mut self, map: &Pixels, plan: &mut Plan) -> (TextureId, Area) {
        if self.corner.x + map.size.x > self.width {
            self.corner = ivec2(0, self.rows);
        }
        if self.corner.y + map.size.y > HEIGHT {
            self.flush(plan);
        }
        let (place, width) = (Area::sized(self.corner, map.size), self.width as usize);
        (self.corner.x, self.rows) = (place.max.x, self.rows.max(place.max.y));
        self.pixels.resize_with(self.pixels.len().max(self.page + 1), Arc::default);
        let texels = &mut Arc::make_mut(&mut self.pixels[self.page]).texels;
        texels.resize(texels.len().max(self.rows as usize * width), [0; 4]);
        let shelf = texels.chunks_mut(width).skip(place.min.y as usize);
        for (row, of_map) in shelf.zip(map.texels.chunks(map.size.x as usize)) {
            row[place.min.x as usize..place.max.x as usize].copy_from_slice(of_map);
        }
        (TextureId::ShadowMaps(self.page as u32), place)
    }

    /// Adds the page to the plan, and starts another.
    pub fn flush(&mut self, plan: &mut Plan) {
        if self.rows == 0 {
            return;
        }
        let (texture, size) = (TextureId::ShadowMaps(self.page as u32), ivec2(self.width, self.rows));
        let pixels = Arc::make_mut(&mut self.pixels[self.page]);
        pixels.size = size;
        pixels.texels.truncate(size.element_product() as usize);
        plan.textures.insert(texture, size.with_y(HEIGHT));
        plan.uploads.push(Upload { texture, corner: IVec2::ZERO, pixels: Arc::clone(&self.pixels[self.page]) });
        (self.page, self.corner, self.rows) = (self.page + 1, IVec2::ZERO, 0);
    }
}
