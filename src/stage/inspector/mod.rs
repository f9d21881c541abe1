//! A panel over a running scene that shows its nodes, layers, offscreen pictures and cost.

mod bodies;
mod cameras;
mod capture;
mod details;
mod frame_times;
mod gui;
mod tree;
mod values;
mod view_filter;

use std::time::Instant;

use egui::{Context, ScrollArea, SidePanel, TopBottomPanel};
use macroquad::input::{
    KeyCode, MouseButton, is_key_pressed, is_mouse_button_pressed, is_mouse_button_released, mouse_position,
};
use macroquad::math::Vec2;

use self::cameras::CameraList;
use self::details::Details;
use self::frame_times::FrameTimes;
use self::gui::Gui;
use self::tree::NodeTree;
use self::view_filter::ViewFilter;
use super::Stage;
use crate::gpu::Stats;
use crate::scene::{NodeId, Scene};

/// A press that travels further than this, in points, is a drag.
const DRAG_THRESHOLD: f32 = 4.0;
/// How far outside the panel its edge can be grabbed.
const RESIZE_MARGIN: f32 = 5.0;

/// The inspector, on F1. Make one for the life of the window, and call [`Self::draw`] in place of [`Stage::draw`].
///
/// It changes the scene only where its user edits a value. It needs the `inspector` feature, and does not exist on the web.
#[derive(Default)]
pub struct Inspector {
    /// Whether it shows.
    pub open: bool,
    /// Made when it first opens, so that it costs nothing until then.
    gui: Option<Gui>,
    panel: Panel,
    /// Where the button went down, if that was in the picture.
    press: Option<Vec2>,
}

#[derive(Default)]
struct Panel {
    /// Where its left edge was in the last frame, in points.
    left: f32,
    filter: ViewFilter,
    frame_times: FrameTimes,
    shows_cameras: bool,
    shows_bodies: bool,
    tree: NodeTree,
    details: Details,
    cameras: CameraList,
}

impl Inspector {
    /// Draws the stage and, while it is open, the inspector over it.
    pub fn draw(&mut self, stage: &mut Stage) -> Stats {
        self.open ^= is_key_pressed(KeyCode::F1);
        if !self.open {
            self.gui.iter_mut().for_each(Gui::ignore_input);
            return stage.draw();
        }
        let click = self.click();
        let Panel { filter, frame_times, shows_cameras, tree, cameras, .. } = &mut self.panel;
        if let Some(point) = click {
            filter.selected = filter.with_layers_hidden(stage, |stage| stage.pick(point));
            tree.reveal(&stage.scene, filter.selected);
        }
        let stats = filter.with_layers_hidden(stage, |stage| {
            let start = Instant::now();
            let stats = filter.with_selection_outlined(stage, Stage::draw_scene);
            frame_times.record(start.elapsed(), stats);
            if *shows_cameras {
                cameras.refresh(stage);
            }
            stats
        });
        self.gui.get_or_insert_with(Gui::new).frame(|context| {
            if self.panel.shows_bodies {
                bodies::show(context, stage);
            }
            self.panel.show(context, &mut stage.scene);
        });
        stage.draw_reload_error();
        stats
    }

    /// The node that was clicked last, in the tree or in the picture.
    pub fn selected(&self) -> Option<NodeId> {
        self.panel.filter.selected
    }

    /// Whether the mouse is busy with the panel, so that the game should ignore it.
    pub fn wants_mouse(&self) -> bool {
        self.context()
            .is_some_and(|context| context.is_using_pointer() || mouse_position().0 > self.panel.left - RESIZE_MARGIN)
    }

    /// Whether keys are going to one of the panel's text boxes.
    pub fn wants_keyboard(&self) -> bool {
        self.context().is_some_and(Context::wants_keyboard_input)
    }

    fn context(&self) -> Option<&Context> {
        self.gui.as_ref().filter(|_| self.open).map(Gui::context)
    }

    /// Where a click in the picture has just ended.
    fn click(&mut self) -> Option<Vec2> {
        let pointer = Vec2::from(mouse_position());
        if is_mouse_button_pressed(MouseButton::Left) {
            self.press = (!self.wants_mouse()).then_some(pointer);
        }
        let press = self.press.take_if(|_| is_mouse_button_released(MouseButton::Left));
        press.filter(|press| press.distance(pointer) <= DRAG_THRESHOLD)
    }
}

impl Panel {
    fn show(&mut self, context: &Context, scene: &mut Scene) {
        let panel = SidePanel::right("inspector").default_width(300.0).min_width(220.0).show(context, |ui| {
            ui.add_space(8.0);
            self.frame_times.show(ui);
            ui.separator();
            ScrollArea::vertical().id_salt("layers").max_height(64.0).show(ui, |ui| self.filter.show_layers(ui, scene));
            ui.separator();
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_cameras, false, "Nodes");
                ui.selectable_value(&mut self.shows_cameras, true, "Cameras");
                ui.checkbox(&mut self.shows_bodies, "Bodies");
            });
            if self.shows_cameras {
                self.cameras.show(ui, scene);
            } else {
                if let Some(id) = self.filter.selected.filter(|&id| scene.get(id).is_some()) {
                    let details = TopBottomPanel::bottom("details").frame(egui::Frame::NONE).resizable(true);
                    let height = ui.available_height();
                    let details = details.default_height(height * 0.65).height_range(40.0..=(height - 50.0).max(40.0));
                    details.show_inside(ui, |ui| self.details.show(ui, scene, id));
                }
                self.tree.show(ui, scene, &mut self.filter.selected);
            }
        });
        self.left = panel.response.rect.left();
    }
}
