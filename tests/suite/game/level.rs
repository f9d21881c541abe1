//! Random levels, each with a second description in plain shapes to measure against.

use fastrand::Rng;
use limn2d::macroquad::prelude::*;
use limn2d::{Body, BodyShape, Files, Node, NodeId, Scene, Tile};

pub const TILE: f32 = 16.0;
pub const WALL: Tile = Tile::new(0);
const SLOPE: Tile = Tile::new(1);
const LEDGE: Tile = Tile::new(2);

/// A scene whose layer `"walls"` has `#` for a wall, `/` for a slope and `-` for a one-way ledge.
pub fn drawn(rows: &[&str]) -> Scene {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="assets/duel/sky.png"/>
        <tile id="0"><properties><property name="solid" value="true"/></properties></tile>
        <tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
        <tile id="2"><properties><property name="one_way" value="true"/></properties></tile></tileset>
        <layer name="walls" width="1" height="1"><data encoding="csv">0</data></layer></map>"#;
    let mut scene = with_map(map);
    let walls = scene.find("walls").unwrap();
    for (row, y) in rows.iter().zip(0..) {
        for (sign, x) in row.chars().zip(0..) {
            let tile = "#/-".find(sign).map(|index| [WALL, SLOPE, LEDGE][index]);
            scene.tiles_mut(walls).unwrap().set(ivec2(x, y), tile).unwrap();
        }
    }
    scene
}

pub fn with_map(map: &str) -> Scene {
    let mut files = Files::default();
    files.insert("map.tmx", map.as_bytes().to_vec());
    files.insert("scene.ron", br#"(nodes: [(name: "map", tilemap: "map.tmx")])"#);
    Scene::read("scene.ron", &mut files).unwrap()
}

/// `side` by `side` tiles, with a wall all round and each of `signs` as likely as the next inside.
pub fn random_rows(random: &mut Rng, side: usize, signs: &str) -> Vec<String> {
    let is_edge = |index| index == 0 || index == side - 1;
    let mut sign =
        |x, y| if is_edge(x) || is_edge(y) { '#' } else { signs.as_bytes()[random.usize(..signs.len())].into() };
    (0..side).map(|y| (0..side).map(|x| sign(x, y)).collect()).collect()
}

pub fn between(random: &mut Rng, least: f32, most: f32) -> Vec2 {
    vec2(random.f32(), random.f32()) * (most - least) + least
}

pub fn random_shape(random: &mut Rng) -> BodyShape {
    let size = between(random, 3.0, 14.0).round();
    match random.u8(..4) {
        0 => BodyShape::Rect(size),
        1 => BodyShape::Circle(size.x / 2.0),
        2 => BodyShape::Capsule(size),
        _ => BodyShape::Polygon(vec![size * vec2(-0.5, 0.5), size * vec2(0.1, -0.5), size * 0.5]),
    }
}

/// The points within `radius` of a convex polygon, measured by trying every axis that could separate two shapes.
pub struct Oracle {
    centre: Vec2,
    points: Vec<Vec2>,
    radius: f32,
}

impl Oracle {
    pub fn new(shape: &BodyShape, centre: Vec2, degrees: f32) -> Self {
        let (points, radius) = match *shape {
            BodyShape::Rect(size) => {
                ([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|at| Vec2::from(at) * size).into(), 0.0)
            }
            BodyShape::Circle(radius) => (vec![Vec2::ZERO], radius),
            BodyShape::Capsule(Vec2 { x, y }) if x > y => {
                (vec![Vec2::X * (y - x) / 2.0, Vec2::X * (x - y) / 2.0], y / 2.0)
            }
            BodyShape::Capsule(Vec2 { x, y }) => (vec![Vec2::Y * (y - x) / 2.0, Vec2::Y * (x - y) / 2.0], x / 2.0),
            BodyShape::Polygon(ref points) | BodyShape::Line(ref points) => (points.clone(), 0.0),
        };
        let turn = Vec2::from_angle(degrees.to_radians());
        Self { centre, points: points.into_iter().map(|point| centre + turn.rotate(point)).collect(), radius }
    }

    pub fn of(scene: &Scene, id: NodeId) -> Self {
        Self::new(&scene[id].body.as_ref().unwrap().shape, scene[id].position, scene[id].rotation)
    }

    /// Negative inside. It is 20 for anything farther.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        if self.centre.distance_squared(point) > 32.0 * 32.0 {
            return 20.0;
        }
        -self.depth_in(&Self { centre: point, points: vec![point], radius: 0.0 })
    }

    /// Negative if they are apart.
    pub fn depth_in(&self, other: &Self) -> f32 {
        if self.centre.distance(other.centre) > 32.0 {
            return -20.0;
        }
        let mut axes = vec![Vec2::X];
        for points in [&self.points, &other.points] {
            axes.extend((0..points.len()).map(|index| (points[index] - points[(index + 1) % points.len()]).perp()));
        }
        let mut offsets = Vec::new();
        for &own in &self.points {
            offsets.extend(other.points.iter().map(|&theirs| own - theirs));
        }
        let mut depth = f32::INFINITY;
        for axis in axes.iter().chain(&offsets).filter_map(|axis| axis.try_normalize()) {
            let (mut least, mut most) = (f32::INFINITY, f32::NEG_INFINITY);
            for offset in &offsets {
                (least, most) = (least.min(offset.dot(axis)), most.max(offset.dot(axis)));
            }
            depth = depth.min(most).min(-least);
        }
        depth + self.radius + other.radius
    }
}

pub struct Level {
    pub scene: Scene,
    pub solids: Vec<Oracle>,
    pub size: f32,
}

impl Level {
    pub fn new(random: &mut Rng, side: usize, signs: &str, bodies: usize) -> Self {
        let rows = random_rows(random, side, signs);
        let (mut scene, mut solids) = (drawn(&Vec::from_iter(rows.iter().map(String::as_str))), Vec::new());
        for (row, y) in rows.iter().zip(0..) {
            for (sign, x) in row.chars().zip(0..).filter(|(sign, _)| *sign != ' ') {
                let slope = BodyShape::Polygon(vec![vec2(-8.0, 8.0), vec2(8.0, 8.0), vec2(8.0, -8.0)]);
                let shape = if sign == '/' { slope } else { BodyShape::Rect(Vec2::splat(TILE)) };
                solids.push(Oracle::new(&shape, (ivec2(x, y).as_vec2() + 0.5) * TILE, 0.0));
            }
        }
        let size = side as f32 * TILE;
        for _ in 0..bodies {
            let (position, rotation) = (between(random, TILE, size - TILE), random.f32() * 360.0);
            let id = scene.spawn(Node { position, rotation, ..Body::new(random_shape(random)).into() });
            solids.push(Oracle::of(&scene, id));
        }
        Self { scene, solids, size }
    }

    pub fn clearance_at(&self, point: Vec2) -> f32 {
        self.solids.iter().map(|solid| solid.distance_to(point)).fold(20.0, f32::min)
    }

    pub fn free_point(&self, random: &mut Rng, clearance: f32) -> Vec2 {
        let mut points = std::iter::repeat_with(|| between(random, TILE, self.size - TILE).round());
        points.find(|&point| self.clearance_at(point) > clearance).unwrap()
    }
}
