//! Filled vector paths: glyphs, polygons and round corners. They are rasterised at the size they are seen.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use macroquad::math::{DVec2, IVec2, Vec2, vec2};
use zeno::{Command, PathBuilder, PathData};

use super::Pixels;
use crate::geometry::{Area, Bounds, edges, winding_number};

/// A filled path. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    path: Arc<[Command]>,
    pub bounds: Bounds,
}

impl Figure {
    /// The side of a large figure's tiles, in texels. With their borders, they pack well.
    pub const TILE: i32 = 252;

    pub fn new(path: impl PathData) -> Self {
        let zeno::Bounds { min, max } = zeno::bounds(&path, zeno::Fill::NonZero, None);
        Self { path: path.commands().collect(), bounds: Bounds::new(vec2(min.x, min.y), vec2(max.x, max.y)) }
    }

    pub fn polygon(points: &[Vec2]) -> Self {
        let mut path = Vec::new();
        add_polygon(&mut path, points.iter().copied());
        Self::new(&path)
    }

    /// A line through `points`, with round ends and joints.
    pub fn line(points: &[Vec2], width: f32) -> Self {
        let (radius, mut points) = (width / 2.0, points.to_vec());
        points.dedup();
        let heading = |[from, to]: &[Vec2; 2]| (to.as_dvec2() - from.as_dvec2()).normalize().as_vec2();
        let mut headings = Vec::from_iter(points.array_windows().map(heading));
        match points[..] {
            [] => return Self::polygon(&[]),
            [dot] => (points, headings) = (vec![dot; 2], vec![Vec2::X]),
            _ => {}
        }

        // The outline goes out along one side and back along the other, so each end is a joint that turns right round.
        let out = points[1..].iter().zip(headings.iter().copied());
        let back = points.iter().zip(headings.iter().map(|heading| -*heading)).rev();
        let legs = out.chain(back);
        let mut path: Vec<Command> = Vec::new();
        path.move_to((points[0] + headings[0].perp() * radius).to_array());
        for ((&joint, before), (_, after)) in legs.clone().zip(legs.cycle().skip(1)) {
            path.line_to((joint + before.perp() * radius).to_array());
            let sine = before.perp_dot(after);
            if sine > 0.0 {
                // On the inside of a turn, going by the joint keeps legs that are shorter than the width filled.
                path.line_to(joint.to_array()).line_to((joint + after.perp() * radius).to_array());
            } else {
                add_arc(&mut path, joint, before.perp() * radius, -sine.abs().atan2(before.dot(after)));
            }
        }
        path.close();
        let middle = points.iter().fold(Bounds::EMPTY, |bounds, &point| bounds.union(Bounds::new(point, point)));
        Self { path: path.into(), bounds: middle.grown(radius) }
    }

