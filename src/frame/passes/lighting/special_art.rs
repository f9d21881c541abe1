//! Art that is not lit as the pixels under it are: that which is unlit, stands on a foot or has a normal map.

use macroquad::color::Color;
use macroquad::math::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::frame::draw_list::Batch;
use crate::frame::passes::compose::{Canvas, Selection, compose};
use crate::frame::passes::context::Context;
use crate::frame::plan::{Blending, DrawState, Surface};
use crate::frame::program::BuiltIn;
use crate::frame::quad::{Quad, bytes};
use crate::frame::textures::Scratch;
use crate::frame::traverse::Placed;
use crate::geometry::{Area, Bounds, from_unit_square, stretch};
use crate::scene::{Blend, Filter, NodeId};

/// The ground that an upright node stands on.
pub(super) struct Foot {
    /// In pixels. Several, so that the node darkens by degrees as it walks into a shadow.
    points: [Vec2; 5],
    pub bounds: Bounds,
    /// All that has been found to reach it so far.
    pub light: Vec3,
}

pub(super) type Feet = FxHashMap<NodeId, Foot>;

impl Foot {
    pub fn new(placed: &Placed, size: Vec2) -> Self {
        let corners = Bounds::anchored(size / 3.0, Vec2::splat(0.5)).transformed(&placed.transform);
        let [a, b, c, d] = corners;
        let points = [a, b, c, d, placed.transform.translation];
        Self { points, bounds: Bounds::around(&corners).grown(1.0), light: Vec3::ZERO }
    }

    pub fn add(&mut self, light_at: impl Fn(Vec2) -> Vec3) {
        self.light += self.points.into_iter().map(light_at).sum::<Vec3>() / self.points.len() as f32;
    }
}

/// Which kinds of such art a view has, and where.
#[derive(Clone, Copy)]
pub(super) struct SpecialArt {
    pub has_unlit: bool,
    pub has_upright: bool,
    pub area: Area,
}

impl SpecialArt {
    pub fn find(context: &Context, picture: Area) -> Self {
        let (list, mut bounds) = (context.list, Bounds::EMPTY);
        let (mut has_unlit, mut has_upright) = (false, false);
        for batch in drawn(context) {
            let group = list.group(batch);
            if group.is_unlit || group.foot.is_some() {
                has_unlit |= group.is_unlit;
                has_upright |= group.foot.is_some();
                bounds = bounds.union(list.drawn_bounds(batch));
            }
        }
        Self { has_unlit, has_upright, area: bounds.pixels().intersection(picture) }
    }

    /// Draws what unlit art adds to the picture.
    pub fn draw_unlit(self, context: &mut Context) {
        let list = context.list;
        let is_unlit = |batch: &Batch| list.group(batch).is_unlit;
        draw_chosen(context, self.area, Scratch::Unlit, is_unlit, |context, batch, scissor, shift| {
            if let Some(state) = context.state_of(batch, scissor) {
                context.paint(batch, &state, list.drawn_quads(batch).iter().map(|quad| quad.polygon().moved(shift)));
            }
        });
    }

    /// Draws upright art in the colour of half the light at its foot.
    pub fn draw_upright(self, context: &mut Context, feet: &Feet) {
        let list = context.list;
        let foot_of = |batch: &Batch| feet.get(&list.group(batch).foot?).filter(|_| batch.key.blend == Blend::Normal);
        let is_upright = |batch: &Batch| foot_of(batch).is_some();
        draw_chosen(context, self.area, Scratch::Upright, is_upright, |context, batch, scissor, shift| {
            let half = foot_of(batch).map_or(Vec3::ZERO, |foot| foot.light / 2.0).min(Vec3::ONE);
            if let Some(line) = list.stroke(batch).and_then(|stroke| stroke.outer_line_in(half)) {
                let program = BuiltIn::Stroke { with_art: false, tinted: false, outer: true };
                let state = DrawState::new(program, Blending::Over, scissor, &[batch.key.texture, line.field]);
                context.plan.draw_wide(
                    &state,
                    batch.key.filter,
                    [line.with_parameters(line.quad.polygon().moved(shift))],
                );
            }
            let color = |quad: &Quad| bytes(Color::from_vec(half.extend(1.0) * f32::from(quad.color[3]) / 255.0));
            let polygons = list.quads_of(batch).iter().map(|quad| quad.polygon().moved(shift).colored(color(quad)));
            let state = DrawState::new(BuiltIn::Silhouette, Blending::Over, scissor, &[batch.key.texture]);
            context.plan.draw(&state, batch.key.filter, polygons);
        });
    }
}

