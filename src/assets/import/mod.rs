//! Reads what artists' tools save.

use std::path::Path;

use super::{Assets, Sheet};
use crate::error::{Error, Result};

pub(super) fn sheet(_assets: &mut Assets, path: &Path) -> Result<Sheet> {
    Err(Error::file(path, "atlases are not read"))
}

/// If `bytes` are in a well-known format that limn2d does not read: its name, and what to export instead.
pub(super) fn unread_format(bytes: &[u8]) -> Option<&'static str> {
    bytes.starts_with(b"8BPS").then_some("this is a Photoshop (PSD) file; export it as PNG")
}
