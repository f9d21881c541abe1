//! Atlas JSON, as Aseprite and TexturePacker write it. Fields that change nothing drawn are passed over.

use std::fmt;
use std::marker::PhantomData;

use macroquad::math::{Vec2, vec2};
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::assets::import::sheet_builder::{Direction, area};
use crate::geometry::Area;

#[derive(Deserialize)]
#[serde(expecting = "an atlas")]
pub struct File {
    pub frames: Option<Entries<Frame>>,
    /// Several pages in one file, as TexturePacker writes for Phaser.
    #[serde(default)]
    pub textures: Vec<Texture>,
    #[serde(default)]
    pub animations: Entries<Vec<String>>,
    #[serde(default)]
    pub meta: Meta,
}

#[derive(Deserialize)]
#[serde(expecting = "a page")]
pub struct Texture {
    pub image: Option<String>,
    #[serde(default)]
    pub scale: Scale,
    pub frames: Entries<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "the `meta` object")]
pub struct Meta {
    pub image: Option<String>,
    pub scale: Scale,
    pub related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
pub struct Frame {
    pub filename: Option<String>,
    /// Its place on the page, with its width and height from before any rotation.
    pub frame: Rect,
    /// Whether it lies a quarter turn clockwise.
    #[serde(default)]
    pub rotated: bool,
    /// Its place in the original.
    pub sprite_source_size: Option<Rect>,
    pub source_size: Option<Size>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
    /// In milliseconds.
    pub duration: Option<f64>,
    pub triangles: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
pub struct Tag {
    pub name: String,
    pub from: Whole<usize>,
    pub to: Whole<usize>,
    #[serde(default)]
    pub direction: Direction,
    #[serde(default)]
    pub repeat: Repeat,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
pub struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice's key")]
pub struct SliceKey {
    pub frame: Whole<usize>,
    pub bounds: Rect,
    pub center: Option<Rect>,
    pub pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "x, y, w and h")]
pub struct Rect {
    x: Whole<i32>,
    y: Whole<i32>,
    w: Whole<u32>,
    h: Whole<u32>,
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        area(rect.x.0, rect.y.0, rect.w.0, rect.h.0)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "w and h")]
pub struct Size {
    w: Whole<u32>,
    h: Whole<u32>,
}

impl From<Size> for Area {
    fn from(size: Size) -> Self {
        area(0, 0, size.w.0, size.h.0)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "x and y")]
pub struct Point {
    x: f32,
    y: f32,
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        vec2(point.x, point.y)
    }
}

/// A whole number, which some exporters write as `16.0`.
#[derive(Clone, Copy)]
pub struct Whole<T>(pub T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole.map(Self).ok_or_else(|| Error::custom(format!("{number:?} is not a whole number in range")))
    }
}

/// Texels to a world unit, written as a number or as a string.
#[derive(Clone, Copy)]
pub struct Scale(pub f32);

impl Default for Scale {
    fn default() -> Self {
        Self(1.0)
    }
}

impl<'de> Deserialize<'de> for Scale {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let scale = number.filter(|scale| (0.001..=1000.0).contains(scale)).map(|scale| Self(scale as f32));
        scale.ok_or_else(|| Error::custom(format!("the scale must be a number from 0.001 to 1000, not {value}")))
    }
}

/// How many times a tag plays, written as a number or as a string. 0 is for ever.
#[derive(Clone, Copy, Default)]
pub struct Repeat(pub u32);

impl<'de> Deserialize<'de> for Repeat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        let count = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|count| *count >= 0.0);
        count.map(|count| Self(count as u32)).ok_or_else(|| Error::custom(format!("{value} is not a repeat count")))
    }
}

/// The entries of an object or an array, in file order. Those of an array have empty names.
pub struct Entries<T>(pub Vec<(String, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<T>, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Entries<T>, A::Error> {
        let entries = std::iter::from_fn(|| seq.next_element().transpose());
        entries.map(|entry| Ok((String::new(), entry?))).collect::<Result<_, _>>().map(Entries)
    }
}
