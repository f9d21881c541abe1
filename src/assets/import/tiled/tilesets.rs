//! Takes `<tileset>`s and `<image>`s; gives one tileset, whose sheet holds every picture of the map.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use rustc_hash::FxHashMap;

use super::data;
use super::element::Element;
use super::missing::{Missing, no_such_file};
use super::properties::Types;
use super::shapes::Edge;
use crate::assets::import::budget::Budget;
use crate::assets::map::{Grid, Subset, TileKind, properties_size};
use crate::assets::{Animation, Assets, Frame, Image, Properties, Property, Region, Sheet, Tileset, tidy};
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::limits;

const SIDE: i32 = limits::SIDE as i32;
const LAST_ID: i32 = limits::FRAMES as i32 - 1;

/// How the tiles of one `<tileset>` are placed.
#[derive(Clone, Copy)]
pub struct Style {
    pub offset: Vec2,
    /// The point of a tile object that lies on its position, as a fraction of its size.
    pub alignment: Option<Vec2>,
    pub keeps_aspect: bool,
    fills_cell: bool,
}

impl Style {
    fn of(tileset: Element) -> Result<Self> {
        let alignments = [
            ("unspecified", None),
            ("topleft", Some((0.0, 0.0))),
            ("top", Some((0.5, 0.0))),
            ("topright", Some((1.0, 0.0))),
            ("left", Some((0.0, 0.5))),
            ("center", Some((0.5, 0.5))),
            ("right", Some((1.0, 0.5))),
            ("bottomleft", Some((0.0, 1.0))),
            ("bottom", Some((0.5, 1.0))),
            ("bottomright", Some((1.0, 1.0))),
        ];
        Ok(Self {
            offset: tileset.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair("x", "y", Vec2::ZERO))?,
            alignment: tileset.choice("objectalignment", &alignments)?.flatten().map(Vec2::from),
            keeps_aspect: tileset.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?
                == Some(true),
            fills_cell: tileset.choice("tilerendersize", &[("tile", false), ("grid", true)])? == Some(true),
        })
    }

    /// Where art of size `art` lies when it is drawn into the box from zero to `size`.
    pub fn fit(self, art: Vec2, size: Vec2) -> Bounds {
        let drawn = if self.keeps_aspect { art * (size / art).min_element() } else { size };
        Bounds::sized((size - drawn) / 2.0 + self.offset * drawn / art, drawn)
    }
}

pub struct Builder<'a, 'b> {
    assets: &'a mut Assets<'b>,
    grid: Grid,
    types: &'a Types<'a>,
    /// The object in each template file.
    templates: BTreeMap<PathBuf, Element<'a>>,
    missing: Missing,
    frames: Vec<Frame>,
    animations: Vec<Animation>,
    kinds: Vec<Option<Arc<TileKind>>>,
    subsets: Vec<Subset>,
    /// By the first id that each applies to.
    styles: BTreeMap<u32, Style>,
    /// Images with their colour key made clear, by the original's identity and the key.
    keyed: FxHashMap<(usize, [u8; 4]), Image>,
    pixels: Budget,
    tiles: Budget,
    /// Counts a file again each time that the map names it.
    written: Budget,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(
        assets: &'a mut Assets<'b>,
        grid: Grid,
        types: &'a Types<'a>,
        templates: BTreeMap<PathBuf, Element<'a>>,
    ) -> Self {
        let (missing, frames, animations, kinds, subsets, styles, keyed) = Default::default();
        let (pixels, tiles) = (Budget::of_pixels(), Budget::new(limits::FRAMES as u64, "tiles in one map's tilesets"));
        let written = Budget::new(limits::FILE_BYTES, "bytes in one map's tilesets");
        Self {
            assets,
            grid,
            types,
            templates,
            missing,
            frames,
            animations,
            kinds,
            subsets,
            styles,
            keyed,
            pixels,
            tiles,
            written,
        }
    }

    /// The first id that no tileset has used.
    pub fn next_id(&self) -> u32 {
        self.kinds.len() as u32
    }

    /// Tilesets must come in order of `first_id`. One whose image has grown gives way to the next, as in Tiled.
    pub fn add(&mut self, tileset: Element<'a>, first_id: u32) -> Result<()> {
        self.missing.close_at(first_id);
        self.written.spend(tileset.length() as u64).map_err(|cause| tileset.error(cause))?;
        let style = Style::of(tileset)?;
        let mut kinds = BTreeMap::new();
        for (id, image, region) in self.pictures(tileset, first_id)? {
            let size = if style.fills_cell { self.grid.size } else { region.size() };
            let rect = style.fit(region.size(), size).moved(vec2(0.0, -size.y));
            let frame = self.add_frame((first_id + id).to_string(), image, region);
            kinds.insert(id, TileKind { frame, rect, ..TileKind::default() });
        }
        for tile in tileset.all("tile") {
            self.describe(tile, &mut kinds)?;
        }
        let end = first_id + kinds.last_key_value().map_or(0, |(id, _)| id + 1);
        if end as usize > limits::FRAMES {
            return Err(tileset.error(format!("the tile ids go past the limit of {}", limits::FRAMES)));
        }
        let gaps = u64::from(end - first_id) - kinds.len() as u64;
        self.tiles.spend(gaps).map_err(|cause| tileset.error(cause))?;
        self.kinds.truncate(first_id as usize);
        self.kinds.resize(end as usize, None);
        kinds.into_iter().for_each(|(id, kind)| self.kinds[(first_id + id) as usize] = Some(Arc::new(kind)));
        self.subsets.push(Subset { name: tileset.string("name"), ids: first_id..end });
        self.styles.insert(first_id, style);
        Ok(())
    }

