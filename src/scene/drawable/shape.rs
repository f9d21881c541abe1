//! Anti-aliased shapes.

use macroquad::color::Color;
use macroquad::math::Vec2;

use super::Blend;
use crate::assets::Figure;
use crate::geometry::Bounds;

/// A filled shape or a line, in its node's space.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Opaque. It is public only so that `..` can fill it in.
    #[doc(hidden)]
    pub form: Form,
    /// Its colour.
    pub color: Color,
    /// For a rectangle or circle: the point that lies on the node, as a fraction of its size.
    pub anchor: Vec2,
    /// How it mixes with what lies beneath.
    pub blend: Blend,
}

#[derive(Clone, Debug)]
#[expect(private_interfaces, reason = "this type is not exported, so its variants are out of reach")]
pub enum Form {
    Rect { size: Vec2, radius: f32 },
    Polygon { points: Vec<Vec2>, figure: Figure },
    Line { points: Vec<Vec2>, width: f32, figure: Figure },
}

impl Shape {
    /// A rectangle, centred on the node.
    pub fn rect(size: Vec2, color: Color) -> Self {
        Self::rounded(size, 0.0, color)
    }

    /// A rectangle with round corners, centred on the node.
    pub fn rounded(size: Vec2, radius: f32, color: Color) -> Self {
        Self::new(Form::Rect { size, radius }, color)
    }

    /// A disc, centred on the node.
    pub fn circle(radius: f32, color: Color) -> Self {
        Self::rounded(Vec2::splat(2.0 * radius), radius, color)
    }

    /// A polygon, which may be concave.
    pub fn polygon(points: &[Vec2], color: Color) -> Self {
        let usable = points.iter().all(|point| point.is_finite());
        let figure = Figure::polygon(if usable { points } else { &[] });
        Self::new(Form::Polygon { points: points.to_vec(), figure }, color)
    }

    /// A line through `points`, with round ends and joints.
    pub fn line(points: &[Vec2], width: f32, color: Color) -> Self {
        let usable = width > 0.0 && width.is_finite() && points.iter().all(|point| point.is_finite());
        let figure = if usable { Figure::line(points, width) } else { Figure::polygon(&[]) };
        Self::new(Form::Line { points: points.to_vec(), width, figure }, color)
    }

    fn new(form: Form, color: Color) -> Self {
        Self { form, color, anchor: Vec2::splat(0.5), blend: Blend::Normal }
    }

    /// The box round it, in its node's space.
    pub(crate) fn bounds(&self) -> Bounds {
        match &self.form {
            Form::Rect { size, .. } => Bounds::anchored(*size, self.anchor),
            Form::Polygon { figure, .. } | Form::Line { figure, .. } => figure.bounds,
        }
    }

    /// Resizes a rectangle, as for a health bar. Other shapes stay as they are.
    pub fn set_size(&mut self, new_size: Vec2) {
        if let Form::Rect { size, .. } = &mut self.form {
            *size = new_size;
        }
    }
}
