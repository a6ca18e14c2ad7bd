//! The order in which some whole trees are worked out.

use crate::data::ViewMut;
use crate::data::mask::{WORD_BITS, ones_of};
use crate::scene::propagation::{LocalViews, Steps};
use crate::{Affine3, Hierarchy, Kernels, Mask};

/// The steps of some whole trees. A run reads no result of another, so runs can go to threads.
#[derive(Clone, Copy)]
pub(super) struct Run<'call, 'views> {
    pub(super) kernels: Kernels,
    pub(super) hierarchy: &'call Hierarchy,
    pub(super) locals: &'call LocalViews<'views>,
    /// Which steps to take, or `None` for all.
    pub(super) wanted: Option<&'call Mask>,
    pub(super) start: usize,
    pub(super) end: usize,
    /// The node at which the run's view of the output starts.
    pub(super) first_row: usize,
}

impl<'call, 'views> Run<'call, 'views> {
    pub(super) fn whole(
        kernels: Kernels,
        hierarchy: &'call Hierarchy,
        locals: &'call LocalViews<'views>,
        wanted: Option<&'call Mask>,
    ) -> Self {
        Self { kernels, hierarchy, locals, wanted, start: 0, end: hierarchy.len(), first_row: 0 }
    }

    /// Takes the steps, on several threads if the kernels ask for them.
    #[inline]
    pub(super) fn spread(self, world: &mut ViewMut<'_, Affine3>) {
        #[cfg(feature = "rayon")]
        if self.kernels.threads.is_some() {
            return self.take_in_parts(world);
        }
        self.take(world);
    }

    /// Takes the steps on this thread.
    #[inline]
    pub(super) fn take(self, world: &mut ViewMut<'_, Affine3>) {
        let (hierarchy, limit) = (self.hierarchy, world.limit);
        let writable = |word: usize| limit.chosen(word - self.first_row / WORD_BITS);
        Steps::run(self.kernels, self.locals, world, self.first_row, &mut |steps| {
            for (index, wanted) in self.words() {
                if !hierarchy.reordered {
                    steps.push_word(index, wanted & writable(index), &hierarchy.parents);
                    continue;
                }
                if wanted == u64::MAX && !limit.is_set() {
                    let (nodes, parents) = (&hierarchy.depth_first, &hierarchy.parents_depth_first);
                    steps.push_all(&nodes.as_chunks().0[index], &parents.as_chunks().0[index]);
                    continue;
                }
                for step in ones_of(wanted).map(|bit| index * WORD_BITS + bit) {
                    let node = hierarchy.depth_first[step];
                    if writable(node as usize / WORD_BITS) >> (node as usize % WORD_BITS) & 1 == 1 {
                        steps.push(node, hierarchy.parents_depth_first[step]);
                    }
                }
            }
        });
    }

    /// Iterates over the words of steps that have one to take, each with its index.
    #[inline]
    fn words(self) -> impl Iterator<Item = (usize, u64)> {
        let Self { wanted, start, end, .. } = self;
        let word = move |index: usize| wanted.map_or(u64::MAX, |wanted| wanted.words()[index]);
        let indices = start / WORD_BITS..end.div_ceil(WORD_BITS);
        indices.filter(move |&index| word(index) != 0).map(move |index| {
            let first = index * WORD_BITS;
            let from_start = u64::MAX << start.saturating_sub(first);
            let before_end = u64::MAX >> (first + WORD_BITS).saturating_sub(end);
            (index, word(index) & from_start & before_end)
        })
    }
}
