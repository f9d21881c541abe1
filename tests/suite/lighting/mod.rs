//! `Lighting` against its formula and its rules.

mod rays;
mod special_art;

use limn2d::macroquad::prelude::{IVec2, Vec2, WHITE, ivec2, vec2};
use limn2d::{Files, Headless, Image, Light, Node, Scene};

use crate::oracle::{at, pixels};
use crate::project::Project;

const SIZE: IVec2 = ivec2(160, 100);

/// A white scene, in which the `WALL` layer casts.
fn text(size: IVec2, settings: &str, nodes: &str) -> String {
    format!(
        r#"Scene(size: ({}, {}), layers: ["WALL"], nodes: [{nodes}],
            cameras: [(clear: "white", effects: [Lighting(shadows: ["WALL"], {settings})])])"#,
        size.x, size.y
    )
}

fn lit(size: IVec2, settings: &str, nodes: &str) -> Scene {
    Project::new().load(text(size, settings, nodes)).unwrap()
}

fn render(scene: &Scene) -> Image {
    Headless::new().unwrap().render(scene, scene.size.x as u32, scene.size.y as u32).unwrap()
}

/// From 0 to 255.
fn falloff(light: Vec2, radius: f32, p: IVec2) -> f32 {
    255.0 * (1.0 - light.distance(p.as_vec2() + 0.5) / radius).max(0.0).powi(2)
}

#[track_caller]
fn assert_red(picture: &Image, p: IVec2, expected: f32) {
    let found = at(picture, p)[0];
    assert!((f32::from(found) - expected).abs() <= 3.0, "{found} at {p} should be {expected}");
}

