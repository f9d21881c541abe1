//! Drag to pan, wheel to zoom.

use limn2d::macroquad::prelude::{MouseButton, Vec2, is_mouse_button_down, mouse_position};
use limn2d::{Camera, Layers, Stage, wheel_notches};

const ZOOM_A_NOTCH: f32 = 1.15;

#[derive(Default)]
pub struct Navigation {
    /// While a button is down: where it went down, and where the pointer was a frame ago.
    drag: Option<(Vec2, Vec2)>,
}

impl Navigation {
    pub fn update(&mut self, stage: &mut Stage) {
        let pointer = Vec2::from(mouse_position());
        let (start, before) = self.drag.unwrap_or((pointer, pointer));
        let held = [MouseButton::Left, MouseButton::Middle, MouseButton::Right].into_iter().any(is_mouse_button_down);
        self.drag = held.then_some((start, pointer));
        let factor = ZOOM_A_NOTCH.powf(wheel_notches().clamp(-3.0, 3.0));
        if before != pointer || factor != 1.0 {
            steer(stage, start, before, pointer, factor);
        }
    }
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

    // Cameras that look the same way, such as one that draws a mask, must stay in register.
    let outlook = |camera: &Camera| (camera.position, camera.zoom, camera.viewport, sees_the_world(camera));
    let shared = outlook(lead);
    for camera in stage.scene.cameras.iter_mut().filter(|camera| outlook(camera) == shared) {
        (camera.position, camera.zoom, camera.follow, camera.bounds) = (position, zoom, None, None);
    }
    Some(())
}

/// False for a HUD.
fn sees_the_world(camera: &Camera) -> bool {
    camera.layers.intersects(Layers::DEFAULT | Layers::OUTLINE)
}
