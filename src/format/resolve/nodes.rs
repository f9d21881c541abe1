//! Nodes and prefabs. Each prefab is resolved once, and what it would expand to is measured before it is copied.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ui::ui_parts;
use super::{Loader, each};
use crate::assets::tidy;
use crate::error::Error;
use crate::format::schema::{NodeDesc, PoseDesc, TweenDesc};
use crate::format::source::SourcePos;
use crate::format::syntax::{self, Description, Listed, Word};
use crate::limits;
use crate::scene::{Extent, Node, NodeId, NodeOutline, Notes, Pose, Siblings, Template, Trail, Tween};
use crate::sorting::CollectTree;

#[derive(Default)]
pub(super) struct Expansion {
    /// The scene's `prefabs`.
    declared: BTreeMap<Arc<str>, Rc<NodeDesc>>,
    /// `None` for one that could not be read.
    resolved: FxHashMap<Key, Option<Rc<Prefab>>>,
    /// The prefabs being resolved, outermost first.
    open: Vec<(Key, Word)>,
    /// How many prefabs and lists of children are being resolved, one inside another.
    depth: usize,
    /// The bytes that prefabs hold, which count against the limit by themselves.
    kept_bytes: usize,
    /// The extent of all the nodes that are in the tree so far.
    placed: Extent,
    /// Whether a limit was passed, or the report is full, so that some nodes are missing.
    pub gave_up: bool,
    /// Whether a map or a prefab could not be read, so that nobody knows the names of its nodes.
    pub has_gaps: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Declared(Arc<str>),
    File(PathBuf),
}

pub struct Prefab {
    /// Includes the fields that it inherits from its own prefab.
    desc: NodeDesc,
    pub template: Template,
}

