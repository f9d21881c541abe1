//! Paths, against a flood fill.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;
use limn2d::macroquad::prelude::*;
use limn2d::{Body, Node, Scene};

use super::level::{Level, WALL, drawn};

fn length(path: &[Vec2]) -> f32 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The length of the way, in steps of 2 along the axes, from `from` to each point with more room than `clearance`.
fn flood(level: &Level, from: Vec2, clearance: f32) -> HashMap<IVec2, Option<f32>> {
    let (mut ways, mut open) =
        (HashMap::from([(from.as_ivec2(), Some(0.0))]), VecDeque::from([(from.as_ivec2(), 0.0)]));
    while let Some((point, way)) = open.pop_front() {
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| point + 2 * step) {
            ways.entry(next).or_insert_with(|| {
                let is_free = level.clearance_at(next.as_vec2()) > clearance;
                is_free.then(|| open.push_back((next, way + 2.0))).map(|()| way + 2.0)
            });
        }
    }
    ways
}

#[test]
fn a_path_is_free_and_short_and_found_whenever_there_is_one() {
    let (mut found, mut refused) = (0, 0);
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let level = Level::new(random, 12, ["   #", "      ##/"][seed as usize % 2], 6);
        let clearance = random.choice([0.0, 3.0, 6.0, 9.0]).unwrap();
        let from = level.free_point(random, clearance + 1.0);
        let ways = flood(&level, from, clearance + 1.0);
        for _ in 0..8 {
            let to = from + ((level.free_point(random, clearance + 2.5) - from) / 2.0).round() * 2.0;
            let way = ways.get(&to.as_ivec2()).copied().flatten();
            let Some(path) = level.scene.path(from, to, clearance) else {
                assert_eq!(way, None, "seed {seed}: no path from {from} to {to}");
                refused += 1;
                continue;
            };
            found += 1;
            assert_eq!((path[0], path[path.len() - 1]), (from, to));
            assert!(way.is_none_or(|way| length(&path) <= way * 1.15), "seed {seed}: {way:?} beats {path:?}");
            for leg in path.windows(2) {
                let count = leg[0].distance(leg[1]).ceil();
                let points = (0..count as u32).map(|part| leg[0].lerp(leg[1], part as f32 / count));
                let room = points.map(|point| level.clearance_at(point)).fold(99.0, f32::min);
                assert!(room > clearance - 0.01, "seed {seed}: {room} in {path:?}");
            }
        }
    }
    assert!(found > 30 && refused > 5, "{found} and {refused}");
}

#[test]
fn a_path_is_right_as_soon_as_a_tile_or_a_body_changes() {
    let mut scene = drawn(&["#######", "#  #  #", "#  #  #", "#     #", "#######"]);
    let (walls, from, to) = (scene.find("walls").unwrap(), vec2(24.0, 24.0), vec2(88.0, 24.0));
    let way = |scene: &Scene, clearance| scene.path(from, to, clearance).map(|path| length(&path));
    assert!((90.0..110.0).contains(&way(&scene, 8.0).unwrap()));
    assert_eq!(way(&scene, 8.1), None);
    scene.tiles_mut(walls).unwrap().set(ivec2(3, 3), WALL).unwrap();
    assert_eq!(way(&scene, 8.0), None);
    scene.tiles_mut(walls).unwrap().set(ivec2(3, 2), None).unwrap();
    assert!((64.5..85.0).contains(&way(&scene, 8.0).unwrap()));

    let barrel = scene.spawn(Node::new(Body::circle(3.0)).at(56.0, 40.0));
    assert_eq!(way(&scene, 8.0), None);
    scene.move_and_slide(barrel, Vec2::ZERO).unwrap();
    assert!(way(&scene, 8.0).is_some());
}

#[test]
fn a_path_goes_round_a_lone_body_and_starts_in_the_walkers_own() {
    let scene = r#"(nodes: [(body: (circle: 8)), (position: (100, 0), body: (rect: (20, 200)))])"#;
    let scene = Scene::from_ron(scene).unwrap();
    let path = scene.path(Vec2::ZERO, vec2(200.0, 0.0), 8.0).unwrap();
    let taut = 2.0 * vec2(90.0, 100.0).length() + 20.0;
    assert!(path.len() <= 6 && (taut..taut * 1.12).contains(&length(&path)), "{path:?}");
    assert_eq!(scene.path(vec2(0.0, 50.0), vec2(50.0, 50.0), 8.0).unwrap().len(), 2);
    assert_eq!(scene.path(vec2(86.0, 50.0), vec2(50.0, 50.0), 8.0).unwrap()[1], vec2(82.0, 50.0));
    for (to, clearance) in [(vec2(100.0, 0.0), 1.0), (Vec2::NAN, 1.0), (vec2(200.0, 0.0), 1e30), (Vec2::X, f32::NAN)] {
        assert_eq!(scene.path(Vec2::ZERO, to, clearance), None);
    }
    assert!(scene.path(Vec2::ZERO, vec2(1e6, 0.0), 8.0).is_some());
}
