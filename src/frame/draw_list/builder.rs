//! Fills a draw list: culls each patch, finds its art in the atlas, and adds its quad to a batch.

use std::ops::Range;

use macroquad::color::WHITE;

use super::ahead::QuadsAhead;
use super::art::{find_art, material_art, patch_mip_levels, sharp_sampling};
use super::body::{Body, body_shape};
use super::capture::{check_reach, outlined_window};
use super::list::{BatchKey, DrawList, Shading};
use super::resources::Resources;
use super::state::{GroupState, NodeState};
use crate::frame::atlas::{ImagePart, Raster};
use crate::frame::coverage::{Footprint, Footprints};
use crate::frame::quad::{Quad, bytes, faded, premultiplied};
use crate::frame::scope::ScopeKind;
use crate::frame::stroke::{self, StrokedPatch, Stroking};
use crate::frame::tessellate::{PartOf, Patch, Source, Window, lone_patch, tessellate};
use crate::frame::textures::{TargetCopy, TextureId};
use crate::frame::traverse::{Group, Placed};
use crate::frame::view::View;
use crate::geometry::{Bounds, from_unit_square, is_upright};
use crate::limits;
use crate::scene::{Blend, Filter};

impl DrawList {
    /// Lists what `view` draws or outlines. `ahead` is scratch space.
    pub fn build(&mut self, view: &View, resources: &mut Resources, ahead: &mut QuadsAhead) {
        self.restart();
        let mut traversal = std::mem::take(&mut self.traversal);
        let mut nodes = traversal.nodes(view, |group| outlined_window(view, group));
        ahead.restart();
        let mut builder = Builder { view, list: self, resources, group: GroupState::NONE };
        // Two short loops over a block of nodes keep a processor busier than one long loop does.
        let mut block = [None; 32];
        while nodes.climb() {
            if ahead.takes(nodes.listed_siblings(), &builder.resources.workers) {
                ahead.add_next(builder.list, view, &mut nodes, builder.resources);
                if nodes.listed_siblings().is_empty() {
                    continue;
                }
            }
            let mut count = 0;
            for placed in &mut block {
                *placed = nodes.step();
                count += 1;
                if !nodes.climb() || ahead.takes(nodes.listed_siblings(), &builder.resources.workers) {
                    break;
                }
            }
            for placed in block[..count].iter().flatten() {
                builder.add_node(placed, nodes.group(placed));
            }
        }
        builder.list.end_batch();
        for scope in &mut traversal.scopes.0 {
            if let ScopeKind::Clip { clipper, mask } = &mut scope.kind {
                *mask = builder.add_mask(&Placed::mask(view.scene, clipper));
            }
        }
        if let Err(error) = check_reach(view, &traversal.groups, resources.device) {
            resources.refusal = Some(error);
        }
        self.traversal = traversal;
        self.sort();
    }
}

struct Builder<'a> {
    view: &'a View<'a>,
    list: &'a mut DrawList,
    resources: &'a mut Resources,
    group: GroupState,
}

