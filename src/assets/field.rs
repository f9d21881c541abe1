//! Bakes the distance fields behind strokes.

use macroquad::math::{IVec2, ivec2};

use super::Pixels;
use crate::scene::Corners;

/// A field texel holds `(distance + OFFSET) * STEPS` in red (high byte) and green. `stroke.frag` decodes it.
const OFFSET: f32 = 2048.0;
const STEPS: f32 = 16.0;

/// The signed distance from each texel's centre to the body's edge: negative inside, and exact up to `depth`.
///
/// `alpha` covers `size`, outside which nothing is body. The field reaches `margin` further on each side.
pub(crate) fn distance_field(
    alpha: impl Fn(IVec2) -> u8,
    size: IVec2,
    margin: i32,
    depth: i32,
    corners: Corners,
) -> Pixels {
    let within = |at: IVec2| at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all();
    let art = Pixels::from_fn(size + 2 * margin, |at| [if within(at - margin) { alpha(at - margin) } else { 0 }; 4]);
    let [to_body, to_clear] = [true, false].map(|body| nearest_in_columns(&art, body, depth, corners));
    let width = art.size.x;
    Pixels::from_fn(art.size, |at| {
        let inside = is_body(&art, at);
        let row = &if inside { &to_clear } else { &to_body }[(at.y * width) as usize..][..width as usize];
        let mut best = depth as f32;
        let mut across = 0;
        while (across as f32) < best + 1.0 && across < width {
            for x in [at.x - across, at.x + across] {
                if let Some(found) = row.get(x as usize).filter(|found| found.down < best + 1.0) {
                    best = best.min(corners.distance(across as f32, found.down) - found.edge);
                }
            }
            across += 1;
        }
        // However faint the edge, the texels that touch it get a thin stroke's full colour.
        if [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].iter().any(|&step| is_body(&art, at + step) != inside) {
            best = best.min(0.5);
        }
        let [high, low] = (((if inside { -best } else { best } + OFFSET) * STEPS).round() as u16).to_be_bytes();
        [high, low, 0, 255]
    })
}

fn is_body(art: &Pixels, at: IVec2) -> bool {
    art.clamped(at)[3] >= 128
}

#[derive(Clone, Copy)]
struct Nearest {
    /// Texels up or down the column.
    down: f32,
    /// How far the edge lies from that texel's centre.
    edge: f32,
}

/// For each texel, the nearest one in its column that is body, or that is not.
fn nearest_in_columns(art: &Pixels, body: bool, depth: i32, corners: Corners) -> Vec<Nearest> {
    let far = Nearest { down: depth as f32 + 2.0, edge: 0.0 };
    let own = |at| Nearest { down: 0.0, edge: if corners == Corners::Round { edge_offset(art, at) } else { 0.5 } };
    let every_texel = (0..art.size.y).flat_map(|y| (0..art.size.x).map(move |x| ivec2(x, y)));
    let mut nearest: Vec<_> = every_texel.map(|at| if is_body(art, at) == body { own(at) } else { far }).collect();
    let (width, count) = (art.size.x as usize, nearest.len());
    let sweeps = (width..count).map(|i| (i - width, i)).chain((width..count).rev().map(|i| (i, i - width)));
    for (from, to) in sweeps {
        let offered = Nearest { down: nearest[from].down + 1.0, ..nearest[from] };
        if offered.down < nearest[to].down {
            nearest[to] = offered;
        }
    }
    nearest
}

/// Where alpha crosses one half on the way to a neighbour. Following it makes a stroke as smooth as the art's edge.
fn edge_offset(art: &Pixels, at: IVec2) -> f32 {
    let own = f32::from(art.clamped(at)[3]);
    let neighbours = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| at + step);
    let across_the_edge = neighbours.into_iter().filter(|&next| is_body(art, next) != is_body(art, at));
    let crossings = across_the_edge.map(|next| (own - 127.5) / (own - f32::from(art.clamped(next)[3])));
    crossings.fold(1.0, f32::min).clamp(0.07, 0.93)
}
