//! Anti-aliased shapes, a nine-slice panel and a tiled sprite. Each is picked and outlined as a sprite is.

use limn2d::macroquad::prelude::*;
use limn2d::{Image, Layout, Node, Result, Scene, Shape, Sprite, Stage};

fn main() {
    limn2d::run("Shapes", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut scene = Scene::default();
    scene.camera_mut("main")?.clear = Some(Color::from_hex(0x1d2440));
    let spoke = |n: i32| Vec2::from_angle((n as f32 * 36.0).to_radians()) * if n % 2 == 0 { 75.0 } else { 32.0 };
    let shapes = [
        Shape::rect(vec2(110.0, 110.0), SKYBLUE),
        Shape::rounded(vec2(140.0, 90.0), 24.0, PINK),
        Shape::circle(60.0, LIME),
        Shape::polygon(&Vec::from_iter((0..10).map(spoke)), GOLD),
        Shape::line(&[vec2(-60.0, 40.0), vec2(-20.0, -40.0), vec2(20.0, 40.0), vec2(60.0, -40.0)], 14.0, ORANGE),
    ];
    let place = |(column, shape)| scene.spawn(Node::new(shape).at(120.0 + 180.0 * column as f32, 140.0));
    let shapes: Vec<_> = shapes.into_iter().enumerate().map(place).collect();

    let size = vec2(360.0, 160.0);
    for (x, file, layout) in [
        (260.0, "assets/woodland/panel.png", Layout::Sliced { size, borders: [16.0; 4] }),
        (700.0, "assets/duel/stone.png", Layout::Tiled(size)),
    ] {
        let sprite = Sprite { layout: Some(layout.into()), ..Sprite::new(Image::load(file).await?) };
        scene.spawn(Node::new(sprite).at(x, 390.0));
    }

    let (mut stage, mut hovered) = (Stage::new(scene), None);
    loop {
        for &shape in &shapes {
            stage.scene[shape].rotation += 20.0 * get_frame_time();
        }
        let picked = stage.pick(mouse_position());
        stage.scene.move_outline(&mut hovered, picked);
        stage.draw();
        next_frame().await;
    }
}
