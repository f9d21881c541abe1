//! The on-screen stick and buttons. Takes fingers; gives the events of a gamepad or of a mouse.

use std::collections::BTreeMap;

use macroquad::color::{Color, WHITE};
use macroquad::input::TouchPhase;
use macroquad::math::{Vec2, vec2};

use super::buttons::axis;
use super::{Device, InputEvent};
use crate::scene::{Action, Control, Node, Scene, Shape, Text};

/// Places and sizes are in units of the stick's radius, from the bottom corners of the screen.
const STICK_PLACE: Vec2 = vec2(1.6, 1.6);
const BUTTON_PLACES: [(Control, Vec2); 4] = [
    (Control::TouchA, vec2(1.2, 1.5)),
    (Control::TouchB, vec2(2.9, 1.1)),
    (Control::TouchC, vec2(1.2, 3.2)),
    (Control::TouchD, vec2(2.9, 2.8)),
];
const BUTTON_RADIUS: f32 = 0.68;
/// A thumb misses by a little, so each control answers this many radii from its centre.
const REACH: f32 = 1.25;

#[derive(Default)]
pub(super) struct TouchControls {
    /// Those that some action is bound to.
    widgets: Vec<Widget>,
    /// The control that each finger landed on, and where it is now. `MouseLeft` stands for the rest of the screen.
    fingers: BTreeMap<u64, (Control, Vec2)>,
}

struct Widget {
    control: Control,
    centre: Vec2,
    radius: f32,
    label: String,
}

impl TouchControls {
    pub fn lay_out<'a>(&mut self, screen: Vec2, actions: impl Iterator<Item = (&'a String, &'a Action)>) {
        let mut labels = BTreeMap::new();
        for (name, action) in actions {
            for (control, _) in action.players.iter().chain([action]).flat_map(Action::buttons) {
                labels.entry(control).or_insert(name);
            }
        }
        let unit = (screen.min_element() * 0.15).min(72.0);
        self.widgets.clear();
        if Control::TouchStick.directions().iter().flatten().any(|direction| labels.contains_key(direction)) {
            let centre = vec2(STICK_PLACE.x * unit, screen.y - STICK_PLACE.y * unit);
            self.widgets.push(Widget { control: Control::TouchStick, centre, radius: unit, label: String::new() });
        }
        self.widgets.extend(BUTTON_PLACES.into_iter().filter_map(|(control, place)| {
            let label = labels.get(&control)?.to_string();
            Some(Widget { control, centre: screen - place * unit, radius: BUTTON_RADIUS * unit, label })
        }));
    }

    /// A finger keeps the control that it landed on, wherever it slides.
    pub fn translate(&mut self, finger: u64, phase: TouchPhase, point: Vec2) -> Vec<InputEvent> {
        if phase == TouchPhase::Started {
            let under = self.widgets.iter().find(|widget| widget.centre.distance(point) < widget.radius * REACH);
            let control = under.map_or(Control::MouseLeft, |widget| widget.control);
            if self.finger_on(control).is_none() {
                self.fingers.insert(finger, (control, point));
            }
        }
        let Some((control, _)) = self.fingers.remove(&finger) else { return Vec::new() };
        let is_down = !matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled);
        if is_down {
            self.fingers.insert(finger, (control, point));
        }
        let button = InputEvent::Button(Device::Touch, control, is_down.into());
        match control {
            Control::MouseLeft => vec![InputEvent::Pointer(point), button],
            Control::TouchStick => {
                let across = axis(Device::Touch, [Control::TouchLeft, Control::TouchRight], self.tilt().x);
                [across, axis(Device::Touch, [Control::TouchUp, Control::TouchDown], self.tilt().y)].concat()
            }
            _ => vec![button],
        }
    }

    pub fn lift_fingers(&mut self) {
        self.fingers.clear();
    }

    fn finger_on(&self, control: Control) -> Option<Vec2> {
        self.fingers.values().find(|(own, _)| *own == control).map(|(_, point)| *point)
    }

    fn tilt(&self) -> Vec2 {
        let stick = self.widgets.iter().find(|widget| widget.control == Control::TouchStick);
        let held = stick.zip(self.finger_on(Control::TouchStick));
        held.map_or(Vec2::ZERO, |(stick, point)| ((point - stick.centre) / stick.radius).clamp_length_max(1.0))
    }

    /// Adds the controls to a scene the size of the screen.
    pub fn show(&self, scene: &mut Scene) {
        const RIM: Color = Color::new(1.0, 1.0, 1.0, 0.25);
        const PLATE: Color = Color::new(0.05, 0.05, 0.1, 0.45);
        for Widget { control, centre, radius, label } in &self.widgets {
            let mut add = |position, node: Node| scene.spawn(Node { position, ..node });
            let is_held = self.finger_on(*control).is_some();
            let light = WHITE.with_alpha(if is_held { 0.6 } else { 0.35 });
            add(*centre, Shape::circle(*radius, RIM).into());
            add(*centre, Shape::circle(radius - 2.0, PLATE).into());
            if *control == Control::TouchStick {
                add(*centre + self.tilt() * *radius * 0.55, Shape::circle(radius * 0.45, light).into());
            } else if is_held {
                add(*centre, Shape::circle(radius - 2.0, light).into());
            }
            if cfg!(feature = "text") {
                let size = radius * (3.0 / label.chars().count() as f32).min(0.45);
                add(*centre, Text::new(label, size, WHITE).into());
            }
        }
    }
}
