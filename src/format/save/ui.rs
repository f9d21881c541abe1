//! Describes panels, widgets and looks.

use std::rc::Rc;

use super::unless;
use crate::format::schema::{LooksDesc, NodeDesc, PanelDesc, PoseDesc, WidgetDesc};
use crate::scene::{Looks, Panel, Pose, UiParts, Widget};

pub(super) fn describe(parts: &UiParts, desc: &mut NodeDesc) {
    desc.panel = parts.panel.map(|panel| Rc::new(PanelDesc::of(&panel, &Panel::default())));
    desc.widget = parts.widget.map(|widget| Rc::new(WidgetDesc::of(&widget, &Widget::default())));
    desc.looks = parts.looks.as_ref().map(looks).map(Rc::new);
}

fn looks(looks: &Looks) -> LooksDesc {
    let pose = |pose| unless(Pose::default(), pose).map(|pose| Rc::new(PoseDesc::of(&pose, &Pose::default())));
    LooksDesc {
        normal: pose(looks.normal),
        off: pose(looks.off),
        on: pose(looks.on),
        hover: pose(looks.hover),
        press: pose(looks.press),
        disabled: pose(looks.disabled),
        ..LooksDesc::of(looks, &Looks::default())
    }
}
