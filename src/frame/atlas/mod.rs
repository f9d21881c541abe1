//! Packs small art into a few large textures as it is first needed, so that any order of images batches.

mod sources;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use guillotiere::{AllocId, AtlasAllocator, size2};
use macroquad::math::{IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;

pub(crate) use self::sources::{AtlasSource, ImagePart, Raster, StraightImage, mip_levels};
use self::sources::{Baked, Key, Owner};
use super::coverage::Silhouette;
use super::plan::{Plan, Upload};
use super::textures::TextureId;
use crate::assets::Pixels;
use crate::geometry::Bounds;
use crate::limits;

const FIRST_SIDE: i32 = 256;
const LARGEST_SIDE: i32 = 2048;
/// Art with more texels than this gets a texture of its own size. It would pack badly, and few such fit in a view.
const LARGEST_PACKED: i32 = 1 << 16;
/// Past this many texels that are out of use, as a scrolling region leaves behind, the older ones go early.
const IDLE_BUDGET: usize = 1 << 24;
const FRAMES_BETWEEN_SWEEPS: u64 = 240;

/// Where an entry lies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AtlasRegion {
    pub texture: TextureId,
    /// The page's texel position of the source's (0, 0).
    pub origin: Vec2,
    /// Page texels to a unit of the source.
    pub scale: Vec2,
}

impl AtlasRegion {
    #[inline(always)]
    pub fn uv(&self, part: Bounds) -> Bounds {
        part.scaled(self.scale).moved(self.origin)
    }
}

struct Entry {
    region: AtlasRegion,
    last_used: AtomicU64,
    page: u32,
    corner: IVec2,
    size: IVec2,
    /// Its room in a shared page, with the pixels to upload again if that grows. `None` if it has a page to itself.
    packed: Option<(AllocId, Arc<Pixels>)>,
    silhouette: Option<Arc<Silhouette>>,
    owner: Owner,
    /// Entries are numbered as they are made.
    serial: u64,
}

struct Page {
    size: IVec2,
    /// `None` if it holds one entry alone.
    allocator: Option<AtlasAllocator>,
}

#[derive(Default)]
pub(crate) struct Atlas {
    largest_texture: i32,
    entries: FxHashMap<Key, Entry>,
    /// In a fixed order, so that a scene always packs the same way.
    pages: BTreeMap<u32, Page>,
    pages_made: u32,
    entries_made: u64,
    uploads: Vec<Upload>,
    frame: u64,
    last_sweep: u64,
    raster_texels: usize,
    /// Whether this frame's figures are past [`limits::RASTER_PIXELS`], so that some are blank.
    pub is_full: bool,
}

impl Atlas {
    pub fn new(largest_texture: i32) -> Self {
        Self { largest_texture, ..Self::default() }
    }

    /// Where the source lies. It is baked and packed if this is its first use.
    #[inline(always)]
    pub fn region(&mut self, source: impl AtlasSource) -> AtlasRegion {
        *match self.find(&source) {
            Some(region) => region,
            None => self.add(source),
        }
    }

    /// Where the source lies, if it has been baked. It stays there for the rest of the frame.
    #[inline(always)]
    pub fn find(&self, source: &impl AtlasSource) -> Option<&AtlasRegion> {
        let entry = self.entries.get(&source.key())?;
        // Threads that all wrote it each time would fight over its cache line.
        if entry.last_used() != self.frame {
            entry.last_used.store(self.frame, Ordering::Relaxed);
        }
        Some(&entry.region)
    }

    /// Where a source that is in the atlas is clear, and where it is opaque.
    pub fn silhouette(&mut self, source: impl AtlasSource) -> Option<Arc<Silhouette>> {
        let entry = self.entries.get_mut(&source.key())?;
        let make = || {
            let Baked { pixels, origin, scale } = source.bake();
            // The entry may have been halved to fit.
            let to_baked = scale / entry.region.scale;
            Arc::new(Silhouette::new(&pixels, to_baked, origin - entry.region.origin * to_baked))
        };
        Some(Arc::clone(entry.silhouette.get_or_insert_with(make)))
    }

