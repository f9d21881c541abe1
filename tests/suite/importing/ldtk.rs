//! LDtk projects, against pictures painted on the CPU.

use fastrand::Rng;
use limn2d::macroquad::math::{Rect, Vec2, ivec2, vec2};
use limn2d::{Result, Scene};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{CLEAR, Folder, assert_refused, coded, draw};

/// `sheet.png` is the tileset 1, of sixteen tiles. The layer 2 is an IntGrid.
fn project(levels: Value) -> Value {
    let values = json!([{"value": 1, "identifier": "wall", "color": "#FF0000"}, {"value": 3, "identifier": "water", "color": "#0000FF"}]);
    json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels, "defs": {
        "layers": [{"uid": 2, "intGridValues": values}],
        "entities": [{"uid": 3, "tileRenderMode": "Stretch"}],
        "tilesets": [{"uid": 1, "identifier": "Art", "relPath": "sheet.png", "tileGridSize": 8,
                      "enumTags": [{"enumValueId": "Solid", "tileIds": [1]}]}]}})
}

/// 30 by 20 pixels, which cuts its last cells short.
fn level(name: &str, layers: Value) -> Value {
    json!({"identifier": name, "iid": "l", "worldX": 40, "worldY": -8, "pxWid": 30, "pxHei": 20, "layerInstances": layers})
}

fn layer(kind: &str, fields: Value) -> Value {
    let mut layer = json!({"__identifier": kind, "__type": kind, "__cWid": 4, "__gridSize": 8, "layerDefUid": 2});
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    layer
}

fn walls() -> Value {
    layer("IntGrid", json!({"intGridCsv": [0, 3, 1, 0, 0, 0, 0, 0]}))
}

fn entities() -> Value {
    let field = |name, kind, value: Value| json!({"__identifier": name, "__type": kind, "__value": value});
    let fields = [
        field("speed", "Float", json!(2)),
        field("kind", "LocalEnum.Kind", json!("Thief")),
        field("patrol", "Array<Point>", json!([{"cx": 1, "cy": 2}, null])),
        field("friend", "EntityRef", json!({"entityIid": "other"})),
        field("key", "String", json!(null)),
    ];
    let bat = json!({"__identifier": "Bat", "__pivot": [0.5, 1], "__tags": ["foe"], "iid": "b", "defUid": 3, "width": 8,
        "height": 8, "px": [12, 16], "__tile": {"tilesetUid": 1, "x": 8, "y": 16, "w": 8, "h": 8}, "fieldInstances": fields});
    layer("Entities", json!({"entityInstances": [bat], "__pxTotalOffsetX": 2}))
}

pub fn everything() -> Value {
    let tiles =
        json!([{"px": [0, 0], "src": [8, 0], "f": 1, "a": 1}, {"px": [3, 14], "src": [0, 8], "f": 2, "a": 0.5}]);
    let tiles = layer("Tiles", json!({"__tilesetDefUid": 1, "gridTiles": tiles, "__opacity": 0.5}));
    let mut level = level("Crypt", json!([entities(), tiles, walls()]));
    level["bgRelPath"] = json!("sheet.png");
    level["__bgPos"] = json!({"topLeftPx": [1, 2], "scale": [1, 1], "cropRect": [4, 4, 20, 10]});
    project(json!([level]))
}

