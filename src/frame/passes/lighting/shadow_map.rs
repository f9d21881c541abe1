//! How far one light gets in each direction. `shaders/lighting/light.frag` reads what is traced here.
//!
//! A map is traced in cells, with a row for each direction and a column for each of several points of the light's disc.
//! A cell holds 1 over the distance at which a ray first leaves a caster. Distances and directions are those of a
//! [diamond](super::diamond). The cells are then encoded as pixels.

use std::sync::Arc;

use macroquad::math::{Vec2, ivec2};

use super::blocker::add_edges;
use super::casters::Casters;
use super::diamond::{direction_of, taxicab, turn_of};
use super::lights::PlacedLight;
use crate::assets::Pixels;
use crate::frame::passes::edges::Edge;
use crate::frame::plan::TextureId;
use crate::geometry::{Area, max, min};
use crate::scene::{NodeId, Tree};

/// The most directions in a map, and so the width of a page of maps.
pub(super) const MOST_DIRECTIONS: i32 = 4096;
/// A map's directions are a multiple of this.
pub(super) const SECTORS: usize = 64;
/// A light that reaches fewer pixels costs less to draw whole than to cut down to where it gets.
const LEAST_REACH_TO_CUT: f32 = 200.0;
/// A point of a disc is put out if it is within this many pixels of the far side of a caster.
const CLEARANCE: f32 = 1.0;

/// An edge that has moved less than this from a light has not moved. Rounding does as much when the camera pans.
const STILL_PX: f32 = 1.0 / 256.0;

/// What every light of a view is traced against.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub casters: &'a Casters,
    pub tree: &'a Tree,
    pub most_directions: i32,
}

#[derive(Default)]
pub(super) struct ShadowMap {
    /// The map as the shader reads it: a column for each direction, and a row for each pair of points. A texel holds
    /// two distances of 16 bits, in [`PlacedLight::map_unit`]s.
    pub pixels: Arc<Pixels>,
    /// Where the GPU has those.
    pub uploaded_at: Option<(TextureId, Area)>,
    /// For [`SECTORS`] even directions, a taxicab distance that no light passes anywhere between the direction's
    /// neighbours. Only a large light has these.
    pub furthest: Option<[f32; SECTORS]>,
    /// What the light was like when it was traced.
    form: Form,
    /// The point that each column was traced from. Like `edges`, they count from the light's centre.
    points: Vec<Vec2>,
    /// Those by which light may leave a caster.
    edges: Vec<Edge>,
    /// The nodes that cast no shadow from this light.
    ignored: Vec<NodeId>,
}

/// All that a map depends on, besides its edges.
#[derive(Clone, Copy, Default, PartialEq)]
struct Form {
    /// The radius of the light's disc, in pixels.
    disc: f32,
    reach: f32,
    taps: u8,
}

impl ShadowMap {
    /// Traces it again, unless the light and its casters are as they were, wherever the camera has gone.
    pub fn update(&mut self, light: &PlacedLight, surroundings: Surroundings) {
        let Surroundings { casters, tree, most_directions } = surroundings;
        self.ignored.clear();
        self.ignored.extend(tree.lineage(light.node).chain(casters.feet_round(light.centre)));
        let near = light.casts_shadows.then(|| casters.near(light.caster_area(), &self.ignored)).into_iter().flatten();
        let edges = near
            .map(|edge| Edge { from: edge.from - light.centre, to: edge.to - light.centre })
            .filter(|edge| edge.depth() > -light.size && edge.distance() < light.reach + light.size + 1.0);
        let form = Form { disc: light.size, reach: light.reach, taps: light.taps() };
        let is_same =
            |old: &Edge, new: Edge| old.from.abs_diff_eq(new.from, STILL_PX) && old.to.abs_diff_eq(new.to, STILL_PX);

        let (mut count, mut is_still) = (0, std::mem::replace(&mut self.form, form) == form);
        edges.for_each(|edge| {
            if !self.edges.get(count).is_some_and(|old| is_same(old, edge)) {
                self.edges.truncate(count);
                self.edges.push(edge);
                is_still = false;
            }
            count += 1;
        });
        if !(is_still && count == self.edges.len()) {
            self.edges.truncate(count);
            self.trace(light, most_directions);
        }
    }

    fn trace(&mut self, light: &PlacedLight, most_directions: i32) {
        self.uploaded_at = None;
        if !self.has_shadows() {
            return;
        }
        let Form { disc, reach, taps } = self.form;
        self.points.clear();
        self.points.extend(points_of_disc(taps).map(|point| point * disc));
        // The points of a soft light hide each other's steps, and more of them do so better.
        let directions_per_pixel = match taps {
            1 => 8.0,
            2 => 5.0,
            _ => 3.25,
        };
        let rows =
            ((reach * directions_per_pixel) as usize).clamp(1, most_directions as usize).next_multiple_of(SECTORS);
        match self.points.len() {
            1 => self.fill::<1>(light, rows),
            8 => self.fill::<8>(light, rows),
            16 => self.fill::<16>(light, rows),
            _ => self.fill::<32>(light, rows),
        }
    }

