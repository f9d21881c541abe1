//! The `limn2d` command. It uses the library's public API only.

mod animation;
mod arguments;
mod bench;
mod check;
mod gif_file;
mod gl;
mod hover;
mod lsp;
mod navigation;
mod new;
mod output;
mod project;
mod render;
mod view;
mod web;
mod window;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

type Failure = Box<dyn std::error::Error>;
type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Shows, renders, checks and times 2D scenes written in RON.
#[derive(Parser)]
#[command(
    version,
    override_usage = "limn2d <SCENE>\n       limn2d <COMMAND>",
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
struct Arguments {
    /// A scene to open in a window: drag to pan, wheel to zoom, F1 to inspect, Esc to quit
    #[arg(required = true)]
    scene: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a picture or an animation of a scene, with no display
    Render(render::Render),
    /// Load scenes with all that they refer to, and print errors and warnings
    Check(check::Check),
    /// Run a language server for scene files, on standard input and output
    Lsp(lsp::Lsp),
    /// Time the frames of a scene
    Bench(bench::Bench),
    /// Write a small playable game to start from
    New(new::New),
    /// Turn a scene or a game into a folder for any static web host
    Web(web::Web),
}

fn main() -> ExitCode {
    let Arguments { scene, command } =
        Arguments::try_parse().unwrap_or_else(|error| with_suggested_command(error).exit());
    let outcome = match command {
        // clap could enforce this, but its message for a misspelt command would then be wrong.
        Some(_) if scene.is_some() => {
            Arguments::command().error(ErrorKind::ArgumentConflict, "put the command before the scene").exit()
        }
        Some(Command::Render(render)) => render.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Lsp(lsp)) => lsp.run(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::New(new)) => new.run(),
        Some(Command::Web(web)) => web.run(),
        None => view::run(&scene.unwrap_or_default()),
    };
    ExitCode::from(report_outcome(outcome))
}

/// clap takes a misspelt command for the scene, and blames the word after it. Parsing again without the scene argument
/// makes it suggest the right command.
fn with_suggested_command(error: clap::Error) -> clap::Error {
    let first = PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    let is_a_scene = first.extension().is_some() || first.exists();
    let without_a_scene = Command::augment_subcommands(clap::Command::new("limn2d")).try_get_matches().err();
    without_a_scene.filter(|other| !is_a_scene && other.kind() == ErrorKind::InvalidSubcommand).unwrap_or(error)
}

/// Prints the error, if there is one, and gives the exit status.
fn report_outcome(outcome: Result) -> u8 {
    let Err(failure) = outcome else { return 0 };
    match failure.downcast_ref() {
        // Each of these says "error" itself, after its place.
        Some(limn2d::Error::Invalid(_)) => tell(failure),
        _ => tell(format_args!("error: {failure}")),
    }
    1
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if the pipe is closed, as by `head`.
fn tell(message: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}
