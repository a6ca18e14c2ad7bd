//! Several arguments as one, or none: each method goes to every part.

use swathe_simd::Lanes;

use super::{Argument, Read, Write, Writing};
use crate::engine::{Block, Layouts, Packet, Room};

macro_rules! arguments {
    ($($part:ident $field:tt),*) => {
        #[allow(unused_variables, clippy::unused_unit, reason = "`()` has no parts")]
        impl<Role, $($part: Argument<Role>),*> Argument<Role> for ($($part,)*) {
            type View<'a> = ($($part::View<'a>,)*);
            type Cursor<'a> = ($($part::Cursor<'a>,)*);

            const FLOATS: usize = 0 $(+ $part::FLOATS)*;
            const HAS_LAYOUTS: bool = false $(|| $part::HAS_LAYOUTS)*;
            const CAN_SKIP: bool = true $(&& $part::CAN_SKIP)*;

            #[inline(always)]
            fn len(view: &Self::View<'_>) -> Option<usize> {
                None$(.or($part::len(&view.$field)))*
            }

            #[inline(always)]
            fn other_len(view: &Self::View<'_>, len: usize) -> Option<usize> {
                None$(.or($part::other_len(&view.$field, len)))*
            }

            #[inline(always)]
            fn is_direct(view: &Self::View<'_>) -> bool {
                true $(&& $part::is_direct(&view.$field))*
            }

            #[inline(always)]
            fn suits<S: Layouts>(view: &Self::View<'_>) -> bool {
                true $(&& $part::suits::<S>(&view.$field))*
            }

            #[inline(always)]
            fn chosen(view: &Self::View<'_>, word: usize) -> u64 {
                u64::MAX $(& $part::chosen(&view.$field, word))*
            }

            fn reborrow<'a>(view: &'a mut Self::View<'_>) -> Self::View<'a> {
                ($($part::reborrow(&mut view.$field),)*)
            }

            fn take_front<'a>(view: &mut Self::View<'a>, count: usize) -> Self::View<'a> {
                ($($part::take_front(&mut view.$field, count),)*)
            }

            fn stage<'a>(view: &'a mut Self::View<'_>, block: &'a Block<'a>, room: &mut Room<'a>) -> Self::View<'a> {
                ($($part::stage(&mut view.$field, block, room),)*)
            }

            fn unstage(view: &mut Self::View<'_>, block: &Block<'_>, room: &mut Room<'_>) {
                $($part::unstage(&mut view.$field, block, room);)*
            }

            #[inline(always)]
            fn cursor<'a, S: Layouts>(view: &'a mut Self::View<'_>, len: usize) -> Self::Cursor<'a> {
                ($($part::cursor::<S>(&mut view.$field, len),)*)
            }

            #[inline(always)]
            fn skip(cursor: &mut Self::Cursor<'_>, count: usize) {
                $($part::skip(&mut cursor.$field, count);)*
            }
        }

        #[allow(unused_variables, clippy::unused_unit, reason = "`()` has no parts")]
        impl<Out: Argument<Writing>, $($part: Read<Out>),*> Read<Out> for ($($part,)*) {
            type Value = ($($part::Value,)*);

            const READS_OUTPUT: bool = false $(|| $part::READS_OUTPUT)*;

            #[inline(always)]
            fn get<S: Layouts>(cursor: &Self::Cursor<'_>, output: &Out::Cursor<'_>, index: usize) -> Self::Value {
                ($($part::get::<S>(&cursor.$field, output, index),)*)
            }

            #[inline(always)]
            fn load<L: Lanes, S: Layouts>(cursor: &Self::Cursor<'_>, output: &Out::Cursor<'_>, group: usize) -> Packet<Self::Value, L> {
                ($($part::load::<L, S>(&cursor.$field, output, group),)*)
            }
        }
    };
}

macro_rules! outputs {
    ($($part:ident $field:tt),+) => {
        impl<$($part: Write),+> Write for ($($part,)+) {
            #[inline(always)]
            fn current<S: Layouts>(cursor: &Self::Cursor<'_>, index: usize) -> Self {
                ($($part::current::<S>(&cursor.$field, index),)+)
            }

            #[inline(always)]
            fn current_group<L: Lanes, S: Layouts>(cursor: &Self::Cursor<'_>, group: usize) -> Self::Packet<L> {
                ($($part::current_group::<L, S>(&cursor.$field, group),)+)
            }

            #[inline(always)]
            fn set<S: Layouts>(cursor: &mut Self::Cursor<'_>, index: usize, value: Self) {
                $($part::set::<S>(&mut cursor.$field, index, value.$field);)+
            }

            #[inline(always)]
            fn store<L: Lanes, S: Layouts>(cursor: &mut Self::Cursor<'_>, group: usize, packet: &Self::Packet<L>) {
                $($part::store::<L, S>(&mut cursor.$field, group, &packet.$field);)+
            }
        }
    };
}

arguments!();
for_tuples!(arguments);
for_tuples!(outputs);
