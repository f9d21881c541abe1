//! Loads open scenes on a thread of its own, so that typing never waits for it, and publishes their mistakes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams,
    TextEdit, Uri, WorkspaceEdit,
};

use super::text::{Text, uri_of};
use super::tree;
use super::typed::Slot;
use super::{Document, Documents};
use crate::assets::{Caches, Files, tidy};
use crate::error::{self, Error, Location, Severity};
use crate::format::tooling::check;
use crate::scene::Scene;

/// Marks the related place of a mistake that is in another file.
const ELSEWHERE: &str = "the mistake is here";

/// Asks for every open scene to be checked, since any of them may use the file that changed.
pub struct Job {
    pub documents: Documents,
    /// Checked first.
    pub changed: PathBuf,
    /// Whether files on the disk may have changed, so that shaders are compiled again.
    pub is_saved: bool,
}

pub struct Checker<'a> {
    caches: Caches,
    compile_shaders: &'a mut dyn FnMut(&Scene) -> error::Result<()>,
    /// For each scene whose shaders have been compiled since the last save, what was wrong with them.
    shader_errors: BTreeMap<PathBuf, Option<Error>>,
}

impl<'a> Checker<'a> {
    pub fn new(compile_shaders: &'a mut dyn FnMut(&Scene) -> error::Result<()>) -> Self {
        Self { caches: Caches::default(), compile_shaders, shader_errors: BTreeMap::new() }
    }

    /// Runs until the sender of `jobs` is dropped. Of the jobs that are waiting, only the latest is done.
    pub fn run(&mut self, jobs: &Receiver<Job>, publish: impl Fn(PublishDiagnosticsParams)) {
        let mut published = BTreeMap::<PathBuf, Uri>::new();
        while let Ok(first) = jobs.recv() {
            let job = jobs
                .try_iter()
                .fold(first, |earlier, later| Job { is_saved: earlier.is_saved || later.is_saved, ..later });
            if job.is_saved {
                self.shader_errors.clear();
            }
            let mut scenes: Vec<_> =
                job.documents.open.iter().filter(|(_, document)| is_scene(&document.text)).collect();
            scenes.sort_by_key(|(path, _)| **path != job.changed);
            let now = scenes.iter().map(|&(path, document)| (path.clone(), document.uri.clone())).collect();
            for (_, uri) in
                std::mem::replace(&mut published, now).into_iter().filter(|(path, _)| !published.contains_key(path))
            {
                publish(PublishDiagnosticsParams::new(uri, Vec::new(), None));
            }
            for (path, document) in scenes {
                let diagnostics = self.check(path, document, &job.documents);
                publish(PublishDiagnosticsParams::new(document.uri.clone(), diagnostics, Some(document.version)));
            }
        }
    }

    fn check(&mut self, path: &Path, document: &Document, documents: &Documents) -> Vec<Diagnostic> {
        let mut files = Files::default();
        for (path, open) in &documents.open {
            files.insert(path, open.text.as_str().as_bytes().to_vec());
        }
        let (scene, outcome) = check(path, &mut files, &mut self.caches);
        if scene.nodes().next().is_some() {
            documents
                .set_loaded_names(path, scene.nodes().filter_map(|id| scene.name(id)).map(str::to_owned).collect());
        }
        let (warnings, error) = match outcome {
            Ok(warnings) if scene.materials().next().is_some() => {
                let compiled = self.shader_errors.entry(path.to_owned());
                (warnings, compiled.or_insert_with(|| (self.compile_shaders)(&scene).err()).clone())
            }
            Ok(warnings) => (warnings, None),
            Err(error) => (Vec::new(), Some(error)),
        };
        let start = Location { file: path.to_owned(), line: 1, column: 1 };
        let errors = match error {
            Some(Error::Invalid(all)) => all,
            other => Vec::from_iter(other.map(|error| error::Diagnostic::new(start, "", &error.to_string()))),
        };
        errors.iter().chain(&warnings).map(|found| convert(found, path, &document.text)).collect()
    }
}

/// A prefab's file is checked through the scenes that use it, since only they declare its layers and materials.
fn is_scene(text: &Text) -> bool {
    let outline = tree::parse_near(text.as_str(), Some(0));
    outline.is_some_and(|document| Slot::root(&document).is_some_and(|root| !root.is_node()))
}

/// A mistake in another file is shown at the place in this one that leads to it.
fn convert(found: &error::Diagnostic, path: &Path, text: &Text) -> Diagnostic {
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
