//! `limn2d web`: a scene or a game as a folder for any static host.

mod cargo;
mod content;
mod program_text;
mod scenes;
mod site;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use indicatif::DecimalBytes;

use self::cargo::Package;
use self::content::{Content, with_slashes};
use self::program_text::ProgramText;
use self::site::{LOADER_NAME, Site};
use crate::project::{Folder, failure};
use crate::{Result, tell};

const PAGE: &str = include_str!("../../../../web/page/index.html");
const LOADER: &str = concat!(
    include_str!("../../../../web/page/devices.js"),
    include_str!("../../../../web/page/input.js"),
    include_str!("../../../../web/page/limn2d.js")
);

#[derive(clap::Args)]
pub struct Web {
    /// A scene file, or the folder of a game's Cargo.toml
    #[arg(default_value = ".", value_name = "SCENE_OR_GAME")]
    source: PathBuf,
    /// The folder to write: new, empty, or from an earlier run
    #[arg(short, long, value_name = "FOLDER", default_value = "dist")]
    output: PathBuf,
    /// The page's title [default: the scene's or the program's name]
    #[arg(long)]
    title: Option<String>,
    /// Build this example of the game's package
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Build this binary, where the game's package has several
    #[arg(long, value_name = "NAME", conflicts_with = "example")]
    bin: Option<String>,
    /// A file or folder that the game loads, relative to its own; may be repeated [default: scenes, assets, shaders]
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
    /// Also ship the files with this extension, such as txt; may be repeated
    #[arg(long, value_name = "EXTENSION")]
    kind: Vec<String>,
}

impl Web {
    pub fn run(self) -> Result {
        let site = Site::at(&self.output)?;
        let (mut content, scene_features) = self.content()?;
        content.keep_apart_from(&site.folder)?;
        content.check_names()?;

        let package = scene_features.map_or_else(|| Package::open(&self.source), viewer)?;
        let program = package.build(self.example.as_deref(), self.bin.as_deref())?;
        let mut own_files = Vec::new();
        let mut name = program.name;
        if scene_features.is_some() {
            own_files.push(("scene.txt", with_slashes(&content.place_of(&self.source)?).into_bytes()));
            name = self.source.file_stem().unwrap_or_default().display().to_string();
        } else {
            let code = ProgramText::of(&program.wasm);
            content.add_what_is_named_in(&code)?;
            if self.with.is_empty() {
                content.check_that_it_has_what_is_named_in(&code)?;
            }
        }
        own_files.extend([
            ("index.html", page(self.title.as_ref().unwrap_or(&name), program.wasm.len()).into_bytes()),
            ("miniquad.js", package.glue()?),
            ("game.wasm", program.wasm),
            (LOADER_NAME, LOADER.into()),
        ]);

        let mut files = content.read()?;
        for (path, contents) in own_files {
            if files.has(path) {
                return Err(failure("publish", Path::new(path), "the page needs this name for a file of its own"));
            }
            files.add(path, contents);
        }
        let removed = site.replace_with(&files)?;
        self.report(&files, &content, &removed);
        Ok(())
    }

    /// What to ship and, for a scene, the features that its viewer needs.
    fn content(&self) -> Result<(Content, Option<&'static [&'static str]>)> {
        if self.source.is_dir() {
            if !self.source.join("Cargo.toml").is_file() {
                return Err(failure(
                    "build",
                    &self.source,
                    "it has no Cargo.toml; give a game's folder or a scene file",
                ));
            }
            return Ok((Content::of_game(&self.source, &self.with, &self.kind)?, None));
        }
        if self.example.is_some() || self.bin.is_some() || !self.with.is_empty() || !self.kind.is_empty() {
            return Err("--example, --bin, --with and --kind are for a game's folder, not a scene".into());
        }
        let (content, features) = Content::of_scene(&self.source)?;
        Ok((content, Some(features)))
    }

    fn report(&self, files: &Folder, content: &Content, removed: &[PathBuf]) {
        for (path, bytes) in files.sizes() {
            tell(format_args!(" shipped {} ({})", path.display(), DecimalBytes(bytes)));
        }
        for (path, reason) in content.left_out() {
            tell(format_args!("left out {} ({reason})", path.display()));
        }
        for path in removed {
            tell(format_args!(" removed {}", path.display()));
        }
        let (count, total) = (files.paths().count(), DecimalBytes(files.sizes().map(|(_, bytes)| bytes).sum()));
        let output = self.output.display();
        tell(format_args!("Wrote {count} files, {total}, to {output}. To try it, run `python3 -m http.server` there."));
    }
}

/// The viewer's project. It stays in the user's cache, so it is not built again for each scene.
fn viewer(features: &[&str]) -> Result<Package> {
    let mut project = Folder::project("viewer", features);
    project.add("src/main.rs", include_bytes!("../web_viewer.rs"));
    project.add("src/hover.rs", include_bytes!("../hover.rs"));
    project.add("src/navigation.rs", include_bytes!("../navigation.rs"));
    let version = BuildHasherDefault::<DefaultHasher>::new().hash_one(&project);
    let place = dirs::cache_dir().ok_or("there is no cache folder")?.join(format!("limn2d/viewer-{version:016x}"));
    project.write(&place)?;
    Package::open(&place)
}

fn page(title: &str, wasm_bytes: usize) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    PAGE.replace("{bytes}", &wasm_bytes.to_string()).replace("{title}", &title)
}
