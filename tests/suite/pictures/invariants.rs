//! Seeded scenes, changed in ways that must leave their pictures as they are.

use fastrand::Rng;
use limn2d::Headless;
use limn2d::macroquad::math::{Vec2, ivec2};

use super::{assert_same, files, load, reds};
use crate::oracle::{assert_matches, at, render};

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// A node that lies within `reach` of the origin. Its numbers are exact in binary, so that sums of them are too.
fn random_node(random: &mut Rng, reach: i32) -> String {
    let (x, y) = (random.i32(0..reach * 4) as f32 / 4.0, random.i32(0..reach * 4) as f32 / 4.0);
    let placing = pick(random, &["", "", "scale: 2,", "scale: (-1.5, 0.75),", "rotation: 90,", ""]);
    let blend = pick(random, &["Normal", "Normal", "Add", "Multiply"]);
    let art = pick(
        random,
        &[
            r#"sprite: (image: "dots.png""#,
            r#"sprite: (image: "dots.png", size: (21, 13), slice: 2"#,
            r#"sprite: (image: "dots.png", tiled: (20, 15)"#,
            r##"shape: (rect: (15, 8), color: "#c06020""##,
            r##"shape: (circle: 7.5, color: "#4060a0c0""##,
            r##"shape: (polygon: [(0, -9), (11, 6), (-8, 4)], color: "#608040""##,
            r##"shape: (line: [(-9, 0), (0, 7), (12, -5)], width: 3, color: "#806080""##,
            r##"particles: (count: 5, area: (30, 4), speed: 8, scale: 3, tint: "#606020""##,
        ],
    );
    // Light that takes a channel past white is cut off, at a point that depends on what it is first drawn over.
    let opacity = if blend == "Add" { "0.15" } else { pick(random, &["1", "1", "0.5"]) };
    format!("(position: ({x}, {y}), opacity: {opacity}, {placing} {art}, blend: {blend})),")
}

/// Gives the fields that a seeded scene has besides its cameras, and its nodes.
fn scenes() -> impl Iterator<Item = (u64, String, String)> {
    (0..12).map(|seed| {
        let random = &mut Rng::with_seed(seed);
        let filter = ["Linear", "Nearest", "Sharp"][seed as usize % 3];
        let head = format!(
            r#"size: (64, 64), filter: {filter}, layers: ["UI"], materials: {{"same": (fragment: "same.frag")}}"#
        );
        (seed, head, (0..10).map(|_| random_node(random, 64)).collect())
    })
}

const CAMERA: &str = r##"(clear: "#304050")"##;

#[test]
fn a_scene_draws_the_same_under_a_parent_among_far_siblings_and_once_saved() {
    let gl = &mut Headless::new().unwrap();
    for (seed, head, nodes) in scenes() {
        let scene = |nodes: &str| load(&format!("{head}, cameras: [{CAMERA}], nodes: [{nodes}]"));
        let expected = render(gl, &scene(&nodes));
        let far = r#"(position: (9000, -70000), shape: (circle: 3)),"#.repeat(300);
        let mut among_many = scene(&format!("{far}{nodes}"));
        // This builds the spatial index.
        among_many.update(0.0);
        let saved = scene(&nodes).to_ron("").unwrap();
        let mut reread = files();
        reread.insert("saved.ron", saved.into_bytes());
        for (change, scene) in [
            ("parent", scene(&format!("(children: [{nodes}])"))),
            ("siblings", among_many),
            ("saved", limn2d::Scene::read("saved.ron", &mut reread).unwrap()),
        ] {
            // Each load has its own place in the atlas, which can round a blend of texels the other way.
            assert_same(&format!("{change} {seed}"), &render(gl, &scene), &expected, 1);
        }
    }
}

