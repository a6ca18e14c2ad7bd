//! A bit of a mask for each entity.

use bytemuck::must_cast_slice_mut;
use swathe_simd::{LaneMask, Lanes};

use super::{Argument, Read, Reading, Write, Writing};
use crate::data::MaskMut;
use crate::data::mask::{WORD_BITS, bit, set_bit};
use crate::data::view::{Entities, Limit};
use crate::engine::{Block, Layouts, Room};
use crate::{Mask, MaskOutput};

/// All or part of a mask, to read.
#[derive(Clone, Copy, Debug)]
pub struct Bits<'a> {
    words: &'a [u64],
    len: usize,
}

impl<'a> Bits<'a> {
    #[inline]
    pub(crate) fn of(mask: &'a Mask) -> Self {
        Self { words: mask.words(), len: mask.len() }
    }

    /// Loads the bits from `first` on, a multiple of 8. In the tail, spare lanes repeat the last.
    #[inline(always)]
    pub(crate) fn load<L: Lanes>(self, first: usize) -> L::Mask {
        let mut bits = (self.words[first / WORD_BITS] >> (first % WORD_BITS)) as u32;
        if self.len - first < L::WIDTH {
            let spare = u32::BITS - (self.len - first) as u32;
            bits = ((bits << spare).cast_signed() >> spare).cast_unsigned();
        }
        L::Mask::from_bitmask(bits)
    }

    /// Copies the bits at `indices` into the room.
    fn pick<'room>(
        self,
        indices: &[usize],
        block: &Block<'_>,
        room: &mut Room<'room>,
    ) -> &'room mut [u64] {
        let words = room.take(block, 1);
        words[..indices.len().div_ceil(WORD_BITS)].fill(0);
        for (slot, &index) in indices.iter().enumerate() {
            set_bit(words, slot, bit(self.words, index));
        }
        words
    }
}

impl Argument<Reading> for bool {
    type View<'a> = Bits<'a>;
    type Cursor<'a> = Bits<'a>;

    const FLOATS: usize = 1;

    #[inline(always)]
    fn len(view: &Bits<'_>) -> Option<usize> {
        Some(view.len)
    }

    fn reborrow<'a>(view: &'a mut Self::View<'_>) -> Self::View<'a> {
        *view
    }

    fn take_front<'a>(view: &mut Self::View<'a>, count: usize) -> Self::View<'a> {
        let front = Bits { len: count, ..*view };
        *view = Bits { words: &view.words[count / WORD_BITS..], len: view.len - count };
        front
    }

    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        block: &'a Block<'a>,
        room: &mut Room<'a>,
    ) -> Self::View<'a> {
        let words = match &block.entities {
            Entities::Run(run) => &view.words[run.start / WORD_BITS..],
            Entities::Picked(indices) => view.pick(indices, block, room),
        };
        Bits { words, len: block.entities.len() }
    }

    #[inline(always)]
    fn cursor<'a, S: Layouts>(view: &'a mut Self::View<'_>, _: usize) -> Self::Cursor<'a> {
        *view
    }
}

impl<Out: Argument<Writing>> Read<Out> for bool {
    type Value = Self;

    #[inline(always)]
    fn get<S: Layouts>(cursor: &Bits<'_>, _: &Out::Cursor<'_>, index: usize) -> Self {
        bit(cursor.words, index)
    }

    #[inline(always)]
    fn load<L: Lanes, S: Layouts>(cursor: &Bits<'_>, _: &Out::Cursor<'_>, group: usize) -> L::Mask {
        cursor.load::<L>(group * L::WIDTH)
    }
}

impl Argument<Writing> for bool {
    type View<'a> = MaskMut<'a>;
    type Cursor<'a> = MaskMut<'a>;

    const FLOATS: usize = 1;

    #[inline(always)]
    fn len(view: &MaskMut<'_>) -> Option<usize> {
        Some(view.len)
    }

    #[inline(always)]
    fn is_direct(view: &MaskMut<'_>) -> bool {
        !view.limit.is_set()
    }

    #[inline(always)]
    fn chosen(view: &MaskMut<'_>, word: usize) -> u64 {
        view.limit.chosen(word)
    }

