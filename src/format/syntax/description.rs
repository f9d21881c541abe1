//! Descriptions: structs whose fields are all optional, so that one can be laid over a prefab's.

use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use super::input::{Found, Quoted};
use super::kind::Record;
use super::trivia::inside_brackets;
use super::{Fields, Form, Input, Kind, Outcome, Reader, Step, Stop, Syntax, Writer};
use crate::error::Error;
use crate::format::source::SourcePos;

/// A description's metadata: all but the values of its fields.
#[derive(Clone, Copy, Default)]
pub struct Head {
    pub pos: SourcePos,
    /// A bit for each field that is not inherited: it is written, perhaps as `None`, or a field that excludes it is.
    pub overridden: u64,
    /// Whether a mistake was reported in it, which may be why a field is missing.
    pub has_errors: bool,
}

/// Implemented by [`description!`].
pub trait Description: Clone + Default {
    /// What may be written before its bracket.
    const NAME: &str;
    const FIELDS: &[&str];
    /// For each field, the fields of its value.
    const INNER_FIELDS: &[&[&str]];
    /// The name of the Rust type, and what each field holds.
    const KINDS: (&str, super::kind::Members);
    /// Sets of fields, as bits, of which only one may be given.
    const EXCLUSIVE: &[u64];

    /// Whether the field is written, perhaps as `None`.
    fn writes(&self, field: &str) -> bool {
        Self::FIELDS
            .iter()
            .position(|known| *known == field)
            .is_some_and(|index| self.head().overridden & 1 << index != 0)
    }

    fn head(&self) -> &Head;
    fn head_mut(&mut self) -> &mut Head;
    fn read_field(&mut self, input: &mut dyn Input, reader: &mut Reader) -> Step;
    fn write_fields(&self, out: &mut Writer) -> fmt::Result;
    fn inherit_fields(&mut self, prefab: &Self);
    fn include_fields(&mut self, included: &Self);
}

/// Declares a description: each field's name and [`Syntax`], in the order in which they are saved.
///
/// Fields under `mirrors` have a field of the same name in that runtime type. `apply` copies them there, and `of`
/// copies them back. Of each set under `exclusive`, a file may give only one field.
macro_rules! description {
    (
        $name:ident, $written:literal { $($field:ident: $syntax:ty,)* }
        mirrors $runtime:ty { $($mirrored:ident: $mirrored_syntax:ty,)* }
        $(then { $($later:ident: $later_syntax:ty,)* })?
        $(exclusive $([$($member:ident),*]),*)?
    ) => {
        description! {
            $name, $written { $($field: $syntax,)* $($mirrored: $mirrored_syntax,)* $($($later: $later_syntax,)*)? }
            $(exclusive $([$($member),*]),*)?
        }

        #[allow(clippy::useless_conversion, reason = "some runtime fields are `Option`s")]
        impl $name {
            /// `value`, with the mirrored fields that are given here.
            pub fn apply(&self, mut value: $runtime) -> $runtime {
                $(if let Some(given) = self.$mirrored {
                    value.$mirrored = given.into();
                })*
                value
            }

            /// Gives the mirrored fields in which `value` differs from `default`.
            pub fn of(value: &$runtime, default: &$runtime) -> Self {
                let mut changes = Self::default();
                $(if value.$mirrored != default.$mirrored {
                    changes.$mirrored = value.$mirrored.into();
                })*
                changes
            }
        }
    };
    ($name:ident, $written:literal { $($field:ident: $syntax:ty,)* } $(exclusive $([$($member:ident),*]),*)?) => {
        #[derive(Clone, Default)]
        pub struct $name {
            pub head: Head,
            $(pub $field: Option<<$syntax as Syntax>::Value>,)*
        }

        const _: () = {
            #[allow(non_camel_case_types)]
            enum Bit { $($field),* }

            impl Description for $name {
                const NAME: &str = $written;
                const FIELDS: &[&str] = &[$(stringify!($field)),*];
                const INNER_FIELDS: &[&[&str]] = &[$(<$syntax as Syntax>::INNER),*];
                const KINDS: (&str, &[(&str, fn() -> Kind)]) =
                    (stringify!($name), &[$((stringify!($field), <$syntax as Syntax>::kind)),*]);
                const EXCLUSIVE: &[u64] = &[$($($(1 << Bit::$member as u64)|*),*)?];

                fn head(&self) -> &Head {
                    &self.head
                }

                fn head_mut(&mut self) -> &mut Head {
                    &mut self.head
                }

                fn read_field(&mut self, input: &mut dyn Input, reader: &mut Reader) -> Step {
                    match reader.field {
                        $(stringify!($field) => <$syntax>::read(input, reader).map(|value| self.$field = value),)*
                        _ => unreachable!("the name was taken from FIELDS"),
                    }
                }

                fn write_fields(&self, out: &mut Writer) -> std::fmt::Result {
                    $(if let Some(value) = &self.$field {
                        <$syntax>::write(value, out.field(stringify!($field)))?;
                    })*
                    Ok(())
                }

                fn include_fields(&mut self, included: &Self) {
                    $(match (&mut self.$field, &included.$field) {
                        (Some(own), Some(theirs)) => <$syntax>::include(own, theirs),
                        (own @ None, theirs) => own.clone_from(theirs),
                        _ => {}
                    })*
                }

                fn inherit_fields(&mut self, prefab: &Self) {
                    self.head.has_errors |= prefab.head.has_errors;
                    $(match (&mut self.$field, &prefab.$field) {
                        (Some(own), Some(theirs)) => <$syntax>::inherit(own, theirs),
                        (own, theirs) if self.head.overridden & 1 << Bit::$field as u64 == 0 => own.clone_from(theirs),
                        _ => {}
                    })*
                }
            }
        };
    };
}

