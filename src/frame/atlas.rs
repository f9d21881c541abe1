//! Packs pieces of art into a few large textures as they are first needed, so that any order of images batches.

use std::sync::Arc;

use guillotiere::{AllocId, AtlasAllocator, size2};
use macroquad::math::{IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;

use super::piece::{Key, Owner, Recipe};
use super::plan::{Plan, TextureId, Upload};
use super::silhouette::Silhouette;
use crate::assets::Pixels;
use crate::geometry::Bounds;

const FIRST_SIDE: i32 = 256;
const LARGEST_SIDE: i32 = 4096;
/// As figures' rasters near this many texels in all, new ones are made coarser.
const RASTER_BUDGET: usize = 1 << 26;
/// Past this many texels that are out of use, as a scrolling region leaves behind, the older ones go early.
const IDLE_BUDGET: usize = 1 << 24;
const FRAMES_BETWEEN_SWEEPS: u64 = 240;

/// Where a piece lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub texture: TextureId,
    /// The page's texel position of the source's (0, 0).
    pub origin: Vec2,
    /// Page texels to a source texel.
    pub scale: Vec2,
    /// No other piece has ever had this.
    pub serial: u64,
}

impl Spot {
    #[inline]
    pub fn uv(&self, part: Bounds) -> Bounds {
        part.scaled(self.scale).moved(self.origin)
    }
}

struct Piece {
    spot: Spot,
    page: u32,
    /// `None` if it has the page to itself.
    room: Option<AllocId>,
    corner: IVec2,
    /// Kept, since a page that grows must be filled again.
    pixels: Arc<Pixels>,
    silhouette: Option<Silhouette>,
    owner: Owner,
    last_used: u64,
}

struct Page {
    size: IVec2,
    /// `None` if it holds one piece alone.
    rooms: Option<AtlasAllocator>,
}

pub(crate) struct Atlas {
    largest_texture: i32,
    pieces: FxHashMap<Key, Piece>,
    /// In a fixed order, so that a scene always packs the same way.
    pages: std::collections::BTreeMap<u32, Page>,
    pages_made: u32,
    uploads: Vec<Upload>,
    frame: u64,
    last_sweep: u64,
    /// Neighbouring nodes mostly show the same art.
    latest: Option<(Key, Spot)>,
    pieces_made: u64,
    raster_texels: usize,
}

impl Atlas {
    pub fn new(largest_texture: i32) -> Self {
        let (pieces, pages, uploads) = Default::default();
        Self {
            largest_texture,
            pieces,
            pages,
            uploads,
            pages_made: 0,
            pieces_made: 0,
            raster_texels: 0,
            frame: 0,
            last_sweep: 0,
            latest: None,
        }
    }

    /// Where the piece is. It is made and packed if this is its first use.
    #[inline]
    pub fn spot(&mut self, recipe: &impl Recipe) -> Spot {
        let key = recipe.key();
        match self.latest {
            Some((latest, spot)) if latest == key => spot,
            _ => self.look_up(key, recipe),
        }
    }

    fn look_up(&mut self, key: Key, recipe: &impl Recipe) -> Spot {
        let spot = match self.pieces.get_mut(&key) {
            Some(piece) => {
                piece.last_used = self.frame;
                piece.spot
            }
            None => self.add(key, recipe),
        };
        self.latest = Some((key, spot));
        spot
    }

    pub fn latest_serial(&self) -> Option<u64> {
        self.latest.as_ref().map(|(_, spot)| spot.serial)
    }

    /// Where the piece that [`Self::spot`] last gave is clear, and where opaque.
    pub fn latest_silhouette(&mut self) -> Option<&Silhouette> {
        let piece = self.pieces.get_mut(&self.latest?.0)?;
        Some(piece.silhouette.get_or_insert_with(|| Silhouette::new(&piece.pixels, piece.corner)))
    }

    #[cold]
    fn add(&mut self, key: Key, recipe: &impl Recipe) -> Spot {
        self.sweep();
        let mut baked = recipe.bake();
        let is_raster = matches!(key, Key::Raster { .. });
        let most_texels =
            if is_raster { (RASTER_BUDGET.saturating_sub(self.raster_texels) / 8).max(1 << 14) } else { usize::MAX };
        while baked.pixels.size.max_element() > self.largest_texture || baked.pixels.texels.len() > most_texels {
            baked = baked.halved();
        }
        let alone = key.stands_alone() || baked.pixels.size.max_element() + 2 > self.largest_page();
        // The edges of a texture repeat of their own accord.
        let (pixels, border) = if alone { (baked.pixels, 0) } else { (baked.pixels.extruded(), 1) };
        let (page, room, corner) = match alone {
            true => (self.add_page(Page { size: pixels.size, rooms: None }), None, IVec2::ZERO),
            false => self.find_room(pixels.size),
        };
        let origin = (corner + border).as_vec2() + baked.origin;
        self.raster_texels += if is_raster { pixels.texels.len() } else { 0 };
        self.pieces_made += 1;
        let spot = Spot { texture: TextureId::Page(page), origin, scale: baked.scale, serial: self.pieces_made };
        let (pixels, owner) = (Arc::new(pixels), recipe.owner());
        let piece = Piece { spot, page, room, corner, pixels, silhouette: None, owner, last_used: self.frame };
        self.uploads.push(piece.upload());
        self.pieces.insert(key, piece);
        spot
    }

