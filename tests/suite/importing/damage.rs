//! However a file is damaged, loading it gives a scene or an error.
//!
//! For a longer run, `DAMAGE_ROUNDS` sets how many copies are tried, and `DAMAGE_SEED` chooses others.

use base64::Engine;
use fastrand::Rng;
use limn2d::Headless;

use super::aseprite_writer::*;
use super::{Folder, GREEN, RED, SQUARES, csv_layer, tmx, zlib};

/// Loads many damaged copies of `original`, and draws some of those that load.
fn survives(name: &str, original: &[u8], node: &str) {
    survives_in(&Folder::new(), name, original, node);
}

/// `folder` has the files that lead to the damaged one.
fn survives_in(folder: &Folder, name: &str, original: &[u8], node: &str) {
    let setting = |name, default: u64| std::env::var(name).map_or(default, |number| number.parse().unwrap());
    let (mut random, mut headless) = (Rng::with_seed(setting("DAMAGE_SEED", 5)), Headless::new().unwrap());
    let load = |bytes: Vec<u8>| folder.clone().with(name, bytes).scene(&format!("(size: (32, 32), nodes: [{node}])"));
    load(original.to_vec()).unwrap();
    let rounds = setting("DAMAGE_ROUNDS", 1500);
    let mut loaded = 0;
    for _ in 0..rounds {
        let once = damaged(original, &mut random);
        match load(if random.u8(..4) == 0 { damaged(&once, &mut random) } else { once }) {
            Ok(scene) => {
                loaded += 1;
                if loaded % 4 == 0 {
                    headless.render(&scene, 32, 32).unwrap();
                }
            }
            Err(error) => {
                let message = error.to_string();
                assert!(message.contains(name) || message.contains("scene.ron"), "{message}");
            }
        }
    }
    assert!(
        (rounds / 30..rounds - rounds / 30).contains(&loaded),
        "{loaded} loaded, so the damage was too light or too heavy to tell much"
    );
}

fn damaged(original: &[u8], random: &mut Rng) -> Vec<u8> {
    const NUMBERS: [&str; 8] = ["0", "-1", "0.5", "999", "65536", "2147483647", "4294967295", "1e38"];
    const VALUES: [&str; 8] = ["null", "true", "7", "\"\"", "\"é\"", "[]", "[[1], {}]", "{}"];
    let (mut bytes, at) = (original.to_vec(), random.usize(..original.len()));
    let end = (at + random.usize(..24)).min(bytes.len());
    match random.u8(..8) {
        0 => bytes[at] = random.u8(..),
        1 => bytes[at] = [0, 1, 128, 255][random.usize(..4)],
        2 => drop(bytes.drain(at..end)),
        3 => drop(bytes.splice(at..at, original[at..end].to_vec())),
        // A JSON member keeps its key and gets a value of another type. Its own value goes under an unknown key.
        4 | 5 if let Some(key_end) = bytes[at..].windows(2).position(|pair| pair == b"\":") => {
            let (after_colon, value) = (at + key_end + 2, VALUES[random.usize(..VALUES.len())]);
            bytes.splice(after_colon..after_colon, format!("{value}, \"unknown\":").bytes());
        }
        _ => {
            let digit = (at..bytes.len()).find(|&index| bytes[index].is_ascii_digit()).unwrap_or(at);
            bytes.splice(digit..=digit, NUMBERS[random.usize(..NUMBERS.len())].bytes());
        }
    }
    bytes
}

#[test]
fn aseprite_files() {
    let layers = [Layer { kind: 1, ..LAYER }, Layer { level: 1, mode: 12, ..LAYER }, Layer { kind: 2, ..LAYER }];
    let mut first = vec![palette(0, &[RED, GREEN]), tileset([1, 2], 2, &[0, 0, 1, 1]), tags(&[("go", 0, 1, 2)])];
    first.extend(layers.map(layer));
    first.extend([Cel::on(1).raw([2, 2], &[0, 1, 1, 0]), Cel::on(2).tiles([2, 1], &[1, 1 | 7 << 29])]);
    let second = vec![Cel::on(1).linked(0), slice("part", &[[1, 0, 0, 2, 2, 0, 0, 1, 1, 1, 1]])];
    survives("a.ase", &file([3, 3], 8, 3, &[first, second]), r#"(sprite: (atlas: "a.ase"))"#);
}

#[test]
fn atlases() {
    let json = r#"{"frames": {"a": {"frame": {"x": 1, "y": 2, "w": 3, "h": 4}, "rotated": true, "pivot": {"x": 0, "y": 1},
        "spriteSourceSize": {"x": 1, "y": 1, "w": 3, "h": 4}, "sourceSize": {"w": 6, "h": 7}, "duration": 50},
        "b": {"frame": {"x": 8, "y": 8, "w": 8, "h": 8}}}, "animations": {"go": ["a", "b"]},
        "meta": {"image": "sheet.png", "scale": "2", "frameTags": [{"name": "t", "from": 0, "to": 1, "direction": "pingpong"}],
        "slices": [{"name": "s", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 1, "w": 9, "h": 2}}]}]}}"#;
    survives("a.json", json.as_bytes(), r#"(sprite: (atlas: "a.json", animation: "go"))"#);
}

