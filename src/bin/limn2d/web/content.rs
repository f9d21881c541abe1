//! Chooses the files that a scene or a game will ask the server for, and refuses what a host could not serve.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::program_text::ProgramText;
use super::scenes::{self, Loaded, relative};
use super::site::is_site;
use crate::Result;
use crate::project::{CONTENT_FEATURES, Folder, absolute, failure};

const USUAL_FOLDERS: [&str; 3] = ["scenes", "assets", "shaders"];
/// The extensions of the files that limn2d can load, apart from Aseprite's. One of those that neither a scene nor the
/// code names is source art.
const KINDS: &[&str] = &[
    "ron",
    "png",
    "jpg",
    "jpeg",
    "json",
    "tmx",
    "tsx",
    "tx",
    "tmj",
    "tsj",
    "tj",
    "tiled-project",
    "ldtk",
    "ldtkl",
    "ttf",
    "otf",
    "ttc",
    "frag",
    "vert",
    "glsl",
    "wav",
    "ogg",
    "mp3",
    "flac",
];

pub struct Content {
    /// The folder that the site mirrors.
    root: PathBuf,
    /// Where the project really is. No file comes from outside it.
    project: PathBuf,
    /// Each file's path in the site, and where it really is.
    shipped: BTreeMap<PathBuf, PathBuf>,
    /// Likewise, for backups and for files of no kind that a game is known to load. The game's code may yet name one.
    optional: BTreeMap<PathBuf, PathBuf>,
    /// The links that were not followed, and why.
    skipped_links: Vec<(PathBuf, &'static str)>,
}

impl Content {
    fn new(root: PathBuf, project: &Path) -> Result<Self> {
        let (shipped, optional, skipped_links) = Default::default();
        Ok(Self { project: project.canonicalize()?, root, shipped, optional, skipped_links })
    }

    /// The scene and all that it refers to, laid out as under the deepest folder that holds them all; and the
    /// features to show it with. A scene that needs none gets a far smaller viewer.
    pub fn of_scene(path: &Path) -> Result<(Self, &'static [&'static str])> {
        let loaded = Loaded::read(path)?;
        let mut root = loaded.folder_around(&loaded.path)?;
        for file in &loaded.reads {
            root = root.min(loaded.folder_around(file)?);
        }
        let project = root.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).unwrap_or(&root);
        let mut content = Self::new(root.clone(), project)?;
        content.add_scene(&loaded)?;