pub(crate) use description;

impl<T: Description> Syntax for T {
    type Value = Self;
    const MULTILINE: bool = true;
    const INNER: &[&str] = T::FIELDS;

    fn kind() -> Kind {
        let (type_name, fields) = T::KINDS;
        Kind::Record(Record { name: T::NAME, section: type_name.trim_end_matches("Desc"), fields })
    }

    fn expected() -> String {
        format!("`({}: ..)`", T::FIELDS[0])
    }

    fn write(description: &Self, out: &mut Writer) -> fmt::Result {
        out.group(['(', ')'], false, |out| description.write_fields(out))
    }

    fn inherit(own: &mut Self, prefab: &Self) {
        own.inherit_fields(prefab);
    }

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<Self> {
        // Asked for a struct, `ron` takes the brackets of `Some(..)` for the struct's own, and refuses a second pair.
        if reader.inside_some().and_then(inside_brackets).is_some() {
            return reader.value::<Self>(input, Form::Any);
        }
        reader.value::<Self>(input, Form::Struct(T::NAME))
    }

    fn fields(fields: &mut dyn Fields, reader: &mut Reader) -> Outcome<Self> {
        let mut description = T::default();
        let head =
            FieldSet::of::<T>().read(fields, reader, &mut |input, reader| description.read_field(input, reader))?;
        *description.head_mut() = head;
        Ok(Some(description))
    }
}

/// The fields of a description. They are read through this so that one copy of the code serves every description.
struct FieldSet {
    names: &'static [&'static str],
    inner: &'static [&'static [&'static str]],
    exclusive: &'static [u64],
}

type ReadField<'a> = &'a mut dyn FnMut(&mut dyn Input, &mut Reader) -> Step;

impl FieldSet {
    fn of<T: Description>() -> Self {
        Self { names: T::FIELDS, inner: T::INNER_FIELDS, exclusive: T::EXCLUSIVE }
    }

    /// Calls `read_field` for each field whose value is not `None`.
    fn read(&self, fields: &mut dyn Fields, reader: &mut Reader, read_field: ReadField) -> Result<Head, Stop> {
        let (outer_field, mistakes_before) = (reader.field, reader.mistakes());
        let (mut start, mut written, mut given) = (None, 0_u64, 0_u64);
        while let Some(index) = fields.next_key(|key| {
            reader.check_error_limit()?;
            key.text(Form::Identifier, |name| {
                reader.move_to(name);
                start.get_or_insert_with(|| reader.opened_by('('));
                self.index(name, written, given, reader)
            })
        })? {
            let Some(index) = index else {
                fields.value(&mut |value| value.skip())?;
                continue;
            };
            reader.field = self.names[index];
            reader.pass(reader.field);
            written |= 1 << index;
            fields.value(&mut |value| {
                value.visit(Form::Option, &mut |found| {
                    let Found::Some(value) = found else { return Ok(()) };
                    given |= 1 << index;
                    read_field(value, reader)
                })
            })?;
        }
        reader.field = outer_field;
        let overridden = written | self.excluded_by(given);
        Ok(Head { pos: start.unwrap_or(reader.pos), overridden, has_errors: reader.mistakes() > mistakes_before })
    }

