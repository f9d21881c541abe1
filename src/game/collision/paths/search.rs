//! Searches one lattice, by A* at two levels.
//!
//! The first finds a route through regions, which are the connected parts of chunks. It is the only one that can fail or
//! be led into a dead end, and it has about a sixtieth of the nodes. The second follows the route from point to point.

use macroquad::math::{IVec2, Vec2, ivec2};
use pathfinding::directed::astar::astar;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::bitboard::{Bitboard, SIDE, bit, shifted};
use super::lattice::{Chunk, Lattice, STEPS, Spacing, chunk_of, opposite};
use super::space::{BlockedSteps, Space};
use crate::geometry::{Area, Bounds};
use crate::limits;

/// A route is followed in legs, each towards the region this far along. Only the first half of a leg is kept, as its end
/// bends towards that region, which the shortest way may not touch.
const REGIONS_AHEAD: usize = 4;
/// Overestimating the distance to go saves most of a search, and smoothing wins back most of what that costs.
const GREED: f32 = 1.15;
/// A* wants whole costs. This is the cost of one step along the lattice.
const COST_OF_A_STEP: f32 = 100.0;
/// These stand for the two ends, which are not on the lattice.
const START: IVec2 = IVec2::MIN;
const GOAL: IVec2 = IVec2::MAX;

/// Points of one chunk that can all be reached from each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Region {
    chunk: IVec2,
    points: Bitboard,
}

/// What a search that finds no route has learnt: how many points lie on its side of the barrier, and how many do not.
pub(super) struct Barrier {
    pub reached: f32,
    pub beyond: f32,
}

pub(super) struct Search<'a> {
    space: &'a Space<'a>,
    lattice: &'a mut Lattice,
    blocked: BlockedSteps,
    spacing: Spacing,
    from: Vec2,
    to: Vec2,
    /// The points that the disc can go straight to from the start, and those from which it can go straight to the goal.
    first_points: Vec<IVec2>,
    last_points: Vec<IVec2>,
}

impl<'a> Search<'a> {
    pub fn new(space: &'a Space<'a>, lattice: &'a mut Lattice, from: Vec2, to: Vec2) -> Self {
        let spacing = lattice.spacing;
        let round = |end| spacing.points_round(Bounds::new(end, end)).grown(1).points();
        let first_points = round(from).filter(|&point| space.is_free(from, spacing.position(point))).collect();
        let last_points = round(to).filter(|&point| space.is_free(spacing.position(point), to)).collect();
        Self { space, lattice, blocked: BlockedSteps::default(), spacing, from, to, first_points, last_points }
    }

    /// The regions from the start to the goal, within `chunks`. A search `backwards` spreads from the goal.
    pub fn route(&mut self, chunks: Area, backwards: bool) -> Result<Vec<Region>, Barrier> {
        let [mut sources, mut targets] = [self.first_points.clone(), self.last_points.clone()]
            .map(|points| Vec::from_iter(points.into_iter().map(|point| self.region(chunk_of(point), bit(point)))));
        if backwards {
            std::mem::swap(&mut sources, &mut targets);
        }
        let (spacing, mut reached, mut expanded) = (self.spacing, 0, FxHashSet::default());
        let target = targets.first().map_or(chunks.min, |region| region.chunk);
        let cost = |chunks: IVec2| cost(&spacing, (chunks * SIDE).as_vec2() * spacing.step) as u64;

        // `None` is the end that the search starts from.
        let successors = |region: &Option<Region>| {
            let mut next = SmallVec::<[_; 16]>::new();
            match *region {
                None => next.extend(sources.iter().map(|&source| (Some(source), 0))),
                // A greedy search finds cheaper ways to some regions later. Going on from them again gains little.
                Some(region) if reached >= limits::PATH_POINTS || !expanded.insert(region) => {}
                Some(region) => {
                    reached += region.points.count_ones() as usize;
                    self.each_neighbour(region, chunks, backwards, |neighbour| {
                        next.push((Some(neighbour), cost(neighbour.chunk - region.chunk)));
                    });
                }
            }
            next
        };
        let estimate =
            |region: &Option<Region>| region.map_or(0, |region| (cost(target - region.chunk) as f32 * GREED) as u64);
        let found = astar(&None, successors, estimate, |region| region.is_some_and(|region| targets.contains(&region)));

        let all = chunks.bounds().area() * Bitboard::BITS as f32;
        let (route, _) = found.ok_or(Barrier { reached: reached as f32, beyond: all - reached as f32 })?;
        let route = route.into_iter().flatten();
        Ok(if backwards { route.rev().collect() } else { route.collect() })
    }

