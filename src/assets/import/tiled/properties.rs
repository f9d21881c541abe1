//! Reads custom properties.

use super::xml::Element;
use crate::assets::{Properties, Property};
use crate::error::Result;

/// Classes within classes, and lists within lists.
const DEEPEST: usize = 16;

/// The element's own properties, over its template's.
pub fn of(element: Element) -> Result<Properties> {
    let mut properties = element.template().map_or(Ok(Properties::new()), of)?;
    properties.extend(members(element, 0)?);
    Ok(properties)
}

fn members(element: Element, depth: usize) -> Result<Properties> {
    let listed = element.all("properties").flat_map(|list| list.all("property"));
    listed.map(|property| Ok((property.string("name"), value(property, depth)?))).collect()
}

fn value(property: Element, depth: usize) -> Result<Property> {
    if depth > DEEPEST {
        return Err(property.error(format!("properties are nested past the limit of {DEEPEST} levels")));
    }
    let finite = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let css = |rgba| format!("#{:08x}", u32::from_be_bytes(rgba));
    Ok(match property.get("type").unwrap_or_default() {
        "bool" => Property::Bool(property.flag("value", false)?),
        "int" | "object" => Property::Int(property.whole("value")?.unwrap_or(0)),
        "float" => Property::Float(property.read("value", "a number", finite)?.unwrap_or(0.0)),
        "color" => Property::Text(css(property.rgba("value")?.unwrap_or_default())),
        "class" => Property::Class(members(property, depth + 1)?),
        "list" => Property::List(property.all("item").map(|item| value(item, depth + 1)).collect::<Result<_>>()?),
        // Text of several lines is the element's content.
        _ => Property::Text(property.get("value").map_or_else(|| property.text(), str::to_owned)),
    })
}
