//! Fades and wipes from one scene to the next.

use std::future::poll_fn;
use std::path::Path;
use std::pin::pin;

use macroquad::color::Color;
use macroquad::math::Vec2;
use macroquad::shapes::{draw_rectangle, draw_triangle};
use macroquad::time::get_frame_time;
use macroquad::window::next_frame;

use super::Stage;
use super::window::draw_over_window;
use crate::error::Result;
use crate::scene::{Ease, Scene};

/// A frame counts for no more than this many seconds, so that the slow one in which a scene loads skips nothing.
const LONGEST_FRAME: f32 = 1.0 / 20.0;

/// How [`Stage::go_to`] covers one scene and uncovers the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    /// The colour of the cover.
    pub color: Color,
    /// The time that covering and uncovering take together.
    pub seconds: f32,
    /// The way that the cover moves across the window. `None` fades it in and out.
    pub direction: Option<Vec2>,
}

impl Transition {
    /// Fades to a colour and back.
    pub fn fade(color: Color, seconds: f32) -> Self {
        Self { color, seconds, direction: None }
    }

    /// Draws a colour across the window in a `direction`, such as `Vec2::X`, and on out of it.
    pub fn wipe(color: Color, seconds: f32, direction: Vec2) -> Self {
        Self { color, seconds, direction: Some(direction) }
    }
}

/// A transition under way.
pub(super) struct Curtain {
    style: Transition,
    /// From -1 through 0, where all is covered, to 1.
    progress: f32,
    /// How far `progress` may go for now.
    goal: f32,
}

impl Curtain {
    /// Draws it over the window, and moves it on by one frame. Returns whether any of it is left.
    pub fn draw(&mut self) -> bool {
        let open = Ease::SineInOut.at(self.progress.abs());
        let color = self.style.color;
        draw_over_window(|screen| match self.style.direction.and_then(Vec2::try_normalize) {
            None => draw_rectangle(0.0, 0.0, screen.x, screen.y, Color { a: color.a * (1.0 - open), ..color }),
            Some(direction) => {
                // The cover is just long enough to reach the window's corners.
                let (along, across) =
                    (direction * screen.dot(direction.abs()) / 2.0, direction.perp() * screen.length());
                let centre = screen / 2.0 + along * 2.0 * open.copysign(self.progress);
                draw_triangle(centre - along - across, centre + along - across, centre + along + across, color);
                draw_triangle(centre - along - across, centre + along + across, centre - along + across, color);
            }
        });
        let step = 2.0 * get_frame_time().min(LONGEST_FRAME) / self.style.seconds.max(1e-3);
        self.progress = (self.progress + step).min(self.goal);
        self.progress < 1.0
    }
}

impl Stage {
    /// Covers the scene, loads the one at `path` behind the cover, and shows that instead.
    ///
    /// It runs frames of its own, in which the old scene moves on, and returns while all is still covered. The game
    /// can then set the new scene up, and [`Self::draw`] uncovers it. After an error the old scene is uncovered.
    ///
    /// A transition that is still under way stops where it is, and this one covers it.
    pub async fn go_to(&mut self, path: impl AsRef<Path>, style: Transition) -> Result<()> {
        // Curtains that are under way stop where they are, and the new one closes over them.
        self.curtains.iter_mut().for_each(|curtain| curtain.goal = curtain.progress);
        self.curtains.push(Curtain { style, progress: -1.0, goal: 0.0 });
        loop {
            let is_closed = self.curtains.last().is_none_or(|curtain| curtain.progress == 0.0);
            self.update(get_frame_time());
            self.draw();
            next_frame().await;
            if is_closed {
                break;
            }
        }

        // In a browser the files take some frames to arrive, and macroquad polls once in each.
        let mut loading = pin!(Scene::load(path));
        let loaded = poll_fn(|context| {
            let poll = loading.as_mut().poll(context);
            if poll.is_pending() {
                self.draw();
            }
            poll
        });
        let loaded = loaded.await;
        self.curtains = vec![Curtain { style, progress: 0.0, goal: 1.0 }];
        let scene = loaded?;
        self.check(&scene)?;
        self.scene = scene;
        Ok(())
    }
}
