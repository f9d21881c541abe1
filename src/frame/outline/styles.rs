//! Gives each captured run its ring style and its rank, and lays the styles out in a texture.

use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::measures::{Lengths, Measures};
use super::{Job, can_cover};
use crate::assets::Pixels;
use crate::frame::plan::{Plan, TextureId, Upload};
use crate::frame::quad::{bytes, faded, premultiplied};
use crate::frame::scratch::Scratch;
use crate::scene::{Overlap, Show};

/// A width is kept in this many steps to a pixel.
pub(super) const WIDTH_STEPS: f32 = 32.0;
/// An id's first byte is never zero, so that the mask can tell a body by it.
const MOST_STYLES: usize = 255 * 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Style {
    /// Premultiplied, like `fill`.
    pub color: [u8; 4],
    pub fill: [u8; 4],
    pub width_steps: u16,
    /// Its place in the drawing order, as far as the effect cares.
    pub rank: u16,
}

impl Style {
    pub fn width(self) -> f32 {
        f32::from(self.width_steps) / WIDTH_STEPS
    }

    fn texels(self) -> [[u8; 4]; 3] {
        let ([w0, w1], [r0, r1]) = (self.width_steps.to_be_bytes(), self.rank.to_be_bytes());
        [self.color, self.fill, [w0, w1, r0, r1]]
    }
}

#[derive(Default)]
pub(super) struct Styles {
    /// Those of every effect in this frame.
    all: Vec<Style>,
    known: FxHashMap<Style, u16>,
    /// For each run of the current list, its index in `all`.
    indices: Vec<u16>,
    /// For each run of the current list.
    pub ranks: Vec<u16>,
    /// The captured runs in drawing order.
    pub in_order: Vec<u32>,
    texture: Arc<Pixels>,
}

impl Styles {
    /// Sorts the list's runs into `bodies` and `cover`. `None` if no ring or fill can show.
    pub fn assign(&mut self, job: &Job, bodies: &mut Vec<u32>, cover: &mut Vec<u32>) -> Option<Measures> {
        let (outline, lengths) = (job.outline, Lengths::new(job));
        for list in [&mut *bodies, &mut *cover, &mut self.in_order] {
            list.clear();
        }
        self.indices.clear();
        self.ranks.clear();
        let (mut rank, mut last_kind) = (0_u16, None);
        for (index, run) in job.list.runs.iter().enumerate() {
            let (group, opacity) = run.look.ring;
            let own = job.list.walker.groups[group as usize];
            let width = lengths.width(own.width.unwrap_or(outline.width));
            let captured = run.look.layers.intersects(outline.layers);
            let near = |reach| job.bounds_of(&[index as u32]).grown(reach).overlaps(job.view.area.bounds());
            let is_body = captured && near(lengths.reach(width) as f32);
            let is_cover = !captured && outline.show != Show::Always && !bodies.is_empty() && can_cover(run, job.view);
            let kind = Some((is_body, if outline.overlap == Overlap::Separate { group } else { 0 }));
            if (is_body || is_cover) && std::mem::replace(&mut last_kind, kind) != kind {
                rank = rank.saturating_add(1);
            }
            let paint = |color: Color| bytes(premultiplied(faded(color, opacity)));
            let style = || Style {
                color: paint(own.color.unwrap_or(outline.color)),
                fill: outline.fill.map_or([0; 4], paint),
                width_steps: (width * WIDTH_STEPS).round() as u16,
                rank,
            };
            let style_index = if is_body { self.add(style()) } else { 0 };
            self.indices.push(style_index);
            self.ranks.push(rank);
            bodies.extend(is_body.then_some(index as u32));
            cover.extend(is_cover.then_some(index as u32));
        }
        self.in_order.extend(&*bodies);
        Measures::new(job, lengths, bodies.iter().map(|&index| self.of_run(index)))
    }

    fn add(&mut self, style: Style) -> u16 {
        *self.known.entry(style).or_insert_with(|| {
            if self.all.len() < MOST_STYLES {
                self.all.push(style);
            }
            self.all.len() as u16 - 1
        })
    }

    pub fn of_run(&self, run: u32) -> Style {
        self.all[usize::from(self.indices[run as usize])]
    }

    /// The two bytes that lead from the mask to the run's style.
    pub fn id_of_run(&self, run: u32) -> [u8; 2] {
        (self.indices[run as usize] + 256).to_be_bytes()
    }

    /// Ends a frame, and uploads its styles.
    pub fn finish(&mut self, scratch: &mut Scratch, plan: &mut Plan) {
        if self.all.len() > 1 {
            let pixels = Arc::make_mut(&mut self.texture);
            pixels.size = ivec2(256, 3 * self.all.len().div_ceil(256) as i32);
            pixels.texels.clear();
            for styles in self.all.chunks(256) {
                for row in 0..3 {
                    pixels.texels.extend((0..256).map(|x| styles.get(x).map_or([0; 4], |style| style.texels()[row])));
                }
            }
            scratch.reserve(TextureId::Styles, pixels.size);
            plan.uploads.push(Upload {
                texture: TextureId::Styles,
                corner: IVec2::ZERO,
                pixels: Arc::clone(&self.texture),
            });
        }
        self.all.clear();
        self.known.clear();
    }
}