    /// Stands in for a tileset whose file or image is not there. It has every id up to the next tileset's first.
    pub fn add_missing(&mut self, first_id: u32, error: Error) -> Result<()> {
        self.missing.close_at(first_id);
        self.kinds.resize(first_id as usize + 1, None);
        self.kinds[first_id as usize] = None;
        self.missing.add_file(first_id..u32::MAX, error)
    }

    /// If the image that `parent` names is not there, the error that says so.
    fn missing_image(&mut self, parent: Element) -> Option<Error> {
        let element = parent.child("image")?;
        let path = element.file("source").filter(|path| self.assets.files.is_missing(path))?;
        self.assets.image(&path).err().map(|error| element.blame("source", error))
    }

    /// Each tile's id within the tileset, and its picture.
    fn pictures(&mut self, tileset: Element, first_id: u32) -> Result<Vec<(u32, Image, Region)>> {
        if let Some(error) = self.missing_image(tileset) {
            self.add_missing(first_id, error)?;
            return Ok(Vec::new());
        }
        let Some(image) = self.image_in(tileset)? else {
            let pictured = tileset.all("tile").filter_map(|tile| self.collected_picture(tile, first_id).transpose());
            return pictured.collect();
        };
        let size = ivec2(tileset.within("tilewidth", 1, SIDE)?, tileset.within("tileheight", 1, SIDE)?);
        let (margin, spacing) = (tileset.within_or("margin", 0, SIDE, 0)?, tileset.within_or("spacing", 0, SIDE, 0)?);
        // The image decides how many there are, whatever the file says.
        let count = ((image.whole().extent() - margin + spacing) / (size + spacing)).max(IVec2::ZERO);
        self.tiles.spend(count.element_product() as u64).map_err(|cause| tileset.error(cause))?;
        let picture = |id: i32| {
            let corner = margin + ivec2(id % count.x, id / count.x) * (size + spacing);
            (id as u32, image.clone(), region(corner, size))
        };
        Ok((0..count.element_product()).map(picture).collect())
    }

    /// The picture of a tile in an image collection.
    fn collected_picture(&mut self, tile: Element, first_id: u32) -> Result<Option<(u32, Image, Region)>> {
        if let Some(error) = self.missing_image(tile) {
            let id = first_id + tile.within("id", 0, LAST_ID)? as u32;
            self.missing.add_file(id..id + 1, error)?;
            return Ok(None);
        }
        let Some(image) = self.image_in(tile)? else { return Ok(None) };
        self.tiles.spend(1).map_err(|cause| tile.error(cause))?;
        let whole = image.whole().extent();
        let corner = ivec2(tile.within_or("x", 0, whole.x - 1, 0)?, tile.within_or("y", 0, whole.y - 1, 0)?);
        let most = whole - corner;
        let size = ivec2(tile.within_or("width", 1, most.x, most.x)?, tile.within_or("height", 1, most.y, most.y)?);
        Ok(Some((tile.within("id", 0, LAST_ID)? as u32, image, region(corner, size))))
    }

    /// Reads a tile's animation, collision shapes and properties. Tiled keeps these even for a tile that a smaller
    /// image no longer has, and those are skipped.
    fn describe(&mut self, tile: Element<'a>, kinds: &mut BTreeMap<u32, TileKind>) -> Result<()> {
        let id = tile.within("id", 0, LAST_ID)? as u32;
        let Some(&TileKind { frame, rect, .. }) = kinds.get(&id) else { return Ok(()) };
        let (class, properties) = (tile.class().to_owned(), self.types.properties(tile, "tile")?);
        let mut steps = Vec::new();
        for (shown, milliseconds) in animation(tile, &properties)? {
            let Some(shown) = kinds.get(&shown) else {
                let message = || format!("the animation shows tile {shown}, which is missing; that frame is left out");
                self.missing.warnings.add(|| tile.error(message()));
                continue;
            };
            // In Tiled an animation stays for good on a frame with no duration.
            steps.push((shown.frame, f64::from(if milliseconds == 0 { u32::MAX } else { milliseconds }) / 1000.0));
        }
        let animation = (!steps.is_empty()).then(|| {
            self.animations.push(Animation { name: self.frames[frame].name.clone(), steps });
            self.animations.len() - 1
        });
        let objects = tile.all("objectgroup").flat_map(|group| group.all("object"));
        let shapes = objects.map(|object| {
            let find = |path: PathBuf| {
                self.templates.get(&tidy(&path)).copied().ok_or_else(|| no_such_file(object, "template"))
            };
            let template = object.file("template").map(find).transpose()?;
            self.written.spend(template.map_or(0, Element::length) as u64).map_err(|cause| object.error(cause))?;
            let object = template.map_or(object, |template| object.with_template(template));
            collision_shape(object, self.frames[frame].region.size())
        });
        let mut shapes: Vec<_> = shapes.collect::<Result<_>>()?;
        shapes.retain(|shape| !shape.is_empty());
        let bytes = class.len() + properties_size(&properties);
        kinds.insert(id, TileKind { frame, animation, rect, class, properties, shapes, bytes });
        Ok(())
    }

