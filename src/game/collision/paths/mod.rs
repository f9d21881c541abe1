//! Finds a way round solid tiles and still bodies: it searches a lattice, made finer until there is one, and smooths it.

mod bitboard;
mod lattice;
mod search;
mod space;

use macroquad::math::Vec2;

pub(super) use self::lattice::Lattices;
use self::lattice::{Lattice, Spacing};
use self::search::{Barrier, Search};
use self::space::{LEAST_CLEARANCE, Space};
use super::convex::Convex;
use super::index::{Index, Kind, Solid};
use super::sweep::skin;
use crate::geometry::Bounds;
use crate::scene::{NodeId, Scene};

/// The first lattice has at least this many points.
const FEWEST_POINTS: f32 = 2_000.0;
/// A search that fails is tried on a finer lattice, unless the smaller side of the barrier has more points than this.
const MOST_POINTS_TO_REFINE: f32 = 20_000.0;
const MOST_REFINEMENTS: usize = 12;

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
        let radius = clearance.max(LEAST_CLEARANCE);
        let index = self.solids();
        let walkers = index.still_bodies_at(from);
        let space = Space { index: &index, radius, walkers: &walkers };
        let start = space.nearest_fit(from).filter(|_| space.push_at(to).is_none())?;
        if space.is_free(start, to) {
            return Some(joined(from, vec![start, to]));
        }
        let area = index.solid_bounds().union(Bounds::new(start.min(to), start.max(to)));
        let mut spacing = index.coarsest_spacing(area.grown(radius), radius);
        let tile_size = index.tile_spacing().map(|(_, size)| size);
        drop(index);

        let mut backwards = false;
        for _ in 0..MOST_REFINEMENTS {
            let found = self.with_lattice(spacing, &walkers, |space, lattice| {
                let mut search = Search::new(space, lattice, start, to);
                let route = search.route(spacing.chunks_near(area), backwards)?;
                Ok(space.smoothed(&search.follow(&route)))
            });
            let Barrier { reached, beyond } = match found {
                Ok(corners) => return Some(joined(from, corners)),
                Err(barrier) => barrier,
            };
            // Half a tile apart, points lie along the middle of every corridor, so that much is always tried.
            let is_coarse = tile_size == Some(spacing.step);
            let is_fine = spacing.step.max_element() < radius.max(1.0) / 16.0;
            if is_fine || !is_coarse && beyond.min(reached) > MOST_POINTS_TO_REFINE {
                break;
            }
            // The next search starts on the smaller side, so that it fails sooner.
            backwards ^= beyond < reached;
            spacing.step /= 2.0;
        }
        None
    }

    /// Lends a lattice, and keeps what is learnt about it for later paths.
    fn with_lattice<T>(&self, spacing: Spacing, walkers: &[NodeId], work: impl FnOnce(&Space, &mut Lattice) -> T) -> T {
        let mut lattice = self.tree.collision.write().lattices.take(spacing);
        let index = self.solids();
        // To any other path the walkers are in the way, so what lies near them is not shared.
        let forget_walkers = |lattice: &mut Lattice| {
            walkers.iter().filter_map(|&walker| index.body(walker)).for_each(|walker| lattice.forget(walker.bounds));
        };
        forget_walkers(&mut lattice);
        let result = work(&Space { index: &index, radius: spacing.radius, walkers }, &mut lattice);
        forget_walkers(&mut lattice);
        drop(index);
        self.tree.collision.write().lattices.put_back(lattice);
        result
    }
}

fn joined(first: Vec2, mut rest: Vec<Vec2>) -> Vec<Vec2> {
    if rest[0] != first {
        rest.insert(0, first);
    }
    rest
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

    /// Round all that a path may have to go round.
    fn solid_bounds(&self) -> Bounds {
        self.layers.values().map(|layer| layer.bounds()).chain(self.still_bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    /// The first lattice worth searching in `area`.
    fn coarsest_spacing(&self, area: Bounds, radius: f32) -> Spacing {
        // A power of two, so that other ends share the lattice.
        let untiled = || (Vec2::ZERO, Vec2::splat(area.size().max_element().log2().floor().exp2()));
        let (origin, mut step) = self.tile_spacing().unwrap_or_else(untiled);
        if 2.0 * radius > step.min_element() {
            step /= 2.0;
        }
        while (area.size() / step + 4.0).element_product() < FEWEST_POINTS {
            step /= 2.0;
        }
        Spacing { origin, step, radius }
    }
}
