//! Descriptions: structs whose fields are all optional, so that one can be laid over a prefab's.

use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use serde::de::value::{Error as PlainError, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::words::Identifier;
use super::{Outcome, Reader, Syntax, Writer};
use crate::error::Error;
use crate::format::source::Spot;

/// What a description knows besides its fields' values.
#[derive(Clone, Copy, Default)]
pub struct Head {
    pub spot: Spot,
    /// A bit for each field that a prefab has no say in: it is written, perhaps as `None`, or a rival of it is.
    pub settled: u32,
    /// Whether a mistake was reported in it, which may be why a field is missing.
    pub flawed: bool,
}

/// Implemented by [`description!`].
pub trait Description: Clone + Default {
    /// What may be written before its bracket.
    const NAME: &str;
    const FIELDS: &[&str];
    /// For each field, the fields of its value.
    const BELOW: &[&[&str]];
    /// Sets of fields, as bits, of which only one may be given.
    const RIVALS: &[u32];

    fn head_mut(&mut self) -> &mut Head;
    fn read_field<'de, D: Deserializer<'de>>(&mut self, input: D, reader: &mut Reader) -> Result<(), D::Error>;
    fn write_fields(&self, out: &mut Writer) -> fmt::Result;
    fn inherit_fields(&mut self, prefab: &Self);
}

/// Declares a description: each field's name and [`Syntax`], in the order in which they are saved.
///
/// Fields under `mirrors` have a twin in that type. `apply` copies them there, and `of` copies them back.
macro_rules! description {
    (
        $name:ident, $written:literal { $($field:ident: $syntax:ty,)* }
        mirrors $twin:ty { $($mirrored:ident: $mirrored_syntax:ty,)* }
        $(then { $($later:ident: $later_syntax:ty,)* })?
        $(rivals $([$($rival:ident),*]),*)?
    ) => {
        description! {
            $name, $written { $($field: $syntax,)* $($mirrored: $mirrored_syntax,)* $($($later: $later_syntax,)*)? }
            $(rivals $([$($rival),*]),*)?
        }

        #[allow(clippy::useless_conversion, reason = "some twins are `Option`s")]
        impl $name {
            /// `twin`, with the mirrored fields that are given here.
            pub fn apply(&self, mut twin: $twin) -> $twin {
                $(if let Some(value) = self.$mirrored {
                    twin.$mirrored = value.into();
                })*
                twin
            }

            /// Gives the mirrored fields in which `twin` differs from `default`.
            pub fn of(twin: &$twin, default: &$twin) -> Self {
                let mut changes = Self::default();
                $(if twin.$mirrored != default.$mirrored {
                    changes.$mirrored = twin.$mirrored.into();
                })*
                changes
            }
        }
    };
    ($name:ident, $written:literal { $($field:ident: $syntax:ty,)* } $(rivals $([$($rival:ident),*]),*)?) => {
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
                const BELOW: &[&[&str]] = &[$(<$syntax as Syntax>::INNER),*];
                const RIVALS: &[u32] = &[$($($(1 << Bit::$rival as u32)|*),*)?];

                fn head_mut(&mut self) -> &mut Head {
                    &mut self.head
                }

                fn read_field<'de, D>(&mut self, input: D, reader: &mut Reader) -> Result<(), D::Error>
                where
                    D: serde::Deserializer<'de>,
                {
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

                fn inherit_fields(&mut self, prefab: &Self) {
                    self.head.flawed |= prefab.head.flawed;
                    $(match (&mut self.$field, &prefab.$field) {
                        (Some(own), Some(theirs)) => <$syntax>::inherit(own, theirs),
                        (own, theirs) if self.head.settled & 1 << Bit::$field as u32 == 0 => own.clone_from(theirs),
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
    const BULKY: bool = true;
    const INNER: &[&str] = T::FIELDS;

    fn expected() -> String {
        format!("`({}: ..)`", T::FIELDS[0])
    }

    fn write(description: &Self, out: &mut Writer) -> fmt::Result {
        out.group(['(', ')'], false, |out| description.write_fields(out))
    }

    fn inherit(own: &mut Self, prefab: &Self) {
        own.inherit_fields(prefab);
    }

    fn read<'de, D: Deserializer<'de>>(input: D, reader: &mut Reader) -> Outcome<Self, D::Error> {
        input.deserialize_struct(T::NAME, T::FIELDS, reader.visitor::<Self>())
    }

    fn fields<'de, A: MapAccess<'de>>(mut fields: A, reader: &mut Reader) -> Outcome<Self, A::Error> {
        let (mut description, outer_field, mistakes_before) = (T::default(), reader.field, reader.mistakes());
        let (mut start, mut written, mut given) = (None, 0_u32, 0_u32);
        while let Some(name) = fields.next_key_seed(Identifier)? {
            reader.go_on()?;
            reader.move_to(name);
            start.get_or_insert_with(|| reader.opened_by('('));
            let Some(index) = place_of::<T>(name, written, given, reader) else {
                fields.next_value::<IgnoredAny>()?;
                continue;
            };
            reader.pass(name);
            reader.field = T::FIELDS[index];
            written |= 1 << index;
            given |= u32::from(fields.next_value_seed(Field(&mut description, reader))?) << index;
        }
        reader.field = outer_field;
        let settled = written | rivals_of::<T>(given);
        let flawed = reader.mistakes() > mistakes_before;
        *description.head_mut() = Head { spot: start.unwrap_or(reader.spot), settled, flawed };
        Ok(Some(description))
    }
}

/// The index of the field `name`, if it may follow the fields so far.
fn place_of<T: Description>(name: &str, written: u32, given: u32, reader: &mut Reader) -> Option<usize> {
    let Some(index) = T::FIELDS.iter().position(|known| *known == name) else {
        return reader.refuse(unknown_field::<T>(name));
    };
    if written & 1 << index != 0 {
        return reader.refuse(format_args!("the field `{name}` is repeated"));
    }
    match rivals_of::<T>(1 << index) & given {
        0 => Some(index),
        _ if reader.value_is_none(name) => Some(index),
        rivals => {
            let rival = T::FIELDS[rivals.trailing_zeros() as usize];
            reader.refuse(format_args!("`{name}` cannot be given together with `{rival}`"))
        }
    }
}

fn unknown_field<T: Description>(name: &str) -> Error {
    let unknown = Error::unknown("field", name, T::FIELDS);
    let holders = T::FIELDS.iter().zip(T::BELOW).filter(|(_, inner)| inner.contains(&name));
    let holders: Vec<_> = holders.map(|(field, _)| format!("`{field}`")).collect();
    if holders.is_empty() { unknown } else { unknown.belonging(format_args!("it belongs in {}", holders.join(" or "))) }
}

fn rivals_of<T: Description>(fields: u32) -> u32 {
    T::RIVALS.iter().filter(|&set| set & fields != 0).fold(0, |all, set| all | set)
}

/// Reads the reader's current field into a description. Gives whether it was anything but `None`.
struct Field<'r, 'a, T>(&'r mut T, &'r mut Reader<'a>);

impl<'de, T: Description> DeserializeSeed<'de> for Field<'_, '_, T> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<bool, D::Error> {
        input.deserialize_option(self)
    }
}

impl<'de, T: Description> Visitor<'de> for Field<'_, '_, T> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_none<E>(self) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<bool, D::Error> {
        self.0.read_field(input, self.1).map(|()| true)
    }
}

/// A description behind a pointer: it takes little room where it is absent, and instances share their prefab's.
impl<S: Syntax> Syntax for Rc<S> {
    type Value = Rc<S::Value>;
    const INNER: &[&str] = S::INNER;

    fn expected() -> String {
        S::expected()
    }

    fn write(shared: &Self::Value, out: &mut Writer) -> fmt::Result {
        S::write(shared, out)
    }

    fn inherit(own: &mut Self::Value, prefab: &Self::Value) {
        S::inherit(Rc::make_mut(own), prefab);
    }

    fn read<'de, D: Deserializer<'de>>(input: D, reader: &mut Reader) -> Outcome<Self::Value, D::Error> {
        Ok(S::read(input, reader)?.map(Rc::new))
    }
}

/// A description for whose first field a lone string may stand: `follow: "hero"`.
pub struct Short<T>(PhantomData<T>);

impl<T: Description> Syntax for Short<T> {
    type Value = T;
    const INNER: &[&str] = T::FIELDS;

    fn expected() -> String {
        format!("text in double quotes or {}", T::expected())
    }

    fn write(description: &T, out: &mut Writer) -> fmt::Result {
        T::write(description, out)
    }

    fn inherit(own: &mut T, prefab: &T) {
        own.inherit_fields(prefab);
    }

    fn read<'de, D: Deserializer<'de>>(input: D, reader: &mut Reader) -> Outcome<T, D::Error> {
        // Asked for any value, `ron` scans ahead to tell a struct from a tuple, and lets a wrong name before it pass.
        let rest = reader.rest();
        let is_struct = !rest.starts_with("Some") && rest.trim_start_matches(char::is_alphabetic).starts_with('(');
        if is_struct { T::read(input, reader) } else { input.deserialize_any(reader.visitor::<Self>()) }
    }

    fn string(text: &str, reader: &mut Reader) -> Option<T> {
        let (mut description, mistakes_before) = (T::default(), reader.mistakes());
        reader.field = T::FIELDS[0];
        description.read_field(StrDeserializer::<PlainError>::new(text), reader).ok()?;
        let (settled, flawed) = (1 | rivals_of::<T>(1), reader.mistakes() > mistakes_before);
        *description.head_mut() = Head { spot: reader.spot, settled, flawed };
        Some(description)
    }

    fn fields<'de, A: MapAccess<'de>>(fields: A, reader: &mut Reader) -> Outcome<T, A::Error> {
        T::fields(fields, reader)
    }
}
