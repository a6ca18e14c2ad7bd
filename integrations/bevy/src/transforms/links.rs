//! Bevy's hierarchy as a `Forest`.
//!
//! Every index is a node, whether or not an entity with a transform has it. Bevy leaves alone what it
//! cannot reach from a root: all that hangs from a parent which is disabled or has no transform, or
//! from a cycle. Here such a parent, and one node of each cycle, is a *barrier*.

use swathe::{Forest, Kernels, Mask};

use crate::tables::Roster;

pub(super) struct Links {
    pub(super) forest: Forest,
    /// The children, with their parents, that wait to be attached. Between frames, only those that
    /// would close a cycle.
    unattached: Vec<(usize, usize)>,
    /// The nodes whose entries in `unattached` are out of date.
    relinked: Mask,
    requests: Vec<(usize, usize)>,
    barriers: Mask,
    barred: Mask,
}

impl Default for Links {
    fn default() -> Self {
        Self {
            forest: Forest::new(Kernels::detect(), []).expect("no nodes make a forest"),
            unattached: Vec::new(),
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
        self.forest.reserve(len - self.forest.len());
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
        let Self { forest, unattached, relinked, requests, barriers, .. } = self;

        unattached.retain(|&(node, _)| !relinked.contains(node));
        relinked.fill(false);
        unattached.append(requests);
        unattached.retain(|&(node, parent)| {
            if roster.place(parent).is_none() {
                barriers.set(parent, true);
            }
            forest.set_parent(node, Some(parent)).is_err()
        });

        let is_lifted = |&node: &usize| match roster.place(node) {
            Some(_) => unattached.iter().all(|&(in_cycle, _)| in_cycle != node),
            None => forest.children(node).next().is_none(),
        };
        for node in barriers.iter_ones().filter(is_lifted).collect::<Vec<_>>() {
            barriers.set(node, false);
            changed.set(node, true);
        }
        unattached.iter().for_each(|&(node, _)| barriers.set(node, true));
    }

    /// Takes out of `nodes` those that Bevy would not reach.
    pub(super) fn drop_unreachable(&mut self, nodes: &mut Mask) {
        if self.barriers.any() {
            self.forest.mark_subtrees(&self.barriers, &mut self.barred);
            *nodes -= &self.barred;
        }
    }
}
