//! A Gaussian blur whose cost does not grow with its radius, and the `Blur` and `Bloom` effects.
//!
//! The picture is halved until the Gaussian is a few texels wide, blurred along each axis, and enlarged again.

use macroquad::math::{BVec2, IVec2, Vec2, Vec4};

use super::compose::{Canvas, Selection, bounds, compose};
use super::context::{Context, Picture};
use crate::frame::draw_list::Batch;
use crate::frame::plan::{Blending, DrawState};
use crate::frame::program::BuiltIn;
use crate::frame::quad::Quad;
use crate::frame::textures::{Scratch, TextureId};
use crate::frame::view::blur_reach;
use crate::geometry::{Area, Bounds};
use crate::scene::{Bloom, Blur, Filter};

/// A Gaussian that is this many texels wide can be enlarged, and is still true to about 2/255.
const LEAST_SIGMA: f32 = 1.875;

/// The samples that `shaders/blur.frag` takes: one in the middle, and pairs on both sides of it.
#[derive(Default)]
struct Kernel {
    axis: Vec2,
    middle_weight: f32,
    pairs: u8,
    offsets: [f32; 8],
    weights: [f32; 8],
}

impl Kernel {
    /// Only multiplies.
    fn copy(gain: f32) -> Self {
        Self { middle_weight: gain, ..Self::default() }
    }

    /// `sigma` is in texels, and at most twice [`LEAST_SIGMA`]. One that is `halving` is centred between two texels.
    fn gaussian(axis: Vec2, sigma: f32, halving: bool) -> Self {
        let weight = |texel: f32| (-0.5 * (texel / sigma).powi(2)).exp();
        let (first, middle_weight) = if halving { (1.5, 2.0 * weight(0.5)) } else { (1.0, 1.0) };
        let mut kernel = Self { axis, ..Self::default() };
        let near_texels = (0..8).map(|pair| first + 2.0 * pair as f32).take_while(|&near| near <= 3.0 * sigma + 0.2);
        for (pair, near) in near_texels.enumerate() {
            // One bilinear sample between two texels weighs both.
            kernel.weights[pair] = weight(near) + weight(near + 1.0);
            kernel.offsets[pair] = near + weight(near + 1.0) / kernel.weights[pair];
            kernel.pairs += 1;
        }
        let total = middle_weight + 2.0 * kernel.weights.iter().sum::<f32>();
        Self { middle_weight: middle_weight / total, weights: kernel.weights.map(|weight| weight / total), ..kernel }
    }
}

/// A picture in some texels of a texture.
#[derive(Clone, Copy)]
pub(super) struct Blurred {
    pub texture: TextureId,
    /// The texels that stand for the whole of the original.
    pub uv: Bounds,
    /// The texels that have been written.
    size: IVec2,
    /// On each axis, 1 if it has been halved. A texel at each end then holds the original's edge, to be repeated.
    border: IVec2,
}

impl Blurred {
    /// Blurs the top left `size` texels of `source`, with their edge repeated.
    pub fn of(context: &mut Context, source: TextureId, size: IVec2, sigma: f32) -> Self {
        let mut image = Self { texture: source, uv: Area::of(size).bounds(), size, border: IVec2::ZERO };
        let mut factor = 1.0_f32;
        while sigma / factor > 2.0 * LEAST_SIGMA {
            image = image.resample(context, BVec2::TRUE, &Kernel::copy(1.0));
            factor *= 2.0;
        }
        // A blur that is too narrow to halve its source first may still halve its result, as the kernel smooths that.
        let halving = factor == 1.0 && sigma >= LEAST_SIGMA;
        let enlargement = if halving { 2.0 } else { factor };
        // Halving blurs as a box does, and enlarging as a triangle.
        let box_variance = (factor * factor - 1.0) / 12.0;
        let triangle_variance = if enlargement > 1.0 { enlargement * enlargement / 6.0 + 1.0 / 12.0 } else { 0.0 };
        let sigma = (sigma * sigma - box_variance - triangle_variance).sqrt() / factor;
        for axis in [Vec2::X, Vec2::Y] {
            let halved = axis.cmpgt(Vec2::ZERO) & BVec2::splat(halving);
            image = image.resample(context, halved, &Kernel::gaussian(axis, sigma, halving));
        }
        image
    }

