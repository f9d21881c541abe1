//! The geometry that reaches the GPU, laid out as `shaders/quad.vert` reads it.

use macroquad::color::Color;
use macroquad::math::Vec2;
use wide::{f32x4, i16x8, u8x16};

use crate::geometry::{Area, Bounds, QuadCorners};

/// A rectangle of a texture, drawn over a parallelogram. It is one instance to a GPU.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Quad {
    /// In the surface's pixels. All four are kept, so that neighbours share their edges exactly.
    pub corners: QuadCorners,
    /// In texels.
    pub uv: Bounds,
    pub color: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: Vec2,
    pub uv: Vec2,
    pub color: [u8; 4],
}

/// A quad, or any convex piece of one with up to four corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Polygon(pub [Vertex; 4]);

/// Numbers for a stroke or ring shader, which says what they mean.
pub(crate) type Parameters = [[f32; 4]; 4];

/// A polygon whose vertices have parameters.
pub(crate) type WidePolygon = [WideVertex; 4];

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct WideVertex {
    pub plain: Vertex,
    pub parameters: Parameters,
}

impl Quad {
    /// Shows the texels `from` over the pixels `to`.
    pub fn copy(from: Area, to: Area) -> Self {
        Self { corners: to.bounds().corners(), uv: from.bounds(), color: [255; 4] }
    }

    /// Covers an area, for a shader that uses only the colour.
    pub fn flat(area: Area, color: [u8; 4]) -> Self {
        Self { color, ..Self::copy(area, area) }
    }

    #[inline]
    pub fn is_tinted(&self) -> bool {
        self.color != [255; 4]
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.corners)
    }

    #[inline]
    pub fn polygon(&self) -> Polygon {
        let uv = self.uv.corners();
        Polygon(std::array::from_fn(|i| Vertex { position: self.corners[i], uv: uv[i], color: self.color }))
    }

    /// Gives polygons that together show just what the quad shows inside `area`.
    #[inline]
    pub fn clip(&self, area: Bounds, mut each: impl FnMut(Polygon)) {
        let (bounds, diagonal) = (self.bounds(), Bounds::new(self.corners[0], self.corners[2]));
        if area.encloses(bounds) {
            return each(self.polygon());
        }
        let inside = area.intersection(bounds);
        if inside.area() <= 0.0 {
            return;
        }
        if self.corners == diagonal.corners() {
            let uv = self.uv.part(diagonal.fractions_of(inside));
            each(Self { corners: inside.corners(), uv, color: self.color }.polygon());
        } else {
            self.clip_turned(area, each);
        }
    }

    /// Sutherland and Hodgman's algorithm.
    #[inline(never)]
    fn clip_turned(&self, area: Bounds, mut each: impl FnMut(Polygon)) {
        // Each of the four sides can add one corner.
        let mut corners = [Vertex::default(); 8];
        corners[..4].copy_from_slice(&self.polygon().0);
        let mut count = 4;
        for (axis, limit, sign) in
            [(0, area.min.x, 1.0), (0, area.max.x, -1.0), (1, area.min.y, 1.0), (1, area.max.y, -1.0)]
        {
            let depth = |vertex: &Vertex| (vertex.position[axis] - limit) * sign;
            let (before, sides) = (corners, std::mem::take(&mut count));
            for (i, from) in before[..sides].iter().enumerate() {
                let to = &before[if i + 1 == sides { 0 } else { i + 1 }];
                let mut keep = |vertex| {
                    corners[count.min(7)] = vertex;
                    count = (count + 1).min(8);
                };
                if depth(from) >= 0.0 {
                    keep(*from);
                }
                if depth(from) * depth(to) < 0.0 {
                    let mut crossing = from.towards(to, depth(from) / (depth(from) - depth(to)));
                    crossing.position[axis] = limit;
                    keep(crossing);
                }
            }
        }
        for i in (1..count.saturating_sub(1)).step_by(2) {
            each(Polygon([corners[0], corners[i], corners[i + 1], corners[(i + 2).min(count - 1)]]));
        }
    }
}

impl Vertex {
    fn towards(&self, other: &Self, t: f32) -> Self {
        Self { position: self.position.lerp(other.position, t), uv: self.uv.lerp(other.uv, t), color: self.color }
    }
}

impl Polygon {
    #[inline]
    pub fn colored(self, color: [u8; 4]) -> Self {
        Self(self.0.map(|vertex| Vertex { color, ..vertex }))
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self(self.0.map(|vertex| Vertex { position: vertex.position + by, ..vertex }))
    }

    #[inline]
    pub fn with(self, parameters: impl Fn(&Vertex) -> Parameters) -> WidePolygon {
        self.0.map(|plain| WideVertex { plain, parameters: parameters(&plain) })
    }
}

/// Clamps each channel, and rounds it to 8 bits.
#[inline(always)]
pub(crate) fn bytes(color: Color) -> [u8; 4] {
    let steps = (f32x4::from_array([color.r, color.g, color.b, color.a]).fast_min(f32x4::ONE) * 255.0).fast_round_int();
    // Narrowing saturates, which takes care of channels below zero.
    let halves = i16x8::from_i32x8_saturate(bytemuck::cast([steps; 2]));
    bytemuck::cast::<_, [[u8; 4]; 4]>(u8x16::narrow_i16x8(halves, halves))[0]
}

#[inline(always)]
pub(crate) fn premultiplied(color: Color) -> Color {
    let [r, g, b, a] = (f32x4::from_array([color.r, color.g, color.b, 1.0]) * color.a.clamp(0.0, 1.0)).to_array();
    Color { r, g, b, a }
}

#[inline(always)]
pub(crate) fn faded(color: Color, opacity: f32) -> Color {
    Color { a: color.a * opacity, ..color }
}
