//! Cameras that track a node.

use macroquad::math::Vec2;

use super::{NodeId, Scene};
use crate::geometry::snap;

/// How a [`Camera`](crate::Camera) tracks a node. It moves the same way at any frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follow {
    /// The node to track. The camera stays where it is once the node is despawned.
    pub node: NodeId,
    /// The seconds in which the camera closes about two thirds of the distance. 0 keeps it locked on.
    pub smoothing: f32,
    /// The size of a box round the view's centre, in world units, in which the node moves freely.
    pub dead_zone: Vec2,
    /// Added to the node's position.
    pub offset: Vec2,
    /// Opaque. It is public only so that `..` can fill it in.
    #[doc(hidden)]
    pub state: FollowState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FollowState {
    /// Where the node was at the last update. `None` makes the camera jump to it.
    last_seen: Option<Vec2>,
    steady: Option<Steady>,
}

/// A camera's position as the node's, less a lag. Pixel art rounds the two apart, so that the node holds still on
/// the screen while the lag does.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Steady {
    node: Vec2,
    lag: Vec2,
    /// The position that this stands for.
    exact: Vec2,
}

impl Steady {
    fn in_pixels(self, pixels_per_unit: f32) -> Vec2 {
        snap(self.node * pixels_per_unit) - snap(self.lag * pixels_per_unit)
    }

    /// `next`, on the axes where it would not move the view against the camera, or move it while the camera rests.
    fn towards(self, mut next: Self, zoom: f32) -> Self {
        // A lag that lies between two pixels must not flicker with rounding errors.
        const NOISE_PX: f32 = 0.05;
        next.lag = Vec2::select(((next.lag - self.lag) * zoom).abs().cmplt(Vec2::splat(NOISE_PX)), self.lag, next.lag);
        let (moved, shown) = (next.exact - self.exact, next.in_pixels(zoom) - self.in_pixels(zoom));
        let agrees = moved.cmpne(Vec2::ZERO) & (moved * shown).cmpge(Vec2::ZERO);
        Self { node: Vec2::select(agrees, next.node, self.node), lag: Vec2::select(agrees, next.lag, self.lag), ..next }
    }
}

impl Follow {
    /// Locked on to `node`. The camera jumps there at the next update.
    pub fn new(node: NodeId) -> Self {
        Self { node, smoothing: 0.0, dead_zone: Vec2::ZERO, offset: Vec2::ZERO, state: FollowState::default() }
    }

    /// The same, as if it had been tracking a node at `position` all along, so that the camera does not jump.
    pub(crate) fn under_way(self, position: Vec2) -> Self {
        Self { state: FollowState { last_seen: Some(position + self.offset), ..self.state }, ..self }
    }

    /// Where a camera at `position` is `seconds` later, if the node has gone straight to `now`.
    fn chase(&mut self, mut position: Vec2, now: Vec2, seconds: f32) -> Vec2 {
        const STEPS_A_SECOND: f32 = 960.0;
        let goal = now + self.offset;
        let Some(before) = self.state.last_seen.replace(goal).filter(|_| position.is_finite()) else { return goal };
        let slack = self.dead_zone.abs() / 2.0;
        let steps = (seconds * STEPS_A_SECOND).ceil().clamp(1.0, 2000.0);
        let closed = if self.smoothing > 0.0 { 1.0 - (-seconds / steps / self.smoothing).exp() } else { 1.0 };
        for step in 1..=steps as u32 {
            let away = before.lerp(goal, step as f32 / steps) - position;
            position += (away - away.min(slack).max(-slack)) * closed;
        }
        position
    }

    /// The camera's `position`, moved by up to a pixel so that the node holds still on a grid of whole pixels.
    pub(crate) fn steadied(&self, position: Vec2, pixels_per_unit: f32) -> Vec2 {
        let current = self.state.steady.filter(|steady| steady.exact == position);
        current.map_or(position, |steady| steady.in_pixels(pixels_per_unit) / pixels_per_unit)
    }
}

impl Scene {
    pub(crate) fn move_cameras(&mut self, seconds: f32) {
        for index in 0..self.cameras.len() {
            let seen = self.cameras[index].follow.and_then(|follow| self.world_position(follow.node));
            let camera = &mut self.cameras[index];
            camera.shake.elapsed += seconds;
            if let (Some(follow), Some(seen)) = (&mut camera.follow, seen.filter(|seen| seen.is_finite())) {
                camera.position = follow.chase(camera.position, seen, seconds);
                let next = Steady { node: seen, lag: seen - camera.position, exact: camera.position };
                follow.state.steady = Some(follow.state.steady.map_or(next, |last| last.towards(next, camera.zoom)));
            }
        }
    }
}
