//! What `limn2d web` puts in a site. A script stands in for Cargo, and gives `program.wasm` as the built game.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::json;

use crate::project::Project;

const PAGE: [&str; 5] = [".limn2d-files.json", "game.wasm", "index.html", "limn2d.js", "miniquad.js"];

/// A game in `game/`, whose one scene shows `assets/dot.png`.
fn game() -> Project {
    let project = Project::new();
    project.write("game/Cargo.toml", "");
    project.write("game/assets/dot.png", project.read("dot.png"));
    project.write("game/scenes/main.ron", r#"(nodes: [(sprite: "../assets/dot.png")])"#);
    let metadata = json!({
        "packages": [], "workspace_members": [], "workspace_root": "/", "target_directory": "/", "version": 1,
    });
    let built = json!({
        "reason": "compiler-artifact", "package_id": "game", "features": [], "filenames": [], "fresh": true,
        "target": {"name": "game", "kind": ["bin"], "src_path": "main.rs"},
        "profile": {"opt_level": "s", "debug_assertions": false, "overflow_checks": false, "test": false},
        "executable": project.write("program.wasm", ""),
    });
    let script = format!("#!/bin/sh\nif [ $1 = metadata ]; then echo '{metadata}'; else echo '{built}'; fi\n");
    std::fs::set_permissions(project.write("cargo", script), PermissionsExt::from_mode(0o755)).unwrap();
    project
}

/// Runs `limn2d web` in the game's folder. Gives what it said, as an error if it failed.
fn web(project: &Project, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_limn2d"));
    command.arg("web").args(arguments.split_whitespace()).current_dir(project.path("game"));
    let output = command.env("CARGO", project.path("cargo")).env("XDG_CACHE_HOME", project.folder()).output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    if output.status.success() { Ok(told) } else { Err(told) }
}

/// The files in a folder of the game, apart from the page's own.
fn contents(project: &Project, folder: &str) -> Vec<String> {
    let top = project.path("game").join(folder);
    let entries = walkdir::WalkDir::new(&top).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    let paths = files.map(|entry| entry.path().strip_prefix(&top).unwrap().display().to_string());
    paths.filter(|path| !PAGE.contains(&path.as_str())).collect()
}

#[track_caller]
fn assert_refused(project: &Project, arguments: &str, reason: &str) {
    let told = web(project, arguments).unwrap_err();
    assert!(told.contains(reason), "{told}");
    assert!(!project.path("game/dist").exists());
}

#[test]
fn only_what_a_game_loads_is_shipped_and_all_of_it_is_listed() {
    let project = game();
    for name in [
        "hero.psd",
        "hero.aseprite",
        "dot.png~",
        "main.ron.bak",
        "notes.txt",
        "intro.txt",
        ".hidden.png",
        "JUMP.WAV",
        "a.csv",
    ] {
        project.write(&format!("game/assets/{name}"), "x");
    }
    project.write("program.wasm", "\0asm assets/intro.txt");
    let told = web(&project, "--kind csv").unwrap();
    let shipped = ["assets/JUMP.WAV", "assets/a.csv", "assets/dot.png", "assets/intro.txt", "scenes/main.ron"];
    assert_eq!(contents(&project, "dist"), shipped);
    assert!(shipped.iter().all(|path| told.contains(&format!("shipped {path}"))), "{told}");
    assert!(told.contains("left out assets/hero.psd") && !told.contains("left out assets/intro.txt"), "{told}");
    web(&project, "--with assets/notes.txt").unwrap();
    assert_eq!(contents(&project, "dist"), ["assets/notes.txt"]);
}

#[test]
fn backups_and_source_code_are_never_taken_by_chance() {
    let project = game();
    for path in ["src/main.rs", "assets/dot", "assets/world/backups/1/world.ldtk", "intro.txt", "assets/intro.txt"] {
        project.write(&format!("game/{path}"), "x");
    }
    project.write("program.wasm", "\0asm src/main.rsassets/dot.png./assets/intro.txt");
    assert!(web(&project, "--with .").unwrap().contains("world.ldtk (a backup)"));
    assert_eq!(contents(&project, "dist"), ["assets/dot.png", "assets/intro.txt", "scenes/main.ron"]);
}

#[test]
fn the_end_of_a_shipped_files_path_names_no_other_file() {
    let project = game();
    project.write("game/assets/art/big_dot.png", project.read("dot.png"));
    project.write("game/art/big_dot.png", "an original");
    project.write("game/dot.png", "another");
    project.write("program.wasm", "\0asm assets/art/big_dot.png");
    web(&project, "").unwrap();
    assert_eq!(contents(&project, "dist"), ["assets/art/big_dot.png", "assets/dot.png", "scenes/main.ron"]);
}

#[test]
fn a_game_that_loads_from_another_folder_must_say_what_to_ship() {
    let project = game();
    project.write("game/levels/one.ron", "(nodes: [])");
    project.write("game/dot.png", "x");
    project.write("program.wasm", "\0asm assets/dot.pnglevels/one.ron");
    assert_refused(&project, "", "its code names levels/one.ron");
    web(&project, "--with levels --with assets").unwrap();
    assert_eq!(contents(&project, "dist"), ["assets/dot.png", "levels/one.ron"]);
}

#[test]
fn no_link_is_followed_out_of_the_project() {
    let project = game();
    project.write("private/photo.png", "x");
    project.write("game/.env", "x");
    let links = [
        ("inner.png", "dot.png"),
        ("outer.png", "../../dot.png"),
        ("folder", "../../private"),
        ("disguised.png", "../.env"),
        ("broken.png", "nothing"),
        ("circle", "."),
    ];
    for (link, target) in links {
        symlink(target, project.path("game/assets").join(link)).unwrap();
    }
    project.write("game/outer.ron", r#"(nodes: [(sprite: "assets/outer.png")])"#);
    for arguments in ["outer.ron", "--with outer.ron", "--with assets/folder/photo.png"] {
        assert_refused(&project, arguments, "out of the project");
    }
    assert!(web(&project, "").unwrap().contains("left out assets/outer.png (a link out of the project)"));
    assert_eq!(contents(&project, "dist"), ["assets/dot.png", "assets/inner.png", "scenes/main.ron"]);
}

#[test]
fn a_later_run_removes_what_it_no_longer_ships_and_nothing_else() {
    let project = game();
    let gone = ["game/assets/old/a.png", "game/assets/kept/b.png"].map(|path| project.write(path, "x"));
    web(&project, "").unwrap();
    project.write("game/dist/CNAME", "x");
    project.write("game/dist/assets/kept/mine.png", "x");
    gone.iter().for_each(|path| std::fs::remove_file(path).unwrap());
    assert!(web(&project, "").unwrap().contains("removed assets/old/a.png"));
    assert_eq!(contents(&project, "dist"), ["CNAME", "assets/dot.png", "assets/kept/mine.png", "scenes/main.ron"]);
    assert!(!project.path("game/dist/assets/old").exists());
    assert!(web(&project, "dist/scenes/main.ron").unwrap_err().contains("it is in the output folder"));
}

#[test]
fn nothing_outside_the_output_is_written_or_removed() {
    let project = game();
    web(&project, "").unwrap();
    project.write("game/dist/.limn2d-files.json", json!(["../Cargo.toml", "up/Cargo.toml"]).to_string());
    symlink("..", project.path("game/dist/up")).unwrap();
    web(&project, "").unwrap();
    std::fs::remove_file(project.path("game/dist/index.html")).unwrap();
    symlink("../Cargo.toml", project.path("game/dist/index.html")).unwrap();
    assert!(web(&project, "").unwrap_err().contains("a link leads"));
    assert_eq!(project.read("game/Cargo.toml"), b"");
}

#[test]
fn a_site_among_the_assets_is_never_shipped_in_another() {
    let project = game();
    for output in ["assets/site", "assets/site", "dist"] {
        web(&project, &format!("-o {output}")).unwrap();
        assert_eq!(contents(&project, output), ["assets/dot.png", "scenes/main.ron"]);
    }
}

#[test]
fn every_scene_must_load_but_prefabs_and_data_need_not() {
    let project = game();
    project.write("game/scenes/bad.frag", "#version 100\nvoid main() {\n    gl_FragColor = nonsense;\n}\n");
    let broken = [
        (r#"(nodes: [(sprite: "gone.png")])"#, "scenes/other.ron:1:"),
        ("\u{FEFF}// A comment\nScene(sise: 1)", "scenes/other.ron:2:"),
        ("(nodse: [])", "did you mean \"nodes\""),
        ("(nodes: [(", "scenes/other.ron:1:"),
        (r#"(materials: {"m": (fragment: "bad.frag")})"#, "bad.frag:3:"),
        (r#"(nodes: [(sprite: "../../game/assets/dot.png")])"#, "outside the game's folder"),
    ];
    for (scene, reason) in broken {
        project.write("game/scenes/other.ron", scene);
        assert_refused(&project, "", reason);
    }
    project.write("game/scenes/other.ron", r#"(nodes: [(prefab: "used.ron")])"#);
    project.write("game/scenes/used.ron", "(z: 1)");
    project.write("game/scenes/unused.ron", "(z: 1)");
    project.write("game/assets/talk.ron", "Dialogue(nodes: [1, 2])");
    project.write("game/assets/tune.ron", "(notes: [1, 2])");
    project.write("game/assets/scores.ron", "[1, 2]");
    web(&project, "").unwrap();
    assert_eq!(contents(&project, "dist").len(), 9);
}

#[test]
fn a_mistake_in_letter_case_is_refused() {
    let project = game();
    project.write("program.wasm", "\0asm Scenes/Main.ron");
    assert_refused(&project, "", "scenes/main.ron: the game's code names it in another letter case");
    // Windows and macOS open a folder by either name, as this link does.
    symlink("assets", project.path("game/Assets")).ok();
    project.write("game/scenes/main.ron", r#"(nodes: [(sprite: "../Assets/dot.png")])"#);
    assert_refused(&project, "", "only in letter case");
}

#[test]
fn a_scene_brings_its_own_files_and_no_others() {
    let project = game();
    project.write("game/assets/other.png", "x");
    web(&project, "scenes/main.ron").unwrap();
    assert_eq!(contents(&project, "dist"), ["assets/dot.png", "scene.txt", "scenes/main.ron"]);
    assert_eq!(project.read("game/dist/scene.txt"), b"scenes/main.ron");
}
