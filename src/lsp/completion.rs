//! What could be typed at the cursor.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, Documentation, TextEdit};

use super::documents::Documents;
use super::manual::{self, Row};
use super::names::{File, Namespace};
use super::tree::{self, Detail, Entry, Form, Value};
use super::typed::{Cursor, Slot};
use crate::assets::{Assets, MapNode, beside};
use crate::format::tooling::{Kind, Record};
use crate::scene::Layers;

/// An editor is sent no more than this, and asks again as the word grows.
const MOST_ITEMS: usize = 200;

pub struct Completer<'a, 'b> {
    pub file: &'a File<'a>,
    pub documents: &'a Documents,
    pub assets: &'a mut Assets<'b>,
    pub offset: usize,
}

/// Something to offer. There may be thousands, so only those that are sent become items.
struct Offer {
    label: String,
    kind: CompletionItemKind,
    spelling: Spelling,
    help: Option<Row>,
}

/// How an offer's label is written into the text.
#[derive(Clone, Copy)]
enum Spelling {
    Bare,
    WithColon,
    /// Escaped, between quotes that are there already.
    InQuotes,
    WithQuotes,
}

impl Offer {
    fn into_item(self, range: lsp_types::Range, order: usize) -> CompletionItem {
        let escaped = || self.label.replace('\\', "\\\\").replace('"', "\\\"");
        let text = match self.spelling {
            Spelling::Bare => self.label.clone(),
            Spelling::WithColon => format!("{}: ", self.label),
            Spelling::InQuotes => escaped(),
            Spelling::WithQuotes => format!("\"{}\"", escaped()),
        };
        CompletionItem {
            label: self.label,
            kind: Some(self.kind),
            documentation: self.help.map(|row| Documentation::MarkupContent(row.to_markdown())),
            sort_text: Some(format!("{order:03}")),
            text_edit: Some(TextEdit::new(range, text).into()),
            ..CompletionItem::default()
        }
    }
}

