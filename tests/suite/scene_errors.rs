//! Bad scenes, by the message and the place of each mistake. In these scenes, `§` marks where one must be reported.

use limn2d::{Diagnostic, Location, Severity, limits};

use crate::project::Project;

/// The line and column of each `§`, once they are all taken out.
fn marks(scene: &str) -> Vec<(usize, usize)> {
    let place = |(offset, _)| {
        let before = scene[..offset].replace('§', "");
        (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1)
    };
    scene.match_indices('§').map(place).collect()
}

#[track_caller]
fn assert_reported(found: &[Diagnostic], scene: &str, messages: &[&str]) {
    let places: Vec<_> = found.iter().map(|mistake| (mistake.location.line, mistake.location.column)).collect();
    let told: Vec<_> = found.iter().map(Diagnostic::to_string).collect();
    assert_eq!(places, marks(scene), "{}", told.join("\n"));
    assert_eq!(found.len(), messages.len());
    for (mistake, message) in found.iter().zip(messages) {
        assert!(mistake.message.contains(message), "{message:?} is not in\n{mistake}");
    }
}

#[track_caller]
fn refused(scene: &str, messages: &[&str]) {
    assert_reported(&Project::new().errors(scene.replace('§', "")), scene, messages);
}

#[track_caller]
fn node_refused(fields: &str, message: &str) {
    refused(&format!("(materials: {{\"wave\": (fragment: \"wave.frag\")}}, nodes: [\n  ({fields}),\n])"), &[message]);
}

#[track_caller]
fn camera_refused(fields: &str, message: &str) {
    refused(&format!("(cameras: [({fields})], nodes: [(name: \"hero\")])"), &[message]);
}

fn place(location: &Location) -> String {
    format!("{}:{}:{}", location.file.file_name().unwrap().display(), location.line, location.column)
}

#[test]
fn an_error_shows_its_place_line_and_marker() {
    let error = limn2d::Scene::from_ron("Scene(\n\tnodes: [(name: \"é\", layers: [\"OUTLIEN\"])],\n)").unwrap_err();
    let expected = r#"<scene>:2:31: error: unknown layer "OUTLIEN"; did you mean "OUTLINE"?
 2 |  nodes: [(name: "é", layers: ["OUTLIEN"])],
   |                               ^"#;
    assert_eq!(error.to_string(), expected);
}

