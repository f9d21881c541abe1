//! Games in a real window, on an X server of the test's own. Each test runs itself again, to be the game.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, Command, Stdio};

use limn2d::macroquad::prelude::*;
use limn2d::{Result, Scene, Stage, Transition};

const TITLE: &str = "game";
const SIZE: (i32, i32) = (400, 200);
const PLAYING: &str = "LIMN2D_TEST_PLAYING";

/// Ends its process when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

struct Display {
    name: String,
    _server: Process,
}

impl Display {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -noreset -screen 0 900x500x24".split(' ')).stdout(Stdio::piped());
        let mut server = Process(server.stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.name).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// Starts the current test again, where [`play`] then runs its game.
    fn start_game(&self, variables: &[(&str, &str)]) -> Game {
        let mut game = Command::new(std::env::current_exe().unwrap());
        game.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]).env(PLAYING, "1");
        game.env("DISPLAY", &self.name).env("RUST_BACKTRACE", "0").envs(variables.iter().copied());
        let mut process = Process(game.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
        Game { said: BufReader::new(process.0.stderr.take().unwrap()), process }
    }

    /// How many pixels have the colour of an error's text, once there are any.
    fn wait_for_error_text(&self) -> usize {
        let count = |_| {
            let pixels = self.run("import", &["-window", "root", "-depth", "8", "rgb:-"]);
            pixels.as_chunks().0.iter().filter(|[r, g, b]| *r > 240 && (100..130).contains(g) && *b < 120).count()
        };
        (0..200).map(count).find(|&count| count > 0).unwrap_or(0)
    }
}

struct Game {
    process: Process,
    said: BufReader<ChildStderr>,
}

impl Game {
    fn next_line(&mut self) -> String {
        (&mut self.said).lines().map(Result::unwrap).find(|line| !line.is_empty()).unwrap()
    }

    /// Waits for its end. Gives its exit status, and all else that it said.
    fn finish(mut self) -> (Option<i32>, String) {
        let mut rest = String::new();
        self.said.read_to_string(&mut rest).unwrap();
        (self.process.0.wait().unwrap().code(), rest)
    }
}

/// In the process that is to be the game, runs it and exits.
fn play(game: impl Future<Output = Result<()>> + 'static) {
    if std::env::var_os(PLAYING).is_some() {
        limn2d::run(TITLE, SIZE, game);
        std::process::exit(0);
    }
}