    /// The index of the field `name`, if it may follow the fields so far.
    fn index(&self, name: &str, written: u64, given: u64, reader: &mut Reader) -> Option<usize> {
        let Some(index) = self.names.iter().position(|known| *known == name) else {
            return reader.refuse(self.unknown(name));
        };
        if written & 1 << index != 0 {
            return reader.refuse(format_args!("the field `{name}` is repeated"));
        }
        match self.excluded_by(1 << index) & given {
            0 => Some(index),
            _ if reader.value_is_none(name) => Some(index),
            conflicts => {
                let other = self.names[conflicts.trailing_zeros() as usize];
                reader.refuse(format_args!("`{name}` cannot be given together with `{other}`"))
            }
        }
    }

    fn unknown(&self, name: &str) -> Error {
        let unknown = Error::unknown("field", name, self.names);
        let holders = self.names.iter().zip(self.inner).filter(|(_, inner)| inner.contains(&name));
        let holders: Vec<_> = holders.map(|(field, _)| format!("`{field}`")).collect();
        if holders.is_empty() {
            unknown
        } else {
            unknown.belonging(format_args!("it belongs in {}", holders.join(" or ")))
        }
    }

    fn excluded_by(&self, fields: u64) -> u64 {
        self.exclusive.iter().filter(|&set| set & fields != 0).fold(0, |all, set| all | set)
    }
}

/// A description behind a pointer: it takes little room where it is absent, and instances share their prefab's.
impl<S: Syntax> Syntax for Rc<S> {
    type Value = Rc<S::Value>;
    const INNER: &[&str] = S::INNER;

    fn kind() -> Kind {
        S::kind()
    }

    fn expected() -> String {
        S::expected()
    }

    fn write(shared: &Self::Value, out: &mut Writer) -> fmt::Result {
        S::write(shared, out)
    }

    fn inherit(own: &mut Self::Value, prefab: &Self::Value) {
        S::inherit(Rc::make_mut(own), prefab);
    }

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<Self::Value> {
        Ok(S::read(input, reader)?.map(Rc::new))
    }
}

/// A description that may be shortened to a string, which is the value of its first field: `follow: "hero"`.
pub struct Short<T>(PhantomData<T>);

impl<T: Description> Syntax for Short<T> {
    type Value = T;
    const INNER: &[&str] = T::FIELDS;

    fn kind() -> Kind {
        T::kind()
    }

    fn expected() -> String {
        format!("text in double quotes or {}", T::expected())
    }

    fn write(description: &T, out: &mut Writer) -> fmt::Result {
        T::write(description, out)
    }

    fn inherit(own: &mut T, prefab: &T) {
        own.inherit_fields(prefab);
    }

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<T> {
        // Asked for any value, `ron` scans ahead to tell a struct from a tuple, and lets a wrong name before it pass.
        let is_struct = reader.inside_some().is_none() && inside_brackets(reader.rest()).is_some();
        if is_struct { T::read(input, reader) } else { reader.value::<Self>(input, Form::Any) }
    }

    fn string(text: &str, reader: &mut Reader) -> Option<T> {
        let (mut description, mistakes_before) = (T::default(), reader.mistakes());
        reader.field = T::FIELDS[0];
        description.read_field(&mut Quoted(text), reader).ok()?;
        let (overridden, has_errors) = (1 | FieldSet::of::<T>().excluded_by(1), reader.mistakes() > mistakes_before);
        *description.head_mut() = Head { pos: reader.pos, overridden, has_errors };
        Some(description)
    }

    fn fields(fields: &mut dyn Fields, reader: &mut Reader) -> Outcome<T> {
        T::fields(fields, reader)
    }
}
