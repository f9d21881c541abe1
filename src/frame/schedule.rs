//! Orders a frame's commands so that each target is drawn before anything shows it, and no thread waits for long.

use std::ops::Range;

use super::plan::{Command, Plan, Surface, TextureId};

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

/// Where the picture that comes next will start, with the commands that have just begun and cleared its surface.
pub(super) fn start_of_picture(plan: &Plan) -> usize {
    let last = plan.commands.iter().rposition(|command| !matches!(command, Command::Clear(..))).unwrap_or(0);
    last + usize::from(matches!(plan.commands.get(last), Some(Command::Draw(_))))
}

/// Moves a picture on `surface` after the offscreen passes that follow it. A software renderer then shades it in one go
/// with its ring, and not on fewer cores while this thread is still busy.
pub(super) fn put_off(picture: Range<usize>, surface: Surface, plan: &mut Plan) {
    let resumes = |command: &Command| matches!(command, Command::Begin(begun) if *begun == surface);
    if let Some(offscreen) = plan.commands[picture.end..].iter().position(resumes) {
        plan.commands[picture.start..=picture.end + offscreen].rotate_left(picture.len());
    }
}
