//! Drag to pan; turn the wheel or pinch to zoom.

use limn2d::macroquad::prelude::{MouseButton, Vec2, is_mouse_button_down, mouse_position, screen_dpi_scale, touches};
use limn2d::{Camera, Layers, Stage, wheel_notches};

const ZOOM_PER_NOTCH: f32 = 1.15;

#[derive(Default)]
pub struct Navigation {
    /// While a button is down: where it went down, and where the pointer was a frame ago.
    drag: Option<(Vec2, Vec2)>,
    /// While two fingers are down: their midpoint and their distance, a frame ago.
    pinch: Option<(Vec2, f32)>,
}

impl Navigation {
    pub fn update(&mut self, stage: &mut Stage) {
        let last_pinch = std::mem::replace(&mut self.pinch, pinch());
        if let Some((middle, distance)) = self.pinch {
            // Each finger also moves macroquad's mouse, which would jump between them.
            self.drag = None;
            if let Some((last_middle, last_distance)) = last_pinch.filter(|&last| last != (middle, distance)) {
                steer(stage, last_middle, last_middle, middle, distance / last_distance);
            }
            return;
        }
        let pointer = Vec2::from(mouse_position());
        let (start, before) = self.drag.unwrap_or((pointer, pointer));
        let held = [MouseButton::Left, MouseButton::Middle, MouseButton::Right].into_iter().any(is_mouse_button_down);
        self.drag = held.then_some((start, pointer));
        let factor = ZOOM_PER_NOTCH.powf(wheel_notches().clamp(-10.0, 10.0));
        if before != pointer || factor != 1.0 {
            steer(stage, start, before, pointer, factor);
        }
    }
}

/// The midpoint of the first two fingers on the screen, and their distance.
fn pinch() -> Option<(Vec2, f32)> {
    let mut fingers = touches();
    fingers.sort_by_key(|finger| finger.id);
    // Unlike the mouse, touches are in physical pixels.
    let [a, b] = fingers.first_chunk()?.each_ref().map(|finger| finger.position / screen_dpi_scale());
    Some(((a + b) / 2.0, a.distance(b).max(1.0)))
}

/// Zooms the view under `grip` by `factor`, and brings what it shows at `from` to `to`.
fn steer(stage: &mut Stage, grip: Vec2, from: Vec2, to: Vec2, factor: f32) -> Option<()> {
    let screen = stage.screen();
    let under = |camera: &&Camera| screen.viewport(&camera.name).is_ok_and(|viewport| viewport.contains(grip));
    let mut candidates = stage.scene.cameras.iter().filter(|camera| camera.target.is_none()).filter(under);
    let lead = candidates.clone().rfind(|camera| sees_the_world(camera)).or_else(|| candidates.next())?;

    let world = |point| screen.screen_to_world(&lead.name, point).ok();
    // With `bounds`, the view may have stopped short of the camera's position.
    let centre = if lead.bounds.is_some() { world(screen.viewport(&lead.name).ok()?.center())? } else { lead.position };
    let zoom = (lead.zoom * factor).clamp(lead.zoom.min(1e-3), lead.zoom.max(1e3));
    let position = world(from)? + (centre - world(to)?) * lead.zoom / zoom;

    // Cameras that look the same way, such as one that draws a mask, must stay aligned.
    let view_of = |camera: &Camera| (camera.position, camera.zoom, camera.viewport, sees_the_world(camera));
    let shared = view_of(lead);
    for camera in stage.scene.cameras.iter_mut().filter(|camera| view_of(camera) == shared) {
        (camera.position, camera.zoom, camera.follow, camera.bounds) = (position, zoom, None, None);
    }
    Some(())
}

/// False for a HUD.
fn sees_the_world(camera: &Camera) -> bool {
    camera.layers.intersects(Layers::DEFAULT | Layers::OUTLINE)
}
