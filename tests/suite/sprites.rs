//! Sprites, cameras and fits against the formulas.

use fastrand::Rng;
use limn2d::macroquad::prelude::{IVec2, Rect, Vec2, ivec2, vec2};
use limn2d::{Art, Blend, Camera, Filter, Fit, Headless, Image, Node, Region, Sprite};

use crate::oracle::{
    BACKGROUND, assert_matches, at, color, image, node, over, pixels, plain_scene, random_art, render, size_of,
};

fn noise(random: &mut Rng, size: IVec2, alpha: Option<u8>) -> Image {
    image(size, |_| [random.u8(..), random.u8(..), random.u8(..), alpha.unwrap_or_else(|| random.u8(..))])
}

#[test]
fn a_whole_position_shows_the_files_pixels_at_any_size_flip_and_right_angle() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(1));
    for (size, filter) in [ivec2(1, 1), ivec2(7, 5), ivec2(8, 3), ivec2(70, 66)]
        .into_iter()
        .flat_map(|size| [(size, Filter::Linear), (size, Filter::Nearest)])
    {
        for (alpha, tolerance) in [(Some(255), 0), (None, 2)] {
            let (art, mut scene) = (noise(random, size, alpha), plain_scene(ivec2(81, 80)));
            let (flip_x, flip_y) = (random.bool(), random.bool());
            scene.spawn(
                Node::new(Sprite { flip_x, flip_y, filter: Some(filter), ..Sprite::new(art.clone()) }).at(40.0, 40.0),
            );
            // A smooth neighbour puts it in a batch that is sampled smoothly.
            scene.spawn(Node::new(Sprite::new(image(IVec2::ONE, |_| [0; 4]))).at(0.3, 0.3));
            assert_matches("file pixels", &render(gl, &scene), tolerance, 0, |p| {
                let p = p - 40 + size / 2;
                Some(over(at(&art, IVec2::select([flip_x, flip_y].into(), size - 1 - p, p)), BACKGROUND))
            });
        }
    }
    let (art, mut scene) = (noise(random, ivec2(9, 4), Some(255)), plain_scene(ivec2(20, 20)));
    scene.spawn(Node { rotation: 90.0, ..node(&art, ivec2(10, 5)) });
    assert_matches("turned", &render(gl, &scene), 0, 0, |p| Some(over(at(&art, ivec2(p.y - 5, 9 - p.x)), BACKGROUND)));
}

#[test]
fn blends_tint_and_inherited_opacity_follow_the_formula() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(2));
    let (under, art, tint) =
        (noise(random, ivec2(16, 16), Some(255)), noise(random, ivec2(16, 16), None), [255, 128, 200, 230]);
    for blend in [Blend::Normal, Blend::Add, Blend::Multiply] {
        let mut scene = plain_scene(ivec2(16, 16));
        scene.spawn(node(&under, IVec2::ZERO));
        let parent = scene.spawn(Node { opacity: 0.8, ..Node::default() });
        scene
            .spawn_in(parent, Sprite { blend, tint: color(tint), anchor: Some(Vec2::ZERO), ..Sprite::new(art.clone()) })
            .unwrap();
        assert_matches(&format!("{blend:?}"), &render(gl, &scene), 2, 0, |p| {
            let (top, below) = (color(at(&art, p)).to_vec() * color(tint).to_vec(), color(at(&under, p)).to_vec());
            let mixed = match blend {
                Blend::Normal => top,
                Blend::Add => below + top,
                Blend::Multiply => below * top,
            };
            Some(
                (below.lerp(mixed, top.w * 0.8).truncate().extend(1.0) * 255.0)
                    .round()
                    .to_array()
                    .map(|channel| channel as u8),
            )
        });
    }
}

#[test]
fn overlapping_sprites_stack_by_z_and_then_in_tree_order() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(3));
    let mut scene = plain_scene(ivec2(300, 200));
    let mut placed = Vec::new();
    for _ in 0..60 {
        let size = ivec2(random.i32(5..140), random.i32(5..140));
        let (art, corner, z) =
            (random_art(random, size), ivec2(random.i32(-60..300), random.i32(-60..200)), random.i32(-1..2));
        scene.spawn(Node { z: z as f32, ..node(&art, corner) });
        placed.push((z, art, corner));
    }
    placed.sort_by_key(|(z, ..)| *z);
    let expected =
        |p| Some(placed.iter().fold(BACKGROUND, |under, (_, art, corner)| over(at(art, p - *corner), under)));
    assert_matches("stack", &render(gl, &scene), 2, 0, expected);
    assert_eq!(gl.draw(&scene, 300, 200).unwrap().draw_calls, 1);
}

