//! An entity's position as an input.

use swathe_simd::{IntLanes, Lanes};

use super::operand::ViewOf;
use super::{Read, Written};
use crate::view::Slots;

/// The input that counts the entities as `u32`s, wrapping, from this number for the first.
#[derive(Clone, Copy, Debug)]
#[allow(dead_code)]
pub struct Index(pub u32);

impl ViewOf for Index {
    type Read = Self;
}

impl<Out: Written> Read<Out> for Index {
    type Value = u32;
    type View<'a> = Self;

    #[inline(always)]
    fn other_len(_: &Self, _: usize) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn suits<S: Slots>(_: &Self) -> bool {
        true
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(first: &'a Self::View<'_>, _: usize) -> Self::View<'a> {
        *first
    }

    #[inline(always)]
    fn get(first: &Self, _: &Out::View<'_>, index: usize) -> u32 {
        first.0.wrapping_add(index as u32)
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(first: &Self, _: &Out::View<'_>, group: usize) -> L::Bits {
        const LANES: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let lanes = L::load(bytemuck::must_cast_slice(&LANES)).to_bits();
        lanes + L::Bits::splat(first.0.wrapping_add((group * L::WIDTH) as u32))
    }
}
