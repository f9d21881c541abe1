//! Reads custom properties, with the class defaults and enums that the map's project declares.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::element::Element;
use crate::assets::import::budget::Budget;
use crate::assets::{Files, Properties, Property};
use crate::error::Result;
use crate::limits;
use crate::sorting::CollectTree;

/// Classes within classes, and lists within lists.
const DEEPEST: usize = 16;

/// The project file in the nearest folder at or above `file` that has one.
pub fn find_project(files: &mut Files, file: &Path) -> Option<PathBuf> {
    files.nearest_above(file, "tiled-project")
}

/// The custom types of a project. Tiled saves only the members of a class that were set, so the rest come from here.
pub struct Types<'a> {
    by_name: BTreeMap<&'a str, Element<'a>>,
    /// Each use of a class copies its defaults.
    copied: RefCell<Budget>,
}

impl<'a> Types<'a> {
    pub fn new(project: Option<Element<'a>>) -> Self {
        let types = project.into_iter().flat_map(|project| project.all("propertytype"));
        Self {
            by_name: types.filter_map(|declared| Some((declared.get("name")?, declared))).collect_tree(),
            copied: Budget::new(limits::INHERITED_BYTES, "bytes taken from a project's types").into(),
        }
    }

    /// The element's properties, over the defaults of its class. `usage` is its kind, as a class's "Use as" names it.
    pub fn properties(&self, element: Element<'a>, usage: &str) -> Result<Properties> {
        let mut properties = self.defaults(element.class(), usage, element)?;
        properties.extend(self.own_properties(element)?);
        Ok(properties)
    }

    /// The element's properties, over its template's.
    pub fn own_properties(&self, element: Element<'a>) -> Result<Properties> {
        let mut properties = element.template().map_or(Ok(Properties::new()), |from| self.members(&[from], 0))?;
        properties.extend(self.members(&[element], 0)?);
        Ok(properties)
    }

    /// The members of a class, if it is declared for this `usage`.
    pub fn defaults(&self, class: &str, usage: &str, user: Element) -> Result<Properties> {
        let declared = self.declaration(class, user)?;
        let usable = declared.filter(|class| class.all("use").any(|listed| listed.text() == usage));
        self.members(usable.as_slice(), 0)
    }

    fn declaration(&self, name: &str, user: Element) -> Result<Option<Element<'a>>> {
        let Some(&declared) = self.by_name.get(name) else { return Ok(None) };
        self.copied.borrow_mut().spend(declared.length() as u64).map_err(|cause| user.error(cause))?;
        Ok(Some(declared))
    }

    /// The properties of all of `holders`, of which later ones win.
    fn members(&self, holders: &[Element<'a>], depth: usize) -> Result<Properties> {
        let mut versions = BTreeMap::<_, Vec<_>>::new();
        let lists = holders.iter().flat_map(|holder| holder.all("properties"));
        for property in lists.flat_map(|list| list.all("property")) {
            versions.entry(property.get("name").unwrap_or_default()).or_default().push(property);
        }
        versions
            .into_iter()
            .map(|(name, versions)| Ok((name.to_owned(), self.value(&versions, depth)?)))
            .try_collect_tree()
    }

    /// `versions` are one property as a class declares it and then as it is set. JSON states the type only in the first.
    fn value(&self, versions: &[Element<'a>], depth: usize) -> Result<Property> {
        let property = versions[versions.len() - 1];
        if depth > DEEPEST {
            return Err(property.error(format!("properties are nested past the limit of {DEEPEST} levels")));
        }
        let stated = |name| versions.iter().rev().find_map(|version| version.get(name));
        let custom_type = stated("propertytype").or(stated("propertyType"));
        let declared = custom_type.map_or(Ok(None), |name| self.declaration(name, property))?;
        let finite = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        let css = |rgba| format!("#{:08x}", u32::from_be_bytes(rgba));
        let value = match stated("type").or(stated("inferredtype")).unwrap_or_default() {
            "bool" => Property::Bool(property.flag("value", false)?),
            "int" | "object" => Property::Int(property.whole("value")?.unwrap_or(0)),
            "float" => Property::Float(property.read("value", "a number", finite)?.unwrap_or(0.0)),
            "color" => Property::Text(css(property.rgba("value")?.unwrap_or_default())),
            "class" => Property::Class(self.members(&[declared.as_slice(), versions].concat(), depth + 1)?),
            "list" => {
                Property::List(property.all("item").map(|item| self.value(&[item], depth + 1)).collect::<Result<_>>()?)
            }
            // Text of several lines is the element's content.
            _ => Property::Text(property.get("value").map_or_else(|| property.text().into_owned(), str::to_owned)),
        };
        Ok(declared.and_then(|declared| enum_names(declared, &value)).unwrap_or(value))
    }
}

/// The name that `value` stands for in an enum or, if the enum allows several at once, a list of them.
fn enum_names(declared: Element, value: &Property) -> Option<Property> {
    let mut names = declared.all("value").map(|name| Property::Text(name.text().into_owned()));
    match (value, declared.get("valuesAsFlags") == Some("true")) {
        (&Property::Int(index), false) => names.nth(index.try_into().ok()?),
        (&Property::Int(bits), true) => {
            let set = names.zip(0..i64::BITS).filter(|(_, bit)| bits >> bit & 1 == 1);
            Some(Property::List(set.map(|(name, _)| name).collect()))
        }
        (Property::Text(text), true) => {
            Some(Property::List(text.split_terminator(',').map(|name| Property::Text(name.to_owned())).collect()))
        }
        _ => None,
    }
}
