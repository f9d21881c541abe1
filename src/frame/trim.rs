//! Cuts quads down to the cells where they show, since pixels are most of what a frame costs.

use std::ops::Range;

use macroquad::math::IVec2;

use super::cells::{CELL, Cells, Grid, cells_of};
use super::list::{DrawList, Run, Special};
use super::quad::Quad;
use crate::geometry::Area;

/// How a run is treated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cut {
    /// Drawn as it is.
    Whole,
    /// Drawn only where it has ink and nothing hides it.
    Trimmed,
    /// Trimmed, and it hides what is beneath its solid cells.
    Hiding,
}

/// Stands for all of a run's own quads, to spare copying them.
const WHOLE: Range<usize> = usize::MAX..usize::MAX;

#[derive(Default)]
pub(crate) struct Trimmer {
    /// Where nothing need be drawn. The caller sets it up; trimming adds what the runs hide.
    pub hidden: Cells,
    /// Whether a stroked run is drawn with its stroke, as it is in a picture and not in a mask.
    with_strokes: bool,
    shown: Cells,
    kept: Vec<Quad>,
    /// Each run's part of `kept`, topmost first.
    parts: Vec<Range<usize>>,
}

impl Trimmer {
    pub fn for_pictures() -> Self {
        Self { with_strokes: true, ..Self::default() }
    }

    /// Starts with all of `area` hidden but for `wanted`.
    pub fn show_only(&mut self, wanted: Grid, area: Area) {
        self.hidden.copy(wanted, cells_of(area));
        self.hidden.invert();
    }

    /// Works out what shows of the runs of `list` whose indices are in `order`, bottom first. Each piece of a quad may
    /// take in `slack` cells where it does not.
    pub fn trim(&mut self, list: &DrawList, order: &[u32], slack: u32, cut: impl Fn(&Run) -> Cut) {
        self.kept.clear();
        self.parts.clear();
        let mut hides_any = !self.hidden.is_empty();
        for run in order.iter().rev().map(|&index| &list.runs[index as usize]) {
            let (start, cut) = (self.kept.len(), cut(run));
            let (quads, overhang) = self.quads_of(list, run);
            match run.extra.stamp {
                Some(stamp) if cut != Cut::Whole => {
                    let (ink, spread) = (list.stamps.ink(stamp), (overhang / CELL as f32).ceil() as i32);
                    self.shown.copy(ink, ink.area.intersection(self.hidden.grid().area).grown(spread));
                    self.shown.spread(IVec2::splat(spread));
                    self.shown.remove(self.hidden.grid());
                    self.shown.rectangles(slack, |area| quads[0].clip(area.bounds(), |part| self.kept.push(part)));
                    if cut == Cut::Hiding {
                        self.hidden.add(list.stamps.solid(stamp));
                        hides_any = true;
                    }
                }
                None if cut != Cut::Whole && hides_any => {
                    self.kept.extend(quads.iter().filter(|quad| !self.hidden.covers(cells_of(quad.bounds().pixels()))));
                }
                _ => {
                    self.parts.push(WHOLE);
                    continue;
                }
            }
            self.parts.push(start..self.kept.len());
        }
    }

    /// A run's quads, and how far they draw outside its art.
    fn quads_of<'a>(&self, list: &'a DrawList, run: &Run) -> (&'a [Quad], f32) {
        match list.special(run) {
            Some(Special::Stroke(stroke)) if self.with_strokes => (std::slice::from_ref(&stroke.quad), stroke.overhang),
            _ => (&list.quads[run.quads.clone()], 0.0),
        }
    }

    /// Whether the last [`Self::trim`] left every run as it was.
    pub fn changed_nothing(&self) -> bool {
        self.parts.iter().all(|part| *part == WHOLE)
    }

    /// After [`Self::trim`] with the same `order`: each run, with what is left of it.
    pub fn trimmed<'a>(
        &'a self,
        list: &'a DrawList,
        order: &'a [u32],
    ) -> impl Iterator<Item = (&'a Run, &'a [Quad])> + Clone {
        order.iter().zip(self.parts.iter().rev()).map(|(&index, part)| {
            let run = &list.runs[index as usize];
            (run, if *part == WHOLE { self.quads_of(list, run).0 } else { &self.kept[part.clone()] })
        })
    }
}