    /// The frame for an image layer's picture, if it has one. A hidden layer can do without its file.
    pub fn add_backdrop(&mut self, layer: Element, shows: bool) -> Result<Option<usize>> {
        if let Some(error) = self.missing_image(layer).filter(|_| !shows) {
            self.missing.warnings.add(|| error);
            return Ok(None);
        }
        Ok(self.image_in(layer)?.map(|image| self.add_frame(layer.string("name"), image.clone(), image.whole())))
    }

    fn add_frame(&mut self, name: String, image: Image, region: Region) -> usize {
        self.frames.push(Frame { name, image, region, pivot: None, scale: 1.0 });
        self.frames.len() - 1
    }

    fn image_in(&mut self, parent: Element) -> Result<Option<Image>> {
        let Some(element) = parent.child("image") else { return Ok(None) };
        let image = match (element.file("source"), element.child("data")) {
            (Some(path), _) => self.assets.image(&path).map_err(|error| element.blame("source", error))?,
            (None, Some(data)) => {
                let image = Image::from_bytes(&data::base64(data)?).map_err(|error| data.error(error))?;
                self.charge(&image, element)?;
                image
            }
            (None, None) => return Ok(None),
        };
        let Some(key) = element.rgba("trans")? else { return Ok(Some(image)) };
        if let Some(known) = self.keyed.get(&(image.identity(), key)).filter(|_| image.path().is_some()) {
            return Ok(Some(known.clone()));
        }
        self.charge(&image, element)?;
        let texels = image.rgba().as_chunks().0.iter().flat_map(|&texel| if texel == key { [0; 4] } else { texel });
        let keyed = Image::from_rgba(image.width(), image.height(), texels.collect())?;
        self.keyed.insert((image.identity(), key), keyed.clone());
        Ok(Some(keyed))
    }

    fn charge(&mut self, image: &Image, element: Element) -> Result<()> {
        self.pixels.spend(u64::from(image.width() * image.height())).map_err(|cause| element.error(cause))
    }

    /// The error for a missing file, if it has left no pictures at all.
    pub fn why_empty(&self) -> Option<Error> {
        self.missing.first_file().filter(|_| self.frames.is_empty()).cloned()
    }

    pub fn finish(mut self, path: &Path) -> Result<(Tileset, BTreeMap<u32, Style>, Missing)> {
        // A map of nothing but shapes has no pictures, but a sheet needs one.
        if self.frames.is_empty() {
            let blank = Image::from_rgba(1, 1, vec![0; 4])?;
            self.add_frame(String::new(), blank.clone(), blank.whole());
        }
        let sheet = Sheet::new(self.frames, self.animations, Vec::new(), Some(path.to_owned()));
        let sheet = sheet.map_err(|cause| Error::file(path, cause))?;
        Ok((Tileset::new(sheet, self.grid, self.kinds, self.subsets), self.styles, self.missing))
    }
}

/// Each frame's tile id and milliseconds. Tiled also reads the numbered properties that came before `<animation>`.
fn animation(tile: Element, properties: &Properties) -> Result<Vec<(u32, u32)>> {
    let frame =
        |frame: Element| Ok((frame.within("tileid", 0, LAST_ID)? as u32, frame.whole("duration")?.unwrap_or(0)));
    let frames: Vec<_> = tile.all("animation").flat_map(|list| list.all("frame")).map(frame).collect::<Result<_>>()?;
    if !frames.is_empty() {
        return Ok(frames);
    }
    let number = |name: String| match properties.get(&name)? {
        Property::Text(text) => text.trim().parse::<u32>().ok(),
        other => Some(other.as_f64()? as u32),
    };
    // The delays are in hundredths of a second.
    let numbered = |index| {
        Some((
            number(format!("animation-frame{index}"))?,
            number(format!("animation-delay{index}"))?.saturating_mul(10),
        ))
    };
    Ok((0..).map_while(numbered).collect())
}

fn region(corner: IVec2, size: IVec2) -> Region {
    Region::new(corner.x as u16, corner.y as u16, size.x as u16, size.y as u16)
}

/// In fractions of the tile's size.
fn collision_shape(object: Element, tile_size: Vec2) -> Result<Vec<Vec2>> {
    let position = object.pair("x", "y", Vec2::ZERO)?;
    let turn = Vec2::from_angle(object.number("rotation", 0.0)?.to_radians());
    Ok(Edge::of(object)?.into_polygon().into_iter().map(|point| (position + turn.rotate(point)) / tile_size).collect())
}