    /// With the number of points known to the compiler, it works on several at a time.
    fn fill<const POINTS: usize>(&mut self, light: &PlacedLight, rows: usize) {
        let directions = Vec::from_iter((0..=rows as i32).map(|row| direction_of(row as f32 / rows as f32)));
        // Row by row. 0 where nothing is in the way.
        let mut cells = vec![0.0; rows * POINTS];
        add_edges::<POINTS>(&self.edges, &self.points, &directions, &mut cells);
        if POINTS > 1 {
            self.put_out_points_beyond_walls(&mut cells);
        }
        encode::<POINTS>(cells.as_chunks().0, light.map_unit(), Arc::make_mut(&mut self.pixels));
        self.furthest = (light.reach > LEAST_REACH_TO_CUT).then(|| self.find_furthest(&cells));
    }

    /// Whether anything is in the light's way.
    pub fn has_shadows(&self) -> bool {
        !self.edges.is_empty()
    }

    /// A disc that stuck out through a wall would shine on its far side.
    fn put_out_points_beyond_walls(&self, cells: &mut [f32]) {
        // A light on the very face of a wall is in front of it.
        const ON_THE_FACE: f32 = 0.5;
        let far_sides =
            self.edges.iter().filter(|edge| edge.depth() > ON_THE_FACE && edge.distance() < self.form.disc + CLEARANCE);
        for edge in far_sides {
            for (column, &point) in self.points.iter().enumerate() {
                let from_point = Edge { from: edge.from - point, to: edge.to - point };
                let is_between_its_ends = edge.from.perp_dot(point) >= 0.0 && point.perp_dot(edge.to) >= 0.0;
                if from_point.distance() < CLEARANCE || is_between_its_ends && from_point.depth() < 0.0 {
                    cells[column..].iter_mut().step_by(self.points.len()).for_each(|cell| *cell = f32::MAX);
                }
            }
        }
    }

    /// The share of the light's disc that sees a point.
    pub fn seen(&self, light: &PlacedLight, point: Vec2) -> f32 {
        let (Pixels { size, texels }, directions) = (&*self.pixels, self.pixels.size.x as usize);
        let sees = |&(nth, of_disc): &(usize, &Vec2)| {
            let away = point - light.centre - *of_disc;
            let direction = ((turn_of(away) * size.x as f32) as usize).min(directions - 1);
            let distance = (u32::from_le_bytes(texels[nth / 2 * directions + direction]) >> (nth % 2 * 16)) as u16;
            taxicab(away) < f32::from(distance) * light.map_unit()
        };
        self.points.iter().enumerate().filter(sees).count() as f32 / self.points.len() as f32
    }

    fn find_furthest(&self, cells: &[f32]) -> [f32; SECTORS] {
        let mut least = [0.0; SECTORS];
        for (least, sector) in least.iter_mut().zip(cells.chunks(cells.len() / SECTORS)) {
            // Positive numbers sort as their bits do, which compare several at a time.
            let bits = sector.iter().fold(i32::MAX, |all, cell| all.min(cell.to_bits().cast_signed()));
            *least = f32::from_bits(bits.cast_unsigned());
        }
        // Beyond this, the points of the disc see a pixel no more than a sector away from where its centre does.
        let near = self.form.disc * SECTORS as f32 / 2.0;
        std::array::from_fn(|nth| {
            let least = (0..4).map(|step| least[(nth + SECTORS + step - 2) % SECTORS]).fold(f32::INFINITY, f32::min);
            (least.recip() + 2.0 * self.form.disc + 2.0).max(near)
        })
    }
}

/// Fills [`ShadowMap::pixels`] from the rows of cells. `unit` is in pixels.
fn encode<const POINTS: usize>(rows: &[[f32; POINTS]], unit: f32, pixels: &mut Pixels) {
    /// Adding this to a smaller number leaves that in the lowest bits, rounded.
    const TO_LOWEST_BITS: f32 = 8_388_608.0;
    const FURTHEST: f32 = u16::MAX as f32;
    let pairs = POINTS.div_ceil(2);
    pixels.size = ivec2(rows.len() as i32, pairs as i32);
    pixels.texels.resize(rows.len() * pairs, [0; 4]);
    for (direction, row) in rows.iter().enumerate() {
        let distances = row.map(|nearness| {
            // Rounding down lets no light through.
            let distance = (nearness * unit).recip() - 0.5;
            (min(max(distance, 0.0), FURTHEST) + TO_LOWEST_BITS).to_bits() as u16
        });
        for (nth, pair) in distances.chunks(2).enumerate() {
            pixels.texels[nth * rows.len() + direction] =
                (u32::from(pair[0]) | u32::from(pair[pair.len() - 1]) << 16).to_le_bytes();
        }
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
