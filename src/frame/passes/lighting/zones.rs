//! Finds how far all of a light's disc is seen, and how far any of it is, in each sector round the light.
//!
//! Only the pixels between the two need read the shadow map. Distances and directions are those of a
//! [diamond](super::diamond), and nearness is 1 over a distance.

use macroquad::math::Vec2;
use wide::f32x8;

use super::diamond::direction_of;
use crate::geometry::{max, min};

const MOST_SECTORS: usize = 256;
/// Sectors much narrower than a penumbra would gain nothing. Their number is a power of two near this,
/// divided by the disc's radius in pixels.
const SECTORS_TIMES_DISC: f32 = 800.0;
/// A point of the disc sees a pixel in another sector than the centre does, and the more so the nearer the pixel is.
/// This many sectors are searched for it.
const MOST_PARALLAX: usize = 8;

/// Two distances from the light's centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Zone {
    /// Nothing nearer is in any shadow.
    pub lit: f32,
    /// Nothing further gets any light.
    pub dark: f32,
}

/// The greatest and the least nearness at which each of eight points is stopped, in some rows of a shadow map.
#[derive(Clone, Copy)]
struct Stops {
    nearest: f32x8,
    furthest: f32x8,
}

impl Stops {
    fn union(self, other: Self) -> Self {
        Self { nearest: self.nearest.fast_max(other.nearest), furthest: self.furthest.fast_min(other.furthest) }
    }
}

/// Gives a zone for each sector, clockwise from the right. `rows` are those of a shadow map that was traced from
/// `points` of a disc with the radius `disc`. What lies beyond `reach` does not matter.
pub(super) fn find_zones<const N: usize>(rows: &[[f32; N]], points: &[Vec2], disc: f32, reach: f32) -> Vec<Zone> {
    let count = ((SECTORS_TIMES_DISC / disc) as usize).clamp(8, MOST_SECTORS).next_power_of_two();
    let mut zones = vec![Zone { lit: f32::INFINITY, dark: 0.0 }; count];
    for first in (0..N).step_by(8) {
        // A hard light's one point fills all eight lanes.
        let lanes = |values: &[f32; N]| f32x8::from_array(std::array::from_fn(|lane| values[(first + lane) % N]));
        let stops = |row: &[f32; N]| Stops { nearest: lanes(row), furthest: lanes(row) };
        let rows_of = |sector: usize| &rows[sector * rows.len() / count..((sector + 1) * rows.len()).div_ceil(count)];
        let sectors = (0..count).filter_map(|sector| rows_of(sector).iter().map(stops).reduce(Stops::union));
        let points = [0, 1].map(|axis| lanes(&std::array::from_fn(|nth| points[nth][axis])));
        widen_zones(&mut zones, &Vec::from_iter(sectors), points, disc, reach);
    }
    zones
}

/// Makes the zones true of eight more points, which have these x and y coordinates.
fn widen_zones(zones: &mut [Zone], sectors: &[Stops], [x, y]: [f32x8; 2], disc: f32, reach: f32) {
    const NOWHERE: f32x8 = f32x8::splat(f32::INFINITY);
    let count = sectors.len();
    let anywhere = sectors.iter().copied().fold(Stops { nearest: f32x8::ZERO, furthest: f32x8::ZERO }, Stops::union);
    for (sector, zone) in zones.iter_mut().enumerate() {
        let along = direction_of((sector as f32 + 0.5) / count as f32);
        let at_reach = f32x8::splat((reach / along.length() + 2.0 * disc).recip());
        // A point's parallax, in sectors, is this times the pixel's nearness.
        let parallax = (x * along.y - y * along.x) * (count as f32 / 4.0);
        let (is_backwards, nearness_per_sector) =
            (parallax.simd_lt(f32x8::ZERO), 1.0 / parallax.abs().fast_max(f32x8::splat(1e-6)));

        let (mut first_shadow, mut last_light) = (f32x8::ZERO, NOWHERE);
        // Takes in the stops that a point meets for pixels between two nearnesses.
        let mut meet = |stops: Stops, least: f32x8, most: f32x8| {
            let least = least.fast_max(at_reach);
            let (shadow, light) = (stops.nearest.fast_min(most), stops.furthest.fast_max(least));
            first_shadow = first_shadow.fast_max(shadow.simd_gt(least) & shadow);
            last_light = last_light.fast_min(light.simd_lt(most).select(light, NOWHERE));
        };
        for step in 0..MOST_PARALLAX {
            let [before, after] = [count - step, step].map(|ahead| sectors[(sector + ahead) & (count - 1)]);
            let nearest = is_backwards.select(before.nearest, after.nearest);
            let furthest = is_backwards.select(before.furthest, after.furthest);
            let middle = nearness_per_sector * step as f32;
            meet(Stops { nearest, furthest }, middle - nearness_per_sector, middle + nearness_per_sector);
        }
        meet(anywhere, nearness_per_sector * (MOST_PARALLAX - 1) as f32, NOWHERE);

        let to_points = x * along.x.signum() + y * along.y.signum();
        let distances = |nearness: f32x8| (1.0 / nearness + to_points).to_array().into_iter();
        *zone =
            Zone { lit: distances(first_shadow).fold(zone.lit, min), dark: distances(last_light).fold(zone.dark, max) };
    }
}
