//! The shaders of the two classic techniques, against their formulas on a 20x20 square.

use limn2d::{Headless, Image};

use crate::project::Project;

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn render(fields: &str, sprite: &str) -> Image {
    let project = Project::new();
    image::RgbaImage::from_pixel(20, 20, WHITE.into()).save(project.path("square.png")).unwrap();
    for shader in std::fs::read_dir("shaders/classic").unwrap().map(Result::unwrap) {
        std::fs::copy(shader.path(), project.folder().join(shader.file_name())).unwrap();
    }
    let node = format!(r#"(position: (20, 20), layers: ["OUTLINE"], sprite: (image: "square.png", {sprite}))"#);
    let scene = project.load(format!("(size: (40, 40), {fields}, nodes: [{node}])")).unwrap();
    Headless::new().unwrap().render(&scene, 40, 40).unwrap()
}

/// Checks the middle row and column, given the colour at each distance outside the square's edge.
fn assert_crosses(picture: &Image, expected: impl Fn(i32) -> [u8; 4]) {
    for along in 0..40 {
        let outside = (10 - along as i32).max(along as i32 - 29);
        assert_eq!([picture.pixel(along, 20), picture.pixel(20, along)], [expected(outside); 2], "at {along}");
    }
}

#[test]
fn the_outer_outline_lies_round_the_art() {
    let fields = r#"
        materials: {
            "dilate": (fragment: "dilate.frag", uniforms: {"Width": 3, "Color": "red"}),
            "blend": (fragment: "blend.frag", textures: {"Ring": Target("stroke")}),
        },
        cameras: [(layers: ["OUTLINE"], target: "stroke", effects: [Shader("dilate")]), (effects: [Shader("blend")])]"#;
    assert_crosses(&render(fields, ""), |outside| match outside {
        ..=0 => WHITE,
        1..=3 => RED,
        _ => BLACK,
    });
}

#[test]
fn the_inner_outlines_lie_inside_it() {
    for shader in ["inner.frag", "inner_smooth.frag"] {
        let material = format!(r#"(fragment: "{shader}", uniforms: {{"Width": 3, "LineColor": "red"}})"#);
        let picture = render(&format!(r#"materials: {{"line": {material}}}, cameras: [()]"#), r#"material: "line""#);
        assert_crosses(&picture, |outside| match outside {
            ..=-3 => WHITE,
            -2..=0 => RED,
            _ => BLACK,
        });
    }
}
