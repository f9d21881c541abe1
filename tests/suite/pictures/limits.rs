//! Sizes at which the renderer has to change its ways. It draws them right, or refuses them.

use limn2d::macroquad::math::vec2;
use limn2d::{Blur, Effect, Headless, Particles, Scene};

use super::{load, reds};
use crate::oracle::render;

#[test]
fn a_stroke_has_its_width_at_any_window_size() {
    let gl = &mut Headless::new().unwrap();
    let sprite = r#"image: "block.png", anchor: (1, 0.5), stroke: (width: 700, align: Outer, units: Screen)"#;
    let scene = load(&format!("size: (800, 4), nodes: [(position: (0, 2), sprite: ({sprite}))]"));
    let picture = gl.render(&scene, 1600, 8).unwrap();
    let width: f32 = reds(&picture).filter(|(p, _)| p.y == 4).map(|(_, red)| red).sum();
    assert!((width - 1400.0).abs() < 2.0, "{width}");
}

#[test]
fn a_wide_shadow_fades_out_as_a_gaussian() {
    let gl = &mut Headless::new().unwrap();
    let scene = load(
        r#"size: (1600, 4), cameras: [(effects: [DropShadow(offset: (0, 0), blur: 600, color: "white")])],
           nodes: [(position: (0, 2), shape: (rect: (60, 1200), color: "black", anchor: (1, 0.5)))]"#,
    );
    for (p, red) in reds(&render(gl, &scene)) {
        let across = 60.0 / 600.0 * 0.3989 * (-((p.x as f32 + 30.5) / 600.0).powi(2) / 2.0).exp();
        // One standard deviation each way holds this share of a Gaussian.
        let expected = across * 0.6827;
        assert!((red - expected).abs() < 1.5 / 255.0, "{red} at {p}, not {expected}");
    }
}

#[test]
fn a_wide_trail_is_whole() {
    let gl = &mut Headless::new().unwrap();
    let mut scene = load(
        r#"size: (8, 1400), nodes: [(name: "comet", position: (-500, 700), trail: (width: 1300, seconds: 1000))]"#,
    );
    for x in [-400.0, 20.0] {
        scene.node_mut("comet").unwrap().position.x = x;
        scene.update(0.1);
    }
    let width: f32 = reds(&render(gl, &scene)).filter(|(p, _)| p.x == 4).map(|(_, red)| red).sum();
    assert!((width - 1300.0).abs() < 15.0, "{width}");
}

#[test]
fn what_is_past_a_limit_is_refused_and_not_cut_down() {
    let gl = &mut Headless::new().unwrap();
    let mut assert_refused = |scene: &Scene, cause: &str| {
        let message = gl.draw(scene, 8, 8).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("limit"), "{message}");
    };
    let nested = |levels: usize| {
        let (opening, closing) = ("(flatten: true, children: [".repeat(levels), "])".repeat(levels));
        load(&format!("size: (8, 8), nodes: [{opening}(shape: (circle: 20)){closing}]"))
    };
    assert_refused(&nested(17), "16 levels");
    assert_refused(&Scene::new(vec2(20_000.0, 8.0)), "16384");
    let mut scene = Scene::default();
    scene.cameras[0].effects.push(Effect::Blur(Blur { radius: 2000.0 }));
    assert_refused(&scene, "2000");
    let mut scene = Scene::default();
    scene.spawn(Particles { count: 3_000_000, ..Particles::default() });
    assert_refused(&scene, "3000000 particles");

    assert_eq!(render(gl, &nested(16)).pixel(4, 4), [255; 4]);
    let message = Scene::from_ron("(nodes: [(particles: (rate: 600000, lifetime: 2))])").unwrap_err().to_string();
    assert!(message.contains(":1:") && message.contains("1200000 particles"), "{message}");
}
