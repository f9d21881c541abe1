//! Gathers the mistakes of one load, so that independent ones are told together.

use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::source::{Sources, Spot};
use crate::error::{Diagnostic, Error, Result};
use crate::limits;

#[derive(Default)]
pub(super) struct Report {
    pub sources: Sources,
    /// Where each prefab that is being resolved was named, outermost first.
    pub through: Vec<Spot>,
    /// Each with the place in the scene file that leads to it, by which they are ordered.
    found: Vec<(Spot, Diagnostic)>,
    blamed: FxHashSet<Spot>,
    repeats: usize,
}

impl Report {
    /// Records a mistake, unless one is already known at `spot`. Always `None`, for the caller to return.
    pub fn refuse<T>(&mut self, spot: Spot, message: impl Display) -> Option<T> {
        if self.is_news(spot) {
            let diagnostic = self.sources.diagnostic(&self.sources.origin(spot), &message.to_string());
            self.push(spot, diagnostic);
        }
        None
    }

    /// The value in `result`, or else a mistake at `spot`.
    pub fn check<T>(&mut self, spot: Spot, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            // These have their own places, in the file that `spot` names.
            Err(Error::Invalid(inner)) if self.is_news(spot) => {
                for mut diagnostic in inner {
                    diagnostic.through.push(self.sources.origin(spot).location());
                    self.push(spot, diagnostic);
                }
            }
            Err(error) => return self.refuse(spot, error),
        }
        None
    }

    fn is_news(&mut self, spot: Spot) -> bool {
        let news = self.found.len() < limits::DIAGNOSTICS && self.blamed.insert(spot);
        self.repeats += usize::from(!news);
        news
    }

    fn push(&mut self, spot: Spot, mut diagnostic: Diagnostic) {
        diagnostic.through.extend(self.through.iter().rev().map(|&used| self.sources.origin(used).location()));
        self.found.push((self.through.first().copied().unwrap_or(spot), diagnostic));
    }

    pub fn is_clean(&self) -> bool {
        self.found.is_empty()
    }

    /// Whether looking for more would only keep the author waiting.
    pub fn has_enough(&self) -> bool {
        const MOST_REPEATS: usize = 1000;
        self.found.len() >= limits::DIAGNOSTICS || self.repeats >= MOST_REPEATS
    }

    /// Fails with all that has been recorded, in the order of the scene file.
    pub fn verdict(&mut self) -> Result<()> {
        if self.is_clean() {
            return Ok(());
        }
        self.found.sort_by_key(|(spot, _)| *spot);
        Err(Error::Invalid(self.found.drain(..).map(|(_, diagnostic)| diagnostic).collect()))
    }
}
