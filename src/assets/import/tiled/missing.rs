//! Tiles that a map uses and does not have. Tiled opens such a map, and marks them.

use std::ops::Range;

use super::element::Element;
use crate::assets::Tile;
use crate::assets::import::warnings::Warnings;
use crate::error::{Error, Result};

#[derive(Default)]
pub struct Missing {
    /// The ids whose image or tileset file is not there, each with the error that says so.
    files: Vec<(Range<u32>, Error)>,
    pub warnings: Warnings,
}

impl Missing {
    /// Notes that the file which holds these tiles is not there. That is only a warning until one of them shows.
    pub fn add_file(&mut self, ids: Range<u32>, error: Error) -> Result<()> {
        // So many are a lost folder and not a slip, and locating each would take long.
        const MOST: usize = 100;
        if self.files.len() == MOST {
            return Err(error);
        }
        self.warnings.add(|| error.clone());
        self.files.insert(self.files.partition_point(|(known, _)| known.start <= ids.start), (ids, error));
        Ok(())
    }

    /// Ends the ranges that are still open, since another tileset starts at `first_id`.
    pub fn close_at(&mut self, first_id: u32) {
        self.files.iter_mut().rev().take_while(|(ids, _)| ids.end > first_id).for_each(|(ids, _)| ids.end = first_id);
    }

    pub fn first_file(&self) -> Option<&Error> {
        self.files.first().map(|(_, error)| error)
    }

    /// Deals with a use of a tile that the map does not have. `locate` puts a message at that use.
    ///
    /// Fails if the tile's file is missing and the tile would show. A tile that was deleted is left out with a warning.
    pub fn tile(&mut self, tile: Tile, shows: bool, locate: impl FnOnce(String) -> Error) -> Result<()> {
        let after = self.files.partition_point(|(ids, _)| ids.start <= tile.id());
        match self.files[..after].last().filter(|(ids, _)| ids.contains(&tile.id())) {
            Some((_, error)) if shows => return Err(error.clone()),
            Some(_) => {}
            None => self.warnings.add(|| locate(format!("{}; it is left out", no_such_gid(tile)))),
        }
        Ok(())
    }
}

/// Says that the file which an attribute names is not there.
pub fn no_such_file(element: Element, attribute: &str) -> Error {
    element.error_in(attribute, Error::file(&element.file(attribute).unwrap_or_default(), "there is no such file"))
}

pub fn no_such_gid(tile: Tile) -> String {
    format!("no tileset has a tile with the gid {}", tile.id() + 1)
}
