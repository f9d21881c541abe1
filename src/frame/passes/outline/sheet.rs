//! Packs groups side by side in offscreen textures, so that one set of passes draws all their rings.
//!
//! | texture | holds |
//! |---|---|
//! | `Rings` | The dilated bodies: how much ring each pixel has and, where colours meet, whose. |
//! | `OutlinedArt` | The art that lies over those rings, as it looks in the picture. |
//! | `RingDepths` | Where colours meet: the strongest claim of any ring to each pixel. |
//! | `Bodies` | For a fill, and for art that the background shows through: where the bodies are. |
//! | `Cover` | For `Visible` and `Hidden`: the rank of the last opaque node that is not outlined. |
//! | `FaintCover` | The same for translucent nodes, with their opacity. |
//! | `Columns` | For the bodies of targets: the distance to the nearest pixel of one, above or below. |

use macroquad::color::{Color, WHITE};
use macroquad::math::{IVec2, Vec4, ivec2};

use super::art::OutlinedArt;
use super::composite::composite;
use super::dilate::Dilation;
use super::held::HeldArt;
use super::members::{Member, Members, Style, is_laid_over_rings};
use super::slot::{Cutter, Slot};
use crate::frame::coverage::{CELL, CellSet};
use crate::frame::distance::{Ramp, Shape, least_alpha};
use crate::frame::draw_list::{Batch, Body, BodyShape};
use crate::frame::passes::compose::{Canvas, multiply_by_masks};
use crate::frame::passes::context::Context;
use crate::frame::plan::{Blending, DrawState, Stream, Surface};
use crate::frame::program::{BuiltIn, RingOutput, RingProgram};
use crate::frame::quad::{Polygon, Quad, bytes};
use crate::frame::textures::{Scratch, TextureId};
use crate::geometry::{Area, Bounds};
use crate::scene::{Blend, Show};

/// A sheet is flushed rather than grown past this, unless one group alone needs more.
const LARGEST_SIDE: i32 = 2016;

#[derive(Default)]
pub(super) struct Sheet {
    /// The first `count` are in use. The rest keep their memory.
    slots: Vec<Slot>,
    count: usize,
    /// Where the next slot goes.
    cursor: IVec2,
    size: IVec2,
    pub dilation: Dilation,
    art: OutlinedArt,
    cutter: Cutter,
    cells: CellSet,
    /// The slots' needed cells, as blank quads.
    needed_areas: Vec<Polygon>,
    needed_pixels: i32,
}

impl Sheet {
    /// Takes a group, in as many slots as the largest texture needs.
    pub fn add(&mut self, context: &mut Context, style: &Style, members: &Members, group: usize, held: &mut HeldArt) {
        let bounds = members.of_group(group).map(|member| member.bounds).fold(Bounds::EMPTY, Bounds::union);
        let shown = bounds.grown(style.reach + 1.0).intersection(context.view.area.bounds()).pixels();
        let side = context.resources.device.largest_texture - 2 * (Slot::margin(style) + CELL);
        for y in (shown.min.y..shown.max.y).step_by(side as usize) {
            for x in (shown.min.x..shown.max.x).step_by(side as usize) {
                let part = Area::sized(ivec2(x, y), IVec2::splat(side)).intersection(shown);
                self.slots.resize_with(self.slots.len().max(self.count + 1), Slot::default);
                self.slots[self.count].set(context, style, members, group, part, &mut self.cells);
                if !self.slots[self.count].shown.is_empty() {
                    self.place_next_slot(context, style, members, held);
                }
            }
        }
    }

    /// Finds room for the first unused slot, row by row.
    fn place_next_slot(&mut self, context: &mut Context, style: &Style, members: &Members, held: &mut HeldArt) {
        let (index, side) = (self.count, LARGEST_SIDE.min(context.resources.device.largest_texture));
        let area = self.slots[index].area;
        if self.cursor.x + area.size().x > side {
            self.cursor = ivec2(0, self.size.y);
        }
        if self.cursor.y + area.size().y > side.max(self.size.y) {
            self.flush(context, style, members, held);
            self.slots.swap(0, index);
        }
        let slot = &mut self.slots[self.count];
        slot.shift = self.cursor - area.min;
        slot.needed.rectangles(4 * context.resources.device.cells_per_quad(), |area| {
            self.needed_areas.push(Quad::flat(area.moved(slot.shift), [0; 4]).polygon());
            self.needed_pixels += area.size().element_product();
        });
        self.size = self.size.max(self.cursor + area.size());
        self.cursor.x += area.size().x;
        self.count += 1;
    }

    /// Draws the rings of the slots on the picture, and empties the sheet.
    pub fn flush(&mut self, context: &mut Context, style: &Style, members: &Members, held: &mut HeldArt) {
        if self.count > 0 {
            if style.is_covered {
                self.draw_cover(context, members, false);
            }
            if style.has_faint_cover {
                self.draw_cover(context, members, true);
            }
            if style.has_targets {
                self.draw_columns(context, style, members);
            }
            if style.needs_bodies {
                self.draw_bodies(context, style, members, false);
            }
            self.draw_rings(context, style, members);
            let has_art = self.slots[..self.count].iter().any(|slot| slot.members_drawn(members).next().is_some());
            if has_art {
                self.begin(context, Scratch::OutlinedArt);
                self.slots[..self.count].iter().for_each(|slot| self.art.draw(context, members, slot));
            }
            composite(context, style, members, &self.slots[..self.count], has_art, held);
        }
        (self.count, self.cursor, self.size, self.needed_pixels) = Default::default();
        self.needed_areas.clear();
    }

