//! The selected node: where it came from, its values to change, and the rest of it as RON.

use std::time::{Duration, Instant};

use egui::{Align, Grid, Label, Layout, RichText, ScrollArea, TextEdit, TextStyle, Ui};

use super::gui::{ACCENT, FAINT};
use super::tree::{contents, file_name};
use super::values;
use crate::error::shorten;
use crate::scene::{NodeId, Scene};

/// Describing a node as RON looks at the disk, so it is not done for every frame.
const REFRESH: Duration = Duration::from_millis(200);
/// The fields that their controls show in full.
const EDITED: [&str; 8] = ["name", "position", "z", "scale", "rotation", "opacity", "visible", "data"];

#[derive(Default)]
pub(super) struct Details {
    /// The node that the rest is about, and when it was last described.
    described: Option<(NodeId, Instant)>,
    /// Its other fields as RON, such as its sprite and its body.
    other_fields: String,
    /// Its `data` as it is in the text box, which may not be valid yet.
    data: String,
    data_error: Option<String>,
    is_editing_data: bool,
}

impl Details {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, id: NodeId) {
        self.refresh(scene, id);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Copy RON").clicked() {
                    ui.ctx().copy_text(scene.node_to_ron(id).unwrap_or_else(|error| error.to_string()));
                }
                let title = scene.name(id).map_or(contents(&scene[id]), str::to_owned);
                let title = Label::new(RichText::new(title).color(ACCENT)).truncate();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
            });
        });
        ScrollArea::vertical().id_salt("details").auto_shrink(false).show(ui, |ui| {
            Grid::new("fields").num_columns(2).show(ui, |ui| {
                for (name, value) in facts(scene, id) {
                    values::row(ui, name, |ui| ui.add(Label::new(value).truncate()));
                }
                values::edit(ui, scene, id);
            });
            if scene.tree.notes[id].data().is_some() {
                self.edit_data(ui, scene, id);
            }
            ui.add(Label::new(RichText::new(&self.other_fields).monospace().size(11.0).color(FAINT)).wrap());
        });
    }

    fn refresh(&mut self, scene: &Scene, id: NodeId) {
        let is_same_node = self.described.is_some_and(|(described, _)| described == id);
        if is_same_node && self.described.is_some_and(|(_, when)| when.elapsed() < REFRESH) {
            return;
        }
        self.described = Some((id, Instant::now()));
        let data = scene.tree.notes[id].data().map_or("", |(text, _)| text);
        self.other_fields = match scene.node_to_ron(id) {
            Ok(ron) => {
                // The writer gives each field a line, but `data` keeps the lines that it was written with.
                let without_data = ron.replacen(&format!("    data: {data},\n"), "", 1);
                let fields = without_data.lines().filter_map(|line| line.strip_prefix("    "));
                let others = fields.filter(|line| line.split_once(':').is_none_or(|(name, _)| !EDITED.contains(&name)));
                shorten(&others.collect::<Vec<_>>().join("\n"), 4000)
            }
            Err(error) => error.to_string(),
        };
        if !is_same_node || !self.is_editing_data {
            self.data = data.to_owned();
            self.data_error = None;
        }
    }

    fn edit_data(&mut self, ui: &mut Ui, scene: &mut Scene, id: NodeId) {
        ui.colored_label(FAINT, "data");
        let text_box = TextEdit::multiline(&mut self.data).font(TextStyle::Monospace).desired_rows(1);
        let response = ui.add(text_box.desired_width(f32::INFINITY));
        self.is_editing_data = response.has_focus();
        if response.changed() {
            let parsed = ron::value::RawValue::from_ron(&self.data);
            self.data_error = parsed.as_ref().err().map(ToString::to_string);
            if let Ok(value) = parsed {
                scene.tree.notes[id].extras_mut().data = Some((value.trim().get_ron().into(), None));
            }
        }
        if let Some(error) = &self.data_error {
            ui.colored_label(ui.visuals().warn_fg_color, error);
        }
    }
}

/// What is shown but cannot be changed.
fn facts(scene: &Scene, id: NodeId) -> impl Iterator<Item = (&'static str, String)> {
    let layers = scene.layers_of(id);
    let layers: Vec<_> = scene.layers().filter(|(_, layer)| layer.intersects(layers)).map(|(name, _)| name).collect();
    let source = scene.source(id).map(|place| format!("{}:{}:{}", file_name(&place.file), place.line, place.column));
    // Of a prefab's nodes, only the top one records the call.
    let mut not_loaded = scene.tree.lineage(id).take_while(|&id| !scene.tree.notes[id].loaded);
    let spawn = not_loaded.find_map(|id| Some((scene.tree.notes[id].spawned_by?, &scene.tree.notes[id])));
    let facts = [
        ("source", source),
        ("spawned at", spawn.map(|(call, _)| format!("{}:{}", file_name(call.file().as_ref()), call.line()))),
        ("prefab", spawn.and_then(|(_, notes)| Some(notes.instance()?.prefab.clone()))),
        ("layers", Some(layers.join(", "))),
    ];
    facts.into_iter().filter_map(|(name, value)| Some((name, value?)))
}

#[cfg(test)]
mod tests {
    use macroquad::math::Vec2;

    use super::*;

    #[test]
    fn a_spawned_node_says_where_it_came_from_and_copies_as_ron() {
        let ron = r#"(prefabs: {"bat": (children: [(name: "wing", data: (hp: 3), shape: (circle: 2))])})"#;
        let mut scene = Scene::from_ron(ron).unwrap();
        let (_, line) = (scene.spawn_prefab("bat", None, Vec2::ZERO).unwrap(), line!());
        let wing = scene.find("wing").unwrap();
        let facts: Vec<_> = facts(&scene, wing).map(|(_, value)| value).collect();
        assert_eq!(facts, ["<scene>:1:31", &format!("details.rs:{line}"), "bat", "DEFAULT"]);

        let mut details = Details::default();
        details.refresh(&scene, wing);
        assert_eq!((&*details.data, &*details.other_fields), ("(hp: 3)", "shape: (circle: 2),"));
        let pasted = Scene::from_ron(&format!("(nodes: [{}])", scene.node_to_ron(wing).unwrap())).unwrap();
        assert!(pasted.node("wing").unwrap().shape.is_some());
    }
}
