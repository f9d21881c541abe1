//! Rings on text, hairlines and soft edges, in motion, in a fade, and through several cameras.

use limn2d::macroquad::prelude::{BLACK, IVec2, Vec2, WHITE, ivec2, vec2};
use limn2d::{
    Align, Blend, Effect, Files, Headless, Image, Layers, Lighting, Node, NodeId, Outline, Scene, Shape, Show, Sprite,
    Stroke, Text,
};

use crate::oracle::{
    BACKGROUND, Rim, assert_matches, at, color, difference, image, is_inked, node, over, pixels, plain_scene,
    random_art, render, size_of, with_art_drawn_twice,
};

const GOLD: [u8; 4] = [255, 212, 0, 255];

fn outlined(size: IVec2, node: Node, outline: Outline) -> (Scene, NodeId) {
    let mut scene = plain_scene(size);
    scene.cameras[0].effects.push(Effect::Outline(outline));
    let id = scene.spawn(Node { layers: Some(Layers::OUTLINE), ..node });
    (scene, id)
}

/// The scene's art alone, with straight alpha.
fn art_of(gl: &mut Headless, scene: &Scene) -> Image {
    let mut scene = scene.clone();
    scene.cameras[0].effects.clear();
    scene.cameras[0].clear = Some(color([0; 4]));
    render(gl, &scene)
}

fn fern() -> Sprite {
    let scene = Scene::from_ron(r#"(nodes: [(sprite: "assets/forest/fern.png")])"#).unwrap();
    scene[scene.nodes().next().unwrap()].sprite.as_deref().unwrap().clone()
}

#[test]
fn art_lies_over_its_ring_by_its_own_alpha() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut fastrand::Rng::with_seed(1));
    let labels = [10.0, 12.0, 16.0, 24.0].map(|size| Node::new(Text::new("Illegal 1,117 hp", size, WHITE)));
    let lines = [(0.0, 1.0), (10.0, 1.0), (7.0, 0.3)]
        .map(|(rise, width)| Node::new(Shape::line(&[vec2(-80.0, 0.0), vec2(80.0, rise)], width, WHITE)));
    let zigzag = Node::new(Shape::line(&[vec2(-80.0, 0.0), vec2(0.0, 30.0), vec2(70.0, -20.0)], 0.5, WHITE));
    let turned = [vec2(1.0, 1.0), vec2(0.4, 0.4), vec2(1.6, 0.8)].map(|scale| Node {
        rotation: 23.0,
        scale,
        ..Node::new(Sprite::new(random_art(random, ivec2(50, 40))))
    });
    for (index, node) in labels.into_iter().chain(lines).chain([zigzag]).chain(turned).enumerate() {
        // The ring must be whole beneath all of the art, whose soft edge is wider where it is enlarged.
        for width in [2.0 * node.scale.max_element().max(1.0), 7.0] {
            let outline = Outline { color: BLACK, width, ..Outline::default() };
            let (scene, _) = outlined(ivec2(220, 100), node.clone().at(110.0, 50.0), outline);
            let art = art_of(gl, &scene);
            let count = pixels(size_of(&art)).filter(|&p| at(&art, p)[3] > 0).count();
            assert!(count > 100);
            for scene in [with_art_drawn_twice(&scene), scene] {
                assert_matches(&format!("over {index} {width}"), &render(gl, &scene), 3, count / 100, |p| {
                    (at(&art, p)[3] > 0).then(|| over(at(&art, p), [0, 0, 0, 255]))
                });
            }
        }
    }
}

