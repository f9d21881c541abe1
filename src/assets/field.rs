//! Bakes the distance fields behind strokes, and behind the outlines of rigid art.

use macroquad::math::{IVec2, ivec2};

use super::Pixels;
use crate::scene::Corners;

/// A field texel holds `(distance + OFFSET) * STEPS` in red (high byte) and green, and the art's alpha in blue.
/// `stroke.frag` and `outline/field.frag` decode it.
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
    let mut searches = [true, false].map(|body| Search::new(&art, body, depth, corners));
    Pixels::from_fn(art.size, |at| {
        let inside = is_body(&art, at);
        let mut best = searches[usize::from(inside)].distance(at);
        // However faint the edge, the texels that touch it get a thin stroke's full colour.
        if [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].iter().any(|&step| is_body(&art, at + step) != inside) {
            best = best.min(0.5);
        }
        let [high, low] = (((if inside { -best } else { best } + OFFSET) * STEPS).round() as u16).to_be_bytes();
        [high, low, art.clamped(at)[3], 255]
    })
}

fn is_body(art: &Pixels, at: IVec2) -> bool {
    art.clamped(at)[3] >= 128
}

/// Finds the nearest texel of one kind, by looking along a row at the nearest in each column.
struct Search {
    corners: Corners,
    depth: f32,
    width: usize,
    columns: Vec<Nearest>,
    /// Columns in a block.
    span: usize,
    /// For each block of each row, a texel that none in it can beat. Most blocks are passed over on this alone.
    blocks: Vec<Nearest>,
    /// The column of the last answer, which is a good first guess at the next.
    last: usize,
}

impl Search {
    fn new(art: &Pixels, body: bool, depth: i32, corners: Corners) -> Self {
        let (width, span) = (art.size.x as usize, depth.isqrt().max(1) as usize);
        let columns = nearest_in_columns(art, body, depth, corners);
        let better = |a: Nearest, b: &Nearest| Nearest { down: a.down.min(b.down), edge: a.edge.max(b.edge) };
        let blocks =
            columns.chunks(width).flat_map(|row| row.chunks(span)).map(|block| block.iter().fold(block[0], better));
        Self { corners, depth: depth as f32, width, span, blocks: blocks.collect(), columns, last: 0 }
    }

    fn distance(&mut self, at: IVec2) -> f32 {
        let Self { corners, width, span, .. } = *self;
        let (x, y) = (at.x as usize, at.y as usize);
        let (row, blocks) = (&self.columns[y * width..][..width], &self.blocks[y * width.div_ceil(span)..]);
        let to = |column: usize, found: Nearest| corners.distance(x.abs_diff(column) as f32, found.down) - found.edge;
        let mut best = to(self.last, row[self.last]).min(self.depth);
        let reach = best as usize + 1;
        let near = x.saturating_sub(reach) / span..(x + reach).min(width - 1) / span + 1;
        for (block, &bound) in near.clone().zip(&blocks[near]) {
            let (first, end) = (block * span, width.min((block + 1) * span));
            if to(x.clamp(first, end - 1), bound) >= best {
                continue;
            }
            for (column, &found) in (first..end).zip(&row[first..]) {
                if to(column, found) < best {
                    (best, self.last) = (to(column, found), column);
                }
            }
        }
        best
    }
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
