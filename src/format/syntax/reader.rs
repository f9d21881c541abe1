//! Drives `ron` over one file, keeping track of where it is.

use std::fmt::Display;

use serde::de::DeserializeSeed;

use super::explain::{explain, token};
use super::input::{Found, NoFields, Seed};
use super::trivia::{inside_brackets, skip_token};
use super::{Form, Input, Outcome, Step, Stop, Syntax, options};
use crate::error::shorten;
use crate::format::report::Report;
use crate::format::source::SourcePos;
use crate::limits;

/// Reads the whole of one of the report's sources. Wrong values are reported and left out; bad RON gives `None`.
pub fn read<S: Syntax>(source: u32, report: &mut Report) -> Option<S::Value> {
    let text = report.sources.text(source);
    let mut reader = Reader { text, pos: SourcePos { source, offset: 0 }, ..Reader::default() };
    let value = reader.whole::<S>();
    for (pos, message) in reader.mistakes {
        report.refuse::<()>(pos, message);
    }
    value
}

#[derive(Default)]
pub struct Reader<'a> {
    text: &'a str,
    /// Where the value being read starts. `ron` gives no place for numbers, so in a list that of the list serves.
    pub pos: SourcePos,
    /// The field that the value belongs to.
    pub field: &'static str,
    /// Levels of nodes round the value.
    pub levels: usize,
    /// Read so far.
    pub nodes: usize,
    /// Read so far, of lists and maps.
    pub entries: usize,
    /// Set while a variant's name is expected: lists the variants, for an error message.
    pub variants: Option<fn() -> String>,
    mistakes: Vec<(SourcePos, String)>,
}

impl<'a> Reader<'a> {
    fn whole<S: Syntax>(&mut self) -> Option<S::Value> {
        let (error, stopped_at) = match ron::Deserializer::from_str_with_options(self.text, &options()) {
            Ok(mut input) => {
                self.move_to(input.remainder());
                let mut value = None;
                let parsed = Seed(&mut |input| S::read(input, self).map(|read| value = read)).deserialize(&mut input);
                match parsed.and_then(|()| input.end()) {
                    Ok(()) => return value,
                    Err(error) => (error, input.remainder()),
                }
            }
            Err(in_header) => (in_header.code, self.text),
        };
        // Our own refusals are about the value that was being read; ron's are about what it could not read.
        if !matches!(error, ron::Error::Message(_) | ron::Error::ExpectedChar) {
            self.move_to(stopped_at);
        }
        if let ron::Error::ExpectedDifferentStructName { found, .. } = &error {
            self.pos.offset -= found.len() as u32;
        }
        self.refuse(match self.variants.filter(|_| self.rest().starts_with(['(', '"'])) {
            Some(expected) => format!("expected {}, found {}", expected(), token(self.rest())),
            None => explain(&error, self.rest()),
        })
    }

