//! The styles of outlines, which a camera draws round nodes.

use macroquad::color::{Color, WHITE};
use serde::{Deserialize, Serialize};

use super::notes::Highlight;
use super::{Camera, Layers, NodeId, Scene};

/// A camera effect that draws a ring round the nodes on its `layers`.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// The nodes to outline. Once it is set to anything but [`Layers::OUTLINE`], the camera need not draw them.
    pub layers: Layers,
    /// Lets the default `layers` take in nodes that the camera does not draw, as naming them in a scene file does.
    pub unseen: bool,
    /// For nodes without a colour of their own.
    pub color: Color,
    /// For nodes without a width of their own.
    pub width: f32,
    /// How distance is measured.
    pub corners: Corners,
    /// Of `width`, `gap` and `softness`.
    pub units: OutlineUnits,
    /// The least alpha that counts as body, before opacity and tint.
    pub threshold: f32,
    /// Clear space between the body and the ring.
    pub gap: f32,
    /// How much further the ring fades out, as a glow.
    pub softness: f32,
    /// A colour laid over the body itself.
    pub fill: Option<Color>,
    /// Whether other nodes cover the ring.
    pub show: Show,
    /// Whether overlapping nodes share a ring.
    pub overlap: Overlap,
}

impl Default for Outline {
    fn default() -> Self {
        Self {
            layers: Layers::OUTLINE,
            unseen: false,
            color: WHITE,
            width: 2.0,
            corners: Corners::Round,
            units: OutlineUnits::Screen,
            threshold: 0.5,
            gap: 0.0,
            softness: 0.0,
            fill: None,
            show: Show::Always,
            overlap: Overlap::Merge,
        }
    }
}

impl Outline {
    /// Whether it gives a ring with no body to a node on its layers that the camera does not draw.
    pub(crate) fn rings_unseen_nodes(&self) -> bool {
        self.unseen || self.layers != Layers::OUTLINE
    }

    /// Whether it rings a node, as an effect of `camera`. `layers` leave out what the node's `outline` field adds.
    pub(crate) fn captures(&self, camera: &Camera, layers: Layers, has_outline: bool) -> bool {
        if layers.intersects(camera.layers) {
            layers.intersects(self.layers) || has_outline && self.layers.intersects(Layers::OUTLINE)
        } else {
            layers.intersects(self.layers) && self.rings_unseen_nodes()
        }
    }
}

/// A node's own ring style. What it leaves out comes from its parent, and lastly from the [`Outline`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NodeOutline {
    /// The ring's colour.
    pub color: Option<Color>,
    /// The ring's width, in the effect's units.
    pub width: Option<f32>,
}

impl Scene {
    /// Moves a highlight: gives the node in `current` back the outline that it had, outlines `next` in the effect's own
    /// style, and leaves `next` in `current`. Either may be `None` or despawned.
    pub fn move_outline(&mut self, current: &mut Option<NodeId>, next: Option<NodeId>) {
        if let Some(id) = std::mem::replace(current, next)
            && let Some(notes) = self.tree.notes.get_mut(id)
        {
            let highlight = &mut notes.extras_mut().highlight;
            highlight.iter_mut().for_each(|highlight| highlight.count -= 1);
            if let Some(ended) = highlight.take_if(|highlight| highlight.count == 0) {
                self[id].outline = ended.covered;
            }
        }
        if let Some(id) = next.filter(|&id| self.get(id).is_some()) {
            let covered = self[id].outline.replace(Box::default());
            self.tree.notes[id].extras_mut().highlight.get_or_insert(Highlight { covered, count: 0 }).count += 1;
        }
    }
}

/// How a ring or stroke measures distance, which shapes its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Corners {
    /// In a straight line; anti-aliased.
    #[default]
    Round,
    /// As a chess king moves; hard-edged, for pixel art.
    Square,
    /// In steps along the axes; hard-edged, for pixel art.
    Diamond,
}

impl Corners {
    /// The length of an offset whose parts are not negative.
    #[inline]
    pub(crate) fn distance(self, x: f32, y: f32) -> f32 {
        match self {
            Self::Round => (x * x + y * y).sqrt(),
            Self::Square => x.max(y),
            Self::Diamond => x + y,
        }
    }
}

/// What an [`Outline`]'s lengths are measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum OutlineUnits {
    /// Design pixels: the ring grows with the window, but not with zoom.
    #[default]
    Screen,
    /// World units: the ring grows with zoom too.
    World,
}

/// Where a ring shows, given the nodes that are drawn after its owner and not outlined with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Show {
    /// Over everything.
    #[default]
    Always,
    /// Where nothing covers it.
    Visible,
    /// Only where something covers it: an x-ray.
    Hidden,
}

/// What happens where outlined nodes overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum Overlap {
    /// One ring goes round them all.
    #[default]
    Merge,
    /// Each group has its own. A group is a node that sets `layers` or `outline`, with its subtree.
    Separate,
}
