//! The state of every button that has been touched, with what it did since the last update.

use std::collections::BTreeMap;

use super::Device;
use crate::scene::Control;

/// A stick or trigger goes down at the first of these and up at the second, so that a trembling thumb presses once.
const DOWN_AT: f32 = 0.5;
const UP_AT: f32 = 0.4;
const SECONDS_TO_FIRST_REPEAT: f32 = 0.4;
const SECONDS_BETWEEN_REPEATS: f32 = 0.1;

#[derive(Default)]
pub(super) struct Buttons(BTreeMap<(Control, Device), Button>);

#[derive(Default)]
pub(super) struct Button {
    pub pressed: bool,
    pub released: bool,
    pub repeated: bool,
    value: f32,
    /// `None` while it is up.
    until_repeat: Option<f32>,
}

impl Button {
    pub fn is_down(&self) -> bool {
        self.until_repeat.is_some()
    }

    /// From 0 to 1. A press that began and ended between two updates counts in full.
    pub fn value(&self) -> f32 {
        if self.pressed && !self.is_down() { 1.0 } else { self.value }
    }

    /// Returns whether it went down.
    fn set(&mut self, value: f32) -> bool {
        self.value = if value > 0.0 { value.min(1.0) } else { 0.0 };
        let goes_down = !self.is_down() && self.value >= DOWN_AT;
        if goes_down {
            self.pressed = true;
            self.until_repeat = Some(SECONDS_TO_FIRST_REPEAT);
        } else if self.value < UP_AT {
            self.released |= self.until_repeat.take().is_some();
        }
        goes_down
    }
}

impl Buttons {
    /// Starts a new update.
    pub fn advance(&mut self, seconds: f32) {
        for button in self.0.values_mut() {
            button.pressed = false;
            button.released = false;
            let left = button.until_repeat.map(|left| left - seconds);
            button.repeated = left.is_some_and(|left| left <= 0.0);
            button.until_repeat = if button.repeated { Some(SECONDS_BETWEEN_REPEATS) } else { left };
        }
    }

    /// What is down stays down, and what was let go without a new press is still released.
    pub fn forget_presses(&mut self) {
        for button in self.0.values_mut().filter(|button| button.pressed) {
            (button.pressed, button.released) = (false, false);
        }
    }

    /// Returns whether the button went down.
    pub fn set(&mut self, device: Device, control: Control, value: f32) -> bool {
        self.0.entry((control, device)).or_default().set(value)
    }

    pub fn release(&mut self, device: Device) {
        for (_, button) in self.0.iter_mut().filter(|((_, own), _)| *own == device) {
            button.set(0.0);
        }
    }

    /// This control on each device.
    pub fn of(&self, control: Control) -> impl Iterator<Item = (Device, &Button)> {
        let devices = (control, Device::Keyboard)..=(control, Device::Pad(usize::MAX));
        self.0.range(devices).map(|(&(_, device), button)| (device, button))
    }

    pub fn any_pressed(&self) -> Option<(Device, Control)> {
        self.0.iter().find(|(_, button)| button.pressed).map(|(&(control, device), _)| (device, control))
    }
}

/// The two buttons of a stick's axis, as events.
pub(super) fn axis(device: Device, [negative, positive]: [Control; 2], value: f32) -> [super::InputEvent; 2] {
    [(negative, -value), (positive, value)].map(|(half, push)| super::InputEvent::Button(device, half, push))
}