impl<'a> Completer<'a, '_> {
    pub fn complete(&mut self) -> Option<CompletionList> {
        let (cursor, path) = self.file.root.locate(self.offset)?;
        let mut range = self.replaced(cursor.word(), &path)?;
        let mut offers = match cursor {
            Cursor::Key(slot, entry) => match slot.record() {
                // A new field that is typed just before another, as in `anim|tint:`, must leave that one alone.
                Some(record) if record.field(&self.file.text.as_str()[self.offset..range.end]).is_some() => {
                    range.end = self.offset;
                    fields(record, slot, None)
                }
                Some(record) => fields(record, slot, entry),
                None => quoted(self.keys(slot, &path), CompletionItemKind::REFERENCE, cursor.word()),
            },
            Cursor::Value(slot) => self.values(slot, &path),
        };
        let is_incomplete = offers.len() > MOST_ITEMS;
        if is_incomplete {
            let typed = self.file.text.as_str()[range.start..self.offset].to_lowercase();
            let matching = offers.into_iter().filter(|offer| offer.label.to_lowercase().contains(&typed));
            offers = matching.take(MOST_ITEMS).collect();
        }
        let range = self.file.text.range(range);
        let items = offers.into_iter().zip(0..).map(|(offer, order)| offer.into_item(range, order)).collect();
        Some(CompletionList { is_incomplete, items })
    }

    /// The text that an offer replaces: the word at the cursor, or what is between the quotes. `None` in a comment.
    fn replaced(&self, word: Option<&Value>, path: &[Slot]) -> Option<Range<usize>> {
        let range = match word {
            Some(Value { form: Form::Text { content, start }, .. }) => *start..start + content.len(),
            Some(Value { form: Form::Word(_), range }) => range.clone(),
            Some(_) => return None,
            None => match &path.last()?.value?.form {
                Form::Group(group) if group.has_comment_at(self.file.text.as_str(), self.offset) => return None,
                _ => self.offset..self.offset,
            },
        };
        (range.start..=range.end).contains(&self.offset).then_some(range)
    }

    fn values(&mut self, slot: Slot<'a>, path: &[Slot<'a>]) -> Vec<Offer> {
        let is_quoted = matches!(slot.value, Some(Value { form: Form::Text { .. }, .. }));
        let words = |words: &[&str], kind| {
            let offer = |word: &&str| Offer { label: (*word).to_owned(), kind, spelling: Spelling::Bare, help: None };
            words.iter().filter(|_| !is_quoted).map(offer).collect()
        };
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
            (Some(Namespace::Node), ..) => match up_to_last_slash(slot).as_str() {
                "" => self.declared(Namespace::Node),
                ancestors => self.declared(Namespace::Node).iter().map(|name| format!("{ancestors}{name}")).collect(),
            },
            (Some(namespace), ..) => self.declared(namespace),
            (_, "Sprite", "animation" | "frame") => self.names_in_sheet(path, slot.field == "frame"),
            (_, "Node", "name") => self.names_in_map(&path[..path.len() - 1], |node| vec![node.label()]),
            #[cfg(feature = "ldtk")]
            (_, section, "level") => {
                let part = if section == "Tiles" { "tiles" } else { "tilemap" };
                let project = self.file_of(path, part, "file").and_then(|file| self.assets.ldtk_project(&file).ok());
                project.iter().flat_map(|project| project.level_names()).map(str::to_owned).collect()
            }
            _ => BTreeSet::new(),
        }
    }

    fn declared(&mut self, namespace: Namespace) -> BTreeSet<String> {
        let mut names = Vec::new();
        self.file.search::<()>(self.documents, |file| {
            names.extend(file.declared(namespace).into_iter().map(|(name, _)| name));
            None
        });
        match namespace {
            Namespace::Layer => names.extend(Layers::BUILT_IN.map(str::to_owned)),
            // Those that come from maps and prefab files are known from the last check.
            Namespace::Node => names.extend(self.documents.loaded_names(self.file.path)),
            _ => {}
        }
        names.into_iter().collect()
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
            found = declared
                .unwrap_or_else(|| look(&tree::parse(self.documents.text_of(&file)?.as_str(), Detail::All)?, &file))?;
        }
        None
    }

    /// The folders, and the files of a fitting kind, in the folder that has been typed so far.
    fn paths(&self, slot: Slot) -> BTreeSet<String> {
        let extensions: &[&str] = match (slot.section, slot.field) {
            (_, "image" | "Image") => &["png", "jpg", "jpeg", "ase", "aseprite"],
            (_, "atlas") => &["json", "ase", "aseprite", "tsx", "tsj"],
            (_, "normals") => &["png", "jpg", "jpeg", "ase", "aseprite", "json"],
            (_, "font") => &["ttf", "otf", "ttc"],
            (_, "prefab" | "include") => &["ron"],
            ("Tilemap" | "Tiles", "file") => &["tmx", "tmj", "tsx", "tsj", "json", "xml", "ldtk"],
            ("Sound", "file") => &["ogg", "wav"],
            // Shaders go by too many extensions to list.
            _ => &[],
        };
        let folder = &up_to_last_slash(slot);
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

/// The folders or ancestors in the path that is typed in `slot`, with the slash after them.
fn up_to_last_slash(slot: Slot) -> String {
    let mut typed = slot.value.and_then(Value::string).unwrap_or_default();
    typed.truncate(typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    typed
}

/// The record's fields that are not yet written. `current` is the entry at the cursor.
fn fields(record: Record, slot: Slot, current: Option<&Entry>) -> Vec<Offer> {
    let written: BTreeSet<_> = slot.value.iter().flat_map(|value| value.entries()).filter_map(Entry::name).collect();
    let own_name = current.and_then(Entry::name);
    let spelling = if own_name.is_some() { Spelling::Bare } else { Spelling::WithColon };
    let names = record.fields.iter().map(|(name, _)| *name);
    let unwritten = names.filter(|&name| !written.contains(name) || own_name == Some(name));
    let kind = CompletionItemKind::FIELD;
    unwritten.map(|name| Offer { label: name.to_owned(), kind, spelling, help: manual::row(record, name) }).collect()
}

/// Offers strings, with their quotes unless `typed` has them already.
fn quoted(strings: BTreeSet<String>, kind: CompletionItemKind, typed: Option<&Value>) -> Vec<Offer> {
    let has_quotes = matches!(typed, Some(Value { form: Form::Text { .. }, .. }));
    let spelling = if has_quotes { Spelling::InQuotes } else { Spelling::WithQuotes };
    let offer = |label: String| {
        let kind = if label.ends_with('/') { CompletionItemKind::FOLDER } else { kind };
        Offer { label, kind, spelling, help: None }
    };
    strings.into_iter().filter(|string| !string.is_empty()).map(offer).collect()
}
