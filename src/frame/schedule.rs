//! Orders a frame's commands so that each target is drawn before anything shows it.

use std::ops::Range;

use super::plan::{Command, Plan, TextureId};

#[derive(Default)]
pub(crate) struct Schedule {
    /// The targets that are not yet in the order, with the commands that draw each.
    waiting: Vec<(TextureId, Range<usize>)>,
}

impl Schedule {
    pub fn add_target(&mut self, target: TextureId, commands: Range<usize>) {
        self.waiting.push((target, commands));
    }

    /// The commands from `start` on draw the output. A target that nothing shows is left undrawn.
    pub fn finish(&mut self, start: usize, plan: &mut Plan) {
        self.add_after_its_inputs(start..plan.commands.len(), plan);
        self.waiting.clear();
    }

    /// Targets that show each other, which only code can set up, see each other's last frame.
    fn add_after_its_inputs(&mut self, commands: Range<usize>, plan: &mut Plan) {
        let shows = |plan: &Plan, target: TextureId| {
            plan.commands[commands.clone()]
                .iter()
                .any(|command| matches!(command, Command::Draw(draw) if draw.pen.samplers.contains(&target)))
        };
        while let Some(input) = self.waiting.iter().position(|(target, _)| shows(plan, *target)) {
            let (_, commands) = self.waiting.swap_remove(input);
            self.add_after_its_inputs(commands, plan);
        }
        plan.schedule.push(commands);
    }
}
