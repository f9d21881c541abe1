//! Finds what a scene declares, in its own text and in the scenes that it includes.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::documents::Documents;
use super::text::Text;
use super::tree::{self, Detail, Value};
use super::typed::Slot;
use crate::assets::{beside, tidy};
use crate::limits;

/// The kinds of thing that a scene names in one place and refers to in another.
#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Layer,
    Prefab,
    Material,
    Target,
    Node,
}

impl Namespace {
    /// What a string in `slot` refers to.
    pub fn of(slot: Slot) -> Option<Self> {
        match (slot.section, slot.field) {
            ("Scene", _) | ("Camera", "target") => None,
            (_, "layers" | "shadows") => Some(Self::Layer),
            (_, "prefab") => Some(Self::Prefab),
            (_, "material" | "Shader") => Some(Self::Material),
            (_, "target" | "Target") => Some(Self::Target),
            (_, "node") => Some(Self::Node),
            _ => None,
        }
    }

    /// The strings in one file that declare a name.
    fn declarations<'t>(self, root: Slot<'t>) -> Vec<&'t Value<'t>> {
        let field = |name| root.value.and_then(|scene| scene.field(name)).filter(|_| !root.is_node()).into_iter();
        let keys = |name| field(name).flat_map(Value::entries).filter_map(|entry| entry.key.as_ref()).collect();
        match self {
            Self::Layer => field("layers").flat_map(Value::items).collect(),
            Self::Prefab => keys("prefabs"),
            Self::Material => keys("materials"),
            Self::Target => {
                field("cameras").flat_map(Value::items).filter_map(|camera| camera.field("target")).collect()
            }
            Self::Node => {
                let (mut pending, mut names) = (Vec::from_iter(field("prefabs").chain(field("nodes"))), Vec::new());
                while let Some(list) = pending.pop() {
                    names.extend(list.items().filter_map(|node| node.field("name")));
                    pending.extend(list.items().filter_map(|node| node.field("children")));
                }
                names
            }
        }
    }
}

/// A file that is being looked through.
pub struct File<'t> {
    pub path: &'t Path,
    pub text: &'t Text,
    pub root: Slot<'t>,
}

impl File<'_> {
    /// Each name that it declares, and where.
    pub fn declared(&self, namespace: Namespace) -> Vec<(String, Range<usize>)> {
        // Most nodes were skipped when the file was parsed, since most requests are not about them.
        let whole =
            (namespace == Namespace::Node).then(|| tree::parse(self.text.as_str(), Detail::NodeNames)).flatten();
        let names = namespace.declarations(whole.as_ref().map_or(self.root, Slot::scene));
        names.into_iter().filter_map(|name| Some((name.string()?, name.range.clone()))).collect()
    }

    fn included(&self) -> Vec<PathBuf> {
        let list = self.root.value.and_then(|scene| scene.field("include"));
        list.into_iter()
            .flat_map(Value::items)
            .filter_map(|file| Some(tidy(&beside(self.path, &file.string()?))))
            .collect()
    }

    /// Gives this file to `visit`, and then those that it includes, until `visit` finds something.
    pub fn search<T>(&self, documents: &Documents, mut visit: impl FnMut(&File) -> Option<T>) -> Option<T> {
        if let Some(found) = visit(self) {
            return Some(found);
        }
        let (mut pending, mut seen) = (self.included(), BTreeSet::from([tidy(self.path)]));
        while let Some(path) = pending.pop().filter(|_| seen.len() <= limits::INCLUDES) {
            let Some(text) = seen.insert(path.clone()).then(|| documents.text_of(&path)).flatten() else { continue };
            let document = tree::parse(text.as_str(), Detail::Cursor(0));
            let Some(root) = document.as_ref().map(Slot::scene) else { continue };
            let file = File { path: &path, text: &text, root };
            if let Some(found) = visit(&file) {
                return Some(found);
            }
            pending.extend(file.included());
        }
        None
    }
}
