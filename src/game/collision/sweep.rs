//! Moves a shape in a straight line, and finds exactly where it first meets another.
//!
//! parry's casts iterate to a tolerance, and give no normal between shapes that already touch. Sliding needs both, at
//! every seam between tiles, so this solves for the contact: it is always a corner against an edge or another corner.

use macroquad::math::{Affine2, Mat2, Vec2, vec2};

use super::Hit;
use super::convex::{self, Convex, Parts};
use super::index::{Course, Solid};
use crate::geometry::{Bounds, edges, greater};

/// A shape that is up to this many skins deep in a solid only touches it.
pub(super) const DEEPEST_CONTACT: f32 = 4.0;
/// One that is deeper than this share of its own size was put there, and can leave any way. Less deep, it can go no deeper.
const DEEPEST_HOLD: f32 = 0.25;
/// A motion that leans into a surface by less than this is sliding along it.
const PARALLEL: f32 = 2e-6;
/// The least upward part of the normal of a one-way surface.
const ONE_WAY_NORMAL: f32 = 0.3;

/// The depth up to which an overlap within `bounds` is a rounding error, and counts as touching.
#[inline]
pub(super) fn skin(bounds: Bounds) -> f32 {
    (greater(-bounds.min, bounds.max).max_element() * 4.0 * f32::EPSILON).max(1e-3)
}

pub(super) struct Sweep {
    pub course: Course,
    origin: Vec2,
    /// Turns the world, about `origin`, into a space in which the motion is along +x. Exact for motion along an axis.
    turn: Mat2,
    /// The moving shape, in that space.
    parts: Parts,
    /// The shorter side of the box round it.
    size: f32,
    skin: f32,
}

/// A [`Hit`], and how deep the shape already was.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub hit: Hit,
    pub depth: f32,
}

/// Where two parts meet, in the sweep's space.
#[derive(Clone, Copy)]
struct Meeting {
    /// Negative if they would have met before the start.
    distance: f32,
    normal: Vec2,
    point: Vec2,
}

impl Sweep {
    /// `parts` are in the world. `None` if they or the motion are nothing, or are not finite.
    #[inline(always)]
    pub fn new(parts: &[Convex], motion: Vec2) -> Option<Self> {
        // The square of a long motion would overflow an `f32`.
        let length = motion.as_dvec2().length() as f32;
        let (bounds, direction) = (convex::bounds(parts), motion / length);
        if !(length.is_normal() && bounds.min.is_finite() && bounds.max.is_finite()) {
            return None;
        }
        let (origin, skin) = (parts[0].points[0], skin(bounds));
        let turn = Mat2::from_cols(direction, direction.perp()).transpose();
        let parts = convex::map(parts, |part| part.map(|point| turn * (point - origin)));
        let course = Course { start: bounds.grown(skin), direction, length };
        Some(Self { course, origin, turn, parts, size: bounds.size().min_element(), skin })
    }

    /// Where the shape meets `solid`, if it does within `reach`.
    pub fn meet(&self, solid: &Solid, mut reach: f32) -> Option<Contact> {
        let to_sweep = Affine2::from_mat2_translation(
            self.turn * solid.transform.matrix2,
            self.turn * (solid.transform.translation - self.origin),
        );
        let mut first = None;
        for part in solid.parts {
            let fixed = part.transformed(&to_sweep);
            for moving in &self.parts {
                let Some((meeting, depth)) = self.meet_part(moving, &fixed, solid.one_way, reach) else { continue };
                let (distance, back) = (meeting.distance.max(0.0), self.turn.transpose());
                let (point, normal) = (self.origin + back * meeting.point, back * meeting.normal);
                if distance <= reach && (!solid.one_way || -normal.y > ONE_WAY_NORMAL) {
                    reach = distance;
                    let hit = Hit { node: solid.node, cell: solid.cell, point, normal, distance };
                    first = Some(Contact { hit, depth });
                }
            }
        }
        first
    }

