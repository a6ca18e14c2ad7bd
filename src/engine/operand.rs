//! What a formula can take and return: values, `bool`s, and tuples of them.

use core::any::TypeId;
use core::fmt::Debug;

use swathe_simd::shared::{components, from_fn, lane, select, splat};
use swathe_simd::{LaneMask, Lanes};

use crate::data::Element;

/// What a [`Kernel`](crate::Kernel) reads or writes for each entity: an
/// [`Element`](crate::data::Element), a `bool` of a mask, or a tuple of up to six.
///
/// ```
/// # use swathe::{lanes::Packet, Vec3, lanes::Vec3x8, f32x8};
/// let _: Packet<(Vec3, f32), f32x8> = (Vec3x8::splat(Vec3::X), f32x8::splat(1.0));
/// ```
pub trait Operand: Sealed + Copy + Debug + 'static {
    /// One such value in each lane of `L`.
    type Packet<L: Lanes>: Copy;

    #[doc(hidden)]
    fn splat_lanes<L: Lanes>(self) -> Self::Packet<L>;
    #[doc(hidden)]
    fn lanes_from_fn<L: Lanes>(value: impl Fn(usize) -> Self) -> Self::Packet<L>;
    #[doc(hidden)]
    fn from_lane<L: Lanes>(packet: &Self::Packet<L>, index: usize) -> Self;
    #[doc(hidden)]
    fn select_lanes<L: Lanes>(
        mask: L::Mask,
        if_true: Self::Packet<L>,
        if_false: Self::Packet<L>,
    ) -> Self::Packet<L>;
    #[doc(hidden)]
    fn same_bits(self, other: Self) -> bool;
}

/// A `T` in each lane of `L`: `L` for `f32`, `Vec3xN<L>` for `Vec3`, `L::Mask` for `bool`.
pub type Packet<T, L> = <T as Operand>::Packet<L>;

pub trait Sealed {}

impl<T: Element> Sealed for T {}

impl<T: Element> Operand for T {
    type Packet<L: Lanes> = <T as Element>::Packet<L>;

    #[inline(always)]
    fn splat_lanes<L: Lanes>(self) -> Packet<T, L> {
        splat::<L, _, T>(&self)
    }

    #[inline(always)]
    fn lanes_from_fn<L: Lanes>(value: impl Fn(usize) -> T) -> Packet<T, L> {
        from_fn::<L, _, T>(value)
    }

    #[inline(always)]
    fn from_lane<L: Lanes>(packet: &Packet<T, L>, index: usize) -> T {
        lane::<L, _, T>(packet, index)
    }

    #[inline(always)]
    fn select_lanes<L: Lanes>(
        mask: L::Mask,
        if_true: Packet<T, L>,
        if_false: Packet<T, L>,
    ) -> Packet<T, L> {
        select::<L, _>(mask, &if_true, if_false)
    }

    fn same_bits(self, other: T) -> bool {
        let has_floats = TypeId::of::<T>() != TypeId::of::<u32>();
        let mut pairs = components::<f32, T>(&self).iter().zip(components::<f32, T>(&other));
        pairs.all(|(a, b)| a.to_bits() == b.to_bits() || (has_floats && a.is_nan() && b.is_nan()))
    }
}

impl Sealed for bool {}

impl Operand for bool {
    type Packet<L: Lanes> = L::Mask;

    #[inline(always)]
    fn splat_lanes<L: Lanes>(self) -> L::Mask {
        L::Mask::splat(self)
    }

    #[inline(always)]
    fn lanes_from_fn<L: Lanes>(value: impl Fn(usize) -> Self) -> L::Mask {
        L::Mask::from_bitmask((0..L::WIDTH).map(|lane| u32::from(value(lane)) << lane).sum())
    }

    #[inline(always)]
    fn from_lane<L: Lanes>(mask: &L::Mask, index: usize) -> Self {
        mask.bitmask() >> index & 1 == 1
    }

    #[inline(always)]
    fn select_lanes<L: Lanes>(mask: L::Mask, if_true: L::Mask, if_false: L::Mask) -> L::Mask {
        mask & if_true | !mask & if_false
    }

    fn same_bits(self, other: Self) -> bool {
        self == other
    }
}

macro_rules! tuple {
    ($($part:ident $field:tt),*) => {
        impl<$($part: Operand),*> Sealed for ($($part,)*) {}

        #[allow(unused_variables, clippy::unused_unit, reason = "`()` has no parts")]
        impl<$($part: Operand),*> Operand for ($($part,)*) {
            type Packet<L: Lanes> = ($($part::Packet<L>,)*);

            #[inline(always)]
            fn splat_lanes<L: Lanes>(self) -> Self::Packet<L> {
                ($(self.$field.splat_lanes::<L>(),)*)
            }

            #[inline(always)]
            fn lanes_from_fn<L: Lanes>(value: impl Fn(usize) -> Self) -> Self::Packet<L> {
                ($($part::lanes_from_fn::<L>(|lane| value(lane).$field),)*)
            }

            #[inline(always)]
            fn from_lane<L: Lanes>(packet: &Self::Packet<L>, index: usize) -> Self {
                ($($part::from_lane::<L>(&packet.$field, index),)*)
            }

            #[inline(always)]
            fn select_lanes<L: Lanes>(mask: L::Mask, if_true: Self::Packet<L>, if_false: Self::Packet<L>) -> Self::Packet<L> {
                ($($part::select_lanes::<L>(mask, if_true.$field, if_false.$field),)*)
            }

            fn same_bits(self, other: Self) -> bool {
                true $(&& self.$field.same_bits(other.$field))*
            }
        }
    };
}

tuple!();
for_tuples!(tuple);
