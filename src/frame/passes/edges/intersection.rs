//! The intersection of two shapes that are given by their edges.

use macroquad::math::Vec2;

use super::edge::Edge;
use crate::geometry::winding_number;

/// How far to the side of an edge to look, in pixels, to tell which shapes lie there.
const SIDESTEP: f32 = 1.0 / 64.0;

/// The edges round all that lies inside both shapes.
pub(super) fn intersection(art: &[Edge], clip: &[Edge]) -> Vec<Edge> {
    let beside = |edge: &Edge, side: f32| {
        edge.from.midpoint(edge.to) + (edge.to - edge.from).perp().normalize_or_zero() * side * SIDESTEP
    };
    let of_art = pieces(art, clip).filter(|piece| contains(clip, beside(piece, 1.0)));
    // Where the two share an edge, the art has given it already.
    let of_clip = pieces(clip, art).filter(|piece| [1.0, -1.0].iter().all(|&side| contains(art, beside(piece, side))));
    of_art.chain(of_clip).collect()
}

/// The edges, split wherever one of the `others` crosses them.
fn pieces(edges: &[Edge], others: &[Edge]) -> impl Iterator<Item = Edge> {
    edges.iter().flat_map(move |edge| {
        let along = edge.to - edge.from;
        let crossing = |other: &Edge| {
            let (start, across) = (other.from - edge.from, other.to - other.from);
            let [on_edge, on_other] = [across, along].map(|way| start.perp_dot(way) / along.perp_dot(across));
            (on_edge > 0.0 && on_edge < 1.0 && (0.0..=1.0).contains(&on_other)).then_some(on_edge)
        };
        let mut cuts: Vec<_> = others.iter().filter_map(crossing).chain([0.0, 1.0]).collect();
        cuts.sort_by(f32::total_cmp);
        cuts.dedup();
        (1..cuts.len())
            .map(move |nth| Edge { from: edge.from + along * cuts[nth - 1], to: edge.from + along * cuts[nth] })
    })
}

/// By the non-zero winding rule.
pub(crate) fn contains(shape: &[Edge], point: Vec2) -> bool {
    winding_number(shape.iter().map(|edge| (edge.from, edge.to)), point) != 0
}
