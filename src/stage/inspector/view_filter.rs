//! How the inspector changes the picture: layers switched off, and a ring round the selection. Each change is undone.

use std::collections::BTreeSet;

use egui::Ui;
use macroquad::color::Color;

use super::gui::ACCENT;
use crate::scene::{NodeId, Outline, Scene};
use crate::stage::Stage;

#[derive(Default)]
pub(super) struct ViewFilter {
    pub selected: Option<NodeId>,
    /// By name, which a reload keeps.
    hidden: BTreeSet<String>,
}

impl ViewFilter {
    pub fn show_layers(&mut self, ui: &mut Ui, scene: &Scene) {
        ui.horizontal_wrapped(|ui| {
            for (name, _) in scene.layers() {
                let mut shown = !self.hidden.contains(name);
                if ui.checkbox(&mut shown, name).changed() && !self.hidden.remove(name) {
                    self.hidden.insert(name.to_owned());
                }
            }
        });
    }

    /// Runs `work` while cameras and effects see only the declared layers that are switched on.
    pub fn with_layers_hidden<T>(&self, stage: &mut Stage, work: impl FnOnce(&mut Stage) -> T) -> T {
        let off = stage.scene.layers().filter(|(name, _)| self.hidden.contains(*name));
        let unseen = off.fold(stage.scene.spare_layers(), |all, (_, layer)| all | layer);
        with_cameras_restored(stage, |stage| {
            for camera in &mut stage.scene.cameras {
                camera.layers -= unseen;
                camera.outlines_mut().for_each(|outline| outline.layers -= unseen);
            }
            work(stage)
        })
    }

    /// Runs `work` while the selection has a ring in each camera that sees it.
    pub fn with_selection_outlined<T>(&self, stage: &mut Stage, work: impl FnOnce(&mut Stage) -> T) -> T {
        let color = Color::from(ACCENT.to_array());
        let style = Outline { color, fill: Some(Color { a: 0.15, ..color }), ..Outline::default() };
        stage.with_highlight(self.selected, style, work)
    }
}

/// Runs `work`, and undoes what it does to the cameras.
pub(super) fn with_cameras_restored<T>(stage: &mut Stage, work: impl FnOnce(&mut Stage) -> T) -> T {
    let cameras = stage.scene.cameras.clone();
    let outcome = work(stage);
    stage.scene.cameras = cameras;
    outcome
}
