//! Picking and overlap queries.

use limn2d::macroquad::math::{Rect, Vec2, vec2};
use limn2d::{Filter, Headless, Node, NodeId, Scene, Sprite};

use super::{BLACK, image, pixels, scene};

fn names(scene: &Scene, ids: impl IntoIterator<Item = NodeId>) -> String {
    Vec::from_iter(ids.into_iter().map(|id| scene.name(id).unwrap())).join(" ")
}

fn under(scene: &Scene, x: f32, y: f32) -> String {
    names(scene, scene.on_screen(scene.size).pick_all((x, y)))
}

#[test]
fn a_sprite_is_picked_where_its_art_is_half_opaque() {
    let art = image(4, 1, |x, _| [255, 255, 255, [0, 127, 128, 255][x as usize]]);
    for (flip_x, expected) in [(false, [false, false, true, true]), (true, [true, true, false, false])] {
        let mut scene = Scene::new(vec2(100.0, 100.0));
        let sprite = Sprite { flip_x, filter: Some(Filter::Nearest), ..Sprite::new(art.clone()) };
        scene.spawn(Node { scale: Vec2::splat(10.0), opacity: 0.1, ..Node::new(sprite).at(50.0, 50.0) });
        assert_eq!([35.0, 45.0, 55.0, 65.0].map(|x| scene.on_screen(scene.size).pick((x, 50.0)).is_some()), expected);
    }
}

#[test]
fn the_top_comes_first_by_z_then_y_sort_then_tree_order() {
    let scene = scene(
        r#"(prefabs: {"box": (shape: (rect: (100, 100)))}, nodes: [
            (name: "raised", prefab: "box", z: 1),
            (name: "first", prefab: "box"),
            (y_sort: true, children: [
                (name: "low", prefab: "box", position: (0, 9)),
                (name: "high", prefab: "box", position: (0, 1), children: [(name: "child", prefab: "box", position: (0, 30))]),
            ]),
            (name: "hidden", prefab: "box", visible: false),
            (name: "clear", prefab: "box", opacity: 0),
            (name: "sunk", prefab: "box", z: -1),
        ])"#,
    );
    assert_eq!(under(&scene, 5.0, 5.0), "raised low child high first sunk");
}

#[test]
fn each_camera_picks_what_it_sees_within_its_viewport() {
    let mut scene = scene(
        r#"(size: (200, 100), layers: ["A", "B", "HUD"],
            cameras: [
                (name: "left", viewport: (0, 0, 0.5, 1), position: (0, 0), layers: ["A"]),
                (name: "right", viewport: (0.5, 0, 0.5, 1), position: (0, 0), layers: ["B"], zoom: 2),
                (name: "hud", layers: ["HUD"]),
                (name: "offscreen", target: "unused"),
            ],
            nodes: [
                (name: "button", layers: ["HUD"], position: (50, 50), shape: (circle: 5)),
                (name: "a", layers: ["A"], shape: (rect: (400, 20))),
                (name: "b", layers: ["B"], shape: (rect: (20, 20))),
            ])"#,
    );
    let found = [(50.0, 50.0), (99.0, 50.0), (100.0, 50.0), (169.0, 69.0), (170.0, 50.0), (-1.0, 50.0)];
    assert_eq!(found.map(|(x, y)| under(&scene, x, y)), ["button a", "a", "", "b", "", ""]);
    let camera_at = |x| scene.on_screen(scene.size).camera_at((x, 10.0)).map(|camera| camera.name.as_str());
    assert_eq!([20.0, 120.0, 220.0].map(camera_at), [Some("left"), Some("right"), None]);

    scene.camera_mut("hud").unwrap().clear = Some(BLACK.into());
    assert_eq!(under(&scene, 50.0, 50.0), "button", "an opaque clear hides what lies beneath");
}

#[test]
fn what_is_picked_is_what_is_drawn_under_every_fit() {
    let mut headless = Headless::new().unwrap();
    for fit in ["Expand", "Letterbox", "Integer"] {
        let scene = scene(&format!(
            r#"(size: (40, 30), fit: {fit}, layers: ["FAR"],
                cameras: [(viewport: (0.1, 0, 0.8, 0.9), position: (24, 12), zoom: 1.3, rotation: 20, parallax: {{"FAR": 0.5}})],
                nodes: [
                    (position: (14, 12), shape: (circle: 9, color: "red")),
                    (position: (24, 14), layers: ["FAR"], shape: (polygon: [(-9, -9), (20, -4), (0, 0), (4, 12)], color: "lime")),
                    (position: (24, 20), rotation: -30, text: (text: "O", size: 22, color: "blue")),
                ])"#
        ));
        let (ids, mut agreed) = (Vec::from_iter(scene.nodes()), [0; 3]);
        for (place, pixel) in pixels(&headless.render(&scene, 131, 70).unwrap()) {
            let picked = scene.on_screen(vec2(131.0, 70.0)).pick(place.as_vec2() + 0.5);
            if pixel == BLACK {
                assert_eq!(picked, None, "at {place} with {fit}");
            } else if let Some(channel) = pixel[..3].iter().position(|&value| value == 255) {
                assert_eq!(picked, Some(ids[channel]), "at {place} with {fit}");
                agreed[channel] += 1;
            }
        }
        assert!(agreed.iter().all(|&count| count > 20), "{agreed:?} with {fit}");
    }
}

