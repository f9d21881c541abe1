//! Answers that only read the document: hover, go to definition, the outline, and colours.

use lsp_types::{
    Color, ColorInformation, ColorPresentation, DocumentSymbol, Hover, HoverContents, Location, Range, SymbolKind,
};

use super::documents::Documents;
use super::manual;
use super::names::{File, Namespace};
use super::text::uri_of;
use super::tree::{Entry, Value};
use super::typed::{Cursor, Slot};
use crate::assets::beside;
use crate::error::shorten;
use crate::format::tooling::Kind;

/// The meaning and default of the field whose name or value is at `offset`.
pub fn hover(file: &File, offset: usize) -> Option<Hover> {
    let (cursor, path) = file.root.locate(offset)?;
    let word = cursor.word()?;
    let (record, name) = match cursor {
        Cursor::Key(slot, _) => (slot.record()?, word.text()?),
        Cursor::Value(_) => {
            let owner = path.iter().rfind(|slot| slot.record().is_some())?;
            let touched = |entry: &&Entry| entry.value.as_ref().is_some_and(|value| value.touches(offset));
            (owner.record()?, owner.value?.entries().iter().find(touched)?.name()?)
        }
    };
    let mut contents = manual::row(record, name)?.to_markdown();
    contents.value.insert_str(0, &format!("**{name}**: "));
    Some(Hover { contents: HoverContents::Markup(contents), range: Some(file.text.range(word.range.clone())) })
}

/// Where the name at `offset` is declared, or the file that the path there leads to.
pub fn definition(file: &File, documents: &Documents, offset: usize) -> Option<Location> {
    let (Cursor::Value(slot), _) = file.root.locate(offset)? else { return None };
    let wanted = slot.value?.string()?;
    let find = |namespace, wanted: &str| {
        file.search(documents, |file| {
            let (_, range) = file.declared(namespace).into_iter().find(|(name, _)| name == wanted)?;
            Some(Location::new(uri_of(file.path)?, file.text.range(range)))
        })
    };
    let declared = match Namespace::of(slot) {
        // A node may be given by a path of names.
        Some(Namespace::Node) => {
            find(Namespace::Node, &wanted).or_else(|| find(Namespace::Node, wanted.rsplit_once('/')?.1))
        }
        other => other.and_then(|namespace| find(namespace, &wanted)),
    };
    let path = Some(beside(file.path, &wanted)).filter(|path| matches!(slot.kind, Kind::Path) && path.is_file());
    declared.or_else(|| Some(Location::new(uri_of(&path?)?, Range::default())))
}

/// The cameras, materials, prefabs and nodes below `slot`, as a tree.
pub fn outline(file: &File, slot: Slot) -> Vec<DocumentSymbol> {
    let symbols = slot.children().flat_map(|(entry, child)| {
        let children = outline(file, child);
        let kind = match child.record().map(|record| record.section) {
            Some("Node") if child.field == "prefabs" => SymbolKind::CLASS,
            Some("Node") => SymbolKind::OBJECT,
            Some("Camera") => SymbolKind::INTERFACE,
            Some("Material") => SymbolKind::CONSTANT,
            _ => return children,
        };
        Vec::from_iter(child.value.map(|value| symbol(file, entry, value, kind, children)))
    });
    symbols.collect()
}

#[expect(deprecated, reason = "the protocol's type still has the field `deprecated`")]
fn symbol(
    file: &File,
    entry: &Entry,
    value: &Value,
    kind: SymbolKind,
    children: Vec<DocumentSymbol>,
) -> DocumentSymbol {
    // What it draws or stands for: the field, and the first text in it.
    let mut parts = ["prefab", "sprite", "text", "tilemap", "shape", "particles", "light"].into_iter();
    let detail = parts.find_map(|field| {
        let part = value.field(field)?;
        let text = part.string().or_else(|| part.items().next()?.string()).unwrap_or_default();
        Some(format!("{field} {}", shorten(text.rsplit('/').next()?, 40)).trim_end().to_owned())
    });
    let named = entry
        .key
        .as_ref()
        .or(value.field("name"))
        .filter(|name| name.text().is_some_and(|text| !text.trim().is_empty()));
    let unnamed = if kind == SymbolKind::INTERFACE { "camera" } else { "node" };
    let start = entry.key.as_ref().unwrap_or(value).range.start;
    DocumentSymbol {
        name: named.and_then(Value::text).or(detail.as_deref()).unwrap_or(unnamed).to_owned(),
        detail: detail.filter(|_| named.is_some()),
        kind,
        tags: None,
        deprecated: None,
        range: file.text.range(start..value.range.end),
        selection_range: file.text.range(named.map_or(start..start, |name| name.range.clone())),
        children: Some(children),
    }
}

pub fn colors(file: &File) -> Vec<ColorInformation> {
    let swatch = |slot: Slot| {
        let value = slot.value.filter(|_| matches!(slot.kind, Kind::Color) || slot.field == "uniforms")?;
        let [red, green, blue, alpha] = csscolorparser::parse(&value.string()?).ok()?.clamp().to_array();
        Some(ColorInformation { range: file.text.range(value.range.clone()), color: Color { red, green, blue, alpha } })
    };
    file.root.descendants().filter_map(swatch).collect()
}

/// How a colour that was picked in the editor is written.
pub fn color_presentation(Color { red, green, blue, alpha }: Color) -> ColorPresentation {
    let label = format!("\"{}\"", csscolorparser::Color::new(red, green, blue, alpha).to_css_hex());
    ColorPresentation { label, text_edit: None, additional_text_edits: None }
}
