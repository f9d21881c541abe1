//! Takes an Aseprite file; gives a sheet of its frames with the visible layers flattened.
//!
//! `aseprite-loader` parses the chunks. Its own flattening leaves out tile maps, groups and cel opacity, and panics on
//! damaged files, so that is done here.

mod blend;
mod cels;
mod document;
mod flatten;

use std::path::Path;

use aseprite_loader::binary::chunks::{slice, tags::AnimationDirection};
use macroquad::math::ivec2;

use self::document::Document;
use super::budget::Budget;
use super::sheet_builder::{Direction, SheetBuilder, SliceKey, area};
use crate::assets::{Frame, Image, Sheet};

pub(super) fn sheet(bytes: &[u8], path: &Path) -> Result<Sheet, String> {
    let document = Document::parse(bytes)?;
    let mut builder = SheetBuilder::new();
    for (image, frame) in
        flatten::frames(&document, document.frames.len(), &mut builder.pixels)?.into_iter().zip(&document.frames)
    {
        builder.add_frame(Frame::whole(image), frame.milliseconds.into())?;
    }
    for tag in &document.tags {
        let direction = match tag.animation_direction {
            AnimationDirection::Forward => Direction::Forward,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::PingPong,
            AnimationDirection::PingPongReverse => Direction::PingPongReverse,
            AnimationDirection::Unknown(n) => return Err(format!("tag {:?} has the unknown direction {n}", tag.name)),
        };
        // Aseprite lets a tag run past the last frame.
        let [from, to] = [tag.frames.start(), tag.frames.end()].map(|&frame| usize::from(frame));
        let frames = (from..=to.min(document.frames.len() - 1)).collect();
        builder.add_tag(tag.name, frames, direction, tag.animation_repeat.into())?;
    }
    for slice in &document.slices {
        builder.add_slice(slice.name, slice.slice_keys.iter().map(slice_key))?;
    }
    builder.finish(path)
}

pub(super) fn first_frame(bytes: &[u8]) -> Result<Image, String> {
    Ok(flatten::frames(&Document::parse(bytes)?, 1, &mut Budget::of_pixels())?.swap_remove(0))
}

fn slice_key(key: &slice::SliceKey) -> SliceKey {
    SliceKey {
        frame: key.frame_number as usize,
        bounds: area(key.x, key.y, key.width, key.height),
        center: key.nine_patch.map(|center| area(center.x, center.y, center.width, center.height)),
        pivot: key.pivot.map(|pivot| ivec2(pivot.x, pivot.y).as_vec2()),
    }
}
