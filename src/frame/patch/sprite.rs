//! Sprites as patches: whole, nine-sliced or tiled.

use macroquad::math::{Affine2, BVec2, IVec2, Vec2, vec2};

use super::{Cutter, Patch, Sink, Source, nine_slices};
use crate::frame::walk::Placed;
use crate::geometry::{Bounds, is_upright, snap, stretch};
use crate::scene::{Art, Filter, Layout, Sprite};

/// What a sprite shows at one moment.
pub(crate) struct Picture<'a> {
    source: Source<'a>,
    texels: Vec2,
    /// The size of those texels in the node's space.
    size: Vec2,
    anchor: Vec2,
    /// What the sprite fills, in the node's space.
    pub extent: Bounds,
}

impl Cutter<'_> {
    /// `None` if the sprite has nothing to show.
    #[inline]
    pub(super) fn picture<'s>(&self, sprite: &'s Sprite, age: f64) -> Option<Picture<'s>> {
        let (source, texels, size, pivot) = match &sprite.art {
            Art::Image(image) => {
                let region =
                    sprite.region.map_or(Some(image.whole()), |region| region.fits(image).then_some(region))?;
                (Source::image(image, region), region.size(), region.size(), None)
            }
            Art::Sheet(playback) => {
                let frame = playback.frame_at(age);
                let texels = frame.region.size();
                (Source::image(&frame.image, frame.region), texels, texels / frame.scale, frame.pivot)
            }
            Art::Target(name) => {
                let index = self.scene.target_index(name)?;
                let texels = self.framing.viewport(&self.scene.cameras[index]).size().as_vec2();
                (Source::Target(index as u32), texels, texels / self.framing.scale, None)
            }
        };
        let anchor = sprite.anchor.or(pivot).unwrap_or(Vec2::splat(0.5));
        let extent = match sprite.layout.as_deref() {
            None => Bounds::anchored(size, anchor),
            Some(Layout::Sliced { size, .. }) => Bounds::anchored(*size, anchor),
            Some(Layout::Tiled(size)) => {
                let (endless, extent) = (is_endless(*size), Bounds::anchored(*size, anchor));
                Bounds::new(
                    Vec2::select(endless, Bounds::HUGE.min, extent.min),
                    Vec2::select(endless, Bounds::HUGE.max, extent.max),
                )
            }
        };
        Some(Picture { source, texels, size, anchor, extent })
    }

    #[inline]
    pub(super) fn sprite(&self, placed: &Placed, sprite: &Sprite, sink: &mut impl Sink) {
        let Some(picture) = self.picture(sprite, placed.age) else { return };
        let filter = sprite.filter.unwrap_or(self.scene.filter);
        let layout = sprite.layout.as_deref();
        // The art's first copy, which tiles repeat from.
        let first = match layout {
            Some(Layout::Tiled(size)) => {
                let alone = Bounds::anchored(picture.size, picture.anchor);
                let endless = is_endless(*size);
                Bounds::new(
                    Vec2::select(endless, alone.min, picture.extent.min),
                    Vec2::select(endless, alone.max, picture.extent.max),
                )
            }
            _ => picture.extent,
        };
        let mut transform = onto_the_grid(placed.transform, first.min, filter);
        if sprite.flip_x || sprite.flip_y {
            let flips = BVec2::new(sprite.flip_x, sprite.flip_y);
            let (signs, shift) =
                (Vec2::select(flips, Vec2::NEG_ONE, Vec2::ONE), Vec2::select(flips, first.min + first.max, Vec2::ZERO));
            transform *= Affine2::from_cols(Vec2::X * signs.x, Vec2::Y * signs.y, shift);
        }
        let mut emit = |source, part, place: Bounds| {
            let (corners, color, blend) = (place.transformed(&transform), sprite.tint, sprite.blend);
            sink.take(placed, &Patch { source, part, corners, color, blend, filter, sprite: Some(sprite) });
        };
        match layout {
            None => emit(picture.source, Bounds::new(Vec2::ZERO, picture.texels), picture.extent),
            Some(Layout::Sliced { borders, .. }) => picture.slice(*borders, emit),
            Some(Layout::Tiled(_)) => {
                // A shader or a stroke needs each copy to itself.
                let joins = sprite.material.is_none() && sprite.stroke.is_none();
                picture.tile(first.min, self.window_in(&transform), stretch(&transform), joins, emit);
            }
        }
    }
}

fn is_endless(size: Vec2) -> BVec2 {
    size.cmpeq(Vec2::INFINITY)
}

/// Nudges art whose `corner` is not a whole number of units from its node, so that its texels still meet pixels.
#[inline]
fn onto_the_grid(mut transform: Affine2, corner: Vec2, filter: Filter) -> Affine2 {
    if filter == Filter::Nearest {
        if is_upright(&transform) {
            let at = transform.transform_point2(corner);
            transform.translation += snap(at) - at;
        }
    } else if snap(corner) != corner {
        // Half a texel misses the grid only at odd scales. Easing between them keeps a zoom smooth.
        let scale = stretch(&transform);
        let oddness = (scale - snap(scale / 2.0) * 2.0).abs();
        transform.translation = transform.transform_point2((snap(corner) - corner) * oddness / scale);
    }
    transform
}

impl<'a> Picture<'a> {
    fn slice(&self, [left, top, right, bottom]: [f32; 4], mut emit: impl FnMut(Source<'a>, Bounds, Bounds)) {
        let before = vec2(left, top).max(Vec2::ZERO).min(self.texels);
        let after = vec2(right, bottom).max(Vec2::ZERO).min(self.texels - before);
        // Borders that do not fit shrink together.
        let scale = (self.size / self.texels).min(self.extent.size() / (before + after));
        let Bounds { min, max } = self.extent;
        let places = [min, min + before * scale, max - after * scale, max];
        nine_slices([Vec2::ZERO, before, self.texels - after, self.texels], places, |part, place| {
            emit(self.source, part, place)
        });
    }

    fn tile(
        &self,
        origin: Vec2,
        window: Bounds,
        scale: Vec2,
        joins: bool,
        mut emit: impl FnMut(Source<'a>, Bounds, Bounds),
    ) {
        const JOINED_PX: f32 = 128.0;
        const JOINED_TEXELS: f32 = 512.0;
        const MOST_ALONG_A_SIDE: f32 = 256.0;
        let window = window.grown(self.size.max_element());
        let (mut source, mut texels, mut step) = (self.source, self.texels, self.size);
        // Small tiles go several to a patch.
        if let (Source::Image { repeats, .. }, true) = (&mut source, joins) {
            let wanted = (JOINED_PX / (step * scale)).min(JOINED_TEXELS / texels).max(Vec2::ONE);
            *repeats = IVec2::from_array(wanted.to_array().map(|count| 1 << count.log2() as u32));
            (texels, step) = (texels * repeats.as_vec2(), step * repeats.as_vec2());
        }
        let shown = self.extent.intersection(window);
        // Tiles too small to count have no pattern left to see.
        step = step.max(shown.size() / MOST_ALONG_A_SIDE);
        let first = ((shown.min - origin) / step).floor();
        let counts =
            (((shown.max - origin) / step).ceil() - first).min(Vec2::splat(MOST_ALONG_A_SIDE + 2.0)).as_ivec2();
        for (row, column) in (0..counts.y).flat_map(|row| (0..counts.x).map(move |column| (row, column))) {
            let index = first + vec2(column as f32, row as f32);
            let whole = Bounds::new(origin + index * step, origin + (index + 1.0) * step);
            let place = whole.intersection(self.extent);
            emit(source, whole.fractions_of(place).scaled(texels), place);
        }
    }
}
