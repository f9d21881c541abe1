//! A light as one view sees it, and the geometry that adds it to the light buffer.

use std::f32::consts::PI;

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, Vec3, Vec4, vec4};
use slotmap::Key;

use super::diamond::direction_of;
use super::shadow_map::{SECTORS, ShadowMap};
use crate::assets::Image;
use crate::frame::quad::{Polygon, Quad, Vertex, premultiplied};
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, direction, stretch};
use crate::scene::{Light, NodeId};

/// Its own square, whose sides touch the circle of its radius.
const SQUARE: Bounds = Bounds::new(Vec2::NEG_ONE, Vec2::ONE);

/// Lengths are in pixels.
pub(super) struct PlacedLight {
    pub node: NodeId,
    pub centre: Vec2,
    pub radius: f32,
    pub size: f32,
    pub height: f32,
    /// At its brightest.
    pub color: Vec3,
    /// Round the pixels that it lights and that matter.
    pub bounds: Bounds,
    /// At least as far as the furthest of those.
    pub reach: f32,
    pub casts_shadows: bool,
    pub image: Option<Image>,
    /// The cosine at the edge of its beam, and the slope at which it fades in from there.
    pub cone: Option<Vec2>,
    /// From its own space, where its radius is 1, and back.
    to_pixels: Affine2,
    from_pixels: Affine2,
}

/// A colour as light: its alpha only dims it.
pub(super) fn as_light(color: Color) -> Vec3 {
    premultiplied(color).to_vec().truncate().max(Vec3::ZERO)
}

impl PlacedLight {
    /// `None` if it gives no light.
    pub fn new(placed: &Placed, light: &Light) -> Option<Self> {
        let seed = placed.id.data().as_ffi() as u32;
        let color = as_light(light.color) * light.intensity_at(placed.age, seed) * placed.opacity;
        let scale = stretch(&placed.transform).max_element();
        let to_pixels = placed.transform * Affine2::from_scale(Vec2::splat(light.radius.min(1e9)));
        let (centre, reach, from_pixels) = (to_pixels.translation, light.reach().min(1e9) * scale, to_pixels.inverse());
        let cone = (light.cone < 360.0).then(|| {
            let [outer, inner] =
                [1.0, 1.0 - light.feather.clamp(0.0, 1.0)].map(|part| direction(light.cone * part / 2.0).x);
            Vec2::new(outer, (inner - outer).max(1e-5).recip())
        });
        let shines = color.is_finite() && color.max_element() > 0.0 && light.radius > 0.0 && light.cone > 0.0;
        (shines && from_pixels.is_finite()).then(|| Self {
            node: placed.id,
            centre,
            radius: light.radius * scale,
            size: (light.size.max(0.0) * scale).min(reach),
            height: light.height * scale,
            color,
            bounds: Bounds::new(centre, centre).grown(reach),
            reach,
            casts_shadows: light.shadows,
            image: light.image.clone(),
            cone,
            to_pixels,
            from_pixels,
        })
    }

    /// Leaves out what it lights beyond `area`. Gives whether anything is left.
    pub fn limit_to(&mut self, area: Bounds) -> bool {
        self.bounds = self.bounds.intersection(area);
        let furthest = (self.bounds.min - self.centre).abs().max((self.bounds.max - self.centre).abs());
        // It changes seldom, so that the shadow map stays the same as the camera pans.
        self.reach = self.reach.min(furthest.length().log2().ceil().exp2());
        self.bounds.area() > 0.0
    }

    /// Where a caster may come between it and the pixels that it lights.
    pub fn caster_area(&self) -> Bounds {
        self.bounds.union(Bounds::new(self.centre, self.centre)).grown(self.size + 1.0)
    }

    /// How many cells of its map a pixel reads. The penumbrae of a large light are wide, and need more steps.
    pub fn taps(&self) -> u8 {
        match (self.size, self.radius) {
            (..0.25, _) => 1,
            (..8.0, ..200.0) | (_, ..100.0) => 2,
            (..8.0, _) => 4,
            _ => 8,
        }
    }

    /// What it gives a point that is not in shadow. `shaders/lighting/light.frag` does the same on a GPU.
    pub fn at(&self, point: Vec2) -> Vec3 {
        let own = self.from_pixels.transform_point2(point);
        let shape = match &self.image {
            Some(image) if SQUARE.contains(own) => {
                let size = image.whole().size();
                let texel = ((own + 1.0) / 2.0 * size).min(size - 1.0).as_uvec2();
                as_light(image.pixel(texel.x, texel.y).into())
            }
            Some(_) => Vec3::ZERO,
            None => Vec3::splat((1.0 - own.length()).max(0.0).powi(2)),
        };
        let beam = self.cone.map_or(1.0, |cone| ((own.normalize_or(Vec2::X).x - cone.x) * cone.y).clamp(0.0, 1.0));
        self.color * shape * beam * beam * (3.0 - 2.0 * beam)
    }

    /// Gives polygons that cover what it lights, once each. `uv` is where its image lies.
    pub fn cover(&self, map: Option<&ShadowMap>, uv: Bounds, mut each: impl FnMut(Polygon)) {
        /// A smaller light costs less to draw whole than to cut down.
        const LEAST_REACH_TO_CUT: f32 = 200.0;
        let polygon = |corners: [Vec2; 4]| Polygon(corners.map(|position| Vertex { position, ..Vertex::default() }));
        if self.image.is_some() {
            Quad { corners: SQUARE.transformed(&self.to_pixels), uv, color: [255; 4] }.clip(self.bounds, each);
        } else if let Some(map) = map.filter(|_| self.reach > LEAST_REACH_TO_CUT) {
            let furthest = map.furthest();
            let corner = |nth: usize| {
                let along = direction_of((nth % SECTORS) as f32 / SECTORS as f32);
                self.centre + along * furthest[nth % SECTORS].min(1.01 * self.reach / along.length())
            };
            for nth in (0..SECTORS).step_by(2) {
                each(polygon([self.centre, corner(nth), corner(nth + 1), corner(nth + 2)]));
            }
        } else if self.bounds.area() < 3.0 * self.reach * self.reach {
            each(polygon(self.bounds.corners()));
        } else {
            // An octagon is a sixth smaller than a square.
            let corner = |nth: u8| self.centre + direction(f32::from(nth) * 45.0) * self.reach / (PI / 8.0).cos();
            [1, 3, 5].into_iter().for_each(|nth| each(polygon([0, nth, nth + 1, nth + 2].map(corner))));
        }
    }

    /// From its centre to a point, in pixels and then in its own space.
    pub fn offset_to(&self, point: Vec2) -> Vec4 {
        let away = point - self.centre;
        let own = self.from_pixels.transform_vector2(away);
        vec4(away.x, away.y, own.x, own.y)
    }
}
