//! Sharing out ranges of indices among rayon's threads.

use super::propagate::Sweep;
use crate::data::ViewMut;
use crate::data::mask::{WORD_BITS, ones_of};
use crate::{Affine3, Mask};

/// If more than one node in this many has its parent in another range, too little is left to share.
const TANGLED: usize = 8;

impl Sweep<'_, '_> {
    /// Works out the nodes of `waiting` that need nothing from outside their own range, and leaves
    /// the others in it. The other two masks are scratch.
    #[inline]
    pub(super) fn take_in_parts(
        self,
        [waiting, held_back, crossing]: [&mut Mask; 3],
        line: &mut [u32],
        world: &mut ViewMut<'_, Affine3>,
    ) {
        let count = waiting.count_ones();
        // Asking for the number of threads starts the pool, so a small pass does not ask.
        if self.kernels.threads_for(count) == 1 || rayon_core::current_num_threads() == 1 {
            return;
        }
        // Two ranges for each thread even out the work. More would cut more trees.
        let ranges = 2 * rayon_core::current_num_threads();
        let size = waiting.len().div_ceil(ranges).next_multiple_of(WORD_BITS);
        self.find_crossing(size, waiting, crossing);
        if crossing.count_ones() > count / TANGLED {
            return;
        }
        self.links.mark(crossing, held_back);
        *held_back &= waiting;
        *waiting -= held_back;
        self.halve(size, waiting.words_mut(), line, world);
        waiting.copy_from(held_back);
    }

    /// Finds the nodes that wait and have their parent in another range of `size` indices.
    fn find_crossing(self, size: usize, waiting: &Mask, crossing: &mut Mask) {
        let words = waiting.words().iter().zip(self.links.roots.words());
        for (index, (crossing, (&waiting, &roots))) in
            crossing.words_mut().iter_mut().zip(words).enumerate()
        {
            let first = index * WORD_BITS;
            let (start, parents) = (first - first % size, &self.links.parents[first..]);
            let is_outside = |step: usize| (parents[step] as usize).wrapping_sub(start) >= size;
            *crossing =
                ones_of(waiting & !roots).map(|step| u64::from(is_outside(step)) << step).sum();
        }
    }

    #[inline]
    fn halve(
        self,
        size: usize,
        waiting: &mut [u64],
        line: &mut [u32],
        world: &mut ViewMut<'_, Affine3>,
    ) {
        if line.len() <= size {
            return self.take(waiting, line, world);
        }
        let middle = line.len().div_ceil(size) / 2 * size;
        let (waiting, later_waiting) = waiting.split_at_mut(middle / WORD_BITS);
        let (line, later_line) = line.split_at_mut(middle);
        let (mut world, mut later_world) = world.reborrow().split_at(middle);
        let later = Self { first: self.first + middle, ..self };
        rayon_core::join(
            move || self.halve(size, waiting, line, &mut world),
            move || later.halve(size, later_waiting, later_line, &mut later_world),
        );
    }
}
