//! The third stage. Takes a view's patches; gives quads on the atlas, sorted by `z` and batched.

mod ahead;
mod art;
mod body;
mod builder;
mod capture;
mod list;
mod resources;
mod state;

pub(crate) use self::ahead::QuadsAhead;
pub(crate) use self::art::reads_straight;
pub(crate) use self::body::{Body, BodyShape, body_shape};
pub(crate) use self::capture::{captures, pixels_per_outline_unit, ring_width};
pub(crate) use self::list::{Batch, DrawList, MaterialArt, SHARP_STEP, Shading};
pub(crate) use self::resources::Resources;
