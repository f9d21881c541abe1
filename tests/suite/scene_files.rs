//! What good scene files mean.

mod including;

use limn2d::macroquad::prelude::{Color, Rect, Vec2, WHITE, vec2};
use limn2d::*;

use crate::project::Project;

const RED: Color = Color::new(1.0, 0.0, 0.0, 1.0);

fn node<'a>(scene: &'a Scene, name: &str) -> &'a Node {
    &scene[scene.find(name).unwrap()]
}

fn sprite<'a>(scene: &'a Scene, name: &str) -> &'a Sprite {
    node(scene, name).sprite.as_ref().unwrap()
}

fn image<'a>(scene: &'a Scene, name: &str) -> &'a Image {
    let Art::Image(image) = &sprite(scene, name).art else { panic!("{name} shows no image") };
    image
}

#[test]
fn an_empty_scene_has_one_camera_that_outlines() {
    let scene = Scene::from_ron("(size: (100, 50), cameras: [])").unwrap();
    let [camera] = &scene.cameras[..] else { panic!("one camera") };
    assert_eq!((camera.position, camera.layers), (vec2(50.0, 25.0), Layers::ALL));
    assert_eq!(camera.outlines().collect::<Vec<_>>(), [&Outline::default()]);
    assert_eq!(Scene::from_ron("()").unwrap().size, vec2(960.0, 540.0));
}

#[test]
fn cameras_take_their_fields() {
    let text = r#"(fit: Integer, filter: Nearest, layers: ["FAR", "NEAR"], cameras: [(
        name: "a", layers: ["FAR", "DEFAULT"], position: (1, 2), zoom: 3, rotation: 4, viewport: (0, 0.25, 0.5, 0.75),
        clear: "transparent", parallax: {"FAR": 0.5, "NEAR": (2, 1)}, bounds: (-1, -2, 30, 40),
        effects: [Outline(), Outline(layers: ["NEAR"], color: "red", corners: Diamond, fill: "red", show: Hidden)],
    )])"#;
    let scene = Scene::from_ron(text).unwrap();
    let (camera, far, near) = (scene.camera("a").unwrap(), scene.layer("FAR").unwrap(), scene.layer("NEAR").unwrap());
    assert_eq!((scene.fit, scene.filter, camera.layers), (Fit::Integer, Filter::Nearest, far | Layers::DEFAULT));
    assert_eq!((camera.position, camera.zoom, camera.rotation), (vec2(1.0, 2.0), 3.0, 4.0));
    assert_eq!(
        (camera.viewport, camera.bounds),
        (Rect::new(0.0, 0.25, 0.5, 0.75), Some(Rect::new(-1.0, -2.0, 30.0, 40.0)))
    );
    assert_eq!(camera.clear.unwrap().a, 0.0);
    assert_eq!(camera.parallax, [(far, Vec2::splat(0.5)), (near, vec2(2.0, 1.0))]);
    let styled = Outline {
        layers: near,
        color: RED,
        corners: Corners::Diamond,
        fill: Some(RED),
        show: Show::Hidden,
        ..Outline::default()
    };
    assert_eq!(camera.outlines().collect::<Vec<_>>(), [&Outline::default(), &styled]);
}

#[test]
fn a_camera_starts_on_the_node_that_it_follows() {
    let text = r#"(
        cameras: [
            (follow: "hero"),
            (position: (0, 0), follow: (node: "ship/hero", smoothing: 1, dead_zone: (50, 50), offset: (0, -5))),
            (position: (0, 0), follow: (node: "hero", smoothing: 1, jump: false)),
        ],
        nodes: [(name: "ship", position: (100, 0), children: [
            (name: "hero", tweens: [(from: (position: (7, 8)), to: (position: (0, 0)))]),
        ])],
    )"#;
    let positions: Vec<_> = Scene::from_ron(text).unwrap().cameras.iter().map(|camera| camera.position).collect();
    assert_eq!(positions, [vec2(107.0, 8.0), vec2(107.0, 3.0), Vec2::ZERO]);
}

