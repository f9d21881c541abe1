//! A panel over a running scene that shows its nodes, layers, offscreen pictures and cost.

mod cameras;
mod gui;
mod lens;
mod meter;
mod peek;
mod tree;

use std::time::Instant;

use egui::{Context, ScrollArea, SidePanel};
use macroquad::input::{
    KeyCode, MouseButton, is_key_pressed, is_mouse_button_pressed, is_mouse_button_released, mouse_position,
};
use macroquad::math::Vec2;

use self::cameras::CameraList;
use self::gui::Gui;
use self::lens::Lens;
use self::meter::Meter;
use self::tree::NodeTree;
use super::Stage;
use crate::gpu::Stats;
use crate::scene::{NodeId, Scene};

/// A press that travels further than this, in points, is a drag.
const CLICK_SLACK: f32 = 4.0;
/// How far outside the panel its edge can be grabbed.
const GRIP: f32 = 5.0;

/// The inspector, on F1. Make one for the life of the window, and call [`Self::draw`] in place of [`Stage::draw`].
///
/// It leaves the scene as it finds it. It needs the `inspector` feature, and does not exist on the web.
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
    lens: Lens,
    meter: Meter,
    shows_cameras: bool,
    tree: NodeTree,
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
        let Panel { lens, meter, shows_cameras, tree, cameras, .. } = &mut self.panel;
        if let Some(point) = click {
            lens.selected = lens.filtering(stage, |stage| stage.pick(point));
            tree.reveal(&stage.scene, lens.selected);
        }
        let stats = lens.filtering(stage, |stage| {
            let start = Instant::now();
            let stats = lens.marking(stage, Stage::draw_scene);
            meter.record(start.elapsed(), stats);
            if *shows_cameras {
                cameras.refresh(stage);
            }
            stats
        });
        self.gui.get_or_insert_with(Gui::new).frame(|context| self.panel.show(context, &stage.scene));
        stage.draw_reload_error();
        stats
    }

    /// The node that was clicked last, in the tree or in the picture.
    pub fn selected(&self) -> Option<NodeId> {
        self.panel.lens.selected
    }

    /// Whether the mouse is busy with the panel, so that the game should ignore it.
    pub fn wants_mouse(&self) -> bool {
        self.context().is_some_and(|context| context.is_using_pointer() || mouse_position().0 > self.panel.left - GRIP)
    }

    /// Whether keys are going to the panel's search box.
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
        press.filter(|press| press.distance(pointer) <= CLICK_SLACK)
    }
}

impl Panel {
    fn show(&mut self, context: &Context, scene: &Scene) {
        let panel = SidePanel::right("inspector").default_width(300.0).min_width(220.0).show(context, |ui| {
            ui.add_space(8.0);
            self.meter.show(ui);
            ui.separator();
            ScrollArea::vertical().id_salt("layers").max_height(64.0).show(ui, |ui| self.lens.show_layers(ui, scene));
            ui.separator();
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_cameras, false, "Nodes");
                ui.selectable_value(&mut self.shows_cameras, true, "Cameras");
            });
            if self.shows_cameras {
                self.cameras.show(ui, scene);
            } else {
                self.tree.show(ui, scene, &mut self.lens.selected);
            }
        });
        self.left = panel.response.rect.left();
    }
}
