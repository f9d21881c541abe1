//! Plays the game with a gamepad.

use limn2d::macroquad::prelude::*;
use limn2d::{Control, Controls, Device, Files, InputEvent, Scene, Store, Ui};

use crate::game::{Game, TITLE};
use crate::level::FULL_HEALTH;
use crate::screens::Page;

const STEP: f32 = 1.0 / 60.0;

struct Player {
    scene: Scene,
    game: Game,
    controls: Controls,
    ui: Ui,
    saves: tempfile::TempDir,
}

impl Player {
    fn new() -> Self {
        let saves = tempfile::tempdir().unwrap();
        let game = Game::new(Store::at(saves.path()));
        let mut player =
            Self { scene: Scene::default(), game, controls: Controls::default(), ui: Ui::default(), saves };
        player.load(TITLE);
        player
    }

    fn load(&mut self, path: &str) {
        self.scene = Scene::read(path, &mut Files::default()).unwrap();
        self.game.enter(&mut self.scene, &mut self.ui).unwrap();
    }

    /// Gives whether it has led to another scene.
    fn step(&mut self, stick: Vec2) -> bool {
        let pushes = [-stick.x, stick.x, -stick.y, stick.y];
        for (control, push) in Control::LeftStick.directions().unwrap().into_iter().zip(pushes) {
            self.controls.feed(InputEvent::Button(Device::Pad(0), control, push));
        }
        self.controls.update(&self.scene, STEP);
        self.ui.update(&mut self.scene, &self.controls, STEP).unwrap();
        let next = self.game.update(&mut self.scene, &self.controls, &mut self.ui, STEP).unwrap();
        self.scene.update(STEP);
        next.inspect(|path| self.load(path)).is_some()
    }

    fn press(&mut self, controls: &[Control]) {
        for &control in controls {
            self.controls.tap(control);
            self.step(Vec2::ZERO);
        }
    }

    fn position(&self) -> Vec2 {
        self.scene.node("hero").unwrap().position
    }

    /// The first thing of a class in the map.
    fn place_of(&self, class: &str) -> Vec2 {
        self.scene[self.scene.tagged(class)[0]].position
    }

    /// Hears out any speech on the way and, if it `fights`, stands to throw at any monster in sight.
    fn walk_to(&mut self, goal: Vec2, fights: bool) {
        let mut route = self.scene.path(self.position(), goal, 6.0).unwrap();
        for _ in 0..5000 {
            let here = self.position();
            route.retain(|corner| corner.distance(here) > 1.5);
            let has_target = self.game.level.as_ref().unwrap().target.is_some();
            match (self.game.page, route.first()) {
                (Some(Page::Dialogue), _) => self.press(&[Control::PadSouth]),
                (Some(_), _) | (_, None) => return,
                _ if fights && has_target => self.press(&[Control::PadSouth]),
                (None, Some(&corner)) if self.step((corner - here).normalize()) => return,
                _ => {}
            }
        }
        panic!("stuck at {} on the way to {goal}", self.position());
    }

    fn saved(&self) -> crate::game::Save {
        Game::new(Store::at(self.saves.path())).save
    }
}

#[test]
fn both_levels_can_be_won_and_the_score_is_kept() {
    let mut player = Player::new();
    player.press(&[Control::PadSouth]);
    for (side_of_the_gate, goal) in [(-13.0, "stairs"), (7.0, "crown")] {
        player.walk_to(player.place_of("ghost"), true);
        player.walk_to(player.place_of("key"), true);
        assert_eq!(player.game.hero.keys, 1);
        let gate = player.place_of("gate");
        assert_eq!(player.scene.path(player.position(), player.place_of(goal), 6.0), None);
        player.walk_to(gate + vec2(0.0, side_of_the_gate), true);
        assert_eq!((player.game.hero.keys, player.scene.tagged("gate")), (0, vec![]));
        player.walk_to(player.place_of(goal), true);
    }
    assert_eq!(player.game.page, Some(Page::Ending));
    assert!(player.game.hero.health > 0 && player.game.hero.gold > 700);
    assert_eq!(player.saved().best, player.game.hero.gold);
    player.press(&[Control::PadSouth]);
    assert_eq!(player.game.page, Some(Page::Ending), "a late throw must not hide the ending");
    (0..90).for_each(|_| assert!(!player.step(Vec2::ZERO)));
    player.press(&[Control::PadSouth]);
    assert_eq!(player.game.page, Some(Page::Title));
}

#[test]
fn monsters_kill_a_hero_who_does_not_fight_and_a_potion_heals() {
    let mut player = Player::new();
    player.press(&[Control::PadSouth]);
    player.game.hero.potions = 1;
    player.walk_to(player.place_of("skeleton") - vec2(40.0, 0.0), false);
    (0..180).for_each(|_| assert!(!player.step(Vec2::ZERO)));
    assert!((1..FULL_HEALTH).contains(&player.game.hero.health));

    let down = Control::DPadDown;
    player.press(&[Control::PadStart, down, down, down, Control::PadSouth]);
    assert_eq!((player.game.hero.health, player.game.hero.potions), (FULL_HEALTH, 0));
    player.press(&[Control::PadStart]);
    (0..600).for_each(|_| assert!(!player.step(Vec2::ZERO)));
    assert_eq!((player.game.hero.health, player.game.page), (0, Some(Page::Ending)));
}

#[test]
fn options_are_kept() {
    let mut player = Player::new();
    player.press(&[Control::DPadDown, Control::PadSouth, Control::DPadLeft, Control::PadEast]);
    assert!((player.saved().music - 0.6).abs() < 1e-4);
    assert_eq!(player.game.page, Some(Page::Title));
}
