//! Keeps a small file from asking for a great deal of memory or time.

use crate::limits;

/// What is left of a limit.
pub(super) struct Budget {
    left: u64,
    limit: u64,
    what: &'static str,
}

impl Budget {
    pub fn new(limit: u64, what: &'static str) -> Self {
        Self { left: limit, limit, what }
    }

    pub fn of_pixels() -> Self {
        Self::new(limits::IMPORTED_PIXELS, "pixels made from one file")
    }

    /// Call before doing the work.
    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        let over = || format!("this is over the limit of {} {}", self.limit, self.what);
        self.left = self.left.checked_sub(amount).ok_or_else(over)?;
        Ok(())
    }
}