#[test]
fn misspelt_names_get_the_nearest() {
    node_refused("§positon: (1, 2)", r#"unknown field "positon"; did you mean "position"?"#);
    node_refused(r#"sprite: (§imge: "dot.png")"#, r#"did you mean "image"?"#);
    node_refused(r#"sprite: (image: "dot.png", blend: §add)"#, r#"unknown blend "add"; did you mean "Add"?"#);
    node_refused(r#"sprite: (image: §"dott.png")"#, r#"did you mean "dot.png"?"#);
    node_refused(r#"sprite: (image: "dot.png", material: §"wav")"#, r#"did you mean "wave"?"#);
    node_refused(r#"sprite: (image: "dot.png", material: "wave", uniforms: {§"amount": 1})"#, r#"mean "Amount"?"#);
    node_refused(r#"outline: (color: §"glod")"#, r#"unknown colour "glod"; did you mean "gold"?"#);
    camera_refused(r#"follow: §"heor""#, r#"unknown node "heor"; did you mean "hero"?"#);
    camera_refused("effects: [§Outlin()]", r#"did you mean "Outline"?"#);
    camera_refused(r#"parallax: {§"default": 2}"#, r#"did you mean "DEFAULT"?"#);
    refused(r#"(prefabs: {"tree": ()}, nodes: [(prefab: §"tre")])"#, &[r#"did you mean "tree"?"#]);
    refused(r#"(cameras: [(target: "map")], nodes: [(sprite: (target: §"mop"))])"#, &[r#"did you mean "map"?"#]);
}

#[test]
fn unrelated_names_get_their_place_or_the_choices() {
    let message = |scene: &str| Project::new().errors(scene).remove(0).message;
    let of_node = |fields: &str| message(&format!("(nodes: [({fields})])"));
    assert_eq!(of_node(r#"layers: ["HUD"]"#), r#"unknown layer "HUD"; declare it in the scene's `layers`"#);
    assert_eq!(
        of_node("anchor: (0, 0)"),
        r#"unknown field "anchor"; it belongs in `sprite` or `text` or `shape` or `panel`"#
    );
    node_refused("§layer: []", r#"did you mean "layers"?"#);
    node_refused("§pos: (0, 0)", r#"did you mean "position"?"#);
    camera_refused(r#"follow: (§target: "hero")"#, r#""target"; the choices are "dead_zone", "jump", "node", "#);
    let prefabs: String = (0..1000).map(|number| format!("\"{number}\": (),")).collect();
    assert!(message(&format!(r#"(prefabs: {{{prefabs}}}, nodes: [(prefab: "tree")])"#)).ends_with("and 975 more"));
    let scene = limn2d::Scene::from_ron(r#"(nodes: [(name: "win"), (tags: ["coin"])])"#).unwrap();
    let error = scene.find("coin").unwrap_err().to_string();
    assert_eq!(error, r#"unknown node "coin"; it is a tag, which `Scene::tagged` finds"#);
}

#[test]
fn habits_from_other_languages_are_told_the_way_here() {
    refused("§# A scene\n()", &["a comment starts with `//`"]);
    refused("(nodes: [\n§# The hero\n()])", &["a comment starts with `//`"]);
    node_refused("z: 1, §# in front\n", "a comment starts with `//`");
    node_refused("text: §'Gems'", "double quotes");
    let effects = "`Outline(..)` or `Lighting(..)` or `Shader(..)` or `Blur(..)` or `DropShadow(..)` or `Bloom(..)`";
    camera_refused(r#"effects: [§(color: "gold")]"#, &format!("expected {effects} or `Grade(..)`, found `(`"));
    for frames in ["2..5", "[2..=5]"] {
        node_refused(&format!(r#"sprite: (animations: {{"run": (frames: §{frames})}})"#), "as in `[2, 3, 4]`");
    }
}

#[test]
fn repeated_names_are_refused() {
    node_refused("z: 1, §z: 2", "the field `z` is repeated");
    refused(r#"(layers: ["UI", §"UI"])"#, &[r#"the layer name "UI" is repeated"#]);
    refused(r#"(cameras: [(name: "a"), (name: §"a")])"#, &[r#"the camera name "a" is repeated"#]);
    refused(r#"(cameras: [(target: "a"), (target: §"a")])"#, &[r#"the target name "a" is repeated"#]);
    refused(r#"(prefabs: {"a": (), §"a": ()})"#, &[r#"the name "a" is repeated"#]);
    refused(r#"(nodes: [(name: "a"), (name: §"a")])"#, &[r#"the node name "a" is repeated"#]);
    refused(r#"(prefabs: {"p": (children: [(name: "a"), (name: §"a")])})"#, &["repeated"]);
}

#[test]
fn numbers_must_be_finite_and_in_range() {
    node_refused("rotation: §NaN", "expected a finite number for `rotation`, found NaN");
    node_refused("position: §(0, -inf)", "found -inf");
    node_refused("z: §1e99", "found 1e99");
    node_refused("opacity: §1.5", "expected a number from 0 to 1 for `opacity`, found 1.5");
    node_refused("outline: (width: §-1)", "found -1");
    node_refused("outline: (width: §1025)", "the limit of 1024");
    node_refused("particles: (count: §1000001)", "the limit of 1000000");
    node_refused("particles: (count: §1.5)", "a whole number");
    camera_refused("zoom: §0", "above 0");
    camera_refused("viewport: §(0, 0, 480, 1)", "found 480");
    camera_refused("bounds: §(0, 0, -5, 10)", "-5");
    refused("(size: §(0, 10))", &["from 1 to the limit of 16384"]);
    refused("(size: §(16000, 16000))", &["64 megapixels"]);
}

#[test]
fn values_of_the_wrong_kind_say_what_would_work() {
    node_refused("position: §5", "expected `(x, y)` for `position`, found 5");
    node_refused("position: §(1, 2, 3)", "found 3 numbers");
    node_refused(r#"z: §"4""#, r#"found "4""#);
    node_refused("visible: §1", "`true` or `false`");
    node_refused("outline: (color: §gold)", "found `gold`");
    node_refused(r##"outline: (color: §"#12345")"##, "a CSS colour");
    node_refused(r#"layers: §"OUTLINE""#, "a list");
    node_refused(r#"shape: §"dot.png""#, "expected `(`, found `\"dot.png\"`");
    node_refused(r#"outline: §"glod""#, r#"did you mean "gold"?"#);
    node_refused(r#"sprite: (image: "dot.png", material: "wave", uniforms: {§"Shift": 1})"#, "is a vec2");
    refused(r#"(fit: §"Integer")"#, &["a name without quotes"]);
}

#[test]
fn bad_ron_is_told_plainly() {
    refused("§", &["expected `(`, found the end of the file"]);
    refused("§Scen()", &["expected `Scene(` or `(`, found `Scen`"]);
    refused("(size: (1, 1)\n §nodes: [])", &["expected `,` or a closing bracket, found `nodes`"]);
    refused("(nodes: [(z: 1),§", &["the end of the file"]);
    refused("(nodes: [(name: \"§oak)])", &["no closing quote"]);
    refused("() §()", &["expected the end of the file"]);
    node_refused(r#"sprite: (image: "art\h§ero.png")"#, "in a path write `/`");
    node_refused(r#"sprite: (image: §"art\new.png")"#, "control character");
    assert_reported(&Project::new().errors(b"(nodes: [(name: \"\xE9\")])"), "(nodes: [(name: \"§", &["UTF-8"]);
}

#[test]
fn incomplete_and_contradictory_drawables_are_refused() {
    node_refused(r#"sprite: §(tint: "red")"#, "needs an `image`, an `atlas` or a `target`");
    node_refused(r#"sprite: (image: "dot.png", §atlas: "a.json")"#, "`atlas` cannot be given together with `image`");
    node_refused(r#"sprite: (image: "dot.png", region: §(4, 0, 5, 4))"#, "(4, 0, 5, 4) reaches outside the 8x4 image");
    node_refused(r#"sprite: (image: "dot.png", region: §(0, 0, 0, 4))"#, "no texels");
    node_refused(r#"sprite: §(image: "dot.png", frame: 1)"#, "`frame` needs an `atlas` or a `grid`");
    node_refused(r#"sprite: (image: "dot.png", grid: 4, frame: §2)"#, "no frame 2; the last is 1");
    node_refused(r#"sprite: (image: "dot.png", grid: §(0, 4))"#, "cells");
    let stroked_target = r#"(cameras: [(target: "map"), ()], nodes: [(sprite: (target: "map", stroke: ()))])"#;
    assert!(Project::new().load(stroked_target).unwrap_err().to_string().contains("both a `stroke` and a `target`"));
    node_refused(r#"shape: §(color: "red")"#, "a shape needs");
    node_refused("shape: (polygon: §[(0, 0), (1, 1)])", "3 points");
    node_refused("tweens: [§(seconds: 2)]", "a tween needs `to`");
}

#[test]
fn missing_cut_and_wrong_files_are_blamed_where_they_are_named() {
    let project = Project::new();
    project.write("cut.png", &project.read("dot.png")[..50]);
    let scene = r#"(nodes: [
        (sprite: (image: §"gone.png")), (sprite: (image: §"cut.png")), (sprite: (image: §"wave.frag")),
        (sprite: (image: §".")), (text: (font: §"dot.png")), (prefab: §"gone.ron"),
    ])"#;
    let messages = ["gone.png", "cut short", "not a PNG or JPEG", "a folder", "not a TTF", "gone.ron"];
    assert_reported(&project.errors(scene.replace('§', "")), scene, &messages);
}

#[test]
fn independent_mistakes_come_together_in_file_order() {
    let scene = r#"(
        nodes: [(layers: [§"HUD"], opacity: §7), (§colour: "red", sprite: (image: §"gone.png"))],
        cameras: [(clear: §"blak", zoom: §-1, follow: §"nobody")],
    )"#;
    refused(scene, &["layer", "opacity", "field", "gone.png", "colour", "zoom", "nobody"]);
}

#[test]
fn a_mistake_has_no_echoes() {
    let scene = r#"(
        materials: {"m": (fragment: §"gone.frag")},
        prefabs: {"p": (sprite: (image: §"gone.png", material: "m"))},
        nodes: [(prefab: "p"), (prefab: "p", sprite: (tint: "red")), (prefab: §"q", sprite: (tint: "red"))],
    )"#;
    refused(scene, &["gone.frag", "gone.png", "unknown prefab"]);
}

#[test]
fn a_mistake_in_a_prefab_comes_with_the_chain_to_it() {
    let project = Project::new();
    project.write("parts/outer.ron", "(children: [\n(prefab: \"inner.ron\")])");
    project.write("parts/inner.ron", "\n\n(sprite: (image: \"gone.png\"), opacity: 2)");
    let errors = project.errors(r#"(nodes: [(prefab: "parts/outer.ron")])"#);
    assert_eq!(
        errors.iter().map(|error| place(&error.location)).collect::<Vec<_>>(),
        ["inner.ron:3:40", "inner.ron:3:18"]
    );
    for error in errors {
        assert_eq!(error.through.iter().map(place).collect::<Vec<_>>(), ["outer.ron:2:10", "scene.ron:1:19"]);
        assert!(error.to_string().ends_with("scene.ron:1:19"), "{error}");
    }
}

#[test]
fn a_mistake_in_a_shader_is_placed_in_the_shader() {
    let project = Project::new();
    project.write("bad.frag", "#version 100\nuniform vec2 Time;\nvoid main() {}");
    let errors = project.errors(r#"(materials: {"m": (fragment: "bad.frag")})"#);
    assert_eq!([place(&errors[0].location), place(&errors[0].through[0])], ["bad.frag:2:1", "scene.ron:1:30"]);
}

#[test]
fn a_shader_that_is_not_glsl_is_blamed_before_the_uniforms_that_it_seems_to_lack() {
    let project = Project::new();
    for (shader, message) in [
        ("// é\r\nuniform§\u{a0}float Amount;\nvoid main() {}", r"'\u{a0}'"),
        ("\r§uniform float Amount\runiform float Other;\rvoid main() {}", "expected `;`"),
        ("§", "no `main`"),
    ] {
        project.write("bad.frag", shader.replace('§', ""));
        let errors = project.errors(r#"(materials: {"m": (fragment: "bad.frag", uniforms: {"Amount": 1})})"#);
        assert_reported(&errors, &shader.replace("\r\n", "\n").replace('\r', "\n"), &[message]);
    }
}

#[test]
fn cycles_among_prefabs_are_refused() {
    let scene = r#"(prefabs: {"a": (children: [(prefab: "b")]), "b": (prefab: §"a")}, nodes: [(prefab: "a")])"#;
    refused(scene, &[r#"cycle: "a" uses "b" uses "a""#]);
    refused(r#"(prefabs: {"unused": (prefab: §"unused")})"#, &["cycle"]);
    let project = Project::new();
    project.write("parts/a.ron", r#"(children: [(prefab: "../parts/./a.ron")])"#);
    assert!(project.errors(r#"(nodes: [(prefab: "parts/a.ron")])"#)[0].message.contains("cycle"));
}

#[test]
fn cycles_among_targets_are_refused() {
    let scene = r#"(layers: ["A", "B"], cameras: [(target: §"a", layers: ["A"]), (target: "b", layers: ["B"])],
        nodes: [(layers: ["A"], sprite: (target: "b")), (layers: ["B"], children: [(sprite: (target: "a"))])])"#;
    refused(scene, &[r#"cycle: "a" shows "b" shows "a""#]);
    let feedback = r#"(materials: {"m": (fragment: "wave.frag", textures: {"Other": Target("a")})},
        cameras: [(target: §"a", effects: [Shader("m")])])"#;
    refused(feedback, &[r#"cycle: "a" shows "a""#]);
    Project::new().load(r#"(cameras: [(target: "a"), ()], nodes: [(sprite: (target: "a"))])"#).unwrap();
}

fn nested(levels: usize, innermost: &str) -> String {
    format!("{}{innermost}{}", "(children: [".repeat(levels - 1), "])".repeat(levels - 1))
}

#[test]
fn nesting_works_up_to_its_limit_and_no_further() {
    let project = Project::new();
    let leaf = r#"(sprite: (image: "dot.png", stroke: (color: "red")), data: (a: [(b: 1)]))"#;
    let deepest = nested(limits::NESTING, leaf);
    let scene =
        project.load(format!(r#"(prefabs: {{"deep": {deepest}}}, nodes: [{deepest}, (prefab: "deep")])"#)).unwrap();
    assert_eq!(scene.nodes().count(), 2 * limits::NESTING);
    assert_eq!(project.load(scene.to_ron(project.folder()).unwrap()).unwrap().nodes().count(), 2 * limits::NESTING);

    let chain: String = (0..5000).map(|link| format!("\"{link}\": (prefab: \"{}\"),", link + 1)).collect();
    for too_deep in [
        format!("(nodes: [{}])", nested(limits::NESTING + 1, "()")),
        format!("(nodes: [{}])", nested(100_000, "()")),
        format!(r#"(prefabs: {{"deep": {deepest}}}, nodes: [(children: [(prefab: "deep")])])"#),
        format!(r#"(prefabs: {{{chain} "5000": ()}}, nodes: [(prefab: "0")])"#),
        format!("(nodes: [(data: {})])", "[".repeat(100_000)),
    ] {
        let errors = project.errors(too_deep);
        assert!(errors[0].message.contains("limit"), "{}", errors[0]);
    }
}

/// A scene in which `leaf` comes ten to the power of `levels` times.
fn tenfold(levels: usize, leaf: &str) -> String {
    let level = |level| format!("\"{level}\": (children: [{}]),", format!("(prefab: \"{}\"),", level - 1).repeat(10));
    format!(
        "(prefabs: {{\"0\": {leaf}, {}}},\nnodes: [§(prefab: \"{levels}\")])",
        (1..=levels).map(level).collect::<String>()
    )
}

#[test]
fn prefabs_that_would_expand_too_far_are_refused() {
    refused(&tenfold(40, "()"), &["the limit of 2000000 nodes"]);
    refused(&tenfold(3, "(particles: (count: 1000000))"), &["the limit of 512 MiB"]);
    refused(&tenfold(5, &format!("(text: {:?})", "word ".repeat(100))), &["the limit of 512 MiB"]);
    let (long, copies) = ("word ".repeat(200_000), r#"(prefab: "long"),"#.repeat(100_000));
    let unused = format!(r#"(prefabs: {{"long": (text: {long:?}), "copies": (children: [{copies}])}})"#);
    assert!(Project::new().errors(unused)[0].message.contains("the limit of 512 MiB"));
}

#[test]
fn layers_and_cameras_have_limits() {
    let layers: String = (2..limits::LAYERS).map(|layer| format!("\"{layer}\",")).collect();
    refused(&format!("(layers: [{layers} §\"one more\"])"), &["the limit is 64 layers"]);
    refused(&format!("(cameras: [{} §(zoom: 2)])", "(),".repeat(limits::CAMERAS)), &["the limit is 256 cameras"]);
}

#[test]
fn errors_stay_short_in_a_huge_line() {
    let filler = "(z: 1),".repeat(20_000);
    let scene = format!("(nodes: [{filler} (layers: [§\"{}\"]), {filler}])", "x".repeat(50_000));
    let errors = Project::new().errors(scene.replace('§', ""));
    assert_reported(&errors, &scene, &["unknown layer"]);
    assert!(errors[0].to_string().len() < 500, "{}", errors[0]);
    assert_eq!(Project::new().errors(format!("(nodes: [{}])", "(zz: 1),".repeat(20_000))).len(), limits::DIAGNOSTICS);
}

#[track_caller]
fn warned(project: &Project, scene: &str, messages: &[&str]) {
    let warnings = project.warnings(&scene.replace('§', ""));
    assert!(warnings.iter().all(|warning| warning.severity == Severity::Warning));
    assert_reported(&warnings, scene, messages);
}

#[test]
fn nodes_that_nothing_sees_or_outlines_are_warned_of() {
    let scene = r#"(layers: ["UI", "RING"], cameras: [(layers: ["DEFAULT"], effects: [Outline(layers: ["RING"])])], nodes: [
        (layers: ["UI"], children: [§(name: "score", text: "0"), (layers: ["DEFAULT"], text: "seen")]),
        (layers: ["RING"], text: "only its ring shows"),
        §(outline: (width: 3), children: [(text: "a"), (text: "b")]),
    ])"#;
    warned(
        &Project::new(),
        scene,
        &[r#"no camera sees the node "score", whose layers are ["UI"]"#, "no camera that draws it has an `Outline`"],
    );
    warned(&Project::new(), r#"(nodes: [(layers: ["OUTLINE"], text: "fine")])"#, &[]);
}

#[test]
fn letter_case_that_would_fail_elsewhere_is_told() {
    let project = Project::new();
    let scene = r#"(nodes: [(sprite: (image: §"Dot.png"))])"#;
    if project.path("Dot.png").exists() {
        return warned(&project, scene, &[r#"is spelt "dot.png" on the disk"#]);
    }
    assert_reported(&project.errors(scene.replace('§', "")), scene, &[r#"did you mean "dot.png"? Letter case"#]);
    project.write("Dot.png", project.read("dot.png"));
    warned(&project, scene, &["differ only in letter case"]);
}