    fn meet_part(&self, moving: &Convex, fixed: &Convex, one_way: bool, reach: f32) -> Option<(Meeting, f32)> {
        let (own, theirs) = (moving.bounds(), fixed.bounds());
        // Passing within a skin of a corner is a miss, which is why no seam snags. A ray is too thin to be given that
        // room: it would slip between two tiles.
        let slack = self.skin / 8.0;
        let inset = self.skin.min(own.size().y / 2.0 - slack);
        let passes_by = own.max.y - inset < theirs.min.y || theirs.max.y < own.min.y + inset;
        if passes_by || theirs.max.x <= own.min.x + self.skin || theirs.min.x - own.max.x > reach {
            return None;
        }
        let touching = DEEPEST_CONTACT * self.skin;
        let mut meeting = first_meeting((moving, own), (fixed, theirs), slack)?;
        let mut depth = meeting.distance.min(0.0) * meeting.normal.x;
        if depth > touching {
            // The line of motion enters far behind, but the shape may yet be only a little way under another side.
            let deepest = if one_way { touching } else { touching.max(self.size * DEEPEST_HOLD) };
            let overlap = moving.overlap(fixed, 0.0).filter(|overlap| overlap.depth <= deepest)?;
            let height = |point: &&Vec2| point.dot(overlap.normal);
            let lowest = moving.points.iter().min_by(|a, b| height(a).total_cmp(&height(b)))?;
            meeting =
                Meeting { distance: 0.0, normal: overlap.normal, point: *lowest - overlap.normal * moving.radius };
            depth = if overlap.depth <= touching { overlap.depth } else { 0.0 };
        } else if moving.radius > 0.0 {
            // A round shape that has sunk by a skin meets the next tile's corner at a slant, which would throw it up.
            let sunk_below = |side: Vec2| (side, (moving.radius + fixed.radius) * (1.0 - side.dot(meeting.normal)));
            let mut sides = near_sides(fixed).map(|(_, side)| sunk_below(side));
            if let Some((side, sunk)) = sides.find(|(_, sunk)| *sunk <= 2.0 * self.skin) {
                meeting.normal = side;
                depth += sunk.max(0.0);
            }
        } else if self.size > 0.0 {
            // Where two corners meet, as at the foot of a ramp, use the side that deflects the motion least.
            let travelled = Vec2::X * meeting.distance.max(0.0);
            for (start, side) in near_sides(fixed) {
                if side.x <= meeting.normal.x + 1e-3 {
                    continue;
                }
                let heights = moving.points.iter().map(|&point| side.dot(point + travelled - start));
                let sunk = fixed.radius - heights.fold(f32::INFINITY, f32::min);
                if sunk <= 2.0 * self.skin {
                    (meeting.normal, depth) = (side, sunk.max(0.0));
                }
            }
        }
        (meeting.normal.x < -PARALLEL).then_some((meeting, depth))
    }
}

/// The sides that face a shape which moves along +x: where each starts, and its normal.
fn near_sides(fixed: &Convex) -> impl Iterator<Item = (Vec2, Vec2)> {
    let sides = edges(&fixed.points).filter(|(from, to)| to.y < from.y);
    sides.map(|(from, to)| (from, -(to - from).perp().normalize()))
}

/// Where `moving` first touches `fixed` if it comes from far away along +x. Each comes with its bounds.
fn first_meeting((moving, own): (&Convex, Bounds), (fixed, theirs): (&Convex, Bounds), slack: f32) -> Option<Meeting> {
    let radius = moving.radius + fixed.radius;
    let mut first = Meeting { distance: f32::INFINITY, normal: Vec2::ZERO, point: Vec2::ZERO };
    let mut keep = |meeting: Meeting| {
        if meeting.distance < first.distance {
            first = meeting;
        }
    };
    // Whether an edge goes down from `top`, and is level with some part of a box.
    let faces = |top: Vec2, bottom: Vec2, other: Bounds, margin: f32| {
        (top.y < bottom.y) & (top.y - margin <= other.max.y) & (other.min.y <= bottom.y + margin)
    };
    for (bottom, top) in edges(&fixed.points).filter(|&(from, to)| faces(to, from, own, fixed.radius + slack)) {
        let normal = (bottom - top).perp().normalize();
        for corner in foremost(&moving.points, -normal, slack).filter(|_| normal.x < -PARALLEL) {
            if let Some(distance) = crossing(corner - normal * radius, top, bottom, slack) {
                keep(Meeting { distance, normal, point: corner + Vec2::X * distance - normal * moving.radius });
            }
        }
    }
    for (top, bottom) in edges(&moving.points).filter(|&(from, to)| faces(from, to, theirs, moving.radius + slack)) {
        let normal = (bottom - top).perp().normalize();
        for corner in foremost(&fixed.points, normal, slack).filter(|_| normal.x < -PARALLEL) {
            if let Some(behind) = crossing(corner + normal * radius, top, bottom, slack) {
                keep(Meeting { distance: -behind, normal, point: corner + normal * fixed.radius });
            }
        }
    }
    if radius > 0.0 {
        for (&own, &theirs) in moving.points.iter().flat_map(|own| fixed.points.iter().map(move |theirs| (own, theirs)))
        {
            let aside = own.y - theirs.y;
            if aside.abs() <= radius {
                let ahead = ((radius - aside) * (radius + aside)).sqrt();
                let normal = vec2(-ahead, aside) / radius;
                keep(Meeting { distance: theirs.x - own.x - ahead, normal, point: theirs + normal * fixed.radius });
            }
        }
    }
    first.distance.is_finite().then_some(first)
}

/// The corners that reach farthest in a direction. Only they can meet an edge that faces them.
#[inline]
fn foremost(corners: &[Vec2], direction: Vec2, slack: f32) -> impl Iterator<Item = Vec2> {
    let farthest = corners.iter().map(|corner| corner.dot(direction)).fold(f32::NEG_INFINITY, f32::max);
    corners.iter().copied().filter(move |corner| corner.dot(direction) >= farthest - slack)
}

/// How far along +x from `point` an edge lies, if it is level with it.
#[inline]
fn crossing(point: Vec2, top: Vec2, bottom: Vec2, slack: f32) -> Option<f32> {
    let is_level = top.y - slack <= point.y && point.y <= bottom.y + slack;
    is_level.then(|| top.x + (bottom.x - top.x) * ((point.y - top.y) / (bottom.y - top.y)).clamp(0.0, 1.0) - point.x)
}
