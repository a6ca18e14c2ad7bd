//! Halving a pass into parts, which threads can share.

use super::{Argument, Reading, Writing};
use crate::Kernels;
use crate::mask::WORD_BITS;

/// Below this, waking another thread takes about as long as the lightest pass.
const FEWEST_FOR_THREADS: usize = 32_768;
const SMALLEST_PART: usize = 4096;

type RunPart<'a, In, Out, State> = dyn Fn(
        &mut State,
        &mut <In as Argument<Reading>>::View<'_>,
        &mut <Out as Argument<Writing>>::View<'_>,
        usize,
    ) + Sync
    + 'a;

/// How to divide a pass, what to do with a part, and how to put their states together.
pub(super) struct Parts<'a, In: Argument<Reading>, Out: Argument<Writing>, State> {
    pub(super) size: usize,
    #[cfg_attr(not(feature = "rayon"), expect(dead_code))]
    pub(super) parallel: bool,
    pub(super) run: &'a RunPart<'a, In, Out, State>,
    pub(super) join: &'a (dyn Fn(&mut State, State) + Sync),
}

impl<In: Argument<Reading>, Out: Argument<Writing>, State: Copy + Send> Parts<'_, In, Out, State> {
    pub(super) fn halve(
        &self,
        state: &mut State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
        len: usize,
    ) {
        if len <= self.size {
            return (self.run)(state, input, output, len);
        }
        let middle = len / 2 / WORD_BITS * WORD_BITS;
        let (mut front, mut back) = In::split(input, middle);
        let (mut front_output, mut back_output) = Out::split(output, middle);
        let mut later = *state;
        self.both(&mut || self.halve(state, &mut front, &mut front_output, middle), &mut || {
            self.halve(&mut later, &mut back, &mut back_output, len - middle)
        });
        (self.join)(state, later);
    }

    #[cfg(feature = "rayon")]
    fn both(&self, front: &mut (dyn FnMut() + Send), back: &mut (dyn FnMut() + Send)) {
        if self.parallel {
            rayon_core::join(front, back)
        } else {
            (front(), back())
        };
    }

    #[cfg(not(feature = "rayon"))]
    fn both(&self, front: &mut dyn FnMut(), back: &mut dyn FnMut()) {
        front();
        back();
    }
}

/// Returns whether a pass of `len` entities is to use threads.
#[inline(always)]
pub(crate) fn is_parallel(kernels: Kernels, len: usize) -> bool {
    cfg!(feature = "rayon") && kernels.parallel && len >= FEWEST_FOR_THREADS
}

/// Returns the most entities for one part. It does not depend on the threads if the pass `is_ordered`.
#[inline(always)]
pub(super) fn part_size(kernels: Kernels, len: usize, is_ordered: bool) -> usize {
    if is_ordered {
        SMALLEST_PART
    } else if is_parallel(kernels, len) {
        // Each thread gets many, so that a late one delays a pass little.
        (len / (16 * threads())).max(SMALLEST_PART)
    } else {
        usize::MAX
    }
}

/// Asking starts the pool, so a small pass does not ask.
fn threads() -> usize {
    cfg_if::cfg_if! {
        if #[cfg(feature = "rayon")] { rayon_core::current_num_threads() } else { 1 }
    }
}

cfg_if::cfg_if! {
    if #[cfg(feature = "rayon")] {
        pub(crate) use core::marker::Sync as MaybeSync;
    } else {
        pub(crate) trait MaybeSync {}
        impl<T> MaybeSync for T {}
    }
}
