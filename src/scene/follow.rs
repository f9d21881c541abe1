//! Cameras that track a node.

use macroquad::math::{BVec2, Vec2};

use super::{NodeId, Scene};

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
    /// Where the node was at the last update. `None` makes the camera jump to it.
    last_seen: Option<Vec2>,
    /// How far behind the node a pixel-art view is shown, on the axes along which it is chasing it.
    pub(crate) lag: Option<Lag>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lag {
    pub goal: Vec2,
    pub chasing: BVec2,
}

impl Follow {
    /// Locked on to `node`. The camera jumps there at the next update.
    pub fn new(node: NodeId) -> Self {
        Self { node, smoothing: 0.0, dead_zone: Vec2::ZERO, offset: Vec2::ZERO, last_seen: None, lag: None }
    }

    /// The same, as if it had been tracking a node at `position` all along, so that the camera does not jump.
    pub(crate) fn under_way(self, position: Vec2) -> Self {
        Self { last_seen: Some(position + self.offset), ..self }
    }

    /// Where a camera at `position` is `seconds` later, if the node has gone straight to `now`.
    fn chase(&mut self, mut position: Vec2, now: Vec2, seconds: f32) -> Vec2 {
        const STEPS_A_SECOND: f32 = 960.0;
        let goal = now + self.offset;
        let Some(before) = self.last_seen.replace(goal).filter(|_| position.is_finite()) else { return goal };
        let slack = self.dead_zone.abs() / 2.0;
        let steps = (seconds * STEPS_A_SECOND).ceil().clamp(1.0, 2000.0);
        let closed = if self.smoothing > 0.0 { 1.0 - (-seconds / steps / self.smoothing).exp() } else { 1.0 };
        let start = position;
        for step in 1..=steps as u32 {
            let away = before.lerp(goal, step as f32 / steps) - position;
            position += (away - away.min(slack).max(-slack)) * closed;
        }
        let keeping_pace = (position - start - (goal - before)).abs().cmple((goal - before).abs() * 0.1);
        self.lag = Some(Lag { goal, chasing: keeping_pace & goal.cmpne(before) });
        position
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
            }
        }
    }
}
