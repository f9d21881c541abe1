//! The program that `limn2d web SCENE` builds: the viewer, for a browser. `scene.txt` holds the scene's path.

mod hover;
mod navigation;

use limn2d::Stage;
use limn2d::macroquad::prelude::{get_frame_time, load_string, next_frame};

fn main() {
    limn2d::run("limn2d", (960, 540), show());
}

async fn show() -> Result<(), Box<dyn std::error::Error>> {
    let path = load_string("scene.txt").await.map_err(|_| "scene.txt: the server did not send this file")?;
    let mut stage = Stage::load(path).await?;
    let mut navigation = navigation::Navigation::default();
    loop {
        stage.update(get_frame_time());
        navigation.update(&mut stage);
        hover::with_outline(&mut stage, Stage::draw);
        next_frame().await;
    }
}
