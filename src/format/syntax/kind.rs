//! The schema as data, for tools that help to write a scene.
#![cfg_attr(
    not(all(feature = "lsp", not(target_arch = "wasm32"))),
    allow(dead_code, reason = "only the server reads it")
)]

/// What a value is, as far as that helps to complete or explain it. Inner kinds are functions, since nodes hold nodes.
#[derive(Clone, Copy)]
pub enum Kind {
    Bool,
    Color,
    Path,
    /// One of these bare names.
    Names(&'static [&'static str]),
    /// One of these names, with a value in brackets.
    Variants(Members),
    Record(Record),
    List(fn() -> Kind),
    Map(fn() -> Kind),
    Other,
}

pub type Members = &'static [(&'static str, fn() -> Kind)];

/// A description's fields.
#[derive(Clone, Copy)]
pub struct Record {
    /// What may be written before its bracket.
    pub name: &'static str,
    /// The heading of its table in `docs/scenes.md`, without spaces and in any letter case.
    pub section: &'static str,
    pub fields: Members,
}

impl Record {
    pub fn field(self, name: &str) -> Option<(&'static str, Kind)> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(field, kind)| (*field, kind()))
    }
}
