//! Turns a patch of a stroked sprite into a quad for `shaders/stroke.frag`.

use macroquad::math::{Vec2, vec2};

use super::atlas::{Atlas, Spot};
use super::patch::{Patch, Source};
use super::piece::{FieldPiece, halvings};
use super::plan::TextureId;
use super::quad::{Quad, StrokedQuad, StrokedVertex, bytes};
use crate::geometry::{Bounds, coarsened, from_unit_square, stretch};
use crate::limits;
use crate::scene::{Align, Corners, Filter, Stroke, StrokeUnits};

/// A field is baked to the first of these depths that is enough, so that an animated width finds it ready.
const DEPTHS: [i32; 5] = [12, 36, 132, 516, 1028];
/// The most texels a side that a field has for the art itself, unless the art has more.
const LARGEST_FIELD: f32 = 1536.0;

/// How far a stroke can reach outside its patch, in pixels.
pub(super) fn overhang(stroke: &Stroke, patch: &Patch, pixels_per_unit: f32) -> f32 {
    let unit = match stroke.units {
        StrokeUnits::Texels => pixels_per_texel(patch).max_element(),
        StrokeUnits::Screen => pixels_per_unit,
    };
    if stroke.align == Align::Inner {
        0.0
    } else {
        (stroke.width.max(0.0) + stroke.softness.max(0.0) + 2.0) * unit * 1.5
    }
}

fn pixels_per_texel(patch: &Patch) -> Vec2 {
    stretch(&from_unit_square(&patch.corners)) / patch.part.size()
}

/// A stroked patch, ready to be cut up.
#[derive(Debug)]
pub(crate) struct StrokePlan {
    /// Grown to hold an outer stroke.
    pub quad: Quad,
    /// The page that holds its field.
    pub page: TextureId,
    /// How far it draws outside its art, in pixels.
    pub overhang: f32,
    /// All but the position in the field, which is `uv * scale + offset`.
    shared: StrokedVertex,
    scale: Vec2,
    offset: Vec2,
}

impl StrokePlan {
    /// A part of `quad`, for the stroke shader.
    pub fn dress(&self, part: &Quad) -> StrokedQuad {
        part.0.map(|plain| {
            let ([.., opacity, smooth], at) = (self.shared.field, Vec2::from(plain.uv) * self.scale + self.offset);
            StrokedVertex { plain, field: [at.x, at.y, opacity, smooth], ..self.shared }
        })
    }
}

/// A patch that is about to be drawn.
pub(super) struct Stroked<'a> {
    pub patch: &'a Patch<'a>,
    pub art: Spot,
    pub color: [u8; 4],
    pub opacity: f32,
    /// Pixels to a design pixel.
    pub pixels_per_unit: f32,
}

impl Stroked<'_> {
    /// `None` if there is no stroke to see.
    pub fn plan(&self, stroke: &Stroke, atlas: &mut Atlas) -> Option<StrokePlan> {
        let Patch { source: Source::Image { image, region, .. }, part, filter, .. } = *self.patch else { return None };
        let seen = pixels_per_texel(self.patch);
        let (density, field_texels_per_unit) = match stroke.units {
            StrokeUnits::Texels => {
                let halvings = if filter == Filter::Linear { halvings(seen.recip()).min_element() } else { 0 };
                let density = 0.5_f32.powi(halvings);
                (Vec2::splat(density), density)
            }
            // At the size it is seen, so that the width is even whatever the scale of each axis.
            StrokeUnits::Screen => {
                let wanted = seen * (LARGEST_FIELD / (seen * region.size()).max_element()).min(1.0);
                let density = coarsened(wanted, 3);
                (density, self.pixels_per_unit * (density / seen).element_product().sqrt())
            }
        };
        let in_field =
            |length: f32| (length.clamp(0.0, limits::OUTLINE_WIDTH) * field_texels_per_unit).min(limits::OUTLINE_WIDTH);
        let (width, softness) = (in_field(stroke.width), in_field(stroke.softness));
        let (shares, outside) = match stroke.align {
            Align::Inner => (Vec2::X, false),
            Align::Outer => (Vec2::Y, true),
            Align::Center => (Vec2::splat(0.5), true),
        };
        let widths = if stroke.corners == Corners::Round { shares * width } else { (shares * width + 1e-3).floor() };
        let reach = widths.max_element() + softness;
        (reach > 0.0 && density.is_finite()).then_some(())?;
        // Depth costs an outer stroke a margin, but an inner one next to nothing.
        let mut depths = DEPTHS.into_iter().skip(usize::from(!outside));
        let depth = depths.find(|&depth| depth as f32 >= reach + 4.0).unwrap_or(DEPTHS[4]);
        let margin = if outside { depth } else { 1 };
        let field = atlas.spot(&FieldPiece { image, region, density, depth, margin, corners: stroke.corners, filter });

        // Only the sides that lie on the art's own border grow.
        let growth = if outside { (reach + 2.0).ceil().min(depth as f32 - 1.0) / field.scale } else { Vec2::ZERO };
        let before = Vec2::select(part.min.cmple(Vec2::ZERO), growth, Vec2::ZERO);
        let after = Vec2::select(part.max.cmpge(region.size()), growth, Vec2::ZERO);
        let grown = Bounds::new(part.min - before, part.max + after);
        let corners = part.fractions_of(grown).transformed(&from_unit_square(&self.patch.corners));
        let quad = Quad::new(&corners, self.art.uv(grown), self.color);
        // An inner stroke's quad ends with its art, where a second test could only disagree.
        let art_box = self.art.uv(Bounds::new(Vec2::ZERO, region.size())).grown(if outside { 0.0 } else { 1.0 });
        // A pixel's centre that lies just on the border must always fall the same side of it.
        let art_box = art_box.moved(Vec2::splat(-1.0 / 128.0));

        // A side without a share is told apart from one whose width is zero but whose softness shows.
        let [inner, outer] = Vec2::select(shares.cmpgt(Vec2::ZERO), widths, vec2(-1.0, -1.0)).to_array();
        let shared = StrokedVertex {
            plain: quad.0[0],
            art_box: [art_box.min.x, art_box.min.y, art_box.max.x, art_box.max.y],
            field: [0.0, 0.0, self.opacity, f32::from(filter == Filter::Linear)],
            band: [inner, outer, softness],
            ink: bytes(stroke.color),
        };
        let overhang = (growth * seen).max_element().min(overhang(stroke, self.patch, self.pixels_per_unit));
        let scale = field.scale / self.art.scale;
        Some(StrokePlan {
            quad,
            page: field.texture,
            overhang,
            shared,
            scale,
            offset: field.origin - self.art.origin * scale,
        })
    }
}
