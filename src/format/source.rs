//! The texts that one load has read, and places in them.

use std::path::Path;
use std::sync::Arc;

use crate::error::Diagnostic;
use crate::scene::Origin;

/// A place in one of the [`Sources`]. The default is the start of the scene file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SourcePos {
    pub source: u32,
    /// In bytes.
    pub offset: u32,
}

/// Bytes between index entries. Counting on from the nearest keeps lookups cheap even in a file of one enormous line.
const STRIDE: usize = 32;

#[derive(Default)]
pub(super) struct Sources(Vec<Source>);

struct Source {
    path: Arc<Path>,
    text: String,
    /// The line and column at every [`STRIDE`]th byte.
    index: Vec<(u32, u32)>,
    /// For a scene that another includes, where that names it.
    included_at: Option<SourcePos>,
}

impl Sources {
    /// Returns the `source` number for positions in `text`.
    pub fn add(&mut self, path: &Path, text: String) -> u32 {
        let mut index = vec![(1, 1)];
        for chunk in text.as_bytes().chunks(STRIDE) {
            index.push(advance(index[index.len() - 1], chunk));
        }
        self.0.push(Source { path: path.into(), text, index, included_at: None });
        self.last()
    }

    /// Like [`Self::add`], for a scene that is included at `pos`.
    pub fn add_included(&mut self, path: &Path, text: String, pos: SourcePos) -> u32 {
        let source = self.add(path, text);
        self.0[source as usize].included_at = Some(pos);
        source
    }

    /// The `include` entries that lead to the file of `pos`, innermost first.
    pub fn includes(&self, pos: SourcePos) -> impl Iterator<Item = SourcePos> {
        std::iter::successors(Some(pos), |pos| self.0[pos.source as usize].included_at).skip(1)
    }

    /// The number of the text last added.
    pub fn last(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    pub fn text(&self, source: u32) -> &str {
        &self.0[source as usize].text
    }

    pub fn path(&self, pos: SourcePos) -> &Path {
        &self.0[pos.source as usize].path
    }

    pub fn origin(&self, pos: SourcePos) -> Origin {
        let (Source { path, text, index, .. }, offset) = (&self.0[pos.source as usize], pos.offset as usize);
        let (line, column) = advance(index[offset / STRIDE], &text.as_bytes()[offset - offset % STRIDE..offset]);
        Origin { file: Arc::clone(path), line, column }
    }

    /// An error at `origin`, with its line if that is in one of these texts.
    pub fn diagnostic(&self, origin: &Origin, message: &str) -> Diagnostic {
        let source = self.0.iter().find(|source| source.path == origin.file);
        let line = source.and_then(|source| source.text.split('\n').nth(origin.line as usize - 1));
        Diagnostic::new(origin.location(), line.unwrap_or_default(), message)
    }
}

/// The line and column after `bytes`, from those before.
fn advance(from: (u32, u32), bytes: &[u8]) -> (u32, u32) {
    let starts_a_character = |byte: u8| byte & 0xC0 != 0x80;
    bytes.iter().fold(from, |(line, column), &byte| match byte {
        b'\n' => (line + 1, 1),
        _ => (line, column + u32::from(starts_a_character(byte))),
    })
}
