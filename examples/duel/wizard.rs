//! One player's wizard: running, jumping and being hit.

use limn2d::macroquad::prelude::*;
use limn2d::{NodeId, Result, Scene};

pub const HEARTS: usize = 5;
const BODY: Vec2 = vec2(10.0, 20.0);
const RUN_SPEED: f32 = 110.0;
const ACCELERATION: f32 = 900.0;
const JUMP_SPEED: f32 = 250.0;
const GRAVITY: f32 = 720.0;
const RELOAD_SECONDS: f32 = 0.6;
const SHIELD_SECONDS: f32 = 1.2;

/// What a player is doing this frame.
#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From -1 for left to 1 for right.
    pub run: f32,
    pub jump: bool,
    pub cast: bool,
}

pub struct Wizard {
    /// Of its node and of its camera.
    pub name: &'static str,
    pub node: NodeId,
    pub color: Color,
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
        let node = scene.find(name)?;
        let color = Color::from_hex(scene.data(node)?);
        Ok(Self { name, node, color, hearts: HEARTS, velocity: Vec2::ZERO, jumps_left: 0, reload: 0.0, shield: 0.0 })
    }

    /// Returns whether it casts a bolt.
    pub fn update(&mut self, scene: &mut Scene, input: Input, seconds: f32) -> Result<bool> {
        let grounded = self.run_and_jump(scene, input, seconds)?;
        let casts = input.cast && self.reload <= 0.0;
        self.reload = if casts { RELOAD_SECONDS } else { self.reload - seconds };
        self.shield -= seconds;

        let node = &mut scene[self.node];
        node.opacity = if self.shield > 0.0 && self.shield % 0.2 < 0.1 { 0.3 } else { 1.0 };
        if input.run != 0.0 {
            node.scale.x = input.run.signum();
        }
        scene.animate(self.node)?.play(match grounded {
            _ if self.reload > RELOAD_SECONDS - 0.15 => "cast",
            false => "jump",
            true if input.run != 0.0 => "run",
            true => "idle",
        })?;
        Ok(casts)
    }

    /// Returns whether it stands on something.
    fn run_and_jump(&mut self, scene: &mut Scene, input: Input, seconds: f32) -> Result<bool> {
        let most = ACCELERATION * seconds;
        self.velocity.x += (input.run * RUN_SPEED - self.velocity.x).clamp(-most, most);
        if input.jump && self.jumps_left > 0 {
            (self.velocity.y, self.jumps_left) = (-JUMP_SPEED, self.jumps_left - 1);
        }
        // Half of the frame's pull counts, so that a jump is as high at any frame rate.
        let motion = (self.velocity + Vec2::Y * GRAVITY * seconds / 2.0) * seconds;
        self.velocity.y += GRAVITY * seconds;

        let feet = scene[self.node].position;
        let body = Rect::new(feet.x - BODY.x / 2.0, feet.y - BODY.y, BODY.x, BODY.y);
        let moved = scene.move_box(scene.find("walls")?, body, motion)?;
        scene[self.node].position += moved.by;
        self.velocity = Vec2::select(BVec2::new(moved.hit_x, moved.hit_y), Vec2::ZERO, self.velocity);
        let grounded = moved.hit_y && motion.y > 0.0;
        if grounded {
            self.jumps_left = 2;
        }
        Ok(grounded)
    }

    /// Takes a bolt that was flying in `direction`, unless it has just taken one.
    pub fn hurt(&mut self, scene: &mut Scene, direction: f32) -> Result<()> {
        if self.shield <= 0.0 {
            (self.hearts, self.shield) = (self.hearts - 1, SHIELD_SECONDS);
            self.velocity = vec2(direction * 220.0, -140.0);
            scene.camera_mut(self.name)?.shake(5.0, 0.35);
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
        compass.position = feet - Vec2::Y * BODY.y / 2.0;
        compass.rotation = away.to_angle().to_degrees();
        compass.visible = away.length() > 120.0;
        Ok(())
    }
}
