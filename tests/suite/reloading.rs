//! Merging a fresh load into a running scene, and noticing saved files.

use std::time::Duration;

use limn2d::macroquad::color::Color;
use limn2d::macroquad::math::vec2;
use limn2d::{Action, Art, Camera, Error, Follow, Layers, Node, NodeId, Scene, Tween};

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

/// The ids of the top-level nodes.
fn top_level(scene: &Scene) -> Vec<NodeId> {
    scene.children(None).collect()
}

#[test]
fn what_the_game_does_to_a_sibling_changes_no_identity() {
    let file = || scene(r#"nodes: [(tags: ["foe"], position: (10, 0)), (tags: ["foe"], position: (20, 0))]"#);
    let changes: [fn(&mut Scene, NodeId, NodeId); 4] = [
        |scene, first, _| assert!(scene.despawn(first)),
        |scene, first, _| scene.reparent(first, None).unwrap(),
        |scene, first, _| scene.tags_mut(first).unwrap().clear(),
        |scene, _, second| scene.set_name(second, "boss").unwrap(),
    ];
    for change in changes {
        let mut running = file();
        let [first, second] = top_level(&running)[..] else { unreachable!() };
        change(&mut running, first, second);
        running[second].position.x = 99.0;
        for _ in 0..2 {
            running.merge(file());
            let places: Vec<_> = running.nodes().map(|id| (id == second, running[id].position.x)).collect();
            assert_eq!(places, [(false, 10.0), (true, 99.0)]);
        }
    }
}

#[test]
fn unnamed_nodes_keep_their_ids_through_any_one_edit_of_the_file() {
    /// The key is the test's own record of which node this is. The file does not show it.
    #[derive(Clone, Copy)]
    struct Foe {
        key: u32,
        x: u32,
        z: u32,
        tag: &'static str,
    }
    let file = |foes: &[Foe]| {
        let describe = |Foe { x, z, tag, .. }: &Foe| {
            format!(r#"(tags: ["{tag}"], position: ({x}, 0), z: {z}, children: [(name: "sword"), ()]),"#)
        };
        scene(&format!("nodes: [{}]", foes.iter().map(describe).collect::<String>()))
    };
    let subtrees = |scene: &Scene| -> Vec<Vec<NodeId>> {
        top_level(scene).into_iter().map(|top| scene.children(top).chain([top]).collect()).collect()
    };
    let mut random = fastrand::Rng::with_seed(7);
    let mut foes: Vec<_> = (0..6).map(|key| Foe { key, x: key, z: 0, tag: "foe" }).collect();
    let mut running = file(&foes);
    let mut issued: std::collections::HashSet<_> = running.nodes().collect();
    for step in 10..600 {
        let mut known: std::collections::HashMap<_, _> =
            foes.iter().map(|foe| foe.key).zip(subtrees(&running)).collect();
        if random.bool() {
            known.remove(&random.choice(&foes).unwrap().key).inspect(|ids| assert!(running.despawn(ids[2])));
        }
        let (i, j) = (random.usize(..foes.len()), random.usize(..foes.len()));
        match random.u8(..6) {
            0 => foes.insert(i, Foe { key: step, x: step, z: 0, tag: "foe" }),
            1 if foes.len() > 3 => drop(foes.remove(i)),
            2 => foes.swap(i, j),
            3 => foes[i].x = step,
            4 => foes[i].z = random.u32(..3),
            _ => foes[i].tag = random.choice(["foe", "friend"]).unwrap(),
        }
        running.merge(file(&foes));
        assert_eq!(running.nodes().count(), 3 * foes.len());
        for (foe, ids) in foes.iter().zip(subtrees(&running)) {
            match known.get(&foe.key) {
                Some(before) => assert_eq!(&ids, before, "in step {step}"),
                None => assert!(ids.into_iter().all(|id| issued.insert(id)), "in step {step}"),
            }
        }
    }
}

#[test]
fn several_edits_in_one_save_are_told_apart() {
    let file = |xs: &[u32]| {
        scene(&format!("nodes: [{}]", xs.iter().map(|x| format!("(position: ({x}, 0)),")).collect::<String>()))
    };
    let old_indices = |before: &[u32], after: &[u32]| -> Vec<_> {
        let mut running = file(before);
        let ids = top_level(&running);
        running.merge(file(after));
        top_level(&running).iter().map(|id| ids.iter().position(|old| old == id)).collect()
    };
    assert_eq!(old_indices(&[10, 20, 30], &[20, 30, 45]), [Some(1), Some(2), None]);
    assert_eq!(old_indices(&[10, 20, 30], &[21, 30]), [Some(1), Some(2)]);
    assert_eq!(old_indices(&[10, 20], &[70, 11, 21]), [None, Some(0), Some(1)]);
    assert_eq!(old_indices(&[5, 5, 5], &[9, 5, 5]), [Some(0), Some(1), Some(2)]);

    let mut running = file(&[10, 20]);
    let ids = top_level(&running);
    running.merge(scene(r#"nodes: [(name: "group", children: [(position: (10, 0)), (position: (20, 0))])]"#));
    assert_eq!(running.nodes().skip(1).collect::<Vec<_>>(), ids);
}

#[test]
fn a_spawned_prefab_takes_its_edits_and_keeps_the_games_changes() {
    let file = |z: u32, color: &str, children: &str| {
        scene(&format!(
            r#"prefabs: {{"foe": (name: "foe", z: {z}, position: ({z}, 0), tags: ["foe"], data: 1,
                text: (text: "?", color: "{color}"), children: [{children}])}}"#
        ))
    };
    let mut running = file(1, "red", r#"(name: "shield"), (name: "sword"), (name: "hat")"#);
    let [boss, plain] = [7.0, 8.0].map(|x| running.spawn_prefab("foe", None, vec2(x, 0.0)).unwrap());
    running.set_name(boss, "boss").and(running.set_data(boss, &50)).unwrap();
    running.tags_mut(boss).unwrap().push("big".to_owned());
    running[boss].set_text("Grr");
    let [sword, hat, shield] = ids(&running, ["boss/sword", "boss/hat", "boss/shield"]);
    running[sword].rotation = 45.0;
    running.reparent(hat, None).unwrap();
    spawn(&mut running, Some(shield), "arrow");

    for _ in 0..2 {
        running.merge(file(2, "blue", r#"(name: "cape"), (name: "sword", scale: 3), (name: "hat")"#));
        assert_eq!(shape(&running, None), "boss(cape sword arrow) foe(cape sword hat) hat");
        assert_eq!(ids(&running, ["boss/sword", "hat"]), [sword, hat]);
        assert_eq!((running[sword].rotation, running[sword].scale.x), (45.0, 3.0));
        let state = |id| {
            let (node, text) = (&running[id], running[id].text.as_ref().unwrap());
            (node.position.x, node.z, text.string.clone(), text.color.b, running.data::<u32>(id).unwrap())
        };
        assert_eq!([boss, plain].map(state), [(7.0, 2.0, "Grr".into(), 1.0, 50), (8.0, 2.0, "?".into(), 1.0, 1)]);
        assert_eq!((running.tagged("foe"), running.tagged("big")), (vec![boss, plain], vec![boss]));
    }
    running.merge(scene(""));
    assert_eq!(shape(&running, None), "boss(cape sword arrow) foe(cape sword hat) hat");
}

#[test]
fn a_spawned_prefabs_drawables_are_merged_field_by_field() {
    let file = |color: &str| {
        scene(&format!(
            r#"prefabs: {{"p": (shape: (rect: (40, 4), color: "{color}"), particles: (tint: "{color}"),
                                body: (circle: 3))}}"#
        ))
    };
    let mut running = file("red");
    let id = running.spawn_prefab("p", None, vec2(0.0, 0.0)).unwrap();
    running[id].shape.as_mut().unwrap().set_size(vec2(10.0, 4.0));
    running[id].body.as_mut().unwrap().moves = true;
    let particles = running[id].particles.as_mut().unwrap();
    (particles.emitting, particles.rate) = (false, Some(5.0));

    running.merge(file("blue"));
    let (node, blue) = (&running[id], Color::new(0.0, 0.0, 1.0, 1.0));
    let particles = node.particles.as_ref().unwrap();
    assert_eq!((node.shape.as_ref().unwrap().color, running.bounds(id).unwrap().w), (blue, 10.0));
    assert_eq!((particles.tint, particles.emitting, particles.rate), (blue, false, Some(5.0)));
    assert!(node.body.as_ref().unwrap().moves);
}

#[test]
fn a_highlight_stays_over_an_outline_that_is_edited() {
    let file = |width: u32| scene(&format!(r#"prefabs: {{"p": (outline: (width: {width}))}}, nodes: [(prefab: "p")]"#));
    let mut running = file(1);
    running.spawn_prefab("p", None, vec2(0.0, 0.0)).unwrap();
    for (width, id) in (2..).zip(top_level(&running)) {
        let mut current = None;
        running.move_outline(&mut current, Some(id));
        running.merge(file(width));
        assert_eq!(running[id].outline.as_ref().unwrap().width, None);
        running.move_outline(&mut current, None);
        assert_eq!(running[id].outline.as_ref().unwrap().width, Some(width as f32));
    }
}

#[test]
fn actions_that_the_game_added_stay_and_those_taken_out_of_the_file_go() {
    let mut running = scene(r#"actions: {"old": [Space]}"#);
    running.actions.insert("added".to_owned(), Action::default());
    for _ in 0..2 {
        running.merge(scene(r#"actions: {"new": [Space]}"#));
        assert_eq!(["old", "new", "added"].map(|name| running.actions.contains_key(name)), [false, true, true]);
    }
}

#[test]
fn a_spawned_prefab_goes_on_with_its_animation() {
    let project = Project::new();
    let file = |anchor: u32, animations: &str| {
        let sprite =
            format!(r#"(image: "dot.png", grid: (2, 4), anchor: ({anchor}, 0), animations: {{{animations}}})"#);
        project.load(format!(r#"(prefabs: {{"p": (sprite: {sprite})}})"#)).unwrap()
    };
    let mut running = file(0, r#""walk": (frames: [1])"#);
    let id = running.spawn_prefab("p", None, vec2(0.0, 0.0)).unwrap();
    running.animate(id).unwrap().play("walk").unwrap();
    running.merge(file(1, r#""idle": (frames: [0]), "walk": (frames: [3])"#));
    assert_eq!(running.animate(id).unwrap().frame(), 3);
    assert_eq!(running[id].sprite.as_ref().unwrap().anchor, Some(vec2(1.0, 0.0)));
}

#[test]
#[cfg(feature = "tiled")]
fn a_maps_objects_go_by_their_ids_whether_it_is_placed_or_spawned() {
    use limn2d::macroquad::math::ivec2;

    let project = Project::new();
    let save_map = |cells: &str, layers: [&[(u32, u32)]; 2]| {
        let object = |(id, x): &(u32, u32)| format!(r#"<object id="{id}" name="bat" x="{x}" y="0"><point/></object>"#);
        let [a, b] = layers.map(|objects| objects.iter().map(object).collect::<String>());
        project.write("map.tmx", format!(
            r#"<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
            <tileset firstgid="1" tilewidth="4" tileheight="4" tilecount="2" columns="2"><image source="dot.png"/></tileset>
            <layer name="ground" width="2" height="1"><data encoding="csv">{cells}</data></layer>
            <objectgroup name="a">{a}</objectgroup><objectgroup name="b">{b}</objectgroup></map>"#
        ));
    };
    for nodes in [r#"(prefab: "level")"#, ""] {
        save_map("0,0", [&[(1, 10), (2, 20), (3, 30)], &[]]);
        let text = format!(r#"(prefabs: {{"level": (tilemap: "map.tmx")}}, nodes: [{nodes}])"#);
        let mut running = project.load(text).unwrap();
        if nodes.is_empty() {
            running.spawn_prefab("level", None, vec2(0.0, 0.0)).unwrap();
        }
        let [a, b, ground] = ids(&running, ["a", "b", "ground"]);
        let bats: Vec<_> = running.children(a).collect();
        running[bats[1]].position.x = 99.0;

        // The first is deleted, and a new one put in its place. The third moves, and to another layer.
        save_map("0, 2", [&[(4, 10), (2, 20)], &[(3, 5)]]);
        assert!(next_outcome(&mut running, |_| Ok(())));
        let describe = |id| (bats.iter().position(|&bat| bat == id), running[id].position.x);
        let now: Vec<_> = running.children(a).chain(running.children(b)).map(describe).collect();
        assert_eq!(now, [(None, 10.0), (Some(1), 99.0), (Some(2), 5.0)]);
        assert!(running.tiles(ground).unwrap().get(ivec2(1, 0)).is_some());
    }
}
