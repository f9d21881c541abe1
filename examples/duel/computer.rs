//! A rival for someone who plays alone. It has the same controls as a player, and slow reactions.

use limn2d::Scene;

use crate::wizard::{Input, Wizard};

const REACTION_SECONDS: f32 = 0.3;
/// How near it likes to be before it stands and casts.
const RANGE: f32 = 100.0;

#[derive(Default)]
pub struct Computer {
    input: Input,
    until_thought: f32,
    thoughts: u32,
}

impl Computer {
    pub fn play(&mut self, scene: &Scene, own: &Wizard, rival: &Wizard, seconds: f32) -> Input {
        self.until_thought -= seconds;
        if self.until_thought > 0.0 || rival.hearts == 0 {
            return if rival.hearts == 0 { Input::default() } else { Input { jump: false, ..self.input } };
        }
        (self.until_thought, self.thoughts) = (REACTION_SECONDS, self.thoughts + 1);

        let (away, facing) = (scene[rival.node].position - scene[own.node].position, scene[own.node].scale.x);
        let (level, near, ahead) = (away.y.abs() < 20.0, away.x.abs() < RANGE, away.x * facing > 0.0);
        let blocked = self.input.run != 0.0 && own.velocity.x == 0.0;
        let run = match (level, near) {
            (true, true) if ahead && !self.thoughts.is_multiple_of(4) => 0.0,
            // Above or below the rival, it carries on to the end of the ledge.
            (false, true) if blocked => -facing,
            (false, true) => facing,
            _ => away.x.signum(),
        };
        let jump = blocked || away.y < -20.0 || self.thoughts.is_multiple_of(7);
        self.input = Input { run, jump, cast: level && ahead && away.x.abs() < 2.0 * RANGE };
        self.input
    }
}
