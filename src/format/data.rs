//! The game's own values on nodes. They stay as RON until the game says which type they are.

use std::borrow::Cow;

use ron::error::{Position, SpannedError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use unicode_ident::is_xid_continue;

use super::syntax::{explain, options};
use crate::error::{Diagnostic, Error, Location, Result, Traced};
use crate::scene::{NodeId, Origin, Scene};

impl Scene {
    /// The node's `data`, as a `T`. A mistake in it is located in the scene file or the map.
    ///
    /// A string may stand for a variant of an enum, as the enums of Tiled and LDtk do.
    ///
    /// For a node that may have none, ask for an `Option<T>`.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Enemy {
    ///     health: u32,
    /// }
    ///
    /// let scene = limn2d::Scene::from_ron(r#"(nodes: [(name: "bat", data: (health: 3))])"#)?;
    /// assert_eq!(scene.data::<Enemy>(scene.find("bat")?)?.health, 3);
    /// # Ok::<(), limn2d::Error>(())
    /// ```
    #[track_caller]
    pub fn data<T: DeserializeOwned>(&self, id: NodeId) -> Result<T> {
        let Some((text, origin)) = self.tree.notes.get(id).ok_or(Error::StaleNode).traced()?.data() else {
            let place = || self.source(id).map(|place| format!(" at {place}")).unwrap_or_default();
            let missing = |_| Error::Argument(format!("the node{} has no `data`", place()));
            return options().from_str("None").map_err(missing).traced();
        };
        read(text)
            .map_err(|error| match origin {
                Some(origin) => located(&error, text, origin),
                None => located_at_node(&error, text, self.name(id), self.source(id)),
            })
            .traced()
    }

    /// Replaces the node's `data`. It is saved with the scene.
    #[track_caller]
    pub fn set_data(&mut self, id: NodeId, value: &impl Serialize) -> Result<()> {
        let text = options().to_string(value).map_err(|error| Error::Argument(error.to_string())).traced()?;
        self.notes_mut(id)?.extras_mut().data = Some((text.into(), None));
        Ok(())
    }
}

/// The whole of a file, which reads `text`, as a `T`. It is plain RON, in which `Some(None)` is not `None`.
#[cfg(feature = "store")]
pub(crate) fn read_value<T: DeserializeOwned>(path: &std::path::Path, text: &str) -> Result<T> {
    ron::from_str(text).map_err(|error| located(&error, text, &Origin { file: path.into(), line: 1, column: 1 }))
}

/// Reads `text`, taking the quotes off each string that turns out to be where `T` has an enum.
fn read<T: DeserializeOwned>(text: &str) -> Result<T, SpannedError> {
    let mut text = Cow::Borrowed(text);
    loop {
        let error = match options().from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let at = offset(&text, error.span.end);
        if error.code != ron::Error::ExpectedIdentifier || !text[at..].starts_with('"') {
            return Err(error);
        }
        let (before, mut rest) = text.split_at(at);
        let (mut changed, is_list) = (before.to_owned(), before.trim_end().ends_with('['));
        // All the entries of a list have one type, so they are done together.
        while let Some((name, after)) = rest.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            let name: String = name.chars().map(|c| if is_xid_continue(c) { c } else { '_' }).collect();
            // Spaces take the quotes' place, so that columns stay as they are in the file.
            changed.extend([" ", &name, " "]);
            rest = after;
            let Some(next) = after.strip_prefix(", ").filter(|_| is_list) else { break };
            changed.push_str(", ");
            rest = next;
        }
        if rest.len() == text.len() - at {
            return Err(error);
        }
        text = Cow::Owned(changed + rest);
    }
}

/// In bytes.
fn offset(text: &str, place: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
    text[line_start..].char_indices().nth(place.col - 1).map_or(text.len(), |(within, _)| line_start + within)
}

/// Where in `text` the error is, and what it is.
fn diagnose(error: &SpannedError, text: &str) -> (Position, String) {
    let about_a_name =
        matches!(error.code, ron::Error::NoSuchStructField { .. } | ron::Error::NoSuchEnumVariant { .. });
    let place = if about_a_name { error.span.start } else { error.span.end };
    (place, explain(&error.code, &text[offset(text, place)..]))
}

/// For data that is written in a scene file, from `origin` on.
fn located(error: &SpannedError, text: &str, origin: &Origin) -> Error {
    let ((place, message), start) = (diagnose(error, text), origin.location());
    let line = text.split('\n').nth(place.line - 1).unwrap_or_default();
    let indent = if place.line == 1 { start.column - 1 } else { 0 };
    let location = Location { line: start.line + place.line - 1, column: indent + place.col, ..start };
    Error::Invalid(vec![Diagnostic::new(location, &(" ".repeat(indent) + line), &message)])
}

/// For data that came from a map's properties or from the game, and so is in no file as it stands.
fn located_at_node(error: &SpannedError, text: &str, name: Option<&str>, source: Option<Location>) -> Error {
    let (place, cause) = diagnose(error, text);
    let up_to_field = text[..offset(text, place)].rsplit_once(':').map(|(before, _)| before);
    let about_the_struct =
        matches!(error.code, ron::Error::MissingStructField { .. } | ron::Error::NoSuchStructField { .. });
    let field_start =
        up_to_field.filter(|_| !about_the_struct).map(|before| before.trim_end_matches(is_xid_continue).len());
    let field = field_start.zip(up_to_field).map(|(start, before)| format!("`{}` in ", &before[start..]));
    let owner = name.map_or("this node".to_owned(), |name| format!("{name:?}"));
    let message = format!("{}the data of {owner}: {cause}", field.unwrap_or_default());
    let Some(location) = source else { return Error::Argument(message) };
    let excerpt = " ".repeat(location.column - 1) + &text[field_start.unwrap_or(0)..];
    Error::Invalid(vec![Diagnostic::new(location, &excerpt, &message)])
}
