//! More tiles than pixels.

use limn2d::Headless;

use super::{BLACK, WHITE, load};
use crate::oracle::{assert_matches, render};

#[test]
fn a_repeated_sprite_keeps_its_period_until_only_its_mean_can_be_seen() {
    let gl = &mut Headless::new().unwrap();
    let mut draw = |period: f32| {
        let sprite = r#"image: "halves.png", repeat: Both, anchor: (0, 0)"#;
        render(gl, &load(&format!("size: (2000, 2), nodes: [(scale: ({}, 1), sprite: ({sprite}))]", period / 512.0)))
    };
    assert_matches("period", &draw(4.0), 1, 0, |p| Some(if p.x % 4 < 2 { WHITE } else { BLACK }));
    for period in [1.3, 0.01] {
        assert_matches("mean", &draw(period), 1, 0, |_| Some([128, 128, 128, 255]));
    }
}

#[test]
#[cfg(feature = "tiled")]
fn a_map_seen_from_afar_shows_the_mean_of_its_tiles_in_few_quads() {
    use limn2d::macroquad::math::ivec2;

    use crate::oracle::pixels;

    // The left half is full, and the right half has a tile in every fourth cell.
    let gids = pixels(ivec2(256, 128)).map(|p| if p.x < 128 || (p.x + p.y) % 4 == 0 { "1" } else { "0" });
    let map = format!(
        r#"<map orientation="orthogonal" width="256" height="128" tilewidth="16" tileheight="16">
           <tileset firstgid="1" name="main" tilewidth="16" tileheight="16"><image source="block.png"/></tileset>
           <layer name="ground" width="256" height="128"><data encoding="csv">{}</data></layer></map>"#,
        Vec::from_iter(gids).join(",")
    );
    let mut files = super::files();
    files.insert("map.tmx", map.into_bytes());
    let mut scene = super::load_with(files, r#"size: (64, 32), nodes: [(scale: 0.015625, tilemap: "map.tmx")]"#);
    let gl = &mut Headless::new().unwrap();
    let mean = |x: i32| if x < 32 { WHITE } else { [64, 64, 64, 255] };
    assert_matches("afar", &render(gl, &scene), 1, 0, |p| Some(mean(p.x)));
    let stats = gl.draw(&scene, 64, 32).unwrap();
    assert!(stats.quads < 100 && stats.uploaded_texels == 0, "{stats:?}");

    let ground = scene.tiles_mut(scene.find("ground").unwrap()).unwrap();
    pixels(ivec2(4, 4)).for_each(|cell| ground.set(cell + 8, None).unwrap());
    assert_matches("changed", &render(gl, &scene), 1, 0, |p| Some(if p == ivec2(2, 2) { BLACK } else { mean(p.x) }));

    scene.node_mut("ground").unwrap().set_tint(limn2d::macroquad::color::Color::new(1.0, 0.0, 0.0, 1.0));
    assert_eq!(render(gl, &scene).pixel(9, 9), [255, 0, 0, 255]);
}