    #[cold]
    fn add(&mut self, source: impl AtlasSource) -> &AtlasRegion {
        self.sweep();
        let owner = source.owner();
        let is_raster = matches!(owner, Owner::Figure { .. });
        if is_raster && !self.make_room_for_rasters() {
            return &AtlasRegion { texture: TextureId::Blank, origin: Vec2::ZERO, scale: Vec2::ONE };
        }
        let mut baked = source.bake();
        while baked.pixels.size.max_element() > self.largest_texture {
            baked = baked.halved();
        }
        let is_large = baked.pixels.size.element_product() > LARGEST_PACKED
            || baked.pixels.size.max_element() > self.largest_page() / 2;
        let alone = is_large || source.stands_alone();
        // The edges of a texture repeat of their own accord.
        let (pixels, border) = if alone { (baked.pixels, 0) } else { (baked.pixels.extruded(), 1) };
        let (size, pixels) = (pixels.size, Arc::new(pixels));
        let (page, corner, packed) = if alone {
            (self.add_page(Page { size, allocator: None }), IVec2::ZERO, None)
        } else {
            let (page, corner, room) = self.allocate(size);
            (page, corner, Some((room, Arc::clone(&pixels))))
        };

        let (texture, origin) = (TextureId::Page(page), (corner + border).as_vec2() + baked.origin);
        let region = AtlasRegion { texture, origin, scale: baked.scale };
        self.raster_texels += if is_raster { pixels.texels.len() } else { 0 };
        self.entries_made += 1;
        let (last_used, serial) = (self.frame.into(), self.entries_made);
        let entry = Entry { region, last_used, page, corner, size, packed, silhouette: None, owner, serial };
        self.uploads.push(Upload { texture, corner, pixels });
        &self.entries.entry(source.key()).or_insert(entry).region
    }

    /// Whether there is room for another.
    fn make_room_for_rasters(&mut self) -> bool {
        if self.raster_texels > limits::RASTER_PIXELS && !self.is_full {
            let frame = self.frame;
            self.evict(|entry| matches!(entry.owner, Owner::Figure { .. }) && entry.last_used() < frame);
            self.is_full = self.raster_texels > limits::RASTER_PIXELS;
        }
        !self.is_full
    }

    fn largest_page(&self) -> i32 {
        LARGEST_SIDE.min(self.largest_texture)
    }

    fn add_page(&mut self, page: Page) -> u32 {
        self.pages_made += 1;
        self.pages.insert(self.pages_made, page);
        self.pages_made
    }

    /// Finds room in a shared page, and grows or adds one if need be. Gives the page and the corner of the room.
    fn allocate(&mut self, size: IVec2) -> (u32, IVec2, AllocId) {
        let largest = self.largest_page();
        loop {
            for (&number, page) in &mut self.pages {
                let Some(allocator) = &mut page.allocator else { continue };
                let (mut room, old_size) = (allocator.allocate(size2(size.x, size.y)), page.size);
                while room.is_none() && page.size.min_element() < largest {
                    // By a quarter of its shorter side, so that little of it is ever empty.
                    let growth = if page.size.x > page.size.y { IVec2::Y } else { IVec2::X };
                    page.size = (page.size + growth * (page.size / 4).max(size)).min(IVec2::splat(largest));
                    allocator.grow(size2(page.size.x, page.size.y));
                    room = allocator.allocate(size2(size.x, size.y));
                }
                if page.size != old_size {
                    self.uploads.retain(|upload| upload.texture != TextureId::Page(number));
                    let residents = self.entries.values().filter(|entry| entry.page == number);
                    self.uploads.extend(residents.filter_map(Entry::upload));
                }
                if let Some(room) = room {
                    return (number, ivec2(room.rectangle.min.x, room.rectangle.min.y), room.id);
                }
            }
            let size = size.max(IVec2::splat(FIRST_SIDE.min(largest)));
            self.add_page(Page { size, allocator: Some(AtlasAllocator::new(size2(size.x, size.y))) });
        }
    }

