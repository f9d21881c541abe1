//! What a game does with tile layers.

use limn2d::macroquad::math::{IVec2, Rect, Vec2, ivec2, vec2};
use limn2d::{Flips, Moved, NodeId, Property, Scene, Tile};

use super::{Folder, SQUARES, assert_refused, csv_layer, tmx};

fn load(attributes: &str, tiles: &str, layers: &str) -> (Scene, NodeId) {
    let scene = Folder::new().map(&tmx(attributes, tiles, layers)).unwrap();
    let ground = scene.find("ground").unwrap();
    (scene, ground)
}

/// The attributes of each kind of grid, and the corners of one of its cells from the centre, clockwise.
fn grids() -> Vec<(String, Vec<Vec2>)> {
    let square = vec![(-8, -6), (8, -6), (8, 6), (-8, 6)];
    let diamond = vec![(0, -6), (8, 0), (0, 6), (-8, 0)];
    let mut all = vec![
        ("orientation=\"orthogonal\"".to_owned(), square),
        ("orientation=\"isometric\"".to_owned(), diamond.clone()),
    ];
    for index in ["odd", "even"] {
        for (orientation, axis, corners) in [
            ("staggered", "x", diamond.clone()),
            ("staggered", "y", diamond.clone()),
            ("hexagonal", "x", vec![(-2, -6), (2, -6), (8, 0), (2, 6), (-2, 6), (-8, 0)]),
            ("hexagonal", "y", vec![(0, -6), (8, -2), (8, 2), (0, 6), (-8, 2), (-8, -2)]),
        ] {
            all.push((format!(r#"orientation="{orientation}" staggeraxis="{axis}" staggerindex="{index}""#), corners));
        }
    }
    let rest = r#"hexsidelength="4" width="2" height="2" tilewidth="16" tileheight="12""#;
    let points = |corners: Vec<(i32, i32)>| corners.into_iter().map(|corner| IVec2::from(corner).as_vec2()).collect();
    all.into_iter().map(|(attributes, corners)| (format!("{attributes} {rest}"), points(corners))).collect()
}

#[test]
fn every_point_lies_inside_the_cell_that_it_is_given() {
    let mut random = fastrand::Rng::with_seed(1);
    for (attributes, corners) in grids() {
        let (mut scene, ground) = load(&attributes, "", &csv_layer(2, &[0; 4]));
        let shift = vec2(5.0, -3.0);
        scene[ground].position = shift;
        for _ in 0..2000 {
            let point = vec2(random.f32(), random.f32()) * 200.0 - 100.0;
            let offset = point - scene.cell_center(ground, scene.cell_at(ground, point).unwrap()).unwrap();
            let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
            assert!(edges.all(|(a, b)| (*b - *a).perp_dot(offset - *a) > -1e-3), "{point} on {attributes}");
        }
    }
}

#[test]
fn setting_tiles_agrees_with_a_plain_map() {
    let mut random = fastrand::Rng::with_seed(2);
    for (attributes, _) in grids() {
        let (mut scene, ground) = load(&attributes, "", &csv_layer(2, &[0, 0, 0, 5]));
        let (before, layer) = (scene.clone(), scene.tiles_mut(ground).unwrap());
        let mut model = std::collections::HashMap::from([(ivec2(1, 1), Tile::new(4))]);
        for _ in 0..500 {
            let cell = ivec2(random.i32(-5..5), random.i32(-5..5));
            assert_eq!(layer.get(cell), model.remove(&cell));
            let tile =
                random.bool().then(|| Tile::new(random.u32(..16)).with_flips(Flips { y: true, ..Flips::default() }));
            layer.set(cell, tile).unwrap();
            model.extend(tile.map(|tile| (cell, tile)));
        }
        assert_eq!(layer.tiles().collect::<std::collections::HashMap<_, _>>(), model);
        assert_eq!(before.tiles(ground).unwrap().tiles().count(), 1);
    }
}

#[test]
fn bad_arguments_are_errors() {
    let (mut scene, ground) = load(SQUARES, "", &csv_layer(2, &[0; 4]));
    assert_refused(scene.tiles(scene.find("map").unwrap()), &["not a tile layer"]);
    assert_refused(scene.move_box(ground, Rect::new(0.0, 0.0, 1.0, 1.0), Vec2::NAN), &["finite"]);
    let hero = scene.spawn(limn2d::Node::default());
    assert_refused(scene.move_box(hero, Rect::new(0.0, 0.0, 1.0, 1.0), Vec2::X), &["no tile layer"]);
    let layer = scene.tiles_mut(ground).unwrap();
    assert_refused(layer.set(IVec2::ZERO, Tile::new(16)), &["id 16"]);
    assert_refused(layer.set(IVec2::MAX, Tile::new(0)), &["past the limit"]);
    assert_eq!((layer.get(IVec2::MIN), layer.rect()), (None, None));
    assert!(layer.cell_center(layer.cell_at(Vec2::INFINITY)).is_finite());
}

/// Tile 0 is solid by its property, tile 1 is not solid, and tile 2 has a slope that rises to the right.
const WALLS: &str = r#"<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    <tile id="2"><objectgroup><object x="0" y="8"><polygon points="0,0 8,0 8,-8"/></object></objectgroup></tile>"#;

#[test]
fn a_box_slides_along_walls_and_never_through_them() {
    let (mut scene, ground) = load(SQUARES, WALLS, &csv_layer(4, &[0, 2, 0, 1, 1, 1, 1, 1]));
    let (map, start) = (scene.find("map").unwrap(), Rect::new(1.0, 4.0, 4.0, 4.0));
    let moved = |scene: &Scene, motion| scene.move_box(map, start, motion).unwrap();
    assert_eq!(moved(&scene, vec2(1e6, 5.0)), Moved { by: vec2(19.0, 0.0), hit_x: true, hit_y: true });
    assert_eq!(moved(&scene, vec2(-3.0, -9.0)), Moved { by: vec2(-3.0, -9.0), hit_x: false, hit_y: false });
    scene.tiles_mut(ground).unwrap().set_property(Tile::new(1), "solid", Property::Bool(true)).unwrap();
    assert_eq!(moved(&scene, vec2(50.0, 0.0)).by.x, 3.0);
    scene[map].scale = vec2(2.0, 1.0);
    assert_eq!(moved(&scene, vec2(50.0, 0.0)).by.x, 11.0);
}

#[test]
fn solid_may_be_text_and_in_any_letter_case() {
    for (attributes, stops) in [
        (r#"name="solid" value="true""#, true),
        (r#"name="Solid" type="bool" value="true""#, true),
        (r#"name="SOLID" value="True""#, true),
        (r#"name="solid" value="false""#, false),
    ] {
        let (properties, layer) = (format!("<properties><property {attributes}/></properties>"), csv_layer(1, &[1]));
        let on_the_tile = load(SQUARES, &format!(r#"<tile id="0">{properties}</tile>"#), &layer);
        let on_the_layer = load(SQUARES, "", &layer.replace("<data", &format!("{properties}<data")));
        for (scene, ground) in [on_the_tile, on_the_layer] {
            let moved = scene.move_box(ground, Rect::new(1.0, -10.0, 2.0, 2.0), vec2(0.0, 99.0)).unwrap();
            assert_eq!(moved.hit_y, stops, "{attributes}");
        }
    }
}

#[test]
fn a_class_that_misses_a_prefab_by_letter_case_is_warned_of() {
    let objects = r#"<objectgroup><object type="Coin"/><object type="coin"/><object type="door"/></objectgroup>"#;
    let scene = r#"(prefabs: {"coin": ()}, nodes: [(tilemap: "map.tmx")])"#;
    let mut folder = Folder::new().with("map.tmx", tmx(SQUARES, "", objects)).with("scene.ron", scene);
    let (_, warnings) = Scene::read_with_warnings("scene.ron", &mut folder.0).unwrap();
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].message.contains(r#""Coin" do not become the prefab "coin""#), "{}", warnings[0]);
}

#[test]
fn collision_shapes_flip_with_their_tile() {
    for (gid, fall) in [(3, 13.0), (3 | 1 << 31, 9.0), (3 | 1 << 30, 8.0)] {
        let (scene, ground) = load(SQUARES, WALLS, &csv_layer(1, &[gid]));
        let moved = scene.move_box(ground, Rect::new(1.0, -10.0, 2.0, 2.0), vec2(0.0, 99.0)).unwrap();
        assert!((moved.by.y - fall).abs() < 0.01, "{gid:x}: {moved:?}");
    }
}

#[test]
fn a_box_that_starts_inside_a_wall_can_leave_it() {
    let (scene, ground) = load(SQUARES, WALLS, &csv_layer(1, &[1]));
    assert_eq!(scene.move_box(ground, Rect::new(2.0, 2.0, 2.0, 2.0), vec2(20.0, 0.0)).unwrap().by.x, 20.0);
}

#[test]
fn a_wandering_box_stays_inside_a_solid_layers_ring_on_every_grid() {
    let mut random = fastrand::Rng::with_seed(3);
    let gids: Vec<_> =
        (0..100).map(|i| if (3..7).contains(&(i % 10)) && (3..7).contains(&(i / 10)) { 0 } else { 2 }).collect();
    let layer = csv_layer(10, &gids)
        .replace("<data", r#"<properties><property name="solid" type="bool" value="true"/></properties><data"#);
    for ((attributes, _), far) in grids().into_iter().flat_map(|grid| [(grid.clone(), 0.3), (grid, 30_000.7)]) {
        let (mut scene, ground) = load(&attributes, "", &layer);
        scene[ground].position = Vec2::splat(far);
        let (mut corner, mut travelled) = (scene.cell_center(ground, ivec2(5, 5)).unwrap(), 0.0);
        for _ in 0..2000 {
            let motion = (vec2(random.f32(), random.f32()) - 0.5) * 60.0;
            let by = scene.move_box(ground, Rect::new(corner.x, corner.y, 3.1, 2.3), motion).unwrap().by;
            (corner, travelled) = (corner + by, travelled + by.length());
            let cell = scene.cell_at(ground, corner + 1.0).unwrap();
            assert!(cell.min_element() >= 3 && cell.max_element() < 7, "in {cell} on {attributes}");
        }
        assert!(travelled > 10_000.0, "stuck on {attributes}");
    }
}
