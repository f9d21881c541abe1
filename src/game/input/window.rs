//! Takes the events of macroquad's window, in their order; gives [`InputEvent`]s.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{
    KeyCode, MouseButton, get_keys_down, is_mouse_button_down, is_simulating_mouse_with_touch, mouse_position,
};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::window::dpi_scale;
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};
use macroquad::time::get_time;

use super::{Device, InputEvent};
use crate::scene::{Control, Scene};
use crate::stage::Stage;

const MOUSE_BUTTONS: [(MouseButton, Control); 3] = [
    (MouseButton::Left, Control::MouseLeft),
    (MouseButton::Middle, Control::MouseMiddle),
    (MouseButton::Right, Control::MouseRight),
];

pub(super) struct Window {
    /// macroquad keeps a subscriber's events until they are taken, however many frames pass.
    subscriber: usize,
    last_read: f64,
    #[cfg(any(target_arch = "wasm32", feature = "gamepads"))]
    pads: super::pads::Pads,
    /// Draws the on-screen controls and the cursor. It is made when it is first needed.
    overlay: Option<Stage>,
}

impl Window {
    pub fn open() -> Self {
        Self {
            subscriber: register_input_subscriber(),
            last_read: get_time(),
            #[cfg(any(target_arch = "wasm32", feature = "gamepads"))]
            pads: super::pads::Pads::open(),
            overlay: None,
        }
    }

    /// Where the mouse is and what is held, for a listener that missed the events.
    pub fn current_state() -> impl Iterator<Item = InputEvent> {
        let keys = get_keys_down().into_iter().filter_map(Control::from_key);
        let buttons = MOUSE_BUTTONS.into_iter().filter(|(button, _)| is_mouse_button_down(*button));
        let held = keys.chain(buttons.map(|(_, control)| control));
        let held = held.map(|control| InputEvent::Button(Device::Keyboard, control, 1.0));
        // macroquad gives zero until the mouse has moved.
        let mouse = Some(Vec2::from(mouse_position())).filter(|&point| point != Vec2::ZERO);
        held.chain(mouse.map(InputEvent::Pointer))
    }

    /// Adds what has happened since the last call to `events`, and gives the seconds since then.
    pub fn read(&mut self, events: &mut Vec<InputEvent>) -> f32 {
        let mut listener = Listener { events, last_mouse_event: 0 };
        repeat_all_miniquad_input(&mut listener, self.subscriber);
        // macroquad lets the buttons go when the mouse leaves the window, and sends no event for that.
        for (_, control) in MOUSE_BUTTONS.into_iter().filter(|(button, _)| !is_mouse_button_down(*button)) {
            listener.button(control, false);
        }
        #[cfg(any(target_arch = "wasm32", feature = "gamepads"))]
        self.pads.read(events);
        let now = get_time();
        (now - std::mem::replace(&mut self.last_read, now)) as f32
    }

    pub fn draw_over(&mut self, scene: Scene) {
        let stage = self.overlay.get_or_insert_with(|| Stage::new(scene.clone()));
        // The same font and shapes keep their place in the atlas.
        stage.scene.size = scene.size;
        stage.scene.cameras = scene.cameras;
        stage.scene.tree = scene.tree;
        stage.draw();
    }
}

struct Listener<'a> {
    events: &'a mut Vec<InputEvent>,
    /// Where the events for the mouse's last report begin.
    last_mouse_event: usize,
}

impl Listener<'_> {
    fn button(&mut self, control: Control, down: bool) {
        self.events.push(InputEvent::Button(Device::Keyboard, control, down.into()));
    }

    fn key(&mut self, key: KeyCode, down: bool) {
        if let Some(control) = Control::from_key(key) {
            self.button(control, down);
        }
    }

    fn mouse_button(&mut self, button: MouseButton, x: f32, y: f32, down: bool) {
        self.mouse_motion_event(x, y);
        if let Some((_, control)) = MOUSE_BUTTONS.into_iter().find(|(known, _)| *known == button) {
            self.button(control, down);
        }
    }
}

impl EventHandler for Listener<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, _: bool) {
        self.key(key, true);
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.key(key, false);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.last_mouse_event = self.events.len();
        self.events.push(InputEvent::Pointer(vec2(x, y) / dpi_scale()));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_button(button, x, y, false);
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            let control = if y > 0.0 { Control::WheelUp } else { Control::WheelDown };
            self.button(control, true);
            self.button(control, false);
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        // macroquad has just sent this as a mouse event too, which would make a thumb on the stick a click.
        if is_simulating_mouse_with_touch() && phase != TouchPhase::Cancelled {
            self.events.truncate(self.last_mouse_event);
        }
        self.events.push(InputEvent::Touch(finger, phase.into(), vec2(x, y) / dpi_scale()));
    }

    fn window_minimized_event(&mut self) {
        self.events.push(InputEvent::FocusLost);
    }
}
