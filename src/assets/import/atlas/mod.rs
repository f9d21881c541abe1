//! Takes atlas JSON and its pages; gives a sheet whose frames are as they were before packing.

mod json;
mod tags;

use std::path::{Path, PathBuf};

use macroquad::math::{IVec2, Vec2, ivec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sheet_builder::{SheetBuilder, SliceKey};
use crate::assets::{Assets, Files, Frame, Image, Region, Sheet, beside, tidy};
use crate::error::{Error, Result};
use crate::geometry::Area;

/// How long a frame with no duration is shown.
const DEFAULT_MILLISECONDS: f64 = 100.0;

pub(super) fn sheet(assets: &mut Assets, path: &Path) -> Result<Sheet> {
    let files = read_packs(assets.files, path)?;
    let mut unpacker = Unpacker { builder: SheetBuilder::new(), rebuilt: FxHashMap::default() };
    for (path, file) in &files {
        let first = unpacker.builder.frames.len();
        for page in &file.textures {
            let image = image_path(assets.files, path, page, file.textures.len() == 1);
            let image = assets.image(&image)?;
            for (key, frame) in &page.frames.0 {
                let name = frame.filename.as_ref().unwrap_or(key);
                let added = unpacker.add(name, frame, &image, page.scale.0);
                added.map_err(|cause| Error::file(path, format!("frame {name:?}: {cause}")))?;
            }
        }
        add_meta(&mut unpacker.builder, &file.meta, first).map_err(|cause| Error::file(path, cause))?;
    }
    add_animations(&mut unpacker.builder, &files)?;
    unpacker.builder.finish(path).map_err(|cause| Error::file(path, cause))
}

/// The file and then all those that it is packed with, each with its own frames moved into `textures`.
fn read_packs(files: &mut Files, first: &Path) -> Result<Vec<(PathBuf, json::File)>> {
    let (mut paths, mut seen, mut packs) = (vec![first.to_owned()], FxHashSet::from_iter([tidy(first)]), Vec::new());
    while let Some(path) = paths.get(packs.len()).cloned() {
        let mut file = super::json::parse::<json::File>(&files.read_text(&path)?, &path)?;
        if let Some(frames) = file.frames.take() {
            file.textures.insert(0, json::Texture { image: file.meta.image.take(), scale: file.meta.scale, frames });
        } else if file.textures.is_empty() {
            return Err(Error::file(&path, "this JSON is not an atlas: it has no \"frames\""));
        }
        let related = file.meta.related_multi_packs.iter().map(|name| beside(&path, name));
        let related: Vec<_> = related.filter(|path| seen.insert(tidy(path))).collect();
        let pages = file.textures.iter().map(|page| image_path(files, &path, page, file.textures.len() == 1));
        let pages: Vec<_> = pages.collect();
        files.foresee(pages.into_iter().chain(related.iter().cloned()));
        paths.extend(related);
        packs.push((path, file));
    }
    Ok(packs)
}

/// Where a page's image is. The name in the file may be a full path on the artist's machine, a path from the project's
/// root, or that of an image since renamed along with its JSON, so the likely places are tried in turn.
fn image_path(files: &mut Files, file: &Path, page: &json::Texture, is_only_page: bool) -> PathBuf {
    let same_name = file.with_extension("png");
    let Some(written) = &page.image else { return same_name };
    let name_alone = beside(file, written.rsplit(['/', '\\']).next().unwrap_or(written));
    let is_full = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
    let first = if is_full { name_alone.clone() } else { beside(file, written) };
    let mut places = [first.clone(), name_alone].into_iter().chain(is_only_page.then_some(same_name));
    places.find(|place| !files.is_missing(place)).unwrap_or(first)
}

/// Tags and slices count from `first`, the first frame of their own file.
fn add_meta(builder: &mut SheetBuilder, meta: &json::Meta, first: usize) -> Result<(), String> {
    let key = |key: &json::SliceKey| SliceKey {
        frame: key.frame.0.saturating_add(first),
        bounds: key.bounds.into(),
        center: key.center.map(Area::from),
        pivot: key.pivot.map(Vec2::from),
    };
    meta.slices.iter().try_for_each(|slice| builder.add_slice(&slice.name, slice.keys.iter().map(key)))?;

    let names: Vec<_> = builder.frames[first..].iter().map(|frame| frame.name.clone()).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    for (tag, steps) in meta.tags.iter().zip(tags::resolve(&meta.tags, &names)) {
        match steps {
            Ok(steps) => {
                let frames = with_blanks(builder, &steps, first)?;
                builder.add_tag(&tag.name, frames, tag.direction, tag.repeat.0)?;
            }
            Err(reason) => builder.add_unplayable_tag(&tag.name, reason)?,
        }
    }
    Ok(())
}

/// A tag's frames, with a clear one in place of those that the export left out as empty.
fn with_blanks(builder: &mut SheetBuilder, steps: &[Option<usize>], first: usize) -> Result<Vec<usize>, String> {
    let blank = builder.frames.len();
    if let Some(model) = steps.iter().flatten().next().filter(|_| steps.contains(&None)) {
        builder.add_blank_like(first + model)?;
    }
    Ok(steps.iter().map(|step| step.map_or(blank, |position| first + position)).collect())
}

/// An animation may use frames of any page, and several pages may repeat it.
fn add_animations(builder: &mut SheetBuilder, files: &[(PathBuf, json::File)]) -> Result<()> {
    let numbered = builder.frames.iter().enumerate().rev();
    let indices: FxHashMap<_, _> = numbered.map(|(index, frame)| (frame.name.clone(), index)).collect();
    let mut seen = FxHashSet::default();
    for (path, file) in files {
        for (name, frames) in file.animations.0.iter().filter(|(name, _)| seen.insert(name)) {
            let unknown = |frame| format!("animation {name:?}: {}", Error::unknown("frame", frame, indices.keys()));
            let frames = frames.iter().map(|frame| indices.get(frame).copied().ok_or_else(|| unknown(frame)));
            let added = frames.collect::<Result<_, _>>().and_then(|frames| builder.add_animation(name, frames));
            added.map_err(|cause| Error::file(path, cause))?;
        }
    }
    Ok(())
}

/// All that decides an unpacked frame's pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packing {
    /// The art on its page.
    packed: Area,
    rotated: bool,
    /// The art in the original.
    placed: Area,
    original_size: IVec2,
}

