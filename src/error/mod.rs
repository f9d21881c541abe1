//! What can go wrong, as values that carry the facts.

mod call_site;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Component, Path, PathBuf};

pub(crate) use self::call_site::{Traced, call_site_of};
use crate::sorting::CollectTree;

/// The result of anything in limn2d that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an operation failed. `Display` and `Debug` both give the message meant for people.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A scene, or a file that it uses, has mistakes: one entry for each.
    Invalid(Vec<Diagnostic>),
    /// A file cannot be read or decoded.
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// Nothing has this name.
    Unknown {
        /// What was looked for, such as `"node"` or `"layer"`.
        kind: &'static str,
        /// The name given.
        name: String,
        /// The closest of the names that exist, if `name` could be a misspelling of it.
        nearest: Option<String>,
        /// What to do instead: where the name belongs or, with no `nearest`, which names exist.
        advice: Option<String>,
    },
    /// Several nodes have this name or path.
    Ambiguous(String),
    /// The node has been despawned, or belongs to another scene.
    StaleNode,
    /// An argument cannot be used, for the reason given.
    Argument(String),
    /// OpenGL is missing, or cannot do what was asked.
    Gl(String),
    /// An error from outside limn2d, such as an I/O error, that a game has passed on with `?`.
    Other(String),
}

impl Error {
    pub(crate) fn unknown<S: AsRef<str>>(kind: &'static str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let nearest = nearest(name, &known);
        let advice = nearest.is_none().then(|| choices(&known));
        Self::Unknown { kind, name: name.to_owned(), nearest, advice }
    }

    /// Adds advice on where an unknown name belongs. It replaces the suggested name, unless that is one typo away.
    pub(crate) fn belonging(mut self, place: impl ToString) -> Self {
        if let Self::Unknown { name, nearest, advice, .. } = &mut self {
            nearest.take_if(|nearest| strsim::osa_distance(&comparable(name), &comparable(nearest)) > 1);
            *advice = Some(place.to_string());
        }
        self
    }

    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }

    /// A mistake at `line` and `column` of the file at `path`, which reads `text`.
    pub(crate) fn at(path: &Path, text: &str, line: usize, column: usize, message: &str) -> Self {
        let line_text = text.split('\n').nth(line.saturating_sub(1)).unwrap_or_default();
        Self::Invalid(vec![Diagnostic::new(Location { file: path.to_owned(), line, column }, line_text, message)])
    }

    /// A mistake `offset` bytes into the file at `path`, which reads `text`.
    pub(crate) fn at_offset(path: &Path, text: &str, offset: usize, message: &str) -> Self {
        let before = &text[..offset];
        let start_of_line = before.rsplit('\n').next().unwrap_or_default();
        Self::at(path, text, before.split('\n').count(), start_of_line.chars().count() + 1, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(all) => f.write_str(&all.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n")),
            Self::File { path, cause } => {
                write!(f, "{}: {cause}", simplified(shorten(&path.to_string_lossy(), 300).as_ref()).display())
            }
            Self::Unknown { kind, name, nearest, advice } => {
                write!(f, "unknown {kind} {:?}", shorten(name, 60))?;
                advice.iter().try_for_each(|advice| write!(f, "; {advice}"))?;
                nearest.iter().try_for_each(|nearest| write!(f, "; did you mean {:?}?", shorten(nearest, 60)))
            }
            Self::Ambiguous(name) => {
                write!(f, "several nodes are named {:?}; give a path such as \"parent/child\"", shorten(name, 60))
            }
            Self::StaleNode => f.write_str("the node has been despawned, or belongs to another scene"),
            Self::Argument(cause) | Self::Gl(cause) | Self::Other(cause) => f.write_str(cause),
        }
    }
}

// `unwrap` and a failing `main` print `Debug`, and games use both.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Lets a game that returns [`Result`] use `?` on these errors.
macro_rules! convert_to_other {
    ($($source:ty),+) => {$(
        impl From<$source> for Error {
            #[track_caller]
            fn from(error: $source) -> Self {
                Self::Other(error.to_string()).traced()
            }
        }
    )+};
}

