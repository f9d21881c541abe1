//! Layer masks, and their names.

use std::ops::{BitOr, BitOrAssign, Sub, SubAssign};

use super::{NodeId, Scene};
use crate::error::{Error, Result, Traced};
use crate::limits;

/// A set of layers. A camera or an effect takes the nodes that share a layer with it.
///
/// Join sets with `|` and take from them with `-`. [`Scene::layer`] gives a layer by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layers(u64);

impl Layers {
    /// No layer: matches nothing.
    pub const NONE: Self = Self(0);
    /// Where top-level nodes are unless they say otherwise.
    pub const DEFAULT: Self = Self(1);
    /// What an [`Outline`](crate::Outline) captures unless it says otherwise.
    pub const OUTLINE: Self = Self(2);
    /// Every layer, including any added later.
    pub const ALL: Self = Self(u64::MAX);

    pub(crate) const BUILT_IN: [&str; 2] = ["DEFAULT", "OUTLINE"];

    /// Whether the two share a layer.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Layers {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Sub for Layers {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Layers {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Scene {
    /// Each layer with its name, in the order declared.
    pub fn layers(&self) -> impl Iterator<Item = (&str, Layers)> {
        self.layer_names.iter().enumerate().map(|(bit, name)| (name.as_str(), Layers(1 << bit)))
    }

    /// The layer with this name.
    #[track_caller]
    pub fn layer(&self, name: &str) -> Result<Layers> {
        let found = self.layers().find(|(known, _)| *known == name);
        found.map(|(_, layer)| layer).ok_or_else(|| Error::unknown("layer", name, &self.layer_names)).traced()
    }

    /// The layer with this name, declared first if it is new. Fails past [`limits::LAYERS`].
    #[track_caller]
    pub fn add_layer(&mut self, name: &str) -> Result<Layers> {
        if !self.layer_names.iter().any(|known| known == name) {
            if self.layer_names.len() == limits::LAYERS {
                return Err(Error::Argument(format!("the limit is {} layers", limits::LAYERS))).traced();
            }
            self.layer_names.push(name.to_owned());
        }
        self.layer(name)
    }

    /// The layers that have no name yet. A tool can mark nodes with them, and leave the scene's own layers alone.
    pub(crate) fn spare_layers(&self) -> Layers {
        self.layers().fold(Layers::ALL, |spare, (_, layer)| spare - layer)
    }

    /// The layers that decide which cameras draw a node. An `outline` field has no say in that.
    pub(crate) fn seen_layers_of(&self, id: NodeId) -> Layers {
        self.tree.lineage(id).find_map(|id| self[id].layers).unwrap_or(Layers::DEFAULT)
    }

    /// The layers that a node is on, with what it inherits. Empty for a despawned node.
    pub fn layers_of(&self, id: NodeId) -> Layers {
        let lineage: Vec<_> = self.tree.lineage(id).collect();
        let top = if lineage.is_empty() { Layers::NONE } else { Layers::DEFAULT };
        lineage.iter().rev().fold(top, |inherited, &id| self[id].mask(inherited))
    }
}