#[test]
fn a_hotspot_is_picked_all_over_though_unseen() {
    let scene = scene(
        r#"(nodes: [
            (name: "spot", position: (50, 50), opacity: 0, hotspot: true, shape: (circle: 20)),
            (name: "disc", position: (50, 50), shape: (circle: 20)),
            (name: "off", position: (50, 50), visible: false, hotspot: true, shape: (circle: 20)),
        ])"#,
    );
    assert_eq!([50.0, 68.0, 71.0].map(|at| under(&scene, at, at)), ["disc spot", "spot", ""]);
}

#[test]
fn picking_by_tag_finds_the_owner_through_other_art() {
    let scene = scene(
        r#"(nodes: [
            (name: "card", tags: ["card"], children: [(name: "pip", shape: (circle: 20))]),
            (name: "glare", shape: (circle: 90)),
        ])"#,
    );
    let card_at = |at| names(&scene, scene.on_screen(scene.size).pick_tagged((at, at), "card"));
    assert_eq!([5.0, 30.0].map(card_at), ["card", ""]);
}

const TILES: &str = r#"(nodes: [
    (name: "square", position: (20, 20), shape: (rect: (20, 20))),
    (name: "diamond", position: (60, 20), rotation: 45, shape: (rect: (20, 20))),
    (name: "corner", position: (48, 8), shape: (rect: (4, 4))),
    (name: "group", position: (30, 20), scale: 2, children: [(name: "bar", position: (4, 0), shape: (rect: (10, 2)))]),
    (name: "neighbour", position: (20, 40), shape: (rect: (20, 20))),
])"#;

#[test]
fn a_box_selects_what_it_touches_whichever_way_it_is_dragged() {
    let scene = scene(TILES);
    let boxed = |x, y, w, h| names(&scene, scene.on_screen(scene.size * 2.0).pick_box(Rect::new(x, y, w, h)));
    assert_eq!(boxed(0.0, 0.0, 102.0, 22.0), "corner square");
    assert_eq!(boxed(102.0, 22.0, -102.0, -22.0), "corner square");
    assert_eq!(boxed(110.0, 30.0, 4.0, 4.0), "diamond");
    assert_eq!(boxed(f32::NAN, 0.0, 50.0, 50.0), "");
}

#[test]
fn overlaps_go_by_turned_rectangles_and_take_in_subtrees() {
    let mut scene = scene(TILES);
    let touching =
        |scene: &Scene, name| names(scene, scene.overlapping(scene.find(name).unwrap(), scene.children(None)));
    // The bar spans x from 28 to 48, and the diamond's tip is at 60 - 10√2 = 45.9.
    assert_eq!(scene.bounds(scene.find("group").unwrap()), Some(Rect::new(28.0, 18.0, 20.0, 4.0)));
    assert_eq!(["group", "corner", "neighbour"].map(|name| touching(&scene, name)), ["square diamond", "", ""]);
    scene.node_mut("bar").unwrap().visible = false;
    assert_eq!(touching(&scene, "group"), "");
}

#[test]
fn a_highlight_leaves_one_node_for_the_next() {
    let mut scene = scene(TILES);
    let (square, diamond, mut current) = (scene.find("square").ok(), scene.find("diamond").ok(), None);
    for (next, expected) in [(square, "square"), (square, "square"), (None, ""), (diamond, "diamond")] {
        scene.move_outline(&mut current, next);
        assert_eq!(names(&scene, scene.nodes().filter(|&id| scene[id].outline.is_some())), expected);
    }
    scene.despawn(current.unwrap());
    scene.move_outline(&mut current, square);
    assert_eq!(current, square);
}

#[test]
fn an_outline_does_not_change_which_camera_places_a_node() {
    let scene = super::scene(
        r#"(size: (100, 100), layers: ["HUD"],
            cameras: [(name: "world", layers: ["DEFAULT"], position: (0, 0)), (name: "hud", layers: ["HUD", "OUTLINE"])],
            nodes: [(name: "chest", shape: (circle: 4), outline: ())])"#,
    );
    let placed = scene.on_screen(vec2(100.0, 100.0)).node_transform(scene.find("chest").unwrap());
    assert_eq!(placed.unwrap().translation, vec2(50.0, 50.0));
}
