//! The parts of LDtk's files that are read, in the format of LDtk 1.0 and later.

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(expecting = "an LDtk project")]
pub struct Project {
    pub defs: Definitions,
    #[serde(rename = "defaultGridSize")]
    pub grid_size: Option<u16>,
    #[serde(rename = "worldLayout")]
    pub layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<Level>,
    /// A project of several worlds has its levels here instead.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: String,
    #[serde(rename = "worldLayout")]
    pub layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
    pub parallax_factor_x: Number,
    pub parallax_factor_y: Number,
    pub parallax_scaling: bool,
    pub tile_pivot_x: Number,
    pub tile_pivot_y: Number,
}

#[derive(Deserialize)]
pub struct IntGridValue {
    pub value: u16,
    pub identifier: Option<String>,
    #[serde(default)]
    pub color: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub tile_render_mode: TileRenderMode,
    pub tile_opacity: Option<Number>,
    /// Top, right, bottom, left.
    pub nine_slice_borders: Vec<u16>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub enum TileRenderMode {
    #[default]
    FitInside,
    Stretch,
    Repeat,
    Cover,
    FullSizeCropped,
    FullSizeUncropped,
    NineSlice,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: Name,
    /// `None` for the icons that are built into the editor.
    pub rel_path: Option<String>,
    pub tile_grid_size: Side,
    #[serde(default)]
    pub spacing: u16,
    #[serde(default)]
    pub padding: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct Level {
    pub identifier: Name,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: Pixels,
    #[serde(default)]
    pub world_y: Pixels,
    #[serde(default)]
    pub world_depth: i64,
    pub px_wid: Pixels,
    pub px_hei: Pixels,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub bg_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_placement: Option<BackgroundPlacement>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the top down. `None` where the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlacement {
    pub top_left_px: [Number; 2],
    pub scale: [Number; 2],
    pub crop_rect: [Number; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub columns: u16,
    #[serde(rename = "__gridSize")]
    pub grid_size: Side,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Number>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: Pixels,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: Pixels,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: Option<i64>,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u16>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub struct Tile {
    /// Its top left in the layer.
    pub px: [Pixels; 2],
    /// Its top left in the tileset's image.
    pub src: [Pixels; 2],
    /// Bit 0 mirrors it left to right, and bit 1 turns it upside down.
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub alpha: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(rename = "__pivot", default)]
    pub pivot: [Number; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default)]
    pub iid: String,
    pub def_uid: Option<i64>,
    pub width: Pixels,
    pub height: Pixels,
    /// Where its pivot is in the layer.
    pub px: [Pixels; 2],
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct TileRect {
    #[serde(rename = "tilesetUid")]
    pub tileset: i64,
    pub x: Pixels,
    pub y: Pixels,
    pub w: Pixels,
    pub h: Pixels,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type", default)]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: serde_json::Value,
}

/// An identifier, and where it is in the file.
pub struct Name {
    pub text: String,
    /// Its address in memory, within the file's text.
    pub address: usize,
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(input)?.get();
        let text =
            serde_json::from_str(json).map_err(|_| serde::de::Error::custom("an identifier must be a string"))?;
        Ok(Self { text, address: json.as_ptr().addr() })
    }
}

/// Declares numbers that are refused outside a range in which sums and products cannot overflow.
macro_rules! bounded {
    ($($name:ident($kind:ty): $least:expr, $most:expr;)*) => {$(
        #[derive(Clone, Copy, Default)]
        pub struct $name(pub $kind);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let number = f64::deserialize(input)?;
                if ($least as f64..=$most as f64).contains(&number) {
                    return Ok(Self(number as $kind));
                }
                Err(serde::de::Error::custom(format_args!("{number:?} is outside the limits of {} to {}", $least, $most)))
            }
        }
    )*};
}

const FAR: i32 = 1 << 24;

bounded! {
    Pixels(i32): -FAR, FAR;
    Number(f32): -FAR, FAR;
    Side(i32): 1, crate::limits::SIDE;
}
