//! Duel, a split-screen game in pixel art: two wizards with five hearts each. A gem restores one.
//!
//! Red runs with A and D, jumps (twice) with W and casts with S, or plays by the first gamepad or by touch.
//! The computer plays Blue while nobody uses the arrow keys or a second gamepad.

mod computer;
mod game;
#[cfg(test)]
mod tests;
mod wizard;

use limn2d::macroquad::prelude::*;
use limn2d::{Audio, Controls, FixedStep, Result, Stage};

use self::game::Game;

const SCENE: &str = "scenes/duel/duel.ron";

fn main() {
    limn2d::run("Duel", (960, 540), play());
}

async fn play() -> Result<()> {
    let mut stage = Stage::load(SCENE).await?;
    let (mut controls, mut clock, mut audio) = (Controls::default(), FixedStep::default(), Audio::open());
    let mut game = Game::new(&stage.scene)?;
    audio.play_music(&stage.scene, "theme", 1.0)?;
    loop {
        clock.run(&mut stage.scene, get_frame_time(), |scene, seconds| {
            controls.poll(scene);
            game.update(scene, &controls, seconds)
        })?;
        stage.update(get_frame_time());
        audio.update(&mut stage.scene);
        stage.draw();
        controls.draw();
        next_frame().await;
    }
}
