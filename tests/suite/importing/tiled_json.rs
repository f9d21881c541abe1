//! Tiled's JSON against its XML.

use super::{Folder, SQUARES, assert_refused, coded, csv_layer, draw};

pub const EVERYTHING: &str = r##"{"type": "map", "class": "cave", "orientation": "orthogonal", "width": 2, "height": 2,
"tilewidth": 8, "tileheight": 8.0, "infinite": false, "properties": [{"name": "depth", "type": "float", "value": 2}],
"tilesets": [{"firstgid": 1, "name": "main", "tilewidth": 8, "tileheight": 8, "image": "sheet.png",
    "tileoffset": {"x": 1, "y": 2}, "tiles": [{"id": 1, "type": "lava", "animation": [{"tileid": 2, "duration": 5}],
    "objectgroup": {"type": "objectgroup", "objects": [{"x": 1, "y": 1, "width": 4, "height": 4, "ellipse": true}]}}]}],
"layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 2, "data": [1, 2,
    0, 2147483652]},
  {"type": "group", "name": "g", "offsetx": 1, "opacity": 0.5, "tintcolor": "#80ff00", "layers": [
    {"type": "imagelayer", "name": "sky", "class": "far", "image": "sheet.png", "repeatx": true, "visible": false},
    {"type": "tilelayer", "encoding": "base64", "compression": "", "chunks": [
        {"x": 1, "y": 1, "width": 1, "height": 1, "data": "AwAA\u0041A=="}]}]},
  {"type": "objectgroup", "name": "things", "draworder": "index", "objects": [
    {"id": 1, "gid": 2, "x": 1, "y": 20, "width": 3, "height": 4, "rotation": 5, "type": ""},
    {"id": 2, "name": "é", "polyline": [{"x": 0, "y": 0}, {"x": 1.5, "y": 2}], "properties": [
        {"name": "glow", "type": "color", "value": "#80112233"}, {"name": "says", "type": "string", "value": "a\nb"},
        {"name": "key", "type": "class", "propertytype": "Key", "value": {"data": 5, "bent": true}},
        {"name": "all", "type": "list", "value": [{"type": "float", "value": 1}]}]},
    {"id": 3, "x": 9, "point": true}, {"id": 4, "width": 30, "text": {"text": "Hi", "pixelsize": 9, "wrap": true}}]}]}"##;

const TWIN: &str = r##"<map class="cave" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
<properties><property name="depth" type="float" value="2"/></properties>
<tileset firstgid="1" name="main" tilewidth="8" tileheight="8"><image source="sheet.png"/><tileoffset x="1" y="2"/>
  <tile id="1" type="lava"><animation><frame tileid="2" duration="5"/></animation>
  <objectgroup><object x="1" y="1" width="4" height="4"><ellipse/></object></objectgroup></tile></tileset>
<layer name="ground" width="2" height="2"><data encoding="csv">1,2,0,2147483652</data></layer>
<group name="g" offsetx="1" opacity="0.5" tintcolor="#80ff00">
  <imagelayer name="sky" class="far" repeatx="1" visible="0"><image source="sheet.png"/></imagelayer>
  <layer><data encoding="base64"><chunk x="1" y="1" width="1" height="1">AwAAAA==</chunk></data></layer></group>
<objectgroup name="things" draworder="index"><object id="1" gid="2" x="1" y="20" width="3" height="4" rotation="5"/>
  <object id="2" name="é"><polyline points="0,0 1.5,2"/><properties>
    <property name="glow" type="color" value="#80112233"/><property name="says">a
b</property><property name="key" type="class" propertytype="Key"><properties><property name="data" type="int" value="5"/>
    <property name="bent" type="bool" value="true"/></properties></property>
    <property name="all" type="list"><item type="float" value="1"/></property></properties></object>
  <object id="3" x="9"><point/></object><object id="4" width="30"><text pixelsize="9" wrap="1">Hi</text></object>
</objectgroup></map>"##;

#[test]
fn a_json_map_and_its_xml_twin_give_the_same_scene() {
    let [json, xml] = [EVERYTHING, TWIN].map(|text| Folder::new().map(text).unwrap());
    assert_eq!(json.to_ron(""), xml.to_ron(""));
    assert!(draw(&json).rgba() == draw(&xml).rgba());
    let layer = json.tiles(json.find("ground").unwrap()).unwrap();
    assert!(layer.tileset().is_solid(layer.tileset().find("lava").unwrap()));
}

#[test]
fn an_xml_map_may_use_json_tilesets_and_templates() {
    let tileset = r##"{"type": "tileset", "image": "sheet.png", "tilewidth": 8, "tileheight": 8,
        "transparentcolor": "#0a0a63"}"##;
    let template = r#"{"object": {"gid": 3, "name": "coin"}, "tileset": {"firstgid": 1, "source": "a.tsj"}}"#;
    let layers = csv_layer(1, &[1]) + r#"<objectgroup><object template="coin.tj" x="20" y="8"/></objectgroup>"#;
    let map = format!(r#"<map {SQUARES}><tileset firstgid="1" source="a.tsj"/>{layers}</map>"#);
    let picture = draw(&Folder::new().with("a.tsj", tileset).with("coin.tj", template).map(&map).unwrap());
    assert_eq!([0, 1, 20].map(|x| picture.pixel(x, 0)), [[0; 4], coded(1, 0), coded(16, 0)]);
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties() {
    let map = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [
        {"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "sheet.png", "tiles": {"2": {"type": "wall"}},
         "tileproperties": {"2": {"solid": true}, "3": {"solid": true}}}],
        "layers": [{"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [1]}]}"#;
    let scene = Folder::new().map(map).unwrap();
    let tileset = scene.tiles(scene.find("ground").unwrap()).unwrap().tileset();
    let solid: Vec<_> =
        tileset.tiles().filter(|&tile| tileset.is_solid(tile)).map(|tile| tileset.class(tile)).collect();
    assert_eq!(solid, ["wall", ""]);
}

#[test]
fn faults_are_named_with_their_place() {
    let with = |old: &str, new: &str| Folder::new().map(&EVERYTHING.replacen(old, new, 1));
    assert_refused(with("\"orthogonal\"", "\"oblique\""), &["map.tmx:1:34", "\"oblique\" is not read"]);
    assert_refused(with("[1, 2,", "[1,"), &["map.tmx:6:", "only 3"]);
    assert_refused(
        with("\"width\": 2, \"height\": 2, \"data", "\"width\": 60000, \"height\": 60000, \"data"),
        &["limit"],
    );
    assert_refused(Folder::new().map(&EVERYTHING[..200]), &["map.tmx:2:", "cut short"]);
    assert_refused(with("false", &"[".repeat(50_000)), &["map.tmx:2:", "recursion limit"]);
}
