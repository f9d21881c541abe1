//! Pausing: the scene's clock stops, and one subtree may go on ageing.

use std::mem::take;

use super::{NodeId, Scene, Tree};

impl Scene {
    /// Stops the scene's clock, and with it animations, tweens, particles, flashes, despawn timers and cameras. The
    /// subtree of `except`, such as a pause menu, runs on. This is not saved.
    pub fn pause(&mut self, except: impl Into<Option<NodeId>>) {
        self.tree.pauses += u32::from(!self.is_paused());
        self.tree.pause = Some(Pause { except: except.into() });
    }

    /// Undoes [`Self::pause`]. The world carries on from where it stopped.
    pub fn resume(&mut self) {
        self.tree.pause = None;
    }

    /// Whether [`Self::pause`] is in force.
    pub fn is_paused(&self) -> bool {
        self.tree.pause.is_some()
    }

    /// Lets `seconds` pass for whatever is not paused, and gives the seconds that pass for the world.
    pub(super) fn advance_clock(&mut self, seconds: f32) -> f32 {
        let Some(Pause { except }) = self.tree.pause else {
            self.tree.time += f64::from(seconds);
            return seconds;
        };
        if let Some(top) = except {
            self.tree.advance_subtree(top, seconds.into());
        }
        0.0
    }
}

impl Tree {
    /// Lets time pass for one subtree. The clock stands still, so each time that is measured against it moves back.
    fn advance_subtree(&mut self, top: NodeId, seconds: f64) {
        self.move_births(top, -seconds);
        let (mut despawns, mut flashes) = (take(&mut self.pending_despawns), take(&mut self.flashes));
        let despawn_times = despawns.iter_mut().map(|(time, id)| (*id, time));
        let flash_ends = flashes.iter_mut().map(|(id, flash)| (*id, &mut flash.end));
        for (id, time) in despawn_times.chain(flash_ends) {
            if self.is_within(id, top) {
                *time -= seconds;
            }
        }
        self.pending_despawns = despawns;
        self.flashes = flashes;
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pause {
    except: Option<NodeId>,
}
