//! The batches that one outline effect must know of: the bodies that it rings, and what is drawn over them.

use std::ops::Range;
use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{Affine2, IVec2};

use crate::frame::coverage::{CellSet, cells_of};
use crate::frame::distance::{Contour, Ramp, Shape, Tracing, least_alpha};
use crate::frame::draw_list::{
    Batch, Body, BodyShape, DrawList, Shading, captures, pixels_per_outline_unit, ring_width,
};
use crate::frame::passes::context::Context;
use crate::frame::passes::edges::{Clipped, Edges, Tracer};
use crate::frame::quad::{Quad, bytes};
use crate::frame::tessellate::Window;
use crate::frame::textures::TextureId;
use crate::geometry::{Area, Bounds, stretch};
use crate::limits;
use crate::scene::{Blend, Corners, Outline, Overlap, Show};

/// What all the rings of one effect share in one frame. Lengths are in pixels.
pub(super) struct Style<'a> {
    pub outline: &'a Outline,
    /// The picture as it was drawn, if an effect has changed it since.
    pub original: Option<TextureId>,
    pub gap: f32,
    pub softness: f32,
    /// The furthest that any ring reaches.
    pub reach: f32,
    /// Whether rings of different colours may meet in one group.
    pub many_colors: bool,
    /// Whether the art's own alpha is not enough to keep rings out of the bodies, so that those need a mask.
    pub needs_bodies: bool,
    /// Whether any body is a camera's target.
    pub has_targets: bool,
    /// Whether rings depend on what covers them.
    pub is_covered: bool,
    /// Whether some of that is translucent.
    pub has_faint_cover: bool,
}

pub(super) struct Member {
    /// Into the draw list.
    pub batch: usize,
    pub bounds: Bounds,
    /// Its place in the drawing order. Neighbours that are both captured, or both not, share one.
    pub rank: u16,
    /// The group that it is outlined with. `None` if it is only drawn over outlined art.
    pub owner: Option<u32>,
    pub ring: Option<Ring>,
    /// Whether it is outlined, and its art is not enough to hide the rings beneath it.
    pub is_see_through: bool,
}

impl Member {
    /// Adds the cells that it may draw in.
    pub fn mark(&self, list: &DrawList, cells: &mut CellSet) {
        match list.batches[self.batch].footprint {
            Some(footprint) => cells.add(list.footprints.non_empty(footprint)),
            None => cells.fill(cells_of(self.bounds.pixels())),
        }
    }
}

/// The ring round one body.
pub(super) struct Ring {
    pub ramp: Ramp,
    /// Straight.
    pub color: [u8; 4],
    /// `None` for a target.
    pub contour: Option<Arc<Contour>>,
    /// If a clip takes some of the body: the edges round what is left, in [`Members::cut_edges`].
    pub cut: Option<Range<usize>>,
    /// Whether the art, or a clip, may let the background through well inside the body.
    is_translucent: bool,
}

/// The side of a bin, in pixels.
const BIN: i32 = 128;

#[derive(Default)]
pub(super) struct Members {
    /// In drawing order.
    pub all: Vec<Member>,
    pub cut_edges: Edges,
    /// Indices of the captured members, group by group.
    grouped: Vec<u32>,
    /// Each group's part of `grouped`, rearmost first.
    groups: Vec<Range<usize>>,
    /// For each bin of the view, row by row, the indices of the members that touch it.
    bins: Vec<Vec<u32>>,
    bin_area: Area,
    /// The first batch that the main pass has held back.
    first_held: usize,
}