#[test]
fn a_scene_draws_the_same_when_shifted_by_whole_pixels() {
    let gl = &mut Headless::new().unwrap();
    for (seed, head, nodes) in scenes() {
        let mut draw = |camera: &str, position: &str| {
            let nodes = format!("(position: {position}, children: [{nodes}])");
            render(gl, &load(&format!(r##"{head}, cameras: [(clear: "#304050", {camera})], nodes: [{nodes}]"##)))
        };
        let (expected, shift) = (draw("", "(0, 0)"), ivec2(7, 3));
        for (camera, position) in
            [("", "(7, 3)"), ("position: (25, 29)", "(0, 0)"), ("position: (-96, 288)", "(-121, 259)")]
        {
            assert_matches(&format!("shifted {seed}"), &draw(camera, position), 2, 0, |p| {
                p.cmpge(shift).all().then(|| at(&expected, p - shift))
            });
        }
    }
}

#[test]
fn a_scene_draws_the_same_through_a_shader_or_a_target() {
    let gl = &mut Headless::new().unwrap();
    for (seed, head, nodes) in scenes() {
        let mut draw = |camera: &str, shown: &str| {
            let cameras = format!(r##"(layers: ["UI"], clear: "#304050"), (layers: ["DEFAULT"], {camera})"##);
            render(gl, &load(&format!("{head}, cameras: [{cameras}], nodes: [{nodes} {shown}]")))
        };
        let expected = draw("", "");
        assert_same(&format!("shader {seed}"), &draw(r#"effects: [Shader("same")]"#, ""), &expected, 4);
        let shown = r#"(position: (32, 32), layers: ["UI"], sprite: (target: "all"))"#;
        assert_same(&format!("target {seed}"), &draw(r#"target: "all""#, shown), &expected, 4);
    }
}

#[test]
fn a_scene_draws_the_same_when_it_is_flattened_or_clipped_by_more_than_the_view() {
    let gl = &mut Headless::new().unwrap();
    for (seed, head, nodes) in scenes() {
        let mut draw = |outer: &str, inner: &str| {
            let nodes = format!("({outer} children: [({inner} children: [{nodes}])])");
            render(gl, &load(&format!("{head}, cameras: [{CAMERA}], nodes: [{nodes}]")))
        };
        let (expected, clip) = (draw("", ""), r#"clip: true, shape: (circle: 200, color: "transparent"),"#);
        for (outer, inner) in [("flatten: true,", ""), (clip, ""), (clip, "flatten: true,")] {
            assert_same(&format!("scoped {seed}"), &draw(outer, inner), &expected, 4);
        }
    }
}

#[test]
fn the_spatial_index_hides_nothing_with_odd_values() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(1));
    for round in 0..8 {
        let mut odd = || {
            let (node, position) = (random_node(random, 4), (random.i32(-300..360), random.i32(-300..360)));
            let scale = pick(random, &["1", "-3", "(40, 0.01)", "(0.001, 25)", "(-9, 14)", "1e-20", "(1e9, 1)"]);
            let far = pick(
                random,
                &[
                    r#"sprite: (image: "dots.png", anchor: (-9, 14))"#,
                    r#"sprite: (image: "dots.png", repeat: X)"#,
                    "shape: (rect: (300, 0.1), anchor: (1, 70))",
                    "shape: (line: [(0, 0), (0, 0.001), (0.001, 0)], width: 9)",
                    "particles: (count: 3, speed: (-90, 0), gravity: (-200, 90), lifetime: 2, grow: 5)",
                ],
            );
            format!(
                "(position: {position:?}, scale: {scale}, rotation: {}, opacity: 0.2, {far}, children: [{node}]),",
                random.i32(0..8) * 45
            )
        };
        let nodes: String = (0..260).map(|_| odd()).collect();
        let mut scene = load(&format!("size: (48, 48), cameras: [(rotation: {})], nodes: [{nodes}]", round * 20));
        scene.update(0.0);
        let indexed = render(gl, &scene);
        // A node that has been borrowed to be changed is always looked at.
        Vec::from_iter(scene.nodes()).into_iter().for_each(|id| scene[id].visible = true);
        assert_same(&format!("index {round}"), &indexed, &render(gl, &scene), 0);
    }
}

#[test]
fn a_steady_pan_moves_everything_steadily() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(2));
    for (filter, side) in [("Linear", 48), ("Linear", 64), ("Linear", 77), ("Nearest", 48), ("Nearest", 64)] {
        let (parallax, step) = ([1.0, 0.2, 1.5][random.usize(..3)], [0.25, 0.5, 0.125][random.usize(..3)]);
        let disc = format!("(position: (24, 24), parallax: {parallax}, shape: (circle: 6))");
        let mut scene = load(&format!("size: (48, 48), filter: {filter}, nodes: [{disc}]"));
        let centres = Vec::from_iter((0..12).map(|_| {
            scene.cameras[0].position += Vec2::X * step;
            let picture = gl.render(&scene, side, side).unwrap();
            reds(&picture).map(|(p, red)| p.x as f32 * red).sum::<f32>()
                / reds(&picture).map(|(_, red)| red).sum::<f32>()
        }));
        let expected = step * parallax * side as f32 / 48.0;
        for [before, after] in centres.array_windows() {
            // Pixel art moves by whole pixels, but never back.
            let allowed =
                if filter == "Linear" { expected - 0.03..expected + 0.03 } else { -0.01..expected.ceil() + 0.01 };
            assert!(allowed.contains(&(before - after)), "{filter} at {side} pixels: {centres:?}");
        }
    }
}