#[test]
fn sprites_take_their_fields() {
    let text = r#"(nodes: [
        (name: "part", scale: (-1, 2), sprite: Sprite(image: "dot.png", region: (1, 0, 2.0, 3), stroke: (), flip_y: true)),
        (name: "panel", sprite: (image: "dot.png", size: (40, 20), slice: 1)),
        (name: "strip", sprite: (image: "dot.png", repeat: X)),
        (name: "walker", sprite: (image: "dot.png", grid: (2, 4), animation: "walk", speed: 2, start: 0.25,
                                  animations: {"walk": (frames: [3, 1, 2], fps: 4)})),
    ])"#;
    let mut scene = Project::new().load(text).unwrap();
    let part = sprite(&scene, "part");
    assert_eq!((node(&scene, "part").scale, part.region), (vec2(-1.0, 2.0), Some(Region::new(1, 0, 2, 3))));
    assert_eq!((part.stroke.as_deref(), part.flip_x, part.flip_y), (Some(&Stroke::new(WHITE, 1.0)), false, true));
    assert_eq!(
        sprite(&scene, "panel").layout.as_deref(),
        Some(&Layout::Sliced { size: vec2(40.0, 20.0), borders: [1.0; 4] })
    );
    assert_eq!(sprite(&scene, "strip").layout.as_deref(), Some(&Layout::Tiled(vec2(f32::INFINITY, 4.0))));
    let walker = scene.find("walker").unwrap();
    for expected in [1, 2, 3, 1] {
        assert_eq!(scene.animate(walker).unwrap().frame(), expected);
        scene.update(0.125);
    }
}

#[test]
fn own_fields_win_over_a_prefab() {
    let text = r#"(
        prefabs: {
            "base": (z: 1, scale: 2, tags: ["a", "b"], outline: (width: 9), children: [(name: "leaf")],
                     sprite: (image: "dot.png", flip_x: true, stroke: (color: "red", width: 5))),
            "derived": (prefab: "base", z: 2, sprite: (stroke: (width: 6))),
            "partial": (sprite: (tint: "red")),
        },
        cameras: [(target: "t")],
        nodes: [
            (name: "merged", prefab: "derived", tags: ["c"], sprite: (flip_y: true)),
            (name: "stripped", prefab: "derived", outline: None, children: [], sprite: (target: "t", stroke: None)),
            (name: "completed", prefab: "partial", sprite: (image: "dot.png")),
        ],
    )"#;
    let scene = Project::new().load(text).unwrap();
    let (merged, stripped) = (scene.find("merged").unwrap(), scene.find("stripped").unwrap());
    assert_eq!((scene[merged].z, scene[merged].scale.x, scene.tags(merged)), (2.0, 2.0, &["c".to_owned()][..]));
    assert!(sprite(&scene, "merged").flip_x && sprite(&scene, "merged").flip_y);
    assert_eq!(sprite(&scene, "merged").stroke.as_deref(), Some(&Stroke::new(RED, 6.0)));
    assert_eq!(scene.parent(scene.find("leaf").unwrap()), Some(merged));
    assert!(scene[stripped].outline.is_none() && scene.children(stripped).next().is_none());
    assert!(matches!(sprite(&scene, "stripped"), Sprite { art: Art::Target(_), stroke: None, flip_x: true, .. }));
    assert_eq!(sprite(&scene, "completed").tint, RED);
}

#[test]
fn paths_are_relative_to_the_file_that_names_them() {
    let project = Project::new();
    image::RgbaImage::new(3, 3).save(project.write("parts/dot.png", "")).unwrap();
    project.write("parts/Thing.RON", r#"Node(sprite: (image: "dot.png"))"#);
    let text = r#"(nodes: [
        (name: "theirs", prefab: "parts/Thing.RON", sprite: (tint: "red")),
        (name: "ours", prefab: "parts/Thing.RON", sprite: (image: "dot.png")),
    ])"#;
    let scene = project.load(text).unwrap();
    assert_eq!((image(&scene, "theirs").width(), image(&scene, "ours").width()), (3, 8));
}

#[test]
fn names_may_repeat_across_parents_and_through_prefabs() {
    let text = r#"(prefabs: {"p": (name: "twin")}, nodes: [
        (prefab: "p"), (prefab: "p"), (name: "a", children: [(name: "x")]), (name: "b", children: [(name: "x")]),
    ])"#;
    let scene = Scene::from_ron(text).unwrap();
    assert_eq!(scene.find("twin"), Err(Error::Ambiguous("twin".to_owned())));
    assert_eq!(scene.parent(scene.find("b/x").unwrap()), scene.find("b").ok());
}

#[test]
fn a_node_knows_where_it_is_written() {
    let scene = Scene::from_ron("(nodes: [\n  (name: \"é\"), (\n    z: 1, name: \"b\",\n  ),\n])").unwrap();
    let places = scene.nodes().map(|id| scene.source(id).unwrap()).map(|place| (place.line, place.column));
    assert_eq!(places.collect::<Vec<_>>(), [(2, 3), (2, 16)]);
}

