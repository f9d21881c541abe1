//! Walking: round obstacles, along shores, and facing the right way.

use limn2d::macroquad::prelude::*;
use limn2d::{NodeId, Result, Scene};

const SPEED: f32 = 165.0;
const FEET: Vec2 = vec2(14.0, 8.0);
/// The part of the map that can be walked on.
const LIMITS: (Vec2, Vec2) = (vec2(24.0, 60.0), vec2(1896.0, 1270.0));

pub struct Hero {
    pub node: NodeId,
    facing: &'static str,
    map: NodeId,
    /// The centre and the radii of each oval that the feet stay out of.
    obstacles: Vec<(Vec2, Vec2)>,
}

impl Hero {
    pub fn new(scene: &Scene) -> Result<Self> {
        let oval = |id| {
            let size = Vec2::from(scene.data::<(f32, f32)>(id)?);
            Ok((scene[id].position - vec2(0.0, size.y / 2.0), (size + FEET) / 2.0))
        };
        let obstacles = scene.tagged("obstacle").into_iter().map(oval).collect::<Result<_>>()?;
        Ok(Self { node: scene.find("hero")?, facing: "down", map: scene.find("wood/water")?, obstacles })
    }

    pub fn walk(&mut self, scene: &mut Scene, heading: Vec2, seconds: f32) -> Result<()> {
        let heading = heading.normalize_or_zero();
        scene[self.node].position = self.step(scene, scene[self.node].position, heading * SPEED * seconds)?;
        if heading.x.abs() > 0.5 {
            self.facing = "side";
            scene[self.node].scale.x = heading.x.signum();
        } else if heading.y != 0.0 {
            self.facing = if heading.y < 0.0 { "up" } else { "down" };
        }
        let gait = if heading == Vec2::ZERO { "idle" } else { "walk" };
        scene.animate(self.node)?.play(&format!("{gait}_{}", self.facing))
    }

    /// Where a step from `start` ends.
    pub fn step(&self, scene: &Scene, start: Vec2, motion: Vec2) -> Result<Vec2> {
        let mut goal = (start + motion).clamp(LIMITS.0, LIMITS.1);
        for &(centre, radii) in &self.obstacles {
            let offset = (goal - centre) / radii;
            if offset.length() < 1.0 {
                goal = centre + offset.normalize_or_zero() * radii;
            }
        }
        let feet = Rect::new(start.x - FEET.x / 2.0, start.y - FEET.y, FEET.x, FEET.y);
        Ok(start + scene.move_box(self.map, feet, goal - start)?.by)
    }
}
