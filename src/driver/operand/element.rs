//! Values as operands.

use core::any::TypeId;

use bytemuck::{cast_slice, cast_slice_mut};
use swathe_simd::Lanes;
use swathe_simd::shared::{components, lane, splat};

use super::{Operand, Packet, Read, Sealed, ViewOf, Written};
use crate::view::{Rows, Slots};
use crate::{Element, View, ViewMut};

impl<T: Element> Sealed for T {}

impl<T: Element> Operand for T {
    type Packet<L: Lanes> = <T as Element>::Packet<L>;

    #[inline(always)]
    fn splat_lanes<L: Lanes>(self) -> Packet<T, L> {
        splat::<L, _, T>(&self)
    }

    #[inline(always)]
    fn first_lane<L: Lanes>(packet: &Packet<T, L>) -> T {
        lane::<L, _, T>(packet, 0)
    }

    fn same_bits(self, other: T) -> bool {
        let has_floats = TypeId::of::<T>() != TypeId::of::<u32>();
        let mut pairs = components::<f32, T>(&self).iter().zip(components::<f32, T>(&other));
        pairs.all(|(a, b)| a.to_bits() == b.to_bits() || (has_floats && a.is_nan() && b.is_nan()))
    }
}

impl<T: Element> ViewOf for View<'_, T> {
    type Read = T;
}

impl<T: Element, Out: Written> Read<Out> for T {
    type Value = T;
    type View<'a> = View<'a, T>;

    const FLOATS: usize = T::COMPONENTS;
    const HAS_LAYOUTS: bool = T::COMPONENTS > 1;

    #[inline(always)]
    fn other_len(view: &View<'_, T>, len: usize) -> Option<usize> {
        view.len().filter(|&own| own != len)
    }

    #[inline(always)]
    fn is_direct(view: &View<'_, T>) -> bool {
        view.is_direct()
    }

    #[inline(always)]
    fn is_locked(view: &View<'_, T>) -> bool {
        view.is_locked()
    }

    #[inline(always)]
    fn suits<S: Slots>(view: &View<'_, T>) -> bool {
        view.suits::<S>()
    }

    fn split<'a>(view: &'a Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>) {
        view.reborrow().split_at(index)
    }

    fn stage<'a>(view: &'a Self::View<'_>, rows: &Rows<'_>, room: &'a mut [f32]) -> Self::View<'a> {
        view.stage(rows, cast_slice_mut(room))
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(view: &'a Self::View<'_>, len: usize) -> Self::View<'a> {
        view.for_loop::<S>(len)
    }

    #[inline(always)]
    fn get(view: &View<'_, T>, _: &Out::View<'_>, index: usize) -> T {
        view.get(index)
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(
        view: &View<'_, T>,
        _: &Out::View<'_>,
        group: usize,
    ) -> Packet<T, L> {
        view.load::<L, S>(group)
    }
}

impl<T: Element> Written for T {
    type View<'a> = ViewMut<'a, T>;

    const FLOATS: usize = T::COMPONENTS;
    const HAS_LAYOUTS: bool = T::COMPONENTS > 1;

    #[inline(always)]
    fn len(view: &ViewMut<'_, T>) -> usize {
        view.len()
    }

    #[inline(always)]
    fn is_direct(view: &ViewMut<'_, T>) -> bool {
        view.is_direct()
    }

    #[inline(always)]
    fn is_locked(view: &ViewMut<'_, T>) -> bool {
        view.as_view().is_locked()
    }

    #[inline]
    fn chosen(view: &ViewMut<'_, T>, word: usize) -> u64 {
        view.limit.chosen(word)
    }

    fn split<'a>(view: &'a mut Self::View<'_>, index: usize) -> (Self::View<'a>, Self::View<'a>) {
        view.reborrow().split_at(index)
    }

    fn stage<'a>(
        view: &'a mut Self::View<'_>,
        rows: &Rows<'_>,
        room: &'a mut [f32],
        keep: bool,
    ) -> Self::View<'a> {
        view.stage(rows, cast_slice_mut(room), keep)
    }

    fn unstage(view: &mut ViewMut<'_, T>, rows: &Rows<'_>, room: &mut [f32]) {
        view.unstage(rows, cast_slice(room));
    }

    #[inline(always)]
    fn suits<S: Slots>(view: &ViewMut<'_, T>) -> bool {
        view.as_view().suits::<S>()
    }

    #[inline(always)]
    fn for_loop<'a, S: Slots>(view: &'a mut Self::View<'_>, len: usize) -> Self::View<'a> {
        view.for_loop::<S>(len)
    }

    #[inline(always)]
    fn get(view: &ViewMut<'_, T>, index: usize) -> T {
        view.as_view().get(index)
    }

    #[inline(always)]
    fn set(view: &mut ViewMut<'_, T>, index: usize, value: T) {
        view.set(index, value);
    }

    #[inline(always)]
    fn load<L: Lanes, S: Slots>(view: &ViewMut<'_, T>, group: usize) -> Packet<T, L> {
        view.as_view().load::<L, S>(group)
    }

    #[inline(always)]
    fn store<L: Lanes, S: Slots>(view: &mut ViewMut<'_, T>, group: usize, packet: &Packet<T, L>) {
        view.store::<L, S>(group, packet);
    }
}
