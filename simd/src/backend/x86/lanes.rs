//! The lane traits, once for both instruction sets.

use core::fmt;
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use bytemuck::{Pod, Zeroable};
use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::arch::{__m128, _CMP_EQ_OQ, _CMP_LE_OQ, _CMP_LT_OQ};
use super::{Isa, assigning_operators};
use crate::backend::{Grouping, Primitives, Sealed, picks, read, write};
use crate::{IntLanes, LaneMask, Lanes};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Floats<I: Isa>(pub(super) I::f32s);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ints<I: Isa>(I::u32s);

#[derive(Clone, Copy)]
pub(super) struct Mask<I: Isa>(I::Bools);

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
assigning_operators!([I: Isa] Floats<I>);
assigning_operators!([I: Isa] Ints<I>);
assigning_operators!([I: Isa] Mask<I>);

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
    Self: Primitives + Grouping,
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
        Mask(I::compare::<_CMP_EQ_OQ>(self, rhs.into()))
    }

    #[inline]
    fn cmplt(self, rhs: impl Into<Self>) -> Mask<I> {
        Mask(I::compare::<_CMP_LT_OQ>(self, rhs.into()))
    }

    #[inline]
    fn cmple(self, rhs: impl Into<Self>) -> Mask<I> {
        Mask(I::compare::<_CMP_LE_OQ>(self, rhs.into()))
    }
}

impl<I: Isa> Sealed for Mask<I> {}

impl<I: Isa> LaneMask<Floats<I>> for Mask<I> {
    #[inline]
    fn from_bitmask(bits: u32) -> Self {
        Self(I::from_bitmask(bits))
    }

    #[inline]
    fn bitmask(self) -> u32 {
        I::to_bitmask(self.0)
    }

    #[inline]
    fn any(self) -> bool {
        self.bitmask() != 0
    }

    #[inline]
    fn all(self) -> bool {
        self.bitmask() == (1 << (size_of::<Floats<I>>() / size_of::<f32>())) - 1
    }

    #[inline]
    fn select(self, if_true: impl Into<Floats<I>>, if_false: impl Into<Floats<I>>) -> Floats<I> {
        I::select(self.0, if_true.into(), if_false.into())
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
    Floats<I>: Primitives + Grouping,
{
    #[inline]
    fn splat(value: u32) -> Self {
        Self(I::u32s::splat(I::proof(), value))
    }

    #[inline]
    fn cmpeq(self, rhs: Self) -> Mask<I> {
        Mask(I::equal_ints(self, rhs))
    }

    #[inline]
    fn signed_to_float(self) -> Floats<I> {
        Floats(self.0.cast_signed().to_float())
    }

    #[inline]
    fn signed_cmplt(self, rhs: Self) -> Mask<I> {
        Mask(I::greater_signed_ints(rhs, self))
    }
}

#[inline(always)]
pub(super) fn load_quad<I: Isa>(token: I, floats: &[f32]) -> f32x4<I> {
    read::<4, __m128>(floats).simd_into(token)
}

#[inline(always)]
pub(super) fn store_quad<I: Isa>(quad: f32x4<I>, floats: &mut [f32]) {
    write::<4, __m128>(quad.into(), floats);
}
