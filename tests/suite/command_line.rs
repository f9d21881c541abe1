//! The `limn2d` command, run as people run it.

mod language_server;

use std::process::Command;

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, RgbaImage};
use serde_json::{Value, json};

use crate::project::{EVERYTHING, Project};

/// A white square, 2 pixels wide, that crosses a blue picture at 8 pixels a second.
const MOVING: &str = r#"(size: (16, 4), cameras: [(clear: "blue")], nodes: [
    (position: (1, 2), shape: (rect: (2, 2)), tweens: [(to: (position: (17, 2)), seconds: 2)]),
])"#;

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// Runs the command in the project's folder, with no display.
fn run(project: &Project, arguments: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_limn2d"));
    command.args(arguments.split_whitespace()).current_dir(project.folder()).env("TMPDIR", project.folder());
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

#[track_caller]
fn succeed(project: &Project, arguments: &str) -> Run {
    let run = run(project, arguments);
    assert_eq!(run.status, 0, "{}", run.err);
    run
}

fn project(scene: &str) -> Project {
    let project = Project::new();
    project.write("s.ron", scene);
    project
}

#[track_caller]
fn rendered(project: &Project, options: &str) -> RgbaImage {
    succeed(project, &format!("render s.ron -o out.png {options}"));
    image::open(project.path("out.png")).unwrap().into_rgba8()
}

/// The first white pixel of the second row.
fn square_at(picture: &RgbaImage) -> u32 {
    (0..picture.width()).find(|&x| picture[(x, 1)].0 == [255; 4]).unwrap()
}

#[test]
fn render_shows_a_files_pixels_with_straight_alpha() {
    let project = project(
        r#"(size: (10, 4), cameras: [(clear: "transparent")], nodes: [
            (position: (4, 2), sprite: (image: "dot.png")), (position: (9, 1), opacity: 0.5, shape: (rect: (2, 2), color: "red")),
        ])"#,
    );
    let (picture, art) = (rendered(&project, ""), image::open(project.path("dot.png")).unwrap().into_rgba8());
    assert!(art.enumerate_pixels().all(|(x, y, pixel)| picture[(x, y)] == *pixel));
    assert!(matches!(picture[(9, 0)].0, [255, 0, 0, 127 | 128]), "{:?}", picture[(9, 0)]);
    assert_eq!(picture[(9, 3)].0[3], 0);
}

#[test]
fn japanese_text_is_wrapped_with_nothing_on_the_terminal() {
    let font = "/usr/share/fonts/truetype/vlgothic/VL-Gothic-Regular.ttf";
    let project =
        project(&format!(r#"(size: (64, 64), nodes: [(text: (text: "森の奥に塔。", font: {font:?}, wrap: 60))])"#));
    assert_eq!(succeed(&project, "render s.ron -o out.png").err, "");
}

#[test]
fn render_takes_a_size_and_a_time() {
    let project = project(MOVING);
    assert_eq!(square_at(&rendered(&project, "--time 1.25")), 10);
    assert_eq!(rendered(&project, "--size 64x16").dimensions(), (64, 16));
    project.write("s.ron", EVERYTHING);
    assert_eq!(rendered(&project, "--time 1000.3"), rendered(&project, "--time 1000.3"));
}

#[test]
fn render_writes_an_animated_png() {
    let project = project(MOVING);
    succeed(&project, "render s.ron -o out.png --time 0.5 --seconds 1 --fps 4");
    let frames = PngDecoder::new(std::io::Cursor::new(project.read("out.png"))).unwrap().apng().unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    assert_eq!(frames.iter().map(|frame| square_at(frame.buffer())).collect::<Vec<_>>(), [4, 6, 8, 10]);
    assert!(frames.iter().all(|frame| std::time::Duration::from(frame.delay()).as_millis() == 250));
}

#[test]
fn render_writes_a_gif_that_keeps_its_pace_and_leaves_no_trail() {
    for background in ["blue", "transparent"] {
        let project = project(&MOVING.replace("blue", background));
        succeed(&project, "render s.ron -o out.GIF --seconds 1 --fps 8");
        let (bytes, mut options) = (project.read("out.GIF"), gif::DecodeOptions::new());
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut canvas, mut places, mut hundredths) = (RgbaImage::new(16, 4), Vec::new(), 0);
        for frame in options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap) {
            image::imageops::overlay(&mut canvas, &RgbaImage::from_raw(16, 4, frame.buffer.to_vec()).unwrap(), 0, 0);
            places.push(square_at(&canvas));
            hundredths += frame.delay;
            if frame.dispose == gif::DisposalMethod::Background {
                canvas.fill(0);
            }
        }
        assert_eq!((places, hundredths), ((0..8).collect(), 100));
    }
}

