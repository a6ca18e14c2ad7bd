//! Running a pass on rayon's threads.

use super::fold::{Fold, fold_from};
use super::{Read, Written, in_blocks};
use crate::mask::WORD_BITS;
use crate::{Kernels, View};

/// Below this, waking another thread takes about as long as the lightest pass.
const MIN_LEN: usize = 32_768;

/// Returns the most entities for one task. Each thread gets many, so that a late one delays a pass little.
fn part_len(len: usize) -> usize {
    // Asking for the number of threads starts the pool, so a small pass does not ask.
    if len < MIN_LEN {
        len
    } else {
        (len / (16 * rayon_core::current_num_threads())).max(MIN_LEN / 8)
    }
}

fn middle(len: usize) -> usize {
    len / 2 / WORD_BITS * WORD_BITS
}

pub(super) fn in_parts<In: Read<Out>, Out: Written>(
    input: &In::View<'_>,
    output: &mut Out::View<'_>,
    body: &(dyn Fn(&In::View<'_>, &mut Out::View<'_>) + Sync),
) {
    halve::<In, Out>(input, output, part_len(Out::len(output)), body);
}

fn halve<In: Read<Out>, Out: Written>(
    input: &In::View<'_>,
    output: &mut Out::View<'_>,
    part: usize,
    body: &(dyn Fn(&In::View<'_>, &mut Out::View<'_>) + Sync),
) {
    let len = Out::len(output);
    if len <= part {
        return in_blocks::<In, Out>(input, output, &mut |input, output| body(input, output));
    }
    let (front, back) = In::split(input, middle(len));
    let (mut front_output, mut back_output) = Out::split(output, middle(len));
    rayon_core::join(
        move || halve::<In, Out>(&front, &mut front_output, part, body),
        move || halve::<In, Out>(&back, &mut back_output, part, body),
    );
}

pub(super) fn fold_in_parts<F: Fold>(kernels: Kernels, state: F, items: &View<'_, F::Item>) -> F {
    fold_halves(kernels, state, 0, *items, part_len(items.len().unwrap_or(1)))
}

fn fold_halves<F: Fold>(
    kernels: Kernels,
    state: F,
    start: usize,
    items: View<'_, F::Item>,
    part: usize,
) -> F {
    let len = items.len().unwrap_or(1);
    if len <= part {
        return fold_from(kernels, state, start, &items);
    }
    let (front, back) = items.split_at(middle(len));
    let (mut state, later) = rayon_core::join(
        move || fold_halves(kernels, state, start, front, part),
        move || fold_halves(kernels, state, start + middle(len), back, part),
    );
    state.join(later);
    state
}
