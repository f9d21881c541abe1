//! A scene as it lies on a screen: what is under the pointer, and where things are.

use macroquad::color::WHITE;
use macroquad::math::{Affine2, IVec2, Rect, Vec2};

use super::scope::{Scope, ScopeKind};
use super::tessellate::{Patch, Window, tessellate};
use super::traverse::{Placed, Traversal, sort_key};
use super::view::{Framing, View};
use crate::error::{Error, Result, Traced};
use crate::geometry::{Bounds, from_unit_square, quads_overlap};
use crate::scene::{Camera, Drawable, NodeId, Scene};

/// A scene at one window size. From [`Stage::screen`](crate::Stage::screen), or [`Scene::on_screen`] with no window.
///
/// Screen positions are those of macroquad's `mouse_position`.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    scene: &'a Scene,
    framing: Framing,
    /// From screen positions to the picture's pixels.
    to_picture: Affine2,
}

impl Scene {
    /// The scene as a window of this size would show it, for picking and placing with no window open.
    pub fn on_screen(&self, size: Vec2) -> Screen<'_> {
        Screen::new(self, size.as_ivec2(), 1.0)
    }
}

impl<'a> Screen<'a> {
    pub(crate) fn new(scene: &'a Scene, pixels: IVec2, pixels_per_point: f32) -> Self {
        let framing = Framing::new(scene, pixels.max(IVec2::ONE));
        Self {
            scene,
            framing,
            to_picture: framing.to_output().inverse() * Affine2::from_scale(Vec2::splat(pixels_per_point)),
        }
    }

    /// The topmost node whose art is at least half opaque at `point`, or whose `hotspot` holds it.
    pub fn pick(&self, point: impl Into<Vec2>) -> Option<NodeId> {
        self.pick_all(point).first().copied()
    }

    /// The topmost node with this tag that has art at `point`, its own or its subtree's. Other art is no obstacle.
    pub fn pick_tagged(&self, point: impl Into<Vec2>, tag: &str) -> Option<NodeId> {
        let mut owners = self.pick_all(point).into_iter().flat_map(|id| self.scene.tree.lineage(id));
        owners.find(|&id| self.scene.has_tag(id, tag))
    }

    /// Every node that [`Self::pick`] could give, topmost first. Particles are never picked.
    pub fn pick_all(&self, point: impl Into<Vec2>) -> Vec<NodeId> {
        // What was drawn at a pixel is what lay at its centre.
        let centre = self.to_picture.transform_point2(point.into()).floor() + 0.5;
        self.probe(Probe::Point(centre))
    }

    /// Every node whose art's rectangle touches a box of the screen, topmost first. The box may be dragged any way.
    pub fn pick_box(&self, rect: Rect) -> Vec<NodeId> {
        self.probe(Probe::Box(Bounds::around(&Bounds::from(rect).transformed(&self.to_picture))))
    }

