//! How costs grow with the number of nodes.

use std::hint::black_box;

use fastrand::Rng;
use limn2d::macroquad::prelude::{IVec2, Vec2, WHITE, vec2};
use limn2d::{
    Effect, Files, Headless, Image, Node, NodeId, Outline, Particles, Repeat, Scene, Sprite, Stroke, Text, Tween,
};

use crate::features::time_frames;
use crate::timing::{Filter, median, milliseconds};
use crate::workloads::{Art, SIZE, Workload, draw, star};

/// Small, so that a frame's time is that of its nodes and not of its pixels.
const THUMBNAIL: IVec2 = IVec2::new(192, 108);

/// Named stars under one parent, scattered over this many views a side.
fn stars(count: usize, views: f32) -> (Scene, NodeId, Vec<NodeId>) {
    let (mut scene, art, random) = (Scene::new(SIZE.as_vec2()), star(0), &mut Rng::with_seed(4));
    let parent = scene.spawn(Node::default());
    let mut spawn = |i| {
        let position = (vec2(random.f32(), random.f32()) * scene.size * views).round();
        let id = scene.spawn_in(parent, Node { position, ..Node::new(Sprite::new(art.clone())) }).unwrap();
        scene.set_name(id, &format!("star {i}")).unwrap();
        id
    };
    let ids = (0..count).map(&mut spawn).collect();
    (scene, parent, ids)
}

