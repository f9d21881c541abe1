//! Parses JSON with errors that name the file, line and column.

use std::path::Path;

use serde::Deserialize;

use crate::error::{Error, Result};

/// `text` is the content of the file at `path`.
pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str, path: &Path) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let (line, bytes, message) = (error.line(), error.column(), error.to_string());
        let line_text = text.split('\n').nth(line.saturating_sub(1)).unwrap_or_default();
        let column = line_text.char_indices().take_while(|(at, _)| *at < bytes).count().max(1);
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::at(path, text, line, column, if error.is_eof() { "the file is cut short" } else { cause })
    })
}
