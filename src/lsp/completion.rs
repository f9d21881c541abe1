//! What could be typed at the cursor.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, Documentation, TextEdit};

use super::names::{File, Namespace};
use super::tree::{self, Entry, Form, Value};
use super::typed::{Cursor, Slot};
use super::{Documents, manual};
use crate::assets::{Assets, MapNode, beside};
use crate::format::tooling::{Kind, Record};
use crate::scene::Layers;

/// An editor is sent no more than this, and asks again as the word grows.
const MOST: usize = 200;

pub struct Completer<'a, 'b> {
    pub file: &'a File<'a>,
    pub documents: &'a Documents,
    pub assets: &'a mut Assets<'b>,
    pub offset: usize,
}

/// Something to offer, before it is fitted to the text.
struct Offer {
    item: CompletionItem,
    text: String,
}

impl Offer {
    fn new(label: &str, kind: CompletionItemKind) -> Self {
        let item = CompletionItem { label: label.to_owned(), kind: Some(kind), ..CompletionItem::default() };
        Self { item, text: label.to_owned() }
    }
}

impl<'a> Completer<'a, '_> {
    pub fn complete(&mut self) -> Option<CompletionList> {
        let (cursor, path) = self.file.root.locate(self.offset)?;
        let (typed, offers) = match cursor {
            Cursor::Key(slot, entry) => {
                let typed = entry.and_then(|entry| entry.key.as_ref().or(entry.value.as_ref()));
                let offers = match slot.record() {
                    Some(record) => fields(record, slot, entry),
                    None => quoted(self.keys(slot, &path), CompletionItemKind::REFERENCE, typed),
                };
                (typed, offers)
            }
            Cursor::Value(slot) => (slot.value, self.values(slot, &path)),
        };
        let range = self.replaced(typed)?;
        let typed = self.file.text.as_str()[range.start..self.offset].to_lowercase();
        let is_long = offers.len() > MOST;
        let matching = offers.into_iter().filter(|offer| !is_long || offer.item.label.to_lowercase().contains(&typed));
        let range = self.file.text.range(range);
        let item = |Offer { item, text }| CompletionItem { text_edit: Some(TextEdit::new(range, text).into()), ..item };
        Some(CompletionList { is_incomplete: is_long, items: matching.take(MOST).map(item).collect() })
    }

    /// The text that an offer replaces: the word at the cursor, or what is between the quotes.
    fn replaced(&self, typed: Option<&Value>) -> Option<Range<usize>> {
        let range = match typed {
            Some(Value { form: Form::Text { content, start }, .. }) => *start..start + content.len(),
            Some(Value { form: Form::Word(_), range }) => range.clone(),
            Some(_) => return None,
            None => self.offset..self.offset,
        };
        let line = self.file.text.as_str()[..self.offset].rsplit(['\n', '"']).next()?;
        let is_in_comment = typed.is_none() && (line.contains("//") || line.rfind("/*") > line.rfind("*/"));
        ((range.start..=range.end).contains(&self.offset) && !is_in_comment).then_some(range)
    }

    fn values(&mut self, slot: Slot<'a>, path: &[Slot<'a>]) -> Vec<Offer> {
        let is_quoted = matches!(slot.value, Some(Value { form: Form::Text { .. }, .. }));
        let words =
            |words: &[&str], kind| words.iter().filter(|_| !is_quoted).map(|word| Offer::new(word, kind)).collect();
        let strings = |strings, kind| quoted(strings, kind, slot.value);
        match slot.kind {
            Kind::Bool => words(&["true", "false"], CompletionItemKind::KEYWORD),
            Kind::Names(names) => words(names, CompletionItemKind::ENUM_MEMBER),
            Kind::Variants(variants) => {
                words(&variants.iter().map(|(name, _)| *name).collect::<Vec<_>>(), CompletionItemKind::ENUM_MEMBER)
            }
            Kind::Color => {
                let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str()).chain(["transparent"]);
                strings(names.map(str::to_owned).collect(), CompletionItemKind::COLOR)
            }
            Kind::Path => {
                let mut offers = strings(self.names(slot, path), CompletionItemKind::REFERENCE);
                offers.extend(strings(self.paths(slot), CompletionItemKind::FILE));
                offers
            }
            Kind::Other => strings(self.names(slot, path), CompletionItemKind::REFERENCE),
            Kind::Record(_) | Kind::List(_) | Kind::Map(_) => Vec::new(),
        }
    }

    /// The keys that a map could have.
    fn keys(&mut self, map: Slot<'a>, path: &[Slot<'a>]) -> BTreeSet<String> {
        match map.field {
            "parallax" => self.declared(Namespace::Layer),
            "overrides" => self.names_in_map(path, |node| vec![node.label(), &node.class]),
            _ => BTreeSet::new(),
        }
    }

    /// The names that a string could be.
    fn names(&mut self, slot: Slot<'a>, path: &[Slot<'a>]) -> BTreeSet<String> {
        match (Namespace::of(slot), slot.section, slot.field) {
            (Some(namespace), ..) => self.declared(namespace),
            (_, "Sprite", "animation" | "frame") => self.names_in_sheet(path, slot.field == "frame"),
            (_, "Node", "name") => self.names_in_map(&path[..path.len() - 1], |node| vec![node.label()]),
            #[cfg(feature = "ldtk")]
            (_, _, "level") => {
                let project =
                    self.file_of(path, "tilemap", "file").and_then(|file| self.assets.ldtk_project(&file).ok());
                project.iter().flat_map(|project| project.level_names()).map(str::to_owned).collect()
            }
            _ => BTreeSet::new(),
        }
    }

    fn declared(&mut self, namespace: Namespace) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        self.file.search::<()>(self.documents, |file| {
            names.extend(file.declared(namespace).into_iter().map(|(name, _)| name));
            None
        });
        match namespace {
            Namespace::Layer => names.extend(Layers::BUILT_IN.map(str::to_owned)),
            // Those that come from maps and prefabs are known from the last check.
            Namespace::Node => names.extend(self.documents.loaded_names(self.file.path)),
            _ => {}
        }
        names
    }

    fn names_in_sheet(&mut self, path: &[Slot<'a>], wants_frames: bool) -> BTreeSet<String> {
        let keys =
            |map: &Value, _: &Path| map.entries().iter().filter_map(|entry| entry.key.as_ref()?.string()).collect();
        if let Some(of_grid) = self.inherited(path, "sprite", "animations", &keys).filter(|_| !wants_frames) {
            return of_grid;
        }
        let Some(Ok(sheet)) = self.file_of(path, "sprite", "atlas").map(|file| self.assets.sheet(&file)) else {
            return BTreeSet::new();
        };
        match wants_frames {
            true => (0..).map_while(|index| sheet.still(index)).map(|frame| frame.name.clone()).collect(),
            false => sheet.animations().iter().map(|animation| animation.name.clone()).collect(),
        }
    }

    /// Names from the map of the nearest node in `path` that has one.
    fn names_in_map(&mut self, path: &[Slot<'a>], names: fn(&MapNode) -> Vec<&str>) -> BTreeSet<String> {
        let mut ancestries = (1..=path.len()).rev().map(|length| &path[..length]);
        let found = ancestries.find_map(|path| Some((path, self.file_of(path, "tilemap", "file")?)));
        let Some((path, file)) = found else { return BTreeSet::new() };
        let level = self.inherited(path, "tilemap", "level", &|level, _| level.string()).flatten();
        let map = self.assets.map(&file, level.as_deref());
        let nodes = map.iter().flat_map(|map| &map.root).flat_map(|root| root.subtree().skip(1));
        nodes.flat_map(names).map(str::to_owned).collect()
    }

    fn file_of(&self, path: &[Slot<'a>], part: &str, field: &str) -> Option<PathBuf> {
        self.inherited(path, part, field, &|value, file| Some(beside(file, &value.string()?)))?
    }

    /// Reads `part: (field: ..)` of the last node in `path` or, failing that, of its prefab.
    fn inherited<T>(&self, path: &[Slot<'a>], part: &str, field: &str, read: &dyn Fn(&Value, &Path) -> T) -> Option<T> {
        // From one node: the field, or else the prefab's name and the path that it would be.
        let look = |node: &Value, file: &Path| {
            let short = node.field(part).filter(|part| field == "file" && part.string().is_some());
            match node.field(part).and_then(|part| part.field(field)).or(short) {
                Some(value) => Some(Ok(read(value, file))),
                None => node.field("prefab")?.string().map(|name| Err((beside(file, &name), name))),
            }
        };
        let mut found = look(path.iter().rfind(|slot| slot.is_node())?.value?, self.file.path)?;
        for _ in 0..crate::limits::NESTING {
            let (file, name) = match found {
                Ok(value) => return Some(value),
                Err(prefab) => prefab,
            };
            let declared = self.file.search(self.documents, |scene| {
                Some(look(scene.root.value?.field("prefabs")?.field(&name)?, scene.path))
            });
            found = declared.unwrap_or_else(|| look(&tree::parse(self.documents.text_of(&file)?.as_str())?, &file))?;
        }
        None
    }

    /// The folders, and the files of a fitting kind, in the folder that has been typed so far.
    fn paths(&self, slot: Slot) -> BTreeSet<String> {
        let extensions: &[&str] = match slot.field {
            "image" | "Image" => &["png", "jpg", "jpeg", "ase", "aseprite"],
            "atlas" => &["json", "ase", "aseprite", "tsx", "tsj"],
            "font" => &["ttf", "otf", "ttc"],
            "prefab" | "include" => &["ron"],
            "file" if slot.section.starts_with("Tile") => &["tmx", "tmj", "tsx", "tsj", "json", "xml", "ldtk"],
            _ => &[],
        };
        let typed = slot.value.and_then(Value::string).unwrap_or_default();
        let folder = &typed[..typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let entries = Path::new(".").join(beside(self.file.path, folder)).read_dir().into_iter().flatten().flatten();
        let listed = entries.filter_map(|entry| {
            let (name, path) = (entry.file_name().into_string().ok()?, entry.path());
            let is_it = |wanted: &&str| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(wanted));
            match path.is_dir() {
                _ if name.starts_with('.') => None,
                true => Some(format!("{folder}{name}/")),
                false => (extensions.is_empty() || extensions.iter().any(is_it)).then(|| format!("{folder}{name}")),
            }
        });
        listed.collect()
    }
}

/// The record's fields that are not yet written. `current` is the entry at the cursor.
fn fields(record: Record, slot: Slot, current: Option<&Entry>) -> Vec<Offer> {
    let written: BTreeSet<_> = slot.value.iter().flat_map(|value| value.entries()).filter_map(Entry::name).collect();
    let own_name = current.and_then(Entry::name);
    let unwritten = record.fields.iter().filter(|(name, _)| !written.contains(name) || own_name == Some(name));
    let offer = |((name, _), order): (&(&str, _), usize)| {
        let Offer { item, .. } = Offer::new(name, CompletionItemKind::FIELD);
        let documentation = manual::row(record, name).map(|row| Documentation::MarkupContent(row.to_markdown()));
        let item = CompletionItem { documentation, sort_text: Some(format!("{order:03}")), ..item };
        Offer { item, text: if own_name.is_some() { (*name).to_owned() } else { format!("{name}: ") } }
    };
    unwritten.zip(0..).map(offer).collect()
}

/// Offers strings, with their quotes unless `typed` has them already.
fn quoted(strings: BTreeSet<String>, kind: CompletionItemKind, typed: Option<&Value>) -> Vec<Offer> {
    let has_quotes = matches!(typed, Some(Value { form: Form::Text { .. }, .. }));
    let offer = |string: &String| {
        let escaped = string.replace('\\', "\\\\").replace('"', "\\\"");
        let kind = if string.ends_with('/') { CompletionItemKind::FOLDER } else { kind };
        Offer { text: if has_quotes { escaped } else { format!("\"{escaped}\"") }, ..Offer::new(string, kind) }
    };
    strings.iter().filter(|string| !string.is_empty()).map(offer).collect()
}
