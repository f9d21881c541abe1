//! Turns a patch of a stroked sprite into a quad for `shaders/stroke.frag`.

use macroquad::color::Color;
use macroquad::math::{Vec2, Vec2Swizzles, Vec3};

use super::atlas::{Atlas, mip_levels};
use super::distance::{ArtShape, Contours, Field, Ramp, Shape, Tracing, least_alpha};
use super::quad::{Parameters, Polygon, Quad, WidePolygon};
use super::tessellate::{LayoutPlace, PartOf, Patch, Slices, Source};
use super::textures::TextureId;
use crate::geometry::{Bounds, coarsened, from_unit_square, stretch};
use crate::scene::{Align, Corners, Filter, Stroke, StrokeUnits};

/// The most texels a side that a field has for the sprite itself, unless the art has more.
const LARGEST_FIELD: f32 = 2048.0;
/// The most texels of its field that a stroke can reach. The deepest field has a few to spare.
const DEEPEST_REACH: f32 = 1028.0;
/// The end of the ramp on a side that has no stroke.
const NO_LINE: f32 = -1e6;
/// Where the ends of the two ramps are in the second vector of parameters.
const INNER_LINE: usize = 2;
const OUTER_LINE: usize = 3;

/// How far a stroke can reach outside its patch, in pixels. `window_scale` is pixels to a design pixel.
pub(super) fn overhang(stroke: &Stroke, patch: &Patch, window_scale: f32) -> f32 {
    if stroke.align == Align::Inner {
        return 0.0;
    }
    let unit = match stroke.units {
        StrokeUnits::Texels => pixels_per_texel(patch).max_element(),
        StrokeUnits::Screen => window_scale,
    };
    (stroke.width.max(0.0) + stroke.softness.max(0.0) + 2.0) * unit * 1.5
}

/// The sprite's scale on screen. A slice's own stretching is no part of it.
fn pixels_per_texel(patch: &Patch) -> Vec2 {
    let texels = match patch.part_of {
        PartOf::Sprite(_, Some(place)) if place.slices.is_some() => place.whole - place.before - place.after,
        _ => patch.part.size(),
    };
    stretch(&from_unit_square(&patch.corners)) / texels
}

/// A patch with its stroke.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StrokedPatch {
    /// Grown to hold an outer stroke.
    pub quad: Quad,
    /// The page that holds its field.
    pub field: TextureId,
    /// How far it draws outside its art, in pixels.
    pub overhang: f32,
    /// Whether the quad draws the art too. A material draws that by itself.
    pub with_art: bool,
    /// All but the position in the field, which is `uv * scale + shift`.
    parameters: Parameters,
    scale: Vec2,
    shift: Vec2,
}

/// What a stroke is drawn on.
pub(super) struct Stroking<'a> {
    pub patch: &'a Patch<'a>,
    /// The patch's own.
    pub quad: Quad,
    pub opacity: f32,
    /// Pixels to a design pixel.
    pub window_scale: f32,
}

