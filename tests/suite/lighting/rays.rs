//! Shadows against rays cast on the CPU.

use std::f32::consts::TAU;
use std::fmt::Write;

use limn2d::macroquad::prelude::{IVec2, Vec2, ivec2, vec2};
use limn2d::{Headless, Image, Scene};

use super::{lit, render};
use crate::oracle::{assert_matches, at, pixels};

const SIZE: IVec2 = ivec2(320, 240);
const LIGHT: Vec2 = vec2(150.0, 110.0);

/// A turned rectangle: its centre, half its size, and its angle in degrees.
type Block = (Vec2, Vec2, f32);

/// The first is out of view.
const BLOCKS: [Block; 6] = [
    (vec2(-30.0, 40.0), vec2(10.0, 20.0), 0.0),
    (vec2(200.0, 120.0), vec2(8.0, 14.0), 20.0),
    (vec2(260.0, 170.0), vec2(20.0, 9.0), -35.0),
    (vec2(100.0, 60.0), vec2(25.0, 2.0), 150.0),
    (vec2(120.0, 170.0), vec2(3.0, 3.0), 0.0),
    (vec2(60.0, 130.0), vec2(12.0, 12.0), 45.0),
];

/// Whether the line from `from` to `to` leaves a block on its way.
fn is_blocked(from: Vec2, to: Vec2) -> bool {
    BLOCKS.iter().any(|&(centre, half, degrees)| {
        let [from, to] = [from, to].map(|point| Vec2::from_angle(-degrees.to_radians()).rotate(point - centre));
        let (a, b) = ((-half - from) / (to - from), (half - from) / (to - from));
        let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
        enters < leaves && 0.0 < leaves && leaves < 1.0
    })
}

