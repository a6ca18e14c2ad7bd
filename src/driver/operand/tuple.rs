//! Tuples of operands: each method goes to every part.

use core::mem;

use swathe_simd::Lanes;

use super::{Operand, Packet, Read, Sealed, ViewOf, Written};
use crate::view::{Rows, Slots};

/// Cuts `floats` floats an entity from the front of the room for a block.
fn take<'a>(room: &mut &'a mut [f32], floats: usize, block: usize) -> &'a mut [f32] {
    let front;
    (front, *room) = mem::take(room).split_at_mut(floats * block);
    front
}

macro_rules! tuple {
    ($($part:ident $field:tt),+) => {
        impl<$($part: Operand),+> Sealed for ($($part,)+) {}

        impl<$($part: Operand),+> Operand for ($($part,)+) {
            type Packet<L: Lanes> = ($($part::Packet<L>,)+);

            #[inline(always)]
            fn splat_lanes<L: Lanes>(self) -> Self::Packet<L> {
                ($(self.$field.splat_lanes::<L>(),)+)
            }

            #[inline(always)]
            fn first_lane<L: Lanes>(packet: &Self::Packet<L>) -> Self {
                ($($part::first_lane::<L>(&packet.$field),)+)
            }

            fn same_bits(self, other: Self) -> bool {
                $(self.$field.same_bits(other.$field))&&+
            }
        }

        impl<$($part: ViewOf),+> ViewOf for ($($part,)+) {
            type Read = ($($part::Read,)+);
        }

        impl<Out: Written, $($part: Read<Out>),+> Read<Out> for ($($part,)+) {
            type Value = ($($part::Value,)+);
            type View<'a> = ($($part::View<'a>,)+);

            const FLOATS: usize = 0 $(+ $part::FLOATS)+;
            const READS_OUTPUT: bool = $($part::READS_OUTPUT)||+;
            const COUNTS: bool = $($part::COUNTS)||+;

            tuple!(@questions $($part $field),+);

            fn split<'a>(view: &'a Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>) {
                let halves = ($($part::split(&view.$field, index),)+);
                (($(halves.$field.0,)+), ($(halves.$field.1,)+))
            }

            fn stage<'a>(view: &'a Self::View<'_>, rows: &Rows<'_>, mut room: &'a mut [f32]) -> Self::View<'a> {
                let block = room.len().checked_div(<Self as Read<Out>>::FLOATS).unwrap_or(0);
                ($($part::stage(&view.$field, rows, take(&mut room, $part::FLOATS, block)),)+)
            }

            #[inline(always)]
            fn for_loop<'a, S: Slots>(view: &'a Self::View<'_>, len: usize) -> Self::View<'a> {
                ($($part::for_loop::<S>(&view.$field, len),)+)
            }

            #[inline(always)]
            fn get(view: &Self::View<'_>, output: &Out::View<'_>, index: usize) -> Self::Value {
                ($($part::get(&view.$field, output, index),)+)
            }

            #[inline(always)]
            fn load<L: Lanes, S: Slots>(view: &Self::View<'_>, output: &Out::View<'_>, group: usize) -> Packet<Self::Value, L> {
                ($($part::load::<L, S>(&view.$field, output, group),)+)
            }
        }

        impl<$($part: Written),+> Written for ($($part,)+) {
            type View<'a> = ($($part::View<'a>,)+);

            const FLOATS: usize = 0 $(+ $part::FLOATS)+;

            tuple!(@questions $($part $field),+);

            #[inline(always)]
            fn len(view: &Self::View<'_>) -> usize {
                A::len(&view.0)
            }

            #[inline]
            fn chosen(view: &Self::View<'_>, word: usize) -> u64 {
                $($part::chosen(&view.$field, word))&+
            }

            fn split<'a>(view: &'a mut Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>) {
                let halves = ($($part::split(&mut view.$field, index),)+);
                (($(halves.$field.0,)+), ($(halves.$field.1,)+))
            }

            fn stage<'a>(view: &'a mut Self::View<'_>, rows: &Rows<'_>, mut room: &'a mut [f32], keep: bool) -> Self::View<'a> {
                let block = room.len() / <Self as Written>::FLOATS;
                ($($part::stage(&mut view.$field, rows, take(&mut room, $part::FLOATS, block), keep),)+)
            }

            fn unstage(view: &mut Self::View<'_>, rows: &Rows<'_>, mut room: &mut [f32]) {
                let block = room.len() / <Self as Written>::FLOATS;
                $($part::unstage(&mut view.$field, rows, take(&mut room, $part::FLOATS, block));)+
            }

            #[inline(always)]
            fn for_loop<'a, S: Slots>(view: &'a mut Self::View<'_>, len: usize) -> Self::View<'a> {
                ($($part::for_loop::<S>(&mut view.$field, len),)+)
            }

            #[inline(always)]
            fn get(view: &Self::View<'_>, index: usize) -> Self {
                ($($part::get(&view.$field, index),)+)
            }

            #[inline(always)]
            fn set(view: &mut Self::View<'_>, index: usize, value: Self) {
                $($part::set(&mut view.$field, index, value.$field);)+
            }

            #[inline(always)]
            fn load<L: Lanes, S: Slots>(view: &Self::View<'_>, group: usize) -> Self::Packet<L> {
                ($($part::load::<L, S>(&view.$field, group),)+)
            }

            #[inline(always)]
            fn store<L: Lanes, S: Slots>(view: &mut Self::View<'_>, group: usize, packet: &Self::Packet<L>) {
                $($part::store::<L, S>(&mut view.$field, group, &packet.$field);)+
            }
        }
    };
    (@questions $($part:ident $field:tt),+) => {
        const HAS_LAYOUTS: bool = $($part::HAS_LAYOUTS)||+;

        #[inline(always)]
        fn other_len(view: &Self::View<'_>, len: usize) -> Option<usize> {
            None$(.or($part::other_len(&view.$field, len)))+
        }

        #[inline(always)]
        fn is_direct(view: &Self::View<'_>) -> bool {
            $($part::is_direct(&view.$field))&&+
        }

        #[inline(always)]
        fn is_locked(view: &Self::View<'_>) -> bool {
            $($part::is_locked(&view.$field))||+
        }

        #[inline(always)]
        fn suits<S: Slots>(view: &Self::View<'_>) -> bool {
            $($part::suits::<S>(&view.$field))&&+
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5);