#[test]
fn the_picture_is_multiplied_by_the_ambient_and_the_lights() {
    let nodes = r##"(shape: (rect: (400, 400), color: "#786450")),
        (position: (50, 50), light: (color: "#ff8000", radius: 90, intensity: 1.8)),
        (position: (120, 30), scale: 2, opacity: 0.5, light: (color: "#00ffff", radius: 30))"##;
    let picture = render(&lit(SIZE, r##"ambient: "#202838""##, nodes));
    for p in pixels(SIZE) {
        let (warm, cool) = (1.8 * falloff(vec2(50.0, 50.0), 90.0, p), 0.5 * falloff(vec2(120.0, 30.0), 60.0, p));
        let light = [32.0 + warm, 40.0 + warm * 128.0 / 255.0 + cool, 56.0 + cool];
        for ((found, base), light) in at(&picture, p).into_iter().zip([120.0, 100.0, 80.0]).zip(light) {
            assert!((f32::from(found) - base * light / 255.0).abs() <= 2.5, "at {p}");
        }
    }
}

#[test]
fn two_hundred_dim_lights_add_up() {
    let picture = render(&lit(SIZE, "", &"(position: (80, 50), light: (radius: 90, intensity: 0.004)),".repeat(200)));
    pixels(SIZE).for_each(|p| assert_red(&picture, p, 0.8 * falloff(vec2(80.0, 50.0), 90.0, p)));
}

#[test]
fn each_of_hundreds_of_lights_has_its_own_shadows() {
    // Each light is in a cell of its own, with a wall on one side or the other.
    let cells = pixels(ivec2(20, 15)).map(|cell| (cell * 40 + 20, if (cell.x + cell.y / 2) % 3 == 0 { -1 } else { 1 }));
    let cell = |(IVec2 { x, y }, side): (IVec2, i32)| {
        let (size, wall) = (x / 40 % 2, x + 6 * side);
        format!(
            r#"(position: ({x}, {y}), light: (radius: 19, size: {size})),
            (position: ({wall}, {y}), layers: ["WALL"], shape: (rect: (2, 12))),"#
        )
    };
    let picture = render(&lit(ivec2(800, 600), "", &String::from_iter(cells.clone().map(cell))));
    for (centre, side) in cells {
        let [behind, open] = [side, -side].map(|side| centre + ivec2(10 * side, 0));
        assert_red(&picture, behind, 0.0);
        assert_red(&picture, open, falloff(centre.as_vec2(), 19.0, open));
    }
}

#[test]
fn a_light_whose_disc_is_far_wider_than_the_view_still_shines() {
    let nodes = r#"(position: (80, 50), light: (radius: 3000, size: 900)),
        (position: (20, 20), layers: ["WALL"], shape: (rect: (3, 3)))"#;
    let (picture, p) = (render(&lit(SIZE, "", nodes)), ivec2(140, 20));
    assert!(f32::from(at(&picture, p)[0]) > 0.9 * falloff(vec2(80.0, 50.0), 3000.0, p));
}

#[test]
fn a_caster_is_lit_and_a_light_ignores_its_own_ancestors() {
    let picture = |light: &str| {
        let nodes = format!(
            r#"(position: (20, 50), layers: ["WALL"], shape: (circle: 8), children: [(light: (radius: 300, {light}))]),
            (position: (70, 50), layers: ["WALL"], shape: (rect: (20, 20))),
            (position: (110, 50), layers: ["WALL"], shape: (polygon: [(-5, -5), (-5, 5), (5, 0)]))"#
        );
        render(&lit(SIZE, "", &nodes))
    };
    let (shadowed, plain) = (picture(""), picture("shadows: false"));
    for (x, is_lit) in [(45, true), (62, true), (77, true), (82, false), (108, false), (150, false)] {
        let full = falloff(vec2(20.0, 50.0), 300.0, ivec2(x, 50));
        assert_red(&shadowed, ivec2(x, 50), if is_lit { full } else { 0.0 });
        assert_red(&plain, ivec2(x, 50), full);
    }
}

#[test]
fn polygons_cast_whichever_way_they_wind_or_are_mirrored() {
    for (points, scale) in
        [("(-9, -9), (-9, 9), (9, 0)", 1), ("(-9, 9), (-9, -9), (9, 0)", 1), ("(9, 9), (9, -9), (-9, 0)", -1)]
    {
        let nodes = format!(
            r#"(position: (20, 50), light: (radius: 300)),
            (position: (70, 50), scale: ({scale}, 1), layers: ["WALL"], shape: (polygon: [{points}]))"#
        );
        let picture = render(&lit(SIZE, "", &nodes));
        assert_red(&picture, ivec2(66, 50), falloff(vec2(20.0, 50.0), 300.0, ivec2(66, 50)));
        assert_red(&picture, ivec2(90, 50), 0.0);
    }
}

#[test]
fn tiles_are_one_caster_that_leaks_at_no_seam_or_corner() {
    let project = Project::new();
    image::RgbaImage::from_pixel(10, 10, [255; 4].into()).save(project.path("tile.png")).unwrap();
    // A wall two tiles thick along the top, and below it a stair of tiles that touch only at their corners.
    let cells: Vec<_> = pixels(ivec2(16, 10)).map(|p| if p.y < 2 || p.x == p.y + 2 { "1" } else { "0" }).collect();
    let map = format!(
        r#"<map orientation="orthogonal" width="16" height="10" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="1" columns="1">
        <image source="tile.png" width="10" height="10"/></tileset>
        <layer name="walls" width="16" height="10"><data encoding="csv">{}</data></layer></map>"#,
        cells.join(",")
    );
    project.write("map.tmx", map);
    let nodes = r#"(layers: ["WALL"], tilemap: "map.tmx"), (position: (110, 40), light: (radius: 400))"#;
    let picture = render(&project.load(text(SIZE, "", nodes)).unwrap());
    for p in pixels(SIZE) {
        if p.y >= 20 && p.x / 10 < p.y / 10 + 2 {
            assert_eq!(at(&picture, p)[0], 0, "at {p}");
        } else if (3..20).contains(&p.y) && p.x > 50 && p.x < 157 {
            assert_red(&picture, p, falloff(vec2(110.0, 40.0), 400.0, p));
        }
    }
}

#[test]
fn each_camera_sees_the_lights_on_its_own_layers() {
    let camera = |x: f32, layer: &str| {
        format!(
            r#"(viewport: ({x}, 0, 0.5, 1), layers: ["{layer}"], clear: "white", effects: [Lighting(shadows: ["WALL"])])"#
        )
    };
    let scene = format!(
        r#"Scene(size: (160, 100), layers: ["A", "B", "WALL"], cameras: [{}, {}], nodes: [
            (position: (80, 20), layers: ["A"], light: (color: "red", radius: 200)),
            (position: (80, 80), layers: ["B"], light: (color: "blue", radius: 200)),
            (position: (80, 50), layers: ["WALL"], shape: (rect: (200, 4)))])"#,
        camera(0.0, "A"),
        camera(0.5, "B")
    );
    let picture = render(&Project::new().load(scene).unwrap());
    let channels = |x, y| at(&picture, ivec2(x, y)).map(|channel| channel > 0);
    assert_eq!([channels(40, 30), channels(40, 70)], [[true, false, false, true], [false, false, false, true]]);
    assert_eq!([channels(120, 30), channels(120, 70)], [[false, false, false, true], [false, false, true, true]]);
}