impl Packing {
    fn of(frame: &json::Frame) -> Self {
        let turned = |size: IVec2| if frame.rotated { ivec2(size.y, size.x) } else { size };
        let outer = Area::from(frame.frame);
        let kept = frame.sprite_source_size.map_or(Area::of(outer.size()), Area::from);
        // Aseprite's inner padding is part of `frame` but not of `spriteSourceSize`. Other tools give the original's
        // size there, which is larger.
        let size = outer.size().min(kept.size());
        let padding = (outer.size() - size) / 2;
        Self {
            packed: Area::sized(outer.min + turned(padding), turned(size)),
            rotated: frame.rotated,
            placed: Area::sized(kept.min, size),
            original_size: frame.source_size.map_or(kept.max, |size| Area::from(size).max),
        }
    }
}

struct Unpacker {
    builder: SheetBuilder,
    /// Packers store equal frames once, and so do we. The key holds the page's identity.
    rebuilt: FxHashMap<(usize, Packing), Image>,
}

impl Unpacker {
    fn add(&mut self, name: &str, frame: &json::Frame, page: &Image, scale: f32) -> Result<(), String> {
        if frame.triangles.is_some() {
            return Err("it is packed as a polygon; export it with the trim mode \"Trim\"".to_owned());
        }
        let milliseconds = frame.duration.unwrap_or(DEFAULT_MILLISECONDS);
        let pivot = frame.pivot.or(frame.anchor).map(Vec2::from);
        if milliseconds < 0.0 || pivot.is_some_and(|pivot| !pivot.is_finite()) {
            return Err("its duration is negative, or its pivot is out of range".to_owned());
        }
        let (image, region) = self.unpack(page, Packing::of(frame))?;
        self.builder.add_frame(Frame { name: name.to_owned(), image, region, pivot, scale }, milliseconds)
    }

    fn unpack(&mut self, page: &Image, packing: Packing) -> Result<(Image, Region), String> {
        let Packing { packed, rotated, placed, original_size } = packing;
        match Region::within(page, packed) {
            Some(region) if !rotated && placed == Area::of(original_size) => return Ok((page.clone(), region)),
            None if !packed.is_empty() => {
                let (size, page) = (packed.size(), format!("{}x{}", page.width(), page.height()));
                let place = format!("{}x{} at ({}, {})", size.x, size.y, packed.min.x, packed.min.y);
                return Err(format!("{place} reaches outside its {page} image"));
            }
            _ => {}
        }
        let texel = |at: IVec2| {
            let at = packed.min + if rotated { ivec2(packed.size().x - 1 - at.y, at.x) } else { at };
            page.pixel(at.x as u32, at.y as u32)
        };
        let image = match self.rebuilt.get(&(page.identity(), packing)) {
            Some(image) => image.clone(),
            None => self.builder.paint(original_size, placed, texel)?,
        };
        self.rebuilt.insert((page.identity(), packing), image.clone());
        Ok((image.clone(), image.whole()))
    }
}
