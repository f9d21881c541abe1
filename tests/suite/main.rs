//! The integration tests, as one binary with a module for each topic.

#[cfg(feature = "cli")]
mod command_line;
mod importing;
mod project;
mod saving;
mod scene_api;
mod scene_errors;
mod scene_files;
mod scene_mutations;
mod scene_reference;
mod shipping;
