//! What maps look like.

use limn2d::macroquad::math::{Vec2, ivec2, vec2};
use limn2d::{Image, Node, Scene, Shape, Tile};

use super::{CLEAR, Folder, RED, SQUARES, Texel, coded, csv_layer, draw, png, tmx};

#[track_caller]
fn assert_picture(picture: &Image, expected: impl Fn(u32, u32) -> Texel) {
    for (x, y) in (0..64).flat_map(|y| (0..64).map(move |x| (x, y))) {
        assert_eq!(picture.pixel(x, y), expected(x, y), "at ({x}, {y})");
    }
}

fn picture(attributes: &str, tiles: &str, layers: &str) -> Image {
    draw(&Folder::new().map(&tmx(attributes, tiles, layers)).unwrap())
}

#[test]
fn all_eight_flips_of_a_tile_are_drawn() {
    let gids: Vec<_> = (0..8).map(|flips| 2 | flips << 29).collect();
    assert_picture(&picture(SQUARES, "", &csv_layer(8, &gids)), |x, y| {
        let mirrored = |at: u32, bit: u32| if (x / 8) & bit == 0 { at } else { 7 - at };
        let (u, v) = (mirrored(x % 8, 4), mirrored(y % 8, 2));
        let (u, v) = if (x / 8) & 1 == 0 { (u, v) } else { (v, u) };
        if y < 8 { coded(8 + u, v) } else { CLEAR }
    });
}

