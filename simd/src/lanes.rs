//! The vector traits that every formula is written over.

use core::fmt::Debug;
use core::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Div, DivAssign,
    Mul, MulAssign, Neg, Not, Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign,
};

use bytemuck::Pod;

use crate::backend::{Grouping, Primitives, Sealed};
use crate::packet::components;
use crate::{layout, math};

/// A vector of `f32`s, one for each of several entities.
///
/// Every operation is exact or correctly rounded, so a lane's result is that of the same operation
/// on a plain `f32`. The trait is sealed. [`f32x8`](crate::f32x8) is its one nameable type; the
/// wider ones exist only inside a dispatched pass. Sines, powers and the rest are in [`math`].
///
/// `f32x8` comes from `wide`, and has methods of its own, such as `sin`, `recip`, `mul_add` and
/// `min`. Those may give other bits on another CPU, and hide these of the same name. Code that is
/// generic over `L: Lanes` cannot reach them.
///
/// ```
/// # use swathe_simd::{LaneMask, Lanes, f32x8};
/// fn dead_zone<L: Lanes>(stick: L) -> L {
///     stick.abs().cmplt(0.25).select(0.0, stick)
/// }
/// let stick = f32x8::from([0.1, -0.9, 0.0, 0.5, -0.2, 1.0, 0.3, 0.2]);
/// assert_eq!(dead_zone(stick).to_array(), [0.0, -0.9, 0.0, 0.5, 0.0, 1.0, 0.3, 0.0]);
/// ```
#[expect(private_bounds, reason = "the primitives are for this crate alone")]
pub trait Lanes:
    Primitives
    + Grouping
    + Pod
    + Debug
    + Send
    + Sync
    + From<f32>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
    + AddAssign<f32>
    + SubAssign<f32>
    + MulAssign<f32>
    + DivAssign<f32>
{
    /// The number of lanes: 8 or 16.
    const WIDTH: usize = size_of::<Self>() / size_of::<f32>();

    /// A `bool` for each lane.
    type Mask: LaneMask<Self>;
    /// A `u32` for each lane.
    type Bits: IntLanes<Self>;

    /// Puts `value` in every lane.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn splat(value: f32) -> Self {
        Self::from(value)
    }

    /// Fills each lane from its index.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn from_fn(value: impl FnMut(usize) -> f32) -> Self {
        crate::packet::from_fn::<Self, Self, f32>(value)
    }

    /// Returns one lane.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`WIDTH`](Self::WIDTH).
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn lane(&self, index: usize) -> f32 {
        crate::packet::lane::<Self, Self, f32>(self, index)
    }

    /// Gives each lane the entry of `table` at its index.
    ///
    /// # Panics
    ///
    /// If an index is out of range.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    fn lookup(table: &[f32], indices: Self::Bits) -> Self {
        layout::lookup::<Self, f32, Self>(table, components(&indices))
    }

    /// Clears the sign of each lane.
    #[must_use]
    fn abs(self) -> Self;
    /// Returns the square root of each lane.
    #[must_use]
    fn sqrt(self) -> Self;

    /// [`math::min`] of each lane and `rhs`.
    #[inline(always)]
    #[must_use]
    fn min(self, rhs: impl Into<Self>) -> Self {
        math::min(self, rhs)
    }

    /// [`math::max`] of each lane and `rhs`.
    #[inline(always)]
    #[must_use]
    fn max(self, rhs: impl Into<Self>) -> Self {
        math::max(self, rhs)
    }

    /// [`math::clamp`] of each lane.
    #[inline(always)]
    #[must_use]
    fn clamp(self, low: impl Into<Self>, high: impl Into<Self>) -> Self {
        math::clamp(self, low, high)
    }

    /// Rounds each lane down.
    #[inline(always)]
    #[must_use]
    fn floor(self) -> Self {
        math::floor(self)
    }

    /// Rounds each lane up.
    #[inline(always)]
    #[must_use]
    fn ceil(self) -> Self {
        math::ceil(self)
    }

    /// Rounds each lane to the nearest whole number, and halves away from zero.
    #[inline(always)]
    #[must_use]
    fn round(self) -> Self {
        math::round(self)
    }

    /// Drops each lane's fraction.
    #[inline(always)]
    #[must_use]
    fn trunc(self) -> Self {
        math::trunc(self)
    }

    /// Converts each lane as `x as i32` does: towards zero, saturating, and NaN to 0. It is the
    /// inverse of [`IntLanes::signed_to_float`].
    #[doc(alias = "to_int", alias = "as_i32", alias = "cast")]
    #[inline(always)]
    #[must_use]
    fn to_signed(self) -> Self::Bits {
        const LIMIT: f32 = -(i32::MIN as f32);
        let within = self.cmpeq(self).select(math::max(self, -LIMIT), 0.0).truncated().to_bits();
        Self::Bits::select(self.cmpge(LIMIT), Self::Bits::splat(i32::MAX as u32), within)
    }

    /// Returns the bits of each lane.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn to_bits(self) -> Self::Bits {
        bytemuck::must_cast(self)
    }

    /// Makes each lane from its bits.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn from_bits(bits: Self::Bits) -> Self {
        bytemuck::must_cast(bits)
    }

    /// Compares each lane with `==`.
    #[must_use]
    fn cmpeq(self, rhs: impl Into<Self>) -> Self::Mask;
    /// Compares each lane with `<`.
    #[must_use]
    fn cmplt(self, rhs: impl Into<Self>) -> Self::Mask;
    /// Compares each lane with `<=`.
    #[must_use]
    fn cmple(self, rhs: impl Into<Self>) -> Self::Mask;

    /// Compares each lane with `!=`, which holds for NaN.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn cmpne(self, rhs: impl Into<Self>) -> Self::Mask {
        !self.cmpeq(rhs)
    }

    /// Compares each lane with `>`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn cmpgt(self, rhs: impl Into<Self>) -> Self::Mask {
        rhs.into().cmplt(self)
    }

    /// Compares each lane with `>=`.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn cmpge(self, rhs: impl Into<Self>) -> Self::Mask {
        rhs.into().cmple(self)
    }
}

