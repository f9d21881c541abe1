//! Trails: a strip of short patches that share their edges, and a round head.

use macroquad::math::{Affine2, Vec2, vec2};

use super::figure::raster_scale;
use super::patch::{PartOf, Patch, Source};
use super::window::Window;
use crate::frame::traverse::Placed;
use crate::geometry::{Bounds, stretch};
use crate::scene::{Filter, Trail};

/// A patch has one colour, so the fade takes this many steps.
const SHADES: f32 = 64.0;
/// Points nearer together than this give no steady direction.
const SHORTEST_LEG_PX: f32 = 1.0;
/// A ribbon needs its figures whole, and larger ones come in tiles. A wider ribbon stretches these.
const LARGEST_RADIUS: f32 = 512.0;

/// A point on the middle of the ribbon.
#[derive(Clone, Copy)]
struct Joint {
    pixel: Vec2,
    /// From 1 at the head to 0 at the tail.
    strength: f32,
}

#[inline(never)]
pub(super) fn tessellate(window: &Window, placed: Placed, trail: &Trail, mut emit: impl FnMut(&Patch)) {
    let scene = window.view.scene;
    let (Some(history), Some(to_world)) = (scene.tree.histories.get(&placed.id), scene.world_transform(placed.id))
    else {
        return;
    };
    let world_to_pixels = placed.transform * to_world.inverse();
    let radius = stretch(&world_to_pixels).max_element() * trail.width / 2.0;
    if !(radius > 0.0 && radius.is_finite() && trail.seconds > 0.0) {
        return;
    }
    let mut joints = vec![Joint { pixel: placed.transform.translation, strength: 1.0 }];
    for (point, age) in history.path_since(placed.age - f64::from(trail.seconds)) {
        let strength = (1.0 - (placed.age - age) as f32 / trail.seconds).clamp(0.0, 1.0);
        let pixel = world_to_pixels.transform_point2(point);
        let is_first_leg = joints.len() == 1;
        let last = joints.last_mut().expect("the head is there");
        if pixel.distance(last.pixel) >= SHORTEST_LEG_PX {
            joints.push(Joint { pixel, strength });
        } else if is_first_leg {
            // A node that has stopped leaves a trail that dies away as a whole.
            last.strength = strength;
        }
    }
    if joints.len() < 2 {
        return;
    }

    let [square, disc] = &scene.corner_figures;
    let scale = raster_scale(disc, Vec2::splat(radius.clamp(1.0, LARGEST_RADIUS).ceil()), &Affine2::IDENTITY);
    // With one clear texel on each side, for a smooth edge.
    let (rim, reach) = (scale.y + 1.0, radius * (scale.y + 1.0) / scale.y);
    let side = |index: usize| half_width(&joints, index) * reach * joints[index].strength;
    let mut draw = |figure, part, corners, strength: f32| {
        let (source, color) = (Source::Figure { figure, scale, shift: Vec2::ZERO }, trail.color);
        let color = color.with_alpha(color.a * strength);
        emit(&Patch {
            source,
            part,
            corners,
            color,
            blend: trail.blend,
            filter: Filter::Linear,
            part_of: PartOf::Nothing,
        });
    };
    for (index, leg) in joints.windows(2).enumerate().rev() {
        let (from, to, sides) = (leg[0], leg[1], [side(index), side(index + 1)]);
        let slices = ((from.strength - to.strength) * SHADES).ceil().max(1.0);
        let edge = |slice: f32| (from.pixel.lerp(to.pixel, slice / slices), sides[0].lerp(sides[1], slice / slices));
        for slice in (0..slices as u32).map(|slice| slice as f32) {
            let ((front, front_side), (back, back_side)) = (edge(slice), edge(slice + 1.0));
            let corners = [back - back_side, front - front_side, front + front_side, back + back_side];
            let strength = from.strength + (to.strength - from.strength) * (slice + 0.5) / slices;
            draw(square, Bounds::new(vec2(0.0, -rim), vec2(0.0, rim)), corners, strength);
        }
    }
    let (head, side) = (joints[0], side(0));
    let corners = [-side, -side - side.perp(), side - side.perp(), side].map(|corner| head.pixel + corner);
    draw(disc, Bounds::new(vec2(0.0, -rim), vec2(rim, rim)), corners, head.strength);
}

/// From a joint to the ribbon's right edge, if the ribbon is two wide. It pinches at a sharp turn, and never spikes.
fn half_width(joints: &[Joint], index: usize) -> Vec2 {
    let forwards = |leg: usize| (joints[leg].pixel - joints[leg + 1].pixel).normalize();
    let (newer, older) = (forwards(index.saturating_sub(1)), forwards(index.min(joints.len() - 2)));
    newer.midpoint(older).perp()
}
