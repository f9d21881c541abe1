//! Paths, against a flood fill.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;
use limn2d::macroquad::prelude::*;
use limn2d::{Body, Node, Scene};

use super::level::{Level, TILE, WALL, drawn, random_rows};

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

/// The length of the shortest way from a cell to each other, by steps to the eight neighbours that cut no corner.
fn tile_ways(rows: &[String], from: IVec2) -> HashMap<IVec2, f32> {
    let is_free = |cell: IVec2| rows[cell.y as usize].as_bytes()[cell.x as usize] == b' ';
    let (mut ways, mut open) = (HashMap::from([(from, 0.0)]), VecDeque::from([from]));
    while let Some(cell) = open.pop_front() {
        for step in (0..9).map(|index| ivec2(index % 3, index / 3) - 1) {
            let way = ways[&cell] + step.as_vec2().length() * TILE;
            let is_open = [step, step * IVec2::X, step * IVec2::Y].iter().all(|&step| is_free(cell + step));
            if is_open && ways.get(&(cell + step)).is_none_or(|&known| way < known - 0.01) {
                ways.insert(cell + step, way);
                open.push_back(cell + step);
            }
        }
    }
    ways
}

#[test]
fn a_long_path_is_free_and_nearly_the_shortest_and_found_just_when_there_is_one() {
    let (mut found, mut refused) = (0, 0);
    for (seed, signs) in (0..).zip(["    #", "  #", "   ##"]) {
        let random = &mut Rng::with_seed(seed);
        let mut rows = random_rows(random, 70, signs);
        rows[35].replace_range(..55, &"#".repeat(55));
        let scene = drawn(&Vec::from_iter(rows.iter().map(String::as_str)));
        let is_wall = |point: Vec2| rows[(point.y / TILE) as usize].as_bytes()[(point.x / TILE) as usize] == b'#';
        let middle = |cell: IVec2| (cell.as_vec2() + 0.5) * TILE;
        let cells = std::iter::repeat_with(|| ivec2(random.i32(1..69), random.i32(1..69)));
        let cells = Vec::from_iter(cells.filter(|&cell| !is_wall(middle(cell))).take(20));
        let (from, ways) =
            cells[..3].iter().map(|&cell| (cell, tile_ways(&rows, cell))).max_by_key(|(_, ways)| ways.len()).unwrap();
        for to in cells {
            let path = scene.path(middle(from), middle(to), 6.0);
            assert_eq!(path.is_some(), ways.contains_key(&to), "seed {seed}: from {from} to {to}");
            let Some(path) = path else {
                refused += 1;
                continue;
            };
            found += 1;
            assert!(length(&path) <= ways[&to] * 1.15, "seed {seed}: {} beats {} to {to}", ways[&to], length(&path));
            for leg in path.windows(2) {
                let aside = (leg[1] - leg[0]).normalize_or_zero().perp() * 5.9;
                let mut points = (0..=200).map(|part| leg[0].lerp(leg[1], part as f32 / 200.0));
                assert!(!points.any(|point| is_wall(point + aside) || is_wall(point - aside)), "seed {seed}: {leg:?}");
            }
        }
    }
    assert!(found > 30 && refused > 3, "{found} and {refused}");
}

#[test]
fn a_path_goes_up_through_a_one_way_ledge_and_never_down() {
    let rows = ["#####", "#   #", "#---#", "#   #", "#####"];
    let (scene, above) = (drawn(&rows), vec2(24.0, 24.0));
    assert!(scene.path(vec2(56.0, 56.0), above, 4.0).is_some());
    for below in [vec2(56.0, 56.0), vec2(40.0, 33.0)] {
        assert_eq!(scene.path(above, below, 4.0), None);
    }
    // A small room under a large one is searched from the goal.
    let mut rows = vec![" ".repeat(50); 50];
    rows.extend(["#--#", "#  #", "####"].map(str::to_owned));
    rows[0] = "#".repeat(50);
    let scene = drawn(&Vec::from_iter(rows.iter().map(String::as_str)));
    assert_eq!(scene.path(vec2(400.0, 400.0), vec2(32.0, 824.0), 4.0), None);
}

#[test]
fn a_path_finds_the_narrow_door_of_a_small_room_in_a_large_world() {
    let scene = Scene::from_ron(
        r#"(nodes: [(position: (2000, 2000), body: (circle: 4)),
            (body: (line: [(13, 0), (60, 0), (60, 60), (0, 60), (0, 0), (3, 0)]))])"#,
    )
    .unwrap();
    let (outside, inside) = (vec2(900.0, 1000.0), vec2(30.0, 30.0));
    for (from, to) in [(outside, inside), (inside, outside)] {
        let path = scene.path(from, to, 4.0).unwrap();
        assert_eq!((path[0], path[path.len() - 1]), (from, to));
        assert!(path.windows(2).all(|leg| scene.raycast(leg[0], leg[1]).is_none()), "{path:?}");
        assert_eq!(scene.path(from, to, 5.5), None);
    }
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