#[test]
fn a_hairline_and_a_shrunken_dot_have_whole_rings() {
    let gl = &mut Headless::new().unwrap();
    let (from, to) = (vec2(20.3, 20.1), vec2(70.0, 33.0));
    let dot =
        Node { scale: Vec2::splat(0.2), ..Node::new(Sprite::new(image(IVec2::ONE, |_| GOLD))).at(from.x, from.y) };
    let lines = [&[from, to][..], &[from, from.midpoint(to), to]]
        .map(|points| Node::new(Shape::line(points, 0.1, color(GOLD))));
    for (node, to) in lines.into_iter().map(|line| (line, to)).chain([(dot, from)]) {
        let (scene, _) =
            outlined(ivec2(90, 50), node, Outline { color: color(GOLD), width: 6.0, ..Outline::default() });
        assert_matches("whole", &render(gl, &scene), 2, 0, |p| {
            let p = p.as_vec2() + 0.5;
            let along = (p - from).dot(to - from) / from.distance_squared(to).max(1e-9);
            let away = p.distance(from.lerp(to, along.clamp(0.0, 1.0)));
            (away < 5.2).then_some(GOLD).or((away > 6.7).then_some(BACKGROUND))
        });
    }
}

#[test]
fn no_pixel_of_a_ring_jumps_as_its_art_moves_or_turns_slowly() {
    let gl = &mut Headless::new().unwrap();
    // Art that is turned under a stretched parent is skewed, and has a field only if that is mild. The last is cut by a clip.
    let poses = [
        (Vec2::ONE, 0.0, false),
        (vec2(1.1, 0.8), 0.0, false),
        (vec2(1.1, 0.8), 30.0, false),
        (vec2(1.1, 0.95), 30.0, false),
        (Vec2::ONE, 0.0, true),
    ];
    let motions = [(0.05, 0.0), (0.0, 0.05)];
    let cases = poses.into_iter().flat_map(|pose| motions.map(|motion| (pose, motion)));
    for ((scale, rotation, clip), (step, turn)) in cases {
        let shape = clip.then(|| Shape::circle(72.0, BLACK).into());
        let parent = Node { scale, clip, shape, ..Node::default().at(120.2, 100.3) };
        let (mut scene, id) = outlined(ivec2(240, 200), parent, Outline { width: 3.0, ..Outline::default() });
        let layers = scene[id].layers.take();
        scene.spawn_in(id, Node { rotation, layers, ..Node::new(Sprite { tint: BLACK, ..fern() }) }).unwrap();
        scene.cameras[0].clear = Some(BLACK);
        let mut last = render(gl, &scene);
        assert!(pixels(size_of(&last)).filter(|&p| at(&last, p) == [255; 4]).count() > 1000);
        for _ in 0..12 {
            scene[id].position.x += step;
            scene[id].rotation += turn;
            let next = render(gl, &scene);
            assert_matches("steady", &next, 80, 0, |p| Some(at(&last, p)));
            last = next;
        }
    }
}

#[test]
fn a_fading_body_hides_another_ring_only_as_far_as_it_is_opaque() {
    let gl = &mut Headless::new().unwrap();
    let outline = Outline { color: color(GOLD), width: 4.0, ..Outline::default() };
    let (mut scene, _) =
        outlined(ivec2(100, 80), Node::new(Shape::rect(vec2(40.0, 40.0), BLACK)).at(30.0, 40.0), outline);
    let alone = render(gl, &scene);
    let enemy = scene.spawn(Node::new(Shape::circle(25.0, color([255, 0, 0, 255]))).at(60.0, 40.0));
    for ink in [GOLD, [0, 0, 255, 255]] {
        scene[enemy].set_outline(color(ink), 4.0);
        for alpha in [3, 64, 128, 230] {
            scene[enemy].opacity = f32::from(alpha) / 255.0;
            let picture = render(gl, &scene);
            assert!(difference(picture.pixel(51, 40), over([255, 0, 0, alpha], GOLD)) <= 2, "{ink:?} {alpha}");
            assert!(difference(picture.pixel(70, 40), over([255, 0, 0, alpha], BACKGROUND)) <= 2, "{ink:?} {alpha}");
            if ink == GOLD || alpha == 3 {
                assert_matches("fade", &picture, alpha.saturating_add(2), 0, |p| Some(at(&alone, p)));
            }
        }
    }
}

