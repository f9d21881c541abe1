//! Finds the files that a scene or a game will ask the server for.

use std::fs;
use std::path::{Path, PathBuf};

use limn2d::{Files, Scene};
use walkdir::WalkDir;

use crate::Result;
use crate::project::{CONTENT_FEATURES, Folder, absolute, failure};

const USUAL_FOLDERS: [&str; 3] = ["scenes", "assets", "shaders"];

/// The scene and all that it refers to, laid out as under the deepest folder that holds them all; and the
/// features to show it with. A scene that needs none gets a far smaller viewer.
pub fn of_scene(scene: &Path) -> Result<(Folder, &'static [&'static str])> {
    let (loaded, used) = load(scene)?;
    let has_text = loaded.nodes().any(|id| loaded[id].text.is_some());
    let is_plain = !has_text && used.iter().all(|path| has_extension(path, &["ron", "png", "jpg", "jpeg", "frag"]));
    let scene = absolute(scene)?;
    let holds_all = |folder: &&Path| used.iter().all(|path| path.starts_with(folder));
    let root = scene.ancestors().skip(1).find(holds_all).ok_or("the scene's files are on several drives")?;
    let mut folder = gather(root, &used)?;
    let parts: Vec<_> = scene.strip_prefix(root)?.iter().map(|part| part.to_string_lossy()).collect();
    folder.add("scene.txt", parts.join("/").into_bytes());
    Ok((folder, if is_plain { &[] } else { CONTENT_FEATURES }))
}

/// What is in `listed`, less hidden files, and all that the scenes among it refer to.
pub fn of_game(game: &Path, listed: &[PathBuf]) -> Result<Folder> {
    let root = absolute(game)?;
    let usual = USUAL_FOLDERS.iter().map(PathBuf::from).filter(|folder| root.join(folder).is_dir());
    let listed = if listed.is_empty() { usual.collect() } else { listed.to_vec() };
    let mut used = Vec::new();
    for top in listed {
        let walk = WalkDir::new(absolute(&root.join(top))?).follow_links(true).into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b"."))
        {
            let path = entry?.into_path();
            // A RON file that is no scene is a prefab, or the game's own data.
            if has_extension(&path, &["ron"]) && Scene::read(&path, &mut Files::default()).is_ok() {
                used.extend(load(&path)?.1);
            } else if path.is_file() {
                used.push(path);
            }
        }
    }
    gather(&root, &used)
}

/// The scene, and the absolute path of each file that it reads. Fails if it names one by an absolute path.
fn load(scene: &Path) -> Result<(Scene, Vec<PathBuf>)> {
    let mut files = Files::default();
    let relative = pathdiff::diff_paths(absolute(scene)?, std::env::current_dir()?).unwrap_or(scene.into());
    let loaded = Scene::read(relative, &mut files)?;
    if let Some(path) = files.requested().find(|path| path.is_absolute()) {
        return Err(failure("publish", path, format_args!("{} must name it by a relative path", scene.display())));
    }
    Ok((loaded, files.requested().filter(|path| path.is_file()).map(absolute).collect::<Result<_>>()?))
}

fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|its| any_of.iter().any(|extension| its.eq_ignore_ascii_case(extension)))
}

fn gather(root: &Path, paths: &[PathBuf]) -> Result<Folder> {
    let mut folder = Folder::default();
    for path in paths {
        let within =
            path.strip_prefix(root).map_err(|_| failure("publish", path, "it is outside the game's folder"))?;
        folder.add(within, fs::read(path).map_err(|cause| failure("read", path, cause))?);
    }
    Ok(folder)
}
