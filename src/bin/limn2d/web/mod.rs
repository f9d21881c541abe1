//! `limn2d web`: a scene or a game as a folder for any static host.

mod cargo;
mod content;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use self::cargo::Package;
use crate::project::{Folder, absolute, failure, is_vacant};
use crate::{Result, tell};

const PAGE: &str = include_str!("../../../../web/page/index.html");
const LOADER: &[u8] = include_bytes!("../../../../web/page/limn2d.js");
/// Marks a folder as one that this command wrote.
const LOADER_NAME: &str = "limn2d.js";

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
}

impl Web {
    pub fn run(self) -> Result {
        let place = absolute(&self.output)?;
        if !is_vacant(&place)? && !place.join(LOADER_NAME).is_file() {
            return Err(failure("write", &self.output, "it has files that `limn2d web` did not write"));
        }
        let (mut site, package, name) = if self.source.is_dir() { self.game()? } else { self.scene()? };
        let program = package.build(self.example.as_deref(), self.bin.as_deref())?;
        let title = self.title.as_ref().or(name.as_ref()).unwrap_or(&program.name);
        let own_files = [
            ("index.html", page(title, program.wasm.len()).into_bytes()),
            ("miniquad.js", package.glue()?),
            ("game.wasm", program.wasm),
            (LOADER_NAME, LOADER.to_vec()),
        ];
        for (path, contents) in own_files {
            if site.has(path) {
                return Err(failure("publish", Path::new(path), "the page needs this name for a file of its own"));
            }
            site.add(path, contents);
        }
        site.write(&place)?;
        tell(format_args!("Wrote {}. To try it, run `python3 -m http.server` there.", self.output.display()));
        Ok(())
    }

    fn game(&self) -> Result<(Folder, Package, Option<String>)> {
        Ok((content::of_game(&self.source, &self.with)?, Package::open(&self.source)?, None))
    }

    fn scene(&self) -> Result<(Folder, Package, Option<String>)> {
        if self.example.is_some() || self.bin.is_some() || !self.with.is_empty() {
            return Err("--example, --bin and --with are for a game's folder, not a scene".into());
        }
        let name = self.source.file_stem().map(|stem| stem.display().to_string());
        let (site, features) = content::of_scene(&self.source)?;
        Ok((site, viewer(features)?, name))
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