fn picture(light: Vec2, radius: f32, size: f32) -> Image {
    let mut nodes = format!("(position: ({}, {}), light: (radius: {radius}, size: {size})),", light.x, light.y);
    for (Vec2 { x, y }, half, degrees) in BLOCKS {
        let Vec2 { x: w, y: h } = half * 2.0;
        write!(nodes, r#"(position: ({x}, {y}), rotation: {degrees}, layers: ["WALL"], shape: (rect: ({w}, {h}))),"#)
            .unwrap();
    }
    render(&lit(SIZE, "", &nodes))
}

/// Each pixel that is bright enough to tell, with the share of the light that it got.
fn shares(light: Vec2, radius: f32, size: f32) -> Vec<(Vec2, f32)> {
    let picture = picture(light, radius, size);
    let share = |p: IVec2| {
        let unshadowed = (1.0 - light.distance(p.as_vec2() + 0.5) / radius).max(0.0).powi(2);
        (unshadowed > 0.08).then(|| (p.as_vec2() + 0.5, f32::from(at(&picture, p)[0]) / 255.0 / unshadowed))
    };
    pixels(SIZE).step_by(7).filter_map(share).collect()
}

#[test]
fn hard_shadows_are_right_away_from_their_edges() {
    for (light, radius) in [(LIGHT, 190.0), (LIGHT, 900.0), (vec2(-90.0, 20.0), 700.0)] {
        let shares = shares(light, radius, 0.0);
        let is_wrong = |&&(p, share): &&(Vec2, f32)| {
            let blocked = is_blocked(light, p);
            let mut around = (0..16).map(|nth| p + 3.0 * Vec2::from_angle(nth as f32 * TAU / 16.0));
            (share - f32::from(!blocked)).abs() > 0.1 && around.all(|near| is_blocked(light, near) == blocked)
        };
        assert!(shares.iter().filter(|(_, share)| *share < 0.1).count() > 500, "there are no shadows");
        let wrong = shares.iter().filter(is_wrong).count() as f32 / shares.len() as f32;
        assert!(wrong <= 0.002, "{wrong} are wrong at radius {radius}");
    }
}

#[test]
fn soft_shadows_are_those_of_a_disc() {
    const POINTS: usize = 48;
    for (radius, size) in [(190.0, 6.0), (400.0, 4.0), (900.0, 12.0)] {
        let disc = (0..POINTS).map(|nth| {
            LIGHT + size * ((nth as f32 + 0.5) / POINTS as f32).sqrt() * Vec2::from_angle(nth as f32 * 2.399_963)
        });
        let error = |(p, share): (Vec2, f32)| {
            (share - disc.clone().filter(|&point| !is_blocked(point, p)).count() as f32 / POINTS as f32).abs()
        };
        let errors: Vec<_> = shares(LIGHT, radius, size).into_iter().map(error).collect();
        let far_off = errors.iter().filter(|&&error| error > 0.25).count() as f32 / errors.len() as f32;
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        println!("size {size}: {far_off} far off, mean {mean}");
        assert!(far_off <= 0.01 && mean <= 0.03, "at size {size}, {far_off} are far off, and the mean is {mean}");
    }
}

#[test]
fn no_light_leaves_a_room_with_thin_turned_walls() {
    for (degrees, size, x) in [(0.0, 0, 0), (17.0, 0, 30), (45.0, 6, -20), (71.3, 20, 52), (130.0, 6, 56)] {
        let walls = ["(0, -60)", "(0, 60)", "(-60, 0), rotation: 90", "(60, 0), rotation: 90"]
            .map(|place| format!(r#"(position: {place}, layers: ["WALL"], shape: (rect: (122, 2))),"#))
            .concat();
        let light = format!("(position: ({x}, 9), light: (radius: 500, intensity: 2, size: {size}))");
        let room = format!("(position: (160, 120), rotation: {degrees}, children: [{walls} {light}])");
        let picture = render(&lit(SIZE, "", &room));
        for p in pixels(SIZE) {
            let in_room = Vec2::from_angle(-f32::to_radians(degrees)).rotate(p.as_vec2() + 0.5 - vec2(160.0, 120.0));
            match in_room.abs().max_element() {
                61.0.. => assert_eq!(at(&picture, p)[0], 0, "at {p}, turned by {degrees}"),
                ..50.0 => assert!(at(&picture, p)[0] > 200, "at {p}, turned by {degrees}"),
                _ => {}
            }
        }
    }
}

#[test]
fn a_pan_moves_the_light_and_changes_nothing_else() {
    let nodes = r#"(position: (60, 50), light: (radius: 150, size: 5)),
        (position: (85, 60), rotation: 30, layers: ["WALL"], shape: (rect: (9, 14)))"#;
    let mut scene = lit(ivec2(160, 120), "", nodes);
    let before = render(&scene);
    scene.cameras[0].position += vec2(3.0, 1.0);
    let after = render(&scene);
    let changed = |p: &IVec2| at(&after, *p)[0].abs_diff(at(&before, *p + ivec2(3, 1))[0]) > 3;
    assert!(pixels(ivec2(150, 110)).filter(changed).count() < 5);
}

#[test]
fn in_a_slow_pan_no_pixel_changes_by_more_than_one_of_its_four_corners() {
    let nodes = r#"(position: (60, 50), light: (radius: 250, size: 5)),
        (position: (85, 60), rotation: 30, layers: ["WALL"], shape: (rect: (9, 14)))"#;
    let mut scene = lit(ivec2(160, 120), "", nodes);
    let (mut before, mut jumps) = (render(&scene), 0);
    for _ in 0..12 {
        scene.cameras[0].position += vec2(0.1, 0.07);
        let after = render(&scene);
        jumps += pixels(ivec2(160, 120)).filter(|&p| at(&after, p)[0].abs_diff(at(&before, p)[0]) > 255 / 4).count();
        before = after;
    }
    assert_eq!(jumps, 0);
}

#[test]
fn a_pebble_in_a_lights_disc_leaves_its_other_shadows_soft() {
    let penumbra = |pebble: &str| {
        let nodes = format!(
            r#"(position: (60, 120), light: (radius: 2000, size: 25)), {pebble}
            (position: (160, 120), layers: ["WALL"], shape: (rect: (20, 30)))"#
        );
        let picture = render(&lit(SIZE, "", &nodes));
        (0..120).filter(|&y| (20..150).contains(&at(&picture, ivec2(260, y))[0])).count()
    };
    let (alone, with_pebble) =
        (penumbra(""), penumbra(r#"(position: (50, 120), layers: ["WALL"], shape: (rect: (3, 3))),"#));
    assert!(alone > 20 && with_pebble.abs_diff(alone) < alone / 3, "{alone} and {with_pebble}");
}

#[test]
fn a_light_on_the_face_of_a_wall_shines_with_half_its_disc() {
    let nodes = r#"(position: (100, 120), light: (radius: 600, size: 10)),
        (position: (90, 120), layers: ["WALL"], shape: (rect: (20, 200)))"#;
    let (picture, p) = (render(&lit(SIZE, "", nodes)), ivec2(160, 120));
    let share = f32::from(at(&picture, p)[0]) / super::falloff(vec2(100.0, 120.0), 600.0, p);
    assert!((0.4..0.6).contains(&share), "{share}");
}

#[test]
fn a_renderer_that_keeps_its_shadow_maps_draws_what_a_new_one_does() {
    let nodes = r#"(position: (60, 50), light: (radius: 150, size: 5)), (position: (20, 90), light: (radius: 60)),
        (position: (85, 60), rotation: 30, layers: ["WALL"], shape: (rect: (9, 14))),
        (position: (30, 70), layers: ["WALL"], shape: (circle: 6))"#;
    let (gl, mut scene) = (&mut Headless::new().unwrap(), lit(ivec2(160, 120), "", nodes));
    let [light, _, block, ball] = scene.nodes().collect::<Vec<_>>()[..] else { panic!("there are four nodes") };
    let changes: [&dyn Fn(&mut Scene); 9] = [
        &|_| {},
        &|scene| scene.cameras[0].position += vec2(37.0, -11.0),
        &|scene| scene[block].rotation += 20.0,
        &|scene| scene[light].position.x -= 4.0,
        &|scene| scene.light_mut(light).unwrap().size = 7.0,
        &|scene| scene.light_mut(light).unwrap().radius = 90.0,
        &|scene| scene[ball].visible = false,
        &|scene| scene.light_mut(light).unwrap().shadows = false,
        &|scene| scene.light_mut(light).unwrap().shadows = true,
    ];
    for (nth, change) in changes.into_iter().enumerate() {
        change(&mut scene);
        let fresh = render(&scene);
        assert_matches(&format!("kept {nth}"), &gl.render(&scene, 160, 120).unwrap(), 2, 3, |p| Some(at(&fresh, p)));
    }
}

#[test]
fn cutting_a_large_light_down_to_a_fan_changes_no_shadow() {
    // A light with an image is never cut down. A white one gives the share of the disc that each pixel sees.
    let white = Image::from_rgba(1, 1, vec![255; 4]).unwrap();
    let (gl, random) = (&mut Headless::new().unwrap(), &mut fastrand::Rng::with_seed(1));
    // From a whole or a half pixel, some of the fan's edges run through the very points that are shaded.
    let places = ["151.3, 117.8", "151, 118", "151.5, 117.5"];
    for (size, place) in
        [0.0, 0.5, 3.0, 6.0, 14.0, 40.0, 150.0].into_iter().flat_map(|size| places.map(|at| (size, at)))
    {
        let mut nodes = format!("(position: ({place}), light: (radius: 100000, size: {size})),");
        let near = random.u32(4..12);
        write!(nodes, r#"(position: ({}, 118), layers: ["WALL"], shape: (rect: (4, 9))),"#, 151 + near).unwrap();
        let blocks = (0..random.u8(4..30)).map(|_| [320, 240, 60, 12, 180].map(|most| random.u32(1..most)));
        for [x, y, w, h, degrees] in blocks.filter(|[x, y, w, ..]| x.abs_diff(151).max(y.abs_diff(118)) > w / 2 + 8) {
            write!(
                nodes,
                r#"(position: ({x}, {y}), rotation: {degrees}, layers: ["WALL"], shape: (rect: ({w}, {h}))),"#
            )
            .unwrap();
        }
        let mut scene = lit(SIZE, "", &nodes);
        let cut = gl.render(&scene, 320, 240).unwrap();
        let light = scene.nodes().next().unwrap();
        scene.light_mut(light).unwrap().image = Some(white.clone());
        let whole = gl.render(&scene, 320, 240).unwrap();

        let differences = Vec::from_iter(pixels(SIZE).map(|p| at(&cut, p)[0].abs_diff(at(&whole, p)[0])));
        let changed = differences.iter().filter(|&&by| by > 2).map(|&by| f32::from(by) / 255.0).sum::<f32>();
        let most = *differences.iter().max().unwrap();
        println!("size {size}: {changed} pixels' worth of light changed, by up to {most}");
        let mut centre = pixels(ivec2(3, 3)).map(|p| p + ivec2(150, 117));
        assert!(centre.all(|p| at(&cut, p)[0].abs_diff(at(&whole, p)[0]) <= 2), "a speck at {place}, size {size}");
        assert!(pixels(SIZE).filter(|&p| at(&whole, p)[0] > 20).count() > 100, "there is no light at size {size}");
        // Other triangles round differently, which can turn one corner of a pixel on the edge of a shadow.
        assert!(
            changed < 12.0 && most <= 255 / 4 + 2,
            "at size {size}, {changed} pixels' worth changed, by up to {most}"
        );
    }
}
