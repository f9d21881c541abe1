//! Clocks, and the choice of rows.

use std::time::Instant;

use limn2d::{NodeId, Scene};

pub struct Filter(pub Vec<String>);

impl Filter {
    pub fn wants(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|word| name.contains(word))
    }
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// Times of one piece of work, after the first few, which fill caches and compile shaders.
#[derive(Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    const WARM_UP: usize = 3;

    pub fn add(&mut self, milliseconds: f64) {
        self.0.push(milliseconds);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn are_enough(&self) -> bool {
        let timed = self.0.get(Self::WARM_UP..).unwrap_or_default();
        timed.len() >= 400 || timed.len() >= 7 && timed.iter().sum::<f64>() > 700.0
    }

    pub fn median(&self) -> f64 {
        let mut timed = self.0[Self::WARM_UP..].to_vec();
        timed.sort_by(f64::total_cmp);
        timed[timed.len() / 2]
    }
}

/// The median of what `sample` gives, which is told how many came before.
pub fn median(mut sample: impl FnMut(usize) -> f64) -> f64 {
    let mut samples = Samples::default();
    while !samples.are_enough() {
        samples.add(sample(samples.count()));
    }
    samples.median()
}

/// Moves nodes a pixel, right on even frames and back on odd ones.
pub fn jiggle(scene: &mut Scene, ids: &[NodeId], frame: usize) {
    let step = if frame.is_multiple_of(2) { 1.0 } else { -1.0 };
    ids.iter().for_each(|&id| scene[id].position.x += step);
}
