//! Takes a `<map>` whose tilesets are read; gives its tree of layers.

use std::collections::BTreeMap;
use std::path::PathBuf;

use macroquad::color::{Color, WHITE};
use macroquad::math::{BVec2, IVec2, Vec2, ivec2};

use super::data::Block;
use super::element::Element;
use super::missing::Missing;
use super::objects::{Objects, Template};
use super::properties::Types;
use super::tilesets::Builder;
use crate::assets::import::budget::Budget;
use crate::assets::import::warnings::Warnings;
use crate::assets::map::{Cells, Content, Layer, Map, MapNode, Pattern, Tileset};
use crate::error::Result;
use crate::geometry::Area;
use crate::limits;

pub fn map<'a>(
    root: Element<'a>,
    mut builder: Builder,
    templates: &BTreeMap<PathBuf, Template<'a>>,
    types: &Types<'a>,
) -> Result<Map> {
    let mut layers = Vec::new();
    gather(root, 0, true, &mut layers)?;
    let tagged = |tag| layers.iter().copied().filter(move |(layer, _): &(Element, bool)| layer.tag() == tag);
    let backdrops = tagged("imagelayer").map(|(layer, shows)| builder.add_backdrop(layer, shows));
    let backdrops: Vec<_> = backdrops.collect::<Result<_>>()?;
    let (tileset, styles, mut missing) = builder.finish(&root.source.path)?;
    warn_of_differences(root, layers.iter().map(|(layer, _)| *layer), &mut missing.warnings);
    let (tileset, tile_layers) = tile_layers(root, tagged("layer"), tileset, &mut missing)?;
    let canvas_origin = tileset.grid().canvas_origin(map_size(root)?.y);
    let mut reader = Reader {
        objects: Objects::new(&tileset, &styles, templates, types, missing),
        types,
        backdrops: backdrops.into_iter(),
        tile_layers: 0..,
        is_isometric: tileset.grid().pattern == Pattern::Isometric,
        canvas_origin,
        parallax_origin: canvas_origin + root.pair("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?,
    };
    let whole = MapNode {
        class: root.class().to_owned(),
        properties: types.properties(root, "map")?,
        offset: root.offset(),
        children: reader.children(root, WHITE, true)?,
        ..MapNode::default()
    };
    Ok(Map { root: Some(whole), layers: tile_layers, warnings: reader.objects.missing.warnings.0, tileset })
}

fn map_size(map: Element) -> Result<IVec2> {
    Ok(ivec2(map.within("width", 0, limits::MAP_REACH)?, map.within("height", 0, limits::MAP_REACH)?))
}

fn is_layer(element: &Element) -> bool {
    ["layer", "objectgroup", "imagelayer", "group"].contains(&element.tag())
}

/// Lists the layers below `parent` in file order, each with whether it and all its groups are visible.
fn gather<'a>(parent: Element<'a>, depth: usize, shows: bool, layers: &mut Vec<(Element<'a>, bool)>) -> Result<()> {
    if depth > limits::MAP_NESTING {
        return Err(parent.error(format!("groups are nested past the limit of {} levels", limits::MAP_NESTING)));
    }
    for layer in parent.children().filter(is_layer) {
        let shows = shows && layer.flag("visible", true)?;
        layers.push((layer, shows));
        if layer.tag() == "group" {
            gather(layer, depth + 1, shows, layers)?;
        }
    }
    Ok(())
}

/// Also moves the grid, so that the box round the map starts at zero.
fn tile_layers<'a>(
    map: Element,
    layers: impl Iterator<Item = (Element<'a>, bool)>,
    tileset: Tileset,
    missing: &mut Missing,
) -> Result<(Tileset, Vec<Layer>)> {
    let (infinite, mut budget) = (map.flag("infinite", false)?, Budget::new(limits::MAP_CELLS, "cells in one map"));
    let layers = layers.map(|(layer, shows)| Ok((Block::all(layer, infinite, &mut budget)?, shows)));
    let layers: Vec<_> = layers.collect::<Result<_>>()?;
    let layers = layers.iter().map(|(blocks, shows)| {
        blocks.iter().map(|block| Ok((block, block.gids(&tileset, *shows, missing)?))).collect::<Result<Vec<_>>>()
    });
    let layers: Vec<_> = layers.collect::<Result<_>>()?;
    let extent = if infinite {
        used_chunks(layers.iter().flatten().flat_map(|(block, gids)| block.tiles(gids)).map(|(cell, _)| cell))
    } else {
        Area::of(map_size(map)?)
    };
    let grid = tileset.grid().starting_at(extent);
    let tileset = tileset.clone().on_grid(grid);
    let cells = layers.into_iter().map(|blocks| {
        let tiles = blocks.iter().flat_map(|(block, gids)| block.tiles(gids));
        let cells = Cells::new(&tileset, tiles.map(|(cell, tile)| (grid.place(cell), tile)));
        Layer { tileset: tileset.clone(), cells }
    });
    Ok((tileset.clone(), cells.collect()))
}

/// The extent that Tiled gives an infinite map: all the chunks that hold a tile, whatever size they were saved at.
fn used_chunks(cells: impl Iterator<Item = IVec2>) -> Area {
    const CHUNK: IVec2 = IVec2::splat(16);
    let (min, max) = cells.fold((IVec2::MAX, IVec2::MIN), |(min, max), cell| (min.min(cell), max.max(cell)));
    if min == IVec2::MAX { Area::of(IVec2::ONE) } else { Area { min, max: max + 1 }.cells(CHUNK).scaled(CHUNK) }
}

/// Visits layers in the order that [`gather`] lists them.
struct Reader<'a> {
    objects: Objects<'a>,
    types: &'a Types<'a>,
    backdrops: std::vec::IntoIter<Option<usize>>,
    tile_layers: std::ops::RangeFrom<usize>,
    is_isometric: bool,
    /// Where an image layer with no offset lies.
    canvas_origin: Vec2,
    parallax_origin: Vec2,
}

