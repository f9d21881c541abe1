//! Plays the game with the players' controls.

use limn2d::{Files, Scene};

use crate::computer::Computer;
use crate::game::Game;
use crate::wizard::{HEARTS, Input};

fn start() -> (Scene, Game) {
    let scene = Scene::read(crate::SCENE, &mut Files::default()).unwrap();
    let game = Game::new(&scene).unwrap();
    (scene, game)
}

#[test]
fn either_wizard_can_cross_the_arena_and_win() {
    for (player, name, seconds) in [(0, "red", 1.0 / 60.0), (1, "blue", 1.0 / 24.0)] {
        let ((mut scene, mut game), mut computer) = (start(), Computer::default());
        while game.winner.is_none() && scene.time() < 60.0 {
            let mut inputs = [Input::default(); 2];
            inputs[player] = computer.play(&scene, &game.wizards[player], &game.wizards[1 - player], seconds);
            game.update(&mut scene, inputs, seconds).unwrap();
            scene.update(seconds);
        }
        assert_eq!(game.winner, Some(name));
        assert_eq!([game.wizards[player].hearts, game.wizards[1 - player].hearts], [HEARTS, 0]);
    }
}

#[test]
fn bolts_and_their_sparks_do_not_pile_up() {
    let (mut scene, mut game) = start();
    let before = scene.nodes().count();
    for frame in 0..300 {
        game.update(&mut scene, [Input { cast: frame < 200, ..Input::default() }; 2], 1.0 / 30.0).unwrap();
        scene.update(1.0 / 30.0);
        assert!(frame != 100 || scene.nodes().count() > before);
    }
    assert_eq!(scene.nodes().count(), before);
}
