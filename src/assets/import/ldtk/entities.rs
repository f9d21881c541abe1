//! Takes entities; gives objects, whose properties are their fields.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, ivec2, vec2};
use serde_json::Value;

use super::json::TileRenderMode;
use super::{Importer, json};
use crate::assets::map::{Content, Fill, MapNode};
use crate::assets::{Image, Properties, Property, Region};
use crate::error::Result;
use crate::geometry::{Area, Bounds};
use crate::sorting::CollectTree;

impl Importer<'_, '_> {
    pub(super) fn entity(&mut self, entity: &json::Entity, layer: &json::Layer) -> Result<MapNode> {
        let size = ivec2(entity.width.0, entity.height.0).as_vec2().max(Vec2::ONE);
        let pivot = vec2(entity.pivot[0].0, entity.pivot[1].0);
        let mut node = MapNode {
            class: entity.identifier.text.clone(),
            is_named_by_class: true,
            tags: entity.tags.clone(),
            properties: properties(&entity.field_instances, layer.grid_size.0),
            is_object: true,
            id: Some(entity.iid.clone()).filter(|id| !id.is_empty()),
            offset: self.source.offset(&entity.identifier),
            position: ivec2(entity.px[0].0, entity.px[1].0).as_vec2(),
            content: Content::Zone { points: Bounds::sized(-pivot * size, size).corners().into(), closed: true },
            ..MapNode::default()
        };
        for (name, value) in [("id", Property::Text(entity.iid.clone())), ("size", Property::Pair(size))] {
            node.properties.entry(name.to_owned()).or_insert(value);
        }
        let Some((tile, tileset)) =
            entity.tile.as_ref().and_then(|tile| Some((tile, *self.tilesets.get(&tile.tileset)?)))
        else {
            return Ok(node);
        };
        let Some(image) = self.image(tileset, layer.shows())? else { return Ok(node) };
        let area = Area::sized(ivec2(tile.x.0, tile.y.0), ivec2(tile.w.0, tile.h.0));
        let Some(region) = Region::within(&image, area) else {
            let source = self.source;
            self.warnings
                .add(|| source.error(&entity.identifier, "this entity's tile is outside its image; it is left out"));
            return Ok(node);
        };
        let no_definition = json::EntityDefinition::default();
        let definition = entity.def_uid.and_then(|uid| self.entity_definitions.get(&uid).copied());
        let definition = definition.unwrap_or(&no_definition);
        node.tint = Color { a: definition.tile_opacity.map_or(1.0, |opacity| opacity.0.clamp(0.0, 1.0)), ..WHITE };
        node.content = picture(image, region, definition, size, pivot);
        Ok(node)
    }
}

/// An entity's tile, fitted to the entity's `size` as its definition says.
fn picture(image: Image, region: Region, definition: &json::EntityDefinition, size: Vec2, pivot: Vec2) -> Content {
    let stretch = size / region.size();
    let (scale, is_cropped, fill) = match definition.tile_render_mode {
        TileRenderMode::Stretch => (stretch, false, Fill::Once),
        TileRenderMode::FitInside => (Vec2::splat(stretch.min_element()), false, Fill::Once),
        TileRenderMode::Cover => (Vec2::splat(stretch.max_element()), true, Fill::Once),
        TileRenderMode::FullSizeCropped => (Vec2::ONE, true, Fill::Once),
        TileRenderMode::FullSizeUncropped => (Vec2::ONE, false, Fill::Once),
        TileRenderMode::Repeat => (Vec2::ONE, false, Fill::Tiled(size)),
        TileRenderMode::NineSlice => {
            let borders = [3, 0, 1, 2].map(|side| definition.nine_slice_borders.get(side).map_or(0.0, |&n| n.into()));
            (Vec2::ONE, false, Fill::Sliced { size, borders })
        }
    };
    let kept = if is_cropped { (size / scale).round().clamp(Vec2::ONE, region.size()) } else { region.size() };
    let corner = region.corner() + ((region.size() - kept) * pivot.clamp(Vec2::ZERO, Vec2::ONE)).as_ivec2();
    let region = Region::within(&image, Area::sized(corner, kept.as_ivec2())).unwrap_or(region);
    Content::Image { image, region, anchor: pivot, scale, fill }
}

/// Points become pixels on a grid of `cell_size`. A field with no value is left out.
pub fn properties(fields: &[json::Field], cell_size: i32) -> Properties {
    let given = fields.iter().filter(|field| !field.value.is_null());
    given.map(|field| (field.identifier.clone(), property(&field.value, &field.kind, cell_size as f32))).collect_tree()
}

fn property(value: &Value, kind: &str, cell_size: f32) -> Property {
    let is_float = matches!(kind, "Float" | "Array<Float>");
    match value {
        Value::Null => Property::Null,
        Value::Bool(value) => Property::Bool(*value),
        Value::Number(number) => match number.as_i64() {
            Some(whole) if !is_float => Property::Int(whole),
            _ => Property::Float(number.as_f64().unwrap_or_default()),
        },
        Value::String(text) => Property::Text(text.clone()),
        Value::Array(items) => Property::List(items.iter().map(|item| property(item, kind, cell_size)).collect()),
        Value::Object(members) => {
            if let [Some(x), Some(y)] = ["cx", "cy"].map(|axis| value[axis].as_i64()) {
                Property::Pair((vec2(x as f32, y as f32) + 0.5) * cell_size)
            } else if let Some(id) = value["entityIid"].as_str() {
                Property::Text(id.to_owned())
            } else {
                Property::Class(
                    members.iter().map(|(name, item)| (name.clone(), property(item, "", cell_size))).collect_tree(),
                )
            }
        }
    }
}
