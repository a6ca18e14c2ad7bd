//! Dividing a pass into parts, for threads or for a sum whose order must not change.
//!
//! The entities are halved again and again, and the states of two halves are joined when both are
//! done. Threads share the parts of one level of that tree, so its shape is the same without them.

use arrayvec::ArrayVec;

use super::{Argument, Reading, Writing};
use crate::Kernels;
use crate::data::mask::WORD_BITS;

/// A part of up to this many entities is not halved.
pub(super) const SMALLEST_PART: usize = 4096;
/// Each thread gets many parts, so that a late one delays a pass little.
const PARTS_FOR_A_THREAD: usize = 16;
const MOST_PARTS: usize = 64;

type RunPart<'a, In, Out, State> = dyn Fn(
        &mut State,
        &mut <In as Argument<Reading>>::View<'_>,
        &mut <Out as Argument<Writing>>::View<'_>,
        usize,
    ) + Sync
    + 'a;

/// What to do with a part, and how to put the states of two together.
pub(super) struct Parts<'a, In: Argument<Reading>, Out: Argument<Writing>, State> {
    /// The most entities that `run` may be given.
    pub(super) size: usize,
    pub(super) run: &'a RunPart<'a, In, Out, State>,
    pub(super) join: &'a (dyn Fn(&mut State, State) + Sync),
}

impl<In: Argument<Reading>, Out: Argument<Writing>, State: Copy + Send> Parts<'_, In, Out, State> {
    /// Runs over the first `len` entities of the views, and uses them up.
    pub(super) fn share(
        &self,
        kernels: Kernels,
        state: &mut State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
        len: usize,
    ) {
        let threads = kernels.threads_for(len);
        if threads == 1 {
            return self.halve(state, input, output, len);
        }
        let lengths = level(len, threads.saturating_mul(PARTS_FOR_A_THREAD));
        let mut states = [*state; MOST_PARTS];
        let parts = lengths.iter().zip(&mut states).map(|(&len, state)| {
            (state, In::take_front(input, len), Out::take_front(output, len), len)
        });
        kernels.share(parts, |(state, mut input, mut output, len)| {
            self.halve(state, &mut input, &mut output, len);
        });
        for gap in (0..lengths.len().ilog2()).map(|height| 1 << height) {
            for front in (0..lengths.len()).step_by(2 * gap) {
                let later = states[front + gap];
                (self.join)(&mut states[front], later);
            }
        }
        *state = states[0];
    }

    fn halve(
        &self,
        state: &mut State,
        input: &mut In::View<'_>,
        output: &mut Out::View<'_>,
        len: usize,
    ) {
        if len <= self.size {
            return (self.run)(state, input, output, len);
        }
        let ([front, back], mut later) = (halves(len), *state);
        self.halve(
            state,
            &mut In::take_front(input, front),
            &mut Out::take_front(output, front),
            front,
        );
        self.halve(&mut later, input, output, back);
        (self.join)(state, later);
    }
}

/// Views divide only at whole words of a mask.
#[inline]
fn halves(len: usize) -> [usize; 2] {
    let front = len / 2 / WORD_BITS * WORD_BITS;
    [front, len - front]
}

/// Returns the lengths of the parts on the first level that has `wanted` of them, or on the last
/// that is whole.
fn level(len: usize, wanted: usize) -> ArrayVec<usize, MOST_PARTS> {
    let mut lengths = ArrayVec::from_iter([len]);
    // The first part is the shortest.
    while lengths.len() < wanted.min(MOST_PARTS) && lengths[0] > SMALLEST_PART {
        lengths = lengths.into_iter().flat_map(halves).collect();
    }
    lengths
}
