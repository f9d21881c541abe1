//! `ron`'s deserializer behind trait objects.
//!
//! serde compiles a copy of the parser for each type of visitor. With one visitor for each of a hundred syntaxes, those
//! copies would be a third of a web build. Here there is one visitor, which hands what it finds to a callback.

use std::fmt;

use ron::value::RawValue;
use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

use super::words::Identifier;

/// Why reading cannot go on.
pub enum Stop {
    /// `ron` failed. Its error is kept by the [`Erased`] that met it.
    Parser,
    Refused(String),
}

pub type Step = Result<(), Stop>;
type OnInput<'a> = &'a mut dyn FnMut(&mut dyn Input) -> Step;
type OnFound<'a> = &'a mut dyn FnMut(Found) -> Step;

/// What to ask `ron` for.
#[derive(Clone, Copy)]
pub enum Form {
    Any,
    Option,
    /// With the name that may stand before its bracket.
    Struct(&'static str),
    Enum,
    /// A bare name, found as text.
    Identifier,
    /// Any value, found as the text that it is written with.
    Raw,
    /// Any value, which is passed over.
    Ignored,
}

/// What `ron` found.
pub enum Found<'a> {
    Bool(bool),
    Number(f64),
    /// A slice of the source, unless it had escapes.
    Text(&'a str),
    Char,
    Bytes,
    /// `()` or a bare word.
    Unit,
    None,
    Some(&'a mut dyn Input),
    Items(&'a mut dyn Items),
    Fields(&'a mut dyn Fields),
    Variant(&'a str, &'a mut dyn Input),
}

/// One value, which is read once.
pub trait Input {
    fn visit(&mut self, form: Form, on_found: OnFound) -> Step;
}

/// `[a, b]` or `(a, b)`.
pub trait Items {
    /// Calls `read` unless the items have run out.
    fn item(&mut self, read: OnInput) -> Step;
}

/// `(a: 1)` or `{"a": 1}`.
pub trait Fields {
    /// Calls `read` unless the fields have run out.
    fn key(&mut self, read: OnInput) -> Step;
    fn value(&mut self, read: OnInput) -> Step;
}

impl dyn Input + '_ {
    /// Asks for `form`, and gives what `accept` makes of the answer.
    pub fn ask<T>(&mut self, form: Form, mut accept: impl FnMut(Found) -> Result<T, Stop>) -> Result<T, Stop> {
        let mut made = None;
        self.visit(form, &mut |found| accept(found).map(|value| made = Some(value)))?;
        Ok(made.expect("a visit that succeeds has found something"))
    }

    /// Asks for a form that is found as text.
    pub fn text<T>(&mut self, form: Form, mut accept: impl FnMut(&str) -> T) -> Result<T, Stop> {
        self.ask(form, |found| match found {
            Found::Text(text) => Ok(accept(text)),
            _ => Err(Stop::Refused("expected a name without quotes".to_owned())),
        })
    }

    pub fn skip(&mut self) -> Step {
        self.visit(Form::Ignored, &mut |_| Ok(()))
    }
}

impl dyn Items + '_ {
    /// What `read` makes of the next item, if there is one.
    pub fn next<T>(&mut self, mut read: impl FnMut(&mut dyn Input) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        let mut made = None;
        self.item(&mut |input| read(input).map(|value| made = Some(value)))?;
        Ok(made)
    }

    pub fn skip(&mut self) -> Step {
        while self.next(|item| item.skip())?.is_some() {}
        Ok(())
    }
}

impl dyn Fields + '_ {
    /// What `read` makes of the next key, if there is one.
    pub fn next_key<T>(&mut self, mut read: impl FnMut(&mut dyn Input) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        let mut made = None;
        self.key(&mut |input| read(input).map(|value| made = Some(value)))?;
        Ok(made)
    }

    pub fn skip(&mut self) -> Step {
        while self.next_key(|key| key.skip())?.is_some() {
            self.value(&mut |value| value.skip())?;
        }
        Ok(())
    }
}

/// `()`.
pub struct NoFields;

impl Fields for NoFields {
    fn key(&mut self, _: OnInput) -> Step {
        Ok(())
    }

    fn value(&mut self, _: OnInput) -> Step {
        Ok(())
    }
}

/// A string that has been read already.
pub struct Quoted<'a>(pub &'a str);

