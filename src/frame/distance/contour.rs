//! The edge of a body, as closed polylines.

use macroquad::math::Vec2;

use crate::geometry::Bounds;

#[derive(Debug)]
pub(crate) struct Contour {
    /// The corners of all the loops, one loop after another.
    pub points: Vec<Vec2>,
    /// Where each loop ends in `points`.
    ends: Vec<usize>,
    pub bounds: Bounds,
    /// Whether the body is known to lie on the clockwise side of each segment.
    pub is_oriented: bool,
    /// Whether the art lets the background through well inside its body.
    pub is_translucent: bool,
}

impl Default for Contour {
    fn default() -> Self {
        Self { points: Vec::new(), ends: Vec::new(), bounds: Bounds::EMPTY, is_oriented: false, is_translucent: false }
    }
}

impl Contour {
    pub fn loops(&self) -> impl Iterator<Item = &[Vec2]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.points[start..end])
    }

    /// Adds a closed loop, less the corners that it can lose and stay within `tolerance` (Douglas and Peucker).
    pub fn add_loop(&mut self, corners: &[Vec2], tolerance: f32) {
        let Some(&first) = corners.first() else { return };
        let start = self.points.len();
        let corner = |index: usize| corners.get(index).copied().unwrap_or(first);
        // The ends of the stretches that are left, nearest last. The first stretch is the whole loop.
        let (mut from, mut ends) = (0, vec![corners.len()]);
        while let Some(&to) = ends.last() {
            let stray = |index: usize| (index, distance_squared(corners[index], corner(from), corner(to)));
            let furthest = (from + 1..to).map(stray).max_by(|a, b| a.1.total_cmp(&b.1));
            match furthest {
                Some((index, stray)) if stray > tolerance * tolerance => ends.push(index),
                _ => {
                    self.points.push(corner(from));
                    from = to;
                    ends.pop();
                }
            }
        }
        self.bounds = self.points[start..].iter().fold(self.bounds, |all, &point| all.union(Bounds::new(point, point)));
        self.ends.push(self.points.len());
    }
}

/// From a point to the segment between two others.
fn distance_squared(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    point.distance_squared(from.lerp(to, along.clamp(0.0, 1.0)))
}
