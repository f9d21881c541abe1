//! A document's text, and positions in it as editors count them: lines, and UTF-16 units within a line.

use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{Position, TextDocumentContentChangeEvent, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::assets::tidy;

#[derive(Clone)]
pub struct Text {
    string: String,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn new(string: String) -> Self {
        let ends_a_line = |&(at, end): &(usize, &str)| end == "\n" || !string[at + 1..].starts_with('\n');
        let starts = string.match_indices(['\n', '\r']).filter(ends_a_line).map(|(at, _)| at + 1);
        Self { line_starts: [0].into_iter().chain(starts).collect(), string }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub fn apply(&mut self, change: TextDocumentContentChangeEvent) {
        let Some(range) = change.range else { return *self = Self::new(change.text) };
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        self.string.replace_range(start..end.max(start), &change.text);
        *self = Self::new(std::mem::take(&mut self.string));
    }

    /// Where a line starts, and its text. Past the last line, the end of the text.
    fn line(&self, index: usize) -> (usize, &str) {
        let [start, end] =
            [index, index + 1].map(|index| self.line_starts.get(index).copied().unwrap_or(self.string.len()));
        (start, self.string[start..end].trim_end_matches(['\n', '\r']))
    }

    /// In bytes. A position past the end of its line is taken as that end.
    pub fn offset(&self, position: Position) -> usize {
        let ((start, line), mut units) = (self.line(position.line as usize), 0);
        let reached = line.char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units > position.character as usize
        });
        start + reached.map_or(line.len(), |(at, _)| at)
    }

    /// From a line and a column in characters, both counted from 1, as in a diagnostic.
    pub fn offset_of_column(&self, line: usize, column: usize) -> usize {
        let (start, line) = self.line(line.saturating_sub(1));
        start + line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.string[self.line_starts[line]..offset];
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position::new(line as u32, units as u32)
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}

/// The tidy path of a document's file. One that has never been saved is taken to be in the working folder.
pub fn path_of(uri: &Uri) -> PathBuf {
    let Some(encoded) = uri.as_str().strip_prefix("file://") else {
        return uri.as_str().replace(['/', ':'], "_").into();
    };
    let path = percent_decode_str(encoded).decode_utf8_lossy();
    let path: PathBuf = match path.strip_prefix('/') {
        Some(from_the_drive) if cfg!(windows) => from_the_drive.into(),
        Some(_) => path.as_ref().into(),
        None => format!("//{path}").into(),
    };
    tidy(&path)
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');
    let path = tidy(&std::path::absolute(path).ok()?).to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let root = path.strip_prefix("//").map_or_else(|| format!("/{}", path.trim_start_matches('/')), str::to_owned);
    format!("file://{}", utf8_percent_encode(&root, ESCAPED)).parse().ok()
}
