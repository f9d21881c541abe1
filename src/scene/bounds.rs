//! Where nodes' art lies in the world, and which of them touch.

use macroquad::math::Rect;

use super::{NodeId, Scene};
use crate::geometry::{Bounds, QuadCorners, quads_overlap};

impl Scene {
    /// The upright world box round the art of a node and its visible subtree. `None` if it has none.
    pub fn bounds(&self, id: NodeId) -> Option<Rect> {
        self.rectangles(id).iter().map(Bounds::around).reduce(Bounds::union).map(Rect::from)
    }

    /// Whether the rectangles of two nodes' art share any area, turned as they are. Visible subtrees count too.
    pub fn overlaps(&self, a: NodeId, b: NodeId) -> bool {
        any_overlap(&self.rectangles(a), &self.rectangles(b))
    }

    /// Those of `others` that [overlap](Self::overlaps) a node, such as `scene.overlapping(hero, scene.tagged("coin"))`.
    pub fn overlapping(&self, id: NodeId, others: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
        let own = self.rectangles(id);
        others.into_iter().filter(|&other| other != id && any_overlap(&own, &self.rectangles(other))).collect()
    }

    /// The world rectangle of each visible node in a subtree.
    fn rectangles(&self, top: NodeId) -> Vec<QuadCorners> {
        let mut found = Vec::new();
        let mut waiting = Vec::from_iter(self.world_transform(top).map(|transform| (top, transform)));
        while let Some((id, transform)) = waiting.pop() {
            if !self[id].visible {
                continue;
            }
            let bounds = self[id].bounds(self, self.age(id).unwrap_or_default());
            if bounds.area() > 0.0 && transform.is_finite() {
                found.push(bounds.transformed(&transform));
            }
            waiting.extend(self.children(id).map(|child| (child, self[child].transform_under(&transform))));
        }
        found
    }
}

fn any_overlap(some: &[QuadCorners], others: &[QuadCorners]) -> bool {
    some.iter().any(|a| others.iter().any(|b| quads_overlap(a, b)))
}
