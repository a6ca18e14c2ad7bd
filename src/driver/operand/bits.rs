//! The bits of a mask as an operand.

use bytemuck::{cast_slice, cast_slice_mut, must_cast_slice_mut};
use swathe_simd::{LaneMask, Lanes, layout};

use super::{Operand, Sealed, Written};
use crate::mask::{WORD_BITS, bit, set_bit};
use crate::view::{Limit, Rows, Slots};
use crate::{MaskMut, MaskOutput};

impl Sealed for bool {}

impl Operand for bool {
    type Packet<L: Lanes> = L::Mask;

    #[inline(always)]
    fn splat_lanes<L: Lanes>(self) -> L::Mask {
        L::Mask::splat(self)
    }

    #[inline(always)]
    fn first_lane<L: Lanes>(mask: &L::Mask) -> Self {
        mask.bitmask() & 1 == 1
    }

    fn same_bits(self, other: Self) -> bool {
        self == other
    }
}

impl Written for bool {
    type View<'a> = MaskMut<'a>;

    const FLOATS: usize = 1;

    #[inline(always)]
    fn len(view: &MaskMut<'_>) -> usize {
        view.len
    }

    #[inline(always)]
    fn is_direct(view: &MaskMut<'_>) -> bool {
        !view.limit.is_set()
    }

    #[inline(always)]
    fn is_locked(_: &MaskMut<'_>) -> bool {
        false
    }

    #[inline]
    fn chosen(view: &MaskMut<'_>, word: usize) -> u64 {
        view.limit.chosen(word)
    }

    fn split<'a>(view: &'a mut Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>) {
        view.view_mut().split_at(index)
    }

    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        rows: &Rows<'_>,
        room: &'a mut [f32],
        keep: bool,
    ) -> Self::View<'a> {
        let indices = match rows {
            Rows::Run(range) => return view.part(range.clone()),
            Rows::Picked(indices) => indices,
        };
        let words = cast_slice_mut(room);
        for (slot, &index) in indices.iter().enumerate().filter(|_| keep) {
            set_bit(words, slot, bit(view.words, index));
        }
        MaskMut { words, len: indices.len(), limit: Limit::NONE }
    }

    fn unstage(view: &mut MaskMut<'_>, rows: &Rows<'_>, room: &mut [f32]) {
        let Rows::Picked(indices) = rows else { return };
        let words = cast_slice(room);
        for (slot, &index) in indices.iter().enumerate() {
            set_bit(view.words, index, bit(words, slot));
        }
    }

    #[inline(always)]
    fn suits<S: Slots>(_: &MaskMut<'_>) -> bool {
        true
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(view: &'a mut Self::View<'_>, len: usize) -> Self::View<'a> {
        MaskMut { words: view.words, len, limit: Limit::NONE }
    }

    #[inline(always)]
    fn get(view: &MaskMut<'_>, index: usize) -> Self {
        bit(view.words, index)
    }

    #[inline(always)]
    fn set(view: &mut MaskMut<'_>, index: usize, value: Self) {
        set_bit(view.words, index, value);
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(view: &MaskMut<'_>, group: usize) -> L::Mask {
        let first = group * L::WIDTH;
        L::Mask::from_bitmask((view.words[first / WORD_BITS] >> (first % WORD_BITS)) as u32)
    }

    #[inline(always)]
    fn store<L: Lanes, S: Slots>(view: &mut MaskMut<'_>, group: usize, mask: &L::Mask) {
        // Writing bytes spares each group a wait for the last one's word. Every vector backend is
        // little-endian.
        let bytes = &mut must_cast_slice_mut(view.words)[layout::eights_of_group::<L>(group)];
        for (byte, bits) in bytes.iter_mut().zip(mask.bitmask().to_le_bytes()) {
            *byte = bits;
        }
    }
}