#[test]
fn nothing_bleeds_out_of_a_region_and_clear_texels_leave_no_fringe() {
    let gl = &mut Headless::new().unwrap();
    // White in the middle cell, but for a clear red hole. Its neighbours are red.
    let sheet = image(ivec2(48, 48), |p| match p {
        _ if p / 4 == IVec2::splat(6) => [255, 0, 0, 0],
        _ if p / 16 == IVec2::ONE => [255; 4],
        _ => [255, 0, 0, 255],
    });
    for (scale, rotation) in [(3.3, 17.0), (0.2, 0.0), (1.0, 45.0)] {
        let mut scene = plain_scene(ivec2(80, 80));
        let sprite = Sprite { region: Some(Region::new(16, 16, 16, 16)), ..Sprite::new(sheet.clone()) };
        scene.spawn(Node { scale: Vec2::splat(scale), rotation, ..Node::new(sprite).at(40.3, 40.6) });
        let picture = render(gl, &scene);
        // Any share of white over the background, and nothing else.
        let white_share = |p| ((f32::from(at(&picture, p)[2]) - 96.0) / (255.0 - 96.0) * 255.0).round() as u8;
        assert_matches("bleed", &picture, 2, 0, |p| Some(over([255, 255, 255, white_share(p)], BACKGROUND)));
        let area = pixels(ivec2(80, 80)).map(|p| f32::from(white_share(p)) / 255.0).sum::<f32>() / (scale * scale);
        assert!((area / 240.0 - 1.0).abs() < 0.15, "{area} of 240 white texels at a scale of {scale}");
    }
}

#[test]
fn art_at_a_quarter_of_its_size_does_not_shimmer() {
    let gl = &mut Headless::new().unwrap();
    let stripes = image(ivec2(128, 128), |p| if p.x % 4 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    for step in 0..8 {
        let mut scene = plain_scene(ivec2(16, 16));
        scene.spawn(Node {
            scale: Vec2::splat(0.25),
            ..Node::new(Sprite::new(stripes.clone())).at(8.0 + step as f32 / 8.0, 8.0)
        });
        assert_matches("shimmer", &render(gl, &scene), 2, 0, |_| Some([64, 64, 64, 255]));
    }
}

#[test]
fn a_transparent_clear_gives_straight_alpha() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(4));
    let (art, mut scene) = (noise(random, ivec2(8, 8), Some(128)), plain_scene(ivec2(12, 12)));
    scene.cameras[0].clear = Some(color([0; 4]));
    scene.spawn(node(&art, IVec2::ZERO));
    assert_matches("straight", &render(gl, &scene), 1, 0, |p| Some(at(&art, p)));
}

#[test]
fn each_fit_places_the_picture() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(5));
    let art = noise(random, ivec2(10, 6), Some(255));
    let black = [0, 0, 0, 255];
    for (fit, size, corner, scale, outside) in [
        (Fit::Expand, ivec2(50, 18), ivec2(10, 0), 3, BACKGROUND),
        (Fit::Letterbox, ivec2(20, 30), ivec2(0, 9), 2, black),
        (Fit::Integer, ivec2(38, 24), ivec2(4, 3), 3, black),
        (Fit::Integer, ivec2(14, 10), ivec2(2, 2), 1, black),
    ] {
        let mut scene = plain_scene(size_of(&art));
        (scene.fit, scene.filter) = (fit, Filter::Nearest);
        scene.spawn(node(&art, IVec2::ZERO));
        let expected = |p: IVec2| Some(over(at(&art, (p - corner).div_euclid(IVec2::splat(scale))), outside));
        assert_matches(&format!("{fit:?}"), &gl.render(&scene, size.x as u32, size.y as u32).unwrap(), 0, 0, expected);
    }
}

