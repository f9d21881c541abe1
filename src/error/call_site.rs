//! Remembers which line of a game's own code got the latest error, for the message of a game that ends with it.
//!
//! The line is kept beside the error and not in it, so that errors stay plain values to match and compare, and so that
//! it survives a game wrapping the error in a type of its own.

use std::cell::RefCell;
use std::panic::Location;
use std::path::Path;

use super::{Error, Result};

thread_local! {
    static LATEST: RefCell<Option<(Error, &'static Location<'static>)>> = const { RefCell::new(None) };
}

pub(crate) trait Traced {
    /// Notes where the game made the call that failed. That takes `#[track_caller]` on each function from the public
    /// one down to this call, with no closure between them.
    #[track_caller]
    fn traced(self) -> Self;
}

impl Traced for Error {
    fn traced(self) -> Self {
        let caller = Location::caller();
        let library = Path::new(file!()).ancestors().nth(2).expect("this file is in src/error");
        let is_the_games = !Path::new(caller.file()).starts_with(library);
        LATEST.set(is_the_games.then(|| (self.clone(), caller)));
        self
    }
}

impl<T> Traced for Result<T> {
    #[inline]
    fn traced(self) -> Self {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error.traced()),
        }
    }
}

/// Where the game got the error that `message` tells of, if that is known.
pub(crate) fn call_site_of(message: &str) -> Option<&'static Location<'static>> {
    LATEST.take().filter(|(error, _)| message.contains(&error.to_string())).map(|(_, place)| place)
}