impl StrokedPatch {
    /// `None` if there is no stroke to see.
    pub(super) fn new(on: &Stroking, stroke: &Stroke, contours: &mut Contours, atlas: &mut Atlas) -> Option<Self> {
        let Patch { source: Source::Image { image, region, repeats }, part, filter, part_of, corners, .. } = *on.patch
        else {
            return None;
        };
        let seen = pixels_per_texel(on.patch);
        let texels_per_unit = match stroke.units {
            StrokeUnits::Texels => 1.0,
            StrokeUnits::Screen => on.window_scale / seen.element_product().sqrt(),
        };
        let layout = match part_of {
            PartOf::Sprite(_, Some(place)) => {
                let reach = (stroke.width + stroke.softness).max(0.0) * texels_per_unit;
                Shortened::new(place, part, region.size() * repeats.as_vec2(), reach)
            }
            _ => Shortened { whole: region.size(), place: part, slices: None },
        };

        let density = match stroke.units {
            StrokeUnits::Texels if filter == Filter::Nearest => Vec2::ONE,
            StrokeUnits::Texels => Vec2::splat(0.5_f32.powi(mip_levels((seen * seen).recip()).min_element())),
            // At the size it is seen, so that the width is even whatever the scale of each axis.
            StrokeUnits::Screen => coarsened(seen * (LARGEST_FIELD / (seen * layout.whole).max_element()).min(1.0), 3),
        };
        // The ramp is in pixels for a width on the screen, and otherwise in the field's texels.
        let (ramp_unit, per_field_texel) = match stroke.units {
            StrokeUnits::Texels => (density.x, 1.0),
            StrokeUnits::Screen => (on.window_scale, (seen / density).element_product().sqrt()),
        };
        let in_ramp = |length: f32| length.max(0.0) * ramp_unit;
        let share = if stroke.align == Align::Center { 0.5 } else { 1.0 };
        let ramp = Ramp::new(in_ramp(stroke.width) * share, in_ramp(stroke.softness), stroke.corners);
        // A field is only so many texels deep, so a wider stroke takes larger ones.
        let coarseness = (ramp.end / per_field_texel / DEEPEST_REACH).max(1.0).log2().ceil().exp2();
        let (density, per_field_texel) = (density / coarseness, per_field_texel * coarseness);
        let reach = ramp.end / per_field_texel;
        if !(ramp.strength > 0.0 && density.is_finite() && density.min_element() > 0.0) {
            return None;
        }

        let bounds = Bounds::new(Vec2::ZERO, layout.whole);
        let shape = Shape::Art(ArtShape { image: image.clone(), region, bounds, slices: layout.slices });
        let blocky = stroke.corners != Corners::Round || Tracing::shows_texels(filter, density.max_element());
        let contour = contours.get(&shape, Tracing::new(least_alpha(0.5), blocky, density.max_element()));
        let (has_inner, has_outer) = (stroke.align != Align::Outer, stroke.align != Align::Inner);
        // Depth inside takes no more texels, so an inner stroke has plenty to grow into.
        let inside = if has_inner { Field::depth_for(reach.max(30.0)) } else { Field::SHALLOW };
        let outside = if has_outer { Field::depth_for(reach) } else { Field::SHALLOW };
        let field = Field { contour, density, shear: 0.0, bounds, inside, outside, corners: stroke.corners };
        let baked = atlas.region(field);

        // Only the sides that lie on the sprite's own border grow.
        let growth = if has_outer { (reach + 1.0).ceil().min(outside as f32 - 1.0) / density } else { Vec2::ZERO };
        let before = Vec2::select(layout.place.min.cmple(Vec2::splat(1e-3)), growth, Vec2::ZERO);
        let after = Vec2::select(layout.place.max.cmpge(layout.whole - 1e-3), growth, Vec2::ZERO);
        let grown = layout.place.fractions_of(Bounds::new(layout.place.min - before, layout.place.max + after));
        // A slice with no texels of its own still needs a `uv` that tells its two ends apart.
        let uv = Bounds::new(on.quad.uv.min, on.quad.uv.max.max(on.quad.uv.min + 1.0 / 16.0));
        let quad = match has_outer {
            true => Quad { corners: grown.transformed(&from_unit_square(&corners)), uv: uv.part(grown), ..on.quad },
            false => Quad { uv, ..on.quad },
        };
        // Where the quad ends with its art, a second test could only disagree. Elsewhere, a pixel's centre that lies
        // just on the border must always fall on the same side of it.
        let slack = |growth: Vec2| Vec2::select(growth.cmpgt(Vec2::ZERO), Vec2::ZERO, Vec2::ONE);
        let art = Bounds::new(uv.min - slack(before), uv.max + slack(after)).moved(Vec2::splat(-1.0 / 128.0));

        let end_of = |is_drawn: bool| if is_drawn { ramp.end } else { NO_LINE };
        let decoding = field.decoding() * per_field_texel;
        let in_page = baked.uv(layout.place);
        let scale = in_page.size() / uv.size();
        Some(Self {
            quad,
            field: baked.texture,
            overhang: (growth * seen).max_element().min(overhang(stroke, on.patch, on.window_scale)),
            with_art: true,
            parameters: [
                [0.0, 0.0, ramp.slope(), on.opacity],
                [decoding.x, decoding.y, end_of(has_inner), end_of(has_outer)],
                [art.min.x, art.min.y, art.max.x, art.max.y],
                Color { a: stroke.color.a * ramp.strength, ..stroke.color }.to_vec().to_array(),
            ],
            scale,
            shift: in_page.min - uv.min * scale,
        })
    }