    #[inline]
    fn reborrow<'a>(view: &'a mut Self::View<'_>) -> Self::View<'a> {
        view.view_mut()
    }

    #[inline]
    fn take_front<'a>(view: &mut Self::View<'a>, count: usize) -> Self::View<'a> {
        view.take_front(count)
    }

    #[inline]
    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        block: &'a Block<'a>,
        room: &mut Room<'a>,
    ) -> Self::View<'a> {
        let words = match &block.entities {
            Entities::Run(run) => &mut view.words[run.start / WORD_BITS..],
            Entities::Picked(indices) if block.staging.reads_output => {
                Bits { words: view.words, len: view.len }.pick(indices, block, room)
            }
            Entities::Picked(_) => room.take(block, 1),
        };
        MaskMut { words, len: block.entities.len(), limit: Limit::NONE }
    }

    #[inline]
    fn unstage(view: &mut MaskMut<'_>, block: &Block<'_>, room: &mut Room<'_>) {
        let Entities::Picked(indices) = block.entities else { return };
        let words = room.take(block, 1);
        for (slot, &index) in indices.iter().enumerate() {
            set_bit(view.words, index, bit(words, slot));
        }
    }

    #[inline(always)]
    fn cursor<'a, S: Layouts>(view: &'a mut Self::View<'_>, len: usize) -> Self::Cursor<'a> {
        MaskMut { words: view.words, len, limit: Limit::NONE }
    }
}

impl Write for bool {
    #[inline(always)]
    fn current<S: Layouts>(cursor: &MaskMut<'_>, index: usize) -> Self {
        bit(cursor.words, index)
    }

    #[inline(always)]
    fn current_group<L: Lanes, S: Layouts>(cursor: &MaskMut<'_>, group: usize) -> L::Mask {
        Bits { words: cursor.words, len: cursor.len }.load::<L>(group * L::WIDTH)
    }

    #[inline(always)]
    fn set<S: Layouts>(cursor: &mut MaskMut<'_>, index: usize, value: Self) {
        set_bit(cursor.words, index, value);
    }

    #[inline(always)]
    fn store<L: Lanes, S: Layouts>(cursor: &mut MaskMut<'_>, group: usize, mask: &L::Mask) {
        // Writing bytes spares each group a wait for the last one's word. Every vector backend is
        // little-endian.
        let bytes: &mut [u8] = must_cast_slice_mut(cursor.words);
        let mut bits = mask.bitmask();
        if const { L::WIDTH < 8 } {
            let (byte, shift) = (&mut bytes[group / 2], group % 2 * 4);
            *byte = *byte & !(0b1111 << shift) | (bits as u8) << shift;
            return;
        }
        if S::TAIL && group >= cursor.len / L::WIDTH {
            bits &= (1 << (cursor.len % L::WIDTH)) - 1;
        }
        // Cut to the loop's own length, the mask needs no check inside it.
        let groups = if S::TAIL { cursor.len.div_ceil(L::WIDTH) } else { cursor.len / L::WIDTH };
        if const { L::WIDTH == 8 } {
            bytes[..groups][group] = bits as u8;
        } else {
            bytes.as_chunks_mut().0[..groups][group] = (bits as u16).to_le_bytes();
        }
    }

    /// Works out a word's bits as bytes, which do not wait for each other, and then packs them.
    #[inline(always)]
    fn fill<'a, S: Layouts>(
        cursor: &mut MaskMut<'a>,
        len: usize,
        mut value: impl FnMut(&MaskMut<'a>, usize) -> Self,
    ) {
        /// A product with this has the low bit of each byte in its top byte.
        const PACK: u64 = 0x0102_0408_1020_4080;
        for first in (0..len).step_by(WORD_BITS) {
            let mut bytes = [0; WORD_BITS];
            for (byte, index) in bytes.iter_mut().zip(first..len) {
                *byte = u8::from(value(cursor, index));
            }
            let mut packed = [0; 8];
            for (bits, &eight) in packed.iter_mut().zip(bytes.as_chunks().0) {
                *bits = (u64::from_le_bytes(eight).wrapping_mul(PACK) >> 56) as u8;
            }
            cursor.words[first / WORD_BITS] = u64::from_le_bytes(packed);
        }
    }
}
