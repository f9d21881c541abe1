//! Lit scenes: 300 rocks of 48x48 under soft lights, which LÖVE draws too, and others that nothing was tuned to.

use std::f32::consts::TAU;
use std::path::Path;

use fastrand::Rng;
use limn2d::macroquad::prelude::{Rect, Vec2, ivec2, vec2};
use limn2d::{Camera, Files, Headless, Repeat, Scene, Tween};
use serde_json::json;

use crate::features::time_frames;
use crate::timing::Filter;
use crate::workloads::{Art, COLOURS, Placed, SIZE, Workload, draw, write_files};

const BACKGROUND: &str = "#909890";
const AMBIENT: &str = "#181820";
/// The number of lights and their radius, in the scenes that LÖVE draws too.
const COMPARED: [(usize, f32); 3] = [(4, 700.0), (32, 350.0), (256, 150.0)];

struct Rocks {
    workload: Workload,
    /// The rock's contour round its centre, for a peer that needs polygons.
    edge: Vec<Vec2>,
    lights: Vec<(Vec2, String)>,
    radius: f32,
}

impl Rocks {
    fn new(lights: usize, radius: f32) -> Self {
        let random = &mut Rng::with_seed(6);
        let corner = |nth| Vec2::from_angle(nth as f32 * TAU / 14.0) * (15.0 + 8.0 * random.f32());
        let edge = Vec::from_iter((0..14).map(corner));
        let is_inside = |point: Vec2| {
            let mut sides = edge.iter().zip(edge.iter().cycle().skip(1));
            sides.any(|(&a, &b)| {
                [a.perp_dot(point), point.perp_dot(b), (b - a).perp_dot(point - a)].map(|side| side >= 0.0) == [true; 3]
            })
        };
        let rock = draw(ivec2(48, 48), |point| is_inside(point - 24.0).then_some(0xaaa096));
        let workload = Workload::scatter("lights", Art::Smooth, vec![("rock.png".to_owned(), rock)], 300);
        let anywhere = std::iter::repeat_with(|| (vec2(random.f32(), random.f32()) * SIZE.as_vec2()).round());
        let clear = anywhere.filter(|&place| workload.sprites.iter().all(|rock| rock.centre.distance(place) > 40.0));
        let lights = clear.zip(COLOURS.iter().cycle().map(|ink| format!("#{ink:06x}"))).take(lights).collect();
        Self { workload, edge, lights, radius }
    }

    fn name(&self) -> String {
        format!("lights-{}", self.lights.len())
    }

