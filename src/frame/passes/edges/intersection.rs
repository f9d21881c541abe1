//! A shape that is given by its edges, and the intersection of two.

use std::ops::RangeInclusive;

use macroquad::math::Vec2;

use super::edge::{Edge, bounds_of};
use crate::geometry::{Bounds, winding_number};

/// How far to the side of an edge to look, in pixels, to tell which shapes lie there.
const SIDESTEP: f32 = 1.0 / 64.0;
/// About how many edges start in each band.
const EDGES_PER_BAND: usize = 8;
const MOST_BANDS: usize = 1024;

/// Edges, sorted into level bands so that a question about one place looks at few of them.
pub(super) struct BandedEdges {
    bounds: Bounds,
    /// From the top down. An edge is in each band that it touches.
    bands: Vec<Vec<Edge>>,
}

impl BandedEdges {
    pub fn new(edges: &[Edge]) -> Self {
        let count = (edges.len() / EDGES_PER_BAND).clamp(1, MOST_BANDS);
        let mut banded = Self { bounds: bounds_of(edges), bands: vec![Vec::new(); count] };
        for &edge in edges {
            banded.bands_of(edge.bounds()).for_each(|band| banded.bands[band].push(edge));
        }
        banded
    }

    fn band_at(&self, y: f32) -> usize {
        let fraction = (y - self.bounds.min.y) / self.bounds.size().y;
        ((fraction * self.bands.len() as f32) as usize).min(self.bands.len() - 1)
    }

    fn bands_of(&self, area: Bounds) -> RangeInclusive<usize> {
        self.band_at(area.min.y)..=self.band_at(area.max.y)
    }

    /// Those that may touch `area`, once each.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = Edge> {
        let (area, first) = (area.grown(SIDESTEP), self.band_at(area.min.y - SIDESTEP));
        self.bands_of(area).flat_map(move |band| {
            let is_new = move |edge: &Edge| self.band_at(edge.bounds().min.y).max(first) == band;
            self.bands[band].iter().copied().filter(move |edge| edge.bounds().overlaps(area) && is_new(edge))
        })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        contains(&self.bands[self.band_at(point.y)], point)
    }

    /// The edges round all that lies inside both this shape and `art`.
    pub fn intersection(&self, art: &[Edge]) -> Vec<Edge> {
        let (banded_art, mut kept, mut cuts) = (Self::new(art), Vec::new(), Vec::new());
        let beside = |edge: &Edge, side: f32| {
            edge.from.midpoint(edge.to) + (edge.to - edge.from).perp().normalize_or_zero() * side * SIDESTEP
        };
        for &edge in art {
            kept.extend(self.split(edge, &mut cuts).filter(|piece| self.contains(beside(piece, 1.0))));
        }
        // Where the two share an edge, the art has given it already.
        let is_within_art = |piece: &Edge| [1.0, -1.0].iter().all(|&side| banded_art.contains(beside(piece, side)));
        for edge in self.near(banded_art.bounds) {
            kept.extend(banded_art.split(edge, &mut cuts).filter(is_within_art));
        }
        kept
    }

    /// The pieces of an edge between the places where these cross it. `cuts` is scratch space.
    fn split<'a>(&self, edge: Edge, cuts: &'a mut Vec<f32>) -> impl Iterator<Item = Edge> + use<'a> {
        let along = edge.to - edge.from;
        let crossing = |other: Edge| {
            let (start, across) = (other.from - edge.from, other.to - other.from);
            let [on_edge, on_other] = [across, along].map(|way| start.perp_dot(way) / along.perp_dot(across));
            (on_edge > 0.0 && on_edge < 1.0 && (0.0..=1.0).contains(&on_other)).then_some(on_edge)
        };
        cuts.clear();
        cuts.extend(self.near(edge.bounds()).filter_map(crossing).chain([0.0, 1.0]));
        cuts.sort_unstable_by(f32::total_cmp);
        cuts.dedup();
        cuts.windows(2).map(move |pair| Edge { from: edge.from + along * pair[0], to: edge.from + along * pair[1] })
    }
}

/// By the non-zero winding rule.
pub(crate) fn contains(shape: &[Edge], point: Vec2) -> bool {
    winding_number(shape.iter().map(|edge| (edge.from, edge.to)), point) != 0
}
