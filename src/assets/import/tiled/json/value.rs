//! JSON values that remember where their keys are, read in one pass. Tile data is left as text.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::limits;

pub enum Value<'a> {
    Null,
    /// The name that Tiled has for its type, and the value as TMX would write it.
    Scalar(&'static str, Cow<'a, str>),
    Array(Vec<Value<'a>>),
    Object(Vec<Member<'a>>),
    /// The numbers of a `data` array, without its brackets.
    Csv(&'a str),
}

pub struct Member<'a> {
    pub key: Cow<'a, str>,
    /// The key's address in memory, unless it has escapes and so is a copy.
    pub address: Option<usize>,
    pub value: Value<'a>,
}

impl<'a> Deserialize<'a> for Value<'a> {
    fn deserialize<D: Deserializer<'a>>(input: D) -> Result<Self, D::Error> {
        Reader { count: &Cell::new(0), in_properties: false }.deserialize(input)
    }
}

#[derive(Clone, Copy)]
struct Reader<'c> {
    /// The values read so far.
    count: &'c Cell<u32>,
    /// Among custom properties, `data` is a name like any other.
    in_properties: bool,
}

impl<'a> DeserializeSeed<'a> for Reader<'_> {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(self, input: D) -> Result<Value<'a>, D::Error> {
        if self.count.replace(self.count.get() + 1) == limits::XML_NODES {
            return Err(de::Error::custom(format_args!("this is over the limit of {} JSON values", limits::XML_NODES)));
        }
        input.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Reader<'_> {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value<'a>, E> {
        Ok(Value::Scalar("bool", if value { "true" } else { "false" }.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value<'a>, E> {
        Ok(Value::Scalar("int", value.to_string().into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value<'a>, E> {
        Ok(Value::Scalar("int", value.to_string().into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value<'a>, E> {
        Ok(Value::Scalar("float", value.to_string().into()))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Scalar("string", text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'a>, E> {
        Ok(Value::Scalar("string", text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Value<'a>, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self).transpose()).collect::<Result<_, _>>().map(Value::Array)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Value<'a>, A::Error> {
        let mut members = Vec::new();
        while let Some(Key(key)) = entries.next_key()? {
            let value = if key == "data" && !self.in_properties {
                tile_data(entries.next_value::<&RawValue>()?.get()).map_err(de::Error::custom)?
            } else {
                let in_properties = self.in_properties || matches!(&*key, "properties" | "tileproperties" | "members");
                entries.next_value_seed(Self { in_properties, ..self })?
            };
            let address = matches!(key, Cow::Borrowed(_)).then(|| key.as_ptr().addr());
            members.push(Member { key, address, value });
        }
        Ok(Value::Object(members))
    }
}

#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// `json` is an array of gids, or a string of base64.
fn tile_data(json: &str) -> Result<Value<'_>, &'static str> {
    if let Some(numbers) = json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return Ok(Value::Csv(numbers));
    }
    let Key(text) = serde_json::from_str(json).map_err(|_| "`data` must be an array or a string")?;
    Ok(Value::Scalar("string", text))
}
