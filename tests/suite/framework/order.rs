//! Drawing order, and nodes that cannot be drawn.

use limn2d::macroquad::math::{Vec2, vec2};
use limn2d::{Headless, Node};

use super::{BLUE, GREEN, RED, render, scene};

#[test]
fn y_sort_keeps_each_subtree_together() {
    let mut scene = scene(
        r#"(size: (30, 30), nodes: [(y_sort: true, children: [
            (position: (0, 10), shape: (rect: (20, 90), color: "red")),
            (name: "owner", position: (0, 5), shape: (rect: (60, 90), color: "lime"),
             children: [(position: (0, 20), shape: (rect: (40, 90), color: "blue"))]),
        ])])"#,
    );
    for (y, expected) in [(5.0, [RED, BLUE, GREEN]), (10.0, [BLUE, BLUE, GREEN]), (-3.0, [RED, BLUE, GREEN])] {
        scene.node_mut("owner").unwrap().position.y = y;
        let picture = render(&scene);
        assert_eq!([5, 15, 25].map(|x| picture.pixel(x, 15)), expected, "with the owner at {y}");
    }
}

#[test]
fn a_node_with_nan_or_no_size_spoils_nothing_else() {
    let mut scene = scene(
        r#"(size: (64, 64), nodes: [(y_sort: true, children: [
            (position: (20, 20), outline: (color: "gold"), shape: (circle: 12, color: "red")),
            (name: "spoilt", position: (30, 25), outline: (), children: [
                (shape: (polygon: [(0, 0), (9, 0), (0, 9)]), text: "text", particles: ()),
                (sprite: (image: "assets/duel/gem.png", stroke: ())),
                (sprite: (image: "assets/duel/gem.png", repeat: Both)),
            ]),
            (position: (30, 30), text: "ok"),
        ])])"#,
    );
    let (id, mut headless) = (scene.find("spoilt").unwrap(), Headless::new().unwrap());
    let sound = scene[id].clone();
    scene[id].visible = false;
    let expected = headless.render(&scene, 64, 64).unwrap();
    let faults: [fn(&mut Node); 8] = [
        |node| node.position.y = f32::NAN,
        |node| node.position.x = f32::INFINITY,
        |node| node.scale = Vec2::ZERO,
        |node| node.scale = vec2(1.0, 0.0),
        |node| node.scale.x = f32::NAN,
        |node| node.rotation = f32::NAN,
        |node| node.opacity = f32::NAN,
        |node| node.parallax.x = f32::NAN,
    ];
    for (index, fault) in faults.into_iter().enumerate() {
        scene[id] = sound.clone();
        fault(&mut scene[id]);
        assert!(headless.render(&scene, 64, 64).unwrap().rgba() == expected.rgba(), "with fault {index}");
        assert_eq!(scene.on_screen(scene.size).pick((14.0, 16.0)), scene.nodes().nth(1), "with fault {index}");
    }
}
