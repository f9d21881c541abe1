//! What games rely on: picking, cameras, order, text, shapes and motion, against values worked out by hand.

mod cameras;
mod compositing;
#[cfg(feature = "text")]
mod glyphs;
#[cfg(feature = "text")]
mod languages;
mod motion;
mod order;
mod picking;
mod shapes;
mod text;

use limn2d::macroquad::math::{IVec2, Vec2, ivec2};
use limn2d::{Image, Scene};

use crate::oracle::{self, draw as render};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn scene(ron: &str) -> Scene {
    Scene::from_ron(ron).unwrap()
}

fn image(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    oracle::image(ivec2(width as i32, height as i32), |p| pixel(p.x as u32, p.y as u32))
}

/// Each pixel's place and colour, along the rows.
fn pixels(picture: &Image) -> impl Iterator<Item = (IVec2, [u8; 4])> {
    oracle::pixels(oracle::size_of(picture)).map(|p| (p, oracle::at(picture, p)))
}

/// The first pixel of a colour.
fn locate(picture: &Image, color: [u8; 4]) -> IVec2 {
    pixels(picture).find(|(_, pixel)| *pixel == color).unwrap_or_else(|| panic!("nothing is {color:?}")).0
}

/// The area in pixels that white covers, on black.
fn ink(picture: &Image) -> f32 {
    pixels(picture).map(|(_, [red, ..])| f32::from(red) / 255.0).sum()
}

#[track_caller]
fn assert_near(found: Vec2, expected: Vec2, tolerance: f32) {
    assert!(found.abs_diff_eq(expected, tolerance), "{found} is not within {tolerance} of {expected}");
}
