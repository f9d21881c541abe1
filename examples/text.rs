//! Text: wrapped, aligned, outlined, in three scripts, and crisp at any size.

use limn2d::macroquad::prelude::*;
use limn2d::{Node, Result, Scene, Stage, Text, TextAlign};

const PASSAGE: &str = "Lines break at spaces and after hyphens, and well-known pairs such as AV and To are kerned.";

fn main() {
    limn2d::run("Text", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut scene = Scene::default();
    scene.camera_mut("main")?.clear = Some(Color::from_hex(0x1d2440));
    let title = scene.spawn(Node::new(Text::new("limn2d", 96.0, GOLD)).at(480.0, 120.0));
    scene[title].set_outline(MAROON, 5.0);
    scene.spawn(Node::new(Text::new("Déjà vu · Καλημέρα κόσμε · Привет, мир", 34.0, SKYBLUE)).at(480.0, 280.0));
    for (x, align) in [(180.0, TextAlign::Left), (480.0, TextAlign::Center), (780.0, TextAlign::Right)] {
        let mut text = Text::new(PASSAGE, 20.0, WHITE);
        (text.wrap, text.align) = (Some(250.0), align);
        scene.spawn(Node::new(text).at(x, 420.0));
    }

    let mut stage = Stage::new(scene);
    loop {
        stage.scene[title].scale = Vec2::splat(1.2 + 0.6 * get_time().sin() as f32);
        stage.draw();
        next_frame().await;
    }
}
