//! Loads open scenes on a thread of its own, so that typing never waits for it, and publishes their mistakes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use lsp_types::{PublishDiagnosticsParams, Uri};

use super::diagnostics::convert;
use super::documents::{Document, Documents};
use super::text::Text;
use super::tree::{self, Detail};
use super::typed::Slot;
use crate::assets::{Caches, tidy};
use crate::error::{Diagnostic, Result};
use crate::format::tooling::check;
use crate::scene::{NodeId, Scene};

pub struct Job {
    pub documents: Documents,
    /// The document that was opened, edited or closed. `None` if any file on the disk may have changed.
    pub changed: Option<PathBuf>,
}

pub struct Checker<'a> {
    caches: Caches,
    compile_shaders: &'a mut dyn FnMut(&Scene) -> Result<()>,
    /// For each open scene, its shaders as they were last compiled.
    compiled: BTreeMap<PathBuf, Compiled>,
    /// For each open scene, its last load.
    loads: BTreeMap<PathBuf, Load>,
}

struct Compiled {
    /// Each shader's file and text.
    sources: Vec<(PathBuf, String)>,
    outcome: Result<()>,
}

struct Load {
    /// All that it asked for, the scene's own file too.
    files: BTreeSet<PathBuf>,
    found: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    pub fn new(compile_shaders: &'a mut dyn FnMut(&Scene) -> Result<()>) -> Self {
        Self { caches: Caches::default(), compile_shaders, compiled: BTreeMap::new(), loads: BTreeMap::new() }
    }

    /// Runs until the sender of `jobs` is dropped. Jobs that are waiting are done as one.
    pub fn run(&mut self, jobs: &Receiver<Job>, publish: impl Fn(PublishDiagnosticsParams)) {
        let mut published = BTreeMap::<PathBuf, Uri>::new();
        while let Ok(first) = jobs.recv() {
            let mut documents = Documents::default();
            for job in [first].into_iter().chain(jobs.try_iter()) {
                self.loads.retain(|_, load| job.changed.as_ref().is_some_and(|path| !load.files.contains(path)));
                documents = job.documents;
            }
            self.compiled.retain(|path, _| documents.open.contains_key(path));
            for (path, document) in &documents.open {
                if !self.loads.contains_key(path) && is_scene(&document.text) {
                    let load = self.load(path, &documents);
                    self.loads.insert(path.clone(), load);
                }
            }

            let mut stale = std::mem::take(&mut published);
            for (path, document) in &documents.open {
                let Some(diagnostics) = self.diagnostics(path, document) else { continue };
                publish(PublishDiagnosticsParams::new(document.uri.clone(), diagnostics, Some(document.version)));
                published.insert(path.clone(), document.uri.clone());
                stale.remove(path);
            }
            stale.into_values().for_each(|uri| publish(PublishDiagnosticsParams::new(uri, Vec::new(), None)));
        }
    }

    fn load(&mut self, path: &Path, documents: &Documents) -> Load {
        let compile_if_changed = |scene: &Scene| {
            let shaders = scene.materials().map(|material| &material.0.shader);
            let sources: Vec<_> = shaders.map(|shader| (shader.path.clone(), shader.source.clone())).collect();
            if sources.is_empty() {
                return Ok(());
            }
            if self.compiled.get(path).is_none_or(|last| last.sources != sources) {
                self.compiled.insert(path.to_owned(), Compiled { sources, outcome: (self.compile_shaders)(scene) });
            }
            self.compiled[path].outcome.clone()
        };
        let mut files = documents.as_files();
        let (scene, found) = check(path, &mut files, &mut self.caches, compile_if_changed);
        if scene.nodes().next().is_some() {
            let is_from_elsewhere = |&id: &NodeId| scene.source(id).is_none_or(|place| place.file != path);
            let names = scene.nodes().filter(is_from_elsewhere).filter_map(|id| scene.name(id));
            documents.set_loaded_names(path, names.map(str::to_owned).collect());
        }
        Load { files: files.requested().map(tidy).collect(), found }
    }

    /// `None` if no load has read the document.
    ///
    /// A prefab's file or an included scene may rely on layers and nodes that only its users declare. So a file that
    /// other open scenes use gets the mistakes that they find in it, and not those of its own load.
    fn diagnostics(&self, path: &Path, document: &Document) -> Option<Vec<lsp_types::Diagnostic>> {
        let mut users =
            self.loads.iter().filter(|(scene, load)| *scene != path && load.files.contains(path)).peekable();
        let found: Vec<_> = if users.peek().is_some() {
            let leads_here = |found: &&Diagnostic| {
                [&found.location].into_iter().chain(&found.through).any(|at| tidy(&at.file) == path)
            };
            let mut seen = BTreeSet::new();
            let all = users.flat_map(|(_, load)| &load.found).filter(leads_here);
            all.filter(|found| seen.insert((found.location.line, found.location.column, &found.message))).collect()
        } else {
            self.loads.get(path)?.found.iter().collect()
        };
        Some(found.into_iter().map(|found| convert(found, path, &document.text)).collect())
    }
}

fn is_scene(text: &Text) -> bool {
    let top_level = tree::parse(text.as_str(), Detail::Cursor(0));
    top_level.is_some_and(|document| Slot::root(&document).is_some_and(|root| !root.is_node()))
}
