//! Paints the layers and gradients of a COLR glyph into an image.

use macroquad::math::{Affine2, IVec2, Vec2, Vec3, Vec4, vec2};
use read_fonts::model::Font;
use read_fonts::model::glyph::color::{Brush, ColorStop, CompositeMode, Extend, PaintSink};
use read_fonts::types::{BoundingBox, GlyphId, Matrix};
use zeno::{Command, PathBuilder};

use super::face::{Picture, outline};
use crate::assets::{Image, unpremultiply};
use crate::geometry::{Area, Bounds};

const TEXELS_PER_EM: f32 = 192.0;
/// Where a glyph may paint, in ems, if it does not say. It is also the most that one may claim.
const CANVAS: Bounds = Bounds::new(vec2(-0.5, -1.5), vec2(2.5, 1.0));
/// The fills and layers after which the rest of a glyph is left out. Real glyphs have a few hundred.
const MOST_STEPS: u32 = 4096;

/// `None` if the glyph has no colour form. `em` is in font units.
pub(super) fn paint(font: &Font, id: GlyphId, em: f32) -> Option<Picture> {
    let glyph = font.color_glyphs().get(id)?;
    let claimed = glyph.clip_box();
    let claimed = claimed.map(|own| Bounds::new(vec2(own.x_min, -own.y_max) / em, vec2(own.x_max, -own.y_min) / em));
    let area = claimed.unwrap_or(CANVAS).intersection(CANVAS).scaled(Vec2::splat(TEXELS_PER_EM)).pixels();
    if area.is_empty() {
        return None;
    }
    let area = area.grown(1);
    let to_texels =
        Affine2::from_scale_angle_translation(vec2(1.0, -1.0) * TEXELS_PER_EM / em, 0.0, -area.min.as_vec2());
    let palettes = font.palettes();
    let palette = palettes.get(0);
    let palette = palette.iter().flat_map(|palette| palette.colors());
    let mut painter = Painter {
        font,
        palette: palette.map(|c| Vec4::from([c.red, c.green, c.blue, c.alpha].map(f32::from)) / 255.0).collect(),
        size: area.size(),
        transforms: vec![to_texels],
        clips: Vec::new(),
        layers: vec![vec![Vec4::ZERO; area.size().element_product() as usize]],
        steps: 0,
    };
    glyph.paint(&mut painter).ok()?;
    trimmed(&painter.layers[0], area)
}

/// The part of a canvas over `area` that has ink, with a clear texel all round.
fn trimmed(canvas: &[Vec4], area: Area) -> Option<Picture> {
    let texel = |at: IVec2| canvas[(at.y * area.size().x + at.x) as usize];
    let inked = texels(Area::of(area.size())).filter(|&at| texel(at).w > 0.0);
    let (min, max) = inked.map(|at| (at, at + 1)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
    let kept = Area { min, max }.grown(1).intersection(Area::of(area.size()));
    let bytes = |at| unpremultiply(texel(at).to_array().map(|channel| (channel * 255.0).round() as u8));
    let image = Image::from_rgba(kept.size().x as u32, kept.size().y as u32, texels(kept).flat_map(bytes).collect());
    let bounds = kept.bounds().moved(area.min.as_vec2()).scaled(Vec2::splat(TEXELS_PER_EM.recip()));
    Some(Picture { image: image.ok()?, bounds })
}

fn texels(area: Area) -> impl Iterator<Item = IVec2> {
    (area.min.y..area.max.y).flat_map(move |y| (area.min.x..area.max.x).map(move |x| IVec2::new(x, y)))
}

struct Painter<'a> {
    font: &'a Font,
    /// With straight alpha.
    palette: Vec<Vec4>,
    size: IVec2,
    /// From font units to texels.
    transforms: Vec<Affine2>,
    /// Coverage, each multiplied by the one before.
    clips: Vec<Vec<u8>>,
    /// Premultiplied. The first is the result.
    layers: Vec<Vec<Vec4>>,
    steps: u32,
}

impl Painter<'_> {
    fn transform(&self) -> Affine2 {
        self.transforms[self.transforms.len() - 1]
    }

    fn may_step(&mut self) -> bool {
        self.steps += 1;
        self.steps <= MOST_STEPS
    }

    fn push_clip(&mut self, path: &[Command]) {
        if self.steps > MOST_STEPS {
            return self.clips.push(Vec::new());
        }
        let [xx, xy, yx, yy, x, y] = self.transform().to_cols_array();
        let mut mask = zeno::Mask::new(path);
        let mask = mask.transform(Some(zeno::Transform::new(xx, xy, yx, yy, x, y)));
        let (mut coverage, _) = mask.size(self.size.x as u32, self.size.y as u32).render();
        for (own, &outer) in coverage.iter_mut().zip(self.clips.last().into_iter().flatten()) {
            *own = (u16::from(*own) * u16::from(outer) / 255) as u8;
        }
        self.clips.push(coverage);
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) {
        self.transforms.push(self.transform() * Affine2::from_cols_array(&[xx, yx, xy, yy, dx, dy]));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        self.push_clip(&outline(self.font, id).unwrap_or_default());
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        let mut path = Vec::new();
        path.add_rect([x_min, y_min], x_max - x_min, y_max - y_min);
        self.push_clip(&path);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush) {
        if !self.may_step() {
            return;
        }
        let from_texels = self.transform().inverse();
        let Some(layer) = self.layers.last_mut() else { return };
        for (index, (at, below)) in texels(Area::of(self.size)).zip(layer).enumerate() {
            let coverage = self.clips.last().map_or(255, |clip| clip[index]);
            if coverage > 0 {
                let point = from_texels.transform_point2(at.as_vec2() + 0.5);
                let color = color_at(&brush, point, &self.palette) * f32::from(coverage) / 255.0;
                *below = color + *below * (1.0 - color.w);
            }
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        let texels = if self.may_step() { self.layers[0].len() } else { 0 };
        self.layers.push(vec![Vec4::ZERO; texels]);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let source = self.layers.pop().unwrap_or_default();
        for (source, below) in source.into_iter().zip(self.layers.last_mut().into_iter().flatten()) {
            *below = composite(mode, source, *below);
        }
    }
}