#[test]
fn a_fading_node_covers_a_ring_only_as_far_as_it_is_opaque() {
    let gl = &mut Headless::new().unwrap();
    for show in [Show::Visible, Show::Hidden] {
        let outline = Outline { color: color(GOLD), width: 4.0, show, ..Outline::default() };
        let (mut scene, _) =
            outlined(ivec2(100, 80), Node::new(Shape::rect(vec2(40.0, 40.0), BLACK)).at(30.0, 40.0), outline);
        let red = |alpha| [255, 0, 0, alpha];
        scene.spawn(Node::new(Shape::rect(vec2(20.0, 10.0), color(red(255)))).at(50.0, 30.0));
        let ghost = scene.spawn(Node::new(Shape::rect(vec2(20.0, 60.0), color(red(255)))).at(55.0, 40.0));
        for alpha in [3, 120, 135, 250] {
            scene[ghost].opacity = f32::from(alpha) / 255.0;
            let picture = render(gl, &scene);
            for (y, cover) in [(45, alpha), (30, 255)] {
                let ring = [GOLD[0], GOLD[1], GOLD[2], if show == Show::Hidden { cover } else { 255 - cover }];
                let expected = over(ring, over(red(cover), BACKGROUND));
                assert!(difference(picture.pixel(51, y), expected) <= 2, "{show:?} {alpha} {y}");
            }
        }
    }
}

#[test]
fn art_that_is_covered_stays_covered_at_its_soft_edge() {
    let gl = &mut Headless::new().unwrap();
    let label = Node::new(Text::new("Hidden", 14.0, color([255, 0, 0, 255]))).at(40.0, 20.0);
    let (mut scene, _) = outlined(ivec2(80, 40), label, Outline { color: BLACK, ..Outline::default() });
    scene.spawn(Node::new(Shape::rect(vec2(200.0, 200.0), color([0, 255, 0, 255]))));
    let picture = render(gl, &scene);
    assert!(pixels(ivec2(80, 40)).all(|p| at(&picture, p)[0] == 0));
    assert!(pixels(ivec2(80, 40)).filter(|&p| at(&picture, p)[1] == 0).count() > 200);
}

#[test]
fn outline_changes_no_cameras_view_and_a_camera_rings_its_own() {
    let gl = &mut Headless::new().unwrap();
    let draw = |gl: &mut Headless, main: &str, hud: &str| {
        let text = format!(
            r#"(size: (100, 40), layers: ["UI"], cameras: [
                (layers: ["DEFAULT", "OUTLINE"], position: (50, 0), effects: [{main}]), (layers: ["UI"], effects: [{hud}]),
            ], nodes: [
                (position: (20, 10), layers: ["UI"], outline: "red", shape: (rect: (6, 6))),
                (position: (70, 10), layers: ["OUTLINE"], shape: (rect: (6, 6))),
            ])"#
        );
        let scene = Scene::from_ron(&text).unwrap();
        let picture = render(gl, &scene);
        assert!(render(gl, &Scene::from_ron(&scene.to_ron(".").unwrap()).unwrap()).rgba() == picture.rgba());
        // For each node, as each camera would place it: whether it has a body, and a ring.
        [(20, 10), (20, 30), (70, 10), (70, 30)].map(|(x, y)| [x, x + 3].map(|x| picture.pixel(x, y)[0] == 255))
    };
    let [nothing, body, ring, both] = [[false, false], [true, false], [false, true], [true, true]];
    assert_eq!(draw(gl, "Outline()", ""), [body, nothing, nothing, both]);
    assert_eq!(draw(gl, "Outline()", "Outline()"), [both, nothing, nothing, both]);
    assert_eq!(draw(gl, "", r#"Outline(layers: ["OUTLINE"])"#), [both, nothing, ring, body]);
}

#[test]
fn the_same_art_has_the_same_ring_as_an_image_a_region_and_a_grid_cell() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut fastrand::Rng::with_seed(2));
    let art = random_art(random, ivec2(24, 24));
    let sheet = image(ivec2(72, 24), |p| if p.x / 24 == 1 { at(&art, p - ivec2(24, 0)) } else { [255; 4] });
    let mut files = Files::default();
    for (name, art) in [("art.png", art), ("sheet.png", sheet)] {
        let mut png = std::io::Cursor::new(Vec::new());
        let (width, height, format) = (art.width(), art.height(), image::ImageFormat::Png);
        image::write_buffer_with_format(&mut png, art.rgba(), width, height, image::ColorType::Rgba8, format).unwrap();
        files.insert(name, png.into_inner());
    }
    let sprites =
        [r#""art.png""#, r#""sheet.png", region: (24, 0, 24, 24)"#, r#""sheet.png", grid: (24, 24), frame: 1"#];
    let [alone, region, cell] = sprites.map(|sprite| {
        let node = format!("(position: (32.3, 32), rotation: 20, outline: (width: 3), sprite: (image: {sprite}))");
        files.insert("scene.ron", format!("(size: (64, 64), nodes: [{node}])").into_bytes());
        render(gl, &Scene::read("scene.ron", &mut files).unwrap())
    });
    assert_matches("region", &region, 8, 0, |p| Some(at(&alone, p)));
    assert_matches("cell", &cell, 8, 0, |p| Some(at(&alone, p)));
}