    /// Draws it on a scratch texture through a kernel, at half the size along the `halved` axes.
    fn resample(&self, context: &mut Context, halved: BVec2, kernel: &Kernel) -> Self {
        let size = IVec2::select(halved, (self.size - 2 * self.border + 1) / 2 + 2, self.size);
        let corner = IVec2::select(halved, self.border - 2, IVec2::ZERO);
        let from = Area::sized(corner, IVec2::select(halved, 2 * size, size)).bounds();

        let target = Scratch::Blur(u32::from(self.texture == Scratch::Blur(0).into()));
        context.scratch.begin(target, size, context.plan);
        let state = self.state(context, Blending::Replace, Area::of(size), kernel);
        let quad = Quad { uv: from, ..Quad::flat(Area::of(size), [255; 4]) };
        context.plan.draw(&state, Some(Filter::Linear), [quad.polygon()]);
        let uv = Area::of(size).bounds().part(from.fractions_of(self.uv));
        Self { texture: target.into(), uv, size, border: IVec2::select(halved, IVec2::ONE, self.border) }
    }

    fn state(&self, context: &mut Context, blending: Blending, clip: Area, kernel: &Kernel) -> DrawState {
        let uniforms = context.plan.add_uniforms([
            ("Axis", Vec4::from((kernel.axis, Vec2::ZERO))),
            ("LastCentre", Vec4::from((self.size.as_vec2() - 0.5, Vec2::ZERO))),
            ("MiddleWeight", Vec4::splat(kernel.middle_weight)),
            ("NearOffsets", Vec4::from_slice(&kernel.offsets[..4])),
            ("NearWeights", Vec4::from_slice(&kernel.weights[..4])),
            ("FarOffsets", Vec4::from_slice(&kernel.offsets[4..])),
            ("FarWeights", Vec4::from_slice(&kernel.weights[4..])),
        ]);
        DrawState { uniforms, ..DrawState::new(BuiltIn::Blur { pairs: kernel.pairs }, blending, clip, &[self.texture]) }
    }

    /// Draws it over `area` of the camera's picture, times `gain`.
    fn show(&self, context: &mut Context, area: Area, blending: Blending, gain: f32) {
        let state = self.state(context, blending, context.view.area, &Kernel::copy(gain));
        context.plan.begin(context.surface);
        context.plan.draw(&state, Some(Filter::Linear), [Quad { uv: self.uv, ..Quad::flat(area, [255; 4]) }.polygon()]);
    }
}

impl Context<'_> {
    /// The pixels to blur, so that what `art` spreads into `seen` is right.
    pub(super) fn blur_area(&self, art: Bounds, seen: Bounds, sigma: f32) -> Area {
        let spare = (self.resources.device.largest_texture as f32 - seen.size().max_element()) / 2.0 - 2.0;
        let reach = blur_reach(sigma);
        let (sources, results) = (art.intersection(seen.grown(reach)), seen.intersection(art.grown(reach)));
        // The blur repeats its edge, so one clear pixel round the art stands for all the room beyond it.
        let needed = sources.grown(1.0).union(results).intersection(seen.grown(spare));
        if sources.size().min_element() > 0.0 { needed.pixels() } else { Area::of(IVec2::ZERO) }
    }
}

/// Draws the picture so far, blurred.
pub(in crate::frame) fn plan(context: &mut Context, blur: &Blur, picture: Picture) {
    let view = context.view;
    let blurred = Blurred::of(context, picture.texture, view.area.size(), view.sigma(blur.radius));
    blurred.show(context, view.area, picture.blending, 1.0);
}

/// Adds a blurred copy of what shows of the bloom's layers.
pub(in crate::frame) fn plan_bloom(context: &mut Context, bloom: &Bloom) {
    let (view, list, sigma) = (context.view, context.list, context.view.sigma(bloom.radius));
    let glows = |batch: &Batch| bloom.layers.intersects(list.group(batch).layers);
    let Some(first) = list.batches.iter().position(glows).filter(|_| bloom.intensity > 0.0) else { return };
    let area =
        context.blur_area(bounds(list, list.batches.iter().filter(|batch| glows(batch))), view.area.bounds(), sigma);
    if !area.is_empty() {
        let source = Canvas::blank(context, Scratch::BlurSource, area);
        compose(context, &source, first..list.batches.len(), 0, &mut Selection::Glowing(bloom.layers));
        Blurred::of(context, Scratch::BlurSource.into(), area.size(), sigma).show(
            context,
            area,
            Blending::Add,
            bloom.intensity,
        );
    }
}