        let Loaded { scene, path, reads } = loaded;
        scenes::compile_shaders(scene.materials().next().map(|_| path).as_slice())?;
        let has_layout = scene.nodes().any(|id| scene[id].text.is_some() || scene.panel(id).is_some());
        let is_plain = !has_layout && reads.iter().all(|path| has_extension(path, &["ron", "png", "frag"]));
        Ok((content, if is_plain { &[] } else { CONTENT_FEATURES }))
    }

    /// The files in `listed` that are of a known kind or of `more_kinds`, and all that the scenes among them refer to.
    pub fn of_game(game: &Path, listed: &[PathBuf], more_kinds: &[String]) -> Result<Self> {
        let mut content = Self::new(absolute(game)?, game)?;
        let usual = USUAL_FOLDERS.iter().map(PathBuf::from).filter(|folder| game.join(folder).is_dir());
        let listed = if listed.is_empty() { usual.collect() } else { listed.to_vec() };
        let more_kinds = more_kinds.iter().map(|kind| kind.trim_start_matches(['*', '.']));
        let kinds: Vec<_> = KINDS.iter().copied().chain(more_kinds).collect();
        for top in listed {
            let top = content.root.join(top);
            if top.is_dir() { content.add_folder(&top, &kinds)? } else { content.add_file(&top)? }
        }
        let ron_files = content.shipped.keys().filter(|path| has_extension(path, &["ron"]));
        let ron_files: Vec<_> = ron_files.map(|path| content.root.join(path)).collect();
        scenes::load_each(&ron_files, |loaded| content.add_scene(loaded))?;
        Ok(content)
    }

    fn add_scene(&mut self, loaded: &Loaded) -> Result {
        for file in &loaded.reads {
            if !loaded.folder_around(file)?.starts_with(&self.root) {
                return Err(failure("publish", file, "its path leads outside the game's folder"));
            }
            self.add_file(file)?;
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> Result {
        let place = self.place_of(path)?;
        let real = path.canonicalize().map_err(|cause| failure("read", path, cause))?;
        if !real.starts_with(&self.project) {
            return Err(failure("publish", path, "a link leads from it out of the project; copy the file in"));
        }
        self.shipped.insert(place, real);
        Ok(())
    }

    /// Passes over hidden files, and what a build has written.
    fn add_folder(&mut self, top: &Path, kinds: &[&str]) -> Result {
        let takes_backups = is_backup(&self.place_of(top)?);
        let mut walk = WalkDir::new(absolute(top)?).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let Some(link) = error.path().filter(|path| path.is_symlink()) else { return Err(error.into()) };
                    self.skipped_links.push((self.place_of(link)?, "a link that is broken or leads in a circle"));
                    continue;
                }
            };
            let (path, place) = (entry.path(), self.place_of(entry.path())?);
            let real = path.canonicalize().map_err(|cause| failure("read", path, cause))?;
            let is_hidden = entry.depth() > 0 && is_hidden(&entry);
            let leaves_the_project = !real.starts_with(&self.project);
            if leaves_the_project && !is_hidden {
                self.skipped_links.push((place.clone(), "a link out of the project"));
            }
            let is_unwanted = is_hidden || leaves_the_project;
            if entry.file_type().is_dir() {
                if is_unwanted || is_output(path) {
                    walk.skip_current_dir();
                }
            } else if entry.file_type().is_file() && !is_unwanted {
                let is_known = has_extension(path, kinds) && has_extension(&real, kinds);
                let list = if is_known && (takes_backups || !is_backup(&place)) {
                    &mut self.shipped
                } else {
                    &mut self.optional
                };
                list.insert(place, real);
            }
        }
        Ok(())
    }

    /// Where a file goes in the site.
    pub fn place_of(&self, path: &Path) -> Result<PathBuf> {
        let place = absolute(path)?.strip_prefix(&self.root).map(Path::to_owned);
        place.map_err(|_| failure("publish", path, "it is outside the game's folder"))
    }

    /// Fails if writing to the folder `output` could replace or remove one of the game's own files.
    pub fn keep_apart_from(&self, output: &Path) -> Result {
        let Ok(real_output) = output.canonicalize() else { return Ok(()) };
        match self.shipped.iter().find(|(_, real)| real.starts_with(&real_output)) {
            Some((place, _)) => Err(failure(
                "publish",
                &relative(&self.root.join(place))?,
                "it is in the output folder; choose another",
            )),
            None => Ok(()),
        }
    }

    /// Takes each file that the game's `code` names, whatever its kind. Fails if one is spelt in another letter case,
    /// which only Windows and macOS forgive.
    pub fn add_what_is_named_in(&mut self, code: &ProgramText) -> Result {
        if let Some(place) = self.shipped.keys().chain(self.optional.keys()).find(|place| code.miscases(place)) {
            return Err(failure("publish", place, "the game's code names it in another letter case"));
        }
        self.shipped.extend(self.optional.extract_if(.., |place, _| code.names(place)));
        Ok(())
    }

    /// Fails if the `code` names a file that a game could load, from elsewhere in its folder. Such a file is not simply
    /// taken, as it may be one that the game writes, such as its author's save.
    pub fn check_that_it_has_what_is_named_in(&self, code: &ProgramText) -> Result {
        let code = code.without(self.shipped.keys());
        let walk = WalkDir::new(&self.root).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(|entry| entry.depth() == 0 || !(is_hidden(entry) || is_output(entry.path())));
        for entry in entries.flatten().filter(|entry| has_extension(entry.path(), KINDS)) {
            let place = self.place_of(entry.path())?;
            if entry.file_type().is_file() && !self.shipped.contains_key(&place) && code.names(&place) {
                let cause = format!(
                    "its code names {}, which would not be shipped; give --with for each file or folder to ship",
                    place.display()
                );
                return Err(failure("publish", Path::new("the game"), cause));
            }
        }
        Ok(())
    }

    /// The paths that were found and are not shipped, each with the reason.
    pub fn left_out(&self) -> impl Iterator<Item = (&PathBuf, &'static str)> {
        let reason = |place| if is_backup(place) { "a backup" } else { "not a kind that games load; --kind adds one" };
        let unused = self.optional.keys().filter(|place| !self.shipped.contains_key(*place));
        unused
            .map(move |place| (place, reason(place)))
            .chain(self.skipped_links.iter().map(|(place, reason)| (place, *reason)))
    }

    /// Fails on names that a host could not serve. Two that differ only in letter case are one file on Windows and
    /// macOS, so there they mean that a scene has misspelt it.
    pub fn check_names(&self) -> Result {
        let mut spellings = BTreeMap::new();
        for place in self.shipped.keys().flat_map(|place| place.ancestors()) {
            let name = place.to_str().ok_or_else(|| failure("publish", place, "its name is not Unicode"))?;
            if let Some(other) = spellings.insert(name.to_lowercase(), name).filter(|other| *other != name) {
                return Err(failure("publish", place, format_args!("it differs from {other} only in letter case")));
            }
        }
        Ok(())
    }

    pub fn read(&self) -> Result<Folder> {
        let mut folder = Folder::default();
        for (place, real) in &self.shipped {
            folder.add(place, fs::read(real).map_err(|cause| failure("read", real, cause))?);
        }
        // A browser cannot look through folders for a Tiled map's project, so the game reads this list instead.
        if self.shipped.keys().any(|place| has_extension(place, &["tmx", "tmj", "tsx", "tsj", "tiled-project"])) {
            let projects = self.shipped.keys().filter(|place| has_extension(place, &["tiled-project"]));
            let listing: String = projects.map(|place| with_slashes(place) + "\n").collect();
            folder.add("tiled-projects.txt", listing.into_bytes());
        }
        Ok(folder)
    }
}

/// A relative path as a URL or a game's code has it, on any system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Whether it is a site from an earlier run, or a cache such as Cargo's `target`.
fn is_output(folder: &Path) -> bool {
    is_site(folder) || folder.join("CACHEDIR.TAG").is_file()
}

/// Whether it lies in a folder such as the one in which LDtk keeps a project's earlier versions.
fn is_backup(place: &Path) -> bool {
    place.iter().any(|name| name == "backups")
}

pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|its| any_of.iter().any(|extension| its.eq_ignore_ascii_case(extension)))
}
