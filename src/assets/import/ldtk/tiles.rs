//! Takes the tiles of an LDtk layer; gives as few tile layers as draw the same picture.
//!
//! LDtk lists tiles in drawing order, each with its own alpha, any number to a cell, and not always on the grid. One of
//! our tile layers has one tile to a cell and one opacity. So a tile goes into the lowest layer that still draws it
//! after all that it overlaps, and one that lies off the grid or is cut by the level's edge gets an id of its own.

use std::collections::BTreeMap;

use macroquad::math::{BVec2, IVec2, Vec2, ivec2, vec2};
use rustc_hash::FxHashMap;

use super::{Importer, json};
use crate::assets::map::{Cells, Flips, MapNode, Place, Tile, TileKind, properties_size};
use crate::assets::{Frame, Image, Property, Region};
use crate::error::Result;
use crate::geometry::{Area, Bounds};
use crate::limits;

/// Which tile layer a tile goes into. Layers are drawn in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Sublayer {
    depth: u32,
    transparency: u8,
}

impl Importer<'_, '_> {
    /// The nodes that draw the layer's tiles, from the bottom up. What lies outside `level_area` is cut off.
    pub(super) fn tile_stacks(
        &mut self,
        layer: &json::Layer,
        definition: &json::LayerDefinition,
        level_area: Area,
    ) -> Result<Vec<MapNode>> {
        let source = self.source;
        let located = |message: String| source.error(&layer.identifier, message);
        let tileset = layer.tileset.and_then(|uid| self.tilesets.get(&uid).copied());
        if layer.tiles().next().is_none() {
            return Ok(Vec::new());
        }
        let image = tileset.map(|tileset| self.image(tileset, layer.shows())).transpose()?.flatten();
        let (Some(tileset), Some(image)) = (tileset, image) else {
            self.warnings.add(|| located("this layer's tileset has no image; its tiles are left out".to_owned()));
            return Ok(Vec::new());
        };

        let (cell_size, tile_size) = (IVec2::splat(layer.grid_size.0), IVec2::splat(tileset.tile_grid_size.0));
        let grid = level_area.cells(cell_size);
        if grid.min.abs().max(grid.max.abs()).max_element() > limits::MAP_REACH {
            return Err(located(format!("this layer reaches past the limit of {} cells", limits::MAP_REACH)));
        }
        let mut kinds = Kinds::new(self, tileset, image, cell_size).map_err(located)?;
        let pivot = vec2(definition.tile_pivot_x.0, definition.tile_pivot_y.0).clamp(Vec2::ZERO, Vec2::ONE);
        let shift = (pivot * (cell_size - tile_size).as_vec2()).round().as_ivec2();
        // For each cell, the last tile drawn over any of it.
        let mut top = FxHashMap::<IVec2, (Sublayer, Place)>::default();
        let mut sublayers = BTreeMap::<Sublayer, Vec<(Place, Tile)>>::new();
        for tile in layer.tiles() {
            let [position, corner] = [tile.px, tile.src].map(|[x, y]| ivec2(x.0, y.0));
            let flip = BVec2::new(tile.flips & 1 != 0, tile.flips & 2 != 0);
            let placement = Placement { position: position + shift, corner, size: tile_size, flip };
            let in_image = Area::sized(corner, tile_size).intersection(Area::of(kinds.image.whole().extent()));
            if in_image.is_empty() {
                self.warnings.add(|| located(format!("the tile at {position} is outside its image; it is left out")));
                continue;
            }
            let drawn = placement.to_layer(in_image).intersection(level_area);
            if drawn.is_empty() {
                continue;
            }
            let covered = drawn.cells(cell_size);
            self.cells.spend(covered.size().as_u64vec2().element_product() * CELL_COST).map_err(located)?;
            let id = kinds.id(self, corner, placement.to_image(drawn), drawn.min - covered.min * cell_size);
            let flips = Flips { x: flip.x, y: flip.y, ..Flips::default() };

            let place = Place { row: covered.min.y, column: covered.min.x };
            let cells =
                (covered.min.y..covered.max.y).flat_map(|y| (covered.min.x..covered.max.x).map(move |x| ivec2(x, y)));
            let below = cells.clone().filter_map(|cell| top.get(&cell).copied()).max();
            let transparency = tile.alpha.map_or(0, |alpha| ((1.0 - alpha.0) * 255.0).round() as u8);
            let mut sublayer = Sublayer { depth: below.map_or(0, |(sublayer, _)| sublayer.depth), transparency };
            sublayer.depth += u32::from(Some((sublayer, place)) <= below);
            top.extend(cells.map(|cell| (cell, (sublayer, place))));
            sublayers.entry(sublayer).or_default().push((place, Tile::new(id.map_err(located)?).with_flips(flips)));
        }

        let tileset = self.tileset(&tileset.identifier.text, cell_size.x, kinds.frames, kinds.kinds)?;
        let node = |(sublayer, tiles): (Sublayer, Vec<_>)| MapNode {
            content: self.add_layer(&tileset, Cells::new(&tileset, tiles.into_iter())),
            opacity: 1.0 - f32::from(sublayer.transparency) / 255.0,
            offset: source.offset(&layer.identifier),
            ..MapNode::default()
        };
        Ok(sublayers.into_iter().map(node).collect())
    }
}

