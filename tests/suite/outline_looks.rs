//! How rings look and what they cost: seams, edges, glows, groups and cameras.

use limn2d::macroquad::prelude::{IVec2, Rect, Vec2, ivec2, vec2};
use limn2d::{Camera, Corners, Effect, Filter, Fit, Headless, Image, Layers, Node, Outline, Overlap, Scene};

use crate::oracle::{
    BACKGROUND, assert_matches, at, color, difference, image, node, over, pixels, plain_scene, random_art, render,
    render_both_ways, size_of, with_art_drawn_twice,
};

const GOLD: [u8; 4] = [255, 212, 0, 255];

/// A disc of radius 20 whose edge is a pixel soft.
fn disc(centre: Vec2, alpha: f32) -> Image {
    image(ivec2(64, 64), |p| [0, 0, 0, ((20.5 - centre.distance(p.as_vec2() + 0.5)).clamp(0.0, 1.0) * alpha) as u8])
}

fn ringed(art: &Image, outline: Outline) -> Scene {
    let mut scene = plain_scene(size_of(art));
    let id = scene.spawn(node(art, IVec2::ZERO));
    scene[id].layers = Some(Layers::OUTLINE);
    scene.cameras[0].effects.push(Effect::Outline(outline));
    scene
}

#[test]
fn no_background_shows_in_the_seam_and_a_translucent_body_is_not_tinted() {
    let gl = &mut Headless::new().unwrap();
    let centre = vec2(32.2, 31.7);
    let mut scene =
        ringed(&disc(centre, 255.0), Outline { color: color([255, 0, 0, 255]), width: 5.0, ..Outline::default() });
    scene.cameras[0].clear = Some(color([0, 0, 255, 255]));
    for picture in render_both_ways(gl, &scene) {
        assert!(pixels(ivec2(64, 64)).filter(|p| centre.distance(p.as_vec2()) < 22.0).all(|p| at(&picture, p)[2] <= 1));
    }

    let inside = |p: IVec2| centre.distance(p.as_vec2() + 0.5) < 17.5;
    for picture in render_both_ways(gl, &ringed(&disc(centre, 160.0), Outline::default())) {
        assert_matches("translucent", &picture, 1, 0, |p| inside(p).then(|| over([0, 0, 0, 160], BACKGROUND)));
    }
}

#[test]
fn a_ring_follows_the_arts_edge_to_a_fraction_of_a_pixel() {
    let gl = &mut Headless::new().unwrap();
    for (width, step) in [2.0, 6.0].into_iter().flat_map(|width| (0..8).map(move |step| (width, step))) {
        let centre = vec2(32.0 + step as f32 / 8.0, 32.0);
        let mut scene = ringed(&disc(centre, 255.0), Outline { width, ..Outline::default() });
        scene.cameras[0].clear = Some(color([0, 0, 0, 255]));
        for picture in render_both_ways(gl, &scene) {
            // Where a pixel is half covered, its shade tells how far it is from the ring's edge.
            let partly = pixels(ivec2(64, 64))
                .filter(|&p| (30..226).contains(&at(&picture, p)[0]) && centre.distance(p.as_vec2() + 0.5) > 21.0);
            let radii: Vec<_> = partly
                .map(|p| centre.distance(p.as_vec2() + 0.5) + (f32::from(at(&picture, p)[0]) / 255.0 - 0.5) * 0.75)
                .collect();
            let worst = radii.iter().map(|radius| (radius - 20.0 - width).abs()).fold(0.0, f32::max);
            assert!(radii.len() > 40 && worst < 0.45, "width {width}, step {step}: off by {worst}");
        }
    }
}

#[test]
fn a_glow_fades_smoothly() {
    let gl = &mut Headless::new().unwrap();
    let art = image(ivec2(128, 128), |p| [0, 0, 0, 255 * u8::from(p == ivec2(64, 64))]);
    let mut scene = ringed(&art, Outline { width: 2.0, softness: 50.0, ..Outline::default() });
    scene.cameras[0].clear = Some(color([0, 0, 0, 255]));
    assert_matches("glow", &render(gl, &scene), 3, 1, |p| {
        let t = ((52.75 - p.as_vec2().distance(vec2(64.0, 64.0))) / 50.75).clamp(0.0, 1.0);
        let shade = (255.0 * t * t * (3.0 - 2.0 * t)).round() as u8;
        Some([shade, shade, shade, 255])
    });
}

