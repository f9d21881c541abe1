//! The manual's snippets, and the scenes that come with it.

use std::path::{Path, PathBuf};

use limn2d::{Files, Scene};

fn files_below(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { files_below(&path, extension) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

/// Each page's path and text.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = files_below("docs".as_ref(), "md").into_iter().chain(["README.md".into()]);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
}

#[test]
fn every_ron_snippet_loads_without_a_warning() {
    let mut count = 0;
    for (page, text) in pages() {
        for snippet in text.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let mut files = Files::default();
            files.insert("scenes/snippet.ron", snippet.as_bytes().to_vec());
            let warnings = Scene::read_with_warnings("scenes/snippet.ron", &mut files).map(|(_, warnings)| warnings);
            assert_eq!(warnings, Ok(vec![]), "in {page:?}");
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn every_page_with_rust_is_among_the_doc_tests() {
    for (page, _) in pages().filter(|(_, text)| text.contains("```rust")) {
        let name = page.file_name().unwrap().display();
        assert!(include_str!("../../src/lib.rs").contains(&format!("/{name}\")]")), "add {name} to src/lib.rs");
    }
}

#[test]
fn every_scene_loads_without_a_warning() {
    let scenes = files_below("scenes".as_ref(), "ron");
    assert!(scenes.len() > 3);
    for path in scenes {
        assert_eq!(Scene::read_with_warnings(&path, &mut Files::default()).unwrap().1, [], "in {path:?}");
    }
}
