//! Tells a game's scenes from its other RON files, and finds the files that a scene reads.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use limn2d::{Files, Scene};
use path_clean::PathClean;
use ron::extensions::Extensions;

use crate::Result;
use crate::project::{absolute, failure};

/// A scene that loads.
pub struct Loaded {
    pub scene: Scene,
    /// Relative to the working folder.
    pub path: PathBuf,
    /// The files that it reads, itself among them, as it names them.
    pub reads: Vec<PathBuf>,
}

impl Loaded {
    /// Fails if the scene does not load, or names a file by an absolute path.
    pub fn read(path: &Path) -> Result<Self> {
        let (path, mut files) = (relative(path)?, Files::default());
        let scene = Scene::read(&path, &mut files)?;
        if let Some(file) = files.requested().find(|file| file.has_root()) {
            return Err(failure("publish", file, format_args!("{} must name it by a relative path", path.display())));
        }
        let reads = files.requested().filter(|file| file.is_file()).map(Path::to_owned).collect();
        Ok(Self { scene, path, reads })
    }

    /// The deepest folder that the way from the scene to `file` never leaves. A host must serve all of that way.
    pub fn folder_around(&self, file: &Path) -> Result<PathBuf> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let way = file.strip_prefix(folder).map(Path::clean).unwrap_or_default();
        let upwards: PathBuf = way.components().take_while(|part| *part == Component::ParentDir).collect();
        absolute(&Path::new(".").join(folder).join(upwards))
    }
}

/// `path` from the working folder.
pub fn relative(path: &Path) -> Result<PathBuf> {
    Ok(pathdiff::diff_paths(absolute(path)?, std::env::current_dir()?).unwrap_or(path.into()))
}

/// Loads each scene among a game's `ron_files`, and gives it to `visit`. Fails if one of them does not load.
pub fn load_each(ron_files: &[PathBuf], mut visit: impl FnMut(&Loaded) -> Result) -> Result {
    let (mut parts, mut unloaded, mut with_shaders) = (BTreeSet::new(), Vec::new(), Vec::new());
    for path in ron_files {
        match Loaded::read(path) {
            Ok(loaded) => {
                visit(&loaded)?;
                parts.extend(loaded.reads.iter().flat_map(|file| file.canonicalize()));
                with_shaders.extend(loaded.scene.materials().next().map(|_| loaded.path.clone()));
            }
            Err(error) => unloaded.push((path, error)),
        }
    }
    // A prefab, or any other part of a scene, need not load by itself.
    for (path, error) in unloaded {
        if parts.contains(&path.canonicalize()?) {
            continue;
        }
        match Kind::of(path)? {
            Kind::Data => {}
            Kind::Scene => return Err(error),
            Kind::LikelyScene => {
                let advice = "if this is the game's own data, put its type's name before the first bracket";
                crate::report_outcome(Err(error));
                return Err(failure(
                    "publish",
                    &relative(path)?,
                    format_args!("it does not load as a scene; {advice}"),
                ));
            }
        }
    }
    compile_shaders(&with_shaders)
}

/// Runs `limn2d check` in a process of its own, since it may need a window, and the process ends with that.
pub fn compile_shaders(scenes: &[PathBuf]) -> Result {
    if scenes.is_empty()
        || Command::new(std::env::current_exe()?).args(["check", "--"]).args(scenes).status()?.success()
    {
        return Ok(());
    }
    Err("nothing was published".into())
}

/// What a RON file that does not load as a scene was meant to be.
enum Kind {
    /// It says so, or it is not RON at all, which no game could load.
    Scene,
    /// It names no type, and has a field that marks a scene.
    LikelyScene,
    Data,
}

impl Kind {
    fn of(path: &Path) -> Result<Self> {
        const FIELDS: [&str; 5] = ["nodes", "cameras", "prefabs", "materials", "include"];
        #[derive(serde::Deserialize)]
        #[serde(rename = "Scene")]
        struct AnyScene {}

        let text = Files::default().read_text(path)?;
        let parses_with =
            |extensions| ron::Options::default().with_default_extension(extensions).from_str::<AnyScene>(&text).is_ok();
        let Ok(value) = ron::from_str(&text) else { return Ok(Self::Scene) };
        if parses_with(Extensions::EXPLICIT_STRUCT_NAMES) {
            return Ok(Self::Scene);
        }
        let ron::Value::Map(fields) = value else { return Ok(Self::Data) };
        // Elsewhere, `notes` is likelier to be data than a misspelling of `nodes`.
        let typos = usize::from(relative(path)?.iter().any(|folder| folder == "scenes"));
        let marks_a_scene = |key: &ron::Value| match key {
            ron::Value::String(key) => FIELDS.iter().any(|field| strsim::osa_distance(field, key) <= typos),
            _ => false,
        };
        let is_likely = parses_with(Extensions::empty()) && fields.keys().any(marks_a_scene);
        Ok(if is_likely { Self::LikelyScene } else { Self::Data })
    }
}
