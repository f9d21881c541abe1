//! egui in macroquad's window.

use egui::{Color32, Context, Visuals};
use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::window::screen_dpi_scale;

use crate::stage::wheel_notches;
use crate::stage::window::with_gl;

pub(super) const ACCENT: Color32 = Color32::from_rgb(115, 230, 255);
pub(super) const FAINT: Color32 = Color32::from_rgb(135, 142, 170);

pub(super) struct Gui {
    egui: EguiMq,
    subscriber: usize,
}

impl Gui {
    pub fn new() -> Self {
        let egui = with_gl(EguiMq::new);
        let mut visuals = Visuals::dark();
        visuals.panel_fill = Color32::from_rgb(20, 22, 36);
        visuals.extreme_bg_color = Color32::from_rgb(11, 12, 22);
        visuals.selection.bg_fill = Color32::from_rgb(38, 84, 110);
        visuals.selection.stroke.color = ACCENT;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(214, 218, 235);
        visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(48, 52, 76);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_rgb(214, 218, 235);
        egui.egui_ctx().set_visuals(visuals);
        egui.egui_ctx().style_mut(|style| style.interaction.selectable_labels = false);
        egui.egui_ctx().options_mut(|options| options.zoom_with_keyboard = false);
        Self { egui, subscriber: register_input_subscriber() }
    }

    pub fn context(&self) -> &Context {
        self.egui.egui_ctx()
    }

    /// Lays out and draws one frame.
    pub fn frame(&mut self, mut layout: impl FnMut(&Context)) {
        // The panel's points must stay macroquad's, on whichever screen the window is.
        self.context().set_pixels_per_point(screen_dpi_scale());
        repeat_all_miniquad_input(&mut Input(Some(&mut self.egui)), self.subscriber);
        self.egui.mouse_wheel_event(0.0, wheel_notches());
        with_gl(|gl| {
            self.egui.run(gl, |_, context| layout(context));
            // The painter deletes textures, which must not be on miniquad's record of what is bound.
            gl.commit_frame();
            self.egui.draw(gl);
        });
    }

    /// macroquad keeps a subscriber's events until they are taken.
    pub fn ignore_input(&mut self) {
        repeat_all_miniquad_input(&mut Input(None), self.subscriber);
    }
}

struct Input<'a>(Option<&'a mut EguiMq>);

impl Input<'_> {
    fn pass(&mut self, event: impl FnOnce(&mut EguiMq)) {
        self.0.as_deref_mut().map(event);
    }
}

impl EventHandler for Input<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pass(|egui| egui.mouse_motion_event(x, y));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.pass(|egui| egui.mouse_button_down_event(button, x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.pass(|egui| egui.mouse_button_up_event(button, x, y));
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.pass(|egui| egui.char_event(character));
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        self.pass(|egui| egui.key_down_event(key, modifiers));
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.pass(|egui| egui.key_up_event(key, modifiers));
    }
}
