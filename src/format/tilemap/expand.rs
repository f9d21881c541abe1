//! Takes a map's layers and objects, and what the scene says of them; gives a template for each.
//!
//! The scene's side is resolved like any other node, so every field of a node can be given to a layer or an object.
//! What the map says is then filled in round it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use macroquad::math::Vec2;

use super::properties;
use super::solidity::Solidity;
use crate::assets::{Map, MapNode};
use crate::format::resolve::{Loader, each};
use crate::format::schema::NodeDesc;
use crate::format::source::SourcePos;
use crate::format::syntax::{Description, Word};
use crate::limits;
use crate::scene::{Drawable, Origin, Siblings, Template};
use crate::sorting::CollectTree;

pub(super) struct Expander<'a, 'b> {
    pub loader: &'a mut Loader<'b>,
    pub map: &'a Map,
    file: &'a Word,
    overrides: BTreeMap<&'a str, &'a NodeDesc>,
    styles: BTreeMap<StyleKey<'a>, Rc<Style>>,
    /// The file that the map's nodes are in, for their origins to share.
    source: Option<Arc<Path>>,
    /// Roughly, the bytes taken from prefabs and overrides so far.
    copied: usize,
}

/// A prefab's name, and the positions of the descriptions by class, by name and as a child.
type StyleKey<'a> = (Option<&'a str>, [Option<SourcePos>; 3]);

/// What the scene says of a layer or an object.
pub(super) struct Style {
    /// The fields that it is given by class, by name and as a child, which win over the map's.
    pub desc: NodeDesc,
    /// `desc` over the prefab of its class.
    template: Template,
    /// Whether that prefab takes the place of the object's own picture or shape.
    pub replaces_content: bool,
}

/// What a node's position depends on besides the map's own numbers.
#[derive(Clone, Copy)]
struct Inherited {
    /// The product of its ancestors' factors.
    parallax: Vec2,
    /// How far the whole map is moved from its node. The top layers carry that.
    map_offset: Vec2,
    is_top: bool,
    solidity: Solidity,
}

