//! Matches a parsed document against the schema, so that each value is known by the field that it belongs to.

use super::tree::{Entry, Form, Value};
use crate::format::tooling::{Kind, Record, node_kind, scene_kind};

/// A value, or the place where one is expected, with what the schema says of it.
#[derive(Clone, Copy)]
pub struct Slot<'t> {
    pub value: Option<&'t Value<'t>>,
    pub kind: Kind,
    /// The nearest field at or above it, and the manual's section for that field.
    pub field: &'static str,
    pub section: &'static str,
}

impl<'t> Slot<'t> {
    /// The whole document, if it looks like a scene or a prefab's file. Any other RON is none of our business.
    pub fn root(document: &'t Value<'t>) -> Option<Self> {
        let Form::Group(group) = &document.form else { return None };
        let names: Vec<_> = group.entries.iter().filter_map(Entry::name).collect();
        let looks_like = |kind: Kind, marks: &[&str]| {
            let Kind::Record(record) = kind else { return false };
            let known = names.iter().filter(|name| record.field(name).is_some()).count();
            let is_marked = names.iter().any(|name| marks.contains(name));
            group.name == record.name || (group.name.is_empty() && is_marked && 2 * known > names.len())
        };
        let kinds: [(_, &[_]); 2] = [
            (scene_kind(), &["nodes", "cameras", "prefabs", "materials", "include"]),
            (node_kind(), &["sprite", "shape", "particles", "tilemap", "light", "body", "panel", "prefab", "children"]),
        ];
        let (kind, _) = kinds.into_iter().find(|(kind, marks)| group.bracket == '(' && looks_like(*kind, marks))?;
        Some(Self { kind, ..Self::scene(document) })
    }

    /// A whole document that is known to be a scene.
    pub fn scene(document: &'t Value<'t>) -> Self {
        Self { value: Some(document), kind: scene_kind(), field: "", section: "" }
    }

    /// The record that is written here in brackets.
    pub fn record(self) -> Option<Record> {
        let Form::Group(group) = &self.value?.form else { return None };
        let kind = self.variant().map_or(self.kind, |(_, inner)| inner);
        let Kind::Record(record) = kind else { return None };
        (group.bracket == '(' && group.name != "Some").then_some(record)
    }

    fn variant(self) -> Option<(&'static str, Kind)> {
        let (Kind::Variants(variants), Form::Group(group)) = (self.kind, &self.value?.form) else { return None };
        variants.iter().find(|(name, _)| *name == group.name).map(|(name, inner)| (*name, inner()))
    }

    pub fn is_node(self) -> bool {
        self.record().is_some_and(|record| record.section == "Node")
    }

    /// The slot for what is inside this one's brackets, under the key `name` if it has one.
    pub fn inner(self, name: Option<&str>, value: Option<&'t Value<'t>>) -> Option<Self> {
        let inner = match (self.record(), self.kind, &self.value?.form) {
            (Some(record), ..) => {
                let (field, kind) = record.field(name?)?;
                Self { value, kind, field, section: record.section }
            }
            (_, _, Form::Group(group)) if group.name == "Some" => Self { value, ..self },
            (_, Kind::List(inner) | Kind::Map(inner), _) => Self { value, kind: inner(), ..self },
            _ => self.variant().map(|(field, kind)| Self { value, kind, field, ..self })?,
        };
        Some(inner.unshortened())
    }

    /// A string or a list that stands for a record is its first field, and a string that stands for a list is its only entry.
    fn unshortened(self) -> Self {
        let form = self.value.map(|value| &value.form);
        let is_text = matches!(form, Some(Form::Text { .. }));
        let is_list = matches!(form, Some(Form::Group(group)) if group.bracket == '[');
        match self.kind {
            Kind::Record(Record { section, fields: [(field, kind), ..], .. }) if is_text || is_list => {
                Self { kind: kind(), field, section, ..self }.unshortened()
            }
            Kind::List(inner) if is_text => Self { kind: inner(), ..self },
            _ => self,
        }
    }

    /// Each entry in its brackets that the schema knows, with its value's slot.
    pub fn children(self) -> impl Iterator<Item = (&'t Entry<'t>, Self)> {
        let entries = self.value.map_or(&[][..], Value::entries).iter();
        entries.filter_map(move |entry| Some((entry, self.inner(entry.name(), entry.value.as_ref())?)))
    }

    /// It and all below it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|slot| pending.extend(slot.children().map(|(_, slot)| slot))))
    }

    /// What a cursor at `offset` is on, and the slots round it from the outside in.
    pub fn locate(self, offset: usize) -> Option<(Cursor<'t>, Vec<Self>)> {
        let (mut slot, mut path) = (self, Vec::new());
        loop {
            let group = match slot.value.map(|value| &value.form) {
                Some(Form::Group(group)) if (group.inside.start..=group.inside.end).contains(&offset) => group,
                Some(Form::Group(_)) => return None,
                _ => return Some((Cursor::Value(slot), path)),
            };
            path.push(slot);
            let touches = |value: &Option<Value>| value.as_ref().is_some_and(|value| value.touches(offset));
            let in_gap = |entry: &Entry| entry.key.is_some() && (entry.gap.start..=entry.gap.end).contains(&offset);
            let entry =
                group.entries.iter().find(|entry| touches(&entry.key) || in_gap(entry) || touches(&entry.value));
            let has_keys = slot.record().is_some() || matches!(slot.kind, Kind::Map(_));
            slot = match entry {
                Some(entry) if touches(&entry.key) => return Some((Cursor::Key(slot, Some(entry)), path)),
                Some(entry) if entry.key.is_some() || !has_keys => {
                    slot.inner(entry.name(), entry.value.as_ref().filter(|value| value.touches(offset)))?
                }
                _ if has_keys => return Some((Cursor::Key(slot, entry), path)),
                _ => slot.inner(None, None)?,
            };
        }
    }
}

#[derive(Clone, Copy)]
pub enum Cursor<'t> {
    /// On a key of this struct or map, or where one could start. A key with no colon yet is its entry's value.
    Key(Slot<'t>, Option<&'t Entry<'t>>),
    Value(Slot<'t>),
}

impl<'t> Cursor<'t> {
    /// The key or value that it touches.
    pub fn word(self) -> Option<&'t Value<'t>> {
        match self {
            Self::Key(_, entry) => entry.and_then(|entry| entry.key.as_ref().or(entry.value.as_ref())),
            Self::Value(slot) => slot.value,
        }
    }
}
