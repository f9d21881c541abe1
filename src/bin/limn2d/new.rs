//! `limn2d new`: a small playable game to start from.

use std::path::PathBuf;

use crate::project::{CONTENT_FEATURES, Folder, absolute, failure, is_vacant};
use crate::{Result, tell};

const STARTER: [(&str, &[u8]); 8] = [
    (".gitignore", b"/target/\n/dist/\n"),
    ("src/main.rs", include_bytes!("starter/main.rs")),
    ("scenes/main.ron", include_bytes!("starter/main.ron")),
    ("assets/hero.json", include_bytes!("../../../assets/woodland/hero.json")),
    ("assets/hero.png", include_bytes!("../../../assets/woodland/hero.png")),
    ("assets/mushroom.png", include_bytes!("../../../assets/woodland/mushroom.png")),
    ("assets/oak.png", include_bytes!("../../../assets/woodland/oak.png")),
    ("assets/pick.wav", include_bytes!("../../../assets/sounds/pick.wav")),
];
/// Besides those that a scene may need.
const GAME_FEATURES: &[&str] = &["bodies", "sound", "speakers", "gamepads", "store", "inspector"];
const LINUX_PACKAGES: &str =
    "Its sound and gamepads need the development packages of ALSA and libudev. On Debian and Ubuntu:
    sudo apt install pkg-config libasound2-dev libudev-dev";

#[derive(clap::Args)]
pub struct New {
    /// The game's folder, which must be new or empty
    name: PathBuf,
}

impl New {
    pub fn run(self) -> Result {
        let place = absolute(&self.name)?;
        if !is_vacant(&place)? {
            return Err(failure("make a game in", &self.name, "it has files in it"));
        }
        let package = package_name(&place.file_name().unwrap_or_default().to_string_lossy());
        let mut game = Folder::project(&package, &[CONTENT_FEATURES, GAME_FEATURES].concat());
        STARTER.into_iter().for_each(|(path, contents)| game.add(path, contents));
        game.append("Cargo.toml", include_bytes!("starter/debug_profile.toml"));
        game.write(&place)?;
        tell(format_args!("Made the game {package}. To play it, run `cargo run` in {}", self.name.display()));
        tell(format_args!("The first build takes about four minutes on two cores. Later ones take a few seconds."));
        if cfg!(target_os = "linux") {
            tell(format_args!("{LINUX_PACKAGES}"));
        }
        Ok(())
    }
}

/// The nearest name to `folder` that Cargo accepts.
fn package_name(folder: &str) -> String {
    const TAKEN: [&str; 5] = ["build", "deps", "examples", "incremental", "limn2d"];
    let mut words: Vec<_> =
        folder.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_lowercase();
    if !name.starts_with(char::is_alphabetic) || TAKEN.contains(&&*name) {
        words.insert(0, "game");
    }
    words.join("-").to_lowercase()
}
