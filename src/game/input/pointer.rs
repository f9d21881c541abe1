//! The pointer, which the mouse or a finger puts in place and a stick can steer.

use macroquad::color::{BLACK, WHITE};
use macroquad::math::Vec2;

use crate::scene::{Node, Shape};

/// How far a stick at full tilt moves it in a second, as a fraction of the screen's height.
const SPEED: f32 = 0.7;

#[derive(Default)]
pub(super) struct Pointer {
    /// `None` until something has moved it.
    position: Option<Vec2>,
    is_steered: bool,
}

impl Pointer {
    pub fn position(&self) -> Vec2 {
        self.position.unwrap_or_default()
    }

    pub fn place(&mut self, point: Vec2) {
        *self = Self { position: Some(point), is_steered: false };
    }

    pub fn steer(&mut self, tilt: Vec2, seconds: f32, screen: Vec2) {
        if tilt != Vec2::ZERO {
            let moved = self.position.unwrap_or(screen / 2.0) + tilt * SPEED * screen.y * seconds;
            *self = Self { position: Some(moved.max(Vec2::ZERO).min(screen)), is_steered: true };
        }
    }

    /// What stands in for the system's cursor, which stays with the mouse.
    pub fn cursor(&self) -> Option<[Node; 2]> {
        let disc = |radius, color| Node { position: self.position(), ..Shape::circle(radius, color).into() };
        self.is_steered.then(|| [disc(7.0, WHITE), disc(5.0, BLACK)])
    }
}
