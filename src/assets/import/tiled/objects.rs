//! Takes an object layer; gives a node for each object.

use std::collections::BTreeMap;
use std::path::PathBuf;

use macroquad::color::{BLACK, Color};
use macroquad::math::{BVec2, Vec2, vec2};

use super::element::Element;
use super::missing::{Missing, no_such_file, no_such_gid};
use super::properties::Types;
use super::shapes::Edge;
use super::tilesets::Style;
use crate::assets::import::budget::Budget;
use crate::assets::map::{Content, MapNode, Pattern, Property, Tile, Tileset};
use crate::assets::tidy;
use crate::error::Result;
use crate::geometry::{Bounds, snap};
use crate::limits;
use crate::sorting;

pub struct Template<'a> {
    pub object: Element<'a>,
    /// As the map numbers it.
    pub tile: Option<Tile>,
}

pub struct Objects<'a> {
    tileset: &'a Tileset,
    styles: &'a BTreeMap<u32, Style>,
    templates: &'a BTreeMap<PathBuf, Template<'a>>,
    types: &'a Types<'a>,
    pub missing: Missing,
    /// Each object gets its own copy of what its template and its tile say.
    copied: Budget,
}

impl<'a> Objects<'a> {
    pub fn new(
        tileset: &'a Tileset,
        styles: &'a BTreeMap<u32, Style>,
        templates: &'a BTreeMap<PathBuf, Template<'a>>,
        types: &'a Types<'a>,
        missing: Missing,
    ) -> Self {
        Self {
            tileset,
            styles,
            templates,
            types,
            missing,
            copied: Budget::new(limits::INHERITED_BYTES, "bytes that objects inherit"),
        }
    }

    pub fn all(&mut self, layer: Element<'a>, tint: Color, shows: bool, sorted: bool) -> Result<Vec<MapNode>> {
        let nodes = layer.all("object").map(|object| Ok((object.number("y", 0.0)?, self.object(object, tint, shows)?)));
        let mut nodes: Vec<_> = nodes.collect::<Result<_>>()?;
        if sorted {
            sorting::sort_by(&mut nodes, |(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(nodes.into_iter().map(|(_, node)| node).collect())
    }

    fn object(&mut self, own: Element<'a>, tint: Color, layer_shows: bool) -> Result<MapNode> {
        let template = self.template(own, layer_shows)?;
        let object = template.map_or(own, |template| own.with_template(template.object));
        let tile = own.whole("gid")?.map_or(template.and_then(|template| template.tile), Tile::from_gid);
        let inherited = template.map_or(0, |template| template.object.length())
            + tile.and_then(|tile| self.tileset.kind(tile)).map_or(0, |kind| kind.bytes);
        self.copied.spend(inherited as u64).map_err(|cause| own.error(cause))?;
        let id: Option<i64> = own.whole("id")?;
        let mut node = MapNode {
            name: object.string("name"),
            class: object.class().to_owned(),
            properties: self.types.own_properties(object)?,
            offset: own.offset(),
            is_object: true,
            id: id.filter(|&id| id != 0).map(|id| id.to_string()),
            position: self.tileset.grid().project(own.pair("x", "y", Vec2::ZERO)?),
            rotation: object.number("rotation", 0.0)?,
            opacity: object.number("opacity", 1.0)?.clamp(0.0, 1.0),
            visible: object.flag("visible", true)?,
            tint,
            ..MapNode::default()
        };
        let size = match (tile, object.child("text")) {
            (Some(tile), _) if self.tileset.has(tile) => self.picture(object, tile, &mut node)?,
            (Some(tile), _) => {
                self.missing.tile(tile, layer_shows && node.visible, |message| object.error_in("gid", message))?;
                object.pair("width", "height", Vec2::ZERO)?
            }
            (None, Some(text)) => text_box(text, object.pair("width", "height", Vec2::ZERO)?, &mut node)?,
            (None, None) => self.zone(object, &mut node)?,
        };
        let id = id.map(|id| ("id".to_owned(), Property::Int(id)));
        let built_in = [("size".to_owned(), Property::Pair(size))].into_iter().chain(id);
        for (name, value) in self.types.defaults(&node.class, "object", own)?.into_iter().chain(built_in) {
            node.properties.entry(name).or_insert(value);
        }
        Ok(node)
    }

    /// The object's template, if it names one. A hidden object can do without the file.
    fn template(&mut self, object: Element, layer_shows: bool) -> Result<Option<&'a Template<'a>>> {
        let Some(path) = object.file("template") else { return Ok(None) };
        let template = self.templates.get(&tidy(&path));
        if template.is_none() {
            if layer_shows && object.flag("visible", true)? {
                return Err(no_such_file(object, "template"));
            }
            self.missing.warnings.add(|| no_such_file(object, "template"));
        }
        Ok(template)
    }

    /// Gives the object's size, as do [`text_box`] and [`Self::zone`].
    fn picture(&self, object: Element, tile: Tile, node: &mut MapNode) -> Result<Vec2> {
        let unknown = || object.error_in("gid", no_such_gid(tile));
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
        node.content =
            Content::Picture { frame: kind.frame, animation: kind.animation, anchor, scale: drawn.size() / art, flip };
        // Tiled draws art that is neither scaled nor turned on whole pixels, which keeps it crisp.
        if size == art && node.rotation == 0.0 {
            node.position = snap(node.position);
        }
        if node.class.is_empty() {
            node.class.clone_from(&kind.class);
        }
        for (name, value) in &kind.properties {
            node.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
        Ok(size)
    }

    fn zone(&self, object: Element, node: &mut MapNode) -> Result<Vec2> {
        let Edge { mut points, closed } = Edge::of(object)?;
        let extent = points.iter().fold(Bounds::EMPTY, |extent, &point| extent.union(Bounds::new(point, point)));
        points.iter_mut().for_each(|point| *point = self.tileset.grid().project_vector(*point));
        if object.child("polygon").or(object.child("polyline")).is_some() {
            let listed = Property::List(points.iter().copied().map(Property::Pair).collect());
            node.properties.entry("points".to_owned()).or_insert(listed);
        }
        if !points.is_empty() {
            node.content = Content::Zone { points, closed };
        }
        object.pair("width", "height", extent.size().max(Vec2::ZERO))
    }
}

/// Moves the node to the point of its box that the text is aligned to.
fn text_box(text: Element, size: Vec2, node: &mut MapNode) -> Result<Vec2> {
    let across = text.choice("halign", &[("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)])?;
    let down = text.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?;
    let anchor = vec2(across.unwrap_or(0.0), down.unwrap_or(0.0));
    let wrap = (text.flag("wrap", false)? && size.x > 0.0).then_some(size.x);
    node.position += Vec2::from_angle(node.rotation.to_radians()).rotate(anchor * size);
    node.tint = text.rgba("color")?.map_or(BLACK, Color::from);
    node.content = Content::Text {
        string: text.text().into_owned(),
        size: text.within_or("pixelsize", 1, 4096, 16)? as f32,
        wrap,
        anchor,
    };
    Ok(size)
}
