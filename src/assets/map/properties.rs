//! The values that a level designer attaches to tiles, objects and layers.

use std::collections::BTreeMap;

use macroquad::math::Vec2;

/// Custom properties, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// Tiled's `bool`.
    Bool(bool),
    /// Tiled's `int`, or an `object`'s id.
    Int(i64),
    /// Tiled's `float`.
    Float(f64),
    /// Tiled's `string` or `file` as written, or a `color` as CSS.
    Text(String),
    /// The members of a `class` that are set, or have a default in the project.
    Class(Properties),
    /// Tiled's `list`.
    List(Vec<Property>),
    /// An object's size, or one of its points.
    Pair(Vec2),
    /// An entry of an LDtk array that is not set.
    Null,
}

impl Property {
    /// The value, if it is a `bool`.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The value, if it is a number of either kind.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(value) = self { Some(value) } else { None }
    }
}

/// Roughly, the bytes that a copy takes.
pub(crate) fn properties_size(properties: &Properties) -> usize {
    fn size(property: &Property) -> usize {
        let inside = match property {
            Property::Text(text) => text.len(),
            Property::Class(members) => properties_size(members),
            Property::List(items) => items.iter().map(size).sum(),
            _ => 0,
        };
        size_of::<Property>() + inside
    }
    properties.iter().map(|(name, property)| name.len() + size(property)).sum()
}

pub(crate) fn solidity(properties: &Properties) -> Option<bool> {
    flag(properties, "solid")
}

/// What a property such as `solid` says, in any letter case. It may be text, since that is the type that Tiled offers first.
pub(crate) fn flag(properties: &Properties, wanted: &str) -> Option<bool> {
    // From the back, so that the lower-case name wins.
    let (_, value) = properties.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    let says = |word| value.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case(word));
    value.as_bool().or_else(|| says("true").then_some(true)).or_else(|| says("false").then_some(false))
}
