//! The lane traits, once for both instruction sets.

use core::fmt;
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use bytemuck::must_cast_slice;

use super::arch::{_CMP_EQ_OQ, _CMP_LE_OQ, _CMP_LT_OQ};
use super::{Isa, assigning_operators};
use crate::backend::{Grouping, LANE_INDICES, Primitives, Sealed, picks};
use crate::packet::components;
use crate::{IntLanes, LaneMask, Lanes};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Floats<I: Isa>(pub(super) I::Register);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Ints<I: Isa>(I::Register);

#[derive(Clone, Copy)]
pub(super) struct Mask<I: Isa>(I::Bools);

macro_rules! plain_vector {
    ($type:ident of $lane:ty) => {
        // SAFETY: this is a transparent wrapper of a register, which is `Pod`.
        unsafe impl<I: Isa> bytemuck::Zeroable for $type<I> {}
        // SAFETY: as above.
        unsafe impl<I: Isa> bytemuck::Pod for $type<I> {}

        impl<I: Isa> fmt::Debug for $type<I> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                components::<$lane, Self>(self).fmt(f)
            }
        }
    };
}

plain_vector!(Floats of f32);
plain_vector!(Ints of u32);

/// Implements operators, each from a formula.
macro_rules! operators {
    ($type:ident: $($trait:ident $(<$rhs:ty>)? :: $method:ident = |$a:ident $(, $b:ident: $b_type:ty)?| $formula:expr;)+) => {$(
        impl<I: Isa> $trait $(<$rhs>)? for $type<I> {
            type Output = Self;
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self $(, $b: $b_type)?) -> Self {
                let $a = self;
                $formula
            }
        }
    )+};
}

const SIGN: u32 = 1 << 31;

/// A shift's count wraps, as that of `u32::wrapping_shl` does.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn within_a_lane(count: u32) -> u32 {
    count % u32::BITS
}

operators! { Floats:
    Add::add = |a, b: Self| I::add(a, b);
    Sub::sub = |a, b: Self| I::sub(a, b);
    Mul::mul = |a, b: Self| I::mul(a, b);
    Div::div = |a, b: Self| I::div(a, b);
    Add<f32>::add = |a, b: f32| I::add(a, I::splat(b));
    Sub<f32>::sub = |a, b: f32| I::sub(a, I::splat(b));
    Mul<f32>::mul = |a, b: f32| I::mul(a, I::splat(b));
    Div<f32>::div = |a, b: f32| I::div(a, I::splat(b));
    Neg::neg = |a| Self(I::xor(Ints(a.0), I::splat_int(SIGN)).0);
}

operators! { Ints:
    Add::add = |a, b: Self| I::add_ints(a, b);
    Sub::sub = |a, b: Self| I::sub_ints(a, b);
    Mul::mul = |a, b: Self| I::mul_ints(a, b);
    BitAnd::bitand = |a, b: Self| I::and(a, b);
    BitOr::bitor = |a, b: Self| I::or(a, b);
    BitXor::bitxor = |a, b: Self| I::xor(a, b);
    Shl<u32>::shl = |a, count: u32| I::shift_left(a, I::splat_int(within_a_lane(count)));
    Shr<u32>::shr = |a, count: u32| I::shift_right(a, I::splat_int(within_a_lane(count)));
    Not::not = |a| I::xor(a, I::splat_int(u32::MAX));
}

operators! { Mask:
    BitAnd::bitand = |a, b: Self| Self(a.0 & b.0);
    BitOr::bitor = |a, b: Self| Self(a.0 | b.0);
    BitXor::bitxor = |a, b: Self| Self(a.0 ^ b.0);
    Not::not = |a| Self(!a.0);
}

assigning_operators!([I: Isa] Floats<I>);
assigning_operators!([I: Isa] Ints<I>);
assigning_operators!([I: Isa] Mask<I>);

impl<I: Isa> From<f32> for Floats<I> {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(value: f32) -> Self {
        I::splat(value)
    }
}

impl<I: Isa> Floats<I>
where
    Self: Primitives,
{
    /// Returns which lanes of a vector at `floats[start..]` are within `floats`.
    #[inline(always)]
    pub(super) fn present(floats: &[f32], start: usize) -> I::Bools {
        // Both numbers then fit in a lane, and a lane is never wrongly taken to be present.
        const MOST: usize = 1 << 30;
        let indices = Ints(Self::load(must_cast_slice(&LANE_INDICES)).0);
        let len = I::splat_int(floats.len() as u32 % MOST as u32);
        I::greater_signed_ints(len, indices + I::splat_int(start.min(MOST) as u32))
    }

    /// [`Primitives::crossed_product`], from the one wide multiplication: that of the even lanes.
    #[inline(always)]
    pub(super) fn product_by_halves(self, factor: u32) -> [Self; 2] {
        let odd_lanes = self.shuffle::<{ picks(1, 1, 3, 3) }>(self);
        let even = I::even_products(self, I::splat_int(factor));
        let odd = I::even_products(odd_lanes, I::splat_int(factor));
        [even.shuffle::<{ picks(0, 2, 0, 2) }>(odd), even.shuffle::<{ picks(1, 3, 1, 3) }>(odd)]
    }
}

impl<I: Isa> Lanes for Floats<I>
where
    Self: Primitives + Grouping,
{
    type Mask = Mask<I>;
    type Bits = Ints<I>;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn abs(self) -> Self {
        Self(I::and(Ints(self.0), I::splat_int(!SIGN)).0)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sqrt(self) -> Self {
        I::sqrt(self)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmpeq(self, rhs: impl Into<Self>) -> Mask<I> {
        Mask(I::compare::<_CMP_EQ_OQ>(self, rhs.into()))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmplt(self, rhs: impl Into<Self>) -> Mask<I> {
        Mask(I::compare::<_CMP_LT_OQ>(self, rhs.into()))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmple(self, rhs: impl Into<Self>) -> Mask<I> {
        Mask(I::compare::<_CMP_LE_OQ>(self, rhs.into()))
    }
}

impl<I: Isa> Sealed for Mask<I> {}

impl<I: Isa> LaneMask<Floats<I>> for Mask<I> {
    #[inline(always)]
    fn from_bitmask(bits: u32) -> Self {
        Self(I::from_bitmask(bits))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitmask(self) -> u32 {
        I::to_bitmask(self.0)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any(self) -> bool {
        self.bitmask() != 0
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn all(self) -> bool {
        self.bitmask() == (1 << (size_of::<Floats<I>>() / size_of::<f32>())) - 1
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn splat(value: u32) -> Self {
        I::splat_int(value)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmpeq(self, rhs: Self) -> Mask<I> {
        Mask(I::equal_ints(self, rhs))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn signed_to_float(self) -> Floats<I> {
        I::signed_to_float(self)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn signed_cmplt(self, rhs: Self) -> Mask<I> {
        Mask(I::greater_signed_ints(rhs, self))
    }
}
