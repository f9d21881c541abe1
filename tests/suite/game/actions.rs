//! Actions, fed with the events that devices send.

use limn2d::Control::*;
use limn2d::macroquad::prelude::{IVec2, TouchPhase, Vec2, ivec2, vec2};
use limn2d::{Action, ActionState, Controls, Device, InputEvent, Scene};

use super::assert_refused;

const ACTIONS: &str = r#"(actions: {
    "walk": (on: [LeftStick, TouchStick], dead_zone: 0.25, players: [[Wasd], (left: [Left], right: [Right])]),
    "jump": [Space, PadSouth, TouchA],
})"#;
/// Where the on-screen controls lie on a screen of 960 by 540.
const STICK: Vec2 = vec2(115.2, 424.8);
const BUTTON: Vec2 = vec2(873.6, 432.0);

struct Player(Controls, Scene);

impl Player {
    fn new() -> Self {
        Self(Controls::default(), Scene::from_ron(ACTIONS).unwrap())
    }

    fn send(&mut self, events: &[InputEvent]) -> &Controls {
        events.iter().for_each(|&event| self.0.feed(event));
        self.0.update(&self.1, 1.0 / 60.0);
        &self.0
    }
}

fn key(control: limn2d::Control, value: f32) -> InputEvent {
    InputEvent::Button(Device::Keyboard, control, value)
}

fn pad(number: usize, control: limn2d::Control, value: f32) -> InputEvent {
    InputEvent::Button(Device::Pad(number), control, value)
}

#[test]
fn a_press_is_told_once_however_long_or_short() {
    let mut player = Player::new();
    let frames: [&[_]; 6] =
        [&[key(Space, 1.0)], &[key(Space, 1.0)], &[key(Space, 0.0)], &[], &[key(Space, 1.0), key(Space, 0.0)], &[]];
    let states = frames.map(|events| player.send(events).get("jump").unwrap());
    assert_eq!(states.map(|state| state.pressed), [true, false, false, false, true, false]);
    assert_eq!(states.map(|state| state.held), [true, true, false, false, true, false]);
    assert_eq!(states.map(|state| state.released), [false, false, true, false, true, false]);
    assert_eq!(player.send(&[key(D, 1.0), key(D, 0.0)]).vector("walk"), Ok(Vec2::X));
}

#[test]
fn a_stick_has_a_round_dead_zone_and_keys_are_no_faster_on_a_diagonal() {
    let mut player = Player::new();
    for (x, y, length) in
        [(0.15, 0.15, 0.0), (0.3, 0.4, 1.0 / 3.0), (0.6, 0.8, 1.0), (1.0, 1.0, 1.0), (f32::NAN, 0.0, 0.0)]
    {
        let vector = player.send(&[pad(0, LeftStickRight, x), pad(0, LeftStickDown, y)]).vector("walk").unwrap();
        assert!(vector.distance(vec2(x, y).normalize_or_zero() * length) < 1e-5, "{x}, {y} gave {vector}");
    }
    let vector = player.send(&[key(A, 1.0), key(W, 1.0)]).vector("walk").unwrap();
    assert!(vector.distance(-Vec2::ONE.normalize()) < 1e-5);
}

#[test]
fn each_player_has_a_pad_and_a_share_of_the_keyboard() {
    let mut player = Player::new();
    let [first, second, third] = [7, 3, 9].map(Device::Pad);
    let jumps = |controls: &Controls| [0, 1].map(|player| controls.of(player, "jump").unwrap().held);
    player.send(&[InputEvent::Connected(first), InputEvent::Connected(second)]);
    assert_eq!(jumps(player.send(&[pad(3, PadSouth, 1.0)])), [false, true]);
    assert_eq!(jumps(player.send(&[pad(7, PadSouth, 1.0)])), [true, true]);
    assert_eq!(jumps(player.send(&[InputEvent::Disconnected(first)])), [false, true]);
    assert_eq!(Vec::from_iter(player.send(&[InputEvent::Connected(third)]).pads()), [(second, 1), (third, 0)]);
    player.0.assign(second, 0);
    assert_eq!(jumps(player.send(&[])), [true, false]);

    let controls = player.send(&[key(S, 1.0), key(Left, 1.0)]);
    assert_eq!([0, 1, 2].map(|player| controls.of(player, "walk").unwrap().vector), [Vec2::Y, -Vec2::X, Vec2::ZERO]);
}

