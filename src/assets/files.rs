//! Where bytes come from: the disk, a web server, or the program itself.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::watch::Watch;
use crate::error::{Error, Result};
use crate::limits;
use crate::sorting::CollectTree;

/// The files that a load may read, and a record of those it did.
///
/// By default they come from the disk or, in a browser, from the page's server.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Embedded or already fetched.
    in_memory: BTreeMap<PathBuf, Result<Cow<'static, [u8]>>>,
    /// Files below these never come from the disk, which players will not have.
    embedded_folders: Vec<PathBuf>,
    requested: BTreeSet<PathBuf>,
    /// What had been requested when each of the open recordings began.
    before_recordings: Vec<BTreeSet<PathBuf>>,
    /// Watches the files that came from the disk.
    pub(crate) watch: Watch,
}

/// Puts whole folders into the program, and gives them as [`Files`] for [`Scene::read`](crate::Scene::read).
///
/// The folders are relative to the root of the Cargo workspace. A path within them is never looked for on the disk,
/// so one that would fail for a player fails for you too.
///
/// ```
/// let mut files = limn2d::embed!("scenes", "assets/forest");
/// let scene = limn2d::Scene::read("scenes/forest.ron", &mut files)?;
/// # Ok::<(), limn2d::Error>(())
/// ```
#[macro_export]
macro_rules! embed {
    ($($folder:tt),+ $(,)?) => {{
        use $crate::include_dir;
        let mut files = $crate::Files::default();
        $(files.insert_folder($folder, &const { include_dir::include_dir!($folder) });)+
        files
    }};
}

