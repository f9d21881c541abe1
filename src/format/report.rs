//! Collects the errors of one load, so that independent ones are reported together.

use std::fmt::Display;

use rustc_hash::FxHashSet;

use super::source::{SourcePos, Sources};
use crate::error::{Diagnostic, Error, Result};
use crate::limits;
use crate::sorting;

#[derive(Default)]
pub(super) struct Report {
    pub sources: Sources,
    /// Where each prefab that is being resolved was named, outermost first.
    pub through: Vec<SourcePos>,
    /// Each with the place in the scene file that leads to it, by which they are ordered.
    found: Vec<(SourcePos, Diagnostic)>,
    reported: FxHashSet<SourcePos>,
    repeats: usize,
}

impl Report {
    /// Records a mistake, unless one is already known at `pos`. Always `None`, for the caller to return.
    pub fn refuse<T>(&mut self, pos: SourcePos, message: impl Display) -> Option<T> {
        if self.is_new(pos) {
            let diagnostic = self.sources.diagnostic(&self.sources.origin(pos), &message.to_string());
            self.push(pos, diagnostic);
        }
        None
    }

    /// The value in `result`, or else a mistake at `pos`.
    pub fn check<T>(&mut self, pos: SourcePos, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            // These have their own places, in the file that `pos` names.
            Err(Error::Invalid(inner)) if self.is_new(pos) => {
                for mut diagnostic in inner {
                    diagnostic.through.push(self.sources.origin(pos).location());
                    self.push(pos, diagnostic);
                }
            }
            Err(error) => return self.refuse(pos, error),
        }
        None
    }

    fn is_new(&mut self, pos: SourcePos) -> bool {
        let new = self.found.len() < limits::DIAGNOSTICS && self.reported.insert(pos);
        self.repeats += usize::from(!new);
        new
    }

    fn push(&mut self, pos: SourcePos, mut diagnostic: Diagnostic) {
        let outermost = self.through.first().copied().unwrap_or(pos);
        let chain: Vec<_> = self.through.iter().rev().copied().chain(self.sources.includes(outermost)).collect();
        diagnostic.through.extend(chain.iter().map(|&used| self.sources.origin(used).location()));
        self.found.push((chain.last().copied().unwrap_or(pos), diagnostic));
    }

    pub fn is_clean(&self) -> bool {
        self.found.is_empty()
    }

    /// Whether there are so many errors that the load should stop early.
    pub fn is_full(&self) -> bool {
        const MOST_REPEATS: usize = 1000;
        self.found.len() >= limits::DIAGNOSTICS || self.repeats >= MOST_REPEATS
    }

    /// Fails with all that has been recorded, in the order of the scene file.
    pub fn finish(&mut self) -> Result<()> {
        if self.is_clean() {
            return Ok(());
        }
        sorting::sort_by_key(&mut self.found, |(pos, _)| *pos);
        Err(Error::Invalid(self.found.drain(..).map(|(_, diagnostic)| diagnostic).collect()))
    }
}
