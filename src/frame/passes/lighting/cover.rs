//! The polygons that cover what a light reaches, each pixel once.

use macroquad::math::Vec2;

use super::fan::{Spoke, octagon_corner};
use super::lights::PlacedLight;
use super::shadow_map::ShadowMap;
use crate::frame::quad::{Polygon, Quad, Vertex};
use crate::geometry::Bounds;

/// A light is drawn in two parts. Either may be empty.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    /// Where shadows may fall, so that its map must be read.
    Shaded,
    /// Where none does.
    Lit,
}

/// Gives the polygons of one part of a light. `uv` is where its image lies.
pub(super) fn cover(light: &PlacedLight, map: &ShadowMap, part: Part, uv: Bounds, mut each: impl FnMut(Polygon)) {
    let mut polygon = |corners: [Vec2; 4]| {
        each(Polygon(corners.map(|corner| Vertex { position: light.centre + corner, ..Vertex::default() })));
    };
    if !map.spokes.is_empty() {
        return cover_fan(&map.spokes, part, polygon);
    }
    if map.has_shadows() != (part == Part::Shaded) {
        return;
    }
    if light.image.is_some() {
        Quad { corners: light.square(), uv, color: [255; 4] }.clip(light.bounds, each);
    } else if light.bounds.area() < 3.0 * light.reach * light.reach {
        polygon(light.bounds.moved(-light.centre).corners());
    } else {
        // An octagon is a sixth smaller than a square.
        for first in [1, 3, 5] {
            polygon([0, first, first + 1, first + 2].map(|nth| octagon_corner(nth, light.reach)));
        }
    }
}

fn cover_fan(spokes: &[Spoke], part: Part, mut polygon: impl FnMut([Vec2; 4])) {
    let last = spokes.len() - 1;
    match part {
        Part::Shaded => {
            for &[from, to] in spokes.array_windows() {
                // A polygon is split from its first corner. From the nearer one, that could leave a sliver.
                let is_further = from.lit.length_squared() > to.lit.length_squared();
                let (further, nearer) = if is_further { (from, to) } else { (to, from) };
                polygon([further.lit, further.dark, nearer.dark, nearer.lit]);
            }
        }
        Part::Lit => {
            for nth in (0..last).step_by(2) {
                polygon([Vec2::ZERO, spokes[nth].lit, spokes[nth + 1].lit, spokes[last.min(nth + 2)].lit]);
            }
        }
    }
}
