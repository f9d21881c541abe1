//! Rays and shape casts, against brute force.

use fastrand::Rng;
use limn2d::macroquad::prelude::*;
use limn2d::{BodyShape, Scene};

use super::level::{Level, Oracle, WALL, between, drawn, random_shape, with_map};

#[test]
fn a_ray_stops_where_marching_by_distance_does() {
    for seed in 0..8 {
        let random = &mut Rng::with_seed(seed);
        let level = Level::new(random, 24, "                    #/", 25);
        for _ in 0..150 {
            let (from, to) = (level.free_point(random, 0.5), between(random, -100.0, 500.0));
            let direction = (to - from).normalize();
            let hit = level.scene.raycast(from, to);
            let reach = hit.map_or(from.distance(to), |hit| hit.distance);
            let mut gone = 0.0;
            while gone < reach {
                let clearance = level.clearance_at(from + direction * gone);
                assert!(clearance > -0.005, "seed {seed}: {from} to {to} passes through a solid");
                gone += clearance.max(0.02);
            }
            if let Some(hit) = hit {
                assert!(hit.point.distance(from + direction * hit.distance) < 0.005);
                assert!(level.clearance_at(hit.point).abs() < 0.005, "seed {seed}: {hit:?} is on no solid");
                let faces_out = |solid: &Oracle| (solid.distance_to(hit.point + hit.normal * 0.5) - 0.5).abs() < 0.005;
                assert!(hit.normal.dot(direction) < 0.0 && level.solids.iter().any(faces_out), "seed {seed}: {hit:?}");
            }
        }
    }
}

#[test]
fn a_cast_shape_is_free_all_the_way_and_touches_at_the_end() {
    let random = &mut Rng::with_seed(1);
    let level = Level::new(random, 16, "              #/", 15);
    for _ in 0..200 {
        let (shape, from) = (random_shape(random), level.free_point(random, 10.0));
        let direction = Vec2::from_angle(random.f32() * 7.0);
        let hit = level.scene.shapecast(&shape, from, from + direction * 900.0, |_| true).unwrap();
        let depth_at = |position| {
            let own = Oracle::new(&shape, position, 0.0);
            level.solids.iter().map(|solid| own.depth_in(solid)).fold(0.0, f32::max)
        };
        assert!((0..=30).all(|part| depth_at(from + direction * hit.distance * part as f32 / 30.0) < 0.02));
        assert!(depth_at(from + direction * hit.distance - hit.normal * 0.1) > 0.05, "{shape:?} from {from}: {hit:?}");
        assert!(level.clearance_at(hit.point) < 0.01);
    }
}

#[test]
fn a_ray_finds_no_crack_between_tiles() {
    let scene = drawn(&["   #", "  #", " #", "#", "", "####"]);
    for along in [16.0, 32.0, 48.0] {
        let corner = vec2(along, 64.0 - along);
        assert!(scene.raycast(corner - 70.0, corner + 9.0).unwrap().point.distance(corner) < 0.01);
        let hit = scene.raycast(vec2(along, 70.0), vec2(along, 200.0)).unwrap();
        assert_eq!((hit.point, hit.normal, hit.cell.unwrap().y), (vec2(along, 80.0), Vec2::NEG_Y, 5));
    }
}

#[test]
fn a_ray_meets_tiles_as_they_are_set_and_cleared_however_far_apart() {
    let mut scene = drawn(&["#"]);
    let walls = scene.find("walls").unwrap();
    for cell in [ivec2(70, 0), ivec2(-3, -200), ivec2(4096, 4096), ivec2(-9000, 5)] {
        let middle = (cell.as_vec2() + 0.5) * 16.0;
        for tile in [Some(WALL), None] {
            scene.tiles_mut(walls).unwrap().set(cell, tile).unwrap();
            for away in [vec2(-90.0, 0.0), vec2(3000.0, 0.0), vec2(0.0, 90.0), vec2(50.0, -80.0)] {
                assert_eq!(scene.raycast(middle + away, middle).and_then(|hit| hit.cell), tile.map(|_| cell));
            }
        }
    }
}

#[test]
fn a_ray_stops_at_the_first_tile_on_any_grid_however_it_is_turned() {
    let random = &mut Rng::with_seed(1);
    for grid in [
        r#""orthogonal""#,
        r#""isometric""#,
        r#""staggered" staggeraxis="x" staggerindex="odd""#,
        r#""hexagonal" hexsidelength="6" staggeraxis="y" staggerindex="even""#,
    ] {
        let mut scene = with_map(&format!(
            r#"<map orientation={grid} width="1" height="1" tilewidth="20" tileheight="12">
            <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="assets/duel/sky.png"/></tileset>
            <layer name="walls" width="1" height="1"><properties><property name="solid" value="true"/></properties>
            <data encoding="csv">0</data></layer></map>"#
        ));
        let walls = scene.find("walls").unwrap();
        for _ in 0..150 {
            scene.tiles_mut(walls).unwrap().set(between(random, -20.0, 20.0).as_ivec2(), WALL).unwrap();
        }
        for (rotation, scale) in [(0.0, Vec2::ONE), (130.0, vec2(-1.5, 0.8))] {
            (scene[walls].rotation, scene[walls].scale) = (rotation, scale);
            let (tiles, from_world) = (scene.tiles(walls).unwrap(), scene.world_transform(walls).unwrap().inverse());
            let is_solid = |point| tiles.get(tiles.cell_at(from_world.transform_point2(point))).is_some();
            for _ in 0..60 {
                let (from, direction) = (between(random, -150.0, 150.0), Vec2::from_angle(random.f32() * 7.0));
                if is_solid(from) {
                    continue;
                }
                let hit = scene.raycast(from, from + direction * 200.0);
                let reach = hit.map_or(200.0, |hit| hit.distance) as u32;
                assert!(!(0..reach).any(|gone| is_solid(from + direction * gone as f32)), "{grid}: from {from}");
                assert!(hit.is_none_or(|hit| is_solid(hit.point - hit.normal * 0.005)), "{grid}: {hit:?}");
            }
        }
    }
}

#[test]
fn a_cast_passes_over_its_own_body_sensors_and_what_the_filter_refuses() {
    let scene = Scene::from_ron(
        r#"(nodes: [(body: (circle: 8)), (position: (20, 0), body: (circle: 5, sensor: true)),
            (name: "glass", position: (40, 0), body: (rect: (2, 50))), (name: "wall", position: (9000, 0), body: (rect: (2, 50)))])"#,
    )
    .unwrap();
    let (to, name) = (vec2(1e9, 0.0), |hit: Option<limn2d::Hit>| scene.name(hit?.node));
    assert_eq!(name(scene.raycast(Vec2::ZERO, to)), Some("glass"));
    assert_eq!(name(scene.raycast_where(Vec2::ZERO, to, |id| scene.name(id) != Some("glass"))), Some("wall"));
    assert_eq!(scene.shapecast(&BodyShape::Circle(3.0), Vec2::ZERO, to, |_| true).unwrap().distance, 36.0);
    assert_eq!(scene.raycast(Vec2::ZERO, vec2(38.0, 0.0)), None);
}
