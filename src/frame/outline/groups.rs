//! Splits an effect's bodies into the groups that each have a ring.

use std::ops::Range;

use super::measures::Measures;
use super::styles::Styles;
use super::{Job, fields};
use crate::frame::cells::{Cells, Grid, cells_of};
use crate::geometry::{Area, Bounds};
use crate::scene::Overlap;

const MOST_BODIES_FOR_ISLANDS: usize = 64;

/// How a group's ring is found. Each way has passes of its own, so that one dear group does not slow the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Fields {
        depth: i32,
    },
    ThinSearch,
    WideSearch,
    /// For widths that meet, or for `Separate` groups that would go different ways.
    MixedSearch,
}

pub(super) struct Group<'a> {
    /// Indices of runs, in the order that the mask takes them.
    pub runs: &'a [u32],
    /// How far its ring reaches.
    pub reach: i32,
    /// The pixels of the view that its ring may touch.
    pub shown: Area,
    /// Where the bodies of later groups hide it.
    pub hidden: Grid<'a>,
    pub mixes_widths: bool,
    pub way: Way,
}

struct Entry {
    runs: Range<usize>,
    reach: i32,
    shown: Area,
    hidden: Range<usize>,
    mixes_widths: bool,
    way: Way,
}

#[derive(Default)]
pub(super) struct Groups {
    /// Whether one group's body may lie over another's ring.
    pub overlap: bool,
    islands: Vec<Bounds>,
    runs: Vec<u32>,
    entries: Vec<Entry>,
    hidden_words: Vec<u64>,
    in_front: Cells,
    excerpt: Cells,
}

impl Groups {
    /// `field_depth` is `None` if no group can use fields.
    pub fn find(&mut self, job: &Job, styles: &Styles, measures: &Measures, field_depth: Option<i32>) {
        let separate = job.outline.overlap == Overlap::Separate;
        self.find_islands(if separate { &[] } else { &styles.bodies }, styles, measures);
        let island = |index: u32| self.islands.iter().position(|island| island.encloses(styles.bounds[index as usize]));
        let group =
            |index: &u32| if separate { job.run(*index).look.ring.0 as usize } else { island(*index).unwrap_or(0) };
        self.runs.clone_from(&styles.bodies);
        // Where bodies overlap, the widest ring is the one that shows, so its body goes on top in the mask.
        self.runs.sort_unstable_by_key(|index| (group(index), styles.of_run(*index).width_steps, *index));
        self.entries.clear();

        let mut start = 0;
        for members in self.runs.chunk_by(|a, b| group(a) == group(b)) {
            let [narrowest, widest] = [0, members.len() - 1].map(|end| styles.of_run(members[end]).width());

            let reach = measures.lengths.reach(widest);
            let bounds = members.iter().map(|&index| styles.bounds[index as usize]).fold(Bounds::EMPTY, Bounds::union);
            let shown = bounds.grown(reach as f32).intersection(job.view.area.bounds()).pixels();
            let mixes_widths = narrowest != widest;
            let way = match field_depth {
                Some(depth) if fields::suit(job, styles, &measures.lengths, members, shown) => Way::Fields { depth },
                _ if mixes_widths => Way::MixedSearch,
                _ if measures.lengths.spacing(widest) > 1 => Way::WideSearch,
                _ => Way::ThinSearch,
            };
            self.entries.push(Entry {
                runs: start..start + members.len(),
                reach,
                shown,
                hidden: 0..0,
                mixes_widths,
                way,
            });
            start += members.len();
        }
        self.entries.retain(|entry| !entry.shown.is_empty());
        self.entries.sort_unstable_by_key(|entry| self.runs[entry.runs.end - 1]);
        self.overlap = separate && self.entries.len() > 1;
        if self.overlap {
            // Their rings must be drawn in order, so they are all found the same way.
            if self.entries.iter().any(|entry| entry.way != self.entries[0].way) {
                self.entries.iter_mut().for_each(|entry| entry.way = Way::MixedSearch);
            }
            self.find_hidden(job);
        }
    }

    /// Merged rings that cannot meet may as well be found apart, which takes a smaller sheet than the whole view.
    fn find_islands(&mut self, bodies: &[u32], styles: &Styles, measures: &Measures) {
        self.islands.clear();
        if bodies.len() > MOST_BODIES_FOR_ISLANDS {
            return;
        }
        for &index in bodies {
            let mut island =
                styles.bounds[index as usize].grown(measures.lengths.reach(styles.of_run(index).width()) as f32 + 1.0);
            while let Some(met) = self.islands.iter().position(|other| other.overlaps(island)) {
                island = island.union(self.islands.swap_remove(met));
            }
            self.islands.push(island);
        }
        let with_margin = |island: Bounds| island.grown(measures.margin() as f32).area();
        let whole = self.islands.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        // Keeping styles apart saves far more than a sheet costs.
        if !measures.needs.many_styles
            && self.islands.iter().copied().map(with_margin).sum::<f32>() > with_margin(whole) / 2.0
        {
            self.islands.clear();
        }
    }

    /// Goes from front to back, gathering the solid cells of the runs drawn after each group.
    fn find_hidden(&mut self, job: &Job) {
        self.hidden_words.clear();
        self.in_front.reset(cells_of(job.view.area));
        for entry in self.entries.iter_mut().rev() {
            self.excerpt.copy(self.in_front.grid(), cells_of(entry.shown));
            let start = self.hidden_words.len();
            self.hidden_words.extend(self.excerpt.grid().words);
            entry.hidden = start..self.hidden_words.len();
            // Only the runs that follow on from each other are sure to come after every earlier group.
            let runs = &self.runs[entry.runs.clone()];
            let unbroken =
                runs.iter().rev().zip((0..=runs[runs.len() - 1]).rev()).take_while(|(run, next)| *run == next);
            for stamp in unbroken.filter_map(|(&run, _)| job.run(run).extra.stamp) {
                self.in_front.add(job.list.stamps.solid(stamp));
            }
        }
    }

    /// Rearmost first.
    pub fn iter(&self) -> impl Iterator<Item = Group<'_>> + Clone {
        self.entries.iter().map(|&Entry { ref runs, reach, shown, ref hidden, mixes_widths, way }| {
            let area = if hidden.is_empty() { Area::default() } else { cells_of(shown) };
            let hidden = Grid { area, words: &self.hidden_words[hidden.clone()] };
            Group { runs: &self.runs[runs.clone()], reach, shown, hidden, mixes_widths, way }
        })
    }
}