    /// Begins on a texture that is blank where it is needed.
    fn begin(&self, context: &mut Context, texture: Scratch) {
        /// How many times faster a software renderer clears a whole texture than it draws on some of one.
        const CLEARING_SPEED: i32 = 4;
        /// What a draw costs it before any pixel is drawn.
        const PIXELS_PER_DRAW: i32 = 5000;
        let is_clearing_faster = self.size.element_product() / CLEARING_SPEED < self.needed_pixels + PIXELS_PER_DRAW;
        context.scratch.begin(texture, self.size, context.plan);
        if context.resources.device.software && is_clearing_faster {
            context.plan.clear(Area::EVERYWHERE, Color::default());
        } else {
            context.plan.draw(&state(BuiltIn::Flat, Blending::Replace, &[]), None, self.needed_areas.iter().copied());
        }
    }

    /// Calls `draw` for each member of each slot that `wants` accepts, with the pieces of it that the slot needs.
    fn each_member(
        &mut self,
        context: &mut Context,
        members: &Members,
        wants: impl Fn(&Context, &Member, &Batch) -> bool,
        mut draw: impl FnMut(&mut Context, &Slot, &Member, &Batch, &mut dyn Iterator<Item = Polygon>),
    ) {
        let list = context.list;
        for slot in &self.slots[..self.count] {
            for member in slot.members(members) {
                let batch = &list.batches[member.batch];
                if wants(context, member, batch) {
                    let mut pieces = self.cutter.cut_member(context, member, &slot.needed, slot);
                    draw(context, slot, member, batch, &mut pieces);
                }
            }
        }
    }

    /// Draws the nodes that may cover a ring and are opaque or, if `faint`, those that are not.
    fn draw_cover(&mut self, context: &mut Context, members: &Members, faint: bool) {
        self.begin(context, if faint { Scratch::FaintCover } else { Scratch::Cover });
        // Added and multiplied art hides nothing.
        let covers =
            |_: &Context, member: &Member, batch: &Batch| member.owner.is_none() && batch.key.blend == Blend::Normal;
        self.each_member(context, members, covers, |context, slot, member, batch, pieces| {
            let [high, low] = member.rank.to_be_bytes();
            let outer_opacity = context.list.group(batch).compositing.opacity;
            let ranked = pieces.filter_map(|piece| {
                let opacity = (f32::from(piece.0[0].color[3]) * outer_opacity) as u8;
                (opacity > 0 && faint == (opacity < 255)).then(|| piece.colored([high, low, opacity, 0]))
            });
            let state =
                DrawState::new(BuiltIn::Rank, Blending::Over, slot.scissor(context, batch), &[batch.key.texture]);
            context.plan.draw(&state, batch.key.filter, ranked);
        });
    }

    /// Draws the mask of all the bodies or, for their search, of only the targets' at full strength.
    fn draw_bodies(&mut self, context: &mut Context, style: &Style, members: &Members, for_search: bool) {
        self.begin(context, Scratch::Bodies);
        let threshold = (f32::from(least_alpha(style.outline.threshold)) - 0.5) / 255.0;
        let uniforms = context.plan.add_uniforms([hidden_uniform(style)]);
        let is_wanted = |_: &Context, member: &Member, batch: &Batch| {
            let is_target = member.ring.as_ref().is_some_and(|ring| ring.contour.is_none());
            member.owner.is_some() && batch.body.is_some() && (is_target || !for_search)
        };
        let mut last_mask = None;
        self.each_member(context, members, is_wanted, |context, slot, member, batch, pieces| {
            let scope = context.list.group(batch).compositing.scope;
            if scope.is_some() && last_mask.replace((slot.shift, slot.group, scope)) != last_mask {
                draw_mask(context, slot, scope);
                context.plan.begin(Surface::Texture(Scratch::Bodies.into()));
            }
            let body = &context.list.bodies[batch.body.expect("it was wanted for its body") as usize];
            let is_own = members.of_group(slot.group).next().is_some_and(|first| first.owner == member.owner);
            let channels = [true, !is_laid_over_rings(context, batch), is_own, !is_own];
            let opacity = if for_search { 1.0 } else { body.opacity };
            let color = bytes(Color::from(channels.map(|on| if on { opacity } else { 0.0 })));
            // A fill takes in all of a glyph or a shape, however thin. It leaves out a picture's soft shadow.
            let has_threshold = matches!(body.shape, BodyShape::Traced(Shape::Art(_)) | BodyShape::Target);
            let [from, to] = if has_threshold { [0.75 * threshold, threshold] } else { [0.0, 1.0] };
            let [scale, offset] = presence(member, body, threshold);
            let parameters = [[from, to, member.rank.into(), 0.0], [scale, offset, 0.0, 0.0], [0.0; 4], [0.0; 4]];
            let program = BuiltIn::Body { covered: style.is_covered, masked: scope.is_some() };
            let textures = [batch.key.texture, Scratch::Cover.into(), faint_cover(style), Scratch::Layer(0).into()];
            let state = DrawState::new(program, Blending::Max, slot.scissor(context, batch), &textures);
            let state = DrawState { uniforms: uniforms.clone(), ..state };
            context.plan.draw_wide(
                &state,
                batch.key.filter,
                pieces.map(|piece| piece.colored(color).with(|_| parameters)),
            );
        });
    }

