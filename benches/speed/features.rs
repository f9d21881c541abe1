//! A frame of each feature, on scenes other than those that the renderer was tuned to.

use fastrand::Rng;
use limn2d::macroquad::prelude::{GOLD, IVec2, RED, Rect, Vec2, WHITE, vec2};
use limn2d::{
    Align, Bloom, Blur, Camera, Corners, Effect, Files, Headless, Node, Outline, Overlap, Particles, Repeat, Scene,
    Shape, Show, Stroke, Text, Tween,
};

use crate::timing::{Filter, Samples, jiggle, milliseconds};
use crate::workloads::{SIZE, Workload};

const ODD_SIZE: IVec2 = IVec2::new(1777, 1003);

/// Changes every node in turn.
fn each(scene: &mut Scene, mut change: impl FnMut(&mut Node, usize, &mut Rng)) {
    let random = &mut Rng::with_seed(3);
    scene.nodes().collect::<Vec<_>>().into_iter().enumerate().for_each(|(i, id)| change(&mut scene[id], i, random));
}

fn outline(scene: &mut Scene) -> &mut Outline {
    scene.cameras[0].outlines_mut().next().unwrap()
}

fn stroke(scene: &mut Scene, align: Align) {
    each(scene, |node, i, _| {
        node.sprite.as_mut().unwrap().stroke = Some(Stroke { align, ..Stroke::new(RED, 1.0 + (i % 5) as f32) }.into())
    });
}

fn many_widths(scene: &mut Scene) {
    each(scene, |node, i, _| {
        if node.layers.is_some() {
            node.set_outline(GOLD, (2 + i / 25 * 2) as f32);
        }
    });
}

fn keep(scene: &mut Scene, count: usize) {
    for id in scene.nodes().skip(count).collect::<Vec<_>>() {
        scene.despawn(id);
    }
}

/// Replaces the sprites with `count` of something else.
fn replace(scene: &mut Scene, count: usize, make: impl Fn(usize) -> Node) {
    keep(scene, count);
    each(scene, |node, i, _| *node = Node { position: node.position, ..make(i) });
}

/// A name, the workload that it starts from, and how it differs.
type Row = (&'static str, &'static str, fn(&mut Scene));

