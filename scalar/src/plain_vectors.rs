//! What swathe uses of `wide`, on plain arrays, for x86-64 without SSE.
//!
//! `wide` 1.8 does not compile there: one of its functions asks for the architecture and not for the feature.
//! Each name here has the meaning that it has in `wide`. A mask is a vector whose lanes are all ones or all zeros.

#![allow(missing_docs, non_camel_case_types, reason = "these are wide's items")]

use core::array::from_fn;
use core::ops::*;

use bytemuck::{Pod, Zeroable, must_cast};

pub type f32x4 = Plain<f32, 4>;
pub type f32x8 = Plain<f32, 8>;
pub type u32x4 = Plain<u32, 4>;
pub type u32x8 = Plain<u32, 8>;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Plain<T, const N: usize>([T; N]);

// SAFETY: this is a transparent wrapper of an array, which has no padding.
unsafe impl<T: Zeroable, const N: usize> Zeroable for Plain<T, N> {}
// SAFETY: as above.
unsafe impl<T: Pod, const N: usize> Pod for Plain<T, N> {}

impl<T: Pod + PartialOrd, const N: usize> Plain<T, N> {
    pub const fn splat(value: T) -> Self {
        Self([value; N])
    }

    pub const fn from_array(lanes: [T; N]) -> Self {
        Self(lanes)
    }

    pub const fn to_array(self) -> [T; N] {
        self.0
    }

    pub const fn as_array(&self) -> &[T; N] {
        &self.0
    }

    pub fn simd_eq(self, rhs: Self) -> Self {
        self.zip(rhs, |a, b| mask(a == b))
    }

    pub fn simd_lt(self, rhs: Self) -> Self {
        self.zip(rhs, |a, b| mask(a < b))
    }

    pub fn simd_gt(self, rhs: Self) -> Self {
        rhs.simd_lt(self)
    }

    pub fn simd_le(self, rhs: Self) -> Self {
        self.zip(rhs, |a, b| mask(a <= b))
    }

    pub fn select(self, if_true: Self, if_false: Self) -> Self {
        self & if_true | !self & if_false
    }

    pub fn to_bitmask(self) -> u32 {
        self.0.iter().rfold(0, |mask, &lane| mask << 1 | bits(lane) >> 31)
    }

    pub fn any(self) -> bool {
        self.to_bitmask() != 0
    }

    pub fn all(self) -> bool {
        !(!self).any()
    }

    fn zip(self, rhs: Self, f: impl Fn(T, T) -> T) -> Self {
        Self(from_fn(|lane| f(self.0[lane], rhs.0[lane])))
    }
}

impl<const N: usize> Plain<f32, N> {
    pub const ZERO: Self = Self::splat(0.0);

    pub fn abs(self) -> Self {
        Self(self.0.map(f32::abs))
    }

    pub fn sqrt(self) -> Self {
        Self(self.0.map(crate::math::sqrt))
    }

    pub fn mul_add(self, factor: Self, term: Self) -> Self {
        self * factor + term
    }

    pub fn fast_trunc_int(self) -> Plain<i32, N> {
        Plain(self.0.map(|lane| lane as i32))
    }

    pub fn from_i32x4(ints: Plain<i32, N>) -> Self {
        Self(ints.0.map(|lane| lane as f32))
    }

    pub fn from_i32x8(ints: Plain<i32, N>) -> Self {
        Self::from_i32x4(ints)
    }
}

impl f32x4 {
    pub fn interleave_low(self, rhs: Self) -> Self {
        Self([self.0[0], rhs.0[0], self.0[1], rhs.0[1]])
    }

    pub fn interleave_high(self, rhs: Self) -> Self {
        Self([self.0[2], rhs.0[2], self.0[3], rhs.0[3]])
    }

    pub fn transpose(rows: [Self; 4]) -> [Self; 4] {
        from_fn(|lane| Self(rows.map(|row| row.0[lane])))
    }
}

impl<const N: usize> Plain<u32, N> {
    pub fn cast_signed(self) -> Plain<i32, N> {
        Plain(self.0.map(u32::cast_signed))
    }

    pub fn mul_keep_low_high(self, rhs: Self) -> (Self, Self) {
        (self * rhs, self.zip(rhs, |a, b| ((u64::from(a) * u64::from(b)) >> 32) as u32))
    }
}

impl<T: Copy, const N: usize> From<T> for Plain<T, N> {
    fn from(value: T) -> Self {
        Self([value; N])
    }
}

impl<T, const N: usize> From<[T; N]> for Plain<T, N> {
    fn from(lanes: [T; N]) -> Self {
        Self(lanes)
    }
}

impl<T: Pod, const N: usize> Not for Plain<T, N> {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(|lane| must_cast(!bits(lane))))
    }
}

impl<const N: usize> Neg for Plain<f32, N> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.map(f32::neg))
    }
}

/// Implements an operator and its assigning form, with a vector or one number on the right.
macro_rules! operators {
    ($([$($generic:ident)?] $lane:ty: $trait:ident::$method:ident, $assign:ident::$assign_method:ident = $formula:expr;)+) => {$(
        operators!(@with [$($generic)?] $lane, Self: $trait::$method, $assign::$assign_method = $formula);
        operators!(@with [$($generic)?] $lane, $lane: $trait::$method, $assign::$assign_method = $formula);
    )+};
    (@with [$($generic:ident)?] $lane:ty, $rhs:ty: $trait:ident::$method:ident, $assign:ident::$assign_method:ident = $formula:expr) => {
        impl<$($generic: Pod + PartialOrd,)? const N: usize> $trait<$rhs> for Plain<$lane, N> {
            type Output = Self;
            fn $method(self, rhs: $rhs) -> Self {
                self.zip(rhs.into(), $formula)
            }
        }

        impl<$($generic: Pod + PartialOrd,)? const N: usize> $assign<$rhs> for Plain<$lane, N> {
            fn $assign_method(&mut self, rhs: $rhs) {
                *self = self.$method(rhs);
            }
        }
    };
}

operators! {
    [] f32: Add::add, AddAssign::add_assign = f32::add;
    [] f32: Sub::sub, SubAssign::sub_assign = f32::sub;
    [] f32: Mul::mul, MulAssign::mul_assign = f32::mul;
    [] f32: Div::div, DivAssign::div_assign = f32::div;
    [] u32: Add::add, AddAssign::add_assign = u32::wrapping_add;
    [] u32: Sub::sub, SubAssign::sub_assign = u32::wrapping_sub;
    [] u32: Mul::mul, MulAssign::mul_assign = u32::wrapping_mul;
    [] u32: Shl::shl, ShlAssign::shl_assign = u32::wrapping_shl;
    [] u32: Shr::shr, ShrAssign::shr_assign = u32::wrapping_shr;
    [T] T: BitAnd::bitand, BitAndAssign::bitand_assign = |a, b| must_cast(bits(a) & bits(b));
    [T] T: BitOr::bitor, BitOrAssign::bitor_assign = |a, b| must_cast(bits(a) | bits(b));
    [T] T: BitXor::bitxor, BitXorAssign::bitxor_assign = |a, b| must_cast(bits(a) ^ bits(b));
}

fn bits<T: Pod>(lane: T) -> u32 {
    must_cast(lane)
}

fn mask<T: Pod>(is_set: bool) -> T {
    must_cast(if is_set { u32::MAX } else { 0 })
}
