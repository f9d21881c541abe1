//! One camera's draw list: its quads, culled and in order, in runs that share how they are painted.

use std::ops::Range;

use macroquad::math::{IVec2, Vec2};

use super::atlas::{Atlas, Spot};
use super::outline::Captured;
use super::patch::{Cutter, Patch, Sink, Source};
use super::piece::{ArtPiece, RasterPiece, halvings};
use super::plan::TextureId;
use super::quad::{Quad, StrokedQuad, bytes, faded, premultiplied};
use super::silhouette::Stamps;
use super::stroke::{self, Stroked};
use super::view::View;
use super::walk::{Placed, Walker, sort_key};
use crate::assets::Image;
use crate::geometry::{Bounds, from_unit_square, is_upright, snap, stretch};
use crate::scene::{Blend, Filter, Layers, Material};

/// What neighbouring quads must share to be in one [`Run`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    pub texture: TextureId,
    /// `None` if either will do.
    pub filter: Option<Filter>,
    pub blend: Blend,
    pub z: f32,
    pub layers: Layers,
    /// The node's group and opacity, if an outline captures it.
    pub ring: (u32, f32),
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub look: Look,
    pub quads: Range<usize>,
    pub extra: Extra,
}

/// What sets a run of one quad apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extra {
    /// Into [`DrawList::specials`].
    pub special: Option<u32>,
    /// Into [`DrawList::stamps`].
    pub stamp: Option<u32>,
}

/// Another shader than the plain one.
#[derive(Debug)]
pub(crate) enum Special {
    /// With the page that holds its field.
    Stroke(StrokedQuad, TextureId),
    /// With the size of its image in texels.
    Material(Material, Vec2),
}

#[derive(Default)]
pub(crate) struct DrawList {
    pub walker: Walker,
    pub quads: Vec<Quad>,
    /// In drawing order.
    pub runs: Vec<Run>,
    pub specials: Vec<Special>,
    pub stamps: Stamps,
}

impl DrawList {
    /// Lists what `view` draws or captures. `stamping` also records which cells each large quad fills.
    pub fn fill(&mut self, view: &View, own_target: TextureId, stamping: bool, atlas: &mut Atlas) {
        self.quads.clear();
        self.runs.clear();
        self.specials.clear();
        self.stamps.clear();
        let mut walker = std::mem::take(&mut self.walker);
        let near =
            Cutter { scene: view.scene, framing: view.framing, window: view.area.bounds(), with_particles: true };
        let captured = Captured::by(view);
        let pixels_per_unit = view.framing.scale;
        let mut lister =
            Lister { list: self, atlas, own_target, stamping, pixels_per_unit, window: near.window, ring: (0, 1.0) };
        walker.walk(view, view.camera.layers | captured.layers, |placed| {
            if placed.opacity > 0.0 {
                let ringed = placed.layers.intersects(captured.layers);
                let cutter = if ringed {
                    Cutter { window: near.window.grown(captured.reach_px(placed.ring_width)), ..near }
                } else {
                    near
                };
                (lister.window, lister.ring) =
                    (cutter.window, if ringed { (placed.group, placed.opacity) } else { (0, 1.0) });
                cutter.cut(placed, &mut lister);
            }
        });
        self.walker = walker;
        self.runs.sort_unstable_by_key(|run| (sort_key(run.look.z), run.quads.start));
    }

    pub fn special(&self, run: &Run) -> Option<&Special> {
        run.extra.special.map(|index| &self.specials[index as usize])
    }
}

struct Lister<'a> {
    list: &'a mut DrawList,
    atlas: &'a mut Atlas,
    own_target: TextureId,
    stamping: bool,
    pixels_per_unit: f32,
    window: Bounds,
    ring: (u32, f32),
}

impl Sink for Lister<'_> {
    #[inline]
    fn take(&mut self, placed: &Placed, patch: &Patch) {
        let material = patch.sprite.and_then(|sprite| sprite.material.as_ref());
        let stroke = patch.sprite.and_then(|sprite| sprite.stroke.as_deref()).filter(|_| material.is_none());
        let bounds = Bounds::around(&patch.corners);
        let overhang = stroke.map_or(0.0, |stroke| stroke::overhang(stroke, patch, self.pixels_per_unit));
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
        let mut extra = Extra::default();
        if self.stamping
            && Stamps::is_worth_it(bounds)
            && can_be_cut(patch)
            && !matches!(patch.source, Source::Target(_))
        {
            let silhouette = self.atlas.latest_silhouette();
            extra.stamp =
                silhouette.and_then(|silhouette| self.list.stamps.add(&quad, silhouette, filter, self.window));
        }
        if let Some(material) = material {
            extra.special = Some(self.material(material, patch));
        } else if let Some(stroke) = stroke {
            let stroked =
                Stroked { patch, art: spot, color, opacity: placed.opacity, pixels_per_unit: self.pixels_per_unit };
            extra.special =
                stroked.quad(stroke, self.atlas).map(|(quad, field)| self.add(Special::Stroke(quad, field)));
        }
        let look = Look { texture: spot.texture, filter, blend, z: placed.z, layers: placed.layers, ring: self.ring };
        let DrawList { quads, runs, .. } = &mut *self.list;
        match runs.last_mut() {
            Some(run) if run.look == look && run.extra == extra => run.quads.end += 1,
            _ => runs.push(Run { look, quads: quads.len()..quads.len() + 1, extra }),
        }
        quads.push(quad);
    }
}

impl Lister<'_> {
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
            Source::Target(camera) => Spot { texture: TextureId::Target(camera), origin: Vec2::ZERO, scale: Vec2::ONE },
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

/// Cutting a slanted edge moves it slightly, which would open pinholes where it meets another patch's.
fn can_be_cut(patch: &Patch) -> bool {
    let has_no_neighbours = patch.sprite.is_some_and(|sprite| sprite.layout.is_none());
    has_no_neighbours || is_upright(&from_unit_square(&patch.corners))
}

#[inline]
fn is_texel_for_pixel(Patch { corners, part, .. }: &Patch) -> bool {
    let (across, down) = ((corners[1] - corners[0]).abs(), (corners[3] - corners[0]).abs());
    let size = part.size();
    let upright = across == Vec2::X * size.x && down == Vec2::Y * size.y;
    let turned = across == Vec2::Y * size.x && down == Vec2::X * size.y;
    (upright || turned) && snap(corners[0]) == corners[0] && snap(part.min) == part.min
}
