//! How far one light gets in each direction. `shaders/lighting/light.frag` reads what is traced here.
//!
//! A map has a row for each of several points of the light's disc, and a column for each direction. A cell holds 1 over
//! the distance at which a ray first leaves a caster. Distances are taxicab ones, and directions go evenly round a
//! diamond, so that neither tracing nor reading needs a root or an arc tangent.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};

use super::casters::Casters;
use super::edge::Edge;
use super::lights::PlacedLight;
use crate::geometry::Bounds;
use crate::scene::NodeId;

/// The most columns in a map.
pub(super) const WIDEST: i32 = 4096;
/// A pixel is lit by its four corners. Light stops this far short of leaving a caster along each axis, so none gets beyond.
const INSET: f32 = 0.52;
/// A disc keeps this many pixels from the far side of a caster.
const CLEARANCE: f32 = 2.0;

#[derive(Default)]
pub(super) struct ShadowMap {
    /// Row by row. 0 where nothing is in the way.
    pub cells: Vec<f32>,
    pub size: IVec2,
    /// The radius of the light's disc, in pixels.
    pub disc: f32,
    /// The point that each row was traced from. Like `edges`, they count from the light's centre.
    points: Vec<Vec2>,
    /// Those by which light may leave a caster.
    edges: Vec<Edge>,
    /// Where each column starts, and where the last one ends.
    directions: Vec<Vec2>,
}

impl ShadowMap {
    /// Traces a light, to a width of at most `widest`. Gives whether anything is in its way.
    pub fn trace(&mut self, light: &PlacedLight, casters: &Casters, ignored: &[NodeId], widest: i32) -> bool {
        self.edges.clear();
        self.disc = light.size;
        for edge in casters.near(light.caster_area(), ignored) {
            let edge = Edge { from: edge.from - light.centre, to: edge.to - light.centre };
            // How far the centre is from the edge's line, on the caster's side.
            let depth = edge.from.perp_dot(edge.to) / edge.from.distance(edge.to);
            if depth > -light.size {
                self.edges.push(edge);
            }
            // A disc that stuck out through a wall would shine on its far side.
            if (0.0..self.disc + CLEARANCE).contains(&depth) {
                self.disc = self.disc.min(edge.distance() - CLEARANCE).max(0.0);
            }
        }
        if self.edges.is_empty() {
            return false;
        }

        let taps = light.taps();
        self.points.clear();
        self.points.extend(points_of_disc(taps).map(|point| point * self.disc));
        // The rows of a soft light hide each other's steps.
        let columns = light.reach * if taps == 1 { 8.0 } else { 3.25 };
        let width = ((columns.min(widest as f32) as i32 + 63) / 64 * 64).clamp(64, widest);
        self.size = ivec2(width, self.points.len() as i32);
        if self.directions.len() != width as usize + 1 {
            self.directions = (0..=width).map(|column| direction_of(column as f32 / width as f32)).collect();
        }
        self.cells.clear();
        self.cells.resize(self.size.element_product() as usize, 0.0);
        for (row, &point) in self.cells.chunks_mut(width as usize).zip(&self.points) {
            for &Edge { from, to } in &self.edges {
                add_edge(row, &self.directions, Edge { from: from - point, to: to - point });
            }
        }
        true
    }

    /// The share of the light's disc that sees a place `away` from its centre.
    pub fn seen(&self, away: Vec2) -> f32 {
        let sees = |(row, point): &(&[f32], &Vec2)| {
            let away = away - **point;
            row[column_of(away, row.len())] * taxicab(away) <= 1.0
        };
        self.rows().zip(&self.points).filter(sees).count() as f32 / self.points.len() as f32
    }

