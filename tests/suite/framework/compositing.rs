//! Pins, clips, flattened pictures, blur, shadows, bloom and grades, against values computed on the CPU.

use limn2d::macroquad::math::{IVec2, Vec2, ivec2, vec2};
use limn2d::{Blur, Effect, Headless, Image, Scene, Tween};

use super::{BLACK, BLUE, GREEN, RED, locate, pixels, render};
use crate::oracle::at;

const SIZE: IVec2 = ivec2(120, 90);

fn scene(effects: &str, nodes: &str) -> Scene {
    super::scene(&format!(r#"(size: (120, 90), layers: ["A"], cameras: [(effects: [{effects}])], nodes: [{nodes}])"#))
}

/// The fields of a node that is a rectangle, from its top left.
fn rect(x: i32, y: i32, width: i32, height: i32, color: &str) -> String {
    format!("position: ({x}, {y}), shape: (rect: ({width}, {height}), anchor: (0, 0), color: {color:?})")
}

fn inside(p: IVec2, x: i32, y: i32, width: i32, height: i32) -> bool {
    (x..x + width).contains(&p.x) && (y..y + height).contains(&p.y)
}

/// `value` convolved with a Gaussian, at `p`.
fn gaussian(p: IVec2, sigma: f32, value: impl Fn(IVec2) -> f32) -> f32 {
    let reach = (4.0 * sigma).ceil() as i32;
    let weights: Vec<_> = (-reach..=reach).map(|step| (step, (-0.5 * (step as f32 / sigma).powi(2)).exp())).collect();
    let row = |y| weights.iter().map(|&(x, weight)| weight * value(p + ivec2(x, y))).sum::<f32>();
    weights.iter().map(|&(y, weight)| weight * row(y)).sum::<f32>() / weights.iter().map(|w| w.1).sum::<f32>().powi(2)
}

/// Compares one channel at a spread of pixels, the edges included.
#[track_caller]
fn assert_channel(picture: &Image, channel: usize, tolerance: f32, expected: impl Fn(IVec2) -> f32) {
    for (p, pixel) in pixels(picture).filter(|(p, _)| p.x % 7 == 0 && p.y % 11 == 1) {
        let expected = expected(p).clamp(0.0, 1.0) * 255.0;
        assert!((f32::from(pixel[channel]) - expected).abs() <= tolerance, "{pixel:?} at {p} is not {expected}");
    }
}

#[test]
fn a_pinned_node_keeps_to_its_corner_of_any_view() {
    let mut scene = scene(
        "",
        &format!("(position: (9, 9), children: [(name: \"n\", pin: (1, 1), {})])", rect(-10, -8, 4, 4, "red")),
    );
    let camera = &mut scene.cameras[0];
    (camera.position, camera.zoom, camera.rotation) = (vec2(900.3, -50.0), 3.0, 20.0);
    let mut gl = Headless::new().unwrap();
    for (width, height, corner) in [(120, 90, ivec2(110, 82)), (500, 180, ivec2(480, 164)), (120, 300, ivec2(110, 292))]
    {
        assert_eq!(locate(&gl.render(&scene, width, height).unwrap(), RED), corner);
        let (screen, id) = (scene.on_screen(vec2(width as f32, height as f32)), scene.find("n").unwrap());
        assert_eq!(screen.pick(corner.as_vec2() + 1.0), Some(id));
        assert_eq!(screen.node_transform(id).unwrap().translation, corner.as_vec2());
    }
}

#[test]
fn plain_rectangles_clip_unseen_and_nest_in_one_pass() {
    let inner = format!(
        "(clip: true, {}, children: [({})])",
        rect(20, -5, 90, 25, "transparent"),
        rect(-99, -99, 400, 400, "red")
    );
    let scene = scene("", &format!("(clip: true, {}, children: [{inner}])", rect(10, 10, 50, 40, "blue")));
    for (p, pixel) in pixels(&render(&scene)) {
        let expected = [(inside(p, 30, 10, 30, 20), RED), (inside(p, 10, 10, 50, 40), BLUE), (true, BLACK)];
        assert_eq!(pixel, expected.iter().find(|(is_there, _)| *is_there).unwrap().1, "at {p}");
        assert_eq!(scene.on_screen(SIZE.as_vec2()).pick(p.as_vec2()).is_some(), pixel != BLACK, "at {p}");
    }
    let passes = |scene: &Scene| Headless::new().unwrap().draw(scene, 120, 90).unwrap().passes;
    assert_eq!(passes(&scene), passes(&self::scene("", "")));
}

#[test]
fn clips_multiply_by_the_alpha_of_their_art() {
    let disc = |x: i32, color: &str| format!("position: ({x}, 0), shape: (circle: 30, color: {color:?})");
    let at_middle = |nodes: String| scene("", &format!("(position: (0, 45), children: [{nodes}])"));
    let coverage = [50, 70].map(|x| render(&at_middle(format!("({})", disc(x, "white")))));
    let (outer, inner, fill) = (disc(50, "transparent"), disc(20, "transparent"), rect(-99, -99, 400, 400, "red"));
    let scene = at_middle(format!("(clip: true, {outer}, children: [(clip: true, {inner}, children: [({fill})])])"));
    for (p, [red, ..]) in pixels(&render(&scene)) {
        let expected = coverage.iter().map(|picture| f32::from(at(picture, p)[0]) / 255.0).product::<f32>() * 255.0;
        assert!((f32::from(red) - expected).abs() <= 2.0, "{red} at {p} is not {expected}");
    }
    let pick = |x, y| scene.on_screen(SIZE.as_vec2()).pick(vec2(x, y)).is_some();
    assert!(pick(60.0, 45.0) && !pick(43.0, 20.0) && !pick(90.0, 45.0));
}

#[test]
fn an_outline_goes_round_what_a_clip_leaves() {
    for shape in ["rect: (40, 40)", "circle: 20"] {
        let child = rect(0, -50, 99, 99, "red");
        let clip = format!(
            r#"(position: (60, 45), clip: true, shape: ({shape}, color: "transparent"), children: [(outline: "lime", {child})])"#
        );
        let picture = render(&scene("Outline(width: 4)", &clip));
        let row = [54, 58, 61, 78, 82, 86].map(|x| at(&picture, ivec2(x, 45)));
        assert_eq!(row, [BLACK, GREEN, RED, RED, GREEN, BLACK], "for {shape}");
        assert_eq!(at(&picture, ivec2(81, 27)), if shape.starts_with("rect") { GREEN } else { BLACK });
    }
}

#[test]
fn a_flattened_subtree_fades_and_sorts_as_one() {
    let parts = format!("(name: \"top\", z: 9, {}), ({})", rect(0, 0, 20, 20, "red"), rect(10, 0, 40, 20, "lime"));
    let later = format!("(name: \"later\", {})", rect(0, 10, 60, 20, "blue"));
    let scene = scene("", &format!("(flatten: true, opacity: 0.6, children: [{parts}]), {later}"));
    let picture = render(&scene);
    assert_eq!(
        [(15, 5), (30, 5), (15, 15)].map(|p| at(&picture, p.into())),
        [[153, 0, 0, 255], [0, 153, 0, 255], BLUE]
    );
    let pick = |x, y| scene.name(scene.on_screen(SIZE.as_vec2()).pick(vec2(x, y)).unwrap());
    assert_eq!([pick(15.0, 5.0), pick(15.0, 15.0)], [Some("top"), Some("later")]);
}

#[test]
fn blur_is_a_gaussian_with_the_edge_repeated() {
    let nodes = format!("({}), ({})", rect(40, 20, 31, 45, "red"), rect(0, 0, 1, 90, "red"));
    let sharp = |p: IVec2| f32::from(p.x <= 0 || inside(p, 40, 20, 31, 45));
    for sigma in [0.6, 1.8, 1.9, 2.0, 3.7, 3.8, 4.0, 4.5, 7.6, 9.0, 17.0] {
        assert_channel(&render(&scene(&format!("Blur(radius: {sigma})"), &nodes)), 0, 4.0, |p| {
            gaussian(p, sigma, sharp)
        });
    }
}

#[test]
fn a_shadow_lies_under_its_nodes_and_over_earlier_ones() {
    let (backdrop, seen, unseen) =
        (rect(0, 0, 120, 90, "white"), rect(30, 20, 30, 30, "red"), rect(-30, 60, 28, 20, "red"));
    let nodes =
        format!("({backdrop}), (layers: [\"A\"], children: [({seen}), ({unseen})]), ({})", rect(63, 30, 9, 20, "lime"));
    let alpha = |p: IVec2| f32::from(inside(p, 30, 20, 30, 30) || inside(p, -30, 60, 28, 20));
    for sigma in [1.5, 6.0] {
        let effect = format!(r##"DropShadow(layers: ["A"], offset: (8, 5), blur: {sigma}, color: "#000c")"##);
        assert_channel(&render(&scene(&effect, &nodes)), 1, 3.0, |p| match p {
            _ if alpha(p) > 0.0 => 0.0,
            _ if inside(p, 63, 30, 9, 20) => 1.0,
            _ => 1.0 - 0.8 * gaussian(p - ivec2(8, 5), sigma, alpha),
        });
    }
}

#[test]
fn a_shadow_stays_inside_its_nodes_clip_and_over_the_clips_art() {
    let effect = r#"DropShadow(layers: ["A"], offset: (15, 0), blur: 0, color: "black")"#;
    let (clipped, free) = (rect(-5, -5, 20, 10, "red"), rect(70, 5, 10, 10, "red"));
    for radius in [0, 8] {
        let nodes = format!(
            r#"({}), (position: (40, 45), clip: true, shape: (rect: (44, 40), radius: {radius}, color: "lime"),
                children: [(layers: ["A"], {clipped})]), (layers: ["A"], {free})"#,
            rect(0, 0, 120, 90, "blue")
        );
        let picture = render(&scene(effect, &nodes));
        let found = [(45, 45), (58, 45), (66, 45), (90, 10)].map(|p| at(&picture, p.into()));
        assert_eq!(found, [RED, BLACK, BLUE, BLACK], "at radius {radius}");
    }
}

#[test]
fn a_panel_with_no_art_clips_to_its_box() {
    let row = rect(0, 0, 30, 50, "red");
    let mut scene = scene("", &format!("(clip: true, panel: (height: 20, anchor: (0, 0)), children: [({row})])"));
    scene.cameras[0].clear = Some(limn2d::macroquad::color::BLACK);
    let picture = render(&scene);
    assert_eq!([19, 20].map(|y| at(&picture, ivec2(10, y))), [RED, BLACK]);
    let panel = scene.children(None).next().unwrap();
    scene[panel].rotation = 2.0;
    let picture = render(&scene);
    assert_eq!([17, 23].map(|y| at(&picture, ivec2(10, y))), [RED, BLACK]);
}

#[test]
fn a_shadow_stays_inside_a_bare_panel_that_follows_another_caster() {
    let effect = r#"DropShadow(layers: ["A"], offset: (0, 15), blur: 0, color: "black")"#;
    let (free, row) = (rect(70, -5, 10, 20, "red"), rect(0, 0, 30, 10, "red"));
    let nodes = format!(
        r#"({}), (layers: ["A"], children: [({free}), ({}),
            (clip: true, panel: (height: 20, anchor: (0, 0)), children: [({row})])])"#,
        rect(0, 0, 120, 90, "blue"),
        rect(-9, 60, 10, 10, "red")
    );
    let picture = render(&scene(effect, &nodes));
    assert_eq!([(10, 17), (10, 22), (75, 22)].map(|p| at(&picture, p.into())), [BLACK, BLUE, BLACK]);
}