    /// The first half of the search for targets' bodies. Their ring shader then searches along the rows.
    fn draw_columns(&mut self, context: &mut Context, style: &Style, members: &Members) {
        self.draw_bodies(context, style, members, true);
        self.begin(context, Scratch::Columns);
        let state = DrawState {
            uniforms: context.plan.add_uniforms([("Reach", Vec4::splat(style.reach + 1.0))]),
            ..state(BuiltIn::Columns, Blending::Replace, &[TextureId::Blank, TextureId::Scratch(Scratch::Bodies)])
        };
        context.plan.draw(&state, None, self.needed_areas.iter().copied());
    }

    fn draw_rings(&mut self, context: &mut Context, style: &Style, members: &Members) {
        self.dilation.build(context, style, members, &self.slots[..self.count]);
        let gap = Ramp::new(style.gap, 0.0, style.outline.corners);
        let uniforms = context.plan.add_uniforms([
            hidden_uniform(style),
            ("Reach", Vec4::splat(style.reach + 1.0)),
            ("Gap", Vec4::new(gap.end, gap.slope(), 0.0, 0.0)),
        ]);
        let dilate = |context: &mut Context, output: RingOutput, blending: Blending| {
            let depths = if output == RingOutput::CoverageAndColor {
                TextureId::Scratch(Scratch::RingDepths)
            } else {
                TextureId::Blank
            };
            for (distance, texture, range) in self.dilation.runs.iter().cloned() {
                let program = RingProgram { distance, output, glow: style.softness > 0.0, covered: style.is_covered };
                let textures = [texture, Scratch::Cover.into(), faint_cover(style), depths];
                let state =
                    DrawState { uniforms: uniforms.clone(), ..state(BuiltIn::Ring(program), blending, &textures) };
                context.plan.draw_range(&state, distance.filter(), Stream::WidePolygons, range);
            }
        };
        if style.many_colors {
            self.begin(context, Scratch::RingDepths);
            dilate(context, RingOutput::Depth, Blending::Max);
        }
        self.begin(context, Scratch::Rings);
        let filled = self.dilation.filled.iter().map(|&area| Quad::flat(area, [0, 0, 0, 255]).polygon());
        context.plan.draw(&state(BuiltIn::Flat, Blending::Replace, &[]), None, filled);
        if style.many_colors {
            dilate(context, RingOutput::CoverageAndColor, Blending::Replace);
        } else {
            dilate(context, RingOutput::Coverage, Blending::Max);
        }
        if gap.strength > 0.0 {
            dilate(context, RingOutput::Gap, Blending::Subtract);
        }
    }
}

fn state(program: BuiltIn, blending: Blending, textures: &[TextureId]) -> DrawState {
    DrawState::new(program, blending, Area::EVERYWHERE, textures)
}

/// The scale and offset that turn a member's alpha into the first channel of `Bodies`. The composite hides rings where
/// that is over 2/3 all round a pixel, and hides them wholly at 1.
fn presence(member: &Member, body: &Body, threshold: f32) -> [f32; 2] {
    /// A figure that is narrower than this many pixels may be all soft edge, as a glyph is.
    const GLYPH_SIZE: f32 = 48.0;
    match body.shape {
        // Only its opaque pixels count, so that rings still lie beneath its cracks.
        _ if !member.is_see_through => [3.0, -2.0],
        BodyShape::Traced(Shape::Art(_)) | BodyShape::Target => [threshold.recip(), 0.0],
        BodyShape::Traced(Shape::Figure(_)) if member.bounds.size().min_element() < GLYPH_SIZE => {
            [threshold.recip(), 0.0]
        }
        // All of a panel's soft edge counts, which anti-aliases the ring's inner edge.
        _ => [1.0 / 3.0, 2.0 / 3.0],
    }
}

/// Draws what the clips of a scope leave of a slot's pixels, in the slot's place.
fn draw_mask(context: &mut Context, slot: &Slot, scope: Option<u32>) {
    let canvas = Canvas::filled(context, Scratch::Layer(0), slot.area, slot.shift, WHITE);
    multiply_by_masks(context, &canvas, scope);
}

fn faint_cover(style: &Style) -> TextureId {
    if style.has_faint_cover { Scratch::FaintCover.into() } else { TextureId::Blank }
}

fn hidden_uniform(style: &Style) -> (&'static str, Vec4) {
    ("Hidden", Vec4::splat(f32::from(style.outline.show == Show::Hidden)))
}
