//! Collects the warnings about one map.

use crate::error::{Diagnostic, Error, Severity};

/// Keeps only the first few, since one deleted tile may have been in every cell.
#[derive(Default)]
pub(super) struct Warnings(pub Vec<Diagnostic>);

impl Warnings {
    /// `located` gives the warning as an error with a place. It is not called once there are enough.
    pub fn add(&mut self, located: impl FnOnce() -> Error) {
        const MOST: usize = 10;
        if self.0.len() < MOST
            && let Error::Invalid(all) = located()
        {
            self.0.extend(all.into_iter().map(|warning| warning.with_severity(Severity::Warning)));
        }
    }
}
