//! Scrolling lists.

use macroquad::math::Vec2;

use super::kind;
use crate::geometry::Bounds;
use crate::{NodeId, Scene, WidgetKind};

/// The seconds in which a list that has been let go loses about two thirds of its speed.
const GLIDE_SECONDS: f32 = 0.3;
/// The units a second below which it stops.
const SLOWEST_GLIDE: f32 = 30.0;

/// The speed of a list that is being dragged, with which it goes on when it is let go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    pub list: NodeId,
    velocity: Vec2,
}

impl Glide {
    /// The speed is smoothed over a few frames, as a finger reports its moves unevenly.
    pub fn dragged(before: Option<Self>, list: NodeId, motion: Vec2, seconds: f32) -> Self {
        let before = before.map_or(Vec2::ZERO, |glide| glide.velocity);
        Self { list, velocity: before.lerp(motion / seconds.max(1e-3), 1.0 - (-seconds / 0.04).exp()) }
    }

    /// `None` once it has stopped, or met the list's end.
    pub fn advance(self, scene: &mut Scene, seconds: f32) -> Option<Self> {
        let velocity = self.velocity * (-seconds / GLIDE_SECONDS).exp();
        let moves = velocity.length() > SLOWEST_GLIDE && by(scene, self.list, velocity * seconds);
        moves.then_some(Self { velocity, ..self })
    }
}

/// Scrolls a list as far as it can go of `motion`. Returns whether it moved.
pub(super) fn by(scene: &mut Scene, list: NodeId, motion: Vec2) -> bool {
    let scroll = |scene: &Scene| scene.panel(list).map(|panel| panel.scroll);
    let before = scroll(scene);
    if let (Some(_), Ok(panel)) = (before, scene.panel_mut(list)) {
        panel.scroll += motion;
    }
    scene.lay_out();
    scroll(scene) != before
}

/// A wheel scrolls up and down or, where that does nothing, sideways.
pub(super) fn by_wheel(scene: &mut Scene, list: NodeId, distance: f32) {
    if !by(scene, list, Vec2::Y * distance) {
        by(scene, list, Vec2::X * distance);
    }
}

/// The nearest list above a node.
pub(super) fn list_of(scene: &Scene, id: NodeId) -> Option<NodeId> {
    scene.tree.lineage(id).skip(1).find(|&above| kind(scene, above) == Some(WidgetKind::List))
}

/// Scrolls each list above a node by as little as brings the node inside its padding.
pub(super) fn into_view(scene: &mut Scene, id: NodeId) {
    scene.lay_out();
    let mut next = list_of(scene, id);
    while let Some(list) = next {
        if let Some(motion) = shortfall(scene, list, id) {
            by(scene, list, motion);
        }
        next = list_of(scene, list);
    }
}

fn shortfall(scene: &Scene, list: NodeId, id: NodeId) -> Option<Vec2> {
    let steps = scene.tree.lineage(id).take_while(|&above| above != list).map(|above| scene[above].transform());
    let to_list = steps.reduce(|below, above| above * below)?;
    let row = Bounds::around(&Bounds::from(scene.own_bounds(id)?).transformed(&to_list));
    let (window, [left, top, right, bottom]) = (Bounds::from(scene.own_bounds(list)?), scene.panel(list)?.padding);
    let before_start = row.min - window.min - Vec2::new(left, top);
    let past_end = row.max - window.max + Vec2::new(right, bottom);
    Some(past_end.max(Vec2::ZERO).min(before_start))
}
