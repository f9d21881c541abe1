//! The node tree, of which only the rows in view are laid out.

use std::path::Path;

use egui::{Align2, FontId, Rect, ScrollArea, Sense, Shape, Stroke, TextEdit, Ui, vec2};
use rustc_hash::FxHashSet;

use super::gui::FAINT;
use crate::scene::{Art, Drawable, Node, NodeId, Scene};

const ROW_HEIGHT: f32 = 19.0;
const INDENT: f32 = 14.0;

#[derive(Default)]
pub(super) struct NodeTree {
    expanded: FxHashSet<NodeId>,
    search: String,
    /// A node to scroll to.
    scroll_to: Option<NodeId>,
}

impl NodeTree {
    /// Expands a node's ancestors, and scrolls it into view.
    pub fn reveal(&mut self, scene: &Scene, id: Option<NodeId>) {
        self.expanded.extend(id.into_iter().flat_map(|id| scene.tree.lineage(id).skip(1)));
        self.search.clear();
        self.scroll_to = id;
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, selected: &mut Option<NodeId>) {
        let hint = format!("Search {} nodes by name or tag", scene.tree.slots.len() - 1);
        ui.add(TextEdit::singleline(&mut self.search).hint_text(hint).desired_width(f32::INFINITY));
        let rows = self.rows(scene);
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if let Some(index) =
            self.scroll_to.take().and_then(|scroll_to| rows.iter().position(|&(id, _)| id == scroll_to))
        {
            area = area.vertical_scroll_offset((index as f32 * ROW_HEIGHT - ui.available_height() / 3.0).max(0.0));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, in_view| {
            rows[in_view].iter().for_each(|&(id, depth)| self.show_row(ui, scene, id, depth, selected));
        });
    }

    /// Each node that has a row, with its depth.
    fn rows(&self, scene: &Scene) -> Vec<(NodeId, usize)> {
        if !self.search.is_empty() {
            let search = self.search.to_lowercase();
            let matches = |&id: &NodeId| {
                let mut words = scene.name(id).into_iter().chain(scene.tags(id).iter().map(String::as_str));
                words.any(|word| word.to_lowercase().contains(&search))
            };
            return scene.nodes().filter(matches).map(|id| (id, 0)).collect();
        }
        let (mut rows, mut levels) = (Vec::new(), vec![scene.tree.children(scene.tree.root)]);
        while let Some(level) = levels.last_mut() {
            let Some(id) = level.next() else {
                levels.pop();
                continue;
            };
            rows.push((id, levels.len() - 1));
            levels.extend(self.expanded.contains(&id).then(|| scene.tree.children(id)));
        }
        rows
    }

    fn show_row(&mut self, ui: &mut Ui, scene: &Scene, id: NodeId, depth: usize, selected: &mut Option<NodeId>) {
        let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        let indent = (depth as f32 * INDENT).min(row.width() / 2.0);
        let arrow = Rect::from_min_size(row.min + vec2(indent, 0.0), vec2(ROW_HEIGHT, ROW_HEIGHT));
        let folds = self.search.is_empty() && scene.children(id).next().is_some();
        if response.clicked() {
            let on_arrow = folds && response.interact_pointer_pos().is_some_and(|point| point.x < arrow.right());
            if !on_arrow {
                *selected = Some(id);
            } else if !self.expanded.remove(&id) {
                self.expanded.insert(id);
            }
        }

        let (painter, visuals, font) = (ui.painter(), ui.visuals(), FontId::proportional(13.0));
        if *selected == Some(id) || response.hovered() {
            let strength = if *selected == Some(id) { 1.0 } else { 0.35 };
            painter.rect_filled(row, 3.0, visuals.selection.bg_fill.gamma_multiply(strength));
        }
        if folds {
            let along = if self.expanded.contains(&id) { vec2(0.0, 3.5) } else { vec2(3.5, 0.0) };
            let corners = [along, -along - along.rot90() * 1.2, -along + along.rot90() * 1.2];
            painter.add(Shape::convex_polygon(
                corners.map(|corner| arrow.center() + corner).into(),
                FAINT,
                Stroke::NONE,
            ));
        }
        let place = scene.source(id).map(|source| format!("{}:{}", file_name(&source.file), source.line));
        let (right, small) = (row.right_center() - vec2(12.0, 0.0), FontId::proportional(11.0));
        let place = painter.text(right, Align2::RIGHT_CENTER, place.unwrap_or_default(), small, FAINT);
        let (title, color) = match scene.name(id) {
            Some(name) => (name.to_owned(), visuals.strong_text_color()),
            None => (contents(&scene[id]), visuals.text_color().gamma_multiply(0.8)),
        };
        let color = if scene[id].visible { color } else { color.gamma_multiply(0.4) };
        let clipped = painter.with_clip_rect(row.with_max_x(place.left() - 6.0));
        clipped.text(arrow.right_center(), Align2::LEFT_CENTER, title, font, color);
    }
}

/// What a node draws, in a few words.
pub(super) fn contents(node: &Node) -> String {
    let art = node.sprite.as_ref().map(|sprite| match &sprite.art {
        Art::Image(image) => image.path().map_or("image".to_owned(), file_name),
        Art::Sheet(playback) => {
            let sheet = playback.sheet();
            sheet.path().or(sheet.frames()[0].image.path()).map_or("sheet".to_owned(), file_name)
        }
        Art::Target(name) => format!("target {name}"),
    });
    let text = node.text.as_ref().map(|text| format!("{:?}", crate::error::shorten(&text.string, 40)));
    art.or(text).unwrap_or_else(|| node.drawables().next().map_or("group", Drawable::kind).to_owned())
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
