//! The vertices that reach the GPU, four to a quad.

use bytemuck::{Pod, Zeroable};
use macroquad::color::Color;
use macroquad::math::{Affine2, Vec2};

use crate::geometry::{Area, Bounds, Corners, from_unit_square};

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    /// In the surface's pixels.
    pub position: [f32; 2],
    /// In texels.
    pub uv: [f32; 2],
    pub color: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Quad(pub [Vertex; 4]);

/// With the attributes that `shaders/stroke.frag` needs.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StrokedVertex {
    pub plain: Vertex,
    pub art_box: [f32; 4],
    /// A position in the field, the opacity, and 1 to sample it smoothly.
    pub field: [f32; 4],
    /// The inner width, the outer width and the softness, in field texels.
    pub band: [f32; 3],
    pub ink: [u8; 4],
}

pub(crate) type StrokedQuad = [StrokedVertex; 4];

impl Quad {
    #[inline]
    pub fn new(corners: &Corners, uv: Bounds, color: [u8; 4]) -> Self {
        let uv = uv.corners();
        let vertex = |i: usize| Vertex { position: corners[i].to_array(), uv: uv[i].to_array(), color };
        Self([vertex(0), vertex(1), vertex(2), vertex(3)])
    }

    /// Shows the texels `from` over the pixels `to`.
    pub fn copy(from: Area, to: Area) -> Self {
        Self::new(&to.bounds().corners(), from.bounds(), [255; 4])
    }

    #[inline]
    pub fn corners(&self) -> Corners {
        self.0.map(|vertex| vertex.position.into())
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.corners())
    }

    #[inline]
    pub fn uv(&self) -> Corners {
        self.0.map(|vertex| vertex.uv.into())
    }

    /// From pixels to texels.
    pub fn to_uv(self) -> Affine2 {
        from_unit_square(&self.uv()) * from_unit_square(&self.corners()).inverse()
    }

    #[inline]
    pub fn alpha(&self) -> u8 {
        self.0[0].color[3]
    }

    #[inline]
    pub fn is_tinted(&self) -> bool {
        self.0[0].color != [255; 4]
    }

    #[inline]
    pub fn colored(self, color: [u8; 4]) -> Self {
        Self(self.0.map(|vertex| Vertex { color, ..vertex }))
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self(self.0.map(|vertex| Vertex { position: (Vec2::from(vertex.position) + by).to_array(), ..vertex }))
    }

    /// For the stroke shader, with no stroke.
    pub fn unstroked(self) -> StrokedQuad {
        let art_box = [-1.0, -1.0, f32::MAX, f32::MAX];
        self.0.map(|plain| StrokedVertex { plain, art_box, ..StrokedVertex::default() })
    }

    /// Gives quads that together show just what this one shows inside `area`.
    #[inline]
    pub fn clip(&self, area: Bounds, mut each: impl FnMut(Self)) {
        let (bounds, [a, b, c, d]) = (self.bounds(), self.corners());
        if area.encloses(bounds) {
            return each(*self);
        }
        let (part, uv) = (area.intersection(bounds), Bounds::new(self.0[0].uv.into(), self.0[2].uv.into()));
        let is_upright = [a, b, c, d] == Bounds::new(a, c).corners() && self.uv() == uv.corners();
        if !is_upright {
            self.clip_turned(area, each);
        } else if part.area() > 0.0 {
            each(Self::new(&part.corners(), uv.part(Bounds::new(a, c).fractions_of(part)), self.0[0].color));
        }
    }

    #[inline(never)]
    fn clip_turned(&self, area: Bounds, mut each: impl FnMut(Self)) {
        // Each of the four sides can add one corner.
        let mut polygon = [Vertex::default(); 8];
        polygon[..4].copy_from_slice(&self.0);
        let mut count = 4;
        for (axis, limit, sign) in
            [(0, area.min.x, 1.0), (0, area.max.x, -1.0), (1, area.min.y, 1.0), (1, area.max.y, -1.0)]
        {
            let depth = |vertex: &Vertex| (vertex.position[axis] - limit) * sign;
            let (before, sides) = (polygon, std::mem::take(&mut count));
            for (i, from) in before[..sides].iter().enumerate() {
                let to = &before[if i + 1 == sides { 0 } else { i + 1 }];
                let mut keep = |vertex| {
                    polygon[count.min(7)] = vertex;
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
            each(Self([polygon[0], polygon[i], polygon[i + 1], polygon[(i + 2).min(count - 1)]]));
        }
    }
}

impl Vertex {
    fn towards(&self, other: &Self, t: f32) -> Self {
        let mix = |a: [f32; 2], b: [f32; 2]| Vec2::from(a).lerp(b.into(), t).to_array();
        Self { position: mix(self.position, other.position), uv: mix(self.uv, other.uv), color: self.color }
    }
}

#[inline]
pub(crate) fn bytes(color: Color) -> [u8; 4] {
    (color.to_vec() * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}

#[inline]
pub(crate) fn premultiplied(color: Color) -> Color {
    let alpha = color.a.clamp(0.0, 1.0);
    Color::new(color.r * alpha, color.g * alpha, color.b * alpha, alpha)
}

#[inline]
pub(crate) fn faded(color: Color, opacity: f32) -> Color {
    Color { a: color.a * opacity, ..color }
}