    /// For `N` even directions, a taxicab distance that no light passes anywhere between the direction's neighbours.
    pub fn furthest<const N: usize>(&self) -> [f32; N] {
        let mut least = [f32::INFINITY; N];
        for row in self.rows() {
            for (least, sector) in least.iter_mut().zip(row.chunks(row.len() / N)) {
                // Positive numbers sort as their bits do, which compare several at a time.
                let bits = sector
                    .iter()
                    .fold(least.to_bits().cast_signed(), |all, cell| all.min(cell.to_bits().cast_signed()));
                *least = f32::from_bits(bits.cast_unsigned());
            }
        }
        // Beyond this, the points of the disc see a pixel no more than a sector away from where its centre does.
        let near = self.disc * N as f32 / 2.0;
        std::array::from_fn(|nth| {
            let least = (0..4).map(|step| least[(nth + N + step - 2) % N]).fold(f32::INFINITY, f32::min);
            (least.recip() + 2.0 * self.disc + 2.0).max(near)
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.cells.chunks(self.size.x as usize)
    }
}

/// Points spread evenly over the unit disc: its centre for one tap, or else four for each tap, as the shader has them.
fn points_of_disc(taps: u8) -> impl Iterator<Item = Vec2> {
    /// The golden section of a right angle.
    const TWIST: f32 = 0.9708;
    let diagonals: &[Vec2] = if taps == 1 {
        &[Vec2::ZERO]
    } else {
        &[Vec2::NEG_ONE, Vec2 { x: 1.0, y: -1.0 }, Vec2 { x: -1.0, y: 1.0 }, Vec2::ONE]
    };
    (0..taps).map(f32::from).flat_map(move |nth| {
        let point = ((nth + 0.5) / f32::from(2 * taps)).sqrt() * Vec2::from_angle(nth * TWIST);
        diagonals.iter().map(move |diagonal| diagonal.rotate(point))
    })
}

/// Stops the rays from the origin that leave a caster by this edge. A column that it only touches is stopped too.
#[inline]
fn add_edge(row: &mut [f32], directions: &[Vec2], edge: Edge) {
    let Edge { from, to } = edge;
    let area = from.perp_dot(to);
    if area <= 0.0 {
        return;
    }
    // Unlike those of `f32`, these are one instruction each.
    let (max, min) = (|a: f32, b: f32| if a > b { a } else { b }, |a: f32, b: f32| if a < b { a } else { b });
    let crosses_an_axis = (from * to).min_element() < 0.0;
    let nearest = if crosses_an_axis { edge.distance() } else { min(taxicab(from), taxicab(to)) };
    let most = max(nearest - 3.0 * INSET, 0.01).recip();
    let normal = (from - to).perp() / max(area - INSET * taxicab(to - from), 1e-6);
    let mut stop = |start: usize, end: usize| {
        let mut before = normal.dot(directions[start]);
        for (cell, direction) in row[start..end].iter_mut().zip(&directions[start + 1..]) {
            let after = normal.dot(*direction);
            *cell = max(min(max(before, after), most), *cell);
            before = after;
        }
    };
    let width = directions.len() - 1;
    // Seen at a slant, the inset edge reaches further round than the edge does.
    let along = to - from;
    let inset = along.perp() * (INSET * taxicab(along) / along.length_squared());
    let first = column_of(if from.dot(along) < 0.0 { from + inset } else { from }, width);
    let last = column_of(if to.dot(along) > 0.0 { to + inset } else { to }, width);
    // An edge spans about half a turn at most. A larger span is one that rounding has turned round.
    if first > last + width / 4 {
        stop(first, width);
        stop(0, last + 1);
    } else {
        stop(first.min(last), first.max(last) + 1);
    }
}

#[inline]
fn taxicab(away: Vec2) -> f32 {
    away.x.abs() + away.y.abs()
}

#[inline]
fn column_of(away: Vec2, width: usize) -> usize {
    let across = 0.25 * away.x / taxicab(away);
    let turn = if away.y < 0.0 { 0.75 + across } else { 0.25 - across };
    ((turn * width as f32) as u32 as usize).min(width - 1)
}

/// The direction that is this part of a turn clockwise from the right, with a taxicab length of 1.
pub(super) fn direction_of(turn: f32) -> Vec2 {
    let x = (4.0 * turn - 2.0).abs() - 1.0;
    vec2(x, (1.0 - x.abs()).copysign(0.5 - turn))
}

impl PlacedLight {
    /// Where a caster may come between it and the pixels that it lights.
    pub fn caster_area(&self) -> Bounds {
        self.bounds.union(Bounds::new(self.centre, self.centre)).grown(self.size + 1.0)
    }

    /// How many rows of its map a pixel reads. The penumbrae of a large light are wide, and need more steps.
    pub fn taps(&self) -> u8 {
        match (self.size, self.radius) {
            (..0.25, _) => 1,
            (..8.0, ..200.0) | (_, ..100.0) => 2,
            (..8.0, _) => 4,
            _ => 8,
        }
    }
}