#[test]
fn files_as_people_save_them_mean_the_same() {
    let project = Project::new();
    for name in ["my art/árbol ñ.PNG", "really a png.jpg"] {
        project.write(name, project.read("dot.png"));
    }
    let clean = "Scene(\n  nodes: [(name: \"né\", z: 4, text: \"a\nb\", sprite: (image: \"dot.png\"))], // end\n)\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let edits = [
        ("Scene", "\u{feff}Scene"),
        ("\n", "\r\n"),
        ("Scene", "#![enable(implicit_some)]\n#![enable(unwrap_newtypes, unwrap_variant_newtypes)]\nScene"),
        ("Scene", ""),
        ("4", "4.0"),
        ("4", "Some(4)"),
        ("z:", "z /* depth */ :"),
        ("dot.png", "my art/árbol ñ.PNG"),
        ("dot.png", r"my art\\árbol ñ.PNG"),
        ("dot.png", "really a png.jpg"),
    ];
    let variants = edits.map(|(from, to)| clean.replace(from, to).into_bytes());
    let expected = project.load(clean).unwrap();
    for variant in variants.into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        let scene = project.load(variant).unwrap();
        assert_eq!((node(&scene, "né").z, &*node(&scene, "né").text.as_ref().unwrap().string), (4.0, "a\nb"));
        assert_eq!(image(&scene, "né").rgba(), image(&expected, "né").rgba());
    }
}

#[test]
fn embedded_files_need_no_disk() {
    let mut files = Files::default();
    files.insert("game/scenes/a.ron", &br#"(nodes: [(name: "n", sprite: (image: "../dot.png"))])"#[..]);
    files.insert("game/dot.png", Project::new().read("dot.png"));
    assert_eq!(image(&Scene::read("game/scenes/a.ron", &mut files).unwrap(), "n").pixel(1, 2), [32, 128, 200, 255]);
}

#[derive(Debug, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(deny_unknown_fields)]
enum Thing {
    Door { to: String, key: Option<u32> },
}

#[test]
fn data_is_read_as_the_games_own_type() {
    let text = r#"(nodes: [
        (name: "door", data: Door(to: "attic", key: 3)),
        (name: "typo", data: Door(too: "attic")),
        (name: "kind", data: Door(to: "attic",
                                  key: "brass")),
        (name: "none"),
    ])"#;
    let mut scene = Scene::from_ron(text).unwrap();
    let [door, typo, kind, none] = ["door", "typo", "kind", "none"].map(|name| scene.find(name).unwrap());
    assert_eq!(scene.data(door), Ok(Thing::Door { to: "attic".to_owned(), key: Some(3) }));
    let error = |id| scene.data::<Thing>(id).unwrap_err().to_string();
    assert!(
        error(typo).starts_with(r#"<scene>:3:35: error: unknown field "too"; did you mean "to"?"#),
        "{}",
        error(typo)
    );
    assert!(error(kind).starts_with("<scene>:5:40: error: expected a number, found `\"brass\"`"), "{}", error(kind));
    assert_eq!(error(none), "the node at <scene>:6:9 has no `data`");
    assert_eq!(scene.data::<Option<Thing>>(none), Ok(None));

    let new = Thing::Door { to: "cellar".to_owned(), key: None };
    scene.set_data(none, &new).unwrap();
    assert_eq!(scene.data(none), Ok(new));
}

#[test]
fn a_string_stands_for_a_sprites_image_or_an_outlines_colour() {
    let project = Project::new();
    let saved = |fields: &str| {
        let prefabs = r#"cameras: [(target: "map"), ()], prefabs: {"p": (sprite: (target: "map", flip_x: true))}"#;
        let scene = project.load(format!(r#"({prefabs}, nodes: [(prefab: "p", {fields})])"#));
        scene.unwrap().to_ron(project.folder()).unwrap()
    };
    let in_full = saved(r#"sprite: Sprite(image: "dot.png"), outline: (color: "red")"#);
    assert_eq!(saved(r#"sprite: "dot.png", outline: "red""#), in_full);
}

#[test]
fn comments_and_some_may_stand_before_any_value() {
    let saved = |node: &str| Scene::from_ron(&format!("(nodes: [({node})])")).unwrap().to_ron("").unwrap();
    for spelling in ["/* c */ ()", "Some(())", "// c\n ()", "/* a /* b */ */ Some( () )", "Outline ()"] {
        assert_eq!(saved(&format!("outline /* c */ : {spelling}")), saved("outline: ()"), "{spelling}");
    }
    assert_eq!(saved("shape: Some((circle: 3))"), saved("shape: (circle: 3)"));
    assert_eq!(saved("shape: (circle: 3, rect: /* c */ None)"), saved("shape: (circle: 3)"));
}