#[test]
fn maps() {
    let tiles = r#"<tileoffset x="1" y="2"/><tile id="1"><animation><frame tileid="2" duration="5"/></animation>
        <objectgroup><object x="1" y="1" width="4" height="4"><ellipse/></object></objectgroup></tile>"#;
    let chunk = base64::engine::general_purpose::STANDARD.encode(zlib(&[2, 0, 0, 0xA0]));
    let layers = format!(
        r#"{}<group offsetx="1" parallaxx="2"><imagelayer repeatx="1"><image source="sheet.png" trans="000000"/></imagelayer>
        <layer><data encoding="base64" compression="zlib"><chunk x="3" y="4" width="1" height="1">{chunk}</chunk></data></layer></group>
        <objectgroup><object id="1" gid="2" x="1" y="2" width="3" height="4" rotation="5"/><object><polyline points="0,0 1,2"/>
        <properties><property name="p" type="float" value="1"/></properties></object>
        <object width="9"><text pixelsize="9" wrap="1">Hi</text></object></objectgroup>"#,
        csv_layer(2, &[1, 2, 3, 4])
    );
    let hexagons = SQUARES.replace("\"orthogonal\"", r#""hexagonal" staggeraxis="x" hexsidelength="4" infinite="1""#);
    for attributes in [SQUARES, &SQUARES.replace("orthogonal", "isometric"), &hexagons] {
        survives("a.tmx", tmx(attributes, tiles, &layers).as_bytes(), r#"(tilemap: (file: "a.tmx"))"#);
    }
}

#[test]
fn json_maps() {
    survives("a.tmj", super::tiled_json::EVERYTHING.as_bytes(), r#"(tilemap: "a.tmj")"#);
}

/// Damages `name`, which is the tileset `a.tsj` or the template `a.tj` of a map.
fn survives_in_a_map(name: &str) {
    let tileset = r##"{"type": "tileset", "image": "sheet.png", "tilewidth": 8, "tileheight": 8, "margin": 1, "spacing": 1,
        "transparentcolor": "#0a0a63", "tileoffset": {"x": 1, "y": 2}, "tileproperties": {"2": {"solid": true}},
        "tiles": [{"id": 1, "animation": [{"tileid": 2, "duration": 5}],
        "objectgroup": {"objects": [{"x": 1, "y": 1, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 1}, {"x": 2, "y": 5}]}]}}]}"##;
    let template = r#"{"type": "template", "tileset": {"firstgid": 1, "source": "a.tsj"}, "object": {"gid": 2, "width": 3,
        "height": 4, "rotation": 5, "name": "coin", "properties": [{"name": "worth", "type": "int", "value": 2}]}}"#;
    let layers = csv_layer(2, &[1, 2, 3, 4]) + r#"<objectgroup><object template="a.tj" x="20" y="8"/></objectgroup>"#;
    let map = format!(r#"<map {SQUARES}><tileset firstgid="1" source="a.tsj"/>{layers}</map>"#);
    let folder = Folder::new().with("a.tmx", map).with("a.tsj", tileset).with("a.tj", template);
    let original = folder.clone().0.read(name.as_ref()).unwrap();
    survives_in(&folder, name, &original, r#"(tilemap: "a.tmx")"#);
}

#[test]
fn json_tilesets() {
    survives_in_a_map("a.tsj");
}

#[test]
fn json_templates() {
    survives_in_a_map("a.tj");
}

#[test]
fn tiled_projects() {
    let layers = csv_layer(1, &[2]) + r#"<objectgroup><object type="Bat"/></objectgroup>"#;
    let folder = Folder::new().with("a.tmx", tmx(SQUARES, r#"<tile id="1" type="Wall"/>"#, &layers));
    survives_in(&folder, "a.tiled-project", super::tiled_project::PROJECT.as_bytes(), r#"(tilemap: "a.tmx")"#);
}

#[test]
fn ldtk_projects() {
    survives("a.ldtk", super::ldtk::everything().to_string().as_bytes(), r#"(tilemap: "a.ldtk")"#);
}
