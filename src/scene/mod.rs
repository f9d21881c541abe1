//! The scene as plain data: nodes under generational ids, layers and cameras. Knows nothing of RON or GL.

mod actions;
mod attachment;
mod body;
mod bounds;
mod camera;
mod drawable;
mod effects;
mod flash;
mod follow;
mod history;
mod layers;
mod light;
mod material;
mod node;
mod notes;
mod outline;
mod pause;
mod prefab;
mod reload;
mod shared;
mod slots;
mod sound;
mod spatial;
mod stroke;
mod tags;
mod tree;
mod tween;
mod ui;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use macroquad::math::{Affine2, Vec2, vec2};
use serde::{Deserialize, Serialize};

pub use self::actions::{Action, Control};
pub use self::attachment::Attachment;
pub use self::body::{Body, BodyShape};
pub use self::camera::{Camera, Effect};
pub use self::drawable::*;
pub use self::effects::{Bloom, Blur, DropShadow, Grade};
pub(crate) use self::effects::{EffectTween, base_of};
pub use self::follow::Follow;
pub(crate) use self::history::{History, Moment};
pub use self::layers::Layers;
pub(crate) use self::light::NodeLighting;
pub use self::light::{Light, Lighting, Sun};
pub use self::material::{Input, Material, Uniform};
pub use self::node::Node;
pub(crate) use self::notes::{Notes, Origin};
pub use self::outline::{Corners, NodeOutline, Outline, OutlineUnits, Overlap, Show};
pub(crate) use self::prefab::{Extent, Prefabs, Siblings, Template};
pub(crate) use self::reload::Baseline;
pub use self::shared::Shared;
pub use self::slots::NodeId;
pub(crate) use self::slots::Slot;
pub use self::sound::{Cue, Sound};
pub(crate) use self::spatial::{LooseGrid, SpatialIndex};
pub use self::stroke::{Align, Stroke, StrokeUnits};
pub(crate) use self::tree::Tree;
pub use self::tween::{Ease, Pose, Repeat, Tween};
pub(crate) use self::ui::UiParts;
pub use self::ui::{Direction, ItemAlign, Justify, Looks, Panel, Widget, WidgetKind};
use crate::assets::{Figure, Font, SceneFile};
use crate::error::{Error, Result, Traced};

/// How a scene's design size meets a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Fit {
    /// Scale to fit, and show more of the world on the longer axis.
    #[default]
    Expand,
    /// Scale to fit, between black bars.
    Letterbox,
    /// For pixel art: draw at the design size and enlarge by a whole factor, between black bars.
    Integer,
}

/// Nodes, and the cameras that look at them.
///
/// `scene[id]` gives a node, and panics if it has been despawned; [`Scene::get`] gives `None` instead.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The design size in pixels, which is also a window's first size.
    pub size: Vec2,
    /// How `size` meets other window sizes.
    pub fit: Fit,
    /// How sprites are sampled, unless they say otherwise.
    pub filter: Filter,
    /// Drawn in order.
    pub cameras: Vec<Camera>,
    /// The font of any text that has none of its own.
    pub font: Font,
    /// What a player can do, by name, for [`Controls`](crate::Controls) to read.
    pub actions: BTreeMap<String, Action>,
    /// What [`Self::play`] can play, by name.
    pub sounds: BTreeMap<String, Sound>,
    pub(crate) cues: Vec<Cue>,
    pub(crate) tree: Tree,
    pub(crate) layer_names: Vec<String>,
    pub(crate) materials: BTreeMap<String, Material>,
    pub(crate) prefabs: Prefabs,
    /// The square and the round corner that shapes are built from.
    pub(crate) corner_figures: [Figure; 2],
    pub(crate) baseline: Baseline,
    /// `None` if it cannot be reloaded.
    pub(crate) file: Option<Box<SceneFile>>,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new(vec2(960.0, 540.0))
    }
}

impl Scene {
    /// An empty scene with one camera, `"main"`, which sees everything and outlines [`Layers::OUTLINE`].
    pub fn new(size: Vec2) -> Self {
        let mut camera = Camera::new("main", size / 2.0);
        camera.effects.push(Effect::Outline(Outline::default()));
        Self {
            size,
            fit: Fit::default(),
            filter: Filter::default(),
            cameras: vec![camera],
            font: Font::built_in(),
            actions: BTreeMap::new(),
            sounds: BTreeMap::new(),
            cues: Vec::new(),
            tree: Tree::default(),
            layer_names: Layers::BUILT_IN.map(String::from).into(),
            materials: BTreeMap::new(),
            prefabs: Prefabs::default(),
            corner_figures: [false, true].map(Figure::corner),
            baseline: Baseline::default(),
            file: None,
        }
    }

    /// Moves time on by `seconds`: animations, tweens, particles, panels, and cameras that follow or shake.
    pub fn update(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.begin_histories();
        self.cameras.iter_mut().for_each(|camera| camera.run_tweens(seconds));
        let seconds = self.advance_clock(seconds);
        self.tree.remove_due();
        self.tree.end_flashes();
        self.tree.run_tweens();
        self.lay_out();
        self.tree.update_indices(&self.font);
        self.extend_histories();
        self.move_cameras(seconds);
    }