/// Draws the normals of the sprites that have a map. Gives whether there were any.
/// `to_buffer` takes the picture's pixels to the light buffer's.
pub(super) fn draw_normals(context: &mut Context, area: Area, to_buffer: Vec2) -> bool {
    let list = context.list;
    let map_of = |batch: &Batch| list.bodies[batch.body? as usize].normals.filter(|_| list.group(batch).foot.is_none());
    let has_map = |batch: &Batch| map_of(batch).is_some();
    if !drawn(context).any(has_map) {
        return false;
    }
    draw_chosen(context, area, Scratch::Normals, has_map, |context, batch, scissor, shift| {
        let Some((texture, uv)) = map_of(batch) else { return };
        let quad = list.quads_of(batch)[0];
        let placing = from_unit_square(&quad.corners.map(|corner| corner + shift + to_buffer));
        let (right, down) = (placing.x_axis.normalize_or_zero(), placing.y_axis.normalize_or_zero());
        // It is stretched to take in the corners of its outermost pixels.
        let margin = 0.5 / stretch(&placing);
        let stretched = Quad { corners: Bounds::new(-margin, margin + 1.0).transformed(&placing), ..quad };
        let mut polygon =
            stretched.polygon().with(|_| [[right.x, right.y, down.x, down.y], [0.0; 4], [0.0; 4], [0.0; 4]]);
        for (vertex, place) in polygon.iter_mut().zip(uv.corners()) {
            vertex.parameters[1] = [place.x, place.y, f32::from(quad.color[3]) / 255.0, 0.0];
        }
        let state = DrawState::new(BuiltIn::Normals, Blending::Over, scissor, &[batch.key.texture, texture]);
        context.plan.draw_wide(&state, Some(Filter::Linear), [polygon]);
    });
    true
}

/// Draws the chosen batches on a texture. Other art erases them where it lies over them.
/// `paint` draws one batch, inside a scissor and with a shift.
fn draw_chosen(
    context: &mut Context,
    area: Area,
    texture: Scratch,
    is_chosen: impl Fn(&Batch) -> bool,
    paint: impl Fn(&mut Context, &Batch, Area, Vec2),
) {
    let (list, mut painted) = (context.list, Bounds::EMPTY);
    context.scratch.begin(texture, context.view.area.size() + 1, context.plan);
    context.plan.clear(area, Color::default());
    let mut paint_or_erase = |context: &mut Context, batch: &Batch, canvas: &Canvas, scissor: Area| {
        let (quads, shift) = (list.drawn_quads(batch).iter(), canvas.shift.as_vec2());
        if is_chosen(batch) {
            painted = quads.map(Quad::bounds).fold(painted, Bounds::union);
            paint(context, batch, scissor, shift);
        } else if batch.key.blend == Blend::Normal
            && let Some(state) = context.state_of(batch, scissor)
        {
            let over = quads.filter(|quad| quad.color[3] > 0 && quad.bounds().overlaps(painted));
            let erasing = DrawState { blending: Blending::Erase, ..state };
            context.paint(batch, &erasing, over.map(|quad| quad.polygon().moved(shift)));
        }
    };
    let canvas = Canvas { surface: Surface::Texture(texture.into()), area, shift: IVec2::ZERO };
    compose(context, &canvas, 0..list.batches.len(), 0, &mut Selection::Chosen(&mut paint_or_erase));
}

/// The batches that are in the camera's picture.
pub(super) fn drawn<'a>(context: &'a Context) -> impl Iterator<Item = &'a Batch> {
    context.list.batches.iter().filter(|batch| context.is_drawn(batch))
}
