//! Several masks as one output, so that the driver can split and stage them together.

use core::array::from_fn;

use swathe_simd::{LaneMask, Lanes};

use crate::driver::operand::{Operand, Sealed, Written};
use crate::mask::WORD_BITS;
use crate::view::{Rows, Slots};
use crate::{MaskMut, MaskOutput};

/// The most masks that one read of the entities fills.
const BANK: usize = 8;

/// An entity's bit in each mask of a [`Bank`].
#[derive(Clone, Copy, Debug)]
pub struct BankBits([bool; BANK]);

/// At least one mask, all of one length and with one limit.
#[derive(Debug)]
pub struct Bank<'a>([Option<MaskMut<'a>>; BANK]);

impl<'a> Bank<'a> {
    /// Takes as many of the first `masks` as can share a bank. There must be one.
    pub(super) fn take(masks: &'a mut [impl MaskOutput]) -> Self {
        let mut views = masks.iter_mut().map(MaskOutput::view_mut).peekable();
        let first = views.peek().map(|first| (first.len.div_ceil(WORD_BITS), first.limit));
        let is_alike = |view: &MaskMut<'_>| {
            first.is_some_and(|(words, limit)| {
                !limit.is_set() && !view.limit.is_set()
                    || (0..words).all(|word| limit.chosen(word) == view.limit.chosen(word))
            })
        };
        Self(from_fn(|_| views.next_if(is_alike)))
    }

    #[inline(always)]
    pub(super) fn masks(&mut self) -> impl Iterator<Item = &mut MaskMut<'a>> {
        self.0.iter_mut().flatten()
    }

    #[inline(always)]
    pub(super) fn mask(&mut self, slot: usize) -> &mut MaskMut<'a> {
        self.0[slot].as_mut().expect("a bank has a mask for each region")
    }

    #[inline(always)]
    fn first(&self) -> &MaskMut<'a> {
        self.0[0].as_ref().expect("a bank has a mask")
    }
}

impl Sealed for BankBits {}

impl Operand for BankBits {
    type Packet<L: Lanes> = [L::Mask; BANK];

    fn splat_lanes<L: Lanes>(self) -> Self::Packet<L> {
        self.0.map(L::Mask::splat)
    }

    fn first_lane<L: Lanes>(packet: &Self::Packet<L>) -> Self {
        Self(packet.each_ref().map(bool::first_lane::<L>))
    }

    fn same_bits(self, other: Self) -> bool {
        self.0 == other.0
    }
}

impl Written for BankBits {
    type View<'a> = Bank<'a>;

    const FLOATS: usize = BANK * <bool as Written>::FLOATS;

    #[inline(always)]
    fn len(bank: &Bank<'_>) -> usize {
        bank.first().len
    }

    fn is_direct(bank: &Bank<'_>) -> bool {
        bool::is_direct(bank.first())
    }

    fn is_locked(_: &Bank<'_>) -> bool {
        false
    }

    fn chosen(bank: &Bank<'_>, word: usize) -> u64 {
        bool::chosen(bank.first(), word)
    }

    fn split<'a>(bank: &'a mut Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>) {
        let (mut front, mut back) = (Bank(Default::default()), Bank(Default::default()));
        for (slot, mask) in bank.masks().enumerate() {
            (front.0[slot], back.0[slot]) = Some(bool::split(mask, index)).unzip();
        }
        (front, back)
    }

    fn stage<'a>(
        bank: &'a mut Self::View<'_>,
        rows: &Rows<'_>,
        room: &'a mut [f32],
        keep: bool,
    ) -> Self::View<'a> {
        let mut rooms = bank.masks().zip(room.chunks_mut(room.len() / BANK));
        Bank(from_fn(|_| rooms.next().map(|(mask, room)| bool::stage(mask, rows, room, keep))))
    }

    fn unstage(bank: &mut Bank<'_>, rows: &Rows<'_>, room: &mut [f32]) {
        for (mask, room) in bank.masks().zip(room.chunks_mut(room.len() / BANK)) {
            bool::unstage(mask, rows, room);
        }
    }

    fn suits<S: Slots>(_: &Bank<'_>) -> bool {
        true
    }

    fn for_loop<'a, S: Slots>(bank: &'a mut Self::View<'_>, len: usize) -> Self::View<'a> {
        Bank(bank.0.each_mut().map(|mask| Some(bool::for_loop::<S>(mask.as_mut()?, len))))
    }

    fn get(bank: &Bank<'_>, index: usize) -> Self {
        Self(bank.0.each_ref().map(|mask| mask.as_ref().is_some_and(|mask| bool::get(mask, index))))
    }

    fn set(bank: &mut Bank<'_>, index: usize, value: Self) {
        bank.masks().zip(value.0).for_each(|(mask, bit)| bool::set(mask, index, bit));
    }

    fn load<L: Lanes, S: Slots>(bank: &Bank<'_>, group: usize) -> Self::Packet<L> {
        let load = |mask| bool::load::<L, S>(mask, group);
        bank.0.each_ref().map(|mask| mask.as_ref().map_or(L::Mask::splat(false), load))
    }

    fn store<L: Lanes, S: Slots>(bank: &mut Bank<'_>, group: usize, packet: &Self::Packet<L>) {
        bank.masks().zip(packet).for_each(|(mask, bits)| bool::store::<L, S>(mask, group, bits));
    }
}
