//! Adds edges to a shadow map. Nearly all of a light's time on the CPU is spent here.
//!
//! The loops over the points of the light's disc have no branches, so that they compile to SIMD instructions.

use macroquad::math::{Vec2, vec2};
use multiversion::multiversion;

use super::diamond::{taxicab, turn_of};
use crate::frame::passes::edges::Edge;
use crate::geometry::{max, min};

/// A pixel is lit by its four corners. Light stops this far short of leaving a caster along each axis, so none gets beyond.
const INSET: f32 = 0.52;

/// Stops the rays from `N` points that leave a caster by these edges. `cells` has a row for each direction.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn add_edges<const N: usize>(edges: &[Edge], points: &[Vec2], directions: &[Vec2], cells: &mut [f32]) {
    let points: [[f32; N]; 2] = [0, 1].map(|axis| std::array::from_fn(|nth| points[nth][axis]));
    let (rows, _) = cells.as_chunks_mut::<N>();
    for &edge in edges {
        Blocker::new(edge, &points, rows.len() as f32).stop_rays(rows, directions);
    }
}

/// An edge, as each of `N` points sees it.
struct Blocker<const N: usize> {
    /// Its dot product with a direction is 1 over the distance to the inset edge.
    normal: [[f32; N]; 2],
    /// Nearness is 1 over a distance. This is that of the edge's nearest point.
    greatest_nearness: [f32; N],
    /// The rows at which it starts and ends, which may be a whole turn too high. From behind it starts after it ends.
    first: [f32; N],
    last: [f32; N],
}

impl<const N: usize> Blocker<N> {
    /// `points` has their x coordinates, and then their y. `rows` make a whole turn.
    #[inline(always)]
    fn new(edge: Edge, points: &[[f32; N]; 2], rows: f32) -> Self {
        let along = edge.to - edge.from;
        let (per_length_squared, inset_area) = (along.length_squared().recip(), INSET * taxicab(along));
        let inset = along.perp() * (inset_area * per_length_squared);
        // All points count their turns from near this one, so that their rows lie together.
        let lowest_turn = turn_of(edge.from) + 0.5;
        let mut blocker = Self { normal: [[0.0; N]; 2], greatest_nearness: [0.0; N], first: [0.0; N], last: [0.0; N] };
        for nth in 0..N {
            let point = vec2(points[0][nth], points[1][nth]);
            let (from, to) = (edge.from - point, edge.to - point);
            let area = from.perp_dot(to);
            let normal = -along.perp() * max(area - inset_area, 1e-6).recip();
            (blocker.normal[0][nth], blocker.normal[1][nth]) = (normal.x, normal.y);

            let closest = from + along * min(max(-from.dot(along) * per_length_squared, 0.0), 1.0);
            let crosses_an_axis = min(from.x * to.x, from.y * to.y) < 0.0;
            let nearest = if crosses_an_axis { closest.length() } else { min(taxicab(from), taxicab(to)) };
            blocker.greatest_nearness[nth] = max(nearest - 3.0 * INSET, 0.01).recip();

            // Seen at a slant, the inset edge reaches further round than the edge does.
            let start = turn_of(from + inset * if from.dot(along) < 0.0 { 1.0 } else { 0.0 });
            let end = turn_of(to + inset * if to.dot(along) > 0.0 { 1.0 } else { 0.0 });
            // An edge spans about half a turn at most. A larger span is one that rounding has turned round.
            let span = within_a_turn(end - start - 1.0, -0.25);
            let start = within_a_turn(start, lowest_turn);
            let end = start + span;
            blocker.first[nth] = if area > 0.0 { min(start, end) * rows } else { f32::MAX };
            blocker.last[nth] = if area > 0.0 { max(start, end) * rows } else { 0.0 };
        }
        blocker
    }

    /// Stops the rays that leave a caster by this edge. A row that it only touches is stopped too. `directions` has
    /// where each row starts, and where the last one ends.
    #[inline(always)]
    fn stop_rays(&self, rows: &mut [[f32; N]], directions: &[Vec2]) {
        let (first, last) = (self.first.into_iter().fold(f32::MAX, min), self.last.into_iter().fold(0.0, max));
        if first > last {
            return;
        }
        let mut index = first as u32 as usize % rows.len();
        for row in first as u32..last as u32 + 1 {
            let (start, end, row) = (directions[index], directions[index + 1], row as f32);
            let mut cells = rows[index];
            for (nth, cell) in cells.iter_mut().enumerate() {
                let normal = vec2(self.normal[0][nth], self.normal[1][nth]);
                let nearness = min(max(normal.dot(start), normal.dot(end)), self.greatest_nearness[nth]);
                let is_in_the_way = (self.first[nth] < row + 1.0) & (row <= self.last[nth]);
                *cell = max(if is_in_the_way { nearness } else { 0.0 }, *cell);
            }
            rows[index] = cells;
            index = if index + 1 == rows.len() { 0 } else { index + 1 };
        }
    }
}

/// `turn`, with as many whole turns added as bring it up to `lowest`. That may be up to two.
#[inline(always)]
fn within_a_turn(turn: f32, lowest: f32) -> f32 {
    let raised = if turn < lowest { turn + 1.0 } else { turn };
    if raised < lowest { raised + 1.0 } else { raised }
}
