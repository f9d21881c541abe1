//! Finds the files that a scene or a game will ask the server for.

use std::fs;
use std::path::{Path, PathBuf};

use limn2d::{Files, Scene};
use walkdir::WalkDir;

use crate::Result;
use crate::project::{Folder, absolute, failure};

const USUAL_FOLDERS: [&str; 3] = ["scenes", "assets", "shaders"];

/// The scene and all that it refers to, laid out as under the deepest folder that holds them all.
pub fn of_scene(scene: &Path) -> Result<Folder> {
    let used = used_by(scene)?;
    let scene = absolute(scene)?;
    let holds_all = |folder: &&Path| used.iter().all(|path| path.starts_with(folder));
    let root = scene.ancestors().skip(1).find(holds_all).ok_or("the scene's files are on several drives")?;
    let mut folder = gather(root, &used)?;
    let parts: Vec<_> = scene.strip_prefix(root)?.iter().map(|part| part.to_string_lossy()).collect();
    folder.add("scene.txt", parts.join("/").into_bytes());
    Ok(folder)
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
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
                && Scene::read(&path, &mut Files::default()).is_ok()
            {
                used.extend(used_by(&path)?);
            } else if path.is_file() {
                used.push(path);
            }
        }
    }
    gather(&root, &used)
}

/// The absolute paths of `scene` and of each file that it reads. Fails if it names one by an absolute path.
fn used_by(scene: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Files::default();
    Scene::read(pathdiff::diff_paths(absolute(scene)?, std::env::current_dir()?).unwrap_or(scene.into()), &mut files)?;
    if let Some(path) = files.requested().find(|path| path.is_absolute()) {
        return Err(failure("publish", path, format_args!("{} must name it by a relative path", scene.display())));
    }
    files.requested().filter(|path| path.is_file()).map(absolute).collect()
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
