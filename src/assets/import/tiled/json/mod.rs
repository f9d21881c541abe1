//! Takes Tiled's JSON; gives the elements that its XML would have, so that one importer serves both.
//!
//! In general an object is an element, a member with a simple value is an attribute, and any other member is one or
//! more children. What is not read, such as terrain, is left out.

mod value;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use self::value::{Member, Value};
use crate::assets::import::json;
use crate::error::Result;
use crate::sorting::CollectTree;

pub struct Node<'a> {
    pub tag: &'static str,
    /// Starts at its first key, and is about as long as its XML would be.
    pub range: Range<usize>,
    attributes: Vec<Attribute<'a>>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
}

pub struct Attribute<'a> {
    name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub offset: usize,
}

impl<'a> Node<'a> {
    fn new(tag: &'static str, offset: usize) -> Self {
        Self { tag, range: offset..offset, attributes: Vec::new(), children: Vec::new(), text: Cow::default() }
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    fn set(&mut self, name: impl Into<Cow<'a, str>>, value: Cow<'a, str>, offset: usize) {
        let name = name.into();
        self.range.end += name.len() + value.len();
        self.attributes.push(Attribute { name, value, offset });
    }

    fn push(&mut self, child: Self) {
        self.range.end += child.tag.len() + child.range.len() + child.text.len();
        self.children.push(child);
    }

    fn with_children(mut self, children: impl Iterator<Item = Self>) -> Self {
        children.for_each(|child| self.push(child));
        self
    }

    /// Copies attributes that JSON keeps on an element, and XML on its child.
    fn hand_down(&mut self, child: &str, names: &[(&str, &'static str)]) {
        for &(from, to) in names {
            let found = self.attribute(from).map(|attribute| (attribute.value.clone(), attribute.offset));
            if let Some(((value, offset), child)) = found.zip(self.children.iter_mut().find(|node| node.tag == child)) {
                child.set(to, value, offset);
            }
        }
    }
}

pub fn parse<'a>(text: &'a str, path: &Path) -> Result<Node<'a>> {
    let root: Value = json::parse(text, path)?;
    let has = |key| root.get(key).is_some();
    let tag = match root.get("type").and_then(Value::as_str) {
        _ if has("layers") => "map",
        Some("map") => "map",
        _ if has("object") => "template",
        Some("template") => "template",
        _ => "tileset",
    };
    Ok(Translator { text }.element(tag, root, 0))
}

impl<'a> Value<'a> {
    fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(members) = self else { return None };
        members.iter().find(|member| member.key == key).map(|member| &member.value)
    }

    fn as_str(&self) -> Option<&str> {
        if let Self::Scalar(_, text) = self { Some(text) } else { None }
    }

    fn into_members(self) -> Vec<Member<'a>> {
        if let Self::Object(members) = self { members } else { Vec::new() }
    }
}

struct Translator<'a> {
    text: &'a str,
}

impl<'a> Translator<'a> {
    /// Where the member's key starts, with its quote, or else `nearby`.
    fn offset(&self, member: &Member, nearby: usize) -> usize {
        member.address.map_or(nearby, |address| address - self.text.as_ptr().addr() - 1)
    }