#[test]
fn fingers_work_the_stick_the_buttons_and_the_pointer_at_once() {
    let (mut player, touch) = (Player::new(), InputEvent::Touch);
    let controls = player.send(&[
        touch(1, TouchPhase::Started, STICK),
        touch(1, TouchPhase::Moved, STICK + vec2(500.0, 0.0)),
        touch(2, TouchPhase::Started, BUTTON),
    ]);
    assert!(controls.vector("walk").unwrap().distance(Vec2::X) < 1e-4);
    assert_eq!([controls.pressed("jump"), controls.pressed("click")], [Ok(true), Ok(false)]);

    let middle = vec2(480.0, 200.0);
    let controls = player.send(&[touch(3, TouchPhase::Started, middle), touch(1, TouchPhase::Cancelled, STICK)]);
    assert_eq!((controls.pointer(), controls.pressed("click")), (middle, Ok(true)));
    assert_eq!((controls.vector("walk"), controls.held("jump")), (Ok(Vec2::ZERO), Ok(true)));
    assert_eq!(player.send(&[InputEvent::FocusLost]).held("jump"), Ok(false));
}

#[test]
fn a_stick_steers_the_pointer_within_the_screen_until_the_mouse_moves() {
    let scene = Scene::from_ron(r#"(size: (400, 200), actions: {"pointer move": [DPad]})"#).unwrap();
    let mut controls = Controls::default();
    controls.set(DPadRight, true);
    for x in [340.0, 400.0] {
        controls.update(&scene, 1.0);
        assert!(controls.pointer().distance(vec2(x, 100.0)) < 0.001, "{}", controls.pointer());
    }
    controls.set(DPadRight, false);
    controls.feed(InputEvent::Pointer(vec2(5.0, 6.0)));
    controls.update(&scene, 1.0);
    assert_eq!(controls.pointer(), vec2(5.0, 6.0));
}

#[test]
fn a_held_direction_repeats_in_menus() {
    let mut player = Player::new();
    assert_eq!(player.send(&[pad(0, DPadUp, 1.0)]).get("menu move").unwrap().step, ivec2(0, -1));
    let repeats = (1..=60).filter(|_| player.send(&[]).get("menu move").unwrap().step != IVec2::ZERO);
    let repeats: Vec<_> = repeats.collect();
    assert!((24..=25).contains(&repeats[0]) && (5..=7).contains(&repeats.len()), "{repeats:?}");
}

#[test]
fn a_players_own_binding_outlasts_a_reload() {
    let mut player = Player::new();
    let (_, control) = player.send(&[key(J, 1.0)]).any_pressed().unwrap();
    player.0.rebind("jump").unwrap().on[0] = control;
    player.1.merge(Scene::from_ron(ACTIONS).unwrap());
    assert_eq!(player.send(&[key(J, 0.0), key(Space, 1.0)]).held("jump"), Ok(false));
    assert_eq!(player.send(&[key(J, 1.0)]).pressed("jump"), Ok(true));
    assert_eq!(player.0.rebound["jump"], Action::on([J, PadSouth, TouchA]));
    player.0.rebound.clear();
    assert_eq!(player.send(&[key(Space, 0.0)]).get("jump"), Ok(ActionState { released: true, ..Default::default() }));
}

#[test]
fn actions_are_saved_with_the_scene() {
    let scene = Player::new().1;
    assert_eq!(Scene::from_ron(&scene.to_ron("").unwrap()).unwrap().actions, scene.actions);
}

#[test]
fn mistakes_are_named() {
    assert_refused(Player::new().send(&[]).pressed("jmup"), &[r#"did you mean "jump""#]);
    let load = |action| Scene::from_ron(&format!(r#"(actions: {{"a": {action}}})"#));
    assert_refused(load("[Enter, Spcae]"), &["1:25", r#"unknown control "Spcae""#, r#""Space""#]);
    assert_refused(load("(left: [Arrows])"), &["belongs in `on`"]);
    assert_refused(load("(players: [(dead_zone: 0.5)])"), &["whole action"]);
    assert_refused(load(r#"["Space"]"#), &["without quotes"]);
}

#[test]
fn presses_from_a_pause_that_the_controls_slept_through_are_dropped() {
    let mut player = Player::new();
    player.send(&[]);
    player.1.pause(None);
    player.1.resume();
    let jump = player.send(&[key(Space, 1.0)]).get("jump").unwrap();
    assert!(jump.held && !jump.pressed);
    player.1.pause(None);
    player.1.resume();
    assert!(player.send(&[key(Space, 0.0)]).get("jump").unwrap().released);

    // The menu's Restart.
    let start = player.1.clone();
    player.1.update(1.0);
    player.send(&[]);
    player.1 = start;
    assert!(!player.send(&[key(Space, 1.0)]).pressed("jump").unwrap());

    player.1.pause(None);
    assert!(player.send(&[key(Space, 0.0), key(Space, 1.0)]).pressed("jump").unwrap());
    player.1.resume();
    assert!(player.send(&[key(Space, 0.0), key(Space, 1.0)]).pressed("jump").unwrap());
}
