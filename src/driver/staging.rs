//! Running a pass block by block, for struct fields and for outputs limited by a mask.

use bytemuck::must_cast_slice_mut;

use super::{Read, Written, is_direct};
use crate::mask::WORD_BITS;
use crate::view::Rows;

/// The most entities in a block.
const MAX_BLOCK: usize = 8 * WORD_BITS;

type Body<'a, In, Out> =
    dyn FnMut(&<In as Read<Out>>::View<'_>, &mut <Out as Written>::View<'_>) + 'a;

/// Calls `body` with direct views of the entities to visit, in rising order.
pub(crate) fn in_blocks<In: Read<Out>, Out: Written>(
    input: &In::View<'_>,
    output: &mut Out::View<'_>,
    body: &mut Body<'_, In, Out>,
) {
    if is_direct::<In, Out>(input, output) {
        return body(input, output);
    }
    let len = Out::len(output);
    with_scratch(In::FLOATS + Out::FLOATS, len, &mut |scratch, block| {
        let mut picked = None;
        let mut word = 0;
        while word * WORD_BITS < len {
            let words = word..len.div_ceil(WORD_BITS).min(word + block.div_ceil(WORD_BITS));
            let whole = words.take_while(|&word| Out::chosen(output, word) == u64::MAX).count();
            if whole > 0 {
                let rows = Rows::Run(word * WORD_BITS..len.min((word + whole) * WORD_BITS));
                run_block::<In, Out>(input, output, &rows, scratch, block, body);
                word += whole;
                continue;
            }

            let picked = &mut picked.get_or_insert([0; MAX_BLOCK])[..block];
            let count = pick(picked, &mut word, len, &|word| Out::chosen(output, word));
            for indices in picked[..count].chunk_by(|a, b| !In::COUNTS || a + 1 == *b) {
                run_block::<In, Out>(input, output, &Rows::Picked(indices), scratch, block, body);
            }
        }
    });
}

fn run_block<In: Read<Out>, Out: Written>(
    input: &In::View<'_>,
    output: &mut Out::View<'_>,
    rows: &Rows<'_>,
    scratch: &mut [f32],
    block: usize,
    body: &mut Body<'_, In, Out>,
) {
    let (for_input, for_output) = scratch.split_at_mut(In::FLOATS * block);
    let for_output = &mut for_output[..Out::FLOATS * block];
    body(
        &In::stage(input, rows, for_input),
        &mut Out::stage(output, rows, for_output, In::READS_OUTPUT),
    );
    Out::unstage(output, rows, for_output);
}

/// Lists chosen entities from `word` on, until `picked` or a word is full. Returns how many.
fn pick(
    picked: &mut [usize],
    word: &mut usize,
    len: usize,
    chosen: &dyn Fn(usize) -> u64,
) -> usize {
    let mut count = 0;
    while *word * WORD_BITS < len {
        let (first, bits) = (*word * WORD_BITS, chosen(*word));
        // The mask may be longer than a truncated view.
        let mut wanted = bits & u64::MAX >> WORD_BITS.saturating_sub(len - first);
        if bits == u64::MAX || count + wanted.count_ones() as usize > picked.len() {
            break;
        }
        while wanted != 0 {
            picked[count] = first + wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            count += 1;
        }
        *word += 1;
    }
    count
}

/// Calls `work` with room for a block of entities of `floats` floats each, and the block's size:
/// a multiple of 64, or else an even number that covers `len`.
///
/// Safe code must zero the room, so a short pass gets little.
fn with_scratch(floats: usize, len: usize, work: &mut dyn FnMut(&mut [f32], usize)) {
    /// Bits are staged as words, so the room is made of those.
    #[inline(never)]
    fn on_stack<const WORDS: usize>(block: usize, work: &mut dyn FnMut(&mut [f32], usize)) {
        work(must_cast_slice_mut(&mut [0_u64; WORDS]), block);
    }

    /// Half of a small level-1 cache, in floats.
    const USUAL: usize = 4096;
    let block = (USUAL / floats / WORD_BITS * WORD_BITS)
        .clamp(WORD_BITS, MAX_BLOCK)
        .min(len.next_multiple_of(2));
    match floats * block {
        ..=256 => on_stack::<128>(block, work),
        257..=USUAL => on_stack::<{ USUAL / 2 }>(block, work),
        needed => {
            assert!(
                needed <= 4 * USUAL,
                "a pass over fields or masked rows can have 256 floats an entity, not {floats}"
            );
            on_stack::<{ 2 * USUAL }>(block, work);
        }
    }
}
