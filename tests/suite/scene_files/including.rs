//! Scenes that include others.

use limn2d::macroquad::math::vec2;
use limn2d::{Diagnostic, Effect, Filter, Scene};

use crate::project::Project;

const COMMON: &str = r#"(size: (320, 200), filter: Nearest, layers: ["UI"],
    materials: {"wave": (fragment: "../wave.frag")},
    cameras: [(name: "main", zoom: 2, effects: [Shader("wave")]), (name: "hud", layers: ["UI"])],
    prefabs: {"dot": (sprite: "../dot.png"), "bat": (z: 1, rotation: 5)},
    nodes: [(name: "sky", z: 1), (name: "score", layers: ["UI"])])"#;

const LEVEL: &str = r#"(include: ["lib/common.ron"], size: (640, 400), layers: ["FOG", "UI"],
    cameras: [(name: "map", visible: false), (name: "main", follow: "hero")],
    prefabs: {"bat": (z: 2)},
    nodes: [(name: "hero", prefab: "dot", position: (7, 8)), (name: "sky", prefab: "bat")])"#;

fn project() -> Project {
    let project = Project::new();
    project.write("lib/common.ron", COMMON);
    project
}

fn names(scene: &Scene) -> Vec<&str> {
    scene.nodes().filter_map(|id| scene.name(id)).collect()
}

/// The file and line of the mistake, and of each place that leads to it.
fn chain(error: &Diagnostic) -> Vec<String> {
    let places = [&error.location].into_iter().chain(&error.through);
    places.map(|place| format!("{}:{}", place.file.file_name().unwrap().display(), place.line)).collect()
}

#[test]
fn a_scene_takes_what_it_includes_and_its_own_wins() {
    let scene = project().load(LEVEL).unwrap();
    assert_eq!((scene.size, scene.filter), (vec2(640.0, 400.0), Filter::Nearest));
    assert_eq!(scene.layers().map(|(name, _)| name).collect::<Vec<_>>(), ["DEFAULT", "OUTLINE", "UI", "FOG"]);
    assert_eq!(scene.cameras.iter().map(|camera| camera.name.as_str()).collect::<Vec<_>>(), ["main", "hud", "map"]);
    let main = &scene.cameras[0];
    assert!(main.zoom == 2.0 && main.position == vec2(7.0, 8.0) && matches!(main.effects[..], [Effect::Shader(_)]));
    assert_eq!(names(&scene), ["sky", "score", "hero"]);
    assert_eq!(scene.node("sky").map(|sky| (sky.z, sky.rotation)), Ok((2.0, 0.0)));
}

#[test]
fn a_file_is_taken_once_and_a_later_one_wins() {
    let project = project();
    project.write("a.ron", r#"(include: ["lib/common.ron"], time: 1, filter: Linear, nodes: [(name: "a")])"#);
    project.write("b.ron", r#"(include: ["./lib/../lib/common.ron"], time: 2, nodes: [(name: "b")])"#);
    let scene = project.load(r#"(include: ["a.ron", "b.ron"])"#).unwrap();
    assert_eq!((names(&scene), scene.time(), scene.filter), (vec!["sky", "score", "a", "b"], 2.0, Filter::Linear));
}

#[test]
fn a_saved_scene_stands_alone() {
    let project = project();
    let saved = project.load(LEVEL).unwrap().to_ron(project.folder()).unwrap();
    project.write("lib/common.ron", "broken");
    assert_eq!(names(&project.load(saved).unwrap()), ["sky", "score", "hero"]);
}

#[test]
fn saving_an_included_file_reloads_the_scene() {
    let project = project();
    let mut scene = project.load(LEVEL).unwrap();
    let score = scene.find("score").unwrap();
    project.write("lib/common.ron", COMMON.replace(r#""score","#, r#""score", z: 70,"#));
    let reloaded = (0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        scene.reload_if_changed(|_| Ok(()))
    });
    assert!(reloaded && scene[score].z == 70.0);
}

#[test]
fn a_mistake_gives_the_chain_of_files_that_leads_to_it() {
    let project = project();
    project.write("a.ron", "(\ninclude: [\"b.ron\"])");
    project.write("b.ron", "(\n\nnodes: [(layers: [\"nope\"], z: true)])");
    let errors = project.errors(r#"(include: ["a.ron"])"#);
    assert_eq!(errors.iter().map(chain).collect::<Vec<_>>(), [["b.ron:3", "a.ron:2", "scene.ron:1"]; 2]);

    let errors = project.errors(r#"(include: ["gone.ron"], nodes: [(layers: ["UI"])])"#);
    assert!(errors.len() == 1 && errors[0].message.contains("gone.ron"), "{errors:?}");
    let errors = project.errors(r#"(include: ["lib/common.ron"], nodes: [(name: "sky"), (name: "sky")])"#);
    assert!(errors[0].message.contains("repeated"));
}

#[test]
fn a_cycle_is_refused() {
    let project = project();
    project.write("a.ron", r#"(include: ["scene.ron"])"#);
    let errors = project.errors(r#"(include: ["a.ron"])"#);
    assert_eq!(errors[0].message, r#"scenes form a cycle: "scene.ron" includes "a.ron" includes "scene.ron""#);
    assert_eq!(chain(&errors[0]), ["a.ron:1", "scene.ron:1"]);
}
