//! `limn2d new`, `limn2d web` and embedding, short of building a program. `.ci/run` builds and plays them.

use std::path::Path;
use std::process::{Command, Output};

use limn2d::{Files, Scene};

use crate::project::Project;

#[cfg(unix)]
mod site;

fn limn2d(project: &Project, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_limn2d")).args(arguments).current_dir(project.folder()).output().unwrap()
}

#[track_caller]
fn assert_refused(project: &Project, arguments: &[&str], reason: &str) {
    let output = limn2d(project, arguments);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains(reason), "{message}");
}

#[test]
fn a_new_game_has_a_clean_scene_and_this_limn2d() {
    let project = Project::new();
    assert!(limn2d(&project, &["new", "games/first"]).status.success());
    let (scene, warnings) =
        Scene::read_with_warnings(project.path("games/first/scenes/main.ron"), &mut Files::default()).unwrap();
    assert_eq!((scene.tagged("mushroom").len(), warnings), (5, vec![]));
    assert_eq!(project.read("games/first/limn2d/src/lib.rs"), include_bytes!("../../src/lib.rs"));
    assert!(!project.path("games/first/limn2d/src/bin").exists());
}

#[test]
fn any_folder_name_gives_a_package_name_that_cargo_takes() {
    let project = Project::new();
    for (folder, package) in [("My Game", "my-game"), ("2048", "game-2048"), ("build", "game-build"), ("森", "game")] {
        assert!(limn2d(&project, &["new", folder]).status.success());
        let manifest = String::from_utf8(project.read(&format!("{folder}/Cargo.toml"))).unwrap();
        assert_eq!(manifest.lines().nth(1), Some(&*format!("name = {package:?}")));
    }
}

#[test]
fn a_folder_with_files_in_it_is_left_alone() {
    let project = Project::new();
    project.write("s.ron", "()");
    project.write("mine/.notes", "mine");
    assert_refused(&project, &["new", "mine"], "it has files in it");
    assert_refused(&project, &["new", "mine/absent/.."], "it has files in it");
    assert_refused(&project, &["new", "s.ron"], "s.ron");
    assert_refused(&project, &["web", "s.ron", "-o", "mine"], "did not write");
    assert_refused(&project, &["web", "s.ron", "-o", "mine/absent/.."], "did not write");
    assert_eq!(project.path("mine").read_dir().unwrap().count(), 1);
}

#[test]
fn what_a_file_manager_leaves_in_a_folder_does_not_count() {
    let project = Project::new();
    project.write("game/.DS_Store", "x");
    project.write("game/Desktop.ini", "x");
    assert!(limn2d(&project, &["new", "game"]).status.success());
    assert_eq!(project.read("game/.DS_Store"), b"x");
}

#[test]
fn what_could_not_load_in_a_browser_is_not_published() {
    let project = Project::new();
    project.write("missing.ron", r#"(nodes: [(sprite: (image: "dit.png"))])"#);
    project.write("absolute.ron", format!("(nodes: [(sprite: (image: {:?}))])", project.path("dot.png")));
    assert_refused(&project, &["web", "missing.ron"], "missing.ron:1:");
    assert_refused(&project, &["web", "absolute.ron"], "relative path");
    assert_refused(&project, &["web"], "no Cargo.toml");

    project.write("game/Cargo.toml", "");
    project.write("game/scenes/s.ron", r#"(nodes: [(sprite: (image: "../../dot.png"))])"#);
    assert_refused(&project, &["web", "game"], "outside the game's folder");
    assert!(!project.path("dist").exists());
}

#[test]
fn embedded_folders_are_read_without_the_disk() {
    let mut files = limn2d::embed!("assets/woodland");
    // No such path is on the disk, since `absent` is not.
    let scene = Path::new("absent/scene.ron");
    files.insert(scene, br#"(nodes: [(sprite: (atlas: "../assets/woodland/hero.json"))])"#);
    assert!(Scene::read(scene, &mut files).is_ok());
}

#[test]
fn a_path_in_an_embedded_folder_never_falls_back_on_the_disk() {
    let mut files = limn2d::embed!("assets/woodland");
    let mut error = |path: &str| files.read(path.as_ref()).unwrap_err().to_string();
    for misspelt in ["assets/woodland/Hero.PNG", "Assets/woodland/hero.png"] {
        assert!(error(misspelt).contains("the embedded file is assets/woodland/hero.png"));
    }
    assert!(error("assets/woodland/new.png").contains("no such file is embedded"));
    assert!(files.read("Cargo.toml".as_ref()).is_ok());
}
