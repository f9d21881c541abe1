//! Elements with typed attributes, whose errors name the file, line and column.

use std::borrow::Cow;
use std::path::PathBuf;
use std::str::FromStr;

use macroquad::color::Color;
use macroquad::math::{Vec2, vec2};

use super::document::{Document, Node, Source};
use crate::assets::beside;
use crate::error::{Error, Result, shorten};

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub source: &'a Source,
    node: Node<'a>,
    /// Gives the attributes and children that `node` lacks.
    template: Option<(&'a Source, Node<'a>)>,
}

impl<'a> Element<'a> {
    pub fn root(document: &'a Document) -> Self {
        Self { source: document.source, node: document.root_node(), template: None }
    }

    pub fn with_template(self, template: Self) -> Self {
        Self { template: Some((template.source, template.node)), ..self }
    }

    pub fn template(self) -> Option<Self> {
        self.template.map(|(source, node)| Self { source, node, template: None })
    }

    pub fn tag(self) -> &'a str {
        self.node.tag()
    }

    pub fn expect_tag(self, tag: &str) -> Result<Self> {
        if self.tag() == tag {
            return Ok(self);
        }
        Err(self.error(format!("expected a {tag}, but this is a {}", shorten(self.tag(), 60))))
    }

    pub fn is_json(self) -> bool {
        matches!(self.node, Node::Json(_))
    }

    pub fn text(self) -> Cow<'a, str> {
        self.node.text()
    }

    /// In bytes from the start of the file.
    pub fn offset(self) -> usize {
        self.node.range().start
    }

    /// In bytes, as written.
    pub fn length(self) -> usize {
        self.node.range().len()
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.node.children().map(move |node| Self { source: self.source, node, template: None })
    }

    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &'static str) -> Option<Self> {
        self.all(tag).next().or_else(|| self.template()?.child(tag))
    }

    pub fn descendants(self, tag: &'static str) -> impl Iterator<Item = Self> {
        let found = self.node.descendants().filter(move |node| node.tag() == tag);
        found.map(move |node| Self { source: self.source, node, template: None })
    }

    /// Whichever of it and its template gives the attribute.
    pub fn holder(self, name: &str) -> Self {
        self.template().filter(|_| self.node.attribute(name).is_none()).unwrap_or(self)
    }

    pub fn get(self, name: &str) -> Option<&'a str> {
        self.holder(name).node.attribute(name)
    }

    pub fn string(self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    /// Tiled 1.9 alone writes an object's or a tile's `type` as `class`.
    pub fn class(self) -> &'a str {
        let own = self.node.attribute("class").or(self.node.attribute("type")).filter(|class| !class.is_empty());
        own.or_else(|| Some(self.template()?.class())).unwrap_or_default()
    }

    /// The file that an attribute names.
    pub fn file(self, name: &str) -> Option<PathBuf> {
        Some(beside(&self.holder(name).source.path, self.get(name).filter(|written| !written.is_empty())?))
    }

    /// The attribute, if it is there. `read` gives `None` for a value that is not `expected`.
    pub fn read<T>(self, name: &str, expected: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<Option<T>> {
        let Some(text) = self.get(name) else { return Ok(None) };
        let wrong = || self.error_in(name, format!("`{name}` must be {expected}, not {:?}", shorten(text, 60)));
        read(text.trim()).map(Some).ok_or_else(wrong)
    }

    pub fn whole<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        self.read(name, "a whole number in range", |text| text.parse().ok())
    }

    /// A whole number that must be there, from `least` to `most`.
    pub fn within(self, name: &str, least: i32, most: i32) -> Result<i32> {
        let read = |text: &str| text.parse().ok().filter(|number| (least..=most).contains(number));
        let number = self.read(name, &format!("a whole number from {least} to {most}"), read)?;
        number.ok_or_else(|| self.error(format!("this {} has no `{name}`", self.tag())))
    }

    pub fn within_or(self, name: &str, least: i32, most: i32, default: i32) -> Result<i32> {
        self.get(name).map_or(Ok(default), |_| self.within(name, least, most))
    }

    pub fn number(self, name: &str, default: f32) -> Result<f32> {
        Ok(self.read(name, "a number below 1e9", number)?.unwrap_or(default))
    }

    pub fn pair(self, x: &str, y: &str, default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub fn flag(self, name: &str, default: bool) -> Result<bool> {
        Ok(self.choice(name, &[("0", false), ("1", true), ("false", false), ("true", true)])?.unwrap_or(default))
    }

    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(text) = self.get(name) else { return Ok(None) };
        let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        let unread =
            || self.error_in(name, format!("the {name} {:?} is not read; use one of: {}", shorten(text, 60), names()));
        choices.iter().find(|(known, _)| *known == text.trim()).map(|(_, choice)| Some(*choice)).ok_or_else(unread)
    }

    /// Written `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
    pub fn rgba(self, name: &str) -> Result<Option<[u8; 4]>> {
        let read = |text: &str| {
            let digits = text.trim_start_matches('#');
            let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            [6, 8].contains(&digits.len()).then_some([red, green, blue, if digits.len() == 6 { 255 } else { alpha }])
        };
        self.get(name).filter(|text| !text.is_empty()).map_or(Ok(None), |_| self.read(name, "a colour", read))
    }

    /// `color` times the colour in the attribute.
    pub fn tinted(self, name: &str, color: Color) -> Result<Color> {
        Ok(self.rgba(name)?.map_or(color, |rgba| Color::from_vec(color.to_vec() * Color::from(rgba).to_vec())))
    }

    pub fn error(self, message: impl ToString) -> Error {
        self.source.error_at(self.offset(), &message.to_string())
    }

    pub fn error_in(self, name: &str, message: impl ToString) -> Error {
        let holder = self.holder(name);
        holder.source.error_at(holder.node.attribute_offset(name).unwrap_or(holder.offset()), &message.to_string())
    }

    /// Points a failure to read the file that an attribute names at that attribute, unless it has a place already.
    pub fn blame(self, name: &str, error: Error) -> Error {
        if matches!(error, Error::Invalid(_)) { error } else { self.error_in(name, error) }
    }
}

/// A number small enough to multiply by another without overflow.
pub fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() < 1e9)
}
