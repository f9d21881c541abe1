//! Which nodes a camera's outlines capture, and how far outside the view those can matter.

use crate::error::{Error, Result};
use crate::frame::plan::Device;
use crate::frame::traverse::Group;
use crate::frame::view::View;
use crate::geometry::Bounds;
use crate::limits;
use crate::scene::{Camera, Layers, Outline, OutlineUnits};

/// Whether one of the camera's effects rings a group's nodes.
pub(crate) fn captures(camera: &Camera, outline: &Outline, group: &Group) -> bool {
    outline.captures(camera, group.layers, group.has_outline)
}

pub(crate) fn pixels_per_outline_unit(view: &View, outline: &Outline) -> f32 {
    view.framing.scale * if outline.units == OutlineUnits::World { view.camera.zoom.abs() } else { 1.0 }
}

/// The width of the ring round a group's nodes, in pixels.
pub(crate) fn ring_width(view: &View, outline: &Outline, group: &Group) -> f32 {
    (group.ring.width.unwrap_or(outline.width) * pixels_per_outline_unit(view, outline)).max(0.0)
}

/// How far that ring reaches, in pixels.
fn reach(view: &View, outline: &Outline, group: &Group) -> f32 {
    let gap_and_glow = outline.gap.max(0.0) + outline.softness.max(0.0);
    ring_width(view, outline, group) + gap_and_glow * pixels_per_outline_unit(view, outline)
}

/// Fails if the ring round any of these groups is past its limit.
pub(super) fn check_reach(view: &View, groups: &[Group], device: Device) -> Result<()> {
    // A texture must hold some of the view, and a ring's reach on both sides of it.
    const LEAST_SHOWN_PX: i32 = 256;
    let most = limits::OUTLINE_REACH_PX.min((device.largest_texture - LEAST_SHOWN_PX) as f32 / 2.0);
    for outline in view.camera.outlines() {
        let captured = groups.iter().filter(|group| captures(view.camera, outline, group));
        if let Some(reach) = captured.map(|group| reach(view, outline, group)).find(|&far| far > most) {
            return Err(Error::Argument(format!(
                "a ring of camera {:?} would reach {reach:.0} pixels at this zoom and size; the limit is {most}",
                view.camera.name
            )));
        }
    }
    Ok(())
}

/// The pixels in which a node of this group can change the picture, if an outline captures it.
pub(super) fn outlined_window(view: &View, group: &Group) -> Bounds {
    // The ring's soft edge, and how far round a pixel the composite looks for bodies.
    const SLACK_PX: f32 = 4.0;
    let reach = |outline: &Outline| reach(view, outline, group).min(limits::OUTLINE_REACH_PX) + SLACK_PX;
    let ring_reach = view.camera.outlines().map(reach).fold(0.0, f32::max);
    view.area
        .bounds()
        .grown(ring_reach.max(view.effect_reach(Layers::ALL)))
        .intersection(group.compositing.scissor.bounds())
}

/// The same, if none does.
pub(super) fn plain_window(view: &View, group: &Group) -> Bounds {
    view.area.bounds().grown(view.effect_reach(group.layers)).intersection(group.compositing.scissor.bounds())
}
