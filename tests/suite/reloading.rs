//! Merging a fresh load into a running scene, and noticing saved files.

use std::time::Duration;

use limn2d::macroquad::math::vec2;
use limn2d::{Art, Camera, Error, Follow, Layers, Node, NodeId, Scene, Tween};

use crate::project::Project;

fn scene(fields: &str) -> Scene {
    Scene::from_ron(&format!("({fields})")).unwrap()
}

fn ids<const N: usize>(scene: &Scene, paths: [&str; N]) -> [NodeId; N] {
    paths.map(|path| scene.find(path).unwrap())
}

/// The tree as text, such as `a(b c) d`.
fn shape(scene: &Scene, parent: Option<NodeId>) -> String {
    let describe = |id| format!("{}({})", scene.name(id).unwrap_or("_"), shape(scene, Some(id))).replace("()", "");
    scene.children(parent).map(describe).collect::<Vec<_>>().join(" ")
}

fn spawn(scene: &mut Scene, parent: Option<NodeId>, name: &str) -> NodeId {
    let id = scene.spawn(Node::default());
    scene.reparent(id, parent).and(scene.set_name(id, name)).unwrap();
    id
}

#[test]
fn named_nodes_keep_their_ids_wherever_the_file_moves_them() {
    let mut running = scene(r#"nodes: [(name: "a", children: [(name: "b")]), (name: "c"), (name: "gone")]"#);
    let [a, b, c, gone] = ids(&running, ["a", "b", "c", "gone"]);
    running.merge(scene(
        r#"nodes: [(name: "new"), (name: "c", z: 5), (name: "b", children: [(children: [(name: "a")])])]"#,
    ));
    assert_eq!(shape(&running, None), "new c b(_(a))");
    assert_eq!(ids(&running, ["a", "b", "c"]), [a, b, c]);
    assert_eq!(running[c].z, 5.0);
    assert!(running.get(gone).is_none() && running.find("gone").is_err());
}

#[test]
fn repeated_names_go_by_their_named_ancestor_and_unnamed_nodes_by_their_tags() {
    let armed = r#"prefabs: {"armed": (children: [(children: [(name: "sword")])])}"#;
    let [hero, foe] = ["hero", "foe"].map(|name| format!(r#"(name: "{name}", prefab: "armed")"#));
    let mut running = scene(&format!(r#"{armed}, nodes: [{hero}, {foe}, (tags: ["coin"]), (tags: ["coin"])]"#));
    let (swords, coins) = (ids(&running, ["hero/sword", "foe/sword"]), running.tagged("coin"));
    running.merge(scene(&format!(r#"{armed}, nodes: [(), (tags: ["coin"]), {foe}, (tags: ["coin"]), {hero}]"#)));
    assert_eq!((ids(&running, ["hero/sword", "foe/sword"]), running.tagged("coin")), (swords, coins));
}

#[test]
fn spawned_nodes_survive_even_their_parent() {
    let mut running = scene(r#"nodes: [(name: "room", children: [(name: "shelf"), ()]), (name: "key")]"#);
    let [room, shelf, key] = ids(&running, ["room", "shelf", "key"]);
    let unnamed = running.children(room).last();
    let (bag, book) = (spawn(&mut running, None, "bag"), spawn(&mut running, Some(shelf), "book"));
    let (page, fly) = (spawn(&mut running, Some(book), "page"), spawn(&mut running, unnamed, "fly"));
    running.reparent(key, bag).unwrap();
    for _ in 0..2 {
        running.merge(scene(r#"nodes: [(name: "room", children: [(), (name: "rug")]), (name: "key")]"#));
        assert_eq!(shape(&running, None), "room(_(fly) rug book(page)) key bag");
        assert_eq!(ids(&running, ["bag", "book", "page", "fly", "key"]), [bag, book, page, fly, key]);
    }
}

#[test]
fn a_field_keeps_the_games_value_until_the_author_changes_it() {
    let file = |x: u32| scene(&format!(r#"cameras: [(zoom: {x})], nodes: [(name: "hero", position: ({x}, 0))]"#));
    let mut running = file(1);
    let [hero] = ids(&running, ["hero"]);
    (running[hero].position, running[hero].visible) = (vec2(50.0, 60.0), false);
    (running.cameras[0].position, running.cameras[0].zoom) = (vec2(7.0, 8.0), 4.0);
    let state =
        |scene: &Scene| (scene[hero].position, scene[hero].visible, scene.cameras[0].position, scene.cameras[0].zoom);
    running.merge(file(1));
    running.merge(file(1));
    assert_eq!(state(&running), (vec2(50.0, 60.0), false, vec2(7.0, 8.0), 4.0));
    running.merge(file(2));
    assert_eq!(state(&running), (vec2(2.0, 0.0), false, vec2(7.0, 8.0), 2.0));
}

#[test]
fn cameras_go_on_following_the_same_nodes() {
    let cameras = r#"cameras: [(name: "file", follow: "a"), (name: "game")]"#;
    let mut running = scene(&format!(r#"{cameras}, nodes: [(name: "a")]"#));
    let ([a], spawned) = (ids(&running, ["a"]), spawn(&mut running, None, "spawned"));
    running.cameras[1].follow = Some(Follow::new(spawned));
    running.cameras.push(Camera::new("added", vec2(0.0, 0.0)));
    let followed = |scene: &Scene| scene.cameras.iter().map(|camera| Some(camera.follow?.node)).collect::<Vec<_>>();

    running.merge(scene(&format!(r#"{cameras}, nodes: [(), (), (name: "a", position: (9, 9))]"#)));
    running.update(0.1);
    assert_eq!((followed(&running), running.cameras[0].position), (vec![Some(a), Some(spawned), None], vec2(9.0, 9.0)));
    running.merge(scene(r#"cameras: [(name: "file"), (name: "game", follow: "a")], nodes: [(name: "a")]"#));
    assert_eq!(followed(&running), [None, Some(a), None]);
}

#[test]
fn the_clock_and_tweens_carry_on() {
    let file = || scene(r#"nodes: [(name: "file", tweens: [(to: (position: (80, 0)), seconds: 8)]), (name: "game")]"#);
    let mut running = file();
    let [by_file, by_game] = ids(&running, ["file", "game"]);
    running.tween(by_game, Tween::over(4.0).position(vec2(0.0, 40.0))).unwrap();
    running.update(2.0);
    running.merge(file());
    assert_eq!((running.time(), running[by_file].position), (2.0, vec2(20.0, 0.0)));
    running.update(1.0);
    assert_eq!((running[by_file].position, running[by_game].position), (vec2(30.0, 0.0), vec2(0.0, 30.0)));
}

#[test]
fn spawned_nodes_stay_on_their_layers_when_those_are_renumbered() {
    let mut running = scene(r#"layers: ["UI"]"#);
    let layers = running.layer("UI").unwrap() | running.add_layer("GAME").unwrap();
    let id = running.spawn(Node { layers: Some(layers | Layers::OUTLINE), ..Node::default() });
    running.merge(scene(r#"layers: ["FAR", "NEAR", "UI"]"#));
    let on = running.layers().filter(|(_, layer)| layer.intersects(running.layers_of(id)));
    assert_eq!(on.map(|(name, _)| name).collect::<Vec<_>>(), ["OUTLINE", "UI", "GAME"]);
}

/// Runs frames until the scene has reloaded, or has another error. Returns whether it reloaded.
fn next_outcome(scene: &mut Scene, check: fn(&Scene) -> limn2d::Result<()>) -> bool {
    let before = scene.reload_error().cloned();
    for _ in 0..6000 {
        if scene.reload_if_changed(check) || scene.reload_error() != before.as_ref() {
            return scene.reload_error().is_none();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("the save went unnoticed");
}

#[test]
fn saves_are_noticed_and_a_broken_one_changes_nothing() {
    let project = Project::new();
    let mut running = project.load(r#"(nodes: [(name: "a")])"#).unwrap();
    let [a] = ids(&running, ["a"]);
    let error = |scene: &Scene| scene.reload_error().unwrap().to_string();

    project.write("scene.ron", r#"(nodes: [(name: "a", prefab: "pa"#);
    assert!(!next_outcome(&mut running, |_| Ok(())));
    assert!(error(&running).contains("scene.ron:1:"));

    project.write("scene.ron", r#"(nodes: [(name: "a", prefab: "part.ron")])"#);
    assert!(!next_outcome(&mut running, |_| Ok(())));
    assert!(error(&running).contains("part.ron"));

    project.write("part.ron", "(z: 1)");
    assert!(!next_outcome(&mut running, |_| Err(Error::Gl("refused".to_owned()))));
    assert_eq!((error(&running).as_str(), running[a].z), ("refused", 0.0));

    std::fs::rename(project.write("part.ron~", "(z: 2)"), project.path("part.ron")).unwrap();
    assert!(next_outcome(&mut running, |_| Ok(())));
    assert_eq!(running[a].z, 2.0);
}

#[test]
fn a_saved_image_reaches_loaded_and_spawned_sprites() {
    let project = Project::new();
    let prefabs =
        r#"{"still": (sprite: (image: "dot.png")), "cut": (sprite: (image: "dot.png", grid: (4, 4), frame: 1))}"#;
    let mut running = project.load(format!(r#"(prefabs: {prefabs}, nodes: [(prefab: "still")])"#)).unwrap();
    for prefab in ["still", "cut"] {
        running.spawn_prefab(prefab, None, vec2(0.0, 0.0)).unwrap();
    }
    image::RgbaImage::from_pixel(8, 4, [1, 2, 3, 255].into()).save(project.path("dot.png")).unwrap();
    assert!(next_outcome(&mut running, |_| Ok(())));
    let first_pixel = |id| match &running[id].sprite.as_ref().unwrap().art {
        Art::Image(image) => image.pixel(0, 0),
        Art::Sheet(playback) => playback.sheet().frames()[1].image.pixel(0, 0),
        Art::Target(_) => unreachable!(),
    };
    assert_eq!(running.nodes().map(first_pixel).collect::<Vec<_>>(), [[1, 2, 3, 255]; 3]);
}
