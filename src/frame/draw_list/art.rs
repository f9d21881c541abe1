//! Takes a patch; gives the texture that holds its art, and how to sample it there.

use macroquad::math::{IVec2, Vec2};

use super::list::{MaterialArt, SHARP_STEP, Shading};
use crate::frame::atlas::{Atlas, AtlasRegion, ImagePart, Raster, StraightImage, mip_levels};
use crate::frame::tessellate::{Patch, Source};
use crate::frame::textures::TargetCopy;
use crate::frame::view::View;
use crate::geometry::{Bounds, from_unit_square, is_upright, is_whole, snap, stretch};
use crate::scene::{Filter, Material};

/// Where the patch's source lies, and how to sample it.
#[inline(always)]
pub(super) fn find_art(
    view: &View,
    atlas: &mut Atlas,
    patch: &Patch,
    material: Option<&Material>,
) -> (AtlasRegion, Option<Filter>) {
    let for_material = material.is_some();
    let (smooth, filter) = sampling(patch, for_material);
    let art = match patch.source {
        Source::Image { image, region, .. } if for_material => {
            let mip_levels = patch_mip_levels(patch, smooth);
            let whole = match material.is_some_and(reads_straight) {
                true => atlas.region(StraightImage { image, mip_levels }),
                false => atlas.region(ImagePart::alone(image, mip_levels)),
            };
            AtlasRegion { origin: region.corner().as_vec2() * whole.scale, ..whole }
        }
        Source::Image { image, region, repeats } => {
            atlas.region(ImagePart::packed(image, region, repeats, patch_mip_levels(patch, smooth)))
        }
        Source::Figure { figure, scale, shift } => atlas.region(Raster { figure, scale, shift }),
        Source::Target(camera) => target_region(view, camera, patch_mip_levels(patch, smooth), for_material),
    };
    (art, filter)
}

/// Like [`find_art`], for a patch with no material. `None` unless it shows an image that is in the atlas already.
#[inline(always)]
pub(super) fn find_packed_image(atlas: &Atlas, patch: &Patch) -> Option<(AtlasRegion, Option<Filter>)> {
    let Source::Image { image, region, repeats } = patch.source else { return None };
    let (smooth, filter) = sampling(patch, false);
    Some((*atlas.find(&ImagePart::packed(image, region, repeats, patch_mip_levels(patch, smooth)))?, filter))
}

/// Whether texels are blended, and the filter for that. It is `None` if either will do.
#[inline(always)]
fn sampling(patch: &Patch, for_material: bool) -> (bool, Option<Filter>) {
    let smooth = patch.filter == Filter::Linear && (for_material || !is_texel_for_pixel(patch));
    (smooth, (smooth || patch.filter == Filter::Nearest).then_some(patch.filter))
}

/// What a material must know of a patch whose art lies at `art`.
pub(super) fn material_art(view: &View, material: &Material, patch: &Patch, art: AtlasRegion) -> MaterialArt {
    match patch.source {
        Source::Image { image, region, .. } => MaterialArt {
            is_straight: reads_straight(material),
            is_smooth: patch.filter == Filter::Linear,
            ..MaterialArt::part(
                image.whole().size(),
                Bounds::sized(region.corner().as_vec2(), region.size()),
                art.scale,
            )
        },
        Source::Target(camera) => MaterialArt::whole(target_size(view, camera).as_vec2()),
        Source::Figure { .. } => MaterialArt::whole(patch.part.size()),
    }
}

/// Whether a material is given images as their files have them. Its shader must tell those from targets.
pub(crate) fn reads_straight(material: &Material) -> bool {
    material.0.shader.reads.is_some()
}

fn target_size(view: &View, camera: u32) -> IVec2 {
    view.framing.viewport(&view.scene.cameras[camera as usize]).size()
}

#[inline(never)]
fn target_region(view: &View, camera: u32, mip_levels: IVec2, for_material: bool) -> AtlasRegion {
    let size = target_size(view, camera);
    // Halving rounds a size up. A material's `uv` must still end at 1.
    let scale = match for_material {
        true => TargetCopy::size(size, mip_levels).as_vec2() / size.as_vec2(),
        false => (IVec2::ONE << mip_levels).as_vec2().recip(),
    };
    AtlasRegion { texture: TargetCopy::texture(camera, false, mip_levels), origin: Vec2::ZERO, scale }
}

/// What [`Filter::Sharp`] comes to for a patch. Only enlarged texels that miss the pixel grid need its shader.
pub(super) fn sharp_sampling(Patch { corners, part, .. }: &Patch) -> (Filter, Shading) {
    let placing = from_unit_square(corners);
    let scale = stretch(&placing) / part.size();
    let is_on_the_grid = is_upright(&placing) && (is_whole(corners[0]) & is_whole(corners[2]) & is_whole(scale)).all();
    if scale.max_element() < 0.999 {
        (Filter::Linear, Shading::Plain)
    } else if is_on_the_grid {
        (Filter::Nearest, Shading::Plain)
    } else {
        (
            Filter::Nearest,
            Shading::Sharp((scale.max(Vec2::ONE) / SHARP_STEP).round().to_array().map(|part| part as u16)),
        )
    }
}

#[inline(always)]
pub(super) fn patch_mip_levels(Patch { corners, part, .. }: &Patch, smooth: bool) -> IVec2 {
    let squared_sides = Vec2::new(corners[0].distance_squared(corners[1]), corners[0].distance_squared(corners[3]));
    let squared_texels = part.size() * part.size();
    // Most art is not shrunk by even this much, and then the atlas need not wait for a division.
    if !smooth || squared_texels.cmplt(2.0 * squared_sides).all() {
        return IVec2::ZERO;
    }
    mip_levels(squared_texels / squared_sides)
}

/// Whether each pixel samples the centre of one texel. Nearest sampling then gives the same picture for less.
#[inline(always)]
fn is_texel_for_pixel(Patch { corners, part, .. }: &Patch) -> bool {
    snap(corners[0]) == corners[0]
        && (corners[1] - corners[0]).abs() == Vec2::X * part.size()
        && (corners[3] - corners[0]).abs() == Vec2::Y * part.size()
        && snap(part.min) == part.min
}
