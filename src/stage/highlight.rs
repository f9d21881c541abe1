//! A tool's own ring round a node, which leaves the scene as it was.

use super::Stage;
use crate::scene::{Effect, Layers, NodeId, Outline};

impl Stage {
    /// Runs `draw` while `node` has a ring in every camera on the window that sees it, as an editor marks its selection.
    ///
    /// The ring is in `style`, whose `layers` are not used, whatever effects the scene has. It takes an undeclared
    /// layer, so a scene that declares all [`LAYERS`](crate::limits::LAYERS) goes without.
    pub fn with_highlight<T>(&mut self, node: Option<NodeId>, style: Outline, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scene.spare_layers();
        let Some(id) = node.filter(|&id| self.scene.get(id).is_some() && mark != Layers::NONE) else {
            return draw(self);
        };
        let layers = self.scene.seen_layers_of(id);
        // Setting `layers` would take away a ring that it has from an ancestor's `outline`.
        let kept_ring =
            (self.scene.layers_of(id) != layers).then(|| self.scene[id].outline.clone().unwrap_or_default());
        let on_screen = self.scene.cameras.iter_mut().filter(|camera| camera.target.is_none());
        for camera in on_screen.filter(|camera| camera.layers.intersects(layers)) {
            camera.effects.push(Effect::Outline(Outline { layers: mark, ..style.clone() }));
        }
        let own_layers = self.scene[id].layers.replace(layers | mark);
        let own_ring = kept_ring.map(|ring| self.scene[id].outline.replace(ring));
        let outcome = draw(self);
        if let Some(node) = self.scene.get_mut(id) {
            node.layers = own_layers;
            if let Some(own_ring) = own_ring {
                node.outline = own_ring;
            }
        }
        for camera in &mut self.scene.cameras {
            camera.effects.retain(|effect| !matches!(effect, Effect::Outline(outline) if outline.layers == mark));
        }
        outcome
    }
}
