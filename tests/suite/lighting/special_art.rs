//! Art that is unlit, stands on a foot or has a normal map.

use limn2d::macroquad::prelude::{ivec2, vec2};
use limn2d::{Files, Scene};

use super::{SIZE, assert_red, falloff, lit, render, text};
use crate::oracle::{at, pixels};
use crate::project::Project;

#[test]
fn unlit_art_keeps_its_colours_and_its_place_in_the_order() {
    let nodes = r##"(position: (40, 50), unlit: true, children: [(shape: (rect: (40, 40), color: "#c86432"))]),
        (position: (60, 50), shape: (rect: (20, 20), color: "#c8c8c8")),
        (position: (120, 50), unlit: true, opacity: 0.5, shape: (rect: (20, 20), color: "#c80000"))"##;
    let picture = render(&lit(SIZE, r##"ambient: "#333333""##, nodes));
    assert_eq!(at(&picture, ivec2(30, 50)), [200, 100, 50, 255]);
    assert_red(&picture, ivec2(55, 50), 40.0);
    assert_red(&picture, ivec2(120, 50), 100.0 + 25.5);
    assert_red(&picture, ivec2(90, 50), 51.0);
}

#[test]
fn an_upright_node_casts_from_its_foot_and_is_lit_as_that_is() {
    let nodes = r#"(position: (20, 80), light: (radius: 400)),
        (position: (80, 80), layers: ["WALL"], foot: (12, 8), shape: (rect: (30, 70), anchor: (0.5, 1))),
        (position: (50, 55), layers: ["WALL"], shape: (circle: 4))"#;
    let picture = render(&lit(SIZE, "", nodes));
    let unshadowed = |p| falloff(vec2(20.0, 80.0), 400.0, p);
    assert_red(&picture, ivec2(130, 80), 0.0);
    assert_red(&picture, ivec2(130, 50), unshadowed(ivec2(130, 50)));
    // The disc's shadow passes behind it.
    assert_red(&picture, ivec2(60, 46), 0.0);
    assert_red(&picture, ivec2(80, 30), unshadowed(ivec2(80, 80)));
}

#[test]
fn a_normal_map_flips_and_turns_with_its_sprite() {
    let project = Project::new();
    image::RgbaImage::from_pixel(20, 20, [255; 4].into()).save(project.path("art.png")).unwrap();
    // It leans right by 0.6 and up by 0.48.
    image::RgbaImage::from_pixel(20, 20, [204, 189, 209, 255].into()).save(project.path("map.png")).unwrap();
    let poses = [("0", "", vec2(0.6, -0.48)), ("90", "", vec2(0.48, 0.6)), ("0", "flip_x: true", vec2(-0.6, -0.48))];
    for (rotation, flip, lean) in poses {
        let nodes = format!(
            r#"(position: (140, 30), light: (radius: 500, height: 60)),
            (position: (80, 50), rotation: {rotation}, sprite: (image: "art.png", normals: "map.png", {flip}))"#
        );
        let scene = project.load(text(SIZE, "", &nodes)).unwrap();
        scene.save(project.path("saved.ron")).unwrap();
        let picture = render(&Scene::read(project.path("saved.ron"), &mut Files::default()).unwrap());
        let cosine = lean.extend(0.64).dot(vec2(59.5, -20.5).extend(60.0).normalize());
        assert_red(&picture, ivec2(80, 50), cosine * falloff(vec2(140.0, 30.0), 500.0, ivec2(80, 50)));
        assert_red(&picture, ivec2(40, 50), falloff(vec2(140.0, 30.0), 500.0, ivec2(40, 50)));
    }
    let errors = project.errors(r#"Scene(nodes: [(sprite: (image: "art.png", normals: "dot.png"))])"#);
    assert!(errors[0].to_string().contains("same size"), "{errors:?}");
}

#[test]
fn art_that_faces_away_has_no_lit_rim() {
    let project = Project::new();
    image::RgbaImage::from_pixel(20, 20, [255; 4].into()).save(project.path("art.png")).unwrap();
    image::RgbaImage::from_pixel(20, 20, [0, 128, 128, 255].into()).save(project.path("map.png")).unwrap();
    let nodes = r#"(position: (140, 50), light: (radius: 500)),
        (position: (80, 50), sprite: (image: "art.png", normals: "map.png"))"#;
    let picture = render(&project.load(text(SIZE, "", nodes)).unwrap());
    pixels(ivec2(20, 20)).for_each(|p| assert_red(&picture, ivec2(70, 40) + p, 0.0));
}

#[test]
fn clips_and_flattening_apply_to_unlit_and_upright_art_and_to_lights() {
    let dim = r##"ambient: "#202020""##;
    for special in ["unlit: true", "foot: (4, 4), light: (radius: 20)"] {
        let clipped = |form: &str| {
            let art = format!(r#"({special}, shape: (circle: 45))"#);
            render(&lit(SIZE, dim, &format!(r#"(position: (80, 50), clip: true, shape: ({form}), children: [{art}])"#)))
        };
        for picture in ["circle: 25", "rect: (50, 50)"].map(clipped) {
            assert!(at(&picture, ivec2(102, 50))[0] > 200, "{special}");
            assert_red(&picture, ivec2(110, 50), 32.0);
        }
    }
    let faded = |child: &str| {
        render(&lit(SIZE, dim, &format!("(position: (80, 50), flatten: true, opacity: 0.5, children: [{child}])")))
    };
    let veiled = r#"(position: (80, 50), unlit: true, shape: (circle: 30), children: [
        (flatten: true, opacity: 0.5, shape: (circle: 20))])"#;
    assert_red(&render(&lit(SIZE, dim, veiled)), ivec2(80, 50), 255.0);
    assert_red(&faded("(unlit: true, shape: (circle: 20))"), ivec2(80, 50), (255.0 + 32.0) / 2.0);
    assert_red(
        &faded("(light: (radius: 90))"),
        ivec2(90, 50),
        32.0 + falloff(vec2(80.0, 50.0), 90.0, ivec2(90, 50)) / 2.0,
    );
}

#[test]
fn a_foot_shuts_no_light_in_and_is_lit_however_far_out_of_view() {
    let nodes = r#"(position: (80, 50), layers: ["WALL"], foot: (30, 12)), (position: (85, 52), light: (radius: 200))"#;
    assert_red(&render(&lit(SIZE, "", nodes)), ivec2(20, 20), falloff(vec2(85.0, 52.0), 200.0, ivec2(20, 20)));

    let tower = r#"(position: (80, 900), foot: (2, 2), shape: (rect: (20, 890), anchor: (0.5, 1))),
        (position: (100, 900), light: (radius: 80))"#;
    assert_red(&render(&lit(SIZE, "", tower)), ivec2(80, 50), 255.0 * 0.75 * 0.75);
}

#[test]
fn an_outer_stroke_is_lit_by_its_foot() {
    let nodes = r#"(position: (80, 50), foot: (2, 2), sprite: (image: "dot.png", stroke: (width: 30, align: Outer))),
        (position: (60, 50), light: (radius: 80))"#;
    let picture = render(&lit(SIZE, "", nodes));
    [ivec2(60, 50), ivec2(100, 50)].into_iter().for_each(|p| assert_red(&picture, p, 255.0 * 0.75 * 0.75));
}
