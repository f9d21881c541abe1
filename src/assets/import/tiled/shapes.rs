//! The shapes of objects, as polygons.

use std::f32::consts::TAU;

use macroquad::math::{Vec2, vec2};

use super::element::{Element, number};
use crate::error::Result;
use crate::geometry::{Bounds, edges};

/// An object's edge, from its own position and before its rotation. That of a point is empty.
pub struct Edge {
    pub points: Vec<Vec2>,
    pub closed: bool,
}

impl Edge {
    pub fn of(object: Element) -> Result<Self> {
        let size = object.pair("width", "height", Vec2::ZERO)?;
        let points = if let Some(line) = object.child("polygon").or(object.child("polyline")) {
            let points = line.read("points", "a list of x,y pairs", points)?.unwrap_or_default();
            return Ok(Self { points, closed: line.tag() == "polygon" });
        } else if object.child("point").is_some() || size == Vec2::ZERO {
            Vec::new()
        } else if object.child("ellipse").is_some() {
            rounded(size, size / 2.0)
        } else if object.child("capsule").is_some() {
            rounded(size, Vec2::splat(size.min_element() / 2.0))
        } else {
            Bounds::new(Vec2::ZERO, size).corners().into()
        };
        Ok(Self { points, closed: true })
    }

    /// As a clockwise polygon. A line goes there and back, so that both its sides face out.
    pub fn into_polygon(self) -> Vec<Vec2> {
        let mut points = self.points;
        if !self.closed {
            points.extend(points.clone().into_iter().rev());
        }
        let twice_area: f32 = edges(&points).map(|(from, to)| from.perp_dot(to)).sum();
        if twice_area < 0.0 {
            points.reverse();
        }
        points
    }
}

fn points(text: &str) -> Option<Vec<Vec2>> {
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
    text.split_whitespace().map(point).collect()
}

/// A rectangle whose corners are quarters of an ellipse.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    const STEPS: u8 = 8;
    let centers = Bounds::new(radii, size - radii).corners().into_iter().zip(2_u8..);
    let arc = |(center, quarter): (Vec2, u8)| {
        let angle = move |step| f32::from(quarter * STEPS + step) / f32::from(4 * STEPS) * TAU;
        (0..=STEPS).map(move |step| center + Vec2::from_angle(angle(step)) * radii)
    };
    centers.flat_map(arc).collect()
}
