//! One player's wizard: running, jumping, casting and being hit.

use limn2d::macroquad::prelude::*;
use limn2d::{Controls, NodeId, Result, Scene};

pub const HEARTS: usize = 5;
const RUN_SPEED: f32 = 110.0;
const ACCELERATION: f32 = 900.0;
const JUMP_SPEED: f32 = 256.0;
const GRAVITY: f32 = 720.0;
const RELOAD_SECONDS: f32 = 0.6;
const SHIELD_SECONDS: f32 = 1.2;

/// What a player, or the computer, does in one step.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Moves {
    /// From -1 for left to 1 for right.
    pub run: f32,
    pub jump: bool,
    pub cast: bool,
}

impl Moves {
    pub fn of(player: usize, controls: &Controls) -> Result<Self> {
        let action = |name| controls.of(player, name);
        Ok(Self { run: action("run")?.vector.x, jump: action("jump")?.pressed, cast: action("cast")?.held })
    }
}

#[derive(Default)]
pub struct Wizard {
    /// Of its node and of its camera.
    pub name: &'static str,
    pub node: NodeId,
    pub hearts: usize,
    pub velocity: Vec2,
    jumps_left: u32,
    /// The seconds until it can cast again.
    reload: f32,
    /// The seconds until it can be hurt again.
    shield: f32,
}

impl Wizard {
    pub fn new(scene: &Scene, name: &'static str) -> Result<Self> {
        Ok(Self { name, node: scene.find(name)?, hearts: HEARTS, ..Self::default() })
    }

    pub fn update(&mut self, scene: &mut Scene, moves: Moves, seconds: f32) -> Result<()> {
        let most = ACCELERATION * seconds;
        self.velocity += vec2((moves.run * RUN_SPEED - self.velocity.x).clamp(-most, most), GRAVITY * seconds);
        if moves.jump && self.jumps_left > 0 {
            (self.velocity.y, self.jumps_left) = (-JUMP_SPEED, self.jumps_left - 1);
            scene.play_at("jump", self.node)?;
        }
        let slide = scene.move_and_slide(self.node, self.velocity * seconds)?;
        self.velocity = slide.clip(self.velocity);
        self.jumps_left = if slide.on_floor { 2 } else { self.jumps_left };
        if moves.run != 0.0 {
            scene[self.node].scale.x = moves.run.signum();
        }

        self.reload -= seconds;
        if moves.cast && self.reload <= 0.0 {
            self.reload = RELOAD_SECONDS;
            let bolt = scene.spawn_prefab(&format!("{} bolt", self.name), None, self.wand(scene))?;
            scene[bolt].scale = scene[self.node].scale;
            scene.play_at("cast", self.node)?;
        }
        self.shield -= seconds;
        scene[self.node].opacity = if self.shield > 0.0 && self.shield % 0.2 < 0.1 { 0.3 } else { 1.0 };
        scene.animate(self.node)?.play(match slide.on_floor {
            _ if self.reload > RELOAD_SECONDS - 0.15 => "cast",
            false => "jump",
            true if moves.run != 0.0 => "run",
            true => "idle",
        })
    }

    pub fn wand(&self, scene: &Scene) -> Vec2 {
        scene[self.node].position + vec2(2.0, -9.0) * scene[self.node].scale
    }

    /// Takes a bolt that was flying in `direction`, unless it has just taken one.
    pub fn hurt(&mut self, scene: &mut Scene, direction: f32) -> Result<()> {
        if self.shield <= 0.0 {
            (self.hearts, self.shield) = (self.hearts - 1, SHIELD_SECONDS);
            self.velocity = vec2(direction * 220.0, -140.0);
            scene.camera_mut(self.name)?.shake(5.0, 0.35);
            scene.play_at("hit", self.node)?;
        }
        Ok(())
    }

    /// Brings its hearts and its compass up to date.
    pub fn show(&self, scene: &mut Scene, rival: &Self) -> Result<()> {
        let hearts: Vec<_> = scene.children(scene.find(&format!("{} hearts", self.name))?).collect();
        for (index, heart) in hearts.into_iter().enumerate() {
            scene.animate(heart)?.show(usize::from(index >= self.hearts))?;
        }
        let (feet, away) = (scene[self.node].position, scene[rival.node].position - scene[self.node].position);
        let compass = scene.node_mut(&format!("{} compass", self.name))?;
        compass.position = feet - vec2(0.0, 10.0);
        compass.rotation = away.to_angle().to_degrees();
        compass.visible = away.length() > 120.0;
        Ok(())
    }
}
