//! Takes atlas JSON and its pages; gives a sheet whose frames are as they were before packing.

mod json;

use std::path::{Path, PathBuf};

use macroquad::math::{IVec2, Vec2, ivec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::parts::{Parts, SliceKey, region};
use crate::assets::{Assets, Files, Frame, Image, Region, Sheet, beside, tidy};
use crate::error::{Error, Result};
use crate::geometry::Area;

/// How long a frame with no duration is shown.
const DEFAULT_MILLISECONDS: f64 = 100.0;

pub(super) fn sheet(assets: &mut Assets, path: &Path) -> Result<Sheet> {
    let files = read_packs(assets.files, path)?;
    let mut unpacker = Unpacker { parts: Parts::new(), rebuilt: FxHashMap::default() };
    for (path, file) in &files {
        let first = unpacker.parts.frames.len();
        for page in &file.textures {
            let image = assets.image(&image_path(path, page))?;
            for (key, frame) in &page.frames.0 {
                let name = frame.filename.as_ref().unwrap_or(key);
                let added = unpacker.add(name, frame, &image, page.scale.0);
                added.map_err(|cause| Error::file(path, format!("frame {name:?}: {cause}")))?;
            }
        }
        add_meta(&mut unpacker.parts, &file.meta, first).map_err(|cause| Error::file(path, cause))?;
    }
    add_animations(&mut unpacker.parts, &files)?;
    unpacker.parts.finish(path).map_err(|cause| Error::file(path, cause))
}

/// The file and then all those that it is packed with, each with its own frames moved into `textures`.
fn read_packs(files: &mut Files, first: &Path) -> Result<Vec<(PathBuf, json::File)>> {
    let (mut paths, mut seen, mut packs) = (vec![first.to_owned()], FxHashSet::from_iter([tidy(first)]), Vec::new());
    while let Some(path) = paths.get(packs.len()).cloned() {
        let mut file = parse(&files.read_text(&path)?, &path)?;
        if let Some(frames) = file.frames.take() {
            file.textures.insert(0, json::Texture { image: file.meta.image.take(), scale: file.meta.scale, frames });
        } else if file.textures.is_empty() {
            return Err(Error::file(&path, "this JSON is not an atlas: it has no \"frames\""));
        }
        let related = file.meta.related_multi_packs.iter().map(|name| beside(&path, name));
        let related: Vec<_> = related.filter(|path| seen.insert(tidy(path))).collect();
        files.foresee(file.textures.iter().map(|page| image_path(&path, page)).chain(related.iter().cloned()));
        paths.extend(related);
        packs.push((path, file));
    }
    Ok(packs)
}

fn parse(text: &str, path: &Path) -> Result<json::File> {
    serde_json::from_str(text).map_err(|error| {
        let (line, bytes, message) = (error.line(), error.column(), error.to_string());
        let line_text = text.split('\n').nth(line.saturating_sub(1)).unwrap_or_default();
        let column = line_text.char_indices().take_while(|(at, _)| *at < bytes).count().max(1);
        Error::at(path, text, line, column, message.rsplit_once(" at line ").map_or(&message, |(cause, _)| cause))
    })
}

/// A page with no image named has the PNG of the same name. Old versions of Aseprite wrote the image's full path
/// on the artist's machine, of which only the last part still means anything.
fn image_path(file: &Path, page: &json::Texture) -> PathBuf {
    let Some(written) = &page.image else { return file.with_extension("png") };
    let is_full = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
    beside(file, written.rsplit(['/', '\\']).next().filter(|_| is_full).unwrap_or(written))
}

/// Tags and slices count from `first`, the first frame of their own file.
fn add_meta(parts: &mut Parts, meta: &json::Meta, first: usize) -> Result<(), String> {
    for tag in &meta.tags {
        parts.add_tag(&tag.name, tag.from.0.saturating_add(first), tag.to.0.saturating_add(first), tag.direction)?;
    }
    let key = |key: &json::SliceKey| SliceKey {
        frame: key.frame.0.saturating_add(first),
        bounds: key.bounds.into(),
        center: key.center.map(Area::from),
        pivot: key.pivot.map(Vec2::from),
    };
    meta.slices.iter().try_for_each(|slice| parts.add_slice(&slice.name, slice.keys.iter().map(key)))
}

/// An animation may use frames of any page, and several pages may repeat it.
fn add_animations(parts: &mut Parts, files: &[(PathBuf, json::File)]) -> Result<()> {
    let numbered = parts.frames.iter().enumerate().rev();
    let indices: FxHashMap<_, _> = numbered.map(|(index, frame)| (frame.name.clone(), index)).collect();
    let mut seen = FxHashSet::default();
    for (path, file) in files {
        for (name, frames) in file.animations.0.iter().filter(|(name, _)| seen.insert(name)) {
            let unknown = |frame| format!("animation {name:?}: {}", Error::unknown("frame", frame, indices.keys()));
            let frames = frames.iter().map(|frame| indices.get(frame).copied().ok_or_else(|| unknown(frame)));
            let added = frames.collect::<Result<_, _>>().and_then(|frames| parts.add_animation(name, frames));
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
    parts: Parts,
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
        self.parts.add_frame(Frame { name: name.to_owned(), image, region, pivot, scale }, milliseconds)
    }

    fn unpack(&mut self, page: &Image, packing: Packing) -> Result<(Image, Region), String> {
        let Packing { packed, rotated, placed, original_size } = packing;
        match region(page, packed) {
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
            None => self.parts.paint(original_size, placed, texel)?,
        };
        self.rebuilt.insert((page.identity(), packing), image.clone());
        Ok((image.clone(), image.whole()))
    }
}
