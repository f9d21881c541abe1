//! Takes a `<map>` whose tilesets are read; gives its tree of layers.

use std::collections::BTreeMap;
use std::path::PathBuf;

use macroquad::color::{Color, WHITE};
use macroquad::math::{BVec2, IVec2, Vec2, ivec2};

use super::data::Block;
use super::objects::{Objects, Template};
use super::properties;
use super::tilesets::Builder;
use super::xml::Element;
use crate::assets::import::budget::Budget;
use crate::assets::map::{Cells, Look, Map, Part, Pattern, Tileset};
use crate::error::{Diagnostic, Error, Result, Severity};
use crate::geometry::Area;
use crate::limits;

pub fn map(root: Element, mut builder: Builder, templates: &BTreeMap<PathBuf, Template>) -> Result<Map> {
    let mut layers = Vec::new();
    gather(root, 0, &mut layers)?;
    let tagged = |tag| layers.iter().copied().filter(move |layer: &Element| layer.tag() == tag);
    let backdrops: Vec<_> = tagged("imagelayer").map(|layer| builder.add_backdrop(layer)).collect::<Result<_>>()?;
    let (tileset, styles) = builder.finish(root.path)?;
    let (tileset, cells) = tile_layers(root, tagged("layer"), tileset)?;
    let mut reader = Reader {
        objects: Objects::new(&tileset, &styles, templates),
        backdrops: backdrops.into_iter(),
        tile_layers: 0..,
        is_isometric: tileset.grid().pattern == Pattern::Isometric,
        canvas_origin: tileset.grid().canvas_origin(map_size(root)?.y),
    };
    let children = reader.children(root, WHITE)?;
    let whole = Part { class: root.class().to_owned(), properties: properties::of(root)?, children, ..Part::default() };
    Ok(Map { root: Some(whole), layers: cells, warnings: warnings(root, &layers), tileset })
}

fn map_size(map: Element) -> Result<IVec2> {
    Ok(ivec2(map.within("width", 0, limits::MAP_REACH)?, map.within("height", 0, limits::MAP_REACH)?))
}

fn is_layer(element: &Element) -> bool {
    ["layer", "objectgroup", "imagelayer", "group"].contains(&element.tag())
}

/// Lists the layers below `parent` in file order.
fn gather<'a>(parent: Element<'a>, depth: usize, layers: &mut Vec<Element<'a>>) -> Result<()> {
    if depth > limits::MAP_NESTING {
        return Err(parent.error(format!("groups are nested past the limit of {} levels", limits::MAP_NESTING)));
    }
    for layer in parent.children().filter(is_layer) {
        layers.push(layer);
        if layer.tag() == "group" {
            gather(layer, depth + 1, layers)?;
        }
    }
    Ok(())
}

/// Also moves the grid, so that the box round the map starts at zero.
fn tile_layers<'a>(
    map: Element,
    layers: impl Iterator<Item = Element<'a>>,
    tileset: Tileset,
) -> Result<(Tileset, Vec<Cells>)> {
    let (infinite, mut budget) = (map.flag("infinite", false)?, Budget::new(limits::MAP_CELLS, "cells in one map"));
    let layers: Vec<_> = layers.map(|layer| Block::all(layer, infinite, &mut budget)).collect::<Result<_>>()?;
    let decode = |block| Ok((block, Block::gids(block, &tileset)?));
    let layers = layers.iter().map(|blocks| blocks.iter().map(decode).collect::<Result<Vec<_>>>());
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
        Cells::new(&tileset, tiles.map(|(cell, tile)| (grid.place(cell), tile)))
    });
    Ok((tileset.clone(), cells.collect()))
}

/// The extent that Tiled gives an infinite map: all the chunks that hold a tile, whatever size they were saved at.
fn used_chunks(cells: impl Iterator<Item = IVec2>) -> Area {
    const CHUNK: IVec2 = IVec2::splat(16);
    let (min, max) = cells.fold((IVec2::MAX, IVec2::MIN), |(min, max), cell| (min.min(cell), max.max(cell)));
    if min == IVec2::MAX { Area::of(IVec2::ONE) } else { Area { min, max: max + 1 }.cells(CHUNK).scaled(CHUNK) }
}

/// Meets layers in the order that [`gather`] lists them.
struct Reader<'a> {
    objects: Objects<'a>,
    backdrops: std::vec::IntoIter<Option<usize>>,
    tile_layers: std::ops::RangeFrom<usize>,
    is_isometric: bool,
    /// Where an image layer with no offset lies.
    canvas_origin: Vec2,
}

impl Reader<'_> {
    fn children(&mut self, parent: Element, tint: Color) -> Result<Vec<Part>> {
        parent.children().filter(is_layer).map(|layer| self.layer(layer, tint)).collect()
    }

    fn layer(&mut self, layer: Element, tint: Color) -> Result<Part> {
        // Before Tiled 0.15, an image layer's offset was its `x` and `y`.
        let old_offset = if layer.tag() == "imagelayer" { layer.pair("x", "y", Vec2::ZERO)? } else { Vec2::ZERO };
        let mut part = Part {
            name: layer.string("name"),
            class: layer.class().to_owned(),
            properties: properties::of(layer)?,
            position: layer.pair("offsetx", "offsety", old_offset)?,
            opacity: layer.number("opacity", 1.0)?.clamp(0.0, 1.0),
            visible: layer.flag("visible", true)?,
            parallax: layer.pair("parallaxx", "parallaxy", Vec2::ONE)?,
            tint: layer.tinted("tintcolor", tint)?,
            ..Part::default()
        };
        match layer.tag() {
            "group" => part.children = self.children(layer, part.tint)?,
            "layer" => part.look = self.tile_layers.next().map_or(Look::Nothing, Look::Tiles),
            "imagelayer" => {
                let repeat = BVec2::new(layer.flag("repeatx", false)?, layer.flag("repeaty", false)?);
                part.look =
                    self.backdrops.next().flatten().map_or(Look::Nothing, |frame| Look::Backdrop { frame, repeat });
                part.position += self.canvas_origin;
            }
            _ => {
                let top_down = layer.choice("draworder", &[("topdown", true), ("index", false)])?.unwrap_or(true);
                // On an isometric map Tiled sorts along the grid's y, which is not the screen's.
                part.y_sort = top_down && !self.is_isometric;
                part.children = self.objects.all(layer, part.tint, top_down)?;
            }
        }
        Ok(part)
    }
}

/// The first few things that Tiled draws one way and we another.
fn warnings(map: Element, layers: &[Element]) -> Vec<Diagnostic> {
    const MOST: usize = 10;
    let blended = layers.iter().filter(|layer| layer.get("mode").is_some_and(|mode| mode != "normal"));
    let blended =
        blended.map(|layer| layer.error_in("mode", "a layer's blend mode is not read; it is drawn as normal"));
    let styled = map.descendants("text").filter_map(|text| {
        let style =
            ["bold", "italic", "underline", "strikeout"].into_iter().find(|style| text.get(style) == Some("1"))?;
        Some(text.error_in(style, format!("`{style}` is not read; the text is drawn plain, in the scene's font")))
    });
    let found = blended
        .chain(styled)
        .take(MOST)
        .flat_map(|error| if let Error::Invalid(all) = error { all } else { Vec::new() });
    found.map(|warning| warning.with_severity(Severity::Warning)).collect()
}
