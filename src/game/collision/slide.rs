//! Moves a body as far as it can go: along walls, up and down slopes and steps, and with the platform under it.

use macroquad::math::{Affine2, Vec2, vec2};

use super::Hit;
use super::convex::{self, Convex, Overlap, Parts};
use super::index::{Index, Kind, Solid};
use super::sweep::{Contact, Sweep, skin};
use crate::error::{Error, Result, Traced};
use crate::scene::{Body, NodeId, Scene};

/// The most surfaces that one move slides along.
const MOST_SLIDES: usize = 8;
/// The most pushes that free a body from what overlaps it.
const MOST_PUSHES: usize = 4;
/// The steepest floor of a body that has no `slope`, in degrees.
const DEFAULT_SLOPE: f32 = 45.0;

/// What a body met as it moved. From [`Scene::move_and_slide`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slide {
    /// How far it went, in the world.
    pub by: Vec2,
    /// What it met, in order.
    pub hits: Vec<Hit>,
    /// Whether it came down on, or walks on, a surface no steeper than its `slope`, or than 45° if it has none.
    pub on_floor: bool,
    /// Whether it met such a surface above it.
    pub on_ceiling: bool,
    /// Whether it met a steeper one.
    pub on_wall: bool,
    /// Whether the body has a `slope`.
    walks: bool,
}

impl Slide {
    /// `velocity`, less what goes into the floor, the ceiling and the walls that were met.
    pub fn clip(&self, mut velocity: Vec2) -> Vec2 {
        if self.on_floor && velocity.y > 0.0 || self.on_ceiling && velocity.y < 0.0 {
            velocity.y = 0.0;
        }
        let steepest = self.hits.iter().map(|hit| hit.normal).max_by(|a, b| a.x.abs().total_cmp(&b.x.abs()));
        match steepest.filter(|&normal| self.on_wall && velocity.dot(normal) < 0.0) {
            Some(_) if self.on_floor && velocity.y == 0.0 => Vec2::ZERO,
            Some(normal) => along_wall(&mut velocity, normal, self.walks),
            None => velocity,
        }
    }
}

/// What is left of `wanted` along a wall. A body that walks gains no height from it, and loses its horizontal motion instead.
fn along_wall(wanted: &mut Vec2, normal: Vec2, walks: bool) -> Vec2 {
    let motion = if wanted.dot(normal) < 0.0 { wanted.reject_from_normalized(normal) } else { *wanted };
    let climbs_a_cliff = walks && normal.y < 0.0 && motion.y < wanted.y.min(0.0);
    if climbs_a_cliff {
        wanted.x = 0.0;
        return if wanted.y > 0.0 { wanted.reject_from_normalized(normal) } else { *wanted };
    }
    motion
}

impl Scene {
    /// Moves a node's [`Body`] by `motion` in the world, sliding along the solid tiles and other bodies in its way.
    /// No speed takes it through one, and it is first pushed out of any that overlap it.
    ///
    /// Fails if the node has no body, or the motion is not finite.
    ///
    /// ```
    /// # use limn2d::macroquad::math::vec2;
    /// let mut scene = limn2d::Scene::from_ron(
    ///     r#"(nodes: [(name: "hero", body: (circle: 8)), (position: (50, 0), body: (rect: (20, 400)))])"#,
    /// )?;
    /// let hero = scene.find("hero")?;
    /// assert!(scene.move_and_slide(hero, vec2(100.0, 30.0))?.on_wall);
    /// assert!(scene[hero].position.distance(vec2(32.0, 30.0)) < 0.001);
    /// # Ok::<(), limn2d::Error>(())
    /// ```
    #[track_caller]
    pub fn move_and_slide(&mut self, id: NodeId, motion: Vec2) -> Result<Slide> {
        let no_body = || Error::Argument("the node given to `move_and_slide` has no `body`".to_owned());
        let body = self.tree.slot(id)?.node.body.as_deref().ok_or_else(no_body).traced()?;
        if !motion.is_finite() {
            return Err(Error::Argument("the motion must be finite".to_owned())).traced();
        }
        let (slide, footing, swept) = {
            let index = self.solids();
            // A body whose transform is zero or not finite is nowhere.
            let Some(collider) = index.body(id) else { return Ok(Slide::default()) };
            let mut mover = Mover::new(self, &index, id, body, collider.parts_in_world());
            mover.ride();
            mover.get_clear();
            mover.travel(motion);
            let floor = mover.state.floor.filter(|_| body.slope.is_some());
            let footing = floor.and_then(|floor| Some((floor, self.placement(floor, id)?)));
            (mover.state.slide, footing, mover.state.swept)
        };
        if !swept.is_empty()
            && let Some(collider) = self.tree.collision.write().body_mut(id)
        {
            collider.swept.extend(swept);
            collider.swept.sort_unstable();
            collider.swept.dedup();
        }
        let parent = self.parent_transform(id);
        let node = &mut self[id];
        node.position += parent.matrix2.inverse() * slide.by;
        if let Some(body) = &mut node.body {
            body.moves = true;
            body.footing = footing;
        }
        Ok(slide)
    }

