//! The unit of work: up to 64 steps, each of which works out one node.

use swathe_simd::Lanes;

use crate::data::mask::WORD_BITS;

/// The steps in a block: as many as one word of a mask covers.
pub(super) const STEPS: usize = WORD_BITS;

/// Some steps. A node's parent is an earlier step, or has its result in the output already.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) nodes: Nodes<'a>,
    /// The parent of each step's node.
    pub(super) parents: &'a [u32; STEPS],
    /// Which steps to take.
    pub(super) wanted: u64,
    /// The node at which this thread's part of the output starts: a multiple of 64.
    pub(super) first_row: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Nodes<'a> {
    /// The dense way: neighbours, from this multiple of 64 on.
    From(usize),
    /// The sparse way: any nodes, all of them wanted.
    Listed(&'a [u32]),
}

impl Block<'_> {
    /// Returns where a step's node is in the output.
    #[inline(always)]
    pub(super) fn row(&self, step: usize) -> usize {
        match self.nodes {
            Nodes::From(first) => first + step - self.first_row,
            Nodes::Listed(nodes) => nodes[step] as usize - self.first_row,
        }
    }

    /// Returns which of the `group`th run of `L::WIDTH` steps to take.
    #[inline(always)]
    pub(super) fn wanted_in<L: Lanes>(&self, group: usize) -> u64 {
        self.wanted >> (group * L::WIDTH) & ((1 << L::WIDTH) - 1)
    }
}