    /// Frees what is no longer used, at most once a frame.
    fn sweep(&mut self) {
        let frame = self.frame;
        if std::mem::replace(&mut self.last_sweep, frame) == frame {
            return;
        }
        let idle = self.entries.values().filter(|entry| frame - entry.last_used() > 1);
        let is_over_budget = idle.clone().map(Entry::texels).sum::<usize>() > IDLE_BUDGET;
        let oldest = idle.map(|entry| frame - entry.last_used()).max().filter(|_| is_over_budget);
        let most_kept = oldest.map_or(u64::MAX, |age| age / 2);
        self.evict(|entry| {
            frame - entry.last_used() > entry.owner.frames_kept().min(most_kept) || entry.owner.is_dropped()
        });
    }

    fn evict(&mut self, mut unwanted: impl FnMut(&Entry) -> bool) {
        let mut evicted: Vec<_> = self.entries.extract_if(|_, entry| unwanted(entry)).map(|(_, entry)| entry).collect();
        // The order decides how free rooms join up.
        evicted.sort_unstable_by_key(|entry| entry.serial);
        for entry in evicted {
            self.raster_texels -= if matches!(entry.owner, Owner::Figure { .. }) { entry.texels() } else { 0 };
            let allocator = self.pages.get_mut(&entry.page).and_then(|page| page.allocator.as_mut());
            let is_emptied = allocator.zip(entry.packed).is_none_or(|(allocator, (room, _))| {
                allocator.deallocate(room);
                allocator.is_empty()
            });
            if is_emptied {
                self.pages.remove(&entry.page);
            }
        }
    }

    /// A large page that has come to hold little, after a zoom or a change of scene.
    fn sparse_page(&self) -> Option<u32> {
        let is_sparse = |&(&number, page): &(&u32, &Page)| {
            let texels: usize = self.entries.values().filter(|entry| entry.page == number).map(Entry::texels).sum();
            texels < page.size.element_product() as usize / 16
        };
        let large = self.pages.iter().filter(|(_, page)| page.allocator.is_some() && page.size.y > 4 * FIRST_SIDE);
        large.into_iter().find(is_sparse).map(|(number, _)| *number)
    }

    /// Call before a frame's first lookup.
    pub fn start_frame(&mut self) {
        self.frame += 1;
        self.is_full = false;
        if self.frame.is_multiple_of(FRAMES_BETWEEN_SWEEPS) {
            self.sweep();
            // What is still needed of it is packed again as it is drawn.
            if let Some(sparse) = self.sparse_page() {
                self.evict(|entry| entry.page == sparse);
            }
        }
    }

    /// Tells the plan what the GPU must hold.
    pub fn finish(&mut self, plan: &mut Plan) {
        plan.textures.extend(self.pages.iter().map(|(&number, page)| (TextureId::Page(number), page.size)));
        plan.uploads.extend(self.uploads.drain(..).filter(|upload| plan.textures.contains_key(&upload.texture)));
    }
}

impl Entry {
    #[inline(always)]
    fn last_used(&self) -> u64 {
        self.last_used.load(Ordering::Relaxed)
    }

    fn texels(&self) -> usize {
        self.size.element_product() as usize
    }

    fn upload(&self) -> Option<Upload> {
        let (_, pixels) = self.packed.as_ref()?;
        Some(Upload { texture: self.region.texture, corner: self.corner, pixels: Arc::clone(pixels) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Figure;

    #[test]
    fn rasters_past_the_limit_push_out_older_ones_and_are_then_refused() {
        let (mut atlas, figure) = (Atlas::new(4096), &Figure::corner(true));
        let mut add = |starts_a_frame: bool, radius: f32| {
            if starts_a_frame {
                atlas.start_frame();
            }
            atlas.region(Raster { figure, scale: Vec2::splat(radius), shift: Vec2::ZERO });
            // As if others had taken all but a little of the room.
            atlas.raster_texels += if radius == 50.0 { limits::RASTER_PIXELS - 100 } else { 0 };
            atlas.is_full
        };
        assert_eq!([add(true, 50.0), add(false, 20.0), add(true, 20.0), add(false, 2.0)], [false, true, false, true]);
    }
}
