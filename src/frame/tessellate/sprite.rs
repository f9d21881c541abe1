//! Sprites: whole, nine-sliced or tiled.

use macroquad::math::{Affine2, BVec2, IVec2, Vec2, vec2};

use super::patch::{LayoutPlace, PartOf, Patch, Slices, Source};
use super::window::Window;
use crate::frame::traverse::Placed;
use crate::frame::view::View;
use crate::geometry::{Bounds, snap, stretch, units_per_pixel};
use crate::scene::{Art, Filter, Layout, Sprite};

/// What a sprite shows at one moment.
#[derive(Clone, Copy)]
struct Picture<'a> {
    source: Source<'a>,
    texels: Vec2,
    /// The size of those texels in the node's space.
    size: Vec2,
    pivot: Option<Vec2>,
    filter: Filter,
}

#[inline(always)]
pub(super) fn tessellate(window: &Window, placed: &Placed, sprite: &Sprite, mut emit: impl FnMut(&Patch)) {
    let Some(picture) = Picture::of(window.view, sprite, placed.age) else { return };
    match sprite.layout.as_deref() {
        None => emit(&picture.whole(sprite, placed)),
        Some(Layout::Sliced { borders, .. }) => picture.slice(sprite, *placed, *borders, emit),
        Some(Layout::Tiled(size)) => picture.tile(window, sprite, *placed, *size, emit),
    }
}

/// The node's patch, if all that it draws is a sprite in one piece. Most nodes are like that.
#[inline(always)]
pub(crate) fn lone_patch<'a>(view: &View, placed: &Placed<'a>) -> Option<Patch<'a>> {
    let is_one_image = |sprite: &&Sprite| sprite.layout.is_none() && !matches!(sprite.art, Art::Target(_));
    let sprite = placed.node.lone_sprite().filter(is_one_image)?;
    Some(Picture::of(view, sprite, placed.age)?.whole(sprite, placed))
}

/// The node's transform, nudged so that the texels of art that fills `rectangle` meet pixels, with the sprite's flips.
#[inline(always)]
fn aligned_and_flipped(placed: &Placed, rectangle: Bounds, sprite: &Sprite, filter: Filter) -> Affine2 {
    let (mut transform, corner) = (placed.transform, rectangle.min);
    if filter != Filter::Linear {
        transform = placed.aligned(rectangle);
    } else if snap(corner) != corner {
        // Half a texel misses the grid only at odd scales. Easing between them keeps a zoom smooth.
        let scale = stretch(&transform);
        let oddness = (scale - snap(scale / 2.0) * 2.0).abs();
        transform.translation = transform.transform_point2((snap(corner) - corner) * oddness / scale);
    }
    if sprite.flip_x || sprite.flip_y {
        let flips = BVec2::new(sprite.flip_x, sprite.flip_y);
        let signs = Vec2::select(flips, Vec2::NEG_ONE, Vec2::ONE);
        let shift = Vec2::select(flips, rectangle.min + rectangle.max, Vec2::ZERO);
        transform *= Affine2::from_cols(Vec2::X * signs.x, Vec2::Y * signs.y, shift);
    }
    transform
}

impl<'a> Picture<'a> {
    /// `None` if the sprite has nothing to show.
    #[inline(always)]
    fn of(view: &View, sprite: &'a Sprite, age: f64) -> Option<Self> {
        let (scene, framing) = (view.scene, &view.framing);
        let filter = sprite.filter.unwrap_or(scene.filter);
        Some(match &sprite.art {
            Art::Image(image) => {
                let region = sprite.region_of(image)?;
                let texels = region.size();
                Self { source: Source::image(image, region), texels, size: texels, pivot: None, filter }
            }
            Art::Sheet(playback) => {
                let frame = playback.frame_at(age);
                let (source, texels) = (Source::image(&frame.image, frame.region), frame.region.size());
                Self { source, texels, size: texels / frame.scale, pivot: frame.pivot, filter }
            }
            Art::Target(name) => {
                let camera = scene.target_index(name)?;
                let texels = framing.viewport(&scene.cameras[camera]).size().as_vec2();
                Self {
                    source: Source::Target(camera as u32),
                    texels,
                    size: texels / framing.scale,
                    pivot: None,
                    filter,
                }
            }
        })
    }

    /// The patch of a sprite that has no layout.
    #[inline(always)]
    fn whole(&self, sprite: &'a Sprite, placed: &Placed) -> Patch<'a> {
        let rectangle = sprite.rectangle(self.size, self.pivot);
        let transform = aligned_and_flipped(placed, rectangle, sprite, self.filter);
        self.patch(sprite, Bounds::new(Vec2::ZERO, self.texels), rectangle, &transform, None)
    }

    /// Shows the texels `part` over `place`, which is in the node's space.
    #[inline(always)]
    fn patch(
        &self,
        sprite: &'a Sprite,
        part: Bounds,
        place: Bounds,
        transform: &Affine2,
        in_layout: Option<&'a LayoutPlace>,
    ) -> Patch<'a> {
        Patch {
            source: self.source,
            part,
            corners: place.transformed(transform),
            color: sprite.tint,
            blend: sprite.blend,
            filter: self.filter,
            part_of: PartOf::Sprite(sprite, in_layout),
        }
    }