/// A brush's premultiplied colour at a point in its own space.
fn color_at(brush: &Brush, point: Vec2, palette: &[Vec4]) -> Vec4 {
    // An index past the palette asks for the text's colour. A picture serves text of every colour, so that is white.
    let entry = |index: u16, alpha: f32| {
        let color = palette.get(usize::from(index)).copied().unwrap_or(Vec4::ONE);
        color.truncate().extend(1.0) * color.w * alpha.clamp(0.0, 1.0)
    };
    let (offset, stops, extend) = match *brush {
        Brush::Solid { palette_index, alpha } => return entry(palette_index, alpha),
        Brush::LinearGradient { p0, p1, color_stops, extend } => {
            let (start, along) = (vec2(p0.x, p0.y), vec2(p1.x - p0.x, p1.y - p0.y));
            (Some((point - start).dot(along) / along.length_squared()), color_stops, extend)
        }
        Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
            let (start, along) = (vec2(c0.x, c0.y), vec2(c1.x - c0.x, c1.y - c0.y));
            (cone_offset(point - start, along, r0, r1 - r0), color_stops, extend)
        }
        Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
            let clockwise = (-(point - vec2(c0.x, c0.y)).to_angle().to_degrees()).rem_euclid(360.0);
            (Some((clockwise - start_angle) / (end_angle - start_angle)), color_stops, extend)
        }
    };
    let Some(offset) = offset.filter(|offset| !offset.is_nan() && !stops.is_empty()) else { return Vec4::ZERO };
    let offset = match extend {
        Extend::Repeat => offset.rem_euclid(1.0),
        Extend::Reflect => 1.0 - (offset.rem_euclid(2.0) - 1.0).abs(),
        _ => offset,
    };
    let next = stops.partition_point(|stop| stop.offset <= offset);
    let (before, after) = (&stops[next.saturating_sub(1)], &stops[next.min(stops.len() - 1)]);
    let share =
        if after.offset > before.offset { (offset - before.offset) / (after.offset - before.offset) } else { 0.0 };
    let color = |stop: &ColorStop| entry(stop.palette_index, stop.alpha);
    color(before).lerp(color(after), share)
}

/// The largest `t` for which `point` lies on the circle at `t * along` whose radius is `radius + t * growth`.
fn cone_offset(point: Vec2, along: Vec2, radius: f32, growth: f32) -> Option<f32> {
    let a = along.length_squared() - growth * growth;
    let b = point.dot(along) + radius * growth;
    let c = point.length_squared() - radius * radius;
    let root = (b * b - a * c).sqrt();
    let solutions = if a.abs() < 1e-3 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
    solutions.into_iter().filter(|t| radius + t * growth >= 0.0).reduce(f32::max)
}

/// The compositing and blending of the W3C, on premultiplied colours. Blend modes that emoji fonts do not use are
/// drawn as plain layers.
fn composite(mode: CompositeMode, source: Vec4, below: Vec4) -> Vec4 {
    let porter_duff = |of_source: f32, of_below: f32| (source * of_source + below * of_below).min(Vec4::ONE);
    let blend = |mix: fn(f32, f32) -> f32| {
        let straight = |color: Vec4| color.truncate() / color.w.max(f32::MIN_POSITIVE);
        let (top, bottom) = (straight(source), straight(below));
        let mixed = Vec3::from(std::array::from_fn(|channel| mix(top[channel], bottom[channel])));
        porter_duff(1.0 - below.w, 1.0 - source.w) + mixed.extend(1.0) * source.w * below.w
    };
    match mode {
        CompositeMode::Clear => porter_duff(0.0, 0.0),
        CompositeMode::Src => porter_duff(1.0, 0.0),
        CompositeMode::Dest => porter_duff(0.0, 1.0),
        CompositeMode::DestOver => porter_duff(1.0 - below.w, 1.0),
        CompositeMode::SrcIn => porter_duff(below.w, 0.0),
        CompositeMode::DestIn => porter_duff(0.0, source.w),
        CompositeMode::SrcOut => porter_duff(1.0 - below.w, 0.0),
        CompositeMode::DestOut => porter_duff(0.0, 1.0 - source.w),
        CompositeMode::SrcAtop => porter_duff(below.w, 1.0 - source.w),
        CompositeMode::DestAtop => porter_duff(1.0 - below.w, source.w),
        CompositeMode::Xor => porter_duff(1.0 - below.w, 1.0 - source.w),
        CompositeMode::Plus => porter_duff(1.0, 1.0),
        CompositeMode::Multiply => blend(|top, bottom| top * bottom),
        CompositeMode::Screen => blend(|top, bottom| top + bottom - top * bottom),
        CompositeMode::SoftLight => blend(|top, bottom| {
            let limit = if top <= 0.5 { bottom * bottom } else { bottom.sqrt() };
            bottom + (2.0 * top - 1.0).abs() * (limit - bottom)
        }),
        _ => porter_duff(1.0, 1.0 - source.w),
    }
}
