//! Particle emitters. Each particle is a function of the seed and the emitter's age, so a time always gives one picture.

use macroquad::color::{Color, WHITE};
use macroquad::math::{Vec2, vec2};

use super::Blend;
use crate::assets::Image;
use crate::geometry::{Bounds, direction};
use crate::limits;
use crate::scene::tween::Mix;

/// An emitter, whose particles live in its node's space. Each particle draws its own value from every `(least, most)`.
#[derive(Clone, Debug)]
pub struct Particles {
    /// A particle's picture. `None` is a disc 2 units wide.
    pub image: Option<Image>,
    /// How many are alive at once.
    pub count: u32,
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

impl Default for Particles {
    fn default() -> Self {
        Self {
            image: None,
            count: 32,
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
    pub position: Vec2,
    /// Its x axis: turned and scaled.
    pub along: Vec2,
    pub color: Color,
}

impl Particles {
    /// Those alive when the emitter is `age` seconds old.
    pub(crate) fn alive(&self, age: f64) -> impl Iterator<Item = Particle> {
        (0..self.count.min(limits::PARTICLES)).filter_map(move |index| self.particle(index, age))
    }

    /// How far from the node any particle's centre can get, and the largest scale that it can have.
    pub(crate) fn extremes(&self) -> (Vec2, f32) {
        let most = |(a, b): (f32, f32)| a.abs().max(b.abs());
        let life = most(self.lifetime);
        let travel = self.area.abs() / 2.0 + most(self.speed) * life + self.gravity.abs() * life * life / 2.0;
        (travel, most(self.scale) * self.grow.abs().max(1.0))
    }

    /// A box that holds every particle at any age.
    pub(crate) fn lasting_bounds(&self) -> Bounds {
        let (travel, largest) = self.extremes();
        let size = self.image.as_ref().map_or(Vec2::splat(2.0), |image| image.whole().size());
        Bounds::new(-travel, travel).grown(size.length() * largest)
    }

    fn particle(&self, index: u32, age: f64) -> Option<Particle> {
        let mut slot = fastrand::Rng::with_seed(u64::from(self.seed) << 32 | u64::from(index));
        let lifetime = self.lifetime.0.mix(self.lifetime.1, slot.f32());
        // A steady emitter starts in full flow, each particle somewhere in its life.
        let lives = age / f64::from(lifetime) + if self.burst { 0.0 } else { slot.f64() };
        if !lives.is_finite() || self.burst && !(0.0..1.0).contains(&lives) {
            return None;
        }
        let mut this_life = fastrand::Rng::with_seed(slot.u64(..) ^ lives as u64);
        let mut draw = |(least, most): (f32, f32)| least.mix(most, this_life.f32());
        let lived = lives.fract() as f32;
        let seconds = lived * lifetime;

        let start = self.area * vec2(draw((-0.5, 0.5)), draw((-0.5, 0.5)));
        let velocity = direction(draw(self.angle)) * draw(self.speed);
        let scale = draw(self.scale) * 1.0.mix(self.grow, lived);
        let turned = draw(self.spin) * seconds;
        let mut color = self.end_tint.map_or(self.tint, |end| self.tint.mix(end, lived));
        color.a *= (lived / self.fade.0).min((1.0 - lived) / self.fade.1).min(1.0);
        Some(Particle {
            position: start + (velocity + self.gravity * seconds / 2.0) * seconds,
            along: if turned == 0.0 { Vec2::X } else { direction(turned) } * scale,
            color,
        })
    }
}
