//! Sprites: their art, their layout and their material.

use macroquad::math::{BVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Loader, each};
use crate::assets::{Animation, Assets, Image, Region, Sheet};
use crate::format::schema::{AnimationDesc, Axes, FrameChoice, SpriteDesc};
use crate::format::source::SourcePos;
use crate::format::syntax::{Entries, Located, Word};
use crate::scene::{Art, Layout, Material, Playback, Sprite, Stroke};

/// Caches what many sprites would each build. A RON map's key here is the position of its first entry.
#[derive(Default)]
pub(super) struct SpriteCache {
    /// By image, cell size and `animations`.
    grids: FxHashMap<(usize, [u16; 2], Option<SourcePos>), Option<Sheet>>,
    /// By the places of `material` and `uniforms`. Sharing one lets a prefab's instances batch.
    materials: FxHashMap<(SourcePos, Option<SourcePos>), Option<Material>>,
}

fn first_entry<T>(map: &Option<Entries<T>>) -> Option<SourcePos> {
    each(map).first().map(|(name, _)| name.pos())
}

impl Loader<'_> {
    pub(super) fn sprite(&mut self, desc: &SpriteDesc) -> Option<Sprite> {
        let art = self.art(desc);
        self.sprite_over(desc, art.map(Sprite::new))
    }

    /// `base`, which has its art already, with the rest of what `desc` gives. Mistakes are reported even without one.
    pub fn sprite_over(&mut self, desc: &SpriteDesc, base: Option<Sprite>) -> Option<Sprite> {
        self.refuse_unusable_fields(desc);
        let material = desc.material.as_ref().and_then(|name| self.sprite_material(name, desc));
        let mut sprite = desc.apply(base?);
        if let (Art::Image(image), Some(region)) = (&sprite.art, desc.region) {
            sprite.region = Some(self.region(image, region)?);
        }
        sprite.layout = self.layout(desc, &sprite.art, sprite.region).map(Box::new).or(sprite.layout);
        sprite.stroke = desc.stroke.as_ref().map(|stroke| Box::new(stroke.apply(Stroke::default())));
        sprite.material = material;
        sprite.normals = desc.normals.as_ref().and_then(|file| self.normals(file, &sprite.art)).map(Box::new);
        Some(sprite)
    }

    /// Refuses fields that would do nothing, or that cannot be drawn together.
    fn refuse_unusable_fields(&mut self, desc: &SpriteDesc) {
        let has_sheet = desc.atlas.is_some() || desc.grid.is_some();
        let unusable = [
            (desc.frame.is_some() && !has_sheet, "`frame` needs an `atlas` or a `grid`"),
            (desc.animation.is_some() && !has_sheet, "`animation` needs an `atlas` or a `grid`"),
            (desc.animations.is_some() && desc.grid.is_none(), "`animations` needs a `grid`"),
            (desc.slice.is_some() && desc.size.is_none(), "`slice` needs a `size` to stretch to"),
            (desc.uniforms.is_some() && desc.material.is_none(), "`uniforms` needs a `material`"),
        ];
        if let Some((_, message)) = unusable.iter().find(|(applies, _)| *applies) {
            self.lacks::<()>(desc.head, message);
        }
        if let Some(stroke) = desc.stroke.as_ref().filter(|_| desc.target.is_some()) {
            let message = "a sprite cannot have both a `stroke` and a `target`; use the node's `outline`";
            self.report.refuse::<()>(stroke.head.pos, message);
        }
    }

    fn art(&mut self, desc: &SpriteDesc) -> Option<Art> {
        let sheet = match desc {
            SpriteDesc { target: Some(name), .. } => return Some(Art::Target(self.target(name)?.into())),
            SpriteDesc { image: Some(file), grid: None, .. } => return self.asset(file, Assets::image).map(Art::Image),
            SpriteDesc { image: Some(file), grid: Some(cell), .. } => self.grid(file, *cell, &desc.animations)?,
            SpriteDesc { atlas: Some(file), .. } => self.asset(file, Assets::sheet)?,
            _ => return self.lacks(desc.head, "a sprite needs an `image`, an `atlas` or a `target`"),
        };
        let mut playback = Playback::new(sheet);
        if let Some(frame) = &desc.frame {
            playback.frame = self.frame(&playback.sheet, frame)?;
        }
        if let Some(name) = desc.animation.as_ref().filter(|_| !desc.head.has_errors) {
            playback.animation = Some(self.report.check(name.pos(), playback.sheet.find_animation(name.text()))?);
        }
        playback.once = desc.once.unwrap_or(playback.once);
        playback.speed = desc.speed.map_or(playback.speed, f64::from);
        playback.start = desc.start.unwrap_or(playback.start);
        Some(Art::Sheet(Box::new(playback)))
    }

    fn region(&mut self, image: &Image, region: Located<Region>) -> Option<Region> {
        let (Region { x, y, w, h }, width, height) = (region.value, image.width(), image.height());
        if region.value.fits(image) {
            return Some(region.value);
        }
        let fault = if w == 0 || h == 0 { "has no texels of" } else { "reaches outside" };
        self.report
            .refuse(region.pos, format_args!("the region ({x}, {y}, {w}, {h}) {fault} the {width}x{height} image"))
    }

    fn frame(&mut self, sheet: &Sheet, choice: &Located<FrameChoice>) -> Option<usize> {
        let last = sheet.frames().len() - 1;
        match &choice.value {
            FrameChoice::Named(name) => self.report.check(choice.pos, sheet.find_frame(name.text())),
            FrameChoice::Index(index) if *index as usize <= last => Some(*index as usize),
            FrameChoice::Index(index) => {
                self.report.refuse(choice.pos, format_args!("there is no frame {index}; the last is {last}"))
            }
        }
    }

    fn grid(
        &mut self,
        file: &Word,
        cell: Located<[u16; 2]>,
        animations: &Option<Entries<AnimationDesc>>,
    ) -> Option<Sheet> {
        let image = self.asset(file, Assets::image)?;
        let key = (image.identity(), cell.value, first_entry(animations));
        if !self.sprite_cache.grids.contains_key(&key) {
            let animations =
                each(animations).iter().map(|(name, desc)| self.animation(name, desc)).collect::<Option<_>>();
            let sheet = animations.map(|animations| Sheet::grid(&image, cell.value[0], cell.value[1], animations));
            self.sprite_cache.grids.insert(key, sheet.and_then(|sheet| self.report.check(cell.pos, sheet)));
        }
        self.sprite_cache.grids[&key].clone()
    }

    fn animation(&mut self, name: &Word, desc: &AnimationDesc) -> Option<Animation> {
        const FPS: f32 = 10.0;
        let frames = each(&desc.frames).iter().map(|&frame| frame as usize);
        match desc.seconds.as_deref().filter(|_| !desc.head.has_errors) {
            None => (!desc.head.has_errors).then(|| Animation::new(name.text(), frames, desc.fps.unwrap_or(FPS))),
            Some(seconds) if seconds.len() == frames.len() && seconds.iter().all(|&seconds| seconds > 0.0) => {
                Some(Animation { name: name.text().to_owned(), steps: frames.zip(seconds.iter().copied()).collect() })
            }
            Some(_) => self.report.refuse(desc.head.pos, "`seconds` needs one number above 0 for each of `frames`"),
        }
    }

    fn layout(&mut self, desc: &SpriteDesc, art: &Art, region: Option<Region>) -> Option<Layout> {
        if let Some(size) = desc.size {
            return Some(Layout::Sliced {
                size,
                borders: desc.slice.or_else(|| slice_borders(art)).unwrap_or_default(),
            });
        }
        let Some(axes) = desc.repeat else { return desc.tiled.map(Layout::Tiled) };
        let size = match (desc.tiled, art) {
            (Some(size), _) => size,
            (None, Art::Image(image)) => region.unwrap_or(image.whole()).size(),
            (None, Art::Sheet(playback)) => playback.frame_at(0.0).region.size() / playback.frame_at(0.0).scale,
            (None, Art::Target(_)) => return self.lacks(desc.head, "to `repeat` a target, give its size as `tiled`"),
        };
        Some(Layout::Tiled(Vec2::select(BVec2::new(axes != Axes::Y, axes != Axes::X), Vec2::INFINITY, size)))
    }

    fn sprite_material(&mut self, name: &Word, desc: &SpriteDesc) -> Option<Material> {
        let Some(uniforms) = &desc.uniforms else { return self.material(name) };
        let key = (name.pos(), first_entry(&desc.uniforms));
        if !self.sprite_cache.materials.contains_key(&key) {
            let material = self.material(name).map(|material| self.with_uniforms(material, uniforms));
            self.sprite_cache.materials.insert(key, material);
        }
        self.sprite_cache.materials[&key].clone()
    }
}

/// The borders that the atlas gives, if `art` shows one of its slices.
fn slice_borders(art: &Art) -> Option<[f32; 4]> {
    let Art::Sheet(playback) = art else { return None };
    playback.sheet.slices().get(playback.frame.checked_sub(playback.sheet.frames().len())?)?.borders
}