    /// Gives each region that one step leads to or, `backwards`, comes from.
    fn each_neighbour(&mut self, region: Region, chunks: Area, backwards: bool, mut each: impl FnMut(Region)) {
        let exits = self.chunk(region.chunk).exits;
        // The points at the other end of those steps, in this chunk and the eight round it.
        let mut ends = [[0; 3]; 3];
        for (direction, &step) in STEPS.iter().enumerate() {
            for offset in [IVec2::ZERO, step * IVec2::X, step * IVec2::Y, step] {
                let by = step - offset * SIDE;
                ends[(offset.y + 1) as usize][(offset.x + 1) as usize] |= if backwards {
                    shifted(region.points, by) & self.chunk(region.chunk + offset).exits[opposite(direction)]
                } else {
                    shifted(region.points & exits[direction], by)
                };
            }
        }
        ends[1][1] &= !region.points;
        for (row, y) in ends.into_iter().zip(-1..) {
            for (mut points, x) in row.into_iter().zip(-1..) {
                let chunk = region.chunk + ivec2(x, y);
                while points != 0 && chunks.contains(chunk) {
                    let neighbour = self.region(chunk, 1 << points.trailing_zeros());
                    points &= !neighbour.points;
                    each(neighbour);
                }
            }
        }
    }

    /// The way along the lattice from the start to the goal, which keeps near a route.
    pub fn follow(&mut self, route: &[Region]) -> Vec<Vec2> {
        let (mut way, mut here) = (Vec::new(), START);
        for &ahead in route.iter().skip(REGIONS_AHEAD).step_by(REGIONS_AHEAD / 2) {
            let has_arrived = |point| chunk_of(point) == ahead.chunk && bit(point) & ahead.points != 0;
            let leg = self.leg(here, self.spacing.bounds_of(ahead.chunk), has_arrived);
            way.extend(&leg[..leg.len() / 2]);
            here = leg[leg.len() / 2];
        }
        way.extend(self.leg(here, Bounds::new(self.to, self.to), |point| point == GOAL));
        let position = |point| match point {
            START => self.from,
            GOAL => self.to,
            _ => self.spacing.position(point),
        };
        way.into_iter().map(position).collect()
    }

    /// The points from `first` to one that `has_arrived`, which lies in `target`.
    fn leg(&mut self, first: IVec2, target: Bounds, has_arrived: impl Fn(IVec2) -> bool) -> Vec<IVec2> {
        let (spacing, is_last) = (self.spacing, has_arrived(GOAL));
        let cost_to = |point, position| cost(&spacing, spacing.position(point) - position) as u64;
        let step_costs = STEPS.map(|step| cost_to(step, spacing.origin));
        let successors = |&point: &IVec2| {
            let mut next = SmallVec::<[_; 9]>::new();
            if point == START {
                next.extend(self.first_points.iter().map(|&point| (point, cost_to(point, self.from))));
                return next;
            }
            for (direction, exits) in self.chunk(chunk_of(point)).exits.into_iter().enumerate() {
                if exits & bit(point) != 0 {
                    next.push((point + STEPS[direction], step_costs[direction]));
                }
            }
            if is_last && self.last_points.contains(&point) {
                next.push((GOAL, cost_to(point, self.to)));
            }
            next
        };
        let estimate = |&point: &IVec2| {
            let position = spacing.position(point);
            let away = (target.min - position).max(position - target.max).max(Vec2::ZERO);
            if point == GOAL { 0 } else { (cost(&spacing, away) * GREED) as u64 }
        };
        astar(&first, successors, estimate, |&point| has_arrived(point)).expect("the route shows that there is a way").0
    }

    #[inline]
    fn chunk(&mut self, chunk: IVec2) -> &mut Chunk {
        self.lattice.chunk(chunk, || self.space.exits(&self.spacing, chunk, &mut self.blocked))
    }

    fn region(&mut self, chunk: IVec2, point: Bitboard) -> Region {
        Region { chunk, points: self.chunk(chunk).connected_to(point) }
    }
}

/// The cost of going by `offset` over open ground, in straight and diagonal steps.
#[inline]
fn cost(spacing: &Spacing, offset: Vec2) -> f32 {
    let (longer, shorter) = (offset.abs().max_element(), offset.abs().min_element());
    (longer + shorter * (std::f32::consts::SQRT_2 - 1.0)) * COST_OF_A_STEP / spacing.step.max_element()
}
