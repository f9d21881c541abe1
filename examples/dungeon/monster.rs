//! A monster chases the hero while it can see them, and then searches where it last did.

use limn2d::macroquad::prelude::*;
use limn2d::{NodeId, Result, Scene};
use serde::Deserialize;

const SIGHT: f32 = 95.0;
const REACH: f32 = 12.0;
/// The room that it needs to get by.
const CLEARANCE: f32 = 5.0;
const KNOCKBACK: f32 = 6.0;

/// The `data` of a node tagged "monster".
#[derive(Deserialize)]
struct Stats {
    health: u32,
    speed: f32,
    gold: u32,
}

pub struct Monster {
    pub node: NodeId,
    pub sees_hero: bool,
    stats: Stats,
    /// The corners of the way to where it last saw the hero.
    route: Vec<Vec2>,
}

impl Monster {
    pub fn new(scene: &Scene, node: NodeId) -> Result<Self> {
        Ok(Self { node, sees_hero: false, stats: scene.data(node)?, route: Vec::new() })
    }

    pub fn hunt(&mut self, scene: &mut Scene, hero: Vec2, seconds: f32) -> Result<()> {
        let (here, saw_hero) = (scene[self.node].position, self.sees_hero);
        let blocks_sight = |id| !scene.has_tag(id, "creature");
        self.sees_hero = here.distance(hero) < SIGHT && scene.raycast_where(here, hero, blocks_sight).is_none();
        if self.sees_hero {
            self.route = vec![hero];
        } else if saw_hero {
            self.route = scene.path(here, hero, CLEARANCE).unwrap_or_default();
        }
        self.route.retain(|corner| corner.distance(here) > 1.0);
        let way = self.route.first().map_or(Vec2::ZERO, |&corner| corner - here);
        walk(scene, self.node, way.clamp_length_max(self.stats.speed * seconds))
    }

    pub fn can_strike(&self, scene: &Scene, hero: Vec2) -> bool {
        self.sees_hero && scene[self.node].position.distance(hero) < REACH
    }

    /// Takes a blow that comes along `direction`. Gives the gold that it drops, if that kills it.
    pub fn wound(&mut self, scene: &mut Scene, direction: Vec2) -> Result<u32> {
        self.stats.health = self.stats.health.saturating_sub(1);
        if self.stats.health == 0 {
            scene.play_at("poof", self.node)?;
            scene.despawn(self.node);
            return Ok(self.stats.gold);
        }
        scene.play_at("hit", self.node)?;
        scene.flash(self.node, WHITE, 0.25)?;
        scene.move_and_slide(self.node, direction * KNOCKBACK)?;
        Ok(0)
    }
}

/// Moves a creature, and turns it to face the way that it goes.
pub fn walk(scene: &mut Scene, creature: NodeId, step: Vec2) -> Result<()> {
    scene.move_and_slide(creature, step)?;
    if step.x != 0.0 {
        scene[creature].scale.x = step.x.signum();
    }
    scene.animate(creature)?.play(if step == Vec2::ZERO { "idle" } else { "walk" })
}
