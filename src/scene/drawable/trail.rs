//! Trails.

use macroquad::color::{Color, WHITE};

use super::Blend;

/// A ribbon along where its node has been in the world. It narrows and fades towards its tail.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    /// How far back it reaches.
    pub seconds: f32,
    /// At the node, in world units.
    pub width: f32,
    /// At the node.
    pub color: Color,
    /// How it mixes with what lies beneath.
    pub blend: Blend,
}

impl Default for Trail {
    fn default() -> Self {
        Self { seconds: 0.5, width: 8.0, color: WHITE, blend: Blend::Normal }
    }
}
