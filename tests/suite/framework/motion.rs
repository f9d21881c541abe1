//! Particles, frame animation and lifetimes, as functions of time.

use limn2d::macroquad::math::{Vec2, vec2};
use limn2d::{Animation, Files, Node, Scene, Sheet, Sprite};

use super::{BLUE, GREEN, RED, assert_near, image, ink, pixels, render, scene};

#[test]
fn a_particle_flies_in_a_parabola_and_dies() {
    let mut scene = scene(
        "(size: (100, 100), nodes: [(position: (10, 80), particles:
            (burst: true, count: 1, lifetime: 3, speed: 50, angle: -53.1301, gravity: (0, 20), scale: 3, fade: (0, 0)))])",
    );
    // It starts at (30, -40) units a second.
    for expected in [vec2(40.0, 50.0), vec2(70.0, 40.0)] {
        scene.update(1.0);
        let picture = render(&scene);
        let moment: Vec2 = pixels(&picture).map(|(place, [red, ..])| (place.as_vec2() + 0.5) * f32::from(red)).sum();
        assert_near(moment / 255.0 / ink(&picture), expected, 0.1);
        assert!((ink(&picture) - 28.3).abs() < 1.0, "a disc of radius 3 covers {}", ink(&picture));
    }
    scene.update(1.0);
    assert_eq!(ink(&render(&scene)), 0.0);
}

#[test]
fn a_seed_decides_the_particles() {
    let draw =
        |seed| render(&scene(&format!("(size: (64, 64), nodes: [(position: (32, 32), particles: (seed: {seed}))])")));
    assert!(draw(1).rgba() == draw(1).rgba() && draw(1).rgba() != draw(2).rgba());
}

#[test]
fn the_forest_at_a_time_is_the_same_however_it_got_there() {
    let forest = Scene::read("scenes/forest.ron", &mut Files::default()).unwrap();
    let after = |steps: usize, seconds| {
        let mut scene = forest.clone();
        (0..steps).for_each(|_| scene.update(seconds));
        render(&scene).rgba().to_vec()
    };
    let at_once = after(1, 2.5);
    assert!(at_once == after(160, 1.0 / 64.0) && at_once != after(1, 2.0));
}

#[test]
fn a_grid_animation_loops_or_plays_once_at_its_speed() {
    let strip = image(6, 2, |x, _| [RED, GREEN, BLUE][x as usize / 2]);
    let sheet = Sheet::grid(&strip, 2, 2, vec![Animation::new("back", [2, 1, 0], 4.0)]).unwrap();
    let mut scene = Scene::new(vec2(2.0, 2.0));
    let id = scene.spawn(Node::new(Sprite::new(sheet)).at(1.0, 1.0));
    let watch = |scene: &mut Scene| {
        [(); 4].map(|()| {
            scene.update(0.25);
            render(scene).pixel(0, 0)
        })
    };
    scene.animate(id).unwrap().play("back").unwrap();
    assert_eq!(watch(&mut scene), [GREEN, RED, BLUE, GREEN]);
    scene.animate(id).unwrap().set_speed(0.5);
    scene.animate(id).unwrap().once("back").unwrap();
    assert_eq!((watch(&mut scene), scene.animate(id).unwrap().finished()), ([BLUE, GREEN, GREEN, RED], false));
    assert_eq!((watch(&mut scene), scene.animate(id).unwrap().finished()), ([RED; 4], true));
}

#[test]
fn a_node_despawns_with_its_subtree_when_its_time_is_up() {
    let mut scene = scene(r#"(time: 7, nodes: [(name: "brief", children: [()]), (name: "gone"), ()])"#);
    let (brief, gone) = (scene.find("brief").unwrap(), scene.find("gone").unwrap());
    scene.despawn_after(brief, 1.0);
    scene.despawn_after(gone, 0.5);
    scene.despawn(gone);
    scene.spawn(Node::default());
    let counts = [(); 2].map(|()| {
        scene.update(0.5);
        scene.nodes().count()
    });
    assert_eq!(counts, [4, 2]);
}
