//! The cameras, and a capture of one of the pictures that they draw offscreen: a target, or an outline's mask.

use std::time::{Duration, Instant};

use egui::{Color32, ColorImage, Rect, ScrollArea, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2};
use egui::{TopBottomPanel, pos2, vec2};

use super::capture::Capture;
use super::gui::{ACCENT, FAINT};
use super::view_filter::with_cameras_restored;
use crate::frame::{Scratch, TextureId};
use crate::scene::{Effect, Scene};
use crate::stage::Stage;
use crate::stage::window::{size_px, with_gl};

/// Each capture costs a frame of its own, and a wait for the GPU.
const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
const LARGEST_SIDE: usize = 1024;

/// A camera's index and, for a mask, that of its effect.
type Choice = (usize, Option<usize>);

#[derive(Default)]
pub(super) struct CameraList {
    chosen: Option<Choice>,
    last_look: Option<(Choice, Instant)>,
    /// `None` if the frame did not draw it.
    capture: Option<Capture>,
    /// `capture`, once egui has it.
    texture: Option<TextureHandle>,
}

impl CameraList {
    /// Captures the chosen picture again, if enough time has passed.
    pub fn refresh(&mut self, stage: &mut Stage) {
        let Some(chosen @ (camera, effect)) = self.chosen else { return };
        if self.last_look.is_some_and(|(seen, when)| seen == chosen && when.elapsed() < BETWEEN_LOOKS) {
            return;
        }
        self.capture = with_cameras_restored(stage, |stage| {
            if effect.is_some() {
                keep_only_outline(&mut stage.scene, chosen);
            }
            let texture = effect.map_or(TextureId::Target(camera as u32), |_| TextureId::Scratch(Scratch::Rings));
            with_gl(|gl| Capture::new(gl, &mut stage.renderer, &stage.scene, size_px(), texture))
        });
        (self.last_look, self.texture) = (Some((chosen, Instant::now())), None);
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) {
        if let Some((_, effect)) = self.chosen {
            let panel = TopBottomPanel::bottom("picture").frame(egui::Frame::NONE);
            let height = (ui.available_width() * 0.8).min(ui.available_height() * 0.7);
            panel.exact_height(height).show_inside(ui, |ui| self.show_picture(ui, effect.is_some()));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, camera) in scene.cameras.iter().enumerate() {
                let target = camera.target.iter().map(|name| (None, format!("target {name:?}")));
                let masks = camera.effects.iter().enumerate().filter_map(|(number, effect)| match effect {
                    Effect::Outline(outline) => {
                        Some((Some(number), format!("mask of outline {}, width {}", number + 1, outline.width)))
                    }
                    _ => None,
                });
                ui.horizontal_wrapped(|ui| {
                    ui.strong(&camera.name);
                    let (x, y, zoom) = (camera.position.x, camera.position.y, camera.zoom);
                    ui.colored_label(FAINT, format!("at ({x:.0}, {y:.0}), zoom {zoom:.2}"));
                });
                for (effect, label) in target.chain(masks) {
                    self.chosen = self.chosen.or(Some((index, effect)));
                    ui.selectable_value(&mut self.chosen, Some((index, effect)), format!("    {label}"));
                }
            }
        });
    }

    fn show_picture(&mut self, ui: &mut Ui, is_mask: bool) {
        ui.add_space(4.0);
        let Some(capture) = &self.capture else {
            ui.colored_label(FAINT, if is_mask { "No ring is in view." } else { "Nothing in view shows this target." });
            return;
        };
        let whole =
            Rect::from_min_size(pos2(0.0, 0.0), vec2(capture.image.width() as f32, capture.image.height() as f32));
        let tiles =
            capture.tiles.iter().map(|tile| Rect::from_min_max(tile.min.to_array().into(), tile.max.to_array().into()));
        let part = tiles.clone().reduce(Rect::union).unwrap_or(whole).intersect(whole);
        let shaded = tiles.clone().map(|tile| tile.area()).sum::<f32>() / size_px().element_product() as f32;
        let caption = match is_mask {
            true => format!("{} tiles cover {:.1}% of the window", capture.tiles.len(), shaded * 100.0),
            false => format!("{} × {} pixels", whole.width(), whole.height()),
        };
        ui.colored_label(FAINT, caption);

        let (room, _) = ui.allocate_exact_size((ui.available_size() - vec2(0.0, 8.0)).max(Vec2::ZERO), Sense::hover());
        let scale = (room.size() / part.size()).min_elem();
        let shown = Rect::from_center_size(room.center(), part.size() * scale);
        let texture = self.texture.get_or_insert_with(|| {
            ui.ctx().load_texture("picture", thumbnail(capture, part, is_mask), TextureOptions::LINEAR)
        });
        ui.painter().rect_filled(shown, 0.0, ui.visuals().extreme_bg_color);
        ui.painter().image(texture.id(), shown, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        for tile in tiles {
            let tile = Rect::from_min_size(shown.min + (tile.min - part.min) * scale, tile.size() * scale);
            let edge = (1.0, ACCENT.gamma_multiply(0.5));
            ui.painter().rect(tile, 0.0, ACCENT.gamma_multiply(0.15), edge, StrokeKind::Inside);
        }
    }
}

/// All outlines reuse one mask, so the others are removed to leave this one's in it.
fn keep_only_outline(scene: &mut Scene, chosen: Choice) {
    for (index, camera) in scene.cameras.iter_mut().enumerate() {
        let mut choices = (0..).map(|number| (index, Some(number)));
        camera.effects.retain(|effect| choices.next() == Some(chosen) || !matches!(effect, Effect::Outline(_)));
    }
}

/// `part` of the picture, at a size that egui will take. In a mask, the dilated bodies are light.
fn thumbnail(capture: &Capture, part: Rect, is_mask: bool) -> ColorImage {
    let step = (part.size().max_elem() as usize).div_ceil(LARGEST_SIDE).max(1);
    let [columns, rows] = [part.x_range(), part.y_range()].map(|span| (span.min as u32..span.max as u32).step_by(step));
    let size = [columns.len(), rows.len()];
    let color = |[r, g, b, a]: [u8; 4]| match is_mask {
        true => Color32::from_gray(12 + a / 2),
        false => Color32::from_rgba_unmultiplied(r, g, b, a),
    };
    let texels = rows.flat_map(|y| columns.clone().map(move |x| capture.image.pixel(x, y)));
    ColorImage { size, pixels: texels.map(color).collect() }
}
