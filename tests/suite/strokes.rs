//! Strokes against a brute-force distance.

use fastrand::Rng;
use limn2d::macroquad::prelude::{IVec2, Vec2, ivec2, vec2};
use limn2d::{
    Align, Corners, Filter, Headless, Image, Layout, Material, NodeId, Region, Scene, Sprite, Stroke, StrokeUnits,
};

use crate::oracle::{
    BACKGROUND, Rim, assert_matches, at, color, image, is_inked, node, over, plain_scene, random_art, render, size_of,
};

const RED: [u8; 4] = [255, 0, 0, 255];

fn sprite(scene: &mut Scene, id: NodeId) -> &mut Sprite {
    scene[id].sprite.as_mut().unwrap()
}

/// What a stroke makes of `art`, which is given in screen pixels and transparent all round.
fn expected(art: &Image, stroke: Stroke) -> impl Fn(IVec2) -> Option<[u8; 4]> {
    let is_body = |p| at(art, p)[3] >= 128;
    let body = Rim::of(IVec2::ZERO, size_of(art), is_body);
    let clear = Rim::of(IVec2::NEG_ONE, size_of(art) + 2, |p| !is_body(p));
    let [inner, outer] = match stroke.align {
        Align::Inner => [stroke.width, 0.0],
        Align::Outer => [0.0, stroke.width],
        Align::Center => [stroke.width / 2.0; 2],
    };
    move |p| {
        let (texel, inked) = (at(art, p), |rim: &Rim, width| {
            is_inked(stroke.corners, rim.distance(stroke.corners, p), 0.0, width, stroke.softness)
        });
        let recoloured = over([255, 0, 0, texel[3]], BACKGROUND);
        match (is_body(p), inner > 0.0, outer > 0.0) {
            (true, _, true) if texel[3] < 255 => None,
            (true, true, _) => {
                inked(&clear, inner).map(|inked| if inked { recoloured } else { over(texel, BACKGROUND) })
            }
            (true, false, _) => Some(texel),
            (false, _, false) => Some(recoloured),
            (false, _, true) if inner > 0.0 && texel[3] > 0 => inked(&body, outer)?.then_some(RED),
            (false, _, true) => inked(&body, outer)
                .and_then(|inked| if inked { Some(over(texel, RED)) } else { (texel[3] == 0).then_some(BACKGROUND) }),
        }
    }
}

#[test]
fn every_alignment_corner_and_width_follows_the_rule() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(1));
    for align in [Align::Inner, Align::Outer, Align::Center] {
        for corners in [Corners::Round, Corners::Square, Corners::Diamond] {
            for (width, softness) in [(1.0, 0.0), (2.0, 0.0), (3.5, 0.0), (10.0, 0.0), (40.0, 0.0), (4.0, 6.0)] {
                let width = if align == Align::Center { 2.0 * width } else { width };
                let stroke = Stroke { align, corners, softness, ..Stroke::new(color(RED), width) };
                let (art, corner) = (random_art(random, ivec2(71, 60)), ivec2(45, 8));
                let mut scene = plain_scene(ivec2(124, 76));
                let id = scene.spawn(node(&art, corner));
                sprite(&mut scene, id).stroke = Some(stroke.into());
                let on_screen = image(ivec2(124, 76), |p| at(&art, p - corner));
                let name = format!("{align:?} {corners:?} {width} {softness}");
                assert_matches(&name, &render(gl, &scene), 2, 0, expected(&on_screen, stroke));
            }
        }
    }
}

#[test]
fn a_stroke_closes_at_its_region_and_no_neighbour_leaks_in() {
    let gl = &mut Headless::new().unwrap();
    let sheet = image(ivec2(48, 48), |p| if p / 16 == IVec2::ONE { [0, 200, 0, 255] } else { [0, 0, 255, 255] });
    let on_screen = image(ivec2(32, 32), |p| if (p + 8) / 16 == IVec2::ONE { [0, 200, 0, 255] } else { [0; 4] });
    for align in [Align::Inner, Align::Outer] {
        let (mut scene, stroke) = (plain_scene(ivec2(32, 32)), Stroke { align, ..Stroke::new(color(RED), 3.0) });
        let id = scene.spawn(node(&sheet, ivec2(8, 8)));
        sprite(&mut scene, id).region = Some(Region::new(16, 16, 16, 16));
        sprite(&mut scene, id).stroke = Some(stroke.into());
        assert_matches("region", &render(gl, &scene), 1, 0, expected(&on_screen, stroke));
    }
}

