//! The rules of a level: walking, throwing, fighting and finding things.

use limn2d::macroquad::prelude::*;
use limn2d::{Controls, NodeId, Result, Scene};
use serde::Deserialize;

use crate::monster::{Monster, walk};

pub const FULL_HEALTH: u32 = 5;
/// In world units a second.
const WALK_SPEED: f32 = 72.0;
const EMBER_SPEED: f32 = 190.0;
const SECONDS_BETWEEN_THROWS: f32 = 0.35;
const SECONDS_BETWEEN_WOUNDS: f32 = 1.0;
const CROWN_GOLD: u32 = 500;

/// What the hero takes from level to level.
pub struct Hero {
    pub health: u32,
    pub gold: u32,
    pub potions: u32,
    pub keys: u32,
}

impl Default for Hero {
    fn default() -> Self {
        Self { health: FULL_HEALTH, gold: 0, potions: 0, keys: 0 }
    }
}

impl Hero {
    /// Gives whether there was a potion, and a wound for it to heal.
    pub fn drink(&mut self) -> bool {
        let can_drink = self.potions > 0 && self.health < FULL_HEALTH;
        if can_drink {
            self.potions -= 1;
            self.health = FULL_HEALTH;
        }
        can_drink
    }
}

/// The `data` of a node tagged "loot".
#[derive(Deserialize)]
enum Loot {
    Gold(u32),
    Potion,
    Key,
    Crown,
}

/// The `data` of a node tagged "speaker".
#[derive(Deserialize)]
pub struct Speech {
    pub name: String,
    pub lines: Vec<String>,
}

/// What interrupts play.
pub enum Event {
    Speech(Speech),
    /// With the path of the next level.
    Stairs(String),
    Won,
    Died,
}

pub struct Level {
    /// The hero's node.
    pub node: NodeId,
    /// The outlined monster, at which embers fly.
    pub target: Option<NodeId>,
    monsters: Vec<Monster>,
    /// Each with its velocity.
    embers: Vec<(NodeId, Vec2)>,
    facing: Vec2,
    until_throw: f32,
    until_wound: f32,
}

impl Level {
    pub fn new(scene: &Scene) -> Result<Self> {
        Ok(Self {
            node: scene.find("hero")?,
            target: None,
            monsters: scene.tagged("monster").into_iter().map(|id| Monster::new(scene, id)).collect::<Result<_>>()?,
            embers: Vec::new(),
            facing: Vec2::X,
            until_throw: 0.0,
            until_wound: 0.0,
        })
    }

    pub fn update(
        &mut self,
        scene: &mut Scene,
        controls: &Controls,
        hero: &mut Hero,
        seconds: f32,
    ) -> Result<Option<Event>> {
        let heading = controls.vector("walk")?;
        self.facing = heading.normalize_or(self.facing);
        walk(scene, self.node, heading * WALK_SPEED * seconds)?;
        let here = scene[self.node].position;
        for monster in &mut self.monsters {
            monster.hunt(scene, here, seconds)?;
        }
        let seen = self.monsters.iter().filter(|monster| monster.sees_hero).map(|monster| monster.node);
        let nearest = seen.min_by_key(|&id| scene[id].position.distance(here) as u32);
        scene.move_outline(&mut self.target, nearest);

        self.until_throw -= seconds;
        if controls.held("throw")? && self.until_throw <= 0.0 {
            self.throw(scene)?;
        }
        self.move_embers(scene, hero, seconds)?;

        self.until_wound -= seconds;
        if self.until_wound <= 0.0 && self.monsters.iter().any(|monster| monster.can_strike(scene, here)) {
            self.until_wound = SECONDS_BETWEEN_WOUNDS;
            hero.health -= 1;
            scene.flash(self.node, RED, SECONDS_BETWEEN_WOUNDS / 2.0)?;
            scene.camera_mut("world")?.shake(8.0, 0.3);
            scene.play("hurt")?;
        }
        if hero.health == 0 { Ok(Some(Event::Died)) } else { self.touch_things(scene, hero) }
    }

    fn throw(&mut self, scene: &mut Scene) -> Result<()> {
        let here = scene[self.node].position;
        let aim = self.target.map_or(self.facing, |target| (scene[target].position - here).normalize_or(self.facing));
        self.embers.push((scene.spawn_prefab("ember", scene.parent(self.node), here)?, aim * EMBER_SPEED));
        self.delay_throw();
        scene.play("throw")
    }

    pub fn delay_throw(&mut self) {
        self.until_throw = SECONDS_BETWEEN_THROWS;
    }

    fn move_embers(&mut self, scene: &mut Scene, hero: &mut Hero, seconds: f32) -> Result<()> {
        for &(ember, velocity) in &self.embers {
            let Some(hit) = scene.move_and_slide(ember, velocity * seconds)?.hits.first().copied() else { continue };
            scene.despawn(ember);
            sparkle(scene, hit.point)?;
            if let Some(monster) = self.monsters.iter_mut().find(|monster| monster.node == hit.node) {
                hero.gold += monster.wound(scene, velocity.normalize())?;
            }
        }
        self.embers.retain(|&(ember, _)| scene.get(ember).is_some());
        self.monsters.retain(|monster| scene.get(monster.node).is_some());
        Ok(())
    }

    fn touch_things(&self, scene: &mut Scene, hero: &mut Hero) -> Result<Option<Event>> {
        let mut event = None;
        for crossing in scene.sense().into_iter().filter(|crossing| crossing.entered && crossing.body == self.node) {
            let thing = crossing.sensor;
            if scene.has_tag(thing, "loot") {
                match scene.data(thing)? {
                    Loot::Gold(gold) => hero.gold += gold,
                    Loot::Potion => hero.potions += 1,
                    Loot::Key => hero.keys += 1,
                    Loot::Crown => (hero.gold, event) = (hero.gold + CROWN_GOLD, Some(Event::Won)),
                }
                scene.play_at("pick", thing)?;
                scene.despawn(thing);
            } else if let Some(gate) = scene.parent(thing).filter(|_| scene.has_tag(thing, "lock") && hero.keys > 0) {
                hero.keys -= 1;
                sparkle(scene, scene[gate].position)?;
                scene.play("chime")?;
                scene.despawn(gate);
            } else if scene.has_tag(thing, "speaker") {
                event = Some(Event::Speech(scene.data(thing)?));
            } else if scene.has_tag(thing, "stairs") {
                event = Some(Event::Stairs(scene.data(thing)?));
            }
        }
        Ok(event)
    }
}

fn sparkle(scene: &mut Scene, ground: Vec2) -> Result<()> {
    let sparks = scene.spawn_prefab("sparks", None, ground - vec2(0.0, 7.0))?;
    scene.despawn_after(sparks, 0.5);
    Ok(())
}