    fn parent_transform(&self, id: NodeId) -> Affine2 {
        self.parent(id).and_then(|parent| self.world_transform(parent)).unwrap_or_default()
    }

    /// A platform's transform in the space that `rider` moves in, so that a parent of both does not carry it twice.
    fn placement(&self, platform: NodeId, rider: NodeId) -> Option<Affine2> {
        Some(self.parent_transform(rider).inverse() * self.world_transform(platform)?)
    }
}

struct Mover<'a> {
    scene: &'a Scene,
    index: &'a Index,
    id: NodeId,
    body: &'a Body,
    /// Where the body was at the start, in the world.
    parts: Parts,
    skin: f32,
    /// The least upward part of a floor's normal.
    floor_normal: f32,
    state: State,
}

/// All that a step up has to undo if it leads nowhere.
#[derive(Clone, Default)]
struct State {
    slide: Slide,
    floor: Option<NodeId>,
    /// The sensors that it has passed into.
    swept: Vec<NodeId>,
}

impl<'a> Mover<'a> {
    fn new(scene: &'a Scene, index: &'a Index, id: NodeId, body: &'a Body, parts: Parts) -> Self {
        let skin = skin(convex::bounds(&parts));
        // With half a degree to spare, so that a slope of exactly the limit is a floor, seams and all.
        let floor_normal = (body.slope.unwrap_or(DEFAULT_SLOPE).clamp(0.0, 89.0) + 0.5).to_radians().cos();
        let state = State { slide: Slide { walks: body.slope.is_some(), ..Slide::default() }, ..State::default() };
        Self { scene, index, id, body, parts, skin, floor_normal, state }
    }

    fn here(&self) -> Parts {
        convex::map(&self.parts, |part| part.map(|point| point + self.state.slide.by))
    }

    fn is_stopped_by(&self, solid: &Solid) -> bool {
        solid.kind != Kind::Sensor && self.scene.interact(self.id, solid.node)
    }

    fn is_floor(&self, normal: Vec2) -> bool {
        -normal.y >= self.floor_normal
    }

    fn look(&self, motion: Vec2) -> Option<Contact> {
        self.index.sweep(&self.here(), motion, |solid| self.is_stopped_by(solid))
    }

    /// Goes by `motion`, or as far as the first solid.
    fn advance(&mut self, motion: Vec2) -> Option<Hit> {
        let contact = self.look(motion);
        self.go(motion, contact);
        Some(contact?.hit)
    }

    fn go(&mut self, motion: Vec2, contact: Option<Contact>) {
        let direction = || motion.as_dvec2().normalize().as_vec2();
        let free = contact.map_or(motion, |Contact { hit, depth }| direction() * hit.distance + hit.normal * depth);
        if !self.index.sensors.is_empty() {
            self.note_sensors(&self.here(), free);
        }
        self.state.slide.by += free;
    }

    fn note_sensors(&mut self, parts: &[Convex], motion: Vec2) {
        let Some(sweep) = Sweep::new(parts, motion) else { return };
        self.index.along(sweep.course, |solid, reach| {
            if solid.kind == Kind::Sensor && !self.body.sensor && sweep.meet(solid, *reach - self.skin).is_some() {
                self.state.swept.push(solid.node);
            }
        });
    }

    /// Moves as the platform under it has since the last move.
    fn ride(&mut self) {
        let Some((platform, before)) = self.body.footing else { return };
        let Some(now) = self.scene.placement(platform, self.id).filter(|now| *now != before) else { return };
        let parent = self.scene.parent_transform(self.id);
        let feet = parent.inverse().transform_point2(convex::bounds(&self.parts).at(vec2(0.5, 1.0)));
        let shift = parent.transform_vector2((now * before.inverse()).transform_point2(feet) - feet);
        if shift.is_finite() {
            let blocks = |solid: &Solid| solid.node != platform && self.is_stopped_by(solid);
            self.go(shift, self.index.sweep(&self.parts, shift, blocks));
        }
    }

    /// Leaves the solids that overlap it, the deepest first, without being pushed through any other.
    fn get_clear(&mut self) {
        for _ in 0..MOST_PUSHES {
            let blocks = |solid: &Solid| !solid.one_way && self.is_stopped_by(solid);
            let Some(Overlap { normal, depth }) = self.index.deepest_overlap(&self.here(), blocks) else { return };
            if let Some(hit) = self.advance(normal * depth) {
                self.advance((normal * (depth - hit.distance)).reject_from_normalized(hit.normal));
            }
        }
    }

