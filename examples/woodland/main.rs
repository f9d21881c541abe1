//! Woodland, a top-down game: light five lanterns and get home before night falls.
//!
//! Walk with the arrow keys or WASD. Space picks, lights and talks.

mod dialogue;
mod game;
mod hero;
mod shades;
#[cfg(test)]
mod tests;

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Stage, key_axis};

use self::game::{Game, Input};

const SCENE: &str = "scenes/woodland/woodland.ron";

fn main() {
    limn2d::run("Woodland", (960, 540), play());
}

async fn play() -> Result<()> {
    let mut stage = Stage::load(SCENE).await?;
    let start = stage.scene.clone();
    let mut game = Game::new(&stage.scene)?;
    loop {
        let input = read_keys();
        if game.outcome.is_some() && input.act {
            stage.scene = start.clone();
            game = Game::new(&stage.scene)?;
        } else {
            let seconds = get_frame_time().min(0.1);
            game.update(&mut stage.scene, input, seconds)?;
            stage.update(seconds);
        }
        game.show(&mut stage.scene)?;
        stage.draw();
        next_frame().await;
    }
}

fn read_keys() -> Input {
    use KeyCode::{A, D, Down, Left, Right, S, Space, Up, W};
    let walk = vec2(key_axis(Left, Right) + key_axis(A, D), key_axis(Up, Down) + key_axis(W, S));
    Input { walk, act: is_key_pressed(Space) }
}
