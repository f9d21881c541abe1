//! A light as one view sees it.

use std::f64::consts::GOLDEN_RATIO;

use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2, Vec3, Vec4, vec2, vec4};
use slotmap::Key;

use crate::assets::Image;
use crate::frame::program::{MAP_PAGE_HEIGHT, MAP_RADII, ROWS_PER_LIGHT};
use crate::frame::quad::premultiplied;
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, QuadCorners, direction, snap, stretch};
use crate::scene::{Light, NodeId};

/// From the picture's pixels to the light buffer's, whose texels lie on their corners.
pub(super) const TO_BUFFER: Vec2 = Vec2::splat(0.5);
/// A larger light's map would be too coarse if its units went by the radius.
const LARGEST_ROUND_PX: f32 = 2048.0;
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
    /// Whether it is a plain circle. Its map's units then go by its radius, so the shader needs no space of its own.
    pub is_round: bool,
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
        let color = as_light(light.color) * light.intensity_at(placed.age, seed(placed.id)) * placed.opacity;
        let scale = stretch(&placed.transform).max_element();
        let to_pixels = placed.transform * Affine2::from_scale(Vec2::splat(light.radius.min(1e9)));
        let (centre, reach, from_pixels) = (to_pixels.translation, light.reach().min(1e9) * scale, to_pixels.inverse());
        let cone = (light.cone < 360.0).then(|| {
            let [outer, inner] =
                [1.0, 1.0 - light.feather.clamp(0.0, 1.0)].map(|part| direction(light.cone * part / 2.0).x);
            Vec2::new(outer, (inner - outer).max(1e-5).recip())
        });
        let (x_axis, y_axis, radius) = (to_pixels.x_axis, to_pixels.y_axis, light.radius * scale);
        let is_even = (y_axis - x_axis.perp()).length().min((y_axis + x_axis.perp()).length()) < 1e-4 * radius;
        let is_round = is_even && radius <= LARGEST_ROUND_PX && cone.is_none() && light.image.is_none();
        let shines = color.is_finite() && color.max_element() > 0.0 && light.radius > 0.0 && light.cone > 0.0;
        (shines && from_pixels.is_finite()).then(|| Self {
            node: placed.id,
            centre,
            radius,
            size: (light.size.max(0.0) * scale).min(reach),
            height: light.height * scale,
            color,
            bounds: Bounds::new(centre, centre).grown(reach),
            reach,
            casts_shadows: light.shadows,
            image: light.image.clone(),
            cone,
            is_round,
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
        // It changes in steps, so that the shadow map stays the same as the camera pans.
        const STEP_PX: f32 = 64.0;
        let around = self.bounds.moved(-self.centre).union(Bounds::default());
        let stepped = Bounds::new((around.min / STEP_PX).floor() * STEP_PX, (around.max / STEP_PX).ceil() * STEP_PX);
        stepped.intersection(Bounds::default().grown(self.reach)).moved(self.centre).grown(self.size + 1.0)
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

    /// Where the corners of its image lie.
    pub fn square(&self) -> QuadCorners {
        SQUARE.transformed(&self.to_pixels)
    }

    /// Whether to cut it down to a fan. A small light costs less to draw whole, and an image must keep to its square.
    pub fn has_a_fan(&self) -> bool {
        self.reach > 200.0 && self.image.is_none()
    }

    /// The pixels in one unit of its shadow map. Its 16 bits hold the taxicab distance from any point of its disc to any
    /// pixel that it lights.
    pub fn map_unit(&self) -> f32 {
        let longest = if self.is_round { MAP_RADII * self.radius } else { 2.0 * (self.reach + self.size) };
        longest / f32::from(u16::MAX)
    }

    /// Its rows of the table in `shaders/lighting/light.vert`. `map` is where its shadow map lies, in fractions of a page.
    /// 1 in the light buffer stands for `range`.
    pub fn table_rows(&self, map: Bounds, range: f32) -> [Vec4; ROWS_PER_LIGHT] {
        /// More than a float loses of a map's place, which it holds along with the row.
        const ROUNDING: f32 = 5.0 * f32::EPSILON * MAP_PAGE_HEIGHT as f32;
        // Each light has a phase of its own, so that they round up at different levels and in different places.
        let phase = (f64::from(seed(self.node)) * GOLDEN_RATIO).fract() as f32;
        // The pattern moves with the light, so that a pan does not shimmer. At each texel it keeps well clear of the
        // halves, where the shader might round either way.
        let pattern = (self.centre - snap(self.centre - 0.5)) / 2.0 + vec2(0.05 + 0.4 * phase, 0.25);
        let row_and_middle = map.min.y * MAP_PAGE_HEIGHT as f32 + map.at(Vec2::splat(0.5)).x;
        let per_pixel = self.map_unit().recip();
        [
            Vec4::from((self.centre + TO_BUFFER, per_pixel, 0.0)),
            Vec4::from_array(self.from_pixels.matrix2.to_cols_array()),
            (self.color / range).extend(self.height.max(1e-4) * per_pixel),
            // A whole turn ends just short of the next map.
            vec4(row_and_middle, map.size().x / 4.0 - ROUNDING, self.size * per_pixel, 0.0),
            Vec4::from((self.cone.unwrap_or_default(), pattern)),
        ]
    }
}

/// A number that tells a node from the others of its scene, and is the same each time that the scene is loaded.
fn seed(node: NodeId) -> u32 {
    node.data().as_ffi() as u32
}
