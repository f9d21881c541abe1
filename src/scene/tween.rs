//! Tweens: eased changes to a node over time.

use macroquad::color::{Color, WHITE};
use macroquad::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{Light, Node, NodeId, Outline, Scene, Tree};
use crate::error::{Error, Result, Traced};

/// Values for some of a node's fields: one end of a [`Tween`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// [`Node::position`].
    pub position: Option<Vec2>,
    /// [`Node::rotation`].
    pub rotation: Option<f32>,
    /// [`Node::scale`].
    pub scale: Option<Vec2>,
    /// [`Node::opacity`].
    pub opacity: Option<f32>,
    /// [`Node::tint`]. A tween of a node that draws nothing moves the colour of its light instead.
    pub tint: Option<Color>,
    /// The colour in [`Node::outline`].
    pub outline_color: Option<Color>,
    /// The width in [`Node::outline`].
    pub outline_width: Option<f32>,
    /// The [`reveal`](crate::Text::reveal) of its text.
    pub reveal: Option<f32>,
}

/// Moves the fields that `to` sets. Start one with [`Scene::tween`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween {
    /// What this leaves out is taken from the node when the delay is over.
    pub from: Pose,
    /// Where it ends.
    pub to: Pose,
    /// The length of one run.
    pub seconds: f32,
    /// Seconds to wait first.
    pub delay: f64,
    /// Its pace.
    pub ease: Ease,
    /// What happens after a run.
    pub repeat: Repeat,
}

impl Tween {
    /// One run of `seconds` at an even pace, which moves nothing until it is given a goal:
    /// `Tween::over(0.5).opacity(0.0).ease(Ease::QuadOut)`.
    pub fn over(seconds: f32) -> Self {
        Self {
            from: Pose::default(),
            to: Pose::default(),
            seconds,
            delay: 0.0,
            ease: Ease::Linear,
            repeat: Repeat::Once,
        }
    }

    /// Moves to a position.
    pub fn position(self, position: Vec2) -> Self {
        Self { to: Pose { position: Some(position), ..self.to }, ..self }
    }

    /// Turns to an angle.
    pub fn rotation(self, degrees: f32) -> Self {
        Self { to: Pose { rotation: Some(degrees), ..self.to }, ..self }
    }

    /// Grows or shrinks to a scale.
    pub fn scale(self, scale: Vec2) -> Self {
        Self { to: Pose { scale: Some(scale), ..self.to }, ..self }
    }

    /// Fades to an opacity.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { to: Pose { opacity: Some(opacity), ..self.to }, ..self }
    }

    /// Shifts to a tint.
    pub fn tint(self, tint: Color) -> Self {
        Self { to: Pose { tint: Some(tint), ..self.to }, ..self }
    }

    /// Shifts to an outline.
    pub fn outline(self, color: Color, width: f32) -> Self {
        Self { to: Pose { outline_color: Some(color), outline_width: Some(width), ..self.to }, ..self }
    }

    /// Sets its pace.
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Sets what happens after a run.
    pub fn repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Waits first.
    pub fn after(self, seconds: f32) -> Self {
        Self { delay: seconds.into(), ..self }
    }

    /// Poses `node` for its `age`, from which `delay` counts. Returns whether there is more to come.
    fn apply(&mut self, node: &mut Node, light: Option<&mut Light>, age: f64) -> bool {
        let Some((t, goes_on)) = self.progress(age) else { return true };
        if let Some(light) = light.filter(|_| !node.draws()) {
            light.color = between(&mut self.from.tint, self.to.tint, light.color, t);
        }
        self.from.move_towards(self.to, node, t);
        goes_on
    }

    /// Once the delay is over: how far along it is at this age, and whether there is more to come.
    pub(super) fn progress(&self, age: f64) -> Option<(f32, bool)> {
        if age < self.delay {
            return None;
        }
        let runs = if self.seconds > 0.0 { (age - self.delay) / f64::from(self.seconds) } else { 1.0 };
        let t = self.ease.at(match self.repeat {
            Repeat::Once => runs.min(1.0),
            Repeat::Loop => runs.fract(),
            Repeat::PingPong => 1.0 - (runs % 2.0 - 1.0).abs(),
        } as f32);
        Some((t, self.repeat != Repeat::Once || runs < 1.0))
    }
}

