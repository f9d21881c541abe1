//! Plays the game with the players' controls.

use limn2d::{Control, Controls, Device, Files, InputEvent, Scene};

use crate::computer::Computer;
use crate::game::{AWAY_SECONDS, Game};

const STEP: f32 = 1.0 / 60.0;

struct Match {
    scene: Scene,
    game: Game,
    controls: Controls,
}

impl Match {
    fn new() -> Self {
        let scene = Scene::read(crate::SCENE, &mut Files::default()).unwrap();
        Self { game: Game::new(&scene).unwrap(), scene, controls: Controls::default() }
    }

    fn play(&mut self, seconds: f32) {
        for _ in 0..(seconds / STEP).round() as u32 {
            self.controls.update(&self.scene, STEP);
            self.game.update(&mut self.scene, &self.controls, STEP).unwrap();
            self.scene.update(STEP);
        }
    }
}

#[test]
fn either_wizard_can_cross_the_arena_and_win_by_gamepad() {
    for (player, name) in [(0, "red"), (1, "blue")] {
        let (mut duel, mut hands) = (Match::new(), Computer::default());
        duel.controls.assign(Device::Pad(0), player);
        while duel.game.winner.is_none() && duel.scene.time() < 90.0 {
            // The rival only hops, so that the computer does not take over.
            duel.controls.set([Control::Up, Control::W][player], duel.scene.time() % 5.0 < 0.1);
            let moves = hands.play(&duel.scene, &duel.game.wizards[player], &duel.game.wizards[1 - player], STEP);
            let stick = [(Control::LeftStickLeft, -moves.run), (Control::LeftStickRight, moves.run)];
            let buttons = [(Control::PadSouth, moves.jump.into()), (Control::PadWest, moves.cast.into())];
            for (control, push) in stick.into_iter().chain(buttons) {
                duel.controls.feed(InputEvent::Button(Device::Pad(0), control, push));
            }
            duel.play(STEP);
        }
        assert_eq!(duel.game.winner, Some(name));
        for winner in [Some(name), None] {
            duel.controls.tap(Control::Space);
            duel.play(2.0);
            assert_eq!(duel.game.winner, winner);
        }
    }
}

#[test]
fn the_computer_plays_blue_again_once_its_player_is_away() {
    let mut duel = Match::new();
    let blue = |duel: &Match| duel.scene.node("blue").unwrap().position.x;
    duel.controls.tap(Control::W);
    duel.controls.tap(Control::Up);
    duel.play(AWAY_SECONDS as f32 - 0.5);
    assert!((blue(&duel) - 552.0).abs() < 0.01);
    duel.play(2.0);
    assert!(blue(&duel) < 500.0);
}

#[test]
fn bolts_and_their_sparks_do_not_pile_up() {
    let mut duel = Match::new();
    let before = duel.scene.nodes().count();
    for casting in [true, false] {
        [Control::S, Control::Down].into_iter().for_each(|key| duel.controls.set(key, casting));
        duel.play(4.0);
        assert_eq!(duel.scene.nodes().count() > before, casting);
    }
    assert!(duel.scene.take_cues().iter().any(|cue| cue.sound == "cast"));
}