#[test]
fn what_ends_a_game_stays_in_its_window_with_the_games_line() {
    const CASE: &str = "LIMN2D_TEST_CASE";
    let first_line = line!() + 6;
    play(async {
        let mut scene = Scene::from_ron(r#"(nodes: [(name: "points")])"#)?;
        let gone = scene.spawn(limn2d::Node::default());
        scene.despawn(gone);
        match std::env::var(CASE).unwrap().as_str() {
            "unknown node" => scene.node_mut("score")?.set_text("1"),
            "No such file" => drop(std::fs::read("absent")?),
            "despawned" => scene.set_name(gone, "ghost")?,
            "another scene" => scene.widget_mut(gone)?.value = 1.0,
            _ => scene[gone].z = 1.0,
        }
        Ok(())
    });
    let display = Display::start();
    let cases = [("unknown node", 1), ("No such file", 1), ("despawned", 1), ("another scene", 1), ("panicked", 101)];
    for ((cause, status), line) in cases.into_iter().zip(first_line..) {
        let mut game = display.start_game(&[(CASE, cause)]);
        let message = game.next_line();
        assert!(message.contains(cause) && message.contains(&format!("window.rs:{line}:")), "{message}");
        assert!(display.wait_for_error_text() > 200);
        display.run("xdotool", &["mousemove", "50", "50", "key", "Escape"]);
        assert_eq!(game.finish().0, Some(status));
    }
}

#[test]
fn a_frame_that_is_past_a_limit_shows_why() {
    play(async {
        let mut stage = Stage::new(Scene::new(limn2d::macroquad::math::vec2(20_000.0, 100.0)));
        loop {
            stage.draw();
            next_frame().await;
        }
    });
    let display = Display::start();
    let mut game = display.start_game(&[]);
    assert!(game.next_line().contains("the limit is 16384"));
    assert!(display.wait_for_error_text() > 200);
}

#[test]
fn closing_the_window_calls_no_gl_afterwards() {
    play(async {
        let mut stage = Stage::new(Scene::from_ron("(nodes: [(shape: (circle: 9))])")?);
        loop {
            stage.draw();
            miniquad::window::order_quit();
            next_frame().await;
        }
    });
    // This makes libglvnd abort on a call with no context.
    let display = Display::start();
    assert_eq!(display.start_game(&[("__GLVND_APP_ERROR_CHECKING", "1")]).finish(), (Some(0), String::new()));
}

#[test]
fn a_window_grows_with_the_screens_scale() {
    play(async {
        while screen_width() < SIZE.0 as f32 && get_time() < 20.0 {
            next_frame().await;
        }
        eprint!("{:?}", miniquad::window::screen_size());
        Ok(())
    });
    let display = Display::start();
    for (dpi, size) in [(96, "(400.0, 200.0)"), (144, "(600.0, 300.0)"), (192, "(800.0, 400.0)")] {
        let setting = format!("Xft.dpi: {dpi}");
        display.run("xprop", &["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", &setting]);
        assert_eq!(display.start_game(&[]).finish().1, size);
    }
}

#[test]
fn every_notch_of_a_slow_frame_counts() {
    play(async {
        // The frame lasts until the wheel has been turned.
        let mut turn = Command::new("xdotool");
        turn.args("mousemove 50 50 click --repeat 5 --delay 1 4".split(' ')).status()?;
        while limn2d::wheel_notches() == 0.0 && get_time() < 20.0 {
            next_frame().await;
        }
        eprint!("{}", limn2d::wheel_notches());
        Ok(())
    });
    let display = Display::start();
    assert_eq!(display.start_game(&[]).finish().1, "5");
}

#[test]
fn a_transition_covers_the_window_while_the_next_scene_loads() {
    const NEXT: &str = "LIMN2D_TEST_NEXT";
    /// Draws a frame, and gives the colours at the window's left and right ends.
    async fn ends(stage: &mut Stage) -> [[u8; 4]; 2] {
        stage.draw();
        let screen = get_screen_data();
        next_frame().await;
        [0, screen.width() - 1].map(|x| screen.get_image_data()[x])
    }
    play(async {
        let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
        let mut stage = Stage::new(Scene::from_ron(r#"(cameras: [(clear: "red")])"#)?);
        assert!(stage.go_to("absent.ron", Transition::fade(green.into(), 0.2)).await.is_err());
        assert_eq!(ends(&mut stage).await, [green; 2]);
        while ends(&mut stage).await != [red; 2] {
            assert!(get_time() < 60.0, "the old scene is not uncovered");
        }
        stage.go_to(std::env::var(NEXT).unwrap(), Transition::wipe(green.into(), 0.4, Vec2::X)).await?;
        let mut seen = vec![ends(&mut stage).await];
        while seen.last() != Some(&[blue; 2]) && get_time() < 60.0 {
            seen.push(ends(&mut stage).await);
        }
        seen.dedup();
        assert_eq!(seen, [[green; 2], [blue, green], [blue; 2]]);
        eprintln!("done");
        Ok(())
    });
    let next = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&next, r#"(cameras: [(clear: "blue")])"#).unwrap();
    let display = Display::start();
    let mut game = display.start_game(&[(NEXT, next.path().to_str().unwrap())]);
    // A game that fails says why, and then waits for a key.
    assert_eq!(game.next_line(), "done");
}

#[test]
fn a_transition_that_interrupts_another_makes_no_jump() {
    /// How green each pixel of one row is, from 0 to 1.
    fn cover() -> Vec<f32> {
        let screen = get_screen_data();
        screen.get_image_data()[..screen.width()].iter().map(|pixel| f32::from(pixel[1]) / 255.0).collect()
    }
    let mean = |row: &[f32]| row.iter().sum::<f32>() / row.len() as f32;
    play(async move {
        // These take at least 20 frames, and none of those changes the cover by a fifth.
        let green = Color::new(0.0, 1.0, 0.0, 1.0);
        let (fade, wipe) = (Transition::fade(green, 1.0), Transition::wipe(green, 1.0, Vec2::X));
        for (first, second) in [(wipe, wipe), (fade, wipe), (wipe, fade)] {
            let mut stage = Stage::new(Scene::from_ron(r#"(cameras: [(clear: "red")])"#)?);
            assert!(stage.go_to("absent.ron", first).await.is_err());
            let mut last = vec![1.0];
            while mean(&last) > 0.6 {
                stage.draw();
                last = cover();
                next_frame().await;
            }
            let mut going = std::pin::pin!(stage.go_to("absent.ron", second));
            let watched = std::future::poll_fn(|context| {
                let poll = going.as_mut().poll(context);
                if poll.is_pending() {
                    let before = std::mem::replace(&mut last, cover());
                    let changes: Vec<_> = before.iter().zip(&last).map(|(old, new)| (new - old).abs()).collect();
                    assert!(mean(&changes) < 0.2, "a jump from {first:?} to {second:?}");
                }
                poll
            });
            assert!(watched.await.is_err());
            assert_eq!(mean(&last), 1.0);
        }
        eprintln!("done");
        Ok(())
    });
    let display = Display::start();
    assert_eq!(display.start_game(&[]).next_line(), "done");
}

#[test]
fn a_missing_driver_is_not_blamed_on_the_display() {
    play(async { Ok(()) });
    let display = Display::start();
    let empty_libraries = crate::project::Project::new();
    for name in ["libGL.so", "libGL.so.1", "libEGL.so", "libEGL.so.1"] {
        empty_libraries.write(name, "");
    }
    let no_driver = [("LD_LIBRARY_PATH", empty_libraries.folder().to_str().unwrap())];
    let (status, said) = display.start_game(&no_driver).finish();
    assert!(status == Some(1) && said.contains("graphics driver") && !said.contains("no display"), "{said}");
}