    fn place_in(&self, rectangle: Bounds, place: Bounds, slices: Option<Slices>) -> LayoutPlace {
        let density = self.texels / self.size;
        let (before, after) = ((place.min - rectangle.min) * density, (rectangle.max - place.max) * density);
        LayoutPlace { whole: rectangle.size() * density, before, after, slices }
    }

    #[inline(never)]
    fn slice(
        self,
        sprite: &Sprite,
        placed: Placed,
        [left, top, right, bottom]: [f32; 4],
        mut emit: impl FnMut(&Patch),
    ) {
        let rectangle = sprite.rectangle(self.size, self.pivot);
        let transform = aligned_and_flipped(&placed, rectangle, sprite, self.filter);
        let before = vec2(left, top).max(Vec2::ZERO).min(self.texels);
        let after = vec2(right, bottom).max(Vec2::ZERO).min(self.texels - before);
        // Borders that do not fit shrink together.
        let scale = (self.size / self.texels).min(rectangle.size() / (before + after));
        let Bounds { min, max } = rectangle;
        let slices = Slices {
            from: [Vec2::ZERO, before, self.texels - after, self.texels],
            to: [min, min + before * scale, max - after * scale, max],
        };
        let in_texels = Slices { to: slices.to.map(|line| (line - min) * self.texels / self.size), ..slices };
        for (part, place) in slices.cells() {
            emit(&self.patch(sprite, part, place, &transform, Some(&self.place_in(rectangle, place, Some(in_texels)))));
        }
    }

    #[inline(never)]
    fn tile(mut self, window: &Window, sprite: &Sprite, placed: Placed, size: Vec2, mut emit: impl FnMut(&Patch)) {
        let rectangle = sprite.rectangle(self.size, self.pivot);
        // Along an endless axis, the tiles repeat from where the art would lie by itself.
        let endless = size.cmpeq(Vec2::INFINITY);
        let alone = Bounds::anchored(self.size, sprite.anchor.or(self.pivot).unwrap_or(Vec2::splat(0.5)));
        let origin = Vec2::select(endless, alone.min, rectangle.min);
        let mirrored = Bounds::new(origin, Vec2::select(endless, alone.max, rectangle.max));
        let transform = aligned_and_flipped(&placed, mirrored, sprite, self.filter);

        let shown = rectangle.intersection(window.in_space(&transform).grown(self.size.max_element()));
        // A material needs each copy to itself.
        if sprite.material.is_none() {
            self.join_small_tiles(stretch(&transform));
        }
        let step = self.average_tiny_tiles(sprite, &transform);
        let first = ((shown.min - origin) / step).floor();
        // Only rounding, very far from the origin, could make more tiles than pixels.
        let most = window.pixels.size().element_sum() + 4.0;
        let counts = (((shown.max - origin) / step).ceil() - first).min(Vec2::splat(most)).as_ivec2();
        for (row, column) in (0..counts.y).flat_map(|row| (0..counts.x).map(move |column| (row, column))) {
            let index = first + vec2(column as f32, row as f32);
            let whole = Bounds::new(origin + index * step, origin + (index + 1.0) * step);
            let place = whole.intersection(rectangle);
            let part = whole.fractions_of(place).scaled(self.texels);
            emit(&self.patch(sprite, part, place, &transform, Some(&self.place_in(rectangle, place, None))));
        }
    }

    /// Pixels cannot show a pattern that repeats within two of them, so along such an axis the art becomes its mean.
    /// Gives the size at which to draw each tile.
    fn average_tiny_tiles(&mut self, sprite: &Sprite, transform: &Affine2) -> Vec2 {
        const FINEST_PX: f32 = 2.0;
        const AVERAGED_PX: f32 = 8.0;
        let units_per_pixel = units_per_pixel(transform);
        let is_tiny = self.size.cmplt(units_per_pixel * FINEST_PX);
        match &mut self.source {
            Source::Image { repeats, .. } if sprite.stroke.is_none() && sprite.material.is_none() => {
                *repeats = IVec2::select(is_tiny, IVec2::ZERO, *repeats);
                Vec2::select(is_tiny, units_per_pixel * AVERAGED_PX, self.size)
            }
            _ => self.size.max(units_per_pixel * FINEST_PX),
        }
    }

    /// Becomes several copies side by side, so that small tiles need few patches.
    fn join_small_tiles(&mut self, pixels_per_unit: Vec2) {
        const JOINED_PX: f32 = 128.0;
        const JOINED_TEXELS: f32 = 512.0;
        if let Source::Image { repeats, .. } = &mut self.source {
            let wanted = (JOINED_PX / (self.size * pixels_per_unit)).min(JOINED_TEXELS / self.texels).max(Vec2::ONE);
            *repeats = IVec2::from_array(wanted.to_array().map(|count| 1 << count.log2() as u32));
            self.texels *= repeats.as_vec2();
            self.size *= repeats.as_vec2();
        }
    }
}