#[test]
fn a_target_is_ringed_by_what_it_shows() {
    let text = r#"(size: (96, 64), layers: ["IN"], cameras: [
        (target: "t", layers: ["IN"]), (layers: ["DEFAULT"], clear: "black", effects: [Outline(width: 7, corners: CORNERS)]),
    ], nodes: [
        (layers: ["IN"], position: (40, 30), shape: (rect: (20, 10), color: "black")),
        (layers: ["IN"], position: (40, 30), shape: (rect: (60, 40), color: "rgb(0 0 0 / 12.5%)")),
        (position: (48, 32), outline: (), sprite: (target: "t")),
    ])"#;
    let gl = &mut Headless::new().unwrap();
    let is_body = |p: IVec2| (30..50).contains(&p.x) && (25..35).contains(&p.y);
    let rim = Rim::of(IVec2::ZERO, ivec2(96, 64), is_body);
    for corners in [limn2d::Corners::Round, limn2d::Corners::Square, limn2d::Corners::Diamond] {
        let scene = Scene::from_ron(&text.replace("CORNERS", &format!("{corners:?}"))).unwrap();
        assert_matches("target", &render(gl, &scene), 1, 0, |p| {
            let inked = !is_body(p) && is_inked(corners, rim.distance(corners, p), 0.0, 7.0, 0.0)?;
            Some(if inked { over([0, 0, 0, 32], [255; 4]) } else { [0, 0, 0, 255] })
        });
    }
}

#[test]
fn a_flash_colours_a_subtree_at_its_own_depth_and_fades() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut fastrand::Rng::with_seed(3));
    let (mut scene, solid) = (plain_scene(ivec2(40, 20)), |rgba| image(ivec2(10, 20), move |_| rgba));
    let hero = scene.spawn(node(&solid([0, 0, 0, 255]), IVec2::ZERO));
    let stroke = Some(Stroke { align: Align::Inner, ..Stroke::new(BLACK, 1.0) }.into());
    scene
        .spawn_in(
            hero,
            Node::new(Sprite { stroke, anchor: Some(Vec2::ZERO), ..Sprite::new(solid([0, 0, 0, 255])) }).at(10.0, 0.0),
        )
        .unwrap();
    scene.spawn(node(&solid(GOLD), ivec2(15, 0)));
    scene.spawn(node(&random_art(random, ivec2(10, 20)), ivec2(28, 0)));
    let before = render(gl, &scene);
    scene.flash(hero, WHITE, 2.0).unwrap();
    for shade in [255, 128, 0, 0] {
        let expected = |p: IVec2| Some(if p.x < 15 { [shade, shade, shade, 255] } else { at(&before, p) });
        assert_matches("flash", &render(gl, &scene), 1, 0, expected);
        scene.update(1.0);
    }
    scene.despawn(hero);
    assert!(scene.flash(hero, WHITE, 1.0).is_err());
}