#[test]
fn a_list_in_a_card_casts_no_shadow_on_the_card() {
    let effect = r#"DropShadow(layers: ["A"], offset: (0, 15), blur: 0, color: "black")"#;
    let nodes = format!(
        r#"(layers: ["A"], clip: true, position: (40, 40), shape: (rect: (70, 70), color: "blue"),
            children: [(clip: true, panel: (height: 30, anchor: (0, 0)), children: [({})])])"#,
        rect(0, 0, 20, 10, "red")
    );
    let picture = render(&scene(effect, &nodes));
    assert_eq!([45, 60].map(|y| at(&picture, ivec2(50, y))), [RED, BLUE]);
}

#[test]
fn bloom_adds_what_shows_of_its_layers() {
    let nodes = format!("(layers: [\"A\"], {}), ({})", rect(30, 20, 40, 40, "#800000"), rect(50, 0, 70, 90, "blue"));
    let shown = |p: IVec2| f32::from(inside(p, 30, 20, 20, 40)) * 128.0 / 255.0;
    let picture = render(&scene(r#"Bloom(layers: ["A"], radius: 5, intensity: 1.5)"#, &nodes));
    assert_channel(&picture, 0, 3.0, |p| shown(p) + 1.5 * gaussian(p, 5.0, shown));
    assert_channel(&picture, 2, 0.0, |p| f32::from(p.x >= 50));
}

#[test]
fn a_grade_follows_its_formula() {
    let effect = r##"Grade(saturation: 0.5, contrast: 1.2, brightness: 0.9, tint: "#ccffff", vignette: 0.7)"##;
    let picture = render(&scene(effect, &format!("({})", rect(0, 0, 120, 90, "#cc6633"))));
    let grey = 0.8 * 0.2126 + 0.4 * 0.7152 + 0.2 * 0.0722;
    let red = (((grey + 0.8) / 2.0 - 0.5) * 1.2 + 0.5) * 0.9 * 0.8;
    assert_channel(&picture, 0, 1.0, |p| {
        let outwards = ((p.as_vec2() + 0.5) / SIZE.as_vec2() - Vec2::splat(0.5)).length() * 2.0_f32.sqrt();
        let t = ((outwards - 0.3) / 0.7).clamp(0.0, 1.0);
        red * (1.0 - 0.7 * t * t * (3.0 - 2.0 * t))
    });
}

#[test]
fn a_saved_tween_to_a_default_value_still_goes_there() {
    let camera = r#"(effects: [Lighting(ambient: "white")], tweens: [(to: Lighting(ambient: "black"), seconds: 1)])"#;
    let mut scene = super::scene(&super::scene(&format!("(cameras: [{camera}])")).to_ron(".").unwrap());
    scene.update(1.0);
    assert_eq!(scene.cameras[0].lighting().unwrap().ambient, limn2d::Lighting::default().ambient);
}

#[test]
fn effects_are_tweened_while_paused_and_through_a_save() {
    let source =
        "(cameras: [(effects: [Grade(contrast: 2), Blur(radius: 2)], tweens: [(to: Blur(radius: 10), seconds: 4)])])";
    let radius = |scene: &Scene| match scene.cameras[0].effects[1] {
        Effect::Blur(Blur { radius }) => radius,
        _ => panic!("the blur has gone"),
    };
    let mut scene = super::scene(source);
    scene.update(1.0);
    let mut scene = super::scene(&scene.to_ron(".").unwrap());
    scene.update(1.0);
    assert_eq!(radius(&scene), 6.0);
    scene.pause(None);
    scene.cameras[0].tween_effect(Effect::Blur(Blur { radius: 0.0 }), Tween::over(2.0)).unwrap();
    scene.update(1.0);
    assert_eq!(radius(&scene), 3.0);
    let error = Scene::from_ron(&source.replace("to: Blur", "to: Bloom")).unwrap_err().to_string();
    assert!(error.contains("no effect of the kind"), "{error}");
}

#[test]
fn a_flash_fades_in_the_subtree_that_a_pause_leaves_running() {
    let nodes =
        [("world", 0), ("menu", 60)].map(|(name, x)| format!("(name: {name:?}, {})", rect(x, 0, 60, 90, "blue")));
    let mut scene = scene("", &nodes.join(","));
    let [world, menu] = ["world", "menu"].map(|name| scene.find(name).unwrap());
    scene.pause(menu);
    for id in [world, menu] {
        scene.flash(id, [255, 0, 0, 255].into(), 1.0).unwrap();
    }
    scene.update(2.0);
    let picture = render(&scene);
    assert_eq!([at(&picture, ivec2(30, 40)), at(&picture, ivec2(90, 40))], [RED, BLUE]);
}
