//! Three-way merges of the drawables of a spawned prefab: as it is now, as it was, and as the game has it.

use std::ops::DerefMut;

use super::keep;
use super::record::art_key;
use crate::scene::{Art, Form, Particles, Playback, Shape, Sprite, Text, TileLayer};

pub(super) trait Merge {
    /// Whether `other` is the same thing, though its settings may differ.
    fn has_same_source(&self, _other: &Self) -> bool {
        true
    }

    /// Takes each setting from `live`, unless the author has changed it since `before`.
    fn merge(&mut self, before: &Self, live: &Self);
}

/// A drawable that the game has added, removed or replaced stays so, unless the author has done one of those too.
pub(super) fn merge_drawable<D: DerefMut<Target: Merge>>(fresh: &mut Option<D>, before: &Option<D>, live: Option<D>) {
    let was_replaced_by = |other: &Option<D>| match (before, other) {
        (Some(before), Some(other)) => !before.has_same_source(other),
        _ => before.is_some() != other.is_some(),
    };
    if was_replaced_by(&live) && !was_replaced_by(fresh) {
        *fresh = live;
    } else if let (Some(fresh), Some(before), Some(live)) = (fresh, before, live) {
        fresh.merge(before, &live);
    }
}

macro_rules! keep_fields {
    ($fresh:ident, $before:ident, $live:ident: $($field:ident),+) => {
        $(keep(&mut $fresh.$field, &$before.$field, Clone::clone(&$live.$field));)+
    };
}

/// As `keep_fields`, but it does not compile unless it names every field, to keep or after `except`.
macro_rules! keep_all_fields {
    ($fresh:ident, $before:ident, $live:ident: $($field:ident),+ $(; except $($other:ident),+)?) => {
        let Self { $($field: _,)+ $($($other: _),+)? } = $live;
        keep_fields!($fresh, $before, $live: $($field),+);
    };
}

impl Merge for Sprite {
    fn has_same_source(&self, other: &Self) -> bool {
        art_key(&self.art) == art_key(&other.art)
    }

    fn merge(&mut self, before: &Self, live: &Self) {
        keep_all_fields!(self, before, live:
            region, anchor, tint, flip_x, flip_y, blend, filter, layout, stroke, material; except art, normals);
        let [fresh_map, old_map, live_map] =
            [&*self, before, live].map(|sprite| sprite.normals.as_deref().map(art_key));
        if fresh_map == old_map && live_map != old_map {
            self.normals.clone_from(&live.normals);
        }
        if let (Art::Sheet(fresh), Art::Sheet(before), Art::Sheet(live)) = (&mut self.art, &before.art, &live.art) {
            merge_playback(fresh, before, live);
        }
    }
}

/// Goes on with what the game is playing, if the new sheet has it. Animations go by name, as their order may change.
fn merge_playback(fresh: &mut Playback, before: &Playback, live: &Playback) {
    keep_fields!(fresh, before, live: speed, start);
    let showing = |playback: &Playback| {
        (playback.playing().map(|animation| animation.name.clone()), playback.frame, playback.once)
    };
    if showing(fresh) == showing(before)
        && fresh.sheet.still(live.frame).is_some()
        && let Ok(animation) = live.playing().map(|playing| fresh.sheet.find_animation(&playing.name)).transpose()
    {
        fresh.animation = animation;
        fresh.frame = live.frame;
        fresh.once = live.once;
    }
}

impl Merge for Shape {
    fn merge(&mut self, before: &Self, live: &Self) {
        keep_all_fields!(self, before, live: color, anchor, blend; except form);
        if let (Form::Rect { size, radius }, Form::Rect { size: old_size, radius: old_radius }) =
            (&mut self.form, &before.form)
            && let Form::Rect { size: live_size, radius: live_radius } = live.form
        {
            keep(size, old_size, live_size);
            keep(radius, old_radius, live_radius);
        } else if is_same_form(&self.form, &before.form) {
            self.form = live.form.clone();
        }
    }
}

fn is_same_form(a: &Form, b: &Form) -> bool {
    match (a, b) {
        (Form::Rect { size, radius }, Form::Rect { size: b, radius: b_radius }) => size == b && radius == b_radius,
        (Form::Polygon { points, .. }, Form::Polygon { points: b, .. }) => points == b,
        (Form::Line { points, width, .. }, Form::Line { points: b, width: b_width, .. }) => {
            points == b && width == b_width
        }
        _ => false,
    }
}

impl Merge for Text {
    fn merge(&mut self, before: &Self, live: &Self) {
        keep_all_fields!(self, before, live:
            string, spans, font, size, weight, color, align, wrap, line_height, anchor, reveal; except typeset);
    }
}

impl Merge for Particles {
    fn merge(&mut self, before: &Self, live: &Self) {
        keep_all_fields!(self, before, live:
            image, count, rate, emitting, space, seed, burst, lifetime, area, speed, angle, gravity, spin, scale, grow,
            fade, tint, end_tint, blend);
    }
}

impl Merge for TileLayer {
    fn merge(&mut self, before: &Self, live: &Self) {
        keep_fields!(self, before, live: tint, solid);
        for (cell, tile) in live.changes() {
            if self.get(cell) == before.get(cell) {
                // A tile that has left the tileset cannot stay.
                self.set(cell, tile).ok();
            }
        }
    }
}