#[test]
fn a_ring_fades_with_its_node_and_shows_without_it() {
    let gl = &mut Headless::new().unwrap();
    let mut scene = ringed(
        &disc(vec2(32.0, 32.0), 255.0),
        Outline { color: color(GOLD), width: 4.0, unseen: true, ..Outline::default() },
    );
    let id = scene.nodes().next().unwrap();
    scene[id].opacity = 0.25;
    scene.cameras[0].layers = Layers::DEFAULT;
    let picture = render(gl, &scene);
    assert!(difference(picture.pixel(54, 32), over([255, 212, 0, 64], BACKGROUND)) <= 1);
    assert_eq!(picture.pixel(32, 32), BACKGROUND);
}

#[test]
fn the_parts_of_a_group_share_one_contour() {
    let gl = &mut Headless::new().unwrap();
    let block = image(ivec2(20, 20), |_| [9, 9, 9, 255]);
    let mut scene = ringed(&block, Outline { overlap: Overlap::Separate, ..Outline::default() });
    let first = scene.nodes().next().unwrap();
    scene.spawn_in(first, node(&block, ivec2(8, 8))).unwrap();
    assert_matches("joint", &render(gl, &scene), 0, 0, |_| Some([9, 9, 9, 255]));
}

#[test]
fn an_integer_fit_keeps_rings_on_the_arts_grid() {
    let gl = &mut Headless::new().unwrap();
    let art = image(ivec2(9, 9), |p| [0, 0, 0, 255 * u8::from(p == ivec2(4, 4))]);
    let mut scene =
        ringed(&art, Outline { color: color(GOLD), width: 1.0, corners: Corners::Diamond, ..Outline::default() });
    scene.fit = Fit::Integer;
    assert_matches("integer", &gl.render(&scene, 40, 36).unwrap(), 0, 0, |p| {
        match (ivec2(p.x - 2, p.y) / 4 - 4).abs().element_sum() {
            _ if !(2..38).contains(&p.x) => Some([0, 0, 0, 255]),
            steps => Some([[0, 0, 0, 255], GOLD, BACKGROUND][steps.min(2) as usize]),
        }
    });
}

#[test]
fn each_camera_outlines_its_own_selection() {
    let gl = &mut Headless::new().unwrap();
    let mut scene = plain_scene(ivec2(128, 64));
    let [mine, theirs] = ["MINE", "THEIRS"].map(|name| scene.add_layer(name).unwrap());
    let camera = |x, layers| {
        let mut camera = Camera::new("", vec2(32.0, 32.0));
        (camera.viewport, camera.clear) = (Rect::new(x, 0.0, 0.5, 1.0), Some(color(BACKGROUND)));
        camera.effects.push(Effect::Outline(Outline { layers, color: color(GOLD), width: 30.0, ..Outline::default() }));
        camera
    };
    scene.cameras = vec![camera(0.5, theirs), camera(0.0, mine)];
    let id = scene.spawn(node(&disc(vec2(32.0, 32.0), 255.0), IVec2::ZERO));
    scene[id].layers = Some(mine);
    let picture = render(gl, &scene);
    assert_eq!(
        [picture.pixel(63, 32), picture.pixel(64, 32), picture.pixel(96, 32)],
        [GOLD, BACKGROUND, [0, 0, 0, 255]]
    );
}

#[test]
fn nothing_outlined_in_view_costs_no_pass_and_a_thousand_colours_cost_as_many_as_two() {
    let gl = &mut Headless::new().unwrap();
    let art = disc(vec2(32.0, 32.0), 255.0);
    let mut scene = ringed(&art, Outline::default());
    let id = scene.nodes().next().unwrap();
    let other = scene.spawn(node(&art, ivec2(9, 9)));
    scene[other].set_outline(color(GOLD), 2.0);
    let two = gl.draw(&scene, 64, 64).unwrap();
    scene.despawn(other);
    scene[id].position.x = 70.0;
    assert_eq!(gl.draw(&scene, 64, 64).unwrap().passes, 1);
    for i in 0..1000 {
        let id = scene.spawn(node(&art, ivec2(i % 40, i / 40) - 20));
        scene[id].set_outline(color([i as u8, (i >> 8) as u8, 0, 255]), 2.0);
    }
    let many = gl.draw(&scene, 64, 64).unwrap();
    assert_eq!((many.passes, many.draw_calls), (two.passes, two.draw_calls));
}

