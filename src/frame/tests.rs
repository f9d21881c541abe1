//! Plans, read with no GL.

use macroquad::color::{GOLD, RED};
use macroquad::math::{Vec2, ivec2, vec2};

use super::*;
use crate::geometry::Bounds;
use crate::{Art, Camera, Image, Node, Particles, Shape, Sprite};

const GPU: Device = Device { largest_texture: 4096, instancing: true, software: false };
const SOFTWARE: Device = Device { instancing: false, software: true, ..GPU };

fn square(side: u32) -> Sprite {
    Sprite::new(Image::from_rgba(side, side, vec![255; (4 * side * side) as usize]).unwrap())
}

fn plan(scene: &Scene, device: Device) -> Plan {
    let mut planner = Planner::new(device);
    planner.plan(scene, Output { size: scene.size.as_ivec2(), is_window: false }).unwrap();
    planner.plan
}

fn draws(plan: &Plan) -> Vec<&Draw> {
    plan.scheduled().filter_map(|command| if let Command::Draw(draw) = command { Some(draw) } else { None }).collect()
}

fn surfaces(plan: &Plan) -> Vec<Surface> {
    plan.scheduled()
        .filter_map(|command| if let Command::Begin(surface) = command { Some(*surface) } else { None })
        .collect()
}

fn boxes(plan: &Plan) -> impl Iterator<Item = Bounds> {
    plan.polygons.iter().map(|polygon| Bounds::around(&polygon.0.map(|vertex| vertex.position)))
}

#[test]
fn unlike_sprites_and_particles_are_one_instanced_draw() {
    let (mut scene, random) = (Scene::default(), &mut fastrand::Rng::with_seed(1));
    let (sprites, mut parent) = ([4, 8, 16].map(square), scene.spawn(Node::default().at(480.0, 270.0)));
    for i in 0..900 {
        let sprite = Sprite { tint: Color::new(random.f32(), 1.0, 1.0, 1.0), ..sprites[i % 3].clone() };
        let node = Node { rotation: 1.0 + random.f32(), z: random.f32(), ..Node::new(sprite) };
        let id = scene.spawn_in(parent, node.at(random.f32(), random.f32())).unwrap();
        parent = if i % 100 == 0 { id } else { parent };
    }
    scene.spawn_in(parent, Particles { count: 100, ..Particles::default() }).unwrap();

    let on_a_gpu = plan(&scene, GPU);
    assert_eq!(
        Vec::from_iter(draws(&on_a_gpu).iter().map(|draw| (draw.stream, draw.range.len()))),
        [(Stream::Instances, 1000)]
    );
    let expanded = on_a_gpu.instances[draws(&on_a_gpu)[0].range.clone()].iter().map(Quad::polygon);
    assert!(expanded.eq(plan(&scene, SOFTWARE).polygons));
}

#[test]
fn quads_come_by_z_and_then_in_tree_order_and_those_out_of_view_not_at_all() {
    let (mut scene, sprite) = (Scene::default(), square(2));
    for (x, z) in [(10.0, 1.0), (20.0, -1.0), (-30.0, 0.0), (40.0, 1.0), (50.0, 0.0)] {
        scene.spawn(Node { z, ..Node::new(sprite.clone()).at(x, 9.0) });
    }
    assert_eq!(Vec::from_iter(boxes(&plan(&scene, GPU)).map(|bounds| bounds.min.x + 1.0)), [20.0, 50.0, 10.0, 40.0]);
}

#[test]
fn many_siblings_come_to_the_same_quads_as_a_few_at_a_time() {
    let sprites = [2, 4, 8].map(square);
    let quads = |per_parent: usize| {
        let (mut scene, random) = (Scene::default(), &mut fastrand::Rng::with_seed(1));
        let mut parent = None;
        for nth in 0..50_000 {
            if nth % per_parent == 0 {
                parent = Some(scene.spawn(Node { rotation: 3.0, opacity: 0.9, ..Node::default() }));
            }
            let mut node = Node::new(sprites[nth % 3].clone()).at(1200.0 * random.f32(), 600.0 * random.f32());
            (node.rotation, node.scale) = (360.0 * random.f32(), Vec2::splat(2.0 * random.f32()));
            let kind = random.u8(..);
            match kind {
                0 => node.visible = false,
                1 => node.scale = Vec2::ZERO,
                2 => node.opacity = 0.0,
                3 => node.z = 1.0,
                4 => node.parallax.x = 0.5,
                5 => node.shape = Some(Shape::circle(3.0, RED).into()),
                _ => {}
            }
            let id = scene.spawn_in(parent.unwrap(), node).unwrap();
            let children = if nth == 20_000 { 13_000 } else { usize::from(kind == 6) };
            (0..children).for_each(|_| _ = scene.spawn_in(id, sprites[0].clone()).unwrap());
            // A chain of descendants, in which any may be hidden, have a `z`, or be more than a worker takes.
            let mut above = id;
            for _ in 0..if (7..20).contains(&kind) { random.u8(..20) } else { 0 } {
                let [is_hidden, is_raised, is_sorted, is_far] = [0; 4].map(|_| random.u8(..20) == 0);
                let mut node = Node::new(sprites[1].clone()).at(2.0, -3.0);
                (node.visible, node.z, node.y_sort) = (!is_hidden, f32::from(is_raised), is_sorted);
                node.parallax.x = if is_far { 0.5 } else { 1.0 };
                scene.spawn_in(above, sprites[2].clone()).unwrap();
                above = scene.spawn_in(above, node).unwrap();
            }
        }
        let mut planner = Planner::new(GPU);
        // The workers take only art that an earlier frame has packed.
        [0; 2].map(|_| {
            planner.plan(&scene, Output { size: ivec2(960, 540), is_window: false }).unwrap().instances.clone()
        })
    };
    let [expected, _] = quads(100);
    assert!(expected.len() > 20_000);
    assert!(quads(50_000).iter().all(|quads| *quads == expected));
}