impl<'a> Reader<'a> {
    fn children(&mut self, parent: Element<'a>, tint: Color, shows: bool) -> Result<Vec<MapNode>> {
        parent.children().filter(is_layer).map(|layer| self.layer(layer, tint, shows)).collect()
    }

    fn layer(&mut self, layer: Element<'a>, tint: Color, parent_shows: bool) -> Result<MapNode> {
        // Before Tiled 0.15, an image layer's offset was its `x` and `y`.
        let old_offset = if layer.tag() == "imagelayer" { layer.pair("x", "y", Vec2::ZERO)? } else { Vec2::ZERO };
        let mut node = MapNode {
            name: layer.string("name"),
            class: layer.class().to_owned(),
            properties: self.types.properties(layer, "layer")?,
            offset: layer.offset(),
            parallax_origin: self.parallax_origin,
            position: layer.pair("offsetx", "offsety", old_offset)?,
            opacity: layer.number("opacity", 1.0)?.clamp(0.0, 1.0),
            visible: layer.flag("visible", true)?,
            parallax: layer.pair("parallaxx", "parallaxy", Vec2::ONE)?,
            tint: layer.tinted("tintcolor", tint)?,
            ..MapNode::default()
        };
        let shows = parent_shows && node.visible;
        match layer.tag() {
            "group" => node.children = self.children(layer, node.tint, shows)?,
            "layer" => node.content = self.tile_layers.next().map_or(Content::Nothing, Content::Tiles),
            "imagelayer" => {
                let repeat = BVec2::new(layer.flag("repeatx", false)?, layer.flag("repeaty", false)?);
                node.content = self
                    .backdrops
                    .next()
                    .flatten()
                    .map_or(Content::Nothing, |frame| Content::Backdrop { frame, repeat });
                node.position += self.canvas_origin;
            }
            _ => {
                let top_down = layer.choice("draworder", &[("topdown", true), ("index", false)])?.unwrap_or(true);
                // On an isometric map Tiled sorts along the grid's y, which is not the screen's.
                node.y_sort = top_down && !self.is_isometric;
                node.children = self.objects.all(layer, node.tint, shows, top_down)?;
            }
        }
        Ok(node)
    }
}

/// Warns of what Tiled draws one way and we another.
fn warn_of_differences<'a>(map: Element, layers: impl Iterator<Item = Element<'a>>, warnings: &mut Warnings) {
    for layer in layers.filter(|layer| layer.get("mode").is_some_and(|mode| mode != "normal")) {
        warnings.add(|| layer.error_in("mode", "a layer's blend mode is not read; it is drawn as normal"));
    }
    for text in map.descendants("text") {
        let styles = ["bold", "italic", "underline", "strikeout"];
        if let Some(style) = styles.into_iter().find(|style| text.flag(style, false) == Ok(true)) {
            warnings.add(|| {
                text.error_in(style, format!("`{style}` is not read; the text is drawn plain, in the scene's font"))
            });
        }
    }
}
