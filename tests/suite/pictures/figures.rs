//! Lines, polygons and discs of any size, against their geometry.

use limn2d::macroquad::math::{Vec2, vec2};
use limn2d::{Headless, Image};

use super::{assert_same, load, reds};
use crate::oracle::render;

/// Each pixel must be as white as its centre is deep inside the shape.
#[track_caller]
fn assert_edge(name: &str, picture: &Image, tolerance: f32, depth: impl Fn(Vec2) -> f32) {
    for (p, red) in reds(picture) {
        let expected = (depth(p.as_vec2() + 0.5) + 0.5).clamp(0.0, 1.0);
        assert!((red - expected).abs() < tolerance, "{name}: {red} at {p}, not {expected}");
    }
}

fn distance_to_line(points: &[Vec2], from: Vec2) -> f32 {
    let to_leg =
        |&[a, b]: &[Vec2; 2]| from.distance(a.lerp(b, ((from - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)));
    points.array_windows().map(to_leg).fold(f32::MAX, f32::min)
}

#[test]
fn a_line_has_its_width_and_round_joints_in_any_units() {
    let gl = &mut Headless::new().unwrap();
    let turning_back = [vec2(12.0, 12.0), vec2(48.0, 30.0), vec2(12.0, 12.0)];
    let short_legs = [vec2(30.0, 30.0), vec2(32.0, 30.0), vec2(32.0, 33.0), vec2(29.0, 31.0)];
    let zigzag = [vec2(10.0, 50.0), vec2(25.0, 12.0), vec2(40.0, 50.0), vec2(54.0, 44.0)];
    for points in [&turning_back[..], &short_legs, &zigzag] {
        for scale in [1.0, 4096.0, 1.0 / 1024.0] {
            let line = Vec::from_iter(points.iter().map(|point| (point.x / scale, point.y / scale)));
            let shape = format!("line: {line:?}, width: {}", 14.0 / scale);
            let scene = load(&format!("size: (64, 64), nodes: [(scale: {scale}, shape: ({shape}))]"));
            // Where two edges share a pixel, both count.
            assert_edge(&shape, &render(gl, &scene), 0.56, |at| 7.0 - distance_to_line(points, at));
        }
    }
}

#[test]
fn a_huge_shape_has_an_edge_one_pixel_wide_with_no_seams() {
    let gl = &mut Headless::new().unwrap();
    let mut draw = |node: &str| render(gl, &load(&format!("size: (300, 80), nodes: [({node})]")));
    for (radius, rotation) in [(600.0, 0.0), (5000.0, 0.0), (5000.0, 31.0), (20_000.0, 0.0)] {
        let centre = vec2(150.0, 40.0 + radius);
        let picture = draw(&format!("position: (150, {}), rotation: {rotation}, shape: (circle: {radius})", centre.y));
        // Béziers stray from a circle by 0.0002 of its radius.
        if rotation == 0.0 {
            assert_edge(&format!("disc {radius}"), &picture, 0.3, |at| radius - at.distance(centre));
        }
        assert!(reds(&picture).filter(|(_, red)| (0.02..0.98).contains(red)).count() < 3 * 300, "{radius}");
    }
    let picture = draw("shape: (polygon: [(-80000, -20000), (80000, 20000), (0, 90000)])");
    assert_edge("polygon", &picture, 0.12, |at| vec2(4.0, 1.0).normalize().perp_dot(at));
    let picture = draw("position: (0, 20), shape: (rect: (90000, 9000), radius: 3000, anchor: (0.5, 0))");
    assert_edge("rounded", &picture, 0.02, |at| at.y - 20.0);
}

#[test]
fn far_points_change_neither_a_figure_nor_its_ring_nor_picking() {
    let gl = &mut Headless::new().unwrap();
    for (near, far) in [
        (
            "line: [(0, 70), (100, 10), (200, 70), (340, 10)], width: 3",
            "line: [(-9000, -700), (-30, 70), (0, 70), (100, 10), (200, 70), (340, 10), (1e6, 100), (1e6, 5000)], width: 3",
        ),
        (
            "polygon: [(-40, 30), (150, 10), (340, 60), (340, 130), (-40, 130)]",
            "polygon: [(-40, 30), (150, 10), (340, 60), (1e5, 1e5), (-1e5, 1e5)]",
        ),
        ("rect: (400, 200), anchor: (0.5, -0.2)", "rect: (4000, 2000), anchor: (0.95, -0.02)"),
    ] {
        let scene = |shape: &str| {
            let shape = shape.replace("[(0, 70)", "[(-30, 70), (0, 70)");
            load(&format!(r#"size: (300, 80), nodes: [(outline: (color: "blue", width: 4), shape: ({shape}))]"#))
        };
        let (near, far, name) = (scene(near), scene(far), &near[..4]);
        let picture = render(gl, &far);
        assert_same(name, &picture, &render(gl, &near), 40);
        assert!(picture.rgba().as_chunks().0.contains(&[0, 0, 255, 255]), "the {name} has no ring");
        for (p, red) in reds(&picture).step_by(37).filter(|(_, red)| red.fract() == 0.0) {
            assert_eq!(far.on_screen(far.size).pick(p.as_vec2()).is_some(), red == 1.0, "{name} at {p}");
        }
    }
}

#[test]
fn a_ring_that_a_zoom_takes_past_its_limit_is_refused() {
    let gl = &mut Headless::new().unwrap();
    let mut scene = load(
        r#"size: (8, 8), cameras: [(name: "main", zoom: 20, effects: [Outline(width: 100, units: World)])],
           nodes: [(layers: ["OUTLINE"], shape: (circle: 1))]"#,
    );
    let message = gl.draw(&scene, 8, 8).unwrap_err().to_string();
    assert!(message.contains(r#"camera "main" would reach 2000 pixels"#) && message.contains("1900"), "{message}");
    scene.cameras[0].zoom = 2.0;
    assert_eq!(render(gl, &scene).pixel(7, 7), [255; 4]);
}
