//! Notices when the files that a load read have changed.
//!
//! It polls each path's metadata several times a second. Unlike the system's file events, that works on any file
//! system, and for a save by rename, a file that was missing and a link that now leads elsewhere.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::Files;
use crate::error::Error;

const POLL_INTERVAL: Duration = Duration::from_millis(30);
/// How long to wait for files that keep changing.
const MAX_DEBOUNCE: Duration = Duration::from_millis(150);
/// With very many files, the pause is this many times the time that a poll takes.
const PAUSE_FACTOR: u32 = 10;

/// Where a scene was loaded from.
#[derive(Clone, Debug)]
pub(crate) struct SceneFile {
    pub path: PathBuf,
    /// As the latest load left them, whether or not it worked.
    pub files: Files,
    /// Why the latest load failed, if it did.
    pub error: Option<Error>,
}

/// A file's size and times, which differ once it has been written or replaced. `None` if it is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FileVersion(Option<(u64, Option<SystemTime>, Option<SystemTime>)>);

impl FileVersion {
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().ok().map(|file| (file.len(), file.modified().ok(), file.created().ok())))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Watch {
    /// Each file as it was when it was last read or polled.
    versions: BTreeMap<PathBuf, FileVersion>,
    next_poll: Option<Instant>,
    first_change: Option<Instant>,
}

impl Watch {
    /// To be called just before the file is read, so that a save during the load counts as a change.
    pub fn add(&mut self, path: &Path) {
        self.versions.insert(path.to_owned(), FileVersion::of(path));
    }

    /// Whether a file has changed, and its writer seems to have finished.
    pub fn should_reload(&mut self, now: Instant) -> bool {
        if self.next_poll.is_some_and(|next| now < next) {
            return false;
        }
        let mut changing = false;
        for (path, version) in &mut self.versions {
            changing |= std::mem::replace(version, FileVersion::of(path)) != *version;
        }
        self.next_poll = Some(now + POLL_INTERVAL.max(now.elapsed() * PAUSE_FACTOR));
        self.first_change = self.first_change.or(changing.then_some(now));
        self.first_change.take_if(|first| !changing || now - *first >= MAX_DEBOUNCE).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_should_reload_once_when_the_writer_pauses_or_after_a_while() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut watch) = (folder.path().join("at first missing"), Watch::default());
        watch.add(&path);
        // Ahead of the real clock, so that a poll takes no time.
        let start = Instant::now() + Duration::from_secs(3600);
        let mut due_at = |ms: u64, written: bool| {
            if written {
                std::fs::write(&path, vec![0; ms as usize]).unwrap();
            }
            watch.should_reload(start + Duration::from_millis(ms))
        };
        let one_save = [(0, false), (40, true), (50, false), (80, false), (120, false)];
        assert_eq!(one_save.map(|(ms, written)| due_at(ms, written)), [false, false, false, true, false]);
        assert_eq!([200, 260, 320, 380].map(|ms| due_at(ms, true)), [false, false, false, true]);
    }
}
