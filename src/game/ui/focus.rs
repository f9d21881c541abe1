//! The focus: moving it by keys.

use macroquad::math::{IVec2, Rect, Vec2};

use super::{Input, Ui, scroll};
use crate::geometry::Bounds;
use crate::{NodeId, Scene, Screen, WidgetKind};

impl Ui {
    /// The widget that keys act on.
    pub fn focused(&self) -> Option<NodeId> {
        self.focus
    }

    /// Moves the focus to a widget, or to the first one in a subtree, and scrolls it into view. `None` takes it away.
    ///
    /// It is marked at once unless the player last used the pointer.
    pub fn focus(&mut self, scene: &mut Scene, id: impl Into<Option<NodeId>>) {
        self.focus = id.into().and_then(|top| self.focusable(scene, Some(top), None).next());
        if let Some(id) = self.focus {
            scroll::into_view(scene, id);
        }
    }

    pub(super) fn follow_keys(&mut self, scene: &mut Scene, input: &Input) {
        let has_keys = input.step != IVec2::ZERO || input.accept.pressed;
        if has_keys && std::mem::take(&mut self.uses_pointer) {
            // The player sees the widget under the pointer lit, and not the focus.
            self.focus = self.pointed_widget(scene).or(self.focus);
        }
        if input.step != IVec2::ZERO {
            let slider = self.focus.and_then(|id| Some((id, *scene.widget(id)?)));
            match slider.filter(|(_, widget)| widget.kind == WidgetKind::Slider && input.step.y == 0) {
                Some((id, slider)) => self.slide(scene, id, slider.value + slider.key_step() * input.step.x as f32),
                None => self.step_focus(scene, input),
            }
        }
        if let Some(id) = self.focus.filter(|_| input.accept.pressed) {
            self.activate(scene, id);
        }
    }

    fn step_focus(&mut self, scene: &mut Scene, input: &Input) {
        let next = match self.focus {
            Some(from) => self.neighbour(scene, input, from),
            None => self.focusable(scene, self.scope, None).next(),
        };
        if next.is_some() {
            self.focus(scene, next);
        }
    }

    /// Looks within a screen's length of `from` first. It looks further only if that finds nothing, or leaves a list.
    fn neighbour(&self, scene: &Scene, input: &Input, from: NodeId) -> Option<NodeId> {
        const FAR: f32 = 1e9;
        let screen = scene.on_screen(input.screen);
        let along = if input.step.y == 0 { Vec2::X * input.step.x as f32 } else { Vec2::Y * input.step.y as f32 };
        let centre = screen.node_transform(from)?.translation;
        let search = |length: f32| {
            let end = centre + along * length;
            let (min, max) = (centre.min(end) - input.screen, centre.max(end) + input.screen);
            let region = SearchArea { screen: &screen, min, max };
            nearest(scene, &screen, from, along, self.focusable(scene, self.scope, Some(region)))
        };
        let list = scroll::list_of(scene, from);
        search(0.0).filter(|&id| list.is_none() || scroll::list_of(scene, id) == list).or_else(|| search(FAR))
    }

    /// The widgets in a subtree, or in the scene, that can take the focus, in tree order.
    fn focusable(
        &self,
        scene: &Scene,
        top: Option<NodeId>,
        region: Option<SearchArea>,
    ) -> impl Iterator<Item = NodeId> {
        let mut pending: Vec<_> = top.map_or_else(|| scene.children(None).collect(), |top| vec![top]);
        pending.reverse();
        std::iter::from_fn(move || {
            let id = pending.pop()?;
            if scene.get(id).is_some_and(|node| node.visible) {
                let mut children: Vec<_> = scene.children(id).collect();
                region.inspect(|region| region.thin_out(scene, id, &mut children));
                pending.extend(children.into_iter().rev());
            }
            Some(id)
        })
        .filter(|&id| self.can_focus(scene, id))
    }
}

/// The part of the screen's plane that a search covers.
#[derive(Clone, Copy)]
struct SearchArea<'a> {
    screen: &'a Screen<'a>,
    min: Vec2,
    max: Vec2,
}

impl SearchArea<'_> {
    /// Drops the rows of a long panel that lie outside it, so that a step costs no more in a longer list.
    fn thin_out(&self, scene: &Scene, parent: NodeId, rows: &mut Vec<NodeId>) {
        const MANY: usize = 64;
        if rows.len() > MANY
            && scene.panel(parent).is_some()
            && let Some(to_screen) = self.screen.node_transform(parent)
        {
            rows.retain(|&row| {
                let point = to_screen.transform_point2(scene[row].position);
                point.cmpge(self.min).all() && point.cmple(self.max).all()
            });
        }
    }
}

/// The nearest of `candidates` in the direction `along`, as they lie on the screen.
///
/// Within a list its own rows come first, even those that are scrolled out of view. From outside it, those are left out.
fn nearest(
    scene: &Scene,
    screen: &Screen,
    from: NodeId,
    along: Vec2,
    candidates: impl Iterator<Item = NodeId>,
) -> Option<NodeId> {
    let place = |id| {
        let corners = Bounds::from(scene.own_bounds(id)?).transformed(&screen.node_transform(id)?);
        Some(Rect::from(Bounds::around(&corners)))
    };
    let (start, own_list) = (place(from)?, scroll::list_of(scene, from));
    let score = |id: NodeId| {
        let (end, list) = (place(id)?, scroll::list_of(scene, id));
        let is_hidden = list != own_list && list.and_then(place).is_some_and(|list| !list.contains(end.center()));
        let cost = distance(start, end, along).filter(|_| id != from && !is_hidden)?;
        Some((own_list.is_some() && list != own_list, cost, id))
    };
    let best = candidates.filter_map(score).min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map(|(_, _, id)| id)
}

/// How far `to` is from `from` for a move `along` an axis, if it lies that way. Straying sideways counts for more.
fn distance(from: Rect, to: Rect, along: Vec2) -> Option<f32> {
    let between_centres = to.center() - from.center();
    let gap = (between_centres.abs() - (from.size() + to.size()) / 2.0).max(Vec2::ZERO);
    let across = along.perp().abs();
    let is_ahead = between_centres.dot(along) > from.size().max(to.size()).dot(along.abs()) / 2.0;
    is_ahead.then(|| gap.dot(along.abs()) + 8.0 * gap.dot(across) + 0.01 * between_centres.dot(across).abs())
}
