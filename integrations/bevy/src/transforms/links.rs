//! Bevy's hierarchy as a `Forest`.
//!
//! Every index is a node, whether or not an entity with a transform has it. Bevy leaves alone what it
//! cannot reach from a root: all that hangs from a parent which is disabled or has no transform, or
//! from a cycle. Here such a parent, and one node of each cycle, is a *barrier*.

use swathe::{Forest, Mask};

use crate::tables::{Roster, recycle};
use crate::threads::kernels;

pub(super) struct Links {
    pub(super) forest: Forest,
    /// The children, with their parents, that wait to be attached.
    requests: Vec<(usize, usize)>,
    /// Those that would close a cycle, and are tried again in each frame.
    refused: Vec<(usize, usize)>,
    /// The nodes whose entries in `refused` are out of date.
    relinked: Mask,
    barriers: Mask,
    barred: Mask,
}

impl Default for Links {
    fn default() -> Self {
        Self {
            forest: Forest::new(kernels(), []).expect("no nodes make a forest"),
            refused: Vec::new(),
            relinked: Mask::new(0),
            requests: Vec::new(),
            barriers: Mask::new(0),
            barred: Mask::new(0),
        }
    }
}

impl Links {
    /// Makes sure that there are at least `len` nodes.
    pub(super) fn grow(&mut self, len: usize) {
        if len <= self.forest.len() {
            return;
        }
        if self.forest.is_empty() {
            // Without some to spare, the next spawn would double the forest's memory.
            self.forest.reserve(len + len / 8);
        }
        while self.forest.len() < len {
            self.forest.insert(None).expect("Bevy has no more indices than a forest");
        }
        for mask in [&mut self.relinked, &mut self.barriers, &mut self.barred] {
            mask.resize(len, false);
        }
    }

    /// Notes the parent that `node` now has. It takes effect in [`settle`](Self::settle).
    pub(super) fn relink(&mut self, node: usize, parent: Option<usize>) {
        self.relinked.set(node, true);
        if self.forest.parent(node) != parent {
            // Attaching at once could close a cycle with a link that is about to go.
            self.forest.set_parent(node, None).expect("any node can be a root");
            self.requests.extend(parent.map(|parent| (node, parent)));
        }
    }

    /// Notes that no entity with a transform has this index any more.
    pub(super) fn vacate(&mut self, node: usize) {
        self.relink(node, None);
        self.barriers.set(node, true);
    }

    /// Attaches the children, and adds to `changed` what is no longer behind a barrier.
    pub(super) fn settle(&mut self, roster: &Roster, changed: &mut Mask) {
        self.grow(self.requests.iter().map(|&(_, parent)| parent + 1).max().unwrap_or(0));
        changed.resize(self.forest.len(), false);
        let Self { forest, refused, relinked, requests, barriers, .. } = self;

        requests.extend(refused.drain(..).filter(|&(node, _)| !relinked.contains(node)));
        relinked.fill(false);
        for &(node, parent) in &*requests {
            if roster.place(parent).is_none() {
                barriers.set(parent, true);
            }
            if forest.set_parent(node, Some(parent)).is_err() {
                refused.push((node, parent));
            }
        }
        recycle(requests);

        let is_lifted = |&node: &usize| match roster.place(node) {
            Some(_) => refused.iter().all(|&(in_cycle, _)| in_cycle != node),
            None => forest.children(node).next().is_none(),
        };
        for node in barriers.iter_ones().filter(is_lifted).collect::<Vec<_>>() {
            barriers.set(node, false);
            changed.set(node, true);
        }
        refused.iter().for_each(|&(node, _)| barriers.set(node, true));
    }

    /// Adds to `nodes` all their ancestors.
    pub(super) fn add_ancestors(&self, nodes: &mut Mask) {
        for position in 0..nodes.words().len() {
            let mut word = nodes.words()[position];
            while word != 0 {
                let mut node = position * 64 + word.trailing_zeros() as usize;
                word &= word - 1;
                while let Some(parent) = self.forest.parent(node).filter(|&it| !nodes.contains(it))
                {
                    nodes.set(parent, true);
                    node = parent;
                }
            }
        }
    }

    /// Takes out of `nodes` those that Bevy would not reach.
    pub(super) fn drop_unreachable(&mut self, nodes: &mut Mask) {
        if self.barriers.any() {
            self.forest.mark_subtrees(&self.barriers, &mut self.barred);
            *nodes -= &self.barred;
        }
    }
}
