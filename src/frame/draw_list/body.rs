//! The solid shape of a patch, which outlines go round and shadows fall from.

use macroquad::math::{Affine2, Vec2};

use crate::frame::distance::{ArtShape, Shape};
use crate::frame::tessellate::{PartOf, Patch, Source};
use crate::frame::textures::TextureId;
use crate::geometry::Bounds;

/// What an outline or a light needs to know of a quad.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub shape: BodyShape,
    /// From the shape's space to pixels.
    pub transform: Affine2,
    /// Its node's, which its ring fades with.
    pub opacity: f32,
    /// Whether its colour lets the background through, apart from that opacity.
    pub is_translucent: bool,
    /// The texture of its normal map, and the texels there.
    pub normals: Option<(TextureId, Bounds)>,
}

#[derive(Clone, Debug)]
pub(crate) enum BodyShape {
    Traced(Shape),
    /// A camera's target, whose pixels only the GPU knows.
    Target,
    /// An earlier quad's shape takes in this one's.
    Shared,
}

/// A patch's body, and the transform from its space to pixels.
pub(crate) fn body_shape(patch: &Patch) -> (BodyShape, Affine2) {
    match (patch.part_of, patch.source) {
        (PartOf::Rectangle(Some(whole)), _) => {
            (BodyShape::Traced(Shape::Rectangle { half_size: whole.half_size, radius: whole.radius }), whole.transform)
        }
        (PartOf::Figure(Some(transform)), Source::Figure { figure, .. }) => {
            (BodyShape::Traced(Shape::Figure(figure.clone())), *transform)
        }
        (PartOf::Rectangle(None) | PartOf::Figure(None), _) => (BodyShape::Shared, Affine2::IDENTITY),
        (_, Source::Image { image, region, .. }) => {
            // A slice may have no texels of its own, and stretch the line between two others.
            let part = Bounds::new(patch.part.min, patch.part.max.max(patch.part.min + 1.0 / 16.0));
            let art = ArtShape { image: image.clone(), region, bounds: part, slices: None };
            (BodyShape::Traced(Shape::Art(art)), Patch { part, ..*patch }.texels_to_pixels())
        }
        (_, Source::Figure { figure, scale, shift }) => {
            let to_texels = Affine2::from_cols(Vec2::X * scale, Vec2::Y * scale, shift);
            (BodyShape::Traced(Shape::Figure(figure.clone())), patch.texels_to_pixels() * to_texels)
        }
        (_, Source::Target(_)) => (BodyShape::Target, Affine2::IDENTITY),
    }
}
