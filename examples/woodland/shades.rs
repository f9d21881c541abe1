//! Shades haunt one spot each. They chase glowcaps, and lantern light ends them.

use limn2d::macroquad::prelude::*;
use limn2d::{NodeId, Scene};

const SPEED: f32 = 125.0;
const SIGHT: f32 = 230.0;
const REACH: f32 = 18.0;
const REST_SECONDS: f32 = 4.0;

pub struct Shade {
    pub node: NodeId,
    haunt: Vec2,
    /// The seconds until it hunts again.
    rest: f32,
}

impl Shade {
    pub fn all(scene: &Scene) -> Vec<Self> {
        scene.tagged("shade").into_iter().map(|node| Self { node, haunt: scene[node].position, rest: 0.0 }).collect()
    }

    /// Chases `prey` if it is in sight, or else circles its haunt. Returns whether it has caught it.
    pub fn hunt(&mut self, scene: &mut Scene, prey: Option<Vec2>, seconds: f32) -> bool {
        self.rest -= seconds;
        let circling = self.haunt + Vec2::from_angle(scene.time() as f32 * 0.6 + self.haunt.x) * 70.0;
        let here = scene[self.node].position;
        let prey = prey.filter(|prey| self.rest <= 0.0 && prey.distance(here) < SIGHT);
        let way = prey.and_then(|prey| scene.path(here, prey - vec2(0.0, 4.0), 3.0));
        let node = &mut scene[self.node];
        node.position += (way.map(|way| way[1]).or(prey).unwrap_or(circling) - here).clamp_length_max(SPEED * seconds);
        node.opacity = if self.rest > 0.0 { 0.4 } else { 1.0 };
        let caught = prey.is_some_and(|prey| prey.distance(node.position) < REACH);
        if caught {
            self.rest = REST_SECONDS;
        }
        caught
    }
}
