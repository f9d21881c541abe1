//! Writes an output file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use limn2d::Files;

use crate::Result;
use crate::project::failure;

/// A checked path for an output file.
pub struct Output {
    /// As it was given.
    path: PathBuf,
    /// With links resolved, so that a link's target is replaced and not the link.
    real: PathBuf,
}

impl Output {
    /// Fails if `path` is one of the `files` that a scene has read, or plainly cannot be written.
    pub fn new(path: &Path, files: &Files) -> Result<Self> {
        let output = Self { path: path.to_owned(), real: path.canonicalize().unwrap_or(path.to_owned()) };
        if files.requested().any(|input| input.canonicalize().is_ok_and(|input| input == output.real)) {
            return Err(output.failure("the scene reads this file; choose another output"));
        }
        if path.is_dir() {
            return Err(output.failure("this is a folder"));
        }
        if !output.folder().is_dir() {
            return Err(output.failure("its folder does not exist"));
        }
        Ok(output)
    }

    /// Fills the file with what `produce` writes. Nothing appears in its folder until that has succeeded.
    pub fn write(&self, produce: impl FnOnce(&mut dyn Write) -> Result) -> Result {
        const MOST_IN_MEMORY: usize = 256 << 20;
        if !self.is_replaceable().map_err(|cause| self.failure(cause))? {
            return Err(self.failure("it exists and is not a PNG or a GIF; only a picture is replaced"));
        }
        let mut spool = BufWriter::new(tempfile::spooled_tempfile(MOST_IN_MEMORY));
        produce(&mut spool)?;
        spool.rewind().and_then(|()| self.replace(spool.get_mut())).map_err(|cause| self.failure(cause))
    }

    /// Whether nothing but a picture would be lost. It goes by the file's first bytes, whatever its name.
    fn is_replaceable(&self) -> io::Result<bool> {
        const SIGNATURES: [&[u8]; 3] = [b"\x89PNG\r\n", b"GIF87a", b"GIF89a"];
        let mut start = Vec::new();
        if self.real.is_file() {
            File::open(&self.real)?.take(6).read_to_end(&mut start)?;
        }
        Ok(start.is_empty() || SIGNATURES.contains(&start.as_slice()))
    }

    fn replace(&self, contents: &mut impl Read) -> io::Result<()> {
        let old = fs::metadata(&self.real).ok();
        // A pipe or a device must be written to, not replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return io::copy(contents, &mut File::create(&self.real)?).map(drop);
        }
        let mut temporary = tempfile::Builder::new().make_in(self.folder(), |path| File::create_new(path))?;
        io::copy(contents, &mut temporary)?;
        old.map_or(Ok(()), |old| temporary.as_file().set_permissions(old.permissions()))?;
        temporary.as_file().sync_all()?;
        Ok(temporary.persist(&self.real).map(drop)?)
    }

    fn folder(&self) -> PathBuf {
        Path::new(".").join(self.real.parent().unwrap_or(Path::new("")))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> crate::Failure {
        failure("write", &self.path, cause)
    }
}