impl Loader<'_> {
    pub(super) fn add_nodes(&mut self, nodes: Listed<NodeDesc>, prefabs: &[(Word, NodeDesc)]) {
        self.expansion.declared =
            prefabs.iter().map(|(name, desc)| (name.shared(), Rc::new(desc.clone()))).collect_tree();
        self.add_to_tree(nodes, self.scene.tree.root, 0);
        // Prefabs come last, so that a mistake in one is reported with the place where it is used.
        for (name, _) in prefabs {
            if let Some(prefab) = self.resolved(Key::Declared(name.shared()), name)
                && self.fits(name.pos(), prefab.template.extent())
            {
                self.scene.prefabs.named.insert(name.text().to_owned(), prefab.template.clone());
            }
        }
    }

    /// Puts nodes straight into the tree, under `parent`, which lies `level` deep.
    ///
    /// It uses up their descriptions as it goes, so that a huge scene is never in memory twice over.
    fn add_to_tree(&mut self, siblings: Listed<NodeDesc>, parent: NodeId, level: usize) {
        self.refuse_repeats("node", siblings.iter().filter_map(|desc| desc.name.as_ref()));
        self.scene.tree.reserve(siblings.len());
        for desc in releasing(Rc::unwrap_or_clone(siblings)) {
            let (merged, template) = self.instance(&desc, false);
            let has_map = merged.as_ref().unwrap_or(&desc).tilemap.is_some();
            let extent = template.extent();
            self.expansion.placed = self.expansion.placed.beside(Extent { levels: level + extent.levels, ..extent });
            if !self.fits(desc.head.pos, self.expansion.placed) {
                return;
            }
            let id = self.scene.prefabs.instantiate(template, &mut self.scene.tree, parent, true);
            if let Some(children) = desc.children.filter(|_| !has_map) {
                self.add_to_tree(children, id, level + 1);
            }
        }
    }

    /// Whether the load should go on with something of this extent.
    fn fits(&mut self, pos: SourcePos, extent: Extent) -> bool {
        self.expansion.gave_up |= self.report.is_full();
        let limit = match extent {
            _ if self.expansion.gave_up => return false,
            Extent { nodes, .. } if nodes > limits::NODES => format!("{} nodes", limits::NODES),
            Extent { levels, .. } if levels > limits::NESTING => format!("{} levels of nesting", limits::NESTING),
            Extent { bytes, .. } if bytes > limits::CONTENT_BYTES => {
                format!("{} MiB of text, points, tags, tweens and particles", limits::CONTENT_BYTES >> 20)
            }
            _ => return true,
        };
        self.report.refuse::<()>(pos, format_args!("with its prefabs expanded, the scene passes the limit of {limit}"));
        self.expansion.gave_up = true;
        false
    }

    /// Whether a prefab has this name in the scene's `prefabs`.
    pub fn declares(&self, name: &str) -> bool {
        self.expansion.declared.contains_key(name)
    }

    /// The prefab with this name, or in this file.
    pub fn prefab(&mut self, name: &Word) -> Option<Rc<Prefab>> {
        let key = if self.declares(name.text()) {
            Key::Declared(name.shared())
        } else if name.text().to_ascii_lowercase().ends_with(".ron") {
            Key::File(tidy(&self.path(name)))
        } else {
            return self
                .report
                .refuse(name.pos(), Error::unknown("prefab", name.text(), self.expansion.declared.keys()));
        };
        if let Some(known) = self.expansion.resolved.get(&key) {
            return known.clone();
        }
        if let Some(first) = self.expansion.open.iter().position(|(open, _)| *open == key) {
            let cycle: Vec<_> = self.expansion.open[first..].iter().map(|(_, name)| name.to_string()).collect();
            return self
                .report
                .refuse(name.pos(), format_args!("prefabs form a cycle: {} uses {name}", cycle.join(" uses ")));
        }
        if let Key::File(_) = key {
            // A file that is not there is the mistake of the place that names it, so that is not yet in the chain.
            let Some(text) = self.asset(name, |assets, path| assets.files.read_text(path)) else {
                return self.expansion.resolved.entry(key).or_default().clone();
            };
            self.report.sources.add(&self.path(name), text);
        }
        self.report.through.push(name.pos());
        let prefab = self.resolved(key, name);
        self.report.through.pop();
        prefab
    }

    /// Resolves a prefab, unless that has been done. A file's text is the last of the sources.
    fn resolved(&mut self, key: Key, name: &Word) -> Option<Rc<Prefab>> {
        if let Some(known) = self.expansion.resolved.get(&key) {
            return known.clone();
        }
        let desc = match &key {
            Key::Declared(name) => self.expansion.declared.get(name).cloned(),
            Key::File(_) => syntax::read::<NodeDesc>(self.report.sources.last(), &mut self.report).map(Rc::new),
        };
        self.expansion.open.push((key.clone(), name.clone()));
        let prefab =
            desc.and_then(|desc| self.subtree(&desc, true)).map(|(desc, template)| Rc::new(Prefab { desc, template }));
        self.expansion.open.pop();
        self.expansion.resolved.insert(key, prefab.clone());
        prefab
    }

    /// Like [`Self::instance`], with the node's own children too.
    pub fn subtree(&mut self, desc: &NodeDesc, partial: bool) -> Option<(NodeDesc, Template)> {
        // A level of nodes takes two steps when it goes through a prefab.
        let so_far = Extent { nodes: 0, levels: self.expansion.depth.div_ceil(2), bytes: self.expansion.kept_bytes };
        if !self.fits(desc.head.pos, so_far) {
            return None;
        }
        self.expansion.depth += 1;
        let (merged, mut template) = self.instance(desc, partial);
        self.expansion.kept_bytes = self.expansion.kept_bytes.saturating_add(template.own_bytes());
        if let Some(children) = desc.children.as_ref().filter(|_| merged.as_ref().unwrap_or(desc).tilemap.is_none()) {
            template.children = self.siblings(children);
        }
        self.expansion.depth -= 1;
        Some((merged.unwrap_or_else(|| desc.clone()), template))
    }

    pub fn siblings(&mut self, siblings: &[NodeDesc]) -> Siblings {
        self.refuse_repeats("node", siblings.iter().filter_map(|desc| desc.name.as_ref()));
        let siblings = siblings.iter().filter_map(|desc| Some(self.subtree(desc, false)?.1)).collect();
        self.scene.prefabs.store(siblings)
    }

    /// The node laid over its prefab, if it has one, and what that describes. Its own children are left
    /// out, unless it has a tile map, whose layers they may be laid over.
    fn instance(&mut self, desc: &NodeDesc, partial: bool) -> (Option<NodeDesc>, Template) {
        let Some(name) = &desc.prefab else { return (None, self.template(desc, partial)) };
        let Some(prefab) = self.prefab(name) else {
            self.expansion.has_gaps = true;
            return (None, self.template(desc, true));
        };
        let mut merged = desc.clone();
        merged.inherit_fields(&prefab.desc);
        let mut template = self.template(&merged, partial);
        if desc.children.is_none() && merged.children.is_some() && merged.tilemap.is_none() {
            template.children = prefab.template.children;
        }
        (Some(merged), template)
    }

    /// One node, without its children unless it has a tile map.
    #[inline(never)] // Keeps its large frame out of the recursion.
    fn template(&mut self, desc: &NodeDesc, partial: bool) -> Template {
        let map = desc.tilemap.as_ref().and_then(|map| {
            self.may_be_partial = partial;
            let expanded = self.tilemap(map, each(&desc.children));
            self.expansion.has_gaps |= expanded.is_none() && map.file.is_some();
            expanded
        });
        self.may_be_partial = partial;
        let node = Node {
            layers: self.layers(&desc.layers),
            outline: desc.outline.as_ref().map(|outline| Box::new(outline.apply(NodeOutline::default()))),
            sprite: desc.sprite.as_ref().and_then(|sprite| self.sprite(sprite)).map(Into::into),
            text: desc.text.as_ref().map(|text| Box::new(self.text(text))),
            shape: desc.shape.as_ref().and_then(|shape| self.shape(shape, desc.panel.is_some())).map(Box::new),
            particles: desc.particles.as_ref().map(|particles| Box::new(self.particles(particles))),
            trail: desc.trail.as_ref().map(|trail| Box::new(trail.apply(Trail::default()))),
            body: desc.body.as_ref().and_then(|body| self.body(body)).map(Box::new),
            tiles: desc.tiles.as_ref().and_then(|tiles| self.tiles(tiles)).map(Box::new),
            ..desc.apply(Node::default())
        };
        self.may_be_partial = false;
        let (mut notes, map) = (self.notes(desc), map.unwrap_or_default());
        if let Some(properties) = map.notes.data().filter(|_| desc.data.is_none()) {
            notes.extras_mut().data = Some(properties.clone());
        }
        Template { node, notes, age: desc.age, map: map.map, children: map.children }
    }

    fn notes(&mut self, desc: &NodeDesc) -> Notes {
        let mut notes = Notes::default();
        notes.name = desc.name.as_ref().map(Word::shared);
        notes.origin = Some(self.report.sources.origin(desc.head.pos));
        if let Some(parts) = ui_parts(desc) {
            notes.extras_mut().ui = Some(parts.into());
        }
        if desc.light.is_some() || desc.unlit.is_some() || desc.foot.is_some() {
            notes.extras_mut().lighting = self.node_lighting(desc);
        }
        if desc.tags.is_some() || desc.tweens.is_some() || desc.data.is_some() {
            let extras = notes.extras_mut();
            extras.tags = each(&desc.tags).iter().map(|tag| tag.text().to_owned()).collect();
            extras.data = desc.data.as_ref().map(|data| (data.shared(), Some(self.report.sources.origin(data.pos()))));
            extras.tweens = each(&desc.tweens).iter().filter_map(|tween| self.tween(tween)).collect();
        }
        notes
    }

    fn tween(&mut self, desc: &TweenDesc) -> Option<Tween> {
        let pose = |desc: &Rc<PoseDesc>| desc.apply(Pose::default());
        let Some(to) = desc.to.as_ref().map(pose) else { return self.lacks(desc.head, "a tween needs `to`") };
        Some(Tween { from: desc.from.as_ref().map(pose).unwrap_or_default(), to, ..desc.apply(Tween::over(1.0)) })
    }
}

/// Gives the items in order. Unlike `into_iter`, it hands the memory of a long list back as it goes.
fn releasing<T>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    const MOST_UNUSED: usize = 1 << 16;
    items.reverse();
    std::iter::from_fn(move || {
        if items.capacity() - items.len() > MOST_UNUSED {
            items.shrink_to_fit();
        }
        items.pop()
    })
}
