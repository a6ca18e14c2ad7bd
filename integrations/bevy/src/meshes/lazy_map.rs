//! A map that grows through a shared reference, and lends out its values with no guard.
//!
//! Systems that run side by side can then share it. It is a binary tree in which the bits of a key's
//! hash choose the way down, and a key takes the first free link on its way. No entry ever moves to
//! make room for another, so each link is written once.

use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use bevy_platform::hash::FixedHasher;

pub(super) struct LazyMap<K, V>(OnceLock<Box<Node<K, V>>>);

struct Node<K, V> {
    key: K,
    value: V,
    below: [LazyMap<K, V>; 2],
}

impl<K, V> Default for LazyMap<K, V> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

/// Returns the side to take at a depth.
fn side(hash: u64, depth: u32) -> usize {
    usize::from(hash.rotate_left(depth) >> 63 == 1)
}

impl<K: Copy + Eq + Hash, V: Default> LazyMap<K, V> {
    /// Returns the value of `key`, which starts as the default.
    pub(super) fn get(&self, key: K) -> &V {
        let new = || Box::new(Node { key, value: V::default(), below: Default::default() });
        let (hash, mut node, mut depth) = (FixedHasher.hash_one(key), self.0.get_or_init(new), 0);
        while node.key != key {
            node = node.below[side(hash, depth)].0.get_or_init(new);
            depth += 1;
        }
        &node.value
    }

    pub(super) fn remove(&mut self, key: K) {
        self.remove_at(key, FixedHasher.hash_one(key), 0);
    }

    fn remove_at(&mut self, key: K, hash: u64, depth: u32) {
        let Some(node) = self.0.get_mut() else { return };
        if node.key != key {
            return node.below[side(hash, depth)].remove_at(key, hash, depth + 1);
        }
        // Whatever is below has come this way, and so may take this place.
        match node.below.iter_mut().find_map(Self::take_leaf) {
            Some(leaf) => (node.key, node.value) = (leaf.key, leaf.value),
            None => *self = Self::default(),
        }
    }

    fn take_leaf(&mut self) -> Option<Box<Node<K, V>>> {
        self.0.get_mut()?.below.iter_mut().find_map(Self::take_leaf).or_else(|| self.0.take())
    }

    pub(super) fn count(&self, counts: &impl Fn(&V) -> bool) -> usize {
        self.0.get().map_or(0, |node| {
            let [left, right] = &node.below;
            usize::from(counts(&node.value)) + left.count(counts) + right.count(counts)
        })
    }
}
