//! Staging: running a pass block by block, on copies of what its loop cannot reach.

use core::mem;

use bytemuck::{Pod, Zeroable, cast_slice_mut, must_cast_slice_mut};
use swathe_simd::shared::{Dispatcher, Line};

use super::{Argument, Reading, Writing};
use crate::Kernels;
use crate::data::fields::GATHERS;
use crate::data::mask::WORD_BITS;
use crate::data::view::Entities;

/// The most entities in a block.
const MAX_BLOCK: usize = 8 * WORD_BITS;
/// The floats that a block may take: half of a small level-1 cache.
const BUDGET: usize = 4096;

/// How the blocks of a pass are staged.
#[derive(Clone, Copy, Debug)]
pub struct Staging {
    /// What turns runs of fields into packets. Without one, they are copied into rows.
    pub(crate) gatherer: Option<Dispatcher>,
    /// Whether an output's copy must start with its values.
    pub(crate) reads_output: bool,
}

impl Staging {
    /// For code that goes through the values one at a time.
    pub(crate) const AS_ROWS: Self = Self { gatherer: None, reads_output: true };

    #[inline]
    pub(crate) fn new(kernels: Kernels, reads_output: bool) -> Self {
        let gathers = GATHERS && !kernels.dispatcher.is_scalar();
        Self { gatherer: gathers.then_some(kernels.dispatcher), reads_output }
    }
}

/// The entities that are staged together.
#[derive(Debug)]
pub struct Block<'a> {
    pub(crate) entities: Entities<'a>,
    pub(crate) staging: Staging,
}

/// Space on the stack. Each argument takes its share, in the same order to stage and to unstage.
#[derive(Debug)]
pub struct Room<'a>(&'a mut [f32]);

impl<'a> Room<'a> {
    /// Takes `floats` for each entity of the block, and of the rest of its last group.
    #[inline]
    pub(crate) fn take<T: Pod>(&mut self, block: &Block<'_>, floats: usize) -> &'a mut [T] {
        let share;
        (share, self.0) =
            mem::take(&mut self.0).split_at_mut(floats * padded(block.entities.len()));
        cast_slice_mut(share)
    }
}

/// Rounds up to whole groups of any backend. Each share of the room then starts on a cache line.
#[inline]
fn padded(entities: usize) -> usize {
    entities.next_multiple_of(16)
}

type Body<'a, In, Out> = dyn FnMut(
        &mut <In as Argument<Reading>>::View<'_>,
        &mut <Out as Argument<Writing>>::View<'_>,
        usize,
    ) + 'a;

/// Calls `body` with direct views of the entities to visit, and their number, in rising order.
pub(crate) fn in_blocks<In: Argument<Reading>, Out: Argument<Writing>>(
    staging: Staging,
    input: &mut In::View<'_>,
    output: &mut Out::View<'_>,
    len: usize,
    body: &mut Body<'_, In, Out>,
) {
    if In::is_direct(input) && Out::is_direct(output) {
        return body(input, output, len);
    }
    let floats = (In::FLOATS + Out::FLOATS).max(1);
    let size = (BUDGET / floats / WORD_BITS * WORD_BITS).clamp(WORD_BITS, MAX_BLOCK);
    with_room(floats, size.min(padded(len)), &mut |room| {
        let (mut picked, mut start) = (None, 0);
        while start < len {
            let chosen = |first: usize| Out::chosen(output, first / WORD_BITS);
            let block =
                Block { entities: next_block(&mut start, len, size, chosen, &mut picked), staging };
            let (for_input, for_output) =
                room.split_at_mut(In::FLOATS * padded(block.entities.len()));
            body(
                &mut In::stage(input, &block, &mut Room(for_input)),
                &mut Out::stage(output, &block, &mut Room(for_output)),
                block.entities.len(),
            );
            Out::unstage(output, &block, &mut Room(for_output));
        }
    });
}

/// Takes up to `size` entities from `start` on: whole words of chosen ones as a run, or else the
/// chosen ones of other words as a list.
#[inline]
fn next_block<'a>(
    start: &mut usize,
    len: usize,
    size: usize,
    chosen: impl Fn(usize) -> u64,
    picked: &'a mut Option<[usize; MAX_BLOCK]>,
) -> Entities<'a> {
    let first = *start;
    while *start < len.min(first + size) && chosen(*start) == u64::MAX {
        *start += WORD_BITS;
    }
    if *start > first {
        return Entities::Run(first..len.min(*start));
    }

    let (picked, mut count) = (picked.get_or_insert([0; MAX_BLOCK]), 0);
    while *start < len && chosen(*start) != u64::MAX {
        // The mask may be longer than a truncated view.
        let mut wanted = chosen(*start) & u64::MAX >> WORD_BITS.saturating_sub(len - *start);
        if count + wanted.count_ones() as usize > size {
            break;
        }
        while wanted != 0 {
            picked[count] = *start + wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            count += 1;
        }
        *start += WORD_BITS;
    }
    Entities::Picked(&picked[..count])
}

/// Lends `work` room for `entities` of `floats` each. Safe code must zero it, so a short pass gets little.
#[inline]
fn with_room(floats: usize, entities: usize, work: &mut dyn FnMut(&mut [f32])) {
    #[inline(never)]
    fn on_stack<const LINES: usize>(work: &mut dyn FnMut(&mut [f32])) {
        work(must_cast_slice_mut(&mut [Line::zeroed(); LINES]));
    }

    match floats * entities / 16 {
        ..=16 => on_stack::<16>(work),
        17..=64 => on_stack::<64>(work),
        65..=256 => on_stack::<256>(work),
        257..=1024 => on_stack::<1024>(work),
        _ => panic!(
            "a pass over fields or masked entities can have 256 floats an entity, not {floats}"
        ),
    }
}
