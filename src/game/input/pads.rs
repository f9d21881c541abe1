//! Gamepads on a desktop, through gilrs.

use gilrs::{Axis, Button, Event, EventType, Gilrs};

use super::buttons::axis;
use super::{Device, InputEvent};
use crate::scene::Control::{self, *};

pub(super) struct Pads {
    gilrs: Option<Gilrs>,
    /// gilrs sends no event for those that were plugged in before it started.
    already_there: Vec<InputEvent>,
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new();
        if let Err(cause) = &gilrs {
            macroquad::logging::warn!("there are no gamepads: {}", cause);
        }
        let gilrs = gilrs.ok();
        let pads = gilrs.iter().flat_map(Gilrs::gamepads);
        Self { already_there: pads.map(|(id, _)| InputEvent::Connected(Device::Pad(id.into()))).collect(), gilrs }
    }

    pub fn read(&mut self, events: &mut Vec<InputEvent>) {
        events.append(&mut self.already_there);
        while let Some(Event { id, event, .. }) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let device = Device::Pad(id.into());
            match event {
                EventType::Connected => events.push(InputEvent::Connected(device)),
                EventType::Disconnected => events.push(InputEvent::Disconnected(device)),
                EventType::ButtonChanged(button, value, _) => {
                    events.extend(control(button).map(|control| InputEvent::Button(device, control, value)));
                }
                EventType::AxisChanged(which, value, _) => {
                    events.extend(halves(which).into_iter().flat_map(|halves| axis(device, halves, value)));
                }
                _ => {}
            }
        }
    }
}

fn control(button: Button) -> Option<Control> {
    Some(match button {
        Button::South => PadSouth,
        Button::East => PadEast,
        Button::West => PadWest,
        Button::North => PadNorth,
        Button::LeftTrigger => LeftBumper,
        Button::RightTrigger => RightBumper,
        Button::LeftTrigger2 => LeftTrigger,
        Button::RightTrigger2 => RightTrigger,
        Button::Select => PadSelect,
        Button::Start => PadStart,
        Button::LeftThumb => LeftStickPress,
        Button::RightThumb => RightStickPress,
        Button::DPadLeft => DPadLeft,
        Button::DPadRight => DPadRight,
        Button::DPadUp => DPadUp,
        Button::DPadDown => DPadDown,
        _ => return None,
    })
}

/// The negative half of an axis, and the positive. In gilrs y points up.
fn halves(axis: Axis) -> Option<[Control; 2]> {
    Some(match axis {
        Axis::LeftStickX => [LeftStickLeft, LeftStickRight],
        Axis::LeftStickY => [LeftStickDown, LeftStickUp],
        Axis::RightStickX => [RightStickLeft, RightStickRight],
        Axis::RightStickY => [RightStickDown, RightStickUp],
        _ => return None,
    })
}
