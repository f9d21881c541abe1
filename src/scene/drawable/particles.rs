//! Particle emitters. Each particle is a function of the seed and of the emitter's age and history, so none is stored.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Affine2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::Blend;
use crate::assets::Image;
use crate::geometry::{Bounds, direction};
use crate::limits;
use crate::scene::tween::Mix;
use crate::scene::{History, Moment};

/// An emitter. Each particle draws its own value from every `(least, most)`.
#[derive(Clone, Debug)]
pub struct Particles {
    /// A particle's picture. `None` is a disc 2 units wide.
    pub image: Option<Image>,
    /// How many are alive at once, unless there is a `rate`.
    pub count: u32,
    /// How many are born each second, from when the node is spawned. A burst has no use for it.
    pub rate: Option<f32>,
    /// While this is off none is born, and those that are alive live on.
    pub emitting: bool,
    /// Whether they move with their node once they are born.
    pub space: Space,
    /// Another seed gives other particles.
    pub seed: u32,
    /// All start together when the node is spawned, and none is replaced.
    pub burst: bool,
    /// In seconds.
    pub lifetime: (f32, f32),
    /// The size of the rectangle, centred on the node, in which they start.
    pub area: Vec2,
    /// Units a second.
    pub speed: (f32, f32),
    /// Their heading, in degrees clockwise from the right.
    pub angle: (f32, f32),
    /// Units a second, gained each second.
    pub gravity: Vec2,
    /// Degrees a second.
    pub spin: (f32, f32),
    /// At birth.
    pub scale: (f32, f32),
    /// The scale at death, as a factor of that at birth.
    pub grow: f32,
    /// The fractions of its life that a particle spends fading in, and fading out.
    pub fade: (f32, f32),
    /// At birth.
    pub tint: Color,
    /// At death. `None` keeps `tint`.
    pub end_tint: Option<Color>,
    /// How they mix with what lies beneath.
    pub blend: Blend,
}

/// Where [`Particles`] live.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Space {
    /// In their node's space, so they move with it.
    #[default]
    Local,
    /// In the world: each goes on from where it was born, and `gravity` does not turn with the node.
    World,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            image: None,
            count: 32,
            rate: None,
            emitting: true,
            space: Space::Local,
            seed: 0,
            burst: false,
            lifetime: (1.0, 1.0),
            area: Vec2::ZERO,
            speed: (20.0, 40.0),
            angle: (0.0, 360.0),
            gravity: Vec2::ZERO,
            spin: (0.0, 0.0),
            scale: (1.0, 1.0),
            grow: 1.0,
            fade: (0.0, 0.5),
            tint: WHITE,
            end_tint: None,
            blend: Blend::Normal,
        }
    }
}

pub(crate) struct Particle {
    /// From its picture to the emitter's [`Space`].
    pub transform: Affine2,
    pub color: Color,
}

struct Life {
    random: fastrand::Rng,
    /// In seconds.
    lifetime: f32,
    /// The fraction of that which has gone by.
    lived: f32,
}

impl Particles {
    /// Those alive `now`. An emitter with no history has always been as it is now.
    pub(crate) fn alive(&self, now: Moment, history: Option<&History>) -> impl Iterator<Item = Particle> {
        let moment = move |age| history.and_then(|history| history.at(age)).unwrap_or(now);
        (0..self.most_alive()).filter_map(move |index| {
            let life = self.life(index, now.age)?;
            let birth = moment(now.age - f64::from(life.lived * life.lifetime));
            birth.emitting.then(|| self.particle(life, &birth.to_world))
        })
    }

    /// Why there are too many of them, if there are.
    pub(crate) fn excess(&self) -> Option<String> {
        let (count, most) = (self.wanted(), limits::PARTICLES);
        (count > most).then(|| format!("{count} particles would be alive at once; the limit is {most}"))
    }

    pub(crate) fn most_alive(&self) -> u32 {
        self.wanted().min(limits::PARTICLES)
    }

    fn wanted(&self) -> u32 {
        let steady = self.rate.filter(|_| !self.burst);
        steady.map_or(self.count, |rate| (rate * self.longest_life()).ceil() as u32)
    }

    pub(crate) fn longest_life(&self) -> f32 {
        self.lifetime.0.abs().max(self.lifetime.1.abs())
    }

    /// How far from the node any particle's centre can get, and the largest scale that it can have.
    pub(crate) fn extremes(&self) -> (Vec2, f32) {
        let most = |(a, b): (f32, f32)| a.abs().max(b.abs());
        let life = self.longest_life();
        let travel = self.area.abs() / 2.0 + most(self.speed) * life + self.gravity.abs() * life * life / 2.0;
        (travel, most(self.scale) * self.grow.abs().max(1.0))
    }

    /// A box that holds every particle at any age, unless they are left behind in the world.
    pub(crate) fn lasting_bounds(&self) -> Option<Bounds> {
        let (travel, largest) = self.extremes();
        let size = self.image.as_ref().map_or(Vec2::splat(2.0), |image| image.whole().size());
        (self.space == Space::Local).then(|| Bounds::new(-travel, travel).grown(size.length() * largest))
    }

    /// The life of the particle that has this index when the emitter is `age` seconds old.
    fn life(&self, index: u32, age: f64) -> Option<Life> {
        let seeded = |number: u64| fastrand::Rng::with_seed(u64::from(self.seed) << 32 ^ number);
        if let Some(rate) = self.rate.filter(|_| !self.burst).map(f64::from) {
            let number = (age * rate).floor() - f64::from(self.most_alive() - 1 - index);
            let mut random = seeded(number as u64);
            let lifetime = self.lifetime.0.mix(self.lifetime.1, random.f32());
            let lived = (age - number / rate) as f32 / lifetime;
            return (number >= 0.0 && lived < 1.0).then_some(Life { random, lifetime, lived });
        }
        let mut slot = seeded(index.into());
        let lifetime = self.lifetime.0.mix(self.lifetime.1, slot.f32());
        // An emitter with a count starts in full flow, each particle somewhere in its life.
        let lives = age / f64::from(lifetime) + if self.burst { 0.0 } else { slot.f64() };
        if !lives.is_finite() || self.burst && !(0.0..1.0).contains(&lives) {
            return None;
        }
        let random = fastrand::Rng::with_seed(slot.u64(..) ^ lives as u64);
        Some(Life { random, lifetime, lived: lives.fract() as f32 })
    }

    /// `to_world` is the emitter's transform at the particle's birth.
    fn particle(&self, Life { mut random, lifetime, lived }: Life, to_world: &Affine2) -> Particle {
        let mut draw = |(least, most): (f32, f32)| least.mix(most, random.f32());
        let seconds = lived * lifetime;

        let start = self.area * vec2(draw((-0.5, 0.5)), draw((-0.5, 0.5)));
        let velocity = direction(draw(self.angle)) * draw(self.speed);
        let scale = draw(self.scale) * 1.0.mix(self.grow, lived);
        let turned = draw(self.spin) * seconds;
        let mut color = self.end_tint.map_or(self.tint, |end| self.tint.mix(end, lived));
        color.a *= (lived / self.fade.0).min((1.0 - lived) / self.fade.1).min(1.0);
        let along = if turned == 0.0 { Vec2::X } else { direction(turned) } * scale;
        let mut transform = Affine2::from_cols(along, along.perp(), start + velocity * seconds);
        if self.space == Space::World {
            transform = *to_world * transform;
        }
        transform.translation += self.gravity * seconds * seconds / 2.0;
        Particle { transform, color }
    }
}
