//! Bodies, rays and paths, on one core, at the usual size and at ten times that.

use std::hint::black_box;

use fastrand::Rng;
use limn2d::macroquad::prelude::{IVec2, Vec2, ivec2, vec2};
use limn2d::{Body, Files, Node, NodeId, Scene, Tile};

use crate::timing::{Filter, median, milliseconds};

const TILE: f32 = 16.0;

/// A name, and the milliseconds that it takes with this many times the work and the area.
type Row = (&'static str, fn(usize) -> f64);

const ROWS: &[Row] = &[
    ("collision: 1,000 moving bodies", |times| move_bodies(times, 0.0)),
    ("collision: 1,000 walking bodies", |times| move_bodies(times, 0.3)),
    ("collision: 10,000 rays of 300", |times| {
        let (mut scene, random) = (level(times, 0.1), &mut Rng::with_seed(2));
        crowd(&mut scene, times, false);
        let mut ray = |_| (free_point(&scene, times, random), Vec2::from_angle(random.f32() * 7.0) * 300.0);
        let rays = Vec::from_iter((0..10_000 * times).map(&mut ray));
        median(|_| {
            milliseconds(|| _ = black_box(rays.iter().filter_map(|&(at, by)| scene.raycast(at, at + by)).count()))
        })
    }),
    ("collision: path across 256x256, first", |times| {
        let scene = level(times, 0.2);
        median(|_| cross(&scene.clone(), times))
    }),
    ("collision: path across 256x256, after a tile changes", |times| {
        let mut scene = level(times, 0.2);
        let walls = scene.find("walls").unwrap();
        median(|round| {
            let tile = round.is_multiple_of(2).then_some(Tile::new(0));
            scene.tiles_mut(walls).unwrap().set(IVec2::splat(side(times) / 2), tile).unwrap();
            cross(&scene, times)
        })
    }),
    ("collision: path across 256x256, past long walls", |times| {
        let scene = long_walls(times);
        median(|_| cross(&scene, times))
    }),
    ("collision: path across 256x256, past long walls, first", |times| {
        let scene = long_walls(times);
        median(|_| cross(&scene.clone(), times))
    }),
];

pub fn run(filter: &Filter) {
    for (name, time) in ROWS.iter().filter(|(name, _)| filter.wants(name)) {
        let (usual, tenfold) = (time(1), time(10));
        println!("{name:56} {usual:7.2} ms, and {:4.1} times that at ten times the size", tenfold / usual);
    }
}

fn side(times: usize) -> i32 {
    (256.0 * (times as f32).sqrt()) as i32
}

/// A walled square in which this share of the tiles is solid, but for two opposite corners.
fn level(times: usize, share: f32) -> Scene {
    let (mut files, random, side) = (Files::default(), &mut Rng::with_seed(1), side(times));
    let mut gid = |index: i32| {
        let cell = ivec2(index % side, index / side);
        let is_edge = cell.min_element() == 0 || cell.max_element() == side - 1;
        let is_corner = cell.max_element() < 6 || cell.min_element() > side - 7;
        if is_edge || !is_corner && random.f32() < share { "1" } else { "0" }
    };
    let (size, gids) = (format!(r#"width="{side}" height="{side}""#), Vec::from_iter((0..side * side).map(&mut gid)));
    let map = format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="scenes/duel/blocks.tsx"/><layer name="walls" {size}>
        <properties><property name="solid" value="true"/></properties><data encoding="csv">{}</data></layer></map>"#,
        gids.join(",")
    );
    files.insert("map.tmx", map.into_bytes());
    files.insert("scene.ron", br#"(nodes: [(tilemap: "map.tmx")])"#);
    Scene::read("scene.ron", &mut files).unwrap()
}

/// An empty level that has to be crossed four times from end to end.
fn long_walls(times: usize) -> Scene {
    let mut scene = level(times, 0.0);
    let (walls, side) = (scene.find("walls").unwrap(), side(times));
    for (wall, along) in (1..4).flat_map(|wall| (0..side - 8).map(move |along| (wall, along))) {
        let cell = ivec2(wall * side / 4, along + wall % 2 * 8);
        scene.tiles_mut(walls).unwrap().set(cell, Tile::new(0)).unwrap();
    }
    scene
}

fn free_point(scene: &Scene, times: usize, random: &mut Rng) -> Vec2 {
    let walls = scene.tiles(scene.find("walls").unwrap()).unwrap();
    let mut cells = std::iter::repeat_with(|| ivec2(random.i32(0..side(times)), random.i32(0..side(times))));
    (cells.find(|&cell| walls.get(cell).is_none()).unwrap().as_vec2() + 0.5) * TILE
}

/// Boxes and discs, each with a velocity.
fn crowd(scene: &mut Scene, times: usize, walks: bool) -> Vec<(NodeId, Vec2)> {
    let random = &mut Rng::with_seed(3);
    let spawn = |index: usize| {
        let mut body = if index.is_multiple_of(2) { Body::rect(vec2(12.0, 12.0)) } else { Body::circle(6.0) };
        body.slope = walks.then_some(45.0);
        let position = free_point(scene, times, random);
        (scene.spawn(Node { position, ..body.into() }), Vec2::from_angle(random.f32() * 7.0) * 3.0)
    };
    (0..1000 * times).map(spawn).collect()
}

fn move_bodies(times: usize, gravity: f32) -> f64 {
    let mut scene = level(times, 0.1);
    let mut bodies = crowd(&mut scene, times, gravity > 0.0);
    median(|_| {
        milliseconds(|| {
            for (id, velocity) in &mut bodies {
                let slide = scene.move_and_slide(*id, *velocity).unwrap();
                if slide.on_floor && gravity > 0.0 && !slide.on_wall {
                    velocity.y = 0.0;
                } else if let Some(hit) = slide.hits.first() {
                    *velocity -= 2.0 * velocity.project_onto(hit.normal);
                }
                velocity.y += gravity;
            }
        })
    })
}

fn cross(scene: &Scene, times: usize) -> f64 {
    let (from, to) = (Vec2::splat(2.5 * TILE), Vec2::splat((side(times) as f32 - 2.5) * TILE));
    milliseconds(|| assert!(scene.path(from, to, 6.0).is_some()))
}
