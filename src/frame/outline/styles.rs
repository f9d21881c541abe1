//! Gives each captured run its ring style and its rank, and lays the styles out in a texture.

use std::sync::Arc;

use macroquad::color::Color;
use macroquad::math::{IVec2, ivec2};
use rustc_hash::FxHashMap;

use super::Job;
use super::measures::{Lengths, Measures};
use crate::assets::Pixels;
use crate::frame::plan::{Plan, TextureId, Upload};
use crate::frame::quad::{Quad, bytes, faded, premultiplied};
use crate::frame::scratch::Scratch;
use crate::geometry::Bounds;
use crate::scene::{Blend, Overlap, Show};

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
    /// For each captured run of the current list.
    pub bounds: Vec<Bounds>,
    /// The runs that the effect captures, in drawing order.
    pub bodies: Vec<u32>,
    /// Those that may cover their rings.
    pub cover: Vec<u32>,
    texture: Arc<Pixels>,
}

impl Styles {
    /// Sorts the list's runs into bodies and cover. `None` if no ring or fill can show.
    pub fn assign(&mut self, job: &Job) -> Option<Measures> {
        let (outline, lengths, count) = (job.outline, Lengths::new(job), job.list.runs.len());
        self.bodies.clear();
        self.cover.clear();
        self.indices.resize(count, 0);
        self.ranks.resize(count, 0);
        self.bounds.resize(count, Bounds::EMPTY);
        let (mut rank, mut last_kind, mut ringed) = (0_u16, None, Bounds::EMPTY);
        for (index, run) in job.list.runs.iter().enumerate() {
            let captured = run.look.layers.intersects(outline.layers);
            // Light and shade hide nothing.
            let can_cover = outline.show != Show::Always
                && run.look.layers.intersects(job.view.camera.layers)
                && run.look.blend == Blend::Normal;
            if !(captured || can_cover) {
                continue;
            }
            let bounds = job.list.quads[run.quads.clone()].iter().map(Quad::bounds).fold(Bounds::EMPTY, Bounds::union);
            let (group, opacity) = run.look.ring;
            let own = job.list.walker.groups[group as usize];
            let width = lengths.width(own.width.unwrap_or(outline.width));
            let with_ring = bounds.grown(lengths.reach(width) as f32);
            if !if captured { with_ring.overlaps(job.view.area.bounds()) } else { bounds.overlaps(ringed) } {
                continue;
            }
            let kind = Some(captured.then_some(if outline.overlap == Overlap::Separate { group } else { 0 }));
            if std::mem::replace(&mut last_kind, kind) != kind {
                rank = rank.saturating_add(1);
            }
            self.ranks[index] = rank;
            if captured {
                let paint = |color: Color| bytes(premultiplied(faded(color, opacity)));
                let (color, fill) = (paint(own.color.unwrap_or(outline.color)), outline.fill.map_or([0; 4], paint));
                self.indices[index] =
                    self.add(Style { color, fill, width_steps: (width * WIDTH_STEPS + 0.5) as u16, rank });
                (self.bounds[index], ringed) = (bounds, ringed.union(with_ring));
            }
            if captured { &mut self.bodies } else { &mut self.cover }.push(index as u32);
        }
        Measures::new(job, lengths, false, self.bodies.iter().map(|&index| self.of_run(index)))
    }

    fn add(&mut self, style: Style) -> u16 {
        if self.all.last() == Some(&style) {
            return self.all.len() as u16 - 1;
        }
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
