//! limn2d's side of the browser benchmark: each frame moves every sprite of the scene in `scene.txt`, and draws it.

use limn2d::Stage;
use limn2d::macroquad::prelude::{load_string, next_frame};

fn main() {
    limn2d::run("Benchmark", (1920, 1080), draw_for_ever());
}

async fn draw_for_ever() -> Result<(), Box<dyn std::error::Error>> {
    let mut stage = Stage::load(load_string("scene.txt").await?).await?;
    let sprites: Vec<_> = stage.scene.children(None).collect();
    let mut step = 1.0;
    loop {
        sprites.iter().for_each(|&id| stage.scene[id].position.x += step);
        step = -step;
        stage.update(1.0 / 60.0);
        stage.draw();
        next_frame().await;
    }
}