impl Pose {
    /// Puts the fields that `to` sets `t` of the way there from this pose, which takes what it lacks from `node`.
    pub(super) fn move_towards(&mut self, to: Self, node: &mut Node, t: f32) {
        node.position = between(&mut self.position, to.position, node.position, t);
        node.rotation = between(&mut self.rotation, to.rotation, node.rotation, t);
        node.scale = between(&mut self.scale, to.scale, node.scale, t);
        node.opacity = between(&mut self.opacity, to.opacity, node.opacity, t);
        // Setting a tint gives the node its own copy of a shared sprite.
        if to.tint.is_some() {
            node.set_tint(between(&mut self.tint, to.tint, node.tint().unwrap_or(WHITE), t));
        }
        if let Some(text) = &mut node.text {
            text.reveal = between(&mut self.reveal, to.reveal, text.reveal, t);
        }
        // A node without a ring grows one from nothing.
        let unset_width = if node.outline.is_some() { Outline::default().width } else { 0.0 };
        if let Some(color) = to.outline_color {
            let own = &mut node.outline.get_or_insert_default().color;
            *own = Some(between(&mut self.outline_color, Some(color), own.unwrap_or(color), t));
        }
        if to.outline_width.is_some() {
            let own = &mut node.outline.get_or_insert_default().width;
            *own = Some(between(&mut self.outline_width, to.outline_width, own.unwrap_or(unset_width), t));
        }
    }
}

/// The value `t` of the way to `to`, if there is one. An unset `from` is fixed at `current`.
fn between<T: Mix>(from: &mut Option<T>, to: Option<T>, current: T, t: f32) -> T {
    to.map_or(current, |to| from.get_or_insert(current).mix(to, t))
}

pub(crate) trait Mix: Copy {
    fn mix(self, other: Self, t: f32) -> Self;
}

impl Mix for f32 {
    fn mix(self, other: Self, t: f32) -> Self {
        self * (1.0 - t) + other * t
    }
}

impl Mix for Vec2 {
    fn mix(self, other: Self, t: f32) -> Self {
        self * (1.0 - t) + other * t
    }
}

impl Mix for Color {
    fn mix(self, other: Self, t: f32) -> Self {
        Self::from_vec(self.to_vec().lerp(other.to_vec(), t))
    }
}

/// What a [`Tween`] does after a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Repeat {
    /// Stays at its goal, and ends.
    #[default]
    Once,
    /// Jumps back and runs again.
    Loop,
    /// Runs back, then forward again.
    PingPong,
}

macro_rules! easings {
    ($($name:ident $function:ident),*) => {
        /// The pace of a [`Tween`]. `In` starts slowly, `Out` ends slowly and `InOut` does both.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
        pub enum Ease {
            $(#[doc = concat!("The standard `", stringify!($function), "` curve.")] $name),*
        }

        impl Ease {
            /// The progress at `t`, from 0 to 1.
            pub fn at(self, t: f32) -> f32 {
                if t >= 1.0 {
                    return 1.0;
                }
                match self {
                    $(Self::$name => simple_easing::$function(t)),*
                }
            }
        }
    };
}

easings! {
    Linear linear,
    SineIn sine_in, SineOut sine_out, SineInOut sine_in_out,
    QuadIn quad_in, QuadOut quad_out, QuadInOut quad_in_out,
    CubicIn cubic_in, CubicOut cubic_out, CubicInOut cubic_in_out,
    ExpoIn expo_in, ExpoOut expo_out, ExpoInOut expo_in_out,
    BackIn back_in, BackOut back_out, BackInOut back_in_out,
    ElasticIn elastic_in, ElasticOut elastic_out, ElasticInOut elastic_in_out,
    BounceIn bounce_in, BounceOut bounce_out, BounceInOut bounce_in_out
}

impl Tree {
    pub(super) fn run_tweens(&mut self) {
        let (time, mut tweened) = (self.time, std::mem::take(&mut self.tweened));
        tweened.retain(|&id| {
            self.mark_stale(id);
            self.mark_collision_stale(id);
            let Some(slot) = self.slots.get_mut(id) else { return false };
            let extras = self.notes[id].extras_mut();
            let light = &mut extras.lighting.light;
            extras.tweens.retain_mut(|tween| tween.apply(&mut slot.node, light.as_deref_mut(), time - slot.born));
            !extras.tweens.is_empty()
        });
        self.tweened = tweened;
    }
}

impl Scene {
    /// Starts a tween on a node. Where two move the same field, the later one wins.
    #[track_caller]
    pub fn tween(&mut self, id: NodeId, tween: Tween) -> Result<()> {
        let delay = tween.delay + self.age(id).ok_or(Error::StaleNode).traced()?;
        self.notes_mut(id)?.extras_mut().tweens.push(Tween { delay, ..tween });
        self.tree.tweened.insert(id);
        Ok(())
    }

    /// Whether any of the node's tweens has yet to end.
    pub fn is_tweening(&self, id: NodeId) -> bool {
        self.tree.notes.get(id).is_some_and(|notes| !notes.tweens().is_empty())
    }

    /// Ends the node's tweens where they are.
    pub fn stop_tweens(&mut self, id: NodeId) {
        if let Ok(notes) = self.notes_mut(id) {
            notes.extras_mut().tweens.clear();
        }
    }
}
