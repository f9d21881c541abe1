//! Takes custom properties; gives the RON struct that becomes a node's `data`.

use std::collections::BTreeMap;
use std::fmt;

use ron::value::RawValue;
use serde::de::{Deserializer, MapAccess, Visitor};
use unicode_ident::{is_xid_continue, is_xid_start};

use crate::assets::{Properties, Property};
use crate::format::syntax::{Identifier, options};

/// Each field's value as RON.
type Fields = BTreeMap<String, String>;

/// What the importer adds to every object.
const BUILT_IN: [&str; 3] = ["id", "size", "points"];

/// `properties` merged with the data that the scene gives, or `None` where they change nothing. The properties win
/// over a prefab's fields, and lose if `scene_wins`.
pub fn as_data(properties: &Properties, inherited: Option<&str>, scene_wins: bool) -> Option<String> {
    if properties.is_empty() {
        return None;
    }
    let own = fields(properties);
    let Some(inherited) = inherited else { return Some(written(&own)) };
    match options().from_str::<Struct>(inherited) {
        Ok(Struct(mut merged)) => {
            let added: Vec<_> =
                own.into_iter().filter(|(name, _)| !(scene_wins && merged.contains_key(name))).collect();
            merged.extend(added);
            // The struct may have a name, which may be that of an enum's variant.
            let name = inherited.split('(').next().filter(|name| name.trim().chars().all(is_xid_continue));
            Some(format!("{}{}", name.unwrap_or_default(), written(&merged)))
        }
        Err(_) if scene_wins => None,
        Err(_) => own.keys().any(|name| !BUILT_IN.contains(&name.as_str())).then(|| written(&own)),
    }
}

/// A name that is not an identifier gets `_` for each character in the way, and a number if it is then taken.
fn fields(properties: &Properties) -> Fields {
    let mut fields = Fields::new();
    for (name, property) in properties {
        let mut field: String = name.chars().map(|c| if is_xid_continue(c) { c } else { '_' }).collect();
        if !field.starts_with(|c| c == '_' || is_xid_start(c)) {
            field.insert(0, '_');
        }
        while field != *name && (fields.contains_key(&field) || properties.contains_key(&field)) {
            field = format!("{field}_{}", fields.len());
        }
        fields.insert(field, value(property));
    }
    fields
}

fn written(fields: &Fields) -> String {
    format!("({})", fields.iter().map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join(", "))
}

fn value(property: &Property) -> String {
    match property {
        Property::Null => "None".to_owned(),
        Property::Bool(value) => value.to_string(),
        Property::Int(value) => value.to_string(),
        Property::Float(value) => format!("{value:?}"),
        Property::Text(text) => format!("{text:?}"),
        Property::Pair(pair) => format!("({:?}, {:?})", pair.x, pair.y),
        Property::Class(members) => written(&fields(members)),
        Property::List(items) => format!("[{}]", items.iter().map(value).collect::<Vec<_>>().join(", ")),
    }
}

/// Any struct with named fields.
struct Struct(Fields);

impl<'de> serde::Deserialize<'de> for Struct {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Fields::new()))
    }
}

impl<'de> Visitor<'de> for Struct {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key_seed(Identifier)? {
            self.0.insert(name.to_owned(), map.next_value::<&RawValue>()?.get_ron().trim_start().to_owned());
        }
        Ok(self)
    }
}