    /// The scene's text, with these nodes as its casters.
    fn ron(&self, casters: &str) -> String {
        let light = |(Vec2 { x, y }, color): &(Vec2, String)| {
            format!("(position: ({x}, {y}), light: (color: {color:?}, radius: {}, size: 6)),\n", self.radius)
        };
        let lights: String = self.lights.iter().map(light).collect();
        let camera =
            format!(r#"(clear: "{BACKGROUND}", effects: [Lighting(ambient: "{AMBIENT}", shadows: ["SOLID"])])"#);
        format!(r#"(size: {:?}, layers: ["SOLID"], cameras: [{camera}], nodes: [{casters}{lights}])"#, (SIZE.x, SIZE.y))
    }

    fn files(&self) -> Vec<(String, Vec<u8>)> {
        let rock = |placed: &Placed| format!("({}, layers: [\"SOLID\"], sprite: \"rock.png\"),\n", placed.pose());
        let ron = self.ron(&String::from_iter(self.workload.sprites.iter().map(rock)));
        self.workload.image_files().chain([(self.name() + ".ron", ron.into_bytes())]).collect()
    }

    fn scene(&self) -> Scene {
        let mut files = Files::default();
        self.files().into_iter().for_each(|(name, bytes)| files.insert(name, bytes));
        Scene::read(self.name() + ".ron", &mut files).unwrap()
    }

    /// The same lights, among the rooms and doors of a tile map.
    fn dungeon(&self) -> Scene {
        let is_wall = |cell: i32| {
            let (x, y) = (cell % 60 % 10, cell / 60 % 8);
            (x == 0 && y != 4 || y == 0 && x != 5 || (x, y) == (3, 3)) as u8
        };
        let cells = Vec::from_iter((0..60 * 34).map(|cell| is_wall(cell).to_string())).join(",");
        let map = format!(
            r#"<map orientation="orthogonal" width="60" height="34" tilewidth="32" tileheight="32">
            <tileset firstgid="1" source="assets/woodland/tiles.tsx"/>
            <layer name="walls" width="60" height="34"><data encoding="csv">{cells}</data></layer></map>"#
        );
        let mut files = Files::default();
        files.insert("dungeon.tmx", map.into_bytes());
        files.insert("dungeon.ron", self.ron(r#"(layers: ["SOLID"], tilemap: "dungeon.tmx"),"#).into_bytes());
        Scene::read("dungeon.ron", &mut files).unwrap()
    }

    fn json(&self) -> String {
        let light = |(place, color): &(Vec2, String)| json!({"x": place.x, "y": place.y, "radius": self.radius, "color": color});
        let mut case = self.workload.json();
        case["background"] = BACKGROUND.into();
        case["ambient"] = AMBIENT.into();
        case["edge"] = self.edge.iter().map(|corner| json!({"x": corner.x, "y": corner.y})).collect();
        case["lights"] = self.lights.iter().map(light).collect();
        case.to_string()
    }
}

/// Writes the scenes that LÖVE draws too, each as RON and as JSON.
pub fn write(folder: &Path) {
    for rocks in COMPARED.map(|(lights, radius)| Rocks::new(lights, radius)) {
        write_files(folder, rocks.files().into_iter().chain([(rocks.name() + ".json", rocks.json().into_bytes())]));
    }
}

/// Sets each light moving among the rocks, so that no shadow map can be kept.
fn wandering(mut scene: Scene) -> Scene {
    for id in Vec::from_iter(scene.nodes().filter(|&id| scene.light(id).is_some())) {
        let stroll = Tween::over(2.0).position(scene[id].position + 60.0).repeat(Repeat::PingPong);
        scene.tween(id, stroll).unwrap();
    }
    scene
}

/// A name, how many times 1920x1080 its picture is on each side, and its scene.
type Row = (&'static str, i32, fn() -> Scene);

const ROWS: &[Row] = &[
    ("4 lights", 1, || Rocks::new(4, 700.0).scene()),
    ("32 lights", 1, || Rocks::new(32, 350.0).scene()),
    ("256 lights", 1, || Rocks::new(256, 150.0).scene()),
    ("4 moving lights", 1, || wandering(Rocks::new(4, 700.0).scene())),
    ("32 moving lights", 1, || wandering(Rocks::new(32, 350.0).scene())),
    ("256 moving lights", 1, || wandering(Rocks::new(256, 150.0).scene())),
    ("2,000 lights of radius 50", 1, || Rocks::new(2000, 50.0).scene()),
    ("one light of radius 3,000", 1, || Rocks::new(1, 3000.0).scene()),
    ("32 lights in a tile dungeon", 1, || Rocks::new(32, 350.0).dungeon()),
    ("32 lights, at 4K", 2, || Rocks::new(32, 350.0).scene()),
    ("32 lights, two cameras", 1, || {
        let mut scene = Rocks::new(32, 350.0).scene();
        let half = |left: f32| {
            let mut camera: Camera = scene.cameras[0].clone();
            (camera.viewport, camera.position.x) = (Rect::new(left, 0.0, 0.5, 1.0), (left + 0.25) * scene.size.x);
            camera
        };
        scene.cameras = [0.0, 0.5].map(half).into();
        scene
    }),
    ("the camp at night", 1, || Scene::read("scenes/night.ron", &mut Files::default()).unwrap()),
];

pub fn run(filter: &Filter) {
    let gl = &mut Headless::new().unwrap();
    println!("\n## Lights\n\n| scene | frame ms | CPU ms | draws | texture MB |\n|---|---|---|---|---|");
    for (name, times, scene) in ROWS.iter().filter(|(name, ..)| filter.wants(&format!("lighting {name}"))) {
        let (frame, cpu, stats) = time_frames(gl, &mut scene(), SIZE * *times, true);
        println!("| {name} | {frame:.2} | {cpu:.2} | {} | {} |", stats.draw_calls, stats.texture_bytes / 1_000_000);
    }
}
