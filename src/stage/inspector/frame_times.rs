//! What recent frames cost.

use std::collections::VecDeque;
use std::time::Duration;

use egui::{Rect, RichText, Sense, Ui, pos2, vec2};
use macroquad::time::get_frame_time;

use super::gui::{ACCENT, FAINT};
use crate::gpu::Stats;

const FRAMES_KEPT: usize = 90;

#[derive(Default)]
pub(super) struct FrameTimes {
    /// Milliseconds for the whole frame, and for the stage's draw. The latest comes first.
    frames: VecDeque<[f32; 2]>,
    stats: Stats,
}

impl FrameTimes {
    pub fn record(&mut self, drawing: Duration, stats: Stats) {
        self.frames.push_front([get_frame_time(), drawing.as_secs_f32()].map(|seconds| seconds * 1000.0));
        self.frames.truncate(FRAMES_KEPT);
        self.stats = stats;
    }

    pub fn show(&self, ui: &mut Ui) {
        let figures = [
            (format!("{:.1}", self.median(0)), "ms a frame"),
            (format!("{:.1}", self.median(1)), "ms in draw"),
            (self.stats.draw_calls.to_string(), "draw calls"),
        ];
        ui.columns(figures.len(), |columns| {
            for (column, (figure, label)) in columns.iter_mut().zip(figures) {
                column.label(RichText::new(figure).size(20.0).color(ACCENT));
                column.colored_label(FAINT, label);
            }
        });
        self.graph(ui);
        let Stats { passes, quads, texture_bytes, .. } = self.stats;
        let megabytes = texture_bytes as f32 / 1e6;
        ui.colored_label(FAINT, format!("{passes} passes, {quads} quads, {megabytes:.1} MB of textures"));
    }

    fn median(&self, which: usize) -> f32 {
        let mut times: Vec<f32> = self.frames.iter().map(|frame| frame[which]).collect();
        times.sort_by(f32::total_cmp);
        times.get(times.len() / 2).copied().unwrap_or_default()
    }

    /// A bar for each frame, with the median at half height.
    fn graph(&self, ui: &mut Ui) {
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::hover());
        ui.painter().rect_filled(area, 2.0, ui.visuals().extreme_bg_color);
        let (step, tallest) = (area.width() / FRAMES_KEPT as f32, 2.0 * self.median(0));
        for (age, [whole, _]) in self.frames.iter().enumerate() {
            let (right, height) = (area.right() - age as f32 * step, area.height() * (whole / tallest).min(1.0));
            let bar = Rect::from_min_max(pos2(right - step, area.bottom() - height), pos2(right, area.bottom()));
            ui.painter().rect_filled(bar, 0.0, ui.visuals().selection.bg_fill);
        }
    }
}
