//! The integration tests, as one binary with a module for each topic.

#[cfg(feature = "headless")]
mod classic;
#[cfg(feature = "cli")]
mod command_line;
mod documents;
#[cfg(all(feature = "headless", target_env = "gnu", target_os = "linux"))]
mod endurance;
#[cfg(feature = "headless")]
mod framework;
mod game;
mod importing;
#[cfg(feature = "headless")]
mod lighting;
mod materials;
mod oracle;
mod outline_looks;
mod outlines;
mod pictures;
#[cfg(all(feature = "headless", target_os = "linux"))]
mod plans;
mod project;
mod reloading;
mod saving;
mod scene_api;
mod scene_errors;
mod scene_files;
mod scene_mutations;
mod scene_reference;
mod screens;
mod shipping;
mod sprites;
mod strokes;
mod thin_art;
#[cfg(target_os = "linux")]
mod window;