impl<'a, 'b> Expander<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>, map: &'a Map, file: &'a Word, overrides: &'a [(Word, NodeDesc)]) -> Self {
        let overrides = overrides.iter().map(|(name, desc)| (name.text(), desc)).collect_tree();
        Self { loader, map, file, overrides, styles: BTreeMap::new(), source: None, copied: 0 }
    }

    pub fn whole_map(mut self, root: &'a MapNode, children: &[NodeDesc], in_world: bool) -> Option<Template> {
        let map_offset = if in_world { root.position } else { Vec2::ZERO };
        let inherited = Inherited { parallax: Vec2::ONE, map_offset, is_top: true, solidity: Solidity::default() };
        let mut template = Template::default();
        (template.map, template.children) = self.children(root, children, inherited)?;
        if let Some(data) = properties::as_data(&root.properties, None, false) {
            template.notes.extras_mut().data = Some((data.into(), None));
        }
        Some(template)
    }

    /// The children of `parent`, each under the one of `descs` that has its name; and the rest of `descs`.
    fn children(
        &mut self,
        parent: &'a MapNode,
        descs: &[NodeDesc],
        inherited: Inherited,
    ) -> Option<(Siblings, Siblings)> {
        self.loader.refuse_repeats("node", descs.iter().filter_map(|desc| desc.name.as_ref()));
        let by_name: BTreeMap<_, _> =
            descs.iter().filter_map(|desc| Some((desc.name.as_ref()?.text(), desc))).collect_tree();
        let nodes =
            parent.children.iter().map(|node| self.template(node, by_name.get(node.label()).copied(), inherited));
        let nodes = nodes.collect::<Option<_>>()?;
        let taken: BTreeSet<_> =
            parent.children.iter().map(MapNode::label).filter(|name| by_name.contains_key(name)).collect_tree();
        let is_new = |desc: &&NodeDesc| desc.name.as_ref().is_none_or(|name| !taken.contains(name.text()));
        let added: Vec<_> = descs.iter().filter(is_new).cloned().collect();
        Some((self.loader.scene.prefabs.store(nodes), self.loader.siblings(&added)))
    }

    fn style(&mut self, node: &'a MapNode, child: Option<&NodeDesc>) -> Option<Rc<Style>> {
        let prefab = Some(node.class.as_str()).filter(|class| node.is_object && self.loader.declares(class));
        let [by_class, by_name] =
            [&node.class, &node.name].map(|key| self.overrides.get(key.as_str()).copied().filter(|_| !key.is_empty()));
        let descs = [by_class, by_name, child];
        let key = (prefab, descs.map(|desc| desc.map(|desc| desc.head.pos)));
        if let Some(known) = self.styles.get(&key) {
            return Some(Rc::clone(known));
        }
        let desc = descs.into_iter().flatten().fold(NodeDesc::default(), |below, above| {
            let mut desc = above.clone();
            desc.inherit_fields(&below);
            desc.head.overridden |= below.head.overridden;
            desc
        });
        let mut instance = desc.clone();
        instance.prefab = instance.prefab.or_else(|| prefab.map(|name| Word::new(self.file.pos(), name)));
        if !node.children.is_empty() {
            instance.children = None;
        }
        let prefab = instance.prefab.as_ref().map(|name| self.loader.prefab(name));
        let replaces_content = match prefab {
            Some(prefab) => has_its_own_look(&prefab?.template),
            None => false,
        };
        let (_, template) = self.loader.subtree(&instance, true)?;
        let style = Rc::new(Style { desc, template, replaces_content });
        self.styles.insert(key, Rc::clone(&style));
        Some(style)
    }

    fn template(&mut self, from: &'a MapNode, child: Option<&NodeDesc>, inherited: Inherited) -> Option<Template> {
        let style = self.style(from, child)?;
        let (desc, mut template) = (&style.desc, style.template.clone());
        self.spend(template.extent().bytes + template.notes.data().map_or(0, |(text, _)| text.len()))?;
        self.add_content(from, &style, &mut template);
        let solidity = Solidity::of(&from.properties, inherited.solidity);
        if template.node.body.is_none() && !desc.writes("body") {
            template.node.body = solidity.body(&from.content).map(Box::new);
        }

        // An editor counts parallax from the map's parallax origin, and a camera from its default position.
        let parallax = inherited.parallax * from.parallax;
        let origin = inherited.map_offset + from.parallax_origin;
        let correction = (self.loader.scene.size / 2.0 - origin) * (inherited.parallax - parallax);
        let position = from.position + correction + if inherited.is_top { inherited.map_offset } else { Vec2::ZERO };
        let node = &mut template.node;
        node.position = desc.position.unwrap_or(position);
        node.scale *= from.scale;
        node.rotation = desc.rotation.unwrap_or(node.rotation + from.rotation);
        node.opacity = desc.opacity.unwrap_or(node.opacity * from.opacity);
        node.visible = desc.visible.unwrap_or(node.visible && from.visible);
        node.y_sort = desc.y_sort.unwrap_or(node.y_sort || from.y_sort);
        node.parallax = desc.parallax.unwrap_or(node.parallax * from.parallax);
        self.add_notes(from, desc, &mut template);
        if !from.children.is_empty() {
            self.spend(size_of_val(each(&desc.children)))?;
            let inherited = Inherited { parallax, is_top: false, solidity, ..inherited };
            (template.map, template.children) = self.children(from, each(&desc.children), inherited)?;
        }
        Some(template)
    }

    fn add_notes(&mut self, from: &MapNode, desc: &NodeDesc, template: &mut Template) {
        let notes = &mut template.notes;
        notes.origin = from.location.as_ref().map(|place| Origin {
            file: Arc::clone(self.source.get_or_insert_with(|| place.file.as_path().into())),
            line: place.line as u32,
            column: place.column as u32,
        });
        if let Some(id) = &from.id {
            // Tiled counts from 1 in each map.
            notes.set_editor_id((from.location.as_ref().and_then(|place| place.file.file_name()), id));
        }
        let name_wins = !from.name.is_empty() && desc.name.is_none();
        if name_wins || (from.is_named_by_class && notes.name.is_none()) {
            notes.name = Some(from.label().into());
        }
        for tag in [&from.class].into_iter().chain(&from.tags).filter(|tag| !tag.is_empty()) {
            if !notes.tags().contains(tag) {
                notes.extras_mut().tags.push(tag.clone());
            }
        }
        let from_scene = notes.data().map(|(text, _)| &**text);
        if let Some(data) = properties::as_data(&from.properties, from_scene, desc.data.is_some()) {
            notes.extras_mut().data = Some((data.into(), None));
        }
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.copied = self.copied.saturating_add(bytes);
        if self.copied <= limits::CONTENT_BYTES {
            return Some(());
        }
        let message = format_args!("its objects' prefabs pass the limit of {} MiB", limits::CONTENT_BYTES >> 20);
        self.loader.report.refuse(self.file.pos(), message)
    }
}

/// Whether a prefab replaces what a map's object shows. A trail does not, as it only follows the object.
fn has_its_own_look(prefab: &Template) -> bool {
    prefab.extent().nodes > 1 || prefab.node.drawables().any(|drawable| !matches!(drawable, Drawable::Trail(_)))
}
