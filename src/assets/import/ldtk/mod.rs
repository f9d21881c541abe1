//! Takes an LDtk project and the name of a level; gives that level as a [`Map`].

mod entities;
mod int_grid;
mod json;
mod tiles;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use serde::de::DeserializeOwned;

use self::json::{LayerKind, Name};
use super::budget::Budget;
use super::warnings::Warnings;
use crate::assets::map::{Cells, Content, Fill, Grid, Layer, Map, MapNode, Pattern, Subset, TileKind, Tileset};
use crate::assets::{Assets, Files, Frame, Image, Property, Region, Sheet, beside};
use crate::error::{Error, Result};
use crate::geometry::Area;
use crate::limits;
use crate::sorting::CollectTree;

/// A parsed project, from which any number of levels can be imported.
pub(crate) struct Project {
    source: Source,
    file: json::Project,
}

struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    fn read<T: DeserializeOwned>(files: &mut Files, path: &Path) -> Result<(Self, T)> {
        let text = files.read_text(path)?;
        let value = super::json::parse(&text, path)?;
        Ok((Self { path: path.to_owned(), text }, value))
    }

    /// `name` must have been parsed from this file.
    fn offset(&self, name: &Name) -> usize {
        name.address - self.text.as_ptr().addr()
    }

    fn error(&self, at: &Name, message: impl ToString) -> Error {
        Error::at_offset(&self.path, &self.text, self.offset(at), &message.to_string())
    }

    /// Gives a failure to read another file a place, unless it has one already.
    fn blame(&self, at: &Name, error: Error) -> Error {
        if matches!(error, Error::Invalid(_)) { error } else { self.error(at, error) }
    }
}

/// A level as the project lists it.
struct Entry<'a> {
    /// Empty unless the project has several worlds.
    world: &'a str,
    level: &'a json::Level,
    position: IVec2,
}

impl Project {
    pub fn read(files: &mut Files, path: &Path) -> Result<Self> {
        Source::read(files, path).map(|(source, file)| Self { source, file })
    }

    pub fn level_names(&self) -> impl Iterator<Item = &str> {
        self.entries().map(|entry| entry.level.identifier.text.as_str())
    }

    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let worlds = self.file.worlds.iter().map(|world| (world.identifier.as_str(), &world.layout, &world.levels));
        [("", &self.file.layout, &self.file.levels)].into_iter().chain(worlds).flat_map(|(world, layout, levels)| {
            // In a linear world LDtk stores no positions, and levels follow each other.
            let axis = match layout.as_deref() {
                Some("LinearHorizontal") => Some(IVec2::X),
                Some("LinearVertical") => Some(IVec2::Y),
                _ => None,
            };
            let mut end = IVec2::ZERO;
            levels.iter().map(move |level| {
                let position = if axis.is_some() { end } else { ivec2(level.world_x.0, level.world_y.0) };
                end = end.saturating_add(axis.unwrap_or_default() * level.size());
                Entry { world, level, position }
            })
        })
    }

    /// `name` is an identifier, `world/identifier` or an iid. Without one, the first level.
    fn find(&self, name: Option<&str>) -> Result<Entry<'_>> {
        let Some(name) = name else {
            return self.entries().next().ok_or_else(|| Error::file(&self.source.path, "the project has no levels"));
        };
        let matches = |Entry { world, level, .. }: &Entry| {
            level.identifier.text == name
                || level.iid == name
                || name.split_once('/') == Some((world, &level.identifier.text))
        };
        self.entries().find(matches).ok_or_else(|| Error::unknown("level", name, self.level_names()))
    }

    pub fn level(&self, assets: &mut Assets, name: Option<&str>) -> Result<Map> {
        let entry = self.find(name)?;
        let own_file = entry.level.external_rel_path.as_ref().filter(|_| entry.level.layer_instances.is_none());
        let separate = own_file.map(|file| Source::read(assets.files, &beside(&self.source.path, file))).transpose();
        let separate = separate.map_err(|error| self.source.blame(&entry.level.identifier, error))?;
        let (source, level) = separate.as_ref().map_or((&self.source, entry.level), |(source, level)| (source, level));
        let definitions = &self.file.defs;
        let mut importer = Importer {
            assets,
            project: self,
            source,
            level,
            level_name: name,
            tilesets: definitions.tilesets.iter().map(|tileset| (tileset.uid, tileset)).collect_tree(),
            layer_definitions: definitions.layers.iter().map(|layer| (layer.uid, layer)).collect_tree(),
            entity_definitions: definitions.entities.iter().map(|entity| (entity.uid, entity)).collect_tree(),
            layers: Vec::new(),
            warnings: Warnings::default(),
            cells: Budget::new(limits::MAP_CELLS, "cells in one map"),
            tile_ids: Budget::new(limits::FRAMES as u64, "tiles in one map's tilesets"),
            copied: Budget::new(limits::INHERITED_BYTES, "bytes in one map's tile tags and data"),
        };
        importer.foresee();
        let root = importer.root(entry.position)?;
        let tileset = match importer.layers.first() {
            Some(layer) => layer.tileset.clone(),
            None => importer.tileset("", 1, Vec::new(), Vec::new())?,
        };
        let mut map = Map { tileset, root: Some(root), layers: importer.layers, warnings: importer.warnings.0 };
        map.locate_nodes(&source.path, &source.text);
        Ok(map)
    }
}