impl Members {
    /// `None` if the effect shows nothing.
    pub fn collect<'a>(&mut self, context: &mut Context, outline: &'a Outline, first_held: usize) -> Option<Style<'a>> {
        // A refused frame may have rings that are too wide for a texture.
        if context.resources.refusal.is_some() {
            return None;
        }
        let (view, list) = (context.view, context.list);
        let unit = pixels_per_outline_unit(view, outline);
        let in_pixels = |length: f32| (length * unit).max(0.0);
        let (gap, softness) = (in_pixels(outline.gap), in_pixels(outline.softness));
        let mut style = Style {
            outline,
            original: None,
            gap,
            softness,
            reach: 0.0,
            many_colors: false,
            needs_bodies: outline.fill.is_some(),
            has_targets: false,
            is_covered: false,
            has_faint_cover: false,
        };

        self.all.clear();
        self.cut_edges.clear();
        self.first_held = first_held;
        let (mut outlined, mut first_color, mut shows_any) = (Bounds::EMPTY, None, outline.fill.is_some());
        for (index, batch) in list.batches.iter().enumerate() {
            let group = list.group(batch);
            let (is_captured, is_drawn) = (captures(view.camera, outline, group), view.draws(group.layers));
            if !(is_captured || is_drawn && !self.all.is_empty()) {
                continue;
            }
            let bounds = list.drawn_bounds(batch);
            let bounds = bounds.intersection(group.compositing.scissor.bounds());
            if !is_captured {
                if bounds.overlaps(outlined) {
                    self.push(Member { batch: index, bounds, rank: 0, owner: None, ring: None, is_see_through: false });
                    style.is_covered = outline.show != Show::Always;
                    let is_faint = |quad: &Quad| (1..255).contains(&quad.color[3]) || group.compositing.opacity < 1.0;
                    style.has_faint_cover |= style.is_covered && list.quads_of(batch).iter().any(is_faint);
                }
                continue;
            }

            // One quad of a rectangle holds the body of them all.
            let bounds = match batch.body.map(|body| &list.bodies[body as usize]) {
                Some(Body { shape: BodyShape::Traced(Shape::Rectangle { half_size, .. }), transform, .. }) => {
                    bounds.union(Bounds::around(&Bounds::new(-*half_size, *half_size).transformed(transform)))
                }
                _ => bounds,
            };
            let width = ring_width(view, outline, group);
            let strength = Ramp::new(width, softness, outline.corners).strength;
            let ramp = Ramp { strength, ..Ramp::new(gap + width, softness, outline.corners) };
            if !bounds.grown(ramp.end + 2.0).overlaps(view.area.bounds()) {
                continue;
            }
            outlined = outlined.union(bounds.grown(ramp.end + 1.0));
            let color = group.ring.color.unwrap_or(outline.color);
            let ring = Ring::of(context, batch, outline, ramp, color, &mut self.cut_edges);
            let is_see_through = is_see_through(context, batch, ring.as_ref());
            if let Some(ring) = &ring {
                shows_any |= strength > 0.0;
                style.reach = style.reach.max(ramp.end);
                style.many_colors |= *first_color.get_or_insert(ring.color) != ring.color;
                style.has_targets |= ring.contour.is_none();
                style.needs_bodies |= is_see_through;
            }
            let owner = if outline.overlap == Overlap::Separate { group.ring_owner } else { 0 };
            self.push(Member { batch: index, bounds, rank: 0, owner: Some(owner), ring, is_see_through });
        }
        // Each `Separate` group has one colour.
        style.many_colors &= outline.overlap == Overlap::Merge;
        if self.all.is_empty() || !shows_any || outline.show == Show::Hidden && !style.is_covered {
            return None;
        }
        self.find_groups();
        self.fill_bins(view.area);
        Some(style)
    }

    /// Gives it its rank.
    fn push(&mut self, member: Member) {
        let rank_after =
            |last: &Member| last.rank.saturating_add((last.owner.is_some() != member.owner.is_some()).into());
        self.all.push(Member { rank: self.all.last().map_or(1, rank_after), ..member });
    }

    fn find_groups(&mut self) {
        let Self { all, grouped, groups, .. } = self;
        let owner = |index: &u32| all[*index as usize].owner;
        grouped.clear();
        grouped.extend((0..all.len() as u32).filter(|index| owner(index).is_some()));
        grouped.sort_unstable_by_key(|index| (owner(index), *index));
        groups.clear();
        for group in grouped.chunk_by(|a, b| owner(a) == owner(b)) {
            let start = groups.last().map_or(0, |last| last.end);
            groups.push(start..start + group.len());
        }
        groups.sort_unstable_by_key(|group| grouped[group.end - 1]);
    }

    fn fill_bins(&mut self, view: Area) {
        // One group meets everything, so one bin serves it.
        self.bin_area = if self.groups.len() > 1 { view.cells(IVec2::splat(BIN)) } else { Area::of(IVec2::ONE) };
        self.bins.resize_with(self.bins.len().max(self.bin_area.size().element_product() as usize), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        for (member, index) in self.all.iter().zip(0..) {
            bins_touched(self.bin_area, member.bounds).for_each(|bin| self.bins[bin].push(index));
        }
    }

    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// The members of a group, in drawing order.
    pub fn of_group(&self, group: usize) -> impl Iterator<Item = &Member> + Clone {
        self.grouped[self.groups[group].clone()].iter().map(|&index| &self.all[index as usize])
    }

    /// The first batch that is still held back when a group's ring is laid. By then the picture has all the art that
    /// comes before the group's own, and all that of the groups behind it.
    pub fn first_held_for(&self, group: usize) -> usize {
        let batch_at = |place: usize| self.all[self.grouped[place] as usize].batch;
        let after_those_behind = self.groups[..group].last().map_or(0, |behind| batch_at(behind.end - 1) + 1);
        self.first_held.max(batch_at(self.groups[group].start)).max(after_those_behind)
    }

    /// Sets `found` to the indices of the members in `area` that are not behind a group, in drawing order.
    pub fn find_from(&self, group: usize, area: Bounds, found: &mut Vec<u32>) {
        let first = self.grouped[self.groups[group].start];
        let near = bins_touched(self.bin_area, area).flat_map(|bin| &self.bins[bin]);
        found.clear();
        found.extend(near.filter(|&&index| index >= first && self.all[index as usize].bounds.overlaps(area)));
        found.sort_unstable();
        found.dedup();
    }
}

