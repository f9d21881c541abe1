//! A scene's `actions`, read and written.

use std::fmt;

use super::resolve::Loader;
use super::schema::ActionDesc;
use super::syntax::{Fields, Input, Items, Kind, List, Listed, Outcome, Reader, Syntax, Variant, Writer};
use crate::scene::{Action, Control};

/// The name of a control. Without `STICKS`, it must be a single button.
pub struct ControlName<const STICKS: bool>;
pub type AnyControl = ControlName<true>;
pub type Button = ControlName<false>;

impl<const STICKS: bool> Syntax for ControlName<STICKS> {
    type Value = Control;

    fn kind() -> Kind {
        Variant::<Control>::kind()
    }

    fn expected() -> String {
        "a control without quotes, such as `Space`".to_owned()
    }

    fn write(control: &Control, out: &mut Writer) -> fmt::Result {
        Variant::write(control, out)
    }

    fn read(input: &mut dyn Input, reader: &mut Reader) -> Outcome<Control> {
        let field = std::mem::replace(&mut reader.field, "control");
        let control = Variant::<Control>::read(input, reader);
        reader.field = field;
        Ok(control?.and_then(|control| match control.directions() {
            Some(_) if !STICKS => reader.refuse(format_args!("`{control:?}` points four ways, so it belongs in `on`")),
            _ => Some(control),
        }))
    }
}

/// An action, for whose `on` a bare list may stand.
pub struct ShortAction;

impl Syntax for ShortAction {
    type Value = ActionDesc;
    const MULTILINE: bool = true;

    fn kind() -> Kind {
        ActionDesc::kind()
    }

    fn expected() -> String {
        "a list of controls, or `(on: ..)`".to_owned()
    }

    fn write(action: &ActionDesc, out: &mut Writer) -> fmt::Result {
        ActionDesc::write(action, out)
    }

    fn items(items: &mut dyn Items, reader: &mut Reader) -> Outcome<ActionDesc> {
        Ok(List::<AnyControl>::items(items, reader)?.map(|on| ActionDesc { on: Some(on), ..ActionDesc::default() }))
    }

    fn fields(fields: &mut dyn Fields, reader: &mut Reader) -> Outcome<ActionDesc> {
        ActionDesc::fields(fields, reader)
    }
}

impl Loader<'_> {
    pub(super) fn action(&mut self, desc: &ActionDesc) -> Action {
        let mut players = Vec::new();
        for player in desc.players.iter().flat_map(|players| players.iter()) {
            if player.players.is_some() || player.dead_zone.is_some() {
                let message = "`players` and `dead_zone` belong to the whole action, not to one of its players";
                self.report.refuse::<()>(player.head.pos, message);
            }
            players.push(self.action(player));
        }
        let list = |controls: &Option<Listed<Control>>| controls.as_deref().cloned().unwrap_or_default();
        let [on, left, right, up, down] = [&desc.on, &desc.left, &desc.right, &desc.up, &desc.down].map(list);
        desc.apply(Action { on, left, right, up, down, players, ..Action::default() })
    }
}

pub(super) fn describe(action: &Action) -> ActionDesc {
    let lists = [&action.on, &action.left, &action.right, &action.up, &action.down];
    let [on, left, right, up, down] = lists.map(|list| (!list.is_empty()).then(|| list.clone().into()));
    let players = (!action.players.is_empty()).then(|| Listed::new(action.players.iter().map(describe).collect()));
    ActionDesc { on, left, right, up, down, players, ..ActionDesc::of(action, &Action::default()) }
}
