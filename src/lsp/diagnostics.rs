//! Takes the loader's errors and warnings; gives them as an editor shows them, and their quick fixes.

use std::path::Path;

use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, TextEdit, WorkspaceEdit,
};

use super::documents::Document;
use super::text::{Text, uri_of};
use crate::assets::tidy;
use crate::error::{self, Location, Severity};

/// Marks the related place of a mistake that is in another file.
const ELSEWHERE: &str = "the mistake is here";

/// A mistake in another file is shown at the place in this one that leads to it.
pub fn convert(found: &error::Diagnostic, path: &Path, text: &Text) -> Diagnostic {
    let is_here = |place: &&Location| tidy(&place.file) == path;
    let places = || [&found.location].into_iter().chain(&found.through);
    let offset = places().find(is_here).map_or(0, |place| text.offset_of_column(place.line, place.column));
    let related = places().filter(|place| !is_here(place)).filter_map(|place| {
        let at = lsp_types::Position::new(place.line.saturating_sub(1) as u32, place.column.saturating_sub(1) as u32);
        let location = lsp_types::Location::new(uri_of(&place.file)?, lsp_types::Range::new(at, at));
        let message = if *place == found.location { ELSEWHERE } else { "used here" };
        Some(DiagnosticRelatedInformation { location, message: message.to_owned() })
    });
    Diagnostic {
        range: text.range(offset..offset + token_length(&text.as_str()[offset..])),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        source: Some("limn2d".to_owned()),
        message: match is_here(&&found.location) {
            true => found.message.clone(),
            false => format!("{}: {}", found.location, found.message),
        },
        related_information: Some(related.collect()),
        ..Diagnostic::default()
    }
}

/// The length of the string, word or sign that `text` starts with.
fn token_length(text: &str) -> usize {
    let line = text.split(['\n', '\r']).next().unwrap_or_default();
    let length = match line.strip_prefix('"') {
        Some(content) => content.find('"').map(|end| end + 2),
        None => line.find(|c: char| c.is_whitespace() || "()[]{},:".contains(c)),
    };
    line.ceil_char_boundary(length.unwrap_or(line.len()).max(1))
}

/// Takes the suggestion in a message that ends in "did you mean ..?".
#[expect(clippy::mutable_key_type, reason = "the protocol's own map is keyed by `Uri`")]
pub fn quick_fix(document: &Document, diagnostic: &Diagnostic) -> Option<CodeAction> {
    let is_elsewhere = |related: &DiagnosticRelatedInformation| related.message == ELSEWHERE;
    if diagnostic.related_information.iter().flatten().any(is_elsewhere) {
        return None;
    }
    let (_, suggestion) = diagnostic.message.rsplit_once("did you mean \"")?;
    let (meant, _) = suggestion.rsplit_once("\"?")?;
    let (start, end) = (document.text.offset(diagnostic.range.start), document.text.offset(diagnostic.range.end));
    let written = document.text.as_str().get(start..end)?;
    let name = written.trim_matches('"');
    // In a path the suggestion is for one folder or for the file: whichever is most like it without being it.
    let is_path = !diagnostic.message.starts_with("unknown ");
    let parts = name.split(|c| is_path && matches!(c, '/' | '\\')).filter(|part| *part != meant);
    let wrong = parts.min_by_key(|part| strsim::osa_distance(&part.to_lowercase(), &meant.to_lowercase()))?;
    let at = start + (wrong.as_ptr().addr() - written.as_ptr().addr());
    let edit = TextEdit::new(document.text.range(at..at + wrong.len()), meant.to_owned());
    let changes = [(document.uri.clone(), vec![edit])].into();
    Some(CodeAction {
        title: format!("Change to \"{meant}\""),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostic.clone()]),
        edit: Some(WorkspaceEdit::new(changes)),
        is_preferred: Some(true),
        ..CodeAction::default()
    })
}