/// While stacks are sorted out, a covered cell takes as much memory as this many cells of a tile layer.
const CELL_COST: u64 = 4;

/// Relates a tile's pixels in its image to where they lie in the layer.
struct Placement {
    position: IVec2,
    corner: IVec2,
    size: IVec2,
    flip: BVec2,
}

impl Placement {
    fn to_layer(&self, in_image: Area) -> Area {
        self.mirrored(in_image.moved(-self.corner)).moved(self.position)
    }

    fn to_image(&self, in_layer: Area) -> Area {
        self.mirrored(in_layer.moved(-self.position)).moved(self.corner)
    }

    fn mirrored(&self, part: Area) -> Area {
        Area::sized(IVec2::select(self.flip, self.size - part.max, part.min), part.size())
    }
}

/// One layer's tileset in the making. The first ids are LDtk's own.
struct Kinds {
    image: Image,
    cell_size: IVec2,
    frames: Vec<Frame>,
    kinds: Vec<Option<TileKind>>,
    /// By the part of the image shown, and its offset in the cell.
    ids: FxHashMap<(Area, IVec2), u32>,
    /// LDtk's ids, by each tile's top left in the image.
    originals: FxHashMap<IVec2, usize>,
}

impl Kinds {
    fn new(importer: &mut Importer, tileset: &json::Tileset, image: Image, cell_size: IVec2) -> Result<Self, String> {
        let (size, padding) = (tileset.tile_grid_size.0, i32::from(tileset.padding));
        let (whole, step) = (Area::of(image.whole().extent()), size + i32::from(tileset.spacing));
        // LDtk counts a last tile that the image cuts short.
        let count = ((whole.max - 2 * padding + step - 1) / step).max(IVec2::ZERO);
        let (frames, kinds, ids, originals) = Default::default();
        let mut all = Self { image, cell_size, frames, kinds, ids, originals };
        for index in 0..count.element_product() {
            let corner = padding + ivec2(index % count.x, index / count.x) * step;
            all.id(importer, corner, Area::sized(corner, IVec2::splat(size)).intersection(whole), IVec2::ZERO)?;
            all.originals.insert(corner, index as usize);
        }
        let tags = tileset.enum_tags.iter().flat_map(|tag| tag.tile_ids.iter().map(|id| (id, &tag.enum_value_id)));
        for (&id, tag) in tags {
            importer.copied.spend((size_of::<Property>() + tag.len()) as u64)?;
            if let Some(Some(kind)) = all.kinds.get_mut(id as usize) {
                kind.properties.insert(tag.clone(), Property::Bool(true));
                if kind.class.is_empty() {
                    kind.class.clone_from(tag);
                }
            }
        }
        for json::CustomData { tile_id, data } in &tileset.custom_data {
            importer.copied.spend((size_of::<Property>() + data.len()) as u64)?;
            if let Some(Some(kind)) = all.kinds.get_mut(*tile_id as usize) {
                kind.properties.insert("data".to_owned(), Property::Text(data.clone()));
            }
        }
        Ok(all)
    }

    /// The id that shows `part` of the tile at `corner`, `offset` from its cell's top left.
    fn id(&mut self, importer: &mut Importer, corner: IVec2, part: Area, offset: IVec2) -> Result<u32, String> {
        if let Some(&known) = self.ids.get(&(part, offset)) {
            return Ok(known);
        }
        let original = self.originals.get(&corner).and_then(|&id| self.kinds[id].clone()).unwrap_or_default();
        importer.tile_ids.spend(1)?;
        importer.copied.spend(properties_size(&original.properties) as u64)?;
        let id = self.kinds.len();
        let region = Region::within(&self.image, part).expect("the part is cut to the image, and is not empty");
        self.frames.push(Frame { name: id.to_string(), region, ..Frame::whole(self.image.clone()) });
        let rect = Bounds::sized((offset - self.cell_size * IVec2::Y).as_vec2(), part.size().as_vec2());
        self.kinds.push(Some(TileKind { frame: id, rect, ..original }));
        self.ids.insert((part, offset), id as u32);
        Ok(id as u32)
    }
}