const ROWS: &[Row] = &[
    ("trees", "trees-0", |_| {}),
    ("trees, as pixel art", "pixel-trees-0", |_| {}),
    ("trees, translucent", "trees-0", |scene| each(scene, |node, _, _| node.opacity = 0.5)),
    ("trees, inner strokes", "trees-0", |scene| stroke(scene, Align::Inner)),
    ("trees, outer strokes", "trees-0", |scene| stroke(scene, Align::Outer)),
    ("few", "few-8", |_| {}),
    ("few, width 32", "few-32", |_| {}),
    ("few, as pixel art", "pixel-few-8", |_| {}),
    ("few, stretched", "few-8", |scene| each(scene, |node, _, _| node.scale.y *= 1.1)),
    ("few, width 1", "few-8", |scene| outline(scene).width = 1.0),
    ("few, width 256", "few-8", |scene| outline(scene).width = 256.0),
    ("few, Square, as pixel art", "pixel-few-8", |scene| outline(scene).corners = Corners::Square),
    ("few, Diamond at width 32, as pixel art", "pixel-few-32", |scene| outline(scene).corners = Corners::Diamond),
    ("few, gap 2", "few-8", |scene| outline(scene).gap = 2.0),
    ("few, glow 32", "few-2", |scene| outline(scene).softness = 32.0),
    ("few, fill", "few-8", |scene| outline(scene).fill = Some(RED)),
    ("few, Visible", "few-8", |scene| outline(scene).show = Show::Visible),
    ("few, Hidden", "few-8", |scene| outline(scene).show = Show::Hidden),
    ("few, Separate", "few-8", |scene| outline(scene).overlap = Overlap::Separate),
    ("few, widths 2 to 24", "few-8", many_widths),
    ("few, four cameras", "few-8", |scene| {
        let quarter = |[x, y]: [f32; 2]| {
            let mut camera: Camera = scene.cameras[0].clone();
            (camera.viewport, camera.position) = (Rect::new(x, y, 0.5, 0.5), (vec2(x, y) + 0.25) * scene.size);
            camera
        };
        scene.cameras = [[0.0, 0.0], [0.5, 0.0], [0.0, 0.5], [0.5, 0.5]].map(quarter).into();
    }),
    ("trees, blur 1.8", "trees-0", |scene| scene.cameras[0].effects.push(Effect::Blur(Blur { radius: 1.8 }))),
    ("trees, blur 2", "trees-0", |scene| scene.cameras[0].effects.push(Effect::Blur(Blur { radius: 2.0 }))),
    ("trees, blur 4", "trees-0", |scene| scene.cameras[0].effects.push(Effect::Blur(Blur { radius: 4.0 }))),
    ("trees, blur 64", "trees-0", |scene| scene.cameras[0].effects.push(Effect::Blur(Blur { radius: 64.0 }))),
    ("trees, blur 8 and bloom", "trees-0", |scene| {
        scene.cameras[0].effects.extend([Effect::Bloom(Bloom::default()), Effect::Blur(Blur { radius: 8.0 })]);
    }),
    ("few, at 4K", "few-8", |_| {}),
    ("crowd", "crowd-8", |_| {}),
    ("crowd, width 2", "crowd-2", |_| {}),
    ("crowd, width 32", "crowd-32", |_| {}),
    ("crowd, stretched", "crowd-8", |scene| each(scene, |node, _, _| node.scale.y *= 1.1)),
    ("crowd, squashing", "crowd-8", |scene| {
        for (i, id) in Vec::from_iter(scene.nodes()).into_iter().enumerate() {
            let squash = Tween::over(0.3 + i as f32 / 1000.0).scale(scene[id].scale * vec2(1.2, 0.8));
            scene.tween(id, squash.repeat(Repeat::PingPong)).unwrap();
        }
    }),
    ("crowd, skewed", "crowd-8", |scene| {
        let (trees, parent) = (Vec::from_iter(scene.nodes()), scene.spawn(Node::default()));
        trees.into_iter().for_each(|tree| scene.reparent(tree, parent).unwrap());
        scene[parent].scale.y = 1.1;
    }),
    ("crowd, 8 colours", "colours-8", |_| {}),
    ("crowd, Separate", "crowd-8", |scene| outline(scene).overlap = Overlap::Separate),
    ("one outlined tree that fills the screen", "crowd-8", |scene| {
        keep(scene, 1);
        each(scene, |node, _, _| (node.position, node.scale) = (SIZE.as_vec2() / 2.0, vec2(15.0, 6.7)));
    }),
    ("10,000 stars", "mixed-0", |scene| keep(scene, 10_000)),
    ("10,000 stars, each with its own tint", "mixed-0", |scene| {
        keep(scene, 10_000);
        each(scene, |node, _, random| node.set_tint(RED.with_alpha(random.f32())));
    }),
    ("10,000 stars, y-sorted", "mixed-0", |scene| {
        keep(scene, 10_000);
        let (stars, parent) = (Vec::from_iter(scene.nodes()), scene.spawn(Node { y_sort: true, ..Node::default() }));
        stars.into_iter().for_each(|star| scene.reparent(star, parent).unwrap());
    }),
    ("10,000 outlined stars", "mixed-0", |scene| {
        keep(scene, 10_000);
        scene.cameras[0].effects.push(Effect::Outline(Outline::default()));
        each(scene, |node, _, _| node.set_outline(GOLD, 2.0));
    }),
    ("10,000 stars, nested in a chain", "mixed-0", |scene| {
        keep(scene, 10_000);
        let ids: Vec<_> = scene.nodes().collect();
        for pair in ids.windows(2).rev() {
            let Node { position, rotation, scale, .. } = scene[pair[0]];
            let child = &mut scene[pair[1]];
            child.position = Vec2::from_angle(-rotation.to_radians()).rotate(child.position - position) / scale;
            (child.rotation, child.scale) = (child.rotation - rotation, child.scale / scale);
            scene.reparent(pair[1], pair[0]).unwrap();
        }
    }),
    ("10,000 stars, each with its own z", "mixed-0", |scene| {
        keep(scene, 10_000);
        each(scene, |node, _, random| node.z = random.f32());
    }),
    ("10,000 particles", "trees-0", |scene| {
        replace(scene, 10, |i| {
            Node::new(Particles {
                count: 1000,
                seed: i as u32,
                scale: (2.0, 8.0),
                area: Vec2::splat(600.0),
                ..Default::default()
            })
        });
    }),
    ("1,000 labels", "mixed-0", |scene| {
        replace(scene, 1000, |i| Node::new(Text::new(format!("Label {i}"), 18.0, WHITE)))
    }),
    ("1,000 outlined labels", "crowd-2", |scene| {
        let label = |i: usize| {
            Node::new(Text::new(format!("Label {i}"), 18.0, WHITE))
                .at((i % 25 * 76 + 40) as f32, (i / 25 * 27 + 12) as f32)
        };
        keep(scene, 0);
        for i in 0..1000 {
            scene.spawn(Node { outline: Some(Box::default()), ..label(i) });
        }
    }),
    ("1,000 rounded rectangles", "mixed-0", |scene| {
        replace(scene, 1000, |_| Node::new(Shape::rounded(vec2(60.0, 30.0), 8.0, RED)))
    }),
    ("the forest", "trees-0", |scene| *scene = Scene::read("scenes/forest.ron", &mut Files::default()).unwrap()),
    ("the forest, in an odd window", "trees-0", |scene| {
        *scene = Scene::read("scenes/forest.ron", &mut Files::default()).unwrap()
    }),
];

