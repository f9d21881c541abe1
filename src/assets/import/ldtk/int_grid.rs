//! Takes an IntGrid layer; gives a tile layer whose tile ids are the grid's values.

use macroquad::math::{Vec2, vec2};

use super::{Importer, json};
use crate::assets::map::{Cells, Content, Place, Tile, TileKind};
use crate::assets::{Frame, Image, Properties, Property};
use crate::error::Result;
use crate::geometry::Bounds;

impl Importer<'_, '_> {
    /// As in the editor, the values show as their colours unless rules draw tiles for them.
    pub(super) fn int_grid(&mut self, layer: &json::Layer, definition: &json::LayerDefinition) -> Result<Content> {
        let source = self.source;
        let located = |message: String| source.error(&layer.identifier, message);
        let values = &definition.int_grid_values;
        let ids = values.iter().map(|value| usize::from(value.value) + 1).max().unwrap_or(0);
        self.tile_ids.spend(ids.max(values.len()) as u64).map_err(located)?;
        self.cells.spend(layer.int_grid_csv.len() as u64).map_err(located)?;

        let side = layer.grid_size.0 as f32;
        let (mut frames, mut kinds) = (Vec::new(), vec![None; ids]);
        for json::IntGridValue { value, identifier, color } in values {
            let color = csscolorparser::parse(color).ok().filter(|_| layer.tileset.is_none());
            let image = Image::from_rgba(1, 1, color.map_or([0; 4], |color| color.to_rgba8()).into())?;
            let class = identifier.clone().unwrap_or_else(|| value.to_string());
            self.copied.spend(class.len() as u64).map_err(located)?;
            let properties = [("solid", Property::Bool(true)), ("value", Property::Int((*value).into()))];
            kinds[usize::from(*value)] = Some(TileKind {
                frame: frames.len(),
                rect: Bounds::sized(vec2(0.0, -side), Vec2::splat(side)),
                class,
                properties: Properties::from(properties.map(|(name, value)| (name.to_owned(), value))),
                ..TileKind::default()
            });
            frames.push(Frame { name: value.to_string(), ..Frame::whole(image) });
        }
        let tileset = self.tileset(&layer.identifier.text, layer.grid_size.0, frames, kinds)?;

        let columns = i32::from(layer.columns.max(1));
        let filled = layer.int_grid_csv.iter().zip(0..).filter(|(value, _)| **value != 0);
        let tiles = filled
            .map(|(&value, index)| (Place { row: index / columns, column: index % columns }, Tile::new(value.into())));
        if let Some((_, tile)) = tiles.clone().find(|(_, tile)| !tileset.has(*tile)) {
            self.warnings.add(|| located(format!("the layer has no value {}; those cells are left empty", tile.id())));
        }
        let cells = Cells::new(&tileset, tiles.filter(|(_, tile)| tileset.has(*tile)));
        Ok(self.add_layer(&tileset, cells))
    }
}
