//! Prefabs that carry the game's own data, and an animated atlas. Click to add a walker; they leave at the edge.

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Scene, Stage};

const SCENE: &str = r##"Scene(
    cameras: [(name: "main", clear: "#74ad62")],
    prefabs: {
        "stroller": (scale: 2, tags: ["walker"], data: (pace: 60),
                     sprite: (atlas: "assets/woodland/hero.json", animation: "walk_side", anchor: (0.5, 1))),
        "runner": (prefab: "stroller", data: (pace: 180), outline: (color: "white"), sprite: (speed: 2)),
    },
    nodes: [(name: "crowd", y_sort: true, children: [
        (prefab: "stroller", position: (100, 260)),
        (prefab: "runner", position: (0, 420)),
        (position: (480, 340), scale: 1.5, sprite: (image: "assets/woodland/oak.png", anchor: (0.5, 1))),
    ])],
)"##;

#[derive(serde::Deserialize)]
struct Walker {
    pace: f32,
}

fn main() {
    limn2d::run("Prefabs", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut stage = Stage::new(Scene::from_ron(SCENE)?);
    let crowd = stage.scene.find("crowd")?;
    loop {
        if is_mouse_button_pressed(MouseButton::Left) {
            let position = stage.screen_to_world("main", mouse_position())?;
            stage.scene.spawn_prefab(["stroller", "runner"][rand::gen_range(0, 2)], crowd, position)?;
        }
        for id in stage.scene.tagged("walker") {
            let Walker { pace } = stage.scene.data(id)?;
            stage.scene[id].position.x += pace * get_frame_time();
            if stage.scene[id].position.x > 1000.0 {
                stage.scene.despawn(id);
            }
        }
        stage.update(get_frame_time());
        stage.draw();
        next_frame().await;
    }
}