    fn largest_page(&self) -> i32 {
        LARGEST_SIDE.min(self.largest_texture)
    }

    fn add_page(&mut self, page: Page) -> u32 {
        self.pages_made += 1;
        self.pages.insert(self.pages_made, page);
        self.pages_made
    }

    fn find_room(&mut self, size: IVec2) -> (u32, Option<AllocId>, IVec2) {
        let largest = self.largest_page();
        loop {
            for (&number, page) in &mut self.pages {
                let Some(rooms) = &mut page.rooms else { continue };
                let mut room = rooms.allocate(size2(size.x, size.y));
                while room.is_none() && page.size.y < largest {
                    let doubled = if page.size.x > page.size.y { ivec2(1, 2) } else { ivec2(2, 1) };
                    page.size = (page.size * doubled).min(IVec2::splat(largest));
                    rooms.grow(size2(page.size.x, page.size.y));
                    self.uploads.retain(|upload| upload.texture != TextureId::Page(number));
                    self.uploads.extend(self.pieces.values().filter(|piece| piece.page == number).map(Piece::upload));
                    room = rooms.allocate(size2(size.x, size.y));
                }
                if let Some(room) = room {
                    return (number, Some(room.id), ivec2(room.rectangle.min.x, room.rectangle.min.y));
                }
            }
            let side = (size.max_element().max(FIRST_SIDE) as u32).next_power_of_two().min(largest as u32) as i32;
            self.add_page(Page { size: IVec2::splat(side), rooms: Some(AtlasAllocator::new(size2(side, side))) });
        }
    }

    /// Frees what is no longer used, at most once a frame.
    fn sweep(&mut self) {
        if std::mem::replace(&mut self.last_sweep, self.frame) != self.frame {
            let frame = self.frame;
            let idle = self.pieces.values().filter(|piece| frame - piece.last_used > 1);
            let is_over_budget = idle.clone().map(|piece| piece.pixels.texels.len()).sum::<usize>() > IDLE_BUDGET;
            let oldest = idle.map(|piece| frame - piece.last_used).max().filter(|_| is_over_budget);
            let most_kept = oldest.map_or(u64::MAX, |age| age / 2);
            self.evict(|key, piece| {
                frame - piece.last_used > key.frames_kept().min(most_kept) || !piece.owner.is_alive()
            });
        }
    }

    fn evict(&mut self, mut unwanted: impl FnMut(&Key, &Piece) -> bool) {
        let mut evicted: Vec<_> = self.pieces.extract_if(|key, piece| unwanted(key, piece)).collect();
        // The order decides how free rooms join up.
        evicted.sort_unstable_by_key(|(_, piece)| piece.spot.serial);
        for (key, piece) in evicted {
            self.raster_texels -= if matches!(key, Key::Raster { .. }) { piece.pixels.texels.len() } else { 0 };
            let rooms = self.pages.get_mut(&piece.page).and_then(|page| page.rooms.as_mut());
            let emptied = rooms.zip(piece.room).is_none_or(|(rooms, room)| {
                rooms.deallocate(room);
                rooms.is_empty()
            });
            if emptied {
                self.pages.remove(&piece.page);
            }
        }
    }

    /// A large page that has come to hold little, after a zoom or a change of scene.
    fn sparse_page(&self) -> Option<u32> {
        let is_sparse = |&(&number, page): &(&u32, &Page)| {
            let sizes = self.pieces.values().filter(|piece| piece.page == number).map(|piece| piece.pixels.size);
            let (texels, longest) = sizes.fold((0, 0), |(texels, longest), size| {
                (texels + size.element_product(), size.max_element().max(longest))
            });
            page.size.y > 4 * longest.max(FIRST_SIDE) && texels < page.size.element_product() / 16
        };
        self.pages.iter().find(is_sparse).map(|(number, _)| *number)
    }

    /// Tells the plan what the GPU must hold.
    pub fn publish(&mut self, plan: &mut Plan) {
        plan.textures.extend(self.pages.iter().map(|(&number, page)| (TextureId::Page(number), page.size)));
        plan.uploads.append(&mut self.uploads);
    }

    pub fn end_frame(&mut self) {
        self.frame += 1;
        self.latest = None;
        if self.frame.is_multiple_of(FRAMES_BETWEEN_SWEEPS) {
            self.sweep();
            // What is still needed of it is packed again as it is drawn.
            if let Some(sparse) = self.sparse_page() {
                self.evict(|_, piece| piece.page == sparse);
            }
        }
    }
}

impl Piece {
    fn upload(&self) -> Upload {
        Upload { texture: self.spot.texture, corner: self.corner, pixels: Arc::clone(&self.pixels) }
    }
}
