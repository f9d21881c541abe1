//! Expands `tilemap: (file: ..)` into child nodes: one for each layer, and below those one for each object.

mod content;
mod expand;
mod layer;
mod properties;
mod solidity;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use self::expand::Expander;
pub(super) use self::layer::describe;
use super::resolve::{Loader, each};
use super::schema::{NodeDesc, TilemapDesc};
use super::source::SourcePos;
use super::syntax::Word;
use crate::assets::{Map, MapNode};
use crate::error::{Error, nearest};
use crate::scene::{Origin, Template};
use crate::sorting::CollectTree;

/// The maps of one load, each with where it was first named.
pub(super) type Loaded = BTreeMap<MapKey, (Rc<Map>, SourcePos)>;

#[derive(Default)]
pub(super) struct Expanded {
    /// A prefab's map is expanded once for all its instances.
    templates: BTreeMap<TemplateKey, Option<Template>>,
    /// The key of each of the `overrides`, and whether it has applied to anything.
    overrides: BTreeMap<SourcePos, (Word, bool)>,
}

/// A file, and a level in it.
type MapKey = (PathBuf, Option<String>);

/// A map, its `in_world`, and the positions of its `overrides` and `children`.
type TemplateKey = (MapKey, bool, [Option<SourcePos>; 2]);

impl Loader<'_> {
    /// A template with the map's properties as its data, the map's layers, and those of `children` that are not laid
    /// over a layer.
    pub(super) fn tilemap(&mut self, desc: &TilemapDesc, children: &[NodeDesc]) -> Option<Template> {
        let Some(file) = &desc.file else { return self.lacks(desc.head, "a tile map needs a `file`") };
        let (key, map) = self.map(file, desc.level.as_ref())?;
        let Some(root) = &map.root else {
            return self.report.refuse(file.pos(), format_args!("{file} is a tileset, not a map"));
        };
        let (overrides, in_world) = (each(&desc.overrides), desc.in_world == Some(true));
        let positions = [overrides.first().map(|(name, _)| name.pos()), children.first().map(|child| child.head.pos)];
        let key = (key, in_world, positions);
        if !self.expanded_maps.templates.contains_key(&key) {
            let names = names_and_classes(root);
            for (name, _) in overrides {
                self.expanded_maps.overrides.entry(name.pos()).or_insert((name.clone(), false)).1 |=
                    names.contains(name.text());
            }
            let whole = Expander::new(self, &map, file, overrides).whole_map(root, children, in_world);
            self.expanded_maps.templates.insert(key.clone(), whole);
        }
        self.expanded_maps.templates[&key].clone()
    }

    fn map(&mut self, file: &Word, level: Option<&Word>) -> Option<(MapKey, Rc<Map>)> {
        let name = level.map(Word::text);
        // A level that is not there is the mistake of `level`, and anything else that of `file`.
        let map = self.asset(file, |assets, path| match assets.map(path, name) {
            Err(error @ Error::Unknown { .. }) => Ok(Err(error)),
            other => other.map(Ok),
        })?;
        let map = self.report.check(level.unwrap_or(file).pos(), map)?;
        let key = (self.path(file), name.map(str::to_owned));
        self.maps.entry(key.clone()).or_insert((Rc::clone(&map), file.pos()));
        Some((key, map))
    }

    /// Classes that would be prefabs but for their letter case, and overrides that apply to nothing.
    pub(super) fn class_warnings(&self) -> Vec<(Origin, String)> {
        let prefabs: BTreeMap<_, _> =
            self.scene.prefabs.named.keys().map(|name| (name.to_lowercase(), name)).collect_tree();
        let (mut found, mut names) = (Vec::new(), BTreeSet::new());
        for (root, pos) in self.maps.values().filter_map(|(map, pos)| Some((map.root.as_ref()?, *pos))) {
            names.extend(names_and_classes(root));
            let classes: BTreeSet<_> =
                root.subtree().filter(|node| node.is_object).map(|node| &node.class).collect_tree();
            for class in classes.into_iter().filter(|class| !self.declares(class)) {
                let Some(prefab) = prefabs.get(&class.to_lowercase()) else { continue };
                let message =
                    format!("objects of the class {class:?} do not become the prefab {prefab:?}; letter case matters");
                found.push((pos, message));
            }
        }
        let unused = self.expanded_maps.overrides.values().filter(|(_, applied)| !applied).map(|(name, _)| name);
        for name in unused.take(crate::limits::DIAGNOSTICS) {
            // Overrides in another file may be meant for many levels, and this one need not use them all.
            if name.pos().source == 0 || nearest(name.text(), &names).is_some() {
                found.push((name.pos(), Error::unknown("layer, object or class", name.text(), &names).to_string()));
            }
        }
        found.into_iter().map(|(pos, message)| (self.report.sources.origin(pos), message)).collect()
    }
}

fn names_and_classes(root: &MapNode) -> BTreeSet<&str> {
    let all = root.subtree().skip(1).flat_map(|node| [node.name.as_str(), node.class.as_str()]);
    all.filter(|name| !name.is_empty()).collect_tree()
}
