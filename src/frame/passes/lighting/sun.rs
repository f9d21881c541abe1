//! The sun's shadows: each edge by which its light leaves a caster, swept the way that shadows fall.

use macroquad::math::{Vec2, Vec3};

use super::casters::Casters;
use super::lights::as_light;
use crate::frame::passes::edges::Edge;
use crate::frame::quad::{Polygon, Vertex};
use crate::frame::view::View;
use crate::geometry::{Bounds, direction};
use crate::scene::Sun;

#[derive(Clone, Copy)]
pub(super) struct PlacedSun {
    pub color: Vec3,
    /// From an edge to the end of its shadow, in pixels.
    fall: Vec2,
    fade: f32,
}

impl PlacedSun {
    pub fn new(view: &View, sun: &Sun) -> Self {
        let fall = view.linear * direction(sun.angle) * sun.length.clamp(0.0, 1e6);
        Self { color: as_light(sun.color), fall, fade: sun.fade.clamp(0.0, 1.0) }
    }

    /// Where a caster may throw a shadow on `area`.
    pub fn caster_area(self, area: Bounds) -> Bounds {
        area.union(area.moved(-self.fall)).grown(1.0)
    }

    /// The shadows that fall on `area`. Their alpha is their depth.
    pub fn shadows(self, casters: &Casters, area: Bounds) -> impl Iterator<Item = Polygon> {
        let vertex = |position, alpha| Vertex { position, uv: Vec2::ZERO, color: [0, 0, 0, alpha] };
        let at_end = (255.0 * (1.0 - self.fade)).round() as u8;
        self.far_edges(casters, area).map(move |Edge { from, to }| {
            Polygon([
                vertex(from, 255),
                vertex(to, 255),
                vertex(to + self.fall, at_end),
                vertex(from + self.fall, at_end),
            ])
        })
    }

    /// What it gives one point.
    pub fn at(self, casters: &Casters, point: Vec2) -> Vec3 {
        let shadow = |Edge { from, to }| {
            let (along, away) = (to - from, point - from);
            let place = Vec2::new(self.fall.perp_dot(away), away.perp_dot(along)) / self.fall.perp_dot(along);
            if Bounds::UNIT.contains(place) { 1.0 - self.fade * place.y } else { 0.0 }
        };
        self.color * (1.0 - self.far_edges(casters, Bounds::new(point, point)).map(shadow).fold(0.0, f32::max))
    }

    fn far_edges(self, casters: &Casters, area: Bounds) -> impl Iterator<Item = Edge> {
        let mut near = Vec::new();
        casters.near(self.caster_area(area), &[], &mut near);
        near.into_iter().filter(move |edge| self.fall.perp_dot(edge.to - edge.from) > 0.0)
    }
}
