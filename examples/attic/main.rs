//! Attic, a point-and-click game: open the sea chest before the candle burns out.
//!
//! Click things to look at them or take them. Click something in the bag to hold it, then click what to use it on.
//! A gamepad or the arrow keys move a cursor.

mod game;
#[cfg(test)]
mod tests;

use limn2d::macroquad::prelude::*;
use limn2d::{Audio, Controls, Result, Stage};

use self::game::Game;

const SCENE: &str = "scenes/attic/attic.ron";

fn main() {
    limn2d::run("Attic", (960, 620), play());
}

async fn play() -> Result<()> {
    let mut stage = Stage::load(SCENE).await?;
    let (mut controls, mut audio) = (Controls::default(), Audio::open());
    let mut game = Game::new(&stage.scene);
    loop {
        let seconds = get_frame_time().min(0.1);
        controls.poll(&stage.scene);
        game.update(&mut stage.scene, &controls, vec2(screen_width(), screen_height()), seconds)?;
        stage.update(seconds);
        audio.play_music(&stage.scene, if game.sung { "bluebird" } else { "theme" }, 2.0)?;
        audio.update(&mut stage.scene);
        stage.draw();
        controls.draw();
        next_frame().await;
    }
}
