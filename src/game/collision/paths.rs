//! Finds a way round solid tiles and still bodies: A* over a lattice, made finer until it finds one, and then smoothed.

use macroquad::math::{IVec2, Vec2, ivec2};
use pathfinding::directed::astar::astar;
use smallvec::SmallVec;

use super::convex::Convex;
use super::index::{Index, Kind, Solid};
use super::lattice::{Lattice, NEIGHBOURS, Spacing};
use super::sweep::skin;
use crate::geometry::Bounds;
use crate::limits;
use crate::scene::{NodeId, Scene};

/// A point must still be kept out of the crack between two tiles.
const LEAST_CLEARANCE: f32 = 0.01;
/// The first lattice has at least this many points.
const FEWEST_POINTS: f32 = 2_000.0;
/// A search that fails is tried on a finer lattice, unless the smaller side of the barrier has more points than this.
const MOST_POINTS_TO_REFINE: f32 = 20_000.0;
const MOST_REFINEMENTS: usize = 12;
/// Overestimating the distance to go saves most of the search, and smoothing wins back most of what that costs.
const GREED: f32 = 1.15;
/// A* wants whole costs. This is the cost of one step along the lattice.
const COST_OF_A_STEP: f32 = 100.0;
/// These stand for the two ends, which are not on the lattice.
const START: IVec2 = IVec2::MIN;
const GOAL: IVec2 = IVec2::MAX;

impl Scene {
    /// A short way between two points of the world, round solid tiles and still bodies, for a disc of radius `clearance`.
    /// It starts with `from` and ends with `to`. `None` if there is none, or if the disc does not fit at `to`.
    ///
    /// Sensors, bodies that [move](crate::Body::moves), and a body that holds `from` are not in the way.
    /// If `from` is too near a wall, the way first steps clear of it.
    pub fn path(&self, from: Vec2, to: Vec2, clearance: f32) -> Option<Vec<Vec2>> {
        if !(from.is_finite() && to.is_finite() && clearance.is_finite()) {
            return None;
        }
        let (start, spacing, region, walkers) = {
            let index = self.solids();
            let walkers = index.still_bodies_at(from);
            let space = Space { index: &index, radius: clearance.max(LEAST_CLEARANCE), walkers: &walkers };
            let start = space.nearest_fit(from).filter(|_| space.push_at(to).is_none())?;
            if space.is_free(start, to) {
                return Some(joined(from, vec![start, to]));
            }
            let (spacing, region) = space.first_lattice(start, to);
            (start, spacing, region, walkers)
        };
        Some(joined(from, self.search([start, to], spacing, region, &walkers)?))
    }

    fn search(&self, ends: [Vec2; 2], mut spacing: Spacing, region: Bounds, walkers: &[NodeId]) -> Option<Vec<Vec2>> {
        let mut backwards = false;
        for _ in 0..MOST_REFINEMENTS {
            let mut lattice = self.tree.collision.write().lattices.take(spacing);
            let index = self.solids();
            let space = Space { index: &index, radius: spacing.radius, walkers };
            let found = space.search(&mut lattice, region, ends[usize::from(backwards)], ends[usize::from(!backwards)]);
            let found = found.map(|mut points| {
                if backwards {
                    points.reverse();
                }
                space.smoothed(&points)
            });
            // Half a tile apart, points lie along the middle of every corridor, so that much is always tried.
            let is_coarse = index.tile_spacing().is_some_and(|(_, size)| size == spacing.step);
            drop(index);
            self.tree.collision.write().lattices.put_back(lattice);

            let Err(reached) = found else { return found.ok() };
            let beyond = points_in(region, spacing.step) - reached as f32;
            let is_fine = spacing.step.max_element() < spacing.radius.max(1.0) / 16.0;
            if is_fine || !is_coarse && beyond.min(reached as f32) > MOST_POINTS_TO_REFINE {
                break;
            }
            backwards ^= beyond < reached as f32;
            spacing.step /= 2.0;
        }
        None
    }
}

