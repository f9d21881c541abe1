//! Plays the game by clicking on a screen that is not the design size.

use limn2d::macroquad::prelude::*;
use limn2d::{Files, Scene};

use crate::game::{CANDLE_SECONDS, Game, Outcome, Pointer};

const WINDOW: Vec2 = vec2(1600.0, 900.0);
const LIGHT_THE_CANDLE: [&str; 5] = ["painting", "matches", "ladder", "matches", "candle"];

struct Player {
    scene: Scene,
    game: Game,
}

impl Player {
    fn new() -> Self {
        Self { scene: Scene::read(crate::SCENE, &mut Files::default()).unwrap(), game: Game::default() }
    }

    fn frame(&mut self, point: Vec2, clicked: bool, seconds: f32) {
        let pointer = Pointer::new(self.scene.on_screen(WINDOW), point, clicked).unwrap();
        self.game.update(&mut self.scene, pointer, seconds).unwrap();
        self.scene.update(seconds);
    }

    /// Clicks each in turn, somewhere down its middle, and waits for things to settle.
    fn click(&mut self, names: &[&str]) {
        for name in names {
            let (id, screen) = (self.scene.find(name).unwrap(), self.scene.on_screen(WINDOW));
            let art = self.scene.bounds(id).unwrap_or_else(|| panic!("{name} is not showing"));
            let points = (0..art.h as i32).map(|y| vec2(art.center().x, art.y + y as f32));
            let mut points = points.map(|point| screen.world_to_screen("room", point).unwrap());
            let point = points.find(|&point| screen.pick_tagged(point, "thing") == Some(id));
            self.frame(point.unwrap_or_else(|| panic!("{name} cannot be clicked")), true, 2.0);
        }
    }

    fn caption(&mut self) -> &str {
        &self.scene.node("caption").unwrap().text.as_ref().unwrap().string
    }
}

#[test]
fn the_chest_can_be_opened() {
    let mut player = Player::new();
    player.click(&LIGHT_THE_CANDLE);
    player.click(&["music box", "music box", "cage"]);
    assert_eq!(player.caption(), "Not a note. It needs winding.");
    player.click(&["trapdoor", "plant", "winder", "winder", "music box", "ladder", "music box", "cage", "key", "key"]);
    assert_eq!(player.game.outcome, None);
    player.click(&["chest"]);
    assert_eq!(player.game.outcome, Some(Outcome::Won));
}

#[test]
fn nothing_can_be_taken_in_the_dark() {
    let mut player = Player::new();
    player.click(&["ladder", "music box"]);
    assert_eq!(player.caption(), "It is too dark to make that out.");
    assert_eq!(player.scene.children(player.scene.find("bag").unwrap()).count(), 0);
}

#[test]
fn the_candle_burns_out() {
    let mut player = Player::new();
    player.click(&LIGHT_THE_CANDLE);
    player.frame(Vec2::ZERO, false, CANDLE_SECONDS);
    assert_eq!(player.game.outcome, Some(Outcome::Lost));
}