#[test]
fn a_glow_has_no_crease_between_two_bodies() {
    let gl = &mut Headless::new().unwrap();
    let art = image(ivec2(128, 64), |p| [0, 0, 0, 255 * u8::from(p == ivec2(40, 32) || p == ivec2(88, 32))]);
    let mut scene = ringed(&art, Outline { width: 2.0, softness: 44.0, ..Outline::default() });
    scene.cameras[0].clear = Some(color([0, 0, 0, 255]));
    let picture = render(gl, &scene);
    // Distance alone would bend by 2 * 2 * 255 * 1.5 / 44, which is 35, where the two glows meet.
    let shade = |x| i32::from(picture.pixel(x, 32)[0]);
    let sharpest = (48..80).map(|x| (shade(x - 2) - 2 * shade(x) + shade(x + 2)).abs()).max().unwrap();
    assert!(sharpest <= 8, "{sharpest}");
}

#[test]
fn a_ring_along_a_straight_edge_is_even() {
    let gl = &mut Headless::new().unwrap();
    let art = image(ivec2(96, 48), |p| [0, 0, 0, 255 * u8::from(p.y < 8)]);
    for picture in render_both_ways(gl, &ringed(&art, Outline { width: 21.5, ..Outline::default() })) {
        assert_matches("straight", &picture, 1, 0, |p| (8..88).contains(&p.x).then(|| at(&picture, ivec2(48, p.y))));
    }
}

#[test]
fn tiles_side_by_side_have_the_ring_of_one_piece() {
    let gl = &mut Headless::new().unwrap();
    let (slab, outline) =
        (|width| image(ivec2(width, 16), |_| [0, 0, 0, 160]), Outline { width: 6.4, ..Outline::default() });
    let [whole, tiled] = [64, 16].map(|width| {
        let mut scene = plain_scene(ivec2(96, 48));
        scene.cameras[0].effects.push(Effect::Outline(outline.clone()));
        for x in (16..80).step_by(width as usize) {
            scene.spawn(Node { layers: Some(Layers::OUTLINE), ..node(&slab(width), ivec2(x, 16)) });
        }
        render(gl, &scene)
    });
    assert_matches("tiles", &tiled, 1, 0, |p| Some(at(&whole, p)));
}

#[test]
fn a_ring_turns_and_mirrors_with_its_art() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut fastrand::Rng::with_seed(1));
    let mut scene = ringed(
        &random_art(random, ivec2(70, 50)),
        Outline { width: 5.0, corners: Corners::Diamond, ..Outline::default() },
    );
    let id = scene.nodes().next().unwrap();
    (scene.size, scene.filter, scene.cameras[0].position) = (vec2(300.0, 300.0), Filter::Nearest, Vec2::ZERO);
    for (rotation, scale) in
        [(90.0, vec2(1.0, 1.0)), (0.0, vec2(-1.0, 1.0)), (270.0, vec2(2.0, -2.0)), (180.0, vec2(3.0, 3.0))]
    {
        (scene[id].rotation, scene[id].scale) = (rotation, scale);
        let [from_fields, from_segments] = render_both_ways(gl, &scene);
        assert_matches("turned", &from_fields, 1, 0, |p| Some(at(&from_segments, p)));
    }
}

#[test]
fn a_squash_keeps_its_ring_and_comes_back_to_the_same_fields() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut fastrand::Rng::with_seed(1));
    let mut scene = ringed(&random_art(random, ivec2(70, 50)), Outline { width: 9.0, ..Outline::default() });
    let id = scene.nodes().next().unwrap();
    (scene.size, scene.cameras[0].position, scene[id].rotation) = (vec2(300.0, 300.0), Vec2::ZERO, 20.0);
    for scale in [vec2(1.0, 0.83), vec2(-0.7, 1.1), vec2(1.9, 0.6)] {
        scene[id].scale = scale;
        let [from_fields, from_segments] = render_both_ways(gl, &scene);
        assert_matches("squashed", &from_fields, 16, 120, |p| Some(at(&from_segments, p)));
    }
    let mut uploads_in_a_squash = |steps: u16| {
        let upload = |step: u16| {
            scene[id].scale = vec2(1.0, 1.0 - 0.2 * f32::from(step) / f32::from(steps));
            gl.draw(&scene, 300, 300).unwrap().uploaded_texels
        };
        (0..=steps).map(upload).sum::<usize>()
    };
    assert!(uploads_in_a_squash(70) > 0);
    assert_eq!(uploads_in_a_squash(33), 0);
}

