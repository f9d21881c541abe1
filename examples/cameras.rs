//! A camera that follows within bounds, over endless parallax backdrops. Arrow keys run and zoom; Space shakes.

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Scene, Stage, key_axis};

const SCENE: &str = r#"Scene(
    size: (480, 270), fit: Integer, filter: Nearest,
    layers: ["SKY", "FAR", "NEAR"],
    cameras: [(name: "main", parallax: {"SKY": 0, "FAR": (0.2, 1), "NEAR": (0.5, 1)}, bounds: (0, 0, 2000, 270),
               follow: (node: "wizard", smoothing: 0.3, dead_zone: (60, 0)))],
    nodes: [
        (layers: ["SKY"], position: (240, 135), sprite: (image: "assets/duel/sky.png", repeat: X)),
        (layers: ["FAR"], position: (240, 135), sprite: (image: "assets/duel/mountains.png", repeat: X)),
        (layers: ["NEAR"], position: (240, 135), sprite: (image: "assets/duel/ruins.png", repeat: X)),
        (position: (0, 262), sprite: (image: "assets/duel/grass.png", repeat: X)),
        (name: "wizard", position: (240, 254),
         sprite: (image: "assets/duel/wizard_red.png", grid: (16, 24), anchor: (0.5, 1),
                  animations: {"idle": (frames: [0, 1], fps: 2), "run": (frames: [2, 3, 4, 5])})),
    ],
)"#;

fn main() {
    limn2d::run("Cameras", (960, 540), show());
}

async fn show() -> Result<()> {
    let mut stage = Stage::new(Scene::from_ron(SCENE)?);
    let wizard = stage.scene.find("wizard")?;
    loop {
        let (seconds, run) = (get_frame_time(), key_axis(KeyCode::Left, KeyCode::Right));
        let node = &mut stage.scene[wizard];
        node.position.x = (node.position.x + 120.0 * run * seconds).clamp(8.0, 1992.0);
        if run != 0.0 {
            node.scale.x = run;
        }
        stage.scene.animate(wizard)?.play(if run == 0.0 { "idle" } else { "run" })?;

        let camera = stage.scene.camera_mut("main")?;
        camera.zoom = (camera.zoom + key_axis(KeyCode::Down, KeyCode::Up) * seconds).clamp(1.0, 3.0);
        if is_key_pressed(KeyCode::Space) {
            camera.shake(6.0, 0.5);
        }
        stage.update(seconds);
        stage.draw();
        next_frame().await;
    }
}
