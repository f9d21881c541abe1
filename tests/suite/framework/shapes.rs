//! Shapes against their geometry, and sprites that are sliced or repeated against their texels.

use std::f32::consts::PI;

use limn2d::macroquad::math::{Vec2, vec2};
use limn2d::{Filter, Headless, Layout, Node, Scene, Sprite};

use super::{BLACK, image, ink, pixels, render, scene};

#[test]
fn each_shape_covers_its_area() {
    for (shape, area) in [
        ("rect: (30.5, 20.25)", 30.5 * 20.25),
        ("rect: (40, 30), radius: 10", 1200.0 - (4.0 - PI) * 100.0),
        ("circle: 17.3", PI * 17.3 * 17.3),
        ("polygon: [(-20, -20), (20, -20), (0, 0), (20, 20), (-20, 20)]", 1200.0),
        ("line: [(-20, -15), (20, 15)], width: 6", 50.0 * 6.0 + PI * 9.0),
        // Two legs, less the square they share on the inside, with half discs at the ends and a quarter at the joint.
        ("line: [(-20, 0), (10, 0), (10, 20)], width: 6", 50.0 * 6.0 - 9.0 + PI * 9.0 * 1.25),
        ("line: [(-25, 0), (25, 0)], width: 2", 50.0 * 2.0 + PI),
        ("rect: (50, 0.25)", 12.5),
    ] {
        for (placing, factor) in [("", 1.0), ("rotation: 33,", 1.0), ("scale: (-1.5, 0.8),", 1.2)] {
            let ron = format!("(size: (100, 100), nodes: [(position: (50.3, 49.6), {placing} shape: ({shape}))])");
            let covered = ink(&render(&scene(&ron)));
            assert!((covered / (area * factor) - 1.0).abs() < 0.025, "{placing} {shape} covers {covered}, not {area}");
        }
    }
}

#[test]
fn a_disc_has_a_smooth_edge_one_pixel_wide_at_any_zoom() {
    for zoom in [1.0, 40.0] {
        let radius = 40.0 / zoom;
        let ron = format!(
            "(size: (100, 100), cameras: [(zoom: {zoom})], nodes: [(position: (50, 50), shape: (circle: {radius}))])"
        );
        for (place, [red, ..]) in pixels(&render(&scene(&ron))) {
            let coverage = (40.5 - (place.as_vec2() + 0.5).distance(Vec2::splat(50.0))).clamp(0.0, 1.0);
            assert!((f32::from(red) / 255.0 - coverage).abs() < 0.15, "{red} at {place}, zoomed {zoom} times");
        }
    }
}

#[test]
fn a_turned_shape_has_no_pinholes_and_no_doubled_pixels() {
    let mut scene = scene(
        r##"(size: (200, 200), nodes: [(name: "card", position: (100, 100), shape: (rect: (140, 90), radius: 24, color: "#ffffff80"))])"##,
    );
    let (card, mut headless) = (scene.find("card").unwrap(), Headless::new().unwrap());
    for degrees in (0..60).map(|step| step as f32 * 1.37) {
        scene[card].rotation = degrees;
        let to_card = scene[card].transform().inverse();
        for (place, [red, ..]) in pixels(&headless.render(&scene, 200, 200).unwrap()) {
            let beyond_core = to_card.transform_point2(place.as_vec2() + 0.5).abs() - vec2(46.0, 21.0);
            assert!(beyond_core.max(Vec2::ZERO).length() > 22.0 || red == 128, "{red} at {place}, turned {degrees}");
        }
    }
}

fn texel(x: u32, y: u32) -> [u8; 4] {
    [40 + 40 * x as u8, 40 + 40 * y as u8, 0, 255]
}

/// A 5 by 5 sprite with no two texels alike, whose top left is at (10, 10).
fn laid_out(layout: Layout, filter: Filter) -> Scene {
    let mut scene = Scene::new(vec2(40.0, 40.0));
    let (layout, anchor, filter) = (Some(layout.into()), Some(Vec2::ZERO), Some(filter));
    scene.spawn(Node::new(Sprite { layout, anchor, filter, ..Sprite::new(image(5, 5, texel)) }).at(10.0, 10.0));
    scene
}

/// Checks every pixel, given the texel that belongs at each distance from the sprite's left and top.
fn assert_texels(scene: &Scene, column: impl Fn(i32) -> Option<i32>, row: impl Fn(i32) -> Option<i32>) {
    for (place, pixel) in pixels(&render(scene)) {
        let expected = column(place.x - 10).zip(row(place.y - 10)).map(|(x, y)| texel(x as u32, y as u32));
        assert_eq!(pixel, expected.unwrap_or(BLACK), "at {place}");
        assert_eq!(scene.on_screen(scene.size).pick(place.as_vec2()).is_some(), expected.is_some(), "at {place}");
    }
}

#[test]
fn a_nine_slice_keeps_its_borders_and_stretches_the_rest() {
    let scene = laid_out(Layout::Sliced { size: vec2(21.0, 12.0), borders: [1.0, 2.0, 3.0, 2.0] }, Filter::Nearest);
    let sliced = |length: i32, before: i32| {
        move |at: i32| (0..length).contains(&at).then(|| at.min(before).max(at - length + 5))
    };
    assert_texels(&scene, sliced(21, 1), sliced(12, 2));
}

#[test]
fn a_tiled_sprite_repeats_and_is_cut_off_at_its_size() {
    let tiled = |length: i32| move |at: i32| (0..length).contains(&at).then_some(at % 5);
    for filter in [Filter::Nearest, Filter::Linear] {
        assert_texels(&laid_out(Layout::Tiled(vec2(23.0, 7.0)), filter), tiled(23), tiled(7));
    }
}

#[test]
fn an_endless_sprite_fills_the_view_however_far_the_camera_goes() {
    for travelled in [0, -1003, 500_002] {
        let mut scene = laid_out(Layout::Tiled(vec2(f32::INFINITY, 5.0)), Filter::Nearest);
        scene.cameras[0].position.x += travelled as f32;
        assert_texels(&scene, |at| Some((at + travelled).rem_euclid(5)), |at| (0..5).contains(&at).then_some(at));
    }
}
