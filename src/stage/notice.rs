//! Draws an error message on the window.

use macroquad::camera::{pop_camera_state, push_camera_state, set_default_camera};
use macroquad::color::{BLACK, Color};
use macroquad::material::gl_use_default_material;
use macroquad::shapes::draw_rectangle;
use macroquad::text::{draw_text, measure_text};
use macroquad::window::{clear_background, screen_dpi_scale, screen_height, screen_width};

/// macroquad's own font has a fixed pitch, which the marker under a source line needs. It is sharp only at
/// multiples of this many pixels.
const FONT_PIXELS: f32 = 16.0;
const MARGIN: f32 = 14.0;
const BACKGROUND: Color = Color::new(0.11, 0.06, 0.08, 0.94);
const MESSAGE_COLOR: Color = Color::new(1.0, 0.45, 0.42, 1.0);
const EXCERPT_COLOR: Color = Color::new(0.92, 0.9, 0.9, 1.0);

/// A banner over the top of the game, which covers at most half of the window.
pub(super) fn draw(message: &str) {
    draw_within(message, screen_height() / 2.0);
}

/// For a game that has stopped.
pub(super) fn fill_window(message: &str) {
    set_default_camera();
    gl_use_default_material();
    clear_background(BLACK);
    draw_within(message, screen_height() - 2.0 * MARGIN);
}

fn draw_within(message: &str, max_height: f32) {
    let size = (FONT_PIXELS * screen_dpi_scale().round().max(1.0) / screen_dpi_scale()).floor();
    let line_height = size + 2.0;
    let pitch = measure_text("M", None, size as u16, 1.0).width;
    let columns = (((screen_width() - 2.0 * MARGIN) / pitch) as usize).max(1);
    let rows = ((max_height / line_height) as usize).max(1);
    let lines: Vec<_> = message.lines().flat_map(|line| wrapped(line, columns)).take(rows).collect();
    let height = lines.len() as f32 * line_height + 2.0 * MARGIN;

    push_camera_state();
    set_default_camera();
    draw_rectangle(0.0, 0.0, screen_width(), height, BACKGROUND);
    draw_rectangle(0.0, height, screen_width(), 2.0, MESSAGE_COLOR);
    for (row, (line, color)) in lines.iter().enumerate() {
        draw_text(line, MARGIN, MARGIN - 6.0 + (row + 1) as f32 * line_height, size, *color);
    }
    pop_camera_state();
}

/// Excerpts are indented, and are cut rather than wrapped so that their markers stay in place.
fn wrapped(line: &str, columns: usize) -> Vec<(String, Color)> {
    // The font has no ellipsis.
    let characters: Vec<char> = line.replace('…', "~").chars().collect();
    if matches!(characters.first(), None | Some(' ')) {
        return vec![(characters.iter().take(columns).collect(), EXCERPT_COLOR)];
    }
    let (mut rest, mut lines) = (&characters[..], Vec::new());
    while !rest.is_empty() {
        let last_space = rest.get(..=columns).and_then(|start| start.iter().rposition(|&c| c == ' '));
        let (line, after) = rest.split_at(last_space.map_or(columns.min(rest.len()), |space| space + 1));
        lines.push((line.iter().collect(), MESSAGE_COLOR));
        rest = after;
    }
    lines
}