#[test]
fn a_rectangle_keeps_its_ring_whichever_corner_is_in_view() {
    let gl = &mut Headless::new().unwrap();
    for side in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
        let centre = 20.0 + side * 100.0;
        let panel = Node::new(Shape::rounded(Vec2::splat(200.0), 4.0, BLACK)).at(centre.x, centre.y);
        let (scene, _) =
            outlined(ivec2(40, 40), panel, Outline { color: color(GOLD), width: 4.0, ..Outline::default() });
        assert_eq!(at(&render(gl, &scene), (20.0 + side * vec2(-2.0, 10.0)).as_ivec2()), GOLD);
    }
}

#[test]
fn rings_that_tie_do_not_mix_and_a_faint_one_takes_nothing_from_an_opaque_one() {
    let (gl, blue) = (&mut Headless::new().unwrap(), [0, 0, 255, 255]);
    let square = |x| Node::new(Shape::rect(Vec2::splat(20.0), BLACK)).at(x, 30.0);
    let (mut scene, _) =
        outlined(ivec2(80, 60), square(30.0), Outline { color: color(blue), width: 4.0, ..Outline::default() });
    let other = scene.spawn(square(40.0));
    scene[other].set_outline(color([255, 0, 0, 255]), 4.0);
    assert!([blue, [255, 0, 0, 255]].contains(&render(gl, &scene).pixel(35, 18)));
    for (alpha, opacity) in [(0, 1.0), (255, 0.2), (255, 0.6)] {
        scene[other].set_outline(color([255, 0, 0, alpha]), 40.0);
        scene[other].opacity = opacity;
        assert_eq!(render(gl, &scene).pixel(18, 30), blue);
    }
}

/// A label, a hairline and the fern, in white but for the fern.
fn thin_nodes() -> [Node; 3] {
    let line = Shape::line(&[vec2(-80.0, 0.0), vec2(80.0, 10.0)], 1.0, WHITE);
    [
        Node::new(Text::new("Illegal 1,117 hp", 12.0, WHITE)),
        Node::new(line),
        Node { rotation: 9.0, ..Node::new(fern()) },
    ]
}

/// Checks that the picture is `art` over a black ring, but for a hundredth of the art's pixels.
#[track_caller]
fn assert_art_over_black(name: &str, picture: &Image, art: &Image) {
    let count = pixels(size_of(art)).filter(|&p| at(art, p)[3] > 0).count();
    assert!(count > 50);
    assert_matches(name, picture, 16, count / 100, |p| (at(art, p)[3] > 0).then(|| over(at(art, p), [0, 0, 0, 255])));
}

#[test]
fn flattened_and_clipped_art_lies_over_its_ring() {
    let gl = &mut Headless::new().unwrap();
    let clip = |shape: Shape| Node { clip: true, ..Node::new(shape) };
    let unseen = color([0; 4]);
    let parents = [
        Node { flatten: true, ..Node::default() },
        clip(Shape::circle(100.0, unseen)),
        clip(Shape::circle(30.0, unseen)),
        clip(Shape::rounded(vec2(60.0, 40.0), 9.0, unseen)),
    ];
    for (index, (parent, node)) in parents.iter().flat_map(|parent| thin_nodes().map(|node| (parent, node))).enumerate()
    {
        let (mut scene, id) =
            outlined(ivec2(220, 140), node, Outline { color: BLACK, width: 3.0, ..Outline::default() });
        scene.cameras[0].clear = Some(color([255, 0, 255, 255]));
        let parent = scene.spawn(parent.clone());
        scene.reparent(id, parent).unwrap();
        (scene[parent].position, scene[id].position) = (vec2(110.0, 70.0), Vec2::ZERO);
        assert_art_over_black(&format!("in a scope {index}"), &render(gl, &scene), &art_of(gl, &scene));
    }
}

