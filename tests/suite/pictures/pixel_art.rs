//! Hard-edged art at scales and places that miss the pixel grid.

use limn2d::Headless;

use super::{BLACK, WHITE, assert_same, load, reds};
use crate::oracle::{assert_matches, render};

#[test]
fn sprites_that_touch_leave_no_gap_and_do_not_overlap() {
    let gl = &mut Headless::new().unwrap();
    for (filter, sprite, turn) in [
        ("Nearest", "", 0),
        ("Nearest", "flip_x: true, anchor: (0.3, 1)", 0),
        ("Nearest", "size: (16, 16), slice: 3", 90),
        ("Nearest", "tiled: (16, 16)", 0),
        ("Sharp", "", 0),
    ] {
        let block = |n: i32| format!(r#"(prefab: "block", position: ({}, {}))"#, n % 7 * 16 - 40, n / 7 * 16 - 40);
        let scene = load(&format!(
            r##"size: (48, 48), filter: {filter},
               prefabs: {{"block": (sprite: (image: "block.png", tint: "#ffffff80", {sprite}))}},
               nodes: [(position: (24.3, 24), rotation: {turn}, children: [{}])]"##,
            Vec::from_iter((0..49).map(block)).join(",")
        ));
        for side in [48, 53, 64, 72, 77, 205] {
            let picture = gl.render(&scene, side, side).unwrap();
            assert_matches(&format!("wall {filter} {turn} {side}"), &picture, 1, 0, |_| Some([128, 128, 128, 255]));
        }
    }
    let odd_and_even = load(
        r#"size: (31, 16), filter: Nearest, nodes: [(position: (7.5, 8), sprite: (image: "block.png", size: (15, 16))),
                                                    (position: (23, 8), sprite: "block.png")]"#,
    );
    assert_matches("odd and even", &render(gl, &odd_and_even), 0, 0, |_| Some(WHITE));
}

#[test]
fn upright_shapes_lie_on_whole_pixels() {
    let gl = &mut Headless::new().unwrap();
    for (shape, area) in [
        ("rect: (15, 7)", 105),
        ("rect: (10, 6), anchor: (0.25, 0.25)", 60),
        ("line: [(-5, 0), (5, 0)]", 11),
        ("polygon: [(-2.5, -1.5), (2.5, -1.5), (2.5, 1.5), (-2.5, 1.5)]", 15),
    ] {
        let scene =
            load(&format!("size: (32, 32), filter: Nearest, nodes: [(position: (16.3, 16), shape: ({shape}))]"));
        let picture = render(gl, &scene);
        assert_eq!(reds(&picture).filter(|(_, red)| *red > 0.0).count(), area, "{shape}");
        assert_eq!(reds(&picture).filter(|(_, red)| *red == 1.0).count(), area, "{shape}");
    }
    let scene = load("size: (32, 32), filter: Nearest, nodes: [(position: (16, 16), shape: (rect: (15, 7)))]");
    assert!(reds(&gl.render(&scene, 43, 43).unwrap()).all(|(_, red)| red.fract() == 0.0));
}

#[test]
#[cfg(feature = "text")]
fn a_line_of_text_starts_on_a_whole_pixel_however_it_is_aligned() {
    let gl = &mut Headless::new().unwrap();
    let mut draw = |style: &str| {
        let text = format!(r#"(position: (40, 12), text: (text: "Hill", size: 12, {style}))"#);
        let picture = render(gl, &load(&format!("size: (80, 24), filter: Nearest, nodes: [{text}]")));
        Vec::from_iter(reds(&picture).map(|(_, red)| red).filter(|&red| red > 0.0))
    };
    let expected = draw("wrap: 60");
    assert!(expected.len() > 20);
    for style in ["wrap: 61", "", "wrap: 61, align: Center", "wrap: 60, align: Right"] {
        assert_eq!(draw(style), expected, "{style}");
    }
}

#[test]
fn sharp_texels_are_even_at_any_zoom_and_hard_at_a_whole_one() {
    let gl = &mut Headless::new().unwrap();
    let mut draw = |filter: &str, zoom: f32| {
        let stripes = r#"nodes: [(position: (30, 4), sprite: "stripes.png")]"#;
        render(gl, &load(&format!("size: (60, 8), filter: {filter}, cameras: [(zoom: {zoom})], {stripes}")))
    };
    for zoom in [1.3, 2.2, 5.75] {
        // How much white lies between the middle of the stripes and `x`.
        let white = |x: f32| {
            let pairs = (x / (2.0 * zoom)).floor();
            pairs * zoom + (x - pairs * 2.0 * zoom).min(zoom)
        };
        // Pixel art keeps the world's origin on a whole pixel, which moves the stripes by up to half of one.
        let middle = 30.0 + 30.0 * zoom - (30.0 * zoom).round();
        for (p, red) in reds(&draw("Sharp", zoom)) {
            let left = p.x as f32 - middle;
            assert!((red - (white(left + 1.0) - white(left))).abs() < 0.03, "{red} at {p}, zoomed {zoom} times");
        }
    }
    let whole = draw("Sharp", 3.0);
    assert_same("whole zoom", &whole, &draw("Nearest", 3.0), 0);
    assert_eq!([whole.pixel(29, 0), whole.pixel(30, 0)], [BLACK, WHITE]);
}
