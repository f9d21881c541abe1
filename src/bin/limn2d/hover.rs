//! Outlines the node under the pointer, through the scene's spare layers and an effect of the viewer's own.

use limn2d::macroquad::prelude::{Color, mouse_position};
use limn2d::{Effect, Layers, NodeId, Outline, Scene, Stage};

const COLOR: Color = Color::new(0.45, 0.9, 1.0, 1.0);

#[derive(Default)]
pub struct Hover {
    /// The outlined node, and its own `layers` before that.
    marked: Option<(NodeId, Option<Layers>)>,
}

impl Hover {
    pub fn update(&mut self, stage: &mut Stage) {
        // macroquad gives the origin until the pointer first moves in the window.
        let pointer = Some(mouse_position()).filter(|&pointer| pointer != (0.0, 0.0));
        let hovered = pointer.and_then(|pointer| stage.pick(pointer));
        self.mark(&mut stage.scene, hovered);
    }

    pub fn mark(&mut self, scene: &mut Scene, node: Option<NodeId>) {
        if node != self.marked.map(|(id, _)| id) {
            // A scene that has every layer there can be goes without.
            let layer = scene.spare_layers();
            self.unmark(scene, layer);
            self.marked = node.map(|id| (id, mark(scene, id, layer)));
        }
    }

    fn unmark(&self, scene: &mut Scene, layer: Layers) {
        if let Some((id, own_layers)) = self.marked
            && let Some(node) = scene.get_mut(id)
        {
            node.layers = own_layers;
        }
        for camera in &mut scene.cameras {
            camera.effects.retain(|effect| !matches!(effect, Effect::Outline(outline) if outline.layers == layer));
        }
    }
}

/// Returns the node's own `layers` as they were.
fn mark(scene: &mut Scene, id: NodeId, layer: Layers) -> Option<Layers> {
    let layers = scene.layers_of(id);
    for camera in scene.cameras.iter_mut().filter(|camera| camera.target.is_none() && camera.layers.intersects(layers))
    {
        camera.effects.push(Effect::Outline(Outline { layers: layer, color: COLOR, ..Outline::default() }));
    }
    scene[id].layers.replace(layers | layer)
}
