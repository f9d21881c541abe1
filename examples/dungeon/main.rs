//! Ember Crown, a dungeon game: carry a torch through two levels, and take the crown.
//!
//! Walk with the arrow keys or WASD, throw embers with Space, and pause with Esc. A gamepad or a touch screen works too.

mod game;
mod level;
mod monster;
mod screens;
#[cfg(test)]
mod tests;

use limn2d::macroquad::prelude::*;
use limn2d::{Audio, Controls, Result, Stage, Store, Transition, Ui};

use crate::game::{Game, TITLE};

/// After a longer frame the game slows down, so that a hitch cannot kill the hero.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

fn main() {
    limn2d::run("Ember Crown", (960, 540), play());
}

async fn play() -> Result<()> {
    let mut stage = Stage::load(TITLE).await?;
    let (mut controls, mut ui, mut audio) = (Controls::default(), Ui::default(), Audio::open());
    let mut game = Game::new(Store::open("limn2d-dungeon")?);
    game.enter(&mut stage.scene, &mut ui)?;
    audio.play_music(&stage.scene, "theme", 2.0)?;
    loop {
        let seconds = get_frame_time().min(LONGEST_FRAME_SECONDS);
        if stage.reload_if_changed() {
            game.enter(&mut stage.scene, &mut ui)?;
        }
        controls.poll(&stage.scene);
        ui.poll(&mut stage.scene, &controls)?;
        let next_scene = game.update(&mut stage.scene, &controls, &mut ui, seconds)?;
        audio.set_volume("music", game.save.music);
        audio.set_volume("effects", game.save.effects);
        audio.update(&mut stage.scene);
        if let Some(path) = next_scene {
            stage.go_to(path, Transition::fade(BLACK, 0.6)).await?;
            game.enter(&mut stage.scene, &mut ui)?;
        }
        stage.update(seconds);
        stage.draw();
        if game.page.is_none() {
            controls.draw();
        }
        next_frame().await;
    }
}