#[test]
fn render_draws_one_camera_alone() {
    let project = project(
        r#"(size: (4, 4), layers: ["UI"], nodes: [(layers: ["UI"], position: (2, 2), sprite: (target: "map"))], cameras: [
            (name: "main", clear: "red", layers: []), (target: "map", clear: "lime", layers: []),
            (name: "hud", layers: ["UI"]), (clear: "blue", layers: []),
        ])"#,
    );
    let colour = |options| rendered(&project, options)[(2, 2)].0;
    let expected = [[0, 0, 255, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 255, 0, 255]];
    assert_eq!(["", "--camera main", "--camera hud", "--camera map"].map(colour), expected);
    assert!(run(&project, "render s.ron -o out.png --camera mian").err.contains(r#"did you mean "main"?"#));
}

#[test]
fn a_failed_render_leaves_the_folder_as_it_was() {
    let project = project(r#"(nodes: [(sprite: (image: "gone.png"))])"#);
    project.write("bad.frag", "#version 100\nvoid main() {\n    gl_FragColor = nonsense;\n}\n");
    project.write("shader.ron", r#"(materials: {"m": (fragment: "bad.frag")}, cameras: [(effects: [Shader("m")])])"#);
    project.write("out.png", "precious");
    let files_before = project.folder().read_dir().unwrap().count();
    for (scene, place) in
        [("s.ron", "s.ron:1:27: error:"), ("shader.ron", "bad.frag:3:"), ("none.ron", "error: none.ron:")]
    {
        let run = run(&project, &format!("render {scene} -o out.png"));
        assert!(run.status == 1 && run.err.starts_with(place), "{}", run.err);
    }
    assert_eq!(project.read("out.png"), b"precious");
    assert_eq!(project.folder().read_dir().unwrap().count(), files_before);
}

#[test]
fn render_never_overwrites_what_the_scene_reads() {
    let project = project(EVERYTHING);
    project.write("sub/x", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("dot.png", project.path("link.png")).unwrap();
    for output in
        ["dot.png", "sub/../dot.png", "s.ron", "wave.frag"].into_iter().chain(cfg!(unix).then_some("link.png"))
    {
        let before = project.read(output);
        let run = run(&project, &format!("render s.ron -o {output}"));
        assert!(run.status == 1 && run.err.contains("the scene reads this file"), "{output}: {}", run.err);
        assert_eq!(project.read(output), before);
    }
}

#[test]
fn render_replaces_only_a_picture() {
    let project = project(MOVING);
    for (output, contents) in [("other.ron", MOVING), ("notes.png", "GIFs to make"), ("Makefile", "a")] {
        project.write(output, contents);
        let run = run(&project, &format!("render -o {output} s.ron"));
        assert!(run.status == 1 && run.err.contains("only a picture is replaced"), "{output}: {}", run.err);
        assert_eq!(project.read(output), contents.as_bytes());
    }
    project.write("empty", "");
    for output in ["dot.png", "empty", "twice.gif", "twice.gif"] {
        succeed(&project, &format!("render s.ron -o {output}"));
    }
    assert_eq!(project.read("dot.png"), project.read("empty"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_gl_check_does_not_pass_a_shader() {
    let project = project(r#"(materials: {"m": (fragment: "wave.frag")})"#);
    project.write("plain.ron", "()");
    let check = |scene| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_limn2d"));
        command
            .args(["check", scene])
            .current_dir(project.folder())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        let output = command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json").output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap().contains("shaders cannot be checked"))
    };
    assert_eq!([check("s.ron"), check("plain.ron")], [(Some(1), true), (Some(0), false)]);
}

#[test]
fn bad_usage_is_status_2() {
    let project = project("()");
    let render = ["--size 0x5", "--size 99999x1", "--size 12", "--time NaN", "--time=-1", "--fps 10", "--seconds inf"];
    let others = [
        "",
        "check",
        "render s.ron",
        "render s.ron -o out.jpg",
        "bench s.ron --frames 0",
        "s.ron --wat",
        "rendr s.ron",
        "s.ron check s.ron",
    ];
    for arguments in
        render.map(|option| format!("render s.ron -o out.png {option}")).into_iter().chain(others.map(Into::into))
    {
        assert_eq!(run(&project, &arguments).status, 2, "{arguments}");
    }
    assert!(!project.path("out.png").exists());
}

#[test]
fn check_goes_through_every_scene_and_fails_only_on_errors() {
    let project = project(EVERYTHING);
    project.write("puzzling.ron", r#"(cameras: [(layers: [])], nodes: [(text: "unseen")])"#);
    project.write("bad.ron", "(sise: 1)");
    assert_eq!(succeed(&project, "check s.ron").err, "");
    assert!(succeed(&project, "check puzzling.ron").err.starts_with("puzzling.ron:1:35: warning: no camera sees"));
    let run = run(&project, "check bad.ron s.ron puzzling.ron");
    assert_eq!((run.status, &*run.out), (1, ""));
    assert!(["bad.ron:1:2: error", "puzzling.ron:1:35: warning", "1 of 3"].iter().all(|part| run.err.contains(part)));
}

#[test]
fn check_compiles_shaders_that_nothing_uses_yet() {
    let project = project(r#"(materials: {"m": (fragment: "bad.frag")})"#);
    project.write("bad.frag", "#version 100\nvoid main() {\n    gl_FragColor = nonsense;\n}\n");
    let run = run(&project, "check s.ron");
    assert!(run.status == 1 && run.err.starts_with("bad.frag:3:"), "{}", run.err);
}

#[test]
fn check_gives_json_to_editors() {
    let project = project("(nodes: [(prefab: \"p.ron\")])");
    project.write("p.ron", "(\n zz: 1)");
    let run = run(&project, "check --json s.ron gone.ron");
    let listed: Value = serde_json::from_str(&run.out).unwrap();
    let expected = json!({
        "severity": "error", "file": "p.ron", "line": 2, "column": 2, "message": r#"unknown field "zz"; did you mean "z"?"#,
        "through": [{"file": "s.ron", "line": 1, "column": 19}],
    });
    assert_eq!((run.status, &listed[0], &listed[1]["file"]), (1, &expected, &json!("gone.ron")));
    project.write("s.ron", "()");
    assert_eq!(succeed(&project, "check --json s.ron").out, "[]\n");
}

#[test]
fn bench_reports_its_figures() {
    let project = project(r#"(size: (16, 16), nodes: [(position: (8, 8), sprite: (image: "dot.png"))])"#);
    let figures: Value = serde_json::from_str(&succeed(&project, "bench s.ron --frames 3 --json").out).unwrap();
    assert!(["frame_ms", "cpu_ms", "load_ms"].iter().all(|name| figures[name].is_f64()), "{figures}");
    assert_eq!((&figures["draw_calls"], figures["renderer"].is_string()), (&json!(1), true));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_scene_goes_to_a_new_png() {
    let project = project(MOVING);
    let [first, second] = [(); 2].map(|()| succeed(&project, "s.ron"));
    assert!(first.err.contains("no display") && !first.err.contains("panicked"), "{}", first.err);
    assert_ne!(first.out, second.out);
    assert_eq!(image::open(first.out.trim()).unwrap().into_rgba8(), rendered(&project, ""));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_a_game_says_so_and_fails() {
    // The test runs itself again, to be the game.
    const ROLE: &str = "LIMN2D_TEST_GAME";
    if std::env::var_os(ROLE).is_some() {
        return limn2d::run("game", (64, 64), async { limn2d::Result::<()>::Ok(()) });
    }
    let mut game = Command::new(std::env::current_exe().unwrap());
    game.args(["with_no_display_a_game_says_so_and_fails", "--nocapture"]).env(ROLE, "1");
    let output = game.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let told = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), told.trim()), (Some(1), "there is no display to open a window on"));
}

#[test]
fn a_misspelt_command_gets_the_nearest() {
    let run = run(&project(MOVING), "chek s.ron");
    assert!(run.status == 2 && run.err.contains("'chek'") && run.err.contains("'check'"), "{}", run.err);
}

#[test]
#[cfg(unix)]
fn paths_in_messages_take_no_detour_except_through_a_link() {
    let project = Project::new();
    project.write("game/scenes/s.ron", r#"(nodes: [(sprite: "../assets/x.png")])"#);
    std::os::unix::fs::symlink("game/scenes", project.path("link")).unwrap();
    assert!(run(&project, "check game/scenes/s.ron").err.contains("error: game/assets/x.png: "));
    assert!(run(&project, "check link/s.ron").err.contains("error: link/../assets/x.png: "));
}
