//! The straight pieces of a contour, each with the rectangle in which it may be the nearest.

use macroquad::math::{Affine2, Vec2, vec2};

use super::contour::Contour;
use crate::geometry::{Bounds, max};
use crate::scene::Corners;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub centre: Vec2,
    /// A unit vector.
    pub direction: Vec2,
    pub half_length: f32,
    /// At each end, the sine of half the turn to its neighbour. That much of the corner is this segment's to draw.
    turns: Vec2,
}

impl Segment {
    /// The segments of a contour under a transform. A loop of one point gives one with no length.
    pub fn all<'a>(contour: &'a Contour, transform: &'a Affine2) -> impl Iterator<Item = Self> + 'a {
        contour.loops().flat_map(move |corners| {
            let corner = move |index: usize| transform.transform_point2(corners[index % corners.len()]);
            let direction = move |index: usize| (corner(index + 1) - corner(index)).normalize_or_zero();
            let mut before = direction(corners.len() - 1);
            let mut own = direction(0);
            (0..corners.len()).map(move |index| {
                let (from, to, after) = (corner(index), corner(index + 1), direction(index + 1));
                let turn = |other: Vec2| if own == Vec2::ZERO { 1.0 } else { own.distance(other) / 2.0 };
                let turns = vec2(turn(before), turn(after));
                let direction = if own == Vec2::ZERO { Vec2::X } else { own };
                (before, own) = (own, after);
                Self { centre: from.midpoint(to), direction, half_length: from.distance(to) / 2.0, turns }
            })
        })
    }

    /// One with no neighbours, which has both its corners to itself.
    pub fn between(from: Vec2, to: Vec2) -> Self {
        let direction = (to - from).normalize_or(Vec2::X);
        Self { centre: from.midpoint(to), direction, half_length: from.distance(to) / 2.0, turns: Vec2::ONE }
    }

    /// From its own space, in which x runs along it and y into the body of an oriented contour.
    pub fn frame(&self) -> Affine2 {
        Affine2::from_cols(self.direction, self.direction.perp(), self.centre)
    }

    /// In its own space, a box round the points within `reach` to which no other segment of its loop is nearer.
    pub fn zone(&self, reach: f32, corners: Corners) -> Bounds {
        let (reach, turns) = match corners {
            Corners::Round => (reach, self.turns),
            Corners::Square => (reach * self.direction.abs().element_sum(), Vec2::ONE),
            Corners::Diamond => (reach, Vec2::ONE),
        };
        // Neighbours overlap a little, so that rounding leaves no crack between them.
        let ends = self.half_length + turns * reach + 0.25;
        Bounds::new(vec2(-ends.x, -reach), vec2(ends.y, reach))
    }

    /// The part of it that is level with a box. A pixel loses precision far from a segment's centre.
    pub fn shortened_to(self, window: Bounds) -> Self {
        let along =
            Bounds::around(&window.corners().map(|corner| Vec2::splat((corner - self.centre).dot(self.direction))));
        let [from, to] = [along.min.x, along.max.x].map(|end| end.min(self.half_length).max(-self.half_length));
        Self { centre: self.centre + self.direction * from.midpoint(to), half_length: (to - from) / 2.0, ..self }
    }

    /// The square of the distance to a point. `shaders/outline/ring.frag` does the same on a GPU.
    #[inline(always)]
    pub fn distance_squared(&self, point: Vec2, corners: Corners) -> f32 {
        let (Vec2 { x, y }, Vec2 { x: dx, y: dy }) = (point - self.centre, self.direction);
        let (along, across) = ((x * dx + y * dy).abs(), (y * dx - x * dy).abs());
        let beyond = |offset: f32, share: f32| offset.abs() - share.abs() * self.half_length;
        match corners {
            Corners::Round => max(along - self.half_length, 0.0).powi(2) + across * across,
            Corners::Square => max(across / (dx.abs() + dy.abs()), max(beyond(x, dx), beyond(y, dy))).powi(2),
            Corners::Diamond => {
                max(across / max(dx.abs(), dy.abs()), max(beyond(x + y, dx + dy), beyond(x - y, dx - dy))).powi(2)
            }
        }
    }
}
