//! The vectors that every CPU of the target has: SSE2, NEON or simd128, through `wide`.
//!
//! Eight lanes are two registers here, which gives the CPU two independent chains to overlap. Four
//! are for the loops whose values would not then fit in the registers.

mod eight;
pub(super) mod four;

use core::fmt;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::must_cast;
use wide::{f32x4, f32x8, u32x4, u32x8};

use super::{Sealed, grouping};
use crate::{IntLanes, LaneMask, Lanes};

/// A `bool` for each lane of an [`f32x8`]. Its methods are those of [`LaneMask`].
///
/// ```
/// # use swathe_simd::{LaneMask, Maskx8};
/// let (near, lit) = (Maskx8::from_bitmask(0b0110), Maskx8::from_bitmask(0b0011));
/// assert_eq!((near & !lit).bitmask(), 0b0100);
/// ```
#[derive(Clone, Copy)]
pub struct Maskx8(f32x8);

/// The same for four lanes.
#[derive(Clone, Copy)]
pub struct Maskx4(f32x4);

impl Maskx8 {
    /// Joins its halves.
    #[inline]
    fn folded(self, join: impl FnOnce(f32x4, f32x4) -> f32x4) -> f32x4 {
        let [low, high] = eight::quads(self.0);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        let low = super::neon::apart(low);
        join(low, high)
    }
}

impl Maskx4 {
    #[inline]
    fn folded(self, _: impl FnOnce(f32x4, f32x4) -> f32x4) -> f32x4 {
        self.0
    }
}

macro_rules! mask_operator {
    ($mask:ident, $trait:ident :: $method:ident, $assign_trait:ident :: $assign:ident) => {
        impl $trait for $mask {
            type Output = Self;
            #[inline]
            fn $method(self, rhs: Self) -> Self {
                Self(self.0.$method(rhs.0))
            }
        }

        impl core::ops::$assign_trait for $mask {
            #[inline]
            fn $assign(&mut self, rhs: Self) {
                *self = self.$method(rhs);
            }
        }
    };
}

/// Implements the lane traits for one width.
macro_rules! lanes {
    ($(#[$meta:meta])* $width:literal: $floats:ident, $ints:ident, $mask:ident, $from_ints:ident, $lane_bits:expr) => {
        $(#[$meta])*
        impl Lanes for $floats {
            type Mask = $mask;
            type Bits = $ints;

            #[inline]
            fn abs(self) -> Self {
                Self::abs(self)
            }

            #[inline]
            fn sqrt(self) -> Self {
                Self::sqrt(self)
            }

            #[inline]
            fn cmpeq(self, rhs: impl Into<Self>) -> $mask {
                $mask(self.simd_eq(rhs.into()))
            }

            #[inline]
            fn cmplt(self, rhs: impl Into<Self>) -> $mask {
                $mask(self.simd_lt(rhs.into()))
            }

            #[inline]
            fn cmple(self, rhs: impl Into<Self>) -> $mask {
                $mask(self.simd_le(rhs.into()))
            }
        }

        grouping!($floats, $width);

        impl Sealed for $mask {}

        impl LaneMask<$floats> for $mask {
            #[inline]
            fn from_bitmask(bits: u32) -> Self {
                let lane_bits = $ints::from_array($lane_bits);
                ($ints::splat(bits) & lane_bits).cmpeq(lane_bits)
            }

            #[inline]
            fn bitmask(self) -> u32 {
                self.0.to_bitmask()
            }

            #[inline]
            fn any(self) -> bool {
                self.folded(f32x4::bitor).any()
            }

            #[inline]
            fn all(self) -> bool {
                self.folded(f32x4::bitand).all()
            }

            #[inline]
            fn select(self, if_true: impl Into<$floats>, if_false: impl Into<$floats>) -> $floats {
                self.0.select(if_true.into(), if_false.into())
            }
        }

        mask_operator!($mask, BitAnd::bitand, BitAndAssign::bitand_assign);
        mask_operator!($mask, BitOr::bitor, BitOrAssign::bitor_assign);
        mask_operator!($mask, BitXor::bitxor, BitXorAssign::bitxor_assign);

        impl Not for $mask {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }

        impl fmt::Debug for $mask {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.0.to_array().map(f32::is_sign_negative)).finish()
            }
        }

        impl Sealed for $ints {}

        $(#[$meta])*
        impl IntLanes<$floats> for $ints {
            #[inline]
            fn splat(value: u32) -> Self {
                Self::splat(value)
            }

            #[inline]
            fn cmpeq(self, rhs: Self) -> $mask {
                $mask(must_cast(self.simd_eq(rhs)))
            }

            #[inline]
            fn signed_to_float(self) -> $floats {
                $floats::$from_ints(self.cast_signed())
            }

            #[inline]
            fn signed_cmplt(self, rhs: Self) -> $mask {
                $mask(must_cast(self.cast_signed().simd_lt(rhs.cast_signed())))
            }
        }
    };
}

lanes!(8: f32x8, u32x8, Maskx8, from_i32x8, [1, 2, 4, 8, 16, 32, 64, 128]);
lanes!(#[doc(hidden)] 4: f32x4, u32x4, Maskx4, from_i32x4, [1, 2, 4, 8]);
