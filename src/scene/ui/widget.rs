//! A widget's settings and state.

use serde::{Deserialize, Serialize};

/// The usual [`Widget::step`], and how far a key moves a slider that has no steps.
const DEFAULT_STEP: f32 = 0.05;

/// Makes a node a control that takes input, or that shows a value. [`Looks`](crate::Looks) give it its appearance,
/// and a [`Ui`](crate::Ui) its input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Widget {
    /// What it does.
    pub kind: WidgetKind,
    /// From 0 to 1.
    pub value: f32,
    /// For a slider: its value is a multiple of this, and a key moves it this far. With 0 it has no steps: a drag
    /// sets any value, and a key moves it by the default, 0.05.
    pub step: f32,
    /// Whether it takes input.
    pub enabled: bool,
    /// Whether the pointer or the focus is on it. A `Ui` sets this.
    pub hovered: bool,
    /// Whether it is held down. A `Ui` sets this.
    pub held: bool,
}

/// What a [`Widget`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum WidgetKind {
    /// Is pressed.
    Button,
    /// Switches its value between 0 and 1 when pressed.
    Toggle,
    /// Takes its value from where it is dragged along its width, or from the left and right keys.
    Slider,
    /// Only shows its value.
    Bar,
    /// Scrolls its panel by wheel, drag and focus. Its value tells how far.
    List,
}

impl Default for Widget {
    fn default() -> Self {
        Self { kind: WidgetKind::Button, value: 0.0, step: DEFAULT_STEP, enabled: true, hovered: false, held: false }
    }
}

impl Widget {
    /// For a toggle: whether its value is nearer 1 than 0.
    pub fn is_on(&self) -> bool {
        self.value >= 0.5
    }

    /// For a slider: how far a key moves it.
    pub(crate) fn key_step(&self) -> f32 {
        if self.step > 0.0 { self.step } else { DEFAULT_STEP }
    }
}
