//! A software renderer and a GPU get different plans, so the picture tests run once more with a GPU's.

use std::process::Command;

use limn2d::Headless;

/// Makes Mesa give this as its name.
const RENDERER: (&str, &str) = ("force_gl_renderer", "Pretend GPU");
const PICTURE_TESTS: [&str; 11] = [
    "classic::",
    "framework::",
    "lighting::",
    "map_pictures::",
    "materials::",
    "outline_looks::",
    "outlines::",
    "pictures::",
    "sprites::",
    "strokes::",
    "thin_art::",
];

#[test]
fn the_picture_tests_pass_with_a_gpus_plan() {
    if std::env::var_os(RENDERER.0).is_some() {
        return assert!(!Headless::new().unwrap().renderer().contains("llvmpipe"));
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    let output = again.args(PICTURE_TESTS).arg("plans::").env(RENDERER.0, RENDERER.1).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("sprites::"), "{report}");
}