    fn element(&self, tag: &'static str, object: Value<'a>, nearby: usize) -> Node<'a> {
        let members = object.into_members();
        let mut node = Node::new(tag, members.first().map_or(nearby, |first| self.offset(first, nearby)));
        let mut old_tile_properties = Vec::new();
        for member in members {
            let offset = self.offset(&member, node.range.start);
            match (&*member.key, member.value) {
                (_, Value::Null) => {}
                ("tileproperties", tiles) => old_tile_properties = tiles.into_members(),
                ("value", value @ (Value::Array(_) | Value::Object(_))) => self.set_value(&mut node, value, offset),
                (key, Value::Scalar(_, value)) if !is_content(tag, key) => node.set(member.key, value, offset),
                (key, value) => self.add_content(&mut node, key, value, offset),
            }
        }
        self.add_old_tile_properties(&mut node, old_tile_properties);
        node.hand_down("image", &[("transparentcolor", "trans")]);
        node.hand_down("data", &[("encoding", "encoding"), ("compression", "compression")]);
        node
    }

    /// Adds a member that is not simply an attribute in XML.
    fn add_content(&self, node: &mut Node<'a>, key: &str, value: Value<'a>, offset: usize) {
        let empty = |tag| Node::new(tag, offset);
        let each = |tag, items: Vec<_>| items.into_iter().map(move |item| self.element(tag, item, offset));
        match (key, value) {
            ("data" | "text", Value::Scalar(_, text)) if node.tag != "layer" => node.text = text,
            ("data", Value::Csv(text)) if node.tag != "layer" => node.text = text.into(),
            ("data", Value::Scalar(_, text)) => node.push(Node { text, ..empty("data") }),
            ("data", Value::Csv(text)) => node.push(Node { text: text.into(), ..empty("data") }),
            ("chunks", Value::Array(chunks)) => node.push(empty("data").with_children(each("chunk", chunks))),
            ("animation", Value::Array(steps)) => node.push(empty("animation").with_children(each("frame", steps))),
            ("properties" | "members", properties) => node.push(self.properties(properties, offset)),
            ("image", Value::Scalar(_, path)) => {
                let mut image = empty("image");
                image.set("source", path, offset);
                node.push(image);
            }
            ("layers", Value::Array(layers)) => {
                layers.into_iter().for_each(|layer| node.push(self.element(layer_tag(&layer), layer, offset)));
            }
            ("tiles", Value::Object(tiles)) => {
                for Member { key, value, .. } in tiles {
                    let mut tile = self.element("tile", value, offset);
                    tile.set("id", key, offset);
                    node.push(tile);
                }
            }
            ("polygon" | "polyline", Value::Array(points)) => {
                let mut line = empty(if key == "polygon" { "polygon" } else { "polyline" });
                line.set("points", points.iter().map(point).collect(), offset);
                node.push(line);
            }
            (_, Value::Array(items)) => {
                let Some(&(_, tag)) = LISTS.iter().find(|(list, _)| *list == key) else { return };
                for item in items {
                    node.push(match item {
                        Value::Scalar(_, text) => Node { text, ..empty(tag) },
                        object => self.element(tag, object, offset),
                    });
                }
            }
            (_, value) => {
                let tag = CHILDREN.into_iter().find(|tag| *tag == key).filter(|_| value.as_str() != Some("false"));
                tag.into_iter().zip([value]).for_each(|(tag, value)| node.push(self.element(tag, value, offset)));
            }
        }
    }

    /// An array of properties with their types, or an object of bare values: a class's members, or a file from before
    /// Tiled 1.2.
    fn properties(&self, properties: Value<'a>, offset: usize) -> Node<'a> {
        let list = Node::new("properties", offset);
        if let Value::Array(typed) = properties {
            return list.with_children(typed.into_iter().map(|property| self.element("property", property, offset)));
        }
        list.with_children(properties.into_members().into_iter().map(|member| {
            let offset = self.offset(&member, offset);
            let mut property = Node::new("property", offset);
            property.set("name", member.key, offset);
            self.set_value(&mut property, member.value, offset);
            property
        }))
    }

    /// Gives a property its value, and the type that the value looks to have, for when no other is stated.
    fn set_value(&self, property: &mut Node<'a>, value: Value<'a>, offset: usize) {
        let kind = match value {
            Value::Scalar(kind, text) => {
                property.set("value", text, offset);
                kind
            }
            Value::Array(items) => {
                for item in items {
                    let mut node = Node::new("item", offset);
                    match item.get("type").and(item.get("value")) {
                        Some(_) => node = self.element("item", item, offset),
                        None => self.set_value(&mut node, item, offset),
                    }
                    property.push(node);
                }
                "list"
            }
            members => {
                property.push(self.properties(members, offset));
                "class"
            }
        };
        property.set("inferredtype", kind.into(), offset);
    }

    /// Before Tiled 1.2, a tileset listed its tiles' properties apart from the tiles.
    fn add_old_tile_properties(&self, tileset: &mut Node<'a>, by_id: Vec<Member<'a>>) {
        if by_id.is_empty() {
            return;
        }
        let id_of = |(index, tile): (usize, &Node<'a>)| Some((tile.attribute("id")?.value.clone(), index));
        let indices: BTreeMap<_, _> = tileset.children.iter().enumerate().filter_map(id_of).collect_tree();
        for member in by_id {
            let offset = self.offset(&member, tileset.range.start);
            let index = indices.get(&member.key).copied().unwrap_or_else(|| {
                let mut tile = Node::new("tile", offset);
                tile.set("id", member.key, offset);
                tileset.push(tile);
                tileset.children.len() - 1
            });
            tileset.children[index].push(self.properties(member.value, offset));
        }
    }
}

/// Arrays whose items are children, with the tag that each item gets. The last three are a project's.
const LISTS: [(&str, &str); 6] = [
    ("tilesets", "tileset"),
    ("tiles", "tile"),
    ("objects", "object"),
    ("propertyTypes", "propertytype"),
    ("values", "value"),
    ("useAs", "use"),
];

/// Members that are a child of the same name.
const CHILDREN: [&str; 8] = ["tileoffset", "objectgroup", "object", "tileset", "text", "ellipse", "capsule", "point"];

/// Whether a member with a simple value is something other than an attribute in XML.
fn is_content(tag: &str, key: &str) -> bool {
    match key {
        "data" | "text" | "image" | "ellipse" | "capsule" | "point" => true,
        // Here it says what the tag does, and is not a class.
        "type" => matches!(tag, "map" | "tileset" | "layer" | "objectgroup" | "imagelayer" | "group"),
        _ => false,
    }
}

fn layer_tag(layer: &Value) -> &'static str {
    match layer.get("type").and_then(Value::as_str) {
        Some("objectgroup") => "objectgroup",
        Some("imagelayer") => "imagelayer",
        Some("group") => "group",
        _ => "layer",
    }
}

fn point(point: &Value) -> String {
    let [x, y] = ["x", "y"].map(|key| point.get(key).and_then(Value::as_str).unwrap_or_default());
    format!("{x},{y} ")
}
