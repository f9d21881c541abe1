//! Sorting that adds little code, for loading and other work where speed matters less than the size of a web build.
//!
//! The standard stable sort is compiled again for each use, at almost 4 kB a copy. Collecting into a `BTreeMap` or a
//! `BTreeSet` is such a use, since it sorts first.

use std::cmp::Ordering;

/// Like [`slice::sort_by`], and as stable, but all uses share one copy of the algorithm.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    // Follows each cycle of the permutation. A place that has its item is marked as its own source.
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

/// Like [`slice::sort_by_key`], through [`sort_by`].
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Collects into a `BTreeMap` or a `BTreeSet` by inserting each item, which needs no sort.
pub trait CollectTree: Iterator + Sized {
    fn collect_tree<C: Default + Extend<Self::Item>>(self) -> C {
        let mut tree = C::default();
        tree.extend(self);
        tree
    }

    /// Stops at the first error.
    #[cfg(feature = "tiled")]
    fn try_collect_tree<C: Default + Extend<T>, T>(self) -> crate::Result<C>
    where
        Self: Iterator<Item = crate::Result<T>>,
    {
        let mut tree = C::default();
        for item in self {
            tree.extend([item?]);
        }
        Ok(tree)
    }
}

impl<I: Iterator> CollectTree for I {}

#[cfg(test)]
mod tests {
    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut found: Vec<_> = (0..count).map(|index| (random.u8(..20), index)).collect();
            let mut expected = found.clone();
            expected.sort_by_key(|(key, _)| *key);
            super::sort_by_key(&mut found, |(key, _)| *key);
            assert_eq!(found, expected);
        }
    }
}
