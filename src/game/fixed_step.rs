//! Runs a game's rules at a fixed rate, and places nodes between the last two steps for drawing.

use macroquad::math::Vec2;

use crate::error::Result;
use crate::scene::{Node, NodeId, Scene};

/// After a longer frame the game falls behind, since catching up would make the next frame long too.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

/// A clock that makes a game play the same at any frame rate, and still move smoothly.
///
/// ```
/// # let mut scene = limn2d::Scene::default();
/// # let ball = scene.spawn(limn2d::Node::default());
/// let mut clock = limn2d::FixedStep::per_second(10.0);
/// clock.run(&mut scene, 0.25, |scene, seconds| {
///     scene[ball].position.x += 100.0 * seconds;
///     Ok(())
/// })?;
/// // Two steps have run, and half of the next is gone, so the ball shows half way through the second.
/// assert!((scene[ball].position.x - 15.0).abs() < 0.001);
/// # Ok::<(), limn2d::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    /// A node that moves farther than this in one step has been put somewhere else, and is not shown on the way.
    pub teleport_distance: f32,
    seconds: f32,
    /// The time that has passed and has not been stepped through.
    owed: f32,
    /// The nodes that the last step moved.
    moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    node: NodeId,
    from: Pose,
    to: Pose,
    shown: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    position: Vec2,
    rotation: f32,
}

impl Pose {
    fn of(node: &Node) -> Self {
        Self { position: node.position, rotation: node.rotation }
    }

    /// Turns the short way round.
    fn towards(self, to: Self, fraction: f32) -> Self {
        let turn = (to.rotation - self.rotation + 180.0).rem_euclid(360.0) - 180.0;
        let position = self.position + (to.position - self.position) * fraction;
        Self { position, rotation: self.rotation + turn * fraction }
    }
}

impl Default for FixedStep {
    fn default() -> Self {
        Self::per_second(60.0)
    }
}

impl FixedStep {
    /// A clock with this many steps in a second, from 1 to 10,000. The default has 60.
    pub fn per_second(steps: f32) -> Self {
        let steps = if steps >= 1.0 { steps.min(10_000.0) } else { 1.0 };
        Self { teleport_distance: 100.0, seconds: steps.recip(), owed: 0.0, moves: Vec::new() }
    }

    /// Calls `step` once for each step that a frame of `seconds` makes due, with the length of a step.
    ///
    /// Inside `step`, nodes are where the rules left them. Afterwards, those that moved or turned are up to a step
    /// behind, ready for [`Scene::update`] and drawing.
    pub fn run(
        &mut self,
        scene: &mut Scene,
        seconds: f32,
        mut step: impl FnMut(&mut Scene, f32) -> Result<()>,
    ) -> Result<()> {
        self.restore(scene);
        self.owed += if seconds > 0.0 { seconds.min(LONGEST_FRAME_SECONDS) } else { 0.0 };
        while self.owed >= self.seconds {
            self.owed -= self.seconds;
            self.moves.clear();
            if self.owed < self.seconds {
                self.moves.extend(scene.nodes().map(|node| {
                    let pose = Pose::of(&scene[node]);
                    Move { node, from: pose, to: pose, shown: pose }
                }));
            }
            step(scene, self.seconds).inspect_err(|_| self.moves.clear())?;
            self.moves.retain_mut(|one| {
                one.to = scene.get(one.node).map_or(one.from, Pose::of);
                one.to != one.from && one.to.position.distance(one.from.position) <= self.teleport_distance
            });
        }
        for one in &mut self.moves {
            one.shown = one.from.towards(one.to, self.owed / self.seconds);
            scene[one.node].position = one.shown.position;
            scene[one.node].rotation = one.shown.rotation;
        }
        Ok(())
    }

    /// Puts nodes back where the last step left them, but for what a tween, a reload or the game has set since.
    fn restore(&mut self, scene: &mut Scene) {
        self.moves.retain_mut(|Move { node, from, to, shown }| {
            let Some(node) = scene.get_mut(*node) else { return false };
            if node.position != shown.position {
                (from.position, to.position) = (node.position, node.position);
            }
            if node.rotation != shown.rotation {
                (from.rotation, to.rotation) = (node.rotation, node.rotation);
            }
            node.position = to.position;
            node.rotation = to.rotation;
            true
        });
    }
}