    /// The text from the current place on.
    pub fn rest(&self) -> &'a str {
        self.text.get(self.pos.offset as usize..).unwrap_or_default()
    }

    /// Where `part` starts, if it is a slice of the text.
    fn offset_of(&self, part: &str) -> Option<usize> {
        part.as_ptr().addr().checked_sub(self.text.as_ptr().addr()).filter(|&offset| offset <= self.text.len())
    }

    /// Moves to where `part` starts.
    pub fn move_to(&mut self, part: &str) {
        self.pos.offset = self.offset_of(part).map_or(self.pos.offset, |offset| offset as u32);
    }

    /// The position of `opener`, if only white space lies between it and the current position; else the current one.
    pub fn opened_by(&self, opener: char) -> SourcePos {
        let before = self.text[..self.pos.offset as usize].trim_end().strip_suffix(opener);
        before.map_or(self.pos, |before| SourcePos { offset: before.len() as u32, ..self.pos })
    }

    /// The text from the value on, if the reader is at its `name`.
    fn value_of(&self, name: &str) -> Option<&'a str> {
        skip_token(skip_token(self.rest(), name)?, ":")
    }

    /// If the value is written `Some(..)`, the text inside the brackets.
    pub fn inside_some(&self) -> Option<&'a str> {
        skip_token(skip_token(self.rest(), "Some")?, "(")
    }

    pub fn value_is_none(&self, name: &str) -> bool {
        self.value_of(name).is_some_and(|value| value.starts_with("None"))
    }

    /// Moves from a field's name to its value.
    pub fn pass(&mut self, name: &str) {
        self.move_to(self.value_of(name).unwrap_or(self.rest()));
    }

    /// How many have been reported.
    pub fn mistakes(&self) -> usize {
        self.mistakes.len()
    }

    /// Reports a mistake in the current value. Always `None`, for the caller to return.
    pub fn refuse<T>(&mut self, message: impl Display) -> Option<T> {
        self.mistakes.push((self.pos, message.to_string()));
        None
    }

    pub fn mismatch<S: Syntax>(&mut self, found: impl Display) -> Option<S::Value> {
        self.report_mismatch(S::expected, &found);
        None
    }

    fn report_mismatch(&mut self, expected: fn() -> String, found: &dyn Display) {
        let field = self.field;
        self.refuse::<()>(format_args!("expected {} for `{field}`, found {found}", expected()));
    }

    /// Ends the reading once there are as many mistakes as will be shown.
    pub fn check_error_limit(&self) -> Step {
        if self.mistakes.len() < limits::DIAGNOSTICS { Ok(()) } else { Err(Stop::Refused("too many mistakes".into())) }
    }

    /// Reads an `S` that is one of many.
    pub fn entry<S: Syntax>(&mut self, input: &mut dyn Input) -> Outcome<S::Value> {
        self.check_error_limit()?;
        S::read(input, self)
    }

    /// Asks for `form`, and hands what is found to the method of `S` that takes it.
    pub fn value<S: Syntax>(&mut self, input: &mut dyn Input, form: Form) -> Outcome<S::Value> {
        input.ask(form, |found| {
            let value = match found {
                Found::Some(input) => return S::read(input, self),
                Found::Items(items) => return S::items(items, self),
                Found::Fields(fields) => return S::fields(fields, self),
                Found::Unit if self.is_at_empty_brackets() => return S::fields(&mut NoFields, self),
                Found::Variant(name, inner) => {
                    self.move_to(name);
                    self.variants = None;
                    return S::variant(name, inner, self);
                }
                Found::Bool(value) => S::boolean(value),
                Found::Number(value) => S::number(value),
                Found::Text(text) => {
                    self.move_to_string(text);
                    S::string(text, self)
                }
                Found::Char | Found::Bytes | Found::Unit | Found::None => None,
            };
            if value.is_none() {
                self.report_mismatch(S::expected, &self.describe(&found));
            }
            Ok(value)
        })
    }

    /// Moves to the opening quote of `text`, if it is a slice of the source.
    fn move_to_string(&mut self, text: &str) {
        if self.offset_of(text).is_some() {
            self.move_to(text);
            self.pos = self.opened_by('"');
        }
    }

    fn is_at_empty_brackets(&self) -> bool {
        inside_brackets(self.inside_some().unwrap_or(self.rest())).is_some_and(|inside| inside.starts_with(')'))
    }

    /// Completes "found ...".
    fn describe(&self, found: &Found) -> String {
        let rest = self.inside_some().unwrap_or(self.rest());
        match found {
            Found::Bool(value) => value.to_string(),
            Found::Number(value) => format!("{value:?}").trim_end_matches(".0").to_owned(),
            Found::Text(text) => format!("{:?}", shorten(text, 60)),
            Found::Char => "single quotes".to_owned(),
            Found::Bytes => "a byte string".to_owned(),
            Found::None => "`None`".to_owned(),
            _ if rest.starts_with(char::is_alphabetic) => token(rest),
            _ => "a bare word".to_owned(),
        }
    }
}
