//! Actions as plain data: the controls that stand for each thing a player can do. [`Controls`](crate::Controls) reads them.

use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};

/// The controls that stand for one thing a player can do, such as to jump or to walk.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Action {
    /// Buttons, or whole sticks and sets of keys such as [`Control::Arrows`].
    pub on: Vec<Control>,
    /// Buttons that point it left.
    pub left: Vec<Control>,
    /// Buttons that point it right.
    pub right: Vec<Control>,
    /// Buttons that point it up.
    pub up: Vec<Control>,
    /// Buttons that point it down.
    pub down: Vec<Control>,
    /// The fraction of a stick's travel that counts as rest.
    pub dead_zone: f32,
    /// Further controls for each player in turn, whoever has the device. This is how players share a keyboard.
    pub players: Vec<Self>,
}

impl Default for Action {
    fn default() -> Self {
        Self { on: vec![], left: vec![], right: vec![], up: vec![], down: vec![], dead_zone: 0.2, players: vec![] }
    }
}

impl Action {
    /// An action on any of these controls.
    pub fn on(controls: impl Into<Vec<Control>>) -> Self {
        Self { on: controls.into(), ..Self::default() }
    }

    /// Each of its buttons, with its index in left, right, up and down if it points. Those of `players` are left out.
    pub(crate) fn buttons(&self) -> impl Iterator<Item = (Control, Option<usize>)> {
        let pointing = |(direction, control)| (control, Some(direction));
        let plain = self.on.iter().filter(|control| control.directions().is_none()).map(|&control| (control, None));
        let sticks = self.on.iter().filter_map(|control| control.directions());
        let lists = [&self.left, &self.right, &self.up, &self.down].into_iter().enumerate();
        let listed = lists.flat_map(|(direction, list)| list.iter().map(move |&control| (direction, control)));
        plain.chain(sticks.flat_map(|buttons| buttons.into_iter().enumerate()).chain(listed).map(pointing))
    }
}

macro_rules! controls {
    (
        keys: $($key:ident)*;
        buttons: $($button:ident)*;
        sticks: $($stick:ident = $directions:expr),*;
    ) => {
        /// A key, a button or a direction of a stick; or four of them that point left, right, up and down.
        ///
        /// Keys have the names of macroquad's `KeyCode`. A gamepad's face buttons are named by where they lie.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
        #[allow(missing_docs)]
        pub enum Control {
            $($key,)*
            $($button,)*
            $($stick,)*
        }

        impl Control {
            /// The control for one of macroquad's keys.
            pub fn from_key(key: KeyCode) -> Option<Self> {
                match key {
                    $(KeyCode::$key => Some(Self::$key),)*
                    _ => None,
                }
            }

            /// For a stick or a set of keys, its left, right, up and down.
            pub fn directions(self) -> Option<[Self; 4]> {
                use Control::*;
                match self {
                    $($stick => Some($directions),)*
                    _ => None,
                }
            }
        }
    };
}

controls! {
    keys:
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
        Left Right Up Down Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        Apostrophe Comma Minus Period Slash Semicolon Equal LeftBracket RightBracket Backslash GraveAccent World1 World2
        LeftShift LeftControl LeftAlt LeftSuper RightShift RightControl RightAlt RightSuper Menu
        CapsLock ScrollLock NumLock PrintScreen Pause F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter KpEqual;
    buttons:
        MouseLeft MouseMiddle MouseRight WheelUp WheelDown
        PadSouth PadEast PadWest PadNorth LeftBumper RightBumper LeftTrigger RightTrigger PadSelect PadStart
        LeftStickPress RightStickPress DPadLeft DPadRight DPadUp DPadDown
        LeftStickLeft LeftStickRight LeftStickUp LeftStickDown RightStickLeft RightStickRight RightStickUp RightStickDown
        TouchA TouchB TouchC TouchD TouchLeft TouchRight TouchUp TouchDown;
    sticks:
        Arrows = [Left, Right, Up, Down],
        Wasd = [A, D, W, S],
        DPad = [DPadLeft, DPadRight, DPadUp, DPadDown],
        LeftStick = [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown],
        RightStick = [RightStickLeft, RightStickRight, RightStickUp, RightStickDown],
        TouchStick = [TouchLeft, TouchRight, TouchUp, TouchDown];
}
