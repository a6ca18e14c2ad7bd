//! Running a pass on rayon's threads.

use super::{Read, Written, in_blocks};
use crate::mask::WORD_BITS;

/// Below this, waking another thread takes about as long as the lightest pass.
const MIN_LEN: usize = 32_768;

/// Halves the pass until each thread has many parts, so that a late thread delays it little.
pub(super) fn in_parts<In: Read<Out>, Out: Written>(
    input: &In::View<'_>,
    output: &mut Out::View<'_>,
    body: &(dyn Fn(&In::View<'_>, &mut Out::View<'_>) + Sync),
) {
    let len = Out::len(output);
    // Asking for the number of threads starts the pool, so a small pass does not ask.
    let part = if len < MIN_LEN {
        len
    } else {
        (len / (16 * rayon_core::current_num_threads())).max(MIN_LEN / 8)
    };
    halve::<In, Out>(input, output, part, body);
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
    let middle = len / 2 / WORD_BITS * WORD_BITS;
    let (front, back) = In::split(input, middle);
    let (mut front_output, mut back_output) = Out::split(output, middle);
    rayon_core::join(
        move || halve::<In, Out>(&front, &mut front_output, part, body),
        move || halve::<In, Out>(&back, &mut back_output, part, body),
    );
}
