//! Duel, a split-screen game in pixel art: two wizards with five hearts each. A gem restores one.
//!
//! Red runs with A and D, jumps (twice) with W and casts with S. The computer plays Blue until an arrow key is pressed.

mod computer;
mod game;
#[cfg(test)]
mod tests;
mod wizard;

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Stage, key_axis};

use self::computer::Computer;
use self::game::Game;
use self::wizard::Input;

const SCENE: &str = "scenes/duel/duel.ron";
const RED_KEYS: [KeyCode; 4] = [KeyCode::A, KeyCode::D, KeyCode::W, KeyCode::S];
const BLUE_KEYS: [KeyCode; 4] = [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down];

fn main() {
    limn2d::run("Duel", (960, 540), play());
}

async fn play() -> Result<()> {
    let mut stage = Stage::load(SCENE).await?;
    let start = stage.scene.clone();
    let mut game = Game::new(&stage.scene)?;
    let mut computer = Some(Computer::default());
    let mut begun = false;
    loop {
        if game.winner.is_some() && is_key_pressed(KeyCode::Space) {
            stage.scene = start.clone();
            game = Game::new(&stage.scene)?;
        }
        computer.take_if(|_| BLUE_KEYS.into_iter().any(is_key_pressed));
        begun |= RED_KEYS.into_iter().any(is_key_pressed);
        let seconds = get_frame_time().min(0.05);
        let blue = match &mut computer {
            Some(computer) if begun => computer.play(&stage.scene, &game.wizards[1], &game.wizards[0], seconds),
            Some(_) => Input::default(),
            None => {
                stage.scene.node_mut("blue hint")?.set_text("Left Right run    Up jump    Down cast");
                read_keys(BLUE_KEYS)
            }
        };
        game.update(&mut stage.scene, [read_keys(RED_KEYS), blue], seconds)?;
        stage.update(seconds);
        stage.draw();
        next_frame().await;
    }
}

fn read_keys([left, right, jump, cast]: [KeyCode; 4]) -> Input {
    Input { run: key_axis(left, right), jump: is_key_pressed(jump), cast: is_key_down(cast) || is_key_pressed(cast) }
}
