//! Names, paths and variants: the values that keep their place, for errors that come later.

use std::fmt::{self, Debug, Write};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

use super::{Form, Input, Kind, Outcome, Reader, Syntax, Writer};
use crate::error::{Error, shorten};
use crate::format::source::SourcePos;

/// A value and where it is written.
#[derive(Clone, Copy)]
pub struct Located<T> {
    pub pos: SourcePos,
    pub value: T,
}

/// For a value that comes from a scene and not from a file.
impl<T> From<T> for Located<T> {
    fn from(value: T) -> Self {
        Self { pos: SourcePos::default(), value }
    }
}

/// An `S` with its place.
pub struct At<S>(PhantomData<S>);

impl<S: Syntax> Syntax for At<S> {
    type Value = Located<S::Value>;

    fn kind() -> Kind {
        S::kind()
    }

    fn expected() -> String {
        S::expected()
    }

    fn write(located: &Self::Value, out: &mut Writer) -> fmt::Result {
        S::write(&located.value, out)
    }

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<Self::Value> {
        let pos = reader.pos;
        Ok(S::read(input, reader)?.map(|value| Located { pos, value }))
    }
}

/// Text and where it is written. It is one pointer wide, which keeps descriptions small.
#[derive(Clone)]
pub struct Word(Rc<Located<Arc<str>>>);

impl Word {
    pub fn new(pos: SourcePos, text: &str) -> Self {
        Self(Rc::new(Located { pos, value: text.into() }))
    }

    pub fn pos(&self) -> SourcePos {
        self.0.pos
    }

    pub fn text(&self) -> &str {
        &self.0.value
    }

    pub fn shared(&self) -> Arc<str> {
        Arc::clone(&self.0.value)
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self::new(SourcePos::default(), text)
    }
}

/// Quoted, and cut short enough for a message.
impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", shorten(self.text(), 60))
    }
}

/// Any string.
pub struct Name;

impl Syntax for Name {
    type Value = Word;

    fn expected() -> String {
        "text in double quotes".to_owned()
    }

    fn write(word: &Word, out: &mut Writer) -> fmt::Result {
        out.write_str(&ron::to_string(word.text()).map_err(|_| fmt::Error)?)
    }

    fn string(text: &str, reader: &mut Reader) -> Option<Word> {
        Some(Word::new(reader.pos, text))
    }
}

/// A path, relative to the file that it is written in.
pub struct File;

impl Syntax for File {
    type Value = Word;

    fn kind() -> Kind {
        Kind::Path
    }

    fn expected() -> String {
        "a path in double quotes".to_owned()
    }

    fn write(word: &Word, out: &mut Writer) -> fmt::Result {
        Name::write(word, out)
    }

    fn string(text: &str, reader: &mut Reader) -> Option<Word> {
        let word = Word::new(reader.pos, text);
        // `"art\new.png"` is valid RON, with a line break in it.
        if text.contains(char::is_control) {
            return reader
                .refuse(format_args!(r"the path {word} holds a control character; write `/` or `\\` between folders"));
        }
        (!text.is_empty()).then_some(word)
    }
}

/// Any RON value, kept as it is written.
pub struct Data;

impl Syntax for Data {
    type Value = Word;

    fn expected() -> String {
        "a value".to_owned()
    }

    fn write(word: &Word, out: &mut Writer) -> fmt::Result {
        out.write_str(word.text())
    }

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<Word> {
        input.text(Form::Raw, |text| {
            reader.move_to(text);
            Some(Word::new(reader.pos, text))
        })
    }
}

/// A variant of an enum that holds no data, such as `Nearest`.
pub struct Variant<T>(PhantomData<T>);

impl<T: DeserializeOwned + Debug + Clone> Syntax for Variant<T> {
    type Value = T;

    fn kind() -> Kind {
        // serde lists an enum's variants only in its error for a wrong one.
        match T::deserialize(StrDeserializer::<ron::Error>::new("")) {
            Err(ron::Error::NoSuchEnumVariant { expected, .. }) => Kind::Names(expected),
            _ => Kind::Other,
        }
    }

    fn expected() -> String {
        "a name without quotes".to_owned()
    }

    fn write(value: &T, out: &mut Writer) -> fmt::Result {
        write!(out, "{value:?}")
    }

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<T> {
        input.text(Form::Identifier, |name| {
            reader.move_to(name);
            match T::deserialize(StrDeserializer::<ron::Error>::new(name)) {
                Ok(value) => Some(value),
                Err(ron::Error::NoSuchEnumVariant { expected, .. }) => {
                    reader.refuse(Error::unknown(reader.field, name, expected))
                }
                Err(other) => reader.refuse(other),
            }
        })
    }
}

/// Reads a bare name, as a slice of the text.
pub struct Identifier;

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = &'de str;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<&'de str, D::Error> {
        input.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for Identifier {
    type Value = &'de str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<&'de str, E> {
        Ok(name)
    }
}

/// Declares an enum whose variants each hold one value, and its syntax: `Shader("wave")`.
macro_rules! variants {
    ($name:ident { $($variant:ident($syntax:ty)),* }) => {
        #[derive(Clone)]
        pub enum $name {
            $($variant(<$syntax as Syntax>::Value)),*
        }

        impl Syntax for $name {
            type Value = Self;

            fn kind() -> Kind {
                Kind::Variants(&[$((stringify!($variant), <$syntax as Syntax>::kind)),*])
            }

            fn expected() -> String {
                [$(concat!("`", stringify!($variant), "(..)`")),*].join(" or ")
            }

            fn write(value: &Self, out: &mut Writer) -> std::fmt::Result {
                match value {
                    $(Self::$variant(inner) => out.variant::<$syntax>(stringify!($variant), inner)),*
                }
            }

            fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<Self> {
                reader.variants = Some(Self::expected);
                reader.value::<Self>(input, Form::Enum)
            }

            fn variant(name: &str, inner: &mut dyn Input, reader: &mut Reader) -> Outcome<Self> {
                match name {
                    $(stringify!($variant) => Ok(reader.entry::<$syntax>(inner)?.map(Self::$variant)),)*
                    _ => Err(Stop::Refused($crate::Error::unknown("name", name, [$(stringify!($variant)),*]).to_string())),
                }
            }
        }
    };
}

pub(crate) use variants;