convert_to_other!(std::io::Error, macroquad::Error, std::num::ParseIntError, std::num::ParseFloatError);
convert_to_other!(Box<dyn std::error::Error>, Box<dyn std::error::Error + Send + Sync>, String, &str);

/// Whether a [`Diagnostic`] stops a scene from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The scene does not load.
    Error,
    /// The scene loads, but is unlikely to do what its author meant.
    Warning,
}

/// A place in a text file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Location {
    /// The file, as it was opened.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", simplified(&self.file).display(), self.line, self.column)
    }
}

/// One mistake at one place. `Display` shows it with its source line and a marker.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// Where the mistake is.
    #[serde(flatten)]
    pub location: Location,
    /// The cause and, for a misspelt name, the nearest valid one.
    pub message: String,
    /// The places that lead to the mistake, through prefabs and other files, innermost first.
    pub through: Vec<Location>,
    #[serde(skip)]
    excerpt: String,
}

impl Diagnostic {
    /// An error at `location`, whose line reads `line_text`.
    pub(crate) fn new(location: Location, line_text: &str, message: &str) -> Self {
        const CONTEXT: usize = 50;
        let skipped = location.column.saturating_sub(CONTEXT + 1);
        let shown = line_text.chars().skip(skipped).take(2 * CONTEXT + 1);
        let shown: String = shown.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let lead = if skipped > 0 { "…" } else { "" };
        let indent = location.column.saturating_sub(skipped + 1) + lead.chars().count();
        let number = location.line.to_string();
        let margin = " ".repeat(number.len());
        let excerpt =
            format!(" {number} | {lead}{}\n {margin} | {:indent$}^", shorten(shown.trim_end(), 2 * CONTEXT), "");
        Self { severity: Severity::Error, location, message: shorten(message, 600), through: Vec::new(), excerpt }
    }

    pub(crate) fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const LONGEST_CHAIN: usize = 8;
        let label = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        write!(f, "{}: {label}: {}\n{}", self.location, self.message, self.excerpt)?;
        self.through.iter().take(LONGEST_CHAIN).try_for_each(|place| write!(f, "\n   = used at {place}"))
    }
}

/// The name in `known` with the least edit distance to `name`. It must share half its letters with `name`, or one must
/// contain the other. Unless a name is one typo away, one that `name` abbreviates comes first.
pub(crate) fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let name = comparable(name);
    let contains = |whole: &str, part: &str| part.len() >= 3 && whole.contains(part);
    let similar = known.into_iter().filter_map(|known| {
        let other = comparable(known.as_ref());
        let distance = strsim::osa_distance(&name, &other);
        let longer = name.chars().count().max(other.chars().count());
        (distance <= longer.div_ceil(2) || contains(&name, &other) || contains(&other, &name))
            .then_some(((distance > 1, !other.starts_with(&name), distance), known))
    });
    similar.min_by_key(|(rank, _)| *rank).map(|(_, closest)| closest.as_ref().to_owned())
}

/// Lower case, and short enough to compare quickly.
fn comparable(name: &str) -> String {
    shorten(name, 64).to_lowercase()
}

/// Lists `known` in alphabetical order for a message, cut short if there are many.
fn choices(known: &[impl AsRef<str>]) -> String {
    const MOST: usize = 25;
    let names: BTreeSet<_> = known.iter().map(AsRef::as_ref).collect_tree();
    let listed: Vec<_> = names.iter().take(MOST).map(|name| format!("{:?}", shorten(name, 30))).collect();
    match names.len() {
        0 => "there are none".to_owned(),
        1..=MOST => format!("the choices are {}", listed.join(", ")),
        count => format!("the choices are {} and {} more", listed.join(", "), count - MOST),
    }
}

/// `path` with each `folder/..` removed. One stays if its folder is missing or a link, since it then changes the meaning.
fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for part in path.components() {
        let leaves_a_folder = part == Component::ParentDir && simple.file_name().is_some();
        if leaves_a_folder && simple.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            simple.pop();
        } else {
            simple.push(part);
        }
    }
    if simple.as_os_str().is_empty() { path.to_owned() } else { simple }
}

/// `text`, cut to `most` characters so that a huge value cannot bury a message.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