    /// The first camera whose picture shows at `point`: in a split screen, the one whose half it is.
    pub fn camera_at(&self, point: impl Into<Vec2>) -> Option<&'a Camera> {
        let pixel = self.to_picture.transform_point2(point.into());
        self.views_showing(Bounds::new(pixel, pixel).grown(1e-3)).last().map(|view| view.camera)
    }

    /// The world point that a camera shows at `point`. Fails if it is unknown or shows nothing.
    #[track_caller]
    pub fn screen_to_world(&self, camera: &str, point: impl Into<Vec2>) -> Result<Vec2> {
        Ok(self.world_transform(camera)?.inverse().transform_point2(point.into()))
    }

    /// Where a camera shows a world point. Fails if it is unknown or shows nothing.
    #[track_caller]
    pub fn world_to_screen(&self, camera: &str, point: Vec2) -> Result<Vec2> {
        Ok(self.world_transform(camera)?.transform_point2(point))
    }

    /// From the world to the screen, through a camera. Fails if it is unknown or shows nothing.
    #[track_caller]
    pub fn world_transform(&self, camera: &str) -> Result<Affine2> {
        Ok(self.to_picture.inverse() * self.view(camera)?.world_to_pixels())
    }

    /// From a node's own space to the screen, with its pin or parallax, through the last camera that draws it there.
    pub fn node_transform(&self, id: NodeId) -> Option<Affine2> {
        let (scene, layers) = (self.scene, self.scene.seen_layers_of(id));
        let view = View::on_screen(scene, self.framing).rfind(|view| view.draws(layers))?;
        let (mut own, mut parallax) = (Affine2::IDENTITY, view.parallax(layers));
        for node in scene.tree.lineage(id).map(|above| &scene[above]) {
            own = node.transform() * own;
            parallax *= node.parallax;
            if let Some(pin) = node.pin {
                let scale = Vec2::splat(self.framing.scale);
                let pinned = Affine2::from_scale_angle_translation(scale, 0.0, view.pinned_origin(pin));
                return Some(self.to_picture.inverse() * pinned * own);
            }
        }
        let world = Affine2::from_mat2_translation(view.linear, view.offset(parallax));
        scene.get(id).map(|_| self.to_picture.inverse() * world * own)
    }

    /// A camera's part of the screen. Fails if it is unknown or shows nothing.
    #[track_caller]
    pub fn viewport(&self, camera: &str) -> Result<Rect> {
        Ok(Bounds::around(&self.view(camera)?.area.bounds().transformed(&self.to_picture.inverse())).into())
    }

    #[track_caller]
    fn view(&self, camera: &str) -> Result<View<'a>> {
        let view = View::new(self.scene, self.scene.camera_index(camera)?, self.framing);
        let blind = || format!("camera {camera:?} is hidden, or its viewport, zoom or position shows nothing");
        view.filter(|view| view.world_to_pixels().inverse().is_finite())
            .ok_or_else(|| Error::Argument(blind()))
            .traced()
    }

    /// The views that show in some pixels, topmost first, down to one that paints over all below it.
    fn views_showing(&self, pixels: Bounds) -> impl Iterator<Item = View<'a>> {
        let views = View::on_screen(self.scene, self.framing).rev();
        let mut open = true;
        views.filter(move |view| view.area.bounds().overlaps(pixels)).take_while(move |view| {
            let opaque = view.camera.clear.is_some_and(|color| color.a >= 1.0) && view.area.bounds().encloses(pixels);
            std::mem::replace(&mut open, !opaque)
        })
    }

    fn probe(&self, probe: Probe) -> Vec<NodeId> {
        let (mut found, mut traversal) = (Vec::new(), Traversal::default());
        let mut seen = rustc_hash::FxHashSet::default();
        for view in self.views_showing(probe.bounds()) {
            let window = Window { view: &view, pixels: probe.bounds().intersection(view.area.bounds()) };
            let (mut nodes, mut hits) = (traversal.nodes(&view, |_| window.pixels), Vec::new());
            while let Some(placed) = nodes.next() {
                let group = nodes.group(&placed);
                let window =
                    Window { pixels: window.pixels.intersection(group.compositing.scissor.bounds()), ..window };
                if view.draws(group.layers)
                    && window.pixels.size().min_element() > 0.0
                    && probe.hits_node(&window, &placed)
                {
                    hits.push((placed.z, placed.id, group.compositing.scope));
                }
            }
            let scopes = &traversal.scopes;
            hits.retain(|&(_, _, scope)| scopes.lineage(scope).all(|(_, scope)| probe.passes(&window, scope)));
            scopes.sort_flattened(&mut hits, 0, &|hit| hit.2, &|hit| hit.0, &|hit, z| hit.0 = z);
            hits.sort_by_key(|&(z, ..)| sort_key(z));
            found.extend(hits.into_iter().rev().map(|(_, id, _)| id).filter(|&id| seen.insert(id)));
        }
        found
    }
}

#[derive(Clone, Copy)]
enum Probe {
    Point(Vec2),
    Box(Bounds),
}

impl Probe {
    fn bounds(self) -> Bounds {
        match self {
            Self::Point(point) => Bounds::new(point, point).grown(0.01),
            Self::Box(bounds) => bounds.grown(0.01),
        }
    }

    /// Whether a scope's clip, if it has one, leaves anything here.
    fn passes(self, window: &Window, scope: &Scope) -> bool {
        let ScopeKind::Clip { clipper, .. } = &scope.kind else { return true };
        let (mask, mut is_hit) = (Placed::mask(window.view.scene, clipper), false);
        for drawable in mask.node.drawables() {
            tessellate(window, &mask, drawable, |patch| {
                is_hit = is_hit || self.hits_patch(window.pixels, &Patch { color: WHITE, ..*patch });
            });
        }
        is_hit
    }

    fn hits_node(self, window: &Window, placed: &Placed) -> bool {
        if placed.node.hotspot {
            let bounds = placed.node.bounds(window.view.scene, placed.age);
            return bounds.area() > 0.0
                && quads_overlap(&bounds.transformed(&placed.transform), &window.pixels.corners());
        }
        let mut is_hit = false;
        let pickable =
            placed.node.drawables().filter(|drawable| !matches!(drawable, Drawable::Particles(_) | Drawable::Trail(_)));
        pickable.for_each(|drawable| {
            tessellate(window, placed, drawable, |patch| is_hit = is_hit || self.hits_patch(window.pixels, patch));
        });
        is_hit && placed.opacity > 0.0
    }

    #[inline]
    fn hits_patch(self, window: Bounds, patch: &Patch) -> bool {
        if patch.color.a <= 0.0 || !Bounds::around(&patch.corners).overlaps(window) {
            return false;
        }
        match self {
            Self::Point(point) => {
                let fraction = from_unit_square(&patch.corners).inverse().transform_point2(point);
                Bounds::UNIT.contains(fraction) && patch.source.is_body_at(patch.part.at(fraction))
            }
            Self::Box(_) => quads_overlap(&patch.corners, &window.corners()),
        }
    }
}
