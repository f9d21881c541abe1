//! Aseprite files, atlas JSON, Tiled maps and LDtk projects, from small files that the tests write.
#![cfg(all(feature = "aseprite", feature = "atlas-json", feature = "ldtk", feature = "tiled", feature = "headless"))]

mod aseprite;
mod aseprite_writer;
mod atlases;
mod damage;
mod ldtk;
mod map_pictures;
mod maps;
mod overrides;
mod tiled_json;
mod tiled_project;
mod tiles;

use std::io::Write;

use image::ImageEncoder;
use limn2d::{Art, Files, Frame, Result, Scene, Sheet};

use crate::oracle::draw;

type Texel = [u8; 4];

const CLEAR: Texel = [0; 4];
const RED: Texel = [255, 0, 0, 255];
const GREEN: Texel = [0, 255, 0, 255];
const BLUE: Texel = [0, 0, 255, 255];

/// An opaque colour that tells where it came from.
fn coded(x: u32, y: u32) -> Texel {
    [10 + 7 * x as u8, 10 + 7 * y as u8, 99, 255]
}

fn png(width: u32, height: u32, texel: impl Fn(u32, u32) -> Texel) -> Vec<u8> {
    let rgba: Vec<_> = (0..width * height).flat_map(|index| texel(index % width, index / width)).collect();
    let mut bytes = Vec::new();
    image::codecs::png::PngEncoder::new(&mut bytes)
        .write_image(&rgba, width, height, image::ColorType::Rgba8.into())
        .unwrap();
    bytes
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Files in memory. `sheet.png` is 32 by 32, of [`coded`] colours.
#[derive(Clone)]
struct Folder(Files);

impl Folder {
    fn new() -> Self {
        Self(Files::default()).with("sheet.png", png(32, 32, coded))
    }

    fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name, bytes.into());
        self
    }

    fn scene(&self, ron: &str) -> Result<Scene> {
        Scene::read("scene.ron", &mut self.clone().with("scene.ron", ron).0)
    }

    fn warnings(&self, ron: &str) -> Vec<String> {
        let (_, warnings) = Scene::read_with_warnings("scene.ron", &mut self.clone().with("scene.ron", ron).0).unwrap();
        warnings.iter().map(|warning| format!("{}: {}", warning.location, warning.message)).collect()
    }

    fn sheet(&self, name: &str) -> Result<Sheet> {
        let scene = self.scene(&format!("(nodes: [(name: \"it\", sprite: (atlas: {name:?}))])"))?;
        match &scene[scene.find("it")?].sprite.as_ref().unwrap().art {
            Art::Sheet(playback) => Ok(playback.sheet().clone()),
            other => panic!("{other:?} is not a sheet"),
        }
    }

    /// A clear 64 by 64 scene with `map.tmx` at its top left, in the node `map`.
    fn map(&self, tmx: &str) -> Result<Scene> {
        let ron = r#"(size: (64, 64), cameras: [(clear: "transparent")], nodes: [(name: "map", tilemap: (file: "map.tmx"))])"#;
        self.clone().with("map.tmx", tmx).scene(ron)
    }
}

/// A map whose one tileset cuts `sheet.png` into sixteen tiles of 8 by 8, with `tiles` as its notes on them.
fn tmx(attributes: &str, tiles: &str, layers: &str) -> String {
    let tileset = r#"<tileset firstgid="1" name="main" tilewidth="8" tileheight="8"><image source="sheet.png"/>"#;
    format!("<map {attributes}>\n{tileset}{tiles}</tileset>\n{layers}\n</map>")
}

const SQUARES: &str = r#"orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8""#;

/// A layer named `ground`.
fn csv_layer(width: usize, gids: &[u32]) -> String {
    let (height, csv) = (gids.len() / width, gids.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
    format!(r#"<layer name="ground" width="{width}" height="{height}"><data encoding="csv">{csv}</data></layer>"#)
}

fn texels(frame: &Frame) -> Vec<Texel> {
    let [x, y, w, h] = [frame.region.x, frame.region.y, frame.region.w, frame.region.h].map(u32::from);
    (0..w * h).map(|index| frame.image.pixel(x + index % w, y + index / w)).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, expected: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(expected.iter().all(|part| message.contains(part)), "expected {expected:?} in:\n{message}");
}
