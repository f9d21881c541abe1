//! Pausing: the scene's clock stops, and one subtree may go on ageing.

use super::{NodeId, Scene};

impl Scene {
    /// Stops the scene's clock, and with it animations, tweens, particles, despawn timers and cameras. The subtree of
    /// `except`, such as a pause menu, runs on. This is not saved.
    pub fn pause(&mut self, except: impl Into<Option<NodeId>>) {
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
            // An age is the clock less a time of birth, so with the clock stopped the birth moves back.
            self.tree.move_births(top, -f64::from(seconds));
            let mut despawns = std::mem::take(&mut self.tree.pending_despawns);
            for (time, _) in despawns.iter_mut().filter(|(_, id)| self.is_within(*id, top)) {
                *time -= f64::from(seconds);
            }
            self.tree.pending_despawns = despawns;
        }
        0.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pause {
    except: Option<NodeId>,
}
