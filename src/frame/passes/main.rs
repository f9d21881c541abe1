//! A camera's picture before its effects: the clear colour, and then every batch that it draws.

use std::ops::Range;

use macroquad::color::Color;
use macroquad::math::IVec2;

use super::compose::{Canvas, Selection, compose};
use super::context::Context;
use super::shadow::Shadows;
use crate::frame::coverage::{CELL, CellSet, cells_of};
use crate::frame::draw_list::{Batch, DrawList, Shading};
use crate::frame::plan::{Blending, DrawState, Stream};
use crate::frame::program::BuiltIn;
use crate::frame::quad::{Polygon, Quad, bytes, premultiplied};
use crate::frame::stroke::StrokedPatch;
use crate::geometry::Area;

/// An instanced draw takes a buffer of its own, which fewer quads than this do not repay.
const FEWEST_INSTANCES: usize = 256;

#[derive(Default)]
pub(crate) struct MainPass {
    /// The cells that opaque art covers, from the front to the batch at hand.
    hidden: CellSet,
    shown: CellSet,
    pieces: Vec<Polygon>,
    /// For each batch, its part of `pieces`. One with none, or past the end, is drawn whole.
    kept: Vec<Option<Range<usize>>>,
    shadows: Shadows,
}

impl MainPass {
    /// Draws the batches before `end`. The caller [draws](Self::draw) any others.
    pub fn plan(&mut self, context: &mut Context, clear: Option<Color>, end: usize) {
        let (view, list, device) = (context.view, context.list, context.resources.device);
        paint_background(context, clear.unwrap_or_default());
        self.kept.clear();
        if device.software {
            self.cull_hidden_cells(context);
        }

        if context.is_drawn_straight() {
            return self.draw(context, 0..end, view.area);
        }
        let mut shadows = std::mem::take(&mut self.shadows);
        shadows.restart(&view.camera.effects);
        let draw_shadow = &mut |context: &mut Context, canvas: &Canvas, batches, depth| {
            shadows.draw_under(context, canvas, batches, depth);
        };
        let draw = &mut |context: &mut Context, batches: Range<usize>| {
            let scissor = list.group(&list.batches[batches.start]).compositing.scissor;
            self.draw(context, batches, view.area.intersection(scissor));
        };
        let canvas = Canvas { surface: context.surface, area: view.area, shift: IVec2::ZERO };
        compose(context, &canvas, 0..end, 0, &mut Selection::Picture { draw_shadow, draw });
        self.shadows = shadows;
    }

    /// Draws some batches straight on the picture.
    pub fn draw(&self, context: &mut Context, batches: Range<usize>, scissor: Area) {
        let (view, list, device) = (context.view, context.list, context.resources.device);
        let is_drawn = |batch: &Batch| view.draws(list.group(batch).layers);
        let can_share_a_draw = |a: &Batch, b: &Batch| {
            (a.shading, b.shading) == (Shading::Plain, Shading::Plain)
                && (a.key.texture, a.key.filter, a.key.blend) == (b.key.texture, b.key.filter, b.key.blend)
                && is_drawn(a) == is_drawn(b)
        };
        let mut next = batches.start;
        // The last stroke's state, and the batch up to which plain art is drawn with it too.
        let mut bridge: Option<(DrawState, usize)> = None;
        for run in list.batches[batches].chunk_by(can_share_a_draw) {
            let (first, indices) = (&run[0], next..next + run.len());
            next = indices.end;
            let Some(state) = context.state_of(first, scissor).filter(|_| is_drawn(first)) else { continue };
            let quads = first.quads.start..run[run.len() - 1].quads.end;
            let pieces = indices.clone().flat_map(|index| self.pieces_of(list, index));
            match (&bridge, first.shading) {
                (Some((stroking, end)), Shading::Plain) if indices.end <= *end => {
                    context.plan.draw_wide(stroking, first.key.filter, pieces.map(StrokedPatch::unstroked));
                }
                _ if device.instancing && quads.len() >= FEWEST_INSTANCES => {
                    context.plan.draw_range(&state, first.key.filter, Stream::Instances, quads);
                }
                _ => context.paint(first, &state, pieces),
            }
            if list.stroke(first).is_some_and(|stroke| stroke.with_art) {
                bridge = Some((state, next + plain_batches_to_bridge(context, first, &list.batches[next..])));
            }
        }
    }