fn load(folder: &Folder, tilemap: &str) -> Result<Scene> {
    let map = format!(r#"(name: "map", tilemap: (file: "a.ldtk", {tilemap}))"#);
    folder.scene(&format!(r#"(size: (40, 32), filter: Nearest, cameras: [(clear: "black")], nodes: [{map}])"#))
}

fn folder(project: &Value) -> Folder {
    Folder::new().with("a.ldtk", format!("{project:#}"))
}

fn only_level(layers: Value) -> Folder {
    folder(&project(json!([level("Crypt", layers)])))
}

#[test]
fn stacked_flipped_shifted_and_translucent_tiles_are_drawn_in_order() {
    for seed in 0..20 {
        let (mut random, mut tiles, mut expected) = (Rng::with_seed(seed), Vec::new(), [[[0.0_f32; 3]; 40]; 32]);
        let offset = [random.i32(-3..4), random.i32(-3..4)];
        for _ in 0..24 {
            let step = [8, 8, 1][random.usize(..3)];
            let (at, flips) = ([random.i32(-8..32), random.i32(-8..24)].map(|n| n / step * step), random.u32(..4));
            let (source, alpha) = ([8 * random.u32(..4), 8 * random.u32(..4)], [1.0, 1.0, 0.6, 0.2][random.usize(..4)]);
            tiles.push(json!({"px": at, "src": source, "f": flips, "a": alpha}));
            for (dx, dy) in (0..64).map(|index| (index % 8, index / 8)) {
                let (x, y) = (at[0] + offset[0] + dx as i32, at[1] + offset[1] + dy as i32);
                let [u, v] = [(dx, 1), (dy, 2)].map(|(within, bit)| if flips & bit == 0 { within } else { 7 - within });
                if (0..30).contains(&x) && (0..20).contains(&y) {
                    let (below, texel) = (&mut expected[y as usize][x as usize], coded(source[0] + u, source[1] + v));
                    *below =
                        [0, 1, 2].map(|channel| below[channel] * (1.0 - alpha) + f32::from(texel[channel]) * alpha);
                }
            }
        }
        let fields = json!({"__tilesetDefUid": 1, "autoLayerTiles": tiles, "__pxTotalOffsetX": offset[0], "__pxTotalOffsetY": offset[1]});
        let picture = draw(&load(&only_level(json!([layer("AutoLayer", fields)])), "").unwrap());
        for (x, y) in (0..40 * 32).map(|index| (index % 40, index / 40)) {
            let (drawn, expected) = (picture.pixel(x, y), expected[y as usize][x as usize]);
            let is_near = (0..3).all(|channel| (f32::from(drawn[channel]) - expected[channel]).abs() <= 3.0);
            assert!(is_near, "seed {seed}: ({x}, {y}) is {drawn:?}, not {expected:?}");
        }
    }
}

#[test]
fn int_grid_values_are_solid_unless_they_are_passable() {
    let slide = |scene: &Scene| {
        scene.move_box(scene.find("map").unwrap(), Rect::new(0.0, 2.0, 4.0, 4.0), vec2(30.0, 0.0)).unwrap().by.x
    };
    let folder = only_level(json!([walls()]));
    let scene = load(&folder, "").unwrap();
    let layer = scene.tiles(scene.find("IntGrid").unwrap()).unwrap();
    assert_eq!(layer.get(ivec2(1, 0)).map(|tile| (tile.id(), layer.tileset().class(tile))), Some((3, "water")));
    assert_eq!([8, 23].map(|x| draw(&scene).pixel(x, 7)), [[0, 0, 255, 255], [255, 0, 0, 255]]);
    assert_eq!(slide(&scene), 4.0);

    let wading = load(&folder, r#"overrides: {"IntGrid": (tiles: (passable: ["water"]))}"#).unwrap();
    assert_eq!([slide(&wading), slide(&folder.scene(&wading.to_ron("").unwrap()).unwrap())], [12.0; 2]);
}

#[test]
fn an_int_grid_with_rules_shows_only_its_tiles() {
    let mut walls = walls();
    walls["__tilesetDefUid"] = json!(1);
    walls["autoLayerTiles"] = json!([{"px": [16, 0], "src": [8, 8]}]);
    let mut scene = load(&only_level(json!([walls])), "").unwrap();
    scene.cameras[0].clear = Some([0.0; 4].into());
    assert_eq!([8, 16].map(|x| draw(&scene).pixel(x, 0)), [CLEAR, coded(8, 8)]);
}

#[test]
fn an_entity_is_a_prefab_with_its_fields_as_data() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Bat {
        health: u32,
        speed: f32,
        kind: Kind,
        patrol: Vec<Option<(f32, f32)>>,
        friend: String,
        key: Option<String>,
        id: String,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    enum Kind {
        Thief,
    }
    let ron = r#"(size: (40, 32), prefabs: {"Bat": (data: (health: 3, speed: 1))}, nodes: [(tilemap: "a.ldtk")])"#;
    let scene = only_level(json!([entities()])).scene(ron).unwrap();
    let (bat, patrol) = (scene.find("Bat").unwrap(), vec![Some((12.0, 20.0)), None]);
    let expected =
        Bat { health: 3, speed: 2.0, kind: Kind::Thief, patrol, friend: "other".into(), key: None, id: "b".into() };
    assert_eq!(scene.data(bat), Ok(expected));
    assert_eq!(
        (scene.world_position(bat), scene.tags(bat)),
        (Some(vec2(14.0, 16.0)), &["Bat".into(), "foe".into()][..])
    );
    assert_eq!(draw(&scene).pixel(10, 8), coded(8, 16));
}

#[test]
fn a_level_is_chosen_by_name_and_may_have_a_file_of_its_own() {
    let mut separate = level("Tower", json!(null));
    separate["externalRelPath"] = json!("a/Tower.ldtkl");
    let mut project = project(json!([level("Crypt", json!([])), separate]));
    let tower = level("Tower", json!([walls()])).to_string();
    let files = folder(&project).with("a/Tower.ldtkl", tower.clone());
    assert!(load(&files, "").unwrap().find("IntGrid").is_err());
    assert_refused(load(&files, r#"level: "Towr""#), &["scene.ron:1:", "unknown level", "mean \"Tower\""]);
    assert_refused(load(&folder(&project), r#"level: "Tower""#), &["a.ldtk:", "Tower.ldtkl"]);

    let corner = |files: &Folder, fields| {
        let scene = load(files, fields).unwrap();
        scene.world_position(scene.find("IntGrid").unwrap()).unwrap()
    };
    assert_eq!(corner(&files, r#"level: "Tower""#), Vec2::ZERO);
    assert_eq!(corner(&files, r#"level: "Tower", in_world: true"#), vec2(40.0, -8.0));
    project["worldLayout"] = json!("LinearHorizontal");
    assert_eq!(
        corner(&folder(&project).with("a/Tower.ldtkl", tower), r#"level: "Tower", in_world: true"#),
        vec2(30.0, 0.0)
    );
}

#[test]
fn a_saved_level_looks_the_same() {
    let mut project = everything();
    project["levels"].as_array_mut().unwrap().insert(0, level("Empty", json!([])));
    let scene = load(&folder(&project), r#"level: "Crypt""#).unwrap();
    assert_eq!(draw(&scene).pixel(20, 10), coded(23, 12), "the background");
    assert!(draw(&folder(&project).scene(&scene.to_ron("").unwrap()).unwrap()).rgba() == draw(&scene).rgba());
}

#[test]
fn faults_are_named_with_their_place() {
    let with = |old: &str, new: &str| Folder::new().with("a.ldtk", format!("{:#}", everything()).replace(old, new));
    assert_refused(load(&with("\"pxWid\": 30", "\"pxWid\": 1e30"), ""), &["a.ldtk:", "outside the limits"]);
    assert_refused(load(&with("\"pxWid\": 30", "\"pxWid\": 9999999"), ""), &["a.ldtk:", "limit of 65536 cells"]);
    assert_refused(load(&with("\"relPath\": \"sheet", "\"relPath\": \"gone"), ""), &["a.ldtk:", "gone.png"]);
    let warnings = with("\"value\": 3", "\"value\": 4").warnings(r#"(nodes: [(tilemap: "a.ldtk")])"#);
    assert!(matches!(&warnings[..], [only] if only.contains("has no value 3")), "{warnings:?}");
}
