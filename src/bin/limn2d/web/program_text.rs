//! The paths that stand as text in a compiled game.
//!
//! Rust stores its strings end to end, so there is no telling where one starts or stops, and a match may be by chance.

use std::path::{Path, PathBuf};

use super::content::{has_extension, with_slashes};

pub struct ProgramText {
    text: String,
    lower_case: String,
}

impl ProgramText {
    pub fn of(program: &[u8]) -> Self {
        let text = String::from_utf8_lossy(program).into_owned();
        Self { lower_case: text.to_lowercase(), text }
    }

    /// Whether the game's code names this file.
    pub fn names(&self, place: &Path) -> bool {
        // A name with no extension is part of too many others, and a program names its own source for its panics.
        if place.extension().is_none() || has_extension(place, &["rs"]) {
            return false;
        }
        // `assets/hero.png` does not name `hero.png`.
        let is_in_a_folder = |start: usize| self.text[..start].trim_end_matches("./").ends_with('/');
        self.text.match_indices(&with_slashes(place)).any(|(start, _)| !(is_bare(place) && is_in_a_folder(start)))
    }

    /// The same code, less what names these files. `assets/art/hero.png` then no longer seems to name `art/hero.png`.
    pub fn without<'a>(&self, places: impl Iterator<Item = &'a PathBuf>) -> Self {
        Self::of(places.fold(self.text.clone(), |text, place| text.replace(&with_slashes(place), "\0")).as_bytes())
    }

    /// Whether it names the file only in another letter case. A bare name matches by chance too often to tell.
    pub fn miscases(&self, place: &Path) -> bool {
        let written = with_slashes(place);
        !is_bare(place) && self.lower_case.contains(&written.to_lowercase()) && !self.text.contains(&written)
    }
}

/// Whether it is a name with no folder.
fn is_bare(place: &Path) -> bool {
    place.iter().count() == 1
}
