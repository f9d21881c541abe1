//! Expands `tilemap: (file: ..)` into child nodes: one for each layer, and below those one for each object.

mod layer;
mod properties;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use macroquad::color::BLANK;
use macroquad::math::Vec2;

pub(super) use self::layer::describe;
use super::resolve::Loader;
use super::schema::TilemapDesc;
use super::syntax::Word;
use crate::assets::{Assets, Look, Map, Part, solidity};
use crate::limits;
use crate::scene::{Art, Layout, Node, Origin, Playback, Prefabs, Shape, Sprite, Template, Text, TextAlign, TileLayer};

/// Each map that has been expanded, with a node that stands for the whole of it.
pub(super) type Expanded = BTreeMap<PathBuf, (Rc<Map>, Option<Template>)>;

impl Loader<'_> {
    /// A node whose children are the map's layers, and whose data is the map's properties.
    pub(super) fn tilemap(&mut self, desc: &TilemapDesc) -> Option<Template> {
        let Some(file) = &desc.file else { return self.lacks(desc.head, "a tile map needs a `file`") };
        let (map, path) = (self.asset(file, Assets::map)?, self.path(file));
        if !self.maps.contains_key(&path) {
            let whole = self.expand(&map, file);
            self.maps.insert(path.clone(), (map, whole));
        }
        self.maps[&path].1.clone()
    }

    /// Classes of objects that would be prefabs but for their letter case.
    pub(super) fn class_warnings(&self) -> Vec<(Origin, String)> {
        let prefabs: BTreeMap<_, _> = self.scene.prefabs.named.keys().map(|name| (name.to_lowercase(), name)).collect();
        let mut found = Vec::new();
        for (map, whole) in self.maps.values() {
            let origin = whole.as_ref().and_then(|whole| whole.notes.origin.clone());
            for class in map.root.iter().flat_map(object_classes).filter(|class| !self.declares(class)) {
                let message = prefabs.get(&class.to_lowercase()).map(|prefab| {
                    format!("objects of the class {class:?} do not become the prefab {prefab:?}; letter case matters")
                });
                found.extend(origin.clone().zip(message));
            }
        }
        found
    }

    fn expand(&mut self, map: &Map, file: &Word) -> Option<Template> {
        let Some(root) = &map.root else {
            return self.report.refuse(file.pos(), format_args!("{file} is a tileset, not a map"));
        };
        let mut by_class = BTreeMap::new();
        for class in object_classes(root) {
            if self.declares(class) {
                by_class.insert(class, self.prefab(&Word::new(file.pos(), class))?.template.clone());
            }
        }
        let origin = self.report.sources.origin(file.pos());
        let whole = Expander { map, by_class, origin, prefabs: &mut self.scene.prefabs, copied: 0 }.template(root);
        let megabytes = limits::CONTENT_BYTES >> 20;
        whole.or_else(|| {
            self.report.refuse(file.pos(), format_args!("its objects' prefabs pass the limit of {megabytes} MiB"))
        })
    }
}

fn object_classes(root: &Part) -> BTreeSet<&str> {
    let (mut classes, mut pending) = (BTreeSet::new(), vec![root]);
    while let Some(part) = pending.pop() {
        classes.extend(part.is_object.then_some(part.class.as_str()));
        pending.extend(&part.children);
    }
    classes
}

struct Expander<'a> {
    map: &'a Map,
    by_class: BTreeMap<&'a str, Template>,
    origin: Origin,
    prefabs: &'a mut Prefabs,
    /// Roughly, the bytes taken from prefabs so far.
    copied: usize,
}

impl Expander<'_> {
    /// `None` once too much has been copied.
    fn template(&mut self, part: &Part) -> Option<Template> {
        let mut template = match self.by_class.get(part.class.as_str()).filter(|_| part.is_object) {
            Some(prefab) => {
                self.copied += prefab.extent().bytes + prefab.notes.data().map_or(0, |(text, _)| text.len());
                (self.copied <= limits::CONTENT_BYTES).then(|| self.instance(part, prefab))?
            }
            None => Template { node: self.drawing(part), ..Template::default() },
        };
        let Template { node, notes, .. } = &mut template;
        node.position = part.position;
        node.rotation += part.rotation;
        node.opacity *= part.opacity;
        node.visible &= part.visible;
        node.y_sort |= part.y_sort;
        node.parallax *= part.parallax;
        notes.origin = Some(self.origin.clone());
        if !part.name.is_empty() {
            notes.name = Some(part.name.as_str().into());
        }
        if !part.class.is_empty() && !notes.tags().contains(&part.class) {
            notes.rare_mut().tags.push(part.class.clone());
        }
        if let Some(data) = properties::as_data(&part.properties, notes.data().map(|(text, _)| &**text)) {
            notes.rare_mut().data = Some((data.into(), None));
        }
        if !part.children.is_empty() {
            let children = part.children.iter().map(|child| self.template(child)).collect::<Option<_>>()?;
            template.children = self.prefabs.family(children);
        }
        Some(template)
    }

    /// A prefab that is one node with nothing to draw leaves the object its own look.
    fn instance(&self, part: &Part, prefab: &Template) -> Template {
        let mut instance = prefab.clone();
        if !prefab.node.draws() && prefab.extent().nodes == 1 {
            let (own, node) = (self.drawing(part), &mut instance.node);
            (node.sprite, node.text, node.shape) = (own.sprite, own.text, own.shape);
            node.scale *= own.scale;
            node.opacity *= own.opacity;
            node.hotspot |= own.hotspot;
        }
        instance
    }

    fn drawing(&self, part: &Part) -> Node {
        let sheet = self.map.tileset.sheet();
        let sprite = |frame, animation, anchor| {
            let playback = Playback { frame, animation, ..Playback::new(sheet.clone()) };
            Sprite { anchor: Some(anchor), tint: part.tint, ..Sprite::new(Art::Sheet(playback.into())) }
        };
        match part.look {
            Look::Nothing => Node::default(),
            Look::Tiles(index) => {
                let mut layer = TileLayer::of(self.map, index);
                layer.tint = part.tint;
                layer.solid = solidity(&part.properties) == Some(true);
                layer.into()
            }
            Look::Picture { frame, animation, anchor, scale, flip } => {
                Node { scale, ..Sprite { flip_x: flip.x, flip_y: flip.y, ..sprite(frame, animation, anchor) }.into() }
            }
            Look::Backdrop { frame, repeat } => {
                let size = Vec2::select(repeat, Vec2::INFINITY, sheet.frames()[frame].region.size());
                Sprite { layout: repeat.any().then(|| Layout::Tiled(size).into()), ..sprite(frame, None, Vec2::ZERO) }
                    .into()
            }
            Look::Text { ref string, size, wrap, anchor } => {
                let mut text = Text::new(string, size, part.tint);
                text.align = [TextAlign::Left, TextAlign::Center, TextAlign::Right][(2.0 * anchor.x) as usize];
                (text.wrap, text.anchor) = (wrap, anchor);
                text.into()
            }
            // Unseen, but there to be measured and, if it is worth a name, to be picked.
            Look::Zone { ref points, closed } => {
                let shape = if closed { Shape::polygon(points, BLANK) } else { Shape::line(points, 1.0, BLANK) };
                Node { opacity: 0.0, hotspot: !part.name.is_empty(), ..shape.into() }
            }
        }
    }
}
