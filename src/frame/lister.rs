//! Turns the patches of the nodes in view into quads on the atlas, and adds them to a draw list.

use macroquad::math::{IVec2, Vec2};

use super::Device;
use super::atlas::{Atlas, Spot};
use super::likeness::Models;
use super::list::{DrawList, Extra, Look, OnChunk, Special};
use super::outline::Captured;
use super::patch::{Cutter, Patch, Sink, Source};
use super::piece::{ArtPiece, RasterPiece, halvings};
use super::plan::TextureId;
use super::quad::{Quad, bytes, faded, premultiplied};
use super::stamps::Stamps;
use super::stroke::{self, Stroked};
use super::view::View;
use super::walk::{Leaf, Placed, Visitor, Walker};
use crate::assets::Image;
use crate::geometry::{Bounds, from_unit_square, is_upright, snap, stretch};
use crate::scene::{Blend, Filter, Layers, Material, Show};

pub(super) struct Lister<'a, 'l> {
    view: &'l View<'a>,
    list: &'l mut DrawList,
    atlas: &'l mut Atlas,
    on_chunk: OnChunk<'l>,
    own_target: TextureId,
    device: Device,
    captured: Captured,
    /// The layers whose nodes stay out of swarms. An outline needs the quads of its bodies, and of their cover.
    unswarmed: Layers,
    models: Models,
    // The rest are those of the node at hand.
    window: Bounds,
    /// Its group and opacity, if an outline captures it.
    ring: Option<(u32, f32)>,
    stamping: bool,
}

impl<'a, 'l> Lister<'a, 'l> {
    pub fn new(
        list: &'l mut DrawList,
        view: &'l View<'a>,
        own_target: TextureId,
        device: Device,
        atlas: &'l mut Atlas,
        on_chunk: OnChunk<'l>,
    ) -> Self {
        let (captured, models, window) = (Captured::by(view), Models::new(view.camera), Bounds::EMPTY);
        let has_cover = view.camera.outlines().any(|outline| outline.show != Show::Always);
        let unswarmed = if device.swarms && !has_cover { captured.layers } else { Layers::ALL };
        Self {
            view,
            list,
            atlas,
            on_chunk,
            own_target,
            device,
            unswarmed,
            captured,
            models,
            window,
            ring: None,
            stamping: false,
        }
    }

    pub fn walk(mut self, walker: &mut Walker) {
        walker.walk(self.view, self.view.camera.layers | self.captured.layers, &mut self);
    }
}

impl<'a> Visitor<'a> for Lister<'a, '_> {
    fn window(&self, ring_width: Option<f32>) -> Bounds {
        self.view.area.bounds().grown(self.captured.reach_px(ring_width))
    }

    #[inline]
    fn shortcut(&mut self, leaf: &Leaf) -> bool {
        let Some(model) = self.models.find(leaf) else { return false };
        let origin = leaf.origin + model.offset;
        if model.shows_within.contains(origin) {
            let may_swarm = !model.look.layers.intersects(self.unswarmed);
            if model.add_copy(origin, leaf.z, may_swarm, self.list) {
                self.end_chunk();
            }
        }
        true
    }

    fn visit(&mut self, placed: &Placed<'a>) {
        if placed.opacity <= 0.0 || placed.opacity.is_nan() {
            return;
        }
        let (view, ringed) = (self.view, placed.layers.intersects(self.captured.layers));
        self.window = if ringed { self.window(placed.ring_width) } else { view.area.bounds() };
        self.ring = ringed.then_some((placed.group, placed.opacity));
        // A GPU gains from stamps only under a ring, and only while they need not be made again every frame.
        self.stamping = self.device.software || ringed && is_upright(&placed.transform);
        let before = self.list.quads.len();
        Cutter { scene: view.scene, framing: view.framing, window: self.window, with_particles: true }
            .cut(placed, self);
        if let ([quad], Some(run)) = (&self.list.quads[before..], self.list.runs.last())
            && !(self.stamping && Stamps::is_worth_it(quad.bounds()))
        {
            self.models.keep(placed, quad, run, self.window);
        }
    }
}