#[test]
fn a_camera_shows_its_layers_in_its_viewport_zoomed_and_turned() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(6));
    let (art, mut scene) = (noise(random, ivec2(40, 40), Some(255)), plain_scene(ivec2(40, 40)));
    let inset = scene.add_layer("INSET").unwrap();
    scene.filter = Filter::Nearest;
    scene.cameras[0].layers -= inset;
    let mut camera = Camera::new("inset", vec2(20.0, 20.0));
    (camera.layers, camera.viewport, camera.zoom, camera.rotation) = (inset, Rect::new(0.5, 0.0, 0.5, 0.25), 2.0, 90.0);
    scene.cameras.push(camera);
    let parent = scene.spawn(Node { layers: Some(inset), ..Node::default() });
    scene.spawn_in(parent, node(&art, IVec2::ZERO)).unwrap();
    assert_matches("inset", &render(gl, &scene), 0, 0, |p| {
        let world = (p.as_vec2() + 0.5 - vec2(30.0, 5.0)).perp() / 2.0 + 20.0;
        Some(if p.x >= 20 && p.y < 10 { at(&art, world.as_ivec2()) } else { BACKGROUND })
    });
}

#[test]
fn images_larger_than_a_page_and_more_than_fill_one_all_show() {
    let gl = &mut Headless::new().unwrap();
    let mut scene = plain_scene(ivec2(8, 1));
    let sizes = [ivec2(16_384, 2), ivec2(5, 4095)].into_iter().chain([ivec2(2100, 1100); 6]);
    for (i, size) in pixels(ivec2(8, 1)).zip(sizes) {
        let texels = [i.x as u8 * 30, 7, 7, 255].repeat(size.element_product() as usize);
        scene.spawn(node(&Image::from_rgba(size.x as u32, size.y as u32, texels).unwrap(), i));
    }
    assert_matches("pages", &render(gl, &scene), 0, 0, |p| Some([p.x as u8 * 30, 7, 7, 255]));
}

#[test]
fn a_crowd_shows_the_same_however_its_nodes_have_changed_since_it_was_measured() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(7));
    let arts = [5, 12, 30].map(|side| noise(random, IVec2::splat(side), Some(255)));
    let mut scene = plain_scene(ivec2(64, 64));
    let somewhere = |random: &mut Rng| ivec2(random.i32(-100..160), random.i32(-100..160));
    let mut ids: Vec<_> = (0..900).map(|i| scene.spawn(node(&arts[i % 3], somewhere(random)))).collect();
    for round in 0..30 {
        scene.update(0.0);
        for _ in 0..40 {
            let (id, other, position) =
                (ids[random.usize(..ids.len())], ids[random.usize(..ids.len())], somewhere(random));
            match (random.u8(..6), scene.get_mut(id)) {
                (0, Some(node)) => node.position = position.as_vec2(),
                (1, Some(node)) => node.sprite.as_mut().unwrap().art = arts[2].clone().into(),
                (2, _) => ids.extend(scene.spawn_in(other, node(&arts[0], position))),
                (3, _) => scene.reparent(id, random.bool().then_some(other)).unwrap_or(()),
                _ => ids.retain(|&kept| kept != other || !scene.despawn(other)),
            }
        }
        let art_of = |id| {
            arts.iter().find(
                |&art| matches!(scene[id].sprite.as_deref(), Some(Sprite { art: Art::Image(own), .. }) if own == art),
            )
        };
        let placed: Vec<_> =
            scene.nodes().map(|id| (art_of(id).unwrap(), scene.world_position(id).unwrap().as_ivec2())).collect();
        let expected = |p| {
            placed
                .iter()
                .rev()
                .map(|(art, corner)| at(art, p - *corner))
                .find(|texel| texel[3] > 0)
                .or(Some(BACKGROUND))
        };
        assert_matches(&format!("crowd {round}"), &render(gl, &scene), 0, 0, expected);
    }
}

#[test]
fn a_scrolling_region_does_not_pile_up_in_the_atlas() {
    let (gl, mut scene) = (&mut Headless::new().unwrap(), plain_scene(ivec2(8, 8)));
    let id = scene.spawn(node(&image(ivec2(1300, 1000), |p| [p.x as u8, 0, 0, 255]), IVec2::ZERO));
    for x in 0..80 {
        scene[id].sprite.as_mut().unwrap().region = Some(Region::new(x, 0, 1000, 1000));
        assert!(gl.draw(&scene, 8, 8).unwrap().texture_bytes < 150 << 20, "after {x} regions of 4 MB");
    }
    assert_eq!(render(gl, &scene).pixel(0, 0), [79, 0, 0, 255]);
}
