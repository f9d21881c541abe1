//! What a map's file turns into.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limn2d::macroquad::math::{Rect, Vec2, ivec2, vec2};
use limn2d::{Property, Scene, Tile};
use serde::Deserialize;

use super::aseprite_writer::{Cel, LAYER, file, layer};
use super::{Folder, RED, SQUARES, assert_refused, coded, csv_layer, draw, tmx, zlib};

fn ground(scene: &Scene) -> Vec<([i32; 2], u32)> {
    let tiles = scene.tiles(scene.find("ground").unwrap()).unwrap().tiles();
    tiles.map(|(cell, tile)| (cell.to_array(), tile.gid())).collect()
}

fn with_data(data: &str) -> limn2d::Result<Scene> {
    Folder::new().map(&tmx(SQUARES, "", &format!("<layer name=\"ground\" width=\"2\" height=\"2\">\n{data}</layer>")))
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    format!("<data encoding=\"base64\" compression=\"{compression}\">\r\n  {}\r\n</data>", STANDARD.encode(bytes))
}

fn objects(attributes: &str, objects: &str) -> String {
    tmx(attributes, "", &format!("<objectgroup name=\"things\">{objects}</objectgroup>"))
}

fn position(scene: &Scene, name: &str) -> Vec2 {
    scene.world_position(scene.find(name).unwrap()).unwrap()
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let bytes: Vec<_> = [1, 0, 16, 0x8000_0002_u32].iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    // A Zstandard frame of one stored block.
    let zstd = [&[0x28, 0xB5, 0x2F, 0xFD, 0x20, 16, 16 << 3 | 1, 0, 0], &bytes[..]].concat();
    for data in [
        "<data encoding=\"csv\">\r\n1,0,\r\n16,2147483650\r\n</data>".to_owned(),
        r#"<data><tile gid="1"/><tile/><tile gid="16"/><tile gid="2147483650"/></data>"#.to_owned(),
        packed("", &bytes),
        packed("zlib", &zlib(&bytes)),
        packed("gzip", &gzip.finish().unwrap()),
        packed("zstd", &zstd),
    ] {
        assert_eq!(ground(&with_data(&data).unwrap()), [([0, 0], 1), ([0, 1], 16), ([1, 1], 0x8000_0002)], "{data}");
    }
}

#[test]
fn an_infinite_map_starts_at_its_first_used_chunk() {
    let chunks = r#"<chunk x="-20" y="40" width="2" height="1">0,3</chunk><chunk x="60000" y="40" width="1" height="1">4</chunk>"#;
    let layers = format!(
        r#"<layer name="ground"><data encoding="csv">{chunks}</data></layer><objectgroup><object name="o" x="0" y="0"/></objectgroup>"#
    );
    let scene = Folder::new().map(&tmx(&format!("{SQUARES} infinite=\"1\""), "", &layers)).unwrap();
    assert_eq!(ground(&scene), [([-19, 40], 3), ([60000, 40], 4)]);
    assert_eq!(scene.cell_center(scene.find("ground").unwrap(), ivec2(-32, 32)).unwrap(), vec2(4.0, 4.0));
    assert_eq!(position(&scene, "o"), vec2(256.0, -256.0));
}

