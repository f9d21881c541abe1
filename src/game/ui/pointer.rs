//! The mouse and fingers: hovering, pressing and dragging.

use macroquad::math::Vec2;

use super::scroll::{self, Glide};
use super::{Input, Ui, kind};
use crate::{NodeId, Scene, WidgetKind};

/// How far a press strays, in a list's units, before it scrolls the list and no longer presses a row.
const DRAG_THRESHOLD: f32 = 8.0;
/// How far a notch of the wheel scrolls.
const WHEEL_STEP: f32 = 48.0;

/// What the pointer went down on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    widget: Option<NodeId>,
    list: Option<NodeId>,
    /// On the screen: where it went down or, once it drags the list, where it last was.
    point: Vec2,
    drags: bool,
}

impl Ui {
    pub(super) fn follow_pointer(&mut self, scene: &mut Scene, input: &Input) {
        let wheel = std::mem::take(&mut self.wheel);
        let before = std::mem::replace(&mut self.pointer, input.pointer);
        let has_moved = before != input.pointer;
        // Picking takes time, and a pointer at rest seldom has anything new under it.
        if has_moved || input.click.held || input.click.released || wheel != 0.0 {
            self.under_pointer = input.pointer.and_then(|point| scene.on_screen(input.screen).pick(point));
        }
        // A pointer that is seen for the first time may only be lying where it was left.
        let is_in_use = has_moved && before.is_some() || wheel != 0.0;
        if input.click.pressed || is_in_use && self.pointed_widget(scene).is_some() {
            self.uses_pointer = true;
        }
        if let Some(list) = self.pointed_list(scene).filter(|_| wheel != 0.0) {
            self.glide = None;
            scroll::by_wheel(scene, list, -wheel * WHEEL_STEP);
            // Another row is about to come under the pointer.
            self.pointer = None;
        }
        if let Some(point) = input.pointer.filter(|_| input.click.pressed) {
            self.begin_press(scene, point);
        }
        match self.press.zip(input.pointer) {
            Some((press, point)) => self.continue_press(scene, input, press, point),
            None => self.glide = self.glide.and_then(|glide| glide.advance(scene, input.seconds)),
        }
        if input.click.released || !input.click.held {
            if let Some(id) = self.held_by_pointer(scene).filter(|_| input.click.released) {
                self.activate(scene, id);
            }
            self.press = None;
        }
    }

    fn begin_press(&mut self, scene: &Scene, point: Vec2) {
        // A touch that stops a gliding list presses nothing.
        let list = self.pointed_list(scene);
        let stops_a_glide = self.glide.take().is_some_and(|glide| Some(glide.list) == list);
        let widget = self.pointed_widget(scene).filter(|_| !stops_a_glide);
        self.focus = widget.or(self.focus);
        self.press = widget.or(list).map(|_| Press { widget, list, point, drags: false });
    }

    fn continue_press(&mut self, scene: &mut Scene, input: &Input, press: Press, point: Vec2) {
        let from_screen = |id| Some(scene.on_screen(input.screen).node_transform(id)?.inverse());
        if let Some(slider) = press.widget.filter(|&id| kind(scene, id) == Some(WidgetKind::Slider)) {
            let share = from_screen(slider).zip(scene.own_bounds(slider));
            let share = share.map(|(to_own, track)| (to_own.transform_point2(point).x - track.x) / track.w);
            if let Some(share) = share.filter(|share| share.is_finite() && self.takes_input(scene, slider)) {
                self.slide(scene, slider, share);
            }
        } else if let Some((list, to_own)) = press.list.and_then(|list| Some((list, from_screen(list)?))) {
            let motion = to_own.transform_vector2(press.point - point);
            if press.drags || motion.length() > DRAG_THRESHOLD {
                self.press = Some(Press { widget: None, point, drags: true, ..press });
                self.glide = Some(Glide::dragged(self.glide, list, motion, input.seconds));
                scroll::by(scene, list, motion);
            }
        }
    }

    /// The topmost node under the pointer, if it is still there, and then its ancestors.
    pub(super) fn pointed_nodes(&self, scene: &Scene) -> impl Iterator<Item = NodeId> {
        self.under_pointer.into_iter().flat_map(|id| scene.tree.lineage(id))
    }

    /// The button, toggle or slider that the pointer is on. A press keeps the pointer from the others.
    pub(super) fn pointed_widget(&self, scene: &Scene) -> Option<NodeId> {
        let is_interactive = |&id: &NodeId| kind(scene, id).is_some_and(|kind| kind != WidgetKind::Bar);
        let nearest = self.pointed_nodes(scene).find(is_interactive);
        nearest.filter(|&id| self.can_focus(scene, id) && self.press.is_none_or(|press| press.widget == Some(id)))
    }

    /// The widget that was pressed, while the pointer is still on it. A slider stays held wherever the pointer goes.
    pub(super) fn held_by_pointer(&self, scene: &Scene) -> Option<NodeId> {
        let id = self.press?.widget?;
        (kind(scene, id)? == WidgetKind::Slider || self.pointed_widget(scene) == Some(id)).then_some(id)
    }

    fn pointed_list(&self, scene: &Scene) -> Option<NodeId> {
        let mut lists = self.pointed_nodes(scene).filter(|&id| kind(scene, id) == Some(WidgetKind::List));
        lists.find(|&id| self.takes_input(scene, id))
    }
}
