//! A node's `body`, read and written.

use macroquad::math::Vec2;

use super::resolve::Loader;
use super::schema::BodyDesc;
use super::syntax::{Listed, Word};
use crate::scene::{Body, BodyShape};

impl Loader<'_> {
    pub(super) fn body(&mut self, desc: &BodyDesc) -> Option<Body> {
        let shape = match desc {
            BodyDesc { rect: Some(size), .. } => BodyShape::Rect(*size),
            BodyDesc { circle: Some(radius), .. } => BodyShape::Circle(*radius),
            BodyDesc { capsule: Some(size), .. } => BodyShape::Capsule(*size),
            BodyDesc { polygon: Some(points), .. } => BodyShape::Polygon(self.points(desc.head, points, 3)?.to_vec()),
            BodyDesc { line: Some(points), .. } => BodyShape::Line(self.points(desc.head, points, 2)?.to_vec()),
            _ => return self.lacks(desc.head, "a body needs `rect`, `circle`, `capsule`, `polygon` or `line`"),
        };
        let ignores = desc.ignores.iter().flat_map(|tags| tags.iter()).map(|tag| tag.text().to_owned()).collect();
        Some(desc.apply(Body { ignores, ..Body::new(shape) }))
    }
}

pub(super) fn describe(body: &Body) -> BodyDesc {
    let mut desc = BodyDesc::of(body, &Body::circle(0.0));
    let listed = |points: &[Vec2]| Some(Listed::new(points.to_vec()).into());
    match &body.shape {
        BodyShape::Rect(size) => desc.rect = Some(size.abs()),
        BodyShape::Circle(radius) => desc.circle = Some(radius.abs()),
        BodyShape::Capsule(size) => desc.capsule = Some(size.abs()),
        BodyShape::Polygon(points) if points.len() >= 3 => desc.polygon = listed(points),
        BodyShape::Polygon(points) | BodyShape::Line(points) if points.len() >= 2 => desc.line = listed(points),
        BodyShape::Polygon(_) | BodyShape::Line(_) => desc.circle = Some(0.0),
    }
    if !body.ignores.is_empty() {
        desc.ignores = Some(Listed::new(body.ignores.iter().map(|tag| Word::from(tag.as_str())).collect()));
    }
    desc
}
