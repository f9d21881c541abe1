//! The rules. They need no window.

use limn2d::macroquad::prelude::*;
use limn2d::{Controls, Ease, NodeId, Result, Scene, Tween};

use crate::computer::Computer;
use crate::wizard::{HEARTS, Moves, Wizard};

const BOLT_SPEED: f32 = 210.0;
const GEM_SECONDS: f64 = 12.0;
/// How long Blue's player can keep still before the computer takes over.
pub const AWAY_SECONDS: f64 = 10.0;

#[derive(Default)]
pub struct Game {
    pub wizards: [Wizard; 2],
    pub winner: Option<&'static str>,
    start: Scene,
    computer: Computer,
    /// When each player last did something.
    last_moved: [Option<f64>; 2],
    gems_taken: usize,
    last_gem_taken: f64,
}

impl Game {
    pub fn new(scene: &Scene) -> Result<Self> {
        let wizards = [Wizard::new(scene, "red")?, Wizard::new(scene, "blue")?];
        Ok(Self { wizards, start: scene.clone(), ..Self::default() })
    }

    pub fn update(&mut self, scene: &mut Scene, controls: &Controls, seconds: f32) -> Result<()> {
        if self.winner.is_some() && !scene.is_tweening(scene.find("ending")?) && controls.pressed("rematch")? {
            *scene = self.start.clone();
            *self = Self::new(scene)?;
        }
        let mut moves = [Moves::of(0, controls)?, Moves::of(1, controls)?];
        for player in (0..2).filter(|&player| moves[player] != Moves::default()) {
            self.last_moved[player] = Some(scene.time());
        }
        let blue_is_away = self.last_moved[1].is_none_or(|time| scene.time() > time + AWAY_SECONDS);
        if blue_is_away && self.last_moved[0].is_some() {
            moves[1] = self.computer.play(scene, &self.wizards[1], &self.wizards[0], seconds);
        }
        scene.node_mut("invitation")?.visible = blue_is_away;
        scene.node_mut("blue hint")?.visible = !blue_is_away;
        for (wizard, moves) in self.wizards.iter_mut().zip(moves) {
            wizard.update(scene, if wizard.hearts > 0 { moves } else { Moves::default() }, seconds)?;
        }
        self.fly_bolts(scene, seconds)?;
        self.offer_gem(scene)?;
        let [red, blue] = &self.wizards;
        red.show(scene, blue)?;
        blue.show(scene, red)
    }

    /// A bolt ends at a wall, at the rival, or at one of the rival's bolts.
    fn fly_bolts(&mut self, scene: &mut Scene, seconds: f32) -> Result<()> {
        let mut spent = Vec::new();
        for bolt in scene.tagged("bolt") {
            let (direction, mut met) = (scene[bolt].scale.x, scene.overlapping_bodies(bolt));
            met.retain(|&other| !scene.has_tag(other, "gem"));
            let flight = scene.move_and_slide(bolt, Vec2::X * direction * BOLT_SPEED * seconds)?;
            met.extend(flight.hits.iter().map(|hit| hit.node));
            spent.extend(met.first().map(|_| bolt));
            if let Some(victim) = (0..2).find(|&index| self.winner.is_none() && met.contains(&self.wizards[index].node))
            {
                self.wizards[victim].hurt(scene, direction)?;
                if self.wizards[victim].hearts == 0 {
                    self.crown(scene, 1 - victim, scene[bolt].tint().unwrap_or(WHITE))?;
                }
            }
        }
        spent.into_iter().try_for_each(|bolt| burst(scene, bolt, scene[bolt].tint().unwrap_or(WHITE)))
    }

    /// Gems appear on each of the map's perches in turn.
    fn offer_gem(&mut self, scene: &mut Scene) -> Result<()> {
        if scene.tagged("gem").is_empty() && scene.time() > self.last_gem_taken + GEM_SECONDS {
            let perches = scene.tagged("perch");
            scene.spawn_prefab("gem", perches[self.gems_taken % perches.len()], Vec2::ZERO)?;
        }
        for crossing in scene.sense() {
            let taker = self.wizards.iter_mut().find(|wizard| wizard.node == crossing.body && wizard.hearts > 0);
            if let Some(taker) = taker.filter(|_| scene.has_tag(crossing.sensor, "gem")) {
                taker.hearts = HEARTS.min(taker.hearts + 1);
                (self.gems_taken, self.last_gem_taken) = (self.gems_taken + 1, scene.time());
                scene.play_at("gem", taker.node)?;
                burst(scene, crossing.sensor, GREEN)?;
            }
        }
        Ok(())
    }

    fn crown(&mut self, scene: &mut Scene, winner: usize, color: Color) -> Result<()> {
        let (name, loser) = (self.wizards[winner].name, self.wizards[1 - winner].node);
        self.winner = Some(name);
        scene.tween(loser, Tween::over(0.5).scale(scene[loser].scale * vec2(1.3, 0.3)).ease(Ease::BounceOut))?;
        let verdict = scene.node_mut("verdict")?;
        verdict.set_text(format!("{} WINS", name.to_uppercase()));
        verdict.set_tint(color);
        scene.play("win")?;
        scene.tween(scene.find("ending")?, Tween::over(1.2).position(vec2(240.0, 70.0)).ease(Ease::BounceOut))
    }
}

/// Turns a node into sparks.
fn burst(scene: &mut Scene, node: NodeId, color: Color) -> Result<()> {
    let sparks = scene.spawn_prefab("sparks", None, scene.world_position(node).unwrap_or_default())?;
    scene[sparks].set_tint(color);
    scene.despawn_after(sparks, 0.6);
    scene.despawn(node);
    Ok(())
}