#[test]
fn skewed_art_has_the_ring_of_its_contour() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut fastrand::Rng::with_seed(1));
    let mut scene = ringed(&random_art(random, ivec2(70, 50)), Outline { width: 9.0, ..Outline::default() });
    let id = scene.nodes().next().unwrap();
    let parent = scene.spawn(Node::default());
    scene.reparent(id, parent).unwrap();
    (scene.size, scene.cameras[0].position) = (vec2(300.0, 300.0), Vec2::ZERO);
    for (scale, rotation) in [(vec2(1.0, 1.1), 12.0), (vec2(-0.7, 0.85), 50.0), (vec2(1.5, 1.25), -30.0)] {
        (scene[parent].scale, scene[id].rotation) = (scale, rotation);
        let [from_fields, from_segments] = render_both_ways(gl, &scene);
        assert_matches("skewed", &from_fields, 16, 120, |p| Some(at(&from_segments, p)));
    }
}

#[test]
fn art_that_is_drawn_after_its_ring_looks_as_if_it_were_drawn_twice() {
    let gl = &mut Headless::new().unwrap();
    for seed in 0..24 {
        let (mut scene, random) = (plain_scene(ivec2(160, 120)), &mut fastrand::Rng::with_seed(seed));
        let overlap = if seed % 2 == 0 { Overlap::Merge } else { Overlap::Separate };
        let softness = if seed % 3 == 0 { 6.0 } else { 0.0 };
        scene.cameras[0].effects.push(Effect::Outline(Outline { overlap, softness, ..Outline::default() }));
        // The first has no ring. The parts of the others are shuffled together by their `z`.
        for nth in 0..5 {
            let group = scene.spawn(Node::default());
            if nth > 0 {
                scene[group].set_outline(color([255, 60 * nth, 0, 255]), 4.0);
            }
            for _ in 0..2 {
                let art = node(&random_art(random, ivec2(40, 30)), ivec2(random.i32(0..120), random.i32(0..90)));
                let z = random.f32() * if nth > 0 { 1.0 } else { 0.4 };
                scene.spawn_in(group, Node { rotation: 30.0 * random.f32(), z, ..art }).unwrap();
            }
        }
        let twice = with_art_drawn_twice(&scene);
        let [held, twice] = [scene, twice].map(|scene| render(gl, &scene));
        assert_matches(&format!("held {seed}"), &held, 4, 20, |p| Some(at(&twice, p)));
    }
}

#[test]
fn the_seam_is_closed_where_a_body_ends_at_the_views_edge() {
    let art = image(ivec2(20, 20), |_| [0, 0, 0, 140]);
    let scene = ringed(&art, Outline { color: color(GOLD), ..Outline::default() });
    for picture in render_both_ways(&mut Headless::new().unwrap(), &scene) {
        for edge in [ivec2(10, 0), ivec2(0, 10), ivec2(19, 10), ivec2(10, 18)] {
            assert!(difference(at(&picture, edge), over([0, 0, 0, 140], GOLD)) <= 1, "{edge}");
        }
        assert!(at(&picture, ivec2(10, 2))[0] < 32);
    }
}

#[test]
fn no_frame_bakes_many_fields_and_every_frame_has_the_same_rings() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut fastrand::Rng::with_seed(2));
    let mut scene = plain_scene(ivec2(400, 300));
    scene.cameras[0].effects.push(Effect::Outline(Outline { width: 30.0, ..Outline::default() }));
    for _ in 0..40 {
        let art = node(&random_art(random, ivec2(60, 60)), ivec2(random.i32(0..350), random.i32(0..250)));
        scene.spawn(Node { layers: Some(Layers::OUTLINE), rotation: random.f32() * 40.0, ..art });
    }
    let first = render(gl, &scene);
    let uploads = [0; 4].map(|_| gl.draw(&scene, 400, 300).unwrap().uploaded_texels);
    assert!(uploads[0] > 0 && uploads[3] == 0, "{uploads:?}");
    assert_matches("baked", &render(gl, &scene), 16, 120, |p| Some(at(&first, p)));
}
