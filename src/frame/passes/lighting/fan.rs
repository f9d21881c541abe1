//! A fan of a few wedges that covers a light's [zones](super::zones). Each wedge has a lit part and a shaded one.

use std::f32::consts::PI;

use macroquad::math::Vec2;

use super::diamond::direction_of;
use super::zones::Zone;
use crate::geometry::{direction, max, min};

/// A wedge is split in two if it shades more pixels than this for nothing. That many take as long as its quads do.
const MOST_WASTED_PX: f32 = 1000.0;
/// Stands for a distance of zero, which has no nearness.
const LEAST_PX: f32 = 1.0;
/// A spoke's lit part is at least this long, or else is left out, and its shaded part is never shorter. A rasteriser
/// interpolates badly over a sliver.
const SHORTEST_PART_PX: f32 = 4.0;
// Otherwise the pixel that stands for zero would be drawn as lit.
const _: () = assert!(LEAST_PX < SHORTEST_PART_PX);

/// The line between two wedges. Its points count from the light's centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spoke {
    /// Where shadows may start.
    pub lit: Vec2,
    /// Where the light ends.
    pub dark: Vec2,
}

/// 1 over the distances of a spoke. Within a quadrant, these change evenly along any straight line.
#[derive(Clone, Copy)]
struct Nearness {
    lit: f32,
    dark: f32,
}

/// The corner of the octagon round a light that is this many eighths of a turn from the right.
pub(super) fn octagon_corner(nth: usize, reach: f32) -> Vec2 {
    direction(nth as f32 * 45.0) * reach / (PI / 8.0).cos()
}

/// Gives the spokes clockwise. The first is also the last.
pub(super) fn spokes(zones: &[Zone], reach: f32) -> Vec<Spoke> {
    let (count, eighth) = (zones.len(), zones.len() / 8);
    let along = |nth: usize| direction_of(nth as f32 / count as f32);
    let [on_an_axis, on_a_diagonal] = [0, 1].map(|nth| octagon_corner(nth, reach).element_sum().recip());
    let exact = Vec::from_iter((0..=count).map(|nth| {
        let (before, after) = (zones[(nth + count - 1) % count], zones[nth % count]);
        let octagon = on_a_diagonal + (on_an_axis - on_a_diagonal) * (2.0 * along(nth).x.abs() - 1.0).abs();
        let dark = max(max(max(before.dark, after.dark), LEAST_PX).recip(), octagon);
        Nearness { lit: max(max(min(before.lit, after.lit), LEAST_PX).recip(), dark), dark }
    }));

    // As in Douglas and Peucker's algorithm, `ends` has the ends of the stretches that are left, nearest last.
    let mut ends = Vec::from_iter((1..=8).rev().map(|nth| nth * eighth));
    let mut kept = vec![(0, exact[0])];
    while let (Some(&end), Some((start, at_start))) = (ends.last(), kept.last_mut()) {
        match fit(&exact[*start..=end], 2.0 / count as f32) {
            Fit::Wedge([first, last]) => {
                *at_start = at_start.union(first);
                kept.push((end, last));
                ends.pop();
            }
            Fit::SplitAt(nth) => ends.push(*start + nth),
        }
    }
    let last = kept.len() - 1;
    kept[0].1 = kept[0].1.union(kept[last].1);
    kept[last] = kept[0];
    let spoke = |&(nth, at): &(usize, Nearness)| {
        let dark = max(at.dark.recip(), SHORTEST_PART_PX);
        let lit = min(at.lit.recip(), dark - SHORTEST_PART_PX);
        Spoke { lit: along(nth) * if lit < SHORTEST_PART_PX { 0.0 } else { lit }, dark: along(nth) * dark }
    };
    kept.iter().map(spoke).collect()
}

enum Fit {
    /// One wedge will do, with these spokes.
    Wedge([Nearness; 2]),
    SplitAt(usize),
}

/// Tries to cover some neighbouring spokes with one wedge. A sector's area is its distance squared, times `unit_area`.
fn fit(exact: &[Nearness], unit_area: f32) -> Fit {
    let (first, last, sectors) = (exact[0], exact[exact.len() - 1], exact.len() - 1);
    let area = |nearness: f32| unit_area / (nearness * nearness);
    // How much to scale the straight lines between the ends, so that they take in every spoke.
    let mut scale = Nearness { lit: 1.0, dark: 1.0 };
    let (mut exact_area, mut lit_area, mut dark_area, mut worst) = (0.0, 0.0, 0.0, (0.0, 1));
    for (nth, spoke) in exact.iter().enumerate() {
        let part = nth as f32 / sectors as f32;
        let between = |from: f32, to: f32| from * (1.0 - part) + to * part;
        let line = Nearness { lit: between(first.lit, last.lit), dark: between(first.dark, last.dark) };
        scale = scale.union(Nearness { lit: spoke.lit / line.lit, dark: spoke.dark / line.dark });
        exact_area += area(spoke.dark) - area(spoke.lit);
        lit_area += area(line.lit);
        dark_area += area(line.dark);
        let stray = (area(line.lit) - area(spoke.lit)).abs() + (area(line.dark) - area(spoke.dark)).abs();
        if stray > worst.0 {
            worst = (stray, nth);
        }
    }
    let wasted = dark_area / scale.dark.powi(2) - lit_area / scale.lit.powi(2) - exact_area;
    if sectors > 1 && wasted > MOST_WASTED_PX {
        return Fit::SplitAt(worst.1);
    }
    Fit::Wedge([first, last].map(|end| Nearness { lit: end.lit * scale.lit, dark: end.dark * scale.dark }))
}

impl Nearness {
    /// The spoke that shades all that either does.
    fn union(self, other: Self) -> Self {
        Self { lit: max(self.lit, other.lit), dark: min(self.dark, other.dark) }
    }
}