impl Builder<'_> {
    #[inline(always)]
    fn add_node(&mut self, placed: &Placed, group: &Group) {
        if self.group.index != placed.group {
            self.group = GroupState::new(self.view, placed.group, group);
        }
        if !self.group.wants(placed) {
            return;
        }
        // This keeps the code for all else out of the loop over the nodes.
        match lone_patch(self.view, placed) {
            Some(patch) if self.group.is_plain(&patch, self.resources.device) => {
                self.add_plain(&patch, NodeState::of(placed))
            }
            _ => self.add_drawables(*placed),
        }
    }

    #[inline(never)]
    fn add_drawables(&mut self, placed: Placed) {
        let (window, node) = (Window { view: self.view, pixels: self.group.window }, NodeState::of(&placed));
        for drawable in placed.node.drawables() {
            tessellate(
                &window,
                &placed,
                drawable,
                #[inline(always)]
                |patch| {
                    if self.group.is_plain(patch, self.resources.device) {
                        self.add_plain(patch, node)
                    } else {
                        self.add_special(*patch, node)
                    }
                },
            );
        }
    }

    /// Nearly every sprite, tile, glyph and particle of a frame passes through here.
    #[inline(always)]
    fn add_plain(&mut self, patch: &Patch, node: NodeState) {
        if self.group.window.meets(&patch.corners) {
            let (art, filter) = find_art(self.view, &mut self.resources.atlas, patch, None);
            let (quad, key) = self.group.quad(patch, node, art, filter, true);
            self.list.push(quad, key, Shading::Plain, None, None);
        }
    }

    /// Adds a patch that is not [plain](GroupState::is_plain).
    #[inline(never)]
    fn add_special(&mut self, patch: Patch, node: NodeState) {
        // A texture cannot be drawn on while it is read.
        if matches!(patch.source, Source::Target(camera) if camera == self.view.index) {
            return;
        }
        let (filter, unstroked) =
            if patch.filter == Filter::Sharp { sharp_sampling(&patch) } else { (patch.filter, Shading::Plain) };
        let (patch, window_scale) = (&Patch { filter, ..patch }, self.view.framing.scale);
        let material = patch.sprite().and_then(|sprite| sprite.material.as_ref());
        let stroke = patch.sprite().and_then(|sprite| sprite.stroke.as_deref());
        let overhang = stroke.map_or(0.0, |stroke| stroke::overhang(stroke, patch, window_scale));
        if !Bounds::around(&patch.corners).grown(overhang).overlaps(self.group.window) {
            return;
        }
        self.list.has_outer_strokes |= overhang > 0.0;
        let (art, filter) = find_art(self.view, &mut self.resources.atlas, patch, material);
        let (quad, key) = self.group.quad(patch, node, art, filter, stroke.is_none() && material.is_none());
        let footprint = self
            .footprint(patch, &quad, filter, overhang)
            .filter(|_| material.is_none() && unstroked == Shading::Plain);
        let by_material = material.map(|material| {
            let art = material_art(self.view, material, patch, art);
            Shading::Material(push_to(&mut self.list.materials, (material.clone(), art)))
        });
        self.push_shade(patch, node, quad, key, by_material.unwrap_or(unstroked));
        let body = self.add_body(patch, node);

        let stroking = Stroking { patch, quad, opacity: node.opacity, window_scale };
        let Resources { contours, atlas, .. } = &mut *self.resources;
        let stroke = stroke.and_then(|stroke| StrokedPatch::new(&stroking, stroke, contours, atlas));
        if let Some(shading) = by_material {
            let [under, over] = stroke.map_or([None; 2], StrokedPatch::lines);
            self.push_line(under, quad, key);
            // A material takes a straight colour.
            self.list.push(Quad { color: bytes(faded(patch.color, node.opacity)), ..quad }, key, shading, None, body);
            self.push_line(over, quad, key);
        } else {
            let shading = stroke.map_or(unstroked, |stroke| Shading::Stroke(push_to(&mut self.list.strokes, stroke)));
            self.list.push(quad, key, shading, footprint, body);
        }
        if let Some(flash) = self.group.flash {
            let color = bytes(premultiplied(faded(flash, patch.color.a * node.opacity)));
            self.list.push(
                Quad { color, ..quad },
                BatchKey { blend: Blend::Normal, ..key },
                Shading::Silhouette,
                None,
                None,
            );
        }
    }

    /// Gives the index of the patch's body, if an outline or a light needs it.
    fn add_body(&mut self, patch: &Patch, node: NodeState) -> Option<u32> {
        let normals = self.find_normals(patch);
        (self.group.is_captured || normals.is_some()).then(|| {
            let (shape, transform) = body_shape(patch);
            let (opacity, is_translucent) = (node.opacity * self.group.outer_opacity, patch.color.a < 1.0);
            push_to(&mut self.list.bodies, Body { shape, transform, opacity, is_translucent, normals })
        })
    }

    /// Where the patch's normal map lies, if it has one and the camera can use it.
    fn find_normals(&mut self, patch: &Patch) -> Option<(TextureId, Bounds)> {
        let Source::Image { image, region, repeats } = patch.source else { return None };
        let (image, region) = patch.sprite()?.normals_of(image, region)?;
        self.view.camera.lighting()?;
        let (map, _) = find_art(
            self.view,
            &mut self.resources.atlas,
            &Patch { source: Source::Image { image, region, repeats }, ..*patch },
            None,
        );
        Some((map.texture, map.uv(patch.part)))
    }

    /// Adds the art of a node that clips, and gives its range of the list's masks.
    fn add_mask(&mut self, placed: &Placed) -> Range<usize> {
        let (view, start) = (self.view, self.list.masks.len());
        let window = Window { view, pixels: view.area.bounds().grown(limits::OUTLINE_REACH_PX) };
        for drawable in placed.node.drawables() {
            tessellate(&window, placed, drawable, |patch| {
                let (art, filter) = find_art(self.view, &mut self.resources.atlas, patch, None);
                let mask = self.group.quad(patch, NodeState { opacity: 1.0, z: 0.0 }, art, filter, false);
                self.list.masks.extend((Some(art.texture) != view.own_target()).then_some(mask));
            });
        }
        start..self.list.masks.len()
    }

    fn push_line(&mut self, line: Option<StrokedPatch>, quad: Quad, key: BatchKey) {
        if let Some(line) = line {
            let shading = Shading::Stroke(push_to(&mut self.list.strokes, line));
            self.list.push(quad, key, shading, None, None);
        }
    }

    /// If the patch shows a target that has a shade, multiplies that onto what lies beneath.
    fn push_shade(&mut self, patch: &Patch, node: NodeState, quad: Quad, key: BatchKey, shading: Shading) {
        let Source::Target(camera) = patch.source else { return };
        if patch.blend != Blend::Add && self.resources.shaded_targets.contains(&camera) {
            let texture =
                TargetCopy::texture(camera, true, patch_mip_levels(patch, key.filter == Some(Filter::Linear)));
            let color = faded(WHITE, patch.color.a * node.opacity);
            let color = bytes(if matches!(shading, Shading::Material(_)) { color } else { premultiplied(color) });
            self.list.push(
                Quad { color, ..quad },
                BatchKey { texture, blend: Blend::Multiply, ..key },
                shading,
                None,
                None,
            );
        }
    }

    /// A GPU shades the pixels sooner than the CPU can rule them out, so it gets no footprints.
    fn footprint(&mut self, patch: &Patch, quad: &Quad, filter: Option<Filter>, overhang: f32) -> Option<Footprint> {
        if !(self.resources.device.software
            && Footprints::is_worth_having(quad.bounds())
            && can_be_cut(patch, overhang))
        {
            return None;
        }
        let (smooth, atlas) = (filter == Some(Filter::Linear), &mut self.resources.atlas);
        let silhouette = match patch.source {
            Source::Image { image, region, repeats } => {
                atlas.silhouette(ImagePart::packed(image, region, repeats, patch_mip_levels(patch, smooth)))
            }
            Source::Figure { figure, scale, shift } => atlas.silhouette(Raster { figure, scale, shift }),
            Source::Target(_) => None,
        };
        self.list.footprints.add(quad, &*silhouette?, smooth, self.group.window.grown(overhang))
    }
}

/// Gives the new item's index.
fn push_to<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    items.len() as u32 - 1
}

/// Cutting a slanted edge moves it slightly, which would open pinholes where it meets another patch's. And a
/// neighbour's stroke may overhang where this patch is clear.
fn can_be_cut(patch: &Patch, overhang: f32) -> bool {
    const MOST_OVERHANG_PX: f32 = 128.0;
    match patch.part_of {
        PartOf::Nothing | PartOf::Sprite(_, None) => overhang < MOST_OVERHANG_PX,
        // Its ring is drawn only near its footprint, and goes round the other tiles too.
        PartOf::Figure(Some(_)) => false,
        _ => overhang == 0.0 && is_upright(&from_unit_square(&patch.corners)),
    }
}
