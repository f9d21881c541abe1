//! macroquad's own drawing and UI: under the scene, in its world, and over it.

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Scene, Stage};

const SCENE: &str = r##"Scene(
    cameras: [(name: "main", clear: "transparent", zoom: 1.5, rotation: 10)],
    nodes: [(name: "card", position: (480, 270), shape: (rect: (260, 120), radius: 20, color: "#f6e7cf"),
             text: (text: "limn2d", size: 48, color: "#4a3028"))],
)"##;

fn main() {
    limn2d::run("With macroquad", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut stage = Stage::new(Scene::from_ron(SCENE)?);
    let card = stage.scene.find("card")?;
    loop {
        clear_background(DARKBLUE);
        draw_circle(screen_width() / 2.0, screen_height() / 2.0, 160.0, BLUE);

        stage.draw();

        set_camera(&stage.camera("main")?);
        if let Some(Rect { x, y, w, h }) = stage.scene.bounds(card) {
            draw_rectangle_lines(x, y, w, h, 4.0, GOLD);
        }
        set_default_camera();

        draw_text("The gold box is drawn by macroquad, in world units.", 20.0, screen_height() - 20.0, 28.0, WHITE);
        if limn2d::macroquad::ui::root_ui().button(vec2(20.0, 20.0), "Turn the camera") {
            stage.scene.camera_mut("main")?.rotation += 15.0;
        }
        next_frame().await;
    }
}
