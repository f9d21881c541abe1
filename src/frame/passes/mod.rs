//! The last stage. Each pass takes a [`Context`], and adds the commands for one step of a camera's picture to the plan.

pub(super) mod blur;
mod compose;
mod context;
mod edges;
pub(super) mod grade;
mod lighting;
mod main;
mod outline;
mod paint;
pub(super) mod shade;
pub(super) mod shader;
mod shadow;

pub(super) use self::context::{Context, Picture};
pub(super) use self::lighting::LightingPass;
pub(super) use self::main::MainPass;
pub(super) use self::outline::{HeldArt, OutlinePass, first_to_hold};
