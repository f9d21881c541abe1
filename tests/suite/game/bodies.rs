//! Moving bodies, and sensors.

use fastrand::Rng;
use limn2d::macroquad::prelude::*;
use limn2d::{Body, BodyShape, Crossing, Node, NodeId, Scene, Slide};

use super::assert_refused;
use super::level::{Level, Oracle, between, drawn, random_shape, with_map};

fn add(scene: &mut Scene, body: Body, x: f32, y: f32) -> NodeId {
    scene.spawn(Node::new(body).at(x, y))
}

/// Three shapes that are 10 wide and 10 high or more, each with its lowest point on its node.
fn walkers() -> [Body; 3] {
    let shapes = [BodyShape::Rect(vec2(10.0, 10.0)), BodyShape::Circle(5.0), BodyShape::Capsule(vec2(10.0, 14.0))];
    shapes.map(|shape| {
        let half_height = if matches!(shape, BodyShape::Capsule(_)) { 7.0 } else { 5.0 };
        let mut body = Body::new(shape);
        body.offset.y = -half_height;
        body.slope = Some(45.0);
        body
    })
}

fn walk(scene: &mut Scene, id: NodeId, across: f32) -> Slide {
    scene.move_and_slide(id, vec2(across, 0.3)).unwrap()
}

#[track_caller]
fn assert_at(scene: &Scene, id: NodeId, x: f32, y: f32) {
    assert!(scene[id].position.distance(vec2(x, y)) < 0.02, "at {}, not {x}, {y}", scene[id].position);
}

#[test]
fn no_body_ends_inside_a_solid_or_leaves_the_level() {
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let mut level = Level::new(random, 12, "       #/", 8);
        let mut movers = Vec::new();
        while movers.len() < 5 {
            let mut body = Body::new(random_shape(random));
            body.slope = (seed % 2 == 1).then_some(50.0);
            body.step = 4.0;
            let (position, rotation) = (level.free_point(random, 10.0), random.choice([0.0, 0.0, 33.0]).unwrap());
            if movers.iter().all(|&other| level.scene[other].position.distance(position) > 20.0) {
                movers.push(level.scene.spawn(Node { position, rotation, ..Node::new(body) }));
            }
        }
        let mut travelled = 0.0;
        for turn in 0..1000 {
            let id = movers[turn % movers.len()];
            let motion = between(random, -1.0, 1.0) * random.choice([0.001, 1.0, 30.0, 1e3, 1e7]).unwrap();
            let motion = if random.bool() { motion.round() } else { motion };
            let slide = level.scene.move_and_slide(id, motion).unwrap();
            travelled += slide.by.length();
            let own = Oracle::of(&level.scene, id);
            let others: Vec<_> =
                movers.iter().filter(|&&other| other != id).map(|&id| Oracle::of(&level.scene, id)).collect();
            let depth = level.solids.iter().chain(&others).map(|solid| own.depth_in(solid)).fold(0.0, f32::max);
            assert!(depth < 0.02, "seed {seed}, turn {turn}: {depth} deep after {motion} and {slide:?}");
            let place = level.scene[id].position;
            assert!(place.min_element() > 16.0 && place.max_element() < level.size - 16.0, "seed {seed}: at {place}");
        }
        assert!(travelled > 3000.0, "seed {seed}: stuck after {travelled}");
    }
}

#[test]
fn no_speed_passes_a_wall_with_no_thickness() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let mut scene = Scene::default();
        let corners =
            Vec::from_iter((0..=7).map(|index| Vec2::from_angle(index as f32 / 7.0 * std::f32::consts::TAU) * 50.0));
        let centre = between(random, -1.0, 1.0) * random.choice([1.0, 20_000.0]).unwrap();
        add(&mut scene, Body::new(BodyShape::Line(corners)), centre.x, centre.y);
        let id = add(&mut scene, Body::new(random_shape(random)), centre.x, centre.y);
        let heading = between(random, -1.0, 1.0);
        for _ in 0..200 {
            let motion = (heading + between(random, -0.5, 0.5)) * 10_f32.powi(random.i32(-4..9));
            let slide = scene.move_and_slide(id, motion).unwrap();
            assert!(
                scene[id].position.distance(centre) < 50.0,
                "{:?} in {centre} by {motion}: {slide:?}",
                scene[id].body
            );
        }
    }
}