    /// The outer line and the inner line by themselves, to go under and over a material. Either may be missing.
    pub(super) fn lines(self) -> [Option<Self>; 2] {
        let bare = Self { with_art: false, ..self };
        let has = |line: usize| self.parameters[1][line] != NO_LINE;
        [has(OUTER_LINE).then(|| bare.without(INNER_LINE)), has(INNER_LINE).then(|| bare.without(OUTER_LINE))]
    }

    /// The outer line by itself, in another colour.
    pub fn outer_line_in(self, color: Vec3) -> Option<Self> {
        let [outer, _] = self.lines();
        let mut line = outer?;
        line.parameters[3][..3].copy_from_slice(&color.to_array());
        Some(line)
    }

    pub fn without_outer_line(self) -> Self {
        self.without(OUTER_LINE)
    }

    fn without(mut self, line: usize) -> Self {
        self.parameters[1][line] = NO_LINE;
        self
    }

    /// A piece of `quad`, with what the stroke shader needs.
    pub fn with_parameters(&self, piece: Polygon) -> WidePolygon {
        piece.with(|vertex| {
            let mut parameters = self.parameters;
            parameters[0][..2].copy_from_slice(&(vertex.uv * self.scale + self.shift).to_array());
            parameters
        })
    }

    /// Plain art for the stroke shader, so that it can share a draw with strokes.
    pub fn unstroked(piece: Polygon) -> WidePolygon {
        piece.with(|_| [[0.0, 0.0, 1.0, 0.0], [0.0, 0.0, NO_LINE, NO_LINE], [-1.0, -1.0, 1e9, 1e9], [0.0; 4]])
    }
}

/// A sliced or tiled sprite with most of its middle taken out, which changes nothing near any one patch. So a field
/// stays small however large the sprite is. Lengths are in texels.
struct Shortened {
    whole: Vec2,
    /// Where the patch lies.
    place: Bounds,
    slices: Option<Slices>,
}

impl Shortened {
    /// `tile` is the size of the art, and `reach` that of the stroke.
    fn new(place: &LayoutPlace, part: Bounds, tile: Vec2, reach: f32) -> Self {
        if let Some(Slices { from, to }) = place.slices {
            // A long, narrow panel may keep more of its length.
            let longest = (LARGEST_FIELD * LARGEST_FIELD / place.whole.yx())
                .max(Vec2::splat(LARGEST_FIELD))
                .min(Vec2::splat(4.0 * LARGEST_FIELD));
            let excess = (place.whole - longest.max(2.0 * tile)).max(Vec2::ZERO);
            let shortened = |line: Vec2| Vec2::select(line.cmpgt(tile), line - excess, line);
            return Self {
                whole: shortened(place.whole),
                place: Bounds::new(shortened(place.before), shortened(place.whole - place.after)),
                slices: Some(Slices { from, to: to.map(shortened) }),
            };
        }
        // Whole tiles on each side of a patch, as far as the stroke can look.
        let context = ((reach.min(LARGEST_FIELD / 2.0) + 4.0) / tile).ceil() * tile;
        let is_endless = place.whole.cmpgt(Vec2::splat(1e9));
        let last_tile = Vec2::select(is_endless, Vec2::ZERO, place.whole % tile);
        let whole = place.whole.min(2.0 * context + tile + last_tile);
        let near_the_end = whole - place.after - part.size();
        let start = Vec2::select(place.after.cmplt(context), near_the_end, place.before.min(context));
        Self { whole, place: Bounds::sized(start, part.size()), slices: None }
    }
}
