//! Compares two versions of a tree of nodes, and says which old node each new one is.
//!
//! Both versions are as their files described them, so nothing that the game has done can mislead it. It goes by the
//! strongest evidence first: a unique name or an editor's id, then equal contents, and last the order among siblings.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU64;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::record::Record;

/// For each of the `new` nodes, its index among the `old` ones. The roots always match.
pub(super) fn match_nodes(old: &[Record], new: &[Record]) -> Vec<Option<usize>> {
    if old.is_empty() {
        return vec![None; new.len()];
    }
    let (old, new) = (&Version::new(old), &Version::new(new));
    let mut matcher = Matcher {
        old,
        new,
        matches: vec![None; new.len()],
        taken: vec![false; old.len()],
        expanded: vec![false; new.len()],
    };
    matcher.pair(0, 0);
    let everything = [old, new].map(|version| (1..version.len()).collect());
    matcher.pair_unique(&everything, |version, node| version.records[node].name);
    matcher.pair_unique(&everything, |version, node| version.records[node].editor_id);
    matcher.pair_unique(&everything, Version::qualified_name);
    matcher.pair_children();
    // What is left may have been moved to another parent, or its parent renamed.
    if matcher.matches.contains(&None) && matcher.taken.contains(&false) {
        matcher.pair_unique(&everything, |version, node| Some(version.exact(node)));
        matcher.pair_children();
    }
    matcher.matches
}

/// Some nodes of the old version and some of the new, each in order.
type Candidates = [Vec<usize>; 2];

struct Version<'a> {
    records: &'a [Record],
    children: Vec<Vec<usize>>,
    /// For each node, a hash of its subtree, apart from the node's own placement.
    contents: Vec<u64>,
}

impl<'a> Version<'a> {
    fn new(records: &'a [Record]) -> Self {
        let mut version = Self { records, children: vec![Vec::new(); records.len()], contents: vec![0; records.len()] };
        for (node, record) in records.iter().enumerate().skip(1) {
            version.children[record.parent as usize].push(node);
        }
        for (node, record) in records.iter().enumerate().rev() {
            let below: Vec<_> = version.children[node].iter().map(|&child| version.exact(child)).collect();
            version.contents[node] =
                FxBuildHasher.hash_one((record.name, record.editor_id, record.kind, record.content, below));
        }
        version
    }

    fn len(&self) -> usize {
        self.records.len()
    }

    /// A hash of all that is known of a node and its subtree.
    fn exact(&self, node: usize) -> u64 {
        FxBuildHasher.hash_one((self.contents[node], self.records[node].placement.key()))
    }

    /// A node's name, with that of its nearest named ancestor. Nodes that have an editor's id go by that instead.
    fn qualified_name(&self, mut node: usize) -> Option<[NonZeroU64; 2]> {
        let own = self.records[node].name.filter(|_| self.records[node].editor_id.is_none())?;
        while node != 0 {
            node = self.records[node].parent as usize;
            if let Some(ancestor) = self.records[node].name {
                return Some([ancestor, own]);
            }
        }
        None
    }
}

/// What siblings must share to be taken for each other.
#[derive(PartialEq, Eq, Hash)]
enum Class {
    EditorId(NonZeroU64),
    Name(NonZeroU64),
    Kind(u32),
}

impl Class {
    fn of(record: &Record) -> Self {
        record.editor_id.map(Self::EditorId).or(record.name.map(Self::Name)).unwrap_or(Self::Kind(record.kind))
    }
}

struct Matcher<'a> {
    old: &'a Version<'a>,
    new: &'a Version<'a>,
    /// By new node.
    matches: Vec<Option<usize>>,
    /// By old node.
    taken: Vec<bool>,
    /// By new node: whether its children have been compared.
    expanded: Vec<bool>,
}

impl<'a> Matcher<'a> {
    /// Does nothing if either already has a match.
    fn pair(&mut self, old: usize, new: usize) {
        if !self.taken[old] && self.matches[new].is_none() {
            self.taken[old] = true;
            self.matches[new] = Some(old);
        }
    }

