//! Plays the game by clicking on a screen that is not the design size.

use limn2d::macroquad::prelude::*;
use limn2d::{Control, Controls, Files, InputEvent, Scene};

use crate::game::{CANDLE_SECONDS, Game, Outcome};

const WINDOW: Vec2 = vec2(1600.0, 900.0);
const LIGHT_THE_CANDLE: [&str; 5] = ["painting", "matches", "ladder", "matches", "candle"];

struct Player {
    scene: Scene,
    game: Game,
    controls: Controls,
}

impl Player {
    fn new() -> Self {
        let scene = Scene::read(crate::SCENE, &mut Files::default()).unwrap();
        Self { game: Game::new(&scene), scene, controls: Controls::default() }
    }

    fn frame(&mut self, seconds: f32) {
        self.controls.update(&self.scene, seconds);
        self.game.update(&mut self.scene, &self.controls, WINDOW, seconds).unwrap();
        self.scene.update(seconds);
    }

    fn click_at(&mut self, point: Vec2, seconds: f32) {
        self.controls.feed(InputEvent::Pointer(self.scene.on_screen(WINDOW).world_to_screen("room", point).unwrap()));
        self.controls.tap(Control::MouseLeft);
        self.frame(seconds);
    }

    /// Clicks each in turn, somewhere down its middle, and waits for things to settle.
    fn click(&mut self, names: &[&str]) {
        for name in names {
            let (id, screen) = (self.scene.find(name).unwrap(), self.scene.on_screen(WINDOW));
            let art = self.scene.bounds(id).unwrap_or_else(|| panic!("{name} is not showing"));
            let mut points = (2..art.h as i32).map(|y| vec2(art.center().x, art.y + y as f32));
            let point = points
                .find(|&point| screen.pick_tagged(screen.world_to_screen("room", point).unwrap(), "thing") == Some(id));
            self.click_at(point.unwrap_or_else(|| panic!("{name} cannot be clicked")), 2.0);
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
    for outcome in [Some(Outcome::Won), Some(Outcome::Won), None] {
        player.click_at(vec2(724.0, 420.0), 0.7);
        assert_eq!(player.game.outcome, outcome, "a double click must not hide the win");
    }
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
    player.frame(CANDLE_SECONDS);
    assert_eq!(player.game.outcome, Some(Outcome::Lost));
}

#[test]
fn the_music_box_is_taken_by_its_middle_and_stays_in_hand_after_a_miss() {
    let mut player = Player::new();
    player.click(&LIGHT_THE_CANDLE);
    for _ in ["from the room", "from the bag"] {
        player.click_at(player.scene.bounds(player.scene.find("music box").unwrap()).unwrap().center(), 2.0);
    }
    player.click_at(vec2(5.0, 5.0), 1.0);
    player.click(&["cage"]);
    assert_eq!(player.caption(), "Not a note. It needs winding.");
}

#[test]
fn a_gamepad_points_and_clicks() {
    let mut player = Player::new();
    player.controls.feed(InputEvent::Pointer(WINDOW / 2.0));
    player.controls.set(Control::DPadUp, true);
    player.frame(0.4);
    player.controls.set(Control::DPadUp, false);
    player.controls.tap(Control::PadSouth);
    player.frame(0.1);
    assert!(player.caption().starts_with("As I straighten it"));
}