    fn pieces_of<'a>(&'a self, list: &'a DrawList, index: usize) -> impl Iterator<Item = Polygon> + 'a {
        let (cut, whole) = match self.kept.get(index) {
            Some(Some(range)) => (&self.pieces[range.clone()], &[][..]),
            _ => (&[][..], list.drawn_quads(&list.batches[index])),
        };
        cut.iter().copied().chain(whole.iter().map(Quad::polygon))
    }

    /// Occlusion culling. Goes from front to back, and cuts each quad down to the cells where it can be seen.
    fn cull_hidden_cells(&mut self, context: &Context) {
        let (view, list, slack) = (context.view, context.list, context.resources.device.cells_per_quad());
        let view_cells = cells_of(view.area);
        self.hidden.reset(view_cells);
        self.pieces.clear();
        self.kept.resize(list.batches.len(), None);
        let mut hides_any = false;
        for (batch, kept) in list.batches.iter().zip(&mut self.kept).rev() {
            if !context.is_drawn(batch) {
                continue;
            }
            let (start, quads) = (self.pieces.len(), list.drawn_quads(batch));
            if let Some(footprint) = batch.footprint {
                let non_empty = list.footprints.non_empty(footprint);
                let overhang = list.stroke(batch).map_or(0, |stroke| (stroke.overhang / CELL as f32).ceil() as i32);
                self.shown.copy(non_empty, non_empty.area.intersection(view_cells).grown(overhang));
                self.shown.spread(IVec2::splat(overhang));
                self.shown.remove(self.hidden.slice());
                self.shown.rectangles(slack, |area| quads[0].clip(area.bounds(), |piece| self.pieces.push(piece)));
                if list.occludes(batch) {
                    self.hidden.add(list.footprints.opaque(footprint));
                    hides_any = true;
                }
            } else if hides_any {
                let seen = quads.iter().filter(|quad| !self.hidden.covers(cells_of(quad.bounds().pixels())));
                self.pieces.extend(seen.map(Quad::polygon));
            } else {
                continue;
            }
            *kept = Some(start..self.pieces.len());
        }
    }
}

fn paint_background(context: &mut Context, color: Color) {
    let area = context.view.area;
    if color.a >= 1.0 {
        context.plan.clear(area, color);
    } else if color.a > 0.0 {
        let quad = Quad::flat(area, bytes(premultiplied(color)));
        context.plan.draw(&DrawState::new(BuiltIn::Flat, Blending::Over, area, &[]), None, [quad.polygon()]);
    }
}

/// How many plain batches lie between `stroked` and the next stroked one, if it pays to draw them all in one call.
fn plain_batches_to_bridge(context: &Context, stroked: &Batch, rest: &[Batch]) -> usize {
    let view = context.view.area.bounds();
    // The stroke shader costs more, so a large stretch of plain art gets a draw of its own.
    let mut pixels_left = view.area() / 4.0;
    for (count, batch) in rest.iter().enumerate() {
        if (batch.key.texture, batch.key.blend) != (stroked.key.texture, stroked.key.blend) {
            break;
        }
        let is_affordable = |quad: &Quad| {
            pixels_left -= quad.bounds().intersection(view).area();
            pixels_left > 0.0
        };
        match batch.shading {
            Shading::Stroke(_) => return count,
            Shading::Plain if context.list.quads_of(batch).iter().all(is_affordable) => {}
            _ => break,
        }
    }
    0
}