impl Input for Quoted<'_> {
    fn visit(&mut self, _: Form, on_found: OnFound) -> Step {
        on_found(Found::Text(self.0))
    }
}

/// Hands a deserializer to the callback as an [`Input`].
pub struct Seed<'a>(pub OnInput<'a>);

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        Erased::lend(Value(Some(input)), |input| self.0(input))
    }
}

/// One of serde's accessors, and the error that it gave, whose type a trait object cannot name.
struct Erased<T, E> {
    inner: T,
    error: Option<E>,
}

impl<T, E: de::Error> Erased<T, E> {
    fn lend(inner: T, read: impl FnOnce(&mut Self) -> Step) -> Result<(), E> {
        let mut erased = Self { inner, error: None };
        read(&mut erased).map_err(|stop| match stop {
            Stop::Parser => erased.error.expect("it was kept when the parser failed"),
            Stop::Refused(message) => E::custom(message),
        })
    }

    fn run<V>(&mut self, parse: impl FnOnce(&mut T) -> Result<V, E>) -> Step {
        self.error = parse(&mut self.inner).err();
        if self.error.is_some() { Err(Stop::Parser) } else { Ok(()) }
    }
}

struct Value<D>(Option<D>);
struct VariantValue<A>(Option<A>);

impl<'de, D: Deserializer<'de>> Input for Erased<Value<D>, D::Error> {
    fn visit(&mut self, form: Form, on_found: OnFound) -> Step {
        self.run(|Value(input)| {
            let (input, visit) = (input.take().expect("a value is read once"), Visit(on_found));
            match form {
                Form::Any => input.deserialize_any(visit),
                Form::Option => input.deserialize_option(visit),
                Form::Struct(name) => input.deserialize_struct(name, &[], visit),
                Form::Enum => input.deserialize_enum("", &[], visit),
                Form::Identifier => input.deserialize_identifier(visit),
                Form::Raw => visit.visit_str(<&RawValue>::deserialize(input)?.get_ron()),
                Form::Ignored => IgnoredAny::deserialize(input).and_then(|_| visit.visit_unit()),
            }
        })
    }
}

impl<'de, A: VariantAccess<'de>> Input for Erased<VariantValue<A>, A::Error> {
    fn visit(&mut self, form: Form, on_found: OnFound) -> Step {
        self.run(|VariantValue(variant)| {
            let variant = variant.take().expect("a value is read once");
            variant.newtype_variant_seed(Seed(&mut |input| input.visit(form, on_found)))
        })
    }
}

impl<'de, A: SeqAccess<'de>> Items for Erased<A, A::Error> {
    fn item(&mut self, read: OnInput) -> Step {
        self.run(|items| items.next_element_seed(Seed(read)))
    }
}

impl<'de, A: MapAccess<'de>> Fields for Erased<A, A::Error> {
    fn key(&mut self, read: OnInput) -> Step {
        self.run(|fields| fields.next_key_seed(Seed(read)))
    }

    fn value(&mut self, read: OnInput) -> Step {
        self.run(|fields| fields.next_value_seed(Seed(read)))
    }
}

struct Visit<'a>(OnFound<'a>);

impl Visit<'_> {
    fn leaf<E: de::Error>(self, found: Found) -> Result<(), E> {
        Erased::lend((), |_| self.0(found))
    }
}

impl<'de> Visitor<'de> for Visit<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.leaf(Found::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.leaf(Found::Number(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.leaf(Found::Text(text))
    }

    fn visit_char<E: de::Error>(self, _: char) -> Result<(), E> {
        self.leaf(Found::Char)
    }

    fn visit_bytes<E: de::Error>(self, _: &[u8]) -> Result<(), E> {
        self.leaf(Found::Bytes)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.leaf(Found::Unit)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.leaf(Found::None)
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        Erased::lend(Value(Some(input)), |input| self.0(Found::Some(input)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        Erased::lend(items, |items| self.0(Found::Items(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<(), A::Error> {
        Erased::lend(fields, |fields| self.0(Found::Fields(fields)))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let (name, inner) = access.variant_seed(Identifier)?;
        Erased::lend(VariantValue(Some(inner)), |inner| self.0(Found::Variant(name, inner)))
    }
}