fn joined(first: Vec2, mut rest: Vec<Vec2>) -> Vec<Vec2> {
    if rest[0] != first {
        rest.insert(0, first);
    }
    rest
}

fn points_in(region: Bounds, step: Vec2) -> f32 {
    (region.size() / step + 4.0).element_product()
}

impl Index {
    fn still_bodies_at(&self, point: Vec2) -> Vec<NodeId> {
        let mut found = Vec::new();
        let is_still = |solid: &Solid| solid.kind == Kind::Still;
        let speck = Convex::disc(point, 4.0 * skin(Bounds::new(point, point)));
        self.overlaps(&[speck], is_still, |solid, _| found.push(solid.node));
        found
    }

    /// The middle and the size of a cell of the finest solid layer.
    fn tile_spacing(&self) -> Option<(Vec2, Vec2)> {
        let spacings = self.layers.values().filter(|layer| layer.bounds().area() > 0.0).map(|layer| layer.spacing());
        spacings.min_by(|a, b| a.1.element_product().total_cmp(&b.1.element_product()))
    }
}

/// The world as one disc finds it.
struct Space<'a> {
    index: &'a Index,
    radius: f32,
    /// The still bodies at the start, which are taken to be whoever wants the path.
    walkers: &'a [NodeId],
}

impl Space<'_> {
    fn is_in_the_way(&self, solid: &Solid) -> bool {
        matches!(solid.kind, Kind::Tile | Kind::Still) && !self.walkers.contains(&solid.node)
    }

    /// The push that takes the disc out of the solid that it is deepest in.
    fn push_at(&self, centre: Vec2) -> Option<Vec2> {
        let mut push: Option<Vec2> = None;
        let counts = |solid: &Solid| !solid.one_way && self.is_in_the_way(solid);
        self.index.overlaps(&[Convex::disc(centre, self.radius)], counts, |_, overlap| {
            push = push.filter(|push| push.length() >= overlap.depth).or(Some(overlap.normal * overlap.depth));
        });
        push
    }

    /// `None` if the point itself is in a solid, or there is no room nearby.
    fn nearest_fit(&self, mut centre: Vec2) -> Option<Vec2> {
        for _ in 0..8 {
            let Some(push) = self.push_at(centre) else { return Some(centre) };
            if push.length() > self.radius + LEAST_CLEARANCE {
                return None;
            }
            centre += push;
        }
        None
    }

    /// Whether a disc that fits at `from` can go straight to `to`. It may end touching a wall.
    fn is_free(&self, from: Vec2, to: Vec2) -> bool {
        let motion = to - from - (to - from).normalize_or_zero() * skin(Bounds::new(to, to));
        self.index.sweep(&[Convex::disc(from, self.radius)], motion, |solid| self.is_in_the_way(solid)).is_none()
    }

    /// The coarsest lattice worth searching, and the part of the world that a way could need.
    fn first_lattice(&self, from: Vec2, to: Vec2) -> (Spacing, Bounds) {
        let solids = self.index.layers.values().map(|layer| layer.bounds()).chain(self.index.still_bounds);
        let region = solids.fold(Bounds::new(from.min(to), from.max(to)), Bounds::union).grown(self.radius);
        // A power of two, so that other ends share the lattice.
        let untiled = || (Vec2::ZERO, Vec2::splat(region.size().max_element().log2().floor().exp2()));
        let (origin, mut step) = self.index.tile_spacing().unwrap_or_else(untiled);
        if 2.0 * self.radius > step.min_element() {
            step /= 2.0;
        }
        while points_in(region, step) < FEWEST_POINTS {
            step /= 2.0;
        }
        (Spacing { origin, step, radius: self.radius }, region)
    }

    /// The way along the lattice or, if there is none, how many points can be reached.
    fn search(&self, lattice: &mut Lattice, region: Bounds, from: Vec2, to: Vec2) -> Result<Vec<Vec2>, usize> {
        let spacing = lattice.spacing;
        let (first, last) = (spacing.point_before(region.min) - 1, spacing.point_before(region.max) + 2);
        let position = |point| match point {
            START => from,
            GOAL => to,
            _ => spacing.position(point),
        };
        let cost_of_a_unit = COST_OF_A_STEP / spacing.step.min_element();
        let cost = |offset: Vec2| (offset.length() * cost_of_a_unit) as u64;
        let moves = NEIGHBOURS.map(|offset| (offset, cost(offset.as_vec2() * spacing.step)));
        let (entries, exits) = (self.points_in_sight(&spacing, from), self.points_in_sight(&spacing, to));
        let near_the_goal = spacing.point_before(to);
        let mut reached = 0;

        let successors = |&point: &IVec2| {
            let mut next = SmallVec::<[(IVec2, u64); 9]>::new();
            reached += 1;
            if point == START {
                next.extend(entries.iter().map(|&entry| (entry, cost(position(entry) - from))));
            } else if reached < limits::PATH_POINTS {
                let open = self.exits(lattice, point);
                let steps = moves.iter().enumerate().filter(|(bit, _)| open >> bit & 1 == 1);
                let steps = steps.map(|(_, &(offset, cost))| (point + offset, cost));
                next.extend(steps.filter(|(point, _)| point.cmpge(first).all() && point.cmple(last).all()));
                if (point - near_the_goal).abs().max_element() <= 2 && exits.contains(&point) {
                    next.push((GOAL, cost(to - position(point))));
                }
            }
            next
        };
        let estimate = |&point: &IVec2| {
            let away = (to - position(point)).abs();
            ((away.max_element() + away.min_element() * 0.414) * cost_of_a_unit * GREED) as u64
        };
        let found = astar(&START, successors, estimate, |&point| point == GOAL);
        Ok(found.ok_or(reached)?.0.into_iter().map(position).collect())
    }

    /// Of the sixteen lattice points round a position, those that the disc can go straight to.
    fn points_in_sight(&self, spacing: &Spacing, position: Vec2) -> Vec<IVec2> {
        let around = (-1..=2).flat_map(|y| (-1..=2).map(move |x| spacing.point_before(position) + ivec2(x, y)));
        around.filter(|&point| self.is_free(position, spacing.position(point))).collect()
    }

    /// A bit for each neighbour of a point that the disc can go straight to.
    fn exits(&self, lattice: &mut Lattice, point: IVec2) -> u8 {
        let spacing = lattice.spacing;
        let here = spacing.position(point);
        let reach = Bounds::new(here - spacing.step, here + spacing.step).grown(self.radius);
        let measure = || {
            let mut is_open_ground = true;
            self.index.near(reach, |solid| is_open_ground &= !self.is_in_the_way(solid));
            let is_open = |offset| is_open_ground || self.is_free(here, spacing.position(point + offset));
            NEIGHBOURS.into_iter().enumerate().map(|(bit, offset)| u8::from(is_open(offset)) << bit).sum()
        };
        // To any other path the walker is in the way, so nothing near it is remembered.
        let mut walkers = self.walkers.iter().filter_map(|&walker| self.index.body(walker));
        if walkers.any(|walker| walker.bounds.overlaps(reach)) { measure() } else { lattice.exits(point, measure) }
    }

    /// From each corner, goes straight to a late point that is in sight, found by doubling and then halving the stride.
    fn smoothed(&self, points: &[Vec2]) -> Vec<Vec2> {
        let (mut corners, mut corner) = (vec![points[0]], 0);
        while corner + 1 < points.len() {
            let in_sight = |index| points.get(index).is_some_and(|&point| self.is_free(points[corner], point));
            let (mut next, mut stride) = (corner + 1, 1);
            while in_sight(next + stride) {
                next += stride;
                stride *= 2;
            }
            while stride > 1 {
                stride /= 2;
                next += if in_sight(next + stride) { stride } else { 0 };
            }
            corner = next;
            corners.push(points[corner]);
        }
        corners.dedup();
        corners
    }
}
