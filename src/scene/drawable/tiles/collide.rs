//! Moves a box against solid tiles, by sweeping it along one axis at a time against their edges.

use macroquad::math::{Affine2, Rect, Vec2, vec2};

use super::TileLayer;
use crate::error::{Error, Result, Traced};
use crate::geometry::{Bounds, from_unit_square};
use crate::scene::{NodeId, Scene};

/// How far a box got. From [`Scene::move_box`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moved {
    /// The part of the motion that was free.
    pub by: Vec2,
    /// Whether a tile stopped it to the left or right.
    pub hit_x: bool,
    /// Whether a tile stopped it above or below.
    pub hit_y: bool,
}

impl Scene {
    /// Slides a box in the world by `motion`, first along x and then along y, until it meets solid tiles.
    ///
    /// Every tile layer at or below `map` counts, hidden or not. A solid tile blocks with its collision shapes, else
    /// with its whole cell. No speed takes a box through a tile, and a box that starts inside one can leave it.
    ///
    /// Fails if there is no tile layer at or below `map`.
    #[track_caller]
    pub fn move_box(&self, map: NodeId, rect: Rect, motion: Vec2) -> Result<Moved> {
        self.tree.slot(map)?;
        if self.tree.subtree(map).all(|id| self[id].tiles.is_none()) {
            return Err(Error::Argument("there is no tile layer at or below the node given to `move_box`".to_owned()))
                .traced();
        }
        let mut moving = Bounds::from(rect);
        if ![rect.point(), rect.size(), motion, moving.max + motion].iter().all(|vector| vector.is_finite()) {
            return Err(Error::Argument("the box and its motion must be finite".to_owned())).traced();
        }
        let mut by = motion;
        for axis in [0, 1].into_iter().filter(|&axis| motion[axis] != 0.0) {
            let mut sweep = Sweep::new(moving, axis, motion[axis]);
            for id in self.tree.subtree(map) {
                if let Some(layer) = &self[id].tiles {
                    sweep.meet_layer(layer, &self.world_transform(id).ok_or(Error::StaleNode)?);
                }
            }
            by[axis] = sweep.free.copysign(motion[axis]);
            moving = moving.moved(Vec2::AXES[axis] * by[axis]);
        }
        Ok(Moved { by, hit_x: by.x != motion.x, hit_y: by.y != motion.y })
    }
}

/// A box on its way along one axis.
struct Sweep {
    /// From the world to a space in which the box moves towards +x. Only exchanges and negates, so it is exact.
    turn: Affine2,
    /// The box, in that space.
    start: Bounds,
    /// Overlaps no deeper than this are rounding errors, and count as touching.
    skin: f32,
    /// The distance that nothing has blocked so far.
    free: f32,
}

impl Sweep {
    fn new(start: Bounds, axis: usize, distance: f32) -> Self {
        let forwards = Vec2::AXES[axis] * distance.signum();
        let turn = Affine2::from_cols(forwards, forwards.perp(), Vec2::ZERO).inverse();
        let skin = (start.min.abs().max(start.max.abs()).max_element() * 4.0 * f32::EPSILON).max(1e-3);
        Self { turn, start: Bounds::around(&start.transformed(&turn)), skin, free: distance.abs() }
    }

    fn meet_layer(&mut self, layer: &TileLayer, to_world: &Affine2) {
        let (tileset, grid, to_sweep) = (&layer.tileset, layer.tileset.grid(), self.turn * *to_world);
        if !to_sweep.inverse().is_finite() {
            return;
        }
        let swept = Bounds::new(self.start.min, self.start.max + Vec2::X * self.free).grown(self.skin);
        let area = Bounds::around(&swept.transformed(&to_sweep.inverse()));
        let cell = Bounds::new(grid.size * Vec2::NEG_Y, grid.size * Vec2::X).grown(0.5);
        let reach = layer.cells.reach().grown(tileset.overhang()).union(cell);
        layer.cells.each_near(grid, area, reach, |place, tile| {
            let Some(kind) = tileset.kind(tile).filter(|_| layer.solid || tileset.is_solid(tile)) else { return };
            if kind.shapes.is_empty() {
                self.meet_polygon(&grid.outline(place), &to_sweep);
            }
            for shape in &kind.shapes {
                self.meet_polygon(
                    shape,
                    &(to_sweep * from_unit_square(&tileset.corners(kind, tile, grid.foot(place)))),
                );
            }
        });
    }

    /// `points` run clockwise before they are transformed.
    fn meet_polygon(&mut self, points: &[Vec2], transform: &Affine2) {
        let mirrored = transform.matrix2.determinant() < 0.0;
        for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
            let [from, to] = [from, to].map(|point| transform.transform_point2(*point));
            // Only the edges that face the box stop it. Clockwise, those run upwards.
            if mirrored { self.meet_edge(from, to) } else { self.meet_edge(to, from) }
        }
    }

    fn meet_edge(&mut self, top: Vec2, bottom: Vec2) {
        let inset = self.skin.min(self.start.size().y / 2.0);
        let band = vec2(top.y.max(self.start.min.y + inset), bottom.y.min(self.start.max.y - inset));
        if top.y >= bottom.y || band.x > band.y {
            return;
        }
        let crossings = top.x + (band - top.y) / (bottom.y - top.y) * (bottom.x - top.x);
        let gap = crossings.min_element() - self.start.max.x;
        if gap >= -2.0 * self.skin {
            self.free = self.free.min(gap.max(0.0));
        }
    }
}
