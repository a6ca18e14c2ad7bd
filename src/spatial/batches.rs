//! Sharing a batch of queries among threads.

use crate::Kernels;
use crate::threads::MaybeSync;

/// Calls `answer` with each position in `results`, and the result there. Parallel kernels share
/// them out among threads, no fewer than half of `part` at a time.
#[inline]
pub(super) fn answer_each<T: Send>(
    kernels: Kernels,
    part: usize,
    (first, results): (usize, &mut [T]),
    answer: &(impl Fn(usize, &mut T) + MaybeSync),
) {
    if kernels.threads.is_some() && results.len() > part {
        #[cfg(feature = "rayon")]
        {
            let middle = results.len() / 2;
            let (front, back) = results.split_at_mut(middle);
            rayon_core::join(
                || answer_each(kernels, part, (first, front), answer),
                || answer_each(kernels, part, (first + middle, back), answer),
            );
            return;
        }
    }
    (first..).zip(results).for_each(|(index, result)| answer(index, result));
}