pub fn run(filter: &Filter) {
    let (mut gl, workloads) = (Headless::new().unwrap(), Workload::all());
    println!(
        "## Features, on {}\n\n| scene | frame ms | CPU ms | draws | quads |\n|---|---|---|---|---|",
        gl.renderer()
    );
    for (name, base, change) in ROWS.iter().filter(|(name, ..)| filter.wants(&format!("features {name}"))) {
        let mut scene = workloads.iter().find(|workload| workload.name() == *base).unwrap().scene();
        change(&mut scene);
        let size = if name.ends_with("4K") {
            SIZE * 2
        } else if name.ends_with("odd window") {
            ODD_SIZE
        } else {
            SIZE
        };
        let (frame, cpu, stats) = time_frames(&mut gl, &mut scene, size, true);
        println!("| {name} | {frame:.2} | {cpu:.2} | {} | {} |", stats.draw_calls, stats.quads);
    }
}

/// The median milliseconds of a whole frame and of its CPU part, with what the last one took.
pub fn time_frames(gl: &mut Headless, scene: &mut Scene, size: IVec2, moving: bool) -> (f64, f64, limn2d::Stats) {
    let ids: Vec<_> = scene.children(None).filter(|_| moving).collect();
    let (mut whole, mut cpu, mut stats) = (Samples::default(), Samples::default(), limn2d::Stats::default());
    while !whole.are_enough() {
        let submitted = milliseconds(|| {
            jiggle(scene, &ids, whole.count());
            scene.update(1.0 / 60.0);
            stats = gl.draw(scene, size.x as u32, size.y as u32).unwrap();
        });
        cpu.add(submitted);
        whole.add(submitted + milliseconds(|| gl.finish()));
    }
    (whole.median(), cpu.median(), stats)
}
