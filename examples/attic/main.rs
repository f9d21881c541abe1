//! Attic, a point-and-click game: open the sea chest before the candle burns out.
//!
//! Click things to look at them or take them. Click something in the bag to hold it, then click what to use it on.

mod game;
#[cfg(test)]
mod tests;

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Stage};

use self::game::{Game, Pointer};

const SCENE: &str = "scenes/attic/attic.ron";

fn main() {
    limn2d::run("Attic", (960, 620), play());
}

async fn play() -> Result<()> {
    let mut stage = Stage::load(SCENE).await?;
    let start = stage.scene.clone();
    let mut game = Game::default();
    loop {
        let pointer =
            Pointer::new(stage.screen(), mouse_position().into(), is_mouse_button_pressed(MouseButton::Left))?;
        let seconds = get_frame_time().min(0.1);
        if game.outcome.is_some() && pointer.clicked {
            (stage.scene, game) = (start.clone(), Game::default());
        } else {
            game.update(&mut stage.scene, pointer, seconds)?;
        }
        stage.update(seconds);
        stage.draw();
        next_frame().await;
    }
}