/// A `bool` for each lane of `L`: what a comparison returns, and what stands in for a branch.
///
/// ```
/// # use swathe_simd::{LaneMask, Lanes, f32x8};
/// let health = f32x8::from([3.0, 0.0, 7.0, -1.0, 2.0, 5.0, 0.0, 9.0]);
/// assert_eq!(health.cmple(0.0).bitmask(), 0b0100_1010);
/// ```
pub trait LaneMask<L>:
    Sealed
    + Copy
    + Debug
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    /// Sets lane `i` to bit `i` of `bits`. Bits past the last lane are ignored.
    #[must_use]
    fn from_bitmask(bits: u32) -> Self;
    /// Returns lane `i` as bit `i`. Bits past the last lane are zero.
    #[must_use]
    fn bitmask(self) -> u32;
    /// Returns whether some lane is set.
    #[must_use]
    fn any(self) -> bool;
    /// Returns whether every lane is set.
    #[must_use]
    fn all(self) -> bool;
    /// Takes each lane from `if_true` where the mask is set, and from `if_false` elsewhere.
    #[must_use]
    fn select(self, if_true: impl Into<L>, if_false: impl Into<L>) -> L;

    /// Puts `value` in every lane.
    #[inline(always)]
    #[must_use]
    fn splat(value: bool) -> Self {
        Self::from_bitmask(if value { u32::MAX } else { 0 })
    }
}

/// A `u32` for each lane of `L`. Arithmetic wraps, and a shift count must be below 32.
///
/// ```
/// # use swathe_simd::{IntLanes, Lanes, f32x8};
/// fn exponent<L: Lanes>(x: L) -> L {
///     ((x.abs().to_bits() >> 23) - L::Bits::splat(127)).signed_to_float()
/// }
/// assert_eq!(exponent(f32x8::splat(0.25)), f32x8::splat(-2.0));
/// ```
pub trait IntLanes<L: Lanes>:
    Sealed
    + Pod
    + Debug
    + Send
    + Sync
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + ShlAssign<u32>
    + ShrAssign<u32>
{
    /// Puts `value` in every lane.
    #[must_use]
    fn splat(value: u32) -> Self;

    /// Fills each lane from its index.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn from_fn(value: impl FnMut(usize) -> u32) -> Self {
        crate::packet::from_fn::<L, Self, u32>(value)
    }

    /// Returns one lane.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`Lanes::WIDTH`].
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    #[track_caller]
    fn lane(&self, index: usize) -> u32 {
        components(self)[index]
    }

    /// Gives each lane the entry of `table` at its index.
    ///
    /// # Panics
    ///
    /// If an index is out of range.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    fn lookup(table: &[u32], indices: Self) -> Self {
        layout::lookup::<L, u32, Self>(table, components(&indices))
    }

    /// Compares each lane with `==`.
    #[must_use]
    fn cmpeq(self, rhs: Self) -> L::Mask;
    /// Reads each lane as an `i32` and rounds it to the nearest `f32`.
    #[must_use]
    fn signed_to_float(self) -> L;
    /// Reads each lane as an `i32` and compares it with `<`.
    #[must_use]
    fn signed_cmplt(self, rhs: Self) -> L::Mask;

    /// Compares each lane with `<`, as a `u32`.
    #[inline(always)]
    #[must_use]
    fn unsigned_cmplt(self, rhs: Self) -> L::Mask {
        let sign = Self::splat(1 << 31);
        (self ^ sign).signed_cmplt(rhs ^ sign)
    }

    /// Returns the lesser `u32` of each lane.
    #[inline(always)]
    #[must_use]
    fn min(self, rhs: Self) -> Self {
        Self::select(self.unsigned_cmplt(rhs), self, rhs)
    }

    /// Returns the greater `u32` of each lane.
    #[inline(always)]
    #[must_use]
    fn max(self, rhs: Self) -> Self {
        Self::select(self.unsigned_cmplt(rhs), rhs, self)
    }

    /// Takes each lane from `if_true` where `mask` is set, and from `if_false` elsewhere.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    fn select(mask: L::Mask, if_true: Self, if_false: Self) -> Self {
        let as_floats = bytemuck::must_cast::<Self, L>;
        bytemuck::must_cast(mask.select(as_floats(if_true), as_floats(if_false)))
    }
}
