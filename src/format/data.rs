//! The game's own values on nodes. They stay as RON until the game says which type they are.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::syntax::{explain, options};
use crate::error::{Diagnostic, Error, Location, Result, Traced};
use crate::scene::{NodeId, Origin, Scene};

impl Scene {
    /// The node's `data`, as a `T`. A mistake in it is located in the scene file.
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
            let place = self.source(id).map(|place| format!(" at {place}")).unwrap_or_default();
            return options()
                .from_str("None")
                .map_err(|_| Error::Argument(format!("the node{place} has no `data`")))
                .traced();
        };
        options().from_str(text).map_err(|error| located(&error, text, origin.as_ref())).traced()
    }

    /// Replaces the node's `data`. It is saved with the scene.
    #[track_caller]
    pub fn set_data(&mut self, id: NodeId, value: &impl Serialize) -> Result<()> {
        let text = options().to_string(value).map_err(|error| Error::Argument(error.to_string()))?;
        self.notes_mut(id)?.rare_mut().data = Some((text.into(), None));
        Ok(())
    }
}

/// The whole of a file, which reads `text`, as a `T`. It is plain RON, in which `Some(None)` is not `None`.
#[cfg(feature = "store")]
pub(crate) fn read_value<T: DeserializeOwned>(path: &std::path::Path, text: &str) -> Result<T> {
    ron::from_str(text).map_err(|error| located(&error, text, Some(&Origin { file: path.into(), line: 1, column: 1 })))
}

/// `error`, which is in `text`, at its place in the file where that starts at `origin`.
fn located(error: &ron::error::SpannedError, text: &str, origin: Option<&Origin>) -> Error {
    let about_a_name =
        matches!(error.code, ron::Error::NoSuchStructField { .. } | ron::Error::NoSuchEnumVariant { .. });
    let place = if about_a_name { error.span.start } else { error.span.end };
    let line = text.split('\n').nth(place.line - 1).unwrap_or_default();
    let message = explain(&error.code, &line.chars().skip(place.col - 1).collect::<String>());
    let Some(start) = origin.map(Origin::location) else { return Error::Argument(message) };
    let indent = if place.line == 1 { start.column - 1 } else { 0 };
    let location = Location { line: start.line + place.line - 1, column: indent + place.col, ..start };
    Error::Invalid(vec![Diagnostic::new(location, &(" ".repeat(indent) + line), &message)])
}