#[test]
fn a_stroke_in_screen_units_keeps_its_width_when_turned_mirrored_and_stretched() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(2));
    let art = random_art(random, ivec2(24, 20));
    for (scale, rotation) in [(vec2(3.0, 3.0), 0.0), (vec2(-4.0, 2.0), 0.0), (vec2(2.0, -3.0), 90.0)] {
        for align in [Align::Inner, Align::Outer] {
            let mut scene = plain_scene(ivec2(128, 128));
            scene.filter = Filter::Nearest;
            let id = scene.spawn(node(&art, ivec2(64, 64)));
            (scene[id].scale, scene[id].rotation, sprite(&mut scene, id).anchor) = (scale, rotation, None);
            let to_art = scene[id].transform().inverse();
            let on_screen = image(ivec2(128, 128), |p| {
                at(&art, (to_art.transform_point2(p.as_vec2() + 0.5) + vec2(12.0, 10.0)).floor().as_ivec2())
            });
            let stroke = Stroke { align, units: StrokeUnits::Screen, ..Stroke::new(color(RED), 4.0) };
            sprite(&mut scene, id).stroke = Some(stroke.into());
            assert_matches(
                &format!("screen {align:?} {scale}"),
                &render(gl, &scene),
                2,
                0,
                expected(&on_screen, stroke),
            );
        }
    }
}

#[test]
fn strokes_batch_with_plain_sprites_and_change_without_a_rebake() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(3));
    let arts = [0; 3].map(|_| random_art(random, ivec2(16, 16)));
    let mut scene = plain_scene(ivec2(200, 200));
    let ids: Vec<_> = (0..200)
        .map(|i| scene.spawn(node(&arts[i % 3], (Vec2::new(random.f32(), random.f32()) * 190.0).as_ivec2())))
        .collect();
    for frame in 0..5 {
        for &id in ids.iter().step_by(2) {
            sprite(&mut scene, id).stroke =
                Some(Stroke::new(color([random.u8(..), 0, 0, 255]), 1.0 + random.f32() * 20.0).into());
        }
        let stats = gl.draw(&scene, 200, 200).unwrap();
        assert!(stats.draw_calls <= 2 && (frame == 0 || stats.uploaded_texels == 0), "{stats:?}");
    }
}

#[test]
fn a_stroke_follows_the_drawn_shape_of_a_sliced_or_tiled_sprite_with_or_without_a_material() {
    let gl = &mut Headless::new().unwrap();
    // A panel with a notch in each corner.
    let art = image(ivec2(12, 12), |p| [0, 200, 0, 255 * u8::from((p * 2 - 11).abs().min_element() < 8)]);
    let plain = "#version 100\nprecision highp float; varying vec2 uv; uniform sampler2D Texture;\n\
        void main() { gl_FragColor = texture2D(Texture, uv); }";
    let layouts = [
        None,
        Some(Layout::Sliced { size: vec2(90.0, 40.0), borders: [4.0; 4] }),
        Some(Layout::Sliced { size: vec2(50_000.0, 40.0), borders: [4.0; 4] }),
        Some(Layout::Sliced { size: vec2(5000.0, 40.0), borders: [2.0; 4] }),
        Some(Layout::Tiled(vec2(77.0, 41.0))),
        Some(Layout::Tiled(vec2(f32::INFINITY, 30.0))),
    ];
    for (index, layout) in layouts.into_iter().enumerate() {
        for (align, material) in
            [Align::Inner, Align::Outer, Align::Center].into_iter().flat_map(|align| [(align, false), (align, true)])
        {
            let (mut scene, stroke) = (plain_scene(ivec2(180, 64)), Stroke { align, ..Stroke::new(color(RED), 4.0) });
            (scene.filter, scene.cameras[0].clear) = (Filter::Nearest, Some(color([0; 4])));
            let id = scene.spawn(node(&art, ivec2(20, 10)));
            sprite(&mut scene, id).layout = layout.map(Box::new);
            let on_screen = render(gl, &scene);
            scene.cameras[0].clear = Some(color(BACKGROUND));
            sprite(&mut scene, id).stroke = Some(stroke.into());
            sprite(&mut scene, id).material = material.then(|| Material::new("plain", plain).unwrap());
            let expected = expected(&on_screen, stroke);
            let name = format!("layout {index} {align:?} {material}");
            assert_matches(&name, &render(gl, &scene), 2, 0, |p| expected(p).filter(|_| (8..172).contains(&p.x)));
        }
    }
}