/// The outermost bins also take in whatever lies beyond them.
fn bins_touched(bins: Area, bounds: Bounds) -> impl Iterator<Item = usize> {
    let Area { min, max } = bounds.pixels();
    let [first, last] = [min, max].map(|corner| (corner >> BIN.ilog2()).clamp(bins.min, bins.max - 1) - bins.min);
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| (y * bins.size().x + x) as usize))
}

impl Ring {
    /// `None` if the batch has no body of its own.
    fn of(
        context: &mut Context,
        batch: &Batch,
        outline: &Outline,
        ramp: Ramp,
        color: Color,
        cut_edges: &mut Edges,
    ) -> Option<Self> {
        let body = &context.list.bodies[batch.body? as usize];
        let contour = match &body.shape {
            BodyShape::Shared => return None,
            BodyShape::Target => None,
            BodyShape::Traced(shape) => {
                let scale = stretch(&body.transform).max_element();
                let shows_texels = batch.key.filter.is_some_and(|filter| Tracing::shows_texels(filter, scale));
                let blocky = matches!(shape, Shape::Art(_)) && (shows_texels || outline.corners != Corners::Round);
                let tracing = Tracing::new(least_alpha(outline.threshold), blocky, scale);
                Some(Arc::clone(context.resources.contours.get(shape, tracing)))
            }
        };
        let start = cut_edges.all.len();
        let clipped =
            contour.as_ref().map(|contour| clip(context, batch, outline, contour, &body.transform, cut_edges));
        let Clipped { is_cut, is_translucent } = clipped.unwrap_or_default();
        let is_translucent = is_translucent || contour.as_ref().is_none_or(|contour| contour.is_translucent);
        Some(Self {
            ramp,
            color: bytes(color),
            contour,
            cut: is_cut.then_some(start..cut_edges.all.len()),
            is_translucent,
        })
    }
}

/// If the clips above a batch take some of its body, adds the edges round what is left.
fn clip(
    context: &mut Context,
    batch: &Batch,
    outline: &Outline,
    contour: &Contour,
    transform: &Affine2,
    edges: &mut Edges,
) -> Clipped {
    let (view, clips, start) = (context.view, context.list.group(batch).compositing, edges.all.len());
    // Most bodies are not clipped, and then their edges need not be placed.
    if clips.is_none() || clips.unclipped.encloses(Bounds::around(&contour.bounds.transformed(transform))) {
        return Clipped::default();
    }
    let window = Window { view, pixels: view.area.bounds().grown(limits::OUTLINE_REACH_PX) };
    let tracer =
        &mut Tracer { window, detail: 1.0, threshold: outline.threshold, contours: &mut context.resources.contours };
    edges.add_contour(contour, transform);
    let clipped = edges.clip(start, tracer, clips, context.list.scopes());
    if !clipped.is_cut {
        edges.all.truncate(start);
    }
    clipped
}

fn is_see_through(context: &Context, batch: &Batch, ring: Option<&Ring>) -> bool {
    batch.body.is_some_and(|body| context.list.bodies[body as usize].is_translucent)
        || !is_laid_over_rings(context, batch)
        || matches!(batch.shading, Shading::Material(_))
        || ring.is_some_and(|ring| ring.is_translucent)
}

/// Whether a captured batch lies over the rings. Art that is unseen, added or multiplied only masks them.
pub(super) fn is_laid_over_rings(context: &Context, batch: &Batch) -> bool {
    let list = context.list;
    let is_added = list.quads[batch.quads.start].color[3] == 0;
    context.is_drawn(batch) && batch.key.blend == Blend::Normal && !is_added
}
