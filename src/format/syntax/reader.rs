//! Drives `ron` over one file, keeping track of where it is.

use std::fmt::{self, Display};
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, Visitor};

use super::explain::{explain, token};
use super::trivia::{inside_brackets, skip_token};
use super::words::Identifier;
use super::{Outcome, Syntax, options};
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
                match S::read(&mut input, self).and_then(|value| input.end().map(|()| value)) {
                    Ok(value) => return value,
                    Err(error) => (error, input.remainder()),
                }
            }
            Err(in_header) => (in_header.code, self.text),
        };
        // Our own refusals are about the value that was being read; ron's are about what it could not read.
        if !matches!(error, ron::Error::Message(_) | ron::Error::NoSuchEnumVariant { .. } | ron::Error::ExpectedChar) {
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
        let field = self.field;
        self.refuse(format_args!("expected {} for `{field}`, found {found}", S::expected()))
    }

    /// Ends the reading once there are as many mistakes as will be shown.
    pub fn check_error_limit<E: de::Error>(&self) -> Result<(), E> {
        if self.mistakes.len() < limits::DIAGNOSTICS { Ok(()) } else { Err(E::custom("too many mistakes")) }
    }

    /// Reads an `S`, as a visitor or as a seed.
    pub fn visitor<S>(&mut self) -> Visit<'_, 'a, S> {
        Visit(self, PhantomData)
    }
}

pub struct Visit<'r, 'a, S>(&'r mut Reader<'a>, PhantomData<S>);

impl<'de, S: Syntax> DeserializeSeed<'de> for Visit<'_, '_, S> {
    type Value = Option<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Outcome<S::Value, D::Error> {
        self.0.check_error_limit()?;
        S::read(input, self.0)
    }
}

impl<'de, S: Syntax> Visitor<'de> for Visit<'_, '_, S> {
    type Value = Option<S::Value>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&S::expected())
    }

    fn visit_bool<E>(self, value: bool) -> Outcome<S::Value, E> {
        Ok(S::boolean(value).or_else(|| self.0.mismatch::<S>(value)))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Outcome<S::Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Outcome<S::Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E>(self, value: f64) -> Outcome<S::Value, E> {
        Ok(S::number(value).or_else(|| self.0.mismatch::<S>(format!("{value:?}").trim_end_matches(".0"))))
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Outcome<S::Value, E> {
        self.0.move_to(text);
        self.0.pos = self.0.opened_by('"');
        self.visit_str(text)
    }

    fn visit_str<E>(self, text: &str) -> Outcome<S::Value, E> {
        Ok(S::string(text, self.0).or_else(|| self.0.mismatch::<S>(format_args!("{:?}", shorten(text, 60)))))
    }

    fn visit_char<E>(self, _: char) -> Outcome<S::Value, E> {
        Ok(self.0.mismatch::<S>("single quotes"))
    }

    fn visit_bytes<E>(self, _: &[u8]) -> Outcome<S::Value, E> {
        Ok(self.0.mismatch::<S>("a byte string"))
    }

    fn visit_none<E>(self) -> Outcome<S::Value, E> {
        Ok(self.0.mismatch::<S>("`None`"))
    }

    /// `ron` gives both `()` and a bare word as a unit.
    fn visit_unit<E: de::Error>(self) -> Outcome<S::Value, E> {
        let rest = self.0.inside_some().unwrap_or(self.0.rest());
        if inside_brackets(rest).is_some_and(|inside| inside.starts_with(')')) {
            return self.visit_map(de::value::MapDeserializer::new(std::iter::empty::<((), ())>()));
        }
        let found = if rest.starts_with(char::is_alphabetic) { token(rest) } else { "a bare word".to_owned() };
        Ok(self.0.mismatch::<S>(found))
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Outcome<S::Value, D::Error> {
        S::read(input, self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Outcome<S::Value, A::Error> {
        S::items(items, self.0)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Outcome<S::Value, A::Error> {
        S::fields(fields, self.0)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Outcome<S::Value, A::Error> {
        let (name, inner) = access.variant_seed(Identifier)?;
        self.0.move_to(name);
        self.0.variants = None;
        S::variant(name, inner, self.0)
    }
}
