//! Takes an object layer; gives a part for each object.

use std::collections::BTreeMap;
use std::path::PathBuf;

use macroquad::color::{BLACK, Color};
use macroquad::math::{BVec2, Vec2, vec2};

use super::properties;
use super::shapes::Edge;
use super::tilesets::Style;
use super::xml::Element;
use crate::assets::import::budget::Budget;
use crate::assets::map::{Look, Part, Pattern, Property, Tile, Tileset};
use crate::assets::tidy;
use crate::error::Result;
use crate::geometry::{Bounds, snap};
use crate::limits;

pub struct Template<'a> {
    pub object: Element<'a>,
    /// As the map numbers it.
    pub tile: Option<Tile>,
}

pub struct Objects<'a> {
    tileset: &'a Tileset,
    styles: &'a BTreeMap<u32, Style>,
    templates: &'a BTreeMap<PathBuf, Template<'a>>,
    /// Each object gets its own copy of what its template and its tile say.
    copied: Budget,
}

impl<'a> Objects<'a> {
    pub fn new(
        tileset: &'a Tileset,
        styles: &'a BTreeMap<u32, Style>,
        templates: &'a BTreeMap<PathBuf, Template<'a>>,
    ) -> Self {
        Self { tileset, styles, templates, copied: Budget::new(limits::INHERITED_BYTES, "bytes that objects inherit") }
    }

    pub fn all(&mut self, layer: Element, tint: Color, sorted: bool) -> Result<Vec<Part>> {
        let parts = layer.all("object").map(|object| Ok((object.number("y", 0.0)?, self.object(object, tint)?)));
        let mut parts: Vec<_> = parts.collect::<Result<_>>()?;
        if sorted {
            parts.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(parts.into_iter().map(|(_, part)| part).collect())
    }

    fn object(&mut self, own: Element, tint: Color) -> Result<Part> {
        let template = own.file("template").map(|path| &self.templates[&tidy(&path)]);
        let object = template.map_or(own, |template| own.with_template(template.object));
        let tile = own.whole("gid")?.map_or(template.and_then(|template| template.tile), Tile::from_gid);
        let inherited = template.map_or(0, |template| template.object.length())
            + tile.and_then(|tile| self.tileset.kind(tile)).map_or(0, |kind| kind.written_length);
        self.copied.spend(inherited as u64).map_err(|cause| own.error(cause))?;
        let mut part = Part {
            name: object.string("name"),
            class: object.class().to_owned(),
            properties: properties::of(object)?,
            is_object: true,
            position: self.tileset.grid().project(own.pair("x", "y", Vec2::ZERO)?),
            rotation: object.number("rotation", 0.0)?,
            opacity: object.number("opacity", 1.0)?.clamp(0.0, 1.0),
            visible: object.flag("visible", true)?,
            tint,
            ..Part::default()
        };
        let size = match (tile, object.child("text")) {
            (Some(tile), _) => self.picture(object, tile, &mut part)?,
            (None, Some(text)) => words(text, object.pair("width", "height", Vec2::ZERO)?, &mut part)?,
            (None, None) => self.zone(object, &mut part)?,
        };
        let id = own.whole("id")?.map(|id| ("id", Property::Int(id)));
        for (name, value) in [("size", Property::Pair(size))].into_iter().chain(id) {
            part.properties.entry(name.to_owned()).or_insert(value);
        }
        Ok(part)
    }

    /// Gives the object's size, as do [`words`] and [`Self::zone`].
    fn picture(&self, object: Element, tile: Tile, part: &mut Part) -> Result<Vec2> {
        let unknown = || object.error_in("gid", super::no_such_gid(tile));
        let kind = self.tileset.kind(tile).ok_or_else(unknown)?;
        let (_, style) = self.styles.range(..=tile.id()).next_back().ok_or_else(unknown)?;
        let art = self.tileset.sheet().frames()[kind.frame].region.size();
        let size = object.pair("width", "height", Vec2::ZERO)?;
        // An object with no size to speak of takes its tile's.
        let size = Vec2::select(size.cmplt(Vec2::splat(0.001)), art, size);
        let is_isometric = self.tileset.grid().pattern == Pattern::Isometric;
        let alignment = style.alignment.unwrap_or(vec2(if is_isometric { 0.5 } else { 0.0 }, 1.0));
        let drawn = style.fit(art, size).moved(-alignment * size);
        let (anchor, flip) = (-drawn.min / drawn.size(), BVec2::new(tile.flips().x, tile.flips().y));
        part.look =
            Look::Picture { frame: kind.frame, animation: kind.animation, anchor, scale: drawn.size() / art, flip };
        // Tiled draws art that is neither scaled nor turned on whole pixels, which keeps it crisp.
        if size == art && part.rotation == 0.0 {
            part.position = snap(part.position);
        }
        if part.class.is_empty() {
            part.class.clone_from(&kind.class);
        }
        for (name, value) in &kind.properties {
            part.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
        Ok(size)
    }

    fn zone(&self, object: Element, part: &mut Part) -> Result<Vec2> {
        let Edge { mut points, closed } = Edge::of(object)?;
        let extent = points.iter().fold(Bounds::EMPTY, |extent, &point| extent.union(Bounds::new(point, point)));
        points.iter_mut().for_each(|point| *point = self.tileset.grid().project_vector(*point));
        if object.child("polygon").or(object.child("polyline")).is_some() {
            let listed = Property::List(points.iter().copied().map(Property::Pair).collect());
            part.properties.entry("points".to_owned()).or_insert(listed);
        }
        if !points.is_empty() {
            part.look = Look::Zone { points, closed };
        }
        object.pair("width", "height", extent.size().max(Vec2::ZERO))
    }
}

/// Moves the part to the point of its box that the text is aligned to.
fn words(text: Element, size: Vec2, part: &mut Part) -> Result<Vec2> {
    let across = text.choice("halign", &[("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)])?;
    let down = text.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?;
    let anchor = vec2(across.unwrap_or(0.0), down.unwrap_or(0.0));
    let wrap = (text.flag("wrap", false)? && size.x > 0.0).then_some(size.x);
    part.position += Vec2::from_angle(part.rotation.to_radians()).rotate(anchor * size);
    part.tint = text.rgba("color")?.map_or(BLACK, Color::from);
    part.look =
        Look::Text { string: text.text(), size: text.within_or("pixelsize", 1, 4096, 16)? as f32, wrap, anchor };
    Ok(size)
}
