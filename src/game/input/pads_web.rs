//! Gamepads in a browser, through the page's `devices.js`.

use super::buttons::axis;
use super::{Device, InputEvent};
use crate::scene::Control::{self, *};

/// The buttons and then the axes of the W3C's standard gamepad, in its order.
const BUTTONS: [Control; 16] = [
    PadSouth,
    PadEast,
    PadWest,
    PadNorth,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    PadSelect,
    PadStart,
    LeftStickPress,
    RightStickPress,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
];
const AXES: [[Control; 2]; 4] = [
    [LeftStickLeft, LeftStickRight],
    [LeftStickUp, LeftStickDown],
    [RightStickLeft, RightStickRight],
    [RightStickUp, RightStickDown],
];

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Fills in the pad's values, and returns whether it is plugged in.
    safe fn limn2d_read_pad(index: usize, buttons: &mut [f32; 16], axes: &mut [f32; 4]) -> bool;
}

pub(super) struct Pads {
    connected: [bool; 8],
}

impl Pads {
    pub fn open() -> Self {
        Self { connected: Default::default() }
    }

    pub fn read(&mut self, events: &mut Vec<InputEvent>) {
        for (index, connected) in self.connected.iter_mut().enumerate() {
            let (device, mut buttons, mut axes) = (Device::Pad(index), [0.0; 16], [0.0; 4]);
            let was_connected = std::mem::replace(connected, limn2d_read_pad(index, &mut buttons, &mut axes));
            if *connected {
                events.extend((!was_connected).then_some(InputEvent::Connected(device)));
                events
                    .extend(BUTTONS.into_iter().zip(buttons).map(|(own, push)| InputEvent::Button(device, own, push)));
                events.extend(AXES.into_iter().zip(axes).flat_map(|(halves, push)| axis(device, halves, push)));
            } else if was_connected {
                events.push(InputEvent::Disconnected(device));
            }
        }
    }
}