impl Files {
    /// Makes `path` read as `bytes`, whatever is on the disk. With `include_bytes!`, this embeds a file in a game.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) {
        self.in_memory.insert(tidy(path.as_ref()), Ok(bytes.into()));
    }

    /// For [`embed!`](crate::embed).
    #[doc(hidden)]
    pub fn insert_folder(&mut self, path: &str, folder: &'static include_dir::Dir) {
        self.embedded_folders.push(tidy(path.as_ref()));
        let mut pending = vec![folder];
        while let Some(folder) = pending.pop() {
            folder.files().for_each(|file| self.insert(Path::new(path).join(file.path()), file.contents()));
            pending.extend(folder.dirs());
        }
    }

    /// Every path that a load has asked for, whether or not it was there.
    pub fn requested(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.requested.iter().map(PathBuf::as_path)
    }

    pub(crate) fn forget_requests(&mut self) {
        (self.requested, self.watch) = Default::default();
    }

    /// Says that `paths` are about to be read, so that a browser fetches them together.
    pub(crate) fn foresee(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.requested.extend(paths);
    }

    /// Starts to note the paths that are requested, until [`Self::stop_recording`]. Recordings nest.
    pub(super) fn start_recording(&mut self) {
        self.before_recordings.push(std::mem::take(&mut self.requested));
    }

    pub(super) fn is_recording(&self) -> bool {
        !self.before_recordings.is_empty()
    }

    pub(super) fn stop_recording(&mut self) -> BTreeSet<PathBuf> {
        let recorded = std::mem::replace(&mut self.requested, self.before_recordings.pop().unwrap_or_default());
        self.requested.extend(recorded.iter().cloned());
        recorded
    }

    /// Whether the file is known not to be there. In a browser that is only known once it has been asked for.
    #[cfg(any(feature = "atlas-json", feature = "ldtk", feature = "tiled"))]
    pub(crate) fn is_missing(&mut self, path: &Path) -> bool {
        self.requested.insert(path.to_owned());
        match self.in_memory.get(&tidy(path)) {
            Some(bytes) => bytes.is_err(),
            None if self.why_not_embedded(&tidy(path)).is_some() => true,
            None => {
                self.watch.add(path);
                !cfg!(target_arch = "wasm32") && !path.exists()
            }
        }
    }

    /// A file with this extension in the nearest folder that has one, from the folder of `file` upwards.
    ///
    /// A browser cannot list a folder, so there it goes by `<extension>s.txt`, which `limn2d web` writes.
    #[cfg(feature = "tiled")]
    pub(crate) fn nearest_above(&mut self, file: &Path, extension: &str) -> Option<PathBuf> {
        let mut known: Vec<_> = self.in_memory.keys().cloned().collect();
        let is_embedded = self.why_not_embedded(&tidy(file)).is_some();
        if cfg!(target_arch = "wasm32") && !is_embedded {
            let listing = self.read_text(format!("{extension}s.txt").as_ref()).unwrap_or_default();
            known.extend(listing.lines().map(PathBuf::from));
        }
        let is_wanted = |path: &PathBuf| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(extension));
        known.retain(is_wanted);
        let levels = tidy(&std::path::absolute(file).unwrap_or_else(|_| file.to_owned())).iter().count();
        let folders = std::iter::successors(Some(tidy(&file.join(".."))), |folder| Some(tidy(&folder.join(".."))));
        folders.take(levels).find_map(|folder| {
            let entries = Path::new(".").join(&folder).read_dir().ok().filter(|_| !is_embedded);
            let on_disk = entries.into_iter().flatten().flatten().map(|entry| folder.join(entry.file_name()));
            let in_folder = known.iter().filter(|path| path.parent() == Some(&folder)).cloned();
            on_disk.filter(is_wanted).chain(in_folder).min()
        })
    }

    /// The file's bytes.
    pub fn read(&mut self, path: &Path) -> Result<Cow<'static, [u8]>> {
        self.requested.insert(path.to_owned());
        let tidied = tidy(path);
        if let Some(bytes) = self.in_memory.get(&tidied) {
            return bytes.clone();
        }
        if let Some(cause) = self.why_not_embedded(&tidied) {
            return Err(Error::file(path, cause));
        }
        self.watch.add(path);
        read_from_disk(path).map(Cow::Owned).map_err(|cause| Error::file(path, cause))
    }

    /// For a path that is not in memory: why not, if it lies in an embedded folder in any letter case.
    fn why_not_embedded(&self, path: &Path) -> Option<String> {
        let lower_case = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
        self.embedded_folders
            .iter()
            .find(|folder| path.is_relative() && lower_case(path).starts_with(lower_case(folder)))?;
        Some(match self.in_memory.keys().find(|embedded| lower_case(embedded) == lower_case(path)) {
            Some(embedded) => format!("the embedded file is {}, and letter case matters", embedded.display()),
            None => "no such file is embedded; after adding one, touch the code that calls `embed!`".to_owned(),
        })
    }

    /// The file as text: UTF-8, or UTF-16 with a byte-order mark. Its lines end in `\n`, whatever saved it.
    pub fn read_text(&mut self, path: &Path) -> Result<String> {
        let bytes = self.read(path)?;
        let (text, malformed) = decode(&bytes);
        if malformed {
            let first_bad = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(text.len());
            return Err(Error::at_offset(path, &text, first_bad, "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() })
    }

    /// Runs `read` on one of a game's own files, wherever the game was started from.
    pub(crate) async fn load<T>(path: &Path, read: impl Fn(&mut Self, &Path) -> Result<T>) -> Result<T> {
        let path = locate(path);
        Self::default().fetching(|files| read(files, &path)).await
    }

    /// Runs `load`. A browser cannot wait for a file, so there it runs again each time the missing files arrive.
    pub(crate) async fn fetching<T>(&mut self, mut load: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        loop {
            let result = load(self);
            if !cfg!(target_arch = "wasm32") {
                return result;
            }
            let missing: BTreeSet<_> = self
                .requested()
                .map(tidy)
                .filter(|path| !self.in_memory.contains_key(path) && self.why_not_embedded(path).is_none())
                .collect_tree();
            if missing.is_empty() {
                return result;
            }
            self.fetch(missing).await;
        }
    }

    /// Requests all of `paths` in parallel.
    async fn fetch(&mut self, paths: BTreeSet<PathBuf>) {
        let arrived = Rc::new(RefCell::new(Vec::new()));
        for path in &paths {
            let (arrived, path) = (Rc::clone(&arrived), path.clone());
            macroquad::miniquad::fs::load_file(&url(&path), move |response| {
                let bytes =
                    response.map(Cow::Owned).map_err(|_| Error::file(&path, "the server did not send this file"));
                arrived.borrow_mut().push((path.clone(), bytes));
            });
        }
        while arrived.borrow().len() < paths.len() {
            macroquad::window::next_frame().await;
        }
        self.in_memory.extend(arrived.take());
    }
}

/// `bytes` as text, and whether any had to be replaced. A general decoder would bring every legacy encoding's tables.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (bytes, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => (rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => {
            return str::from_utf8(rest)
                .map_or_else(|_| (String::from_utf8_lossy(rest), true), |text| (text.into(), false));
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<_> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) => (text.into(), !odd_byte.is_empty()),
        Err(_) => (String::from_utf16_lossy(&units).into(), true),
    }
}

/// Finds a game's file. It looks beside the program, in the working folder, in the Cargo package, and then in the
/// folders above the program.
fn locate(path: &Path) -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let mut above_the_program = program.ancestors().skip(1).map(Path::to_owned);
    let likely =
        [above_the_program.next(), Some(PathBuf::new()), std::env::var_os("CARGO_MANIFEST_DIR").map(Into::into)];
    let mut places = likely.into_iter().flatten().chain(above_the_program).map(|folder| folder.join(path));
    places.find(|place| place.is_file()).unwrap_or_else(|| path.to_owned())
}

/// `path` as a relative URL, in which characters such as `#` and `:` would otherwise mean something else.
fn url(path: &Path) -> String {
    let escape = |byte| match byte {
        b'/' | b'.' | b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.to_string_lossy().bytes().map(escape).collect()
}

fn read_from_disk(path: &Path) -> std::io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    // Reading a pipe or a device might never end.
    if !metadata.is_file() {
        return Err(std::io::Error::other("this is a folder or a device, not a file"));
    }
    if metadata.len() > limits::FILE_BYTES {
        return Err(std::io::Error::other(format!("the file is over the limit of {} MiB", limits::FILE_BYTES >> 20)));
    }
    std::fs::read(path)
}

/// The path that `written` means inside `file`. Either slash separates folders.
pub(crate) fn beside(file: &Path, written: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"))
}

/// `path` without `.`, and without `..` where it can be cancelled.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(component),
        }
    }
    tidied
}
