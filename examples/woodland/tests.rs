//! Plays the game with a gamepad.

use limn2d::macroquad::prelude::*;
use limn2d::{Control, Controls, Device, Files, InputEvent, NodeId, Scene, Store};

use crate::game::{DAYLIGHT_SECONDS, Game, Outcome, REACH};

const STEP: f32 = 1.0 / 60.0;

struct Player {
    scene: Scene,
    game: Game,
    controls: Controls,
    saves: tempfile::TempDir,
}

impl Player {
    fn new() -> Self {
        let (scene, saves) = (Scene::read(crate::SCENE, &mut Files::default()).unwrap(), tempfile::tempdir().unwrap());
        let game = Game::new(&scene, Store::at(saves.path())).unwrap();
        let mut player = Self { scene, game, controls: Controls::default(), saves };
        player.act();
        player
    }

    fn step(&mut self, stick: Vec2, seconds: f32) {
        for (control, push) in
            Control::LeftStick.directions().unwrap().into_iter().zip([-stick.x, stick.x, -stick.y, stick.y])
        {
            self.controls.feed(InputEvent::Button(Device::Pad(0), control, push));
        }
        self.controls.update(&self.scene, seconds);
        self.game.update(&mut self.scene, &self.controls, seconds).unwrap();
        self.scene.update(seconds);
        self.game.show(&mut self.scene).unwrap();
    }

    /// Presses the button, and again until the owl has had its say.
    fn act(&mut self) {
        self.controls.tap(Control::PadSouth);
        self.step(Vec2::ZERO, STEP);
        if self.game.dialogue.is_open() {
            self.act();
        }
    }

    fn position(&self) -> Vec2 {
        self.scene[self.game.hero].position
    }

    fn walk_to(&mut self, thing: NodeId) {
        let sides =
            [Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y].map(|side| self.scene[thing].position + side * (REACH - 16.0));
        for point in sides.into_iter().find_map(|side| self.scene.path(self.position(), side, 12.0)).unwrap() {
            while self.position().distance(point) > 3.0 && self.game.outcome.is_none() {
                self.step((point - self.position()).normalize(), STEP);
            }
        }
    }

    fn nearest(&self, among: Vec<NodeId>) -> NodeId {
        let showing = among.into_iter().filter(|&id| self.scene[id].visible);
        showing.min_by_key(|&id| self.scene[id].position.distance(self.position()) as i32).unwrap()
    }
}

#[test]
fn every_lantern_can_be_lit_before_night() {
    let mut player = Player::new();
    while player.game.outcome.is_none() {
        let wanted = match (&player.game.unlit[..], &player.game.basket[..]) {
            ([], _) => vec![player.scene.find("cottage").unwrap()],
            (_, []) => player.scene.tagged("glowcap"),
            (lanterns, _) => lanterns.to_vec(),
        };
        player.walk_to(player.nearest(wanted));
        player.act();
    }
    player.act();
    assert_eq!(player.game.outcome, Some(Outcome::Won), "a second press must not hide the win");
    assert_eq!(player.scene.node("tally").unwrap().text.as_ref().unwrap().string, "5 / 5");
    assert!(Store::at(player.saves.path()).load::<u32>("best").unwrap() > Some(0));
    player.step(Vec2::ZERO, 2.0);
    player.act();
    assert_eq!((player.game.outcome, player.game.unlit.len()), (None, 5));
}

#[test]
fn only_what_is_in_reach_is_outlined() {
    let mut player = Player::new();
    for name in ["owl", "cottage"] {
        let thing = player.scene.find(name).unwrap();
        player.walk_to(thing);
        assert_eq!(Vec::from_iter(player.scene.nodes().filter(|&id| player.scene[id].outline.is_some())), [thing]);
    }
    player.act();
    assert_eq!(player.game.outcome, None, "the door opened with the lanterns unlit");
}

#[test]
fn night_falls_on_a_dawdler() {
    let mut player = Player::new();
    player.step(Vec2::ZERO, DAYLIGHT_SECONDS);
    assert_eq!(player.game.outcome, Some(Outcome::Lost));
}