    /// Splits candidates into those that share a key. Nodes without one are left out.
    fn group<K: Hash + Eq>(
        &self,
        candidates: &Candidates,
        key: impl Fn(&Version<'a>, usize) -> Option<K>,
    ) -> Vec<Candidates> {
        let mut groups = FxHashMap::<K, Candidates>::default();
        for (side, version) in [self.old, self.new].into_iter().enumerate() {
            for &node in &candidates[side] {
                if let Some(key) = key(version, node) {
                    groups.entry(key).or_default()[side].push(node);
                }
            }
        }
        groups.into_values().collect()
    }

    /// Pairs the nodes whose key occurs once in each version.
    fn pair_unique<K: Hash + Eq>(&mut self, candidates: &Candidates, key: impl Fn(&Version<'a>, usize) -> Option<K>) {
        // For each key and each version: how often the key occurs, and the last node with it.
        let mut seen = FxHashMap::<K, [(usize, usize); 2]>::default();
        for (side, version) in [self.old, self.new].into_iter().enumerate() {
            for (key, node) in candidates[side].iter().filter_map(|&node| Some((key(version, node)?, node))) {
                let entry = &mut seen.entry(key).or_default()[side];
                *entry = (entry.0 + 1, node);
            }
        }
        for occurrences in seen.into_values() {
            if let [(1, old), (1, new)] = occurrences {
                self.pair(old, new);
            }
        }
    }

    /// Pairs, in order, the nodes whose key occurs equally often in each version.
    fn pair_equal<K: Hash + Eq>(&mut self, candidates: &Candidates, key: impl Fn(&Version<'a>, usize) -> Option<K>) {
        for [old, new] in self.group(candidates, key).into_iter().filter(|[old, new]| old.len() == new.len()) {
            old.into_iter().zip(new).for_each(|(old, new)| self.pair(old, new));
        }
    }

    fn unmatched(&self, old: &[usize], new: &[usize]) -> Candidates {
        [
            old.iter().copied().filter(|&old| !self.taken[old]).collect(),
            new.iter().copied().filter(|&new| self.matches[new].is_none()).collect(),
        ]
    }

    /// From the top down, pairs the children of each two nodes that match.
    fn pair_children(&mut self) {
        for new in (0..self.new.len()).filter(|&new| !self.new.children[new].is_empty()) {
            let Some(old) = self.matches[new].filter(|_| !self.expanded[new]) else { continue };
            self.expanded[new] = true;
            let is_unchanged = self.old.contents[old] == self.new.contents[new];
            let (old, new) = (&self.old.children[old], &self.new.children[new]);
            if is_unchanged {
                old.iter().zip(new).for_each(|(&old, &new)| self.pair(old, new));
                continue;
            }
            let by_class = |version: &Version, node| Some(Class::of(&version.records[node]));
            for siblings in self.group(&self.unmatched(old, new), by_class) {
                self.pair_siblings(&siblings);
            }
            // An unnamed node that stays where it was may have been given other tags or drawables.
            self.pair_equal(&self.unmatched(old, new), |version, node| {
                let record = &version.records[node];
                matches!(Class::of(record), Class::Kind(_)).then(|| record.placement.key())
            });
        }
    }

    /// Pairs siblings of one class.
    fn pair_siblings(&mut self, siblings: &Candidates) {
        self.pair_equal(siblings, |version, node| Some(version.exact(node)));
        let [old, new] = siblings;
        if new.iter().all(|&new| self.matches[new].is_some()) {
            return;
        }
        self.pair_unique(siblings, |version, node| Some(version.contents[node]));
        self.pair_unique(siblings, |version, node| Some(version.records[node].placement.key()));
        self.pair_unique(siblings, |version, node| Some(version.exact(*version.children[node].first()?)));
        self.pair_unique(siblings, |version, node| Some(version.exact(*version.children[node].last()?)));

        // As in a diff, the rest are edits only if they follow the same matched sibling. So a node that is added at
        // the end does not take over from one that is deleted at the start.
        let mut gaps = FxHashMap::<Option<usize>, Candidates>::default();
        let mut previous = None;
        for &old in old {
            if self.taken[old] { previous = Some(old) } else { gaps.entry(previous).or_default()[0].push(old) }
        }
        previous = None;
        for &new in new {
            match self.matches[new] {
                None => gaps.entry(previous).or_default()[1].push(new),
                matched => previous = matched,
            }
        }
        gaps.into_values().for_each(|[old, new]| self.pair_in_order(&old, &new));
    }

    /// Keeps the order of both lists. Where one is longer, it skips the nodes that fit worst.
    fn pair_in_order(&mut self, mut old: &[usize], mut new: &[usize]) {
        /// Keeps the time linear.
        const MOST_SKIPPED_AT_ONCE: usize = 64;
        while !old.is_empty() && !new.is_empty() {
            let spare = old.len().abs_diff(new.len()).min(MOST_SKIPPED_AT_ONCE);
            let choices = (0..=spare).map(|skip| if old.len() > new.len() { (skip, 0) } else { (0, skip) });
            let (i, j) = choices.min_by_key(|&(i, j)| self.difference(old[i], new[j])).unwrap_or_default();
            self.pair(old[i], new[j]);
            (old, new) = (&old[i + 1..], &new[j + 1..]);
        }
    }

    /// Whether two nodes' contents differ, and then how far apart they are.
    fn difference(&self, old: usize, new: usize) -> (bool, u32) {
        let distance = self.old.records[old].placement.position.distance(self.new.records[new].placement.position);
        // The bits of positive floats are in the floats' order.
        (self.old.contents[old] != self.new.contents[new], distance.to_bits())
    }
}
