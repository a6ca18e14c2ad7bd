//! How a propagation is divided among threads.

use crate::data::mask::{WORD_BITS, ones_of};
use crate::scene::links::Links;
use crate::{Kernels, Mask};

/// If more than one node in this many has its parent in another part, too little is left to share.
const TANGLED: usize = 8;

/// Each part is a range of indices, and its thread sees only that range of the output. So a node
/// with an ancestor in another part is held back until the threads are done.
#[derive(Clone, Default, PartialEq, Eq)]
pub(in crate::scene) struct Parts {
    /// The indices in a part, a multiple of 64. It is `None` if one thread should do all.
    pub(super) size: Option<usize>,
    pub(in crate::scene) held_back: Mask,
}

impl Parts {
    pub(in crate::scene) fn new(len: usize) -> Self {
        Self { size: None, held_back: Mask::new(len) }
    }

    /// Plans up to `count` parts for the nodes of `wanted`. `crossing` is scratch.
    pub(in crate::scene) fn plan(
        &mut self,
        links: &Links,
        wanted: &Mask,
        count: usize,
        crossing: &mut Mask,
    ) {
        self.size = None;
        if count == 1 || wanted.is_empty() {
            return;
        }
        let size = wanted.len().div_ceil(count).next_multiple_of(WORD_BITS);
        for (index, crossing) in crossing.words_mut().iter_mut().enumerate() {
            let first = index * WORD_BITS;
            let (start, parents) = (first - first % size, &links.parents[first..]);
            let is_outside = |step: usize| (parents[step] as usize).wrapping_sub(start) >= size;
            let children = ones_of(wanted.words()[index] & !links.roots.words()[index]);
            *crossing = children.map(|step| u64::from(is_outside(step)) << step).sum();
        }
        if crossing.count_ones() <= wanted.count_ones() / TANGLED {
            links.mark(crossing, &mut self.held_back);
            self.size = Some(size);
        }
    }
}

/// Returns how many threads should share the nodes of `wanted`, which it counts only if it must.
#[inline]
pub(super) fn threads_for(kernels: Kernels, wanted: &Mask) -> usize {
    if kernels.threads_for(wanted.len()) == 1 {
        1
    } else {
        kernels.threads_for(wanted.count_ones())
    }
}