#[test]
fn the_workers_take_nested_sprites_on_either_side_of_a_gap() {
    let (mut scene, sprite) = (Scene::default(), square(2));
    let parent = scene.spawn(Node::default());
    for nth in 0..20_000 {
        let node = Node { flatten: nth % 1000 == 5, ..Node::new(sprite.clone()) };
        let id = scene.spawn_in(parent, node.at(9.0, 9.0)).unwrap();
        scene.spawn_in(id, sprite.clone()).unwrap();
    }
    let (mut planner, output) = (Planner::new(GPU), Output { size: ivec2(960, 540), is_window: false });
    planner.plan(&scene, output).unwrap();
    planner.ahead.siblings_added = 0;
    assert_eq!(planner.plan(&scene, output).unwrap().instances.len(), 40_000);
    assert_eq!(planner.ahead.siblings_added, if planner.resources.workers.are_many() { 19_980 } else { 0 });
}

#[test]
fn a_software_plan_leaves_out_what_opaque_art_hides() {
    let mut scene = Scene::default();
    scene.spawn(Node { rotation: 20.0, ..Node::new(square(100)).at(300.0, 200.0) });
    scene.spawn(Node::new(square(8)).at(300.0, 200.0));
    let front = scene.spawn(Node::new(square(200)).at(300.0, 200.0));
    let pixels = |scene: &Scene, device| boxes(&plan(scene, device)).map(Bounds::area).sum::<f32>();
    assert_eq!(pixels(&scene, SOFTWARE), 200.0 * 200.0);
    assert!(pixels(&scene, GPU) > 200.0 * 200.0 + 100.0 * 100.0);
    scene[front].opacity = 0.9;
    assert!(pixels(&scene, SOFTWARE) > 200.0 * 200.0 + 100.0 * 100.0);
}

#[test]
fn a_target_is_drawn_before_what_shows_it_and_not_at_all_if_nothing_does() {
    let mut scene = Scene::default();
    for name in ["unused", "map"] {
        scene.cameras.push(Camera::new(name, Vec2::ZERO));
        scene.cameras.last_mut().unwrap().target = Some(name.to_owned());
    }
    scene.spawn(Sprite::new(Art::Target("map".into())));
    let plan = plan(&scene, GPU);
    assert_eq!(surfaces(&plan), [Surface::Texture(TextureId::Target(2)), Surface::Output]);
    assert_eq!(plan.textures.get(&TextureId::Target(2)), Some(&ivec2(960, 540)));
    assert_eq!(plan.textures.get(&TextureId::Target(1)), None);
}

#[test]
fn a_ring_comes_from_a_field_unless_its_body_is_stretched() {
    let sources = |scale: Vec2| {
        let mut scene = Scene::default();
        let id = scene.spawn(Node { scale, rotation: 33.0, ..Node::new(square(20)).at(99.5, 99.2) });
        scene[id].set_outline(GOLD, 6.0);
        let plan = plan(&scene, GPU);
        let source = |draw: &&Draw| match draw.state.program {
            Program::BuiltIn(BuiltIn::Ring(ring)) => Some(ring.distance),
            _ => None,
        };
        Vec::from_iter(draws(&plan).iter().filter_map(source))
    };
    assert_eq!(sources(vec2(-1.3, 1.3)), [DistanceFrom::Field]);
    assert_eq!(sources(vec2(1.0, 3.0)), [DistanceFrom::Segment(crate::Corners::Round)]);
}

#[test]
fn an_outline_takes_only_the_textures_that_it_needs() {
    use Scratch::{Bodies, OutlinedArt, RingDepths, Rings};
    let mut scene = Scene::default();
    let expect = |scene: &Scene, textures: &[Scratch]| {
        let offscreen = textures.iter().map(|&texture| Surface::Texture(TextureId::Scratch(texture)));
        assert_eq!(surfaces(&plan(scene, GPU))[1..], Vec::from_iter(offscreen.chain([Surface::Output])));
    };
    let [first, second] = [100.0, 110.0].map(|x| scene.spawn(Node::new(Shape::circle(9.0, RED)).at(x, 100.0)));
    assert_eq!(surfaces(&plan(&scene, GPU)), [Surface::Output]);
    scene[first].set_outline(GOLD, 2.0);
    expect(&scene, &[Rings, OutlinedArt]);
    scene[second].set_outline(RED, 2.0);
    expect(&scene, &[RingDepths, Rings]);
    scene.cameras[0].effects.insert(0, Effect::Blur(crate::Blur { radius: 0.0 }));
    expect(&scene, &[RingDepths, Rings, OutlinedArt]);
    scene[second].set_tint(RED.with_alpha(0.5));
    expect(&scene, &[Bodies, RingDepths, Rings, OutlinedArt]);
}

#[test]
fn textures_hold_little_more_than_their_images_at_any_size() {
    for side in [40_i32, 130, 250, 258, 342, 513, 1025, 2048] {
        let mut scene = Scene::default();
        let count = (3000 / side).pow(2).clamp(2, 400);
        for _ in 0..count {
            scene.spawn(square(side as u32));
        }
        let plan = plan(&scene, GPU);
        let pages = plan.textures.iter().filter(|(id, _)| matches!(id, TextureId::Page(_)));
        let ratio = pages.map(|(_, size)| size.element_product()).sum::<i32>() as f32 / (count * side * side) as f32;
        assert!((1.0..=1.5).contains(&ratio), "{count} images of {side}x{side}: {ratio}");
    }
}