    /// A square from (-1, -1) to (1, 1), rounded into a disc if `round`. Its quarters are the corners of rectangles.
    pub fn corner(round: bool) -> Self {
        let mut path: Vec<Command> = Vec::new();
        if round {
            // Four Béziers, with the handle length that strays least from a circle.
            const HANDLE: f32 = 0.551_915;
            path.move_to([1.0, 0.0]);
            for from in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let to = from.perp();
                path.curve_to((from + to * HANDLE).to_array(), (to + from * HANDLE).to_array(), to.to_array());
            }
            path.close();
        } else {
            path.add_rect([-1.0, -1.0], 2.0, 2.0);
        }
        Self::new(&path)
    }

    /// Whether it is so large at this scale that it is rasterised a tile at a time, as each comes into view.
    #[inline]
    pub fn is_tiled(&self, scale: Vec2) -> bool {
        (self.bounds.size() * scale).max_element() > 1024.0
    }

    /// The texels that it needs when scaled and then shifted, with a clear one all round.
    pub fn extent(&self, scale: Vec2, shift: Vec2) -> Area {
        self.bounds.scaled(scale).moved(shift).pixels().grown(1)
    }

    /// White, with the path's coverage as alpha, over [`Self::extent`].
    pub fn rasterise(&self, scale: Vec2, shift: Vec2) -> Pixels {
        let extent = self.extent(scale, shift);
        let origin = shift - extent.min.as_vec2();
        let transform = zeno::Transform::scale(scale.x, scale.y).then_translate(origin.x, origin.y);
        coverage(&self.path, Some(transform), extent.size())
    }

    /// Like [`Self::rasterise`], over any `area`. The rasteriser counts in fixed point, so the path is clipped first.
    pub fn rasterise_part(&self, scale: Vec2, shift: Vec2, area: Area) -> Pixels {
        const TOLERANCE_TEXELS: f32 = 0.03;
        let near = area.bounds().moved(-shift).scaled(scale.recip());
        let origin = shift.as_dvec2() - area.min.as_dvec2();
        let mut path = Vec::new();
        self.flatten_near(near, TOLERANCE_TEXELS / scale.max_element(), |corners| {
            let in_texels = corners.iter().map(|corner| corner.as_dvec2() * scale.as_dvec2() + origin);
            add_polygon(&mut path, clipped(in_texels.collect(), area.size().as_dvec2()).iter().map(DVec2::as_vec2));
        });
        coverage(&path, None, area.size())
    }

    /// Gives each closed part of the path as a polygon, whose sides stray at most `tolerance` from its curves.
    pub fn flatten(&self, tolerance: f32, each: impl FnMut(&[Vec2])) {
        self.flatten_near(Bounds::HUGE, tolerance, each);
    }

    /// Like [`Self::flatten`], but a curve that stays out of `near` becomes one side.
    fn flatten_near(&self, near: Bounds, tolerance: f32, mut each: impl FnMut(&[Vec2])) {
        let mut corners: Vec<Vec2> = Vec::new();
        for command in self.path.iter() {
            let start = corners.last().copied().unwrap_or_default();
            let at = |point: zeno::Point| vec2(point.x, point.y);
            let [a, b, c, d] = match *command {
                Command::Close => continue,
                Command::MoveTo(to) => {
                    each(&corners);
                    corners = vec![at(to)];
                    continue;
                }
                Command::LineTo(to) => {
                    corners.push(at(to));
                    continue;
                }
                Command::QuadTo(by, to) => {
                    [start, start.lerp(at(by), 2.0 / 3.0), at(to).lerp(at(by), 2.0 / 3.0), at(to)]
                }
                Command::CurveTo(first, second, to) => [start, at(first), at(second), at(to)],
            };
            if !Bounds::around(&[a, b, c, d]).overlaps(near) {
                corners.push(d);
                continue;
            }
            // Wang's formula.
            let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
            let steps = (0.75 * bend / tolerance).sqrt().ceil().clamp(1.0, 256.0);
            corners.extend((1..=steps as u32).map(|step| step as f32 / steps).map(|t| {
                let [ab, bc, cd] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
                ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
            }));
        }
        each(&corners);
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let mut winding = 0;
        self.flatten_near(Bounds::new(point, point), f32::MIN_POSITIVE, |corners| {
            winding += winding_number(edges(corners), point);
        });
        winding != 0
    }

    /// Differs from that of every other live figure.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.path).addr()
    }
}

fn add_polygon(path: &mut Vec<Command>, mut corners: impl Iterator<Item = Vec2>) {
    if let Some(first) = corners.next() {
        path.move_to(first.to_array());
        path.extend(corners.map(|corner| Command::LineTo(corner.to_array().into())));
        path.close();
    }
}

/// Goes on from `centre + from`, round `centre` by an angle in radians.
fn add_arc(path: &mut Vec<Command>, centre: Vec2, mut from: Vec2, angle: f32) {
    // One Bézier for an eighth of a turn strays four millionths of the radius.
    let steps = (angle.abs() * 2.0 / FRAC_PI_2).ceil();
    let (turn, handle) = (Vec2::from_angle(angle / steps), (angle / steps / 4.0).tan() * 4.0 / 3.0);
    for _ in 0..steps as u32 {
        let to = turn.rotate(from);
        let [a, b, c] = [from + from.perp() * handle, to - to.perp() * handle, to].map(|at| (centre + at).to_array());
        path.curve_to(a, b, c);
        from = to;
    }
}

fn coverage(path: &[Command], transform: Option<zeno::Transform>, size: IVec2) -> Pixels {
    let (alphas, _) = zeno::Mask::new(path).transform(transform).size(size.x as u32, size.y as u32).render();
    Pixels { size, texels: alphas.into_iter().map(|alpha| [alpha; 4]).collect() }
}

/// What lies of a polygon between zero and `size`, by Sutherland and Hodgman's algorithm.
fn clipped(mut corners: Vec<DVec2>, size: DVec2) -> Vec<DVec2> {
    for (axis, limit, sign) in [(0, 0.0, 1.0), (0, size.x, -1.0), (1, 0.0, 1.0), (1, size.y, -1.0)] {
        let depth = |corner: DVec2| (corner[axis] - limit) * sign;
        let before = std::mem::take(&mut corners);
        for (from, to) in edges(&before) {
            if depth(from) >= 0.0 {
                corners.push(from);
            }
            if depth(from) * depth(to) < 0.0 {
                corners.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
            }
        }
    }
    corners
}
