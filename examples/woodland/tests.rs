//! Plays the game with nothing but a heading and the Space key.

use std::collections::{HashMap, VecDeque};

use limn2d::macroquad::prelude::*;
use limn2d::{Files, NodeId, Scene};

use crate::game::{DAYLIGHT_SECONDS, Game, Input, Outcome, REACH};

const FRAME: f32 = 1.0 / 30.0;
const STRIDE: f32 = 16.0;

struct Player {
    scene: Scene,
    game: Game,
}

impl Player {
    fn new() -> Self {
        let scene = Scene::read(crate::SCENE, &mut Files::default()).unwrap();
        let mut player = Self { game: Game::new(&scene).unwrap(), scene };
        player.act();
        player
    }

    fn frame(&mut self, input: Input, seconds: f32) {
        self.game.update(&mut self.scene, input, seconds).unwrap();
        self.scene.update(seconds);
        self.game.show(&mut self.scene).unwrap();
    }

    /// Presses Space, and again until the owl has had its say.
    fn act(&mut self) {
        self.frame(Input { act: true, ..Input::default() }, FRAME);
        if self.game.dialogue.is_open() {
            self.act();
        }
    }

    fn position(&self) -> Vec2 {
        self.scene[self.game.hero.node].position
    }

    /// The shortest way, in free strides, to within reach of `goal`.
    fn route(&self, goal: Vec2) -> Vec<Vec2> {
        let place = |cell: IVec2| self.position() + cell.as_vec2() * STRIDE;
        let (mut came_from, mut open) = (HashMap::from([(IVec2::ZERO, None)]), VecDeque::from([IVec2::ZERO]));
        while let Some(cell) = open.pop_front() {
            if place(cell).distance(goal) < REACH - 10.0 {
                let mut route: Vec<_> = std::iter::successors(Some(cell), |cell| came_from[cell]).map(place).collect();
                route.reverse();
                return route;
            }
            for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way) {
                let end = || self.game.hero.step(&self.scene, place(cell), place(next) - place(cell)).unwrap();
                if !came_from.contains_key(&next) && end().distance(place(next)) < 0.01 {
                    came_from.insert(next, Some(cell));
                    open.push_back(next);
                }
            }
        }
        panic!("there is no way to {goal}");
    }

    fn walk_to(&mut self, thing: NodeId) {
        for point in self.route(self.scene[thing].position) {
            while self.position().distance(point) > 6.0 && self.game.outcome.is_none() {
                self.frame(Input { walk: point - self.position(), act: false }, FRAME);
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
    assert_eq!(player.game.outcome, Some(Outcome::Won));
    assert_eq!(player.scene.node("tally").unwrap().text.as_ref().unwrap().string, "5 / 5");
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
    player.frame(Input::default(), DAYLIGHT_SECONDS);
    assert_eq!(player.game.outcome, Some(Outcome::Lost));
}
