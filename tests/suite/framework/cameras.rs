//! Where cameras put the world, and how steadily.

use limn2d::macroquad::math::{IVec2, Vec2, ivec2, vec2};
use limn2d::{Headless, Scene};

use super::{BLUE, GREEN, RED, assert_near, locate, render, scene};

#[test]
fn the_world_meets_the_screen_through_every_fit() {
    // The viewport is the right half. A quarter turn puts what is 10 to the camera's right 10 × zoom × scale above centre.
    for (fit, centre, scale) in [
        ("Expand", vec2(750.0, 125.0), 2.5),
        ("Letterbox", vec2(625.0, 125.0), 2.5),
        ("Integer", vec2(600.0, 125.0), 2.0),
    ] {
        let scene = scene(&format!(
            r#"(size: (200, 100), fit: {fit},
                cameras: [(name: "main", viewport: (0.5, 0, 0.5, 1), position: (7, 9), zoom: 2, rotation: 90)])"#
        ));
        let screen = scene.on_screen(vec2(1000.0, 250.0));
        let expected = centre - vec2(0.0, 20.0 * scale);
        assert_near(screen.world_to_screen("main", vec2(17.0, 9.0)).unwrap(), expected, 0.01);
        assert_near(screen.screen_to_world("main", expected).unwrap(), vec2(17.0, 9.0), 0.01);
        assert_near(screen.viewport("main").unwrap().center(), centre, 0.01);
    }
}

#[test]
fn any_point_comes_back_from_the_world() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut between = |least: f32, most: f32| least + (most - least) * random.f32();
    for fit in ["Expand", "Letterbox", "Integer"].repeat(50) {
        let mut scene = scene(&format!("(size: (320, 180), fit: {fit})"));
        let camera = &mut scene.cameras[0];
        (camera.zoom, camera.rotation) = (between(0.2, 5.0), between(-360.0, 360.0));
        (camera.position, camera.viewport.x) =
            (vec2(between(-900.0, 900.0), between(-900.0, 900.0)), between(0.0, 0.8));
        let screen = scene.on_screen(vec2(between(200.0, 3000.0), between(200.0, 3000.0)));
        let point = vec2(between(0.0, 2000.0), between(0.0, 2000.0));
        assert_near(
            screen.world_to_screen("main", screen.screen_to_world("main", point).unwrap()).unwrap(),
            point,
            0.05,
        );
    }
}

#[test]
fn a_camera_with_no_zoom_gives_an_error_and_not_a_nan() {
    let mut scene = Scene::default();
    for zoom in [0.0, f32::NAN] {
        scene.cameras[0].zoom = zoom;
        assert!(scene.on_screen(scene.size).screen_to_world("main", (1.0, 1.0)).is_err());
    }
}

#[test]
fn the_view_stays_inside_its_bounds_or_centres_on_them() {
    let mut scene = scene(r#"(size: (200, 100), cameras: [(name: "main", zoom: 2, bounds: (10, 20, 300, 40))])"#);
    // The view is 100 by 50, so it is taller than its bounds. A window twice as wide makes it 200 by 50.
    for (x, width, left) in [(-500.0, 200.0, 10.0), (100.0, 200.0, 50.0), (900.0, 200.0, 210.0), (900.0, 400.0, 110.0)]
    {
        scene.cameras[0].position = vec2(x, 999.0);
        let corner = scene.on_screen(vec2(width, 100.0)).screen_to_world("main", Vec2::ZERO).unwrap();
        assert_near(corner, vec2(left, 15.0), 0.01);
    }
}

#[test]
fn each_camera_has_its_own_parallax() {
    let picture = render(&scene(
        r#"(size: (100, 100), layers: ["FAR", "ONE", "TWO"],
            cameras: [(position: (70, 60), layers: ["DEFAULT", "ONE"], parallax: {"FAR": 0.5}),
                      (position: (70, 60), layers: ["TWO"], parallax: {"FAR": (0, 0.2)})],
            prefabs: {"dot": (position: (50, 50), shape: (rect: (2, 2), anchor: (0, 0)))},
            nodes: [(prefab: "dot", shape: (color: "red")),
                    (prefab: "dot", layers: ["FAR", "ONE"], shape: (color: "lime")),
                    (prefab: "dot", layers: ["FAR", "TWO"], shape: (color: "blue"))])"#,
    ));
    assert_eq!([RED, GREEN, BLUE].map(|color| locate(&picture, color)), [ivec2(30, 40), ivec2(40, 45), ivec2(50, 48)]);
}

