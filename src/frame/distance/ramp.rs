//! The distance rule: how much of a pixel a ring or stroke covers, by its distance from the edge.

use crate::scene::Corners;

/// Coverage falls from 1 at `solid` to 0 at `end`. `shaders/distance.glsl` evaluates it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ramp {
    pub solid: f32,
    pub end: f32,
    /// Multiplies the coverage. A line thinner than half a pixel fades away rather than get any thinner.
    pub strength: f32,
}

impl Ramp {
    pub fn new(width: f32, softness: f32, corners: Corners) -> Self {
        let (width, solid, end) = if corners == Corners::Round {
            // However soft the art's edge, the pixels that touch it get a thin line's full colour.
            let touching = width.min(1.0);
            (width, (width - 0.5).max(touching), (width + 0.25).max(touching + 0.5))
        } else {
            // Pixels' centres lie a whole number of half pixels from an edge on the grid. The ramp falls between them.
            let whole = (width + 1e-3).floor();
            (whole, whole - 0.3, whole - 0.2)
        };
        Self { solid, end: end + softness, strength: (2.0 * (width + softness)).min(1.0) }
    }

    /// The coverage lost with each unit of distance.
    pub fn slope(self) -> f32 {
        1.0 / (self.end - self.solid)
    }
}
