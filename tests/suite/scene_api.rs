//! Changing a scene from code.

use limn2d::macroquad::prelude::{Vec2, vec2};
use limn2d::*;

fn names(scene: &Scene) -> String {
    scene.nodes().filter_map(|id| scene.name(id)).collect::<Vec<_>>().join(" ")
}

fn family() -> Scene {
    let text = r#"(
        prefabs: {"bat": (name: "bat", tags: ["foe"], tweens: [(to: (opacity: 0))], children: [(name: "wing", z: 2)])},
        nodes: [
            (name: "a", position: (10, 0), rotation: 90, scale: 2, children: [(name: "b", position: (1, 0)), (name: "c")]),
            (name: "d", children: [(name: "c"), (name: "e", children: [(name: "b")])]),
        ],
    )"#;
    Scene::from_ron(text).unwrap()
}

#[test]
fn find_takes_the_least_deep_name_or_a_path() {
    let scene = family();
    let parent_of = |path| scene.name(scene.parent(scene.find(path).unwrap()).unwrap());
    assert_eq!([parent_of("b"), parent_of("d/b"), parent_of("a/c"), parent_of("d/c")], ["a", "e", "a", "d"].map(Some));
    assert_eq!(scene.find("c"), Err(Error::Ambiguous("c".to_owned())));
    assert_eq!(scene.find_in(scene.find("d").unwrap(), "c"), scene.find("d/c"));
    assert_eq!(scene.find("ee").unwrap_err().to_string(), r#"unknown node "ee"; did you mean "e"?"#);
    assert_eq!(scene.find("dd/e").unwrap_err().to_string(), r#"unknown node "dd/e"; did you mean "d/e"?"#);
}

#[test]
fn find_keeps_up_with_renames_and_despawns() {
    let mut scene = family();
    let [a, e] = ["a", "e"].map(|name| scene.find(name).unwrap());
    scene.set_name(e, "x/y").unwrap();
    assert_eq!((scene.find("x/y"), scene.find("e").is_err()), (Ok(e), true));
    scene.despawn(a);
    assert_eq!(scene.find("c"), scene.find("d/c"));
}

#[test]
fn transforms_are_inherited() {
    let scene = family();
    assert_eq!(scene.world_position(scene.find("b").unwrap()), Some(vec2(10.0, 2.0)));
}

#[test]
fn a_spawned_prefab_is_a_whole_copy_with_its_own_clock() {
    let mut scene = family();
    scene.update(5.0);
    let bat = scene.spawn_prefab("bat", scene.find("a").unwrap(), vec2(3.0, 4.0)).unwrap();
    scene.update(0.25);
    let late = scene.spawn_prefab("bat", None, Vec2::ZERO).unwrap();
    assert_eq!(names(&scene), "a b c bat wing d c e b bat wing");
    assert_eq!((scene[bat].position, scene[bat].opacity, scene[late].opacity), (vec2(3.0, 4.0), 0.75, 1.0));
    assert_eq!((scene.tagged("foe"), scene[scene.find_in(bat, "wing").unwrap()].z), (vec![bat, late], 2.0));
    assert!(scene.spawn_prefab("cat", None, Vec2::ZERO).unwrap_err().to_string().contains(r#"did you mean "bat"?"#));
}

#[test]
fn reparenting_moves_a_subtree_but_never_into_itself() {
    let mut scene = family();
    let [a, d, e] = ["a", "d", "e"].map(|name| scene.find(name).unwrap());
    scene.reparent(a, e).unwrap();
    assert_eq!(names(&scene), "d c e b a b c");
    assert!(scene.reparent(d, a).is_err() && scene.reparent(d, d).is_err());
    scene.reparent(e, None).unwrap();
    assert_eq!(scene.children(None).collect::<Vec<_>>(), [d, e]);
}

#[test]
fn a_stale_id_never_means_another_node() {
    let mut scene = family();
    let [d, e] = ["d", "e"].map(|name| scene.find(name).unwrap());
    assert!(scene.despawn(d));
    let tenants: Vec<_> = (0..10).map(|_| scene.spawn(Node::default())).collect();
    for stale in [d, e] {
        assert!(!tenants.contains(&stale) && !scene.despawn(stale));
        assert!(scene.get(stale).is_none() && scene.name(stale).is_none() && scene.world_position(stale).is_none());
        let errors = [
            scene.spawn_in(stale, Node::default()).err(),
            scene.spawn_prefab("bat", stale, Vec2::ZERO).err(),
            scene.reparent(tenants[0], stale).err(),
            scene.reparent(stale, None).err(),
            scene.tween(stale, Tween::over(1.0)).err(),
            scene.data::<u8>(stale).err(),
        ];
        assert!(errors.iter().all(|error| *error == Some(Error::StaleNode)), "{errors:?}");
    }
}

#[test]
fn random_edits_agree_with_a_list_of_parents() {
    let (mut scene, mut random) = (Scene::default(), fastrand::Rng::with_seed(7));
    // Each node with its parent, in the order in which they last got one.
    let mut model: Vec<(NodeId, Option<NodeId>)> = Vec::new();
    for _ in 0..2000 {
        let [node, other] = [(); 2].map(|()| random.choice(&model).map(|(id, _)| *id).filter(|_| random.u8(..8) > 0));
        let parent_of = |id: &NodeId| model.iter().find(|(known, _)| known == id).unwrap().1;
        let within = |id, top| std::iter::successors(id, parent_of).any(|above| above == top);
        match (random.u8(..8), node) {
            (0, Some(node)) => {
                model = model.iter().copied().filter(|(id, _)| !within(Some(*id), node)).collect();
                scene.despawn(node);
            }
            (1..4, Some(node)) if within(other, node) => assert!(scene.reparent(node, other).is_err()),
            (1..4, Some(node)) => {
                scene.reparent(node, other).unwrap();
                model.retain(|(id, _)| *id != node);
                model.push((node, other));
            }
            (_, Some(parent)) => model.push((scene.spawn_in(parent, Node::default()).unwrap(), node)),
            (_, None) => model.push((scene.spawn(Node::default()), None)),
        }
        assert_eq!(scene.nodes().count(), model.len());
        let children = model.iter().filter(|(_, parent)| *parent == other).map(|(id, _)| *id);
        assert!(scene.children(other).eq(children));
    }
}

#[test]
fn tweens_wait_ease_repeat_and_end() {
    let mut scene = Scene::default();
    let id = scene.spawn(Node::default().at(10.0, 0.0));
    scene.update(3.0);
    scene.tween(id, Tween::over(2.0).position(vec2(50.0, 0.0)).ease(Ease::QuadIn).after(1.0)).unwrap();
    scene.tween(id, Tween::over(2.0).rotation(90.0).repeat(Repeat::PingPong)).unwrap();
    scene.tween(id, Tween::over(4.0).opacity(0.0).repeat(Repeat::Loop)).unwrap();
    for expected in [(10.0, 45.0, 0.75), (20.0, 90.0, 0.5), (50.0, 45.0, 0.25), (50.0, 0.0, 1.0), (50.0, 45.0, 0.75)] {
        scene.update(1.0);
        assert_eq!((scene[id].position.x, scene[id].rotation, scene[id].opacity), expected);
    }
    scene[id].position.x = 0.0;
    scene.stop_tweens(id);
    scene.update(1.0);
    assert_eq!((scene[id].position.x, scene[id].rotation, scene.is_tweening(id)), (0.0, 45.0, false));
}

#[test]
fn a_camera_follows_the_same_way_at_any_frame_rate() {
    let (speed, smoothing, slack, seconds) = (100.0_f32, 0.5, 20.0, 2);
    // The node leaves the dead zone, and from then on the camera is a first-order lag behind a ramp.
    let chasing = seconds as f32 - slack / speed;
    let expected = speed * (chasing - smoothing * (1.0 - (-chasing / smoothing).exp()));
    for rate in [5, 30, 60, 144, 1000] {
        let text =
            r#"(cameras: [(follow: (node: "hero", smoothing: 0.5, dead_zone: (40, 40)))], nodes: [(name: "hero")])"#;
        let mut scene = Scene::from_ron(text).unwrap();
        let hero = scene.find("hero").unwrap();
        for frame in 1..=rate * seconds {
            scene[hero].position.x = speed * frame as f32 / rate as f32;
            scene.update(1.0 / rate as f32);
        }
        let Vec2 { x, y } = scene.cameras[0].position;
        assert!((x - expected).abs() < 0.1 && y == 0.0, "({x}, {y}) at {rate} Hz, not ({expected}, 0)");
    }
}

#[test]
fn a_viewports_corner_gives_the_place_to_pin_a_hud() {
    let scene = Scene::from_ron(r#"(size: (400, 200), cameras: [(name: "hud")])"#).unwrap();
    for (window, corner) in [(vec2(1000.0, 400.0), vec2(-50.0, 0.0)), (vec2(400.0, 300.0), vec2(0.0, -50.0))] {
        let screen = scene.on_screen(window);
        let found = screen.screen_to_world("hud", screen.viewport("hud").unwrap().point()).unwrap();
        assert!(found.abs_diff_eq(corner, 1e-3), "{found}");
    }
}

#[test]
fn an_id_holds_in_a_clone_and_nowhere_else() {
    let load = || Scene::from_ron(r#"(nodes: [(name: "a")])"#).unwrap();
    let (mut scene, mut other) = (load(), load());
    let (a, checkpoint) = (scene.find("a").unwrap(), scene.clone());
    assert!(other.get(a).is_none() && !other.despawn(a) && other.name(a).is_none() && other.parent(a).is_none());
    assert_eq!(other.set_name(a, "b"), Err(Error::StaleNode));

    let since = scene.spawn(Node::default());
    scene = checkpoint.clone();
    let after_restoring = scene.spawn(Node::default());
    assert_eq!(scene.name(a), Some("a"));
    assert!(scene.get(since).is_none() && since != after_restoring && checkpoint.get(after_restoring).is_none());
}

#[test]
fn tagged_agrees_with_a_walk_of_the_tree_after_any_change() {
    let mut scene = Scene::from_ron(r#"(prefabs: {"p": (tags: ["a", "a"], children: [(tags: ["b"])])})"#).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let nodes: Vec<_> = scene.nodes().collect();
        let [one, other] = [(); 2].map(|()| random.choice(&nodes).copied());
        match (random.u8(..8), one) {
            (0, Some(id)) => drop(scene.despawn(id)),
            (1 | 2, Some(id)) => drop(scene.reparent(id, other.filter(|_| random.bool()))),
            (3, Some(id)) => scene.tags_mut(id).unwrap().push("b".to_owned()),
            (4, Some(id)) => drop(scene.tags_mut(id).unwrap().pop()),
            _ => drop(scene.spawn_prefab("p", one, vec2(0.0, 0.0))),
        }
        for tag in ["a", "b"] {
            assert_eq!(scene.tagged(tag), scene.nodes().filter(|&id| scene.has_tag(id, tag)).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_highlight_gives_a_node_its_own_outline_back() {
    let mut scene = Scene::from_ron(r#"(nodes: [(name: "own", outline: (width: 7)), (name: "bare")])"#).unwrap();
    let [own, bare] = ["own", "bare"].map(|name| scene.find(name).ok());
    let widths = |scene: &Scene| [own, bare].map(|id| scene[id.unwrap()].outline.as_ref().map(|outline| outline.width));
    let (untouched, mut mouse, mut pad) = (scene.clone(), None, None);
    for _ in 0..2 {
        scene.move_outline(&mut mouse, own);
    }
    scene.move_outline(&mut pad, own);
    scene.move_outline(&mut mouse, bare);
    assert_eq!(widths(&scene), [Some(None), Some(None)]);
    assert_eq!(scene.to_ron("."), untouched.to_ron("."));
    scene.move_outline(&mut pad, None);
    scene.move_outline(&mut mouse, own);
    scene.move_outline(&mut mouse, None);
    assert_eq!(widths(&scene), [Some(Some(7.0)), None]);
}

#[test]
fn settings_can_be_filled_in_from_a_constructor_and_set_by_value() {
    use limn2d::macroquad::color::RED;

    let mut scene = Scene::default();
    let shape = Shape { anchor: vec2(0.0, 0.0), ..Shape::rect(vec2(4.0, 2.0), RED) };
    let id = scene.spawn(Node::default().at(10.0, 0.0).with(shape).with(NodeOutline::default()));
    let follow = Some(Follow { offset: vec2(1.0, 2.0), ..Follow::new(id) });
    scene.cameras[0] = Camera { follow, ..Camera::new("main", vec2(0.0, 0.0)) };
    scene.update(0.1);
    assert_eq!(scene.cameras[0].position, vec2(11.0, 2.0));
    assert_eq!(scene.bounds(id).map(|rect| (rect.x, rect.w)), Some((10.0, 4.0)));
    assert!(scene[id].outline.is_some());
    scene[id].set(Text { wrap: Some(9.0), ..Text::new("Hello", 8.0, RED) });
    assert_eq!(scene[id].text.as_ref().map(|text| (text.size, text.wrap)), Some((8.0, Some(9.0))));
}
