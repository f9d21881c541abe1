//! The rules. They see each player only as an [`Input`], so they run without a window.

use limn2d::macroquad::prelude::*;
use limn2d::{Ease, NodeId, Result, Scene, Tween};

use crate::wizard::{HEARTS, Input, Wizard};

const BOLT_SPEED: f32 = 210.0;
/// Where a bolt leaves a wizard who faces right, from the feet.
const WAND: Vec2 = vec2(4.0, -9.0);
const GEM_SECONDS: f32 = 12.0;

struct Bolt {
    node: NodeId,
    /// Into [`Game::wizards`].
    caster: usize,
}

pub struct Game {
    pub wizards: [Wizard; 2],
    pub winner: Option<&'static str>,
    bolts: Vec<Bolt>,
    gem: Option<NodeId>,
    gems_taken: usize,
    until_gem: f32,
}

impl Game {
    pub fn new(scene: &Scene) -> Result<Self> {
        let wizards = [Wizard::new(scene, "red")?, Wizard::new(scene, "blue")?];
        Ok(Self { wizards, winner: None, bolts: Vec::new(), gem: None, gems_taken: 0, until_gem: GEM_SECONDS })
    }

    pub fn update(&mut self, scene: &mut Scene, inputs: [Input; 2], seconds: f32) -> Result<()> {
        for (index, wizard) in self.wizards.iter_mut().enumerate() {
            let input = if wizard.hearts > 0 { inputs[index] } else { Input::default() };
            if wizard.update(scene, input, seconds)? {
                self.bolts.push(Bolt { node: cast(scene, wizard)?, caster: index });
            }
        }
        self.fly_bolts(scene, seconds)?;
        self.offer_gem(scene, seconds)?;
        let [red, blue] = &self.wizards;
        red.show(scene, blue)?;
        blue.show(scene, red)
    }

    /// A bolt ends at a wall, at the rival, or at one of the rival's bolts.
    fn fly_bolts(&mut self, scene: &mut Scene, seconds: f32) -> Result<()> {
        let (walls, mut spent) = (scene.find("walls")?, Vec::new());
        for &Bolt { node, caster } in &self.bolts {
            let (at, direction) = (scene[node].position, scene[node].scale.x);
            let core = Rect::new(at.x - 1.0, at.y - 1.0, 2.0, 2.0);
            let moved = scene.move_box(walls, core, Vec2::X * direction * BOLT_SPEED * seconds)?;
            scene[node].position += moved.by;

            let rival = &mut self.wizards[1 - caster];
            let strikes = self.winner.is_none() && scene.overlaps(node, rival.node);
            if strikes {
                rival.hurt(scene, direction)?;
                if rival.hearts == 0 {
                    self.winner = Some(self.wizards[caster].name);
                    crown(scene, &self.wizards[caster], &self.wizards[1 - caster])?;
                }
            }
            let parried = self.bolts.iter().any(|other| other.caster != caster && scene.overlaps(node, other.node));
            if moved.hit_x || strikes || parried {
                spent.push(node);
            }
        }
        for Bolt { node, caster } in self.bolts.extract_if(.., |bolt| spent.contains(&bolt.node)) {
            burst(scene, node, self.wizards[caster].color)?;
        }
        Ok(())
    }

    /// Gems appear on each of the map's perches in turn.
    fn offer_gem(&mut self, scene: &mut Scene, seconds: f32) -> Result<()> {
        let Some(gem) = self.gem else {
            self.until_gem -= seconds;
            if self.until_gem <= 0.0 {
                let perches = scene.tagged("perch");
                self.gem = Some(scene.spawn_prefab("gem", perches[self.gems_taken % perches.len()], Vec2::ZERO)?);
            }
            return Ok(());
        };
        if let Some(taker) =
            self.wizards.iter_mut().find(|wizard| wizard.hearts > 0 && scene.overlaps(gem, wizard.node))
        {
            taker.hearts = HEARTS.min(taker.hearts + 1);
            (self.gem, self.gems_taken, self.until_gem) = (None, self.gems_taken + 1, GEM_SECONDS);
            burst(scene, gem, GREEN)?;
        }
        Ok(())
    }
}

fn cast(scene: &mut Scene, wizard: &Wizard) -> Result<NodeId> {
    let facing = scene[wizard.node].scale;
    let bolt = scene.spawn_prefab("bolt", None, scene[wizard.node].position + WAND * facing)?;
    scene[bolt].scale = facing;
    scene[bolt].set_tint(wizard.color);
    Ok(bolt)
}

/// Turns a node into sparks.
fn burst(scene: &mut Scene, node: NodeId, color: Color) -> Result<()> {
    let sparks = scene.spawn_prefab("sparks", None, scene.world_position(node).unwrap_or_default())?;
    scene[sparks].set_tint(color);
    scene.despawn_after(sparks, 0.6);
    scene.despawn(node);
    Ok(())
}

fn crown(scene: &mut Scene, winner: &Wizard, loser: &Wizard) -> Result<()> {
    // It topples about its heel.
    if let Some(sprite) = &mut scene[loser.node].sprite {
        sprite.anchor = Some(vec2(0.2, 1.0));
    }
    scene.tween(loser.node, Tween::over(0.5).rotation(-90.0 * scene[loser.node].scale.x).ease(Ease::BounceOut))?;
    let verdict = scene.node_mut("verdict")?;
    verdict.set_text(format!("{} WINS", winner.name.to_uppercase()));
    verdict.set_tint(winner.color);
    scene.tween(scene.find("ending")?, Tween::over(0.8).position(vec2(240.0, 70.0)).ease(Ease::BounceOut))
}
