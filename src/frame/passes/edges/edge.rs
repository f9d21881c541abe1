//! One side of a body.

use macroquad::math::{Affine2, Vec2};

use crate::geometry::Bounds;

/// A straight piece of a body's contour. The body lies on its clockwise side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: Vec2,
    pub to: Vec2,
}

impl Edge {
    pub fn transformed(self, transform: &Affine2) -> Self {
        let (from, to) = (transform.transform_point2(self.from), transform.transform_point2(self.to));
        if transform.matrix2.determinant() < 0.0 { Self { from: to, to: from } } else { Self { from, to } }
    }

    pub fn bounds(self) -> Bounds {
        Bounds::new(self.from.min(self.to), self.from.max(self.to))
    }

    /// How far the origin is from its line, on the body's side.
    pub fn depth(self) -> f32 {
        self.from.perp_dot(self.to) / self.from.distance(self.to)
    }

    /// From the origin to its nearest point.
    pub fn distance(self) -> f32 {
        let along = self.to - self.from;
        let nearest = -self.from.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
        (self.from + along * nearest.clamp(0.0, 1.0)).length()
    }
}

pub(crate) fn bounds_of(edges: &[Edge]) -> Bounds {
    edges.iter().fold(Bounds::EMPTY, |all, edge| all.union(edge.bounds()))
}
