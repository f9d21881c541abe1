//! An error, drawn across the top of the window.

use macroquad::camera::{pop_camera_state, push_camera_state, set_default_camera};
use macroquad::color::Color;
use macroquad::shapes::draw_rectangle;
use macroquad::text::{draw_text, measure_text};
use macroquad::window::{screen_dpi_scale, screen_height, screen_width};

/// macroquad's own font has a fixed pitch, which the marker under a source line needs. It is sharp only at
/// multiples of this many pixels.
const FONT_PIXELS: f32 = 16.0;
const MARGIN: f32 = 14.0;
const PAPER: Color = Color::new(0.11, 0.06, 0.08, 0.94);
const ALARM: Color = Color::new(1.0, 0.45, 0.42, 1.0);
const INK: Color = Color::new(0.92, 0.9, 0.9, 1.0);

/// Covers at most half of the window.
pub(super) fn draw(message: &str) {
    let size = (FONT_PIXELS * screen_dpi_scale().round().max(1.0) / screen_dpi_scale()).floor();
    let line_height = size + 2.0;
    let pitch = measure_text("M", None, size as u16, 1.0).width;
    let columns = (((screen_width() - 2.0 * MARGIN) / pitch) as usize).max(1);
    let rows = ((screen_height() / 2.0 / line_height) as usize).max(1);
    let lines: Vec<_> = message.lines().flat_map(|line| wrapped(line, columns)).take(rows).collect();
    let height = lines.len() as f32 * line_height + 2.0 * MARGIN;

    push_camera_state();
    set_default_camera();
    draw_rectangle(0.0, 0.0, screen_width(), height, PAPER);
    draw_rectangle(0.0, height, screen_width(), 2.0, ALARM);
    for (row, (line, color)) in lines.iter().enumerate() {
        draw_text(line, MARGIN, MARGIN - 6.0 + (row + 1) as f32 * line_height, size, *color);
    }
    pop_camera_state();
}

/// Excerpts are indented, and are cut rather than wrapped so that their markers stay in place.
fn wrapped(line: &str, columns: usize) -> Vec<(String, Color)> {
    // The font has no ellipsis.
    let characters: Vec<char> = line.replace('…', "~").chars().collect();
    match characters.first() {
        None | Some(' ') => vec![(characters.iter().take(columns).collect(), INK)],
        Some(_) => characters.chunks(columns).map(|part| (part.iter().collect(), ALARM)).collect(),
    }
}