/// A name, and the milliseconds that it takes for a count.
type Row = (&'static str, fn(&mut Headless, usize) -> f64);

const ROWS: &[Row] = &[
    ("spawn and name all", |_, count| median(|_| milliseconds(|| drop(black_box(stars(count, 1.0)))))),
    ("despawn all, one by one", |_, count| {
        median(|_| {
            let (mut scene, _, ids) = stars(count, 1.0);
            milliseconds(|| ids.iter().for_each(|&id| assert!(scene.despawn(id))))
        })
    }),
    ("find 1,000 by name", |_, count| {
        let (scene, names) =
            (stars(count, 1.0).0, Vec::from_iter((0..1000).map(|i| format!("star {}", i * count / 1000))));
        median(|_| milliseconds(|| names.iter().for_each(|name| assert!(scene.find(name).is_ok()))))
    }),
    ("pick", |_, count| {
        let (scene, ..) = stars(count, 1.0);
        median(|i| milliseconds(|| drop(black_box(scene.on_screen(scene.size).pick_all(Vec2::splat(i as f32))))))
    }),
    ("update with a tween on each", |_, count| {
        let (mut scene, _, ids) = stars(count, 1.0);
        ids.iter().for_each(|&id| scene.tween(id, Tween::over(2.0).rotation(90.0).repeat(Repeat::PingPong)).unwrap());
        median(|_| milliseconds(|| scene.update(0.016)))
    }),
    ("frame, y-sorted", |gl, count| {
        let (mut scene, parent, _) = stars(count, 1.0);
        scene[parent].y_sort = true;
        time_frames(gl, &mut scene, THUMBNAIL, true).0
    }),
    ("frame of particles", |gl, count| {
        let mut scene = Scene::new(SIZE.as_vec2());
        scene.spawn(
            Node::new(Particles { count: count as u32, area: scene.size, scale: (8.0, 8.0), ..Default::default() })
                .at(960.0, 540.0),
        );
        time_frames(gl, &mut scene, THUMBNAIL, false).0
    }),
    ("frame, changing every label", |gl, count| {
        let (mut scene, _, ids) = stars(count, 1.0);
        ids.iter()
            .for_each(|&id| scene[id] = Node { position: scene[id].position, ..Node::new(Text::new("", 24.0, WHITE)) });
        median(|frame| {
            milliseconds(|| {
                ids.iter().enumerate().for_each(|(i, &id)| scene[id].set_text(((i + frame) % 1000).to_string()));
                gl.draw(&scene, THUMBNAIL.x as u32, THUMBNAIL.y as u32).unwrap();
                gl.finish();
            })
        })
    }),
];

pub fn run(filter: &Filter) {
    let gl = &mut Headless::new().unwrap();
    println!("\n## Growth, in ms\n\n| work | 1,000 nodes | 10,000 | 100,000 |\n|---|---|---|---|");
    for (name, time) in ROWS.iter().filter(|(name, _)| filter.wants(&format!("growth {name}"))) {
        println!(
            "| {name} | {} |",
            [1_000, 10_000, 100_000].map(|count| format!("{:.2}", time(gl, count))).join(" | ")
        );
    }
    println!();
    if filter.wants("growth million") {
        for count in [100_000, 1_000_000] {
            let (load, mut scene) = (load_in_a_fresh_process(count), load_stars(count).1);
            println!("{count} stars: load {load} ms, frame {:.1} ms", time_frames(gl, &mut scene, SIZE, true).0);
        }
    }
    if filter.wants("growth map") {
        for side in [100, 2000] {
            let (load, mut scene) = load_map(side);
            println!(
                "{side}x{side} map of four layers: load {load:.0} ms, frame {:.2} ms",
                time_frames(gl, &mut scene, SIZE, true).0
            );
        }
    }
    if filter.wants("growth reload") {
        let read = || Scene::read("scenes/forest.ron", &mut Files::default()).unwrap();
        let mut scene = read();
        let reload = median(|_| {
            milliseconds(|| {
                scene.merge(read());
                gl.render(&scene, 960, 540).unwrap();
            })
        });
        println!("the forest, from its files to its next picture: {reload:.0} ms");
    }
    if filter.wants("growth first use") {
        let [outline, stroke] = [false, true].map(|stroked| first_use(gl, stroked));
        println!("512x512 art adds {outline:.1} ms to the frame of its first outline, and {stroke:.1} ms for a stroke");
    }
    if filter.wants("growth still world") {
        for count in [1_000, 10_000] {
            let [alone, world] =
                [1, 10].map(|views| time_frames(gl, &mut stars(count * views * views, views as f32).0, SIZE, false).0);
            println!("{count} still stars in view: {alone:.2} ms alone, {world:.2} ms in a world of 100 views");
        }
    }
}

/// How much more of the CPU's time a frame takes when a picture is first outlined or stroked.
fn first_use(gl: &mut Headless, stroked: bool) -> f64 {
    let art = draw(IVec2::splat(512), |point| {
        let away = point - 256.0;
        (away.length() < 210.0 + 40.0 * (13.0 * away.to_angle()).sin()).then_some(0x287434)
    });
    median(|_| {
        let mut scene = Scene::new(Vec2::splat(600.0));
        scene.cameras[0].effects.push(Effect::Outline(Outline::default()));
        let copy = Image::from_rgba(512, 512, art.rgba().to_vec()).unwrap();
        let id = scene.spawn(Node::new(Sprite::new(copy)).at(300.0, 300.0));
        let mut frame = |scene: &Scene| {
            gl.finish();
            milliseconds(|| drop(black_box(gl.draw(scene, 600, 600))))
        };
        frame(&scene);
        match stroked {
            true => scene[id].sprite.as_mut().unwrap().set_stroke(Stroke::new(WHITE, 8.0)),
            false => scene[id].set_outline(WHITE, 8.0),
        }
        frame(&scene) - frame(&scene)
    })
}

/// Memory that a process has used before is far quicker to get again, which would flatter the smaller count.
fn load_in_a_fresh_process(count: usize) -> String {
    let mut child = std::process::Command::new(std::env::current_exe().unwrap());
    String::from_utf8(child.args(["--load", &count.to_string()]).output().unwrap().stdout).unwrap()
}

pub fn load_stars(count: usize) -> (f64, Scene) {
    let workload = Workload::scatter("stars", Art::Smooth, vec![("star.png".to_owned(), star(0))], count);
    let (mut files, mut scene) = (Files::default(), Scene::default());
    workload.files().into_iter().for_each(|(name, bytes)| files.insert(name, bytes));
    (milliseconds(|| scene = Scene::read("stars-0.ron", &mut files).unwrap()), scene)
}

fn load_map(side: usize) -> (f64, Scene) {
    let random = &mut Rng::with_seed(5);
    let mut layer = |name| {
        let cells: Vec<_> = (0..side * side).map(|_| random.u8(1..=64).to_string()).collect();
        format!(
            r#"<layer name="{name}" width="{side}" height="{side}"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    };
    let layers = ["a", "b", "c", "d"].map(&mut layer).concat();
    let size = format!(r#"width="{side}" height="{side}" tilewidth="32" tileheight="32""#);
    let tileset = r#"<tileset firstgid="1" source="assets/woodland/tiles.tsx"/>"#;
    let (mut files, mut scene) = (Files::default(), Scene::default());
    files.insert("map.tmx", format!(r#"<map orientation="orthogonal" {size}>{tileset}{layers}</map>"#).into_bytes());
    files.insert("map.ron", br#"(size: (1920, 1080), nodes: [(tilemap: (file: "map.tmx"))])"#.as_slice());
    (milliseconds(|| scene = Scene::read("map.ron", &mut files).unwrap()), scene)
}
