//! How values are written in a scene file. `ron` does the parsing; this adds what `Deserialize` cannot: a place for
//! each value, and carrying on after a wrong one.

mod description;
mod explain;
mod input;
pub(super) mod kind;
mod lists;
mod reader;
pub(super) mod trivia;
mod values;
mod words;
mod writer;

use std::fmt;

use ron::extensions::Extensions;

pub(super) use self::description::{Description, Head, Short, description};
pub(super) use self::explain::explain;
pub(super) use self::input::{Fields, Form, Input, Items, Step, Stop};
pub(super) use self::kind::Kind;
pub(super) use self::lists::{Entries, Fonts, List, Listed, Map, Nodes};
pub(super) use self::reader::{Reader, read};
pub(super) use self::values::*;
pub(super) use self::words::{At, Data, File, Identifier, Located, Name, Variant, Word, variants};
pub(super) use self::writer::Writer;
use crate::limits;

/// What reading gives: `Ok(None)` for a wrong value, which has been reported, and `Err` when reading cannot go on.
pub type Outcome<T> = Result<Option<T>, Stop>;

/// One way of writing a value. It overrides the methods for the forms that it accepts.
pub trait Syntax: Sized {
    type Value: Clone;
    /// Whether a list of these is written with one to a line, as descriptions are.
    const MULTILINE: bool = false;
    /// The names of its fields, if it is a description.
    const INNER: &[&str] = &[];

    /// Completes "expected ...".
    fn expected() -> String;

    /// What an editor can offer for it.
    #[allow(dead_code, reason = "only the language server asks")]
    fn kind() -> Kind {
        Kind::Other
    }

    fn write(value: &Self::Value, out: &mut Writer) -> fmt::Result;

    /// Fills in what `own` leaves out from a prefab's value.
    fn inherit(_own: &mut Self::Value, _prefab: &Self::Value) {}

    /// Adds to `own` from the value that an included scene gives the same field.
    fn include(_own: &mut Self::Value, _included: &Self::Value) {}

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<Self::Value> {
        reader.value::<Self>(input, Form::Any)
    }

    fn boolean(_value: bool) -> Option<Self::Value> {
        None
    }

    fn number(_value: f64) -> Option<Self::Value> {
        None
    }

    fn string(_text: &str, _reader: &mut Reader) -> Option<Self::Value> {
        None
    }

    /// `[a, b]` or `(a, b)`.
    fn items(items: &mut dyn Items, reader: &mut Reader) -> Outcome<Self::Value> {
        items.skip().map(|()| reader.mismatch::<Self>("a list"))
    }

    /// `(a: 1)` or `{"a": 1}`.
    fn fields(fields: &mut dyn Fields, reader: &mut Reader) -> Outcome<Self::Value> {
        fields.skip().map(|()| reader.mismatch::<Self>("named fields"))
    }

    /// `Name(..)`, for a syntax whose `read` asks for an enum.
    fn variant(name: &str, _inner: &mut dyn Input, reader: &mut Reader) -> Outcome<Self::Value> {
        Ok(reader.mismatch::<Self>(name))
    }
}

/// RON without `Some(..)` or double brackets.
pub(super) fn options() -> ron::Options {
    // ron counts several steps for each level of nodes.
    const STEPS_A_LEVEL: usize = 6;
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit((limits::NESTING + 16) * STEPS_A_LEVEL)
}