    fn travel(&mut self, motion: Vec2) {
        let was_walking = self.body.footing.is_some() && motion.y >= 0.0;
        let start = (was_walking && self.body.step > 0.0).then(|| self.state.clone());
        self.slide(motion);
        if let Some(start) = start.filter(|_| self.state.slide.on_wall) {
            self.try_step_up(start, motion.x);
        }
        // Even after meeting the floor, since it may then have gone over the brow of a hill.
        if was_walking {
            let steepness = (1.0 - self.floor_normal.powi(2)).sqrt() / self.floor_normal;
            self.settle((motion.x.abs() * steepness).max(self.body.step) + 2.0 * self.skin);
        }
    }

    /// What is left of the motion is always turned along the last surface alone. So it never turns back on itself, and
    /// a wall that was only the corner of a floor tile costs nothing.
    fn slide(&mut self, mut wanted: Vec2) {
        let (mut motion, mut stalls) = (wanted, 0);
        for _ in 0..MOST_SLIDES {
            let hit = self.advance(motion);
            let has_moved = hit.is_none_or(|hit| hit.distance > self.skin);
            if has_moved && stalls > 0 && motion != Vec2::ZERO {
                self.forget_false_walls(stalls, motion);
            }
            let Some(hit) = hit else { break };
            stalls = if has_moved { 1 } else { stalls + 1 };
            self.state.slide.hits.push(hit);
            // At the foot of a ramp it can meet a buried side, the floor and the ramp before it moves at all.
            if stalls > 3 {
                break;
            }
            wanted *= 1.0 - hit.distance / motion.as_dvec2().length() as f32;
            motion = self.along_surface(&mut wanted, hit.normal);
        }
        for index in 0..self.state.slide.hits.len() {
            self.classify(self.state.slide.hits[index]);
        }
    }

    /// Of the last `count` surfaces, drops those that the body has just moved into: they were never in its way.
    fn forget_false_walls(&mut self, count: usize, motion: Vec2) {
        let (hits, direction) = (&mut self.state.slide.hits, motion.normalize_or_zero());
        hits.extract_if(hits.len() - count.., |hit| hit.normal.dot(direction) < -0.01).for_each(drop);
    }

    fn along_surface(&self, wanted: &mut Vec2, normal: Vec2) -> Vec2 {
        let walks = self.state.slide.walks;
        if walks && self.is_floor(normal) {
            // The ground takes all of a fall, and leaves the pace across it as it is.
            return vec2(wanted.x, -wanted.x * normal.x / normal.y);
        }
        along_wall(wanted, normal, walks)
    }

    fn classify(&mut self, hit: Hit) {
        if self.is_floor(hit.normal) {
            self.state.slide.on_floor = true;
            self.state.floor = Some(hit.node);
        } else if self.is_floor(-hit.normal) {
            self.state.slide.on_ceiling = true;
        } else {
            self.state.slide.on_wall = true;
        }
    }

    /// Comes down on the floor, if that is no more than `most` below. Returns whether it did.
    fn settle(&mut self, most: f32) -> bool {
        let Some(mut contact) = self.look(Vec2::Y * most) else { return false };
        if !self.is_floor(contact.hit.normal) {
            // A round body meets the edge of a step at a slant, though the top of the step is level.
            let beyond = contact.hit.point - vec2(contact.hit.normal.x.signum(), 1.0) * 8.0 * self.skin;
            let ray = [Convex::disc(beyond, 0.0)];
            let top = self.index.sweep(&ray, Vec2::Y * 16.0 * self.skin, |solid| self.is_stopped_by(solid));
            let feet = convex::bounds(&self.parts).max.y;
            let is_low = feet - contact.hit.point.y <= self.body.step + self.skin;
            let Some(top) = top.filter(|top| is_low && self.is_floor(top.hit.normal)) else { return false };
            contact.hit.normal = top.hit.normal;
        }
        self.go(Vec2::Y * most, Some(contact));
        if !self.state.slide.on_floor {
            self.state.slide.hits.push(contact.hit);
        }
        self.classify(contact.hit);
        true
    }

    /// Goes again from `start`: up, across and down. It keeps that if it ends on a floor, and farther on.
    fn try_step_up(&mut self, start: State, across: f32) {
        let blocked = std::mem::replace(&mut self.state, start);
        let before = self.state.slide.by.y;
        self.advance(Vec2::NEG_Y * self.body.step);
        let rise = before - self.state.slide.by.y;
        self.slide(Vec2::X * across);
        let gain = (self.state.slide.by.x - blocked.slide.by.x) * across.signum();
        if gain <= self.skin || !self.settle(rise + 2.0 * self.skin) {
            self.state = blocked;
        }
    }
}