#[test]
fn no_body_snags_on_a_seam() {
    let (random, floor) = (&mut Rng::with_seed(1), "#".repeat(200));
    for (body, origin) in walkers().into_iter().flat_map(|body| [0.0, 0.3, 9000.7].map(|origin| (body.clone(), origin)))
    {
        for slope in [None, Some(45.0)] {
            let mut scene = drawn(&["", &floor]);
            scene.node_mut("map").unwrap().position = Vec2::splat(origin);
            let id = add(&mut scene, body.clone(), origin + 1611.0, origin + 16.0);
            scene[id].body.as_mut().unwrap().slope = slope;
            for _ in 0..400 {
                let across = random.choice([-16.0, 16.0, 1.0, -1.0, 6.0, 5.37]).unwrap();
                let down = random.choice([0.0, 0.001, 1.0, 16.0, 40.0]).unwrap();
                let slide = scene.move_and_slide(id, vec2(across, down)).unwrap();
                assert!(slide.by.distance(vec2(across, 0.0)) < 0.05 && !slide.on_wall, "{across}, {down}: {slide:?}");
            }
        }
    }
}

#[test]
fn a_walker_keeps_its_pace_and_its_footing_over_a_hill_and_rests_on_it() {
    for body in walkers() {
        let mut scene = drawn(&["", "    /###", "   /####", "########"]);
        let id = add(&mut scene, body, 20.0, 48.0);
        walk(&mut scene, id, 0.0);
        for (steps, across) in [(22, 2.0), (30, 0.0), (18, 2.0), (40, -2.0)] {
            for _ in 0..steps {
                let slide = walk(&mut scene, id, across);
                assert!(slide.on_floor && !slide.on_wall && (slide.by.x - across).abs() < 0.01, "{slide:?}");
            }
        }
        assert_at(&scene, id, 20.0, 48.0);

        scene[id].body.as_mut().unwrap().slope = Some(30.0);
        (0..100).for_each(|_| drop(walk(&mut scene, id, 2.0)));
        assert!(scene[id].position.y > 47.0, "it climbed a cliff, to {}", scene[id].position);
    }
}

#[test]
fn a_walker_takes_low_steps_and_not_high_ones() {
    for mut body in walkers() {
        let mut scene = drawn(&["", "", "############"]);
        add(&mut scene, Body::rect(vec2(30.0, 8.0)), 60.0, 32.0);
        add(&mut scene, Body::rect(vec2(30.0, 14.0)), 135.0, 32.0);
        body.step = 4.5;
        let id = add(&mut scene, body, 20.0, 32.0);
        walk(&mut scene, id, 0.0);
        (0..44).for_each(|_| assert!(walk(&mut scene, id, 1.0).on_floor));
        assert_eq!(scene[id].position.y.round(), 28.0);
        (0..100).for_each(|_| assert!(walk(&mut scene, id, 1.0).on_floor));
        assert_at(&scene, id, 115.0, 32.0);
        assert_eq!(walk(&mut scene, id, 1.0).clip(vec2(60.0, 18.0)), Vec2::ZERO);
    }
}