#[test]
fn large_tiles_stand_on_their_cell_and_overlap_in_render_order() {
    for (order, top) in [("right-down", (1, 1)), ("right-up", (1, 0)), ("left-down", (0, 1)), ("left-up", (0, 0))] {
        let grid = format!(
            r#"orientation="orthogonal" renderorder="{order}" width="2" height="2" tilewidth="4" tileheight="4""#
        );
        let drawn = picture(&grid, r#"<tileoffset x="1" y="6"/>"#, &csv_layer(2, &[1, 2, 5, 6]));
        // All four cover (5, 6). The one in cell (x, y) has its top left at (4x + 1, 4y + 2).
        assert_eq!(drawn.pixel(5, 6), coded(4 * top.0 + 4, 4 * top.1 + 4), "{order}");
    }
}

#[test]
fn cells_lie_where_each_orientation_puts_them() {
    for (grid, corners) in [
        (r#""isometric""#, [(8, 0), (16, 4), (0, 4), (8, 8)]),
        (r#""staggered" staggeraxis="y" staggerindex="odd""#, [(0, 0), (16, 0), (8, 4), (24, 4)]),
        (r#""staggered" staggeraxis="x" staggerindex="even""#, [(0, 4), (8, 0), (0, 12), (8, 8)]),
        (r#""hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="4""#, [(8, 0), (24, 0), (0, 6), (16, 6)]),
        (r#""hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="8""#, [(0, 0), (12, 4), (0, 8), (12, 12)]),
    ] {
        let attributes = format!(r#"orientation={grid} width="2" height="2" tilewidth="16" tileheight="8""#);
        let drawn = picture(&attributes, "", &csv_layer(2, &[1, 2, 3, 4]));
        assert_eq!(corners.map(|(x, y)| drawn.pixel(x, y)), [0, 8, 16, 24].map(|x| coded(x, 0)), "{grid}");
    }
}

#[test]
fn tiles_on_diamonds_of_odd_sizes_are_crisp() {
    let diamonds = r#"orientation="isometric" width="2" height="1" tilewidth="17" tileheight="9""#;
    let drawn = picture(diamonds, "", &csv_layer(2, &[0, 1]));
    assert_picture(
        &drawn,
        |x, y| if (9..17).contains(&x) && (6..14).contains(&y) { coded(x - 9, y - 6) } else { CLEAR },
    );
}

#[test]
fn objects_are_picked_and_outlined() {
    let objects = r#"<object name="chest" gid="1" x="20" y="28"/><object name="exit" x="40" y="40" width="9" height="9"/>
        <object x="0" y="0" width="64" height="64"/>"#;
    let layers = csv_layer(1, &[1]) + &format!("<objectgroup>{objects}</objectgroup>");
    let ron = r#"(size: (64, 64), nodes: [(tilemap: "map.tmx")])"#;
    let mut scene = Folder::new().with("map.tmx", tmx(SQUARES, "", &layers)).scene(ron).unwrap();
    let picked = [4.0, 24.0, 44.0, 60.0].map(|at| scene.name(scene.on_screen(scene.size).pick((at, at))?));
    assert_eq!(picked, [Some("ground"), Some("chest"), Some("exit"), None]);
    for name in ["chest", "exit"] {
        let id = scene.find(name).unwrap();
        scene[id].set_outline(RED.into(), 2.0);
        scene[id].opacity = 1.0;
    }
    let drawn = draw(&scene);
    assert_eq!([drawn.pixel(19, 24), drawn.pixel(39, 44), drawn.pixel(44, 44)], [RED, RED, [0, 0, 0, 255]]);
}

#[test]
fn margins_spacing_and_colour_keys_are_honoured() {
    let map = tmx(SQUARES, "", &csv_layer(1, &[5]));
    let map = map.replace("name=\"main\"", r#"margin="1" spacing="2""#).replace("<image", r#"<image trans="575763""#);
    let drawn = draw(&Folder::new().map(&map).unwrap());
    assert_picture(&drawn, |x, y| if x < 8 && y < 8 && (x, y) != (0, 0) { coded(11 + x, 11 + y) } else { CLEAR });
}

const BLINKING: &str = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="300"/></animation></tile>"#;

#[test]
fn tiles_and_tile_objects_are_animated() {
    let layers = csv_layer(1, &[1]) + r#"<objectgroup><object gid="1" x="8" y="8"/></objectgroup>"#;
    let mut scene = Folder::new().map(&tmx(SQUARES, BLINKING, &layers)).unwrap();
    for (seconds, x) in [(0.05, 8), (0.1, 16), (0.2, 16), (0.1, 8)] {
        scene.update(seconds);
        let drawn = draw(&scene);
        assert_eq!([drawn.pixel(0, 0), drawn.pixel(8, 0)], [coded(x, 0); 2]);
    }
}

#[test]
fn an_image_layer_repeats_along_the_axes_it_names() {
    let drawn = picture(
        SQUARES,
        "",
        r#"<imagelayer offsetx="5" offsety="3" repeatx="1"><image source="sheet.png"/></imagelayer>"#,
    );
    assert_picture(&drawn, |x, y| if (3..35).contains(&y) { coded((x + 27) % 32, y - 3) } else { CLEAR });
}

#[test]
fn tile_objects_are_aligned_flipped_and_turned_and_shapes_are_not_drawn() {
    let objects = r#"<object gid="2147483649" x="0.3" y="7.6"/><object gid="1" x="20" y="0" rotation="90"/>
        <object name="zone" x="0" y="0" width="50" height="50"/><object x="9" y="9"><polygon points="0,0 30,0 0,30"/></object>"#;
    assert_picture(&picture(SQUARES, "", &format!("<objectgroup>{objects}</objectgroup>")), |x, y| match (x, y) {
        (0..8, 0..8) => coded(7 - x, y),
        (20..28, 0..8) => coded(y, 27 - x),
        _ => CLEAR,
    });
}

#[test]
fn objects_are_sorted_with_the_games_own_nodes() {
    let map = tmx(SQUARES, "", r#"<objectgroup name="things"><object gid="1" x="0" y="8"/></objectgroup>"#);
    let mut scene = Folder::new().map(&map).unwrap();
    let red = Node::new(Shape::rect(Vec2::splat(30.0), RED.into()));
    let hero = scene.spawn_in(scene.find("things").unwrap(), red).unwrap();
    for (y, on_top) in [(7.0, coded(4, 4)), (9.0, RED)] {
        scene[hero].position.y = y;
        assert_eq!(draw(&scene).pixel(4, 4), on_top);
    }
}

#[test]
fn there_are_no_seams_at_any_zoom_or_camera_position() {
    // A red tile among green neighbours, in every flip.
    let sheet = png(32, 32, |x, y| if (8..16).contains(&x) && (8..16).contains(&y) { RED } else { [0, 255, 0, 255] });
    let mut random = fastrand::Rng::with_seed(4);
    let gids: Vec<_> = (0..90_000).map(|_| 6 | random.u32(..8) << 29).collect();
    let mut scene = Folder::new().with("sheet.png", sheet).map(&tmx(SQUARES, "", &csv_layer(300, &gids))).unwrap();
    let mut headless = limn2d::Headless::new().unwrap();
    for round in 0..60 {
        scene.filter = if round % 2 == 0 { limn2d::Filter::Linear } else { limn2d::Filter::Nearest };
        let camera = &mut scene.cameras[0];
        camera.position = vec2(random.f32(), random.f32()) * 400.0 + 1000.0;
        camera.zoom = 0.07 * 150_f32.powf(random.f32());
        camera.rotation = if round % 3 == 0 { random.f32() * 360.0 } else { 0.0 };
        assert_picture(&headless.render(&scene, 64, 64).unwrap(), |_, _| RED);
    }
}

#[test]
fn a_saved_map_looks_the_same_with_its_changes() {
    let others = r##"<imagelayer offsety="30" repeatx="1" opacity="0.5"><image source="sheet.png" trans="0a0a63"/></imagelayer>
        <objectgroup tintcolor="#ff8080"><object name="a" gid="2147483649" x="30" y="20" width="16" height="9" rotation="15"/>
        <object name="a" gid="4" x="40" y="9"/><object name="gone" gid="5" x="50" y="50"/><object width="9" height="9"><ellipse/></object>
        <object x="2" y="40" width="60" height="20"><text halign="right">Hi</text></object></objectgroup>"##;
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write("sheet.png", &png(32, 32, coded));
    write("map.tmx", tmx(SQUARES, BLINKING, &(csv_layer(2, &[1, 2, 3, 4]) + others)).as_bytes());
    write("scene.ron", br#"(size: (64, 64), nodes: [(tilemap: (file: "map.tmx"), children: [(shape: (circle: 3))])])"#);
    let read = |name: &str| Scene::read(folder.path().join(name), &mut limn2d::Files::default()).unwrap();

    let mut scene = read("scene.ron");
    scene.update(0.2);
    scene.despawn(scene.find("gone").unwrap());
    let ground = scene.tiles_mut(scene.find("ground").unwrap()).unwrap();
    ground.set(ivec2(1, 0), None).unwrap();
    ground.set(ivec2(0, 1), Tile::from_gid(7 | 5 << 29)).unwrap();
    ground.set(ivec2(3, 2), Tile::new(9)).unwrap();
    let mut painted = limn2d::TileLayer::new(ground.tileset());
    painted.set(ivec2(6, 3), Tile::new(11)).unwrap();
    painted.tint = [0, 255, 255, 200].into();
    scene.spawn(painted);
    scene.save(folder.path().join("saved.ron")).unwrap();
    let before = draw(&scene);
    assert_picture(&draw(&read("saved.ron")), |x, y| before.pixel(x, y));
}
