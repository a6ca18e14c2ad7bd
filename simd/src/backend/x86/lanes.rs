//! The lane traits, once for both instruction sets.

use core::fmt;
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use super::Isa;
use crate::backend::{Primitives, Sealed, picks};
use crate::{IntLanes, LaneMask, Lanes};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Floats<I: Isa>(pub(super) I::f32s);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ints<I: Isa>(I::u32s);

#[derive(Clone, Copy)]
pub(super) struct Mask<I: Isa>(I::mask32s);

macro_rules! plain_vector {
    ($type:ident) => {
        // SAFETY: see `Pod`.
        unsafe impl<I: Isa> Zeroable for $type<I> {}
        // SAFETY: this is one register, for which any bits are valid, and a token of no size. The
        // token is valid wherever the type is in use: see the parent module.
        unsafe impl<I: Isa> Pod for $type<I> {}

        impl<I: Isa> fmt::Debug for $type<I> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.as_slice().fmt(f)
            }
        }
    };
}

plain_vector!(Floats);
plain_vector!(Ints);

/// Forwards operators to the wrapped vector.
macro_rules! operators {
    ($type:ident: $($trait:ident :: $method:ident),+) => {$(
        impl<I: Isa> $trait for $type<I> {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: Self) -> Self {
                Self(self.0.$method(rhs.0))
            }
        }
    )+};
    ($type:ident with $rhs:ty: $($trait:ident :: $method:ident),+) => {$(
        impl<I: Isa> $trait<$rhs> for $type<I> {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: $rhs) -> Self {
                Self(self.0.$method(rhs))
            }
        }
    )+};
    ($type:ident alone: $trait:ident :: $method:ident) => {
        impl<I: Isa> $trait for $type<I> {
            type Output = Self;
            #[inline(always)]
            fn $method(self) -> Self {
                Self(self.0.$method())
            }
        }
    };
}

operators!(Floats: Add::add, Sub::sub, Mul::mul, Div::div);
operators!(Floats with f32: Add::add, Sub::sub, Mul::mul, Div::div);
operators!(Floats alone: Neg::neg);
operators!(Ints: Add::add, Sub::sub, Mul::mul, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
operators!(Ints with u32: Shl::shl, Shr::shr);
operators!(Ints alone: Not::not);
operators!(Mask: BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
operators!(Mask alone: Not::not);

impl<I: Isa> From<f32> for Floats<I> {
    #[inline]
    fn from(value: f32) -> Self {
        Self(I::f32s::splat(I::proof(), value))
    }
}

impl<I: Isa> Floats<I>
where
    Self: Primitives,
{
    /// [`Primitives::truncated`].
    #[inline]
    pub(super) fn truncated_bits(self) -> Self {
        Self(self.0.to_int::<I::i32s>().bitcast())
    }

    /// [`Primitives::crossed_product`], from the one wide multiplication: that of the even lanes.
    #[inline(always)]
    pub(super) fn product_by_halves(self, factor: u32) -> [Self; 2] {
        let odd_lanes = self.shuffle::<{ picks(1, 1, 3, 3) }>(self);
        let even = I::even_products(self, factor);
        let odd = I::even_products(odd_lanes, factor);
        [even.shuffle::<{ picks(0, 2, 0, 2) }>(odd), even.shuffle::<{ picks(1, 3, 1, 3) }>(odd)]
    }
}

impl<I: Isa> Lanes for Floats<I>
where
    Self: Primitives,
{
    type Mask = Mask<I>;
    type Bits = Ints<I>;

    #[inline]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline]
    fn cmpeq(self, rhs: impl Into<Self>) -> Mask<I> {
        Mask(self.0.simd_eq(rhs.into().0))
    }

    #[inline]
    fn cmplt(self, rhs: impl Into<Self>) -> Mask<I> {
        Mask(self.0.simd_lt(rhs.into().0))
    }

    #[inline]
    fn cmple(self, rhs: impl Into<Self>) -> Mask<I> {
        Mask(self.0.simd_le(rhs.into().0))
    }
}

impl<I: Isa> Sealed for Mask<I> {}

impl<I: Isa> LaneMask<Floats<I>> for Mask<I> {
    #[inline]
    fn from_bitmask(bits: u32) -> Self {
        Self(I::mask32s::from_bitmask(I::proof(), bits.into()))
    }

    #[inline]
    fn bitmask(self) -> u32 {
        self.0.to_bitmask() as u32
    }

    #[inline]
    fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline]
    fn all(self) -> bool {
        self.0.all_true()
    }

    #[inline]
    fn select(self, if_true: impl Into<Floats<I>>, if_false: impl Into<Floats<I>>) -> Floats<I> {
        Floats(self.0.select(if_true.into().0, if_false.into().0))
    }
}

impl<I: Isa> fmt::Debug for Mask<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#b}", self.bitmask())
    }
}

impl<I: Isa> Sealed for Ints<I> {}

impl<I: Isa> IntLanes<Floats<I>> for Ints<I>
where
    Floats<I>: Primitives,
{
    #[inline]
    fn splat(value: u32) -> Self {
        Self(I::u32s::splat(I::proof(), value))
    }

    #[inline]
    fn cmpeq(self, rhs: Self) -> Mask<I> {
        Mask(self.0.simd_eq(rhs.0))
    }

    #[inline]
    fn signed_to_float(self) -> Floats<I> {
        Floats(self.0.cast_signed().to_float())
    }

    #[inline]
    fn signed_cmplt(self, rhs: Self) -> Mask<I> {
        Mask(self.0.cast_signed().simd_lt(rhs.0.cast_signed()))
    }
}
