//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

/// Writes a temporary file and renames it. A link stays a link, and a file keeps its permissions.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_added_extension("saving");
    let fill = |mut file: File| {
        path.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(bytes)?;
        file.sync_all()
    };
    let written = File::create(&draft).and_then(fill).and_then(|()| fs::rename(&draft, &path));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}
