//! Opens a scene, and outlines the fox while the pointer is on it.

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Stage};

fn main() {
    limn2d::run("Hello", (960, 540), hello());
}

async fn hello() -> Result<()> {
    let mut stage = Stage::load("scenes/forest.ron").await?;
    let fox = stage.scene.find("fox")?;
    loop {
        let hovered = stage.screen().pick_all(mouse_position()).contains(&fox);
        stage.scene[fox].outline = hovered.then(Box::default);
        stage.update(get_frame_time());
        stage.draw();
        next_frame().await;
    }
}
