//! Filled vector paths: glyphs, polygons and round corners. They are rasterised at the size they are seen.

use std::sync::Arc;

use macroquad::math::{Vec2, vec2};
use zeno::{Command, PathBuilder, PathData};

use super::Pixels;
use crate::geometry::{Area, Bounds};

/// A filled path. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    path: Arc<[Command]>,
    pub bounds: Bounds,
}

impl Figure {
    pub fn new(path: impl PathData) -> Self {
        let zeno::Bounds { min, max } = zeno::bounds(&path, zeno::Fill::NonZero, None);
        Self { path: path.commands().collect(), bounds: Bounds::new(vec2(min.x, min.y), vec2(max.x, max.y)) }
    }

    pub fn polygon(points: &[Vec2]) -> Self {
        let mut path: Vec<_> = points.iter().map(|point| Command::LineTo(point.to_array().into())).collect();
        if let Some(first) = points.first() {
            path[0] = Command::MoveTo(first.to_array().into());
            path.push(Command::Close);
        }
        Self::new(&path)
    }

    /// A line through `points`, with round ends and joints.
    pub fn line(points: &[Vec2], width: f32) -> Self {
        let step = |(index, point): (usize, &Vec2)| {
            [Command::LineTo, Command::MoveTo][usize::from(index == 0)](point.to_array().into())
        };
        let (middle, mut outline): (Vec<_>, Vec<Command>) = (points.iter().enumerate().map(step).collect(), Vec::new());
        zeno::apply(
            &middle,
            zeno::Stroke::new(width).cap(zeno::Cap::Round).join(zeno::Join::Round),
            None,
            &mut outline,
        );
        // The arcs of a line that is millions of times wider than it is long come out as NaN.
        let lost = |command: &Command| matches!(command, Command::CurveTo(a, b, c) if (a.x + a.y + b.x + b.y + c.x + c.y).is_nan());
        if outline.iter().any(lost) {
            outline.clear();
        }
        Self::new(&outline)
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

    /// The texels that it needs when scaled and then shifted, with a clear one all round.
    pub fn extent(&self, scale: Vec2, shift: Vec2) -> Area {
        self.bounds.scaled(scale).moved(shift).pixels().grown(1)
    }

    /// White, with the path's coverage as alpha, over [`Self::extent`].
    pub fn rasterise(&self, scale: Vec2, shift: Vec2) -> Pixels {
        let extent = self.extent(scale, shift);
        let (size, origin) = (extent.size(), shift - extent.min.as_vec2());
        let transform = zeno::Transform::scale(scale.x, scale.y).then_translate(origin.x, origin.y);
        let (coverage, _) =
            zeno::Mask::new(&*self.path).transform(Some(transform)).size(size.x as u32, size.y as u32).render();
        Pixels { size, texels: coverage.into_iter().map(|alpha| [alpha; 4]).collect() }
    }

    /// Gives each closed part of the path as a polygon, whose sides stray at most `tolerance` from its curves.
    pub fn flatten(&self, tolerance: f32, mut each: impl FnMut(&[Vec2])) {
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
        // The test rasterises one pixel, so enlarge the path until a pixel is a point.
        let scale = 1024.0 / self.bounds.size().max_element();
        let transform = Some(zeno::Transform::scale(scale, scale));
        self.bounds.contains(point)
            && zeno::HitTest::new(&*self.path).transform(transform).threshold(127).test((point * scale).to_array())
    }

    /// Differs from that of every other live figure.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.path).addr()
    }
}