#[test]
fn a_translucent_node_opens_no_pinholes_in_another() {
    let gl = &mut Headless::new().unwrap();
    let [.., fern] = thin_nodes();
    let (mut scene, _) =
        outlined(ivec2(220, 140), fern.at(110.0, 70.0), Outline { color: BLACK, ..Outline::default() });
    scene.cameras[0].clear = Some(color([255, 0, 255, 255]));
    let art = art_of(gl, &scene);
    let glass = Node::new(Shape::rect(vec2(3.0, 3.0), WHITE.with_alpha(0.5)));
    scene.spawn(Node { layers: Some(Layers::OUTLINE), ..glass });
    assert_art_over_black("pinholes", &render(gl, &with_art_drawn_twice(&scene)), &art);
}

#[test]
fn art_over_its_ring_keeps_the_light_that_it_has() {
    let gl = &mut Headless::new().unwrap();
    let ambient = [128, 64, 32, 255];
    for (index, node) in thin_nodes().into_iter().enumerate() {
        let (mut scene, _) =
            outlined(ivec2(220, 140), node.at(110.0, 70.0), Outline { color: BLACK, width: 3.0, ..Outline::default() });
        let unlit = art_of(gl, &scene);
        let lit = |p| std::array::from_fn(|i| (u32::from(at(&unlit, p)[i]) * u32::from(ambient[i]) / 255) as u8);
        scene.cameras[0].clear = Some(WHITE);
        scene.cameras[0]
            .effects
            .insert(0, Effect::Lighting(Lighting { ambient: color(ambient), ..Lighting::default() }));
        assert_art_over_black(&format!("lit {index}"), &render(gl, &scene), &image(size_of(&unlit), lit));
    }
}

#[test]
fn a_translucent_ring_does_not_change_with_what_is_drawn_far_from_it() {
    let gl = &mut Headless::new().unwrap();
    let [label, ..] = thin_nodes();
    let (mut scene, id) = outlined(ivec2(220, 140), label.at(110.0, 70.0), Outline::default());
    scene[id].set_outline(color([255, 0, 0, 128]), 3.0);
    let other = scene.spawn(Shape::circle(2.0, WHITE));
    scene[other].set_outline(color([0, 255, 0, 128]), 3.0);
    let before = render(gl, &scene);
    scene[other].opacity = 0.99;
    scene.spawn(Shape::circle(1.0, WHITE));
    assert_matches("translucent", &render(gl, &scene), 0, 0, |p| (p.y > 20).then(|| at(&before, p)));
}

#[test]
fn the_glyphs_of_a_fading_label_share_their_passes() {
    let gl = &mut Headless::new().unwrap();
    let passes = ["x", "A label of many more glyphs"].map(|words| {
        let label = Node { flatten: true, opacity: 0.9, ..Node::new(Text::new(words, 12.0, WHITE)) };
        gl.draw(&outlined(ivec2(220, 140), label.at(110.0, 70.0), Outline::default()).0, 220, 140).unwrap().passes
    });
    assert_eq!(passes[0], passes[1]);
}

#[test]
fn clipped_art_that_multiplies_darkens_the_soft_edge_of_outlined_art() {
    let gl = &mut Headless::new().unwrap();
    let [label, ..] = thin_nodes();
    let (mut scene, _) =
        outlined(ivec2(220, 140), label.at(110.0, 70.0), Outline { color: BLACK, ..Outline::default() });
    let clip = scene.spawn(Node { clip: true, ..Node::new(Shape::circle(90.0, color([0; 4]))).at(110.0, 70.0) });
    let blue = Shape { blend: Blend::Multiply, ..Shape::rect(vec2(200.0, 40.0), color([0, 0, 255, 255])) };
    scene.spawn_in(clip, blue).unwrap();
    let picture = render(gl, &scene);
    assert!(pixels(size_of(&picture)).any(|p| at(&picture, p)[2] > 200));
    assert!(pixels(size_of(&picture)).all(|p| at(&picture, p)[0] <= BACKGROUND[0]));
}
