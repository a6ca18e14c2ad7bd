//! Inputs that the caller does not supply.

use swathe_simd::{IntLanes, Lanes, layout};

use super::{Operand, Read, Sealed, ViewOf, Written};
use crate::view::{Rows, Slots};

/// The input that makes a pass work in place: what its output holds now.
#[derive(Clone, Copy, Debug)]
pub struct Current;

impl ViewOf for Current {
    type Read = Self;
}

impl<Out: Written> Read<Out> for Current {
    type Value = Out;
    type View<'a> = Self;

    const READS_OUTPUT: bool = true;

    fn split<'a>(_: &'a Self::View<'_>, _: usize) -> (Self::View<'a>, Self::View<'a>) {
        (Self, Self)
    }

    fn stage<'a>(_: &'a Self::View<'_>, _: &Rows<'_>, _: &'a mut [f32]) -> Self::View<'a> {
        Self
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(_: &'a Self::View<'_>, _: usize) -> Self::View<'a> {
        Self
    }

    #[inline(always)]
    fn get(_: &Self, output: &Out::View<'_>, index: usize) -> Out {
        Out::get(output, index)
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(_: &Self, output: &Out::View<'_>, group: usize) -> Out::Packet<L> {
        Out::load::<L, S>(output, group)
    }
}

/// The input that counts the entities as `u32`s, wrapping, from this number for the first.
#[derive(Clone, Copy, Debug)]
pub struct Index(pub u32);

impl Index {
    #[inline(always)]
    fn after(self, entities: usize) -> Self {
        Self(self.0.wrapping_add(entities as u32))
    }
}

impl ViewOf for Index {
    type Read = Self;
}

impl<Out: Written> Read<Out> for Index {
    type Value = u32;
    type View<'a> = Self;

    const COUNTS: bool = true;

    fn split<'a>(first: &'a Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>) {
        (*first, first.after(index))
    }

    fn stage<'a>(first: &'a Self::View<'_>, rows: &Rows<'_>, _: &'a mut [f32]) -> Self::View<'a> {
        match rows {
            Rows::Run(range) => first.after(range.start),
            Rows::Picked(neighbours) => first.after(neighbours[0]),
        }
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(first: &'a Self::View<'_>, _: usize) -> Self::View<'a> {
        *first
    }

    #[inline(always)]
    fn get(first: &Self, _: &Out::View<'_>, index: usize) -> u32 {
        first.after(index).0
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(first: &Self, _: &Out::View<'_>, group: usize) -> L::Bits {
        const LANES: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        layout::load::<L>(bytemuck::must_cast_slice(&LANES)).to_bits()
            + L::Bits::splat(first.after(group * L::WIDTH).0)
    }
}

impl Sealed for () {}

/// No input at all.
impl Operand for () {
    type Packet<L: Lanes> = ();

    fn splat_lanes<L: Lanes>(self) {}
    fn first_lane<L: Lanes>((): &()) {}
    fn same_bits(self, (): ()) -> bool {
        true
    }
}

impl<Out: Written> Read<Out> for () {
    type Value = ();
    type View<'a> = ();

    fn split<'a>((): &'a Self::View<'_>, _: usize) -> (Self::View<'a>, Self::View<'a>) {
        ((), ())
    }

    fn stage<'a>((): &'a Self::View<'_>, _: &Rows<'_>, _: &'a mut [f32]) -> Self::View<'a> {}
    fn for_loop<'a, S: Slots>((): &'a Self::View<'_>, _: usize) -> Self::View<'a> {}
    fn get((): &(), _: &Out::View<'_>, _: usize) {}
    fn load<L: Lanes, S: Slots>((): &(), _: &Out::View<'_>, _: usize) {}
}
