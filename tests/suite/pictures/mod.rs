//! Pictures that are easily a little wrong, and changes to a scene that must not change its picture.
#![cfg(feature = "headless")]

mod figures;
mod invariants;
mod limits;
mod pixel_art;
mod shading;
mod tiles;

use limn2d::macroquad::math::{IVec2, ivec2};
use limn2d::{Files, Image, Scene};

use crate::oracle::{assert_matches, at, image, pixels, size_of};

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// The files that the scenes here can name.
fn files() -> Files {
    let mut files = Files::default();
    let mut add = |name: &str, size: IVec2, texel: fn(IVec2) -> [u8; 4]| {
        let art = image::RgbaImage::from_raw(size.x as u32, size.y as u32, image(size, texel).rgba().into()).unwrap();
        let mut png = std::io::Cursor::new(Vec::new());
        art.write_to(&mut png, image::ImageFormat::Png).unwrap();
        files.insert(name, png.into_inner());
    };
    add("block.png", ivec2(16, 16), |_| WHITE);
    add("stripes.png", ivec2(64, 32), |p| if p.x % 2 == 0 { WHITE } else { BLACK });
    add("halves.png", ivec2(512, 2), |p| if p.x < 256 { WHITE } else { BLACK });
    add("sheet.png", ivec2(48, 16), |p| if p.x / 16 == 1 { [0, 0, 255, 255] } else { [255, 0, 0, 255] });
    add("data.png", ivec2(8, 8), |p| [200, 100, 50, p.x as u8]);
    add("cut_out.png", ivec2(16, 16), |p| if p.x % 3 == 1 && p.y > 4 { [0, 0, 255, 255] } else { [255, 0, 0, 0] });
    add("dots.png", ivec2(9, 6), |p| [p.x as u8 * 28, p.y as u8 * 50, 90, if p.x % 4 == 3 { 128 } else { 255 }]);
    for (name, declarations, color) in [
        ("same.frag", "", "texture2D(Texture, uv) * color"),
        ("mirror.frag", "", "texture2D(Texture, vec2(1.0 - uv.x, uv.y))"),
        ("opaque.frag", "", "vec4(texture2D(Texture, uv).rgb, 1.0)"),
        ("sway.frag", "", "texture2D(Texture, uv + vec2(sin(uv.y * 20.0) * 0.2, 0.0))"),
        ("frame.frag", "uniform vec4 FrameRect;", "vec4(FrameRect.xzw, 1.0)"),
        ("data.frag", "uniform sampler2D Data;", "vec4(texture2D( Data, uv).rgb, 1.0)"),
        ("helper.frag", "uniform sampler2D Data; vec4 tap(sampler2D s) { return texture2D(s, uv); }", "tap(Data)"),
    ] {
        let head =
            "#version 100\nprecision highp float;\nvarying vec2 uv;\nvarying vec4 color;\nuniform sampler2D Texture;";
        files.insert(name, format!("{head}\n{declarations}\nvoid main() {{ gl_FragColor = {color}; }}\n").into_bytes());
    }
    files
}

/// From the fields of a scene.
fn load(fields: &str) -> Scene {
    load_with(files(), fields)
}

fn load_with(mut files: Files, fields: &str) -> Scene {
    files.insert("scene.ron", format!("({fields})").into_bytes());
    Scene::read("scene.ron", &mut files).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_same(name: &str, actual: &Image, expected: &Image, tolerance: u8) {
    assert_matches(name, actual, tolerance, 0, |p| Some(at(expected, p)));
}

/// The red of each pixel, from 0 to 1, with its place.
fn reds(picture: &Image) -> impl Iterator<Item = (IVec2, f32)> {
    pixels(size_of(picture)).map(|p| (p, f32::from(at(picture, p)[0]) / 255.0))
}