#[test]
fn layers_become_nodes_and_groups_pass_their_tint_down() {
    let group =
        r##"name="far" class="sky" offsetx="3" opacity="0.5" visible="0" parallaxy="0.25" tintcolor="#80ff00ff""##;
    let layer = csv_layer(2, &[1; 4]).replace("<layer", r##"<layer offsety="2" tintcolor="#33ffff""##);
    let scene = Folder::new().map(&tmx(SQUARES, "", &format!("<group {group}>{layer}</group>"))).unwrap();
    let far = &scene[scene.find("far").unwrap()];
    assert_eq!((far.opacity, far.visible, far.parallax), (0.5, false, vec2(1.0, 0.25)));
    // The camera starts 32 below the parallax origin, and the layer follows it three quarters of the way.
    assert_eq!((position(&scene, "map/far/ground"), scene.tagged("sky").len()), (vec2(3.0, 2.0 + 24.0), 1));
    assert_eq!(<[u8; 4]>::from(scene.tiles(scene.find("ground").unwrap()).unwrap().tint), [0x33, 0, 255, 0x80]);
}

#[test]
fn an_objects_properties_are_its_data() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Door {
        id: u32,
        size: (f32, f32),
        locked: bool,
        hit_points: i32,
        speed: f32,
        says: String,
        r#type: String,
        glow: String,
        key: Key,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct Key {
        teeth: u8,
    }
    let properties = r##"<property name="locked" type="bool" value="true"/><property name="hit points" type="int" value="-3"/>
        <property name="speed" type="float" value="1e-3"/><property name="says">"Hi" \ &amp;
bye), x: (</property><property name="type" value="oak"/><property name="glow" type="color" value="#80112233"/>
        <property name="key" type="class"><properties><property name="teeth" type="int" value="5"/></properties></property>
        <property name="1st?" value=""/><property name="" value=""/>"##;
    let door = format!(
        r#"<object id="7" name="door" type="exit" width="6" height="9"><properties>{properties}</properties></object>"#
    );
    let scene = Folder::new().map(&objects(SQUARES, &door)).unwrap();
    let id = scene.find("door").unwrap();
    let (says, r#type, glow) = ("\"Hi\" \\ &\nbye), x: (".into(), "oak".into(), "#11223380".into());
    let key = Key { teeth: 5 };
    let expected =
        Door { id: 7, size: (6.0, 9.0), locked: true, hit_points: -3, speed: 0.001, says, r#type, glow, key };
    assert_eq!((scene.data::<Door>(id).unwrap(), scene.tagged("exit")), (expected, vec![id]));
}

#[test]
fn an_object_lies_over_its_template_and_that_over_its_tile() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Values {
        a: i32,
        b: i32,
        c: i32,
    }
    let list = |value: i32, names: &[&str]| {
        let all = names.iter().map(|name| format!(r#"<property name="{name}" type="int" value="{value}"/>"#));
        format!("<properties>{}</properties>", all.collect::<String>())
    };
    let tile =
        format!(r#"<tile id="1" type="loot"><image source="../sheet.png"/>{}</tile>"#, list(1, &["a", "b", "c"]));
    let object = format!(r#"<object name="coin" gid="6" width="16" height="64">{}</object>"#, list(2, &["b", "c"]));
    let folder = Folder::new()
        .with("sets/things.xml", format!(r#"<tileset name="things" tilewidth="32" tileheight="32">{tile}</tileset>"#))
        .with(
            "made/coin.tx",
            format!(r#"<template><tileset firstgid="5" source="../sets/things.xml"/>{object}</template>"#),
        );
    let placed = format!(r#"<object template="made/coin.tx" x="5" y="6" width="8">{}</object>"#, list(3, &["c"]));
    let scene = folder.map(&objects(SQUARES, &placed)).unwrap();
    let id = scene.find("coin").unwrap();
    assert_eq!(
        (scene[id].position, scene[id].scale, scene.tagged("loot")),
        (vec2(5.0, 6.0), vec2(0.25, 2.0), vec![id])
    );
    assert_eq!(scene.data::<Values>(id).unwrap(), Values { a: 1, b: 2, c: 3 });
}

#[test]
fn a_tile_object_with_no_size_to_speak_of_takes_its_tiles() {
    let scene =
        Folder::new().map(&objects(SQUARES, r#"<object name="it" gid="1" width="1e-40" height="16"/>"#)).unwrap();
    assert_eq!(scene[scene.find("it").unwrap()].scale, vec2(1.0, 2.0));
}

#[test]
fn a_class_names_a_prefab() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Bat {
        health: i32,
        speed: i32,
    }
    let speed = r#"<properties><property name="speed" type="int" value="9"/></properties>"#;
    let map = objects(SQUARES, &format!(r#"<object name="boss" class="bat" x="5" y="6">{speed}</object>"#));
    let bat =
        r#"(scale: 2, tags: ["foe"], data: (health: 3, speed: 1), shape: (circle: 4), children: [(name: "wing")])"#;
    let ron = format!(r#"(prefabs: {{"bat": {bat}}}, nodes: [(tilemap: (file: "map.tmx"))])"#);
    let scene = Folder::new().with("map.tmx", map).scene(&ron).unwrap();
    let id = scene.find("boss").unwrap();
    assert_eq!(
        (scene[id].scale, scene[id].shape.is_some(), position(&scene, "boss/wing")),
        (Vec2::splat(2.0), true, vec2(5.0, 6.0))
    );
    assert_eq!(scene.tags(id), ["foe", "bat"]);
    assert_eq!(scene.data::<Bat>(id).unwrap(), Bat { health: 3, speed: 9 });
}

#[test]
fn objects_on_an_isometric_map_are_projected() {
    let diamonds = r#"orientation="isometric" width="3" height="2" tilewidth="16" tileheight="8""#;
    let scene =
        Folder::new().map(&objects(diamonds, r#"<object name="top" x="0" y="0"/><object name="right" x="24" y="0"/>"#));
    let scene = scene.unwrap();
    assert_eq!([position(&scene, "top"), position(&scene, "right")], [vec2(16.0, 0.0), vec2(40.0, 12.0)]);
}

#[test]
fn tiles_are_found_by_tileset_and_class_and_have_properties() {
    let notes =
        r#"<tile id="2" type="lava"><properties><property name="harm" type="int" value="4"/></properties></tile>"#;
    let second =
        r#"<tileset firstgid="100" name="big" tilewidth="16" tileheight="16"><image source="sheet.png"/></tileset>"#;
    let mut scene =
        Folder::new().map(&tmx(SQUARES, notes, &(second.to_owned() + &csv_layer(2, &[3, 0, 0, 0])))).unwrap();
    let layer = scene.tiles_mut(scene.find("ground").unwrap()).unwrap();
    assert_eq!((layer.tileset().find("lava"), layer.tileset().tile("big", 3)), (Ok(Tile::new(2)), Ok(Tile::new(102))));
    assert_refused(layer.tileset().tile("big", 4), &["no tile 4"]);
    assert_eq!(layer.property(ivec2(0, 0), "harm"), Some(&Property::Int(4)));
    layer.set_property(Tile::new(2), "harm", Property::Float(0.5)).unwrap();
    assert_eq!(layer.property(ivec2(0, 0), "harm").and_then(Property::as_f64), Some(0.5));
}

#[test]
fn faults_are_named_with_their_place() {
    let csv = |text: &str| with_data(&format!("<data encoding=\"csv\">{text}</data>"));
    assert_refused(csv("1,2,3"), &["map.tmx:4:1", "need 4 tiles", "only 3"]);
    assert_refused(csv("1,2,x,4"), &["entry 3", "\"x\""]);
    assert_refused(with_data(&packed("lzma", &[])), &["map.tmx:4:25", "\"lzma\" is not read"]);
    assert_refused(with_data(&packed("zlib", &zlib(&vec![0; 1 << 22]))), &["there are more"]);
    let map = |text: &str| Folder::new().map(text);
    assert_refused(
        map(&tmx(&SQUARES.replace("orthogonal", "oblique"), "", "")),
        &["map.tmx:1:6", "\"oblique\" is not read"],
    );
    assert_refused(
        map(&tmx(SQUARES, "", &csv_layer(1, &[1])).replace("sheet.png", "gone.png")),
        &["map.tmx:2:", "gone.png"],
    );
    assert_refused(map(&tmx(SQUARES, "", "<layer>")[..60]), &["map.tmx:1:", "cut short"]);
    assert_refused(map(r#"<tileset tilewidth="8" tileheight="8"/>"#), &["tileset, not a map"]);
}

#[test]
fn input_past_the_limits_is_refused() {
    let map = |layers: &str| Folder::new().map(&tmx(SQUARES, "", layers));
    assert_refused(map(r#"<layer width="60000" height="60000"><data/></layer>"#), &["limit of 67108864 cells"]);
    assert_refused(map(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), &["limit of 32 levels"]);
    assert_refused(Folder::new().map(r#"<!DOCTYPE map [<!ENTITY a "b">]><map/>"#), &["entities"]);
}

#[test]
fn what_is_drawn_otherwise_than_in_tiled_is_warned_of() {
    let map = tmx(SQUARES, "", r#"<objectgroup mode="screen"><object><text bold="1">Hi</text></object></objectgroup>"#);
    let mut folder = Folder::new().with("map.tmx", map).with("scene.ron", r#"(nodes: [(tilemap: (file: "map.tmx"))])"#);
    let (_, warnings) = Scene::read_with_warnings("scene.ron", &mut folder.0).unwrap();
    assert_eq!(
        warnings.iter().map(|warning| warning.location.to_string()).collect::<Vec<_>>(),
        ["map.tmx:3:14", "map.tmx:3:42"]
    );
}

const ON_THE_MAP: &str = r#"(nodes: [(tilemap: "map.tmx")])"#;

#[test]
fn a_deleted_tile_is_left_out_with_a_warning() {
    let animated = r#"<tile id="0"><animation><frame tileid="99" duration="5"/></animation></tile>"#;
    let layers = csv_layer(2, &[1, 0, 0, 17]) + r#"<objectgroup><object name="lost" gid="18" x="3"/></objectgroup>"#;
    let folder = Folder::new().with("map.tmx", tmx(SQUARES, animated, &layers));
    let scene = folder.scene(ON_THE_MAP).unwrap();
    assert_eq!((ground(&scene), position(&scene, "lost")), (vec![([0, 0], 1)], vec2(3.0, 0.0)));
    let warnings = folder.warnings(ON_THE_MAP);
    let expected = ["shows tile 99", "cell [1, 1]: no tileset has a tile with the gid 17", "gid 18"];
    assert!(warnings.len() == 3 && warnings.iter().zip(expected).all(|(it, part)| it.contains(part)), "{warnings:?}");
}

#[test]
fn a_missing_file_is_a_warning_until_something_shows_it() {
    let tilesets = [
        r#"<tileset firstgid="17" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>"#,
        r#"<tileset firstgid="17"><tile id="1"><image source="gone.png"/></tile></tileset>"#,
        r#"<tileset firstgid="17" source="gone.tsx"/>"#,
    ];
    let users = tilesets.map(|tileset| (tileset, csv_layer(1, &[18])));
    let backdrop = ("", r#"<imagelayer><image source="gone.png"/></imagelayer>"#.to_owned());
    let instance = ("", r#"<objectgroup><object template="gone.tx"/></objectgroup>"#.to_owned());
    for (tileset, user) in users.into_iter().chain([backdrop, instance]) {
        let with = |visible| {
            let layers = format!(r#"{tileset}<group visible="{visible}">{user}</group>"#);
            Folder::new().with("map.tmx", tmx(SQUARES, "", &layers))
        };
        assert!(matches!(&with(0).warnings(ON_THE_MAP)[..], [only] if only.contains("gone.")), "{tileset}");
        assert_refused(with(1).scene(ON_THE_MAP), &["map.tmx:3:", "gone."]);
    }
}

#[test]
fn a_map_of_shapes_needs_no_tileset_but_a_tileset_needs_its_image() {
    let tileset = r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>"#;
    let folder = Folder::new().with("map.tmx", format!("<map {SQUARES}>{tileset}</map>")).with("a.tsx", tileset);
    assert!(matches!(&folder.warnings(ON_THE_MAP)[..], [only] if only.contains("gone.png")));
    assert_refused(folder.sheet("a.tsx"), &["a.tsx:1:", "gone.png"]);

    let shape = r#"<tile id="1"><objectgroup><object template="gone.tx"/></objectgroup></tile>"#;
    assert_refused(Folder::new().map(&tmx(SQUARES, shape, "")), &["map.tmx:2:", "gone.tx"]);
}

#[test]
fn a_missing_map_is_the_only_error() {
    let error = Folder::new().scene(r#"(cameras: [(follow: "hero")], nodes: [(tilemap: "gone.tmx")])"#).unwrap_err();
    assert!(matches!(&error, limn2d::Error::Invalid(all) if all.len() == 1 && all[0].message.contains("gone.tmx")));
}

#[test]
fn parallax_counts_from_the_maps_parallax_origin() {
    let attributes = format!(r#"{SQUARES} parallaxoriginx="100" parallaxoriginy="50""#);
    let layers =
        r#"<group name="far" parallaxx="0.5" parallaxy="0.5"><objectgroup name="farther" parallaxx="0.5"/></group>"#;
    let scene = Folder::new().with("map.tmx", tmx(&attributes, "", layers)).scene(ON_THE_MAP).unwrap();
    // The view is centred on (480, 270), which is (380, 220) from the origin.
    assert_eq!([position(&scene, "far"), position(&scene, "farther")], [vec2(190.0, 110.0), vec2(285.0, 110.0)]);
}

#[test]
fn numbered_properties_are_an_animation() {
    let steps = [("frame0", 1), ("delay0", 50), ("frame1", 4), ("delay1", 10)];
    let steps = steps.map(|(name, value)| format!(r#"<property name="animation-{name}" value="{value}"/>"#)).concat();
    let tile = format!(r#"<tile id="0"><properties>{steps}</properties></tile>"#);
    let mut scene = Folder::new().map(&tmx(SQUARES, &tile, &csv_layer(1, &[1]))).unwrap();
    assert_eq!(draw(&scene).pixel(0, 0), coded(8, 0));
    scene.update(0.55);
    assert_eq!(draw(&scene).pixel(0, 0), coded(0, 8));
}

#[test]
fn a_tilesets_image_may_be_an_aseprite_file() {
    let art = file([8, 8], 32, 1, &[vec![layer(LAYER), Cel::on(0).pixels([8, 8], &RED.repeat(64))], vec![]]);
    let map = tmx(SQUARES, "", &csv_layer(1, &[1])).replace("sheet.png", "tiles.aseprite");
    assert_eq!(draw(&Folder::new().with("tiles.aseprite", art).map(&map).unwrap()).pixel(4, 4), RED);
}

#[test]
fn a_collision_shape_may_come_from_a_template() {
    let tile = r#"<tile id="0"><objectgroup><object template="../box.tx" x="2" y="0"/></objectgroup></tile>"#;
    let tileset = format!(r#"<tileset tilewidth="8" tileheight="8"><image source="../sheet.png"/>{tile}</tileset>"#);
    let map = format!(r#"<map {SQUARES}><tileset firstgid="1" source="sets/a.tsx"/>{}</map>"#, csv_layer(1, &[1]));
    let folder = Folder::new().with("box.tx", r#"<template><object width="4" height="8"/></template>"#);
    let scene = folder.with("sets/a.tsx", tileset).map(&map).unwrap();
    let moved = scene.move_box(scene.find("map").unwrap(), Rect::new(-9.0, 2.0, 4.0, 4.0), vec2(20.0, 0.0)).unwrap();
    assert_eq!(moved.by, vec2(7.0, 0.0));
}

#[test]
fn a_property_of_the_wrong_type_is_located() {
    #[derive(Debug, Deserialize)]
    #[expect(dead_code, reason = "it is never made")]
    struct Bat {
        hp: f32,
    }
    let bat = "\n  <object name=\"bat\"><properties><property name=\"hp\" value=\"5\"/></properties></object>";
    let scene = Folder::new().map(&objects(SQUARES, bat)).unwrap();
    let expected = ["map.tmx:4:3", "`hp` in the data of \"bat\"", "expected a number"];
    assert_refused(scene.data::<Bat>(scene.find("bat").unwrap()), &expected);
}
