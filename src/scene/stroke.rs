//! The style of a stroke, which belongs to one sprite.

use macroquad::color::{Color, WHITE};
use serde::{Deserialize, Serialize};

use super::Corners;

/// A line along a sprite's edge, drawn with the sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Free to change every frame.
    pub color: Color,
    /// Free to change every frame.
    pub width: f32,
    /// Which side of the edge it lies on.
    pub align: Align,
    /// How much further it fades out.
    pub softness: f32,
    /// How distance is measured.
    pub corners: Corners,
    /// Of `width` and `softness`.
    pub units: StrokeUnits,
}

impl Stroke {
    /// A hard inner stroke, `width` texels wide.
    pub fn new(color: Color, width: f32) -> Self {
        Self { color, width, align: Align::Inner, softness: 0.0, corners: Corners::Round, units: StrokeUnits::Texels }
    }
}

impl Default for Stroke {
    fn default() -> Self {
        Self::new(WHITE, 1.0)
    }
}

/// Which side of the edge a [`Stroke`] lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Align {
    /// Recolours the art, and leaves its alpha alone.
    #[default]
    Inner,
    /// Surrounds the art.
    Outer,
    /// Half on each side.
    Center,
}

/// What a [`Stroke`]'s lengths are measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum StrokeUnits {
    /// The art's own pixels: the stroke scales with the sprite.
    #[default]
    Texels,
    /// Design pixels, at any scale or zoom.
    Screen,
}
