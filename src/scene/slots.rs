//! Node ids, and the array of slots that they index.

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU32, Ordering};

use slotmap::{Key, KeyData};

use super::Node;

slotmap::new_key_type! {
    /// A handle to a node of one [`Scene`](crate::Scene), and of the clones made of it since. It never comes to mean
    /// another node: not after a despawn, not in another scene, and not when an earlier clone is restored.
    pub struct NodeId;
}

/// The version of the next id. A slot map counts versions for each slot, and so gives the same ids in every scene;
/// this one counts for the whole process. Versions are odd, as `slotmap` requires, and repeat after 2³¹ nodes.
static NEXT_VERSION: AtomicU32 = AtomicU32::new(1);
const VACANT: u32 = 0;

impl NodeId {
    #[inline(always)]
    fn index_and_version(self) -> (usize, u32) {
        let bits = self.data().as_ffi();
        (bits as u32 as usize, (bits >> 32) as u32)
    }
}

/// A node, with the little else that every frame reads. It is kept small, as memory bandwidth limits a large scene.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Slot {
    /// That of its id, or [`VACANT`].
    version: u32,
    /// Whether the spatial index may rely on the node staying as it is.
    pub(super) is_indexed: bool,
    /// Whether a panel relies on the node staying as it is.
    pub(super) is_laid_out: bool,
    pub has_children: bool,
    /// Whether the tree keeps more for it that its subtree inherits: a flash, or a way of being lit.
    pub has_inherited_extras: bool,
    pub node: Node,
    /// Its next sibling, or a null id.
    pub next: NodeId,
    /// The tree's time when the node's age was zero.
    pub born: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    vacant: Vec<u32>,
}

impl Slots {
    pub fn insert(&mut self, node: Node, born: f64) -> NodeId {
        let version = NEXT_VERSION.fetch_add(2, Ordering::Relaxed);
        let slot = Slot {
            version,
            is_indexed: false,
            is_laid_out: false,
            has_children: false,
            has_inherited_extras: false,
            node,
            next: NodeId::null(),
            born,
        };
        let index = self.vacant.pop().unwrap_or(self.slots.len() as u32);
        match self.slots.get_mut(index as usize) {
            Some(vacant) => *vacant = slot,
            None => self.slots.push(slot),
        }
        KeyData::from_ffi(u64::from(version) << 32 | u64::from(index)).into()
    }

    pub fn remove(&mut self, id: NodeId) {
        if let Some(slot) = self.get_mut(id) {
            *slot = Slot::default();
            self.vacant.push(id.index_and_version().0 as u32);
        }
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId) -> Option<&Slot> {
        let (index, version) = id.index_and_version();
        self.slots.get(index).filter(|slot| slot.version == version)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut Slot> {
        let (index, version) = id.index_and_version();
        self.slots.get_mut(index).filter(|slot| slot.version == version)
    }

    #[inline]
    pub fn contains_key(&self, id: NodeId) -> bool {
        self.get(id).is_some()
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    /// Makes room for `more` nodes. Gives how many there is then room for in all.
    pub fn reserve(&mut self, more: usize) -> usize {
        self.slots.reserve(more.saturating_sub(self.vacant.len()));
        self.slots.capacity()
    }

    /// The nodes in up to `count` slots from `next` on. It moves `next` past them, and from the end back to the start.
    pub fn some_ids(&self, next: &mut usize, count: usize) -> impl Iterator<Item = NodeId> + use<'_> {
        let (start, end) = (*next, self.slots.len().min(*next + count));
        *next = if end < self.slots.len() { end } else { 0 };
        let taken = (start..end).zip(&self.slots[start..end]).filter(|(_, slot)| slot.version != VACANT);
        taken.map(|(index, slot)| KeyData::from_ffi(u64::from(slot.version) << 32 | index as u64).into())
    }

    pub fn values(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.version != VACANT)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.slots.iter_mut().filter(|slot| slot.version != VACANT)
    }
}

impl Index<NodeId> for Slots {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Slot {
        self.get(id).expect("the tree links only nodes that exist")
    }
}

impl IndexMut<NodeId> for Slots {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Slot {
        self.get_mut(id).expect("the tree links only nodes that exist")
    }
}
