//! The defaults and meanings of fields, read from the tables of the manual's page on scene files.

use lsp_types::{MarkupContent, MarkupKind};

use crate::format::tooling::Record;

const PAGE: &str = include_str!("../../docs/scenes.md");

/// A field's row in the manual.
pub struct Row {
    pub default: &'static str,
    pub meaning: &'static str,
}

/// The row for `field`, in the section whose heading is the record's name.
pub fn row(record: Record, field: &str) -> Option<Row> {
    let is_its_heading = |section: &&str| {
        section
            .lines()
            .next()
            .is_some_and(|heading| heading.replace(['#', ' '], "").eq_ignore_ascii_case(record.section))
    };
    PAGE.split("\n#").filter(is_its_heading).flat_map(str::lines).find_map(|line| {
        let cells = line.strip_prefix("| `")?.strip_prefix(field)?.strip_prefix("` | ")?.strip_suffix(" |")?;
        cells.split_once(" | ").map(|(default, meaning)| Row { default, meaning })
    })
}

impl Row {
    pub fn to_markdown(&self) -> MarkupContent {
        let value = format!("{}\n\nDefault: {}", without_links(self.meaning), without_links(self.default));
        MarkupContent { kind: MarkupKind::Markdown, value }
    }
}

/// The manual's links lead nowhere from an editor, so only their words are kept.
fn without_links(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, target)) = text.split_once("](") {
        let (lead, words) = before.rsplit_once('[').unwrap_or((before, ""));
        plain.extend([lead, words]);
        text = target.split_once(')').map_or("", |(_, rest)| rest);
    }
    plain + text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::tooling::{Kind, scene_kind};

    #[test]
    fn every_field_has_its_row() {
        let (mut pending, mut seen) = (vec![scene_kind()], Vec::new());
        while let Some(kind) = pending.pop() {
            match kind {
                Kind::Record(record) if !seen.contains(&record.section) => {
                    seen.push(record.section);
                    for (field, kind) in record.fields {
                        assert!(row(record, field).is_some(), "`{field}` of {} has no row", record.section);
                        pending.push(kind());
                    }
                }
                Kind::List(inner) | Kind::Map(inner) => pending.push(inner()),
                Kind::Variants(variants) => pending.extend(variants.iter().map(|(_, inner)| inner())),
                _ => {}
            }
        }
        assert!(seen.contains(&"Stroke") && seen.contains(&"Outline"));
    }
}
