//! Outline styles, changed from Rust. Space goes to the next; the pointer carries the fox behind the trees.

use limn2d::macroquad::prelude::*;
use limn2d::{Corners, Effect, Outline, Overlap, Result, Show, Stage};

fn main() {
    limn2d::run("Outlines", (960, 540), show());
}

async fn show() -> Result<()> {
    let plain = || Outline { color: GOLD, width: 4.0, ..Outline::default() };
    let mut styles = [
        ("plain", plain()),
        ("wide", Outline { width: 32.0, ..plain() }),
        ("gap", Outline { gap: 6.0, ..plain() }),
        ("softness", Outline { width: 1.0, softness: 24.0, ..plain() }),
        ("corners: Square", Outline { corners: Corners::Square, ..plain() }),
        ("overlap: Separate", Outline { overlap: Overlap::Separate, ..plain() }),
        ("show: Visible", Outline { show: Show::Visible, ..plain() }),
        ("show: Hidden, with a fill", Outline { show: Show::Hidden, fill: Some(GOLD.with_alpha(0.4)), ..plain() }),
    ];
    let mut stage = Stage::load("scenes/forest.ron").await?;
    let fox = stage.scene.find("fox")?;
    stage.scene[fox].outline = Some(Box::default());
    loop {
        if is_key_pressed(KeyCode::Space) {
            styles.rotate_left(1);
        }
        let (name, style) = &styles[0];
        stage.scene.camera_mut("main")?.effects = vec![Effect::Outline(style.clone())];
        stage.scene[fox].position = stage.screen_to_world("main", mouse_position())?;
        stage.update(get_frame_time());
        stage.draw();
        draw_text(name, 20.0, screen_height() - 20.0, 32.0, WHITE);
        next_frame().await;
    }
}
