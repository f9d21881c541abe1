//! The files that the editor has open.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use lsp_types::{Position, TextDocumentPositionParams, Uri};

use super::names::File;
use super::text::{Text, path_of};
use super::tree::{self, Detail};
use super::typed::Slot;
use crate::assets::{Files, tidy};

#[derive(Clone)]
pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<Text>,
}

/// A clone is a cheap snapshot.
#[derive(Clone, Default)]
pub struct Documents {
    /// By [`path_of`] their URIs.
    pub open: BTreeMap<PathBuf, Document>,
    /// For each scene, the names of the nodes that its last load took from other files. All clones share these.
    loaded_names: Arc<Mutex<BTreeMap<PathBuf, BTreeSet<String>>>>,
}

impl Documents {
    /// The file as it is in the editor or, if it is not open, on the disk.
    pub fn text_of(&self, path: &Path) -> Option<Arc<Text>> {
        let open = self.open.get(&tidy(path)).map(|document| Arc::clone(&document.text));
        open.or_else(|| Some(Text::new(Files::default().read_text(path).ok()?).into()))
    }

    /// Files for a load, in which the editor's text takes the place of what is on the disk.
    pub fn as_files(&self) -> Files {
        let mut files = Files::default();
        for (path, document) in &self.open {
            files.insert(path, document.text.as_str().as_bytes().to_vec());
        }
        files
    }

    pub fn loaded_names(&self, scene: &Path) -> BTreeSet<String> {
        self.loaded_names.lock().unwrap_or_else(PoisonError::into_inner).get(scene).cloned().unwrap_or_default()
    }

    pub fn set_loaded_names(&self, scene: &Path, names: BTreeSet<String>) {
        self.loaded_names.lock().unwrap_or_else(PoisonError::into_inner).insert(scene.to_owned(), names);
    }

    /// Runs `work` on the whole of an open document, if that is a scene or a prefab's file.
    pub fn parsed<T>(&self, uri: &Uri, work: impl FnOnce(&File) -> T) -> Option<T> {
        self.parsed_near(uri, None, work)
    }

    /// Like [`Self::parsed`], but only the nodes round the cursor are parsed. `work` also gets the cursor's offset.
    pub fn at_cursor<T>(
        &self,
        at: &TextDocumentPositionParams,
        work: impl FnOnce(&File, usize) -> Option<T>,
    ) -> Option<T> {
        self.parsed_near(&at.text_document.uri, Some(at.position), |file| work(file, file.text.offset(at.position)))?
    }

    fn parsed_near<T>(&self, uri: &Uri, cursor: Option<Position>, work: impl FnOnce(&File) -> T) -> Option<T> {
        let (path, document) = self.open.get_key_value(&path_of(uri))?;
        let detail = cursor.map_or(Detail::All, |cursor| Detail::Cursor(document.text.offset(cursor)));
        let tree = tree::parse(document.text.as_str(), detail)?;
        Some(work(&File { path, text: &document.text, root: Slot::root(&tree)? }))
    }
}
