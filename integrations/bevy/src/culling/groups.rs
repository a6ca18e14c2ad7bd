//! Sets of entities, one for each render layer or visibility class.

use swathe::Mask;

pub(super) struct Groups<K> {
    groups: Vec<(K, Mask)>,
    len: usize,
}

impl<K> Default for Groups<K> {
    fn default() -> Self {
        Self { groups: Vec::new(), len: 0 }
    }
}

impl<K: Copy + PartialEq> Groups<K> {
    pub(super) fn resize(&mut self, len: usize) {
        self.len = len;
        self.groups.iter_mut().for_each(|(_, members)| members.resize(len, false));
    }

    /// Puts an entity in just these groups.
    pub(super) fn assign(&mut self, index: usize, keys: impl IntoIterator<Item = K>) {
        self.groups.iter_mut().for_each(|(_, members)| members.set(index, false));
        for key in keys {
            let known = self.groups.iter().position(|(other, _)| *other == key);
            let position = known.unwrap_or_else(|| {
                self.groups.push((key, Mask::new(self.len)));
                self.groups.len() - 1
            });
            self.groups[position].1.set(index, true);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (K, &Mask)> {
        self.groups.iter().map(|(key, members)| (*key, members))
    }
}
