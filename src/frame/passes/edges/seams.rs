//! Joins the tiles or slices of one node into one body, by removing the edges along which they touch.

use macroquad::math::{Affine2, Vec2};

use super::edge::Edge;

/// Places that are this close in the node's space count as the same.
const TOLERANCE: f32 = 1.0 / 32.0;

/// One end of an edge that runs along an axis of the node's space.
struct End {
    axis: usize,
    /// The other coordinate, in steps of the tolerance.
    line: i32,
    point: Vec2,
    /// 1 where the edge starts, and -1 where it stops.
    change: i32,
}

#[derive(Default)]
pub(super) struct Seams {
    ends: Vec<End>,
}

impl Seams {
    /// Among the edges from `start` on, cancels those that run against each other, and joins those that run on.
    /// `transform` takes the node's space to theirs.
    pub fn remove(&mut self, edges: &mut Vec<Edge>, start: usize, transform: &Affine2) {
        let (inverse, ends) = (transform.inverse(), &mut self.ends);
        ends.clear();
        let along_an_axis = edges.extract_if(start.., |edge| {
            let Edge { from, to } = edge.transformed(&inverse);
            let Some(across) = (0..2).find(|&axis| (to - from)[axis].abs() < TOLERANCE) else { return false };
            let (axis, line) = (1 - across, (from[across] / TOLERANCE).round() as i32);
            ends.extend([(from, 1), (to, -1)].map(|(point, change)| End { axis, line, point, change }));
            true
        });
        along_an_axis.for_each(drop);
        ends.sort_unstable_by(|a, b| {
            (a.axis, a.line).cmp(&(b.axis, b.line)).then(a.point[a.axis].total_cmp(&b.point[b.axis]))
        });

        // The edges that run forwards past the place at hand, less those that run backwards, and since where.
        let (mut forwards, mut since) = (0, Vec2::ZERO);
        let is_same_place =
            |a: &End, b: &End| (a.axis, a.line) == (b.axis, b.line) && b.point[b.axis] - a.point[a.axis] < TOLERANCE;
        for place in ends.chunk_by(is_same_place) {
            let (point, before) = (place[0].point, i32::signum(forwards));
            forwards += place.iter().map(|end| end.change).sum::<i32>();
            if forwards.signum() != before {
                let (from, to) = if before > 0 { (since, point) } else { (point, since) };
                edges.extend((before != 0).then(|| Edge { from, to }.transformed(transform)));
                since = point;
            }
        }
    }
}
