//! What carries over from frame to frame, for any stage to draw on.

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::frame::atlas::Atlas;
use crate::frame::distance::Contours;
use crate::frame::plan::Device;
use crate::frame::workers::Workers;

pub(crate) struct Resources {
    pub device: Device,
    pub atlas: Atlas,
    pub contours: Contours,
    pub workers: Workers,
    /// The cameras whose targets have had a shade.
    pub shaded_targets: FxHashSet<u32>,
    /// Why this frame cannot be drawn right, if it cannot.
    pub refusal: Option<Error>,
}
