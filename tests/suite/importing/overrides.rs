//! Fields that a scene gives to a map's layers and objects.

use limn2d::macroquad::prelude::{Color, vec2};
use limn2d::{Result, Scene};

use super::{Folder, SQUARES, assert_refused, csv_layer, tmx};

const RED: Color = Color::new(1.0, 0.0, 0.0, 1.0);

fn folder() -> Folder {
    let objects = r#"<objectgroup name="things" opacity="0.5" offsetx="100">
        <object id="1" name="first" type="torch" gid="2" x="8" y="8"/>
        <object id="2" name="second" type="torch" gid="2" x="16" y="8">
            <properties><property name="fuel" type="int" value="4"/></properties></object>
        <object id="3" name="exit" width="4" height="4"/></objectgroup>"#;
    Folder::new().with("map.tmx", tmx(SQUARES, "", &(csv_layer(2, &[1; 4]) + objects)))
}

fn with(fields: &str) -> Result<Scene> {
    folder().scene(&format!(r#"(layers: ["WALL"], nodes: [(name: "map", {fields})])"#))
}

#[test]
fn a_child_with_a_layers_name_is_laid_over_it() {
    let scene = with(
        r#"tilemap: "map.tmx", children: [
            (name: "ground", opacity: 0.2, layers: ["WALL"], tiles: (tint: "red", solid: true)),
            (name: "things", children: [(name: "first", position: (1, 2)), (name: "hero", position: (5, 5))]),
            (name: "fog")]"#,
    )
    .unwrap();
    let names = |name| scene.children(scene.find(name).unwrap()).map(|id| scene.name(id).unwrap()).collect::<Vec<_>>();
    assert_eq!(
        (names("map"), names("things")),
        (vec!["ground", "things", "fog"], vec!["exit", "first", "second", "hero"])
    );
    let ground = scene.node("ground").unwrap();
    let tiles = ground.tiles.as_ref().unwrap();
    assert_eq!((ground.opacity, ground.layers), (0.2, scene.layer("WALL").ok()));
    assert_eq!((tiles.tint, tiles.solid, tiles.tiles().count()), (RED, true, 4));
    assert_eq!(scene.node("things").unwrap().opacity, 0.5);
    assert_eq!(scene.world_position(scene.find("first").unwrap()), Some(vec2(101.0, 2.0)));
}

#[test]
fn a_name_wins_over_a_class_and_that_over_the_map() {
    let scene = with(
        r#"tilemap: (file: "map.tmx", overrides: {
            "torch": (z: 1, outline: "gold", sprite: (tint: "red"), data: (fuel: 9), children: [(name: "flame")]),
            "second": (z: 2, outline: None),
            "exit": (shape: (color: "red"))})"#,
    )
    .unwrap();
    let summary = |name| {
        let node = scene.node(name).unwrap();
        (node.z, node.outline.is_some(), node.tint(), node.position.x)
    };
    assert_eq!([summary("first"), summary("second")], [(1.0, true, Some(RED), 8.0), (2.0, false, Some(RED), 16.0)]);
    assert!(scene.find("second/flame").is_ok());
    assert!(scene.to_ron("").unwrap().contains("(fuel: 9, id: 2, size: (8.0, 8.0))"));
    assert_eq!((scene.node("exit").unwrap().opacity, scene.node("exit").unwrap().tint()), (1.0, Some(RED)));
}

#[test]
fn levels_share_a_prefabs_overrides() {
    let ron = r#"(prefabs: {"level": (tilemap: (overrides: {"torch": (z: 3)}), children: [(name: "ground", z: 4)])},
        nodes: [(prefab: "level", tilemap: "map.tmx")])"#;
    let scene = folder().scene(ron).unwrap();
    assert_eq!(["first", "ground"].map(|name| scene.node(name).unwrap().z), [3.0, 4.0]);
}

#[test]
fn what_would_change_nothing_is_reported() {
    let tint = r#"tilemap: (file: "map.tmx", overrides: {"ground": (sprite: (tint: "red"))})"#;
    assert_refused(with(tint), &["\"ground\" in the map has no `sprite`"]);
    let warnings = folder().warnings(r#"(nodes: [(tilemap: (file: "map.tmx", overrides: {"troch": (z: 1)}))])"#);
    assert_eq!(warnings, ["scene.ron:1:50: unknown layer, object or class \"troch\"; did you mean \"torch\"?"]);
}