#[test]
fn a_shake_stays_within_its_strength_and_dies_away() {
    let mut scene = Scene::default();
    scene.cameras[0].shake(8.0, 0.5);
    let offsets = Vec::from_iter((0..60).map(|_| {
        scene.update(1.0 / 60.0);
        scene.on_screen(scene.size).world_to_screen("main", Vec2::ZERO).unwrap().abs().max_element()
    }));
    assert!((4.0..=8.0).contains(&offsets.iter().copied().fold(0.0, f32::max)));
    assert_eq!(offsets[30..], [0.0; 30]);
}

/// Where a followed hero and two still posts are drawn in each frame, once the camera is up to speed.
fn stroll(settings: &str, camera: &str, step: Vec2, frames: usize) -> Vec<[IVec2; 3]> {
    let mut scene = scene(&format!(
        r#"(size: (96, 64), filter: Nearest, {settings} cameras: [({camera})],
            prefabs: {{"dot": (shape: (rect: (2, 2), anchor: (0, 0)))}},
            nodes: [(name: "hero", prefab: "dot", z: 1, shape: (color: "red")),
                    (name: "a", prefab: "dot", shape: (color: "lime")), (name: "b", prefab: "dot", shape: (color: "blue"))])"#
    ));
    let (hero, mut headless) = (scene.find("hero").unwrap(), Headless::new().unwrap());
    let midway = step * (200 + frames / 2) as f32;
    scene.node_mut("a").unwrap().position = midway + vec2(-4.3, 6.4);
    scene.node_mut("b").unwrap().position = midway + vec2(3.45, -7.2);
    let frame = |number| {
        scene[hero].position += step;
        scene.update(1.0 / 60.0);
        let picture = (number >= 200).then(|| headless.render(&scene, 192, 128).unwrap())?;
        Some([RED, GREEN, BLUE].map(|color| locate(&picture, color)))
    };
    (0..200 + frames).filter_map(frame).collect()
}

#[test]
fn pixel_art_holds_steady_under_a_following_camera() {
    for settings in ["fit: Integer,", "fit: Expand,"] {
        for camera in [
            r#"follow: "hero""#,
            r#"follow: (node: "hero", offset: (0.4, -3.25))"#,
            r#"follow: (node: "hero", smoothing: 0.25)"#,
            r#"follow: (node: "hero", smoothing: 0.1, dead_zone: (9, 5))"#,
            r#"follow: (node: "hero", dead_zone: (9, 5)), zoom: 1.5"#,
            r#"follow: (node: "hero", dead_zone: (9, 5))"#,
        ] {
            let frames = stroll(settings, camera, vec2(0.3, -0.1), 24);
            let case = format!("{settings} {camera}: {frames:?}");
            for &[[hero, a, b], [next_hero, next_a, next_b]] in frames.array_windows() {
                assert_eq!(hero, next_hero, "the hero moved with {case}");
                assert_eq!(a - b, next_a - next_b, "the posts wobbled with {case}");
                assert!(next_a.x <= a.x && next_a.y >= a.y, "the world stepped back with {case}");
            }
            assert!(frames[0][1].x - frames[23][1].x >= 12, "the world stood still with {case}");
        }
    }
}

#[test]
fn the_world_never_steps_back_as_a_camera_starts_and_stops() {
    for follow in ["smoothing: 0.25", "smoothing: 0.1, dead_zone: (9, 5)", "dead_zone: (9, 5)", "offset: (0.4, 0)"] {
        for step in [0.13, 0.3, 0.77, 1.83] {
            let mut scene = scene(&format!(
                r#"(size: (96, 64), fit: Integer, cameras: [(name: "main", follow: (node: "hero", {follow}))],
                    nodes: [(name: "hero")])"#
            ));
            let mut last = f32::INFINITY;
            for frame in 0..1000 {
                scene.node_mut("hero").unwrap().position.x += if frame % 197 < 101 { step } else { 0.0 };
                scene.update(1.0 / 60.0);
                let origin = scene.on_screen(scene.size).world_to_screen("main", Vec2::ZERO).unwrap().x;
                assert!(origin <= last, "at frame {frame}, with {follow} and steps of {step}");
                last = origin;
            }
        }
    }
}
