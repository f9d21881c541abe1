//! Keeps a small file from asking for a great deal of memory or time.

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

    #[cfg(any(feature = "aseprite", feature = "atlas-json", feature = "tiled"))]
    pub fn of_pixels() -> Self {
        Self::new(crate::limits::IMPORTED_PIXELS, "pixels made from one file")
    }

    /// Call before doing the work.
    pub fn spend(&mut self, amount: u64) -> Result<(), String> {
        let over = || format!("this is over the limit of {} {}", self.limit, self.what);
        self.left = self.left.checked_sub(amount).ok_or_else(over)?;
        Ok(())
    }
}
