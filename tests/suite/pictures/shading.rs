//! What goes through materials, targets and transparency.

use limn2d::Headless;

use super::{assert_same, load};
use crate::oracle::{BACKGROUND, assert_matches, at, over, render};

const MATERIALS: &str = r#"size: (48, 32), layers: ["FX", "UI"], materials: {
    "same": (fragment: "same.frag"), "mirror": (fragment: "mirror.frag"), "opaque": (fragment: "opaque.frag"),
    "sway": (fragment: "sway.frag"), "frame": (fragment: "frame.frag"),
    "data": (fragment: "data.frag", textures: {"Data": Image("data.png")}),
    "helper": (fragment: "helper.frag", textures: {"Data": Image("block.png")})}"#;

const LIGHT_AND_SHADE: &str = r##"(layers: ["FX"], children: [
    (position: (12, 16), shape: (circle: 10, color: "#804000", blend: Add)),
    (position: (24, 16), shape: (rect: (30, 6), color: "#20c04080")),
    (position: (28, 16), shape: (circle: 12, color: "#ff8040", blend: Multiply)),
    (position: (38, 12), shape: (circle: 8, color: "#4080ffc0", blend: Multiply))])"##;

#[test]
fn light_and_shade_survive_shaders_and_targets() {
    let gl = &mut Headless::new().unwrap();
    let mut draw = |cameras: &str, shown: &str| {
        let cameras = format!(r##"(layers: ["UI"], clear: "#6090c0"), {cameras}"##);
        render(gl, &load(&format!("{MATERIALS}, cameras: [{cameras}], nodes: [{LIGHT_AND_SHADE}, {shown}]")))
    };
    let expected = draw(r#"(layers: ["FX"])"#, "");
    assert_eq!(expected.pixel(26, 24), [0x60, 0x48, 0x30, 255]);
    let shown = |more: &str| format!(r#"(position: (24, 16), layers: ["UI"], sprite: (target: "fx", {more}))"#);
    for (name, cameras, shown) in [
        ("shader", r#"(layers: ["FX"], effects: [Shader("same")])"#, String::new()),
        ("two mirrors", r#"(layers: ["FX"], effects: [Shader("mirror"), Shader("mirror")])"#, String::new()),
        ("target", r#"(layers: ["FX"], target: "fx")"#, shown("")),
        ("target and material", r#"(layers: ["FX"], target: "fx")"#, shown(r#"material: "same""#)),
        ("mirrored target", r#"(layers: ["FX"], target: "fx", effects: [Shader("mirror")])"#, shown("flip_x: true")),
    ] {
        assert_same(name, &draw(cameras, &shown), &expected, 3);
    }
}

#[test]
fn shade_is_clipped_and_fades_with_its_group() {
    let gl = &mut Headless::new().unwrap();
    let shade = r#"(shape: (rect: (99, 99), color: "gray", blend: Multiply))"#;
    for effects in ["", r#"Shader("same")"#] {
        let mut draw = |node: &str| {
            let cameras = format!(r##"(layers: ["UI"], clear: "#80c040"), (effects: [{effects}])"##);
            render(gl, &load(&format!("{MATERIALS}, cameras: [{cameras}], nodes: [(position: (24, 16), {node})]")))
        };
        for form in ["rect: (20, 20)", "circle: 10"] {
            let clipped = draw(&format!(r#"clip: true, shape: ({form}, color: "transparent"), children: [{shade}]"#));
            assert_matches("clipped shade", &clipped, 1, 0, |p| match (p.x - 24).abs() + (p.y - 16).abs() {
                0..8 => Some([64, 96, 32, 255]),
                8..22 => None,
                _ => Some([128, 192, 64, 255]),
            });
        }
        let body = r#"(shape: (rect: (99, 99), anchor: (1, 0.5), color: "black"))"#;
        let faded = draw(&format!("flatten: true, opacity: 0.5, children: [{shade}, {body}]"));
        // The body hides the shade under it. A shader is given the shade apart from the picture, and so less exactly.
        let expected = |x: i32| if x < 24 { [64, 96, 32, 255] } else { [96, 144, 48, 255] };
        assert_matches("faded shade", &faded, 2, 0, |p| (effects.is_empty() || p.x >= 24).then(|| expected(p.x)));
    }
}

#[test]
fn a_transparent_picture_keeps_its_shade() {
    let gl = &mut Headless::new().unwrap();
    let shadow = r#"nodes: [(position: (20, 16), shape: (circle: 10, color: "gray", blend: Multiply))]"#;
    for effects in ["", r#"Shader("same")"#] {
        let mut draw = |clear: &str| {
            render(gl, &load(&format!("{MATERIALS}, cameras: [(clear: {clear:?}, effects: [{effects}])], {shadow}")))
        };
        let cut_out = draw("transparent");
        assert_matches("cut out", &draw("#204060"), 2, 0, |p| Some(over(at(&cut_out, p), BACKGROUND)));
    }
}

#[test]
fn a_material_sees_only_its_frame_of_a_sheet() {
    let gl = &mut Headless::new().unwrap();
    for (material, scale, filter, expected) in [
        ("sway", 3.0, "Linear", [0, 0, 255, 255]),
        ("sway", 3.0, "Nearest", [0, 0, 255, 255]),
        ("sway", 0.25, "Linear", [0, 0, 255, 255]),
        ("frame", 3.0, "Linear", [85, 170, 255, 255]),
    ] {
        let sprite =
            format!(r#"image: "sheet.png", grid: (16, 16), frame: 1, filter: {filter}, material: {material:?}"#);
        let scene = load(&format!("{MATERIALS}, nodes: [(position: (24, 16), scale: {scale}, sprite: ({sprite}))]"));
        let is_inside = |x: i32, middle: f32| (x as f32 + 0.5 - middle).abs() < 8.0 * scale;
        assert_matches(material, &render(gl, &scene), 1, 0, |p| {
            (is_inside(p.x, 24.0) && is_inside(p.y, 16.0)).then_some(expected)
        });
    }
}

#[test]
fn a_texture_keeps_its_colour_under_any_alpha() {
    let gl = &mut Headless::new().unwrap();
    let sprite = |filter: &str, scale: f32| {
        let sprite = format!(r#"image: "data.png", filter: {filter}, material: "opaque", tiled: (400, 400)"#);
        format!("nodes: [(position: (24, 16), scale: {scale}, sprite: ({sprite}))]")
    };
    for (fields, expected) in [
        (r#"cameras: [(effects: [Shader("data")])]"#.to_owned(), [200, 100, 50, 255]),
        (sprite("Nearest", 6.0), [200, 100, 50, 255]),
        (sprite("Linear", 6.0), [200, 100, 50, 255]),
        (sprite("Linear", 0.4), [200, 100, 50, 255]),
        (r#"cameras: [(effects: [Shader("helper")])]"#.to_owned(), [255; 4]),
    ] {
        assert_matches("data", &render(gl, &load(&format!("{MATERIALS}, {fields}"))), 0, 0, |_| Some(expected));
    }
}

#[test]
fn a_material_that_changes_nothing_gives_no_fringe() {
    let gl = &mut Headless::new().unwrap();
    for placing in ["scale: 1", "scale: 2.7, rotation: 20", "scale: 0.45"] {
        let mut draw = |material: &str| {
            let node = format!(r#"(position: (24, 16), {placing}, sprite: (image: "cut_out.png", {material}))"#);
            render(gl, &load(&format!("{MATERIALS}, nodes: [{node}]")))
        };
        assert_same(placing, &draw(r#"material: "same""#), &draw(""), 2);
    }
}

#[test]
fn a_shrunken_target_shows_the_mean_of_its_pixels() {
    let gl = &mut Headless::new().unwrap();
    for (scale, more) in [("0.23", ""), ("(0.4, 1)", ""), ("0.3", r#"material: "same""#)] {
        let scene = load(&format!(
            r#"{MATERIALS}, cameras: [(layers: ["UI"]), (layers: ["FX"], target: "fx")], nodes: [
                (position: (24, 16), layers: ["FX"], sprite: "stripes.png"),
                (position: (24, 16), scale: {scale}, layers: ["UI"], sprite: (target: "fx", {more}))]"#
        ));
        let is_inside = |x: i32, y: i32| (19..29).contains(&x) && (13..19).contains(&y);
        assert_matches("shrunken", &render(gl, &scene), 2, 0, |p| is_inside(p.x, p.y).then_some([128, 128, 128, 255]));
    }
}
