//! The settings of a camera's blur, shadow, bloom and grade, and tweens of them.

use std::mem::discriminant;

use macroquad::color::{BLACK, Color, WHITE};
use macroquad::math::{Vec2, vec2};

use super::tween::Mix;
use super::{Camera, Effect, Layers, Lighting, Outline, Tween};
use crate::error::{Error, Result, Traced};

/// Blurs a camera's picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blur {
    /// The Gaussian's standard deviation, in design pixels. At 0 the effect costs nothing.
    pub radius: f32,
}

/// Draws the alpha of some nodes under them, moved and blurred.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DropShadow {
    /// The nodes that cast it, among those that the camera draws.
    pub layers: Layers,
    /// In design pixels.
    pub offset: Vec2,
    /// As [`Blur::radius`].
    pub blur: f32,
    /// Its colour.
    pub color: Color,
}

/// Makes some nodes glow, by adding a blurred copy of what shows of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bloom {
    /// The nodes that glow, among those that the camera draws.
    pub layers: Layers,
    /// As [`Blur::radius`].
    pub radius: f32,
    /// Multiplies the copy.
    pub intensity: f32,
}

/// Changes the colours of a camera's picture, in the order of these fields. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// 0 is grey, and above 1 is more vivid.
    pub saturation: f32,
    /// Multiplies each channel's distance from a half.
    pub contrast: f32,
    /// Multiplies each channel.
    pub brightness: f32,
    /// Multiplies the colours.
    pub tint: Color,
    /// How far the corners go towards `vignette_color`, from 0 to 1.
    pub vignette: f32,
    /// The vignette's colour.
    pub vignette_color: Color,
}

impl Default for Blur {
    fn default() -> Self {
        Self { radius: 4.0 }
    }
}

impl Default for DropShadow {
    fn default() -> Self {
        Self { layers: Layers::ALL, offset: vec2(0.0, 4.0), blur: 4.0, color: Color::from_rgba(0, 0, 0, 128) }
    }
}

impl Default for Bloom {
    fn default() -> Self {
        Self { layers: Layers::ALL, radius: 12.0, intensity: 1.0 }
    }
}

impl Default for Grade {
    fn default() -> Self {
        Self { saturation: 1.0, contrast: 1.0, brightness: 1.0, tint: WHITE, vignette: 0.0, vignette_color: BLACK }
    }
}

/// Moves the numbers and colours of a camera's first effect of the same kind as `to`.
#[derive(Clone, Debug)]
pub struct EffectTween {
    /// Taken from the camera when the delay is over, unless it is given.
    pub from: Option<Effect>,
    pub to: Effect,
    /// Its poses are not used. The delay counts down, and on below 0.
    pub timing: Tween,
}

/// The settings in an `Option<&Effect>` if it is of this kind, and otherwise that kind's defaults.
macro_rules! base_of {
    ($kind:ident, $effect:expr) => {
        if let Some(Effect::$kind(settings)) = $effect { Clone::clone(settings) } else { Default::default() }
    };
}
pub(crate) use base_of;

impl Effect {
    /// Whether the two are of the same kind.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
    }

    /// The layers that it works on, if it has any.
    pub(crate) fn layers_mut(&mut self) -> Option<&mut Layers> {
        match self {
            Self::Outline(Outline { layers, .. })
            | Self::DropShadow(DropShadow { layers, .. })
            | Self::Bloom(Bloom { layers, .. })
            | Self::Lighting(Lighting { shadows: layers, .. }) => Some(layers),
            Self::Shader(_) | Self::Blur(_) | Self::Grade(_) => None,
        }
    }

    /// Sets its numbers and colours `t` of the way between two others of its kind.
    fn blend(&mut self, from: &Self, to: &Self, t: f32) {
        macro_rules! fields {
            ($($kind:ident: $($field:ident),*;)*) => {
                match (self, from, to) {
                    $((Self::$kind(own), Self::$kind(from), Self::$kind(to)) => {
                        $(own.$field = from.$field.mix(to.$field, t);)*
                    })*
                    ($(Self::$kind(_))|* | Self::Shader(_), ..) => {}
                }
            };
        }
        fields! {
            Outline: color, width, gap, softness;
            Lighting: ambient;
            Blur: radius;
            DropShadow: offset, blur, color;
            Bloom: radius, intensity;
            Grade: saturation, contrast, brightness, tint, vignette, vignette_color;
        }
    }
}

impl Camera {
    /// Moves the numbers and colours of its first effect of the same kind as `to`, with the time, pace and repeat of
    /// `timing`: `camera.tween_effect(Effect::Blur(Blur { radius: 8.0 }), Tween::over(0.3))`.
    ///
    /// It replaces any running tween of that effect, and runs while the scene is paused. Fails if the camera has no
    /// such effect, or if it is a shader.
    #[track_caller]
    pub fn tween_effect(&mut self, to: Effect, timing: Tween) -> Result<()> {
        self.tweens.retain(|tween| !tween.to.is_like(&to));
        self.add_tween(EffectTween { from: None, to, timing }).traced()
    }

    pub(crate) fn add_tween(&mut self, tween: EffectTween) -> Result<()> {
        if matches!(tween.to, Effect::Shader(_)) {
            return Err(Error::Argument("a `Shader` effect cannot be tweened; set its uniforms instead".to_owned()));
        }
        if self.first_effect_like(&tween.to).is_none() {
            return Err(Error::Argument(format!("camera {:?} has no effect of the kind to be tweened", self.name)));
        }
        self.tweens.push(tween);
        Ok(())
    }

    pub(crate) fn first_effect_like(&mut self, other: &Effect) -> Option<&mut Effect> {
        self.effects.iter_mut().find(|effect| effect.is_like(other))
    }

    pub(super) fn run_tweens(&mut self, seconds: f32) {
        let mut tweens = std::mem::take(&mut self.tweens);
        tweens.retain_mut(|EffectTween { from, to, timing }| {
            timing.delay -= f64::from(seconds);
            let Some(effect) = self.first_effect_like(to) else { return false };
            let Some((t, goes_on)) = timing.progress(0.0) else { return true };
            let from = from.get_or_insert_with(|| effect.clone());
            effect.blend(from, to, t);
            goes_on
        });
        self.tweens = tweens;
    }
}
