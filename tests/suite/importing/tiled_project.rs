//! Class defaults and enums, from Tiled's project file.

use serde::Deserialize;

use super::{Folder, SQUARES, assert_refused, csv_layer, tmx};

pub const PROJECT: &str = r##"{"folders": ["."], "propertyTypes": [
    {"type": "enum", "name": "Element", "storageType": "int", "values": ["Fire", "Deep water"], "valuesAsFlags": false},
    {"type": "enum", "name": "Elements", "storageType": "string", "values": ["Fire", "Deep water"], "valuesAsFlags": true},
    {"type": "class", "name": "Loot", "useAs": ["property"], "members": [
        {"name": "gold", "type": "int", "value": 1}, {"name": "glow", "type": "color", "value": "#ff000000"}]},
    {"type": "class", "name": "Wall", "useAs": ["tile"], "members": [{"name": "solid", "type": "bool", "value": true}]},
    {"type": "class", "name": "Bat", "useAs": ["object"], "members": [
        {"name": "hp", "type": "int", "value": 3}, {"name": "speed", "type": "float", "value": 1},
        {"name": "kind", "type": "int", "propertyType": "Element", "value": 1},
        {"name": "fears", "type": "string", "propertyType": "Elements", "value": "Fire,Deep water"},
        {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"gold": 7}}]}]}"##;

#[derive(Debug, PartialEq, Deserialize)]
enum Element {
    Fire,
    #[serde(rename = "Deep_water")]
    Water,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Bat {
    hp: u32,
    speed: f32,
    kind: Element,
    fears: Vec<Element>,
    loot: Loot,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Loot {
    gold: u32,
    glow: String,
}

#[test]
fn members_that_are_not_set_have_their_defaults() {
    let xml = r##"<objectgroup><object name="bat" type="Bat"><properties><property name="speed" type="float" value="9"/>
        <property name="loot" type="class" propertytype="Loot"><properties>
        <property name="glow" type="color" value="#80112233"/></properties></property></properties></object></objectgroup>"##;
    let json = r##"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
        {"type": "objectgroup", "objects": [{"name": "bat", "type": "Bat", "properties": [
            {"name": "speed", "type": "float", "value": 9},
            {"name": "loot", "type": "class", "propertytype": "Loot", "value": {"glow": "#80112233"}}]}]}]}"##;
    for map in [&format!("<map {SQUARES}>{xml}</map>"), json] {
        let folder = Folder::new().with("game.tiled-project", PROJECT).with("maps/deep/a.tmx", map);
        let scene = folder.scene(r#"(nodes: [(tilemap: "maps/deep/a.tmx")])"#).unwrap();
        // As in Tiled, a `loot` that is set replaces the whole of the Bat's, so its `gold` is a Loot's default.
        let (fears, loot) = (vec![Element::Fire, Element::Water], Loot { gold: 1, glow: "#11223380".to_owned() });
        let expected = Bat { hp: 3, speed: 9.0, kind: Element::Water, fears, loot };
        assert_eq!(scene.data(scene.find("bat").unwrap()), Ok(expected));
    }
}

#[test]
fn a_class_on_the_disk_makes_its_tiles_solid() {
    let map = tmx(SQUARES, r#"<tile id="1" type="Wall"/><tile id="2" type="Bat"/>"#, &csv_layer(1, &[1]));
    let root = tempfile::tempdir().unwrap();
    std::fs::write(root.path().join("game.tiled-project"), PROJECT).unwrap();
    let path = |name| root.path().join("maps").join(name).to_str().unwrap().to_owned();
    let folder = Folder::new().with(&path("a.tmx"), map).with(&path("sheet.png"), super::png(32, 8, super::coded));
    let scene = folder.scene(&format!("(nodes: [(tilemap: {:?})])", path("a.tmx"))).unwrap();
    let tileset = scene.tiles(scene.find("ground").unwrap()).unwrap().tileset();
    assert_eq!(tileset.tiles().map(|tile| tileset.is_solid(tile)).collect::<Vec<_>>(), [false, true, false, false]);
    assert!(tileset.properties(tileset.find("Bat").unwrap()).is_empty(), "the class is not for tiles");
}

#[test]
fn an_enum_reads_as_a_variant_or_as_a_string() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Spell<T> {
        kind: T,
    }
    let spell = r#"<properties><property name="kind" propertytype="Element" value="Fire"/></properties>"#;
    let scene = Folder::new().map(&tmx(SQUARES, "", spell)).unwrap();
    let map = scene.find("map").unwrap();
    assert_eq!(scene.data(map), Ok(Spell { kind: Element::Fire }));
    assert_eq!(scene.data(map), Ok(Spell { kind: "Fire".to_owned() }));
    let misspelt = Folder::new().map(&tmx(SQUARES, "", &spell.replace("Fire", "Fier"))).unwrap();
    assert_refused(misspelt.data::<Spell<Element>>(misspelt.find("map").unwrap()), &["`kind`", "mean \"Fire\""]);
}

#[test]
fn a_class_that_holds_itself_is_refused() {
    let member = |name| format!(r#"{{"name": "{name}", "type": "class", "propertyType": "A", "value": {{}}}}"#);
    let members = ["a", "b", "c"].map(member).join(",");
    let project = format!(r#"{{"propertyTypes": [{{"name": "A", "useAs": ["map"], "members": [{members}]}}]}}"#);
    let map = Folder::new().with("a.tiled-project", project).map(&tmx(&format!("{SQUARES} class=\"A\""), "", ""));
    assert_refused(map, &["a.tiled-project:1:", "limit of 16 levels"]);
}