impl Sink for Lister<'_, '_> {
    #[inline]
    fn take(&mut self, placed: &Placed, patch: &Patch) {
        let material = patch.sprite.and_then(|sprite| sprite.material.as_ref());
        let stroke = patch.sprite.and_then(|sprite| sprite.stroke.as_deref()).filter(|_| material.is_none());
        let bounds = Bounds::around(&patch.corners);
        let overhang = stroke.map_or(0.0, |stroke| stroke::overhang(stroke, patch, self.view.framing.scale));
        if !bounds.grown(overhang).overlaps(self.window) {
            return;
        }
        let (spot, filter) = self.spot(patch, material.is_some());
        if spot.texture == self.own_target {
            return;
        }
        let straight = faded(patch.color, placed.opacity);
        let mut color = bytes(if material.is_some() { straight } else { premultiplied(straight) });
        let mut blend = patch.blend;
        // Premultiplied colour with no alpha adds, so light batches with everything else.
        if blend == Blend::Add && material.is_none() && stroke.is_none() {
            (color[3], blend) = (0, Blend::Normal);
        }
        let quad = Quad::new(&patch.corners, spot.uv(patch.part), color);
        let (mut extra, smooth) = (Extra::default(), filter == Some(Filter::Linear));
        if self.stamping && Stamps::is_worth_it(bounds) && can_be_cut(patch, overhang) {
            extra.stamp = self.list.stamps.add(&quad, smooth, self.window.grown(overhang), self.atlas);
        }
        if self.ring.is_some() {
            extra.rigid = self.list.rigids.add(patch, smooth);
        }
        if let Some(material) = material {
            extra.special = Some(self.material(material, patch));
        } else if let Some(stroke) = stroke {
            let stroked =
                Stroked { patch, art: spot, color, opacity: placed.opacity, pixels_per_unit: self.view.framing.scale };
            extra.special = stroked.plan(stroke, self.atlas).map(|plan| self.add(Special::Stroke(plan)));
        }
        let ring = self.ring.unwrap_or((0, 1.0));
        let look = Look { texture: spot.texture, filter, blend, z: placed.z, layers: placed.layers, ring };
        self.list.push(quad, look, extra);
        if self.list.has_filled_a_chunk() {
            self.end_chunk();
        }
    }
}

impl Lister<'_, '_> {
    #[cold]
    fn end_chunk(&mut self) {
        (self.on_chunk)(self.list, self.atlas);
        self.models.end_runs();
    }

    /// Where the patch's source lies, and how to sample it.
    #[inline]
    fn spot(&mut self, patch: &Patch, shaded: bool) -> (Spot, Option<Filter>) {
        let smooth = patch.filter == Filter::Linear && (shaded || !is_texel_for_pixel(patch));
        let spot = match patch.source {
            Source::Image { image, region, repeats } => {
                let seen = || patch.part.size() / stretch(&from_unit_square(&patch.corners));
                let halvings = if smooth { halvings(seen()) } else { IVec2::ZERO };
                if shaded {
                    let spot = self.atlas.spot(&whole_image(image, halvings));
                    Spot { origin: region.corner().as_vec2() * spot.scale, ..spot }
                } else {
                    self.atlas.spot(&ArtPiece { image, region, repeats, halvings, alone: false })
                }
            }
            Source::Figure { figure, scale, shift } => self.atlas.spot(&RasterPiece { figure, scale, shift }),
            Source::Target(camera) => {
                Spot { texture: TextureId::Target(camera), origin: Vec2::ZERO, scale: Vec2::ONE, serial: 0 }
            }
        };
        (spot, (smooth || patch.filter == Filter::Nearest).then_some(patch.filter))
    }

    fn material(&mut self, material: &Material, patch: &Patch) -> u32 {
        let texels = match patch.source {
            Source::Image { image, .. } => image.whole().size(),
            _ => Vec2::ZERO,
        };
        match self.list.specials.last() {
            Some(Special::Material(last, size)) if last == material && *size == texels => {
                self.list.specials.len() as u32 - 1
            }
            _ => self.add(Special::Material(material.clone(), texels)),
        }
    }

    fn add(&mut self, special: Special) -> u32 {
        self.list.specials.push(special);
        self.list.specials.len() as u32 - 1
    }
}

/// A texture of the image alone, as materials sample it.
pub(super) fn whole_image(image: &Image, halvings: IVec2) -> ArtPiece<'_> {
    ArtPiece { image, region: image.whole(), repeats: IVec2::ONE, halvings, alone: true }
}

/// Cutting a slanted edge moves it slightly, which would open pinholes where it meets another patch's. And a
/// neighbour's stroke may overhang where this patch is clear.
fn can_be_cut(patch: &Patch, overhang: f32) -> bool {
    const MOST_OVERHANG_PX: f32 = 128.0;
    let has_no_neighbours = patch.sprite.is_some_and(|sprite| sprite.layout.is_none());
    let suits_neighbours = overhang == 0.0 && is_upright(&from_unit_square(&patch.corners));
    !matches!(patch.source, Source::Target(_)) && (has_no_neighbours && overhang < MOST_OVERHANG_PX || suits_neighbours)
}

#[inline]
fn is_texel_for_pixel(Patch { corners, part, .. }: &Patch) -> bool {
    let (across, down) = ((corners[1] - corners[0]).abs(), (corners[3] - corners[0]).abs());
    let size = part.size();
    let upright = across == Vec2::X * size.x && down == Vec2::Y * size.y;
    let turned = across == Vec2::Y * size.x && down == Vec2::X * size.y;
    (upright || turned) && snap(corners[0]) == corners[0] && snap(part.min) == part.min
}
