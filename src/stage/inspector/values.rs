//! Rows of controls that change a node as the game runs.
//!
//! Each control edits a copy, which is written back only if it changes, since borrowing a node to change it marks it
//! as moved.

use std::ops::RangeInclusive;

use egui::{DragValue, TextEdit, Ui};
use macroquad::color::Color;
use macroquad::math::Vec2;

use super::gui::FAINT;
use crate::scene::{Body, BodyShape, Light, Node, NodeId, Scene};

const ANY: RangeInclusive<f32> = f32::MIN..=f32::MAX;
const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=f32::MAX;

pub(super) fn edit(ui: &mut Ui, scene: &mut Scene, id: NodeId) {
    edit_placement(ui, scene, id);
    if let Some(mut tint) = scene[id].tint()
        && row(ui, "tint", |ui| color(ui, &mut tint))
    {
        scene[id].set_tint(tint);
    }
    if let Some(mut string) = scene[id].text.as_ref().map(|text| text.string.clone())
        && row(ui, "text", |ui| ui.add(TextEdit::multiline(&mut string).desired_rows(1)).changed())
    {
        scene[id].set_text(string);
    }
    if let Some(mut light) = scene.light(id).cloned()
        && edit_light(ui, &mut light)
        && let Some(own) = scene.light_mut(id)
    {
        *own = light;
    }
    if let Some(mut body) = scene[id].body.clone()
        && edit_body(ui, &mut body)
    {
        scene[id].body = Some(body);
    }
}

fn edit_placement(ui: &mut Ui, scene: &mut Scene, id: NodeId) {
    let Node { mut position, mut z, mut scale, mut rotation, mut opacity, mut visible, .. } = scene[id];
    let changes = [
        row(ui, "position", |ui| pair(ui, &mut position, 1.0, ANY)),
        row(ui, "scale", |ui| pair(ui, &mut scale, 0.01, ANY)),
        row(ui, "rotation, z", |ui| number(ui, &mut rotation, 1.0, ANY) | number(ui, &mut z, 0.1, ANY)),
        row(ui, "opacity", |ui| {
            number(ui, &mut opacity, 0.01, 0.0..=1.0) | ui.checkbox(&mut visible, "visible").changed()
        }),
    ];
    if changes.contains(&true) {
        let node = &mut scene[id];
        *node = Node { position, z, scale, rotation, opacity, visible, ..std::mem::take(node) };
    }
}

/// Whether it was changed, as for all that follow.
fn edit_light(ui: &mut Ui, light: &mut Light) -> bool {
    let Light { color: tone, intensity, radius, size, height, cone, feather, flicker, shadows, image: _ } = light;
    let changes = [
        row(ui, "light", |ui| color(ui, tone) | number(ui, intensity, 0.01, NOT_NEGATIVE)),
        row(ui, "radius, size", |ui| number(ui, radius, 1.0, NOT_NEGATIVE) | number(ui, size, 0.1, NOT_NEGATIVE)),
        row(ui, "cone, feather", |ui| number(ui, cone, 1.0, 0.0..=360.0) | number(ui, feather, 0.01, 0.0..=1.0)),
        row(ui, "height", |ui| number(ui, height, 1.0, NOT_NEGATIVE)),
        row(ui, "flicker", |ui| number(ui, flicker, 0.01, 0.0..=1.0) | ui.checkbox(shadows, "shadows").changed()),
    ];
    changes.contains(&true)
}

fn edit_body(ui: &mut Ui, body: &mut Body) -> bool {
    let shape = |ui: &mut Ui, shape: &mut BodyShape| match shape {
        BodyShape::Rect(size) | BodyShape::Capsule(size) => pair(ui, size, 1.0, NOT_NEGATIVE),
        BodyShape::Circle(radius) => number(ui, radius, 1.0, NOT_NEGATIVE),
        BodyShape::Polygon(_) | BodyShape::Line(_) => false,
    };
    let changes = [
        row(ui, "body", |ui| shape(ui, &mut body.shape) | ui.checkbox(&mut body.sensor, "sensor").changed()),
        row(ui, "offset", |ui| pair(ui, &mut body.offset, 1.0, ANY)),
    ];
    changes.contains(&true)
}

fn number(ui: &mut Ui, value: &mut f32, speed: f32, range: RangeInclusive<f32>) -> bool {
    ui.add(DragValue::new(value).speed(speed).range(range).clamp_existing_to_range(false)).changed()
}

fn pair(ui: &mut Ui, pair: &mut Vec2, speed: f32, range: RangeInclusive<f32>) -> bool {
    number(ui, &mut pair.x, speed, range.clone()) | number(ui, &mut pair.y, speed, range)
}

fn color(ui: &mut Ui, color: &mut Color) -> bool {
    let mut rgba: [u8; 4] = (*color).into();
    let changed = ui.color_edit_button_srgba_unmultiplied(&mut rgba).changed();
    if changed {
        *color = rgba.into();
    }
    changed
}

/// One row of a grid of two columns. Gives what `controls` does.
pub(super) fn row<T>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    ui.colored_label(FAINT, name);
    let result = ui.horizontal(controls).inner;
    ui.end_row();
    result
}
