//! How far one light gets in each direction. `shaders/lighting/light.frag` reads what is traced here.
//!
//! A map is traced in cells, with a row for each direction and a column for each of several points of the light's disc.
//! A cell holds 1 over the distance at which a ray first leaves a caster. Distances and directions are those of a
//! [diamond](super::diamond). The cells are then encoded as pixels.

use std::sync::Arc;

use macroquad::math::{Vec2, Vec4, ivec2};

use super::blocker::add_edges;
use super::casters::Casters;
use super::diamond::{direction_of, taxicab, turn_of};
use super::fan::{Spoke, spokes};
use super::lights::PlacedLight;
use super::zones::find_zones;
use crate::assets::Pixels;
use crate::frame::passes::edges::Edge;
use crate::frame::textures::TextureId;
use crate::geometry::{Area, max, min};
use crate::scene::Tree;

/// The most directions in a map, and so the width of a page of maps.
pub(super) const MOST_DIRECTIONS: i32 = 4096;
/// A map's directions are a multiple of this, so that its size seldom changes.
const DIRECTIONS_STEP: usize = 64;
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
    /// Those of the fan that covers where the light gets. There may be none.
    pub spokes: Vec<Spoke>,
    /// What the light was like when it was last looked at.
    form: Form,
    /// The point that each column was traced from. Like the edges, they count from the light's centre.
    points: Vec<Vec2>,
    /// The casters' edges that lay round the light when it was last looked at.
    near: Vec<Edge>,
    /// Those that it is traced against: the ones by which light may leave a caster.
    edges: Vec<Edge>,
    /// Scratch space for the edges that lie round it now.
    found: Vec<Edge>,
    /// Whether the form or the edges have changed since it was traced.
    needs_tracing: bool,
}

/// All that a map depends on, besides its edges.
#[derive(Clone, Copy, Default, PartialEq)]
struct Form {
    /// The radius of the light's disc, in pixels.
    disc: f32,
    reach: f32,
    unit: f32,
    taps: u8,
    has_a_fan: bool,
}

impl ShadowMap {
    /// Traces it again if it is outdated.
    pub fn update(&mut self, light: &PlacedLight, surroundings: Surroundings) {
        if self.look_again(light, surroundings) {
            self.trace(surroundings.most_directions);
        }
    }

    /// Notes how the light and its casters now are. Gives whether they have changed since it was traced, which a pan
    /// seldom makes them do.
    pub fn look_again(&mut self, light: &PlacedLight, Surroundings { casters, tree, .. }: Surroundings) -> bool {
        let (reach, disc, found) = (light.reach, light.size, &mut self.found);
        let form = Form { disc, reach, unit: light.map_unit(), taps: light.taps(), has_a_fan: light.has_a_fan() };
        self.needs_tracing |= std::mem::replace(&mut self.form, form) != form;

        found.clear();
        if light.casts_shadows {
            let ignored = Vec::from_iter(tree.lineage(light.node).chain(casters.feet_round(light.centre)));
            casters.near(light.caster_area(), &ignored, found);
        }
        found.iter_mut().for_each(|edge| *edge = Edge { from: edge.from - light.centre, to: edge.to - light.centre });
        // Picking out the edges that matter takes longer than comparing them all, so it comes second.
        if self.needs_tracing || !are_still(&self.near, found) {
            self.near.clone_from(found);
            found.retain(|edge| edge.depth() > -disc && edge.distance() < reach + disc + 1.0);
            if self.needs_tracing || !are_still(&self.edges, found) {
                self.edges.clone_from(found);
                self.needs_tracing = true;
            }
        }
        self.needs_tracing
    }

    fn trace(&mut self, most_directions: i32) {
        self.needs_tracing = false;
        let Form { disc, reach, taps, .. } = self.form;
        self.uploaded_at = None;
        self.spokes.clear();
        if !self.has_shadows() {
            return;
        }
        self.points.clear();
        self.points.extend(points_of_disc(taps).map(|point| point * disc));
        // The points of a soft light hide each other's steps, and more of them do so better.
        let directions_per_pixel = match taps {
            1 => 8.0,
            2 => 5.0,
            _ => 3.25,
        };
        let rows = ((reach * directions_per_pixel) as usize)
            .clamp(1, most_directions as usize)
            .next_multiple_of(DIRECTIONS_STEP);
        match self.points.len() {
            1 => self.fill::<1>(rows),
            8 => self.fill::<8>(rows),
            16 => self.fill::<16>(rows),
            _ => self.fill::<32>(rows),
        }
    }

    /// With the number of points known to the compiler, it works on several at a time.
    fn fill<const POINTS: usize>(&mut self, rows: usize) {
        let directions = Vec::from_iter((0..=rows as i32).map(|row| direction_of(row as f32 / rows as f32)));
        // Row by row. 0 where nothing is in the way.
        let mut cells = vec![0.0; rows * POINTS];
        add_edges::<POINTS>(&self.edges, &self.points, &directions, &mut cells);
        if POINTS > 1 {
            self.put_out_points_beyond_walls(&mut cells);
        }
        let (rows, _) = cells.as_chunks::<POINTS>();
        encode(rows, self.form.unit, Arc::make_mut(&mut self.pixels));
        if self.form.has_a_fan {
            self.spokes = spokes(&find_zones(rows, &self.points, self.form.disc, self.form.reach), self.form.reach);
        }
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
        if !self.has_shadows() {
            return 1.0;
        }
        let (texels, directions) = (&self.pixels.texels, self.pixels.size.x as usize);
        let sees = |&(nth, of_disc): &(usize, &Vec2)| {
            let away = point - light.centre - *of_disc;
            let direction = ((turn_of(away) * directions as f32) as usize).min(directions - 1);
            let distance = (u32::from_le_bytes(texels[nth / 2 * directions + direction]) >> (nth % 2 * 16)) as u16;
            taxicab(away) < f32::from(distance) * self.form.unit
        };
        self.points.iter().enumerate().filter(sees).count() as f32 / self.points.len() as f32
    }
}

fn are_still(old: &[Edge], new: &[Edge]) -> bool {
    let ends = |edge: &Edge| Vec4::from((edge.from, edge.to));
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| ends(old).abs_diff_eq(ends(new), STILL_PX))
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