impl json::Level {
    fn size(&self) -> IVec2 {
        ivec2(self.px_wid.0, self.px_hei.0).max(IVec2::ZERO)
    }
}

/// The import of one level.
struct Importer<'a, 'b> {
    assets: &'a mut Assets<'b>,
    project: &'a Project,
    /// The file that holds the level.
    source: &'a Source,
    level: &'a json::Level,
    level_name: Option<&'a str>,
    tilesets: BTreeMap<i64, &'a json::Tileset>,
    layer_definitions: BTreeMap<i64, &'a json::LayerDefinition>,
    entity_definitions: BTreeMap<i64, &'a json::EntityDefinition>,
    layers: Vec<Layer>,
    warnings: Warnings,
    cells: Budget,
    tile_ids: Budget,
    copied: Budget,
}

impl<'a> Importer<'a, '_> {
    /// Asks for the level's images, so that a browser fetches them together.
    fn foresee(&mut self) {
        let layers = self.level.layer_instances.iter().flatten();
        let of_entities = layers.clone().flat_map(|layer| &layer.entity_instances).flat_map(|entity| &entity.tile);
        let of_layers = layers.filter(|layer| layer.tiles().next().is_some()).filter_map(|layer| layer.tileset);
        let used = of_layers.chain(of_entities.map(|tile| tile.tileset));
        let images = used.filter_map(|uid| self.tilesets.get(&uid)?.rel_path.as_ref()).chain(&self.level.bg_rel_path);
        self.assets.files.foresee(images.map(|image| beside(&self.project.source.path, image)));
    }

    fn root(&mut self, world_position: IVec2) -> Result<MapNode> {
        let level = self.level;
        let mut children = Vec::from_iter(self.background()?);
        for layer in level.layer_instances.iter().flatten().rev() {
            children.push(self.layer(layer)?);
        }
        let mut properties =
            entities::properties(&level.field_instances, self.project.file.grid_size.unwrap_or(16).into());
        let built_in = [
            ("id", Property::Text(level.iid.clone())),
            ("size", Property::Pair(level.size().as_vec2())),
            ("world_position", Property::Pair(world_position.as_vec2())),
            ("world_depth", Property::Int(level.world_depth)),
        ];
        for (name, value) in built_in {
            properties.entry(name.to_owned()).or_insert(value);
        }
        let offset = self.source.offset(&level.identifier);
        Ok(MapNode { properties, children, offset, position: world_position.as_vec2(), ..MapNode::default() })
    }

    fn background(&mut self) -> Result<Option<MapNode>> {
        let level = self.level;
        let (Some(file), Some(placement)) = (&level.bg_rel_path, &level.bg_placement) else { return Ok(None) };
        let image = self.assets.image(&beside(&self.project.source.path, file));
        let image = image.map_err(|error| self.source.blame(&level.identifier, error))?;
        let [x, y, width, height] = placement.crop_rect.map(|number| number.0.round() as i32);
        let Some(region) = Region::within(&image, Area::sized(ivec2(x, y), ivec2(width, height))) else {
            return Ok(None);
        };
        let [top_left, scale] = [placement.top_left_px, placement.scale].map(|[x, y]| vec2(x.0, y.0));
        let (position, fill) = match level.bg_mode.as_deref() {
            Some("Repeat") => (Vec2::ZERO, Fill::Tiled(level.size().as_vec2())),
            _ => (top_left, Fill::Once),
        };
        let content = Content::Image { image, region, anchor: Vec2::ZERO, scale, fill };
        let offset = self.source.offset(&level.identifier);
        Ok(Some(MapNode { name: "background".to_owned(), position, content, offset, ..MapNode::default() }))
    }

    fn layer(&mut self, layer: &'a json::Layer) -> Result<MapNode> {
        let no_definition = json::LayerDefinition::default();
        let definition = layer.layer_def_uid.and_then(|uid| self.layer_definitions.get(&uid).copied());
        let definition = definition.unwrap_or(&no_definition);
        let parallax = 1.0 - vec2(definition.parallax_factor_x.0, definition.parallax_factor_y.0);
        let (scale, parallax_origin) = match definition.parallax_scaling {
            true => (parallax.x.max(0.01), Vec2::ZERO),
            false => (1.0, self.level.size().as_vec2() / 2.0),
        };
        let offset = ivec2(layer.offset_x.0, layer.offset_y.0);
        let mut node = MapNode {
            name: layer.identifier.text.clone(),
            offset: self.source.offset(&layer.identifier),
            position: offset.as_vec2() * scale,
            scale,
            opacity: layer.opacity.map_or(1.0, |opacity| opacity.0.clamp(0.0, 1.0)),
            visible: layer.shows(),
            parallax,
            parallax_origin,
            ..MapNode::default()
        };
        if layer.kind == LayerKind::Entities {
            node.children =
                layer.entity_instances.iter().map(|entity| self.entity(entity, layer)).collect::<Result<_>>()?;
            return Ok(node);
        }
        if layer.kind == LayerKind::IntGrid {
            node.content = self.int_grid(layer, definition)?;
        }
        let level_area = Area::of((self.level.size().as_vec2() / scale).ceil().as_ivec2().min(IVec2::splat(1 << 28)));
        node.children = self.tile_stacks(layer, definition, level_area.moved(-offset))?;
        // The lowest tiles are the layer's own, so that a layer with no stacks is a single node, as in Tiled.
        if layer.kind != LayerKind::IntGrid && node.children.first().is_some_and(|lowest| lowest.opacity == 1.0) {
            node.content = node.children.remove(0).content;
        }
        Ok(node)
    }

    /// A tileset's image. One that nothing shows can do without its file, and the editor's own icons have none.
    fn image(&mut self, tileset: &json::Tileset, shows: bool) -> Result<Option<Image>> {
        let source = &self.project.source;
        let Some(path) = tileset.rel_path.as_ref().map(|file| beside(&source.path, file)) else { return Ok(None) };
        match self.assets.image(&path) {
            Ok(image) => Ok(Some(image)),
            Err(error) if !shows && self.assets.files.is_missing(&path) => {
                self.warnings.add(|| source.blame(&tileset.identifier, error));
                Ok(None)
            }
            Err(error) => Err(source.blame(&tileset.identifier, error)),
        }
    }

    /// Each layer gets a tileset of its own, since each may have another grid.
    fn tileset(&self, name: &str, cell: i32, mut frames: Vec<Frame>, kinds: Vec<Option<TileKind>>) -> Result<Tileset> {
        if frames.is_empty() {
            frames.push(Frame::whole(Image::from_rgba(1, 1, vec![0; 4])?));
        }
        let sheet = Sheet::new(frames, Vec::new(), Vec::new(), Some(self.project.source.path.clone()));
        let grid = Grid::new(Pattern::Orthogonal { leftwards: false, upwards: false }, IVec2::splat(cell));
        let subsets = vec![Subset { name: name.to_owned(), ids: 0..kinds.len() as u32 }];
        let kinds = kinds.into_iter().map(|kind| kind.map(Into::into)).collect();
        Ok(Tileset::new(sheet.map_err(Error::Argument)?, grid, kinds, subsets).in_level(self.level_name))
    }

    fn add_layer(&mut self, tileset: &Tileset, cells: Cells) -> Content {
        self.layers.push(Layer { tileset: tileset.clone(), cells });
        Content::Tiles(self.layers.len() - 1)
    }
}

impl json::Layer {
    fn shows(&self) -> bool {
        self.visible != Some(false)
    }

    /// In drawing order.
    fn tiles(&self) -> impl Iterator<Item = &json::Tile> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }
}
