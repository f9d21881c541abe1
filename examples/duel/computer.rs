//! Stands in for a player who is away. It has the same moves, and slow reactions.

use limn2d::Scene;
use limn2d::macroquad::math::Vec2;

use crate::wizard::{Moves, Wizard};

const REACTION_SECONDS: f32 = 0.3;
/// How near it likes to be before it stands and casts.
const RANGE: f32 = 100.0;

#[derive(Default)]
pub struct Computer {
    moves: Moves,
    until_thought: f32,
    thoughts: u32,
}

impl Computer {
    pub fn play(&mut self, scene: &Scene, own: &Wizard, rival: &Wizard, seconds: f32) -> Moves {
        self.until_thought -= seconds;
        if self.until_thought > 0.0 || rival.hearts == 0 {
            return if rival.hearts == 0 { Moves::default() } else { Moves { jump: false, ..self.moves } };
        }
        (self.until_thought, self.thoughts) = (REACTION_SECONDS, self.thoughts + 1);

        let (away, facing) = (scene[rival.node].position - scene[own.node].position, scene[own.node].scale.x);
        let (level, near, ahead) = (away.y.abs() < 20.0, away.x.abs() < RANGE, away.x * facing > 0.0);
        let blocked = self.moves.run != 0.0 && own.velocity.x == 0.0;
        let run = match (level, near) {
            (true, true) if ahead && !self.thoughts.is_multiple_of(4) => 0.0,
            // Above or below the rival, it carries on to the end of the ledge.
            (false, true) if blocked => -facing,
            (false, true) => facing,
            _ => away.x.signum(),
        };
        let jump = blocked || away.y < -20.0 || self.thoughts.is_multiple_of(7);
        let aim = scene.raycast(own.wand(scene), own.wand(scene) + Vec2::X * facing * 2.0 * RANGE);
        self.moves = Moves { run, jump, cast: aim.is_some_and(|hit| hit.node == rival.node) };
        self.moves
    }
}