#[test]
fn a_cone_and_an_image_turn_with_their_node() {
    let cone = render(&lit(SIZE, "", "(position: (80, 20), rotation: 90, light: (radius: 200, cone: 60))"));
    assert_red(&cone, ivec2(90, 70), falloff(vec2(80.0, 20.0), 200.0, ivec2(90, 70)));
    assert_red(&cone, ivec2(112, 70), 0.0);
    assert_red(&cone, ivec2(80, 10), 0.0);

    // The red of `dot.png` rises by 32 with each of its 8 columns.
    let image = render(&lit(SIZE, "", r#"(position: (80, 50), rotation: 90, light: (radius: 40, image: "dot.png"))"#));
    assert_red(&image, ivec2(115, 74), (64.5 / 10.0 - 0.5) * 32.0);
    assert_red(&image, ivec2(125, 74), 0.0);
}

#[test]
fn the_suns_shadows_have_a_direction_and_a_length() {
    let nodes = r#"(position: (-10, 50), layers: ["WALL"], shape: (rect: (10, 20))),
        (position: (100, 50), layers: ["WALL"], shape: (rect: (20, 20)))"#;
    let picture = render(&lit(SIZE, r##"ambient: "#282828", sun: (color: "#a0a0a0", angle: 0, length: 30)"##, nodes));
    for (x, y, expected) in [(20, 50, 40), (30, 50, 200), (105, 50, 200), (135, 50, 40), (135, 63, 200), (143, 50, 200)]
    {
        assert_red(&picture, ivec2(x, y), expected as f32);
    }
}

#[test]
fn only_what_a_clip_leaves_casts() {
    let picture = |nodes: &str| render(&lit(SIZE, "", &format!("(position: (20, 50), light: (radius: 300)), {nodes}")));
    let wall =
        |y: f32, height: f32| format!(r#"(position: (0, {y}), layers: ["WALL"], shape: (rect: (10, {height})))"#);
    let clip = |form: &str, y: f32, child: &str| {
        format!(r#"(position: (0, {y}), clip: true, shape: ({form}, color: "transparent"), children: [{child}])"#)
    };
    let placed = |node: String| picture(&format!("(position: (70, 50), children: [{node}])"));
    let (expected, tall) = (placed(wall(0.0, 20.0)), wall(0.0, 90.0));
    for clipped in [
        clip("rect: (40, 20)", 0.0, &tall),
        clip("rect: (10, 20)", 0.0, &tall),
        clip("polygon: [(-20, -10), (20, -10), (30, 0), (20, 10), (-20, 10)]", 0.0, &tall),
        clip("rect: (60, 40), radius: 8", -10.0, &clip("rect: (60, 40), radius: 8", 20.0, &tall)),
    ] {
        let found = placed(clipped.clone());
        let wrong = pixels(SIZE).filter(|&p| at(&found, p)[0].abs_diff(at(&expected, p)[0]) > 40).count();
        assert!(wrong < 30, "{wrong} pixels differ under {clipped}");
    }
}

#[test]
fn the_frame_that_shows_is_the_one_that_casts() {
    let project = Project::new();
    let half_opaque = image::RgbaImage::from_fn(40, 20, |x, _| [255, 255, 255, if x < 20 { 255 } else { 0 }].into());
    half_opaque.save(project.path("frames.png")).unwrap();
    let nodes = r#"(position: (20, 50), light: (radius: 300)), (position: (70, 50), layers: ["WALL"],
        sprite: (image: "frames.png", grid: (20, 20), animation: "a", animations: {"a": (frames: [0, 1], fps: 1)}))"#;
    let mut scene = project.load(text(SIZE, "", nodes)).unwrap();
    assert_red(&render(&scene), ivec2(100, 50), 0.0);
    scene.update(1.5);
    assert_red(&render(&scene), ivec2(100, 50), falloff(vec2(20.0, 50.0), 300.0, ivec2(100, 50)));
}

#[test]
fn light_lies_on_the_pixels_of_an_integer_scene() {
    let mut scene = lit(SIZE, "", "(position: (50, 50), light: (radius: 90))");
    scene.fit = limn2d::Fit::Integer;
    let enlarged = Headless::new().unwrap().render(&scene, 480, 300).unwrap();
    pixels(SIZE * 3).for_each(|p| assert_eq!(at(&enlarged, p), at(&enlarged, p / 3 * 3)));
    assert_red(&enlarged, ivec2(180, 150), falloff(vec2(50.0, 50.0), 90.0, ivec2(60, 50)));
}

#[test]
fn a_tween_moves_a_lights_colour_and_the_ambient() {
    let mut scene = Scene::from_ron(
        r##"(size: (160, 100),
            cameras: [(clear: "white", effects: [Lighting()], tweens: [(to: Lighting(ambient: "#400000"))])],
            nodes: [(position: (50, 50), light: (color: "blue", radius: 90), tweens: [(to: (tint: "red"))])])"##,
    )
    .unwrap();
    scene.update(0.25);
    assert_red(&render(&scene), ivec2(60, 50), 16.0 + falloff(vec2(50.0, 50.0), 90.0, ivec2(60, 50)) / 4.0);
}

#[test]
fn bands_leave_only_that_many_steps() {
    let picture = render(&lit(SIZE, "bands: 3", "(position: (80, 50), light: (radius: 70))"));
    let levels: std::collections::BTreeSet<_> = pixels(SIZE).map(|p| at(&picture, p)[0]).collect();
    assert_eq!(Vec::from_iter(levels), [0, 85, 170, 255]);
}

#[test]
fn a_flicker_stays_within_its_share() {
    let mut scene = lit(ivec2(8, 8), "", "(light: (radius: 1e6, flicker: 0.4))");
    let mut gl = Headless::new().unwrap();
    let mut next = || {
        scene.update(0.07);
        gl.render(&scene, 8, 8).unwrap().pixel(4, 4)[0]
    };
    let levels = Vec::from_iter((0..30).map(|_| next()));
    assert!((152..190).contains(levels.iter().min().unwrap()) && *levels.iter().max().unwrap() > 220, "{levels:?}");
}

#[test]
fn a_light_far_out_of_view_is_found_in_a_crowd() {
    let mut scene = lit(SIZE, "", "");
    let crowd = Vec::from_iter((0..400).map(|nth| scene.spawn(Node::default().at(3000.0 + nth as f32, 50.0))));
    scene.update(0.0);
    scene.set_light(crowd[0], Light::new(WHITE, 10_000.0)).unwrap();
    for updates in [0, 200] {
        (0..updates).for_each(|_| scene.update(0.0));
        assert_red(&render(&scene), ivec2(9, 9), falloff(vec2(3000.0, 50.0), 10_000.0, ivec2(9, 9)));
    }
}

#[test]
fn a_saved_scene_is_lit_the_same() {
    let project = Project::new();
    let nodes = r#"(position: (30, 50), light: (color: "gold", size: 4, cone: 200, image: "dot.png", intensity: 1.5)),
        (position: (70, 50), layers: ["WALL"], foot: (10, 6), sprite: "dot.png"),
        (position: (90, 20), unlit: true, sprite: "dot.png")"#;
    let scene =
        project.load(text(SIZE, r##"ambient: "#102030", bands: 9, sun: (color: "#222", fade: 1)"##, nodes)).unwrap();
    scene.save(project.path("saved.ron")).unwrap();
    let saved = Scene::read(project.path("saved.ron"), &mut Files::default()).unwrap();
    assert_eq!(saved.cameras[0].lighting(), scene.cameras[0].lighting());
    assert!(render(&saved).rgba() == render(&scene).rgba());
}

#[test]
fn mistakes_are_located_and_an_unused_light_is_warned_of() {
    let project = Project::new();
    for field in ["radius: -1", "size: -2", "intensity: NaN", "cone: 400", "flicker: 2"] {
        let errors = project.errors(format!("Scene(nodes: [\n(light: ({field}))])"));
        assert!(errors.len() == 1 && errors[0].to_string().contains("scene.ron:2:"), "{errors:?}");
    }
    let warnings = project.warnings(r#"Scene(nodes: [(name: "lamp", light: ())])"#);
    assert!(warnings.len() == 1 && warnings[0].to_string().contains("`Lighting`"), "{warnings:?}");
    assert_eq!(project.warnings(&text(SIZE, "", r#"(light: ())"#)), []);
}
