//! How far one light gets in each direction. `shaders/lighting/light.frag` reads what is traced here.
//!
//! A map has a row for each direction, and a column for each of several points of the light's disc. A cell holds 1 over
//! the distance at which a ray first leaves a caster. Distances and directions are those of a [diamond](super::diamond).

use macroquad::math::{IVec2, Vec2, ivec2};

use super::blocker::Blocker;
use super::casters::Casters;
use super::diamond::{direction_of, taxicab, turn_of};
use super::edge::Edge;
use super::lights::PlacedLight;
use crate::scene::NodeId;

/// The most rows in a map.
pub(super) const MOST_DIRECTIONS: i32 = 4096;
/// A map's rows are a multiple of this.
pub(super) const SECTORS: usize = 64;
/// A point of a disc is put out if it is within this many pixels of the far side of a caster.
const CLEARANCE: f32 = 1.0;

#[derive(Default)]
pub(super) struct ShadowMap {
    /// Row by row. 0 where nothing is in the way.
    pub cells: Vec<f32>,
    pub size: IVec2,
    /// The radius of the light's disc, in pixels.
    disc: f32,
    /// The point that each column was traced from. Like `edges`, they count from the light's centre.
    points: Vec<Vec2>,
    /// Those by which light may leave a caster.
    edges: Vec<Edge>,
    /// Where each row starts, and where the last one ends.
    directions: Vec<Vec2>,
}

impl ShadowMap {
    /// Traces a light, in at most `most_directions`. Gives whether anything is in its way.
    pub fn trace(&mut self, light: &PlacedLight, casters: &Casters, ignored: &[NodeId], most_directions: i32) -> bool {
        self.edges.clear();
        self.disc = light.size;
        for edge in casters.near(light.caster_area(), ignored) {
            let edge = Edge { from: edge.from - light.centre, to: edge.to - light.centre };
            if edge.depth() > -light.size && edge.distance() < light.reach + light.size + 1.0 {
                self.edges.push(edge);
            }
        }
        if self.edges.is_empty() {
            return false;
        }

        let taps = light.taps();
        self.points.clear();
        self.points.extend(points_of_disc(taps).map(|point| point * self.disc));
        // The points of a soft light hide each other's steps.
        let wanted = light.reach * if taps == 1 { 8.0 } else { 3.25 };
        let rows = ((wanted as usize).clamp(1, most_directions as usize).next_multiple_of(SECTORS)) as i32;
        self.size = ivec2(self.points.len() as i32, rows);
        if self.directions.len() != rows as usize + 1 {
            self.directions = (0..=rows).map(|row| direction_of(row as f32 / rows as f32)).collect();
        }
        self.cells.clear();
        self.cells.resize(self.size.element_product() as usize, 0.0);
        match self.points.len() {
            1 => self.add_edges::<1>(),
            8 => self.add_edges::<8>(),
            16 => self.add_edges::<16>(),
            _ => self.add_edges::<32>(),
        }
        if taps > 1 {
            self.put_out_points_beyond_walls();
        }
        true
    }

    /// A disc that stuck out through a wall would shine on its far side.
    fn put_out_points_beyond_walls(&mut self) {
        // A light on the very face of a wall is in front of it.
        const ON_THE_FACE: f32 = 0.5;
        let far_sides =
            self.edges.iter().filter(|edge| edge.depth() > ON_THE_FACE && edge.distance() < self.disc + CLEARANCE);
        for edge in far_sides {
            for (column, &point) in self.points.iter().enumerate() {
                let from_point = Edge { from: edge.from - point, to: edge.to - point };
                let is_between_its_ends = edge.from.perp_dot(point) >= 0.0 && point.perp_dot(edge.to) >= 0.0;
                if from_point.distance() < CLEARANCE || is_between_its_ends && from_point.depth() < 0.0 {
                    self.cells[column..].iter_mut().step_by(self.points.len()).for_each(|cell| *cell = f32::MAX);
                }
            }
        }
    }

    /// With the number of points known to the compiler, it works on several at a time.
    fn add_edges<const POINTS: usize>(&mut self) {
        let points: [[f32; POINTS]; 2] = [0, 1].map(|axis| std::array::from_fn(|nth| self.points[nth][axis]));
        let (rows, _) = self.cells.as_chunks_mut::<POINTS>();
        for &edge in &self.edges {
            Blocker::new(edge, &points, rows.len() as f32).stop_rays(rows, &self.directions);
        }
    }

    /// The share of the light's disc that sees a place `away` from its centre.
    pub fn seen(&self, away: Vec2) -> f32 {
        let sees = |&(column, point): &(usize, &Vec2)| {
            let away = away - *point;
            let row = ((turn_of(away) * self.size.y as f32) as usize).min(self.size.y as usize - 1);
            self.cells[row * self.points.len() + column] * taxicab(away) <= 1.0
        };
        self.points.iter().enumerate().filter(sees).count() as f32 / self.points.len() as f32
    }

    /// For [`SECTORS`] even directions, a taxicab distance that no light passes anywhere between the direction's neighbours.
    pub fn furthest(&self) -> [f32; SECTORS] {
        let mut least = [0.0; SECTORS];
        for (least, sector) in least.iter_mut().zip(self.cells.chunks(self.cells.len() / SECTORS)) {
            // Positive numbers sort as their bits do, which compare several at a time.
            let bits = sector.iter().fold(i32::MAX, |all, cell| all.min(cell.to_bits().cast_signed()));
            *least = f32::from_bits(bits.cast_unsigned());
        }
        // Beyond this, the points of the disc see a pixel no more than a sector away from where its centre does.
        let near = self.disc * SECTORS as f32 / 2.0;
        std::array::from_fn(|nth| {
            let least = (0..4).map(|step| least[(nth + SECTORS + step - 2) % SECTORS]).fold(f32::INFINITY, f32::min);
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