#[test]
fn a_one_way_ledge_stops_only_a_fall() {
    for body in walkers() {
        let mut scene = drawn(&["", "", "  ---"]);
        let id = add(&mut scene, body, 0.0, 44.0);
        for (motion, x, y) in
            [(vec2(50.0, 0.0), 50.0, 44.0), (vec2(0.0, -40.0), 50.0, 4.0), (vec2(0.0, 900.0), 50.0, 32.0)]
        {
            scene.move_and_slide(id, motion).unwrap();
            assert_at(&scene, id, x, y);
        }
        scene[id].position.y += 1.0;
        assert_eq!(scene.move_and_slide(id, vec2(0.0, 50.0)).unwrap().by.y, 50.0);
    }
}

#[test]
fn a_platform_carries_its_rider_and_a_wall_pushes() {
    for (body, one_way) in walkers().into_iter().zip([false, true, false]) {
        let mut scene = Scene::default();
        let platform = add(&mut scene, Body::rect(vec2(40.0, 4.0)), 0.0, 2.0);
        scene[platform].body.as_mut().unwrap().one_way = one_way;
        let id = add(&mut scene, body, 0.0, 0.0);
        walk(&mut scene, id, 0.0);
        for frame in 0..100 {
            let place = Vec2::from_angle(frame as f32 * 0.2) * 60.0;
            scene[platform].position = place + vec2(0.0, 2.0);
            assert!(walk(&mut scene, id, 0.0).on_floor);
            assert_at(&scene, id, place.x, place.y);
        }
    }
    let mut scene = Scene::default();
    let (wall, id) =
        (add(&mut scene, Body::rect(vec2(20.0, 90.0)), -15.0, 0.0), add(&mut scene, Body::circle(5.0), 0.0, 0.0));
    for _ in 0..10 {
        scene[wall].position.x += 7.0;
        scene.move_and_slide(id, Vec2::ZERO).unwrap();
    }
    assert_at(&scene, id, 70.0, 0.0);
}

#[test]
fn bodies_follow_their_nodes_and_ignore_their_own_parts_and_chosen_tags() {
    let mut scene = Scene::from_ron(
        r#"(nodes: [
            (rotation: 90, scale: 2, children: [
                (name: "hero", body: (circle: 4, ignores: ["ghost"]), children: [(position: (0, -9), body: (circle: 2))])]),
            (position: (30, 0), tags: ["ghost"], body: (circle: 5)),
            (name: "room", position: (100, 0), children: [
                (name: "cup", body: (polygon: [(-30, -20), (10, -20), (10, 20), (-30, 20), (-30, 12), (0, 12), (0, -12), (-30, -12)]))]),
        ])"#,
    )
    .unwrap();
    let [hero, room, cup] = ["hero", "room", "cup"].map(|name| scene.find(name).unwrap());
    let push = |scene: &mut Scene| {
        scene.move_and_slide(hero, vec2(500.0, 0.0)).unwrap();
        scene.world_position(hero).unwrap().x.round()
    };
    assert_eq!(push(&mut scene), 92.0);
    scene[room].position.x = 200.0;
    assert_eq!(push(&mut scene.clone()), 192.0);
    scene[cup].body = Some(Body::circle(50.0).into());
    assert_eq!(push(&mut scene), 142.0);
    scene.despawn(room);
    assert_eq!(push(&mut scene), 642.0);
}

#[test]
fn a_sensor_tells_each_entry_and_exit_once_at_any_speed() {
    let mut scene = Scene::from_ron(
        r#"(nodes: [(name: "door", position: (50, 0), body: (rect: (10, 40), sensor: true)), (name: "hero", body: (circle: 5))])"#,
    )
    .unwrap();
    let [sensor, body] = ["door", "hero"].map(|name| scene.find(name).unwrap());
    let crossings = |all: &[bool]| Vec::from_iter(all.iter().map(|&entered| Crossing { sensor, body, entered }));
    let moves: [(f32, &[bool]); 6] =
        [(40.0, &[]), (1.0, &[true]), (5.0, &[]), (54.0, &[false]), (-900.0, &[true, false]), (850.0, &[true])];
    for (across, expected) in moves {
        scene.move_and_slide(body, vec2(across, 0.0)).unwrap();
        assert_eq!(scene.sense(), crossings(expected), "after {across}");
    }
    assert_eq!(scene.overlapping_bodies(body), [sensor]);
    scene.despawn(body);
    assert_eq!(scene.sense(), crossings(&[false]));
}

