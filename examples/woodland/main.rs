//! Woodland, a top-down game: light five lanterns and get home before night falls.
//!
//! Walk with the arrow keys or WASD. Space picks, lights and talks. A gamepad or a touch screen works too.

mod dialogue;
mod game;
mod shades;
#[cfg(test)]
mod tests;

use limn2d::macroquad::prelude::*;
use limn2d::{Audio, Controls, FixedStep, Result, Stage, Store};

use self::game::Game;

const SCENE: &str = "scenes/woodland/woodland.ron";

fn main() {
    limn2d::run("Woodland", (960, 540), play());
}

async fn play() -> Result<()> {
    let mut stage = Stage::load(SCENE).await?;
    let (mut controls, mut clock, mut audio) = (Controls::default(), FixedStep::default(), Audio::open());
    let mut game = Game::new(&stage.scene, Store::open("limn2d-woodland")?)?;
    audio.play_music(&stage.scene, "theme", 2.0)?;
    loop {
        clock.run(&mut stage.scene, get_frame_time(), |scene, seconds| {
            controls.poll(scene);
            game.update(scene, &controls, seconds)
        })?;
        stage.update(get_frame_time());
        game.show(&mut stage.scene)?;
        audio.update(&mut stage.scene);
        stage.draw();
        controls.draw();
        next_frame().await;
    }
}
