//! Where a browser keeps saved values: in `localStorage`, through the page's `devices.js`.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

const MISSING: isize = -1;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Copies as much of the item as there is room for. Gives its length, [`MISSING`], or less on a failure.
    fn limn2d_read_item(key: *const u8, key_length: usize, room: *mut u8, room_length: usize) -> isize;
    /// Null text removes the item. Returns whether it worked.
    fn limn2d_write_item(key: *const u8, key_length: usize, text: *const u8, text_length: usize) -> bool;
}

pub fn home() -> Result<PathBuf> {
    Ok(PathBuf::new())
}

pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let (key, mut bytes) = (path.to_string_lossy(), Vec::new());
    loop {
        // SAFETY: the page reads and writes only within these two slices.
        match unsafe { limn2d_read_item(key.as_ptr(), key.len(), bytes.as_mut_ptr(), bytes.len()) } {
            MISSING => return Ok(None),
            ..MISSING => return Err(refused(path)),
            length if length as usize == bytes.len() => return Ok(Some(bytes)),
            length => bytes.resize(length as usize, 0),
        }
    }
}

/// The right to write. It needs no lock, since the browser replaces an item whole.
pub struct Writer;

impl Writer {
    pub fn lock(_: &Path) -> Result<Self> {
        Ok(Self)
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        put(path, Some(bytes))
    }

    pub fn remove(&self, path: &Path) -> Result<()> {
        put(path, None)
    }
}

fn put(path: &Path, bytes: Option<&[u8]>) -> Result<()> {
    let key = path.to_string_lossy();
    let (text, length) = bytes.map_or((std::ptr::null(), 0), |bytes| (bytes.as_ptr(), bytes.len()));
    // SAFETY: the page only reads these two slices.
    let worked = unsafe { limn2d_write_item(key.as_ptr(), key.len(), text, length) };
    if worked { Ok(()) } else { Err(refused(path)) }
}

fn refused(path: &Path) -> Error {
    Error::file(path, "the browser's storage is full or turned off")
}