#[test]
fn a_bodys_first_move_through_a_sensor_is_told() {
    let mut scene = Scene::default();
    let sensor = scene.spawn(Node::new(Body::circle(5.0)).at(50.0, 0.0));
    scene[sensor].body.as_mut().unwrap().sensor = true;
    let body = scene.spawn(Node::new(Body::circle(5.0)));
    scene.move_and_slide(body, vec2(100.0, 0.0)).unwrap();
    assert_eq!(scene.sense(), [true, false].map(|entered| Crossing { sensor, body, entered }));
}

#[test]
fn bodies_are_saved_and_reloaded() {
    let text = r#"(nodes: [(name: "a", body: (capsule: (4, 9), offset: (1, 2), one_way: true, slope: 30, step: 2, ignores: ["x"])),
        (body: (line: [(0, 0), (1, 1)], moves: true)), (body: (polygon: [(0, 0), (1, 1), (1, 0)], sensor: true))])"#;
    let mut scene = Scene::from_ron(text).unwrap();
    let bodies = |scene: &Scene| Vec::from_iter(scene.nodes().map(|id| scene[id].body.clone()));
    assert_eq!(bodies(&Scene::from_ron(&scene.to_ron("").unwrap()).unwrap()), bodies(&scene));
    assert_eq!(scene.raycast(vec2(-99.0, 30.0), vec2(0.0, 30.0)), None);
    scene.merge(Scene::from_ron(r#"(nodes: [(name: "a", body: (rect: (20, 80)))])"#).unwrap());
    assert_eq!(scene.raycast(vec2(-99.0, 30.0), vec2(0.0, 30.0)).unwrap().point, vec2(-10.0, 30.0));
}

#[test]
fn odd_values_are_errors_or_collide_with_nothing() {
    assert_refused(Scene::from_ron("(nodes: [(body: (sensor: true))])"), &["a body needs"]);
    assert_refused(Scene::from_ron("(nodes: [(body: (polygon: [(0, 0)]))])"), &["3 points"]);
    let mut scene = Scene::default();
    let (bare, hero) = (scene.spawn(Node::default()), add(&mut scene, Body::circle(5.0), 0.0, 0.0));
    assert_refused(scene.move_and_slide(bare, Vec2::X), &["no `body`"]);
    assert_refused(scene.move_and_slide(hero, Vec2::NAN), &["finite"]);
    let random = &mut Rng::with_seed(1);
    for _ in 0..2000 {
        let tangle =
            BodyShape::Polygon(Vec::from_iter((0..random.usize(..9)).map(|_| between(random, 0.0, 4.0).round())));
        assert!(scene.shapecast(&tangle, vec2(-50.0, 0.0), Vec2::ZERO, |_| true).is_none_or(|hit| hit.distance > 40.0));
    }
    for _ in 0..300 {
        let mut number =
            || random.choice([0.0, 1.0, -3.0, 7.0, 1e-30, 1e30, f32::MAX, f32::INFINITY, f32::NAN]).unwrap();
        let mut point = || vec2(number(), number());
        let polygon = BodyShape::Polygon(Vec::from_iter((0..5).map(|_| point())));
        let shapes = [polygon, BodyShape::Rect(point()), BodyShape::Capsule(point()), BodyShape::Polygon(Vec::new())];
        for shape in shapes {
            let mut scene = scene.clone();
            scene.shapecast(&shape, point(), point(), |_| true);
            let odd = scene.spawn(Node { position: point(), ..Body::new(shape).into() });
            scene.move_and_slide(hero, Vec2::X).unwrap();
            assert!(scene[hero].position.is_finite());
            scene.move_and_slide(odd, point()).ok();
            scene.raycast(point(), point());
        }
    }
}

#[test]
fn a_maps_shapes_are_bodies_where_their_properties_say_so() {
    let scene = with_map(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <objectgroup><properties><property name="solid" value="true"/></properties>
            <object name="box" x="100" y="0" width="20" height="10" rotation="90"/>
            <object name="fence" x="50" y="30"><polyline points="0,0 0,10"/></object>
            <object x="10" y="0" width="5" height="50"><properties><property name="solid" value="false"/></properties></object>
        </objectgroup>
        <objectgroup><object x="20" y="0" width="5" height="50"/>
            <object name="pit" x="30" y="0" width="5" height="50"><properties><property name="sensor" value="true"/></properties></object>
        </objectgroup></map>"#,
    );
    for (y, name, x) in [(15.0, "box", 90.0), (35.0, "fence", 50.0)] {
        let hit = scene.raycast(vec2(0.0, y), vec2(200.0, y)).unwrap();
        assert_eq!((scene.name(hit.node), hit.point), (Some(name), vec2(x, y)));
    }
    assert!(scene.node("pit").unwrap().body.as_ref().unwrap().sensor);
}

/// Runs a 20 by 44 box to the right over `ground`, as a platformer does, and gives each place that its feet reach.
fn run_right(ground: &str, start: Vec2, speed: f32, jump_speed: f32) -> Vec<Vec2> {
    let hero = r#"(name: "hero", body: (rect: (20, 44), offset: (0, -22), slope: 45))"#;
    let mut scene = Scene::from_ron(&format!("(nodes: [{ground}, {hero}])")).unwrap();
    let (hero, mut velocity) = (scene.find("hero").unwrap(), vec2(0.0, -jump_speed));
    scene[hero].position = start;
    let step = |_| {
        velocity = vec2(speed, velocity.y + 20.0);
        velocity = scene.move_and_slide(hero, velocity / 60.0).unwrap().clip(velocity);
        scene[hero].position
    };
    (0..120).map(step).collect()
}

#[test]
fn a_box_walks_on_to_a_ramp_however_the_ground_is_cut() {
    let grounds = [
        "(position: (150, 500), body: (rect: (300, 80))), (body: (polygon: [(300, 460), (500, 360), (500, 540), (300, 540)]))",
        "(body: (polygon: [(300, 460), (500, 360), (500, 540), (300, 540)])), (position: (150, 500), body: (rect: (300, 80)))",
        "(body: (polygon: [(0, 460), (300, 460), (500, 360), (500, 540), (0, 540)]))",
        "(body: (line: [(0, 460), (300, 460), (500, 360)]))",
    ];
    for (ground, speed) in grounds.into_iter().flat_map(|ground| [15.0, 30.0, 180.0].map(|speed| (ground, speed))) {
        for start in (0..12).map(|quarters| vec2(290.0 - speed + quarters as f32 / 4.0, 460.0)) {
            let end = run_right(ground, start, speed, 0.0)[119];
            // Its front corner is on the ramp, which rises 1 in 2.
            let x = start.x + 2.0 * speed;
            let expected = vec2(x, 460.0 - (x + 10.0 - 300.0) / 2.0);
            assert!(end.distance(expected) < 0.6, "{end} is not {expected} on {ground}");
        }
    }
}

#[test]
fn a_jump_goes_no_higher_against_a_steep_slope() {
    for across in [1900, 1000, 353] {
        let cliff = format!("(body: (line: [(0, 0), (300, 0), ({}, -2000)]))", 300 + across);
        let top = run_right(&cliff, vec2(285.0, 0.0), 180.0, 500.0).iter().map(|feet| -feet.y).fold(0.0, f32::max);
        // 480 + 460 + ... + 20, over 60.
        assert!((top - 100.0).abs() < 0.1, "it rose {top}");
    }
}
