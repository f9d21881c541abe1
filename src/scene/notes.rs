//! A node's metadata: its name, tags, data and source. It is kept apart from what every frame reads.

use std::hash::Hash;
use std::num::NonZeroU64;
use std::path::Path;
use std::sync::Arc;

use super::prefab::Instance;
use super::reload::unique_hash;
use super::{Node, NodeId, NodeLighting, NodeOutline, Scene, Tween, UiParts};
use crate::error::{Error, Location, Result, Traced};

#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub name: Option<Arc<str>>,
    /// Where a scene file describes the node.
    pub origin: Option<Origin>,
    /// Whether loading the scene made the node, and not the game.
    pub loaded: bool,
    /// The line of the game that spawned it.
    pub spawned_by: Option<&'static std::panic::Location<'static>>,
    /// Boxed, since most nodes have none of them.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub tags: Vec<String>,
    pub tweens: Vec<Tween>,
    pub lighting: NodeLighting,
    pub ui: Option<Box<UiParts>>,
    /// The game's own value as RON, and where it starts.
    pub data: Option<(Arc<str>, Option<Origin>)>,
    pub highlight: Option<Highlight>,
    /// For an object of a map: a hash of the id that the map's editor gave it, which stays the same through edits.
    pub editor_id: Option<NonZeroU64>,
    /// For the top node of a prefab that the game spawned.
    pub instance: Option<Instance>,
}

/// Kept while [`Scene::move_outline`] outlines a node.
#[derive(Clone, Debug)]
pub(crate) struct Highlight {
    /// The outline to put back.
    pub covered: Option<Box<NodeOutline>>,
    /// How many highlights are on the node.
    pub count: usize,
}

/// A [`Location`] that shares its path.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub file: Arc<Path>,
    pub line: u32,
    pub column: u32,
}

impl Origin {
    pub fn location(&self) -> Location {
        Location { file: self.file.to_path_buf(), line: self.line as usize, column: self.column as usize }
    }
}

impl Notes {
    pub fn tags(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.tags)
    }

    pub fn tweens(&self) -> &[Tween] {
        self.extras.as_ref().map_or(&[], |extras| &extras.tweens)
    }

    pub fn data(&self) -> Option<&(Arc<str>, Option<Origin>)> {
        self.extras.as_ref()?.data.as_ref()
    }

    #[cfg(all(feature = "inspector", not(target_arch = "wasm32")))]
    pub fn instance(&self) -> Option<&Instance> {
        self.extras.as_ref()?.instance.as_ref()
    }

    pub fn lighting(&self) -> &NodeLighting {
        self.extras.as_ref().map_or(NodeLighting::NONE, |extras| &extras.lighting)
    }

    pub fn highlight(&self) -> Option<&Highlight> {
        self.extras.as_ref()?.highlight.as_ref()
    }

    pub fn editor_id(&self) -> Option<NonZeroU64> {
        self.extras.as_ref()?.editor_id
    }

    /// `id` must tell the object from those of every other map too.
    pub fn set_editor_id(&mut self, id: impl Hash) {
        self.extras_mut().editor_id = Some(unique_hash(id));
    }

    pub fn take_instance(&mut self) -> Option<Instance> {
        self.extras.as_mut()?.instance.take()
    }

    pub fn ui(&self) -> Option<&UiParts> {
        self.extras.as_ref()?.ui.as_deref()
    }

    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

impl Scene {
    /// The one node with this name. Where names repeat, add ancestors' names: `"player/sword"`.
    #[track_caller]
    pub fn find(&self, path: &str) -> Result<NodeId> {
        self.find_below(self.tree.root, path)
    }

    /// Like [`Self::find`], among the nodes below `ancestor`.
    #[track_caller]
    pub fn find_in(&self, ancestor: NodeId, path: &str) -> Result<NodeId> {
        self.tree.slot(ancestor)?;
        self.find_below(ancestor, path)
    }

    /// The node that [`Self::find`] finds.
    #[track_caller]
    pub fn node(&self, path: &str) -> Result<&Node> {
        Ok(&self[self.find(path)?])
    }

    /// The node that [`Self::find`] finds, to change: `scene.node_mut("score")?.set_text("12")`.
    #[track_caller]
    pub fn node_mut(&mut self, path: &str) -> Result<&mut Node> {
        let id = self.find(path)?;
        Ok(&mut self[id])
    }

    #[track_caller]
    fn find_below(&self, top: NodeId, path: &str) -> Result<NodeId> {
        // A name may itself hold a slash.
        if self.named_below(top, path).next().is_some() || !path.contains('/') {
            return self.only_one(path, self.named_below(top, path).collect());
        }
        let mut found = vec![top];
        let names: Vec<_> = path.split('/').collect();
        for (index, name) in names.iter().enumerate() {
            let below: Vec<_> = found.iter().flat_map(|&above| self.named_below(above, name)).collect();
            if below.is_empty() {
                // The paths that differ from this one only in the name that was not found.
                let others = found.iter().flat_map(|&above| self.tree.subtree(above).skip(1));
                let with = |other| [&names[..index], &[other], &names[index + 1..]].concat().join("/");
                return Err(Error::unknown("node", path, others.filter_map(|id| self.name(id)).map(with))).traced();
            }
            found = below;
        }
        self.only_one(path, found)
    }

    /// The shallowest of the nodes below `top` that have this name.
    fn named_below(&self, top: NodeId, name: &str) -> impl Iterator<Item = NodeId> {
        let mut found: Vec<NodeId> = if top == self.tree.root {
            self.tree.called(name).collect()
        } else {
            self.tree.subtree(top).skip(1).filter(|&id| self.name(id) == Some(name)).collect()
        };
        let depth = |id: NodeId| self.tree.lineage(id).count();
        let least = found.iter().map(|&id| depth(id)).min();
        found.retain(|&id| Some(depth(id)) == least);
        found.into_iter()
    }

    #[track_caller]
    fn only_one(&self, path: &str, found: Vec<NodeId>) -> Result<NodeId> {
        match found[..] {
            [id] => Ok(id),
            [] => {
                let unknown = Error::unknown("node", path, self.tree.named.iter().map(|(name, _)| name));
                let is_a_tag = !self.tagged(path).is_empty();
                Err(if is_a_tag { unknown.belonging("it is a tag, which `Scene::tagged` finds") } else { unknown })
                    .traced()
            }
            _ => Err(Error::Ambiguous(path.to_owned())).traced(),
        }
    }

    /// The node's name, if it has one.
    pub fn name(&self, id: NodeId) -> Option<&str> {
        self.tree.notes.get(id)?.name.as_deref()
    }

    /// Names a node, for [`Self::find`].
    #[track_caller]
    pub fn set_name(&mut self, id: NodeId, name: &str) -> Result<()> {
        self.tree.slot(id)?;
        self.tree.rename(id, Some(name.into()));
        Ok(())
    }

    /// Where a scene file describes the node.
    pub fn source(&self, id: NodeId) -> Option<Location> {
        self.tree.notes.get(id)?.origin.as_ref().map(Origin::location)
    }

    #[track_caller]
    pub(crate) fn notes_mut(&mut self, id: NodeId) -> Result<&mut Notes> {
        self.tree.notes.get_mut(id).ok_or(Error::StaleNode).traced()
    }
}
