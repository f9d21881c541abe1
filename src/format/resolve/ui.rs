//! Panels, widgets and looks.

use std::rc::Rc;

use crate::format::schema::{LooksDesc, NodeDesc, PoseDesc};
use crate::scene::{Looks, Panel, Pose, UiParts, Widget};

/// `None` if the node is no part of a screen.
pub(super) fn ui_parts(desc: &NodeDesc) -> Option<UiParts> {
    let panel = desc.panel.as_ref().map(|panel| panel.apply(Panel::default()));
    let widget = desc.widget.as_ref().map(|widget| widget.apply(Widget::default()));
    let looks = desc.looks.as_deref().map(looks);
    (panel.is_some() || widget.is_some() || looks.is_some()).then(|| UiParts::new(panel, widget, looks))
}

fn looks(desc: &LooksDesc) -> Looks {
    let pose =
        |desc: &Option<Rc<PoseDesc>>| desc.as_ref().map_or_else(Pose::default, |desc| desc.apply(Pose::default()));
    desc.apply(Looks {
        normal: pose(&desc.normal),
        off: pose(&desc.off),
        on: pose(&desc.on),
        hover: pose(&desc.hover),
        press: pose(&desc.press),
        disabled: pose(&desc.disabled),
        ..Looks::default()
    })
}
