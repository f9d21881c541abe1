//! Saving, and switching scenes. Click to plant toadstools; S saves the forest and L loads what was saved.

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Scene, Stage};

fn main() {
    limn2d::run("Saving", (960, 540), show());
}

async fn show() -> Result<()> {
    let path = std::env::temp_dir().join("limn2d-forest.ron");
    let mut stage = Stage::load("scenes/forest.ron").await?;
    stage.scene.save(&path)?;
    loop {
        if is_mouse_button_pressed(MouseButton::Left) {
            let position = stage.screen_to_world("main", mouse_position())?;
            let glade = stage.scene.parent(stage.scene.find("oak")?);
            stage.scene.spawn_prefab("toadstools", glade, position)?;
        }
        if is_key_pressed(KeyCode::S) {
            stage.scene.save(&path)?;
            println!("Saved {}", path.display());
        }
        if is_key_pressed(KeyCode::L) {
            stage.scene = Scene::load(&path).await?;
        }
        stage.update(get_frame_time());
        stage.draw();
        next_frame().await;
    }
}