    /// The seconds that [`Self::update`] has added up.
    pub fn time(&self) -> f64 {
        self.tree.time
    }

    /// Adds a node at the top level, after all the others.
    #[track_caller]
    pub fn spawn(&mut self, node: impl Into<Node>) -> NodeId {
        let id = self.tree.insert(self.tree.root, node.into());
        self.record_spawn(id)
    }

    /// Notes the game's line, for the inspector.
    #[track_caller]
    fn record_spawn(&mut self, id: NodeId) -> NodeId {
        self.tree.notes[id].spawned_by = Some(std::panic::Location::caller());
        id
    }

    /// Adds a node as the last child of `parent`.
    #[track_caller]
    pub fn spawn_in(&mut self, parent: NodeId, node: impl Into<Node>) -> Result<NodeId> {
        self.tree.slot(parent)?;
        let id = self.tree.insert(parent, node.into());
        Ok(self.record_spawn(id))
    }

    /// Adds a copy of one of the scene's `prefabs` at `position`, under `parent` or at the top level.
    #[track_caller]
    pub fn spawn_prefab(&mut self, name: &str, parent: impl Into<Option<NodeId>>, position: Vec2) -> Result<NodeId> {
        let parent = self.tree.parent_or_root(parent.into())?;
        let id = self.prefabs.spawn(name, &mut self.tree, parent)?;
        self[id].position = position;
        Ok(self.record_spawn(id))
    }

    /// Removes a node and its subtree. Returns whether it was still there.
    pub fn despawn(&mut self, id: NodeId) -> bool {
        self.tree.remove(id)
    }

    /// Has [`Self::update`] despawn a node once `seconds` have passed, as for a burst of sparks. This is not saved.
    pub fn despawn_after(&mut self, id: NodeId, seconds: f32) {
        self.tree.pending_despawns.push((self.time() + f64::from(seconds.max(0.0)), id));
    }

    /// Makes a node the last child of `parent`, or the last top-level node. Its own fields stay as they are.
    /// Fails if that would put it inside itself.
    #[track_caller]
    pub fn reparent(&mut self, id: NodeId, parent: impl Into<Option<NodeId>>) -> Result<()> {
        self.tree.slot(id)?;
        let parent = self.tree.parent_or_root(parent.into())?;
        if self.is_within(parent, id) {
            return Err(Error::Argument("a node cannot be moved into its own subtree".to_owned())).traced();
        }
        self.tree.move_under(id, parent);
        Ok(())
    }

    /// The node, unless it has been despawned.
    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.tree.slots.get(id).map(|slot| &slot.node)
    }

    /// The node, unless it has been despawned.
    #[inline]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.tree.slot_mut(id).map(|slot| &mut slot.node)
    }

    /// The node's parent; `None` at the top level.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.tree.lineage(id).nth(1)
    }

    /// The children of a node in order or, given `None`, the top-level nodes.
    pub fn children(&self, parent: impl Into<Option<NodeId>>) -> impl Iterator<Item = NodeId> {
        self.tree.children(parent.into().unwrap_or(self.tree.root))
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.tree.subtree(self.tree.root).skip(1)
    }

    /// Whether `id` is `ancestor` or lies somewhere below it.
    pub fn is_within(&self, id: NodeId, ancestor: NodeId) -> bool {
        self.tree.is_within(id, ancestor)
    }

    /// From the node's own space to the world.
    pub fn world_transform(&self, id: NodeId) -> Option<Affine2> {
        self.tree.lineage(id).map(|id| self[id].transform()).reduce(|below, above| above * below)
    }

    /// Where the node's origin lies in the world.
    pub fn world_position(&self, id: NodeId) -> Option<Vec2> {
        self.world_transform(id).map(|transform| transform.translation)
    }

    /// The first camera with this name.
    #[track_caller]
    pub fn camera(&self, name: &str) -> Result<&Camera> {
        Ok(&self.cameras[self.camera_index(name)?])
    }

    /// The first camera with this name.
    #[track_caller]
    pub fn camera_mut(&mut self, name: &str) -> Result<&mut Camera> {
        let index = self.camera_index(name)?;
        Ok(&mut self.cameras[index])
    }

    #[track_caller]
    pub(crate) fn camera_index(&self, name: &str) -> Result<usize> {
        let names = self.cameras.iter().map(|camera| &camera.name);
        names.clone().position(|known| known == name).ok_or_else(|| Error::unknown("camera", name, names)).traced()
    }

    /// The index of the camera that draws this target.
    pub(crate) fn target_index(&self, target: &str) -> Option<usize> {
        self.cameras.iter().position(|camera| camera.visible && camera.target.as_deref() == Some(target))
    }

    /// Whether positions are rounded to whole pixels, as pixel art needs.
    pub(crate) fn snaps(&self) -> bool {
        self.filter == Filter::Nearest || self.fit == Fit::Integer
    }
}

const STALE: &str =
    "the node has been despawned, or belongs to another scene; `Scene::get` returns `None` for such an id";

impl Index<NodeId> for Scene {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        self.get(id).expect(STALE)
    }
}

impl IndexMut<NodeId> for Scene {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        self.get_mut(id).expect(STALE)
    }
}
