//! The unit of work: up to 64 steps.

use swathe_simd::Lanes;

use crate::mask::WORD_BITS;

/// The steps that one word of a mask covers. Each step works out one node.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    /// The first of them.
    pub(super) first: usize,
    /// Which of them to take.
    pub(super) wanted: u64,
    /// For every step of the hierarchy, how far back its parent's is.
    pub(super) steps_back: &'a [u32],
    /// For every step of the hierarchy, its node. `None` if that has the step's own index.
    pub(super) nodes: Option<&'a [u32]>,
    /// The node at which this thread's part of the output starts: a multiple of 64.
    pub(super) first_row: usize,
}

impl Block<'_> {
    pub(super) const STEPS: usize = WORD_BITS;

    #[inline(always)]
    pub(super) fn node(&self, step: usize) -> usize {
        self.nodes.map_or(step, |nodes| nodes[step] as usize)
    }

    /// Returns where a step's node is in the output.
    #[inline(always)]
    pub(super) fn row(&self, step: usize) -> usize {
        self.node(step) - self.first_row
    }

    /// Returns which of the `group`th run of `L::WIDTH` steps to take.
    #[inline(always)]
    pub(super) fn wanted_in<L: Lanes>(&self, group: usize) -> u64 {
        self.wanted >> (group * L::WIDTH) & ((1 << L::WIDTH) - 1)
    }
}
