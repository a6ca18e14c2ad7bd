//! From some nodes to all that descend from them, in a sparse way and a dense one.
//!
//! A walk of linked lists waits for memory at every link, and mispredicts at every leaf. So the sparse
//! way has many subtrees on the go at once. A queue holds nodes whose parent is marked, and a visit
//! to one marks it and queues its next sibling and its first child. The visits of a round do not depend
//! on each other and have no branch that is hard to predict, so the CPU overlaps their reads. A node's
//! children are queued by whoever marks it: a visit that finds a node marked leaves them.
//!
//! Once that has reached a good share of all nodes, the dense way takes over. It sweeps through the
//! indices and gives each node its parent's mark. That misses only what hangs from a node which comes
//! before its parent, and the walk finishes from those.

use swathe_simd::shared::prefetch;

use super::{Links, NONE};
use crate::Mask;
use crate::checks::check_lengths;
use crate::data::mask::{WORD_BITS, bit, ones_of, set_bit};

/// Rounds go on while this many nodes are queued: enough to keep the memory system busy.
const ROUND: usize = 128;
/// The room in the queue.
const RING: usize = 1024;
/// The dense way takes over when one node in this many has been reached.
const DENSE: usize = 8;

impl Links {
    #[track_caller]
    pub(in crate::scene) fn check_masks(&self, tops: &Mask, marked: &Mask) {
        check_lengths("mark_subtrees", marked.len(), self.parents.len());
        check_lengths("mark_subtrees", marked.len(), tops.len());
    }

    /// Sets `marked` to the nodes of `tops` and their descendants.
    pub(in crate::scene) fn mark(&self, tops: &Mask, marked: &mut Mask) {
        marked.copy_from(tops);
        *marked &= &self.nodes;
        let budget = (self.parents.len() / DENSE).saturating_sub(marked.count_ones());
        let (tops, nodes, marked) = (tops.words(), self.nodes.words(), marked.words_mut());
        if budget != 0 && self.walk(marked, budget, |_, index| tops[index] & nodes[index]) {
            return;
        }

        for (index, (&nodes, &roots)) in nodes.iter().zip(self.roots.words()).enumerate() {
            self.inherit(marked, index, nodes & !roots);
        }
        let late = self.before_parent.words();
        self.walk(marked, usize::MAX, |marked, index| self.inherit(marked, index, late[index]));
    }

    /// Gives some children among the `index`th word of nodes their parents' marks, in turn, and
    /// returns those that gain one.
    #[inline]
    fn inherit(&self, marked: &mut [u64], index: usize, children: u64) -> u64 {
        let (before, parents) = (marked[index], &self.parents[index * WORD_BITS..]);
        for step in ones_of(children & !before) {
            marked[index] |= u64::from(bit(marked, parents[step] as usize)) << step;
        }
        marked[index] ^ before
    }

    /// Marks what descends from the marked nodes that `starts` gives for each word. It gives up, and
    /// returns false, after about `budget` visits.
    #[inline]
    fn walk(
        &self,
        marked: &mut [u64],
        budget: usize,
        mut starts: impl FnMut(&mut [u64], usize) -> u64,
    ) -> bool {
        let mut walk = Walk { links: self, marked, queue: [0; RING], head: 0, tail: 0, budget };
        let (mut list, mut count) = ([0; ROUND + WORD_BITS], 0);
        for index in 0..walk.marked.len() {
            for step in ones_of(starts(walk.marked, index)) {
                list[count] = (index * WORD_BITS + step) as u32;
                prefetch(&self.ways[index * WORD_BITS + step].first_child);
                count += 1;
            }
            if count >= ROUND && !walk.descend(&list[..core::mem::take(&mut count)], ROUND) {
                return false;
            }
        }
        walk.descend(&list[..count], 1)
    }
}

struct Walk<'a> {
    links: &'a Links,
    marked: &'a mut [u64],
    /// A ring, which `head` and `tail` index modulo its length.
    queue: [u32; RING],
    /// The number of visits so far.
    head: usize,
    tail: usize,
    budget: usize,
}

impl Walk<'_> {
    /// Queues the children of some marked nodes, and visits until fewer than `few` are queued.
    /// Returns false if the budget ends first.
    fn descend(&mut self, starts: &[u32], few: usize) -> bool {
        let ways = &self.links.ways[..];
        let (mut head, mut tail) = (self.head, self.tail);
        let push = |queue: &mut [u32; RING], tail: &mut usize, node: u32, wanted: bool| {
            queue[*tail % RING] = node;
            prefetch(&ways[if node == NONE { 0 } else { node as usize }].first_child);
            *tail += usize::from(wanted & (node != NONE));
        };
        for &node in starts {
            push(&mut self.queue, &mut tail, ways[node as usize].first_child, true);
        }
        while tail - head >= few {
            if head > self.budget {
                return false;
            }
            // A visit lengthens the queue by one at most. A full one has only siblings added.
            let visits = (tail - head).min(RING - 2 - (tail - head));
            for _ in 0..visits.max(1) {
                let node = self.queue[head % RING] as usize;
                head += 1;
                let is_new = !bit(self.marked, node);
                self.marked[node / WORD_BITS] |= 1 << (node % WORD_BITS);
                push(&mut self.queue, &mut tail, ways[node].next_sibling, true);
                if visits != 0 {
                    push(&mut self.queue, &mut tail, ways[node].first_child, is_new);
                } else if is_new {
                    self.mark_plainly(node);
                }
            }
        }
        (self.head, self.tail) = (head, tail);
        true
    }

    /// Marks the descendants of `top` with no queue.
    #[inline(never)]
    fn mark_plainly(&mut self, top: usize) {
        let mut next = self.links.first_child(top);
        while let Some(node) = next {
            let below = self.links.first_child(node).filter(|_| !bit(self.marked, node));
            set_bit(self.marked, node, true);
            next = below.or_else(|| self.links.after(node, top));
        }
    }
}
