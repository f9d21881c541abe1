//! A camera's picture, before its effects. A GPU is handed the first one in parts, to draw while the rest is listed.

use macroquad::color::Color;

use super::atlas::Atlas;
use super::list::DrawList;
use super::plan::{Blending, BuiltIn, Pen, Plan, Surface, TextureId};
use super::quad::{Quad, bytes, premultiplied};
use super::view::View;
use super::{Planner, Submit};
use crate::geometry::{Area, Bounds};

impl Planner {
    /// Lists a camera's nodes and paints them. Given `early`, it hands over each part as soon as that is ready.
    pub(super) fn picture(
        &mut self,
        view: &View,
        own_target: TextureId,
        surface: Surface,
        clear: Option<Color>,
        mut early: Option<Submit>,
    ) {
        let Self { device, plan, atlas, list, painter, expects_order, .. } = self;
        wash(plan, view.area, clear);
        if let Some(submit) = early.as_deref_mut() {
            hand_over(plan, list, atlas, surface, submit);
        }
        // A later node may belong beneath what has been drawn. Then it is all drawn again, so it must be erasable.
        let gambles = *expects_order && clear.is_some_and(|color| color.a >= 1.0);
        list.fill(view, own_target, *device, atlas, &mut |list, atlas| {
            if let Some(submit) = early.as_deref_mut().filter(|_| gambles && list.in_order) {
                painter.paint(view, list, own_target, *device, atlas, plan);
                list.painted = list.runs.len();
                hand_over(plan, list, atlas, surface, submit);
            }
        });
        if !list.in_order && list.painted > 0 {
            list.painted = 0;
            wash(plan, view.area, clear);
        }
        painter.paint(view, list, own_target, *device, atlas, plan);
        if let Some(submit) = early {
            *expects_order = list.in_order;
            if view.camera.outlines().next().is_some() {
                hand_over(plan, list, atlas, surface, submit);
            }
        }
    }
}

/// Submits the commands so far, and goes on with `surface` begun.
fn hand_over(plan: &mut Plan, list: &mut DrawList, atlas: &mut Atlas, surface: Surface, submit: Submit) {
    plan.schedule.push(0..plan.commands.len());
    atlas.publish(plan);
    list.lend(plan, submit);
    plan.forget_commands();
    plan.begin(surface);
}

/// Paints a colour over an area.
fn wash(plan: &mut Plan, area: Area, color: Option<Color>) {
    let color = color.unwrap_or_default();
    if color.a >= 1.0 {
        plan.clear(area, color);
    } else if color.a > 0.0 {
        let quad = Quad::new(&area.bounds().corners(), Bounds::UNIT, bytes(premultiplied(color)));
        plan.draw(&Pen::new(BuiltIn::Flat, Blending::Over, area, TextureId::Blank), None, [quad]);
    }
}
