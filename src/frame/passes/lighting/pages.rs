//! Finds room for shadow maps in textures, side by side on shelves.

use macroquad::math::{IVec2, ivec2};

use crate::frame::plan::Plan;
use crate::frame::program::MAP_PAGE_HEIGHT;
use crate::frame::textures::TextureId;
use crate::geometry::{Area, Bounds};

pub(super) struct Pages {
    width: i32,
    /// The number of the page that is being filled.
    page: u32,
    /// Where the next map may go.
    corner: IVec2,
    /// How many rows are in use.
    rows: i32,
}

impl Pages {
    /// Starts after the pages that other cameras have added to the plan.
    pub fn new(width: i32, plan: &Plan) -> Self {
        let page = plan.textures.keys().filter(|id| matches!(id, TextureId::ShadowMaps(_))).count() as u32;
        Self { width, page, corner: IVec2::ZERO, rows: 0 }
    }

    /// A place in fractions of its page.
    pub fn fractions(&self, place: Area) -> Bounds {
        place.bounds().scaled(ivec2(self.width, MAP_PAGE_HEIGHT).as_vec2().recip())
    }

    /// Gives the texture for a map of this size, and its place there.
    pub fn add(&mut self, size: IVec2, plan: &mut Plan) -> (TextureId, Area) {
        if self.corner.x + size.x > self.width {
            self.corner = ivec2(0, self.rows);
        }
        if self.corner.y + size.y > MAP_PAGE_HEIGHT {
            (self.page, self.corner, self.rows) = (self.page + 1, IVec2::ZERO, 0);
        }
        let (texture, place) = (TextureId::ShadowMaps(self.page), Area::sized(self.corner, size));
        (self.corner.x, self.rows) = (place.max.x, self.rows.max(place.max.y));
        plan.textures.insert(texture, ivec2(self.width, MAP_PAGE_HEIGHT));
        (texture, place)
    }
}
