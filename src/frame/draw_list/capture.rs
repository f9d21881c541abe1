//! Which nodes a camera's outlines capture, and how far outside the view those can matter.

use crate::frame::traverse::Group;
use crate::frame::view::View;
use crate::geometry::Bounds;
use crate::limits;
use crate::scene::{Camera, Outline, OutlineUnits};

/// Whether one of the camera's effects rings a group's nodes.
pub(crate) fn captures(camera: &Camera, outline: &Outline, group: &Group) -> bool {
    outline.captures(camera, group.layers, group.has_outline)
}

pub(crate) fn pixels_per_outline_unit(view: &View, outline: &Outline) -> f32 {
    view.framing.scale * if outline.units == OutlineUnits::World { view.camera.zoom.abs() } else { 1.0 }
}

/// The pixels in which a node of this group can change the picture, if an outline captures it.
pub(super) fn outlined_window(view: &View, group: &Group) -> Bounds {
    // The ring's soft edge, and how far round a pixel the composite looks for bodies.
    const SLACK_PX: f32 = 4.0;
    let reach = |outline: &Outline| {
        let lengths = [outline.gap, group.ring.width.unwrap_or(outline.width), outline.softness];
        let length: f32 = lengths.iter().map(|length| length.max(0.0)).sum();
        (length * pixels_per_outline_unit(view, outline)).min(limits::OUTLINE_REACH_PX) + SLACK_PX
    };
    view.area.bounds().grown(view.camera.outlines().map(reach).fold(0.0, f32::max))
}
